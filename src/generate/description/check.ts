// Checks on what goes into a description.
import { InputError } from '../../model/errors.js';
import { DESCRIPTION_SHAPE, type Description } from './shape.js';

/** Metres. */
export const HEIGHT_RANGE = [0.02, 30] as const;
const LARGEST_SEED = 2 ** 32 - 1;

export function checkSeed(seed: number): void {
  if (!Number.isInteger(seed) || seed < 0 || seed > LARGEST_SEED)
    throw new InputError(`the seed is ${seed}; give a whole number from 0 to ${LARGEST_SEED}`);
}

export function statedHeight(metres: number): number {
  const [least, most] = HEIGHT_RANGE;
  if (metres >= least && metres <= most) return metres;
  throw new InputError(`a height of ${metres} m cannot be made; give one from ${least} to ${most} metres`);
}

/** A description exactly as it would be read back from its file: fields in order, none undefined, numbers short. */
export function tidied(description: Description): Description {
  const short = (_: string, value: unknown): unknown => (typeof value === 'number' ? Number(value.toFixed(4)) : value);
  return DESCRIPTION_SHAPE.parse(JSON.parse(JSON.stringify(description, short)));
}
