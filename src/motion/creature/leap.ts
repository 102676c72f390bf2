// One leap from a standstill to a standstill: a crouch, a push, a fall under gravity, a landing and a recovery.
import { fadeOut, sampleCurve } from '../../math/curve.js';
import { clamp, DEGREE, GRAVITY, lerp, range, smoothstep } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { type Act, fineTiming } from './act.js';
import type { Animal } from './animal.js';
import { stream } from './follow-through.js';
import type { Leg } from './leg.js';
import { angles, type Foot, type Posture, STANDING_FOOT } from './posture.js';
import { crouchDepth } from './resting.js';
import { standing } from './standing.js';

export interface LeapPlan {
  /** Metres that the body rises after its feet have left the floor. */
  height: number;
  /** Of the launch, in radians above level. */
  slope: number;
  /** From 0 to 1: how much of a crouch, of a push and of a rest it takes. */
  effort: number;
}

/** The heel's rise at the end of a push. */
const PUSH_PITCH = 50 * DEGREE;
/** The shares of a leg's spare reach that a push uses, and that a landing on its hind feet starts with. */
const EXTENSION = { push: 0.92, landing: 0.6 };
/** Times the square root of the hips' height over gravity. */
const SETTLING = { crouch: 1, recover: 1.3 };
const PITCH = { push: 16 * DEGREE, landing: -14 * DEGREE };
/** In lengths of the leg. */
const TUCK = 0.2;
/** The shares of the push after which forefeet leave the floor, and of the landing after which hind feet meet it. */
const FORE_LEAVES = 0.45;
const HIND_LANDS = 0.55;

/** How far the trunk can go along a direction before a hind foot, on its toes, would be dragged. */
function extensionAlong(animal: Animal, way: Vec3): number {
  const hind = animal.legs.filter(({ isFore }) => !isFore);
  const reaches = range(60).map((step) => (step * hind[0].length) / 60);
  const isDragged = (reach: number): boolean => {
    const posture = standing(animal);
    posture.move(vec3.scale(way, reach));
    const placement = animal.placeTrunk(posture);
    return hind.some((leg) => leg.shortfall(placement, { ...STANDING_FOOT, pitch: PUSH_PITCH }) > 0);
  };
  return Math.max(0, (reaches.find(isDragged) ?? hind[0].length) - reaches[1]);
}

export class Leap {
  /** Seconds from the start to the push, the take-off, the touch-down, the lowest of the landing, and the end. */
  readonly times: { push: number; takeOff: number; touchDown: number; lowest: number; end: number };
  /** Metres a second, at take-off. */
  readonly launch: Vec3;
  /** From where it starts to where it ends. */
  readonly distance: number;
  /** Where the trunk is at those times, from where it stands at first. */
  private readonly places: Record<'push' | 'takeOff' | 'touchDown' | 'lowest', Vec3>;

  constructor(
    private readonly animal: Animal,
    { height, slope, effort }: LeapPlan,
  ) {
    const way: Vec3 = [0, Math.sin(slope), Math.cos(slope)];
    const [depth, beat] = [effort * crouchDepth(animal), Math.sqrt(animal.hipHeight / GRAVITY)];
    const rising = Math.sqrt(2 * GRAVITY * height);
    this.launch = vec3.scale(way, rising / way[1]);
    const takeOff = vec3.scale(way, effort * EXTENSION.push * extensionAlong(animal, way));
    const landing = Math.min(EXTENSION.landing * takeOff[1], animal.hipHeight / 3);
    const air = (rising + Math.sqrt(rising ** 2 + 2 * GRAVITY * (takeOff[1] - landing))) / GRAVITY;
    // An even push takes twice as long as its length would at full speed.
    const pushing = Math.max(beat / 4, (2 * (takeOff[1] + depth)) / rising);
    const braking = Math.max(beat / 3, (2 * (landing + depth)) / (GRAVITY * air - rising));
    const touchDown: Vec3 = [0, landing, takeOff[2] + this.launch[2] * air];
    this.distance = touchDown[2] + Math.min((this.launch[2] * braking) / 2, animal.hipHeight / 2);
    this.places = { push: [0, -depth, 0], takeOff, touchDown, lowest: [0, -depth, this.distance] };
    const push = effort * SETTLING.crouch * beat;
    const lowest = push + pushing + air + braking;
    this.times = {
      push,
      takeOff: push + pushing,
      touchDown: lowest - braking,
      lowest,
      end: lowest + effort * SETTLING.recover * beat,
    };
  }

