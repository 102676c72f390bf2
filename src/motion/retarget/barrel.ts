import type { Quat } from '../../math/quat.js';
import * as quat from '../../math/quat.js';
import { lerp } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';

const SECTORS = 20;

function sectorOf([x, , z]: Vec3): number {
  return (SECTORS * (Math.atan2(x, z) + Math.PI)) / (2 * Math.PI);
}

/**
 * The outline of a part round its own axis: for each ring along that and each way out from it, how far the skin
 * reaches. Holes, layers and winding do not matter, and the way out from any point inside is plain.
 */
export class Barrel {
  readonly widest: number;
  private readonly radii: Float32Array;
  private readonly start: number;

  /** `axes` turns +Y along the barrel, and `ring` is the length of one. Skin beyond `limit` is cut back to it. */
  constructor(
    points: readonly Vec3[],
    readonly origin: Vec3,
    readonly axes: Quat,
    private readonly ring: number,
    limit = Infinity,
  ) {
    const inward = quat.invert(axes);
    const own = points.map((point) => quat.rotate(inward, vec3.sub(point, origin)));
    // An empty ring at each end closes the barrel.
    this.start = own.reduce((least, [, y]) => Math.min(least, y), 0) - ring;
    const end = own.reduce((most, [, y]) => Math.max(most, y), 0) + ring;
    this.radii = new Float32Array(SECTORS * (Math.ceil((end - this.start) / ring) + 1));
    for (const point of own) {
      const cell = SECTORS * Math.round((point[1] - this.start) / ring) + (Math.round(sectorOf(point)) % SECTORS);
      this.radii[cell] = Math.max(this.radii[cell], Math.min(limit, Math.hypot(point[0], point[2])));
    }
    this.widest = this.radii.reduce((most, radius) => Math.max(most, radius), 0);
  }

  /** How far the skin reaches from the axis towards a point in the barrel's own space; 0 where there is none. */
  reachAt(point: Vec3): number {
    const { radii } = this;
    const place = (point[1] - this.start) / this.ring;
    if (!(place >= 0 && place < radii.length / SECTORS - 1)) return 0;
    const [row, sector] = [SECTORS * Math.floor(place), sectorOf(point)];
    const [one, next] = [Math.floor(sector) % SECTORS, (Math.floor(sector) + 1) % SECTORS];
    const low = lerp(radii[row + one], radii[row + next], sector % 1);
    return lerp(low, lerp(radii[row + SECTORS + one], radii[row + SECTORS + next], sector % 1), place % 1);
  }
}
