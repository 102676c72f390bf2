// The controller's simulation: an intent goes in, and a place and a blend of clips come out. It knows no renderer.
import type { Manifest } from '../formats/manifest.js';
import { DEGREE, lerp } from '../math/scalar.js';
import type { Vec3 } from '../math/vec3.js';
import * as vec3 from '../math/vec3.js';
import { type ActionState, Actions, type PlayOptions } from './actions.js';
import { Body, type Intent, type LocomotionOptions } from './body.js';
import { Flyer } from './flyer.js';
import { type ClipState, type Goals, Mix, type Play } from './mix.js';
import { approach, STEP } from './step.js';
import { type Gait, Stride } from './stride.js';
import { Swimmer } from './swimmer.js';
import { Walker } from './walker.js';

/** What to show at one moment. Metres and radians. */
export interface Frame {
  position: Vec3;
  /** To the left of +Z. It runs on past a whole turn. */
  heading: number;
  /** Nose up. */
  pitch: number;
  /** Left side down. */
  roll: number;
  /** How far the clips of flight or swimming carry the body above its position. */
  altitude: number;
  /** How far under its position to draw the model, to cancel the leap that is in the jump's clip. */
  sink: number;
  /** From 0, in the air, to 1, on its feet. */
  footing: number;
  /** Their weights sum to 1. */
  clips: ClipState[];
  /** To be laid over those, in order. */
  actions: ActionState[];
  /** Where this moment lies between the start of the last step, 0, and its end, 1. */
  share: number;
}

export type LocomotionState = 'ground' | 'air' | 'flight' | 'water';

type Figures = Omit<Frame, 'clips' | 'actions' | 'share'> & { whole: number };

/** Seconds of a cross-fade, and of one at a take-off or a landing. */
const FADE = { usual: 0.18, sudden: 0.08 };
/** Seconds. What is beyond this in one call, as after a hidden tab, is dropped. */
const LONGEST_ADVANCE = 0.25;
/** Seconds. Without it, rounding would put a step in one frame at one rate of display and in the next at another. */
const ROUNDING = 1e-9;

export class Locomotion {
  readonly intent: Intent = { velocity: vec3.ZERO };
  private readonly body: Body;
  private readonly stride: Stride;
  private readonly walker: Walker;
  private readonly flyer?: Flyer;
  private readonly swimmer?: Swimmer;
  private readonly mix = new Mix();
  private readonly actions = new Actions();
  private before: Figures;
  private after: Figures;
  /** Seconds that have passed and are not yet simulated. */
  private pending = 0;
  private cuts = 0;

  constructor(manifest: Manifest, options: LocomotionOptions = {}) {
    for (const name of ['scale', 'gravity', 'jumpHeight', 'acceleration', 'turnRate'] as const)
      if (!((options[name] ?? 1) > 0)) throw new Error(`the option ${name} must be above 0, and is ${options[name]}`);
    this.body = new Body(manifest, options);
    this.stride = new Stride(manifest, this.body.scale);
    this.walker = new Walker(this.body, this.stride);
    if (manifest.flight) this.flyer = new Flyer(this.body, manifest.flight);
    if (manifest.swim || manifest.radial?.kind === 'medusa') this.swimmer = new Swimmer(this.body, this.stride);
    const resting = this.flyer?.isAloft ? this.flyer.flap : (this.swimmer ?? this.walker).idle;
    if (resting) resting.time = (options.phase ?? 0) * resting.clip.duration;
    this.mix.fade(resting ? [[resting, 1]] : [], FADE.usual);
    this.after = this.figures();
    this.before = this.after;
  }

  get state(): LocomotionState {
    if (this.flyer?.isAloft) return 'flight';
    if (this.swimmer) return 'water';
    return this.walker.isGrounded ? 'ground' : 'air';
  }

  /** The gaits that it goes forwards by in its present state, from the slowest. */
  get gaits(): Gait[] {
    if (this.flyer?.isAloft) return this.flyer.gaits;
    return this.walker.ladder(this.intent.crouch).rungs.map(({ name, speed }) => ({ name, speed }));
  }

  /** Metres a second, in the world, that it really made in the last step. */
  get velocity(): Vec3 {
    return this.body.velocity;
  }

  /** How often it has been teleported, so that whatever trails it, such as a camera, can catch up at once. */
  get teleports(): number {
    return this.cuts;
  }

  /** Jumps if it has legs and is on the ground, or is within a moment of it. */
  jump(): void {
    if (this.state === 'ground' || this.state === 'air') this.walker.jump();
  }

  /** Plays a clip once, or until it is stopped if it loops. One with a speed or a turn carries the body meanwhile. */
  play(name: string, options: PlayOptions = {}): void {
    const clip = this.body.clip(name);
    const names = this.body.manifest.clips.map((other) => other.name).join(', ');
    if (!clip) throw new Error(`the package has no clip named "${name}"; it has ${names || 'none'}`);
    this.actions.play(clip, options);
  }