  /** Where the trunk is, from where it stands at first. */
  trunkAt(time: number): Vec3 {
    const { times, places, launch } = this;
    if (time < times.push) return vec3.scale(places.push, smoothstep(0, times.push, time));
    if (time > times.lowest)
      return vec3.lerp(places.lowest, [0, 0, this.distance], smoothstep(times.lowest, times.end, time));
    const eased = (still: Vec3, moving: Vec3, velocity: Vec3, span: number, since: number): Vec3 =>
      vec3.read(
        still.map((value, axis) => value + fadeOut(moving[axis] - value, velocity[axis], span, since)),
        0,
      );
    if (time < times.takeOff)
      return eased(
        places.push,
        places.takeOff,
        vec3.scale(launch, -1),
        times.takeOff - times.push,
        times.takeOff - time,
      );
    const air = Math.min(time, times.touchDown) - times.takeOff;
    if (time <= times.touchDown)
      return vec3.addScaled(vec3.addScaled(places.takeOff, launch, air), vec3.Y, (-GRAVITY * air ** 2) / 2);
    return eased(
      places.lowest,
      places.touchDown,
      vec3.addScaled(launch, vec3.Y, -GRAVITY * air),
      times.lowest - times.touchDown,
      time - times.touchDown,
    );
  }

  /** The posture at a time, as seen from `origin`. */
  postureAt(time: number, origin: Vec3 = vec3.ZERO): Posture {
    const { animal, times } = this;
    const { body, neck, tail, legs } = animal;
    const posture = standing(animal);
    const over = (...values: number[]): number =>
      sampleCurve(
        [0, ...Object.values(times)].map((at, knot) => [at, values[knot]]),
        time,
      );
    const lean = legs.length === 4 ? 1 : legs.length === 2 ? 0.5 : 0.2;
    // A body that sits up is aimed already.
    const rearing = Math.max(0, PITCH.push - Math.max(0, animal.slope) / 2);
    const pitch = lean * over(0, -rearing / 5, rearing, PITCH.landing, PITCH.landing / 4, 0);
    posture.move(vec3.sub(this.trunkAt(time), origin));
    posture.bend([body.pelvis], angles({ up: pitch }));
    posture.bend(neck, angles({ up: -0.6 * pitch }));
    stream(animal, posture, over(0, 0.3, 0.2, 0.5, 0.3, 0));
    posture.bend(tail, angles({ up: DEGREE * over(0, -8, 14, -22, 8, 0) }));
    posture.feet = legs
      .map((leg) => this.footAt(leg, time))
      .map((foot) => ({ ...foot, offset: vec3.sub(foot.offset, origin) }));
    return posture;
  }

  private footAt({ isFore, length }: Leg, time: number): Foot {
    const { times, distance, animal } = this;
    const leaves = isFore ? lerp(times.push, times.takeOff, FORE_LEAVES) : times.takeOff;
    const lands = !isFore && animal.wheelbase ? lerp(times.touchDown, times.lowest, HIND_LANDS) : times.touchDown;
    const pushing = isFore ? PUSH_PITCH / 2 : PUSH_PITCH;
    const pitch = sampleCurve(
      [
        [times.push, 0],
        [lerp(times.push, leaves, 0.4), 0],
        [leaves, pushing],
        [lerp(leaves, lands, 0.3), 1.4 * pushing],
        [lands, 0],
        [times.end, 0],
      ],
      time,
    );
    if (time <= leaves + 1e-9 || time >= lands - 1e-9)
      return { ...STANDING_FOOT, offset: [0, 0, time < lands - 1e-9 ? 0 : distance], pitch };
    const share = clamp((time - leaves) / (lands - leaves), 0, 1);
    const [trailing, reaching] = [
      vec3.scale(this.trunkAt(leaves), -1),
      vec3.sub([0, 0, distance], this.trunkAt(lands)),
    ];
    // Hind legs trail until late in the flight, and forelegs reach out early.
    const gathered = isFore ? smoothstep(0, 0.85, share) : smoothstep(0.2, 1, share);
    const tuck = Math.sin(Math.PI * share);
    const offset = vec3.add(this.trunkAt(time), vec3.lerp(trailing, reaching, gathered));
    const folded = isFore ? 1.8 * TUCK : TUCK;
    return {
      ...STANDING_FOOT,
      offset: vec3.addScaled(offset, vec3.Y, folded * Math.min(length, animal.hipHeight) * tuck),
      pitch,
      curl: tuck ** 2,
      planted: false,
    };
  }
}

/** Straight up, on the spot. */
export function jump(animal: Animal): Act {
  const leap = new Leap(animal, { height: 0.45 * animal.hipHeight, slope: 90 * DEGREE, effort: 1 });
  return { ...fineTiming(leap.times.end), loop: false, at: (share) => leap.postureAt(share * leap.times.end) };
}
