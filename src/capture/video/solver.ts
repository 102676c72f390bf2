// Moves a lay figure, in all frames at once, to where the wishes about it are best met: damped Gauss-Newton steps.
import { BandedSystem } from '../../math/banded.js';
import { clamp, range } from '../../math/scalar.js';
import { LASTING_NAMES, LASTING_SPREAD, type Lasting, type LastingName, POSE, POSE_CHANNELS } from './channels.js';
import { Equations, robustWeight, Shown } from './equations.js';
import type { LayFigure } from './lay-figure.js';

/** A performer through a video. */
export interface Fit {
  figure: LayFigure;
  lasting: Lasting;
  times: readonly number[];
  /** The values of `POSE_CHANNELS` at each time. */
  poses: Float64Array[];
}

/** States its wishes about one frame. */
export type Term = (equations: Equations, shown: Shown, frame: number) => void;

const WIDTH = POSE_CHANNELS.length;
/** Radians or metres: a step this long costs as much as a wish that is missed by its deviation. */
const STRIDE = 0.2;
/** Frames that are solved together, and those before and after them that are solved with them and dropped. */
const WINDOW = { frames: 240, margin: 15 };
/** The most frames from which what lasts is learnt. */
const SAMPLE = 60;
/** Frames near each other err in the same way, so all together they count as no more than this many. */
const WITNESSES = 8;
/** A person is usually filmed from about 4 m, and never from nearer than 1 m. */
const NEARNESS = { usual: 0.2, most: 1 };
/** The share by which a performer's size in the picture usually changes in a second. */
const GROWTH = 0.1;

export function shownAt({ figure, poses, lasting }: Fit, frame: number): Shown {
  return new Shown(figure, poses[frame], lasting);
}

export function copyFit(fit: Fit): Fit {
  return { ...fit, lasting: { ...fit.lasting }, poses: fit.poses.map((pose) => pose.slice()) };
}

/** Frames spread evenly over a video. */
export function sampleOf({ times }: Fit, most = SAMPLE): number[] {
  const count = Math.min(most, times.length);
  return range(count).map((at) => Math.floor(((at + 0.5) * times.length) / count));
}

function addSmoothness(system: BandedSystem, { times, poses }: Fit, frames: readonly number[]): void {
  for (let at = 1; at < frames.length; at++) {
    const [before, now, after] = [frames[at - 1], frames[at], frames[at + 1]];
    const first = times[now] - times[before];
    const zoomed = poses[now][POSE.zoom] - poses[before][POSE.zoom];
    system.add([(at - 1) * WIDTH + POSE.zoom, at * WIDTH + POSE.zoom], [-1, 1], 2, -zoomed, 1 / (first * GROWTH) ** 2);
    if (after === undefined) break;
    const second = times[after] - times[now];
    const slopes = [2 / first / (first + second), -2 / first / second, 2 / second / (first + second)];
    POSE_CHANNELS.forEach(({ agility }, channel) => {
      const acceleration =
        slopes[0] * poses[before][channel] + slopes[1] * poses[now][channel] + slopes[2] * poses[after][channel];
      const own = at * WIDTH + channel;
      system.add([own - WIDTH, own, own + WIDTH], slopes, 3, -acceleration, robustWeight(acceleration, agility, 3));
    });
  }
}

function solve(
  fit: Fit,
  terms: readonly Term[],
  frames: readonly number[],
  steps: number,
  names: readonly LastingName[],
): void {
  const loose = LASTING_NAMES.filter((name) => names.includes(name));
  const system = new BandedSystem(frames.length * WIDTH, 2 * WIDTH, loose.length);
  const equations = new Equations(system, loose);
  const { lasting } = fit;
  for (let step = 0; step < steps; step++) {
    system.clear();
    frames.forEach((frame, at) => {
      const shown = shownAt(fit, frame);
      equations.first = at * WIDTH;
      for (const term of terms) term(equations, shown, frame);
    });
    addSmoothness(system, fit, frames);
    for (let unknown = 0; unknown < system.size; unknown++) system.add([unknown], [1], 1, 0, 1 / STRIDE ** 2);
    loose.forEach((name, at) => {
      const weight = Math.max(1, frames.length / WITNESSES) / LASTING_SPREAD[name] ** 2;
      system.add([system.size + at], [1], 1, (name === 'nearness' ? NEARNESS.usual : 0) - lasting[name], weight);
    });
    const moves = system.solve();
    frames.forEach((frame, at) => {
      for (let channel = 0; channel < WIDTH; channel++) fit.poses[frame][channel] += moves[at * WIDTH + channel];
    });
    for (const [at, name] of loose.entries()) lasting[name] += moves[system.size + at];
    lasting.nearness = clamp(lasting.nearness, 0, NEARNESS.most);
  }
}

/** Learns some of what lasts, in place, from a sample of the frames, whose poses move with it. */
export function calibrate(fit: Fit, terms: readonly Term[], loose: readonly LastingName[], steps: number): void {
  solve(fit, terms, sampleOf(fit), steps, loose);
}

/** Solves every pose in place, a window at a time, so that a long video needs no more memory than a short one. */
export function track(fit: Fit, terms: readonly Term[], steps: number): void {
  const count = fit.times.length;
  for (let start = 0; start < count; start += WINDOW.frames) {
    const [from, to] = [Math.max(0, start - 2 * WINDOW.margin), Math.min(count, start + WINDOW.frames)];
    const settled = fit.poses.slice(from, Math.max(0, start - WINDOW.margin)).map((pose) => pose.slice());
    solve(
      fit,
      terms,
      range(to - from).map((at) => from + at),
      steps,
      [],
    );
    fit.poses.splice(from, settled.length, ...settled);
  }
}
