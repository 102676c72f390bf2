// An arm or a leg, straightened and brought to the same length as its twin.
import { lerp, range, smoothstep } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import { SIDES, type Side } from '../../model/body.js';
import { distanceToMask } from '../../vision/distance.js';
import { maskOfPixels } from '../../vision/pixel-map.js';
import { type Course, pointOnCourse, radiusAt } from './course.js';
import { sagOf, scaled } from './inflate.js';
import { BORDER, traceLayer } from './layer.js';
import type { LimbRegion } from './regions.js';
import type { Relief } from './relief.js';
import { SIZE, type Subject } from './subject.js';

/** From the root of a limb to its middle joint, its end joint and its tip. */
export type Lengths = readonly [middle: number, end: number, tip: number];

/** No limb is thinner than this, so that a stick figure has something to bend. */
export const LEAST_RADIUS = 0.012 * SIZE;
/** A limb that is this much shorter than its twin is taken to point at the camera. */
const FORESHORTENED = 0.8;
const STIFFNESS = 0.6;
/** Depth over width. */
const HAND_DEPTH = 0.8;

function spansOf({ middle, end, line }: Course): number[] {
  return [middle, end - middle, Math.max(0, line.length - 1 - end)];
}

export function sharedLengths(limbs: Record<Side, LimbRegion>): Lengths {
  const [left, right] = SIDES.map((side) => spansOf(limbs[side].course));
  const [upper, lower, last] = left.map((own, at) => {
    const [shorter, longer] = [Math.min(own, right[at]), Math.max(own, right[at])];
    return shorter < FORESHORTENED * longer ? longer : (shorter + longer) / 2;
  });
  return [upper, upper + lower, upper + lower + last];
}

/** From a limb's own axes to the picture. */
export function limbMapping(course: Course, [middle, end]: Lengths): (across: number, along: number) => Vec3 {
  return (across, along) => {
    if (along < 0) return pointOnCourse(course, along, across);
    if (along < middle) return pointOnCourse(course, (course.middle * along) / middle, across);
    const station =
      along < end ? lerp(course.middle, course.end, (along - middle) / (end - middle)) : course.end + along - end;
    return pointOnCourse(course, station, across);
  };
}

/** How far from its middle line anything of a limb lies. */
function widthOf({ shape, course }: LimbRegion): number {
  const line = maskOfPixels(
    shape,
    course.line.map(([x, y]) => Math.floor(y) * shape.width + Math.floor(x)),
  );
  return distanceToMask(line).values.reduce(
    (most, distance, pixel) => (shape.values[pixel] ? Math.max(most, distance) : most),
    0,
  );
}

export function rootRadius(course: Course): number {
  const radius = radiusAt(course, 0);
  return Math.max(LEAST_RADIUS, radiusAt(course, 0.5 * radius, Math.round(0.5 * radius)));
}

/** With `stopsAtEnd` it is rounded off at the wrist or ankle, for a modelled hand or foot to go on. */
export function limbRelief(subject: Subject, region: LimbRegion, lengths: Lengths, stopsAtEnd: boolean): Relief {
  const [, end, tip] = lengths;
  const reach = Math.max(widthOf(region), LEAST_RADIUS) + 2;
  const last = Math.max(LEAST_RADIUS * 0.8, radiusAt(region.course, region.course.end - 3));
  const root = rootRadius(region.course);
  const layer = traceLayer(subject, {
    region,
    search: { left: -reach, right: reach, top: -root - 1, bottom: tip + reach },
    toPicture: limbMapping(region.course, lengths),
    smoothing: stopsAtEnd || subject.method === 'drawing' ? 2 : 1,
    mend: (isInside, across, along) => {
      // The root is a ball, which stays round however it is turned.
      if (along < 0) return Math.hypot(across, along) < root;
      if (along < 1.5 * root && Math.abs(across) > root + 0.6 * along) return false;
      if (along < root && Math.abs(across) < root - 0.3 * along) return true;
      if (along > end && stopsAtEnd) return Math.hypot(across, 1.5 * (along - end)) < 0.9 * last;
      const least = LEAST_RADIUS * lerp(1, stopsAtEnd ? 0.65 : 0.8, smoothstep(0.5 * end, end, along));
      return isInside || Math.hypot(across, Math.max(0, -along, along - lerp(end, tip, 0.4))) < least;
    },
  });
  const plain = sagOf(layer.outline, () => STIFFNESS);
  const front = scaled(
    plain,
    (_, row) => 1.04 * lerp(1, HAND_DEPTH, stopsAtEnd ? 0 : smoothstep(end, lerp(end, tip, 0.5), row + layer.top)),
  );
  return { layer, front, back: front, plain };
}

/** For each row of a limb from its root on, how far it reaches to one side: -1 or 1 across. */
export function reachesOf({ layer: { outline, left, top } }: Relief, way: number): number[] {
  return range(Math.max(0, outline.height - BORDER + top)).map((along) => {
    const row = outline.values.subarray((along - top) * outline.width).subarray(0, outline.width);
    const column = way < 0 ? row.findIndex((distance) => distance < 0) : row.findLastIndex((distance) => distance < 0);
    return column < 0 ? 0 : way * (column + 0.5 + left);
  });
}
