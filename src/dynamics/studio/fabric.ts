// A template's loose vertices as a piece of cloth: what holds them together, measured at rest.

import { smoothNormals } from '../../geometry/smoothing.js';
import { SurfaceIndex } from '../../geometry/surface-index.js';
import { connectedPieces, edgeGraph, facesWhere } from '../../geometry/topology.js';
import { neighboursOf } from '../../math/graph.js';
import { clamp, minBy, range } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { NO_FACE, pickValues, type Surface } from '../../model/mesh.js';
import type { Template } from '../capture.js';
import { LOOSEST } from '../template.js';

/** Its vertices are particles: first the `free` ones, and then those of the body that they are sewn to. */
export interface Fabric extends Surface {
  free: number;
  /** For each particle, its vertex of the template. */
  vertices: number[];
  /** For each free particle: from just above 0, where it is all but held, to 1. */
  freedom: Float32Array;
  /** For each free particle, the part of a unit of weight that its tether does not carry at rest. */
  sags: Float32Array;
  /** For each free particle, the held one that it hangs from, and the farthest that it can get from it. */
  anchors: Uint32Array;
  tethers: Float32Array;
  /** Two particles for each thread, its length at rest, and its length with all its gathers drawn out. */
  threads: Uint32Array;
  lengths: Float32Array;
  fullLengths: Float32Array;
  /** Four particles for each pair of faces, weights whose sum over them is zero when flat, and that sum's rise at rest. */
  hinges: Uint32Array;
  hingeWeights: Float32Array;
  hingeRises: Float32Array;
  /** Pairs of a particle and one of a garment over or under it, and how far along that one's normal the first must stay. */
  layers: Uint32Array;
  layerGaps: Float32Array;
}

/** Cloth that hangs a body's height below its hold has this many more widths gathered into it: about a half circle skirt. */
const GATHER = 3.4;
const TETHER_SLACK = 1.02;
/** A piece that is sewn to nothing is held within this share of the body's height of its top. */
const PINNED_BAND = 0.02;
/** Shares of the body's height: how near another garment is to count as a layer, and the gap that is kept from it. */
const LAYER = { reach: 0.05, gap: 0.007 };
const DOWN: Vec3 = [0, -1, 0];

/** The held particle that is nearest to each, over the cloth. A piece that nothing holds has none. */
function nearestHolds(surface: Surface, free: number): Int32Array {
  const [graph, count] = [edgeGraph(surface), surface.positions.length / 3];
  const holds = Int32Array.from(range(count), (particle) => (particle < free ? -1 : particle));
  const gapOf = (particle: number, hold: number): number =>
    hold < 0 ? Infinity : vec3.distance(vec3.read(surface.positions, particle), vec3.read(surface.positions, hold));
  const queue = range(count).slice(free);
  for (const particle of queue)
    for (const other of neighboursOf(graph, particle)) {
      if (!(gapOf(other, holds[particle]) < gapOf(other, holds[other]))) continue;
      holds[other] = holds[particle];
      queue.push(other);
    }
  return holds;
}

/** Each edge's ends, and then the far corner of each face that has it. */
function edgesOf({ positions, indices }: Surface): number[][] {
  const edges = new Map<number, number[]>();
  indices.forEach((from, corner) => {
    const first = corner - (corner % 3);
    const [to, far] = [indices[first + ((corner + 1) % 3)], indices[first + ((corner + 2) % 3)]];
    const key = Math.min(from, to) * positions.length + Math.max(from, to);
    edges.set(key, [...(edges.get(key) ?? [from, to]), far]);
  });
  return [...edges.values()];
}

/** The weights of Bergou et al. 2006, scaled to unit length: the edge's ends, less the far corners. */
function hingeWeightsOf([a, b, ...wings]: Vec3[]): number[] {
  const [edge, span] = [vec3.direction(a, b), vec3.distance(a, b)];
  const [first, second] = wings.map((wing) => ({
    along: vec3.dot(vec3.sub(wing, a), edge) / span,
    off: vec3.length(vec3.reject(vec3.sub(wing, a), edge)),
  }));
  const share = second.off / (first.off + second.off);
  const crossing = share * first.along + (1 - share) * second.along;
  const weights = [1 - crossing, crossing, -share, share - 1];
  return weights.map((weight) => weight / Math.hypot(...weights) || 0);
}

function clothOf({ positions, indices }: Template, loose: readonly number[]): Surface & { vertices: number[] } {
  const isLoose = new Set(loose);
  const faces = facesWhere(indices, (face) => range(3).some((corner) => isLoose.has(indices[3 * face + corner])));
  const vertices = [...new Set([...loose, ...faces])];
  const particles = new Map(vertices.map((vertex, particle) => [vertex, particle]));
  return { vertices, positions: pickValues(positions, vertices), indices: faces.map((own) => particles.get(own) ?? 0) };
}

