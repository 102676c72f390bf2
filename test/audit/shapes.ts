import { range } from '../../src/math/scalar.js';
import type { Vec3 } from '../../src/math/vec3.js';
import { emptySkin } from '../../src/model/skin.js';

export interface Piece {
  positions: Float32Array;
  indices: Uint32Array;
  bone: number;
}

/** A box on one bone whose sides are grids, in the order -X, +X, -Y, +Y, -Z, +Z. */
export function box(low: Vec3, high: Vec3, bone: number, cells = 4): Piece {
  const [positions, indices]: number[][] = [[], []];
  for (const side of range(6)) {
    const [axis, first] = [side >> 1, positions.length / 3];
    for (const at of range((cells + 1) ** 2)) {
      const [row, column] = [Math.floor(at / (cells + 1)), at % (cells + 1)];
      const shares = [side & 1, (side & 1 ? column : row) / cells, (side & 1 ? row : column) / cells];
      positions.push(...range(3).map((k) => low[k] + (high[k] - low[k]) * shares[(k + 3 - axis) % 3]));
      if (row < cells && column < cells)
        indices.push(...[0, 1, cells + 2, 0, cells + 2, cells + 1].map((step) => first + at + step));
    }
  }
  return { positions: Float32Array.from(positions), indices: Uint32Array.from(indices), bone };
}

export function moved(piece: Piece, by: Vec3): Piece {
  return { ...piece, positions: piece.positions.map((value, at) => value + by[at % 3]) };
}

export function joined(pieces: Piece[]) {
  const positions = Float32Array.from(pieces.flatMap((piece) => [...piece.positions]));
  const [skin, indices] = [emptySkin(positions.length / 3), [] as number[]];
  let vertex = 0;
  for (const piece of pieces) {
    indices.push(...piece.indices.map((index) => index + vertex));
    for (let at = 0; at < piece.positions.length; at += 3, vertex++) {
      skin.joints[4 * vertex] = piece.bone;
      skin.weights[4 * vertex] = 1;
    }
  }
  return { surface: { positions, indices: Uint32Array.from(indices) }, skin };
}
