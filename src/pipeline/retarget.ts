// Files of motion become clips of a character.
import type { Motion } from '../formats/motion/read.js';
import { clipNameOf } from '../formats/motion/recording.js';
import * as mat4 from '../math/mat4.js';
import { DEGREE, sum } from '../math/scalar.js';
import type { Asset, Character } from '../model/character.js';
import type { Clip } from '../model/clip.js';
import { InputError, namingFile } from '../model/errors.js';
import { NO_BONE } from '../model/skeleton.js';
import { transformClip } from '../model/transform.js';
import { withArticle } from '../model/words.js';
import { KeyReducer } from '../motion/reduce-keys.js';
import { Performer, type StanceSource } from '../motion/retarget/performer.js';
import { type ClipChoices, Retargeter } from '../motion/retarget/retarget.js';
import { findClip } from '../render/pictures.js';
import type { BoneMap } from '../rig/roles/bone-map.js';
import { roleNamesOf } from '../rig/roles/named.js';
import type { Axis } from '../rig/stance/axes.js';
import { clipsBeside } from './animate.js';
import { clipByNames, isKeyedOn, lostKeyWarnings } from './keyed.js';
import { withPoseShapes } from './pose-shapes.js';
import { type ProgressOptions, runStage } from './progress.js';
import { keepCreature, keepRig, PROP_BODY } from './rig.js';
import { standInFor } from './stand-in.js';

export interface AnimateOptions extends ClipChoices, ProgressOptions {
  /** The name of the one clip to take from the file of motion. All of them by default. */
  clip?: string;
  /** What to call it. By default a file's only clip is named after the file, and others keep their names. */
  name?: string;
  /** Overrides the roles that are found. */
  map?: BoneMap;
  /** The motion's axis that points up. Found from the motion by default. */
  motionUp?: Axis;
  /** Millimetres by which dropping keys may move the skin; 3 by default. */
  tolerance?: number;
  /** What to call the character in messages. */
  title?: string;
}

export interface ClipReport {
  name: string;
  /** Seconds: its length, the stretch of the source that it covers, and any stance before the source's motion. */
  duration: number;
  from: number;
  to: number;
  lead: number;
  loop: boolean;
  /** Metres a second, and degrees to the left, where the clip travels or turns evenly. */
  speed?: number;
  turn?: number;
  /** Whether the clip itself makes its travel. */
  rootMotion: boolean;
  /** In all its tracks together. */
  keys: number;
}

export interface AnimationReport {
  clips: ClipReport[];
  /** The bone that plays each role, on both sides. */
  map: Required<BoneMap>;
  /** The bone that carries travel. Without one it is on the hips. */
  root?: string;
  /** What was found of the motion: its up, where its plain stance was seen, and whether its fingers move. */
  source: { up: Axis; stance: StanceSource; fingers: boolean };
}

export interface Animated extends AnimationReport {
  /** As it was given, in its own axes and units, with the new clips after its own. */
  asset: Asset;
  warnings: string[];
}

/** Millimetres. A shoe that wanders by more than the second between keys is seen to slip. */
const USUAL_TOLERANCE = 3;
const FOOT_TOLERANCE = 0.5;

/** For each bone, its tolerance in units of `unit` metres. */
function tolerancesOf(feet: readonly number[], millimetres: number, unit: number): (bone: number) => number {
  return (bone) => (feet.includes(bone) ? Math.min(millimetres, FOOT_TOLERANCE) : millimetres) / 1000 / unit;
}

function feetOf({ body }: Character): number[] {
  return body.limbs.flatMap(({ kind, end, toe }) => (kind === 'leg' ? [end, toe] : []));
}

/** The clips to take from a file, each with its new name. */
function chosenClips(
  { name: file, recording }: Motion,
  { clip, name }: AnimateOptions = {},
): { source: Clip; name: string }[] {
  const clips = clip === undefined ? recording.clips : [findClip(recording, clip)];
  if (name?.trim() === '') throw new InputError('the name of a clip cannot be empty');
  if (name !== undefined && clips.length > 1)
    throw new InputError(
      `it has ${clips.length} clips and --name names one; choose it with --clip from ${clips.map((each) => each.name).join(', ')}`,
    );
  return clips.map((source) => ({
    source,
    name: name ?? (recording.clips.length === 1 && !recording.isKeyed ? clipNameOf(file) : source.name),
  }));
}

