// Hangs chains of bones on what should swing.
import { boundsOf } from '../../math/bounds.js';
import * as mat4 from '../../math/mat4.js';
import * as quat from '../../math/quat.js';
import { minBy, range, smoothstep } from '../../math/scalar.js';
import * as vec3 from '../../math/vec3.js';
import type { Character, Rig } from '../../model/character.js';
import { withBones } from '../../model/extend.js';
import { childrenOf, isUnder, jointPosition, NO_BONE, type PlacedBone, worldMatrices } from '../../model/skeleton.js';
import { setWeights, weightsOf } from '../../model/skin.js';
import type { Collider, Spring, SpringKind } from '../../model/spring.js';
import { capitalised } from '../../model/words.js';
import { type Rider, verticesOf } from '../known.js';
import { type ChainLayout, layChains } from './chains.js';
import { type Capsule, fitColliders, gapTo } from './colliders.js';
import { type Follower, withFollowers } from './follow.js';
import { findHanging, type Hanging, type Survey } from './hanging.js';

/** Drag acts on speed in the world: much more of it than this, and hair streams out at a walk. */
const FEEL: Record<SpringKind, Pick<Spring, 'stiffness' | 'drag' | 'gravity'>> = {
  hair: { stiffness: 0.55, drag: 0.16, gravity: 0.1 },
  cape: { stiffness: 0.5, drag: 0.19, gravity: 0.22 },
  skirt: { stiffness: 1, drag: 0.15, gravity: 0.1 },
  tail: { stiffness: 1, drag: 0.18, gravity: 0 },
  bag: { stiffness: 0.8, drag: 0.2, gravity: 0.5 },
  other: { stiffness: 0.6, drag: 0.16, gravity: 0.2 },
};
/** What artists call the bones of each kind. */
const NAMED: [SpringKind, RegExp][] = [
  ['hair', /hair|pony|braid|pigtail/i],
  ['cape', /cape|cloak/i],
  ['skirt', /skirt|dress|coat/i],
  ['tail', /(?<!de)tail/i],
  ['bag', /bag|pouch/i],
  ['other', /scarf|ribbon|^other\d/i],
];
/** A joint's thickness, as a share of the body's height. */
const RADIUS = 0.008;

interface Springs {
  springs: Spring[];
  colliders: Collider[];
}

interface Hung {
  kind: SpringKind;
  bones: number[];
}

/** The chains that the rig has already, known by their names. */
function ownChains({ rig: { skeleton }, body }: Character): Hung[] {
  const ends = [body.head, ...body.limbs.map(({ end }) => end)];
  const kindOf = (bone: number): SpringKind | undefined => {
    if (bone === NO_BONE || ends.some((end) => isUnder(skeleton, end, bone))) return undefined;
    // Without what the head's name starts with too, which is the character's and says nothing of this bone.
    const [prefix] = /^.*[:_]|^/.exec(skeleton.names[body.head]) ?? [''];
    const name = skeleton.names[bone];
    return NAMED.find(([, pattern]) => pattern.test(name.startsWith(prefix) ? name.slice(prefix.length) : name))?.[0];
  };
  return range(skeleton.names.length).flatMap((root) => {
    const [kind, parent] = [kindOf(root), skeleton.parents[root]];
    if (!kind || (kindOf(parent) && childrenOf(skeleton, parent).length === 1)) return [];
    const bones = [root];
    for (let next = childrenOf(skeleton, root); next.length === 1; next = childrenOf(skeleton, next[0]))
      bones.push(next[0]);
    return bones.length > 1 ? [{ kind, bones }] : [];
  });
}

/** Hands a thing's vertices over to its chains, from where it is held down, in place. */
function weigh(
  { skin }: Rig,
  { welded, patches }: Survey,
  { kind, reaches, freedomOf }: Hanging,
  layout: ChainLayout,
  hung: readonly Hung[],
): void {
  welded.weldedOf.forEach((own, vertex) => {
    const reach = reaches.get(patches.patchOf[own]);
    if (reach === undefined) return;
    const point = vec3.read(welded.positions, own);
    const { shares, along } = layout.placeOf(point, reach);
    const taken = kind === 'bag' ? 1 : smoothstep(0, 1, along) * (freedomOf?.(point) ?? 1);
    const weights = new Map(Array.from(weightsOf(skin, vertex), ([bone, weight]) => [bone, weight * (1 - taken)]));
    for (const [chain, share] of shares) {
      const { bones } = hung[chain];
      const place = Math.min(along, bones.length - 1);
      for (const [bone, part] of [
        [bones[Math.floor(place)], 1 - (place % 1)],
        [bones[Math.ceil(place)], place % 1],
      ])
        weights.set(bone, (weights.get(bone) ?? 0) + taken * share * part);
    }
    setWeights(skin, vertex, weights);
  });
}

