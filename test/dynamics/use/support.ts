// The tube as a character's file holds it, and a model of it that has had a few steps of training.
import { settingsOf } from '../../../src/dynamics/settings.js';
import { trainModel } from '../../../src/dynamics/training/train.js';
import { range } from '../../../src/math/scalar.js';
import { assembleMesh } from '../../../src/model/assemble.js';
import type { Clip } from '../../../src/model/clip.js';
import { bakeClip } from '../../../src/motion/bake.js';
import { swaying, TUBE, tubeCapture } from '../tube.js';

const NET = { width: 8, blocks: 0, radius: 1, dense: false };
let model: ReturnType<typeof trainModel> | undefined;

export function tubeModel() {
  const steps = { coarse: 120, fine: 2, texture: 10 };
  const settings = { nodes: 24, coarse: NET, fine: NET, texture: { side: 8, widths: [8] }, cameras: 2, steps };
  model ??= trainModel(tubeCapture(), settingsOf('small', settings));
  return model;
}

/** `swaying` comes round in 2π seconds. */
function swayingClip(name: string, duration: number, loop: boolean): Clip {
  const poses = range(61).map((key) => swaying(((loop ? 2 * Math.PI : duration) * key) / 60));
  return bakeClip(name, TUBE.skeleton, poses, { duration, loop });
}

export function tubeAsset() {
  const { positions, indices, skeleton, skin } = TUBE;
  const pucker = { name: 'pucker', weight: 0, positions: positions.map((value, at) => (at % 3 ? 0 : -value / 9)) };
  const travel = { speed: 1.2, direction: [0, 0, 1] as const };
  const own = {
    times: Float32Array.of(0, 0.55, 1),
    values: Float32Array.of(0, 1, 0),
    interpolation: 'linear' as const,
  };
  return {
    mesh: assembleMesh([{ name: 'tube', positions, indices, morphs: [pucker] }]),
    rig: { skeleton, skin, skinJoints: [0, 1] },
    clips: [
      { ...swayingClip('round', 4, true), travel },
      { ...swayingClip('once', 1, false), morphTracks: [{ part: 0, ...own }] },
    ],
  };
}

export function farthest(one: ArrayLike<number>, other: ArrayLike<number>): number {
  return Math.max(...Array.from(one, (value, at) => Math.abs(value - other[at])));
}
