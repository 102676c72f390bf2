// Moods, and the small business of everyday life.
import type { HandGoal } from '../beats.js';
import type { BeatsEntry } from './entry.js';

const fistUp = (out: number, up: number): HandGoal => ({
  at: 'shoulder',
  offset: [out, up, 0.25],
  palm: [-0.6, 0, 1],
  elbow: [1, -0.6, 0.3],
  shape: 'fist',
});
const fistAhead = (up: number, forward: number): HandGoal => ({
  at: 'shoulder',
  offset: [0.08, up, forward],
  palm: [-0.4, 0, -1],
  elbow: [0.2, -1, 0],
  shape: 'fist',
});
const scratching = (back: number): HandGoal => ({
  at: 'crown',
  touch: 'fingertips',
  offset: [0.04, -0.01, back],
  fingers: [-1, 0.35, -0.25],
  palm: [-0.3, -1, 0],
  elbow: [1, 0.2, 0.5],
  shape: 'relaxed',
});
const OVER_EYE: HandGoal = {
  at: 'eye',
  touch: 'palm',
  offset: [0.04, -0.07, 0.05],
  fingers: [-0.15, 1, -0.1],
  palm: [-0.2, 0, -1],
  elbow: [0.25, -1, 0.4],
  shape: 'cup',
};
const ON_BELLY: HandGoal = {
  at: 'belly',
  touch: 'palm',
  offset: [0.06, 0, 0],
  fingers: [-1, -0.25, 0.35],
  palm: [-0.35, 0, -1],
  elbow: [1, -0.3, -0.2],
  shape: 'cup',
};
const UNDER_ELBOW: HandGoal = {
  at: 'belly',
  touch: 'palm',
  offset: [-0.3, 0.1, 0.06],
  fingers: [-1, 0.05, -0.1],
  palm: [0, -0.2, -1],
  elbow: [0.8, -1, 0.3],
  shape: 'cup',
};
const wiping = (out: number): HandGoal => ({
  at: 'forehead',
  touch: 'palm',
  offset: [out, 0, 0.11],
  fingers: [-1, 0.35, 0],
  palm: [0, -0.3, 1],
  elbow: [1, -0.3, 0.5],
  shape: 'cup',
});
const hugging = (up: number, forward: number, shrug: number): HandGoal => ({
  at: 'chest',
  touch: 'palm',
  offset: [-0.22, up, forward],
  fingers: [-1, 0.3, -0.2],
  palm: [0.3, 0, -1],
  elbow: [0.4, -1, 0.6],
  shape: 'cup',
  shrug,
});
const CUP: HandGoal = {
  at: 'shoulder',
  offset: [-0.08, -0.42, 0.52],
  fingers: [-0.4, 0.1, 1],
  palm: [-1, 0, -0.4],
  shape: 'grip',
};

