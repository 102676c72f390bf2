// Reads models, and runs learned dynamics, off the page's own thread.
import { expose } from 'comlink';
import { readAsset } from '../../formats/read.js';
import type { Asset } from '../../model/character.js';
import { networks } from './dynamics/networks.js';

const reader = {
  ...networks,
  /** Without its images, which three.js decodes. */
  async read(bytes: ArrayBuffer): Promise<Asset> {
    const { asset } = await readAsset(new Uint8Array(bytes), { name: 'the model' });
    return { ...asset, mesh: { ...asset.mesh, images: [] } };
  },
};

export type Reader = typeof reader;
expose(reader);
