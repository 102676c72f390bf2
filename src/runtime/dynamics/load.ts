// A model that "rigwright dynamics train" wrote, loaded once for any number of characters.
import type { Object3D } from 'three';
import { DynamicGeometry, type DynamicsModel } from '../../dynamics/model.js';
import { readDynamicsModel } from '../../dynamics/model-file.js';
import { graphicsDevice, type LiveTexture, liveTexture } from '../../dynamics/use/live-texture.js';
import { namingFile } from '../../model/errors.js';
import type { Character } from '../character.js';
import { addressOf, download } from '../files.js';
import { type AttachOptions, DynamicCharacter } from './character.js';

export interface LoadDynamicsOptions {
  /** Whether the texture is made by WebGPU where there is a graphics card. It is by default. */
  gpu?: boolean;
}

export class Dynamics {
  private readonly geometry: DynamicGeometry;
  private texture?: LiveTexture;

  /** They come from `loadDynamics`. */
  constructor(
    private readonly model: DynamicsModel,
    private readonly device?: GPUDevice,
  ) {
    this.geometry = new DynamicGeometry(model);
  }

  /** Where the texture is made. The cloth is always moved by the CPU. */
  get textureDevice(): 'webgpu' | 'cpu' {
    return this.device ? 'webgpu' : 'cpu';
  }

  /** `character` is one of `rigwright/runtime`, or any object that holds the skinned meshes that it was trained on. */
  attach(character: Character | Object3D, options: AttachOptions = {}): DynamicCharacter {
    const { model, geometry } = this;
    const texture = (): LiveTexture => (this.texture ??= liveTexture(model, this.device));
    return new DynamicCharacter({ model, geometry, texture }, character, options);
  }

  /** Frees what it holds on the GPU. Dispose of its characters first. */
  dispose(): void {
    this.device?.destroy();
  }
}

/** `source` is the address of a `.dynamics` file, or its bytes. */
export async function loadDynamics(
  source: string | URL | ArrayBuffer | Uint8Array,
  { gpu = true }: LoadDynamicsOptions = {},
): Promise<Dynamics> {
  const isAddress = typeof source === 'string' || source instanceof URL;
  const bytes = isAddress ? (await download(addressOf(source), 'check its address')).bytes : source;
  return namingFile(isAddress ? String(source) : 'the dynamics', async () => {
    const model = readDynamicsModel(new Uint8Array(bytes));
    return new Dynamics(model, gpu ? await graphicsDevice() : undefined);
  });
}
