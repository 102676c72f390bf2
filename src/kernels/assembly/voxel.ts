// Passes over a voxel grid whose cell (x, y, z) is at index x + nx * (y + ny * z). The two outermost layers of cells
// are always empty, so no pass needs to test for the edge of the grid.

const LANES_8: i32 = 16;
const LANES_16: i32 = 8;
/** In cells. Makes a triangle that lies exactly on a cell's face mark both sides, whatever the rounding. */
const OVERLAP_SLACK: f32 = 1e-3;

function dot3(a: v128, b: v128): f32 {
  const p = f32x4.mul(a, b);
  return f32x4.extract_lane(p, 0) + f32x4.extract_lane(p, 1) + f32x4.extract_lane(p, 2);
}

function nextAxes(v: v128): v128 {
  return f32x4.shuffle(v, v, 1, 2, 0, 3);
}

/** Lane by lane, the cross product of the first three lanes. */
function cross(a: v128, b: v128): v128 {
  return nextAxes(f32x4.sub(f32x4.mul(a, nextAxes(b)), f32x4.mul(b, nextAxes(a))));
}

/**
 * Whether an edge's three cross products with the grid axes, tested at once, separate a triangle from the unit cell
 * at the origin. `on` is a corner on the edge and `opposite` the corner that is not.
 */
function edgeSeparates(edge: v128, on: v128, opposite: v128): bool {
  const p = inline.always(cross(on, edge));
  const q = inline.always(cross(opposite, edge));
  const turned = nextAxes(f32x4.abs(edge));
  const reach = f32x4.mul(f32x4.add(turned, nextAxes(turned)), f32x4.splat(0.5 + OVERLAP_SLACK));
  return v128.any_true(v128.or(f32x4.gt(f32x4.pmin(p, q), reach), f32x4.lt(f32x4.pmax(p, q), f32x4.neg(reach))));
}

/** A vertex in cell units, with its fourth lane cleared. */
function corner(positions: usize, index: u32, origin: v128, scale: v128): v128 {
  return f32x4.replace_lane(f32x4.mul(f32x4.sub(v128.load(positions + <usize>index * 12), origin), scale), 3, 0);
}

/** Sets to 1 every cell that a triangle touches, by the separating axis test (Akenine-Möller 2001). */
export function markSurface(
  cells: usize,
  nx: i32,
  ny: i32,
  nz: i32,
  originX: f32,
  originY: f32,
  originZ: f32,
  cellSize: f32,
  positions: usize,
  indices: usize,
  triangleCount: u32,
): void {
  const origin = f32x4(originX, originY, originZ, 0);
  const scale = f32x4.splat(1 / cellSize);
  const half = f32x4.splat(0.5 + OVERLAP_SLACK);
  for (let triangle: usize = 0; triangle < triangleCount; triangle++) {
    const at = indices + triangle * 12;
    const a = corner(positions, load<u32>(at), origin, scale);
    const b = corner(positions, load<u32>(at, 4), origin, scale);
    const c = corner(positions, load<u32>(at, 8), origin, scale);
    const least = f32x4.ceil(f32x4.sub(f32x4.pmin(a, f32x4.pmin(b, c)), half));
    const most = f32x4.floor(f32x4.add(f32x4.pmax(a, f32x4.pmax(b, c)), half));
    const low = i32x4.max_s(i32x4.trunc_sat_f32x4_s(least), i32x4.splat(2));
    const high = i32x4.min_s(i32x4.trunc_sat_f32x4_s(most), i32x4(nx - 3, ny - 3, nz - 3, 0));
    const normal = cross(f32x4.sub(b, a), f32x4.sub(c, a));
    const planeReach = dot3(f32x4.abs(normal), half);
    for (let z = i32x4.extract_lane(low, 2); z <= i32x4.extract_lane(high, 2); z++) {
      for (let y = i32x4.extract_lane(low, 1); y <= i32x4.extract_lane(high, 1); y++) {
        for (let x = i32x4.extract_lane(low, 0); x <= i32x4.extract_lane(high, 0); x++) {
          const cell = cells + <usize>(x + nx * (y + ny * z));
          if (load<u8>(cell) !== 0) continue;
          const centre = f32x4(<f32>x, <f32>y, <f32>z, 0);
          const p = f32x4.sub(a, centre);
          if (abs(dot3(normal, p)) > planeReach) continue;
          const q = f32x4.sub(b, centre);
          const r = f32x4.sub(c, centre);
          if (edgeSeparates(f32x4.sub(q, p), p, r) || edgeSeparates(f32x4.sub(r, q), q, p)) continue;
          if (!edgeSeparates(f32x4.sub(p, r), r, q)) store<u8>(cell, 1);
        }
      }
    }
  }
}

