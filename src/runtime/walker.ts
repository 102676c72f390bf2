// A body on the ground, and in the air between one footing and the next.
import { DEGREE } from '../math/scalar.js';
import type { Vec3 } from '../math/vec3.js';
import * as vec3 from '../math/vec3.js';
import type { Body, Handling, Intent } from './body.js';
import { Jumps } from './jumps.js';
import type { Goals, Play } from './mix.js';
import { STEP } from './step.js';
import type { Ladder, Stride } from './stride.js';
import { Turns } from './turns.js';

/** How far a body turns in one stride of its slowest gait. */
const TURN_A_STRIDE = { twoLegs: 480 * DEGREE, other: 140 * DEGREE };
/** The share of its acceleration and turning that a body keeps in the air. */
const AIR_CONTROL = 0.4;
/** Seconds for which a jump is still made after the ground is left, or remembered before it is met. */
const JUMP_GRACE = 0.12;
/** The share of the balancing angle by which a body leans into a turn, and the most. */
const LEAN = { share: 0.3, most: 14 * DEGREE };
/** The share of their rate at which the legs go on striding in the air. */
const AIR_STRIDE = 0.3;

export function handlingOf({ manifest, options }: Body, stride: Stride): Handling {
  return {
    acceleration: options.acceleration ?? stride.ahead.top / stride.beat,
    turnRate: options.turnRate ?? TURN_A_STRIDE[manifest.legs === 2 ? 'twoLegs' : 'other'] / stride.beat,
  };
}

export class Walker {
  isGrounded = true;
  readonly jumps: Jumps;
  private readonly turns: Turns;
  private readonly handling: Handling;
  readonly idle?: Play;
  private readonly crouching?: Play;
  private rising = 0;
  /** Seconds left: of a wish to jump, of the chance to after leaving the ground, and of a crouch before the push. */
  private wish = 0;
  private chance = 0;
  private windUp?: number;

  constructor(
    private readonly body: Body,
    private readonly stride: Stride,
  ) {
    this.jumps = new Jumps(body);
    this.turns = new Turns(body);
    this.handling = handlingOf(body, stride);
    this.idle = body.loop('idle');
    this.crouching = body.loop('crouch_idle', 'crouch') ?? this.idle;
  }

  /** Metres a second for the stride clock. */
  get pace(): number {
    return (this.body.speed / Math.cos(this.body.pitch)) * (this.isGrounded ? 1 : AIR_STRIDE);
  }

  jump(): void {
    if (this.body.manifest.legs > 0) this.wish = JUMP_GRACE;
  }

  /** Forgets any jump or turn, and stands. */
  reset(): void {
    this.isGrounded = true;
    this.windUp = undefined;
    this.rising = 0;
    this.jumps.cancel();
    this.turns.stop();
  }

  step(intent: Intent): Goals {
    const { body, stride } = this;
    if (intent.physics) this.follow(intent);
    else {
      this.steer(intent);
      this.push();
      this.travel();
    }
    if (!this.isGrounded) this.jumps.fly(this.rising);
    this.tilt();
    const [aside, , ahead] = vec3.scale(vec3.yawed(body.velocity, -body.heading), 1 / Math.cos(body.pitch));
    const isLow = intent.crouch && body.speed <= stride.crouched.top * 1.01;
    const gaits = stride.goals(aside, ahead, intent.crouch ? this.crouching : this.idle, this.ladder(isLow));
    return this.jumps.over(intent.crouch ? gaits : this.turns.over(gaits), stride.share);
  }

  ladder(isCrouching?: boolean): Ladder {
    const { crouched, ahead } = this.stride;
    return isCrouching && crouched.top > 0 ? crouched : ahead;
  }

  private steer({ velocity: [x, , z], facing, crouch }: Intent): void {
    const { body, stride } = this;
    const control = this.isGrounded ? 1 : AIR_CONTROL;
    const [acceleration, turnRate] = [control * this.handling.acceleration, control * this.handling.turnRate];
    const top = crouch ? stride.crouched.top || (stride.ahead.rungs[0]?.speed ?? 0) : stride.ahead.top;
    const wanted = vec3.capped([x, 0, z], top);
    const isStill = vec3.length(wanted) === 0;
    this.face(isStill || (stride.canStrafe && !crouch) ? facing : undefined, isStill && !crouch, turnRate);
    if (isStill || facing === undefined || !stride.canStrafe || crouch) body.steer(wanted, { acceleration, turnRate });
    else {
      const own = vec3.yawed(wanted, -body.heading);
      const [aside, , ahead] = vec3.normalize(own);
      body.accelerate(vec3.capped(own, stride.topSpeed(aside, ahead)), acceleration);
    }
  }

