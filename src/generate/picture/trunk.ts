// The trunk, upright: from the neck to the crotch, or to the hem of what hangs round the legs.
import { type Knot, sampleCurve } from '../../math/curve.js';
import { blur } from '../../math/filter.js';
import { lerp, median, range, smoothstep } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { signedDistance } from '../../vision/distance.js';
import { blurMap, mapOf, type PixelMap } from '../../vision/pixel-map.js';
import { greatest, sagOf, scaled, withTrimmings } from './inflate.js';
import { type Layer, maskOf, traceLayer } from './layer.js';
import type { HeadSpot } from './pose.js';
import type { Axis, Regions } from './regions.js';
import type { Relief } from './relief.js';
import { acrossOf, reachOn, SIZE, type Subject } from './subject.js';

/** Depth over width: of a chest, of a skirt or a body that is all one lump, and of what is stuck on. */
const DEPTH = { chest: 0.72, round: 0.82, trimming: 0.5 };
const STIFFNESS = { body: 0.3, skirt: 0.04 };
/** How far the front and the back stand out, by the height from the hips (0) to the shoulders (1). */
const FRONT: Knot[] = [
  [-0.3, 0.9],
  [0, 0.92],
  [0.35, 1.08],
  [0.7, 1.1],
  [1, 0.88],
  [1.2, 0.9],
];
const BACK: Knot[] = [
  [-0.5, 1.05],
  [-0.05, 1.25],
  [0.35, 0.88],
  [0.8, 1.03],
  [1.2, 1.1],
];
/** As a share of the skull's radius. */
const WIDEST_NECK = 0.6;

export function axisPoint({ hips, down }: Axis, across: number, along: number): Vec3 {
  const [x, y] = down;
  return [hips[0] + along * x + across * y, hips[1] + along * y - across * x, 0];
}

/** A point of the picture in the rest pose, if it moves with the trunk. */
export function onTrunk({ hips, down }: Axis, point: Vec3): Vec3 {
  const offset = vec3.sub(point, hips);
  return [vec3.dot(offset, acrossOf(down)), -vec3.dot(offset, down), 0];
}

/** For each row, how far the layer reaches each way from the axis, with pouches and the like left out. */
function flanksOf(layer: Layer, length: number): number[][] {
  const mask = maskOf(layer);
  const span = Math.round(0.12 * length);
  return [-1, 1].map((way) => {
    const reaches = range(mask.height).map((row) => reachOn(mask, [-layer.left, row + 0.5, 0], [way, 0, 0]));
    const first = reaches.findIndex(Boolean);
    const last = reaches.findLastIndex(Boolean);
    return reaches.map((reach, row) => {
      const near = Math.max(0, Math.min(span, row - first, last - row));
      return Math.min(reach, 1 + median(reaches.slice(row - near, row + near + 1)));
    });
  });
}

/** The flanks say most about the back, and the middle least. */
function flankVotes({ known, left }: Layer, [before, after]: number[][]): PixelMap {
  return mapOf(known.width, known.height, (x, y, at) => {
    const out = (x + left) / (x + left < 0 ? -before[y] : after[y]);
    return known.values[at] * (out < 0.95 ? lerp(0.25, 1, smoothstep(0.15, 0.6, out)) : 0.1);
  });
}

/** `length` is from the hips to the shoulders. */
export function trunkRelief(subject: Subject, regions: Regions, length: number, head?: HeadSpot): Relief {
  const { axis, trunk, isSkirted } = regions;
  const across = acrossOf(axis.down);
  const [from, to] = head ? [head.neck, head.centre].map((point) => -onTrunk(axis, point)[1]) : [0, 0];
  const neck = head
    ? Math.min(
        WIDEST_NECK * head.radius,
        ...[across, vec3.scale(across, -1)].map((way) => 1.1 * reachOn(subject.mask, head.neck, way)),
      )
    : 0;
  const layer = traceLayer(subject, {
    region: trunk,
    search: { left: -SIZE / 2, right: SIZE / 2, top: -SIZE, bottom: SIZE * 0.7 },
    toPicture: (x, y) => axisPoint(axis, x, y),
    mend: (isInside, x, y) => isInside || (Math.abs(x) < neck && y > to && y < from + neck),
  });
  const { width, height } = layer.outline;
  const flanks = flanksOf(layer, length);
  const core = blurMap(
    signedDistance(
      mapOf(width, height, (x, y) =>
        Number(x + 0.5 + layer.left > -flanks[0][y] && x + 0.5 + layer.left < flanks[1][y]),
      ),
    ),
    1,
  );
  const rise = (row: number): number => -(row + layer.top) / length;
  const skirt = (row: number): number => (isSkirted ? smoothstep(0.3, -0.2, rise(row)) : 0);
  const sag = sagOf(core, (row) => lerp(STIFFNESS.body, STIFFNESS.skirt, skirt(row)));
  const halves = blur(
    range(height).map((row) => (flanks[0][row] + flanks[1][row]) / 2),
    3,
  );
  const chest = median(halves.filter((_, row) => rise(row) > 0 && rise(row) < 1));
  // A short trunk sags less than a long one of its width, which this makes up for.
  const lift = Math.min(1.25, Math.max(1, greatest(core, -1) / Math.sqrt(greatest(sag))));
  const depthAt = (row: number): number => {
    const narrow = rise(row) > 1 ? smoothstep(0.75, 0.4, halves[row] / chest) : 0;
    return lift * lerp(head ? lerp(DEPTH.chest, DEPTH.round, 0.5 * skirt(row)) : DEPTH.round, 1, narrow);
  };
  const plain = sagOf(layer.outline);
  const trimmings = scaled(plain, () => DEPTH.trimming);
  const [front, back] = [FRONT, BACK].map((profile) => {
    const gains = range(height).map(
      (row) => depthAt(row) * (head ? lerp(sampleCurve(profile, rise(row)), 1, 0.6 * skirt(row)) : 1),
    );
    return withTrimmings(
      scaled(sag, (_, row) => gains[row]),
      trimmings,
    );
  });
  return { layer, front, back, plain, votes: flankVotes(layer, flanks) };
}
