import type { Task } from '../kernels/pool.js';
import type { Character } from '../model/character.js';
import { type Clip, carriedPose } from '../model/clip.js';
import { InputError } from '../model/errors.js';
import { ArmRoom } from './arm-room.js';
import { bakeClip } from './bake.js';
import { Figure } from './figure.js';
import { LegRoom } from './leg-room.js';
import { holdWithin } from './limits.js';
import { lowestOf } from './planting.js';
import { CLIP_NAMES, type ClipName, Repertoire, SINKING_LIMIT } from './repertoire.js';
import { resolveStyle, type StyleOption } from './style.js';
import { closedFrames, phasesOf, type Take } from './take.js';

export { CLIP_NAMES, type ClipName };

export interface ClipOptions {
  /** Which clips to make, in this order. All of them by default. */
  names?: readonly ClipName[];
  style?: StyleOption;
  /** Puts each clip's travel and turn on the root bone. By default clips stay in place, and a game carries them. */
  rootMotion?: boolean;
}

export interface GeneratedClips {
  clips: Clip[];
  /** What is doubtful about them, each in a sentence that names its clip. */
  warnings: string[];
}

/** The share of body height that an arm may lie in the body without a warning. */
const OVERLAP_LIMIT = 0.01;

/** Turns takes of one figure into clips. */
export class Finisher {
  private readonly legRoom: LegRoom;
  private readonly armRoom: ArmRoom;

  constructor(private readonly figure: Figure) {
    this.legRoom = new LegRoom(figure);
    this.armRoom = new ArmRoom(figure);
  }

  /** Makes room for a take's limbs, in place, and keys it. */
  finish(name: string, take: Take, rootMotion = false): { clip: Clip; warnings: string[] } {
    const { figure } = this;
    const { skeleton } = figure.character.rig;
    for (const arm of take.frames.flatMap(({ arms }) => Object.values(arms)))
      arm.bend = holdWithin(arm.bend, figure.limits.elbow);
    this.legRoom.clear(take);
    const overlap = this.armRoom.clear(take);
    const poses = closedFrames(take).map((frame) => figure.poser.pose(frame));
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

    const carries = rootMotion && (take.travel !== undefined || take.turn !== undefined);
    const carried = (): typeof poses =>
      poses.map((pose, key) => carriedPose(skeleton, pose, take, (take.duration * key) / (poses.length - 1)));
    const clip = bakeClip(name, skeleton, carries ? carried() : poses, take);
    return { clip: { ...clip, phases: phasesOf(take), ...(carries && { rootMotion }) }, warnings };
  }
}

/** Makes clips for a humanoid's own proportions. No clip depends on which others are made with it. */
export function generateClips(character: Character, options: ClipOptions = {}): GeneratedClips {
  const { names = CLIP_NAMES, style, rootMotion } = options;
  const unknown = names.find((name) => !CLIP_NAMES.includes(name));
  if (unknown !== undefined)
    throw new InputError(`there is no clip named "${unknown}": choose from ${CLIP_NAMES.join(', ')}`);
  const figure = new Figure(character);
  const [repertoire, finisher] = [new Repertoire(figure, resolveStyle(style)), new Finisher(figure)];
  const finished = names.map((name) => finisher.finish(name, repertoire.take(name), rootMotion));
  return { clips: finished.map(({ clip }) => clip), warnings: finished.flatMap(({ warnings }) => warnings) };
}

/** `generateClips` for a pool: give each worker some of the names. */
export const generateClipsTask: Task<{ character: Character } & ClipOptions, GeneratedClips> = {
  name: 'generate-clips',
  run: ({ character, ...options }) => generateClips(character, options),
};
