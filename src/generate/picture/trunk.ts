// The trunk, upright: from the neck to the crotch, or to the hem of what hangs round the legs.

import { add, clay } from '../../geometry/clay.js';
import { rod } from '../../geometry/shapes.js';
import { type Knot, sampleCurve } from '../../math/curve.js';
import { blur } from '../../math/filter.js';
import { clamp, DEGREE, lerp, mean, median, range, smoothstep } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { bySide, SIDES, type Side, sideSign } from '../../model/body.js';
import { opened, signedDistance } from '../../vision/distance.js';
import { blurMap, mapOf, type PixelMap } from '../../vision/pixel-map.js';
import { pointOnCourse } from './course.js';
import { sagOf, scaled } from './inflate.js';
import { type Layer, maskOf, traceLayer } from './layer.js';
import { LEAST_RADIUS, rootRadius } from './limb.js';
import { type BodyPart, HANGING } from './part.js';
import type { HeadSpot } from './pose.js';
import type { Axis, Regions } from './regions.js';
import { placedRelief, type Relief } from './relief.js';
import { acrossOf, isOn, reachOn, SIZE, type Subject } from './subject.js';

/** Depth over width: of a chest, of a skirt, of a body that is all one lump, and of what is stuck on. */
const DEPTH = { chest: 0.72, skirt: 0.76, round: 0.9, trimming: 0.45 };
const STIFFNESS = { body: 0.3, skirt: 0.005 };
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
  [-0.05, 1.18],
  [0.35, 0.88],
  [0.8, 1.03],
  [1.2, 1.1],
];
/** As a share of the skull's radius. */
const WIDEST_NECK = 0.56;
/** As a share of an arm's radius: how far its shoulder rises when it is held straight out. */
const SHRUG = 0.6;
/** A hem that is seen from above dips this far in the middle. What hangs lower is a flap. */
const HEM_DIP = 0.04 * SIZE;
/** The thinnest trunk, in the radii of the thinnest limb. */
const STICK = 1.6;
const STRAY = 0.014 * SIZE;
const RAISED_THIGH = 20 * DEGREE;
/** As a share of the way from the hips to the shoulders. */
const WAIST = 0.35;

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
  const runs = new Map<number, number[]>();
  for (const step of [-1, 1]) {
    // Upwards it follows the middle of each row, since a drawn body may lean.
    for (let row = -layer.top, x = -layer.left; isOn(mask, [x, row + 0.5, 0]); row += step) {
      const [before, after] = [-1, 1].map((way) => reachOn(mask, [x, row + 0.5, 0], [way, 0, 0]));
      runs.set(row, [before - x - layer.left, after + x + layer.left]);
      if (step < 0) x += clamp((after - before) / 2, -1, 1);
    }
  }
  const rows = [...runs.keys()].sort((a, b) => a - b);
  return [0, 1].map((side) => {
    const reaches = rows.map((row) => runs.get(row)?.[side] ?? 0);
    const steady = reaches.map((_, at) => {
      const near = Math.min(Math.round(0.12 * length), at, reaches.length - 1 - at);
      return median(reaches.slice(at - near, at + near + 1));
    });
    const smooth = blur(steady, Math.max(2, 0.025 * length));
    return range(mask.height).map((row) => smooth[row - rows[0]] ?? 0);
  });
}

/** For each pixel, from 0 in the middle of its row to 1 at the flank. */
function outwardness({ known, left }: Layer, [before, after]: number[][]): PixelMap {
  return mapOf(
    known.width,
    known.height,
    (x, y) => Math.abs(2 * (x + 0.5 + left) + before[y] - after[y]) / (2 + before[y] + after[y]),
  );
}