  /** Fades out a clip that `play` started, or all of them. */
  stop(name?: string): void {
    this.actions.stop(name);
  }

  isPlaying(name?: string): boolean {
    return this.actions.isPlaying(name);
  }

  /** Puts it somewhere else at once, and at rest. */
  teleport(position: Vec3, heading = this.body.heading): void {
    Object.assign(this.body, { position: [...position], heading, drive: vec3.ZERO, velocity: vec3.ZERO });
    this.walker.reset();
    this.cuts++;
    this.after = this.figures();
    this.before = this.after;
  }

  /**
   * Lets time pass, in as many fixed steps as fit, and returns what to show: a moment between the last two.
   * `onStep` is given the end of each step.
   */
  advance(seconds: number, onStep?: (frame: Frame) => void): Frame {
    const { velocity, facing = 0, physics } = this.intent;
    if (!(seconds >= 0)) throw new Error(`the time to advance by must be 0 or more seconds, and is ${seconds}`);
    if (!Number.isFinite(vec3.length(velocity) + facing))
      throw new Error(`intent.velocity must be [x, y, z] and intent.facing radians: ${JSON.stringify(this.intent)}`);
    this.pending += Math.min(seconds, LONGEST_ADVANCE);
    while (this.pending >= STEP - ROUNDING) {
      this.pending -= STEP;
      this.step();
      onStep?.(this.frameAt(1));
    }
    const frame = this.frameAt(Math.max(0, this.pending / STEP));
    return physics ? { ...frame, position: physics.position } : frame;
  }

  private step(): void {
    const { body, walker, mix, stride } = this;
    const { heading } = body;
    mix.tick();
    this.actions.step();
    const goals = this.move(this.intentNow());
    body.turning = (body.heading - heading) / STEP;
    mix.fade(goals, walker.jumps.isSudden ? FADE.sudden : FADE.usual);
    stride.advance(this.swimmer ? vec3.length(body.velocity) : walker.pace);
    const { footing, whole } = this.after;
    this.before = this.after;
    this.after = this.figures();
    this.after.footing = approach(footing, this.after.footing, STEP / FADE.sudden);
    this.after.whole = approach(whole, this.after.whole, STEP / FADE.usual);
  }

  /** The game's intent, as of the end of this step, and as an action that travels or turns overrides it. */
  private intentNow(): Intent {
    const { body, intent } = this;
    const { physics } = intent;
    const { carrier } = this.actions;
    if (physics) {
      const position = vec3.addScaled(physics.position, physics.velocity, -this.pending);
      return { ...intent, physics: { ...physics, position } };
    }
    if (!carrier) return intent;
    const { speed = 0, direction = vec3.Z, turn = 0, duration } = carrier.clip;
    const [rate, way] = [carrier.rate * carrier.weight, vec3.read(direction, 0)];
    body.heading += (turn * DEGREE * rate * STEP) / duration;
    body.drive = vec3.scale(way, speed * body.scale * rate);
    return { velocity: vec3.ZERO, fly: intent.fly };
  }

  private move(intent: Intent): Goals {
    const { flyer, walker } = this;
    if (flyer && intent.fly && !flyer.isAloft) {
      flyer.start(walker.isGrounded);
      walker.reset();
    }
    this.body.isCarried = !intent.physics && this.actions.carrier !== undefined;
    return (flyer?.isAloft ? flyer : (this.swimmer ?? walker)).step(intent);
  }

  private figures(): Figures {
    const { body, mix, flyer, walker, state } = this;
    const { position, heading, pitch, roll } = body;
    const ofWings = (play: Play): number => flyer?.altitudeOf(play) ?? 0;
    const isFree = state !== 'air' && this.stride.share === 0 && !this.intent.crouch;
    return {
      position,
      heading,
      pitch,
      roll,
      altitude: mix.weighted(ofWings) + body.scale * (body.manifest.swim?.altitude ?? 0),
      sink: mix.weighted((play) => walker.jumps.liftOf(play)),
      footing: state === 'ground' || (state === 'flight' && flyer?.isGrounded) ? 1 : 0,
      whole: body.isCarried || (isFree && state !== 'flight') ? 1 : 0,
    };
  }

  private frameAt(share: number): Frame {
    const { before, after } = this;
    const between = (name: Exclude<keyof Figures, 'position'>): number => lerp(before[name], after[name], share);
    return {
      position: vec3.lerp(before.position, after.position, share),
      heading: between('heading'),
      pitch: between('pitch'),
      roll: between('roll'),
      altitude: between('altitude'),
      sink: between('sink'),
      footing: between('footing'),
      clips: this.mix.statesAt(share),
      actions: this.actions.statesAt(share, between('whole')),
      share,
    };
  }
}
