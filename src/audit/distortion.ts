// How far each face of a posed surface is from its rest shape.
import { wasm } from '../kernels/generated/distortion.js';
import { Kernel, type Pointer } from '../kernels/kernel.js';
import { boundsOf, extentOf } from '../math/bounds.js';
import type { Vec3 } from '../math/vec3.js';
import * as vec3 from '../math/vec3.js';
import { type Surface, triangleCount } from '../model/mesh.js';

interface DistortionKernel {
  flagFaces(
    quartets: number,
    positions: Pointer,
    indices: Pointer,
    frames: Pointer,
    crushedUnder: number,
    stretchedOver: number,
    shearedOver: number,
    list: Pointer,
  ): number;
}

/** The faces at fault. A face may be sheared as well as crushed or stretched. */
export interface Distortion {
  crushed: number[];
  stretched: number[];
  sheared: number[];
  /** The share of the measured faces that is any of the three, from 0 to 1. */
  distorted: number;
}

/** Shares of a face's rest area. */
const CRUSHED_AREA = 0.5;
const STRETCHED_AREA = 2;
/** The ratio of the deformation's singular values. This is a face doubled one way and halved the other. */
const SHEARED_RATIO = 4;
/** A face thinner than this share of the surface's size has its shape set by the rounding of 32-bit positions. */
const THINNEST_FACE = 2e-6;
const LANES = 4;
/** The low bits of an entry in the kernel's list. */
const FLAGS = { crushed: 1, stretched: 2, sheared: 4, bits: 3 };

/** The p, q and r for which a face's edges u and v give the unit, square pair `p u` and `q u + r v`. */
function frameOf({ positions, indices }: Surface, face: number, thinnest: number): Vec3 | undefined {
  const origin = vec3.read(positions, indices[3 * face]);
  const u = vec3.sub(vec3.read(positions, indices[3 * face + 1]), origin);
  const v = vec3.sub(vec3.read(positions, indices[3 * face + 2]), origin);
  const [length, twiceArea] = [vec3.length(u), vec3.length(vec3.cross(u, v))];
  if (!(twiceArea > thinnest * Math.max(length, vec3.length(v)))) return undefined;
  return [1 / length, -vec3.dot(u, v) / (length * twiceArea), length / twiceArea];
}

/** Measures one surface in many poses. Faces with no shape at rest are never flagged and count in no share. */
export class DistortionMeter {
  private readonly kernel = new Kernel<DistortionKernel>(wasm);
  private readonly coordinates: number;
  private readonly quartets: number;
  private readonly buffers: Record<'positions' | 'indices' | 'frames' | 'list', Pointer>;
  private measured = 0;

  constructor(surface: Surface) {
    const { kernel } = this;
    const faces = triangleCount(surface);
    this.coordinates = surface.positions.length;
    this.quartets = Math.ceil(faces / LANES);
    const thinnest = THINNEST_FACE * Math.max(...extentOf(boundsOf(surface.positions)));
    const frames = new Float32Array(3 * LANES * this.quartets);
    for (let face = 0; face < faces; face++) {
      const frame = frameOf(surface, face, thinnest);
      if (!frame) continue;
      const lane = face % LANES;
      for (let entry = 0; entry < 3; entry++) frames[3 * (face - lane) + LANES * entry + lane] = frame[entry];
      this.measured++;
    }
    this.buffers = {
      positions: kernel.allocate(surface.positions.byteLength),
      indices: kernel.allocate(frames.byteLength),
      frames: kernel.put(frames),
      list: kernel.allocate(Uint32Array.BYTES_PER_ELEMENT * faces),
    };
    kernel.write(this.buffers.indices, surface.indices);
  }

  /** Takes the surface's own vertices in a pose, packed xyz. */
  measure(posed: Float32Array): Distortion {
    const { kernel, coordinates } = this;
    const { positions, indices, frames, list } = this.buffers;
    if (posed.length !== coordinates)
      throw new RangeError(`the pose has ${posed.length / 3} vertices, but the surface has ${coordinates / 3}`);
    kernel.write(positions, posed);
    const limits = [CRUSHED_AREA ** 2, STRETCHED_AREA ** 2, (SHEARED_RATIO + 1 / SHEARED_RATIO) ** 2] as const;
    const count = kernel.call.flagFaces(this.quartets, positions, indices, frames, ...limits, list);
    const found: Distortion = { crushed: [], stretched: [], sheared: [], distorted: count / (this.measured || 1) };
    for (const entry of kernel.view(Uint32Array, list, count)) {
      const face = entry >>> FLAGS.bits;
      if (entry & FLAGS.crushed) found.crushed.push(face);
      if (entry & FLAGS.stretched) found.stretched.push(face);
      if (entry & FLAGS.sheared) found.sheared.push(face);
    }
    return found;
  }
}
