// The gaits of bodies with any number of legs. Each is a Froude number, and the order in which the feet come down.
import { DEGREE } from '../../math/scalar.js';

export interface Gait {
  /** Speed squared, over gravity times the height of the hips. */
  froude: number;
  /** The share of a stride for which a foot is down, and the least to which a leg that is too short may cut that. */
  duty: number;
  leastDuty?: number;
  /** When a foot comes down, as a share of the stride. Legs count from the front, left before right. */
  phaseOf(leg: number, legs: number): number;
  /** Shares of the hips' height: how high a foot is lifted, and how far the trunk may sink to lengthen the step. */
  lift: number;
  sink: number;
  /** How far a girdle gives under its legs' load, in the same unit. A walk vaults instead. */
  bounce: number;
  /** Radians by which the back rounds and hollows, and by which the neck nods. */
  flex: number;
  nod: number;
  /** From 0 to 1: how far the neck and the tail are stretched out level. */
  streaming: number;
}

const inOrder =
  (...phases: number[]): Gait['phaseOf'] =>
  (leg) =>
    phases[leg];
/** Each leg steps against its twin and against its neighbours, so that six stand on two tripods (Full and Tu 1991). */
const alternating: Gait['phaseOf'] = (leg) => ((leg + (leg >> 1)) % 2) / 2;
/** A ripple that runs up each side from the hindmost leg. */
const rippling: Gait['phaseOf'] = (leg, legs) => ((legs / 2 - 1 - (leg >> 1)) / Math.min(legs, 8) + (leg % 2) / 2) % 1;

const WALK = {
  froude: 0.2,
  duty: 0.66,
  lift: 0.09,
  sink: 0.05,
  bounce: 0,
  flex: 0,
  nod: 3.5 * DEGREE,
  streaming: 0.08,
};
const TROT = {
  froude: 1,
  duty: 0.42,
  lift: 0.18,
  sink: 0.05,
  bounce: 0.05,
  flex: 0,
  nod: 1.5 * DEGREE,
  streaming: 0.25,
};
const GALLOP = {
  froude: 3,
  duty: 0.27,
  leastDuty: 0.2,
  lift: 0.26,
  sink: 0.08,
  bounce: 0.14,
  flex: 13 * DEGREE,
  nod: 6 * DEGREE,
  streaming: 0.55,
};

/** Froude numbers and duties are from Alexander and Jayes 1983. Each set is listed from the slowest. */
export const GAITS = {
  two: {
    walk: { ...WALK, duty: 0.62, lift: 0.13, phaseOf: alternating },
    run: { ...TROT, froude: 1.5, duty: 0.36, lift: 0.26, bounce: 0.07, phaseOf: alternating },
  },
  four: {
    // A hind foot, and then the forefoot of the same side.
    walk: { ...WALK, phaseOf: inOrder(0.24, 0.74, 0, 0.5) },
    trot: { ...TROT, phaseOf: alternating },
    gallop: { ...GALLOP, phaseOf: inOrder(0.4, 0.54, 0, 0.13) },
  },
  many: {
    walk_wave: { ...WALK, froude: 0.03, duty: 0.8, lift: 0.16, sink: 0.02, nod: 0, phaseOf: rippling },
    walk: { ...WALK, duty: 0.58, lift: 0.2, sink: 0.04, nod: 0, phaseOf: alternating },
    run: { ...TROT, duty: 0.46, lift: 0.22, bounce: 0.03, nod: 0, phaseOf: alternating },
  },
} as const satisfies Record<string, Record<string, Gait>>;

/** A rabbit's half-bound: the hind feet together, and the forefeet one after the other (Simons 1996). */
export const BOUND: Gait = {
  ...GALLOP,
  froude: 4,
  leastDuty: 0.12,
  lift: 0.2,
  bounce: 0.24,
  flex: 15 * DEGREE,
  streaming: 0.2,
  phaseOf: (leg, legs) => (leg < legs - 2 ? 0.52 + 0.07 * leg : 0),
};
