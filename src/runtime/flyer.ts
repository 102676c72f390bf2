// A winged body, from its take-off to its landing.
import type { Manifest } from '../formats/manifest.js';
import { clamp, DEGREE, lerp, smoothstep } from '../math/scalar.js';
import type { Vec3 } from '../math/vec3.js';
import * as vec3 from '../math/vec3.js';
import type { Body, Intent } from './body.js';
import { type Goals, Play } from './mix.js';
import type { Gait } from './stride.js';

type Flight = NonNullable<Manifest['flight']>;

/** Seconds from still to cruising. */
const GATHERING = 2.5;
/** Radians a second. */
const TURN_RATE = 150 * DEGREE;
const STEEPEST_BANK = 50 * DEGREE;
/** It glides when it sinks more steeply than the one, and dives than the other. */
const SINKING = { glide: 4 * DEGREE, dive: 35 * DEGREE };
/** The share of those slopes, and of the stall speed, that keeps a glide or a dive going once it has begun. */
const HYSTERESIS = 0.8;
/** Times their own rate at which the wings beat in a hover. */
const HOVERING_BEAT = 1.2;
/** How far a hovering body rears. */
const HOVERING_PITCH = 18 * DEGREE;
/** A body that comes down closes its height in these seconds, and goes no slower than these body heights a second. */
const DESCENT = { seconds: 0.6, slowest: 1 };
/** It starts its landing when it is no faster than this many body heights a second. */
const LANDING_SPEED = 4;

export class Flyer {
  isAloft: boolean;
  readonly gaits: Gait[];
  readonly flap?: Play;
  private readonly glide?: Play;
  private readonly dive?: Play;
  private wings?: Play;
  private takeOff?: Play;
  private landing?: Play;

  constructor(
    private readonly body: Body,
    private readonly flight: Flight,
  ) {
    this.isAloft = body.manifest.legs === 0;
    [this.flap, this.glide, this.dive] = ['flap', 'glide', 'dive'].map((name) => body.loop(name));
    this.wings = this.flap;
    this.gaits = [{ name: 'flap', speed: flight.cruiseSpeed * body.scale }];
  }

  /** Whether its feet are still, or already, on the ground. */
  get isGrounded(): boolean {
    const { takeOff, landing } = this;
    if (takeOff) return takeOff.time < (takeOff.clip.takeOff ?? 0);
    return landing !== undefined && landing.time >= (landing.clip.landing ?? 0);
  }

  /** From the ground, or straight into flight from a jump or a fall. */
  start(isGrounded: boolean): void {
    const clip = isGrounded ? this.body.clip('take_off') : undefined;
    this.isAloft = true;
    this.takeOff = clip && new Play(clip);
    this.wings = this.flap;
  }

  /** Metres by which a play carries the body above its position. */
  altitudeOf({ clip, time }: Play): number {
    const { name, duration, takeOff = 0, landing = duration } = clip;
    const altitude = this.flight.altitude * this.body.scale;
    if (name === 'take_off') return altitude * smoothstep(takeOff, duration, time);
    if (name === 'land') return altitude * smoothstep(landing, 0, time);
    return ['flap', 'glide', 'dive'].includes(name) ? altitude : 0;
  }

  step({ velocity, facing, physics, fly }: Intent): Goals {
    const { body, flight } = this;
    const staysUp = fly || body.manifest.legs === 0;
    const cruise = flight.cruiseSpeed * body.scale;
    let wanted = staysUp ? vec3.capped(velocity, flight.diveSpeed * body.scale) : this.descent();
    if (this.isGrounded || this.landing) wanted = [0, this.landing ? -body.height : 0, 0];
    const turnRate = body.options.turnRate ?? TURN_RATE;
    if (facing !== undefined && !wanted[0] && !wanted[2]) body.turnTowards(facing, turnRate);
    body.steer(physics?.velocity ?? wanted, { acceleration: cruise / GATHERING, turnRate });
    body.move(body.drive, physics);
    this.changeClips(staysUp, physics?.isGrounded ?? body.clearance <= 0);
    const play = this.takeOff ?? this.landing ?? this.wings;
    this.tilt(play === this.wings, body.speed / cruise);
    return play ? [[play, 1]] : [];
  }

  private descent(): Vec3 {
    const { clearance, height, scale } = this.body;
    const sinking = Math.max(DESCENT.slowest * height, clearance / DESCENT.seconds);
    return [0, -Math.min(sinking, (this.flight.stallSpeed * scale) / 2), 0];
  }

  private changeClips(staysUp: boolean, isDown: boolean): void {
    const { body, flap } = this;
    if (this.takeOff?.isOver) {
      this.takeOff = undefined;
      if (flap) flap.time = 0;
    }
    // A landing starts at the top of a beat.
    const isAtTop = !flap || flap.time % flap.clip.duration < flap.clip.duration / 4;
    const isSlow = body.speed <= LANDING_SPEED * body.height;
    const lands = !staysUp && !this.takeOff && !this.landing && isDown && isSlow && isAtTop;
    const clip = body.clip('land');
    if (lands && clip) this.landing = new Play(clip);
    if (this.landing?.isOver || (lands && !clip)) {
      this.landing = undefined;
      this.isAloft = false;
      body.drive = vec3.ZERO;
    }
    const sinking = -Math.atan2(body.velocity[1], body.speed);
    const ease = (play?: Play): number => (this.wings === play ? HYSTERESIS : 1);
    const stall = this.flight.stallSpeed * body.scale * (this.wings === flap ? 1 : HYSTERESIS);
    if (vec3.length(body.velocity) < stall || sinking < SINKING.glide * ease(this.glide)) this.wings = flap;
    else this.wings = (sinking > SINKING.dive * ease(this.dive) ? this.dive : this.glide) ?? flap;
  }

  /** `pace` is its speed as a share of cruising. A dive's clip has a slope of its own. */
  private tilt(isFree: boolean, pace: number): void {
    const { body, flap, dive } = this;
    const under = this.wings === flap ? smoothstep(0, 0.5, pace) : 1;
    if (flap) flap.rate = lerp(HOVERING_BEAT, 1, under);
    const ownSlope = dive && this.wings === dive ? Math.asin(dive.clip.direction?.[1] ?? 0) : 0;
    const pitch = lerp(HOVERING_PITCH, Math.atan2(body.velocity[1], body.speed) - ownSlope, under);
    body.tiltTowards(isFree ? pitch : 0, isFree ? clamp(body.bank, -STEEPEST_BANK, STEEPEST_BANK) : 0);
  }
}
