// A person's proportions and joints. Widths are those of a slim adult 1.75 m tall, in metres, times `Frame.unit`.
import type { Section } from '../../geometry/lofts.js';
import { sampleCurve } from '../../math/curve.js';
import * as quat from '../../math/quat.js';
import { drawFor } from '../../math/random.js';
import { DEGREE, lerp, smoothstep } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import type { Description } from '../description/shape.js';

/** A straight left limb, and its outline from the shoulder or hip to the wrist or ankle. */
export interface Limb {
  from: Vec3;
  to: Vec3;
  sections: Section[];
}

export interface Frame {
  description: Description;
  /** A number from -1 to 1 that the seed gives for each name. */
  vary(name: string): number;
  /** From -1 for a feminine adult to 1 for a masculine one. */
  maleness: number;
  /** From 0 to 1: how far muscles show, and how far the belly does. */
  brawn: number;
  girth: number;
  unit: number;
  /** From chin to crown, and the point under the ears that is level with the chin. */
  headSize: number;
  headBase: Vec3;
  neckRadius: number;
  /** The heights of the hip joints and of the base of the neck. */
  hips: number;
  collar: number;
  /** Its shares run from the hips to the collar. */
  trunk: Section[];
  arm: Limb;
  leg: Limb;
  /** Turns a hand that points along +X, with its palm down, onto the arm. */
  handTurn: quat.Quat;
  handUnit: number;
  footUnit: number;
}

/** The head's share of the height, by `build.cartoon`. */
const HEAD_SHARES = [
  [0, 1 / 7],
  [0.5, 1 / 4.3],
  [1, 1 / 2.7],
] as const;
const YOUTH = { child: 1, teen: 0.35, adult: 0, elder: 0 };
const MALENESS = { masculine: 1, neutral: 0.3, feminine: -1 };
const ADULT_CHIN = 1.52;
export const [ELBOW, KNEE] = [0.52, 0.5];

function scaled(sections: readonly Section[], unit: number): Section[] {
  return sections.map(([share, wide, deep = wide, ahead = 0]) => [share, wide * unit, deep * unit, ahead * unit]);
}

/** Each is 0 for the usual figure. */
interface Mass {
  fat: number;
  muscle: number;
  girth: number;
  maleness: number;
}

function trunkSections({ fat, muscle, girth, maleness }: Mass): Section[] {
  const hip = 0.146 - 0.01 * maleness + 0.085 * fat + 0.012 * muscle;
  const waist = 0.117 + 0.013 * maleness + 0.07 * fat + 0.075 * girth + 0.015 * muscle;
  const chest = 0.143 + 0.017 * maleness + 0.075 * fat + 0.115 * muscle;
  const [seat, belly] = [0.1 + 0.075 * fat, 0.09 + 0.008 * maleness + 0.06 * fat + 0.085 * girth + 0.02 * muscle];
  const ribs = 0.102 + 0.008 * maleness + 0.07 * fat + 0.055 * muscle;
  return [
    [-0.17, 0.5 * hip, 0.62 * seat, -0.004],
    [-0.04, 0.95 * hip, 0.97 * seat, -0.01],
    [0.12, lerp(hip, waist, 0.25 + 0.5 * girth), lerp(seat, belly, 0.4 + 0.35 * girth), 0.034 * girth - 0.006],
    [0.36, waist, belly, 0.008 + 0.045 * girth],
    [0.66, chest + 0.02 * girth, ribs + 0.03 * girth, 0.008 + 0.025 * girth],
    [0.85, 0.98 * chest, 0.84 * ribs, -0.004],
    [1, 0.5 * chest, 0.52 * ribs, -0.014],
  ];
}

function armSections({ fat, muscle, maleness }: Mass): Section[] {
  const bulk = 1.14 + 0.08 * maleness + 0.55 * fat + 0.85 * muscle;
  const joint = lerp(1, bulk, 0.62);
  return [
    [-0.08, 0.042 * bulk],
    [0.06, 0.048 * bulk],
    [0.3, 0.041 * bulk, 0.044 * bulk, -0.004],
    [ELBOW, 0.035 * joint, 0.036 * joint, -0.012],
    [0.66, 0.036 * lerp(1, bulk, 0.85), 0.039 * lerp(1, bulk, 0.85), -0.008],
    [0.95, 0.023 * joint, 0.028 * joint],
    [1.04, 0.02 * joint, 0.026 * joint],
  ];
}

function legSections({ fat, muscle, maleness }: Mass): Section[] {
  const bulk = 1 + 0.5 * fat + 0.42 * muscle;
  const joint = lerp(1, bulk, 0.6) * (1 + 0.04 * maleness);
  return [
    [-0.1, 0.066 * bulk, 0.074 * bulk],
    [0.1, 0.074 * bulk, 0.083 * bulk, 0.002],
    [0.3, 0.065 * bulk, 0.072 * bulk, 0.008],
    [KNEE, 0.049 * joint, 0.051 * joint, 0.012],
    [0.66, 0.051 * bulk, 0.056 * bulk, -0.002],
    [0.92, 0.032 * joint, 0.036 * joint],
    [1.03, 0.032 * joint, 0.037 * joint],
  ];
}

