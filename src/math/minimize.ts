export interface Minimum {
  point: number[];
  cost: number;
}

const HALVINGS = 8;
const MOST_MOVES = 50;

/**
 * A local minimum of a function of a few variables, by compass search: no gradient is needed, and corners do no harm.
 * `steps` are the first strides along each variable; the answer is good to about 1/100 of them.
 */
export function minimize(costOf: (point: number[]) => number, start: number[], steps: number[]): Minimum {
  let best: Minimum = { point: start, cost: costOf(start) };
  const improves = (axis: number, stride: number): boolean => {
    const point = best.point.with(axis, best.point[axis] + stride);
    const cost = costOf(point);
    if (!(cost < best.cost)) return false;
    best = { point, cost };
    return true;
  };
  for (let halving = 0; halving < HALVINGS; halving++) {
    for (let move = 0; move < MOST_MOVES; move++) {
      const moved = steps.map(
        (step, axis) => improves(axis, step / 2 ** halving) || improves(axis, -step / 2 ** halving),
      );
      if (!moved.includes(true)) break;
    }
  }
  return best;
}
