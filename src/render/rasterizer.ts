import type { Pointer } from '../kernels/kernel.js';
import * as mat4 from '../math/mat4.js';
import { clamp } from '../math/scalar.js';
import * as vec3 from '../math/vec3.js';
import type { RgbaImage } from '../model/material.js';
import { triangleCount, vertexCount } from '../model/mesh.js';
import type { Vertices } from '../model/skinning.js';
import { axesOf, type Camera, cameraRound, pictureMatrix, type View } from './camera.js';
import { keyLightView, LIGHTS, type Light, occlusionTaps, packLights } from './lights.js';
import { type Look, putNaturalLook, putPaintedLook } from './materials.js';
import { createRasterKernel, Scratch } from './raster-kernel.js';
import type { Scene } from './scene.js';

export const SAMPLES_PER_PIXEL = 4;

/** Four floats: a vertex in the kernel, or a pixel's depths. */
const VECTOR_BYTES = 16;
const SAMPLE_COLOR_BYTES = 8;
/** For each triangle, in the lists of those to fill. */
const LISTS_BYTES = 8;
/** The side of the shadow map, as a share of the body's size in pixels. Coarse texels make the shadow's soft edge. */
const SHADOW_DETAIL = { share: 0.45, least: 128, most: 512 };
const SHADOW_MARGIN = 0.03;
/** As shares of the body's size: how far to the side occluders are sought, and how far off they stop counting. */
const OCCLUSION_RADIUS = 0.035;
const OCCLUSION_REACH = 0.1;
const OCCLUSION_TAPS = { least: 12, most: 40 };
const SORT_STEPS_PER_PIXEL = 1024;

interface Target {
  record: Pointer;
  vertices: Pointer;
  depths: Scratch;
}

/** What a body shares with others in one picture. */
export interface Surroundings {
  lights?: readonly Light[];
  /** Is given the depth of every sample, as `depths` gives them, and clears those that something else hides. */
  hide?: (depths: Float32Array, clear: (sample: number) => void) => void;
}

/** Draws one mesh, lit, through the WebAssembly kernel. Call `setVertices` first, and again for each new pose. */
export class Rasterizer {
  private readonly kernel = createRasterKernel();
  private readonly buffers = {
    positions: new Scratch(this.kernel),
    normals: new Scratch(this.kernel),
    matrix: new Scratch(this.kernel),
    shadowMatrix: new Scratch(this.kernel),
    lights: new Scratch(this.kernel),
    bounds: new Scratch(this.kernel),
    lists: new Scratch(this.kernel),
    taps: new Scratch(this.kernel),
    triangles: new Scratch(this.kernel),
    samples: new Scratch(this.kernel),
    order: new Scratch(this.kernel),
    image: new Scratch(this.kernel),
  };
  private readonly indices: Pointer;
  private readonly pictureNormals: Pointer;
  private readonly picture: Target;
  /** For passes that want only depth. */
  private readonly depthMap: Target;
  private natural?: Look;
  private painted?: Look & { colors: Pointer };
  private current?: { positions: Pointer; normals: Pointer; look: Look };

  constructor(private readonly scene: Scene) {
    const { kernel } = this;
    const reserveVertices = (): Pointer => kernel.allocate(VECTOR_BYTES * vertexCount(scene.mesh));
    const reserveTarget = (): Target => ({
      record: kernel.allocate(kernel.call.targetBytes()),
      vertices: reserveVertices(),
      depths: new Scratch(kernel),
    });
    this.indices = kernel.put(scene.mesh.indices);
    this.pictureNormals = reserveVertices();
    this.picture = reserveTarget();
    this.depthMap = reserveTarget();
  }

  /** `colors`, linear RGB for each vertex, replace the materials. */
  setVertices(vertices: Required<Vertices>, colors?: Float32Array): void {
    const look = colors ? this.paint(colors) : this.naturalLook();
    const positions = this.buffers.positions.put(vertices.positions);
    this.current = { positions, normals: this.buffers.normals.put(vertices.normals), look };
    this.kernel.call.setMesh(this.indices, look.materials, this.pictureNormals);
  }

  /** As `fitCamera` for the vertices that were set, and a square picture. */
  fitSquare(view: View, side: number, margin: number): Camera {
    const { kernel, buffers } = this;
    const { right, up, towardEye } = axesOf(view);
    const toView = buffers.matrix.put(
      Float32Array.from(mat4.invert(mat4.fromColumns(right, up, towardEye, vec3.ZERO))),
    );
    const out = buffers.bounds.reserve(2 * VECTOR_BYTES);
    kernel.call.measure(vertexCount(this.scene.mesh), this.posed().positions, toView, out);
    const [min, max] = [out, out + VECTOR_BYTES].map((corner) => vec3.read(kernel.view(Float32Array, corner, 3), 0));
    return cameraRound({ min, max }, view, side, side, margin);
  }

  /** The nearest depth, in the space of `pictureMatrix`, at each sample of each pixel. The next call overwrites it. */
  depths(camera: Camera): Float32Array {
    const depths = this.fill(this.depthMap, camera, 0);
    return this.kernel.view(Float32Array, depths, SAMPLES_PER_PIXEL * camera.width * camera.height);
  }

