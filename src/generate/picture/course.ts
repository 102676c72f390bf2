// A limb's middle line and its width on each side, also where it lies against or over something else.
import { blur, bridge, byAxis } from '../../math/filter.js';
import * as polyline from '../../math/polyline.js';
import { clamp, median, minBy, range } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { maskOfPixels, type PixelMap } from '../../vision/pixel-map.js';
import type { LimbLine } from './pose.js';
import { acrossOf, isOn, reachOn, stamp } from './subject.js';

/** A station for each pixel of a limb's length. */
export interface Course extends LimbLine {
  /** At each station, the unit direction towards the limb's end. */
  headings: Vec3[];
  /** For the side against `acrossOf` a heading and the side with it: how far the limb reaches at each station. */
  reaches: number[][];
}

export interface Surroundings {
  mask: PixelMap;
  /** What is surely something else: a ray that meets this has not found the limb's own edge. */
  others: PixelMap;
  /** How much wider than usual the limb is at a share of the way to its wrist or ankle. */
  taper(share: number): number;
  /** The most that one side may be wider than the other, as a multiple. */
  lopsided?: number;
  /** Whether a garment hides the limb at a point. */
  hides?(point: Vec3): boolean;
}

/** An edge is a limb's own within this many times its usual radius, and this many times its other side's reach. */
const FURTHEST = { usual: 2.6, otherSide: 2.1 };
/** A limb that shows both its edges along this share of its length gives its own radius. */
const TELLING = 0.25;
const WAYS = [-1, 1];

function headingsOf(line: readonly Vec3[], radius: number): Vec3[] {
  const rough = line.map((_, at) => polyline.tangentAt(line, at, 2));
  return byAxis(rough, (values) => blur(values, Math.max(3, 0.9 * radius))).map(vec3.normalize);
}

/** For each side and station, how far off the limb's own edge is, where that shows. */
function edgesOf(limb: LimbLine, headings: readonly Vec3[], around: Surroundings): (number | undefined)[][] {
  const { mask, others, taper, hides } = around;
  const pairs = limb.line.map((point, at) => {
    const [across, usual] = [acrossOf(headings[at]), limb.radius * taper(at / limb.end)];
    // The body model may miss a thin limb by a little.
    const shifts = range(Math.ceil(4 * usual)).map((step) => ((step % 2 ? 1 : -1) * step) / 2);
    const shift = shifts.find((each) => isOn(mask, vec3.addScaled(point, across, each)));
    if (shift === undefined || hides?.(point)) return [undefined, undefined];
    const from = vec3.addScaled(point, across, shift);
    const rays = WAYS.map((way) => {
      const direction = vec3.scale(across, way);
      const reach = reachOn(mask, from, direction, FURTHEST.usual * usual + 3);
      const isBlocked = range(Math.ceil(reach)).some((step) => isOn(others, vec3.addScaled(from, direction, step)));
      return isBlocked || reach > FURTHEST.usual * usual + 2 ? undefined : reach;
    });
    const most = FURTHEST.otherSide * Math.max(usual, Math.min(...rays.map((reach) => reach ?? Infinity)));
    return rays.map((reach, side) => (reach === undefined || reach > most ? undefined : reach + WAYS[side] * shift));
  });
  return WAYS.map((_, side) => pairs.map((pair) => pair[side]));
}

/** The limb moved into the middle of its edges, with the radius that they give it. */
function centred(limb: LimbLine, around: Surroundings): LimbLine {
  const headings = headingsOf(limb.line, limb.radius);
  const [before, after] = edgesOf(limb, headings, around);
  const both = before.map((low, at) => (low === undefined || after[at] === undefined ? undefined : [low, after[at]]));
  const radii = both.flatMap((pair, at) =>
    pair && at < limb.end ? [(pair[0] + pair[1]) / 2 / around.taper(at / limb.end)] : [],
  );
  const offsets = both.map((pair, at) => (at ? pair && (pair[1] - pair[0]) / 2 : 0));
  const shifts = blur(bridge(offsets), Math.max(4, 0.07 * limb.end, 0.8 * limb.radius));
  const moved = limb.line.map((point, at) => vec3.addScaled(point, acrossOf(headings[at]), shifts[at]));
  const stretch = polyline.lengthOf(moved) / polyline.lengthOf(limb.line);
  return {
    line: polyline.resample(moved, 1),
    middle: limb.middle * stretch,
    end: limb.end * stretch,
    radius: radii.length > TELLING * limb.end ? median(radii) : limb.radius,
  };
}

