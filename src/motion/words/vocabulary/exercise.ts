// Moves of the legs and the whole body.
import type { Beat, HandGoal } from '../beats.js';
import { mirroredBeat } from '../variation.js';
import type { BeatsEntry } from './entry.js';
import { ON_HIP } from './poses.js';

/** Some beats, and then the same with the other side. */
const bothSides = (...beats: Beat[]): Beat[] => [...beats, ...beats.map(mirroredBeat)];
const swinging = (up: number, forward: number): HandGoal => ({
  at: 'shoulder',
  offset: [0.17, up, forward],
  elbow: [0.2, -0.3, -1],
  shape: 'fist',
});
const loose = (up: number, forward: number): HandGoal => ({ ...swinging(up, forward), shape: 'relaxed' });
const AHEAD: HandGoal = { at: 'room', offset: [0, -0.08, 0.96], palm: [0, -1, 0], elbow: [1, -0.6, 0], shape: 'flat' };
const ON_KNEE: HandGoal = {
  at: 'knee',
  touch: 'palm',
  offset: [0, 0.04, 0.07],
  fingers: [-0.2, -1, 0.1],
  palm: [0, 0, -1],
  elbow: [1, 0.6, 0],
  shape: 'cup',
};
/** Where a hand goes from a knee, so as to pass outside the thigh. */
const BESIDE_THIGH: HandGoal = { at: 'room', offset: [0.3, -0.86, 0.16] };
const sideways = (out: number, up: number): HandGoal => ({
  at: 'shoulder',
  offset: [out, up, 0.1],
  palm: [up, -out, 0.9],
  elbow: [0.3 * up, -0.3, -1],
  shape: 'flat',
});
const OVERHEAD: HandGoal = {
  at: 'shoulder',
  offset: [0.1, 0.95, 0.15],
  palm: [-0.3, 0, 1],
  elbow: [1, 0, 0],
  shape: 'flat',
};
const UPRIGHT = { hips: [0, 0, 0], pelvis: [0, 0, 0], chest: [0, 0, 0], head: [0, 0, 0] } satisfies Partial<Beat>;
const grooving = (out: number, up: number): HandGoal => ({
  at: 'shoulder',
  offset: [out, up, 0.45],
  palm: [-1, -0.3, 0],
  shape: 'grip',
});

