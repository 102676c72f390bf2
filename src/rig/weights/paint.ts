// Weights painted with a brush. A stroke is a place in space, so it can be laid again on a mesh that was rebuilt.
import { range, smoothstep, sum } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import type { Rig } from '../../model/character.js';
import { type Mesh, vertexCount } from '../../model/mesh.js';
import { NO_BONE } from '../../model/skeleton.js';
import { setWeights, weightsOf } from '../../model/skin.js';

export const BRUSHES = ['add', 'remove', 'smooth'] as const;

/** One drag of a brush over the mesh at rest. */
export interface Stroke {
  brush: (typeof BRUSHES)[number];
  /** By name. */
  bone: string;
  /** The middle of each dab, in model space. */
  points: Vec3[];
  /** Metres. */
  radius: number;
  /** From 0 to 1: how far one dab takes a weight at its middle towards its goal. */
  strength: number;
}

type Weights = Map<number, number>;

/** The nearest bone above one that may carry skin, or failing that any other. It takes what is removed from a lone bone. */
function heirOf({ skeleton, skinJoints }: Rig, bone: number): number {
  let above = skeleton.parents[bone];
  while (above !== NO_BONE && !skinJoints.includes(above)) above = skeleton.parents[above];
  return above === NO_BONE ? (skinJoints.find((other) => other !== bone) ?? bone) : above;
}

function without(weights: Weights, bone: number, heir: number): Weights {
  const rest = 1 - (weights.get(bone) ?? 0);
  const others = [...weights].filter(([other]) => other !== bone);
  return new Map(others.length && rest > 0 ? others.map(([other, weight]) => [other, weight / rest]) : [[heir, 1]]);
}

function addScaled(into: Weights, weights: Weights, factor: number): Weights {
  for (const [bone, weight] of weights) into.set(bone, (into.get(bone) ?? 0) + factor * weight);
  return into;
}

function dab({ positions }: Mesh, rig: Rig, bone: number, stroke: Stroke, point: Vec3): void {
  const touched = range(vertexCount({ positions })).flatMap((vertex) => {
    const gap = vec3.distance(vec3.read(positions, vertex), point);
    return gap < stroke.radius ? [{ vertex, share: smoothstep(stroke.radius, 0, gap) }] : [];
  });
  const total = sum(touched.map(({ share }) => share));
  const average: Weights = new Map();
  for (const { vertex, share } of touched) addScaled(average, weightsOf(rig.skin, vertex), share / total);
  const heir = heirOf(rig, bone);
  const goalOf = {
    add: (): Weights => new Map([[bone, 1]]),
    remove: (own: Weights): Weights => without(own, bone, heir),
    smooth: (): Weights => average,
  }[stroke.brush];
  for (const { vertex, share } of touched) {
    const [own, taken] = [weightsOf(rig.skin, vertex), share * stroke.strength];
    setWeights(rig.skin, vertex, addScaled(addScaled(new Map(), own, 1 - taken), goalOf(own), taken));
  }
}

/** Paints `rig.skin` in place. Returns the names of the bones that the rig lacks, whose strokes are left out. */
export function paintWeights(mesh: Mesh, rig: Rig, strokes: readonly Stroke[]): string[] {
  const missing = new Set<string>();
  for (const stroke of strokes) {
    const bone = rig.skinJoints.find((joint) => rig.skeleton.names[joint] === stroke.bone);
    if (bone === undefined) missing.add(stroke.bone);
    else for (const point of stroke.points) dab(mesh, rig, bone, stroke, point);
  }
  return [...missing];
}
