import { wasm } from '../kernels/generated/raster.js';
import { Kernel, type Pointer } from '../kernels/kernel.js';
import { linearToSrgb, srgbToLinear } from '../model/color.js';

/** The functions of kernels/assembly/raster.ts, which describes their arguments. */
interface RasterExports {
  targetBytes(): number;
  textureBytes(): number;
  materialBytes(): number;
  setColorTables(toLinear: Pointer, toLinearSteps: number, toSrgb: Pointer, toSrgbSteps: number): void;
  setLights(lights: Pointer): void;
  setShadow(map: Pointer, matrix: Pointer, pixelsPerTexel: number): void;
  setOcclusion(target: Pointer, taps: Pointer, tapCount: number, reach: number): void;
  setMesh(indices: Pointer, triangleMaterials: Pointer, normals: Pointer): void;
  setMaterial(material: Pointer, factors: Pointer, unlit: boolean, colors: Pointer, ...textures: Pointer[]): void;
  setTexture(
    texture: Pointer,
    levels: Pointer,
    levelCount: number,
    uvs: Pointer,
    wrapU: number,
    wrapV: number,
    nearest: boolean,
  ): void;
  halveImage(source: Pointer, width: number, height: number, target: Pointer): void;
  project(count: number, vectors: Pointer, matrix: Pointer, out: Pointer): void;
  measure(count: number, vectors: Pointer, matrix: Pointer, out: Pointer): void;
  clearTarget(target: Pointer, width: number, height: number, vertices: Pointer, depths: Pointer, seen: Pointer): void;
  fillTriangles(target: Pointer, count: number, lists: Pointer): void;
  shadeSamples(target: Pointer, samples: Pointer): void;
  blendTriangles(target: Pointer, list: Pointer, count: number, samples: Pointer): void;
  resolve(samples: Pointer, pixelCount: number, image: Pointer): void;
}

export type RasterKernel = Kernel<RasterExports>;

/** Four steps a byte, so that filtered texels keep their gradients. */
const TO_LINEAR_STEPS = 4 * 255;
/** Enough that the darkest bytes, where sRGB is steepest, each have entries of their own. */
const TO_SRGB_STEPS = 8191;

export function createRasterKernel(): RasterKernel {
  const kernel = new Kernel<RasterExports>(wasm);
  const toLinear = new Float32Array(TO_LINEAR_STEPS + 1).map((_, step) => srgbToLinear(step / TO_LINEAR_STEPS));
  const toSrgb = new Uint8Array(TO_SRGB_STEPS + 1).map((_, step) =>
    Math.round(255 * linearToSrgb(step / TO_SRGB_STEPS)),
  );
  kernel.call.setColorTables(kernel.put(toLinear), TO_LINEAR_STEPS, kernel.put(toSrgb), TO_SRGB_STEPS);
  return kernel;
}

/** Kernel memory that is reused from one picture to the next, and replaced when a picture needs more. */
export class Scratch {
  private pointer: Pointer = 0;
  private bytes = 0;

  constructor(private readonly kernel: RasterKernel) {}

  reserve(bytes: number): Pointer {
    if (bytes > this.bytes) {
      // The old block is never freed, so growing by half at least bounds the waste.
      this.bytes = Math.max(bytes, Math.ceil(1.5 * this.bytes));
      this.pointer = this.kernel.allocate(this.bytes);
    }
    return this.pointer;
  }

  put(array: ArrayBufferView): Pointer {
    const pointer = this.reserve(array.byteLength);
    this.kernel.write(pointer, array);
    return pointer;
  }
}
