// Divides a backbone into tail, trunk, neck and head.
import { centreOf } from '../../geometry/grid.js';
import { clamp, mean, minBy, range } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import type { Appendage } from './appendages.js';
import { type AxisJoints, evenJoints } from './joints.js';
import type { Pair, Parts } from './parts.js';
import type { BilateralPlan } from './plans.js';
import { indexAt, type Survey } from './survey.js';

/** A head is about this many of its own radii long. */
const HEAD_RADII = 2.6;
/** A longer one, such as a crocodile's, is within this many times the least that any point of the neck would give. */
const LONG_HEAD = 1.3;
/** Shares of the backbone's length: the shortest trunk and tail, and the usual bone of a tail or a neck. */
const SHORTEST = { trunk: 0.1, tail: 0.05 };
const BONE_LENGTH = 0.085;
const TRUNK_BONES = 3;
const TAIL_BONES = { least: 2, most: 8 };
const MOST_NECK_BONES = 5;
/** A fish's head, chest and root, as shares of its length from the snout. The root is where it wags least. */
const FISH = { head: 0.2, chest: 0.3, pelvis: 0.42, tailBones: 7 };
/** Twelve bones to a wave keep a serpent's curve round. */
const SERPENT_BONES = 13;

/** The index of the backbone's point that a pair of limbs hangs from: above them, or where they meet it. */
function girdleOf({ backbone }: Survey, pair: Pair): number {
  const anchor = mean(pair.map((limb) => limb.anchor));
  const root = vec3.average(pair.map(({ line }) => line[0]));
  const cost = (index: number): number =>
    Math.abs(backbone.points[index][2] - root[2]) + 0.4 * Math.abs(backbone.points[index][1] - root[1]);
  const above = minBy(backbone.points.keys(), cost) ?? 0;
  return Math.round((anchor + above) / 2);
}

/** The hindmost point from which what lies ahead is no longer than a head. A trunk that hangs down adds nothing. */
function headIndex({ backbone: { points, radii } }: Survey, earliest: number): number {
  const latest = Math.max(earliest, Math.round(earliest + 0.8 * (points.length - 1 - earliest)));
  const indices = range(latest - earliest + 1).map((step) => earliest + step);
  const aheadOf = (index: number): number => {
    const [, y, z] = points[index];
    const reach = points.slice(index).map((point) => Math.hypot(point[2] - z, Math.max(0, point[1] - y)));
    return Math.max(...reach) / radii[index];
  };
  const most = Math.max(HEAD_RADII, LONG_HEAD * Math.min(...indices.map(aheadOf)));
  return indices.find((index) => aheadOf(index) <= most) ?? earliest;
}

function fishAxis({ field, backbone, bounds }: Survey): AxisJoints {
  const length = bounds.max[2] - bounds.min[2];
  // A backbone runs out along one lobe of the tail fin, so the ends are levelled.
  const stout = backbone.points.filter((_, at) => backbone.radii[at] > 0.25 * Math.max(...backbone.radii));
  const at = (share: number): Vec3 => {
    const z = bounds.max[2] - share * length;
    const near = stout.filter((point) => Math.abs(point[2] - z) < 3 * field.cell);
    return [
      0,
      near.length ? vec3.average(near)[1] : (minBy(stout, (point) => Math.abs(point[2] - z)) ?? vec3.ZERO)[1],
      z,
    ];
  };
  const step = (1 - FISH.pelvis) / (FISH.tailBones + 1);
  return {
    trunk: [at(FISH.pelvis), at(FISH.chest)],
    neck: [],
    head: at(FISH.head),
    end: at(0),
    tail: range(FISH.tailBones + 1).map((joint) => at(FISH.pelvis + (joint + 1) * step)),
  };
}

function serpentAxis(survey: Survey): AxisJoints {
  const { points, length, radii } = survey.backbone;
  const head = length - Math.min(0.15 * length, 3.5 * Math.max(...radii.slice(indexAt(survey.backbone, 0.9))));
  const joints = evenJoints(points, 2 * SERPENT_BONES, 0, head);
  return {
    trunk: joints.slice(SERPENT_BONES, -3),
    neck: joints.slice(-3, -1),
    head: joints[joints.length - 1],
    end: points[points.length - 1],
    tail: joints.slice(0, SERPENT_BONES).reverse(),
  };
}

/** The points of the backbone that the pelvis and the chest are at. */
function trunkEnds(survey: Survey, { legs, wings }: Parts): [number, number] {
  const { backbone, field } = survey;
  const last = backbone.points.length - 1;
  const girdles = [...legs, ...wings].map((pair) => girdleOf(survey, pair));
  const centre = vec3.average(Array.from(field.cells, (cell) => centreOf(field, cell)));
  const middle = minBy(backbone.points.keys(), (index) => vec3.distance(backbone.points[index], centre)) ?? 0;
  const hindmost = legs.length ? Math.min(...girdles) : Math.min(middle, ...girdles) - SHORTEST.trunk * last;
  const pelvis = clamp(Math.round(hindmost), 1, Math.round(0.7 * last));
  const foremost = girdles.length > 1 || !legs.length ? Math.max(middle, ...girdles) : pelvis + 0.4 * (last - pelvis);
  return [pelvis, Math.round(clamp(foremost, pelvis + SHORTEST.trunk * last, 0.88 * last))];
}

export function fitAxis(survey: Survey, parts: Parts, plan: BilateralPlan): AxisJoints {
  if (plan === 'fish') return fishAxis(survey);
  if (plan === 'serpent') return serpentAxis(survey);
  const { points, radii, length } = survey.backbone;
  const step = length / (points.length - 1);
  const [pelvis, chest] = trunkEnds(survey, parts);
  const head = headIndex(survey, Math.ceil(chest + 0.3 * (points.length - 1 - chest)));
  const bonesIn = (span: number, least: number, most: number): number =>
    clamp(Math.round(span / (BONE_LENGTH * length)), least, most);
  const neck = evenJoints(points, bonesIn((head - chest) * step, 2, MOST_NECK_BONES + 1), chest * step, head * step);
  const tailLength = pelvis * step - Math.max(radii[pelvis], 2 * step);
  const tail = evenJoints(points, bonesIn(tailLength, TAIL_BONES.least, TAIL_BONES.most), tailLength, 0);
  return {
    trunk: evenJoints(points, TRUNK_BONES, pelvis * step, chest * step),
    neck: neck.slice(1, -1),
    head: points[head],
    end: minBy(points.slice(head + 1), ([, , z]) => -z) ?? vec3.addScaled(points[head], vec3.Z, step),
    tail: tailLength > SHORTEST.tail * length ? tail : [],
  };
}

/** Whether an appendage grows from the head or near it, as ears, horns and tusks do. */
export function isOnHead({ backbone }: Survey, { trunk, head }: AxisJoints, { anchor }: Appendage): boolean {
  const from = backbone.points[anchor];
  return (
    head !== undefined &&
    vec3.distance(from, head) < 0.8 * vec3.distance(from, trunk[trunk.length - 1]) + backbone.radii[anchor] / 2
  );
}
