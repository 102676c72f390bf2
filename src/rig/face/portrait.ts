// A lit picture of a head from the front, and the landmarks that a network sees in it.
import { extentOf } from '../../math/bounds.js';
import * as mat4 from '../../math/mat4.js';
import { clamp } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import type { RgbaImage } from '../../model/material.js';
import { type Camera, pictureMatrix, VIEWS } from '../../render/camera.js';
import { Renderer } from '../../render/renderer.js';
import type { Scene } from '../../render/scene.js';
import { findFaceLandmarks } from '../../vision/face-landmarks.js';
import type { Networks } from '../../vision/networks.js';
import type { HeadView } from './head-view.js';

const SIDE_PIXELS = 512;
const MARGIN = 1.25;
/** Where a face is first sought: how far up the head, and in how much of its height. A hat leaves it low and small. */
const GUESSES = [
  [0.42, 1.15],
  [0.35, 0.85],
  [0.25, 0.6],
  [0.5, 0.8],
  [0.18, 0.42],
];

export class Portrait {
  private readonly image: RgbaImage;
  private readonly toPicture: mat4.Mat4;

  constructor(
    private readonly view: HeadView,
    scene: Scene,
  ) {
    const { min, max } = view.bounds;
    const scale = SIDE_PIXELS / (MARGIN * extentOf(view.bounds)[1]);
    const [, y, z] = vec3.lerp(min, max, 0.5);
    const camera: Camera = { ...VIEWS.front, target: [0, y, z], scale, width: SIDE_PIXELS, height: SIDE_PIXELS };
    this.image = new Renderer({ ...scene, rig: undefined }).draw({ camera, floor: false });
    this.toPicture = pictureMatrix(camera);
  }

  /** From 0 to 1, as it is shown. */
  brightnessAt(point: Vec3): number {
    const [x, y] = mat4
      .transformPoint(this.toPicture, point)
      .map((place) => clamp(Math.floor(place), 0, SIDE_PIXELS - 1));
    const [red, green, blue] = this.image.pixels.subarray(4 * (x + SIDE_PIXELS * y));
    return (0.3 * red + 0.59 * green + 0.11 * blue) / 255;
  }

  /** On the surface, in model space. */
  async landmarks(networks: Networks): Promise<Vec3[] | undefined> {
    const height = SIDE_PIXELS / MARGIN;
    const guesses = GUESSES.map(([up, share]) => ({
      x: SIDE_PIXELS / 2,
      y: SIDE_PIXELS / 2 + (0.5 - up) * height,
      side: share * height,
    }));
    const toModel = mat4.invert(this.toPicture);
    const points = await findFaceLandmarks(this.image, guesses, networks);
    return points?.map(([x, y]) => this.view.onFace(mat4.transformPoint(toModel, [x, y, 0])));
  }
}
