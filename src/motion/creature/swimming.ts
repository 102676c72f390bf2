// A swimmer's clips: a wave that grows as it runs from the head to the tail.
import { extentOf } from '../../math/bounds.js';
import { type Knot, sampleCurve } from '../../math/curve.js';
import * as quat from '../../math/quat.js';
import { clamp, DEGREE, smoothstep } from '../../math/scalar.js';
import * as vec3 from '../../math/vec3.js';
import { chainOf, limbsOf, sideSign } from '../../model/body.js';
import { type Act, ahead, type Moves, sine, slowTiming } from './act.js';
import type { Animal } from './animal.js';
import { ripple } from './follow-through.js';
import { angles, type Posture } from './posture.js';
import { idleSeconds } from './resting.js';

export interface SwimFacts {
  length: number;
  mode: Mode;
  /** Beats a second. */
  tailbeat: number;
  cruiseSpeed: number;
  sprintSpeed: number;
  altitude: number;
}

type Mode = keyof typeof MODES;

/**
 * Amplitudes and wavelengths in body lengths, at a share of the way from the snout (Videler and Hess 1984; Tytell and
 * Lauder 2004).
 */
const MODES = {
  fish: { amplitudeAt: (z: number): number => 0.02 - 0.08 * z + 0.16 * z * z, wavelength: 0.95 },
  eel: { amplitudeAt: (z: number): number => 0.1 * Math.exp(z - 1), wavelength: 0.64 },
  flukes: { amplitudeAt: (z: number): number => 0.02 - 0.08 * z + 0.16 * z * z, wavelength: 1.2 },
};
/** Body lengths in a beat (Videler). */
const STRIDE = 0.7;
/** A cruise is this share of a burst. */
const CRUISE = 0.25;
const MOST_BEATS_A_SECOND = 10;
/** A body this many times as long as its middle is deep swims as an eel does. */
const EEL = 11;
/** In body lengths: how high every clip carries it, so that no beat dips under its origin's floor. */
const ALTITUDE = 0.15;
const TURN = { angle: 45 * DEGREE, curve: 50 * DEGREE, bank: 12 * DEGREE };
/** A C-start: the whole body's curve in degrees, over the clip, and the turn that it leaves behind. */
const ESCAPE: { curve: Knot[]; turn: number } = {
  curve: [
    [0, 0],
    [0.04, 0],
    [0.26, 125],
    [0.55, -55],
    [0.8, 16],
    [0.97, 0],
    [1, 0],
  ],
  turn: 70 * DEGREE,
};

interface Stroke {
  phase: number;
  /** Times the usual amplitude. */
  power: number;
  /** Radians by which the whole body curves to the left. */
  curve?: number;
  /** From -1, for fins pressed to the body, to 1, for fins thrown out against the water. */
  flare?: number;
  /** Radians by which the fins row. */
  rowing?: number;
}

class Swimmer {
  readonly length: number;
  readonly mode: Mode;

  constructor(private readonly animal: Animal) {
    const { tail, body, bounds } = animal;
    this.length = extentOf(bounds)[2];
    const [wide, high] = extentOf(animal.boundsOf(animal.verticesUnder(tail.slice(-2, -1))));
    const [, depth] = extentOf(
      animal.boundsOf(
        animal.verticesUnder([body.pelvis], [tail[0], ...body.spine, ...body.limbs.map(({ upper }) => upper)]),
      ),
    );
    this.mode = wide > high ? 'flukes' : this.length > EEL * depth ? 'eel' : 'fish';
  }

