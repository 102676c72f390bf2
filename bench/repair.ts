import { existsSync, readFileSync } from 'node:fs';
import { scoreExtremePoses } from '../src/audit/extreme-poses.js';
import type { Audit } from '../src/audit/report.js';
import { gridAround } from '../src/geometry/grid.js';
import { solidify } from '../src/geometry/solidify.js';
import { SurfaceIndex } from '../src/geometry/surface-index.js';
import { unwrap } from '../src/geometry/unwrap.js';
import { boundsOf } from '../src/math/bounds.js';
import { mean } from '../src/math/scalar.js';
import type { Asset } from '../src/model/character.js';
import { type Mesh, triangleCount } from '../src/model/mesh.js';
import { readAssetFile } from '../src/node/read.js';
import { asCharacter } from '../src/pipeline/rig.js';
import { decimate } from '../src/repair/decimate.js';
import { TRIANGLES } from '../src/repair/modes.js';
import { cellFor } from '../src/repair/remesh.js';
import { resurface } from '../src/repair/resurface.js';
import { adult } from '../test/support/bodies.js';
import { saved } from './bodies.js';
import { fused, withArmsDown } from './fused.js';
import { runBlender, runRigwright, scratch } from './processes.js';
import { printTable } from './report.js';

const CORPUS = ['realistic-man-workwear', 'realistic-woman-skirt'];

async function timed<Result>(work: () => Result | Promise<Result>): Promise<[Result, number]> {
  const start = performance.now();
  return [await work(), (performance.now() - start) / 1000];
}

async function besideBlender({ mesh }: Asset, file: string): Promise<void> {
  const cell = cellFor(mesh, TRIANGLES.usual);
  const [solid, solidifying] = await timed(() => {
    const index = new SurfaceIndex(mesh);
    return resurface(solidify(mesh, index, gridAround(boundsOf(mesh.positions), cell)), mesh, index).surface;
  });
  const [{ positions, indices }, decimating] = await timed(() => decimate(solid, TRIANGLES.usual));
  const [, unwrapping] = await timed(() => unwrap(positions, [{ indices, detail: 1 }], 2048));
  const peer = runBlender<Record<string, number>>(
    'bench/blender-remesh.py',
    file,
    `${cell}`,
    `${TRIANGLES.usual}`,
  )?.report;
  const rows = Object.entries({ solidify: solidifying, decimate: decimating, unwrap: unwrapping }).map(
    ([step, seconds]) => ({
      step,
      seconds,
      ...(peer && { 'Blender s': peer[step], 'times as fast': peer[step] / seconds }),
    }),
  );
  printTable(`${triangleCount(mesh).toLocaleString('en')} triangles, on cells of ${(1000 * cell).toFixed(1)} mm`, rows);
}

/** The percent of faces that the ten extreme poses distort, on average. */
async function distortionOf(file: string): Promise<number> {
  const { mesh, rig, body } = asCharacter((await readAssetFile(file)).asset);
  return mean(scoreExtremePoses(mesh, rig.skeleton, rig.skin, body).map(({ distorted }) => distorted));
}

async function truths(): Promise<[string, Mesh][]> {
  const files = CORPUS.map((name) => [name, `../shared/corpus/humanoids/${name}.glb`]).filter(([, file]) =>
    existsSync(file),
  );
  const posed = files.map(
    async ([name, file]): Promise<[string, Mesh]> => [
      name,
      withArmsDown(asCharacter((await readAssetFile(file)).asset)),
    ],
  );
  return [
    ['generated adult', adult({ armAngle: 90, hands: 'mitten', headwear: 'hair', extras: ['belt'] }).mesh],
    ...(await Promise.all(posed)),
  ];
}

/**
 * Fused, noisy bodies of a million triangles: `make` with and without repair, and its three slow steps beside
 * Blender's.
 */
export async function benchRepair(): Promise<void> {
  const rows: Record<string, string | number>[] = [];
  for (const [name, truth] of await truths()) {
    const asset = await fused(truth, { cells: 760, flakes: 100 });
    const file = await saved('fused.glb', asset);
    if (!rows.length) await besideBlender(asset, file);
    const { seconds, megabytes } = runRigwright('make', file, '-o', scratch('package'));
    const { model }: Audit = JSON.parse(readFileSync(scratch('package/audit.json'), 'utf8'));
    runRigwright('rig', file, '-o', scratch('as-it-is.glb'), '--repair', 'never');
    rows.push({
      body: name,
      triangles: triangleCount(asset.mesh),
      'make s': seconds,
      MB: megabytes,
      'from source mm': 1000 * (model.sourceDistance?.median ?? Number.NaN),
      'distorted %': await distortionOf(scratch('package/character.glb')),
      'without repair %': await distortionOf(scratch('as-it-is.glb')),
    });
  }
  printTable('make of a fused body', rows);
}
