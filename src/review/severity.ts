import { severityOf } from '../audit/checks.js';
import type { Fault } from '../audit/report.js';

/** How many times its limit a fault is. It is never infinite, as a stride of nothing would be, since JSON cannot say so. */
export function severityOfFault({ check, value, limit }: Fault): number {
  return Math.min(Number.MAX_VALUE, severityOf(check, value, limit));
}

export function worstFirst(faults: readonly Fault[]): Fault[] {
  return faults.toSorted((one, other) => severityOfFault(other) - severityOfFault(one));
}
