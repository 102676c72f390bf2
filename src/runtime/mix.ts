// Clips that play together, and the cross-fades between them.
import type { ManifestClip } from '../formats/manifest.js';
import { clamp, lerp, sum } from '../math/scalar.js';
import { STEP } from './step.js';

/** A clip at one moment. */
export interface ClipState {
  /** As in the manifest. */
  name: string;
  /** Seconds, within the clip. */
  time: number;
  weight: number;
}

/** One playing of a clip. Its time runs on past the end, so that it can be interpolated across a loop's seam. */
export class Play {
  weight = 0;
  private timeBefore: number;
  private weightBefore = 0;

  constructor(
    readonly clip: ManifestClip,
    public time = 0,
    public rate = 1,
  ) {
    this.timeBefore = time;
  }

  get isOver(): boolean {
    return this.time >= this.clip.duration - STEP / 2;
  }

  /** Makes the present the start of the step. */
  settle(): void {
    this.timeBefore = this.time;
    this.weightBefore = this.weight;
  }

  tick(): void {
    this.settle();
    this.time += this.rate * STEP;
  }

  /** At a share of the way through the last step. */
  stateAt(share: number): ClipState {
    const { name, loop, duration } = this.clip;
    const time = lerp(this.timeBefore, this.time, share);
    return {
      name,
      time: loop && duration > 0 ? time - duration * Math.floor(time / duration) : clamp(time, 0, duration),
      weight: lerp(this.weightBefore, this.weight, share),
    };
  }
}

/** Plays with the weights that they should have, which sum to 1. */
export type Goals = (readonly [Play, number])[];

/** Gives `share` of the weight to a play, and the rest to the goals. */
export function over(goals: Goals, play: Play | undefined, share: number): Goals {
  if (!play) return goals;
  return [...goals.map(([other, weight]) => [other, weight * (1 - share)] as const), [play, share]];
}

export class Mix {
  private readonly plays = new Set<Play>();

  /** Starts a step. */
  tick(): void {
    for (const play of this.plays) {
      play.tick();
      if (play.weight === 0) this.plays.delete(play);
    }
  }

  /** Moves every weight towards its goal, at the pace at which a whole change of clip takes `seconds`. */
  fade(goals: Goals, seconds: number): void {
    const isFirst = this.plays.size === 0;
    for (const [play, weight] of goals) if (weight > 0) this.add(play);
    const gaps = Array.from(this.plays, (play) => {
      const goal = sum(goals.map(([other, weight]) => (other === play ? weight : 0)));
      return { play, goal, gap: goal - play.weight };
    });
    const moved = sum(gaps.map(({ gap }) => Math.abs(gap))) / 2;
    const share = isFirst ? 1 : STEP / seconds / moved;
    for (const { play, goal, gap } of gaps) play.weight = share >= 1 ? goal : play.weight + share * gap;
    if (isFirst) for (const play of this.plays) play.settle();
  }

  /** The sum of some figure of each play, by weight. */
  weighted(figure: (play: Play) => number): number {
    return sum(Array.from(this.plays, (play) => play.weight * figure(play)));
  }

  /** The weights sum to 1. */
  statesAt(share: number): ClipState[] {
    const states = Array.from(this.plays, (play) => play.stateAt(share)).filter(({ weight }) => weight > 0);
    const total = sum(states.map(({ weight }) => weight));
    for (const state of states) state.weight /= total;
    return states;
  }

  private add(play: Play): void {
    if (this.plays.has(play)) return;
    play.settle();
    this.plays.add(play);
  }
}
