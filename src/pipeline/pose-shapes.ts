// Engines and viewers know nothing of SMPL, so its clips carry the weights of its pose blend shapes as morph tracks.
import { frameTimes } from '../audit/frames.js';
import type { Asset } from '../model/character.js';
import { type Clip, type MorphTrack, sampleKeys, samplePose } from '../model/clip.js';
import { isPoseMorph, poseMorphWeights, poseShapeBones } from '../model/smpl.js';

/** Any other asset's clip is as it was, and so is a layer, whose pose depends on the clip under it. */
export function withPoseShapes(asset: Pick<Asset, 'mesh' | 'rig'>, clip: Clip): Clip {
  const { mesh, rig } = asset;
  if (!rig || !poseShapeBones(asset) || clip.layer) return clip;
  const times = frameTimes(clip);
  const weights = times.map((time) => poseMorphWeights(asset, samplePose(rig.skeleton, clip, time)));
  const morphTracks = mesh.parts.flatMap(({ morphs }, part): MorphTrack[] => {
    const own = clip.morphTracks.find((track) => track.part === part);
    if (!morphs.some(isPoseMorph)) return own ? [own] : [];
    const values = new Float32Array(times.length * morphs.length);
    times.forEach((time, key) => {
      const others = own && sampleKeys(own, time);
      const row = morphs.map(({ name, weight }, at) => weights[key].get(name) ?? others?.[at] ?? weight);
      values.set(row, key * morphs.length);
    });
    return [{ part, times: Float32Array.from(times), values, interpolation: 'linear' }];
  });
  return { ...clip, morphTracks };
}
