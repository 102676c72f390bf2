// Puts a trunk, a neck and a tail on a stride.
import { DEGREE, mean, range, sum } from '../../math/scalar.js';
import { limbsOf, sideSign } from '../../model/body.js';
import { type Act, type Moves, sine } from './act.js';
import type { Animal } from './animal.js';
import { ripple, stream } from './follow-through.js';
import { GAITS, type Gait } from './gaits.js';
import type { LegForm } from './leg.js';
import { angles, type Posture } from './posture.js';
import { standing } from './standing.js';
import { footIn, type Stride, travellingStride, turningStride } from './stride.js';

export interface GaitFacts {
  clip: string;
  speed: number;
  stride: number;
  duty: number;
}

/** How far a girdle turns with its legs. A lizard's whole trunk bends from side to side. */
const GIRDLE_YAW: Record<LegForm, number> = {
  erect: 2.5 * DEGREE,
  sprawled: 22 * DEGREE,
  folded: 0,
  jointed: 1.5 * DEGREE,
};
const BIPED = { yaw: 5 * DEGREE, sway: 0.3, arm: 9 * DEGREE };
const HIP_ROLL = 2 * DEGREE;
const TAIL = { sway: 16 * DEGREE, bob: 14 * DEGREE };
/** A hanging tail is lifted this many times sooner than a neck is stretched out. */
const LIFTING = 1.5;
const INTO_TURN = { spine: 7 * DEGREE, neck: 26 * DEGREE, tail: 8 * DEGREE };
/** How narrow in time the load on a leg is: larger for a gait whose girdles are loaded twice in a stride. */
const LOAD_SHARPNESS = { twice: 2.5, once: 0.9 };

/** The phases at which the left and the right foot of a girdle are half-way through their time down. */
function middlesOf({ legs }: Stride, isFore: boolean): number[] {
  return (isFore ? legs.slice(0, 2) : legs.slice(-2)).map(({ phase, duty }) => phase + duty / 2);
}

/** From -1 to 1: how far a girdle's left foot is ahead of its right. */
function scissorOf([left, right]: readonly number[], share: number): number {
  return (sine(share - right) - sine(share - left)) / 2;
}

function loadOf(middles: readonly number[], share: number, { flex }: Gait): number {
  const loads = middles.map((middle) =>
    Math.exp((flex ? LOAD_SHARPNESS.once : LOAD_SHARPNESS.twice) * (sine(share - middle + 0.25) - 1)),
  );
  return flex ? mean(loads) : sum(loads);
}

function moveTrunk(animal: Animal, gait: Gait, stride: Stride, posture: Posture, share: number): void {
  const { body, legs, hipHeight, neck, wheelbase } = animal;
  const [hind, fore] = [middlesOf(stride, false), middlesOf(stride, wheelbase > 0)];
  // Short forelegs have less to give.
  const heights = [hipHeight, wheelbase ? Math.min(hipHeight, legs[0].joints[0][1]) : hipHeight];
  const [hindRise, foreRise] = [hind, fore].map(
    (middles, at) => gait.bounce * heights[at] * (0.45 - loadOf(middles, share, gait)),
  );
  animal.raise(posture, hindRise, foreRise);

  const isBiped = legs.length === 2;
  const most = isBiped ? BIPED.yaw : GIRDLE_YAW[legs[legs.length - 1].form];
  const [hips, shoulders] = [-most * scissorOf(hind, share), wheelbase ? -most * scissorOf(fore, share) : 0];
  // The hip over the loaded leg is the higher.
  const load = scissorOf(hind, share - 0.25);
  // On four legs the back bends between two girdles that both keep to the middle.
  const centring = (1 - 1 / body.spine.length) / 2;
  posture.bend(
    [body.pelvis],
    angles({ left: wheelbase ? centring * (hips - shoulders) : hips, roll: HIP_ROLL * load }),
  );
  posture.bend(body.spine, angles({ left: shoulders - hips, roll: -HIP_ROLL * load }));
  posture.bend(neck, angles({ left: wheelbase ? 0.8 * (1 - centring) * (hips - shoulders) : 0 }));
  if (isBiped) posture.move([(BIPED.sway * load * Math.abs(legs[0].home[0])) / (1 + 2 * gait.froude), 0, 0]);

  // A back rounds farther than it hollows, and most as the hind feet reach under it.
  const rounding = gait.flex * (0.3 + 0.7 * sine(share - stride.legs[legs.length - 1].phase + 0.37));
  posture.bend([body.pelvis], angles({ up: 2 * centring * rounding }));
  posture.bend(body.spine, angles({ up: -2 * rounding }));
  posture.bend(neck, angles({ up: 1.4 * (1 - centring) * rounding }));
}

