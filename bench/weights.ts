import { existsSync } from 'node:fs';
import { median, range } from '../src/math/scalar.js';
import type { Asset } from '../src/model/character.js';
import { triangleCount } from '../src/model/mesh.js';
import { readAssetFile } from '../src/node/read.js';
import { adultOf, saved } from './bodies.js';
import { runBlender, runRigwright, scratch } from './processes.js';
import { printTable } from './report.js';

const PEER = '../shared/peers/blender_bone_heat.py';
const ARTISTS_MAN = '../shared/corpus/humanoids/realistic-man-workwear.glb';
/** A run of two seconds is at the mercy of the machine, so each side takes this many turns, and the median counts. */
const ROUNDS = 5;

async function rowOf(
  body: string,
  asset: Asset,
  rounds: number,
  ...flags: string[]
): Promise<Record<string, string | number>> {
  const [bare, rigged] = [await saved('bare.glb', asset), scratch('rigged.glb')];
  const runs = range(rounds).map(() => ({
    rig: runRigwright('rig', bare, '-o', rigged, ...flags),
    skin: runRigwright('skin', rigged, '-o', scratch('skinned.glb')),
    peer: runBlender<{ unweightedShare: number }>(PEER, rigged, scratch('heat.glb')),
  }));
  const seconds = (side: keyof (typeof runs)[0]): number => median(runs.map((run) => run[side]?.seconds ?? Number.NaN));
  const [{ rig, skin, peer }] = runs;
  return {
    body,
    triangles: triangleCount(asset.mesh),
    'rig s': seconds('rig'),
    'rig MB': rig.megabytes,
    'skin s': seconds('skin'),
    'skin MB': skin.megabytes,
    ...(peer && {
      'Blender s': seconds('peer'),
      'rig, times as fast': seconds('peer') / seconds('rig'),
      'skin, times as fast': seconds('peer') / seconds('skin'),
      'Blender unweighted %': 100 * peer.report.unweightedShare,
    }),
  };
}

/** `rig` and `skin` beside Blender's bone heat, whole process against whole process, on one file. */
export async function benchWeights(): Promise<void> {
  const rows: Record<string, string | number>[] = [];
  if (existsSync(ARTISTS_MAN)) {
    const { mesh } = (await readAssetFile(ARTISTS_MAN)).asset;
    rows.push(await rowOf("an artist's man", { mesh, clips: [] }, ROUNDS));
  } else console.log(`\n${ARTISTS_MAN} is not here, so it is left out`);
  rows.push(await rowOf('generated', adultOf(60_000), ROUNDS));
  rows.push(await rowOf('generated', adultOf(1_000_000), 1, '--repair', 'never'));
  printTable("rig and skin beside Blender's bone heat", rows);
}
