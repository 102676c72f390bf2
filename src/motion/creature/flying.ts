// A winged body's clips: in the air, and between the air and the floor.
import { sampleCurve } from '../../math/curve.js';
import { DEGREE, GRAVITY, smoothstep } from '../../math/scalar.js';
import * as vec3 from '../../math/vec3.js';
import { type Act, ahead, hurried, type Moves, sine, slowTiming, timing } from './act.js';
import { type Aerodynamics, aerodynamicsOf } from './aerodynamics.js';
import type { Animal } from './animal.js';
import { ripple, stream } from './follow-through.js';
import { angles, type Posture } from './posture.js';
import { crouchDepth, idleSeconds } from './resting.js';
import { standing } from './standing.js';
import { foldedShape, mixShapes, shapeWings, type WingShape } from './wings.js';

export interface FlightFacts extends Aerodynamics {
  diveSpeed: number;
  altitude: number;
}

/** The share of a beat that the downstroke takes. */
const DOWNSTROKE = 0.55;
const GLIDING: WingShape = { elevation: 9 * DEGREE, droop: 10 * DEGREE };
const DIVING: WingShape = { elevation: 12 * DEGREE, droop: 14 * DEGREE, sweep: 20 * DEGREE, fold: 0.5 };
const DISPLAYED: WingShape = { elevation: 24 * DEGREE, droop: 8 * DEGREE, twist: 8 * DEGREE };
const DIVE = { slope: 50 * DEGREE, speed: 2 };
/** Shares of the span: how high the clips in the air carry the body, and how far a beat lifts it. */
const ALTITUDE = 0.25;
const BOB = 0.014;
/** How far a body rears to leave the floor, and to meet it. */
const FLARE = { takeOff: 16 * DEGREE, landing: 32 * DEGREE };
/** Seconds, for a body of a metre; they go by the square root of size. */
const SECONDS = { unfold: 0.55, climb: 0.9 };
const KEYS_A_BEAT = 16;

/** A beat starts at the top. The hand lags behind the arm, and is drawn in on the way up. */
function beating({ stroke }: Aerodynamics, phase: number): WingShape {
  const turn = hurried(phase % 1, DOWNSTROKE);
  const half = (stroke * DEGREE) / 2;
  return {
    elevation: half * (0.2 + sine(turn + 0.25)),
    droop: half * (0.3 - 0.95 * sine(turn - 0.04)),
    twist: -14 * DEGREE * sine(turn),
    fold: 0.36 * ((1 - sine(turn + 0.02)) / 2) ** 2,
  };
}

class Flyer {
  readonly air: Aerodynamics;
  readonly altitude: number;

  constructor(private readonly animal: Animal) {
    this.air = aerodynamicsOf(animal);
    this.altitude = Math.max(ALTITUDE * this.air.span, animal.size / 2);
  }

  /** Level and stretched out, with its legs trailing. */
  aloft(wings: WingShape): Posture {
    const { animal } = this;
    const { legs } = animal;
    const posture = animal.posture();
    const slope = Math.max(0, animal.slope - 8 * DEGREE) / 2;
    posture.move([0, this.altitude, 0]);
    animal.tilt(posture, angles({ up: -slope }));
    stream(animal, posture, 0.8);
    posture.bend(animal.neck.slice(-1), angles({ up: slope }));
    posture.bend(animal.tail.slice(0, 1), angles({ up: slope }));
    shapeWings(animal, posture, { ...wings, twist: (wings.twist ?? 0) + slope });
    posture.feet = legs.map(({ joints, length, isFore }) => {
      const tucked = vec3.addScaled(joints[0], isFore ? [0, -0.62, -0.2] : [0, -0.74, -0.68], length);
      const [, y, z] = vec3.sub(tucked, joints[4]);
      return {
        offset: [0, y, z],
        pitch: (isFore ? 100 : 125) * DEGREE,
        yaw: 0,
        curl: isFore ? 0.8 : 0,
        carried: 1,
        planted: false,
      };
    });
    return posture;
  }

  flapping(phase: number): Posture {
    const { animal, air } = this;
    const posture = this.aloft(beating(air, phase));
    const lift = -sine(phase + 0.16);
    posture.move([0, BOB * air.span * lift, 0]);
    posture.bend(animal.neck, angles({ up: -4 * DEGREE * lift }));
    ripple(posture, animal.tail, angles({ up: -14 * DEGREE }), phase + 0.1);
    return posture;
  }

