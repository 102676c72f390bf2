// The two passes of bilateral mesh filtering. A face's record is its unit normal, with its area in the fourth lane.
import { dot, multiplyAdd, normalize, times, wOf } from './shared/simd';

function xyz(vector: v128): v128 {
  return f32x4.replace_lane(vector, 3, 0);
}

/** A neighbour counts by its area, by how alike it is, and once for each corner that it shares, for its nearness. */
export function filterNormals(
  faceCount: usize,
  indices: usize,
  starts: usize,
  round: usize,
  records: usize,
  filtered: usize,
  sharpChord: f32,
): void {
  const steepness: f32 = <f32>1 / (sharpChord * sharpChord);
  for (let face: usize = 0; face < faceCount; face++) {
    const own = v128.load(records + face * 16);
    let sum = f32x4.splat(0);
    for (let corner: usize = 0; corner < 3; corner++) {
      const run = starts + <usize>load<u32>(indices + face * 12 + corner * 4) * 4;
      for (let at = load<usize>(run), end = load<usize>(run, 4); at < end; at++) {
        const other = v128.load(records + load<usize>(round + at * 4) * 16);
        const chord = inline.always(xyz(f32x4.sub(other, own)));
        const likeness = f32x4.splat(1 - steepness * inline.always(dot(chord, chord)));
        sum = multiplyAdd(sum, other, times(f32x4.pmax(likeness, f32x4.splat(0)), wOf(other)));
      }
    }
    v128.store(filtered + face * 16, f32x4.replace_lane(inline.always(normalize(xyz(sum))), 3, wOf(own)));
  }
}

/** Moves each vertex towards the planes of its faces. `moves` is zeroed scratch, with 16 bytes a vertex. */
export function fitVertices(
  faceCount: usize,
  indices: usize,
  records: usize,
  vertexCount: usize,
  positions: usize,
  moves: usize,
): void {
  for (let face: usize = 0; face < faceCount; face++) {
    const normal = xyz(v128.load(records + face * 16));
    const corners = indices + face * 12;
    const first = f32x4.add(
      v128.load(positions + load<usize>(corners) * 12),
      v128.load(positions + load<usize>(corners, 4) * 12),
    );
    const centre = times(f32x4.add(first, v128.load(positions + load<usize>(corners, 8) * 12)), 1.0 / 3);
    for (let corner: usize = 0; corner < 12; corner += 4) {
      const vertex = load<usize>(corners + corner);
      const rise = inline.always(dot(normal, f32x4.sub(centre, v128.load(positions + vertex * 12))));
      // The fourth lane counts the faces.
      const move = f32x4.replace_lane(times(normal, rise), 3, 1);
      v128.store(moves + vertex * 16, f32x4.add(v128.load(moves + vertex * 16), move));
    }
  }
  for (let vertex: usize = 0; vertex < vertexCount; vertex++) {
    const sum = v128.load(moves + vertex * 16);
    const move = xyz(times(sum, 1 / max<f32>(1, wOf(sum))));
    v128.store(positions + vertex * 12, f32x4.add(v128.load(positions + vertex * 12), move));
    v128.store(moves + vertex * 16, f32x4.splat(0));
  }
}
