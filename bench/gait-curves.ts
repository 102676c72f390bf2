// One stride of a clip as joint angles seen from the side, for any skeleton with Mixamo's or CMU's names.
import { DEGREE, mean, minBy, range } from '../src/math/scalar.js';
import type { Vec3 } from '../src/math/vec3.js';
import * as vec3 from '../src/math/vec3.js';
import { type Clip, samplePose } from '../src/model/clip.js';
import { jointPosition, type Skeleton, worldMatrices } from '../src/model/skeleton.js';

export const CURVES = ['hip', 'knee', 'ankle', 'shoulder', 'elbow'] as const;
export const STEPS = 50;

export interface Stride {
  seconds: number;
  /** Leg lengths. */
  length: number;
  /** Degrees at each step of the stride. */
  curves: Record<(typeof CURVES)[number], number[]>;
  /** At each step, lines through the joints: ahead of the hips, and above the floor, in leg lengths. */
  figures: [number, number][][][];
}

const LINES = ['Left', 'Right']
  .flatMap((side) =>
    [
      ['UpLeg', 'Leg', 'Foot', 'ToeBase'],
      ['Arm', 'ForeArm', 'Hand'],
    ].map((line) => line.map((joint) => side + joint)),
  )
  .concat([['Hips', 'Spine1', 'Head']]);
const SEARCH_SECONDS = 1 / 120;

/** A stride starts where the left thigh swings forward through the vertical, which needs no floor to be found. */
export function measureStride(skeleton: Skeleton, clip: Clip): Stride {
  const at = (time: number): ((name: string) => Vec3) => {
    const worlds = worldMatrices(skeleton, samplePose(skeleton, clip, clip.loop ? time % clip.duration : time));
    return (name) =>
      jointPosition(
        worlds,
        skeleton.names.findIndex((own) => own.replace('mixamorig:', '') === name),
      );
  };
  // CMU's first frame is a T-pose.
  const [first, last] = [3 * SEARCH_SECONDS, clip.duration * (clip.loop ? 2.2 : 1)];
  const forward =
    clip.travel?.direction ?? vec3.normalize(vec3.reject(vec3.sub(at(last)('Hips'), at(first)('Hips')), vec3.Y));
  const swing = (joint: (name: string) => Vec3, from: string, to: string): number => {
    const along = vec3.sub(joint(to), joint(from));
    return Math.atan2(vec3.dot(along, forward), -along[1]) / DEGREE;
  };
  const lead = (time: number): number =>
    swing(at(time), 'LeftUpLeg', 'LeftLeg') - swing(at(time), 'RightUpLeg', 'RightLeg');
  const times = range(Math.floor((last - first) / SEARCH_SECONDS)).map((step) => first + step * SEARCH_SECONDS);
  const [start, end] = times.filter((time) => lead(time) < 0 && lead(time + SEARCH_SECONDS) >= 0);
  if (end === undefined) throw new Error(`${clip.name} holds no whole stride`);

  const poses = range(STEPS).map((step) => at(start + ((end - start) * step) / STEPS));
  const bend = (joint: (name: string) => Vec3, a: string, b: string, c: string): number =>
    vec3.angle(vec3.sub(joint(b), joint(a)), vec3.sub(joint(c), joint(b))) / DEGREE;
  const foot = poses.map((joint) => swing(joint, 'LeftFoot', 'LeftToeBase'));
  // Skeletons put the toes at different heights, so the foot is measured from how it lies while it is stillest.
  const flat =
    foot[
      minBy(
        range(STEPS - 4),
        (step) => Math.abs(foot[step + 4] - foot[step]) + Math.abs(foot[step + 2] - foot[step]),
      ) ?? 0
    ];
  const leg =
    vec3.distance(poses[0]('LeftUpLeg'), poses[0]('LeftLeg')) +
    vec3.distance(poses[0]('LeftLeg'), poses[0]('LeftFoot'));
  const floor = Math.min(...poses.map((joint) => joint('LeftToeBase')[1]));
  const travelled = clip.travel
    ? clip.travel.speed * (end - start)
    : vec3.dot(vec3.sub(at(end)('Hips'), at(start)('Hips')), forward);
  return {
    seconds: end - start,
    length: travelled / leg,
    curves: {
      hip: poses.map((joint) => swing(joint, 'LeftUpLeg', 'LeftLeg')),
      knee: poses.map((joint) => bend(joint, 'LeftUpLeg', 'LeftLeg', 'LeftFoot')),
      ankle: poses.map((joint, step) => foot[step] - flat - swing(joint, 'LeftLeg', 'LeftFoot')),
      shoulder: poses.map((joint) => swing(joint, 'LeftArm', 'LeftForeArm')),
      elbow: poses.map((joint) => bend(joint, 'LeftArm', 'LeftForeArm', 'LeftHand')),
    },
    figures: poses.map((joint) =>
      LINES.map((line) =>
        line.map((name) => [
          vec3.dot(vec3.sub(joint(name), joint('Hips')), forward) / leg,
          (joint(name)[1] - floor) / leg,
        ]),
      ),
    ),
  };
}

/** The root mean square of the difference between two curves, in degrees. */
export function difference(a: readonly number[], b: readonly number[]): number {
  return Math.sqrt(mean(a.map((value, step) => (value - b[step]) ** 2)));
}
