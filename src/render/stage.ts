// Several bodies on one floor, in perspective. The rasteriser's projection is parallel, so each body is first bent into
// the shape whose parallel view is its view through the lens, and is then drawn in a window of its own.
import type { Task } from '../kernels/pool.js';
import { boundsOf } from '../math/bounds.js';
import { clamp, range } from '../math/scalar.js';
import type { Vec3 } from '../math/vec3.js';
import * as vec3 from '../math/vec3.js';
import type { RgbaImage } from '../model/material.js';
import { applyMorphs, type Morph } from '../model/mesh.js';
import type { Pose } from '../model/skeleton.js';
import { Skinner, type Vertices } from '../model/skinning.js';
import { markSpacing } from './backdrop.js';
import { boundsInView, type Camera, pointInView } from './camera.js';
import { crop, paste } from './canvas.js';
import { castContactShadow, SOLE_SHADOW } from './contact-shadow.js';
import { type Lens, type Perspective, perspectiveOf, project } from './lens.js';
import { lightsUnder } from './lights.js';
import { rigOf } from './pictures.js';
import { Rasterizer, SAMPLES_PER_PIXEL } from './rasterizer.js';
import { checkPictureSize } from './renderer.js';
import type { Scene } from './scene.js';
import { createStageFloor, drawStageShadow } from './stage-floor.js';

/** One that may stand on the stage, any number of times. */
export interface StageBody {
  scene: Scene;
  /** Each part's, if any is to move. */
  morphs?: Morph[][];
}

export interface StageFigure {
  /** Index into the bodies. */
  body: number;
  /** In the world. */
  pose: Pose;
  /** The weights of each part's morphs. */
  morphs?: number[][];
}

export interface StageShot {
  lens: Lens;
  width: number;
  height: number;
  figures: StageFigure[];
}

interface Placed {
  body: number;
  vertices: Required<Vertices>;
  /** Metres from the eye at which the body keeps its own size when it is bent. */
  depth: number;
}

/** Towards the key light. It stays where it is in the world, so that shadows hold still as the camera moves. */
const SUN: Vec3 = vec3.normalize([0.42, 0.74, 0.52]);
/** The whole body's shadow, which pales away from its feet. */
const SUN_SHADOW = { height: 1.1, blur: 0.012, gain: 1, strength: 0.3 };
/** Shares of a body's size. A face with a corner nearer to the eye than the first is not drawn. */
const NEAREST = 0.03;
const LEAST_DEPTH = 0.3;
/** A tile is as wide as this many of the marks that the largest body would have alone. */
const MARKS_PER_TILE = 4;
const EMPTY_STAGE_SIZE = 1.75;

/** A body flattened along the sun's rays, as far as a view from below can tell. Heights are kept. */
function sheared(positions: Float32Array): Float32Array {
  const out = positions.slice();
  for (let at = 0; at < out.length; at += 3) {
    out[at] -= (out[at + 1] * SUN[0]) / SUN[1];
    out[at + 2] -= (out[at + 1] * SUN[2]) / SUN[1];
  }
  return out;
}

/**
 * Points seen from the eye, scaled by `depth` over their own depth, so that `depth` itself is unchanged. Their new
 * depths go by one over the old, which keeps faces flat.
 */
function bent(
  { eye, towardEye }: Perspective,
  { vertices: { positions }, depth }: Placed,
  nearest: number,
): Float32Array {
  const out = new Float32Array(positions.length);
  const [backX, backY, backZ] = towardEye;
  for (let at = 0; at < out.length; at += 3) {
    const x = positions[at] - eye[0];
    const y = positions[at + 1] - eye[1];
    const z = positions[at + 2] - eye[2];
    const own = -(x * backX + y * backY + z * backZ);
    const scale = own > nearest ? depth / own : Number.NaN;
    out[at] = scale * (x + depth * backX);
    out[at + 1] = scale * (y + depth * backY);
    out[at + 2] = scale * (z + depth * backZ);
  }
  return out;
}

/** Draws one cast many times. Make one and keep it: the first picture pays for the textures. */
export class StageRenderer {
  private readonly rasterizers: Rasterizer[];
  private readonly skinners: Skinner[];
  private readonly tile: number;
  /** One over the depth of what each sample of the picture shows; 0 where that is no body. */
  private nearness = new Float32Array();

  constructor(private readonly bodies: readonly StageBody[]) {
    this.rasterizers = bodies.map(({ scene }) => new Rasterizer(scene));
    this.skinners = bodies.map(({ scene }) => new Skinner(scene.mesh, rigOf(scene).skin, rigOf(scene).skeleton));
    this.tile = MARKS_PER_TILE * markSpacing(Math.max(0, ...bodies.map(({ scene }) => scene.size)) || EMPTY_STAGE_SIZE);
  }

