/** A point that a curve passes through: time, then value. */
export type Knot = readonly [number, number];

/** `mean + swing * cos(2π (phase - peak))`, where a whole cycle is 1. */
export interface Wave {
  mean?: number;
  swing: number;
  peak: number;
}

export function sampleWave({ mean = 0, swing, peak }: Wave, phase: number): number {
  return mean + swing * Math.cos(2 * Math.PI * (phase - peak));
}

/** Starts at `value` with `slope`, and comes to rest at 0 when `time` reaches `span`. */
export function fadeOut(value: number, slope: number, span: number, time: number): number {
  const t = Math.min(1, time / span);
  return (1 - t) * (1 - t) * (value * (1 + 2 * t) + slope * span * t);
}

/** The harmonic mean of the chords either side, which keeps a curve from overshooting (Fritsch and Butland 1984). */
function slopeAt(knots: readonly Knot[], at: number): number {
  const chord = (from: number): number => (knots[from + 1][1] - knots[from][1]) / (knots[from + 1][0] - knots[from][0]);
  const [before, after] = [chord(Math.max(0, at - 1)), chord(Math.min(knots.length - 2, at))];
  return before * after > 0 ? (2 * before * after) / (before + after) : 0;
}

/** A smooth curve through two or more knots in order of time. It turns only at knots, and holds its ends. */
export function sampleCurve(knots: readonly Knot[], time: number): number {
  const next = knots.findIndex(([at]) => at > time);
  if (next <= 0) return knots[next === 0 ? 0 : knots.length - 1][1];
  const [[start, from], [end, to]] = [knots[next - 1], knots[next]];
  const span = end - start;
  return (
    fadeOut(from, slopeAt(knots, next - 1), span, time - start) + fadeOut(to, -slopeAt(knots, next), span, end - time)
  );
}