/** A shoulder is raised with its arm. This is how far it sinks as the arm is lowered into the rest pose. */
function shrugOf({ axis, arms }: Regions, side: Side): number {
  const { course } = arms[side];
  const raised = vec3.angle(vec3.sub(pointOnCourse(course, course.middle, 0), course.line[0]), axis.down);
  return SHRUG * rootRadius(course) * smoothstep(45 * DEGREE, 100 * DEGREE, raised);
}

/** In the rest pose. */
export function shoulderOf(regions: Regions, side: Side): Vec3 {
  return vec3.addScaled(onTrunk(regions.axis, regions.arms[side].course.line[0]), vec3.Y, -shrugOf(regions, side));
}

/** A raised thigh fills the corner between it and the waist. This is how wide the trunk may be without that, by row. */
function hipLimit({ axis, legs, trunk, isSkirted }: Regions, side: Side, length: number): (along: number) => number {
  const { course } = legs[side];
  const raised = vec3.angle(vec3.sub(pointOnCourse(course, course.middle, 0), course.line[0]), axis.down);
  if (isSkirted || raised < RAISED_THIGH) return () => Infinity;
  const waist = reachOn(
    trunk.shape,
    axisPoint(axis, 0, -WAIST * length),
    vec3.scale(acrossOf(axis.down), sideSign(side)),
  );
  const hip = Math.abs(onTrunk(axis, course.line[0])[0]) + 0.9 * rootRadius(course);
  return (along) =>
    along < -WAIST * length
      ? Infinity
      : lerp(waist + 1, hip, smoothstep(-WAIST * length, 0, along)) - 0.4 * Math.max(0, along);
}

function traceTrunk(subject: Subject, regions: Regions, length: number, head?: HeadSpot): Layer {
  const { axis, trunk } = regions;
  const across = acrossOf(axis.down);
  const [from, to] = head ? [head.neck, head.centre].map((point) => -onTrunk(axis, point)[1]) : [0, 0];
  const neck = head
    ? Math.min(
        WIDEST_NECK * head.radius,
        mean([-1, 1].map((way) => reachOn(subject.mask, head.neck, vec3.scale(across, way)))),
      )
    : 0;
  const sides = bySide((side) => ({
    shoulder: shoulderOf(regions, side),
    shrug: shrugOf(regions, side),
    limit: hipLimit(regions, side, length),
  }));
  const isStick = (x: number, y: number): boolean =>
    Math.hypot(x, y - clamp(y, Math.min(to, -length), 0)) <
    LEAST_RADIUS * lerp(STICK, 1, smoothstep(1, 1.15, -y / length));
  return traceLayer(subject, {
    // A pen or a crayon strays over its line.
    region: subject.method === 'drawing' ? { ...trunk, shape: opened(trunk.shape, STRAY) } : trunk,
    search: { left: -SIZE / 2, right: SIZE / 2, top: -SIZE, bottom: SIZE * 0.7 },
    toPicture: (x, y) => {
      const { shoulder, shrug } = x > 0 ? sides.left : sides.right;
      const share = head ? smoothstep(0.2, 1, x / shoulder[0]) * smoothstep(0.4, 0.9, -y / length) : 0;
      return axisPoint(axis, x, y - share * shrug);
    },
    smoothing: 2,
    mend: (isInside, x, y) =>
      (isInside && Math.abs(x) < (x > 0 ? sides.left : sides.right).limit(y)) ||
      (Math.abs(x) < neck && y > to && y < from + neck) ||
      isStick(x, y),
  });
}

/** The outline of the trunk within its flanks. A skirt goes on past its hem, so that it is cut off and not rounded. */
function coreOf({ outline: { width, height }, left }: Layer, flanks: number[][], hem: number): PixelMap {
  const isInside = (x: number, y: number): boolean =>
    y < Math.min(height - 2, hem + HEM_DIP) && x > -flanks[0][Math.min(y, hem)] && x < flanks[1][Math.min(y, hem)];
  return blurMap(signedDistance(mapOf(width, height, (x, y) => Number(isInside(x + 0.5 + left, y)))), 2);
}

