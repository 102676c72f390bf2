// Joins the parts of a solid that float a little apart, as the limbs of a robot or a blocky figure do.
import { filledCells, type Solid } from './solid.js';

/** For each cell, the number of its part, from 1; 0 if it is empty. Cells that share a side are of one part. */
function partsOf(
  solid: Solid,
  cells: Uint32Array,
  axisSteps: readonly number[],
): { partOf: Uint32Array; count: number } {
  const partOf = new Uint32Array(solid.filled.length);
  const { filled } = solid;
  const steps = Int32Array.from(axisSteps.flatMap((step) => [step, -step]));
  const open = new Uint32Array(cells.length);
  let count = 0;
  for (let at = 0; at < cells.length; at++) {
    if (partOf[cells[at]]) continue;
    partOf[cells[at]] = ++count;
    open[0] = cells[at];
    for (let waiting = 1; waiting > 0; ) {
      const cell = open[--waiting];
      for (let side = 0; side < steps.length; side++) {
        const next = cell + steps[side];
        if (!filled[next] || partOf[next]) continue;
        partOf[next] = count;
        open[waiting++] = next;
      }
    }
  }
  return { partOf, count };
}

/** Fills each run of up to `widest` empty cells along an axis that has a different part at each end. */
export function bridgeParts(solid: Solid, widest: number): Solid {
  const { nx, ny, nz } = solid;
  const [cells, axisSteps] = [filledCells(solid), [1, nx, nx * ny]];
  const { partOf, count } = partsOf(solid, cells, axisSteps);
  if (count < 2) return solid;
  const filled = solid.filled.slice();
  for (const [axis, layers] of [nx, ny, nz].entries()) {
    const step = axisSteps[axis];
    for (let at = 0; at < cells.length; at++) {
      const cell = cells[at];
      if (partOf[cell + step]) continue;
      const room = Math.min(widest + 1, layers - 1 - (Math.floor(cell / step) % layers));
      let reach = 1;
      while (reach < room && !partOf[cell + reach * step]) reach++;
      const beyond = partOf[cell + reach * step];
      if (beyond && beyond !== partOf[cell]) for (let gap = 1; gap < reach; gap++) filled[cell + gap * step] = 1;
    }
  }
  return { ...solid, filled };
}
