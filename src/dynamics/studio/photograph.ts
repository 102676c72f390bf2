// What one camera sees of a lit, textured template.
import type { CalibratedCamera } from '../../model/calibration.js';
import { linearToSrgb, srgbToLinear } from '../../model/color.js';
import { NO_FACE } from '../../model/mesh.js';
import type { Template, View } from '../capture.js';
import { type Coverage, cover, project, windowRound } from '../projection.js';
import { type LitSurface, shadeVertices } from './lighting.js';

/** Samples along each side of a pixel, which has one in each quarter. */
const SAMPLES = 2;
/** Clear pixels round the body. */
export const VIEW_MARGIN = 4;
const LEVELS = 4095;
const ENCODED = Uint8Array.from({ length: LEVELS + 1 }, (_, level) => Math.round(255 * linearToSrgb(level / LEVELS)));

export class Photographer {
  /** Linear RGBA. */
  private readonly texels: Float32Array;
  /** Each corner's place in the texture, in texels, kept where all four neighbours exist. */
  private readonly places: Float32Array;
  private readonly sum = new Float32Array(3);

  constructor(private readonly template: Template) {
    const { width, height, pixels } = template.texture;
    const linear = Float32Array.from({ length: 256 }, (_, byte) => srgbToLinear(byte / 255));
    this.texels = new Float32Array(pixels.length).map((_, at) => linear[pixels[at]]);
    this.places = template.uvs.map((value, at) => {
      const side = at % 2 ? height : width;
      return Math.min(side - 1.001, Math.max(0.001, value * side - 0.5));
    });
  }

  /** Its colours are not multiplied by its alpha. */
  photograph(surface: LitSurface, camera: CalibratedCamera): View {
    const points = project(camera, surface.positions);
    const { left, top, width, height } = windowRound(camera, points, VIEW_MARGIN);
    for (let at = 0; at < points.length; at += 3) {
      points[at] = SAMPLES * (points[at] - left);
      points[at + 1] = SAMPLES * (points[at + 1] - top);
    }
    const coverage = cover(points, surface.indices, {
      left: 0,
      top: 0,
      width: SAMPLES * width,
      height: SAMPLES * height,
    });
    const shades = shadeVertices(surface, this.template.rigidity, camera.position);
    const [pixels, { sum }, { faces }] = [new Uint8Array(4 * width * height), this, coverage];
    const steps = [0, SAMPLES * width + 1, 1, SAMPLES * width];
    for (let row = 0, pixel = 0; row < height; row++) {
      for (let column = 0; column < width; column++, pixel += 4) {
        const first = SAMPLES * (SAMPLES * row * width + column);
        let covered = 0;
        for (let at = 0; at < steps.length; at++) if (faces[first + steps[at]] !== NO_FACE) covered++;
        if (!covered) continue;
        // Inside the outline, two opposite samples are enough.
        const shaded = covered === steps.length ? 2 : covered;
        for (let at = 0, owed = shaded; owed > 0; at++) {
          if (faces[first + steps[at]] === NO_FACE) continue;
          this.addSample(coverage, first + steps[at], points, shades);
          owed--;
        }
        for (let channel = 0; channel < 3; channel++) {
          pixels[pixel + channel] = ENCODED[Math.min(LEVELS, ((LEVELS * sum[channel]) / shaded + 0.5) | 0)];
          sum[channel] = 0;
        }
        pixels[pixel + 3] = (255 * covered) / SAMPLES ** 2 + 0.5;
      }
    }
    return { left, top, width, height, pixels };
  }

  private addSample({ faces, shares }: Coverage, sample: number, points: Float32Array, shades: Float32Array): void {
    const { places, texels, sum } = this;
    const { indices, texture } = this.template;
    const corner = 3 * faces[sample];
    const a = 3 * indices[corner];
    const b = 3 * indices[corner + 1];
    const c = 3 * indices[corner + 2];
    const u = shares[2 * sample];
    const v = shares[2 * sample + 1];
    const w = 1 - u - v;
    // Rows run down, so a face that is seen from outside is wound clockwise.
    const isInside =
      (points[b] - points[a]) * (points[c + 1] - points[a + 1]) >
      (points[b + 1] - points[a + 1]) * (points[c] - points[a]);
    const side = isInside ? 1 : 0;
    const light = w * shades[a + side] + u * shades[b + side] + v * shades[c + side];
    const sheen = isInside ? 0 : w * shades[a + 2] + u * shades[b + 2] + v * shades[c + 2];
    const x = w * places[2 * corner] + u * places[2 * corner + 2] + v * places[2 * corner + 4];
    const y = w * places[2 * corner + 1] + u * places[2 * corner + 3] + v * places[2 * corner + 5];
    const across = x - (x | 0);
    const down = y - (y | 0);
    const upper = 4 * ((y | 0) * texture.width + (x | 0));
    const lower = upper + 4 * texture.width;
    for (let channel = 0; channel < 3; channel++) {
      const above = texels[upper + channel] + across * (texels[upper + 4 + channel] - texels[upper + channel]);
      const below = texels[lower + channel] + across * (texels[lower + 4 + channel] - texels[lower + channel]);
      sum[channel] += light * (above + down * (below - above)) + sheen;
    }
  }
}