export function courseOf(given: LimbLine, around: Surroundings): Course {
  const rounded = polyline.smooth(polyline.resample(given.line, 1), Math.round(0.8 * given.radius));
  const limb = centred(centred({ ...given, line: rounded }, around), around);
  const headings = headingsOf(limb.line, limb.radius);
  const edges = edgesOf(limb, headings, around);
  const usual = limb.line.map((_, at) => limb.radius * around.taper(at / limb.end));
  const reaches = WAYS.map((way, side) => {
    // A hidden edge goes on from where it was last seen, and further from there it mirrors the other one.
    const held = bridge(edges[side].map((edge, at) => edge && edge / usual[at]));
    const seen = range(usual.length).filter((at) => edges[side][at] !== undefined);
    const guesses = usual.map((radius, at) => {
      const mirrored = clamp(edges[1 - side][at] ?? radius, 0.75 * radius, 1.3 * radius);
      const gap = Math.abs((minBy(seen, (other) => Math.abs(other - at)) ?? Infinity) - at);
      const guess = mirrored + (Math.min(held[at], 1.25) * radius - mirrored) * Math.exp(-gap / (2 * radius));
      return edges[side][at] ?? guess;
    });
    return blur(guesses, 2).map((guess, at) => {
      const across = vec3.scale(acrossOf(headings[at]), way);
      const room =
        at < limb.end && !isOn(around.mask, limb.line[at]) ? guess : reachOn(around.mask, limb.line[at], across, guess);
      return edges[side][at] ?? room;
    });
  });
  const { lopsided = Infinity } = around;
  const even = reaches.map((own, side) =>
    own.map((reach, at) => Math.min(reach, lopsided * Math.max(reaches[1 - side][at], 0.5 * usual[at]))),
  );
  return { ...limb, headings, reaches: even };
}

/** The picture's point at a distance along a course and across it. Past its ends it goes straight on. */
export function pointOnCourse({ line, headings }: Course, along: number, across: number): Vec3 {
  const station = clamp(along, 0, line.length - 1.001);
  const at = Math.floor(station);
  const [x, y] = vec3.lerp(line[at], line[at + 1], station - at);
  const [dx, dy] = vec3.lerp(headings[at], headings[at + 1], station - at);
  return [x + across * dy + (along - station) * dx, y - across * dx + (along - station) * dy, 0];
}

/** Half the limb's width near a station. */
export function radiusAt({ reaches, line }: Course, along: number, span = 3): number {
  const near = range(2 * span + 1).map((step) => clamp(Math.round(along) + step - span, 0, line.length - 1));
  return median(near.map((at) => (reaches[0][at] + reaches[1][at]) / 2));
}

/** The mask of a limb between its edges, with a ball at its root. */
export function tubeOf(course: Course, like: PixelMap): PixelMap {
  const tube = maskOfPixels(like);
  for (let along = 0; along < course.line.length - 1; along += 0.4) {
    const [before, after] = course.reaches.map((reaches) => reaches[Math.round(along)]);
    for (let across = -before; across <= after; across += 0.4) {
      const [x, y] = pointOnCourse(course, along, across);
      tube.values[Math.floor(y) * tube.width + Math.floor(x)] = 1;
    }
  }
  const [before, after] = course.reaches.map((reaches) => reaches[0]);
  stamp(tube, pointOnCourse(course, 0, (after - before) / 2), (before + after) / 2);
  return tube;
}
