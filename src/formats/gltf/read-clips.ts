import type { Animation, AnimationSampler, Node } from '@gltf-transform/core';
import * as quat from '../../math/quat.js';
import type { Clip, Keys, MorphTrack, Track } from '../../model/clip.js';
import { InputError } from '../../model/errors.js';
import { EXPORT_AGAIN, type Warn } from '../format.js';
import { endsAsItStarts } from '../scene/looping.js';
import type { ScenePart } from '../scene/scene.js';
import { playbackFromExtras } from './clip-extras.js';
import { floatsOf } from './document.js';

const PATHS: readonly unknown[] = ['translation', 'rotation', 'scale', 'weights'];
/** Quantised rotations are this near to a length of 1. */
const UNIT_TOLERANCE = 0.01;
const INTERPOLATIONS = { LINEAR: 'linear', STEP: 'step', CUBICSPLINE: 'cubic' } as const;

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

/** A rotation of another length would scale its bone. A spline's tangents may have any length. */
function withUnitTurns(keys: Keys): Keys {
  const [first, step] = keys.interpolation === 'cubic' ? [1, 3] : [0, 1];
  let { values } = keys;
  for (let at = first; 4 * at < values.length; at += step) {
    const turn = quat.read(values, at);
    if (Math.abs(quat.dot(turn, turn) - 1) < UNIT_TOLERANCE) continue;
    if (values === keys.values) values = values.slice();
    quat.write(values, at, quat.normalize(turn));
  }
  return { ...keys, values };
}

function readClip(animation: Animation, name: string, nodes: Map<Node, number>, parts: ScenePart[], warn: Warn): Clip {
  const tracks = new Map<string, Track>();
  const morphTracks = new Map<number, MorphTrack>();
  for (const channel of animation.listChannels()) {
    const [target, path, sampler] = [channel.getTargetNode(), channel.getTargetPath(), channel.getSampler()];
    const bone = target ? nodes.get(target) : undefined;
    if (bone === undefined || !path || !PATHS.includes(path)) {
      warn('animation of anything but nodes and morphs was left out');
    } else if (path === 'weights') {
      parts.forEach(({ node, source: { morphs = [] } }, part) => {
        if (node === bone && morphs.length > 0)
          morphTracks.set(part, { part, ...readKeys(sampler, morphs.length, name) });
      });
    } else {
      tracks.set(`${bone} ${path}`, {
        bone,
        path,
        ...(path === 'rotation' ? withUnitTurns(readKeys(sampler, 4, name)) : readKeys(sampler, 3, name)),
      });
    }
  }
  const all = [...tracks.values(), ...morphTracks.values()];
  const duration = all.reduce((latest, { times }) => Math.max(latest, times[times.length - 1]), 0);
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
