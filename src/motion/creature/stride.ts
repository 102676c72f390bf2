// The size and timing of one stride of a gait on one body, and where each foot is in it.
import { type Knot, sampleCurve } from '../../math/curve.js';
import * as quat from '../../math/quat.js';
import { clamp, DEGREE, GRAVITY, lerp, range, smoothstep } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { courseAt, type Route } from '../../model/clip.js';
import { strideAt } from '../cycle.js';
import { ahead, type Timing, timing, wrapped } from './act.js';
import type { Animal } from './animal.js';
import type { Gait } from './gaits.js';
import type { Leg, LegForm } from './leg.js';
import { type Foot, STANDING_FOOT } from './posture.js';
import { standing } from './standing.js';

/** One leg's part in a stride. */
export interface Step {
  /** Shares of the stride: when the foot comes down, and for how long. */
  phase: number;
  duty: number;
  /** From the foot's place at rest to where it is half-way through its time down. */
  middle: Vec3;
}

export interface Stride extends Route, Timing {
  legs: Step[];
}

/** Curves over a stance, from 0 to 1, and the swing after it, from 1 to 2. Pitches are in degrees. */
const PITCH: Record<'fore' | 'hind', Knot[]> = {
  fore: [
    [0, 0],
    [0.65, 0],
    [1, 35],
    [1.35, 85],
    [1.85, -4],
    [2, 0],
  ],
  hind: [
    [0, 0],
    [0.6, 0],
    [1, 35],
    [1.28, 62],
    [1.85, -3],
    [2, 0],
  ],
};
const CURL: Knot[] = [
  [0, 0],
  [0.92, 0],
  [1.42, 1],
  [1.92, 0],
  [2, 0],
];
/** The lift at which a leg curls wholly. One that stands out to the side, on a low body, never lifts less. */
const FULL_LIFT = 0.16;
/** In lengths of the leg: how far behind and ahead of its place at rest a foot may go, whatever it could reach. */
const RANGE: Record<LegForm, [number, number]> = {
  erect: [-1, 1],
  sprawled: [-0.55, 0.55],
  folded: [-0.7, 0.1],
  jointed: [-0.33, 0.33],
};
const RANGE_SAMPLES = 100;
const LEAST_STROKE = 0.2;
/** The larger this is, the more abruptly a foot leaves the floor. */
const PEELING = 9;
/** Legs in a fan meet at the knees when their feet have closed this share of the way. */
const FAN_ROOM = 0.6;
const SPARE_REACH = 0.05;
/** A running foot comes down with up to this share of its swing's speed, or it would have to reach too far first. */
const MOST_HASTE = 0.45;
/** A turning foot goes no farther sideways in a step than this share of the hips' height. */
const SIDE_STEP = 0.42;
const MOST_TURN = 45 * DEGREE;

/** The stretch of floor, ahead of its place at rest, that a foot can stand on while the trunk is `rise` higher. */
function roomOf(animal: Animal, leg: Leg, rise: number): [number, number] {
  const posture = standing(animal);
  posture.move([0, rise, 0]);
  const placement = animal.placeTrunk(posture);
  const [back, front] = RANGE[leg.form].map((share) => share * leg.length);
  // Sinking brings a leg that stands out to the side no nearer, so it keeps some reach in hand.
  const spare = leg.swivels ? SPARE_REACH * leg.length : 0;
  const reached = range(RANGE_SAMPLES + 1)
    .map((step) => back + ((front - back) * step) / RANGE_SAMPLES)
    .filter((z) => {
      const pitch = z < 0 ? sampleCurve(PITCH.hind, 1) * DEGREE : 0;
      return (
        leg.shortfall(placement, { ...STANDING_FOOT, offset: vec3.addScaled(leg.gathering, vec3.Z, z), pitch }) <=
        -spare
      );
    });
  const [from, to] = reached.length ? [reached[0], reached[reached.length - 1]] : [0, 0];
  const wanting = Math.max(0, LEAST_STROKE * leg.length - (to - from));
  return [from - wanting / 2, to + wanting / 2];
}

/** A foot reaches no farther than where the one ahead of it leaves the floor. Changes the rooms in place. */
function keepApart({ legs }: Animal, rooms: [number, number][]): void {
  for (const [at, fore] of legs.slice(0, -2).entries()) {
    const [hind, foreRoom, hindRoom] = [legs[at + 2], rooms[at], rooms[at + 2]];
    const between =
      fore.form === 'jointed' ? FAN_ROOM * vec3.distance(fore.home, hind.home) : fore.joints[3][2] - hind.joints[4][2];
    const gap = Math.max(between, 1.5 * LEAST_STROKE * hind.length);
    const overlap = Math.max(0, hindRoom[1] - foreRoom[0] - gap);
    foreRoom[0] = Math.min(foreRoom[0] + overlap / 2, foreRoom[1] - LEAST_STROKE * fore.length);
    hindRoom[1] = Math.max(hindRoom[1] - overlap / 2, hindRoom[0] + LEAST_STROKE * hind.length);
  }
}

