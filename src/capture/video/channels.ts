// The numbers that are fitted to a video: those of each frame's pose, and those that hold through the whole of it.
import { DEGREE } from '../../math/scalar.js';
import { bySide } from '../../model/body.js';

/** Radians, or metres. */
export interface PoseChannel {
  /** Where it lies when nothing says otherwise, and by how much it usually differs from that. */
  usual: number;
  spread: number;
  least: number;
  most: number;
  /** Its usual acceleration, a second squared. */
  agility: number;
}

const poseChannels: PoseChannel[] = [];

function free(agility: number): number {
  return poseChannels.push({ usual: 0, spread: Infinity, least: -Infinity, most: Infinity, agility }) - 1;
}

/** In degrees. The limits are a supple adult's. */
function joint(least: number, usual: number, most: number, spread: number, agility: number): number {
  const channel = { least: least * DEGREE, usual: usual * DEGREE, most: most * DEGREE, spread: spread * DEGREE };
  return poseChannels.push({ ...channel, agility }) - 1;
}

const AGILITY = { hips: 8, trunk: 12, head: 15, arm: 45, leg: 35, foot: 25 };

/** Indices into a frame's values. Each limb's are counted the same way on both sides, from a T-pose. */
export const POSE = {
  /** The hips in the picture, in metres from its middle, and the logarithm of how much larger than usual they show. */
  across: free(AGILITY.hips),
  up: free(AGILITY.hips),
  zoom: free(1),
  heading: free(AGILITY.trunk),
  pelvis: {
    pitch: joint(-Infinity, 0, Infinity, 20, AGILITY.trunk),
    roll: joint(-Infinity, 0, Infinity, 12, AGILITY.trunk),
  },
  spine: {
    pitch: joint(-35, 3, 70, 14, AGILITY.trunk),
    yaw: joint(-50, 0, 50, 14, AGILITY.trunk),
    roll: joint(-40, 0, 40, 10, AGILITY.trunk),
  },
  head: {
    pitch: joint(-55, 0, 55, 14, AGILITY.head),
    yaw: joint(-75, 0, 75, 22, AGILITY.head),
    roll: joint(-40, 0, 40, 10, AGILITY.head),
  },
  arm: bySide(() => ({
    /** The collarbone, beyond its natural share of the arm's movement. */
    shrug: joint(-12, 0, 30, 5, AGILITY.trunk),
    hunch: joint(-25, 0, 25, 5, AGILITY.trunk),
    /** Together, a swing from straight out to the side. */
    rise: joint(-115, -65, 115, 60, AGILITY.arm),
    forward: joint(-75, 10, 145, 45, AGILITY.arm),
    /** Positive turns a forearm that points ahead upwards. */
    twist: joint(-100, -10, 120, 40, AGILITY.arm),
    bend: joint(0, 25, 150, 60, 1.5 * AGILITY.arm),
  })),
  leg: bySide(() => ({
    forward: joint(-45, 5, 135, 40, AGILITY.leg),
    spread: joint(-30, 3, 90, 20, AGILITY.leg),
    /** Positive turns the knee outwards. */
    twist: joint(-40, 6, 65, 14, AGILITY.foot),
    bend: joint(0, 10, 155, 45, 1.5 * AGILITY.leg),
    point: joint(-45, 0, 60, 18, AGILITY.foot),
    toeOut: joint(-25, 0, 30, 7, AGILITY.foot),
    edge: joint(-30, 0, 30, 8, AGILITY.foot),
  })),
};

export const POSE_CHANNELS: readonly PoseChannel[] = poseChannels;

/**
 * What holds through a video, each with how far from zero it usually lies. The body's are metres added to a build: the
 * first group to its bones, and the second to where the landmarks lie on them.
 */
const LASTING_SPREADS = {
  /** The camera looks down by `pitch`. Its `nearness` is one over its distance, and 0 for a parallel view. */
  pitch: 15 * DEGREE,
  roll: 5 * DEGREE,
  nearness: 0.15,

  hipWidth: 0.012,
  shoulderWidth: 0.025,
  trunk: 0.04,
  upperArm: 0.025,
  forearm: 0.025,
  thigh: 0.035,
  shin: 0.035,

  hipMarkOut: 0.012,
  hipMarkUp: 0.02,
  shoulderMarkOut: 0.012,
  shoulderMarkUp: 0.015,
  elbowMark: 0.012,
  wristMark: 0.012,
  kneeMark: 0.02,
  ankleMark: 0.02,
  faceUp: 0.04,
  faceAhead: 0.02,
  toeMark: 0.025,
  soleMark: 0.02,
};

export type LastingName = keyof typeof LASTING_SPREADS;
export const LASTING_NAMES = Object.keys(LASTING_SPREADS) as LastingName[];
export const LASTING_SPREAD: Readonly<Record<LastingName, number>> = LASTING_SPREADS;
export type Lasting = Record<LastingName, number>;

export const CAMERA_NAMES: readonly LastingName[] = ['pitch', 'roll', 'nearness'];
export const BONE_NAMES: readonly LastingName[] = [
  'hipWidth',
  'shoulderWidth',
  'trunk',
  'upperArm',
  'forearm',
  'thigh',
  'shin',
];

/** The lasting channels are numbered after a frame's. */
export function lastingChannel(name: LastingName): number {
  return POSE_CHANNELS.length + LASTING_NAMES.indexOf(name);
}

export function plainLasting(): Lasting {
  return Object.fromEntries(LASTING_NAMES.map((name) => [name, 0])) as Lasting;
}
