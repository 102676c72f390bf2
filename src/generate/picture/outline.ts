// The trunk and the head of an upright outline, and measures that its limbs share.
import { clamp, lerp, median, minBy, range } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import type { Side } from '../../model/body.js';

import { pixelsOf, readMap } from '../../vision/pixel-map.js';
import type { HeadSpot } from './pose.js';
import { isOn, reachOn, type Subject } from './subject.js';

/** A path through the outline for each side. */
export type Pair = Record<Side, Vec3[]>;

/** As a share of the figure's height: what sticks out less is no limb. */
export const LEAST_BRANCH = 0.025;
/** A neck is a notch this deep, as a share of the width above it. */
const LEAST_NOTCH = 0.1;

export function depthAt({ depth }: Subject, [x, y]: Vec3): number {
  return readMap(depth, x, y);
}

/** The middle and the half width of the run of the mask that holds a point. */
export function runAt({ mask }: Subject, point: Vec3): { middle: Vec3; half: number } {
  const [before, after] = [reachOn(mask, point, [-1, 0, 0]), reachOn(mask, point, vec3.X)];
  return { middle: [point[0] + (after - before) / 2, point[1], 0], half: (before + after) / 2 };
}

export function girthOf(subject: Subject, path: readonly Vec3[]): number {
  return median(path.slice(path.length >> 2).map((point) => depthAt(subject, point)));
}

/** The deepest point near the middle of the figure's height. */
export function rootOf({ depth, box }: Subject): number {
  const [middle, height] = [(box.top + box.bottom) / 2, box.bottom - box.top];
  const cost = (pixel: number): number =>
    -depth.values[pixel] * (1 - ((2 * (pixel / depth.width - middle)) / height - 0.1) ** 2) ** 3;
  return minBy(pixelsOf(depth), cost) ?? 0;
}

/** The middle of each row of the trunk and head, from the top down, by steps of a pixel from the root. */
export function backboneOf(subject: Subject, root: Vec3, lowest: number): Vec3[] {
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

/** The deepest notch in the width of the figure above a row. Of two alike it is the lower, since hats have notches too. */
export function findHead(subject: Subject, backbone: Vec3[], below: number): HeadSpot | undefined {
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
