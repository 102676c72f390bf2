import { mix, times } from './simd';

/** One less Adam's two betas. */
const FORGETTING: f32 = 0.1;
const SLOW_FORGETTING: f32 = 0.005;
/** Added to every gradient, which keeps the moments of an idle weight out of the slow, denormal numbers. */
const TINY: f32 = 1e-15;
const EPSILON: f32 = 1e-8;

function power(base: f32, exponent: u32): f32 {
  let result: f32 = 1;
  for (let square = base, left = exponent; left > 0; left >>= 1, square *= square) if (left & 1) result *= square;
  return result;
}

/**
 * One step of Adam (Kingma and Ba 2015) for `count` floats, a multiple of four, which also clears the gradient. `step`
 * counts from 1. `moments` holds twice as many floats. Weights shrink by `decay` times the rate.
 */
export function adam(
  weights: usize,
  gradient: usize,
  moments: usize,
  count: u32,
  rate: f32,
  decay: f32,
  step: u32,
): void {
  const unbiasing = sqrt<f32>(1 - power(1 - SLOW_FORGETTING, step));
  const stride = (rate * unbiasing) / (1 - power(1 - FORGETTING, step));
  for (let at: usize = 0; at < <usize>count * 4; at += 16) {
    const slope = f32x4.add(v128.load(gradient + at), f32x4.splat(TINY));
    const mean = mix(v128.load(moments + 2 * at), slope, FORGETTING);
    const square = mix(v128.load(moments + 2 * at, 16), f32x4.mul(slope, slope), SLOW_FORGETTING);
    const move = f32x4.div(times(mean, stride), f32x4.add(f32x4.sqrt(square), f32x4.splat(EPSILON * unbiasing)));
    v128.store(weights + at, f32x4.sub(times(v128.load(weights + at), 1 - rate * decay), move));
    v128.store(moments + 2 * at, mean);
    v128.store(moments + 2 * at, square, 16);
    v128.store(gradient + at, f32x4.splat(0));
  }
}
