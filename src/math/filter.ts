const COVER_PASSES = 12;

/** A Gaussian blur of a looping sequence, with a deviation of `sigma` samples. */
export function blurLoop(values: readonly number[], sigma: number): number[] {
  const count = values.length;
  const radius = Math.ceil(3 * sigma);
  return values.map((_, at) => {
    let [total, weights] = [0, 0];
    for (let offset = -radius; offset <= radius; offset++) {
      const weight = Math.exp(-0.5 * (offset / sigma) ** 2);
      total += weight * values[(((at + offset) % count) + count) % count];
      weights += weight;
    }
    return total / weights;
  });
}

/** A smooth looping sequence that is nowhere below `needs` or 0, for a correction that must not show a corner. */
export function coverLoop(needs: readonly number[], sigma: number): number[] {
  let cover = needs.map(() => 0);
  for (let pass = 0; pass < COVER_PASSES; pass++) {
    const missing = needs.map((need, at) => Math.max(0, need - cover[at]));
    const blurred = blurLoop(missing, sigma);
    const peak = Math.max(...blurred);
    if (peak === 0) break;
    // Blurring lowers a peak, so it is scaled back up to its height.
    const gain = Math.max(...missing) / peak;
    cover = cover.map((value, at) => value + (gain * blurred[at]) / 2);
  }
  return cover.map((value, at) => Math.max(value, needs[at]));
}
