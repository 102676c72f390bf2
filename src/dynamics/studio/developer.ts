// A real camera's frames as views: without distortion, at the training size, and cut out.
import { clamp } from '../../math/scalar.js';
import { type CalibratedCamera, resizedCamera } from '../../model/calibration.js';
import type { RgbaImage } from '../../model/material.js';
import { NO_FACE } from '../../model/mesh.js';
import { crop } from '../../render/canvas.js';
import { boxOf, flood, mapOf, maskOfPixels, piecesOf } from '../../vision/pixel-map.js';
import type { View } from '../capture.js';
import { cover, type Window } from '../projection.js';
import type { Key } from './keying.js';
import { VIEW_MARGIN } from './photograph.js';

/** The most samples along each side of a pixel. */
const MOST_TAPS = 6;
/** A piece of the mask with less than this share of the largest one's pixels is noise. */
const SPECK = 0.01;
/** Pixels between the probes of a first look, and round what they find. */
const PROBE = { step: 2, margin: 3 * VIEW_MARGIN };
const EMPTY: View = { left: 0, top: 0, width: 0, height: 0, pixels: new Uint8Array() };

/** A camera without distortion, whose picture is `scale` times the size. */
export function trainingCamera(camera: CalibratedCamera, scale: number): CalibratedCamera {
  const [width, height] = [camera.width, camera.height].map((side) => Math.max(1, Math.round(scale * side)));
  const { focal, centre, position, turn } = resizedCamera(camera, width, height);
  return { width, height, focal, centre, distortion: [], position, turn };
}

/** For each pixel of `ideal`, the column and row at which `real` sees its centre. */
function placesIn(real: CalibratedCamera, ideal: CalibratedCamera): Float32Array {
  const [k1 = 0, k2 = 0, p1 = 0, p2 = 0, k3 = 0] = real.distortion;
  const places = new Float32Array(2 * ideal.width * ideal.height);
  for (let row = 0, at = 0; row < ideal.height; row++) {
    for (let column = 0; column < ideal.width; column++) {
      const x = (column + 0.5 - ideal.centre[0]) / ideal.focal[0];
      const y = (row + 0.5 - ideal.centre[1]) / ideal.focal[1];
      const squared = x * x + y * y;
      const radial = 1 + squared * (k1 + squared * (k2 + squared * k3));
      places[at++] = real.centre[0] + real.focal[0] * (x * radial + 2 * p1 * x * y + p2 * (squared + 2 * x * x));
      places[at++] = real.centre[1] + real.focal[1] * (y * radial + 2 * p2 * x * y + p1 * (squared + 2 * y * y));
    }
  }
  return places;
}

/** Makes opaque all that is not on a slope up from a clear pixel, in place: a doubtful colour inside the outline is the actor's. */
function solidify({ width, height, pixels }: View): void {
  const clear = mapOf(width, height, (_x, _y, pixel) => Number(pixels[4 * pixel + 3] === 0));
  const { values } = flood(clear, (to, from) => pixels[4 * to + 3] > pixels[4 * from + 3]);
  for (let pixel = 0; pixel < values.length; pixel++) if (!values[pixel]) pixels[4 * pixel + 3] = 255;
}

/** Without specks, and with no more clear pixels round it than a view has. */
function trimmed(view: View): View {
  const { width, height, pixels } = view;
  const mask = mapOf(width, height, (_x, _y, pixel) => Number(pixels[4 * pixel + 3] > 0));
  const pieces = piecesOf(mask);
  if (!pieces.length) return EMPTY;
  const isSpeck = ({ length }: number[]): boolean => length < SPECK * pieces[0].length;
  for (const pixel of pieces.filter(isSpeck).flat()) pixels.fill(0, 4 * pixel, 4 * pixel + 4);
  const box = boxOf(maskOfPixels(mask, pieces.filter((piece) => !isSpeck(piece)).flat()));
  const [left, top] = [box.left, box.top].map((edge) => Math.max(0, edge - VIEW_MARGIN));
  const [right, bottom] = [Math.min(width, box.right + VIEW_MARGIN), Math.min(height, box.bottom + VIEW_MARGIN)];
  return { ...crop(view, left, top, right - left, bottom - top), left: view.left + left, top: view.top + top };
}