function followThrough(animal: Animal, gait: Gait, stride: Stride, posture: Posture, share: number): void {
  const { body, tail, neck, legs, wheelbase } = animal;
  const [hind, fore] = [middlesOf(stride, false), middlesOf(stride, wheelbase > 0)];
  const beats = gait.flex ? 1 : 2;
  stream(animal, posture, gait.streaming);
  // A head is lowest while a foreleg bears the most.
  const nod = -gait.nod * sine(beats * (share - fore[0]) + 0.25);
  posture.bend(neck.slice(0, 1), angles({ up: nod }));
  posture.bend(neck.slice(1), angles({ up: -nod / 2 }));
  const sway = gait.flex ? 0 : TAIL.sway + 2 * GIRDLE_YAW[legs[legs.length - 1].form];
  ripple(posture, tail, angles({ left: sway }), share - hind[0] - 0.35);
  ripple(posture, tail, angles({ up: TAIL.bob * (0.25 + gait.bounce / 0.07) }), beats * (share - hind[0]));
  for (const { upper, lower, side } of limbsOf(body, 'arm'))
    ripple(posture, [upper, lower], angles({ up: BIPED.arm * sideSign(side) }), share - hind[0]);
  const way = Math.sign(stride.turn ?? 0);
  posture.bend(body.spine, angles({ left: way * INTO_TURN.spine }));
  posture.bend(neck, angles({ left: way * INTO_TURN.neck * animal.neckFreedom }));
  posture.bend(tail, angles({ left: -way * INTO_TURN.tail }));
}

/** `rise` is how much higher than at rest the hips are carried. */
export function gaitAct(animal: Animal, gait: Gait, stride: Stride, rise = 0): Act {
  const at = (share: number): Posture => {
    const posture = standing(animal, Math.min(1, LIFTING * gait.streaming));
    animal.raise(posture, rise, Math.min(0, rise));
    moveTrunk(animal, gait, stride, posture, share);
    followThrough(animal, gait, stride, posture, share);
    posture.feet = range(animal.legs.length).map((leg) => footIn(animal, gait, stride, leg, share));
    return posture;
  };
  const { duration, steps, travel, turn } = stride;
  return { duration, steps, travel, turn, loop: true, at };
}

export function gaitFacts(clip: string, { travel, duration, legs }: Stride): GaitFacts {
  const speed = travel?.speed ?? 0;
  return { clip, speed, stride: speed * duration, duty: mean(legs.map(({ duty }) => duty)) };
}

function gaitsOf({ legs }: Animal): Record<string, Gait> {
  return GAITS[legs.length === 2 ? 'two' : legs.length === 4 ? 'four' : 'many'];
}

export function turns(animal: Animal): Record<string, Act> {
  const { walk } = gaitsOf(animal);
  const [left, right] = [1, -1].map((way) => gaitAct(animal, walk, turningStride(animal, walk, way)));
  return { turn_left: left, turn_right: right };
}

export function walking(animal: Animal): Moves<GaitFacts[]> {
  const strides = Object.entries(gaitsOf(animal)).map(([name, gait]) => ({
    name,
    gait,
    stride: travellingStride(animal, gait, 0),
  }));
  return {
    acts: Object.fromEntries(strides.map(({ name, gait, stride }) => [name, gaitAct(animal, gait, stride)])),
    facts: strides.map(({ name, stride }) => gaitFacts(name, stride)),
  };
}
