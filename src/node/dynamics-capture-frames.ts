// Decodes the videos of a real capture into views, and checks each camera against the motion before that long work.
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import type { Template, View } from '../dynamics/capture.js';
import { project, type Window, windowRound } from '../dynamics/projection.js';
import { agreement, Developer } from '../dynamics/studio/developer.js';
import { backgroundKey, greenKey, type Key, maskKey } from '../dynamics/studio/keying.js';
import { boundsOf, extentOf } from '../math/bounds.js';
import { range } from '../math/scalar.js';
import { type CalibratedCamera, resizedCamera } from '../model/calibration.js';
import { InputError, isInputError } from '../model/errors.js';
import type { RgbaImage } from '../model/material.js';
import type { Pose } from '../model/skeleton.js';
import { Skinner } from '../model/skinning.js';
import { resampled } from '../vision/color-map.js';
import { nodeCodecs } from './codecs.js';
import { parsed } from './dynamics-capture-folder.js';
import type { Layout } from './dynamics-capture-layout.js';

/** A view, and where plain skinning puts the template in it. */
interface Developed {
  view: View;
  points: Float32Array;
  window: Window;
}

/** The actor is sought within this share of its size of where plain skinning puts it. */
const SEARCH = 0.4;
/** How many pictures of the empty studio are averaged. */
const MOST_BACKGROUNDS = 8;
/** A first frame is judged if the template covers `judged` of the search. Its mask must hold `held` of that, and leave `clear` of the search. */
const FIRST_FRAME = { judged: 0.02, held: 0.3, clear: 0.4 };

async function meanPicture(paths: readonly string[], { width, height }: CalibratedCamera): Promise<RgbaImage> {
  const [chosen, sums] = [paths.slice(0, MOST_BACKGROUNDS), new Uint16Array(4 * width * height)];
  for (const path of chosen) {
    const image = await parsed(path, (bytes) => nodeCodecs.decode({ name: '', mimeType: 'image/png', bytes }));
    if (image.width !== width || image.height !== height)
      throw new InputError(`${path} is ${image.width} × ${image.height}, but was calibrated at ${width} × ${height}`);
    for (let at = 0; at < sums.length; at++) sums[at] += image.pixels[at];
  }
  return { width, height, pixels: new Uint8Array(sums.map((total) => Math.round(total / chosen.length))) };
}

/** A picture at the size of a frame. A very large video is decoded smaller than it is. */
function fitted(image: RgbaImage, { width }: RgbaImage): RgbaImage {
  const whole = { left: 0, top: 0, right: image.width, bottom: image.height };
  return image.width === width ? image : resampled(image, whole, width / image.width);
}

export class FrameReader {
  private readonly skinner: Skinner;

  /** `poses` has those of each sequence, and `cameras` are at the training size. `scratch` is a folder to work in. */
  constructor(
    private readonly layout: Layout,
    private readonly template: Template,
    private readonly poses: readonly Pose[][],
    private readonly cameras: readonly CalibratedCamera[],
    private readonly scratch: string,
  ) {
    this.skinner = new Skinner({ positions: template.positions }, template.skin, template.skeleton);
  }

  /** The first `count` frames of one camera in one sequence. */
  async *frames(sequence: number, camera: number, count: number): AsyncIterable<Developed> {
    const { pictures, masks } = this.layout.sequences[sequence].videos[camera];
    const [real, ideal, empties] = [this.layout.cameras[camera], this.cameras[camera], this.layout.backgrounds[camera]];
    const [own, other] = ['pictures', 'masks'].map((name) => join(this.scratch, name));
    for (const folder of [own, other]) await mkdir(folder, { recursive: true });
    const maskFrames = masks?.frames(count, other)[Symbol.asyncIterator]();
    let empty = !masks && empties.length ? await meanPicture(empties, real) : undefined;
    const keyOf = async (frame: RgbaImage): Promise<Key> => {
      if (empty) empty = fitted(empty, frame);
      if (!maskFrames) return empty ? backgroundKey(frame, empty) : greenKey(frame);
      const mask = await maskFrames.next();
      if (mask.done) throw new InputError(`${masks?.path}: its last frames cannot be decoded; export it again`);
      return maskKey(fitted(mask.value, frame));
    };
    let [done, developer]: [number, Developer | undefined] = [0, undefined];
    try {
      for await (const frame of pictures.frames(count, own)) {
        developer ??= new Developer(resizedCamera(real, frame.width, frame.height), ideal);
        const points = project(ideal, this.skinner.deform(this.poses[sequence][done++], 'dual-quaternion').positions);
        const [width, height] = extentOf(boundsOf(points));
        const window = windowRound(ideal, points, SEARCH * Math.max(width, height));
        yield { view: developer.develop(frame, await keyOf(frame), window), points, window };
      }
    } finally {
      await maskFrames?.return?.();
    }
    if (done < count)
      throw new InputError(`${pictures.path}: only ${done} of its frames can be decoded; export it again`);
  }

  /** What is wrong with each camera's first frames. */
  async firstFaults(): Promise<string[]> {
    const faults: string[] = [];
    for (const [camera, { number }] of this.layout.cameras.entries())
      for (const sequence of range(this.poses.length)) {
        const fault = await this.firstFault(sequence, camera).catch((error: unknown) => {
          if (isInputError(error)) return error.message;
          throw error;
        });
        if (fault) faults.push(`camera ${number}: ${fault}`);
      }
    return faults;
  }

  private async firstFault(sequence: number, camera: number): Promise<string | undefined> {
    const { pictures, masks } = this.layout.sequences[sequence].videos[camera];
    for await (const { view, points, window } of this.frames(sequence, camera, 1)) {
      const { covered, filled, shared } = agreement(view, points, this.template.indices, window);
      if (covered < FIRST_FRAME.judged) return undefined;
      if (filled > 1 - FIRST_FRAME.clear) {
        if (masks) return `${masks.path} is mostly white round the actor, and must be black there`;
        return this.layout.backgrounds[camera].length
          ? `${pictures.path} does not match its pictures in background/; give masks in fg/`
          : `${pictures.path} has no green screen; give masks in fg/, or the empty studio in background/`;
      }
      if (shared < FIRST_FRAME.held)
        return `the actor in the first frame of ${pictures.path} is not where the calibration and the motion put it`;
    }
    return undefined;
  }
}
