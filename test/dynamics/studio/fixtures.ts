import { dancer } from '../../../src/dynamics/studio/dancer.js';
import { FILM_PRESETS, filmCapture } from '../../../src/dynamics/studio/film.js';
import { nodeCodecs } from '../../../src/node/codecs.js';

let [character, capture] = [];

/** Shared by test files, so none may change it. */
export function tinyDancer() {
  character ??= dancer({ tiny: true });
  return character;
}

export function tinyCapture() {
  capture ??= filmCapture(tinyDancer(), { ...FILM_PRESETS.tiny, codecs: nodeCodecs });
  return capture;
}

/** A view's alpha at a pixel of the whole picture. */
export function alphaAt({ left, top, width, height, pixels }, x, y) {
  return x < left || y < top || x >= left + width || y >= top + height
    ? 0
    : pixels[4 * ((y - top) * width + x - left) + 3];
}

/** Of two views of one camera. */
export function overlap(one, other, { width, height }) {
  let [both, either] = [0, 0];
  for (let y = 0; y < height; y++)
    for (let x = 0; x < width; x++) {
      both += Math.min(alphaAt(one, x, y), alphaAt(other, x, y));
      either += Math.max(alphaAt(one, x, y), alphaAt(other, x, y));
    }
  return both / either;
}
