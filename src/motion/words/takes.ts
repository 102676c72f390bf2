// Takes of one script, and the audit's choice among them.
import { faultsOf, formatValue, readingsOf, severityOf } from '../../audit/checks.js';
import type { Check, ClipAudit } from '../../audit/report.js';
import { seededRandom } from '../../math/random.js';
import { lerp, minBy, range } from '../../math/scalar.js';
import { counted } from '../../model/words.js';
import type { Step } from './script.js';
import { scaledMove } from './variation.js';

/** Multiples of what the words ask. */
export interface Delivery {
  size: number;
  speed: number;
}

export interface TakeReport extends Delivery {
  /** The audit's sentences. */
  faults: string[];
  /** The check that comes nearest to its limit or goes farthest past it, and its share of that limit. */
  worst: { check: Check; value: number; share: number };
}

/** A smaller move is nearly always cleaner, so none is so much smaller that it would read differently. */
const SIZE = { least: 0.82, most: 1.12 };
const SPEED = { least: 0.92, most: 1.08 };
/** A take must be this much better to be chosen over an earlier one. */
const WORTH = 0.03;

/** With seed 0 the first is just what was asked. The others' sizes are spread over the range, smallest first. */
export function deliveriesOf(count: number, seed: number): Delivery[] {
  const random = seededRandom(seed);
  const hundredths = (value: number): number => Math.round(100 * value) / 100;
  return range(count).map((take) => {
    const place = take ? (take - 1 + random()) / (count - 1) : random();
    const [size, speed] = [lerp(SIZE.least, SIZE.most, place), lerp(SPEED.least, SPEED.most, random())];
    return take || seed ? { size: hundredths(size), speed: hundredths(speed) } : { size: 1, speed: 1 };
  });
}

export function delivered(script: readonly Step[], { size, speed }: Delivery): Step[] {
  return script.map(({ carrier, layers }) => ({
    carrier,
    layers: layers.map((layer) => ({ ...layer, move: scaledMove(layer.move, size), speed: speed * layer.speed })),
  }));
}

export function takeReport(delivery: Delivery, audit: ClipAudit, limits: Record<Check, number>): TakeReport {
  const shares = readingsOf(audit).map(({ check, value }) => ({
    check,
    value,
    share: severityOf(check, value, limits[check]),
  }));
  const worst = minBy(shares, ({ share }) => -share) ?? shares[0];
  return { ...delivery, faults: faultsOf(audit, limits).map(({ message }) => message), worst };
}

/** The place of the take with the fewest faults, and among those the mildest worst reading. */
export function bestOf(takes: readonly TakeReport[]): { best: number; reason: string } {
  const fewest = Math.min(...takes.map(({ faults }) => faults.length));
  const rivals = takes.filter(({ faults }) => faults.length === fewest);
  const mildest = Math.min(...rivals.map(({ worst }) => worst.share));
  const chosen = rivals.find(({ worst }) => worst.share <= mildest * (1 + WORTH)) ?? rivals[0];
  const { check, value, share } = chosen.worst;
  const found = `${fewest ? counted(fewest, 'fault') : 'no faults'}; its worst reading is ${check}, ${formatValue(check, value)}, at ${Math.round(100 * share)} % of the limit`;
  const why =
    rivals.length === 1
      ? 'the others have more faults'
      : chosen === takes[0]
        ? 'no other is clearly better'
        : 'the others read worse';
  return { best: takes.indexOf(chosen), reason: takes.length > 1 ? `${found}; ${why}` : found };
}
