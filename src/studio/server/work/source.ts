// The mesh that a character is rigged from: read from its file, or made by a generator.
import { join } from 'node:path';
import { imageTypeOf } from '../../../formats/image-type.js';
import { readAsset } from '../../../formats/read.js';
import type { Description } from '../../../generate/description/shape.js';
import type { Generated } from '../../../generate/generated.js';
import type { Pool } from '../../../kernels/pool.js';
import { boundsOf } from '../../../math/bounds.js';
import type { Asset } from '../../../model/character.js';
import { namingFile } from '../../../model/errors.js';
import { withBetas } from '../../../model/smpl.js';
import { cached } from '../../../node/cache.js';
import { nodeCodecs as codecs } from '../../../node/codecs.js';
import { nodeNetworks } from '../../../node/networks.js';
import { runStage } from '../../../pipeline/progress.js';
import { type Origin, watched } from '../../../pipeline/provenance.js';
import { descriptionOf } from '../edits.js';
import { openInput } from './inputs.js';
import { cachePath, type Work } from './order.js';

export interface Source {
  asset: Asset;
  /** What a generator knows of it. It then has its height already. */
  generated?: Pick<Generated, 'plan' | 'known'>;
  /** The length in the asset of one unit of the stored edits. */
  unit: number;
  origin: Origin;
  warnings: string[];
}

function builtIn(asset: Asset): Source {
  return { asset, unit: 1, origin: {}, warnings: [] };
}

async function sculpted(work: Work, description: Description, pool: Pool): Promise<Source> {
  const { prompt, seed, height } = description;
  const { asset, warnings, ...generated } = await runStage('sculpt', work, async () =>
    (await import('../../../generate/sculptor.js')).sculptCharacter(description, { codecs, pool }),
  );
  return {
    asset,
    generated,
    unit: height,
    warnings,
    origin: { generator: 'sculptor', prompt, seeds: { description: seed } },
  };
}

async function pictured(work: Work): Promise<Source> {
  const { files, edits } = work.project;
  const { name, bytes, records } = await openInput(join(work.folder, 'source'), files);
  const networks = watched(nodeNetworks);
  const { asset, warnings, ...generated } = await runStage('picture', work, () =>
    namingFile(name, async () => {
      const { characterFromPicture } = await import('../../../generate/picture/from-picture.js');
      const image = await codecs.decode({ name: '', mimeType: imageTypeOf(bytes) ?? '', bytes }, { upright: true });
      return characterFromPicture(image, { codecs, networks, height: edits.height });
    }),
  );
  const origin: Origin = { generator: 'picture', inputs: await records('picture', 'part'), models: networks.models() };
  return { asset, generated, unit: boundsOf(asset.mesh.positions).max[1], origin, warnings };
}

async function read({ project, folder }: Work): Promise<Source> {
  const { name, bytes, resolve, records } = await openInput(join(folder, 'source'), project.files);
  const { asset, warnings } = await readAsset(bytes, { name, resolve, codecs });
  const { betas } = project.edits;
  const shaped = betas ? await namingFile(name, () => withBetas(asset, betas)) : asset;
  return { asset: shaped, unit: 1, origin: { inputs: await records('mesh', 'part') }, warnings };
}

async function sampleKnight(): Promise<Source> {
  return builtIn({ mesh: (await import('../../../generate/sample-body.js')).sampleBody().mesh, clips: [] });
}

export async function sourceOf(work: Work, pool: Pool): Promise<Source> {
  const { kind, files, edits } = work.project;
  const description = descriptionOf(edits);
  if (description) return cached(cachePath(work, 'source'), description, () => sculpted(work, description, pool));
  if (kind === 'picture') return cached(cachePath(work, 'source'), [edits.height], () => pictured(work));
  if (kind === 'block') return builtIn((await import('../../../generate/block.js')).blockCharacter());
  return files.length ? read(work) : cached(cachePath(work, 'source'), 'sample', sampleKnight);
}
