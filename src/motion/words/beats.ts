// A move as plain data: key poses and goals that fit any humanoid. The vocabulary, a language model and a user's file
// all write this one form. A limb's vectors are [out, up, forward], so the same numbers serve either side.
import * as z from 'zod/mini';
import { asChoice, readFields, refuseNewer } from '../../formats/fields.js';
import { messageOf } from '../../model/errors.js';

export const BEATS_VERSION = 1;

/** Places on the character's own skin, on the hand's side where there are two. */
export const LANDMARKS = [
  'crown',
  'nape',
  'forehead',
  'brow',
  'eye',
  'ear',
  'mouth',
  'chin',
  'chest',
  'far-chest',
  'belly',
  'hip',
  'back',
  'thigh',
  'knee',
] as const;
export type Landmark = (typeof LANDMARKS)[number];
/** `shoulder` turns with the chest, and `room` is the shoulder too, but keeps upright. `floor` lies under it. */
export const PLACES = ['shoulder', 'room', 'floor', ...LANDMARKS] as const;
export const HAND_PARTS = ['wrist', 'palm', 'fingertips'] as const;
export const HAND_SHAPES = ['relaxed', 'flat', 'open', 'cup', 'grip', 'fist', 'point', 'thumb', 'vee'] as const;
export type HandShapeName = (typeof HAND_SHAPES)[number];
/** `snap` leaves fast and overshoots, as a punch does; `hit` gathers speed and stops dead, as a clap does. */
export const EASES = ['smooth', 'snap', 'hit'] as const;
export type Ease = (typeof EASES)[number];

const MOST_BEATS = 24;
const within = (least: number, most: number): z.ZodMiniNumber<number> => z.number().check(z.gte(least), z.lte(most));
const vector = (most: number): z.ZodMiniTuple<[z.ZodMiniNumber, z.ZodMiniNumber, z.ZodMiniNumber], null> =>
  z.tuple([within(-most, most), within(-most, most), within(-most, most)]);
const direction = z.optional(vector(10));
/** Degrees from the part below: [turn to the left, bend forward, lean to the right]. */
const angles = z.optional(vector(90));

const HAND_GOAL = z.strictObject({
  at: z.enum(PLACES),
  /** In arm lengths, from shoulder to wrist. */
  offset: z.optional(vector(1.5)),
  /** What goes there; the wrist by default. */
  touch: z.optional(z.enum(HAND_PARTS)),
  /** The ways that these point. By default the wrist is straight, and the elbow down and out. */
  fingers: direction,
  palm: direction,
  elbow: direction,
  shape: z.optional(z.enum(HAND_SHAPES)),
  /** Degrees by which the shoulder is raised. */
  shrug: z.optional(within(-15, 30)),
});
/** A union would say only that a value is neither of its kinds. */
function goalFault({ input }: { input?: unknown }): string | undefined {
  try {
    readFields(HAND_GOAL, input, asChoice);
    return undefined;
  } catch (error) {
    return `give "rest" or a goal: ${messageOf(error)}`;
  }
}
const hand = z.optional(z.union([HAND_GOAL, z.literal('rest')], { error: goalFault }));

const FOOT_GOAL = z.strictObject({
  /** In leg lengths from where it stands. A foot that is given a new place on the floor steps there. */
  at: z.optional(vector(1.2)),
  /** Degrees of heel up, and of toes out. */
  heel: z.optional(within(-40, 80)),
  turn: z.optional(within(-60, 90)),
});
const foot = z.optional(FOOT_GOAL);

/** A pose, and the time taken to reach it. What it leaves out stays as it was. */
const BEAT = z.strictObject({
  seconds: within(0.05, 10),
  ease: z.optional(z.enum(EASES)),
  /** The body flies to this pose. */
  hop: z.optional(z.boolean()),
  /** [left, up, forward] in leg lengths, from where the body balances. */
  hips: z.optional(vector(0.8)),
  pelvis: angles,
  chest: angles,
  head: angles,
  hands: hand,
  leftHand: hand,
  rightHand: hand,
  feet: foot,
  leftFoot: foot,
  rightFoot: foot,
});
const beats = z.array(BEAT).check(z.maxLength(MOST_BEATS));

/** It starts from standing, and goes back to standing by itself. */
export const MOVE_SHAPE = z.strictObject({
  version: z.literal(BEATS_VERSION),
  /** The way into the move, or all of one that does not repeat. */
  beats: beats.check(z.minLength(1)),
  /** Seconds for which the last of those is held. */
  hold: z.optional(within(0, 10)),
  /** Whether that is a pose, to be kept for as long as anything else goes on. */
  stays: z.optional(z.boolean()),
  /** What a count repeats, and how often by default. */
  cycle: z.optional(beats),
  times: z.optional(z.int().check(z.gte(1), z.lte(20))),
  /** The way out. */
  after: z.optional(beats),
});

export type HandGoal = z.infer<typeof HAND_GOAL>;
export type FootGoal = z.infer<typeof FOOT_GOAL>;
export type Beat = z.infer<typeof BEAT>;
export type Move = Omit<z.infer<typeof MOVE_SHAPE>, 'version'>;

function withoutNulls(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withoutNulls);
  if (typeof value !== 'object' || value === null) return value;
  const given = Object.entries(value).filter(([, field]) => field !== null);
  return Object.fromEntries(given.map(([key, field]) => [key, withoutNulls(field)]));
}

/** Checks a move that came from outside. A null counts as a field that was left out. */
export function readMove(json: unknown): Move {
  refuseNewer(json, BEATS_VERSION);
  const { version: _, ...move } = readFields(MOVE_SHAPE, withoutNulls(json), asChoice);
  return move;
}
