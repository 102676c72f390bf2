// A trained model's networks, which run in a worker.
import { transfer } from 'comlink';
import { DynamicGeometry, type DynamicsModel } from '../../../dynamics/model.js';
import { readDynamicsModel } from '../../../dynamics/model-file.js';
import type { Viewpoint } from '../../../dynamics/texture/inputs.js';
import { graphicsDevice, type LiveTexture, liveTexture } from '../../../dynamics/use/live-texture.js';
import type { RgbaImage } from '../../../model/material.js';
import type { Pose } from '../../../model/skeleton.js';

/** What the page needs of a model. */
export interface Opened extends Pick<DynamicsModel, 'template' | 'window'> {
  hasGpu: boolean;
}

let opened: { geometry: DynamicGeometry; texture: LiveTexture } | undefined;

export const networks = {
  async openDynamics(bytes: ArrayBuffer): Promise<Opened> {
    const [model, device] = [readDynamicsModel(new Uint8Array(bytes)), await graphicsDevice()];
    opened = { geometry: new DynamicGeometry(model), texture: liveTexture(model, device) };
    return { template: model.template, window: model.window, hasGpu: device !== undefined };
  },

  async predict(poses: Pose[], camera: Viewpoint): Promise<{ offsets: Float32Array; texture: RgbaImage }> {
    if (!opened) throw new Error('no dynamics are open');
    const [painting, { offsets }] = [opened.texture.predict(poses, camera), opened.geometry.deform(poses)];
    const texture = await painting;
    return transfer({ offsets, texture }, [texture.pixels.buffer]);
  },
};
