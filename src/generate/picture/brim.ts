// A hat's brim. From the front it looks like two ears, but it goes all the way round.
import { boundsOf } from '../../math/bounds.js';
import { mean, minBy, range } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { readColor } from '../../vision/color-map.js';
import { boxOf } from '../../vision/pixel-map.js';
import { likeness, rulingColor, unlikeness } from './colors.js';
import { type Layer, maskOf } from './layer.js';
import { type BodyPart, type Placing, toOwn, toRest } from './part.js';
import { isOn } from './subject.js';

/** In the head's own axes. */
export interface Brim {
  middle: number;
  radius: number;
  /** The row in which it crosses the head, and how much lower its tips are. */
  level: number;
  droop: number;
  color: Vec3;
}

/** As shares of the skull's radius: the least reach of a brim, and the least hat above it. */
const LEAST = { radius: 1.45, crown: 0.6 };
/** How well its colour must hold from tip to tip, and how unlike skin that must be. */
const UNBROKEN = 0.6;
const UNLIKE_SKIN = 0.12;
/** As shares of its radius. */
const HALF_THICKNESS = 0.035;
const DEPTH = 0.88;

/** A band of one colour from one far tip of the head to the other, with a crown above it. */
export function findBrim(layer: Layer, skullRadius: number, skin: Vec3): Brim | undefined {
  const mask = maskOf(layer);
  const box = boxOf(mask);
  const [middle, radius] = [(box.left + box.right) / 2, (box.right - box.left) / 2];
  if (radius < LEAST.radius * skullRadius || Math.abs(middle + layer.left) > 0.25 * radius) return undefined;
  const tips = mean(
    [box.left + 2, box.right - 2].map((x) => mean(range(mask.height).filter((y) => isOn(mask, [x, y + 0.5, 0])))),
  );
  const candidates = range(Math.round(0.6 * radius)).flatMap((step) => {
    const droop = step - Math.round(0.15 * radius);
    const line = range(39).map(
      (at): Vec3 => [middle + (at / 20 - 0.95) * radius, tips - droop * (1 - (at / 20 - 0.95) ** 2), 0],
    );
    const colors = line.map(([x, y]) => readColor(layer.colors, x, y));
    const color = rulingColor(colors);
    const holds = mean(colors.map((each, at) => (isOn(mask, line[at]) ? likeness(each, color) : -2)));
    const isHat =
      holds > UNBROKEN && tips - droop - box.top > LEAST.crown * skullRadius && unlikeness(color, skin) > UNLIKE_SKIN;
    return isHat ? [{ holds, droop, color }] : [];
  });
  const best = minBy(candidates, ({ holds }) => -holds);
  return (
    best && {
      middle: middle + layer.left,
      radius,
      level: tips - best.droop + layer.top,
      droop: best.droop,
      color: best.color,
    }
  );
}

export function brimPart({ middle, radius, level, droop, color }: Brim, layer: Layer, placing: Placing): BodyPart {
  const half = Math.max(1.5, HALF_THICKNESS * radius);
  const reach: Vec3 = [radius, Math.abs(droop) + half + 1, radius];
  return {
    bounds: boundsOf([-1, 1].flatMap((way) => toRest(placing, vec3.addScaled([middle, level, 0], reach, way)))),
    distance(x, y, z) {
      const [across, along, forward] = toOwn(placing, [x, y, z]);
      const out = Math.max(0, Math.hypot(across - middle, forward / DEPTH) - radius + half);
      const row = level + droop * Math.min(1, ((across - middle) / radius) ** 2);
      return DEPTH ** 2 * (Math.hypot(out, along - row) - half);
    },
    colorAt: () => color,
    inPicture(point) {
      const [across, along] = toOwn(placing, point);
      return layer.toPicture(across, along);
    },
  };
}
