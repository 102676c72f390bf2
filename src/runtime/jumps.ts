// The clips of a jump or a fall, timed to a body that the simulation flies.
import type { ManifestClip } from '../formats/manifest.js';
import { clamp, GRAVITY, lerp, smoothstep } from '../math/scalar.js';
import type { Body } from './body.js';
import { type Goals, over, Play } from './mix.js';
import { STEP } from './step.js';

type JumpClip = ManifestClip & { takeOff: number; landing: number };

/** A player will not wait for a whole crouch: the last `share` of it plays in these `seconds`. */
const WIND_UP = { share: 0.6, seconds: 0.16 };
/** A jump's height by default, as a share of the body's. */
const HEIGHT = 0.4;
/** The share of a gait that a moving body keeps in the air, so that its legs stay apart. */
const STRIDING = 0.45;
/** The share of a landing that a moving body shows, and the seconds for which it does. */
const RUNNING_LANDING = { share: 0.35, seconds: 0.16 };
/** It is falling, not jumping, once it comes down this many times as fast as it left. */
const FALLING = 1.2;
/** With no clip for falling, the jump is held at this share of its flight. */
const HELD = 0.8;

export class Jumps {
  /** Metres a second at which a jump leaves the ground. */
  readonly launchSpeed: number;
  private readonly clip?: JumpClip;
  private readonly fall?: Play;
  private leap?: Play;
  private landing?: Play;
  private isFalling = false;
  private leftAt = 0;

  constructor(private readonly body: Body) {
    const clip = body.clip('jump');
    if (clip?.takeOff !== undefined && clip.landing !== undefined) this.clip = clip as JumpClip;
    this.fall = body.loop('fall');
    this.launchSpeed = Math.sqrt(2 * body.gravity * (body.options.jumpHeight ?? HEIGHT * body.height));
  }

  /** Returns the seconds until the feet should leave the ground. */
  windUp(): number {
    if (!this.clip) return 0;
    const played = WIND_UP.share * this.clip.takeOff;
    this.leap = new Play(this.clip, this.clip.takeOff - played, played / WIND_UP.seconds);
    this.landing = undefined;
    return WIND_UP.seconds;
  }

  /** At a speed upwards, which is none for a body that walks off an edge. */
  leave(speed: number): void {
    const { clip } = this;
    this.leftAt = speed;
    this.isFalling = speed <= 0;
    this.landing = undefined;
    if (!clip) return;
    this.leap ??= new Play(clip, lerp(clip.takeOff, clip.landing, this.isFalling ? HELD : 0));
    this.leap.rate = 0;
  }

  /** Paces the jump's flight so that it ends as the body meets the ground. */
  fly(rising: number): void {
    const { clip, leap, body } = this;
    this.isFalling ||= rising < -FALLING * this.leftAt;
    if (!clip || !leap) return;
    const secondsToDrop = (metres: number): number =>
      (rising + Math.sqrt(rising ** 2 + 2 * body.gravity * metres)) / body.gravity;
    const toLand = secondsToDrop(Math.max(0, body.clearance));
    const toLevel = (rising + this.leftAt) / body.gravity;
    const [goal, seconds] =
      toLand > FALLING * toLevel + WIND_UP.seconds
        ? [Math.max(leap.time, lerp(clip.takeOff, clip.landing, HELD)), toLevel]
        : [clip.landing, toLand];
    leap.time = lerp(leap.time, goal, STEP / (STEP + Math.max(0, seconds)));
  }

  land(): void {
    const { clip } = this;
    // A winged body's `land` comes down from flight.
    const hard = this.isFalling && this.fall ? this.body.clip('land') : undefined;
    this.cancel();
    if (hard) this.landing = new Play(hard, hard.landing);
    else if (clip) this.landing = new Play(clip, clip.landing);
  }

  cancel(): void {
    this.leap = undefined;
    this.landing = undefined;
    this.isFalling = false;
  }

  /** Whether the feet have only just left or met the ground, when clips must change quickly. */
  get isSudden(): boolean {
    return this.landing ? this.sinceLanding < RUNNING_LANDING.seconds : this.leap !== undefined && !this.isFalling;
  }

  private get sinceLanding(): number {
    return (this.landing?.time ?? 0) - (this.landing?.clip.landing ?? 0);
  }

  /** `moving` is from 0, standing, to 1. */
  over(goals: Goals, moving: number): Goals {
    if (this.isFalling && this.fall) return over(goals, this.fall, 1);
    if (this.leap) return over(goals, this.leap, 1 - STRIDING * moving);
    const isSpent = moving > 0 && this.sinceLanding > RUNNING_LANDING.seconds;
    if (this.landing?.isOver || isSpent) this.landing = undefined;
    const left = this.landing ? this.landing.clip.duration - this.landing.time : 0;
    return over(goals, this.landing, lerp(1, RUNNING_LANDING.share, moving) * smoothstep(0, WIND_UP.seconds, left));
  }

  /** Metres by which a play lifts the body in a flight of its own, which the simulation's replaces. */
  liftOf({ clip, time }: Play): number {
    if (!this.clip || clip !== this.clip) return 0;
    const { takeOff, landing } = this.clip;
    const at = clamp(time, takeOff, landing);
    return (this.body.scale * GRAVITY * (at - takeOff) * (landing - at)) / 2;
  }
}
