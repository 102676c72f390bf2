// How far each face of a posed surface is from its rest shape.
import { boundsOf, extentOf } from '../math/bounds.js';
import { type Surface, triangleCount } from '../model/mesh.js';

/** The bits of a face's flags. */
export const CRUSHED = 1;
export const STRETCHED = 2;
export const SHEARED = 4;

/** Shares are of the measured faces, from 0 to 1. A face may be sheared as well as crushed or stretched. */
export interface Distortion {
  /** For each face. The array is reused by the next measurement: `slice()` what must last. */
  flags: Uint8Array;
  crushed: number;
  stretched: number;
  sheared: number;
  /** Any of the three. */
  distorted: number;
}

/** Shares of a face's rest area. */
const CRUSHED_AREA = 0.5;
const STRETCHED_AREA = 2;
/** The ratio of the deformation's singular values. This is a face doubled one way and halved the other. */
const SHEARED_RATIO = 4;
/** A face thinner than this share of the surface's size has its shape set by the rounding of 32-bit positions. */
const THINNEST_FACE = 2e-6;

/** Writes the dot products of a face's two edges u and v: uu, uv and vv. They hold its shape, however it is turned. */
function readMetric(positions: Float32Array, indices: Uint32Array, face: number, metric: Float64Array): void {
  const a = 3 * indices[3 * face];
  const b = 3 * indices[3 * face + 1];
  const c = 3 * indices[3 * face + 2];
  const ux = positions[b] - positions[a];
  const uy = positions[b + 1] - positions[a + 1];
  const uz = positions[b + 2] - positions[a + 2];
  const vx = positions[c] - positions[a];
  const vy = positions[c + 1] - positions[a + 1];
  const vz = positions[c + 2] - positions[a + 2];
  metric[0] = ux * ux + uy * uy + uz * uz;
  metric[1] = ux * vx + uy * vy + uz * vz;
  metric[2] = vx * vx + vy * vy + vz * vz;
}

/** Takes the product and the sum of the squared singular values, from which no root need be drawn. */
function flagsOf(product: number, total: number): number {
  // Written so that a face posed to NaN counts as crushed.
  const area = product > STRETCHED_AREA ** 2 ? STRETCHED : product >= CRUSHED_AREA ** 2 ? 0 : CRUSHED;
  return total * total > (SHEARED_RATIO + 1 / SHEARED_RATIO) ** 2 * product ? area | SHEARED : area;
}

/** Measures one surface in many poses. Faces with no shape at rest are never flagged and count in no share. */
export class DistortionMeter {
  /** How many faces the shares are of. */
  readonly measured: number;
  private readonly indices: Uint32Array;
  private readonly coordinates: number;
  /** For each face, its rest metric divided by that metric's determinant, and then 1 over the determinant. */
  private readonly rest: Float64Array;
  private readonly flags: Uint8Array;

  constructor(surface: Surface) {
    const { positions, indices } = surface;
    this.indices = indices;
    this.coordinates = positions.length;
    this.flags = new Uint8Array(triangleCount(surface));
    this.rest = new Float64Array(4 * this.flags.length);
    const thinnest = THINNEST_FACE * Math.max(...extentOf(boundsOf(positions)));
    const metric = new Float64Array(3);
    let measured = 0;
    for (let face = 0; face < this.flags.length; face++) {
      readMetric(positions, indices, face, metric);
      const determinant = metric[0] * metric[2] - metric[1] * metric[1];
      if (!(determinant > thinnest * thinnest * Math.max(metric[0], metric[2]))) continue;
      for (let entry = 0; entry < 3; entry++) this.rest[4 * face + entry] = metric[entry] / determinant;
      this.rest[4 * face + 3] = 1 / determinant;
      measured++;
    }
    this.measured = measured;
  }

  /** Takes the surface's own vertices in a pose, packed xyz. */
  measure(posed: Float32Array): Distortion {
    const { indices, rest, flags, coordinates } = this;
    if (posed.length !== coordinates)
      throw new RangeError(`the pose has ${posed.length / 3} vertices, but the surface has ${coordinates / 3}`);
    const counts = new Uint32Array((CRUSHED | STRETCHED | SHEARED) + 1);
    for (let face = 0, at = 0; face < flags.length; face++, at += 4) {
      if (rest[at + 3] === 0) continue;
      // `readMetric` written out, which runs twice as fast as through its array.
      const a = 3 * indices[3 * face];
      const b = 3 * indices[3 * face + 1];
      const c = 3 * indices[3 * face + 2];
      const ux = posed[b] - posed[a];
      const uy = posed[b + 1] - posed[a + 1];
      const uz = posed[b + 2] - posed[a + 2];
      const vx = posed[c] - posed[a];
      const vy = posed[c + 1] - posed[a + 1];
      const vz = posed[c + 2] - posed[a + 2];
      const uu = ux * ux + uy * uy + uz * uz;
      const uv = ux * vx + uy * vy + uz * vz;
      const vv = vx * vx + vy * vy + vz * vz;
      const product = (uu * vv - uv * uv) * rest[at + 3];
      const total = rest[at + 2] * uu - 2 * rest[at + 1] * uv + rest[at] * vv;
      flags[face] = flagsOf(product, total);
      if (flags[face]) counts[flags[face]]++;
    }
    const share = (bits: number): number =>
      counts.reduce((faces, count, kind) => (kind & bits ? faces + count : faces), 0) / (this.measured || 1);
    return {
      flags,
      crushed: share(CRUSHED),
      stretched: share(STRETCHED),
      sheared: share(SHEARED),
      distorted: share(CRUSHED | STRETCHED | SHEARED),
    };
  }
}
