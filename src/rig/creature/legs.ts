// The joints of a leg. One that stands under the body hides its upper joints, which come from a template; one that is
// sprawled or folded shows them as corners.
import { centreOf } from '../../geometry/grid.js';
import { isInside } from '../../geometry/solid.js';
import * as polyline from '../../math/polyline.js';
import { lerp, minBy, quantile, range, sum } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { radiusAt } from '../body-field.js';
import type { Appendage } from './appendages.js';
import type { LimbJoints } from './joints.js';
import { soleOf } from './parts.js';
import type { Survey } from './survey.js';

export type LegForm = 'fore' | 'hind' | 'jointed' | 'folded';
type LegJoints = Pick<LimbJoints, 'points' | 'girdle'>;

/**
 * Heights as shares of the backbone's above the foot, and how far the first two joints stand ahead of the leg's line,
 * in the same unit. Mammals and birds on their toes differ little in these.
 */
const TEMPLATES = {
  fore: { top: 0.86, second: 0.58, third: 0.28, topLead: 0.07, secondLead: -0.02 },
  hind: { top: 0.95, second: 0.63, third: 0.33, topLead: -0.02, secondLead: 0.06 },
};
const BALL_HEIGHT = 0.09;
/** A hock is looked for within this share of the backbone's height of where the template has it. */
const HOCK_SEARCH = 0.13;
/** A leg whose foot lies out from its root by more than this share of the backbone's height is sprawled. */
const SPRAWL = 0.55;
/** What it costs a corner to stray a whole leg's length from its usual place, against straying from the line. */
const CORNER_PRIOR = 0.12;
const CORNER_SAMPLES = 28;

/** The corners that best keep a chain of straight bones to a line, each near its usual share of the way. */
export function cornersOf(line: polyline.Polyline, usual: readonly number[]): Vec3[] {
  const length = polyline.lengthOf(line);
  const points = polyline.resample(line, length / CORNER_SAMPLES);
  const last = points.length - 1;
  const straying = (from: number, to: number): number =>
    sum(
      points
        .slice(from, to)
        .map((point) => vec3.distance(point, vec3.closestOnSegment(point, points[from], points[to]))),
    ) /
    last /
    length;
  let best = [{ corners: [0], cost: 0 }];
  for (const share of [...usual, 1]) {
    const earlier = best;
    best = (share === 1 ? [last] : range(last)).flatMap((to) => {
      const ways = earlier
        .filter(({ corners }) => corners[corners.length - 1] <= to - 3)
        .map(({ corners, cost }) => ({
          corners: [...corners, to],
          cost: cost + straying(corners[corners.length - 1], to) + CORNER_PRIOR * (to / last - share) ** 2,
        }));
      return minBy(ways, ({ cost }) => cost) ?? [];
    });
  }
  return best[0].corners.map((corner) => points[corner]);
}

/** Where a limb that sticks out sideways turns: inside the trunk, on the way to where the limb leaves it. */
export function socketOf({ backbone }: Survey, { line, anchor }: Appendage): Vec3 {
  const centre = backbone.points[anchor];
  return vec3.lerp(centre, line[0], Math.min(0.9, (0.7 * backbone.radii[anchor]) / vec3.distance(centre, line[0])));
}

function toeOf(sole: readonly Vec3[], way: Vec3): Vec3 {
  const reach = quantile(
    sole.map((point) => vec3.dot(point, way)),
    0.93,
  );
  return vec3.average(sole.filter((point) => vec3.dot(point, way) >= reach));
}

function erectLeg(survey: Survey, leg: Appendage, form: 'fore' | 'hind', spine: Vec3): LegJoints {
  const { top, second, third, topLead, secondLead } = TEMPLATES[form];
  const floor = leg.bounds.min[1];
  const height = spine[1] - floor;
  const band = Math.max(survey.field.cell, 0.02 * height);
  // The cut that parts a leg from the trunk is aslant, so the slices just under it are not whole.
  const highest = Math.max(floor + band, leg.line[0][1] - leg.radius);
  const at = (share: number): Vec3 => {
    const y = floor + share * height;
    const slice = leg.points.filter((point) => Math.abs(point[1] - Math.min(y, highest)) <= band);
    const [x, , z] = slice.length ? vec3.average(slice) : leg.line[0];
    return [x, y, z];
  };
  const ahead = (point: Vec3, lead: number): Vec3 => vec3.addScaled(point, vec3.Z, lead * height);
  const ball = at(BALL_HEIGHT);
  const socket = ahead(at(top), topLead);
  const hip: Vec3 = [0.85 * socket[0], socket[1], lerp(socket[2], spine[2], form === 'hind' ? 0.5 : 0)];
  const knee = ahead(at(second), secondLead);
  const bulge = (share: number): number =>
    at(share)[2] -
    lerp(ball[2], knee[2], (share - BALL_HEIGHT) / (second - BALL_HEIGHT)) +
    height * (share - third) ** 2;
  const shares = range(9).map((step) => third + (HOCK_SEARCH * (step - 4)) / 4);
  const hock = at(form === 'hind' ? (minBy(shares, bulge) ?? third) : third);
  const toe = toeOf(soleOf(survey, leg), vec3.Z);
  const points = [hip, knee, hock, ball, [toe[0], toe[1], Math.max(toe[2], ball[2] + band)] as const];
  return {
    points,
    ...(form === 'fore' && { girdle: [0.7 * hip[0], spine[1] + 0.15 * height, hip[2] - 0.12 * height] as const }),
  };
}

