// The body model's mask is 256 pixels wide and soft. This draws it onto the picture's own edges.

import { diffuse } from '../kernels/diffusion.js';
import { GraphBuilder } from '../math/graph.js';
import { clamp, range } from '../math/scalar.js';
import { type BodyLandmarks, personMask } from './body-landmarks.js';
import { type ColorMap, colorGap } from './color-map.js';
import { distanceToMask, grown, signedDistance } from './distance.js';
import { forNeighbours, type PixelMap, pixelsOf, where } from './pixel-map.js';

/** In the mask's own pixels: how far inside and outside its edge the true one is sought. */
const BAND = { inside: 2.2, outside: 4 };
/** Where a pixel looks for sure colours to compare its own with, in bands' widths. */
const LOOKS = range(20).map((at) => [Math.cos(2.4 * at), Math.sin(2.4 * at)].map((part) => 0.7 * part * Math.sqrt(at)));
/** A colour distance across which two pixels hardly agree. */
const EDGE_GAP = 0.06;
/** How strongly a pixel holds to its own evidence, where a like neighbour counts 1. */
const OWN_PULL = 0.04;
/** The share of that evidence that is the model's, and not its colour's. */
const MODEL_SHARE = 0.35;

/** The mask of a person in a photo. */
export function refinePersonMask(colors: ColorMap, body: BodyLandmarks): PixelMap {
  const { width, height } = colors[0];
  const likely = personMask(body, width, height);
  const step = Math.max(1, body.crop.side / body.mask.width);
  const distance = signedDistance(where(likely, (share) => share > 0.5));
  const sure = where(distance, (value) => value < -BAND.inside * step);
  const near = grown(
    where(likely, (share) => share > 0.2),
    BAND.outside * step,
  );
  // A thin limb has no pixel that is deep inside, so its colours come from wherever the model is surest.
  const own = distanceToMask(where(distance, (value, pixel) => value < -step && likely.values[pixel] > 0.8));
  const other = distanceToMask(where(near, (value) => !value));
  const band = pixelsOf(near).filter((pixel) => !sure.values[pixel]);
  const nodeOf = new Map(band.map((pixel, node) => [pixel, node]));

  const leastGap = (sources: Int32Array, pixel: number): number => {
    let least = Infinity;
    for (const look of LOOKS) {
      const x = clamp(Math.round((pixel % width) + look[0] * BAND.outside * step), 0, width - 1);
      const y = clamp(Math.round(Math.floor(pixel / width) + look[1] * BAND.outside * step), 0, height - 1);
      least = Math.min(least, colorGap(colors, pixel, sources[y * width + x]));
    }
    return least + EDGE_GAP / 2;
  };
  const links = new GraphBuilder(band.length);
  const [pulls, targets] = [new Float32Array(band.length), new Float32Array(band.length)];
  band.forEach((pixel, node) => {
    const [toOwn, toOther] = [leastGap(own.sources, pixel) ** 2, leastGap(other.sources, pixel) ** 2];
    let pull = OWN_PULL;
    let wish = pull * (MODEL_SHARE * likely.values[pixel] + ((1 - MODEL_SHARE) * toOther) / (toOwn + toOther));
    forNeighbours(likely, pixel, (neighbour) => {
      const strength = Math.exp(-((colorGap(colors, pixel, neighbour) / EDGE_GAP) ** 2)) + 0.01;
      const next = nodeOf.get(neighbour);
      if (next === undefined) [pull, wish] = [pull + strength, wish + strength * sure.values[neighbour]];
      else if (next > node) links.link(node, next, strength);
    });
    [pulls[node], targets[node]] = [pull, wish / pull];
  });
  const shares = diffuse(links.build(), pulls, targets, 1);
  for (const [node, pixel] of band.entries()) sure.values[pixel] = Number(shares[node] > 0.5);
  return sure;
}