/** A short, stout limb with a real one's swells and hollows looks knobbly, so its outline is drawn towards a cone. */
function softened(sections: readonly Section[], length: number): Section[] {
  const [first, last] = [sections[1], sections[sections.length - 2]];
  const softness = 0.85 * smoothstep(0.1, 0.24, first[1] / length);
  return sections.map(([share, wide, deep = wide, ahead = 0]) => {
    const along = (share - first[0]) / (last[0] - first[0]);
    const cone = (column: 1 | 2, own: number): number =>
      along > 0 && along < 1 ? lerp(own, lerp(first[column] ?? 0, last[column] ?? 0, along), softness) : own;
    return [share, cone(1, wide), cone(2, deep), ahead * (1 - softness / 2)];
  });
}

/** The half width, half depth and forward shift of an outline at a share. */
export function sectionAt(sections: readonly Section[], share: number): Vec3 {
  const column = (at: number): number =>
    sampleCurve(
      sections.map((section) => [section[0], section[at] ?? 0]),
      share,
    );
  return [column(1), column(2), column(3)];
}

/** The middle of a limb at a share of its length. */
export function onLimb({ from, to, sections }: Limb, share: number): Vec3 {
  return vec3.addScaled(vec3.lerp(from, to, share), vec3.Z, sectionAt(sections, share)[2]);
}

/** The height that is a share of the way from the hips to the collar. */
export function levelOf({ hips, collar }: Frame, share: number): number {
  return lerp(hips, collar, share);
}

export function buildFrame(description: Description): Frame {
  const { height, build, age, who, skin } = description;
  const vary = (name: string): number => 2 * drawFor(`${description.seed} ${name}`) - 1;
  const [youth, stocky] = [YOUTH[age], 1 - 2 * build.legs];
  const maleness = MALENESS[who.gender] * (1 - 0.8 * youth);
  const [brawn, girth] = [smoothstep(0.35, 1, build.muscle), smoothstep(0.35, 1, build.fat)];
  const lean = skin.hide === 'bone' ? -0.5 : 0;
  const mass = { fat: build.fat - 0.3 + lean, muscle: (build.muscle - 0.3) * lerp(0.6, 1, brawn), girth, maleness };
  const growth = (1 + 0.26 * youth * (1 - build.cartoon ** 2)) * (1 + 0.14 * stocky) * (1 - 0.1 * brawn);
  const headSize = height * sampleCurve(HEAD_SHARES, build.cartoon) * growth * (1 + 0.025 * vary('head'));
  const [chin, cuteness] = [height - headSize, smoothstep(0.08, 0.46, headSize / height)];
  const unit = (chin / ADULT_CHIN) * lerp(1.03, 1.72, cuteness) * (1 + 0.2 * stocky);
  const collar = chin - unit * lerp(0.042, 0.004, cuteness) * (1 - 0.7 * Math.max(brawn, girth));
  const hips =
    chin * (lerp(0.595, 0.47, cuteness) - 0.055 * stocky - 0.03 * girth - 0.008 * maleness + 0.008 * vary('legs'));
  const [trunk, arm, leg] = [trunkSections, armSections, legSections].map((sections) => scaled(sections(mass), unit));
  const shoulder: Vec3 = [sectionAt(trunk, 0.85)[0] + 0.4 * arm[1][1], lerp(hips, collar, 0.86), -0.008 * unit];
  // A wide body needs its arms higher to keep them clear.
  const handTurn = quat.fromAxisAngle(vec3.Z, -(48 - 9 * Math.max(girth, brawn) - 6 * cuteness) * DEGREE);
  const reach = chin * (0.33 + 0.03 * cuteness + 0.03 * brawn + 0.015 * stocky);
  const hip: Vec3 = [Math.max(0.53 * trunk[1][1], 1.04 * leg[1][1]), hips, 0];
  const footUnit = unit * (1.04 + 0.06 * maleness + 0.18 * brawn) * (1 - 0.14 * cuteness);
  return {
    description,
    vary,
    maleness,
    brawn,
    girth,
    unit,
    headSize,
    headBase: [0, chin, 0.012 * unit],
    neckRadius: unit * (0.047 + 0.006 * maleness + 0.03 * mass.fat + 0.04 * mass.muscle),
    hips,
    collar,
    trunk,
    arm: {
      from: shoulder,
      to: vec3.addScaled(shoulder, quat.rotate(handTurn, vec3.X), reach),
      sections: softened(arm, reach),
    },
    leg: { from: hip, to: [hip[0] + 0.055 * hips, 0.082 * footUnit, -0.012 * unit], sections: softened(leg, hips) },
    handTurn,
    handUnit: unit * (1.12 + 0.07 * maleness + 0.36 * brawn + 0.12 * girth) * (1 - 0.1 * cuteness),
    footUnit,
  };
}
