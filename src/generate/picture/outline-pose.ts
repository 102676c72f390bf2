// A pose from the outline alone, for an upright figure that the body model cannot read.

import * as polyline from '../../math/polyline.js';
import { clamp, lerp, median, minBy, range } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { SIDES, type Side, sideSign } from '../../model/body.js';

import { bySide } from '../../model/poser.js';
import { maskOfPixels, pixelsOf, readMap } from '../../vision/pixel-map.js';
import { branchesOf } from './branches.js';
import type { HeadSpot, LimbLine, Pose } from './pose.js';
import { isOn, pointOf, reachOn, type Subject, stamp } from './subject.js';

// All as shares of the figure's height.
const LEAST_BRANCH = 0.025;
const LEAST_ARM = 0.07;
const LONE_ARM = 0.18;
/** What a figure with no neck has above its arms. */
const LEAST_TOP = 0.2;
/** How far above the lowest point a foot may end, and how much of a leg's length counts in its favour. */
const FOOT = { highest: 0.3, telling: 0.15 };
const ANKLE = { lowest: 0.045, highest: 0.14 };
/** Nothing that leaves the trunk lower than this is an arm. */
const LOWEST_SHOULDER = 0.3;
/** Of pairs of branches, those this long against the longest may be the arms. Ears and brims are higher. */
const ARM_RIVAL = 0.55;
/** Where the elbow and the wrist lie along an arm. */
const ARM = { elbow: 0.41, wrist: 0.76 };
/** The sine of the slope from which an arm hangs. */
const HANGS = 0.5;
/** An arm this many times as long as the other holds something, and of two legs this unlike in girth one is a staff. */
const HOLDING = 1.45;
const UNLIKE_LEGS = 3;
const UP: Vec3 = [0, -1, 0];
/** A neck is a notch this deep, as a share of the width above it. */
const LEAST_NOTCH = 0.1;
const [LEFT, RIGHT]: Vec3[] = [
  [-1, 0, 0],
  [1, 0, 0],
];

type Pair = Record<Side, Vec3[]>;

function depthAt({ depth }: Subject, [x, y]: Vec3): number {
  return readMap(depth, x, y);
}

/** The middle and the half width of the run of the mask that holds a point. */
function runAt({ mask }: Subject, point: Vec3): { middle: Vec3; half: number } {
  const [before, after] = [reachOn(mask, point, LEFT), reachOn(mask, point, RIGHT)];
  return { middle: [point[0] + (after - before) / 2, point[1], 0], half: (before + after) / 2 };
}

/** The deepest point near the middle of the figure's height. */
function rootOf({ depth, box }: Subject): number {
  const [middle, height] = [(box.top + box.bottom) / 2, box.bottom - box.top];
  const cost = (pixel: number): number =>
    -depth.values[pixel] * (1 - ((2 * (pixel / depth.width - middle)) / height - 0.1) ** 2) ** 3;
  return minBy(pixelsOf(depth), cost) ?? 0;
}

/** Two branches up to where they meet, each less what lies in the disc that fits there. */
function apart(subject: Subject, a: Vec3[], b: Vec3[]): Vec3[][] {
  let shared = 1;
  while (shared < Math.min(a.length, b.length) && vec3.distance(a[a.length - 1 - shared], b[b.length - 1 - shared]) < 2)
    shared++;
  const fork = a[a.length - shared];
  return [a, b].map((path) =>
    path.slice(0, -shared).filter((point) => vec3.distance(point, fork) > depthAt(subject, fork)),
  );
}

/** From each foot up to the crotch. */
function findLegs(subject: Subject, branches: Vec3[][]): Pair | undefined {
  const { top, bottom } = subject.box;
  const height = bottom - top;
  const lift = (path: Vec3[]): number => (bottom - Math.max(...path.map(([, y]) => y))) / height;
  const low = branches.filter((path) => lift(path) < FOOT.highest);
  const pairs = low
    .flatMap((a, at) => low.slice(at + 1).map((b) => apart(subject, a, b)))
    .filter((pair) =>
      pair.every((path) => path.length > LEAST_BRANCH * height && path[0][1] > path[path.length - 1][1]),
    );
  const alike = pairs.filter((pair) => {
    const [a, b] = pair.map((path) => girthOf(subject, path));
    return Math.max(a / b, b / a) < UNLIKE_LEGS;
  });
  const best = minBy(
    alike,
    ([a, b]) => lift(a) + lift(b) - Math.min(a.length / height, b.length / height, FOOT.telling),
  );
  if (!best) return undefined;
  const [right, left] = best.sort((a, b) => a[a.length - 1][0] - b[b.length - 1][0]);
  // The two corners of one hem are not feet: between feet there is a gap.
  const between = vec3.lerp(left[left.length >> 1], right[right.length >> 1], 0.5);
  const hasGap = polyline
    .resample([left[left.length >> 1], between, right[right.length >> 1]], 0.5)
    .some((point) => !isOn(subject.mask, point));
  return hasGap ? { left, right } : undefined;
}