  postureOf({ phase, power, curve = 0, flare = 0, rowing = 5 * DEGREE }: Stroke): Posture {
    const { animal, length, mode } = this;
    const { body, tail, neck, rest, bounds } = animal;
    const { amplitudeAt, wavelength } = MODES[mode];
    const placeOf = (bone: number): number => (bounds.max[2] - rest.joints[bone][2]) / length;
    const swingAt = (z: number): number => power * amplitudeAt(z) * sine(phase - z / wavelength);
    const turnOver = (front: number, back: number): quat.Quat => {
      const slope = Math.atan((swingAt(front) - swingAt(back)) / (back - front));
      const bent = curve * (placeOf(body.pelvis) - (front + back) / 2);
      return quat.fromVector(mode === 'flukes' ? angles({ up: slope, left: bent }) : angles({ left: slope + bent }));
    };
    const posture = animal.posture();
    const fore = [body.pelvis, ...body.spine, ...neck];
    const wholes = fore.map((bone, at) => turnOver(at + 1 < fore.length ? placeOf(fore[at + 1]) : 0, placeOf(bone)));
    posture.orient(fore, wholes);
    posture.orient(
      tail,
      tail.map((bone, at) => turnOver(placeOf(bone), at + 1 < tail.length ? placeOf(tail[at + 1]) : 1)),
      wholes[0],
    );
    posture.move(
      vec3.scale(
        vec3.addScaled([-curve / 20, ALTITUDE, 0], mode === 'flukes' ? vec3.Y : vec3.X, swingAt(placeOf(body.pelvis))),
        length,
      ),
    );
    for (const fin of limbsOf(body, 'fin')) {
      const [chain, sign] = [chainOf(rest.skeleton, fin), sideSign(fin.side)];
      ripple(posture, chain, angles({ roll: 2 * sign * rowing, left: sign * rowing }), phase);
      posture.bend(
        chain.slice(0, 2),
        angles({ left: -sign * flare * 28 * DEGREE, up: Math.max(0, flare) * 32 * DEGREE }),
      );
    }
    return posture;
  }
}

export function swimming(animal: Animal): Moves<SwimFacts> {
  const swimmer = new Swimmer(animal);
  const { length, mode } = swimmer;
  // In body lengths a second; fitted to Wardle 1975.
  const burst = clamp(25 * (length / 0.1) ** -0.8, 0, STRIDE * MOST_BEATS_A_SECOND);
  const [cruise, sprint] = [CRUISE * burst, burst].map((speed) => slowTiming(STRIDE / speed));
  const [cruiseSpeed, sprintSpeed] = [cruise, sprint].map(({ duration }) => (STRIDE * length) / duration);
  const loopOf = (time: typeof cruise, speed: number, stroke: Omit<Stroke, 'phase'>): Act => ({
    ...time,
    loop: true,
    ...(speed && { travel: ahead(speed) }),
    at: (phase) => swimmer.postureOf({ ...stroke, phase }),
  });
  const turning = (way: number): Act => ({
    ...cruise,
    loop: true,
    turn: way * TURN.angle,
    at: (phase) => {
      const posture = swimmer.postureOf({ phase, power: 0.7, curve: way * TURN.curve, flare: 0.3 });
      animal.tilt(posture, angles({ roll: -way * TURN.bank }));
      return posture;
    },
  });
  const escaping = (share: number): Posture =>
    swimmer.postureOf({
      phase: 0,
      power: 0,
      curve: DEGREE * sampleCurve(ESCAPE.curve, share),
      flare: -Math.sin(Math.PI * share),
      rowing: 0,
    });
  const braking = (share: number): Posture => {
    const flare = smoothstep(0, 0.25, share) * smoothstep(1, 0.6, share);
    const posture = swimmer.postureOf({
      phase: share / 2,
      power: 1 - smoothstep(0.2, 1, share),
      flare,
      rowing: 5 * DEGREE * (1 - share),
    });
    animal.tilt(posture, angles({ up: 9 * DEGREE * flare }));
    return posture;
  };
  const slow = slowTiming(idleSeconds(animal));
  return {
    acts: {
      idle: loopOf(slow, 0, { power: 0.35 }),
      swim: loopOf(cruise, cruiseSpeed, { power: 1 }),
      sprint: loopOf(sprint, sprintSpeed, { power: 1.15, flare: -1, rowing: 0 }),
      glide: loopOf(slow, cruiseSpeed / 2, { power: 0.12, flare: -0.4, rowing: DEGREE }),
      hover: loopOf(slowTiming(slow.duration / 2), 0, { power: 0.15, flare: 0.3, rowing: 16 * DEGREE }),
      turn_left: turning(1),
      turn_right: turning(-1),
      escape: { ...slowTiming(2.5 * sprint.duration), loop: false, turn: ESCAPE.turn, at: escaping },
      brake: { ...slowTiming(1.2 * cruise.duration), loop: false, at: braking },
    },
    facts: { length, mode, tailbeat: 1 / cruise.duration, cruiseSpeed, sprintSpeed, altitude: ALTITUDE * length },
  };
}
