// A foot is modelled, since a picture shows it from any side and a walk needs it flat and pointing forwards.

import { add, clay, keep } from '../../geometry/clay.js';
import { beyond, ellipsoid, rod } from '../../geometry/shapes.js';
import { clamp, lerp, mean, quantile, smoothstep } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { grown } from '../../vision/distance.js';
import type { PixelMap } from '../../vision/pixel-map.js';
import { pixelsOf } from '../../vision/pixel-map.js';
import { type Course, radiusAt } from './course.js';
import { type Layer, sharpColor, traceLayer } from './layer.js';
import { LEAST_RADIUS } from './limb.js';
import type { BodyPart } from './part.js';
import { acrossOf, pointOf, SIZE, type Subject } from './subject.js';

/** A foot as the picture shows it, from its ankle. */
export interface FootView {
  layer: Layer;
  /** How far it reaches to the picture's left (below zero) and right, and down. */
  from: number;
  to: number;
  drop: number;
  ankleRadius: number;
}

export interface FootSize {
  /** From the ankle: to the sole, the toes and the back of the heel. */
  height: number;
  toe: number;
  heel: number;
  halfWidth: number;
  ankleRadius: number;
}

/** As shares of the leg's length. */
const LENGTH = { usual: 0.29, most: 0.8 };
/** As shares of the foot's length. */
const HEEL = 0.24;
const HEIGHT = { least: 0.26, most: 0.5 };
const HALF_WIDTH = 0.19;
/** As a share of the foot's width. */
const THINNEST_ANKLE = 0.6;

export function viewFoot(subject: Subject, mask: PixelMap, course: Course): FootView {
  const ankle = course.line[course.line.length - 1];
  const shin = course.headings[course.line.length - 1];
  // A foot lies on the floor, unless its leg is raised.
  const down = shin[1] > 0.4 ? vec3.Y : shin;
  const across = acrossOf(down);
  const offsets = pixelsOf(mask).map((pixel) => vec3.sub(pointOf(mask, pixel), ankle));
  const ankleRadius = Math.max(0.7 * LEAST_RADIUS, radiusAt(course, course.end - 2));
  const reach = (way: Vec3): number =>
    Math.max(
      0.8 * ankleRadius,
      offsets.length &&
        quantile(
          offsets.map((offset) => vec3.dot(offset, way)),
          0.99,
        ) + 0.5,
    );
  const [from, to, drop] = [-reach(vec3.scale(across, -1)), reach(across), reach(down)];
  const layer = traceLayer(subject, {
    region: { shape: subject.mask, seen: grown(mask, ankleRadius) },
    search: { left: from, right: to, top: -ankleRadius, bottom: drop + 1 },
    toPicture: (x, y) => vec3.addScaled(vec3.addScaled(ankle, across, x), down, y),
  });
  return { layer, from, to, drop, ankleRadius };
}

/** The sine of the angle by which a foot of some length is turned to the picture's right. */
function turnOf({ from, to }: FootView, length: number): number {
  const lean = from + to;
  return clamp(lean / ((1 - 2 * HEEL) * length), -1, 1) * smoothstep(0.1, 0.3, Math.abs(lean) / (to - from));
}

/** One size for both feet. */
export function footSize(views: readonly FootView[], legLength: number): FootSize {
  const lengthOf = ({ from, to }: FootView): number =>
    (to - from) * lerp(1.55, 1.05, smoothstep(0.1, 0.4, Math.abs(from + to) / (to - from)));
  const length = Math.min(
    Math.max(LENGTH.usual * legLength, mean(views.map(lengthOf))),
    Math.max(LENGTH.most * legLength, 0.2 * SIZE),
  );
  const seenAnkle = mean(views.map((view) => view.ankleRadius));
  const halfWidths = views.map((view) => {
    const seen = (view.to - view.from) / 2;
    return lerp(
      seen,
      Math.min(seen, Math.max(HALF_WIDTH * length, 1.1 * seenAnkle, 0.42 * view.drop)),
      smoothstep(0.15, 0.6, Math.abs(turnOf(view, length))),
    );
  });
  const halfWidth = Math.max(mean(halfWidths), seenAnkle);
  const ankleRadius = Math.max(seenAnkle, THINNEST_ANKLE * halfWidth);
  const height = clamp(mean(views.map(({ drop }) => drop)), HEIGHT.least * length, HEIGHT.most * length);
  const heel = Math.max(HEEL * length, 1.1 * ankleRadius);
  return {
    height,
    toe: Math.max(length - heel, 2 * ankleRadius),
    heel,
    halfWidth,
    ankleRadius,
  };
}

export function footPart(subject: Subject, view: FootView, size: FootSize, ankle: Vec3): BodyPart {
  const { height, toe, heel, halfWidth, ankleRadius } = size;
  const at = (up: number, forward: number): Vec3 => vec3.add(ankle, [0, up - height, forward]);
  const toeHeight = Math.min(0.62 * height, 1.05 * halfWidth);
  const shape = clay([
    add(ellipsoid(at(0.3 * height, 0), [lerp(ankleRadius, halfWidth, 0.6), 0.8 * height, heel])),
    add(ellipsoid(at(0.25 * toeHeight, 0.52 * toe), [halfWidth, 0.75 * toeHeight, 0.48 * toe]), 0.3 * halfWidth),
    add(rod(at(0.9 * height, 0), at(0.2 * toeHeight, 0.5 * toe), 0.92 * ankleRadius, 0.7 * toeHeight), 0.3 * halfWidth),
    keep(beyond(at(0, 0), vec3.Y), 1.5),
  ]);
  const sine = turnOf(view, toe + heel);
  const cosine = Math.sqrt(1 - sine ** 2);
  const { layer, from, to, drop } = view;
  // What a foot is taller in the picture than it can be is its length, seen from above.
  const [squash, slope] = [Math.min(1, drop / height), Math.max(0, drop - height) / (0.85 * toe)];
  const [least, most] = [-1, 1].map(
    (way) =>
      way *
      Math.max(
        way * sine * 0.52 * toe + Math.hypot(cosine * halfWidth, sine * 0.48 * toe),
        Math.hypot(cosine * ankleRadius, sine * heel),
      ),
  );
  const seenAt = ([x, y, z]: Vec3): [number, number] => {
    const across = x * cosine + z * sine;
    return [across * (across < 0 ? from / least : to / most), (y < 0 ? -y * squash : -y) + slope * Math.max(0, z)];
  };
  return {
    ...shape,
    inPicture: (point) => layer.toPicture(...seenAt(vec3.sub(point, ankle))),
    colorAt: (point) => {
      const [x, y, z] = vec3.sub(point, ankle);
      // The half that faces the camera paints both.
      const [across, down] = seenAt([0.85 * (Math.abs(sine) > 0.3 ? -Math.sign(sine) * Math.abs(x) : x), y, 0.92 * z]);
      return sharpColor(subject, layer, across - layer.left, down - layer.top);
    },
  };
}
