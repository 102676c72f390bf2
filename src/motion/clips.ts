import type { Task } from '../kernels/pool.js';
import type { Character } from '../model/character.js';
import type { Clip } from '../model/clip.js';
import { InputError } from '../model/errors.js';

import { makeRoomForArms } from './arm-room.js';
import { bakeLoop, type Take } from './bake.js';
import { Figure } from './figure.js';
import { gaitTake } from './gait.js';
import { RUN, WALK } from './gaits.js';
import { IDLE, idleTake } from './idle.js';
import { lowestOf } from './planting.js';

const TAKES = {
  idle: (figure: Figure): Take => idleTake(figure, IDLE),
  walk: (figure: Figure): Take => gaitTake(figure, WALK),
  run: (figure: Figure): Take => gaitTake(figure, RUN),
};

export type ClipName = keyof typeof TAKES;

export const CLIP_NAMES = Object.keys(TAKES) as readonly ClipName[];

export interface ClipOptions {
  /** Which clips to make, in this order. All of them by default. */
  names?: readonly ClipName[];
}

export interface GeneratedClips {
  clips: Clip[];
  /** What is doubtful about them, each in a sentence that names its clip. */
  warnings: string[];
}

/** Shares of body height that earn a warning: skin under the floor, and an arm in the body. */
const SINKING_LIMIT = 0.003;
const OVERLAP_LIMIT = 0.01;

/** Finishes any take as a clip: makes room for its arms, in place, then keys it. */
export function finishTake(figure: Figure, name: string, take: Take): { clip: Clip; warnings: string[] } {
  const overlap = makeRoomForArms(figure, take.frames);
  const poses = take.frames.map((frame) => figure.poser.pose(frame));
  const sinking = Math.max(...poses.map((pose) => -lowestOf(figure.skinner.deform(pose).positions)));
  const centimetres = (metres: number): string => `${(100 * metres).toFixed(1)} cm`;
  const warnings: string[] = [];
  if (sinking > SINKING_LIMIT * figure.height)
    warnings.push(
      `${name}: a hem, a tail or other skin that is not a shoe goes ${centimetres(sinking)} under the floor`,
    );
  if (overlap > OVERLAP_LIMIT * figure.height)
    warnings.push(
      `${name}: the body or its clothes are too wide for the arms, which may go ${centimetres(overlap)} into them`,
    );
  return { clip: bakeLoop(name, figure.character.rig.skeleton, poses, take), warnings };
}

/** Makes looping, in-place clips for a humanoid's own proportions. No clip depends on which others are made with it. */
export function generateClips(character: Character, { names = CLIP_NAMES }: ClipOptions = {}): GeneratedClips {
  const unknown = names.find((name) => !CLIP_NAMES.includes(name));
  if (unknown !== undefined)
    throw new InputError(`there is no clip named "${unknown}": choose from ${CLIP_NAMES.join(', ')}`);
  const figure = new Figure(character);
  const finished = names.map((name) => finishTake(figure, name, TAKES[name](figure)));
  return { clips: finished.map(({ clip }) => clip), warnings: finished.flatMap(({ warnings }) => warnings) };
}

/** `generateClips` for a pool: give each worker some of the names. */
export const generateClipsTask: Task<{ character: Character } & ClipOptions, GeneratedClips> = {
  name: 'generate-clips',
  run: ({ character, names }) => generateClips(character, { names }),
};
