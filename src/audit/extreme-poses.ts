// The extreme poses of one rig, and how well a skin bears them.
import type { BodyMap } from '../model/body.js';
import { pickValues, type Surface, triangleCount } from '../model/mesh.js';
import { type NamedPose, Poser } from '../model/poser.js';
import type { Skeleton } from '../model/skeleton.js';
import { pickWeights, type Skin } from '../model/skin.js';
import { Skinner } from '../model/skinning.js';
import { DistortionMeter } from './distortion.js';
import { extremePostures } from './extreme-postures.js';

export interface PoseScore {
  name: string;
  /** The percent of faces that are crushed, stretched or sheared. */
  distorted: number;
}

/** A larger surface is sampled. With this many faces, a score of 2 % has a standard error of 0.06 points. */
const MOST_FACES = 60_000;
const GOLDEN_SHARE = (Math.sqrt(5) - 1) / 2;

/** The ten poses, for a humanoid that stands on Y = 0 and faces +Z. */
export function extremePoses(skeleton: Skeleton, body: BodyMap): NamedPose[] {
  const poser = new Poser(skeleton, body);
  return Object.entries(extremePostures(poser)).map(([name, posture]) => ({ name, pose: poser.pose(posture) }));
}

/**
 * The corners of one face from each of `MOST_FACES` equal runs. Its place in the run varies, so as not to beat with a
 * regular grid.
 */
function sampledCorners(surface: Surface): Uint32Array {
  const run = triangleCount(surface) / MOST_FACES;
  return new Uint32Array(3 * MOST_FACES).map((_, corner) => {
    const pick = Math.floor(corner / 3);
    const face = Math.floor(run * (pick + ((pick * GOLDEN_SHARE) % 1)));
    return surface.indices[3 * face + (corner % 3)];
  });
}

/** Scores the skins of one surface in each extreme pose, under linear skinning, and all on the same faces. */
export function extremePoseScorer(surface: Surface, skeleton: Skeleton, body: BodyMap): (skin: Skin) => PoseScore[] {
  const corners = triangleCount(surface) > MOST_FACES ? sampledCorners(surface) : undefined;
  const { positions, indices } = corners
    ? { positions: pickValues(surface.positions, corners), indices: corners.map((_, corner) => corner) }
    : surface;
  const [meter, poses] = [new DistortionMeter({ positions, indices }), extremePoses(skeleton, body)];
  return (skin) => {
    const skinner = new Skinner({ positions }, corners ? pickWeights(skin, corners) : skin, skeleton);
    return poses.map(({ name, pose }) => ({
      name,
      distorted: 100 * meter.measure(skinner.deform(pose).positions).distorted,
    }));
  };
}

export function scoreExtremePoses(surface: Surface, skeleton: Skeleton, skin: Skin, body: BodyMap): PoseScore[] {
  return extremePoseScorer(surface, skeleton, body)(skin);
}
