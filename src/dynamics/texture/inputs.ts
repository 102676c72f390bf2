// What TexNet reads: normal maps of a motion window, and the camera.
import { valuesAt } from '../../geometry/surface-index.js';
import type { Texels } from '../../geometry/texels.js';
import * as quat from '../../math/quat.js';
import type { CalibratedCamera } from '../../model/calibration.js';
import { InputError } from '../../model/errors.js';
import { normalizeAll } from '../../model/normals.js';
import type { Pose } from '../../model/skeleton.js';
import { Skinner, type Vertices } from '../../model/skinning.js';
import type { Template } from '../capture.js';
import type { WindowShape } from '../window.js';
import { restNormals } from './atlas.js';
import { inputChannels } from './layers.js';

export type Viewpoint = Pick<CalibratedCamera, 'position' | 'turn'>;

/** A studio has few cameras. At full strength the network learns each by heart, and does worse between them. */
const CAMERA_SCALE = 0.3;

export class InputMaps {
  private readonly skinner: Skinner;
  private readonly channels: number;
  private readonly maps: Float32Array;

  constructor(
    private readonly template: Template,
    private readonly window: WindowShape,
    private readonly cells: Texels,
  ) {
    const { positions, skin, skeleton } = template;
    this.skinner = new Skinner({ positions, normals: restNormals(template) }, skin, skeleton);
    this.channels = inputChannels(window);
    this.maps = new Float32Array(cells.side ** 2 * this.channels);
  }

  /**
   * For each cell: its normal in each pose, the direction from it to the camera, and the camera's axis. All are
   * directions in the room, so the body's heading counts and its place does not. Earlier normals are given less the
   * current one: nearly equal channels slow the descent. The array is reused.
   */
  draw(poses: readonly Pose[], { position, turn }: Viewpoint): Float32Array {
    const { past } = this.window;
    if (poses.length !== past + 1)
      throw new InputError(`the texture network reads ${past + 1} poses at a time, not ${poses.length}`);
    const read = (values: Float32Array): Float32Array => valuesAt(this.cells, this.template.indices, values);
    const { positions, normals } = this.posed(poses[past]);
    const [current, toCamera] = [normalizeAll(read(normals)), read(positions)];
    for (let at = 0; at < toCamera.length; at++) toCamera[at] = position[at % 3] - toCamera[at];
    for (let slot = 0; slot < past; slot++) {
      const earlier = normalizeAll(read(this.posed(poses[slot]).normals));
      for (let at = 0; at < earlier.length; at++) earlier[at] -= current[at];
      this.put(slot, earlier, 1);
    }
    this.put(past, current, 1);
    this.put(past + 1, normalizeAll(toCamera), CAMERA_SCALE);
    this.put(past + 2, Float32Array.from(quat.rotate(quat.invert(turn), [0, 0, -1])), CAMERA_SCALE);
    return this.maps;
  }

  /** The skinner was given normals, so it returns them. */
  private posed(pose: Pose): Required<Vertices> {
    return this.skinner.deform(pose, 'dual-quaternion') as Required<Vertices>;
  }

  /** From a vector for each cell, or one for all. */
  private put(slot: number, vectors: Float32Array, scale: number): void {
    const { maps, channels } = this;
    const step = vectors.length > 3 ? 3 : 0;
    for (let from = 0, to = 3 * slot; to < maps.length; from += step, to += channels)
      for (let axis = 0; axis < 3; axis++) maps[to + axis] = scale * vectors[from + axis];
  }
}
