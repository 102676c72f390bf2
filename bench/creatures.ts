import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { CREATURE_KINDS, type CreatureKind, sampleCreature } from '../src/generate/sample-creature.js';
import { boundsOf, extentOf } from '../src/math/bounds.js';
import * as mat4 from '../src/math/mat4.js';
import { mean, median, range } from '../src/math/scalar.js';
import * as vec3 from '../src/math/vec3.js';
import { chainOf, limbsOf } from '../src/model/body.js';
import { restFrames } from '../src/model/placement.js';
import { readAssetFile } from '../src/node/read.js';
import { findBody } from '../src/rig/find-body.js';
import { creatureJointError } from '../test/support/creatures.js';
import { saved } from './bodies.js';
import { runRigwright, scratch } from './processes.js';
import { printTable } from './report.js';

const ARTISTS = '../shared/corpus/creatures';
const BODIES = 6;
/** The method was developed on the seeds below this. */
const FIRST_SEED = 2001;

function benchGenerated(): void {
  const rows = (Object.keys(CREATURE_KINDS) as CreatureKind[]).map((kind) => {
    const { plan, legs, wings } = CREATURE_KINDS[kind];
    const results = range(BODIES).map((index) => {
      const sample = sampleCreature(kind, FIRST_SEED + index);
      const found = findBody(sample.mesh);
      const { body, stance } = found;
      const hasLimbs = limbsOf(body, 'leg').length === legs && limbsOf(body, 'wing').length === wings;
      const isRight = body.plan === plan && hasLimbs && stance.up.axis === '+Y' && stance.forward.axis === '+Z';
      return { isRight, error: creatureJointError(sample, found) };
    });
    const errors = results.map(({ error }) => error);
    return {
      kind,
      'plan, limbs and axes right': results.filter(({ isRight }) => isRight).length,
      ...(plan !== 'prop' && { 'median error': median(errors), worst: Math.max(...errors) }),
    };
  });
  printTable(`${BODIES} generated bodies of each kind; errors in % of the longest side`, rows);
}

/** Artists divide a body into bones as they like, so each of our joints is held against the nearest of theirs. */
async function artistRow(file: string): Promise<Record<string, string | number>> {
  const { mesh, rig } = (await readAssetFile(join(ARTISTS, file))).asset;
  if (!rig) throw new Error(`${file} has no rig to compare with`);
  const { skeleton, body, toModel } = findBody(mesh);
  const [ours, theirs] = [skeleton, rig.skeleton].map((each) => restFrames(each).joints);
  const [toFile, size] = [mat4.invert(toModel), Math.max(...extentOf(boundsOf(mesh.positions)))];
  const errorOf = (bone: number): number => {
    const joint = mat4.transformPoint(toFile, ours[bone]);
    return (100 * Math.min(...rig.skinJoints.map((other) => vec3.distance(joint, theirs[other])))) / size;
  };
  const limbs = body.limbs.flatMap((limb) => chainOf(skeleton, limb)).map(errorOf);
  const { seconds } = runRigwright('make', await saved('bare.glb', { mesh, clips: [] }), '-o', scratch('package'));
  return {
    file,
    plan: body.plan,
    'pelvis and head': mean([body.pelvis, body.head].map(errorOf)),
    ...(limbs.length && { limbs: mean(limbs), 'worst limb joint': Math.max(...limbs) }),
    'make s': seconds,
  };
}

/** The plans and joints found in creatures, against known ones and against artists' rigs. */
export async function benchCreatures(): Promise<void> {
  benchGenerated();
  if (!existsSync(ARTISTS)) return console.log(`\nThere is no ${ARTISTS}, so artists' rigs were left out.`);
  const rows: Record<string, string | number>[] = [];
  for (const file of readdirSync(ARTISTS).filter((name) => name.endsWith('.glb'))) rows.push(await artistRow(file));
  printTable("Artists' creatures; distance to the artist's nearest joint, in % of the longest side", rows);
}
