import { randomBodyOptions, sampleBody } from '../src/generate/sample-body.js';
import { mean, median, quantile, range } from '../src/math/scalar.js';
import { findBody, isHumanoid } from '../src/rig/find-body.js';
import { jointError } from '../test/support/bodies.js';
import { printTable } from './report.js';

const BODIES = 200;
/** The method was developed on the seeds below this. */
const FIRST_SEED = 1001;

/** The joints, axes and digits found in varied generated bodies, against the known ones. */
export function benchJoints(): void {
  const results = range(BODIES).map((index) => {
    const body = sampleBody(randomBodyOptions(FIRST_SEED + index));
    const analysis = findBody(body.mesh);
    const found = isHumanoid(analysis) ? analysis : undefined;
    return {
      isPerson: found !== undefined,
      error: found ? jointError(body, found.skeleton, found.toModel) : Infinity,
      axes: found?.stance.up.axis === '+Y' && found.stance.forward.axis === '+Z',
      digits: found?.body.limbs[0].digits.length === body.digits.length,
    };
  });
  const errors = results.map(({ error }) => error);
  printTable(`${BODIES} generated bodies; errors in % of height`, [
    {
      median: median(errors),
      '95th centile': quantile(errors, 0.95),
      worst: Math.max(...errors),
      'taken for a person %': 100 * mean(results.map(({ isPerson }) => Number(isPerson))),
      'axes right %': 100 * mean(results.map(({ axes }) => Number(axes))),
      'digits right %': 100 * mean(results.map(({ digits }) => Number(digits))),
    },
  ]);
}
