// Fits a finished character to an engine's conventions and to a rest pose.
import type { FbxOptions } from '../formats/fbx/write/write.js';
import { hangsTogether } from '../model/body.js';
import type { Character } from '../model/character.js';
import type { Clip } from '../model/clip.js';
import { REST_POSES, type RestPose, TARGETS, type Target } from '../model/engines.js';
import { InputError } from '../model/errors.js';
import { Poser } from '../model/poser.js';
import { boundIn, withoutScales } from '../model/rebind.js';
import { withSingleRoot } from '../model/root.js';
import { quoted, withArticle } from '../model/words.js';
import { tPoseOf } from '../motion/t-pose.js';
import { engineNames } from '../rig/engine-names.js';

export interface FitOptions {
  /** The engine whose bone names, units, root, maps and loop names to use. */
  target?: Target;
  /** `T` binds a humanoid's skin in a T-pose. */
  rest?: RestPose;
}

export interface Fitted {
  /** Its clips are in the given order. */
  character: Character;
  /** What a bone of the given character is now called. */
  rename(bone: string): string;
  warnings: string[];
}

/** A GLB is in metres, with OpenGL's normals and glTF's own packing, whatever the engine. */
export const FBX_CONVENTIONS: Partial<Record<Target, Pick<FbxOptions, 'unit' | 'normals' | 'packing'>>> = {
  unity: { unit: 'm', normals: 'opengl', packing: 'unity' },
  unreal: { unit: 'cm', normals: 'directx', packing: 'orm' },
};
/** Godot loops a clip whose name ends so, and takes that ending off. */
const GODOT_LOOP = '-loop';

export function checkFitOptions({ target, rest }: FitOptions): void {
  if (target !== undefined && !TARGETS.includes(target))
    throw new InputError(`"${target}" is not a target; choose from ${TARGETS.join(', ')}`);
  if (rest !== undefined && !REST_POSES.includes(rest))
    throw new InputError(`"${rest}" is not a rest pose; choose from ${REST_POSES.join(', ')}`);
}

export class NoTPose extends InputError {}

export function checkRestFits({ body }: Character, { rest }: FitOptions): void {
  if (rest === 'T' && body.plan !== 'humanoid')
    throw new NoTPose(`only a humanoid has a T-pose, and this is ${withArticle(body.plan)}; leave out --rest`);
}

/** With one root on the floor and no scale on its bones. Root motion that is made after this goes onto that root. */
export function plainlyRooted(character: Character): Character {
  return withSingleRoot(withoutScales(character));
}

function takeOf(clip: Clip, target: Target): Clip {
  const needsEnding = target === 'godot' && clip.loop && !clip.name.endsWith(GODOT_LOOP);
  return needsEnding ? { ...clip, name: clip.name + GODOT_LOOP } : clip;
}

function targetWarnings({ rig, body, clips }: Character, target: Target, isRootNew: boolean): string[] {
  const travelling = clips.filter(({ rootMotion }) => rootMotion).map(({ name }) => name);
  const isLoose = target !== 'three' && body.plan === 'humanoid' && !hangsTogether(rig.skeleton, body);
  return [
    ...(isLoose
      ? ["its hands or feet do not hang from its limbs, so an engine's retargeting will fail; make it with --rerig"]
      : []),
    ...(isRootNew && travelling.length
      ? [`it was given a root bone, and these clips still travel on the bone under that: ${quoted(travelling)}`]
      : []),
  ];
}

function forTarget(given: Character, target: Target): Fitted {
  const rooted = plainlyRooted(given);
  const [old, names] = [rooted.rig.skeleton.names, engineNames(rooted, target)];
  const rig = { ...rooted.rig, skeleton: { ...rooted.rig.skeleton, names } };
  return {
    character: { ...rooted, rig, clips: rooted.clips.map((clip) => takeOf(clip, target)) },
    rename: (bone) => names[old.indexOf(bone)],
    warnings: targetWarnings(rooted, target, old.length > given.rig.skeleton.names.length),
  };
}

export function fitCharacter(given: Character, options: FitOptions): Fitted {
  checkFitOptions(options);
  checkRestFits(given, options);
  const { target, rest } = options;
  const bound = rest === 'T' ? boundIn(given, tPoseOf(new Poser(given.rig.skeleton, given.body))) : given;
  return target ? forTarget(bound, target) : { character: bound, rename: (bone) => bone, warnings: [] };
}
