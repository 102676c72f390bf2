import { inlinePool, type Pool } from '../kernels/pool.js';
import { range } from '../math/scalar.js';
import type { Character } from '../model/character.js';
import type { Clip } from '../model/clip.js';
import {
  CLIP_NAMES,
  type ClipOptions,
  type GeneratedClips,
  generateClips,
  generateClipsTask,
} from '../motion/clips.js';

/** The built-in clips, shared among a pool's workers. The result does not depend on the pool's size. */
export async function generateClipsOn(
  character: Character,
  options: ClipOptions,
  pool: Pool = inlinePool,
): Promise<GeneratedClips> {
  // A creature's take a fraction of the time.
  if (character.body.plan !== 'humanoid') return generateClips(character, options);
  const { names = CLIP_NAMES } = options;
  const lanes = Math.min(pool.size, names.length);
  // Workers need the shape and the rig, and copying textures to each would cost more than a clip does.
  const bare = { ...character, clips: [], mesh: { ...character.mesh, images: [] } };
  const shares = await Promise.all(
    range(lanes).map((lane) =>
      pool.run(generateClipsTask, { ...options, character: bare, names: names.filter((_, at) => at % lanes === lane) }),
    ),
  );
  const warnings = shares.flatMap((share) => share.warnings);
  return {
    clips: names.map((_, at) => shares[at % lanes].clips[Math.floor(at / lanes)]),
    warnings: names.flatMap((name) => warnings.filter((warning) => warning.startsWith(`${name}:`))),
  };
}

/** A character's own clips, renamed where a new clip takes their name. */
export function clipsBeside(own: readonly Clip[], added: readonly Clip[]): { clips: Clip[]; warnings: string[] } {
  const taken = new Set([...own, ...added].map(({ name }) => name));
  const warnings: string[] = [];
  const clips = own.map((clip) => {
    if (!added.some(({ name }) => name === clip.name)) return clip;
    let name = clip.name;
    while (taken.has(name)) name += '_original';
    taken.add(name);
    warnings.push(`the file's clip "${clip.name}" is now "${name}", because a new clip has its name`);
    return { ...clip, name };
  });
  return { clips, warnings };
}
