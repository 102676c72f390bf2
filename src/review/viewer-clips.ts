// Measures each clip for the viewer: the box that holds it, and its readouts.

import { outerVertices } from '../audit/continuity.js';
import { keyRateTimes } from '../audit/frames.js';
import { rounded } from '../audit/report.js';
import { type Subject, verticesIn } from '../audit/subject.js';
import { boundsOf } from '../math/bounds.js';
import { type BodyMap, limbOf, SIDES, type Side } from '../model/body.js';
import { type Clip, samplePose } from '../model/clip.js';
import { type Pose, worldMatrices } from '../model/skeleton.js';
import { skinnerOfSome } from '../model/skinning.js';
import { angleReader, type JointAngles } from './readouts.js';
import type { Readout, ViewerClip } from './viewer-data.js';

const ANGLES: readonly (keyof JointAngles)[] = ['hip', 'knee', 'ankle', 'shoulder', 'elbow'];

function readoutOf(label: string, unit: Readout['unit'], valuesOf: (side: Side) => number[]): Readout {
  const [left, right] = SIDES.map((side) => valuesOf(side).map((value) => Math.round(10 * value) / 10));
  return { label, unit, left, right };
}

function readoutMaker(subject: Subject, body: BodyMap): (poses: Pose[]) => Readout[] {
  const { surface, rig, regions, floor = 0 } = subject;
  const anglesOf = angleReader(rig.skeleton, body);
  const [left, right] = SIDES.map((side) => {
    const foot = regions.ofBone[limbOf(body, 'leg', side).end];
    const vertices = verticesIn(subject, [foot]);
    return vertices.length ? skinnerOfSome(surface, rig, vertices) : undefined;
  });
  return (poses) => {
    const frames = poses.map((pose) => {
      const worlds = worldMatrices(rig.skeleton, pose);
      return { left: anglesOf(worlds, 'left'), right: anglesOf(worlds, 'right') };
    });
    const angles = ANGLES.map((joint) => readoutOf(joint, '°', (side) => frames.map((frame) => frame[side][joint])));
    if (!left || !right) return angles;
    const heightsOf = (side: Side): number[] =>
      poses.map((pose) => 1000 * (boundsOf({ left, right }[side].deform(pose).positions).min[1] - floor));
    return [...angles, readoutOf('sole', ' mm', heightsOf)];
  };
}

/** `animations` are all the clips of the GLB, in order. */
export function viewerClips(
  subject: Subject,
  body: BodyMap | undefined,
  clips: readonly Clip[],
  animations: readonly Clip[],
): ViewerClip[] {
  const outline = skinnerOfSome(subject.surface, subject.rig, outerVertices(subject));
  const readoutsOf = body ? readoutMaker(subject, body) : () => [];
  return clips.map((clip) => {
    const { name, duration, loop, travel, turn, rootMotion } = clip;
    const poses = keyRateTimes(clip).map((time) => samplePose(subject.rig.skeleton, clip, time));
    const corners = poses
      .map((pose) => boundsOf(outline.deform(pose).positions))
      .flatMap(({ min, max }) => [...min, ...max]);
    return {
      name,
      duration,
      loop,
      ...(!rootMotion && { travel, turn }),
      animation: animations.indexOf(clip),
      steps: Math.max(1, poses.length - 1),
      bounds: rounded(boundsOf(corners)),
      readouts: readoutsOf(poses),
    };
  });
}
