// The characters that a scene names, read or made.
import type { ReadResult } from '../formats/read.js';
import type { Casting, SceneFile } from '../formats/scene-file.js';
import type { SculptOptions } from '../generate/generated.js';
import { boundsOf, extentOf } from '../math/bounds.js';
import * as mat4 from '../math/mat4.js';
import * as vec3 from '../math/vec3.js';
import type { Asset, Character, Rig } from '../model/character.js';
import { InputError, namingFile } from '../model/errors.js';
import { transformAsset } from '../model/transform.js';
import { CLIP_NAMES } from '../motion/clips.js';
import { Actor } from '../motion/scene/actor.js';
import { findScale } from '../rig/stance/scale.js';
import { generateClipsOn } from './animate.js';
import { type ProgressOptions, runStage } from './progress.js';
import { asCharacter, keepCreature, keepRig, PROP_BODY, rigAsset } from './rig.js';

export interface CastOptions extends SculptOptions, ProgressOptions {
  /** Reads a character's file, by the path that the scene gives. */
  readFile: (path: string) => Promise<ReadResult>;
}

export interface Cast {
  /** One for each track. Tracks of one character share an actor. */
  actors: Actor[];
  warnings: string[];
}

interface Found {
  character: Character;
  warnings: string[];
}

/** A rig whose bones have no known roles plays as it stands, but in metres. */
function withoutRoles(asset: Asset, rig: Rig): Found {
  const extent = extentOf(boundsOf(asset.mesh.positions));
  const { unit, factor } = findScale(extent[1], undefined, Math.max(...extent));
  const character = { ...asset, rig, body: PROP_BODY };
  if (unit === 'metres' || unit === 'unknown') return { character, warnings: [] };
  return {
    character: transformAsset(character, mat4.compose(vec3.ZERO, undefined, [factor, factor, factor])),
    warnings: [`its character was taken to be in ${unit}`],
  };
}

/** A humanoid is brought upright and to metres. */
function fromFile(asset: Asset): Found {
  if (!asset.rig) throw new InputError('its character has no skeleton; "rigwright make" rigs and animates a mesh');
  // Clips that state their travel are Rigwright's, and so the size is true, however unlikely.
  const height = asset.clips.some(({ travel }) => travel) ? boundsOf(asset.mesh.positions).max[1] : undefined;
  const kept = keepCreature(asset) ?? keepRig(asset, { height });
  return 'problem' in kept ? withoutRoles(asset, asset.rig) : kept;
}

function checkPersonsClips(wanted: readonly string[]): void {
  const unknown = wanted.find((name) => !CLIP_NAMES.some((known) => known === name));
  if (unknown)
    throw new InputError(`its character has no clip named "${unknown}"; its clips are ${CLIP_NAMES.join(', ')}`);
}

/** A person gets only the clips that are wanted, which saves seconds. */
async function withClips(character: Character, wanted: readonly string[], options: CastOptions): Promise<Found> {
  const names = character.body.plan === 'humanoid' ? wanted : undefined;
  if (names?.length === 0) return { character, warnings: [] };
  const { clips, warnings } = await runStage('motion', options, () =>
    generateClipsOn(character, { names }, options.pool),
  );
  return { character: { ...character, clips }, warnings };
}

async function fromWords(
  prompt: string,
  seed: number | undefined,
  wanted: string[],
  options: CastOptions,
): Promise<Found> {
  const [{ describe, unusedWarnings }, { sculptCharacter }, { generatedRigOptions }, { finishCharacter }] =
    await Promise.all([
      import('../generate/words/describe.js'),
      import('../generate/sculptor.js'),
      import('./generate.js'),
      import('./finish.js'),
    ]);
  const { codecs, pool, onProgress, signal } = options;
  const { description, unused } = describe(prompt, { seed });
  if (!description.who.animal) checkPersonsClips(wanted);
  const generated = await runStage('sculpt', options, () => sculptCharacter(description, { codecs, pool }));
  const given = { ...generatedRigOptions(generated), codecs, onProgress, signal };
  const rigged = await rigAsset(generated.asset, given);
  const moving = await withClips(rigged.character, wanted, options);
  const { character } = await finishCharacter(moving.character, { ...given, face: false, correctives: false });
  const lost = unusedWarnings(unused);
  return { character, warnings: [...lost, ...generated.warnings, ...rigged.warnings, ...moving.warnings] };
}

async function find({ file, prompt, seed }: Casting, wanted: string[], options: CastOptions): Promise<Found> {
  if (prompt !== undefined) return fromWords(prompt, seed, wanted, options);
  if (file === undefined) {
    checkPersonsClips(wanted);
    return withClips(asCharacter((await import('../generate/block.js')).blockCharacter()), wanted, options);
  }
  const read = await runStage('read', options, () => options.readFile(file));
  const { character, warnings } = fromFile(read.asset);
  return { character, warnings: [...read.warnings, ...warnings] };
}

/** Reads or makes each character once. Files come first, so that a missing one is told at once. */
export async function castScene({ tracks }: SceneFile, options: CastOptions): Promise<Cast> {
  const keyOf = ({ file, builtIn, prompt, seed }: Casting): string => JSON.stringify([file, builtIn, prompt, seed]);
  const filesFirst = tracks.toSorted((one, other) => Number(!one.character.file) - Number(!other.character.file));
  const actors = new Map<string, Actor>();
  const warnings: string[] = [];
  for (const { name, character: casting } of filesFirst) {
    const key = keyOf(casting);
    if (actors.has(key)) continue;
    const steps = tracks.filter((track) => keyOf(track.character) === key).flatMap(({ clips }) => clips);
    const wanted = [...new Set(steps.map(({ clip }) => clip))];
    const found = await namingFile(`track "${name}"`, () => find(casting, wanted, options));
    actors.set(key, new Actor(found.character));
    warnings.push(...found.warnings.map((warning) => `track "${name}": ${warning}`));
  }
  return { actors: tracks.flatMap(({ character }) => actors.get(keyOf(character)) ?? []), warnings };
}
