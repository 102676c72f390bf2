// EGNet and DeltaNet: from a motion window to the template's deformation at rest, coarse and then fine.
import { edgeGraph } from '../../geometry/topology.js';
import type { Mat4 } from '../../math/mat4.js';
import { lerp } from '../../math/scalar.js';
import { jointPosition, type Pose, worldMatrices } from '../../model/skeleton.js';
import type { Template } from '../capture.js';
import { normalising } from '../window.js';
import { movesOf, NODE_PARAMETERS, offsetsOf } from './deformation.js';
import type { EmbeddedGraph } from './embedded-graph.js';
import { GraphNet, type GraphNetShape, padded } from './graph-net.js';
import { type Posed, TemplatePoser } from './posing.js';

/** A motion window on the template. */
export interface Moment {
  /** Oldest first. */
  window: Posed[];
  /** From the room to the current pose's own place and heading. */
  toBody: Mat4;
}

/** The share of the networks' output that wholly rigid surface takes. */
const RIGID_GIVE = 0.05;
/** Radians and metres for an output of 1. */
const NODE_UNITS = [0.3, 0.3, 0.3, 0.1, 0.1, 0.1];
const VERTEX_UNITS = [0.02, 0.02, 0.02];

export class MomentReader {
  private readonly poser: TemplatePoser;

  constructor(private readonly template: Template) {
    this.poser = new TemplatePoser(template);
  }

  read(poses: readonly Pose[]): Moment {
    return {
      window: poses.map((pose) => this.poser.pose(pose)),
      toBody: normalising(this.template, poses[poses.length - 1], 'geometry'),
    };
  }
}

export function currentOf({ window }: Moment): Posed {
  return window[window.length - 1];
}

/** A graph network on some of the template's vertices, in its own units, that leaves rigid surface nearly alone. */
export class SurfaceNet {
  readonly net: GraphNet;
  private readonly features: Float32Array;
  /** Where each vertex lies from the pelvis at rest. */
  private readonly rest: Float32Array;
  private readonly scales: Float32Array;

  /** A vertex is described by its place in each pose of the window, and with `turns` by its rotation too. */
  constructor(
    template: Template,
    private readonly vertices: Uint32Array,
    private readonly units: readonly number[],
    private readonly turns: boolean,
    makeNet: (inputs: number, outputs: number) => GraphNet,
    poses: number,
  ) {
    const inputs = poses * (turns ? 6 : 3);
    this.net = makeNet(inputs, units.length);
    this.features = new Float32Array(vertices.length * padded(inputs));
    const pelvis = jointPosition(worldMatrices(template.skeleton), template.pelvis);
    this.rest = template.positions.map((value, at) => value - pelvis[at % 3]);
    this.scales = Float32Array.from({ length: vertices.length * units.length }, (_, at) => {
      return units[at % units.length] * lerp(1, RIGID_GIVE, template.rigidity[vertices[Math.floor(at / units.length)]]);
    });
  }

  /** `seen` is as for `GraphNet.forward`. */
  forward(moment: Moment, seen?: number): Float32Array {
    const output = this.net.forward(this.describe(moment), seen);
    const [width, line] = [this.units.length, padded(this.units.length)];
    const values = new Float32Array(this.scales.length);
    for (let row = 0, at = 0; at < values.length; row += line)
      for (let column = 0; column < width; column++, at++) values[at] = this.scales[at] * output[row + column];
    return values;
  }

  backward(gradient: Float32Array): Float32Array {
    const [width, line] = [this.units.length, padded(this.units.length)];
    const byOutput = new Float32Array(this.vertices.length * line);
    for (let row = 0, at = 0; at < gradient.length; row += line)
      for (let column = 0; column < width; column++, at++) byOutput[row + column] = this.scales[at] * gradient[at];
    return this.net.backward(byOutput);
  }

  /** The current pose, and then its differences of rising order, which normalising can bring to one size. */
  private describe({ window, toBody: m }: Moment): Float32Array {
    const { features, vertices, rest, turns } = this;
    const [line, each] = [features.length / vertices.length, turns ? 6 : 3];
    window.toReversed().forEach(({ positions: p, axes }, age) => {
      for (let row = 0; row < vertices.length; row++) {
        const [own, to] = [3 * vertices[row], row * line + age * each];
        for (let axis = 0; axis < 3; axis++)
          features[to + axis] =
            m[axis] * p[own] + m[4 + axis] * p[own + 1] + m[8 + axis] * p[own + 2] + m[12 + axis] - rest[own + axis];
        if (turns) writeTurn(features, to + 3, m, axes.subarray(3 * own, 3 * own + 9));
      }
    });
    for (let start = 0; start < features.length; start += line)
      for (let order = 1; order < window.length; order++)
        for (let at = start + window.length * each - 1; at >= start + order * each; at--)
          features[at] = features[at - each] - features[at];
    return features;
  }
}

/** A rotation as its axis times the sine of its angle, which unlike Euler angles has no jump. */
function writeTurn(features: Float32Array, to: number, m: Mat4, axes: Float32Array): void {
  const entry = (row: number, column: number): number =>
    m[row] * axes[3 * column] + m[4 + row] * axes[3 * column + 1] + m[8 + row] * axes[3 * column + 2];
  features[to] = (entry(2, 1) - entry(1, 2)) / 2;
  features[to + 1] = (entry(0, 2) - entry(2, 0)) / 2;
  features[to + 2] = (entry(1, 0) - entry(0, 1)) / 2;
}

export interface StoredNet {
  shape: GraphNetShape;
  weights?: Float32Array;
}

/** Gives `NODE_PARAMETERS` for each node. `poses` is the length of a window. */
export function coarseNet(
  template: Template,
  graph: EmbeddedGraph,
  poses: number,
  { shape, weights }: StoredNet,
): SurfaceNet {
  const makeNet = (inputs: number): GraphNet => new GraphNet(graph.links, inputs, NODE_PARAMETERS, shape, weights);
  return new SurfaceNet(template, graph.vertices, NODE_UNITS, true, makeNet, poses);
}

/** Gives an offset for each vertex. */
export function fineNet(template: Template, poses: number, { shape, weights }: StoredNet): SurfaceNet {
  const makeNet = (inputs: number, outputs: number): GraphNet =>
    new GraphNet(edgeGraph(template), inputs, outputs, shape, weights);
  return new SurfaceNet(template, Uint32Array.from(template.rigidity.keys()), VERTEX_UNITS, false, makeNet, poses);
}

export function coarseOffsets(
  net: SurfaceNet,
  graph: EmbeddedGraph,
  { positions }: Template,
  moment: Moment,
): Float32Array {
  return offsetsOf(graph, positions, movesOf(net.forward(moment)));
}