// biome-ignore format: a beat reads best on one line
export const EXERCISE: BeatsEntry[] = [
  {
    name: 'march',
    also: 'march in place, march on spot, mark time, step in place',
    needsLegs: true,
    move: {
      beats: [{ seconds: 0.2, chest: [0, -3, 0] }],
      cycle: bothSides(
        { seconds: 0.3, hips: [0, 0, 0], pelvis: [3, -3, 0], chest: [-7, 0, 0], head: [4, 1, 0], rightFoot: { at: [-0.01, 0.4, 0.34], heel: 18 }, leftHand: swinging(-0.42, 0.62), rightHand: swinging(-0.86, -0.38) },
        { seconds: 0.26, hips: [0, -0.012, 0], pelvis: [0, 0, 0], chest: [0, -2, 0], head: [0, 1, 0], rightFoot: {}, hands: swinging(-0.9, 0.16) },
      ),
      times: 3,
    },
  },
  {
    name: 'run in place',
    also: 'jog in place, run on spot, jog on spot, high knees',
    needsLegs: true,
    move: {
      beats: [{ seconds: 0.35, hips: [0, -0.04, 0], chest: [0, 5, 0], hands: swinging(-0.55, 0.35), feet: { heel: 10 } }, { seconds: 0.2, hips: [0, -0.01, 0], leftFoot: { at: [0, 0.25, 0.1], heel: 28 } }],
      cycle: bothSides(
        { seconds: 0.15, hop: true, hips: [0, 0, 0], chest: [0, 5, 0], leftFoot: { heel: 18 }, rightFoot: { at: [0, 0.14, 0.03], heel: 34 }, hands: swinging(-0.56, 0.32) },
        { seconds: 0.1, hips: [0, -0.04, 0], chest: [-7, 6, 0], head: [6, -2, 0], leftFoot: { heel: 6 }, rightFoot: { at: [0, 0.34, 0.16], heel: 28 }, leftHand: swinging(-0.28, 0.46), rightHand: swinging(-0.68, 0.02) },
        { seconds: 0.1, hips: [0, 0.01, 0], leftFoot: { heel: 24 }, rightFoot: { at: [0, 0.27, 0.13], heel: 28 } },
      ),
      times: 4,
      after: [{ seconds: 0.2, hips: [0, -0.04, 0], chest: [0, 4, 0], head: [0, 0, 0], feet: {}, hands: swinging(-0.65, 0.3) }],
    },
  },
  {
    name: 'squat',
    also: 'knee bend, bend knees',
    needsLegs: true,
    move: {
      beats: [{ seconds: 0.45, rightFoot: { at: [0.12, 0, 0], turn: 10 } }],
      cycle: [
        { seconds: 0.85, hips: [0, -0.4, 0], pelvis: [0, 30, 0], chest: [0, 4, 0], head: [0, -24, 0], hands: AHEAD },
        { seconds: 0.1 },
        { seconds: 0.75, ...UPRIGHT, hands: 'rest' },
      ],
    },
  },
  {
    name: 'crouch',
    also: 'crouch down, crouch idle, squat down, hold squat, hunker, hunker down, get low, get down, hide',
    needsLegs: true,
    move: {
      beats: [{ seconds: 0.75, hips: [0, -0.44, 0.09], pelvis: [0, 26, 0], chest: [0, 14, 0], head: [0, -28, 0], feet: { heel: 22 }, hands: { at: 'room', offset: [0.08, -0.55, 0.6], palm: [-0.5, -1, 0], elbow: [1, -0.3, -0.5] } }],
      hold: 1.2,
      stays: true,
    },
  },
  {
    name: 'kneel',
    also: 'kneel down, take knee, genuflect, kneel on one knee, go down on one knee, get down on one knee, drop to one knee',
    needsLegs: true,
    byFoot: true,
    move: {
      beats: [
        { seconds: 0.7, hips: [0, -0.12, 0.03], pelvis: [0, 6, 0], chest: [0, 3, 0], rightFoot: { at: [0, 0, -0.72], heel: 45, turn: -9 } },
        { seconds: 0.75, hips: [0, -0.5, 0.03], pelvis: [0, 4, 0], chest: [0, 8, 0], head: [0, 8, 0], rightFoot: { at: [0, 0, -0.72], heel: 66, turn: -9 }, leftHand: ON_KNEE },
      ],
      hold: 1.1,
      stays: true,
      after: [{ seconds: 0.7, hips: [0, -0.12, 0.08], pelvis: [0, 14, 0], chest: [0, 8, 0], head: [0, -10, 0], rightFoot: { at: [0, 0, -0.72], heel: 48, turn: -9 }, leftHand: BESIDE_THIGH }],
    },
  },
  {
    name: 'sit',
    also: 'sit down, take seat, sit on chair, sit in chair, be seated',
    needsLegs: true,
    move: {
      beats: [
        { seconds: 0.8, hips: [0, -0.34, -0.06], pelvis: [0, 28, 0], chest: [0, 10, 0], head: [0, -18, 0], hands: ON_KNEE },
        { seconds: 0.55, hips: [0, -0.45, -0.36], pelvis: [0, -3, 0], chest: [0, 7, 0], head: [0, -3, 0], hands: { ...ON_KNEE, offset: [0, 0.14, 0.06] } },
      ],
      hold: 1.3,
      stays: true,
      after: [{ seconds: 0.6, hips: [0, -0.37, -0.06], pelvis: [0, 30, 0], chest: [0, 12, 0], head: [0, -20, 0], hands: ON_KNEE }, { seconds: 0.45, hips: [0, -0.12, 0], pelvis: [0, 16, 0], chest: [0, 6, 0], head: [0, -12, 0], hands: BESIDE_THIGH }],
    },
  },
  {
    name: 'lunge',
    also: 'forward lunge',
    needsLegs: true,
    byFoot: true,
    move: {
      beats: [{ seconds: 0.45, hands: ON_HIP }],
      cycle: [
        { seconds: 0.7, hips: [0, -0.14, 0], rightFoot: { at: [0, 0, 0.78], turn: -6 }, leftFoot: { heel: 25 } },
        { seconds: 0.5, hips: [0, -0.38, 0.03], pelvis: [0, 4, 0], leftFoot: { heel: 58 } },
        { seconds: 0.15 },
        { seconds: 0.45, hips: [0, -0.13, -0.03], leftFoot: { heel: 28 } },
        { seconds: 0.7, ...UPRIGHT, feet: {} },
      ],
    },
  },
  {
    name: 'jumping jack',
    also: 'star jump, jumpingjack',
    needsLegs: true,
    move: {
      beats: [{ seconds: 0.3, hips: [0, -0.07, 0], chest: [0, 3, 0], hands: sideways(0.25, -0.94) }],
      cycle: [
        { seconds: 0.12, hips: [0, 0.02, 0], chest: [0, 0, 0], feet: { heel: 24 }, hands: sideways(0.6, -0.76) },
        { seconds: 0.24, hop: true, hips: [0, -0.01, 0], feet: { at: [0.2, 0, 0], heel: 18, turn: 8 }, hands: sideways(0.55, 0.78) },
        { seconds: 0.13, hips: [0, -0.1, 0], chest: [0, -2, 0], feet: { at: [0.2, 0, 0], heel: 4, turn: 8 }, hands: OVERHEAD },
        { seconds: 0.12, hips: [0, -0.01, 0], feet: { at: [0.2, 0, 0], heel: 22, turn: 8 }, hands: sideways(0.55, 0.78) },
        { seconds: 0.24, hop: true, hips: [0, 0.02, 0], feet: { heel: 20 }, hands: sideways(0.6, -0.76) },
        { seconds: 0.13, hips: [0, -0.07, 0], chest: [0, 3, 0], feet: {}, hands: sideways(0.25, -0.94) },
      ],
      times: 3,
    },
  },
  {
    name: 'hop',
    also: 'bounce, jump up and down, bounce up and down, hop up and down, skip',
    needsLegs: true,
    move: {
      beats: [{ seconds: 0.3, hips: [0, -0.1, 0], pelvis: [0, 7, 0], chest: [0, 3, 0], head: [0, -6, 0], hands: loose(-0.86, 0.1) }],
      cycle: [
        { seconds: 0.13, ...UPRIGHT, hips: [0, 0.04, 0], feet: { heel: 32 }, hands: loose(-0.68, 0.4) },
        { seconds: 0.3, hop: true, hips: [0, 0.02, 0], feet: { heel: 24 } },
        { seconds: 0.15, hips: [0, -0.1, 0], pelvis: [0, 7, 0], chest: [0, 3, 0], head: [0, -6, 0], feet: {}, hands: loose(-0.86, 0.1) },
      ],
      times: 3,
    },
  },
  {
    name: 'tiptoe',
    also: 'tip toe, stand on tiptoe, on tiptoe, stand on toes, rise on toes, calf raise, heel raise',
    needsLegs: true,
    move: { beats: [{ seconds: 0.25, hips: [0, -0.02, 0] }, { seconds: 0.55, hips: [0, 0.12, 0.11], chest: [0, -3, 0], head: [0, -6, 0], feet: { heel: 40 }, hands: { at: 'room', offset: [0.36, -0.9, 0], palm: [-0.4, -1, 0] } }], hold: 1, stays: true },
  },
  {
    name: 'balance',
    also: 'stand on one leg, stand on one foot, stand on leg, stand on foot, balance on one leg, balance on one foot, flamingo',
    needsLegs: true,
    byFoot: true,
    move: {
      beats: [{ seconds: 0.8, hips: [0, -0.015, 0], head: [0, 5, 0], leftFoot: { at: [-0.02, 0.36, 0.12], heel: 25 }, hands: { at: 'shoulder', offset: [0.9, -0.28, 0.12], palm: [0, -1, 0], elbow: [0, -0.5, -1], shape: 'open' } }],
      cycle: [{ seconds: 0.7, chest: [2, 1, 6], head: [0, 5, -4] }, { seconds: 0.8, chest: [-2, 0, -3], head: [0, 5, 2] }],
    },
  },
  {
    name: 'stomp',
    also: 'stamp, stomp foot, stamp foot, tantrum',
    needsLegs: true,
    byFoot: true,
    move: {
      beats: [{ seconds: 0.25, hands: swinging(-0.88, 0.1) }],
      cycle: [
        { seconds: 0.38, hips: [0, 0, 0], chest: [0, -2, 0], head: [0, 2, 0], rightFoot: { at: [0, 0.33, 0.2], heel: -5 }, hands: { ...swinging(-0.62, 0.35), shrug: 8 } },
        { seconds: 0.15, ease: 'hit', hips: [0, -0.04, 0], chest: [0, 8, 0], head: [0, 8, 0], rightFoot: {}, hands: swinging(-0.95, 0) },
        { seconds: 0.25, hips: [0, -0.03, 0], chest: [0, 6, 0] },
      ],
    },
  },
  {
    name: 'tap foot',
    also: 'tap toe, tap feet, foot tap, impatient, be impatient',
    needsLegs: true,
    byFoot: true,
    move: {
      beats: [{ seconds: 0.6, hips: [0.06, 0, -0.05], pelvis: [-4, 0, 4], chest: [2, -2, -5], head: [4, 2, 4], rightFoot: { at: [0.04, 0, 0.14], turn: 10 } }],
      cycle: [{ seconds: 0.22, rightFoot: { at: [0.04, 0, 0.14], turn: 10, heel: -20 } }, { seconds: 0.15, ease: 'hit', rightFoot: { at: [0.04, 0, 0.14], turn: 10 } }],
      times: 4,
    },
  },
  {
    name: 'touch toes',
    also: 'toe touch, forward fold, bend down',
    needsLegs: true,
    move: {
      beats: [
        { seconds: 0.35, chest: [0, -3, 0] },
        { seconds: 1.1, hips: [0, -0.03, 0], pelvis: [0, 68, 0], chest: [0, 46, 0], head: [0, 8, 0], hands: { at: 'room', offset: [-0.03, -0.98, -0.12], palm: [0, 0, -1], elbow: [1, 0, 0.3], shape: 'flat' } },
      ],
      hold: 0.5,
      after: [{ seconds: 0.8, hips: [0, -0.01, 0], pelvis: [0, 16, 0], chest: [0, 16, 0], head: [0, 10, 0], hands: 'rest' }],
    },
  },
  {
    name: 'pick up',
    also: 'pickup, pick something up, pick up something, pick it up, collect, gather',
    needsLegs: true,
    move: {
      beats: [
        { seconds: 0.45, hips: [0, -0.02, 0], chest: [0, 5, 0], head: [-5, 22, 0], leftFoot: { at: [0.04, 0, 0.22] } },
        { seconds: 0.8, hips: [0, -0.42, 0], pelvis: [0, 36, 0], chest: [12, 32, 8], head: [-10, -18, 0], rightFoot: { heel: 30 }, leftHand: ON_KNEE, rightHand: { at: 'room', offset: [0.25, -0.95, 0.2], palm: [-0.3, -0.3, -1], shape: 'open' } },
        { seconds: 0.25, rightHand: { at: 'room', offset: [0.25, -0.95, 0.18], palm: [-0.3, -0.3, -1], shape: 'grip' } },
        { seconds: 0.85, ...UPRIGHT, head: [-6, 16, 0], rightFoot: {}, leftHand: BESIDE_THIGH, rightHand: { at: 'shoulder', offset: [0.1, -0.42, 0.52], palm: [-0.5, 1, 0], shape: 'grip' } },
      ],
      hold: 0.3,
    },
  },
  {
    name: 'catch breath',
    also: 'pant, hands on knees, out of breath, exhausted, tired',
    needsLegs: true,
    move: {
      beats: [{ seconds: 0.8, hips: [0, -0.11, 0], pelvis: [0, 38, 0], chest: [0, 16, 0], head: [0, -14, 0], hands: ON_KNEE }],
      cycle: [{ seconds: 0.35, chest: [0, 10, 0], head: [0, -16, 0] }, { seconds: 0.4, chest: [0, 17, 0], head: [0, -11, 0] }],
      times: 3,
      after: [{ seconds: 0.5, hips: [0, -0.03, 0], pelvis: [0, 14, 0], chest: [0, 8, 0], head: [0, -8, 0], hands: BESIDE_THIGH }],
    },
  },
  {
    name: 'twist',
    also: 'twist torso, torso twist, twist waist, twist side to side',
    needsLegs: true,
    move: {
      beats: [{ seconds: 0.45, hips: [0, -0.025, 0], hands: { at: 'shoulder', offset: [0.08, -0.12, 0.48], palm: [0, -1, 0], elbow: [1, -0.3, 0], shape: 'fist' } }],
      cycle: bothSides({ seconds: 0.65, pelvis: [-14, 0, 0], chest: [-36, 0, 0], head: [-16, 0, 0] }),
      times: 2,
    },
  },
  {
    name: 'sway',
    also: 'sway hips, sway side to side, shift weight, swing hips',
    needsLegs: true,
    move: {
      beats: [{ seconds: 0.2, hips: [0, -0.01, 0] }],
      cycle: bothSides({ seconds: 0.7, hips: [-0.07, -0.012, 0], pelvis: [4, 0, -6], chest: [-2, 0, 9], head: [0, 0, 3] }),
      times: 2,
    },
  },
  {
    name: 'dance',
    also: 'groove, boogie, party, bop',
    needsLegs: true,
    move: {
      beats: [{ seconds: 0.5, hips: [0, -0.05, 0], hands: grooving(0.1, -0.42), feet: { at: [0.06, 0, 0] } }],
      cycle: bothSides(
        { seconds: 0.25, hips: [-0.08, -0.025, 0], pelvis: [-8, 0, -6], chest: [-6, 0, 10], head: [8, -5, 2], leftFoot: { at: [0.06, 0, 0], heel: 24 }, rightHand: grooving(0.38, 0.1), leftHand: grooving(-0.1, -0.36) },
        { seconds: 0.25, hips: [0, -0.11, 0], pelvis: [0, 5, 0], chest: [0, 5, 0], head: [0, 6, 0], feet: { at: [0.06, 0, 0] }, hands: grooving(0.12, -0.42) },
      ),
      times: 4,
    },
  },
];
