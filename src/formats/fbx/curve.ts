import { lerp } from '../../math/scalar.js';
import { InputError } from '../../model/errors.js';
import { EXPORT_AGAIN } from '../format.js';
import { type FbxRecord, type NumberArray, numbersOf } from './record.js';

/** One animated number. */
export interface Curve {
  /** Seconds, in order. */
  times: Float64Array;
  values: NumberArray;
  /** For each key, which of the shared attributes it has. */
  attributeOf: Int32Array;
  flags: NumberArray;
  /** Four for each attribute: the slope that leaves its key, the slope that arrives at the next, packed weights, unused. */
  data: Float32Array;
}

// Bits of a key's flags, from the SDK's FbxAnimCurveDef.
const [CONSTANT, CUBIC, HOLDS_NEXT] = [0x2, 0x8, 0x100];
const [WEIGHTED_LEAVING, WEIGHTED_ARRIVING] = [0x1000000, 0x2000000];
const [AUTOMATIC, CLAMPED] = [0x100, 0x4000];
/** Each weight is 16 bits that count to this. */
const WEIGHT_STEPS = 9999;
/** The share of a span that an unweighted tangent's handle covers. */
const PLAIN_WEIGHT = 1 / 3;
/** Halving this often finds a place on a span to the precision of a float. */
const BISECTIONS = 24;

/** Text files print the bits of each float as a whole number. */
function readData(stored: NumberArray): Float32Array {
  if (stored instanceof Float32Array) return stored;
  return stored.every(Number.isInteger) ? new Float32Array(new Int32Array(stored).buffer) : new Float32Array(stored);
}

/** Undefined for a curve without keys. `take` is for messages. */
export function readCurve(record: FbxRecord, ticksPerSecond: number, take: string): Curve | undefined {
  const times = Float64Array.from(numbersOf(record, 'KeyTime'), (ticks) => ticks / ticksPerSecond);
  const values = numbersOf(record, 'KeyValueFloat');
  if (
    times.length !== values.length ||
    !values.every(Number.isFinite) ||
    times.some((time, key) => !(time >= (times[key - 1] ?? time)))
  )
    throw new InputError(`take "${take}" has damaged keys; ${EXPORT_AGAIN}`);
  if (times.length === 0) return undefined;
  const attributeOf = new Int32Array(times.length);
  let first = 0;
  for (const [attribute, count] of numbersOf(record, 'KeyAttrRefCount').entries()) {
    attributeOf.fill(attribute, first, first + count);
    first += count;
  }
  const [flags, data] = [numbersOf(record, 'KeyAttrFlags'), readData(numbersOf(record, 'KeyAttrDataFloat'))];
  return { times, values, attributeOf, flags, data };
}

function bezier(a: number, b: number, c: number, d: number, t: number): number {
  const u = 1 - t;
  return u * u * u * a + 3 * u * u * t * b + 3 * u * t * t * c + t * t * t * d;
}

/** The parameter at which a span whose handles cover the given shares of it has used a share of its time. */
function parameterAt(share: number, leaving: number, arriving: number): number {
  let [low, high] = [0, 1];
  for (let step = 0; step < BISECTIONS; step++) {
    const middle = (low + high) / 2;
    if (bezier(0, leaving, 1 - arriving, 1, middle) < share) low = middle;
    else high = middle;
  }
  return (low + high) / 2;
}

/** The slope at a key whose tangent was left to the program: that between its neighbours, or flat where it is clamped. */
function automaticSlope({ times, values }: Curve, key: number, isClamped: boolean): number {
  const [before, after] = [Math.max(0, key - 1), Math.min(times.length - 1, key + 1)];
  const passesThrough = (values[key] - values[before]) * (values[after] - values[key]) > 0;
  return isClamped && !passesThrough ? 0 : (values[after] - values[before]) / (times[after] - times[before]);
}

/** The slopes at both ends of the span that starts at a key. Automatic ones are often stored as zero. */
function slopesOf(curve: Curve, key: number): number[] {
  const attribute = curve.attributeOf[key];
  const [flags, stored] = [curve.flags[attribute], [0, 1].map((end) => curve.data[4 * attribute + end] || 0)];
  if (!(flags & AUTOMATIC) || stored.some((slope) => slope !== 0)) return stored;
  return [key, key + 1].map((end) => automaticSlope(curve, end, Boolean(flags & CLAMPED)));
}

function sampleCubic(curve: Curve, key: number, share: number): number {
  const { times, values, attributeOf, flags, data } = curve;
  const [attribute, span] = [attributeOf[key], times[key + 1] - times[key]];
  const weighted = flags[attribute] & (WEIGHTED_LEAVING | WEIGHTED_ARRIVING);
  const packed = weighted ? new Uint32Array(data.buffer, data.byteOffset, data.length)[4 * attribute + 2] : 0;
  const leaving = weighted & WEIGHTED_LEAVING ? (packed & 0xffff) / WEIGHT_STEPS : PLAIN_WEIGHT;
  const arriving = weighted & WEIGHTED_ARRIVING ? (packed >>> 16) / WEIGHT_STEPS : PLAIN_WEIGHT;
  const [from, to] = [values[key], values[key + 1]];
  const [fromSlope, toSlope] = slopesOf(curve, key);
  const [rise, fall] = [fromSlope * leaving * span, toSlope * arriving * span];
  return bezier(from, from + rise, to - fall, to, weighted ? parameterAt(share, leaving, arriving) : share);
}

/** A curve's value at a time, held before its first key and after its last. */
export function sampleCurve(curve: Curve, time: number): number {
  const { times, values } = curve;
  let key = 0;
  for (let last = times.length - 1; key < last; ) {
    const middle = (key + last + 1) >> 1;
    if (times[middle] <= time) key = middle;
    else last = middle - 1;
  }
  if (time <= times[key] || key === times.length - 1) return values[key];
  const flags = curve.flags[curve.attributeOf[key]];
  const share = (time - times[key]) / (times[key + 1] - times[key]);
  if (flags & CUBIC) return sampleCubic(curve, key, share);
  if (flags & CONSTANT) return values[flags & HOLDS_NEXT ? key + 1 : key];
  return lerp(values[key], values[key + 1], share);
}
