// Keys between which straight lines keep to a curve, for formats that hold no other kind.
import { lerp } from '../math/scalar.js';
import type { Keys } from '../model/clip.js';

/** In seconds, the least time to an added key. Importers merge keys that lie much nearer. */
const LEAST_GAP = 1e-3;
/** Where a span is checked. An S-shaped curve crosses its line in the middle, so that alone would not do. */
const PROBES = [0.5, 0.2, 0.8];

interface Fit<Key> {
  keyAt(time: number, before?: Key): Key;
  /** Whether the line between two keys misses, at a share of its way, the value at `time`. */
  strays(from: Key, to: Key, share: number, time: number): boolean;
}

/** The take's ends and the keys between. A step is a hold until just before the next key, and then a steep line. */
function timesOf({ times, interpolation }: Keys, duration: number): number[] {
  const inside = Array.from(times).filter((time) => time > 0 && time < Math.fround(duration));
  const all = duration > 0 ? [0, ...inside, Math.fround(duration)] : [0];
  if (interpolation !== 'step') return all;
  return all.flatMap((time, key) => (time - all[key - 1] > 2 * LEAST_GAP ? [time - LEAST_GAP, time] : [time]));
}

/** Halves each span until its line keeps to the curve. */
export function fitted<Key>(
  source: Keys,
  duration: number,
  { keyAt, strays }: Fit<Key>,
): { times: number[]; keys: Key[] } {
  const [times, keys] = [[0], [keyAt(0)]];
  const reach = (end: number): void => {
    const [start, from] = [times[times.length - 1], keys[keys.length - 1]];
    const to = keyAt(end, from);
    const canHalve = source.interpolation !== 'step' && end - start >= 2 * LEAST_GAP;
    if (canHalve && PROBES.some((share) => strays(from, to, share, lerp(start, end, share)))) {
      reach((start + end) / 2);
      reach(end);
    } else {
      times.push(end);
      keys.push(to);
    }
  };
  for (const time of timesOf(source, duration).slice(1)) reach(time);
  return { times, keys };
}
