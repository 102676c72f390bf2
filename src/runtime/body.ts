// Where a character is, and how it steers and meets the world.
import type { Manifest, ManifestClip } from '../formats/manifest.js';
import { clamp, DEGREE, easeShare, GRAVITY, wrapAngle } from '../math/scalar.js';
import type { Vec3 } from '../math/vec3.js';
import * as vec3 from '../math/vec3.js';
import { Play } from './mix.js';
import { STEP } from './step.js';

/** The height of the highest floor at `x` and `z` that is not above `y`, or `-Infinity`. A terrain may ignore `y`. */
export type Ground = (x: number, z: number, y: number) => number;

/** A body as a game's own physics has it now. */
export interface PhysicsState {
  /** Of the model's origin, between the feet. */
  position: Vec3;
  velocity: Vec3;
  isGrounded: boolean;
}

/** What the player or the game wants. It holds until it is changed. */
export interface Intent {
  /** Metres a second, in the world. Y counts only in flight and in water. */
  velocity: Vec3;
  /** A heading to keep. Without one, the character faces the way that it goes. */
  facing?: number;
  crouch?: boolean;
  /** A winged body takes off when this is set, and comes down when it is not. */
  fly?: boolean;
  /** Set this every frame to own the position. The character then only turns, and plays what fits. */
  physics?: PhysicsState;
}

export interface LocomotionOptions {
  /** By default it is level, at 0. */
  ground?: Ground;
  /** Asked at every step: where a body that tries to go from one place to another ends up. */
  collide?: (from: Vec3, to: Vec3) => Vec3;
  /** Where it starts. By default, on the ground at the origin. */
  position?: Vec3;
  /** Radians to the left of +Z. */
  heading?: number;
  /** The share of its idle clip at which it starts, so that a crowd does not breathe as one. */
  phase?: number;
  /** Times the size that it was made at. Its speeds go with it. */
  scale?: number;
  /** Metres a second, each second. */
  gravity?: number;
  /** Metres. */
  jumpHeight?: number;
  /** Metres a second, each second, on the ground or in water. */
  acceleration?: number;
  /** Radians a second. */
  turnRate?: number;
}

export interface Handling {
  acceleration: number;
  turnRate: number;
}

/** The highest ledge that a body walks up or down, as a share of its height. */
export const LEDGE = 0.3;
/** Braking, as a multiple of acceleration. */
const BRAKING = 1.5;
/** The most that a turn pulls sideways, in gravities. */
const GRIP = 2;
/** The least share of its speed that a body keeps while it faces the wrong way. */
const TIGHTEST = 0.2;
/** Seconds: how softly a turn ends, and how far the body's tilt lags. */
const LAG = { turn: 0.07, tilt: 0.12 };
const STEEPEST_PITCH = 60 * DEGREE;

export class Body {
  position: Vec3;
  /** What it really did in the last step. */
  velocity: Vec3 = vec3.ZERO;
  /** The velocity that it tries for, in its own space. */
  drive: Vec3 = vec3.ZERO;
  heading: number;
  /** Radians a second to the left. */
  turning = 0;
  /** Radians, nose up. */
  pitch = 0;
  /** Radians, left side down. */
  roll = 0;
  /** While a clip sets its drive, it does not accelerate. */
  isCarried = false;
  readonly scale: number;
  readonly height: number;
  readonly gravity: number;
  readonly ledge: number;

  constructor(
    readonly manifest: Manifest,
    readonly options: LocomotionOptions,
  ) {
    this.scale = options.scale ?? 1;
    this.height = manifest.height * this.scale;
    this.gravity = options.gravity ?? GRAVITY;
    this.ledge = LEDGE * this.height;
    this.heading = options.heading ?? 0;
    this.position = options.position ?? vec3.ZERO;
    const floor = this.groundAt(this.position);
    if (!options.position && Number.isFinite(floor)) this.position = [0, floor, 0];
  }

  /** Metres a second over the ground. */
  get speed(): number {
    return Math.hypot(this.velocity[0], this.velocity[2]);
  }

  /** The first of these clips that the package has. */
  clip(...names: string[]): ManifestClip | undefined {
    return names.flatMap((name) => this.manifest.clips.filter((clip) => clip.name === name))[0];
  }

  /** The first of these clips, to be played round and round even if it was not made to loop. */
  loop(...names: string[]): Play | undefined {
    const clip = this.clip(...names);
    return clip && new Play({ ...clip, loop: true });
  }

  groundAt([x, y, z]: Vec3): number {
    if (!this.options.ground) return 0;
    const height = this.options.ground(x, z, y + this.ledge);
    if (typeof height !== 'number' || Number.isNaN(height))
      throw new Error(`ground(${x}, ${z}) gave ${height}: it must give a height, or -Infinity where there is no floor`);
    return height;
  }

  turnTowards(heading: number, turnRate: number): void {
    const most = STEP * Math.min(turnRate, (GRIP * GRAVITY) / this.speed);
    this.heading += clamp(wrapAngle(heading - this.heading) * easeShare(STEP, LAG.turn), -most, most);
  }

  /** Changes the drive towards a velocity in its own space. */
  accelerate(goal: Vec3, acceleration: number): void {
    if (this.isCarried) return;
    const change = vec3.sub(goal, this.drive);
    const most = STEP * acceleration * (vec3.dot(change, this.drive) < 0 ? BRAKING : 1);
    this.drive = vec3.length(change) <= most ? goal : vec3.add(this.drive, vec3.capped(change, most));
  }

  /** Turns towards a velocity and goes the way that it faces, more slowly while the two differ. */
  steer([x, y, z]: Vec3, { acceleration, turnRate }: Handling): void {
    const [level, heading] = [Math.hypot(x, z), Math.atan2(x, z)];
    if (level > 0) this.turnTowards(heading, turnRate);
    this.accelerate([0, y, level * Math.max(TIGHTEST, Math.cos(heading - this.heading))], acceleration);
  }

  /** Goes for one step at a velocity in its own space, as far as walls, ledges and the floor let it. */
  move(velocity: Vec3, physics?: PhysicsState): void {
    if (physics) {
      this.position = physics.position;
      this.velocity = physics.velocity;
      this.drive = vec3.yawed(physics.velocity, -this.heading);
      return;
    }
    const from = this.position;
    const tried = vec3.addScaled(from, vec3.yawed(velocity, this.heading), STEP);
    const [x, y, z] = this.options.collide?.(from, tried) ?? tried;
    // Along a ledge, where it cannot go over it.
    const places: Vec3[] = [
      [x, y, z],
      [x, y, from[2]],
      [from[0], y, z],
      [from[0], y, from[2]],
    ];
    for (const place of places) {
      const floor = this.groundAt(place);
      if (place !== places[3] && floor > Math.max(y, from[1]) + this.ledge) continue;
      this.position = [place[0], Math.max(y, floor), place[2]];
      break;
    }
    this.velocity = vec3.scale(vec3.sub(this.position, from), 1 / STEP);
  }

  /** Metres above the floor. */
  get clearance(): number {
    return this.position[1] - this.groundAt(this.position);
  }

  /** The roll that would balance its turn. */
  get bank(): number {
    return Math.atan((this.speed * this.turning) / GRAVITY);
  }

  tiltTowards(pitch: number, roll: number): void {
    this.pitch += (clamp(pitch, -STEEPEST_PITCH, STEEPEST_PITCH) - this.pitch) * easeShare(STEP, LAG.tilt);
    this.roll += (roll - this.roll) * easeShare(STEP, LAG.tilt);
  }
}
