// A trained character, and its geometry for any motion. Nothing here trains, so a game loads none of that.
import { addScaled } from '../model/mesh.js';
import type { Pose } from '../model/skeleton.js';
import type { Template } from './capture.js';
import type { EmbeddedGraph } from './geometry/embedded-graph.js';
import {
  coarseNet,
  coarseOffsets,
  currentOf,
  fineNet,
  type Moment,
  MomentReader,
  type StoredNet,
  type SurfaceNet,
} from './geometry/networks.js';
import { withOffsets } from './geometry/posing.js';
import type { TextureShape } from './texture/network.js';
import type { WindowShape } from './window.js';

export type TrainedNet = Required<StoredNet>;

export interface DynamicsModel {
  template: Template;
  graph: EmbeddedGraph;
  window: WindowShape;
  /** EGNet. */
  coarse: TrainedNet;
  /** For each camera that it was trained on, nine coefficients of spherical harmonics in the room for each colour. */
  lighting: Float32Array[];
  /** DeltaNet. */
  fine: TrainedNet;
  /** TexNet. */
  texture: { shape: TextureShape; weights: Float32Array };
  /** The marks of the frames and cameras that it was trained on, so that it is not measured by them. */
  seen?: Record<'frames' | 'cameras', Float32Array>;
  /** EGNet with one filter for all nodes, if it was trained to compare with. */
  sharedFilter?: TrainedNet;
}

export type GeometryModel = Pick<DynamicsModel, 'template' | 'graph' | 'window' | 'coarse'> &
  Partial<Pick<DynamicsModel, 'fine'>>;

export interface Deformed {
  /** How far each of the template's vertices is moved in the rest pose, before skinning. */
  offsets: Float32Array;
  /** Where each then is in the window's last pose. */
  positions: Float32Array;
}

export class DynamicGeometry {
  private readonly reader: MomentReader;
  private readonly coarse: SurfaceNet;
  private readonly fine?: SurfaceNet;

  constructor(private readonly model: GeometryModel) {
    const { template, graph, window, coarse, fine } = model;
    this.reader = new MomentReader(template);
    this.coarse = coarseNet(template, graph, window.past + 1, coarse);
    this.fine = fine && fineNet(template, window.past + 1, fine);
  }

  /** `poses` are a motion window of the model's shape, oldest first, with their travel through the room. */
  deform(poses: readonly Pose[]): Deformed {
    const moment = this.reader.read(poses);
    const offsets = this.offsetsAt(moment);
    return { offsets, positions: withOffsets(currentOf(moment), offsets) };
  }

  offsetsAt(moment: Moment): Float32Array {
    const offsets = coarseOffsets(this.coarse, this.model.graph, this.model.template, moment);
    if (this.fine) addScaled(offsets, this.fine.forward(moment), 1);
    return offsets;
  }
}