export class Developer {
  private readonly width: number;
  private readonly places: Float32Array;
  /** From a pixel's centre to its samples along each side, in the real camera's pixels. */
  private readonly taps: Float64Array;

  constructor(real: CalibratedCamera, ideal: CalibratedCamera) {
    const ratio = real.width / ideal.width;
    const count = Number.isInteger(ratio) && !real.distortion.length ? ratio : Math.ceil(ratio) + 1;
    const length = clamp(count, 1, MOST_TAPS);
    this.places = placesIn(real, ideal);
    this.width = ideal.width;
    this.taps = Float64Array.from({ length }, (_, tap) => ratio * ((tap + 0.5) / length - 0.5));
  }

  /** What `key` finds of the actor within a window of the training camera. */
  develop(frame: RgbaImage, key: Key, search: Window): View {
    const window = this.narrowed(frame, key, search);
    const pixels = new Uint8Array(4 * window.width * window.height);
    for (let row = 0, at = 0; row < window.height; row++)
      for (let column = 0; column < window.width; column++, at += 4)
        this.gather(frame, key, 2 * ((window.top + row) * this.width + window.left + column), pixels, at);
    const view = { ...window, pixels };
    solidify(view);
    return trimmed(view);
  }

  /** The part of a window in which a sparse look finds anything. */
  private narrowed({ width, height }: RgbaImage, key: Key, search: Window): Window {
    const [right, bottom] = [search.left + search.width, search.top + search.height];
    const found = { left: right, top: bottom, right: 0, bottom: 0 };
    for (let row = search.top; row < bottom; row += PROBE.step) {
      for (let column = search.left; column < right; column += PROBE.step) {
        const x = Math.floor(this.places[2 * (row * this.width + column)]);
        const y = Math.floor(this.places[2 * (row * this.width + column) + 1]);
        if (x < 0 || y < 0 || x >= width || y >= height || !key(4 * (y * width + x))) continue;
        found.left = Math.min(found.left, column);
        found.right = Math.max(found.right, column + 1);
        found.top = Math.min(found.top, row);
        found.bottom = row + 1;
      }
    }
    if (!found.right) return EMPTY;
    const [left, top] = [
      Math.max(search.left, found.left - PROBE.margin),
      Math.max(search.top, found.top - PROBE.margin),
    ];
    return {
      left,
      top,
      width: Math.min(right, found.right + PROBE.margin) - left,
      height: Math.min(bottom, found.bottom + PROBE.margin) - top,
    };
  }

  private gather({ width, height, pixels }: RgbaImage, key: Key, place: number, out: Uint8Array, at: number): void {
    const { taps, places } = this;
    let red = 0;
    let green = 0;
    let blue = 0;
    let total = 0;
    for (let down = 0; down < taps.length; down++) {
      const y = Math.floor(places[place + 1] + taps[down]);
      for (let across = 0; across < taps.length; across++) {
        const x = Math.floor(places[place] + taps[across]);
        if (x < 0 || y < 0 || x >= width || y >= height) continue;
        const source = 4 * (y * width + x);
        const share = key(source);
        red += share * pixels[source];
        green += share * pixels[source + 1];
        blue += share * pixels[source + 2];
        total += share;
      }
    }
    out[at + 3] = (255 * total) / taps.length ** 2 + 0.5;
    if (!out[at + 3]) return;
    out[at] = red / total + 0.5;
    out[at + 1] = green / total + 0.5;
    out[at + 2] = blue / total + 0.5;
  }
}

/** The shares of a window that some projected faces cover and a view's mask fills, and the share of the first that is both. */
export function agreement(
  view: View,
  points: Float32Array,
  indices: Uint32Array,
  window: Window,
): { covered: number; filled: number; shared: number } {
  const { faces } = cover(points, indices, window);
  let [filled, both] = [0, 0];
  for (let pixel = 0; pixel < view.width * view.height; pixel++) {
    if (view.pixels[4 * pixel + 3] < 128) continue;
    const [x, y] = [view.left + (pixel % view.width), view.top + Math.floor(pixel / view.width)];
    filled++;
    if (faces[(y - window.top) * window.width + x - window.left] !== NO_FACE) both++;
  }
  const covered = faces.filter((face) => face !== NO_FACE).length;
  return {
    covered: covered / (faces.length || 1),
    filled: filled / (faces.length || 1),
    shared: both / (covered || 1),
  };
}
