// Splits and cuts a mesh's triangles. It records each new vertex as a blend of two others, for `withTriangles`.
import type { Vec3 } from '../math/vec3.js';
import * as vec3 from '../math/vec3.js';
import type { Blend } from '../model/edit.js';
import { type Surface, vertexCount } from '../model/mesh.js';
import { facesWhere } from './topology.js';

export type Corners = [number, number, number];

export class Carver {
  readonly blends: Blend[] = [];
  /** The faces that may be changed. */
  faces: Corners[] = [];
  private readonly others: Uint32Array;
  private readonly added: Vec3[] = [];

  /** Only faces that pass `isNear` are worked on, and every face with an edge that is split must be among them. */
  constructor(
    private readonly surface: Surface,
    isNear: (corners: Corners) => boolean,
  ) {
    const { indices } = surface;
    this.others = facesWhere(indices, (face) => {
      const corners: Corners = [indices[3 * face], indices[3 * face + 1], indices[3 * face + 2]];
      if (!isNear(corners)) return true;
      this.faces.push(corners);
      return false;
    });
  }

  get indices(): Uint32Array {
    const all = new Uint32Array(this.others.length + 3 * this.faces.length);
    all.set(this.others);
    all.set(this.faces.flat(), this.others.length);
    return all;
  }

  pointOf(vertex: number): Vec3 {
    const own = vertexCount(this.surface);
    return vertex < own ? vec3.read(this.surface.positions, vertex) : this.added[vertex - own];
  }

  centreOf(corners: Corners): Vec3 {
    return vec3.average(corners.map((vertex) => this.pointOf(vertex)));
  }

  addVertex(from: number, to: number, share: number): number {
    this.blends.push({ from, to, share });
    return vertexCount(this.surface) + this.added.push(vec3.lerp(this.pointOf(from), this.pointOf(to), share)) - 1;
  }

  /**
   * Splits each edge for which `shareOf` gives a place. It sees only the edge's ends, and always in the same order, so
   * both sides of a texture's seam are split alike. Returns how many were.
   */
  split(shareOf: (from: Vec3, to: Vec3) => number | undefined): number {
    const before = this.blends.length;
    const middles = new Map<string, number | undefined>();
    const middleOf = (a: number, b: number): number | undefined => {
      const order = vec3.sub(this.pointOf(b), this.pointOf(a)).find((step) => step !== 0) ?? 0;
      const [from, to] = order > 0 ? [a, b] : [b, a];
      if (!middles.has(`${from} ${to}`)) {
        const share = shareOf(this.pointOf(from), this.pointOf(to));
        middles.set(`${from} ${to}`, share === undefined ? undefined : this.addVertex(from, to, share));
      }
      return middles.get(`${from} ${to}`);
    };
    this.faces = this.faces.flatMap((corners) =>
      this.divided(
        corners,
        corners.map((vertex, at) => middleOf(vertex, corners[(at + 1) % 3])),
      ),
    );
    return this.blends.length - before;
  }

  /** Splits the edges along which `levelOf` changes sign, where it is zero and `isWanted`. */
  splitAlong(levelOf: (point: Vec3) => number, slack: number, isWanted: (point: Vec3) => boolean): void {
    this.split((from, to) => {
      const [start, end] = [levelOf(from), levelOf(to)];
      if (start * end > 0 || Math.min(Math.abs(start), Math.abs(end)) <= slack) return undefined;
      let [low, high] = [0, 1];
      while (high - low > 1e-4) {
        if (levelOf(vec3.lerp(from, to, (low + high) / 2)) * start > 0) low = (low + high) / 2;
        else high = (low + high) / 2;
      }
      return isWanted(vec3.lerp(from, to, low)) ? low : undefined;
    });
  }

  /** `middles` has the new vertex, if any, on the edge that leaves each corner. */
  private divided(corners: Corners, middles: (number | undefined)[]): Corners[] {
    const first = middles.findIndex((middle, at) => middle !== undefined && middles[(at + 2) % 3] === undefined);
    const turned = <Item>(items: Item[]): Item[] => items.map((_, at) => items[(at + Math.max(0, first)) % 3]);
    const [[a, b, c], [ab, bc, ca]] = [turned(corners), turned(middles)];
    if (ab === undefined) return [corners];
    if (bc === undefined)
      return [
        [a, ab, c],
        [ab, b, c],
      ];
    if (ca !== undefined)
      return [
        [a, ab, ca],
        [ab, b, bc],
        [bc, c, ca],
        [ab, bc, ca],
      ];
    const isShorter =
      vec3.distance(this.pointOf(a), this.pointOf(bc)) < vec3.distance(this.pointOf(ab), this.pointOf(c));
    return isShorter
      ? [
          [ab, b, bc],
          [a, ab, bc],
          [a, bc, c],
        ]
      : [
          [ab, b, bc],
          [a, ab, c],
          [ab, bc, c],
        ];
  }
}
