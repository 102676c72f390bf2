// Turning on the spot, with the clips that step round.
import { DEGREE, minBy, wrapAngle } from '../math/scalar.js';
import type { Body } from './body.js';
import { type Goals, over, Play } from './mix.js';
import { STEP } from './step.js';

/** A smaller turn is made without a step. */
const LEAST_ANGLE = 8 * DEGREE;
/** Times their own rate. */
const RATE = 1.3;
/** How far a clip that does not loop is stretched, before a second turn is left to follow it. */
const STRETCH = 1.35;

export class Turns {
  private turn?: { play: Play; share: number; ends: number };

  constructor(private readonly body: Body) {}

  stop(): void {
    this.turn = undefined;
  }

  /** Turns the body by one step. A clip is blended with standing to make less than its own angle. */
  step(facing: number, turnRate: number): void {
    if (!this.turn || this.turn.play.time >= this.turn.ends) this.start(wrapAngle(facing - this.body.heading));
    if (!this.turn) {
      this.body.turnTowards(facing, turnRate);
      return;
    }
    const { play, share, ends } = this.turn;
    const seconds = Math.min(RATE * STEP, ends - play.time);
    this.body.heading += (share * (play.clip.turn ?? 0) * DEGREE * seconds) / play.clip.duration;
  }

  over(goals: Goals): Goals {
    return over(goals, this.turn?.play, Math.min(1, this.turn?.share ?? 0));
  }

  private start(angle: number): void {
    const before = this.turn?.play;
    this.stop();
    if (Math.abs(angle) < LEAST_ANGLE) return;
    const choices = ['turn_left', 'turn_right', 'turn_180'].flatMap((name) => {
      const clip = this.body.clip(name);
      if (!clip?.turn) return [];
      const own = clip.turn * DEGREE;
      const needed = own * angle > 0 ? angle : angle + 2 * Math.PI * Math.sign(own);
      return [{ clip, share: needed / own, cost: Math.abs(needed) + 2 * Math.abs(needed - own) }];
    });
    const best = minBy(choices, ({ cost }) => cost);
    if (!best) return;
    const { clip, share } = best;
    const play = clip.loop && before?.clip === clip ? before : new Play(clip, 0, RATE);
    this.turn = { play, share: Math.min(share, clip.loop ? 1 : STRETCH), ends: play.time + clip.duration };
  }
}
