// Clips played one after another, faded together and carried round a small stage.
import * as mat4 from '../../math/mat4.js';
import * as quat from '../../math/quat.js';
import { clamp, lerp, range, smoothstep } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { type Clip, courseAt, movedPose, samplePose } from '../../model/clip.js';
import { blendPoses, jointPosition, type Pose, worldMatrices } from '../../model/skeleton.js';
import type { Template } from '../capture.js';

export interface Step {
  clip: Clip;
  /** By default, as long as the clip takes. */
  seconds?: number;
  /** How many times faster than it was made the clip is played. */
  tempo?: number;
  /** Radians a second to the left, beside any turn of the clip's own. */
  spin?: number;
  /** Seconds in which it takes over from the step before. */
  fade?: number;
}

/** A pose in place, with the body's own velocity and its radians a second to the left. */
interface Moment {
  pose: Pose;
  velocity: Vec3;
  spin: number;
}

type Body = Pick<Template, 'skeleton' | 'pelvis'>;

const FADE_SECONDS = 0.3;
/** In body heights from the middle of the stage: where a traveller begins to turn back, and where it does so fully. */
const HOMING = { from: 0.1, to: 0.5 };
/** Radians a second at most, and for each radian that it is off its way. */
const STEERING = { most: 2.2, gain: 2.5 };

/** Metres a second by which a clip that declares no travel carries its pelvis over the floor. */
function driftOf({ skeleton, pelvis }: Body, clip: Clip): Vec3 {
  if (clip.travel || clip.turn || !(clip.duration > 0)) return vec3.ZERO;
  const [from, to] = [0, clip.duration].map((time) =>
    jointPosition(worldMatrices(skeleton, samplePose(skeleton, clip, time)), pelvis),
  );
  return [(to[0] - from[0]) / clip.duration, 0, (to[2] - from[2]) / clip.duration];
}

function playerOf(body: Body, { clip, tempo = 1, spin = 0 }: Step): (seconds: number) => Moment {
  const { travel, turn = 0, duration } = clip;
  const drift = driftOf(body, clip);
  const velocity = travel ? vec3.scale(travel.direction, travel.speed) : drift;
  return (seconds) => {
    const isOver = !(duration > 0) || (!clip.loop && tempo * seconds > duration);
    const time = isOver ? duration : (tempo * seconds) % duration;
    const course = clip.rootMotion ? courseAt(clip, time) : { shift: vec3.ZERO, turn: quat.IDENTITY };
    const carried = mat4.compose(vec3.addScaled(course.shift, drift, time), course.turn);
    return {
      pose: movedPose(body.skeleton, samplePose(body.skeleton, clip, time), mat4.invert(carried)),
      velocity: vec3.scale(velocity, isOver ? 0 : tempo),
      spin: spin + (isOver ? 0 : (tempo * turn) / duration),
    };
  };
}

/** Radians a second by which a traveller turns towards the middle of the stage. */
function steering(place: Vec3, velocity: Vec3, height: number): number {
  const off = Math.atan2(vec3.cross(place, velocity)[1], -vec3.dot(place, velocity));
  const urge =
    smoothstep(HOMING.from * height, HOMING.to * height, vec3.length(place)) *
    smoothstep(0, 0.5 * height, vec3.length(velocity));
  return urge * clamp(STEERING.gain * off, -STEERING.most, STEERING.most);
}

/** A pose for each frame, with its travel through the room. `height` is the body's. */
export function perform(body: Body, steps: readonly Step[], rate: number, height: number): Pose[] {
  const players = steps.map((step) => playerOf(body, step));
  const starts = [0];
  for (const { clip, tempo = 1, seconds = clip.duration / tempo } of steps)
    starts.push(starts[starts.length - 1] + seconds);
  const momentAt = (time: number, step: number): Moment => {
    const own = players[step](time - starts[step]);
    const share = step ? smoothstep(0, steps[step].fade ?? FADE_SECONDS, time - starts[step]) : 1;
    if (share === 1) return own;
    const before = momentAt(time, step - 1);
    return {
      pose: blendPoses(before.pose, own.pose, share),
      velocity: vec3.lerp(before.velocity, own.velocity, share),
      spin: lerp(before.spin, own.spin, share),
    };
  };
  let [place, heading] = [vec3.ZERO, 0];
  return range(Math.max(1, Math.round(starts[steps.length] * rate))).map((frame) => {
    const step = starts.slice(0, -1).findLastIndex((start) => start <= frame / rate);
    const { pose, velocity, spin } = momentAt(frame / rate, step);
    const turn = quat.fromAxisAngle(vec3.Y, heading);
    const [placed, way] = [movedPose(body.skeleton, pose, mat4.compose(place, turn)), quat.rotate(turn, velocity)];
    heading += (spin + steering(place, way, height)) / rate;
    place = vec3.addScaled(place, way, 1 / rate);
    return placed;
  });
}
