import { evenTimes } from '../audit/frames.js';
import { writeBvh } from '../formats/motion/write-bvh.js';
import { writeVrma } from '../formats/motion/write-vrma.js';
import type { Asset } from '../model/character.js';
import { type Clip, samplePose } from '../model/clip.js';
import { InputError } from '../model/errors.js';
import { bakeClip } from '../motion/bake.js';
import { TPosed } from '../motion/t-pose.js';
import { findClip } from '../render/pictures.js';
import type { BoneMap } from '../rig/roles/bone-map.js';
import { roleBonesOf } from '../rig/roles/named.js';
import type { MotionFormat } from './export-formats.js';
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
  if (to !== 'bvh' && to !== 'vrma') throw new InputError(`"${to}" is not a format of motion; choose bvh or vrma`);
  if (!(fps >= 1 && fps <= 1000))
    throw new InputError(`the frame rate must be from 1 to 1000 frames a second, not ${fps}`);
  const own = name === undefined ? onlyClip(asset) : findClip(asset, name);
  const { character, fromFile } = standInFor(asset, map?.target);
  const { skeleton } = character.rig;
  const clip = fromFile(own);
  const roles = Object.entries(roleBonesOf(skeleton, character.body));
  if (to === 'vrma' && !roles.some(([role]) => role === 'spine'))
    throw new InputError('it has no bone between its hips and its head, and VRM needs one; export it as BVH');
  // A VRMA player turns only the bones that have roles.
  const plain = new TPosed(character, to === 'vrma' ? (bone) => roles.some(([, each]) => each === bone) : undefined);
  const steps = Math.max(1, Math.round(clip.duration * fps));
  const duration = clip.duration || 1 / fps;
  const poses = evenTimes(clip, steps).map((time) => plain.poseOf(samplePose(skeleton, clip, time)));
  const nodes = Object.fromEntries(roles.map(([role, bone]) => [role, plain.originals.indexOf(bone)]));
  const bytes =
    to === 'bvh'
      ? writeBvh(plain.skeleton, poses, duration / steps)
      : writeVrma(
          plain.skeleton,
          { ...bakeClip(clip.name, plain.skeleton, poses, { ...clip, duration }), rootMotion: clip.rootMotion },
          nodes,
        );
  const warnings = own.morphTracks.length ? [`the clip "${own.name}" is written without its morph animation`] : [];
  return { bytes, clip: own.name, frames: poses.length, bones: plain.originals.length, warnings };
}
