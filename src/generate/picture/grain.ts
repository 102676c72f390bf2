// The fine detail of one material, such as cloth, hair or crayon, laid over a part of the body that no picture shows.
import { seededRandom } from '../../math/random.js';
import { quantile, range } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { blurWithin, colorGap, readColor } from '../../vision/color-map.js';
import { blurMap, mapOf, type PixelMap } from '../../vision/pixel-map.js';
import { type Layer, sharpColor } from './layer.js';
import type { Subject } from './subject.js';

/** What to add to a plain colour, at any point of an endless sheet. */
export type Grain = (x: number, y: number) => Vec3;

/** The finest detail that is not grain, and the side of a patch. */
const REACH = 3;
const PATCH = 9;
/** A patch is taken where this much round it is of the material, and from the calmer share of such places. */
const PURE = 0.72;
const CALM = 0.35;
/** Stronger detail is folds and edges, which look like noise when they are scattered. */
const STRONGEST = 0.04;
const TILE = 64;
const CHANCES = range(TILE * TILE).map(seededRandom(1));

/** Gives the grain of a material, from a map of how like it each of the layer's pixels is. */
export function grainMaker(subject: Subject, layer: Layer): (likes: PixelMap) => Grain {
  const { width, height } = layer.known;
  const smooth = blurWithin(layer.colors, layer.known, REACH);
  const unrest = blurMap(
    mapOf(width, height, (_x, _y, at) => colorGap(layer.colors, at, at, smooth) ** 2),
    PATCH / 2,
  ).values;
  return (likes) => {
    const { values } = blurMap(likes, PATCH / 2);
    const pure = range(values.length).filter((pixel) => values[pixel] > PURE);
    if (pure.length < PATCH) return () => vec3.ZERO;
    const most = quantile(
      pure.map((pixel) => unrest[pixel]),
      CALM,
    );
    const sources = pure.filter((pixel) => unrest[pixel] <= most);
    const strongest = Math.min(STRONGEST, 2 * Math.sqrt(most)) + 1e-6;
    // Patches from random places, each fading into the next.
    return (x, y) => {
      let grain = vec3.ZERO;
      for (let corner = 0; corner < 4; corner++) {
        const i = Math.floor(x / PATCH) + (corner & 1);
        const j = Math.floor(y / PATCH) + (corner >> 1);
        const share = (1 - Math.abs(x / PATCH - i)) * (1 - Math.abs(y / PATCH - j));
        const source = sources[Math.floor(CHANCES[(i & (TILE - 1)) + TILE * (j & (TILE - 1))] * sources.length)];
        const column = (source % width) + x - i * PATCH;
        const row = Math.floor(source / width) + y - j * PATCH;
        const detail = vec3.sub(sharpColor(subject, layer, column, row), readColor(smooth, column, row));
        grain = vec3.addScaled(grain, vec3.capped(detail, strongest), Math.sqrt(share));
      }
      return grain;
    };
  };
}
