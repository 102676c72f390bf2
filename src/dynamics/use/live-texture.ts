// TexNet on a graphics card where the browser offers one, and else on the CPU.
import type { RgbaImage } from '../../model/material.js';
import type { Pose } from '../../model/skeleton.js';
import type { DynamicsModel } from '../model.js';
import { GpuTextureNet } from '../texture/gpu-network.js';
import type { Viewpoint } from '../texture/inputs.js';
import { TextureNet } from '../texture/network.js';

export interface LiveTexture {
  predict(poses: readonly Pose[], camera: Viewpoint): RgbaImage | Promise<RgbaImage>;
}

/** Undefined where there is none, or only one that the CPU emulates, which is slower than our own kernels. */
export async function graphicsDevice(): Promise<GPUDevice | undefined> {
  const adapter = await globalThis.navigator?.gpu?.requestAdapter();
  if (!adapter || adapter.info.isFallbackAdapter) return undefined;
  const { maxStorageBufferBindingSize, maxBufferSize } = adapter.limits;
  return adapter.requestDevice({ requiredLimits: { maxStorageBufferBindingSize, maxBufferSize } });
}

export function liveTexture({ template, window, texture }: DynamicsModel, device?: GPUDevice): LiveTexture {
  return device
    ? new GpuTextureNet(device, template, window, texture.shape, texture.weights)
    : new TextureNet(template, window, texture.shape, texture.weights);
}
