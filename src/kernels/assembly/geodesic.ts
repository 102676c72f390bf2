// Shortest paths over a voxel grid's 26 neighbours, with a ring of buckets for a queue (Dial 1969).
// The caller keeps the outermost cells impassable, so no step needs to test for the edge of the grid.

/** More than the dearest step, 17 * 255, so that the ring never laps itself. */
const BUCKETS: u32 = 8192;
const UNREACHED: u32 = 0xffffffff;

const heads = memory.data(BUCKETS * 4);
const steps = memory.data(26 * 8);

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
  let at = steps;
  for (let neighbour = 0; neighbour < 27; neighbour++) {
    const x = (neighbour % 3) - 1;
    const y = ((neighbour / 3) % 3) - 1;
    const z = neighbour / 9 - 1;
    const axes = x * x + y * y + z * z;
    if (axes === 0) continue;
    store<i32>(at, x + nx * (y + ny * z));
    store<u32>(at, axes === 1 ? 10 : axes === 2 ? 14 : 17, 4);
    at += 8;
  }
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
    for (let step = steps; step < steps + 26 * 8; step += 8) {
      const neighbour = cell + load<u32>(step);
      const cost = <u32>load<u8>(costs + neighbour);
      if (cost === 0) continue;
      const offered = distance + cost * load<u32>(step, 4);
      const known = load<u32>(distances + neighbour * 4);
      if (offered >= known || offered > load<u32>(limits + neighbour * 4)) continue;
      if (known === UNREACHED) queued++;
      else dequeue(neighbour);
      enqueue(neighbour, offered);
    }
  }
  return reached;
}