  /** Draws the body over an opaque image of the camera's size, in place. */
  drawOver(image: RgbaImage, camera: Camera, { lights = LIGHTS, hide }: Surroundings = {}): void {
    const { kernel, buffers, picture } = this;
    const pixelCount = camera.width * camera.height;
    kernel.call.setLights(buffers.lights.put(packLights(lights)));
    this.castShadow(camera, lights);
    this.aimOcclusion(camera);
    const depths = this.fill(picture, camera, buffers.triangles.reserve(VECTOR_BYTES * pixelCount));
    const turn = pictureMatrix({ ...camera, target: vec3.ZERO, scale: 1, width: 0, height: 0 });
    this.project(this.posed().normals, turn, this.pictureNormals);

    const samples = buffers.samples.reserve(SAMPLES_PER_PIXEL * SAMPLE_COLOR_BYTES * pixelCount);
    kernel.call.shadeSamples(picture.record, samples);
    const order = this.blendedFarToNear();
    if (order.length) kernel.call.blendTriangles(picture.record, buffers.order.put(order), order.length, samples);
    if (hide) {
      const count = SAMPLES_PER_PIXEL * pixelCount;
      // A sample's colour is as long as a double, whose zero is all clear bits.
      const colors = kernel.view(Float64Array, samples, count);
      hide(kernel.view(Float32Array, depths, count), (sample) => {
        colors[sample] = 0;
      });
    }
    const pixels = buffers.image.put(image.pixels);
    kernel.call.resolve(samples, pixelCount, pixels);
    image.pixels.set(kernel.view(Uint8Array, pixels, image.pixels.length));
  }

  private posed(): NonNullable<Rasterizer['current']> {
    if (!this.current) throw new Error('setVertices must come before drawing');
    return this.current;
  }

  private naturalLook(): Look {
    this.natural ??= putNaturalLook(this.kernel, this.scene);
    return this.natural;
  }

  private paint(colors: Float32Array): Look {
    this.painted ??= putPaintedLook(this.kernel, this.scene);
    // The identity projection widens three floats a vertex to four. Clay is opaque, so the alpha of 0 is not read.
    this.project(this.buffers.positions.put(colors), mat4.IDENTITY, this.painted.colors);
    return this.painted;
  }

  private project(vectors: Pointer, matrix: mat4.Mat4, out: Pointer): void {
    const count = vertexCount(this.scene.mesh);
    this.kernel.call.project(count, vectors, this.buffers.matrix.put(Float32Array.from(matrix)), out);
  }

  /** Returns the target's depths. */
  private fill(target: Target, camera: Camera, triangles: Pointer): Pointer {
    const { call } = this.kernel;
    const depths = target.depths.reserve(VECTOR_BYTES * camera.width * camera.height);
    this.project(this.posed().positions, pictureMatrix(camera), target.vertices);
    call.clearTarget(target.record, camera.width, camera.height, target.vertices, depths, triangles);
    const count = triangleCount(this.scene.mesh);
    call.fillTriangles(target.record, count, this.buffers.lists.reserve(LISTS_BYTES * count));
    return depths;
  }

  private castShadow(camera: Camera, lights: readonly Light[]): void {
    const { share, least, most } = SHADOW_DETAIL;
    const side = Math.round(clamp(share * this.scene.size * camera.scale, least, most));
    const light = this.fitSquare(keyLightView(camera, lights), side, SHADOW_MARGIN);
    this.fill(this.depthMap, light, 0);
    const toMap = mat4.multiply(pictureMatrix(light), mat4.invert(pictureMatrix(camera)));
    const matrix = this.buffers.shadowMatrix.put(Float32Array.from(toMap));
    this.kernel.call.setShadow(this.depthMap.record, matrix, camera.scale / light.scale);
  }

  private aimOcclusion(camera: Camera): void {
    const bodyPixels = this.scene.size * camera.scale;
    const radius = OCCLUSION_RADIUS * bodyPixels;
    const fours = Math.round(clamp(radius, OCCLUSION_TAPS.least, OCCLUSION_TAPS.most) / 4);
    const taps = this.buffers.taps.put(occlusionTaps(fours, radius));
    this.kernel.call.setOcclusion(this.picture.record, taps, 4 * fours, OCCLUSION_REACH * bodyPixels);
  }

  private blendedFarToNear(): Uint32Array {
    const { blended } = this.posed().look;
    const { mesh } = this.scene;
    const vertices = this.kernel.view(Float32Array, this.picture.vertices, 4 * vertexCount(mesh));
    const depthAt = (index: number): number => vertices[4 * mesh.indices[index] + 2];
    // Each key holds a depth and an entry, because a typed array sorts far faster without a comparator.
    const count = blended.length;
    const keys = new Float64Array(count);
    blended.forEach((face, entry) => {
      const depth = depthAt(3 * face) + depthAt(3 * face + 1) + depthAt(3 * face + 2);
      keys[entry] = Math.round(depth * SORT_STEPS_PER_PIXEL) * count + entry;
    });
    keys.sort();
    return blended.map((_, place) => blended[keys[place] - Math.floor(keys[place] / count) * count]);
  }
}
