const END = -1;

/** A spatial hash of some of the points of a packed xyz array. */
export class PointGrid {
  private readonly heads: Int32Array;
  private readonly next: Int32Array;

  /** Searches are fastest where `cell` is a few times their radius. */
  constructor(
    private readonly positions: Float32Array,
    private readonly cell: number,
  ) {
    const count = positions.length / 3;
    this.heads = new Int32Array(2 ** Math.ceil(Math.log2(2 * count + 1))).fill(END);
    this.next = new Int32Array(count);
  }

  add(point: number): void {
    const { positions: p, cell } = this;
    const at = 3 * point;
    const bucket = this.bucket(Math.floor(p[at] / cell), Math.floor(p[at + 1] / cell), Math.floor(p[at + 2] / cell));
    this.next[point] = this.heads[bucket];
    this.heads[bucket] = point;
  }

  /** The nearest added point within `radius` of another point of the array that passes a test; -1 for none. */
  nearest(point: number, radius: number, accepts?: (other: number) => boolean): number {
    const { positions: p, cell } = this;
    const x = p[3 * point];
    const y = p[3 * point + 1];
    const z = p[3 * point + 2];
    let best = END;
    let least = radius * radius;
    for (let k = Math.floor((z - radius) / cell); k <= (z + radius) / cell; k++) {
      for (let j = Math.floor((y - radius) / cell); j <= (y + radius) / cell; j++) {
        for (let i = Math.floor((x - radius) / cell); i <= (x + radius) / cell; i++) {
          for (let other = this.heads[this.bucket(i, j, k)]; other !== END; other = this.next[other]) {
            const squared = (p[3 * other] - x) ** 2 + (p[3 * other + 1] - y) ** 2 + (p[3 * other + 2] - z) ** 2;
            if (squared > least || (accepts && !accepts(other))) continue;
            best = other;
            least = squared;
          }
        }
      }
    }
    return best;
  }

  /** Multiplying by large primes scatters neighbouring cells (Teschner et al. 2003). */
  private bucket(i: number, j: number, k: number): number {
    return (Math.imul(i, 73856093) ^ Math.imul(j, 19349663) ^ Math.imul(k, 83492791)) & (this.heads.length - 1);
  }
}
