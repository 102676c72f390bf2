// A person's hand is a few pixels of blur in a whole-figure picture, so one with five fingers takes its place.

import { boundsOf } from '../../math/bounds.js';
import { clamp } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { type Side, sideSign } from '../../model/body.js';
import { HAND_LENGTH, MODEL_DIGITS, modelHand } from '../../repair/limbs/hand-model.js';
import { medianColor } from '../../repair/look/tone.js';
import type { DigitJoints } from '../../rig/humanoid/digits.js';
import { readColor } from '../../vision/color-map.js';
import { pixelsOf, readMap } from '../../vision/pixel-map.js';
import { pointOnCourse, radiusAt } from './course.js';
import { type Lengths, limbMapping } from './limb.js';
import { type BodyPart, type Placing, toOwn, toRest } from './part.js';
import type { LimbRegion } from './regions.js';
import { pointOf, type Subject } from './subject.js';

export interface Hand {
  part: BodyPart;
  digits: DigitJoints[];
  fingertip: Vec3;
}

/** As shares of the arm's length to the wrist. */
const LENGTH = { least: 0.32, most: 0.37 };
/** A hand's area is at most this share of its length squared. More is a gauntlet, a paw or something held. */
const MOST_AREA = 0.62;
/** A hand that is this wide for its length shows its back or its palm, and not its edge. */
const FLAT_ON = 0.36;

function handLength([, end, tip]: Lengths): number {
  return clamp(tip - end, LENGTH.least * end, LENGTH.most * end);
}

/** The picture's points that are of the hand. */
function handPoints({ seen, course }: LimbRegion): Vec3[] {
  const [wrist, heading] = [pointOnCourse(course, course.end, 0), course.headings[course.line.length - 1]];
  return pixelsOf(seen)
    .map((pixel) => pointOf(seen, pixel))
    .filter((point) => vec3.dot(vec3.sub(point, wrist), heading) > 0);
}

/** Whether the picture's hand is no bigger than a person's. */
export function isPlainHand(arm: LimbRegion, lengths: Lengths): boolean {
  const [points, length] = [handPoints(arm), handLength(lengths)];
  const wrist = pointOnCourse(arm.course, arm.course.end, 0);
  return (
    points.length > 0 &&
    points.length < MOST_AREA * length ** 2 &&
    points.every((point) => vec3.distance(point, wrist) < 1.6 * length)
  );
}

/** With its palm to the thigh and its thumb forwards. */
export function modelledHand(subject: Subject, arm: LimbRegion, lengths: Lengths, placing: Placing, side: Side): Hand {
  const [model, length, sign, end] = [modelHand(), handLength(lengths), sideSign(side), lengths[1]];
  const scale = length / HAND_LENGTH;
  const placed = ([x, y, z]: Vec3): Vec3 => toRest(placing, [sign * scale * y, end + scale * x, scale * z]);
  const inner = handPoints(arm).sort((a, b) => readMap(subject.depth, b[0], b[1]) - readMap(subject.depth, a[0], a[1]));
  const color = medianColor(
    inner
      .slice(0, Math.ceil(inner.length / 2))
      .map(([x, y]) => readColor(subject.colors, subject.detail * x, subject.detail * y)),
  );
  const isFlatOn = 2 * radiusAt(arm.course, arm.course.end + 0.4 * length) > FLAT_ON * length;
  const toPicture = limbMapping(arm.course, lengths);
  const { min, max } = model.bounds;
  const [centre, reach] = [placed(vec3.lerp(min, max, 0.5)), (scale * vec3.distance(min, max)) / 2];
  return {
    part: {
      bounds: boundsOf([-reach, reach].flatMap((step) => vec3.addScaled(centre, [1, 1, 1], step))),
      distance: (x, y, z) => {
        const [across, along, forward] = toOwn(placing, [x, y, z]);
        return scale * model.distance((along - end) / scale, (sign * across) / scale, forward / scale);
      },
      colorAt: () => color,
      inPicture: (point) => {
        const [across, along, forward] = toOwn(placing, point);
        return toPicture(isFlatOn ? forward : across, along);
      },
    },
    digits: MODEL_DIGITS.map(({ name, points }) => ({ name, points: points.map(placed) })),
    fingertip: placed([HAND_LENGTH, 0, 0]),
  };
}
