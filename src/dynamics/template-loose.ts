// Which of a character's vertices are loose cloth, and a skin for them that no spring chain has a share in.
import { edgeGraph, type Welded } from '../geometry/topology.js';
import { boundsOf } from '../math/bounds.js';
import { neighboursOf } from '../math/graph.js';
import { range, smoothstep } from '../math/scalar.js';
import * as vec3 from '../math/vec3.js';
import { limbOf } from '../model/body.js';
import type { Character } from '../model/character.js';
import { vertexCount } from '../model/mesh.js';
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

/** A skirt is found from below the crotch, but swings from the hips. Adds the cloth between, which lies above it. */
function growUpwards(skirt: Set<number>, welded: Welded, top: number): void {
  const [graph, heightOf] = [edgeGraph(welded), (vertex: number): number => welded.positions[3 * vertex + 1]];
  for (const vertex of skirt)
    for (const other of neighboursOf(graph, vertex))
      if (heightOf(other) > heightOf(vertex) && heightOf(other) < top) skirt.add(other);
}

/** `welded` is the character's mesh. Only a humanoid's garments are known. */
export function findLoose(character: Character, welded: Welded): Looseness {
  const freedom = new Float32Array(vertexCount(welded));
  const { rig, body } = character;
  if (body.plan !== 'humanoid') return { freedom, skin: rig.skin };
  const { springs } = ownSprings(character);
  const skin = withoutChains(character, springs);
  const plain = { ...character, rig: { ...rig, skin } };
  const height = boundsOf(welded.positions).max[1];
  const hips = jointPosition(worldMatrices(rig.skeleton), limbOf(body, 'leg', 'left').upper)[1];
  const { patches, found } = findHanging(plain, fitColliders(plain, height), height);
  for (const { kind, reaches, freedomOf } of found.filter((thing) => CLOTH.includes(thing.kind))) {
    const members = new Set(range(freedom.length).filter((vertex) => reaches.has(patches.patchOf[vertex])));
    const isOwnPiece = patches.pieces.count > 1 && !isWithFeet(members, welded, height);
    if (kind === 'skirt') growUpwards(members, welded, hips);
    for (const vertex of members) {
      const point = vec3.read(welded.positions, vertex);
      const reach = kind === 'skirt' ? hips - point[1] : (reaches.get(patches.patchOf[vertex]) ?? 0);
      const clear = isOwnPiece ? 1 : (freedomOf?.(point) ?? 1);
      freedom[vertex] = Math.max(freedom[vertex], smoothstep(0, FREE_AFTER * height, reach) * clear);
    }
  }
  freeChained(freedom, character, welded, springs);
  return { freedom, skin };
}

/** Skin this near the floor, as a share of the body's height, is a sole. */
const SOLE = 0.005;

/** Whether a garment is one surface with what the body stands on, so that some of it may be the legs themselves. */
function isWithFeet(members: ReadonlySet<number>, welded: Welded, height: number): boolean {
  const [graph, reached] = [edgeGraph(welded), new Set(members)];
  for (const vertex of reached) {
    if (welded.positions[3 * vertex + 1] < SOLE * height) return true;
    for (const other of neighboursOf(graph, vertex)) reached.add(other);
  }
  return false;
}