function hang(
  character: Character,
  capsules: readonly Capsule[],
  height: number,
  own: readonly Hung[],
  stiff: readonly number[],
): { rig: Rig; hung: Hung[]; followers: Follower[] } {
  const survey = findHanging(character, capsules, height, stiff);
  const axis = jointPosition(worldMatrices(character.rig.skeleton), character.body.pelvis);
  let { rig } = character;
  const [hung, followers]: [Hung[], Follower[]] = [[], []];
  for (const thing of survey.found.filter(({ kind }) => !own.some((chain) => chain.kind === kind))) {
    const layout = layChains(thing, survey, character.rig.skin, axis, height);
    const bones: PlacedBone[] = [];
    const chains = layout.chains.map(({ points, weights }, strip): Hung => {
      const parent =
        minBy(weights[1].keys(), (bone) => -(weights[0].get(bone) ?? 0) - (weights[1].get(bone) ?? 0)) ?? 0;
      const first = rig.skeleton.names.length + bones.length;
      const name = `${capitalised(thing.kind)}${hung.filter(({ kind }) => kind === thing.kind).length + strip + 1}`;
      points.forEach((point, at) => {
        const span = Math.min(at, points.length - 2);
        const world = mat4.compose(point, quat.aiming(vec3.sub(points[span + 1], points[span]), vec3.Z));
        followers.push({ bone: first + at, weights: weights[at] });
        bones.push({ name: `${name}_${at + 1}`, parent: at ? first + at - 1 : parent, world });
      });
      return { kind: thing.kind, bones: points.map((_, at) => first + at) };
    });
    rig = withBones(rig, bones);
    weigh(rig, survey, thing, layout, chains);
    hung.push(...chains);
  }
  return { rig, hung, followers };
}

/** The figures of some chains, and the capsules in their bones' spaces. */
function listed(rig: Rig, hung: readonly Hung[], fitted: readonly Capsule[], height: number): Springs {
  const [{ names }, worlds, radius] = [rig.skeleton, worldMatrices(rig.skeleton), RADIUS * height];
  const chains = hung.map(({ kind, bones }) => ({
    kind,
    bones,
    points: bones.map((bone) => jointPosition(worlds, bone)),
  }));
  // A collider that held a joint at rest would push it out for ever, so it is made thinner, up to a point.
  const capsules = fitted.map((capsule) => {
    const gaps = chains.flatMap(({ points }) => points.slice(1).map((point) => gapTo(capsule, point) - radius));
    return { ...capsule, radius: capsule.radius + Math.min(0, ...gaps.filter((gap) => gap > -0.4 * capsule.radius)) };
  });
  const springs = chains.map(({ kind, bones, points }): Spring => {
    const reach = vec3.distance(points[0], points[points.length - 1]);
    const canMeet = (capsule: Capsule): boolean =>
      gapTo(capsule, points[0]) < reach && points.slice(1).every((point) => gapTo(capsule, point) > 0.99 * radius);
    return {
      kind,
      bones: bones.map((bone) => names[bone]),
      ...FEEL[kind],
      radius,
      colliders: range(capsules.length).filter((at) => canMeet(capsules[at])),
    };
  });
  const colliders = capsules.map(({ bone, from, to, radius: own }): Collider => {
    const toBone = mat4.invert(mat4.read(worlds, bone));
    return {
      bone: names[bone],
      from: mat4.transformPoint(toBone, from),
      to: mat4.transformPoint(toBone, to),
      radius: own * vec3.length(mat4.column(toBone, 0)),
    };
  });
  return { springs, colliders };
}

/** The chains that a humanoid's rig has. None is added. */
export function ownSprings(character: Character): Springs {
  const height = boundsOf(character.mesh.positions).max[1];
  return listed(character.rig, ownChains(character), fitColliders(character, height), height);
}

/** Of a humanoid. Chains that its rig has already are kept, and listed with the new ones. */
export function rigSprings(character: Character, riders: readonly Rider[] = []): Springs & { character: Character } {
  const height = boundsOf(character.mesh.positions).max[1];
  const [fitted, own] = [fitColliders(character, height), ownChains(character)];
  const stiff = verticesOf(
    character.mesh,
    riders.filter(({ swings }) => !swings),
  );
  const { rig, hung, followers } = hang(character, fitted, height, own, stiff);
  const clips = character.clips.map((clip) => withFollowers(clip, rig.skeleton, followers));
  return { character: { ...character, rig, clips }, ...listed(rig, [...own, ...hung], fitted, height) };
}
