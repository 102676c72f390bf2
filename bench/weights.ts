import { triangleCount } from '../src/model/mesh.js';
import { adultOf, saved } from './bodies.js';
import { runBlender, runRigwright, scratch } from './processes.js';
import { printTable } from './report.js';

const PEER = '../shared/peers/blender_bone_heat.py';

/** `rig` and `skin` beside Blender's bone heat, whole process against whole process, on one file. */
export async function benchWeights(): Promise<void> {
  const rows: Record<string, string | number>[] = [];
  for (const size of [60_000, 1_000_000]) {
    const asset = adultOf(size);
    const rigging = runRigwright(
      'rig',
      await saved('bare.glb', asset),
      '-o',
      scratch('rigged.glb'),
      '--repair',
      'never',
    );
    const ours = runRigwright('skin', scratch('rigged.glb'), '-o', scratch('skinned.glb'));
    const peer = runBlender<{ unweightedShare: number }>(PEER, scratch('rigged.glb'), scratch('heat.glb'));
    rows.push({
      triangles: triangleCount(asset.mesh),
      'rig s': rigging.seconds,
      'rig MB': rigging.megabytes,
      'skin s': ours.seconds,
      'skin MB': ours.megabytes,
      ...(peer && {
        'Blender s': peer.seconds,
        'rig, times as fast': peer.seconds / rigging.seconds,
        'skin, times as fast': peer.seconds / ours.seconds,
        'Blender unweighted %': 100 * peer.report.unweightedShare,
      }),
    });
  }
  printTable("rig and skin beside Blender's bone heat", rows);
}
