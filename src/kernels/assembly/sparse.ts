// Conjugate gradients with a diagonal preconditioner, for four right-hand sides at once: one in each SIMD lane.
// Vectors hold 16 bytes a row. The matrix is its diagonal less non-negative links, stored by rows.

function lanes(vector: usize, row: u32): v128 {
  return v128.load(vector + <usize>row * 16);
}

function setLanes(vector: usize, row: u32, value: v128): void {
  v128.store(vector + <usize>row * 16, value);
}

/** A quotient that is 0, and not NaN, in a lane that has already converged. */
function ratio(above: v128, below: v128): v128 {
  return f32x4.div(above, f32x4.pmax(below, f32x4.splat(1e-30)));
}

/**
 * Improves `solution` from zero until the preconditioned residual of every lane has shrunk by `tolerance`.
 * `residual` comes in as the right-hand sides. Returns the number of iterations.
 */
export function solveFour(
  rows: u32,
  starts: usize,
  columns: usize,
  links: usize,
  diagonal: usize,
  residual: usize,
  solution: usize,
  direction: usize,
  product: usize,
  tolerance: f32,
  maxIterations: u32,
): u32 {
  const zero = f32x4.splat(0);
  let error = zero;
  for (let row: u32 = 0; row < rows; row++) {
    const scaled = f32x4.div(lanes(residual, row), v128.load32_splat(diagonal + row * 4));
    setLanes(solution, row, zero);
    setLanes(direction, row, scaled);
    error = f32x4.add(error, f32x4.mul(scaled, lanes(residual, row)));
  }
  const enough = f32x4.mul(error, f32x4.splat(tolerance * tolerance));
  let iteration: u32 = 0;
  for (; iteration < maxIterations && v128.any_true(f32x4.gt(error, enough)); iteration++) {
    let curvature = zero;
    for (let row: u32 = 0; row < rows; row++) {
      let sum = f32x4.mul(lanes(direction, row), v128.load32_splat(diagonal + row * 4));
      for (let at = load<u32>(starts + row * 4), end = load<u32>(starts + row * 4, 4); at < end; at++) {
        sum = f32x4.sub(
          sum,
          f32x4.mul(lanes(direction, load<u32>(columns + at * 4)), v128.load32_splat(links + at * 4)),
        );
      }
      setLanes(product, row, sum);
      curvature = f32x4.add(curvature, f32x4.mul(sum, lanes(direction, row)));
    }
    const step = v128.and(ratio(error, curvature), f32x4.gt(error, enough));
    let nextError = zero;
    for (let row: u32 = 0; row < rows; row++) {
      setLanes(solution, row, f32x4.add(lanes(solution, row), f32x4.mul(step, lanes(direction, row))));
      const left = f32x4.sub(lanes(residual, row), f32x4.mul(step, lanes(product, row)));
      const scaled = f32x4.div(left, v128.load32_splat(diagonal + row * 4));
      setLanes(residual, row, left);
      setLanes(product, row, scaled);
      nextError = f32x4.add(nextError, f32x4.mul(scaled, left));
    }
    const keep = v128.and(ratio(nextError, error), f32x4.gt(nextError, enough));
    for (let row: u32 = 0; row < rows; row++) {
      const next = f32x4.add(lanes(product, row), f32x4.mul(keep, lanes(direction, row)));
      // The wave front fades through denormal numbers, which are a hundred times slower: flush them to zero.
      setLanes(direction, row, v128.and(next, f32x4.gt(f32x4.abs(next), f32x4.splat(1e-12))));
    }
    error = nextError;
  }
  return iteration;
}
