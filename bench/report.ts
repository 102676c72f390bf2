import { median, range } from '../src/math/scalar.js';

/** Prints rows under their keys, with numbers to three significant figures. */
export function printTable(title: string, rows: Record<string, string | number>[]): void {
  const cell = (value: string | number): string =>
    typeof value === 'number' ? Number(value.toPrecision(3)).toLocaleString('en', { maximumFractionDigits: 4 }) : value;
  const keys = [...new Set(rows.flatMap(Object.keys))];
  const lines = [keys, ...rows.map((row) => keys.map((key) => cell(row[key] ?? '')))];
  const widths = keys.map((_, column) => Math.max(...lines.map((line) => line[column].length)));
  console.log(`\n${title}`);
  for (const line of lines)
    console.log(`  ${line.map((text, at) => (at ? text.padStart(widths[at]) : text.padEnd(widths[at]))).join('  ')}`);
}

/** The median seconds of some runs, after one to warm up. */
export function timeOf(work: () => unknown, runs: number): number {
  work();
  return median(
    range(runs).map(() => {
      const start = performance.now();
      work();
      return (performance.now() - start) / 1000;
    }),
  );
}