/** `length` is from the hips to the shoulders. */
function trunkRelief(subject: Subject, regions: Regions, length: number, head?: HeadSpot): Relief {
  const layer = traceTrunk(subject, regions, length, head);
  const { width, height } = layer.outline;
  const flanks = flanksOf(layer, length);
  const halves = range(height).map((row) => (flanks[0][row] + flanks[1][row]) / 2);
  const rise = (row: number): number => -(row + layer.top) / length;
  const hasSkirt = regions.isSkirted && head !== undefined;
  const skirt = (row: number): number => (hasSkirt ? smoothstep(0.3, -0.2, rise(row)) : 0);
  const widest = Math.max(...halves.filter((_, row) => rise(row) < 0.1));
  const core = coreOf(layer, flanks, hasSkirt ? halves.findLastIndex((half) => half > 0.85 * widest) : height);
  const sag = sagOf(core, (row) => lerp(STIFFNESS.body, STIFFNESS.skirt, skirt(row)));
  const peaks = blur(
    range(height).map((row) => Math.sqrt(Math.max(1, ...sag.values.subarray(row * width, (row + 1) * width)))),
    3,
  );
  const chest = median(halves.filter((_, row) => rise(row) > 0.2 && rise(row) < 0.9));
  const depthAt = (row: number): number => {
    if (!head) return DEPTH.round;
    const neck = rise(row) > 1 ? smoothstep(0.75, 0.4, halves[row] / chest) : 0;
    // Shoulders and hips are wider than a waist, but little deeper.
    const even = Math.min(1.15, Math.sqrt(chest / peaks[row]));
    return lerp(lerp(DEPTH.chest * even, DEPTH.skirt, skirt(row)), 0.95, neck);
  };
  const [front, back] = [FRONT, BACK].map((profile) => {
    const gains = range(height).map(
      (row) => depthAt(row) * (head ? lerp(sampleCurve(profile, rise(row)), 1, skirt(row)) : 1),
    );
    return scaled(sag, (_, row) => gains[row]);
  });
  const shoulders = SIDES.map((side) => ({
    centre: shoulderOf(regions, side),
    radius: 1.4 * rootRadius(regions.arms[side].course),
  }));
  const [plain, out] = [sagOf(layer.outline), outwardness(layer, flanks).values];
  return {
    layer,
    front,
    back,
    plain,
    trimmings: scaled(plain, () => DEPTH.trimming),
    // The flanks say most about the back. The middle says less, and so do the shoulders, which are partly the arms'.
    votes: mapOf(width, height, (x, y, at) => {
      const point: Vec3 = [x + layer.left, -y - layer.top, 0];
      const isTelling = out[at] < 1 && shoulders.every(({ centre, radius }) => vec3.distance(point, centre) > radius);
      return layer.known.values[at] * lerp(0.12, 1, isTelling ? smoothstep(0.15, 0.8, out[at]) : 0);
    }),
    flanks:
      subject.method === 'drawing' ? undefined : mapOf(width, height, (_x, _y, at) => smoothstep(0.4, 1, out[at])),
  };
}

export function trunkPart(subject: Subject, regions: Regions, head?: HeadSpot): BodyPart {
  const shoulders = bySide((side) => shoulderOf(regions, side));
  const length = (shoulders.left[1] + shoulders.right[1]) / 2;
  const part = placedRelief(subject, trunkRelief(subject, regions, length, head), {
    origin: vec3.ZERO,
    along: HANGING,
  });
  // An inflated outline thins out at its rim, where an arm needs something of its own thickness to join.
  const girdle = SIDES.map((side) => {
    const radius = 0.9 * rootRadius(regions.arms[side].course);
    return add(rod([0, shoulders[side][1], 0], shoulders[side], radius), 0.4 * radius);
  });
  const { distance, bounds } = clay([add(part), ...girdle]);
  return { ...part, distance, bounds };
}
