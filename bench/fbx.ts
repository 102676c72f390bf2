import { statSync } from 'node:fs';
import { writeFbx } from '../src/formats/fbx/write/write.js';
import { triangleCount } from '../src/model/mesh.js';
import { nodeCodecs } from '../src/node/codecs.js';
import { readAssetFile } from '../src/node/read.js';
import { runBlender, runRigwright, scratch } from './processes.js';
import { printTable } from './report.js';

const PROMPTS = ['a girl with a long ponytail', 'a red fox'];
const BYTES_A_MEGABYTE = 1e6;

/** A package's GLB as an FBX, beside Blender's export of the same. Starting up and reading the GLB are not timed. */
export async function benchFbx(): Promise<void> {
  const rows: Record<string, string | number>[] = [];
  for (const prompt of PROMPTS) {
    runRigwright('make', '--prompt', prompt, '-o', scratch('package'));
    const [glb, peersFbx] = [scratch('package/character.glb'), scratch('blender.fbx')];
    const { asset } = await readAssetFile(glb);
    const start = performance.now();
    const { bytes } = await writeFbx(asset, { codecs: nodeCodecs });
    const seconds = (performance.now() - start) / 1000;
    const peer = runBlender<{ seconds: number }>('bench/blender-fbx.py', glb, peersFbx)?.report;
    rows.push({
      prompt,
      triangles: triangleCount(asset.mesh),
      clips: asset.clips.length,
      seconds,
      MB: bytes.length / BYTES_A_MEGABYTE,
      ...(peer && {
        'Blender s': peer.seconds,
        'Blender MB': statSync(peersFbx).size / BYTES_A_MEGABYTE,
        'times as fast': peer.seconds / seconds,
      }),
    });
  }
  printTable('Writing an FBX', rows);
}
