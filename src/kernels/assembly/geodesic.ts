// Shortest paths over a voxel grid's 26 neighbours, with a ring of buckets for a queue (Dial 1969).
// The caller keeps the outermost cells impassable, so no step needs to test for the edge of the grid.

/** More than the dearest step, 17 * 255, so that the ring never laps itself. */
const BUCKETS: u32 = 8192;
const UNREACHED: u32 = 0xffffffff;

const heads = memory.data(BUCKETS * 4);
/** A cell's neighbours lie in nine rows of three along X: the step to each row's first, and the length to each. */
const ROWS: usize = 9;
const rowSteps = memory.data(36, 4);
/** A register for each row. The cell itself and the fourth lanes have no length. */
const lengths = memory.data(144, 16);

// Each bucket is a doubly linked list of cells. Cell 0 is impassable, so 0 stands for "none".
let links: usize = 0;
let distances: usize = 0;

function bucketOf(distance: u32): usize {
  return heads + <usize>(distance & (BUCKETS - 1)) * 4;
}

function enqueue(cell: u32, distance: u32): void {
  const bucket = bucketOf(distance);
  const next = load<u32>(bucket);
  store<u32>(distances + cell * 4, distance);
  store<u32>(links + cell * 8, next);
  store<u32>(links + cell * 8, 0, 4);
  store<u32>(links + next * 8, cell, 4);
  store<u32>(bucket, cell);
}

function dequeue(cell: u32): void {
  const next = load<u32>(links + cell * 8);
  const previous = load<u32>(links + cell * 8, 4);
  store<u32>(previous === 0 ? bucketOf(load<u32>(distances + cell * 4)) : links + previous * 8, next);
  store<u32>(links + next * 8, previous, 4);
}

/** `linkMemory` needs 8 bytes a cell, and `distanceMemory` 4, all set to 0xff. */
export function prepare(nx: i32, ny: i32, linkMemory: usize, distanceMemory: usize): void {
  links = linkMemory;
  distances = distanceMemory;
  for (let row = 0; row < <i32>ROWS; row++) {
    const y = (row % 3) - 1;
    const z = row / 3 - 1;
    store<i32>(rowSteps + row * 4, nx * (y + ny * z) - 1);
    for (let x = -1; x <= 1; x++) {
      const axes = x * x + y * y + z * z;
      store<u32>(lengths + row * 16 + (x + 1) * 4, axes === 0 ? 0 : axes === 1 ? 10 : axes === 2 ? 14 : 17);
    }
  }
}

/** Bit `4 row + lane` is set for each neighbour that is nearer by way of a cell than it was. Few are. */
function neighboursGaining(cell: u32, distance: u32, costs: usize): u64 {
  const here = i32x4.splat(distance);
  const known = distances;
  let gaining: u64 = 0;
  for (let row: usize = 0; row < ROWS; row++) {
    const first = cell + load<u32>(rowSteps + row * 4);
    const cost = i32x4.extend_low_i16x8_u(v128.load8x8_u(costs + first));
    const step = i16x8.mul(cost, v128.load(lengths + row * 16));
    const idle = v128.or(
      i32x4.eq(step, i32x4.splat(0)),
      i32x4.ge_u(i32x4.add(here, step), v128.load(known + first * 4)),
    );
    gaining |= (<u64>(i32x4.bitmask(idle) ^ 15)) << (<u64>(4 * row));
  }
  return gaining;
}

/**
 * Spreads from distinct seed cells, given as pairs of u32: cell and starting distance (under 4096). Entering a cell
 * costs the step's length, in tenths of a cell, times the cell's u8 cost; cost 0 is impassable. No cell is entered at a
 * distance past its u32 in `limits`. Writes the cells reached to `order`, nearest first, and returns their number.
 * `earlier` is what the last call returned: those cells are cleared first.
 */
export function spread(costs: usize, limits: usize, seeds: usize, seedCount: u32, order: usize, earlier: u32): u32 {
  for (let index: u32 = 0; index < earlier; index++)
    store<u32>(distances + load<u32>(order + index * 4) * 4, UNREACHED);
  for (let seed: u32 = 0; seed < seedCount; seed++)
    enqueue(load<u32>(seeds + seed * 8), load<u32>(seeds + seed * 8, 4));
  let queued = seedCount;
  let reached: u32 = 0;
  let distance: u32 = 0;
  while (reached < queued) {
    const cell = load<u32>(bucketOf(distance));
    if (cell === 0) {
      distance++;
      continue;
    }
    dequeue(cell);
    store<u32>(order + reached++ * 4, cell);
    for (let gaining = inline.always(neighboursGaining(cell, distance, costs)); gaining; gaining &= gaining - 1) {
      const place = <u32>ctz(gaining);
      const neighbour = cell + load<u32>(rowSteps + (place & ~3)) + (place & 3);
      const offered = distance + <u32>load<u8>(costs + neighbour) * load<u32>(lengths + place * 4);
      if (offered > load<u32>(limits + neighbour * 4)) continue;
      const known = load<u32>(distances + neighbour * 4);
      if (known === UNREACHED) queued++;
      else dequeue(neighbour);
      enqueue(neighbour, offered);
    }
  }
  return reached;
}
