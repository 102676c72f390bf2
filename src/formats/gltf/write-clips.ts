import type { GLTF } from '@gltf-transform/core';
import * as quat from '../../math/quat.js';
import { type Clip, type Keys, sampleKeys, type Track } from '../../model/clip.js';
import type { Skeleton } from '../../model/skeleton.js';
import type { GlbBuilder } from './builder.js';
import { playbackToExtras } from './clip-extras.js';

type Path = Track['path'] | 'weights';

const INTERPOLATIONS = { linear: undefined, step: 'STEP', cubic: 'CUBICSPLINE' } as const;
const TYPES = { translation: 'VEC3', rotation: 'VEC4', scale: 'VEC3', weights: 'SCALAR' } as const;
/** Values this short are mostly held poses, which recur from track to track and are worth storing once. */
const SHARED_VALUES = 16;
/** A clip whose keys end this near to its duration needs no extra key. */
const DURATION_TOLERANCE_SECONDS = 1e-5;

function unitRotations({ values, interpolation }: Keys): Float32Array {
  const unit = values.slice();
  const [first, step] = interpolation === 'cubic' ? [1, 3] : [0, 1];
  for (let at = first; 4 * at < unit.length; at += step) quat.write(unit, at, quat.normalize(quat.read(unit, at)));
  return unit;
}

/** glTF allows no spline of one key. */
function withoutLoneSpline(keys: Keys): Keys {
  if (keys.interpolation !== 'cubic' || keys.times.length > 1) return keys;
  return { times: keys.times, values: Float32Array.from(sampleKeys(keys, 0)), interpolation: 'linear' };
}

function writeSampler(builder: GlbBuilder, given: Keys, path: Path): GLTF.IAnimationSampler {
  const keys = withoutLoneSpline(given);
  const values = path === 'rotation' ? unitRotations(keys) : keys.values;
  const addValues = (): number => builder.addAccessor(values, TYPES[path]);
  return {
    input: builder.once(`times ${keys.times}`, () => builder.addAccessor(keys.times, 'SCALAR', { bounded: true })),
    output: values.length <= SHARED_VALUES ? builder.once(`${path} ${values}`, addValues) : addValues(),
    interpolation: INTERPOLATIONS[keys.interpolation],
  };
}

/** glTF has no duration but that of the keys, so a clip that ends in stillness holds one track to its end. */
function tracksToEnd({ tracks, morphTracks, duration }: Clip, skeleton: Skeleton): Track[] {
  const reachesEnd = ({ times }: Keys): boolean => times[times.length - 1] >= duration - DURATION_TOLERANCE_SECONDS;
  if ([...tracks, ...morphTracks].some(reachesEnd)) return tracks;
  const atRest: Track = {
    bone: 0,
    path: 'translation',
    times: Float32Array.of(0),
    values: skeleton.rest.translations.slice(0, 3),
    interpolation: 'linear',
  };
  const [first = atRest, ...others] = tracks;
  if (reachesEnd(first)) return [first];
  const last = sampleKeys(first, Infinity);
  const still = last.map(() => 0);
  const values = Float32Array.from([
    ...first.values,
    ...(first.interpolation === 'cubic' ? [...still, ...last, ...still] : last),
  ]);
  if (first.interpolation === 'cubic') values.set(still, first.values.length - still.length);
  return [{ ...first, times: Float32Array.from([...first.times, duration]), values }, ...others];
}

/** Adds an animation. Bones must be the first nodes of the file; `partNodes` gives the node of each part. */
export function writeClip(builder: GlbBuilder, clip: Clip, skeleton: Skeleton, partNodes: number[]): void {
  const driven = [
    ...tracksToEnd(clip, skeleton).map((keys) => ({ keys, node: keys.bone, path: keys.path })),
    ...clip.morphTracks.map((keys) => ({ keys, node: partNodes[keys.part], path: 'weights' as const })),
  ];
  builder.add('animations', {
    name: clip.name,
    channels: driven.map(({ node, path }, sampler) => ({ sampler, target: { node, path } })),
    samplers: driven.map(({ keys, path }) => writeSampler(builder, keys, path)),
    extras: playbackToExtras(clip),
  });
}
