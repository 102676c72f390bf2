// A head that the picture shows from the side or from three-quarters.

import { boundsOf } from '../../math/bounds.js';
import { blur } from '../../math/filter.js';
import { clamp, lerp, range, smoothstep } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { maskOf, sharpColor } from './layer.js';
import { type BodyPart, type Placing, toOwn, toRest } from './part.js';
import { colorsOf, cornersOf, distanceOf, type Relief } from './relief.js';
import type { Sheet } from './skull.js';
import { reachOn, SIZE, type Subject } from './subject.js';

/** Half a head's width, in the spacing of its eyes, and how much of that the face keeps when the rest is narrowed. */
const HALF_WIDTH = { head: 1.3, face: 0.7 };

/** How far behind a profile's rim the middle of the face is read, and how much further for each step to the side. */
const SETBACK = { least: 2, slope: 0.75 };

/** The bridge of the nose, as shares of the skull's radius. */
const BRIDGE = { halfWidth: 0.24, halfHeight: 0.4 };
/** As a share of the same: from the eyes up to the hair. */
const FOREHEAD = 0.6;
/** As a multiple of the skin's own brightness. */
const BRIGHTEST = 1.22;

/** The colour of a face, from where the profile has a point and how far out from the middle that lies. */
type Spread = (across: number, along: number, out: number) => Vec3;

interface Turning {
  turn: number;
  /** Where across its sheet the head's middle plane passes. */
  pivot: number;
  /** The spacing of its eyes, if they were read. */
  unit?: number;
  spread?: Spread;
}

/**
 * A profile would smear its rim across the whole face. So the further from the middle a point lies, the further behind
 * the rim its colour is read, which sets the eye and the corner of the mouth about where they belong.
 */
export function spreadProfile(subject: Subject, { layer, radius, skin }: Sheet, way: number, eyes: number): Spread {
  const mask = maskOf(layer);
  const rims = blur(
    range(mask.height).map((row) => reachOn(mask, [-layer.left, row + 0.5, 0], [way, 0, 0])),
    1.5,
  );
  return (across, along, out) => {
    const y = clamp(along - layer.top, 1, mask.height - 2);
    const rim = lerp(rims[Math.floor(y - 0.5)], rims[Math.floor(y + 0.5)], (y - 0.5) % 1);
    // The eye lies on the rim, but skin must lie between the two.
    const bridge = BRIDGE.halfWidth * radius * Math.exp(-(((along - eyes) / (BRIDGE.halfHeight * radius)) ** 2));
    const furthest = Math.max(0, rim - SETBACK.least - SETBACK.slope * Math.max(0, out - bridge));
    const color = sharpColor(subject, layer, way * Math.min(way * across, furthest) - layer.left, y);
    // Light from the sky gleams along a profile. Across a face it would be a stripe, so it is dulled to the skin's hue.
    const dulled = vec3.scale(skin, Math.min(BRIGHTEST, vec3.length(color) / vec3.length(skin) || 0));
    const share = smoothstep(-FOREHEAD, -0.7 * FOREHEAD, (along - eyes) / radius) * smoothstep(0.9, 0.5, out / radius);
    return vec3.lerp(skin, vec3.lerp(color, dulled, share), smoothstep(0.4 * bridge - 1, 1.3 * bridge - 0.5, out));
  };
}

/** A head that is seen turned, as the mirror image of its nearer half. */
export function turnedHead(
  subject: Subject,
  relief: Relief,
  placing: Placing,
  { turn, pivot, unit, spread }: Turning,
): BodyPart {
  const [distance, colors] = [distanceOf(relief), colorsOf(subject, relief)];
  const [sine, cosine, near] = [Math.sin(turn), Math.cos(turn), -Math.sign(turn)];
  const asSeen = ([x, y, z]: Vec3): Vec3 => [pivot + x * cosine + z * sine, y, z * cosine - x * sine];
  // The nearer half takes in some of the back of the head, which would make it too wide.
  const half = range(SIZE).find((x) => distance(...asSeen([near * x, 0, 0])) > 0) ?? 0;
  const cheek = unit ? HALF_WIDTH.face * unit : Infinity;
  const squeeze = unit ? clamp((half - cheek) / (HALF_WIDTH.head * unit - cheek), 1, 2) : 1;
  const widened = (x: number): number => x + (squeeze - 1) * Math.max(0, x - cheek);
  const nearer = ([x, y, z]: Vec3): Vec3 => asSeen([near * widened(Math.hypot(x, 0.5)), y, z]);
  const corners = cornersOf(relief);
  const reach = Math.max(...corners.map(([x, , z]) => Math.hypot(x - pivot, z)));
  return {
    bounds: boundsOf(corners.flatMap(([x, y, z]) => toRest(placing, [Math.sign(x) * reach, y, Math.sign(z) * reach]))),
    distance: (x, y, z) => distance(...nearer(toOwn(placing, [x, y, z]))) / squeeze,
    colorAt: (point) => {
      const [x, y, z] = toOwn(placing, point);
      const seen = nearer([x, y, z]);
      if (spread && z > 0) return spread(seen[0], y, Math.abs(x));
      // Two mirrored rims would meet behind in a blot like a face, so there it is painted as from behind.
      const behind = smoothstep(0.6, 1.8, -z / (Math.abs(x) + 1));
      return vec3.lerp(colors(seen), colors([x / 2, y, z]), behind);
    },
    inPicture: (point) => {
      const [x, y, z] = toOwn(placing, point);
      const [across, along] = asSeen([Math.sign(x) * widened(Math.abs(x)), y, z]);
      return relief.layer.toPicture(across, along);
    },
  };
}