/** The middle of each row of the trunk and head, from the top down, by steps of a pixel from the root. */
function backboneOf(subject: Subject, root: Vec3, lowest: number): Vec3[] {
  const follow = (way: number, end: number): Vec3[] => {
    const line: Vec3[] = [];
    for (let [x, y] = root; way * (end - y) > 0 && isOn(subject.mask, [x, y, 0]); y += way) {
      line.push([x, y, 0]);
      // Drawn gently to the middle, so that one arm does not pull it aside.
      const { middle, half } = runAt(subject, [x, y, 0]);
      if (half < 1.5 * depthAt(subject, middle)) x += clamp(middle[0] - x, -0.5, 0.5);
    }
    return line;
  };
  return [...follow(-1, 0).reverse(), ...follow(1, lowest).slice(1)];
}

/** From each hand to where its arm enters the trunk. */
function findArms(subject: Subject, branches: Vec3[][], backbone: Vec3[], legs?: Pair): Partial<Pair> {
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
  const isAboveFloor = ([tip]: Vec3[]): boolean => tip[1] < lerp(bottom, top, ANKLE.lowest);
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

/** The deepest notch in the width of the figure above a row. Of two alike it is the lower, since hats have notches too. */
function findHead(subject: Subject, backbone: Vec3[], below: number): HeadSpot | undefined {
  const rows = backbone.filter(([, y]) => y < below);
  if (rows.length < 2) return undefined;
  const trunk = depthAt(subject, backbone[Math.min(backbone.length - 1, Math.round(1.15 * rows.length))]);
  const halves = rows.map((point) => Math.min(runAt(subject, point).half, 1.6 * depthAt(subject, point)));
  halves[rows.length - 1] = Math.max(trunk, halves[rows.length - 1]);
  const notch = (row: number): number => {
    let deepest = 0;
    for (let above = 0; above < row; above += 2) {
      for (let under = rows.length - 1; under > row; under -= 2) {
        const spanned = lerp(
          halves[above],
          Math.min(halves[under], Math.max(trunk, halves[above])),
          (row - above) / (under - above),
        );
        deepest = Math.max(deepest, Math.min(spanned - halves[row], 1.3 * halves[above] - halves[row]));
      }
    }
    return deepest;
  };
  const notches = range(rows.length).map(notch);
  const row = minBy(range(rows.length), (at) => -notches[at] * (at / rows.length) ** 1.5) ?? 0;
  if (row < 0.35 * rows.length || notches[row] < LEAST_NOTCH * Math.max(...halves.slice(0, row))) return undefined;
  // The largest disc that lies above the neck, or nearly so.
  const room = (point: Vec3): number => Math.min(depthAt(subject, point), 1.25 * (rows[row][1] - point[1]));
  const centre = minBy(rows.slice(0, row), (point) => -room(point)) ?? rows[0];
  const neckY = Math.min(rows[row][1], centre[1] + 1.35 * room(centre));
  return { neck: [rows[row][0], neckY, 0], centre, radius: room(centre), turn: 0, isPerson: false };
}

function girthOf(subject: Subject, path: readonly Vec3[]): number {
  return median(path.slice(path.length >> 2).map((point) => depthAt(subject, point)));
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

function armsAlong(subject: Subject, paths: Partial<Pair>, head?: HeadSpot): Record<Side, LimbLine | undefined> {
  const arms = bySide((side) => paths[side] && armAlong(subject, paths[side], side, head));
  const shorter = Math.min(...SIDES.map((side) => arms[side]?.end ?? Infinity));
  return bySide((side) => {
    const [path, arm] = [paths[side], arms[side]];
    return path && arm && arm.end > HOLDING * shorter ? armAlong(subject, path, side, head, shorter / ARM.wrist) : arm;
  });
}

/** For arms that lie against the trunk: down its two flanks. */
function armOnFlank(subject: Subject, backbone: Vec3[], from: number, to: number, side: Side): LimbLine {
  const rows = backbone.filter(([, y]) => y >= from && y <= to).map((point) => runAt(subject, point));
  const radius = Math.min(0.22 * median(rows.map(({ half }) => half)), 0.12 * (to - from));
  const flank = rows.map(({ middle, half }) => vec3.addScaled(middle, RIGHT, sideSign(side) * (half - radius)));
  const line = polyline.smooth(flank, rows.length >> 3);
  const length = polyline.lengthOf(line);
  return { line, middle: ARM.elbow * length, end: ARM.wrist * length, radius };
}

function legAlong(subject: Subject, path: Vec3[], hipY: number, middleX: number): LimbLine {
  const height = subject.box.bottom - subject.box.top;
  const sole = Math.max(...path.map((point) => point[1] + depthAt(subject, point)));
  const rise = ([, y]: Vec3): number => (sole - y) / height;
  const top = path[path.length - 1];
  const ankles = path.filter((point) => rise(point) > ANKLE.lowest && rise(point) < ANKLE.highest);
  const found = minBy(ankles, (point) => runAt(subject, point).half * (1 + 4 * rise(point))) ?? top;
  const radius = depthAt(subject, path[(path.length + path.indexOf(found)) >> 1]);
  const shin = path
    .slice(path.indexOf(found))
    .filter((point) => point[1] > hipY + radius)
    .reverse();
  const seen = shin.length ? shin : [found];
  const hip: Vec3 = [lerp(seen[0][0], middleX, clamp((seen[0][1] - hipY) / height, 0, 0.2)), hipY, 0];
  const line = polyline.smooth(polyline.resample([hip, ...seen], 1), Math.round(0.08 * height));
  const end = polyline.lengthOf(line);
  return { line, middle: end / 2, end, radius };
}

/** For legs that lie together or under a robe: up from the two halves of the lowest rows. */
function legInHalf(subject: Subject, backbone: Vec3[], side: Side): Vec3[] {
  const { top, bottom } = subject.box;
  const rows = backbone.filter(([, y]) => y > lerp(bottom, top, ANKLE.highest)).map((point) => runAt(subject, point));
  const { middle, half } = rows[rows.length >> 1] ?? runAt(subject, backbone[backbone.length - 1]);
  const x = middle[0] + sideSign(side) * Math.min(half / 2, 0.07 * (bottom - top));
  return range(Math.round(1.2 * ANKLE.lowest * (bottom - top))).map((rise) => [x, bottom - 1 - rise, 0]);
}

/** Undefined if it shows no figure with limbs. */
export function outlinePose(subject: Subject): Pose | undefined {
  const { mask, depth, box } = subject;
  const [root, height] = [rootOf(subject), box.bottom - box.top];
  const branches = branchesOf(mask, depth, root, LEAST_BRANCH * height);
  const legs = findLegs(subject, branches);
  const forks = legs ? [legs.left, legs.right].map((path) => path[path.length - 1]) : [];
  const crotch = legs ? Math.min(...forks.map((point) => point[1])) : box.bottom;
  const backbone = backboneOf(subject, pointOf(mask, root), crotch);
  if (backbone.length < 0.25 * height) return undefined;
  const paths = findArms(subject, branches, backbone, legs);
  const clear = SIDES.flatMap((side) => (paths[side] ? [paths[side]] : []));
  const entryY = Math.min(
    lerp(box.top, crotch, clear.length ? 1 : 0.7),
    ...clear.map((path) => path[path.length - 1][1]),
  );
  const head = findHead(subject, backbone, entryY);
  // An animal from the side has a head and a tail where arms would be, and nothing above them.
  const isFigure = head
    ? legs || clear.length === 2
    : clear.length === 2 && entryY - backbone[0][1] > LEAST_TOP * height;
  if (!isFigure) return undefined;
  const arms = armsAlong(subject, paths, head);
  const shoulderY = clear.length
    ? Math.min(...SIDES.map((side) => arms[side]?.line[0][1] ?? Infinity))
    : lerp(head?.neck[1] ?? box.top, box.bottom, 0.09);
  const hipY = Math.max(
    Math.min(lerp(shoulderY, box.bottom, 0.47), crotch - 0.04 * height),
    lerp(shoulderY, crotch, 0.5),
  );
  const [middleX] = backbone[backbone.length - 1];
  return {
    source: 'outline',
    arms: bySide((side) => arms[side] ?? armOnFlank(subject, backbone, shoulderY, hipY, side)),
    legs: bySide((side) => {
      const leg = legAlong(subject, legs?.[side] ?? legInHalf(subject, backbone, side), hipY, middleX);
      return legs ? leg : { ...leg, radius: Math.abs(leg.line[leg.line.length - 1][0] - middleX) };
    }),
    head,
    areLegsParted: legs !== undefined,
    warnings: [
      ...(clear.length === 2 ? [] : ['an arm does not stand clear of its body, so it was taken from its flank']),
      ...(legs ? [] : ['no gap shows between its legs, so they were placed by its proportions']),
    ],
  };
}
