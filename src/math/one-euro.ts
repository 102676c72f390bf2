// The 1€ filter (Casiez, Roussel and Vogel 2012): a low pass whose cut-off rises with speed, so that what is nearly
// still does not jitter and what is quick does not lag.
import { lerp } from './scalar.js';

export interface OneEuroSettings {
  /** Hertz, at rest. */
  cutoff: number;
  /** The hertz that are added for each unit a second of speed. */
  gain: number;
  /** The size of the noise. At rest, the output stays put until the filtered value is further from it than this. */
  slack?: number;
}

/** Hertz, of the filter on the speed. */
const SPEED_CUTOFF = 1;
/** In slacks a second: noise alone seems to move this fast. */
const NOISE_SPEED = 24;

function shareAt(cutoff: number, seconds: number): number {
  return 1 - Math.exp(-2 * Math.PI * cutoff * seconds);
}

/** Filters a point of any number of dimensions as a whole. */
export class OneEuro {
  private smooth: number[] = [];
  private velocity: number[] = [];
  private speed = 0;
  private held: number[] = [];

  constructor(private readonly settings: OneEuroSettings) {}

  /** Takes a value that comes `seconds` after the last. */
  next(value: readonly number[], seconds: number): readonly number[] {
    const { cutoff, gain, slack: noise = 0 } = this.settings;
    if (this.smooth.length === 0) {
      [this.smooth, this.held, this.velocity] = [[...value], [...value], value.map(() => 0)];
      return this.held;
    }
    if (!(seconds > 0)) return this.held;
    const { smooth, velocity, held } = this;
    const speedShare = shareAt(SPEED_CUTOFF, seconds);
    for (let at = 0; at < value.length; at++)
      velocity[at] = lerp(velocity[at], (value[at] - smooth[at]) / seconds, speedShare);
    // Where a motion turns back its velocity passes through zero, and the filter must not close there.
    this.speed = Math.max(Math.hypot(...velocity), (1 - speedShare) * this.speed);
    const raised = cutoff + gain * Math.max(0, this.speed - NOISE_SPEED * noise);
    const [share, slack] = [shareAt(raised, seconds), (noise * cutoff) / raised];
    let squaredGap = 0;
    for (let at = 0; at < value.length; at++) {
      smooth[at] = lerp(smooth[at], value[at], share);
      squaredGap += (smooth[at] - held[at]) ** 2;
    }
    if (squaredGap > slack * slack)
      this.held = held.map((own, at) => lerp(smooth[at], own, slack / Math.sqrt(squaredGap)));
    return this.held;
  }
}
