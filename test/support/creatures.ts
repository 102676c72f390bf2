import { type CreatureKind, type SampleCreature, sampleCreature } from '../../src/generate/sample-creature.js';
import { boundsOf, extentOf } from '../../src/math/bounds.js';
import * as mat4 from '../../src/math/mat4.js';
import { mean } from '../../src/math/scalar.js';
import * as vec3 from '../../src/math/vec3.js';
import type { Character } from '../../src/model/character.js';
import type { Clip } from '../../src/model/clip.js';
import { restFrames } from '../../src/model/placement.js';
import { type GeneratedClips, generateClips } from '../../src/motion/clips.js';
import { rigAsset } from '../../src/pipeline/rig.js';
import type { Analysis } from '../../src/rig/find-body.js';

/**
 * The mean distance of the joints that were found from the true ones, in % of the longest side. One not found counts
 * whole.
 */
export function creatureJointError(
  { mesh, joints }: SampleCreature,
  { skeleton, toModel }: Analysis,
  toFile = mat4.IDENTITY,
): number {
  const [found, size] = [restFrames(skeleton).joints, Math.max(...extentOf(boundsOf(mesh.positions)))];
  const toSample = mat4.invert(mat4.multiply(toModel, toFile));
  const errors = Object.entries(joints).map(([name, joint]) => {
    const own = found[skeleton.names.indexOf(name)];
    return own ? vec3.distance(mat4.transformPoint(toSample, own), joint) : size;
  });
  return (100 * mean(errors)) / size;
}

export interface Animated extends GeneratedClips {
  character: Character;
  clip(name: string): Clip;
}

const made = new Map<string, Promise<Animated>>();

async function animate(kind: CreatureKind, seed: number): Promise<Animated> {
  const { character } = await rigAsset({ mesh: sampleCreature(kind, seed).mesh, clips: [] });
  const generated = generateClips(character);
  const clip = (name: string): Clip => {
    const found = generated.clips.find((each) => each.name === name);
    if (!found) throw new Error(`the ${kind} has no clip named ${name}`);
    return found;
  };
  return { ...generated, character, clip };
}

/** A sample, rigged and given its clips once for each test file. */
export function animated(kind: CreatureKind, seed = 21): Promise<Animated> {
  const key = `${kind} ${seed}`;
  const result = made.get(key) ?? animate(kind, seed);
  made.set(key, result);
  return result;
}