  /** Riding the air with its wings held, and trimming a little. */
  soaring(wings: WingShape, share: number): Posture {
    const posture = this.aloft({ ...wings, elevation: wings.elevation + 2.5 * DEGREE * sine(2 * share) });
    this.animal.tilt(posture, angles({ roll: 4 * DEGREE * sine(share) }));
    ripple(posture, this.animal.tail, angles({ left: 9 * DEGREE }), share);
    return posture;
  }

  /**
   * From standing, through a crouch and some beats, to the first frame of `flap`. Backwards in time, it is a landing.
   */
  transition(isLanding: boolean): Act {
    const { animal, air } = this;
    const [unfold, climb] = [SECONDS.unfold, SECONDS.climb].map((seconds) => seconds * Math.sqrt(animal.size));
    const beats = Math.max(2, Math.round(climb * air.wingbeat));
    const [leaves, depth] = [unfold / (unfold + beats / air.wingbeat), 0.7 * crouchDepth(animal)];
    const at = (share: number): Posture => {
      const time = isLanding ? 1 - share : share;
      // The first downstroke starts just before the feet leave, and helps them off.
      const starts = 0.85 * leaves;
      const flown = Math.max(0, (time - starts) / (1 - starts));
      const phase = beats * (isLanding ? 1 - flown : flown);
      const posture = standing(animal).blend(this.flapping(phase), smoothstep(leaves, 1, time));
      const sunk = sampleCurve(
        [
          [0, 0],
          [0.05, 0],
          [0.62 * leaves, depth],
          [leaves, 0],
          [(1 + leaves) / 2, -this.altitude / 4],
          [1, 0],
        ],
        time,
      );
      posture.move([0, -sunk, 0]);
      for (const foot of posture.feet)
        foot.offset = vec3.addScaled(foot.offset, vec3.Y, (1 - foot.carried) * Math.max(0, posture.shift[1]));
      const flare = sampleCurve(
        [
          [0, 0],
          [0.8 * leaves, 0],
          [leaves + 0.3 * (1 - leaves), FLARE[isLanding ? 'landing' : 'takeOff']],
          [1, 0],
        ],
        time,
      );
      posture.bend([animal.body.pelvis], angles({ up: flare }));
      posture.bend(animal.neck, angles({ up: -0.7 * flare }));
      if (time < 1)
        shapeWings(animal, posture, mixShapes(foldedShape(animal), beating(air, phase), smoothstep(0, starts, time)));
      return posture;
    };
    const { duration, steps } = timing(unfold + beats / air.wingbeat);
    return { duration, steps: steps * Math.ceil((KEYS_A_BEAT * air.wingbeat * duration) / steps), loop: false, at };
  }

  /** On the floor, from folded to spread or back. */
  unfolding(isBack: boolean): Act {
    const { animal } = this;
    const at = (share: number): Posture => {
      const [posture, open] = [standing(animal), smoothstep(0, 1, isBack ? 1 - share : share)];
      shapeWings(animal, posture, mixShapes(foldedShape(animal), DISPLAYED, open));
      posture.bend(animal.neck, angles({ up: 8 * DEGREE * open }));
      return posture;
    };
    return { ...slowTiming(4 * Math.sqrt(this.air.span / (2 * GRAVITY))), loop: false, at };
  }
}

/** Without legs it never lands, and idles on the wing. */
export function flying(animal: Animal): Moves<FlightFacts> {
  const flyer = new Flyer(animal);
  const { air, altitude } = flyer;
  const diveSpeed = DIVE.speed * air.glideSpeed;
  const flap: Act = { ...timing(1 / air.wingbeat), loop: true, at: (share) => flyer.flapping(share) };
  const diving = (share: number): Posture => {
    const posture = flyer.soaring(DIVING, share);
    animal.tilt(posture, angles({ up: -DIVE.slope }));
    return posture;
  };
  const aloft: Record<string, Act> = {
    flap: { ...flap, travel: ahead(air.cruiseSpeed) },
    glide: {
      ...slowTiming(idleSeconds(animal)),
      loop: true,
      travel: ahead(air.glideSpeed),
      at: (share) => flyer.soaring(GLIDING, share),
    },
    dive: {
      ...slowTiming(idleSeconds(animal) / 3),
      loop: true,
      travel: ahead(diveSpeed, [0, -Math.sin(DIVE.slope), Math.cos(DIVE.slope)]),
      at: diving,
    },
  };
  const grounded = (): Record<string, Act> => ({
    take_off: flyer.transition(false),
    land: flyer.transition(true),
    spread: flyer.unfolding(false),
    fold: flyer.unfolding(true),
  });
  return {
    acts: animal.legs.length ? { ...aloft, ...grounded() } : { idle: flap, ...aloft },
    facts: { ...air, diveSpeed, altitude },
  };
}