/** The loose vertices, without those by which a piece that is sewn to nothing must hang: its highest. */
function hangingVertices(template: Template, height: number): number[] {
  const loose = range(template.rigidity.length).filter((vertex) => template.rigidity[vertex] < 1);
  const holds = nearestHolds(clothOf(template, loose), loose.length);
  const heightOf = (vertex: number): number => template.positions[3 * vertex + 1];
  const adrift = loose.filter((_, particle) => holds[particle] < 0);
  if (!adrift.length) return loose;
  const top = Math.max(...adrift.map(heightOf)) - PINNED_BAND * height;
  const rigidity = template.rigidity.slice();
  for (const vertex of adrift) if (heightOf(vertex) >= top) rigidity[vertex] = 1;
  return hangingVertices({ ...template, rigidity }, height);
}

function layersOf(
  cloth: Surface,
  normals: Float32Array,
  free: number,
  height: number,
): Pick<Fabric, 'layers' | 'layerGaps'> {
  const [{ positions, indices }, { groupOf, count }] = [cloth, connectedPieces(cloth)];
  const [layers, gaps]: number[][] = [[], []];
  for (const piece of range(count)) {
    const others = range(free).filter((particle) => groupOf[particle] !== piece);
    const own = facesWhere(indices, (face) => groupOf[indices[3 * face]] === piece);
    if (!others.length || !own.length) continue;
    const index = new SurfaceIndex({ positions, indices: own });
    for (const way of [1, -1]) {
      const directions = pickValues(normals, others).map((value) => way * value);
      index.cast(pickValues(positions, others), directions, LAYER.reach * height).faces.forEach((face, at) => {
        if (face === NO_FACE) return;
        const offsetFrom = (other: number): Vec3 =>
          vec3.sub(vec3.read(positions, others[at]), vec3.read(positions, other));
        const other = minBy(own.subarray(3 * face, 3 * face + 3), (corner) => vec3.length(offsetFrom(corner))) ?? 0;
        layers.push(others[at], other);
        gaps.push(Math.sign(vec3.dot(offsetFrom(other), vec3.read(normals, other))) * LAYER.gap * height);
      });
    }
  }
  return { layers: Uint32Array.from(layers), layerGaps: Float32Array.from(gaps) };
}

/** `height` is the body's. */
export function fabricOf(template: Template, height: number): Fabric {
  const loose = hangingVertices(template, height);
  const [cloth, free] = [clothOf(template, loose), loose.length];
  const at = (particle: number): Vec3 => vec3.read(cloth.positions, particle);
  const [normals, holds] = [smoothNormals(cloth), nearestHolds(cloth, free)];
  const drops = Array.from(holds, (hold, particle) => vec3.distance(at(particle), at(hold)));
  const edges = edgesOf(cloth).filter((ends) => ends.some((particle) => particle < free));
  const threads = edges.filter(([a, b]) => Math.min(a, b) < free);
  const hinges = edges.filter(({ length }) => length === 4);
  const weights = hinges.map((hinge) => hingeWeightsOf(hinge.map(at)));
  const fullLengthOf = ([a, b]: number[]): number => {
    const thread = vec3.sub(at(b), at(a));
    const fall = vec3.normalize(vec3.reject(DOWN, vec3.read(normals, a)));
    const gather = 1 + (GATHER * (drops[a] + drops[b])) / (2 * height);
    return Math.hypot(vec3.dot(thread, fall), gather * vec3.length(vec3.reject(thread, fall)));
  };
  const riseOf = (hinge: number[], index: number): number =>
    hinge.reduce(
      (rise, particle, corner) => rise + weights[index][corner] * vec3.dot(at(particle), vec3.read(normals, hinge[0])),
      0,
    );
  return {
    ...cloth,
    free,
    ...layersOf(cloth, normals, free, height),
    sags: Float32Array.from(range(free).flatMap((own) => vec3.reject(DOWN, vec3.direction(at(holds[own]), at(own))))),
    freedom: Float32Array.from(loose, (vertex) => clamp((1 - template.rigidity[vertex]) / (1 - LOOSEST), 0, 1)),
    anchors: Uint32Array.from(holds.subarray(0, free)),
    tethers: Float32Array.from(drops.slice(0, free), (drop) => TETHER_SLACK * drop),
    threads: Uint32Array.from(threads.flatMap((ends) => ends.slice(0, 2))),
    lengths: Float32Array.from(threads, ([a, b]) => vec3.distance(at(a), at(b))),
    fullLengths: Float32Array.from(threads, fullLengthOf),
    hinges: Uint32Array.from(hinges.flat()),
    hingeWeights: Float32Array.from(weights.flat()),
    hingeRises: Float32Array.from(hinges, riseOf),
  };
}