/** A lizard's leg, or a frog's foreleg: three bones down to the floor, and a hand along it. */
function sprawledLeg(survey: Survey, leg: Appendage): LegJoints {
  const line = [socketOf(survey, leg), ...leg.line];
  const low = leg.bounds.min[1] + 2 * leg.radius;
  const wrist = Math.min(line.length - 3, Math.max(2, line.findLastIndex(([, y]) => y > low) + 1));
  return { points: [...cornersOf(line.slice(0, wrist + 1), [0.42, 0.8]), line[line.length - 1]] };
}

/**
 * A Z: the long foot lies on the floor, and the knee is as far forward as the haunch's flesh lets two equal bones go.
 */
function foldedLeg(survey: Survey, leg: Appendage, spine: Vec3): LegJoints {
  const { field } = survey;
  const sole = soleOf(survey, leg);
  const lifted = (point: Vec3): Vec3 => vec3.addScaled(point, vec3.Y, leg.radius / 2);
  const [heel, toe] = [lifted(toeOf(sole, [0, 0, -1])), toeOf(sole, vec3.Z)];
  const foot = vec3.distance(heel, toe);
  const haunch = minBy(survey.backbone.points, (point) => Math.abs(point[2] - lerp(heel[2], spine[2], 0.4))) ?? spine;
  const hip: Vec3 = [
    Math.sign(heel[0]) * Math.min(Math.abs(heel[0]), 0.6 * radiusAt(field, haunch)),
    haunch[1],
    haunch[2],
  ];
  const inFlesh = (from: Vec3, to: Vec3): number =>
    range(6).filter((step) => isInside(field, vec3.lerp(from, to, (step + 1) / 7))).length / 6;
  const worth = (knee: Vec3): number => {
    const [thigh, shin] = [vec3.distance(hip, knee), vec3.distance(knee, heel)];
    const shape =
      Math.min(thigh, shin) - 2 * Math.max(0, Math.max(thigh, shin) - 0.9 * foot) - Math.abs(thigh - shin) / 2;
    return shape + Math.min(radiusAt(field, knee), 2 * leg.radius) + foot * (inFlesh(hip, knee) + inFlesh(knee, heel));
  };
  const isPlace = ([x, y, z]: Vec3): boolean =>
    x / hip[0] > 1 && y > heel[1] + 2 * leg.radius && y < hip[1] + leg.radius && z > hip[2] && z < heel[2] + foot;
  const places = Array.from(
    field.cells.filter((_, at) => at % 5 === 0),
    (cell) => centreOf(field, cell),
  ).filter(isPlace);
  const knee = minBy(places, (place) => -worth(place)) ?? vec3.addScaled(vec3.lerp(hip, heel, 0.5), vec3.Z, foot / 2);
  return { points: [hip, knee, heel, vec3.lerp(heel, lifted(toe), 0.65), toe] };
}

/** `spine` is the joint of the trunk that the leg hangs from. */
export function fitLeg(survey: Survey, leg: Appendage, form: LegForm, spine: Vec3): LegJoints {
  if (form === 'jointed') return { points: cornersOf([socketOf(survey, leg), ...leg.line], [0.3, 0.58, 0.82]) };
  if (form === 'folded') return foldedLeg(survey, leg, spine);
  const [root, foot] = [socketOf(survey, leg), vec3.average(soleOf(survey, leg))];
  const reach = Math.hypot(Math.abs(foot[0]) - Math.abs(root[0]), (foot[2] - root[2]) / 1.5);
  return reach > SPRAWL * (spine[1] - foot[1]) ? sprawledLeg(survey, leg) : erectLeg(survey, leg, form, spine);
}
