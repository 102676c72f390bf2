import type { Animation, AnimationSampler, Node } from '@gltf-transform/core';
import * as quat from '../../math/quat.js';
import { DEGREE } from '../../math/scalar.js';
import { type Clip, type Keys, type MorphTrack, sampleKeys, type Track } from '../../model/clip.js';
import { InputError } from '../../model/errors.js';
import { EXPORT_AGAIN, type Warn } from '../format.js';
import type { ScenePart } from '../scene/scene.js';
import { playbackFromExtras } from './clip-extras.js';
import { floatsOf } from './document.js';

const INTERPOLATIONS = { LINEAR: 'linear', STEP: 'step', CUBICSPLINE: 'cubic' } as const;
/** A clip loops when every bone ends within this of the way it was turned at the start. */
const LOOP_ANGLE = 1 * DEGREE;
/** And when every other value ends within this share of its largest size from where it started. */
const LOOP_SHARE = 0.01;

/** Keys with `width` numbers a value. Of keys at one time, which glTF forbids but exporters write, the last is kept. */
function readKeys(sampler: AnimationSampler | null, width: number, clip: string): Keys {
  const [input, output] = [sampler?.getInput(), sampler?.getOutput()];
  const damaged = (): InputError => new InputError(`clip "${clip}" has damaged keys; ${EXPORT_AGAIN}`);
  if (!sampler || !input || !output) throw damaged();
  const [times, values] = [floatsOf(input), floatsOf(output)];
  const interpolation = INTERPOLATIONS[sampler.getInterpolation()] ?? 'linear';
  const stride = width * (interpolation === 'cubic' ? 3 : 1);
  if (times.length === 0 || values.length !== stride * times.length || !values.every(Number.isFinite)) throw damaged();
  if (times.some((time, key) => !Number.isFinite(time) || time < times[key - 1])) throw damaged();
  const fromZero = times.map((time) => Math.max(0, time));
  const kept = (key: number): boolean => fromZero[key] !== fromZero[key + 1];
  if (fromZero.every((_, key) => kept(key))) return { times: fromZero, values, interpolation };
  return {
    times: fromZero.filter((_, key) => kept(key)),
    values: values.filter((_, at) => kept(Math.floor(at / stride))),
    interpolation,
  };
}

function endsAsItStarts(keys: Track | MorphTrack): boolean {
  const [first, last] = [sampleKeys(keys, 0), sampleKeys(keys, Infinity)];
  if ('path' in keys && keys.path === 'rotation') {
    const [from, to] = [first, last].map((value) => quat.normalize(quat.read(value, 0)));
    return Math.abs(quat.dot(from, to)) >= Math.cos(LOOP_ANGLE / 2);
  }
  const size = keys.values.reduce((largest, value) => Math.max(largest, Math.abs(value)), 0);
  // Below a micrometre or so, a value is only an exporter's rounding of zero.
  return first.every((value, at) => Math.abs(value - last[at]) <= LOOP_SHARE * size + 1e-5);
}

function readClip(animation: Animation, name: string, nodes: Map<Node, number>, parts: ScenePart[], warn: Warn): Clip {
  const tracks = new Map<string, Track>();
  const morphTracks = new Map<number, MorphTrack>();
  for (const channel of animation.listChannels()) {
    const [target, path, sampler] = [channel.getTargetNode(), channel.getTargetPath(), channel.getSampler()];
    const bone = target ? nodes.get(target) : undefined;
    if (bone === undefined || !path) {
      warn('animation of anything but nodes and morphs was left out');
    } else if (path === 'weights') {
      parts.forEach(({ node, source: { morphs = [] } }, part) => {
        if (node === bone && morphs.length > 0)
          morphTracks.set(part, { part, ...readKeys(sampler, morphs.length, name) });
      });
    } else {
      tracks.set(`${bone} ${path}`, { bone, path, ...readKeys(sampler, path === 'rotation' ? 4 : 3, name) });
    }
  }
  const all = [...tracks.values(), ...morphTracks.values()];
  const duration = Math.max(0, ...all.map(({ times }) => times[times.length - 1]));
  const playback = playbackFromExtras(animation.getExtras(), warn) ?? {
    loop: duration > 0 && all.every(endsAsItStarts),
  };
  return { name, duration, ...playback, tracks: [...tracks.values()], morphTracks: [...morphTracks.values()] };
}

/** The animations that move anything, with tracks by node index. */
export function readClips(animations: Animation[], nodes: Map<Node, number>, parts: ScenePart[], warn: Warn): Clip[] {
  return animations
    .map((animation, index) => readClip(animation, animation.getName() || `clip_${index}`, nodes, parts, warn))
    .filter((clip) => clip.tracks.length + clip.morphTracks.length > 0);
}
