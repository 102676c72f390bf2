// Which of a character's vertices are loose cloth, and a skin for them that no spring chain has a share in.
import { connectedPieces, edgeGraph, type Welded } from '../geometry/topology.js';
import { boundsOf } from '../math/bounds.js';
import { type Graph, membersOf, neighboursOf } from '../math/graph.js';
import { range, smoothstep } from '../math/scalar.js';
import type { Vec3 } from '../math/vec3.js';
import * as vec3 from '../math/vec3.js';
import { limbOf } from '../model/body.js';
import type { Character } from '../model/character.js';
import { pickValues, vertexCount } from '../model/mesh.js';
import { jointPosition, NO_BONE, worldMatrices } from '../model/skeleton.js';
import { emptySkin, MAX_INFLUENCES, type Skin, setWeights, weightsOf } from '../model/skin.js';
import type { Spring, SpringKind } from '../model/spring.js';
import { fitColliders } from '../rig/springs/colliders.js';
import { findHanging } from '../rig/springs/hanging.js';
import { ownSprings } from '../rig/springs/springs.js';

export interface Looseness {
  /** For each vertex of the welded mesh: from 0, which follows its bones, to 1, which hangs free. */
  freedom: Float32Array;
  /** For each vertex of the character's own mesh. */
  skin: Skin;
}

/** Hair, tails and bags are solids, which springs serve better. */
const CLOTH: readonly SpringKind[] = ['skirt', 'cape', 'other'];
/** Cloth is wholly free this far from where it is held, as a share of the body's height. */
const FREE_AFTER = 0.06;
/** Skin this near the floor, as a share of the body's height, is a sole. */
const SOLE = 0.005;
/** Trousers have parted below this share of the hips' height. */
const LAP = 0.75;
/** The strength in `edgeGraph` of an edge that has one face. */
const RIM_LINK = 0.5;

/** The skin with each chain's weights handed to the bone that it hangs from, which is the same as a chain at rest. */
function withoutChains({ rig: { skeleton, skin }, mesh }: Character, springs: readonly Spring[]): Skin {
  if (!springs.length) return skin;
  const chained = new Set(springs.flatMap(({ bones }) => bones));
  const carriers: number[] = [];
  skeleton.parents.forEach((parent, bone) => {
    carriers[bone] = chained.has(skeleton.names[bone]) && parent !== NO_BONE ? carriers[parent] : bone;
  });
  const plain = emptySkin(vertexCount(mesh));
  for (const vertex of range(vertexCount(mesh))) {
    const weights = new Map<number, number>();
    for (const [bone, weight] of weightsOf(skin, vertex))
      weights.set(carriers[bone], (weights.get(carriers[bone]) ?? 0) + weight);
    setWeights(plain, vertex, weights);
  }
  return plain;
}

/** Frees each vertex by the share that chains of cloth have in it, in place. */
function freeChained(freedom: Float32Array, { rig }: Character, welded: Welded, springs: readonly Spring[]): void {
  const names = new Set(springs.filter(({ kind }) => CLOTH.includes(kind)).flatMap(({ bones }) => bones));
  const isCloth = rig.skeleton.names.map((name) => names.has(name));
  welded.weldedOf.forEach((own, vertex) => {
    let share = 0;
    for (let slot = MAX_INFLUENCES * vertex; slot < MAX_INFLUENCES * (vertex + 1); slot++)
      if (isCloth[rig.skin.joints[slot]]) share += rig.skin.weights[slot];
    freedom[own] = Math.max(freedom[own], Math.min(1, share));
  });
}

/** The vertices that steps from some reach. */
function grown(graph: Graph, from: Iterable<number>, passes: (to: number, from: number) => boolean): Set<number> {
  const reached = new Set(from);
  for (const vertex of reached)
    for (const other of neighboursOf(graph, vertex)) if (passes(other, vertex)) reached.add(other);
  return reached;
}

/** Open sheets that hang from the hips and cross between the legs below the crotch, as the tail of a coat does behind. */
function hemsOf(welded: Welded, graph: Graph, hip: Vec3, isOwnPiece: (members: number[]) => boolean): number[][] {
  const { positions } = welded;
  const isLow = Float64Array.from(range(vertexCount(welded)), (vertex) => Number(positions[3 * vertex + 1] < hip[1]));
  const isOnRim = (vertex: number): boolean =>
    graph.strengths.subarray(graph.starts[vertex], graph.starts[vertex + 1]).includes(RIM_LINK);
  const crossesAtRim = (vertex: number): boolean =>
    positions[3 * vertex + 1] < LAP * hip[1] &&
    isOnRim(vertex) &&
    neighboursOf(graph, vertex).some((other) => positions[3 * vertex] * positions[3 * other] <= 0);
  return membersOf(connectedPieces(welded, isLow)).filter((members) => {
    const { min, max } = boundsOf(pickValues(positions, members));
    const isWide = min[0] < -hip[0] && max[0] > hip[0];
    return isWide && max[1] > LAP * hip[1] && members.some(crossesAtRim) && isOwnPiece(members);
  });
}

/** `welded` is the character's mesh. Only a humanoid's garments are known. */
export function findLoose(character: Character, welded: Welded): Looseness {
  const freedom = new Float32Array(vertexCount(welded));
  const { rig, body } = character;
  if (body.plan !== 'humanoid') return { freedom, skin: rig.skin };
  const { springs } = ownSprings(character);
  const skin = withoutChains(character, springs);
  const plain = { ...character, rig: { ...rig, skin } };
  const [graph, height] = [edgeGraph(welded), boundsOf(welded.positions).max[1]];
  const heightOf = (vertex: number): number => welded.positions[3 * vertex + 1];
  const hip = jointPosition(worldMatrices(rig.skeleton), limbOf(body, 'leg', 'left').upper);
  const free = (vertex: number, reach: number, share = 1): void => {
    freedom[vertex] = Math.max(freedom[vertex], share * smoothstep(0, FREE_AFTER * height, reach));
  };
  // What is one surface with the soles may be the legs themselves.
  const isOwnPiece = (members: number[]): boolean =>
    [...grown(graph, members, () => true)].every((vertex) => heightOf(vertex) > SOLE * height);
  const { patches, found } = findHanging(plain, fitColliders(plain, height), height);
  for (const { kind, reaches, freedomOf } of found.filter((thing) => CLOTH.includes(thing.kind))) {
    const members = range(freedom.length).filter((vertex) => reaches.has(patches.patchOf[vertex]));
    if (kind !== 'skirt') {
      for (const vertex of members) free(vertex, reaches.get(patches.patchOf[vertex]) ?? 0);
      continue;
    }
    const shareOf = isOwnPiece(members) ? undefined : freedomOf;
    // A skirt is found from below the crotch, but swings from the hips.
    for (const vertex of grown(graph, members, (to, from) => heightOf(to) > heightOf(from) && heightOf(to) < hip[1]))
      free(vertex, hip[1] - heightOf(vertex), shareOf?.(vec3.read(welded.positions, vertex)));
  }
  for (const vertex of hemsOf(welded, graph, hip, isOwnPiece).flat()) free(vertex, hip[1] - heightOf(vertex));
  freeChained(freedom, character, welded, springs);
  return { freedom, skin };
}