function onKey(share: number, { steps }: Timing): number {
  return Math.round(share * steps) / steps;
}

/** Every planted foot sweeps at the body's speed, so a leg too short for the stride spends less time down. */
export function travellingStride(animal: Animal, gait: Gait, rise: number): Stride {
  const { legs, hipHeight } = animal;
  const rooms = legs.map((leg) => roomOf(animal, leg, (leg.isFore ? Math.min(0, rise) : rise) - gait.sink * hipHeight));
  if (!gait.flex) keepApart(animal, rooms);
  const wanted = strideAt(hipHeight, gait.froude);
  const length = Math.min(wanted, ...rooms.map(([from, to]) => (to - from) / (gait.leastDuty ?? gait.duty)));
  // What the legs cannot reach is made up half by quicker steps, and half not at all.
  const time = timing(Math.sqrt((length * wanted) / (gait.froude * GRAVITY * hipHeight)));
  const stepOf = ([from, to]: [number, number], leg: number): Step => {
    const duty = onKey(Math.min(gait.duty, (to - from) / length), time);
    const half = Math.min(duty * length, to - from) / 2;
    return {
      phase: onKey(gait.phaseOf(leg, legs.length), time),
      duty,
      middle: vec3.addScaled(legs[leg].gathering, vec3.Z, clamp(0, from + half, to - half)),
    };
  };
  return { ...time, travel: ahead(length / time.duration), legs: rooms.map(stepOf) };
}

/** On the spot, to the left for a `way` of 1. The feet stand wider, so that they do not cross. */
export function turningStride(animal: Animal, gait: Gait, way: number): Stride {
  const { legs, hipHeight } = animal;
  const { duration } = travellingStride(animal, gait, 0);
  const time = timing(0.85 * duration);
  const farthest = Math.max(...legs.map(({ home }) => Math.hypot(home[0], home[2])));
  const turn = Math.min(MOST_TURN, (SIDE_STEP * hipHeight) / (gait.duty * farthest));
  const stepOf = ({ home, form, gathering }: Leg, leg: number): Step => {
    const widening =
      form === 'erect' ? Math.max(0, 0.45 * gait.duty * turn * Math.abs(home[2]) - Math.abs(home[0]) / 2) : 0;
    const phase = gait.phaseOf(way > 0 ? leg : leg ^ 1, legs.length);
    return {
      phase: onKey(phase, time),
      duty: onKey(gait.duty, time),
      middle: vec3.addScaled(gathering, vec3.X, Math.sign(home[0]) * widening),
    };
  };
  return { ...time, turn: way * turn, legs: legs.map(stepOf) };
}

/** A foot at a share of the stride. In a walk it leaves the floor, and meets it, with no speed along it. */
export function footIn(animal: Animal, gait: Gait, stride: Stride, index: number, share: number): Foot {
  const [leg, { phase, duty, middle }] = [animal.legs[index], stride.legs[index]];
  const since = wrapped(share - phase);
  const planted = since <= duty + 1e-9;
  const swing = planted ? 0 : (since - duty) / (1 - duty);
  const time = planted ? since / duty : 1 + swing;
  const lag = since - duty / 2 - lerp(smoothstep(0, 1, swing), swing, MOST_HASTE * smoothstep(0.6, 0.25, duty));
  const { shift, turn } = courseAt(stride, -lag * stride.duration);
  const place = vec3.add(quat.rotate(turn, vec3.add(leg.home, middle)), shift);
  const height = Math.max(gait.lift, leg.swivels ? FULL_LIFT : 0) * Math.min(animal.hipHeight, 1.2 * leg.length);
  const lift = height * Math.sin(Math.PI * swing ** 0.85) * (1 - (1 - swing) ** PEELING);
  const vigour = Math.min(1, gait.lift / FULL_LIFT) * (stride.travel ? 1 : 0.6);
  const pitch = sampleCurve(PITCH[leg.isFore ? 'fore' : 'hind'], time) * DEGREE * (leg.form === 'sprawled' ? 0.6 : 1);
  return {
    offset: vec3.addScaled(vec3.sub(place, leg.home), vec3.Y, lift),
    pitch: stride.travel ? pitch : pitch / 2,
    yaw: -lag * (stride.turn ?? 0),
    curl: vigour * sampleCurve(CURL, time),
    carried: 0,
    planted,
  };
}
