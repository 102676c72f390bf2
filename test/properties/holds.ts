// RIGWRIGHT_HUNT=50 runs every property 50 times as often, on other seeds. RIGWRIGHT_HUNT=50:7 chooses the seed.
import fc from 'fast-check';

const USUAL_SEED = 1;
const [times = 1, seed = process.env.RIGWRIGHT_HUNT ? Date.now() % 2 ** 31 : USUAL_SEED] =
  process.env.RIGWRIGHT_HUNT?.split(':').map(Number) ?? [];
if (!(times > 0 && Number.isInteger(seed))) throw new Error('RIGWRIGHT_HUNT must be like 50, or 50:7 with a seed');

/** Checks some generated values. A failure names its seed and the value, which is small enough unshrunk. */
export function holds<Value>(runs: number, values: fc.Arbitrary<Value>, check: (value: Value) => unknown) {
  const property = fc.asyncProperty(values, async (value) => void (await check(value)));
  return fc.assert(property, { seed, numRuns: Math.ceil(runs * times), endOnFailure: true });
}
