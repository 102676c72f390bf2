// The template with its static texture under the fitted light: what a dynamic texture has to beat.
import { mean } from '../../math/scalar.js';
import type { CalibratedCamera } from '../../model/calibration.js';
import { NO_FACE } from '../../model/mesh.js';
import type { View } from '../capture.js';
import type { DynamicsModel } from '../model.js';
import { cover, project, type Window } from '../projection.js';
import { patchesOf, shaded, vertexNormals } from './shading.js';

/** Any camera gets the mean of the lights that were fitted. */
export function drawStatic(
  { template, lighting }: Pick<DynamicsModel, 'template' | 'lighting'>,
  positions: Float32Array,
  camera: CalibratedCamera,
  window: Window,
): View {
  const light = lighting[0].map((_, at) => mean(lighting.map((own) => own[at])));
  const coverage = cover(project(camera, positions), template.indices, window);
  const patchAt = patchesOf(template, vertexNormals(positions, template.indices), coverage);
  const pixels = new Uint8ClampedArray(4 * coverage.faces.length);
  coverage.faces.forEach((face, pixel) => {
    if (face === NO_FACE) return;
    const color = shaded(patchAt(pixel), light);
    for (let channel = 0; channel < 3; channel++) pixels[4 * pixel + channel] = 255 * color[channel];
    pixels[4 * pixel + 3] = 255;
  });
  const { left, top, width, height } = window;
  return { left, top, width, height, pixels: new Uint8Array(pixels.buffer) };
}
