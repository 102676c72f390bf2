// Which branches of an outline are arms, and not ears, brims or tails.
import * as polyline from '../../math/polyline.js';
import { clamp, lerp, median, minBy } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { bySide, SIDES, type Side, sideSign } from '../../model/body.js';
import { maskOfPixels } from '../../vision/pixel-map.js';
import { depthAt, girthOf, type Pair, runAt } from './outline.js';
import type { HeadSpot, LimbLine } from './pose.js';
import { isOn, reachOn, type Subject, stamp } from './subject.js';

/** As shares of the figure's height: the shortest arm of a pair, and the shortest with no twin. */
const LEAST_ARM = 0.07;
const LONE_ARM = 0.18;
/** As shares of it too: nothing that leaves the trunk lower than this, or that ends lower than this, is an arm. */
const LOWEST_SHOULDER = 0.3;
const LOWEST_HAND = 0.045;
/** Of pairs of branches, those this long against the longest may be the arms. Ears and brims are higher. */
const ARM_RIVAL = 0.55;
/** Where the elbow and the wrist lie along an arm. */
const ARM = { elbow: 0.41, wrist: 0.76 };
/** The sine of the slope from which an arm hangs. */
const HANGS = 0.5;
/** An arm this many times as long as the other holds something. */
const HOLDING = 1.45;
const UP: Vec3 = [0, -1, 0];

/** From each hand to where its arm enters the trunk. */
export function findArms(subject: Subject, branches: Vec3[][], backbone: Vec3[], legs?: Pair): Partial<Pair> {
  const { top, bottom } = subject.box;
  const trunk = maskOfPixels(subject.mask);
  for (const point of [...backbone, ...(legs ? [...legs.left, ...legs.right] : [])])
    stamp(trunk, point, depthAt(subject, point) + 1);
  const outside = branches
    .map((path) => path.slice(0, 1 + path.findIndex((point) => isOn(trunk, point))))
    .filter(
      (path) =>
        path.length > LEAST_ARM * (bottom - top) && path[path.length - 1][1] < lerp(bottom, top, LOWEST_SHOULDER),
    );
  const isAboveFloor = ([tip]: Vec3[]): boolean => tip[1] < lerp(bottom, top, LOWEST_HAND);
  const rootY = (path: Vec3[]): number => path[path.length - 1][1];
  const sideOf = (path: Vec3[]): number => {
    const entry = path[path.length - 1];
    return Math.sign(entry[0] - (minBy(backbone, ([, y]) => Math.abs(y - entry[1])) ?? entry)[0]);
  };
  const pairs = outside
    .filter((path) => sideOf(path) > 0 && isAboveFloor(path))
    .flatMap((left) =>
      outside.filter((path) => sideOf(path) < 0 && isAboveFloor(path)).map((right) => ({ left, right })),
    );
  const lengths = ({ left, right }: Pair): number[] => [left, right].map(polyline.lengthOf);
  const merit = (pair: Pair): number =>
    Math.min(...lengths(pair)) - 0.6 * Math.abs(rootY(pair.left) - rootY(pair.right));
  const most = Math.max(...pairs.map(merit));
  const both = minBy(
    pairs.filter((pair) => merit(pair) > ARM_RIVAL * most),
    (pair) => -rootY(pair.left) - rootY(pair.right) - 0.3 * (lengths(pair)[0] + lengths(pair)[1]),
  );
  const longest = minBy(outside.filter(isAboveFloor), (path) => -path.length);
  // One long arm beside a pair of ears is an arm whose twin lies against the body.
  const isAlone =
    longest &&
    longest.length > LONE_ARM * (bottom - top) &&
    (!both ||
      (rootY(longest) - Math.max(rootY(both.left), rootY(both.right)) > LEAST_ARM * (bottom - top) &&
        rootY(longest) < lerp(bottom, top, 0.5)));
  return isAlone ? { [sideOf(longest) > 0 ? 'left' : 'right']: longest } : (both ?? {});
}

/** An arm that hangs meets the trunk at the armpit or lower. This is the way from there up its flank to the shoulder. */
function upperArm({ mask }: Subject, entry: Vec3, side: Side, radius: number, highest: number): Vec3[] {
  const outwards: Vec3 = [sideSign(side), 0, 0];
  const line: Vec3[] = [];
  for (let point = entry; point[1] > highest && reachOn(mask, point, UP) > 1.3 * radius; ) {
    const above = vec3.add(point, UP);
    point = vec3.addScaled(above, outwards, clamp(reachOn(mask, above, outwards) - 1.15 * radius, -0.6, 0));
    line.unshift(point);
  }
  return line;
}

/** `path` runs from the hand to the trunk. What makes it longer than `longest` is something that the hand holds. */
function armAlong(subject: Subject, path: Vec3[], side: Side, head?: HeadSpot, longest = Infinity): LimbLine {
  const radius = girthOf(subject, path);
  const [entry, before] = [path[path.length - 1], path[Math.max(0, path.length - 1 - Math.round(2 * radius))]];
  const hangs = head && vec3.direction(entry, before)[1] > HANGS;
  const whole = [
    ...(hangs ? upperArm(subject, entry, side, radius, head.neck[1] + 1.5 * radius) : []),
    ...path.toReversed(),
  ];
  const traced = polyline.resample(whole, 1, 0, Math.min(longest, polyline.lengthOf(whole)));
  const length = polyline.lengthOf(traced);
  // The last of a path runs into one finger or corner, so the hand is taken as straight.
  const line = [
    ...polyline.smooth(traced, Math.round(0.1 * length)).slice(0, Math.round(0.8 * length)),
    traced[traced.length - 1],
  ];
  return { line, middle: ARM.elbow * polyline.lengthOf(line), end: ARM.wrist * polyline.lengthOf(line), radius };
}

export function armsAlong(subject: Subject, paths: Partial<Pair>, head?: HeadSpot): Record<Side, LimbLine | undefined> {
  const arms = bySide((side) => paths[side] && armAlong(subject, paths[side], side, head));
  const shorter = Math.min(...SIDES.map((side) => arms[side]?.end ?? Infinity));
  return bySide((side) => {
    const [path, arm] = [paths[side], arms[side]];
    return path && arm && arm.end > HOLDING * shorter ? armAlong(subject, path, side, head, shorter / ARM.wrist) : arm;
  });
}

/** For arms that lie against the trunk: down its two flanks. */
export function armOnFlank(subject: Subject, backbone: Vec3[], from: number, to: number, side: Side): LimbLine {
  const rows = backbone.filter(([, y]) => y >= from && y <= to).map((point) => runAt(subject, point));
  const radius = Math.min(0.22 * median(rows.map(({ half }) => half)), 0.12 * (to - from));
  const flank = rows.map(({ middle, half }) => vec3.addScaled(middle, vec3.X, sideSign(side) * (half - radius)));
  const line = polyline.smooth(flank, rows.length >> 3);
  const length = polyline.lengthOf(line);
  return { line, middle: ARM.elbow * length, end: ARM.wrist * length, radius };
}
