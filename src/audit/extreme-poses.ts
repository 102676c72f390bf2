// The extreme poses of one rig, and how well a skin bears them.
import type { BodyMap } from '../model/body.js';
import { type Surface, triangleCount } from '../model/mesh.js';
import { type NamedPose, Poser } from '../model/poser.js';
import type { Skeleton } from '../model/skeleton.js';
import { emptySkin, MAX_INFLUENCES, type Skin } from '../model/skin.js';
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

/** One face from each of `MOST_FACES` equal runs. Its place in the run varies, so as not to beat with a regular grid. */
function sampleFaces(surface: Surface, skin: Skin): { surface: Surface; skin: Skin } {
  const run = triangleCount(surface) / MOST_FACES;
  if (run <= 1) return { surface, skin };
  const indices = Uint32Array.from({ length: 3 * MOST_FACES }, (_, corner) => corner);
  const positions = new Float32Array(3 * indices.length);
  const sampled = emptySkin(indices.length);
  for (let corner = 0; corner < indices.length; corner++) {
    const pick = Math.floor(corner / 3);
    const face = Math.floor(run * (pick + ((pick * GOLDEN_SHARE) % 1)));
    const vertex = surface.indices[3 * face + (corner % 3)];
    for (let axis = 0; axis < 3; axis++) positions[3 * corner + axis] = surface.positions[3 * vertex + axis];
    for (let slot = 0; slot < MAX_INFLUENCES; slot++) {
      sampled.joints[MAX_INFLUENCES * corner + slot] = skin.joints[MAX_INFLUENCES * vertex + slot];
      sampled.weights[MAX_INFLUENCES * corner + slot] = skin.weights[MAX_INFLUENCES * vertex + slot];
    }
  }
  return { surface: { positions, indices }, skin: sampled };
}

/** Scores a skin in each extreme pose, under linear skinning. All skins of one surface are scored on the same faces. */
export function scoreExtremePoses(surface: Surface, skeleton: Skeleton, skin: Skin, body: BodyMap): PoseScore[] {
  const sample = sampleFaces(surface, skin);
  const meter = new DistortionMeter(sample.surface);
  const skinner = new Skinner({ positions: sample.surface.positions }, sample.skin, skeleton);
  return extremePoses(skeleton, body).map(({ name, pose }) => ({
    name,
    distorted: 100 * meter.measure(skinner.deform(pose).positions).distorted,
  }));
}
