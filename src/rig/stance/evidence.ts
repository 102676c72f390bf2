import { isInside, reachInside } from '../../geometry/solid.js';
import { clamp, mean, range, smoothstep } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import type { Surface } from '../../model/mesh.js';
import { between } from '../humanoid/column.js';
import type { HumanoidFit } from '../humanoid/fit.js';

const BACK: Vec3 = [0, 0, -1];
/** What each sign is worth when it is plainly there. */
const UPRIGHT_WORTH = { arms: 6, legs: 3, head: 2, wholeHead: 3, shoulders: 3, footing: 2, tall: 3 };
const FORWARD_WORTH = { toes: 6, face: 2, head: 3, knees: 1.5, elbows: 1.5 };

/** The share of the left half's centre line, between two heights, that is flesh with open air at the body's middle. */
function splitShare({ field, column }: HumanoidFit, low: number, high: number): number {
  const split = (point: Vec3): boolean => isInside(field, point) && !isInside(field, [0, point[1], point[2]]);
  return mean(between(column, low, high).map((point) => (split(point) ? 1 : 0)));
}

/** Cells in the lowest layers over cells in the highest: soles and hems are broad, and a crown is round or pointed. */
function footingRatio({ field }: HumanoidFit): number {
  const band = Math.max(1.5 * field.cell, 0.02 * field.height);
  let [low, high] = [1, 1];
  const { cells, nx, ny } = field;
  for (let at = 0; at < cells.length; at++) {
    const y = field.origin[1] + (((cells[at] / nx) | 0) % ny) * field.cell;
    if (y < band) low++;
    else if (y > field.height - band) high++;
  }
  return low / high;
}

export function uprightScore(fit: HumanoidFit): number {
  const { field, joints } = fit;
  const { height } = field;
  const signs: typeof UPRIGHT_WORTH = {
    arms: fit.armScore,
    legs: splitShare(fit, 0.2 * joints.legs.left.hip[1], 0.7 * joints.legs.left.hip[1]),
    head: smoothstep(1, 1.3, fit.neckWidening),
    wholeHead: 1 - splitShare(fit, (joints.head[1] + height) / 2, 0.95 * height),
    shoulders: smoothstep(0.25, 0.55, joints.arms.left.shoulder[1] / height),
    footing: smoothstep(-1.5, 1.5, Math.log(footingRatio(fit))),
    tall: smoothstep(0.5, 1.1, height / (field.nz * field.cell)),
  };
  return Object.entries(signs).reduce(
    (total, [name, sign]) => total + sign * UPRIGHT_WORTH[name as keyof typeof signs],
    0,
  );
}

/** From -1 to 1: how much farther the foot reaches in front of the shin than behind it. */
function toeLead({ field, column, joints }: HumanoidFit): number {
  const hip = joints.legs.left.hip[1];
  const [x, , z] = vec3.average(between(column, 0.15 * hip, 0.4 * hip));
  const reach = (direction: Vec3): number =>
    Math.max(
      ...between(column, 0, 0.12 * hip).flatMap(([footX, y]) =>
        [x, footX].map((at) => reachInside(field, [at, y, z], direction)),
      ),
    );
  return (reach(vec3.Z) - reach(BACK)) / (reach(vec3.Z) + reach(BACK) + field.cell);
}

/** From -1 to 1: how far the head's vertices crowd to its front, where eyes, nose and mouth are modelled. */
function faceLead({ field, joints }: HumanoidFit, { positions }: Surface): number {
  const middle = vec3.lerp(joints.head, joints.crown, 0.3);
  const [front, back] = [reachInside(field, middle, vec3.Z), reachInside(field, middle, BACK)];
  const [centre, radius] = [middle[2] + (front - back) / 2, (front + back) / 2 + field.cell];
  const leads = range(positions.length / 3)
    .filter(
      (vertex) =>
        Math.abs(positions[3 * vertex]) < radius && Math.abs(positions[3 * vertex + 1] - middle[1]) < 0.7 * radius,
    )
    .map((vertex) => clamp((positions[3 * vertex + 2] - centre) / radius, -1, 1));
  return leads.length ? mean(leads) : 0;
}

/** How far the head is carried in front of the trunk, as a share of its height above the hips. */
function headLead({ field, joints }: HumanoidFit): number {
  const middleAt = (point: Vec3): number =>
    point[2] + (reachInside(field, point, vec3.Z) - reachInside(field, point, BACK)) / 2;
  const face = vec3.lerp(joints.head, joints.crown, 0.3);
  const shoulders = joints.arms.left.shoulder[2];
  return (middleAt(face) - shoulders) / (face[1] - joints.pelvis[1]);
}

/** How far a limb's middle stands in front of its ends, as a share of its length. */
function bendLead(start: Vec3, middle: Vec3, end: Vec3): number {
  return (middle[2] - (start[2] + end[2]) / 2) / vec3.distance(start, end);
}

/** Positive if the body faces +Z, and negative if it faces -Z. */
export function forwardScore(fit: HumanoidFit, surface: Surface): number {
  const [arm, leg] = [fit.joints.arms.left, fit.joints.legs.left];
  const height = (share: number): Vec3 => between(fit.column, share * leg.hip[1], share * leg.hip[1])[0];
  return (
    FORWARD_WORTH.toes * Math.tanh(toeLead(fit) / 0.3) +
    FORWARD_WORTH.face * Math.tanh(faceLead(fit, surface) / 0.2) +
    FORWARD_WORTH.head * Math.tanh(headLead(fit) / 0.15) +
    FORWARD_WORTH.knees * Math.tanh(bendLead(height(1), height(0.6), height(0.2)) / 0.1) -
    FORWARD_WORTH.elbows * Math.tanh(bendLead(arm.shoulder, arm.elbow, arm.fingertip) / 0.1)
  );
}