/** Whether a file of motion is a keyed clip that goes onto a character by its bones' names, and is not retargeted. */
function goesByNames({ recording }: Motion, character: Character): boolean {
  const areHumanoids = recording.boneRoles !== undefined && character.body.plan === 'humanoid';
  return !!recording.isKeyed && (!areHumanoids || isKeyedOn(recording, character));
}

/** Undefined where the motion must be retargeted, or an option asks for what only that does. */
function animatedByNames(asset: Asset, motion: Motion, name: string, options: AnimateOptions): Animated | undefined {
  const { loop, inPlace, map, motionUp } = options;
  if (!motion.recording.isKeyed || !asset.rig) return undefined;
  const kept = keepCreature(asset) ?? keepRig(asset, {});
  const { character, toModel } =
    'problem' in kept ? { character: { ...asset, rig: asset.rig, body: PROP_BODY }, toModel: mat4.IDENTITY } : kept;
  const fits = 'problem' in kept ? isKeyedOn(motion.recording, character) : goesByNames(motion, character);
  if (!fits || loop || inPlace !== undefined || map || motionUp) return undefined;
  const { skeleton } = character.rig;
  const clip = transformClip(clipByNames(motion.recording, skeleton, name), skeleton, mat4.invert(toModel));
  const own = clipsBeside(asset.clips, [clip]);
  const { duration } = clip;
  const keys = sum(clip.tracks.map(({ times }) => times.length));
  const roles = character.body.plan === 'humanoid' ? roleNamesOf(skeleton, character.body) : {};
  return {
    asset: { ...asset, clips: [...own.clips, withPoseShapes(asset, clip)] },
    clips: [{ name, duration, from: 0, to: duration, lead: 0, loop: clip.loop, rootMotion: false, keys }],
    map: { source: roles, target: roles },
    source: { up: '+Y', stance: 'rest pose', fingers: character.body.limbs.some(({ digits }) => digits.length > 0) },
    warnings: [...motion.warnings, ...own.warnings],
  };
}

/**
 * Adds the clips of a file of motion to any rigged humanoid, or a keyed clip to any body that has its bones. Its mesh,
 * skeleton, axes and units stay as they are.
 */
export async function animateAsset(asset: Asset, motion: Motion, options: AnimateOptions = {}): Promise<Animated> {
  const { map, tolerance = USUAL_TOLERANCE, title = 'the character' } = options;
  if (!(tolerance >= 0)) throw new InputError(`the tolerance must be 0 millimetres or more, not ${tolerance}`);
  const chosen = await namingFile(motion.name, () => chosenClips(motion, options));
  const exact = await namingFile(motion.name, () => animatedByNames(asset, motion, chosen[0].name, options));
  if (exact) return exact;
  const { standIn, retargeter, performer } = await runStage('roles', options, async () => {
    const found = await namingFile(title, () => standInFor(asset, map?.target));
    return {
      standIn: found,
      retargeter: await namingFile(title, () => new Retargeter(found.character)),
      performer: await namingFile(
        motion.name,
        () => new Performer(motion.recording, { roleNames: map?.source, up: options.motionUp }),
      ),
    };
  });
  const { character, originals } = standIn;
  const reducer = new KeyReducer(asset.mesh, standIn.rig);
  const tolerances = tolerancesOf(
    feetOf(character).map((bone) => originals[bone]),
    tolerance,
    standIn.unit,
  );
  const results = await runStage('retarget', options, () =>
    namingFile(motion.name, () =>
      chosen.map(({ source, name }) => {
        const result = retargeter.retarget(performer, source, name, options);
        return { ...result, keyed: reducer.reduce(standIn.toFile(result.clip), tolerances) };
      }),
    ),
  );
  const added = results.map(({ keyed }) => withPoseShapes(asset, keyed));
  const own = clipsBeside(asset.clips, added);
  const { skeleton } = character.rig;
  return {
    asset: { ...asset, clips: [...own.clips, ...added] },
    clips: results.map(
      ({ clip: { name, duration, loop, travel, turn, rootMotion = false }, keyed, from, to, lead }) => {
        const keys = sum(keyed.tracks.map(({ times }) => times.length));
        return {
          name,
          duration,
          from,
          to,
          lead,
          loop,
          speed: travel?.speed,
          turn: turn && turn / DEGREE,
          rootMotion,
          keys,
        };
      },
    ),
    map: { source: performer.roleNames, target: roleNamesOf(skeleton, character.body) },
    root: retargeter.root === NO_BONE ? undefined : skeleton.names[retargeter.root],
    source: { up: performer.up, stance: performer.stanceSource, fingers: performer.hasFingers },
    warnings: [
      ...motion.warnings,
      ...lostKeyWarnings(motion.recording, performer.roleNames, chosen[0].name),
      ...results.flatMap(({ warnings }) => warnings),
      ...own.warnings,
    ],
  };
}

