import { InputError } from '../../model/errors.js';

export type Unit = 'metres' | 'centimetres' | 'millimetres' | 'inches' | 'unknown';

export interface Scale {
  /** What the file's numbers seem to be in. */
  unit: Unit;
  /** Metres for each of the file's units. */
  factor: number;
  /** From 0 to 1. */
  confidence: number;
}

/** For each unit: its length, the sizes in metres that are plainly in it, and the sizes that still may be. */
type Units = readonly { unit: Unit; metres: number; plain: [number, number]; possible: [number, number] }[];

const PERSON_UNITS: Units = [
  { unit: 'metres', metres: 1, plain: [0.8, 3], possible: [0.4, 5] },
  { unit: 'inches', metres: 0.0254, plain: [0, 0], possible: [1.45, 2] },
  { unit: 'centimetres', metres: 0.01, plain: [0.8, 3], possible: [0.4, 4] },
  { unit: 'millimetres', metres: 0.001, plain: [0.8, 3], possible: [0.4, 4] },
];
/** By the longest side, from a beetle to a whale. */
const ANY_UNITS: Units = [
  { unit: 'metres', metres: 1, plain: [0.1, 12], possible: [0.02, 35] },
  { unit: 'centimetres', metres: 0.01, plain: [0.35, 6], possible: [0.35, 12] },
  { unit: 'millimetres', metres: 0.001, plain: [0, 0], possible: [1.2, 12] },
];
/** The size given to a body whose file says nothing of its size, in metres. */
const USUAL_HEIGHT = 1.75;
/**
 * Generators fit their meshes to a box with sides of 1; a body within this of that height was most likely scaled so.
 */
const UNIT_BOX_TOLERANCE = 0.005;
/** A body whose height is under this share of its longest side has none. */
const FLAT = 1e-4;
const CONFIDENCE = { plain: 0.95, possible: 0.6, none: 0.3 };

/**
 * Finds the unit in which a body `extent` tall is a plausible person, or scales it to a `height` in metres. Anything
 * but a person is judged by its `longest` side.
 */
export function findScale(extent: number, height?: number, longest?: number): Scale {
  if (height !== undefined && !(height >= 0.01 && height <= 100)) {
    throw new InputError(`the height must be from 0.01 to 100 metres, not ${height}; a person is about 1.75`);
  }
  const [size, units] = longest === undefined ? [extent, PERSON_UNITS] : [longest, ANY_UNITS];
  if (height !== undefined && !(extent > FLAT * size))
    throw new InputError('it lies flat, and has no height to set; leave out --height, or give another --up');
  const within = ([least, most]: [number, number], metres: number): boolean =>
    size * metres >= least && size * metres <= most;
  const boxed = Math.abs(size - 1) < UNIT_BOX_TOLERANCE;
  const found = boxed ? undefined : units.find(({ possible, metres }) => within(possible, metres));
  const unit = found?.unit ?? 'unknown';
  if (height !== undefined) return { unit, factor: height / extent, confidence: 1 };
  if (!found) return { unit, factor: USUAL_HEIGHT / size, confidence: CONFIDENCE.none };
  return {
    unit,
    factor: found.metres,
    confidence: within(found.plain, found.metres) ? CONFIDENCE.plain : CONFIDENCE.possible,
  };
}
