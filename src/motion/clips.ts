import type { Task } from '../kernels/pool.js';
import type { Character } from '../model/character.js';
import type { Clip } from '../model/clip.js';
import { InputError } from '../model/errors.js';
import { centimetres, withArticle } from '../model/words.js';
import { ArmRoom } from './arm-room.js';
import { bakeCarried } from './bake.js';
import { Animal } from './creature/animal.js';
import { CreatureFinisher } from './creature/finish.js';
import { type Abilities, repertoireOf } from './creature/repertoire.js';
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
  names?: readonly string[];
  /** For a humanoid only. */
  style?: StyleOption;
  /** Puts each clip's travel and turn on the root bone. By default clips stay in place, and a game carries them. */
  rootMotion?: boolean;
}

export interface GeneratedClips {
  clips: Clip[];
  /** What is doubtful about them, each in a sentence that names its clip. */
  warnings: string[];
  /** A creature's true speeds and other figures, for each way in which it moves. */
  abilities?: Abilities;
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

  /** Makes room for a take's limbs, in place. Returns how many metres deep an arm still lies in the body. */
  clear(take: Take): number {
    for (const arm of take.frames.flatMap(({ arms }) => Object.values(arms)))
      arm.bend = holdWithin(arm.bend, this.figure.limits.elbow);
    this.legRoom.clear(take);
    return this.armRoom.clear(take);
  }

  /** Clears a take, and keys it. */
  finish(name: string, take: Take, rootMotion = false): { clip: Clip; warnings: string[] } {
    const { figure } = this;
    const { skeleton } = figure.character.rig;
    const overlap = this.clear(take);
    const poses = closedFrames(take).map((frame) => figure.poser.pose(frame));
    const sinking = Math.max(...poses.map((pose) => -lowestOf(figure.skinner.deform(pose).positions)));
    const warnings: string[] = [];
    if (sinking > SINKING_LIMIT * figure.height)
      warnings.push(
        `${name}: a hem, a tail or other skin that is not a shoe goes ${centimetres(sinking)} under the floor`,
      );
    if (overlap > OVERLAP_LIMIT * figure.height)
      warnings.push(
        `${name}: the body or its clothes are too wide for the arms, which may go ${centimetres(overlap)} into them`,
      );

    return { clip: { ...bakeCarried(name, skeleton, poses, take, rootMotion), phases: phasesOf(take) }, warnings };
  }
}

function chosen<Name extends string>(known: readonly Name[], names: readonly string[] = known): Name[] {
  return names.map((name) => {
    const found = known.find((each) => each === name);
    if (!found)
      throw new InputError(
        `there is no clip named "${name}": ${known.length ? `choose from ${known.join(', ')}` : 'a prop has none'}`,
      );
    return found;
  });
}

function creatureClips(character: Character, { names, style, rootMotion }: ClipOptions): GeneratedClips {
  const { plan } = character.body;
  if (style !== undefined)
    throw new InputError(`a style is a person's way of moving, and this is ${withArticle(plan)}; leave out --style`);
  const animal = new Animal(character);
  const [{ acts, facts }, finisher] = [repertoireOf(animal), new CreatureFinisher(animal)];
  const clips = chosen(Object.keys(acts), names).map((name) => finisher.finish(name, acts[name], rootMotion));
  return { clips, warnings: [], abilities: facts };
}

/** Makes clips for a body's own plan and proportions. No clip depends on which others are made with it. */
export function generateClips(character: Character, options: ClipOptions = {}): GeneratedClips {
  const { style, rootMotion } = options;
  if (character.body.plan !== 'humanoid') return creatureClips(character, options);
  const names = chosen(CLIP_NAMES, options.names);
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
