import { evenTimes } from '../audit/frames.js';
import { writeBvh } from '../formats/motion/write-bvh.js';
import { writeSmplArchive } from '../formats/motion/write-smpl.js';
import { writeVrma } from '../formats/motion/write-vrma.js';
import type { Asset } from '../model/character.js';
import { type Clip, samplePose } from '../model/clip.js';
import { InputError } from '../model/errors.js';
import { poseShapeBones } from '../model/smpl.js';
import { bakeClip } from '../motion/bake.js';
import { TPosed } from '../motion/t-pose.js';
import { findClip } from '../render/pictures.js';
import type { BoneMap } from '../rig/roles/bone-map.js';
import { roleBonesOf } from '../rig/roles/named.js';
import { isMotionFormat, type MotionFormat } from './export-formats.js';
import { smplPoses } from './export-smpl-motion.js';
import { standInFor } from './stand-in.js';

export interface ExportOptions {
  to: MotionFormat;
  /** The clip's name. It may be left out where there is only one. */
  clip?: string;
  /** Frames a second, as near as fits a whole number of them into the clip; 60 by default. */
  fps?: number;
  /** Its `target` overrides the roles that are found. */
  map?: BoneMap;
}

export interface Exported {
  bytes: Uint8Array;
  clip: string;
  frames: number;
  bones: number;
  warnings: string[];
}

const USUAL_RATE = 60;

function onlyClip({ clips }: Asset): Clip {
  if (clips.length === 1) return clips[0];
  if (clips.length === 0) throw new InputError('it has no clips to export; animate it first');
  throw new InputError(
    `it has ${clips.length} clips; choose one with --clip from ${clips.map(({ name }) => name).join(', ')}`,
  );
}

/** One clip of any rigged humanoid as a file of motion, whose rest pose is a T-pose that faces +Z. */
export function exportClip(asset: Asset, { to, clip: name, fps = USUAL_RATE, map }: ExportOptions): Exported {
  if (!isMotionFormat(to)) throw new InputError(`"${to}" is not a format of motion; choose bvh, vrma or npz`);
  if (!(fps >= 1 && fps <= 1000))
    throw new InputError(`the frame rate must be from 1 to 1000 frames a second, not ${fps}`);
  const own = name === undefined ? onlyClip(asset) : findClip(asset, name);
  const steps = Math.max(1, Math.round(own.duration * fps));
  const [times, duration] = [evenTimes(own, steps), own.duration || 1 / fps];
  // SMPL's pose blend shapes follow from the pose, so nothing is lost with them.
  const losesMorphs = own.morphTracks.length > 0 && !poseShapeBones(asset);
  const warnings = losesMorphs ? [`the clip "${own.name}" is written without its morph animation`] : [];
  const facts = { clip: own.name, frames: times.length, warnings };
  if (to === 'npz') {
    const frames = smplPoses(asset, own, times, map);
    return { ...facts, bytes: writeSmplArchive(frames, steps / duration), bones: frames[0].turns.length };
  }
  const { character, fromFile } = standInFor(asset, map?.target);
  const { skeleton } = character.rig;
  const clip = fromFile(own);
  const roles = Object.entries(roleBonesOf(skeleton, character.body));
  if (to === 'vrma' && !roles.some(([role]) => role === 'spine'))
    throw new InputError('it has no bone between its hips and its head, and VRM needs one; export it as BVH');
  // A VRMA player turns only the bones that have roles.
  const plain = new TPosed(character, to === 'vrma' ? (bone) => roles.some(([, each]) => each === bone) : undefined);
  const poses = times.map((time) => plain.poseOf(samplePose(skeleton, clip, time)));
  const nodes = Object.fromEntries(roles.map(([role, bone]) => [role, plain.originals.indexOf(bone)]));
  const bytes =
    to === 'bvh'
      ? writeBvh(plain.skeleton, poses, duration / steps)
      : writeVrma(
          plain.skeleton,
          { ...bakeClip(clip.name, plain.skeleton, poses, { ...clip, duration }), rootMotion: clip.rootMotion },
          nodes,
        );
  return { ...facts, bytes, bones: plain.originals.length };
}
