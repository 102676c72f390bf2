// TexNet (Habermann et al. 2021, section 3.6): a texture that changes with the motion and the view.
import type { RgbaImage } from '../../model/material.js';
import type { Pose } from '../../model/skeleton.js';
import type { Template } from '../capture.js';
import type { WindowShape } from '../window.js';
import { atlasOf } from './atlas.js';
import { InputMaps, type Viewpoint } from './inputs.js';
import { checkWeights, firstWeights, planLayers, type TextureShape } from './layers.js';
import { Relighter } from './relighter.js';
import { Unet } from './unet.js';

export type { TextureShape };

export class TextureNet {
  private readonly inputs: InputMaps;
  private readonly unet: Unet;
  private readonly relighter: Relighter;

  /** Without weights it gives the static texture. */
  constructor(template: Template, window: WindowShape, shape: TextureShape, weights?: Float32Array) {
    const plan = planLayers(window, shape);
    if (weights) checkWeights(plan, weights);
    const atlas = atlasOf(template, shape.side);
    this.inputs = new InputMaps(template, window, atlas.cells);
    this.unet = new Unet(plan, weights ?? firstWeights(plan, 0));
    this.relighter = new Relighter(template, atlas);
  }

  weights(): Float32Array {
    return this.unet.weights();
  }

  /** The sRGB texture, in the template's atlas, for a motion window and a camera in the same room. Draw it unlit. */
  predict(poses: readonly Pose[], camera: Viewpoint): RgbaImage {
    return this.relighter.paint(this.unet.forward(this.inputs.draw(poses, camera)));
  }
}
