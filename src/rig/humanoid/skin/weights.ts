import { extremePoseScorer, type PoseScore } from '../../../audit/extreme-poses.js';
import { type Graph, keepLinks } from '../../../math/graph.js';
import { mean, range } from '../../../math/scalar.js';
import * as vec3 from '../../../math/vec3.js';
import type { Rig } from '../../../model/character.js';
import type { Surface } from '../../../model/mesh.js';
import type { Skin } from '../../../model/skin.js';
import { bindBonesOf } from '../../weights/bind-bones.js';
import {
  type Binding,
  bind,
  FIRMNESS,
  layersOf,
  skinFromTable,
  smoothClaims,
  solidForBinding,
} from '../../weights/binding.js';
import type { HumanoidAnalysis } from '../analyse.js';
import { Anatomy, handicapOf, type Region } from './anatomy.js';
import { hangDrapes } from './drape.js';
import { partArms } from './free-arms.js';
import { attachCarried, stiffen } from './rigid.js';
import { spreadTwist } from './twist.js';

/** One way to weight a body, and how it bore the extreme poses. */
export interface Weighting {
  name: keyof typeof CANDIDATES;
  scores: PoseScore[];
}

/** Each region's firmness, as a multiple of the usual. Soft legs pass the poses, but stretch in a stride. */
const CANDIDATES = {
  usual: {},
  soft: { girdle: 0.45, arm: 0.45 },
  tight: { trunk: 2, leg: 1.5 },
} satisfies Record<string, Partial<Record<Region, number>>>;

/** In points of distorted faces: what a rival must gain on average, and the most that it may lose in any one pose. */
const LEAST_GAIN = 0.1;
const MOST_LOSS = 0.3;
/** The pelvis's flesh runs on below the hips by this share of the leg's length, so that it keeps the crotch. */
const SEAT_DROP = 0.06;

/** Whether a rival weighting bears the extreme poses clearly better than the one in hand. */
export function isBetter(rival: readonly PoseScore[], kept: readonly PoseScore[]): boolean {
  const gains = kept.map(({ distorted }, pose) => distorted - rival[pose].distorted);
  return mean(gains) >= LEAST_GAIN && Math.min(...gains) >= -MOST_LOSS;
}

function bindHumanoid(surface: Surface, { skeleton }: HumanoidAnalysis, anatomy: Anatomy): Binding {
  const solid = solidForBinding(surface);
  const bones = bindBonesOf(skeleton, anatomy.bones, solid);
  const { left, right } = anatomy.joints.legs;
  const seat = vec3.addScaled(vec3.lerp(left.hip, right.hip, 0.5), vec3.Y, -SEAT_DROP * anatomy.legLength);
  bones[anatomy.columnOf(anatomy.body.pelvis)].tails.push(seat);
  const binding = bind(surface, solid, bones, handicapOf(anatomy));
  partArms(binding, anatomy);
  attachCarried(binding, anatomy);
  hangDrapes(binding, anatomy);
  // Where a forearm or hand is fused to the hip, only the bridge between them should stretch.
  const { patches, claims } = binding;
  const graph = keepLinks(patches.graph, (a, b) => !anatomy.areStrangers(claims.owners[a], claims.owners[b]));
  return { ...binding, patches: { ...patches, graph } };
}

function skinOf(binding: Binding, layers: Graph, anatomy: Anatomy, softness: Partial<Record<Region, number>>): Skin {
  const smoothed = smoothClaims(
    binding,
    anatomy.regions.map((region) => FIRMNESS * (softness[region] ?? 1)),
    layers,
  );
  stiffen(smoothed, binding, anatomy);
  const { table, bones } = spreadTwist(smoothed, binding.patches, anatomy);
  return skinFromTable(binding, table, bones);
}

/** Weights a humanoid on the skeleton that was found for it, in whichever way best bears the extreme poses. */
export function weightHumanoid(surface: Surface, analysis: HumanoidAnalysis): { rig: Rig; weighting: Weighting } {
  const { skeleton, body, tips, joints } = analysis;
  const skinJoints = range(skeleton.names.length);
  const unbound = [body.root, ...tips, ...body.limbs.flatMap(({ twists }) => twists.map(({ bone }) => bone))];
  const anatomy = new Anatomy(
    skeleton,
    body,
    joints,
    skinJoints.filter((bone) => !unbound.includes(bone)),
  );
  const binding = bindHumanoid(surface, analysis, anatomy);
  const [layers, score] = [layersOf(binding), extremePoseScorer(surface, skeleton, body)];
  const tried = (Object.keys(CANDIDATES) as Weighting['name'][]).map((name) => {
    const skin = skinOf(binding, layers, anatomy, CANDIDATES[name]);
    return { name, skin, scores: score(skin) };
  });
  const { skin, ...weighting } = tried.reduce((kept, rival) => (isBetter(rival.scores, kept.scores) ? rival : kept));
  return { rig: { skeleton, skin, skinJoints }, weighting };
}
