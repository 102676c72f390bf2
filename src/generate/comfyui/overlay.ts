// A generated mesh laid over its reference by their outlines, and the gate on how well they agree.
import { SurfaceIndex } from '../../geometry/surface-index.js';
import { boundsOf, extentOf } from '../../math/bounds.js';
import * as mat4 from '../../math/mat4.js';
import { minimize } from '../../math/minimize.js';
import type { Asset } from '../../model/character.js';
import { NO_FACE } from '../../model/mesh.js';
import { transformAsset } from '../../model/transform.js';
import { AXES } from '../../rig/stance/axes.js';
import { type AxisOptions, uprightMatrix, usualForward } from '../../rig/stance/orientation.js';
import { mapOf, overlapOf, type PixelMap, readMap } from '../../vision/pixel-map.js';
import { SIZE, type Subject } from '../picture/subject.js';

export interface Overlay {
  /** Upright and facing +Z, in the subject's pixels: its X is the picture's, and its Y the picture's negated. */
  asset: Asset;
  frontIou: number;
}

/** Sound meshes lie on their pictures at 0.9 and over, and those with a backdrop under 0.5 (CharForge, section 4.3). */
export const LEAST_FRONT_IOU = 0.8;
/** Pixels between the samples of an outline while it is being moved. */
const STRIDE = 3;
const IN_FRONT = 4 * SIZE;

function outlineOf({ mesh }: Asset, { width, height }: PixelMap): PixelMap {
  const origins = new Float32Array(3 * width * height);
  for (let pixel = 0; pixel < width * height; pixel++)
    origins.set([(pixel % width) + 0.5, -Math.floor(pixel / width) - 0.5, IN_FRONT], 3 * pixel);
  const { faces } = new SurfaceIndex(mesh).cast(
    origins,
    origins.map((_, at) => (at % 3 === 2 ? -1 : 0)),
  );
  return mapOf(width, height, (_x, _y, pixel) => Number(faces[pixel] !== NO_FACE));
}

/** A generator's mesh is taken to be Y up and to face +Z, as in glTF, unless the options say otherwise. */
export function overlay(given: Asset, { mask, box }: Subject, { up = '+Y', forward }: AxisOptions = {}): Overlay {
  const frame = { up: AXES[up], forward: forward ? AXES[forward] : usualForward(AXES[up]), middle: [0, 0, 0] as const };
  const upright = uprightMatrix(given.mesh, frame);
  const bounds = boundsOf(mat4.transformAll(upright, given.mesh.positions));
  const [width, height] = extentOf(bounds);
  // No wider than the picture, so that no part of a board escapes being counted.
  const size = Math.min((box.bottom - box.top) / height, mask.width / width) || 1;
  const [x, y] = [(box.left + box.right) / 2, box.bottom];
  const placedBy = ([scale, right, down]: number[]): Asset => {
    const factor = size * scale;
    const move = mat4.compose([x + right - factor * (bounds.min[0] + width / 2), -y - down, 0], undefined, [
      factor,
      factor,
      factor,
    ]);
    return transformAsset({ mesh: given.mesh, clips: [] }, mat4.multiply(move, upright));
  };
  const outline = outlineOf(placedBy([1, 0, 0]), mask);
  const missBy = ([scale, right, down]: number[]): number => {
    let [shared, covered] = [0, 0];
    for (let row = 0; row < mask.height; row += STRIDE) {
      for (let column = 0; column < mask.width; column += STRIDE) {
        const own = readMap(outline, x + (column + 0.5 - right - x) / scale, y + (row + 0.5 - down - y) / scale);
        const wanted = mask.values[row * mask.width + column];
        [shared, covered] = [shared + own * wanted, covered + Math.max(own, wanted)];
      }
    }
    return 1 - shared / covered;
  };
  const asset = placedBy(minimize(missBy, [1, 0, 0], [0.02, 4, 4]).point);
  return { asset, frontIou: overlapOf(outlineOf(asset, mask), mask) };
}
