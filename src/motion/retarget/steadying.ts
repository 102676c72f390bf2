// Takes out of a draft the small turns that would grind a planted shoe, or rock or topple a body of another build.
import { blur, fitSequence, type Wish } from '../../math/filter.js';
import * as quat from '../../math/quat.js';
import { DEGREE, range, runsWhere, smoothstep } from '../../math/scalar.js';
import * as vec3 from '../../math/vec3.js';
import { SIDES, type Side } from '../../model/body.js';
import type { Figure } from '../figure.js';
import type { Frame } from '../frame.js';
import { gripsOf, RELEASED } from './holding.js';
import { RATE } from './sighting.js';

/** A planted foot pivots in earnest if it turns this far in one contact, and then only while it turns this fast. */
const LEAST_PIVOT = 25 * DEGREE;
const PIVOT_RATE = { from: (20 * DEGREE) / RATE, to: (50 * DEGREE) / RATE };
/** In frames. */
const PIVOT_BLUR = 0.05 * RATE;
const LEAN_BLUR = 0.12 * RATE;
const SWAY_BLUR = 0.2 * RATE;
/** From a person's midline to a hip joint, in leg lengths, at most. */
const USUAL_HALF_HIPS = 0.14;
/** A pelvis that is farther than this from its own average is turning, not swaying. */
const MOST_SWAY = 15 * DEGREE;
/** A capture keeps more of its lean than a generated gait does: only this share of the loss is taken. */
const LEAN_LOSS = 0.6;
/** In frames. A body that is off its feet for no longer than this still leans as one that stands. */
const LONGEST_HOP = 0.4 * RATE;
/** Between these tilts a bow becomes a tumble, which is left alone. */
const TUMBLING = { from: 100 * DEGREE, to: 170 * DEGREE };

/** Holds the heading of a planted foot, except through a pivot. */
export function steadyFoot(frames: readonly Frame[], side: Side): void {
  const legs = frames.map((frame) => frame.legs[side]);
  const planted = legs.map((leg) => leg.planted);
  const steps = legs
    .slice(1)
    .map(({ foot }, key) => quat.twistAngle(quat.multiply(foot, quat.invert(legs[key].foot)), vec3.Y));
  const rates = blur(steps, PIVOT_BLUR);
  const kept = steps.map(() => 0);
  for (const [first, last] of runsWhere(planted)) {
    const keys = range(last - first).map((at) => first + at);
    let [turned, least, most] = [0, 0, 0];
    for (const key of keys) {
      turned += steps[key];
      [least, most] = [Math.min(least, turned), Math.max(most, turned)];
    }
    if (most - least < LEAST_PIVOT) continue;
    for (const key of keys) kept[key] = rates[key] * smoothstep(PIVOT_RATE.from, PIVOT_RATE.to, Math.abs(rates[key]));
  }
  const wishes = gripsOf(
    planted,
    steps.map((step, key) => step - kept[key]),
  );
  fitSequence(
    legs.map((): Wish => RELEASED),
    wishes,
  ).forEach((angle, key) => {
    legs[key].foot = quat.multiply(quat.fromAxisAngle(vec3.Y, angle), legs[key].foot);
  });
}

/** The legs keep their directions. */
function turnPelvis(figure: Figure, frame: Frame, turn: quat.Quat): void {
  const before = { ...frame };
  frame.pelvis = quat.multiply(turn, frame.pelvis);
  for (const side of SIDES)
    frame.legs[side].target = vec3.add(
      frame.legs[side].target,
      vec3.sub(figure.hipAt(frame, side), figure.hipAt(before, side)),
    );
}

/** Hips that are wide for their legs sway less, so that each hip joint rises and swings no more than a person's. */
export function steadyPelvis(figure: Figure, frames: readonly Frame[]): void {
  const calm = 1 - (USUAL_HALF_HIPS * figure.legLength) / figure.halfHips;
  if (!(calm > 0)) return;
  const [lefts, ups] = [vec3.X, vec3.Y].map((axis) => frames.map(({ pelvis }) => quat.rotate(pelvis, axis)));
  const usual = range(3).map((axis) =>
    blur(
      lefts.map((left) => left[axis]),
      SWAY_BLUR,
    ),
  );
  frames.forEach((frame, key) => {
    const wanted: vec3.Vec3 = [usual[0][key], usual[1][key], usual[2][key]];
    const sway = vec3.angle(lefts[key], wanted);
    const share = calm * Math.min(1, MOST_SWAY / (sway || 1)) * smoothstep(0.5, 0.9, ups[key][1]);
    turnPelvis(figure, frame, quat.slerp(quat.IDENTITY, quat.between(lefts[key], wanted), share));
  });
}

/**
 * A top-heavy body leans less while it stands, or its head would hang far outside its feet or touch the floor. `standing`
 * is true for each frame in which the performer is up on their feet alone.
 */
export function steadyLean(figure: Figure, frames: readonly Frame[], standing: readonly boolean[]): void {
  const loss = LEAN_LOSS * (1 - figure.leanShare);
  if (loss === 0) return;
  const upright = standing.map(() => 1);
  for (const [first, last] of runsWhere(standing.map((flag) => !flag)))
    if (last - first > LONGEST_HOP) upright.fill(0, first, last + 1);
  blur(upright, LEAN_BLUR).forEach((weight, key) => {
    const frame = frames[key];
    const righting = (turn: quat.Quat): quat.Quat => {
      const up = quat.rotate(turn, vec3.Y);
      return quat.slerp(
        quat.IDENTITY,
        quat.between(up, vec3.Y),
        loss * weight * smoothstep(TUMBLING.to, TUMBLING.from, vec3.angle(up, vec3.Y)),
      );
    };
    const righted = (turn: quat.Quat): quat.Quat => quat.multiply(righting(turn), turn);
    for (const arm of Object.values(frame.arms)) arm.girdle &&= quat.multiply(righting(frame.chest), arm.girdle);
    turnPelvis(figure, frame, righting(frame.pelvis));
    Object.assign(frame, {
      spine: frame.spine?.map(righted),
      chest: righted(frame.chest),
      neck: frame.neck?.map(righted),
      head: righted(frame.head),
    });
  });
}
