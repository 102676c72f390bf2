// A trained model's networks, which run in a worker.
import { transfer } from 'comlink';
import { DynamicGeometry, type DynamicsModel } from '../../../dynamics/model.js';
import { readDynamicsModel } from '../../../dynamics/model-file.js';
import type { Viewpoint } from '../../../dynamics/texture/inputs.js';
import { type Changes, ClothTransfer } from '../../../dynamics/transfer.js';
import { graphicsDevice, type LiveTexture, liveTexture } from '../../../dynamics/use/live-texture.js';
import type { Mat4 } from '../../../math/mat4.js';
import type { RgbaImage } from '../../../model/material.js';
import type { Pose } from '../../../model/skeleton.js';

type TransferSource = ConstructorParameters<typeof ClothTransfer> extends [unknown, ...infer Rest] ? Rest : never;

const opened: { model?: DynamicsModel; geometry?: DynamicGeometry; texture?: LiveTexture; cloth?: ClothTransfer } = {};

function needed<Part>(part: Part | undefined): Part {
  if (!part) throw new Error('the networks were asked before they were opened');
  return part;
}

/** After `openDynamics`, `openTexture` allows `predictTemplate`, and `openCloth` allows `predictCloth`. */
export const networks = {
  openDynamics(bytes: ArrayBuffer): Pick<DynamicsModel, 'template' | 'window'> {
    const model = readDynamicsModel(new Uint8Array(bytes));
    Object.assign(opened, { model, geometry: new DynamicGeometry(model) });
    return { template: model.template, window: model.window };
  },

  /** Resolves to whether a graphics card makes it. */
  async openTexture(): Promise<boolean> {
    const device = await graphicsDevice();
    opened.texture = liveTexture(needed(opened.model), device);
    return device !== undefined;
  },

  /** Gives the vertices of the character's own mesh that are cloth. */
  openCloth(...source: TransferSource): readonly number[] {
    opened.cloth = new ClothTransfer(needed(opened.model).template, ...source);
    return opened.cloth.vertices;
  },

  async predictTemplate(poses: Pose[], camera: Viewpoint): Promise<{ offsets: Float32Array; texture: RgbaImage }> {
    const painting = needed(opened.texture).predict(poses, camera);
    const { offsets } = needed(opened.geometry).deform(poses);
    const texture = await painting;
    return transfer({ offsets, texture }, [texture.pixels.buffer]);
  },

  predictCloth(poses: Pose[], moves: Mat4[]): Changes {
    const changes = needed(opened.cloth).changesFor(needed(opened.geometry).deform(poses).positions, moves);
    return transfer(changes, [changes.positions.buffer, changes.normals.buffer]);
  },
};