/** Sets `hidden` to 1 where the ray from a cell in steps of `step` meets the surface before it leaves the grid. */
function castRays(surface: usize, interior: usize, hidden: usize, first: i32, last: i32, step: i32): void {
  if (abs(step) < LANES_8) {
    // Each cell depends on one too near to share a register with.
    for (let at = step > 0 ? last : first; at >= first && at <= last; at -= step) {
      store<u8>(hidden + at, (load<u8>(surface + at) | load<u8>(hidden + at + step)) & load<u8>(interior + at));
    }
    return;
  }
  const advance = step > 0 ? -LANES_8 : LANES_8;
  for (let at = step > 0 ? last : first; at > first - LANES_8 && at <= last; at += advance) {
    const met = v128.or(v128.load(surface + at), v128.load(hidden + at + step));
    v128.store(hidden + at, v128.and(met, v128.load(interior + at)));
  }
}

/**
 * Counts for each cell the rays, of 26, that leave the grid without meeting the surface; a line that is clear both
 * ways counts `throughBonus` more. `interior` is 1 off the two outer layers. `ahead` and `behind` are zeroed scratch.
 */
export function countOpenRays(
  surface: usize,
  interior: usize,
  ahead: usize,
  behind: usize,
  open: usize,
  nx: i32,
  ny: i32,
  nz: i32,
  throughBonus: i32,
): void {
  const count = nx * ny * nz;
  const margin = nx * ny + 2 * nx + 2;
  const one = i8x16.splat(1);
  // The 13 neighbours that follow the middle cell of a 3x3x3 block give each line once.
  for (let neighbour = 14; neighbour < 27; neighbour++) {
    const step = (neighbour % 3) - 1 + nx * (((neighbour / 3) % 3) - 1 + ny * (neighbour / 9 - 1));
    castRays(surface, interior, ahead, margin, count - margin, step);
    castRays(surface, interior, behind, margin, count - margin, -step);
    for (let at = 0; at < count; at += LANES_8) {
      const forward = v128.xor(v128.load(ahead + at), one);
      const backward = v128.xor(v128.load(behind + at), one);
      const through = v128.and(i8x16.neg(v128.and(forward, backward)), i8x16.splat(<i8>throughBonus));
      v128.store(open + at, i8x16.add(i8x16.add(v128.load(open + at), through), i8x16.add(forward, backward)));
    }
  }
}

/**
 * One axis of an exact Euclidean distance transform (Saito and Toriwaki 1994) on squared distances in u16 cells.
 * Eight cells search outwards together until none of them can improve.
 */
export function distancePass(source: usize, target: usize, count: i32, stride: i32): void {
  for (let cell = 0; cell < count; cell += LANES_16) {
    const at = source + <usize>cell * 2;
    let best = v128.load(at);
    for (let reach = 1; reach < 256; reach++) {
      const squared = i16x8.splat(<i16>(reach * reach));
      if (!v128.any_true(i16x8.gt_u(best, squared))) break;
      const offset = <usize>(reach * stride * 2);
      best = i16x8.min_u(best, i16x8.add_sat_u(i16x8.min_u(v128.load(at - offset), v128.load(at + offset)), squared));
    }
    v128.store(target + <usize>cell * 2, best);
  }
}