  draw({ lens, width, height, figures }: StageShot): RgbaImage {
    checkPictureSize(width, height);
    const perspective = perspectiveOf(lens, width, height);
    const image = createStageFloor(perspective, this.tile);
    const placed = figures.map((figure) => this.place(figure, perspective));
    for (const each of placed) this.drawShadow(image, perspective, each);
    const samples = SAMPLES_PER_PIXEL * width * height;
    this.nearness = this.nearness.length === samples ? this.nearness.fill(0) : new Float32Array(samples);
    // From far to near, so that the soft edge of each body lies over those behind it.
    for (const each of placed.sort((one, other) => other.depth - one.depth)) this.drawBody(image, perspective, each);
    return image;
  }

  /** The scene's mesh has its morphs at their resting weights already. */
  private skinnerFor({ body, morphs: weights }: StageFigure): Skinner {
    const { scene, morphs } = this.bodies[body];
    if (!morphs || !weights) return this.skinners[body];
    const parts = scene.mesh.parts.map((part, at) => ({
      ...part,
      morphs: morphs[at].map((morph, which) => ({ ...morph, weight: weights[at][which] - morph.weight })),
    }));
    return new Skinner(applyMorphs({ ...scene.mesh, parts }), rigOf(scene).skin, rigOf(scene).skeleton);
  }

  private place(figure: StageFigure, perspective: Perspective): Placed {
    const { mesh, size } = this.bodies[figure.body].scene;
    const { positions, normals = mesh.normals } = this.skinnerFor(figure).deform(figure.pose);
    const { min, max } = boundsOf(positions);
    const depth = Math.max(LEAST_DEPTH * size, project(perspective, vec3.lerp(min, max, 0.5))[2]);
    return { body: figure.body, vertices: { positions: positions.slice(), normals: normals.slice() }, depth };
  }

  private drawShadow(image: RgbaImage, perspective: Perspective, { body, vertices, depth }: Placed): void {
    const positions = sheared(vertices.positions);
    const rasterizer = this.rasterizers[body];
    rasterizer.setVertices({ ...vertices, positions });
    const ground = { size: this.bodies[body].scene.size, floorHeight: 0 };
    // The shadow is longer than the body is wide, so its map needs more texels for the same detail.
    const scale = (2 * perspective.focal) / depth;
    drawStageShadow(image, perspective, castContactShadow(rasterizer, ground, scale, [SOLE_SHADOW, SUN_SHADOW]));
  }

  private drawBody(image: RgbaImage, perspective: Perspective, placed: Placed): void {
    const { body, depth } = placed;
    const { width, height, yaw, pitch, focal } = perspective;
    const positions = bent(perspective, placed, NEAREST * this.bodies[body].scene.size);
    const scale = focal / depth;
    const { min, max } = boundsInView(positions, perspective);
    const [left, right] = [Math.floor(width / 2 + scale * min[0]), Math.ceil(width / 2 + scale * max[0])].map((x) =>
      clamp(x, 0, width),
    );
    const [top, bottom] = [Math.floor(height / 2 - scale * max[1]), Math.ceil(height / 2 - scale * min[1])].map((y) =>
      clamp(y, 0, height),
    );
    if (!(right > left && bottom > top)) return;
    const middle: Vec3 = [(left + right - width) / 2 / scale, (height - top - bottom) / 2 / scale, 0];
    const camera: Camera = {
      yaw,
      pitch,
      scale,
      target: pointInView(perspective, middle),
      width: right - left,
      height: bottom - top,
    };

    const { nearness } = this;
    const hide = (depths: Float32Array, clear: (sample: number) => void): void => {
      const rowSamples = SAMPLES_PER_PIXEL * camera.width;
      for (const row of range(camera.height)) {
        const shift = SAMPLES_PER_PIXEL * ((top + row) * width + left) - row * rowSamples;
        for (let sample = row * rowSamples; sample < (row + 1) * rowSamples; sample++) {
          // This undoes `bent`. It is below zero for an empty sample.
          const own = (depths[sample] / focal + 1) / depth;
          if (own > nearness[sample + shift]) nearness[sample + shift] = own;
          else if (own > 0) clear(sample);
        }
      }
    };
    const window = crop(image, left, top, camera.width, camera.height);
    this.rasterizers[body].setVertices({ ...placed.vertices, positions });
    this.rasterizers[body].drawOver(window, camera, { lights: lightsUnder(SUN, perspective), hide });
    paste(image, window, left, top);
  }
}

/** Draws some shots. A worker gets one call, and so one copy of the textures, for each batch of a film. */
export const drawStageTask: Task<{ scene: StageBody[]; shots: StageShot[] }, RgbaImage[]> = {
  name: 'draw-stage',
  run({ scene, shots }) {
    const renderer = new StageRenderer(scene);
    return shots.map((shot) => renderer.draw(shot));
  },
};
