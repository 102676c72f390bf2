// A fit as a recording on the character's own skeleton, ready for the retargeter to plant and to clear.
import type { Recording } from '../../formats/motion/recording.js';
import { type Knot, sampleCurve } from '../../math/curve.js';
import { range, runsWhere } from '../../math/scalar.js';
import * as vec3 from '../../math/vec3.js';
import { bySide, SIDES } from '../../model/body.js';
import type { Posture } from '../../model/poser.js';
import { bakeClip } from '../../motion/bake.js';
import { RATE } from '../../motion/retarget/sighting.js';
import { Shown } from './equations.js';
import { findFootfalls, travelOf } from './footfalls.js';
import { handTrack } from './hands.js';
import type { Build } from './lay-figure.js';
import type { Likeness } from './likeness.js';
import type { Fit } from './solver.js';
import type { Glimpse } from './watch.js';

/** Rows of numbers at any time, on smooth curves through those at `times`. Ask in the order of time. */
function curvesThrough(times: readonly number[], rows: readonly ArrayLike<number>[]): (time: number) => Float64Array {
  let next = 0;
  return (time) => {
    while (times[next] <= time) next++;
    const near = range(4)
      .map((at) => next - 2 + at)
      .filter((frame) => rows[frame]);
    return Float64Array.from(rows[0], (_, column) =>
      sampleCurve(
        near.map((frame): Knot => [times[frame], rows[frame][column]]),
        time,
      ),
    );
  };
}

function legLengthOf({ limbs: { left } }: Build): number {
  return vec3.distance(left.hip, left.knee) + vec3.distance(left.knee, left.ankle);
}

/** How far the lowest heel or ball of a character lies below its hips. */
function dropOf({ poser, figure, scale }: Likeness, posture: Posture): number {
  const placement = poser.place({ hips: vec3.ZERO, pelvis: posture.pelvis, legs: posture.legs });
  const heights = SIDES.flatMap((side) => {
    const { end, heel, ball } = figure.legs[side];
    const bone = poser.legs[side].limb.end;
    return [heel, ball].map((link) => {
      const offset = vec3.scale(vec3.sub(figure.jointOf(link), figure.jointOf(end)), 1 / scale);
      return placement.carry(bone, vec3.add(poser.rest.joints[bone], offset))[1];
    });
  });
  return -Math.min(...heights);
}

/** `duration` seconds long, in the room's axes. Where the performer was not seen, the poses around are joined or held. */
export function recordingOf(
  fit: Fit,
  glimpses: readonly Glimpse[],
  likeness: Likeness,
  name: string,
  duration: number,
): Recording {
  const { figure, lasting, times } = fit;
  const { mesh, rig } = likeness.character;
  const footfalls = findFootfalls(fit);
  const stride =
    legLengthOf(likeness.figure.build) / likeness.scale / (legLengthOf(figure.build) + lasting.thigh + lasting.shin);
  const course = travelOf(footfalls, times).map(([x, , z], frame) => vec3.scale([x, footfalls.lift[frame], z], stride));
  const [poseAt, courseAt] = [curvesThrough(times, fit.poses), curvesThrough(times, course)];
  const hands = bySide((side) => handTrack(fit, glimpses, side));
  const steps = Math.max(1, Math.round(duration * RATE));
  const poses = range(steps + 1).map((key) => {
    const time = (duration * key) / steps;
    const shown = new Shown(figure, poseAt(time), lasting);
    const posture = likeness.postureOf(shown);
    const arms = bySide((side) => ({ ...posture.arms[side], ...hands[side]?.(time, shown) }));
    const hips = vec3.addScaled(vec3.read(courseAt(time), 0), vec3.Y, dropOf(likeness, posture));
    return likeness.poser.pose({ ...posture, arms, hips });
  });
  const before = (frame: number): number =>
    frame === 0 ? 0 : frame === times.length ? duration : (times[frame - 1] + times[frame]) / 2;
  return {
    skeleton: rig.skeleton,
    clips: [bakeClip(name, rig.skeleton, poses, { duration, loop: false })],
    skinned: { surface: mesh, skin: rig.skin },
    planted: bySide((side) =>
      runsWhere(footfalls.planted[side]).map(([first, last]) => [before(first), before(last + 1)]),
    ),
  };
}
