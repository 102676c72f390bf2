// Motion from the formats that store a scene: glTF, VRMA and FBX.
import type { Clip } from '../../model/clip.js';
import { InputError } from '../../model/errors.js';
import { flattenBones, flattenScene } from '../scene/flatten.js';
import type { Influences, Scene } from '../scene/scene.js';
import type { Recording } from './recording.js';

/** A skin on fewer bones than a body has is a prop, or a scrap that only makes an exporter keep the skeleton. */
const FEWEST_CARRIERS = 12;

function carriersOf({ skin, joints, weights }: Influences): number[] {
  const slots = new Set(Array.from(joints).filter((_, slot) => weights[slot] > 0));
  return [...slots].map((slot) => skin.joints[slot]);
}

/**
 * Exporters that count frames from 1 leave a gap before the first key, which a loop shows as a hitch. A track of one
 * key only holds a value, so its time says nothing.
 */
function fromFirstKey(clip: Clip): Clip {
  const start = clip.tracks.reduce(
    (first, { times }) => (times.length > 1 ? Math.min(first, times[0]) : first),
    Infinity,
  );
  if (!(start > 0 && start < clip.duration)) return clip;
  const tracks = clip.tracks.map((track) => ({
    ...track,
    times: track.times.map((time) => Math.max(0, time - start)),
  }));
  return { ...clip, tracks, duration: clip.duration - start };
}

export function recordingOf(scene: Scene): Recording {
  const clips = scene.clips
    .filter(({ tracks }) => tracks.length > 0)
    .map((clip) => fromFirstKey({ ...clip, morphTracks: [] }));
  if (clips.length === 0) throw new InputError('it has no clip that moves a bone; export it again with its animation');
  const parts = scene.parts
    .filter(({ influences }) => influences)
    .map((part) => ({ ...part, source: { ...part.source, material: undefined } }));
  // The skin only shows which bones are the body's, so what is amiss with it is no concern of the user's.
  const carriers = new Set(parts.flatMap(({ influences }) => (influences ? carriersOf(influences) : [])));
  const asset =
    carriers.size >= FEWEST_CARRIERS ? flattenScene({ ...scene, parts, clips }, () => undefined) : undefined;
  if (!asset?.rig) return { ...flattenBones({ ...scene, clips }), isStaged: true };
  const { skeleton, skin, boneRoles } = asset.rig;
  return { skeleton, boneRoles, clips: asset.clips, skinned: { surface: asset.mesh, skin }, isStaged: true };
}