// biome-ignore format: a beat reads best on one line
export const FEELINGS: BeatsEntry[] = [
  {
    name: 'cheer',
    also: 'celebrate, hooray, hurray, rejoice, victory, victory pose, triumph',
    move: {
      beats: [
        { seconds: 0.35, hips: [0, -0.07, 0], chest: [0, 9, 0], head: [0, 6, 0], hands: fistAhead(-0.2, 0.42) },
        { seconds: 0.35, ease: 'snap', hips: [0, 0, 0], chest: [0, -9, 0], head: [0, -14, 0], hands: fistUp(0.4, 0.88) },
      ],
      cycle: [
        { seconds: 0.26, hips: [0, -0.04, 0], chest: [0, -3, 0], head: [0, -9, 0], hands: fistUp(0.42, 0.5) },
        { seconds: 0.24, hips: [0, 0, 0], chest: [0, -9, 0], head: [0, -14, 0], hands: fistUp(0.4, 0.88) },
      ],
      times: 2,
    },
  },
  {
    name: 'fist pump',
    also: 'pump fist, fistpump',
    move: {
      beats: [{ seconds: 0.4, chest: [5, -4, -2], head: [-4, -6, 0], rightHand: fistAhead(0.2, 0.55) }],
      cycle: [
        { seconds: 0.26, ease: 'snap', hips: [0, -0.06, 0], chest: [-8, 11, 5], head: [2, 6, 0], rightHand: fistAhead(-0.28, 0.36) },
        { seconds: 0.34, hips: [0, -0.02, 0], chest: [0, 2, 1], head: [-2, -2, 0], rightHand: fistAhead(0.05, 0.5) },
      ],
      times: 2,
    },
  },
  {
    name: 'shake fist',
    also: 'threaten, angry, rage, be angry',
    move: {
      beats: [{ seconds: 0.45, hips: [0, -0.01, 0.02], chest: [10, 8, 0], head: [-10, -8, 0], rightHand: fistAhead(0.18, 0.5) }],
      cycle: [{ seconds: 0.13, chest: [11, 9, 0], rightHand: fistAhead(0.13, 0.64) }, { seconds: 0.15, chest: [10, 8, 0], rightHand: fistAhead(0.18, 0.5) }],
      times: 4,
    },
  },
  {
    name: 'shrug',
    also: 'shrug shoulders, dunno, confused, be confused',
    move: {
      beats: [{ seconds: 0.5, chest: [0, -3, 0], head: [4, 3, 9], hands: { at: 'shoulder', offset: [0.42, -0.44, 0.4], fingers: [0.8, 0.05, 0.7], palm: [0, 1, 0], elbow: [0, -1, -0.4], shape: 'open', shrug: 19 } }],
      hold: 0.55,
    },
  },
  {
    name: 'think',
    also: 'ponder, wonder, consider, stroke chin, rub chin, hand on chin, contemplate',
    move: {
      beats: [
        { seconds: 0.8, hips: [0.03, 0, 0], pelvis: [0, 0, 3], chest: [0, 3, -3], head: [-6, 7, 5], leftHand: UNDER_ELBOW, rightHand: { at: 'chin', touch: 'fingertips', offset: [0, -0.03, 0.03], fingers: [-0.3, 1, -0.2], palm: [-0.5, 0, -1], elbow: [0.2, -1, 0.4], shape: 'grip' } },
        { seconds: 0.6 },
        { seconds: 0.6, head: [7, -4, 7] },
      ],
      hold: 0.6,
      stays: true,
    },
  },
  {
    name: 'scratch head',
    also: 'scratch, head scratch, rub head, rub neck, puzzled',
    move: {
      beats: [
        { seconds: 0.4, rightHand: { at: 'shoulder', offset: [0.35, 0.05, 0.42], elbow: [0.8, -1, 0.3] } },
        { seconds: 0.35, hips: [0.02, 0, 0], chest: [0, 2, -2], head: [6, 10, 7], rightHand: scratching(-0.01) },
      ],
      cycle: [{ seconds: 0.15, rightHand: scratching(-0.09) }, { seconds: 0.15, rightHand: scratching(-0.01) }],
      times: 4,
      after: [{ seconds: 0.35, head: [3, 5, 3], rightHand: { at: 'shoulder', offset: [0.35, -0.05, 0.42], elbow: [0.8, -1, 0.3] } }],
    },
  },
  {
    name: 'facepalm',
    also: 'face palm, slap forehead, hand on forehead, despair',
    move: {
      beats: [
        { seconds: 0.4, chest: [0, -3, 0], head: [0, -8, 0], rightHand: { at: 'shoulder', offset: [-0.05, 0.05, 0.55], palm: [0, 0.3, -1], shape: 'open' } },
        { seconds: 0.25, ease: 'hit', chest: [0, 7, 0], head: [0, 18, 0], rightHand: { at: 'forehead', touch: 'palm', offset: [0.02, -0.07, 0.03], fingers: [-0.45, 1, -0.1], palm: [0, 0, -1], elbow: [0.4, -1, 0.4], shape: 'cup' } },
        { seconds: 0.4, chest: [0, 10, 0], head: [7, 21, 0] },
        { seconds: 0.4, head: [-6, 21, 0] },
        { seconds: 0.35, head: [0, 20, 0] },
      ],
      hold: 0.15,
    },
  },
  {
    name: 'cry',
    also: 'weep, sob, cover face, hide face, cover eyes',
    move: {
      beats: [{ seconds: 0.75, hips: [0, -0.015, 0], chest: [0, 13, 0], head: [0, 19, 0], hands: OVER_EYE }],
      cycle: [
        { seconds: 0.14, chest: [0, 10, 0], head: [2, 17, 0], hands: { ...OVER_EYE, shrug: 7 } },
        { seconds: 0.28, chest: [0, 14, 0], head: [-1, 20, 0], hands: OVER_EYE },
      ],
      times: 4,
    },
  },
  {
    name: 'laugh',
    also: 'chuckle, giggle, guffaw, hold belly',
    move: {
      beats: [{ seconds: 0.5, hips: [0, -0.01, 0], chest: [0, -9, 0], head: [0, -16, 2], hands: ON_BELLY }],
      cycle: [
        { seconds: 0.11, hips: [0, -0.022, 0], chest: [0, -5, 0], head: [0, -13, 2], hands: { ...ON_BELLY, shrug: 6 } },
        { seconds: 0.15, hips: [0, -0.01, 0], chest: [0, -9, 0], head: [0, -16, 2], hands: ON_BELLY },
      ],
      times: 5,
      after: [{ seconds: 0.45, hips: [0, -0.03, 0], chest: [0, 14, 0], head: [0, 6, 0] }],
    },
  },
  {
    name: 'sigh',
    also: 'slump, sulk, sad, be sad, hang head, mope, droop',
    move: {
      beats: [
        { seconds: 0.7, chest: [0, -6, 0], head: [0, -7, 0], hands: { at: 'room', offset: [0.16, -0.95, 0.02], shrug: 11 } },
        { seconds: 0.8, hips: [0, -0.015, 0], pelvis: [0, -3, 0], chest: [0, 19, 0], head: [0, 20, 3], hands: { at: 'room', offset: [0.17, -0.97, 0.1], shrug: -7 } },
      ],
      hold: 0.8,
      stays: true,
    },
  },
  {
    name: 'breathe',
    also: 'take breath, breathe in, breathe in and out, inhale',
    move: {
      beats: [{ seconds: 0.1 }],
      cycle: [
        { seconds: 1.3, chest: [0, -7, 0], head: [0, -2, 0], hands: { at: 'room', offset: [0.24, -0.94, 0.02], shrug: 7 } },
        { seconds: 1.5, chest: [0, 4, 0], head: [0, 2, 0], hands: 'rest' },
      ],
    },
  },
  {
    name: 'yawn',
    also: 'sleepy, cover mouth',
    move: {
      beats: [
        { seconds: 0.8, chest: [0, -7, 0], head: [0, -14, 2], rightHand: { at: 'mouth', touch: 'palm', offset: [0.06, -0.02, 0.09], fingers: [-0.8, 0.7, 0], palm: [0, 0, -1], elbow: [0.6, -1, 0.4], shape: 'cup', shrug: 6 } },
        { seconds: 0.7, chest: [0, -10, 0], head: [0, -19, 4] },
        { seconds: 0.5, chest: [0, 5, 0], head: [0, 6, 0] },
      ],
    },
  },
  {
    name: 'shiver',
    also: 'tremble, shudder, freeze, be cold, hug self, hug yourself',
    move: {
      beats: [{ seconds: 0.7, hips: [0, -0.03, 0], chest: [0, 10, 0], head: [0, 6, 0], rightHand: hugging(0.04, 0.1, 10), leftHand: hugging(-0.38, 0.12, 10) }],
      cycle: [{ seconds: 0.08, chest: [2, 10, 0.6], head: [-1, 6, 0] }, { seconds: 0.08, chest: [-2, 10, -0.6], head: [1, 6, 0] }],
      times: 9,
    },
  },
  {
    name: 'cower',
    also: 'cringe, flinch, scared, be scared, afraid, be afraid, recoil',
    needsLegs: true,
    move: {
      beats: [{ seconds: 0.4, ease: 'snap', hips: [0, -0.13, -0.02], pelvis: [-6, 12, 0], chest: [-14, 14, 3], head: [-24, 14, 0], leftHand: { at: 'shoulder', offset: [-0.15, 0.36, 0.48], palm: [0.3, 0.2, 1], elbow: [0.7, -0.6, 0.6], shape: 'open', shrug: 12 }, rightHand: { at: 'shoulder', offset: [-0.08, 0.05, 0.5], palm: [-0.3, 0, 1], shape: 'open', shrug: 12 } }],
      hold: 1,
      stays: true,
    },
  },
  {
    name: 'wipe brow',
    also: 'wipe forehead, wipe sweat, phew, mop brow',
    move: {
      beats: [
        { seconds: 0.7, chest: [3, 3, 0], head: [-8, 6, 0], rightHand: wiping(-0.1) },
        { seconds: 0.5, chest: [-2, -1, 0], head: [8, -4, 0], rightHand: wiping(0.16) },
        { seconds: 0.28, chest: [-3, 4, 0], head: [3, 4, 0], rightHand: { at: 'shoulder', offset: [0.55, -0.15, 0.45], palm: [0, -1, 0.5], shape: 'open' } },
      ],
    },
  },
  {
    name: 'listen',
    also: 'cup ear, hand to ear, eavesdrop',
    move: {
      beats: [{ seconds: 0.7, hips: [-0.025, 0, 0], chest: [8, 6, 7], head: [20, -4, 4], rightHand: { at: 'ear', touch: 'palm', offset: [0.08, -0.02, -0.04], fingers: [0, 1, -0.2], palm: [-0.7, 0, 0.7], elbow: [1, -0.7, 0.5], shape: 'cup' } }],
      hold: 1.2,
      stays: true,
    },
  },
  {
    name: 'shade eyes',
    also: 'shield eyes, look into distance, look far, peer, lookout, scan horizon',
    move: {
      beats: [{ seconds: 0.7, hips: [0, 0, 0.02], chest: [8, 8, 0], head: [12, -11, 0], rightHand: { at: 'forehead', touch: 'palm', offset: [0.06, -0.03, 0.12], fingers: [-1, 0.2, 0.2], palm: [0, -1, 0], elbow: [1, -0.4, 0.4], shape: 'flat' } }],
      cycle: [{ seconds: 1.2, chest: [-10, 8, 0], head: [-14, -11, 0] }, { seconds: 1.1, chest: [8, 8, 0], head: [12, -11, 0] }],
    },
  },
  {
    name: 'check watch',
    also: 'look at watch, check time, glance at watch',
    move: {
      beats: [{ seconds: 0.6, chest: [-3, 4, 0], head: [-6, 27, 0], rightHand: { at: 'chest', offset: [0.03, -0.1, 0.42], fingers: [-1, 0, 0.2], palm: [0, -1, 0.3], elbow: [1, -0.45, 0.2], shape: 'fist' } }],
      hold: 1.1,
      stays: true,
    },
    usual: 'left',
  },
  {
    name: 'drink',
    also: 'sip, take sip, swig, gulp',
    move: {
      beats: [
        { seconds: 0.5, head: [-4, 9, 0], rightHand: CUP },
        { seconds: 0.55, head: [0, -2, 0], rightHand: { at: 'mouth', touch: 'palm', offset: [0.07, -0.08, 0.16], fingers: [-0.55, 0.6, 0.5], palm: [-1, 0, -0.6], shape: 'grip' } },
        { seconds: 0.5, chest: [0, -5, 0], head: [0, -18, 0], rightHand: { at: 'mouth', touch: 'palm', offset: [0.07, -0.02, 0.16], fingers: [-0.5, 1, 0.1], palm: [-1, -0.4, -0.2], elbow: [0.8, -0.8, 0.4], shape: 'grip' } },
      ],
      hold: 0.5,
      after: [{ seconds: 0.6, chest: [0, 0, 0], head: [0, 2, 0], rightHand: CUP }],
    },
  },
  {
    name: 'knock',
    also: 'knock on door, knock at door, rap',
    move: {
      beats: [{ seconds: 0.5, chest: [6, 2, 0], head: [-6, 0, 0], rightHand: { at: 'room', offset: [0, 0.08, 0.52], fingers: [0, 1, -0.1], palm: [0, 0, 1], shape: 'fist' } }],
      cycle: [
        { seconds: 0.11, ease: 'hit', rightHand: { at: 'room', offset: [0, 0.06, 0.64], fingers: [0, 0.7, 1], palm: [0, -0.7, 1], shape: 'fist' } },
        { seconds: 0.17, rightHand: { at: 'room', offset: [0, 0.08, 0.54], fingers: [0, 1, 0], palm: [0, 0, 1], shape: 'fist' } },
      ],
      times: 3,
    },
  },
];
