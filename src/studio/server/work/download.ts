// What a user takes away: a zip of a package, or one file.
import { lstat, readdir, readFile } from 'node:fs/promises';
import { join, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type Zippable, zipSync } from 'fflate';
import { extensionOf } from '../../../formats/paths.js';
import type { Asset } from '../../../model/character.js';
import type { Target } from '../../../model/engines.js';
import { nodeCodecs as codecs } from '../../../node/codecs.js';
import { withPool } from '../../../node/job.js';
import { readAssetFile } from '../../../node/read.js';
import { writeFileWhole } from '../../../node/write.js';
import { exportModel } from '../../../pipeline/export-model.js';
import { runStage } from '../../../pipeline/progress.js';
import type { Download } from '../../api.js';
import { fileStemOf, isAudited, isCurrent, MODEL_FILES } from '../project.js';
import { packaged, wholeOf } from './build.js';
import type { Work } from './order.js';
import { riggingOf } from './rig.js';

type Files = ReadonlyMap<string, Uint8Array>;

const GODOT_ADDONS = fileURLToPath(new URL('../../../../engines/godot/addons/', import.meta.url));
/** These are compressed already. */
const STORED = ['png', 'jpg', 'webp'];

async function readFolder(folder: string): Promise<Files> {
  const files = new Map<string, Uint8Array>();
  for (const name of (await readdir(folder, { recursive: true })).sort()) {
    const path = join(folder, name);
    if ((await lstat(path)).isFile()) files.set(name.replaceAll(sep, '/'), await readFile(path));
  }
  return files;
}

function zipOf(folders: [name: string, files: Files][]): Uint8Array {
  const entries = folders.flatMap(([name, files]) =>
    Array.from(files, ([path, bytes]): [string, Zippable[string]] => [
      `${name}/${path}`,
      [bytes, { level: STORED.includes(extensionOf(path)) ? 0 : 1 }],
    ]),
  );
  return zipSync(Object.fromEntries(entries));
}

/** Unity's humanoid avatar wants a T-pose. */
function packageFiles(work: Work, target?: Target): Promise<Files> {
  if (!target && isAudited(work.project)) return readFolder(join(work.folder, 'package'));
  return withPool({}, async (pool) => {
    const rigging = await riggingOf(work, pool);
    const rest = target === 'unity' && rigging.rigged.character.body.plan === 'humanoid' ? 'T' : undefined;
    return (await packaged(work, await wholeOf(work, rigging, { pool, target, rest }))).files;
  });
}

async function wholeModel(work: Work): Promise<Asset> {
  if (isCurrent(work.project)) return (await readAssetFile(join(work.folder, MODEL_FILES.model))).asset;
  return withPool({}, async (pool) => (await wholeOf(work, await riggingOf(work, pool), { pool })).completed.character);
}

async function bytesOf(work: Work, wanted: Download): Promise<Uint8Array> {
  const { project } = work;
  if (wanted === 'vrm' || wanted === 'smpl24') {
    const options =
      wanted === 'vrm' ? ({ to: 'vrm', title: project.name } as const) : ({ to: 'glb', skeleton: 'smpl' } as const);
    const asset = await wholeModel(work);
    return (await runStage('write', work, () => exportModel(asset, { ...options, codecs }))).bytes;
  }
  const folders: [string, Files][] = [
    [fileStemOf(project), await packageFiles(work, wanted === 'plain' ? undefined : wanted)],
  ];
  if (wanted === 'godot') folders.push(['addons', await readFolder(GODOT_ADDONS)]);
  return runStage('write', work, () => zipOf(folders));
}

export async function download(work: Work): Promise<void> {
  const [wanted, path] = [work.job.download ?? 'plain', join(work.scratch, 'download')];
  await writeFileWhole(path, await bytesOf(work, wanted));
  await work.send({ type: 'download', path, download: wanted });
}
