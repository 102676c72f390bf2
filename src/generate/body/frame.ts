// Lengths here and in the other body files are those of an adult 1.75 m tall, in metres, times `Frame.unit`.
import { DEGREE, lerp } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import type { BodyOptions } from './options.js';

/** The left leg's joints. */
export interface Leg {
  hip: Vec3;
  knee: Vec3;
  ankle: Vec3;
  ball: Vec3;
  toeTip: Vec3;
}

/** The sizes and joints that everything else is sculpted round. */
export interface Frame {
  options: BodyOptions;
  /** 0 for adult proportions, 1 for a chibi. */
  cuteness: number;
  /** 0 for real anatomy, 1 for a cartoon's, whose face is round and whose limbs show no muscle. */
  roundness: number;
  /** The scale of widths and depths. It shrinks less than the lengths do, which makes a chibi stocky. */
  unit: number;
  /** `unit` with fat added: for limbs, and for the trunk. */
  limbUnit: number;
  trunkUnit: number;
  kneeRadius: number;
  /** The side of the body shell's triangles. */
  cell: number;
  /** From chin to crown. */
  headHeight: number;
  chin: number;
  /** From the hip joints up to the base of the neck. */
  torsoLength: number;
  /** The left shoulder joint. */
  shoulder: Vec3;
  /** From shoulder to wrist. */
  armLength: number;
  leg: Leg;
}

/** The chin height of the adult whose measurements are used. */
const ADULT_CHIN = 1.52;
const CELL = 0.016;
const TOE_OUT = 5 * DEGREE;

function placeLeg({ stance, kneeBend }: BodyOptions, hip: Vec3, unit: number): Leg {
  const ankleHeight = 0.078 * unit;
  const drop = hip[1] - ankleHeight;
  // With no stance the legs slope in a little, as real ones do, until the feet are side by side.
  const ankleX = Math.max(0.068 * unit, 0.85 * hip[0]) + drop * Math.tan(stance * DEGREE);
  const ankle: Vec3 = [ankleX, ankleHeight, -0.02 * unit];
  const knee = vec3.addScaled(vec3.lerp(hip, ankle, 0.5), vec3.Z, (drop / 2) * Math.tan((kneeBend * DEGREE) / 2));
  const ahead = (length: number): Vec3 => [
    ankleX + length * unit * Math.sin(TOE_OUT),
    0.022 * unit,
    ankle[2] + length * unit * Math.cos(TOE_OUT),
  ];
  return { hip, knee, ankle, ball: ahead(0.125), toeTip: ahead(0.19) };
}

export function buildFrame(options: BodyOptions): Frame {
  const { height, headsTall, fat } = options;
  const headHeight = height / headsTall;
  const chin = height - headHeight;
  const cuteness = Math.max(0, (1 / headsTall - 1 / 7.5) / (1 / 2.5 - 1 / 7.5));
  const roundness = Math.min(1, 1.4 * Math.sqrt(cuteness));
  const unit = (chin / ADULT_CHIN) * lerp(1, 1.95, cuteness);
  const [limbUnit, trunkUnit] = [unit * lerp(0.86, 1.45, fat), unit * lerp(0.88, 1.4, fat)];
  const hipHeight = chin * lerp(0.6, 0.46, cuteness) * options.legLength;
  const neckBase = chin - unit * lerp(0.04, 0.01, cuteness);
  const hip: Vec3 = [lerp(0.084, 0.074, cuteness) * trunkUnit * options.hipWidth, hipHeight, 0];
  const shoulderX = unit * lerp(0.166, 0.225, fat) * options.shoulderWidth * lerp(1, 0.9, cuteness);
  return {
    options,
    cuteness,
    roundness,
    unit,
    limbUnit,
    trunkUnit,
    // Little fat gathers at the joints.
    kneeRadius: lerp(0.049, 0.055, roundness) * lerp(unit, limbUnit, 0.75),
    cell: (CELL * Math.sqrt(unit * (height / 1.75))) / options.detail,
    headHeight,
    chin,
    torsoLength: neckBase - hipHeight,
    shoulder: [shoulderX, neckBase - 0.07 * unit, -0.012 * unit],
    armLength: chin * lerp(0.355, 0.37, cuteness) * options.armLength,
    leg: placeLeg(options, hip, unit),
  };
}

/** A point on the trunk's middle line: `share` is 0 level with the hip joints and 1 at the base of the neck. */
export function onTrunk({ leg, torsoLength, unit }: Frame, share: number, forward = 0): Vec3 {
  return [0, leg.hip[1] + share * torsoLength, forward * unit];
}

/** The share of the trunk at which belts are worn and skirts hang. */
export const WAIST = 0.22;
/** How far the hem of a skirt stands off the legs. */
export const SKIRT_FLARE = 0.05;