  private face(facing: number | undefined, mayStep: boolean, turnRate: number): void {
    const isOnSpot = mayStep && this.isGrounded && this.stride.share === 0;
    if (facing === undefined || !isOnSpot) this.turns.stop();
    if (facing === undefined) return;
    if (isOnSpot) this.turns.step(facing, turnRate);
    else this.body.turnTowards(facing, turnRate);
  }

  /** A body that is moving leaves at once, for its feet would slide in a crouch. */
  private push(): void {
    this.chance = this.isGrounded ? JUMP_GRACE : this.chance - STEP;
    if (this.wish > 0 && this.chance > 0 && this.windUp === undefined) {
      this.jumps.cancel();
      this.windUp = this.stride.share < 1 && this.isGrounded ? this.jumps.windUp() : 0;
    }
    this.wish -= STEP;
    if (this.windUp === undefined) return;
    this.windUp -= STEP;
    if (this.windUp > 0) return;
    this.windUp = undefined;
    this.wish = 0;
    this.chance = 0;
    this.leave(this.jumps.launchSpeed);
  }

  private leave(rising: number): void {
    this.isGrounded = false;
    this.rising = rising;
    this.jumps.leave(rising);
  }

  private land(): void {
    this.isGrounded = true;
    this.rising = 0;
    this.jumps.land();
  }

  private travel(): void {
    const { body } = this;
    const [aside, , ahead] = body.drive;
    const lost = this.isGrounded ? 0 : body.gravity * STEP;
    const climb = this.rising - lost / 2;
    body.move([aside, climb, ahead * Math.cos(body.pitch)]);
    this.rising -= lost;
    const { clearance, position } = body;
    if (this.isGrounded && clearance > body.ledge) this.leave(0);
    else if (this.isGrounded) body.position = vec3.addScaled(position, vec3.Y, -clearance);
    else if (clearance <= 0 && this.rising <= 0) this.land();
    // Its head has met a ceiling.
    else if (climb > 0 && body.velocity[1] < climb / 2) this.rising = 0;
  }

  private follow({ physics, facing, crouch }: Intent): void {
    if (!physics) return;
    const { body, handling } = this;
    const [x, rising, z] = physics.velocity;
    const isStill = this.stride.share === 0;
    const goesAhead = !isStill && (facing === undefined || !this.stride.canStrafe || crouch);
    this.face(goesAhead ? Math.atan2(x, z) : facing, !crouch, handling.turnRate);
    body.move(vec3.ZERO, physics);
    if (this.isGrounded && !physics.isGrounded) this.leave(rising);
    else if (!this.isGrounded && physics.isGrounded) this.land();
    this.rising = physics.isGrounded ? 0 : rising;
  }

  /** Two legs stand upright on a slope. Four pitch with it, and any other number roll with it too. */
  private tilt(): void {
    const { body } = this;
    const { legs, capsule } = body.manifest;
    const reach = (body.scale * (capsule?.height ?? body.manifest.height)) / 2;
    const slopeAlong = (way: Vec3): number => {
      const [front, back] = [reach, -reach].map((metres) =>
        body.groundAt(vec3.addScaled(body.position, vec3.yawed(way, body.heading), metres)),
      );
      // The edge of a cliff or the foot of a wall is no slope.
      return Math.abs(front - back) < 2 * reach ? Math.atan((front - back) / (2 * reach)) : 0;
    };
    const lean = legs > 0 ? LEAN.most * Math.tanh((LEAN.share * body.bank) / LEAN.most) : 0;
    const lies = this.isGrounded && legs !== 2;
    body.tiltTowards(lies ? slopeAlong(vec3.Z) : 0, lies && legs !== 4 ? -slopeAlong(vec3.X) : lean);
  }
}
