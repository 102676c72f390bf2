// Where a skirt, a coat or a robe that hangs round both legs ends.
import * as polyline from '../../math/polyline.js';
import { clamp, minBy, range } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import { SIDES, sideSign } from '../../model/body.js';
import type { PixelMap } from '../../vision/pixel-map.js';
import type { Pose } from './pose.js';
import { isOn, reachOn, SIZE } from './subject.js';

/** One row of pixels across both legs. */
interface Row {
  y: number;
  /** How far the figure reaches outwards from the middle of each leg. */
  outer: number[];
  width: number;
  /** Whether the backdrop shows between the legs. */
  isParted: boolean;
}

/** A hem is where the figure's width falls to this share within `HEM_SPAN` pixels. */
const HEM_STEP = 0.86;
const HEM_SPAN = Math.round(0.012 * SIZE);
/** Just above its hem, a garment still has this share of the hips' width. */
const LEAST_WIDTH = 0.88;
/** What reaches this many of a leg's radii from its middle is not the leg. */
const FLARE = 2;
/** A robe with no step at its hem joins this share of the legs' length, and ends this many times as wide as the hips. */
const ROBE = { length: 0.9, width: 1.05 };

/** From the hips to a little past the ankles. */
function rowsOf(body: PixelMap, { legs }: Pose): Row[] {
  const [left, right] = SIDES.map((side) => polyline.resample(legs[side].line, 1));
  const top = Math.max(left[0][1], right[0][1]);
  const bottom = Math.min(left[left.length - 1][1], right[right.length - 1][1]);
  return range(Math.max(0, Math.floor(bottom - top)) + HEM_SPAN).map((step) => {
    const y = top + step;
    const [a, b] = [left, right].map(
      (line): Vec3 => [(minBy(line, (point) => Math.abs(point[1] - y)) ?? line[0])[0], y, 0],
    );
    const outer = [a, b].map((point, side) => reachOn(body, point, [sideSign(SIDES[side]), 0, 0]));
    return {
      y,
      outer,
      width: a[0] - b[0] + outer[0] + outer[1],
      isParted: polyline.resample([a, b], 0.5).some((point) => !isOn(body, point)),
    };
  });
}

/** Whether the figure narrows sharply, and on both sides, just under a row. */
function stepsIn(rows: readonly Row[], at: number): boolean {
  const [above, below] = [rows[at], rows[at + HEM_SPAN]];
  return (
    below.width < HEM_STEP * above.width &&
    above.width > LEAST_WIDTH * rows[0].width &&
    below.outer.every((reach, side) => reach < above.outer[side])
  );
}

/** The row of the hem, if there is one. `body` is the figure without its arms. */
export function findHem(body: PixelMap, pose: Pose): number | undefined {
  const rows = rowsOf(body, pose);
  const rowsUntil = (isMet: (row: Row) => boolean): number => {
    const first = rows.findIndex(isMet);
    return first < 0 ? rows.length : first;
  };
  const joined = rowsUntil(({ isParted }) => isParted);
  const step = range(Math.min(joined + HEM_SPAN, rows.length - HEM_SPAN)).findLast((at) => stepsIn(rows, at));
  if (step !== undefined) return rows[step].y + 1;
  // Thin legs under a round body, or before a cape.
  const flared = rowsUntil(({ outer }) => outer.some((reach, side) => reach <= FLARE * pose.legs[SIDES[side]].radius));
  if (pose.source === 'outline' && joined > 0 && flared > Math.max(0, joined - 4 * HEM_SPAN))
    return rows[clamp(flared, joined, joined + 2 * HEM_SPAN) - 1].y;
  const isRobe = joined > ROBE.length * rows.length && rows[joined - 1].width > ROBE.width * rows[0].width;
  return isRobe ? rows[joined - 1].y : undefined;
}
