// What is laid over the source's look, for each vertex of the new mesh: where the source has nothing to show, where it
// is to be evened out, and its shade.

import type { Spots, SurfaceIndex } from '../../geometry/surface-index.js';
import type { SurfaceLook } from '../../geometry/surface-look.js';
import type { SmoothSurface } from '../../geometry/surface-nets.js';
import { edgeGraph } from '../../geometry/topology.js';
import { diffuse } from '../../kernels/diffusion.js';
import { type Graph, keepLinks } from '../../math/graph.js';
import { lerp, range, smoothstep } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { vertexCount } from '../../model/mesh.js';
import { normalizeAll } from '../../model/normals.js';
import type { ArmJoints, HumanoidJoints } from '../../rig/humanoid/joints.js';
import type { NewHand } from '../limbs/new-hand.js';
import { scarsBeside } from './scars.js';
import { faceTone, likeness, toneGains } from './tone.js';

/** The mesh that is baked from. */
export interface Source {
  look: SurfaceLook;
  /** The places on it that lie over some points of a surface with these normals, and how far off they are. */
  find(points: Float32Array, normals: Float32Array): Spots & { distances: Float32Array };
  /** Metres: a point farther from it than this was made by the repair. */
  reach: number;
}

export interface Coat {
  /** From 0 to 1: how much `colors` and `finishes` replace the source's. */
  covers: Float32Array;
  colors: Float32Array;
  /** Occlusion, roughness and metalness. */
  finishes: Float32Array;
  /** RGB factors on whatever looks like `tone`. */
  gains: Float32Array;
  tone?: Vec3;
}

const OCCLUSION_RAYS = 20;
/** As a share of the body's size. A longer reach would paint an arm's shadow on the flank for good. */
const OCCLUSION_REACH = 0.025;
const DEEPEST_SHADE = 0.3;
const SKIN_FINISH: Vec3 = [1, 0.6, 0];
/** How firmly a vertex on the source keeps its colour, and one that is not. */
const PULL = { known: 100, unknown: 1e-3 };

/** For each vertex, the share of the sky that it sees. `index` is the surface's own. */
export function openness({ positions, normals }: SmoothSurface, index: SurfaceIndex, size: number): Float32Array {
  const reach = OCCLUSION_REACH * size;
  const origins = positions.map((value, at) => value + 0.02 * reach * normals[at]);
  const open = new Float32Array(positions.length / 3);
  for (let ray = 0; ray < OCCLUSION_RAYS; ray++) {
    // A normal plus a point spread evenly over the unit sphere is spread as the cosine.
    const [height, turn] = [1 - (2 * ray + 1) / OCCLUSION_RAYS, ray * Math.PI * (3 - Math.sqrt(5))];
    const offset = [Math.sqrt(1 - height ** 2) * Math.cos(turn), height, Math.sqrt(1 - height ** 2) * Math.sin(turn)];
    const directions = normalizeAll(normals.map((value, at) => 1.1 * value + offset[at % 3]));
    index.cast(origins, directions, reach).distances.forEach((distance, vertex) => {
      open[vertex] += Math.min(1, distance / reach) / OCCLUSION_RAYS;
    });
  }
  return open;
}

export function colorsNear(source: Source, points: readonly Vec3[]): Vec3[] {
  const colors = source.look.colorsAt(
    source.find(Float32Array.from(points.flat()), new Float32Array(3 * points.length)),
  );
  return points.map((_, at) => vec3.read(colors, at));
}

/** Skin is evened out from the hands up and from the neck down. The face is the measure, and is left as it is. */
function skinGains(
  surface: SmoothSurface,
  graph: Graph,
  colors: Float32Array,
  tone: Vec3,
  { head, neck, arms }: HumanoidJoints,
): Float32Array {
  const pointOf = (vertex: number): Vec3 => vec3.read(surface.positions, vertex);
  const isBody = (vertex: number): boolean => pointOf(vertex)[1] < lerp(neck[1], head[1], 0.5);
  const starts = [arms.left.wrist, arms.right.wrist, neck];
  const reach = vec3.distance(arms.left.wrist, arms.left.elbow) / 2;
  const seeds = range(vertexCount(surface)).filter(
    (vertex) => isBody(vertex) && starts.some((start) => vec3.distance(start, pointOf(vertex)) < reach),
  );
  return toneGains(
    keepLinks(graph, (a, b) => isBody(a) && isBody(b)),
    colors,
    tone,
    seeds,
  );
}

export interface CoatInputs {
  /** From `openness`. */
  open: Float32Array;
  joints?: HumanoidJoints;
  freedArms: readonly ArmJoints[];
  /** Each with the colour of the paddle that it replaced. */
  hands: readonly (NewHand & { color: Vec3 })[];
}

/** For a welded surface. */
export function coatOf(surface: SmoothSurface, source: Source, { open, joints, freedArms, hands }: CoatInputs): Coat {
  const spots = source.find(surface.positions, surface.normals);
  const [colors, finishes] = [source.look.colorsAt(spots), source.look.read('metallicRoughness', spots)];
  const covers = spots.distances.map((distance) => smoothstep(source.reach / 2, source.reach, distance));
  const graph = edgeGraph(surface);
  for (const arm of freedArms)
    for (const vertex of scarsBeside(surface.positions, graph, colors, arm)) covers[vertex] = 1;
  const pull = covers.map((cover) => (cover > 0 ? PULL.unknown : PULL.known));
  const tone = joints && faceTone(surface.positions, surface.normals, colors, joints);
  // What a cut laid bare is shaded by the limb that has yet to move away from it.
  const shades = diffuse(
    graph,
    covers.map(() => 3),
    open.map((own, vertex) => lerp(own, 1, covers[vertex])),
    1,
  );
  for (const { shareOf, color } of hands) {
    const isSkin = tone && likeness(...color, tone) > 0;
    for (let vertex = 0; vertex < covers.length; vertex++) {
      const share = shareOf(vec3.read(surface.positions, vertex));
      if (share === 0) continue;
      covers[vertex] = Math.max(covers[vertex], share);
      [pull[vertex], shades[vertex]] = [PULL.known, open[vertex]];
      vec3.write(colors, vertex, isSkin ? tone : color);
      vec3.write(finishes, vertex, SKIN_FINISH);
    }
  }
  const coat = { covers, colors: diffuse(graph, pull, colors, 3), finishes: diffuse(graph, pull, finishes, 3) };
  for (const [vertex, shade] of shades.entries()) coat.finishes[3 * vertex] = lerp(DEEPEST_SHADE, 1, shade);
  return { ...coat, tone, gains: tone ? skinGains(surface, graph, coat.colors, tone, joints) : colors.map(() => 1) };
}