/** `Strafe Left.fbx` is named like `strafe_left`. */
function plainName(name: string): string {
  return name.toLowerCase().replace(/[\s-]+/g, '_');
}

export interface WithMotions {
  clips: Clip[];
  /** For each file of motion, the names of its clips. */
  names: string[][];
  /** The keyed clips that go by their bones' names. They are empty until `withKeys` has the finished skeleton. */
  unfilled: Map<string, Motion>;
  warnings: string[];
}

/**
 * A character's built-in clips, and after them those of some files of motion. A file's only clip takes the place of the
 * built-in one that it is named like, and loops if that does. `taken` are names that other files have given.
 */
export async function withMotions(
  character: Character,
  builtIn: readonly Clip[],
  motions: readonly Motion[],
  { rootMotion = false, taken = [] }: { rootMotion?: boolean; taken?: readonly string[] } = {},
): Promise<WithMotions> {
  const { plan } = character.body;
  const reducer = new KeyReducer(character.mesh, character.rig);
  const tolerances = tolerancesOf(feetOf(character), USUAL_TOLERANCE, 1);
  const [clips, warnings] = [[...builtIn], motions.flatMap((motion) => motion.warnings)];
  const unfilled = new Map<string, Motion>();
  let retargeter: Retargeter | undefined;

  const retargeted = (performer: Performer, source: Clip, name: string, loop?: boolean): Clip => {
    retargeter ??= new Retargeter(character);
    const choices = performer.isKeyed ? { inPlace: false } : { trim: true, loop, inPlace: !rootMotion };
    const result = retargeter.retarget(performer, source, name, choices);
    if (result.lead) warnings.push(`${name}: the T-pose or other stance before its motion was dropped`);
    warnings.push(...result.warnings);
    return reducer.reduce(result.clip, tolerances);
  };
  const add = (motion: Motion): string[] => {
    const isByNames = goesByNames(motion, character);
    if (!isByNames && plan !== 'humanoid')
      throw new InputError(`files of motion fit only a humanoid, and this is ${withArticle(plan)}; leave it out`);
    const performer = isByNames ? undefined : new Performer(motion.recording);
    const chosen = chosenClips(motion);
    return chosen.map(({ source, name: given }) => {
      const place = chosen.length === 1 ? builtIn.findIndex(({ name }) => name === plainName(given)) : -1;
      const isTaken = (name: string): boolean =>
        taken.includes(name) || clips.some((clip) => clip.name === name && clip !== builtIn[place]);
      const name =
        builtIn[place]?.name ?? (chosen.length > 1 && isTaken(given) ? `${clipNameOf(motion.name)}_${given}` : given);
      if (isTaken(name)) throw new InputError(`another clip is already named "${name}"; rename one of them`);
      if (performer) warnings.push(...lostKeyWarnings(motion.recording, performer.roleNames, name));
      else unfilled.set(name, motion);
      clips[place < 0 ? clips.length : place] = performer
        ? retargeted(performer, source, name, builtIn[place]?.loop)
        : { ...source, name, tracks: [] };
      return name;
    });
  };
  const names: string[][] = [];
  for (const motion of motions) names.push(await namingFile(motion.name, () => add(motion)));
  return { clips, names, unfilled, warnings };
}

/** Fills the clips that `withMotions` left empty. A keyed clip may move bones that are added last, such as a jaw. */
export async function withKeys(character: Character, unfilled: WithMotions['unfilled']): Promise<Character> {
  const clips = character.clips.map((clip) => {
    const motion = unfilled.get(clip.name);
    return motion
      ? namingFile(motion.name, () =>
          withPoseShapes(character, clipByNames(motion.recording, character.rig.skeleton, clip.name)),
        )
      : clip;
  });
  return { ...character, clips: await Promise.all(clips) };
}
