// What an audit says: the contents of audit.json. Lengths are metres, times seconds, and shares run from 0 to 1.
import type { PoseScore } from './extreme-poses.js';
import type { ModelQuality } from './quality.js';

export const SKINNINGS = ['linear', 'dual-quaternion'] as const;
export type Skinning = (typeof SKINNINGS)[number];

export const SKIN_CHECKS = ['crushed', 'stretched', 'sheared', 'crossing', 'penetration', 'fold', 'floor'] as const;
export type SkinCheck = (typeof SKIN_CHECKS)[number];
export const MOTION_CHECKS = ['pop', 'seam', 'slip', 'slide', 'hover', 'stride', 'balance'] as const;
export type MotionCheck = (typeof MOTION_CHECKS)[number];
export type Check = SkinCheck | MotionCheck;

/** A measure at its worst frame. Where nothing was found it is a value of 0 alone. */
export interface Reading {
  value: number;
  time?: number;
  /** Where most of it is. */
  region?: string;
  /** For a depth, the region that was entered. */
  into?: string;
}

export interface SkinReading extends Reading {
  /** Over all frames. */
  mean?: number;
  /** How many faces are at fault in the worst frame. */
  faces?: number;
  /** Each region's own worst, where it has any. */
  regions?: Record<string, number>;
}

/** How fast the ground goes by, and how that is known. */
export interface Ground {
  /** `stated` by the clip, from the body's own travel (`root`), inferred from the planted `feet`, or `none`. */
  source: 'stated' | 'root' | 'feet' | 'none';
  /** Metres a second. */
  speed: number;
}

export interface FootReport {
  region: string;
  /** The share of the clip for which it is on the floor. */
  contact: number;
  /** Its mean speed over the ground meanwhile, in metres a second. */
  slipSpeed: number;
}

export interface ClipAudit {
  name: string;
  duration: number;
  loop: boolean;
  /** How many poses were measured. */
  frames: number;
  ground: Ground;
  feet: FootReport[];
  /** `floor` is left out for a body that has none. */
  skin: Record<Skinning, Partial<Record<SkinCheck, SkinReading>>>;
  /** Under linear skinning. A check that does not apply to the clip is left out. */
  motion: Partial<Record<MotionCheck, Reading>>;
}

export interface Fault {
  clip: string;
  check: Check;
  value: number;
  limit: number;
  time: number;
  region: string;
  into?: string;
  /** The one under which it is worse. */
  skinning: Skinning;
  message: string;
}

export interface Audit {
  version: 1;
  /** Whether there are no faults. */
  passed: boolean;
  /** The body's height, or half its length or span if that is more. Limits scale with it. */
  size: number;
  triangles: number;
  /** The Y of the floor; null for a body that does not stand on one. */
  floor: number | null;
  regions: string[];
  feet: string[];
  /** For this body. `stride` is a least value, and the others are most values. */
  limits: Record<Check, number>;
  faults: Fault[];
  /** What could not be measured. */
  warnings: string[];
  /** How well the mesh is made. These are not checks. */
  model: ModelQuality;
  clips: ClipAudit[];
  /** A humanoid's skin in the extreme poses. These are not checks. */
  poses: PoseScore[];
}

const DIGITS = 4;
/** A hundredth of a millimetre, in metres: any less is rounding. */
const DECIMALS = 5;

/** A copy of plain data with its numbers cut to the digits that mean something, and no undefined fields. */
export function rounded<Data>(data: Data): Data {
  const round = (key: string, value: unknown): unknown => {
    if (typeof value !== 'number' || Number.isInteger(value)) return value;
    return Number((key === 'time' || key === 'duration' ? value : Number(value.toPrecision(DIGITS))).toFixed(DECIMALS));
  };
  return JSON.parse(JSON.stringify(data, round));
}
