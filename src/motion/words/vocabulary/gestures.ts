// Greetings and signs.
import type { Beat, HandGoal, Move } from '../beats.js';
import type { BeatsEntry } from './entry.js';

type Triple = [number, number, number];

const waving = (out: number, up: number, lean: number): HandGoal => ({
  at: 'shoulder',
  offset: [out, up, 0.33],
  fingers: [lean, 1, 0.05],
  palm: [0, 0, 1],
  elbow: [0.7, -1, 0],
  shape: 'open',
});
const SALUTE: HandGoal = {
  at: 'brow',
  touch: 'fingertips',
  offset: [0.02, 0, 0.02],
  fingers: [-0.8, 0.6, 0.05],
  palm: [-0.45, -0.8, -0.35],
  elbow: [1, -0.35, 0.45],
  shape: 'flat',
};
const ON_THIGH: HandGoal = {
  at: 'thigh',
  touch: 'palm',
  offset: [0.02, 0, 0.02],
  palm: [-0.5, 0, -1],
  elbow: [0.5, 0, -1],
  shape: 'flat',
};
const ON_HEART: HandGoal = {
  at: 'far-chest',
  touch: 'palm',
  fingers: [-1, 0.45, 0],
  palm: [0, 0, -1],
  elbow: [0.7, -1, 0.1],
  shape: 'flat',
};
const AT_LIPS: HandGoal = {
  at: 'mouth',
  touch: 'fingertips',
  offset: [0, 0, 0.03],
  fingers: [-0.3, 1, -0.3],
  palm: [0, 0, -1],
  shape: 'flat',
};
const beckoning = (forward: number, fingers: Triple, shape: HandGoal['shape']): HandGoal => ({
  at: 'shoulder',
  offset: [0.05, -0.25 + (0.75 - forward) * 0.7, forward],
  fingers,
  palm: [0, 1, -0.9],
  shape,
});
const shaking = (up: number): HandGoal => ({ at: 'room', offset: [-0.2, up, 0.68], palm: [-1, 0, 0], shape: 'grip' });
const clapping = (apart: number): HandGoal => ({
  at: 'chest',
  touch: 'palm',
  offset: [apart, -0.08, 0.42],
  fingers: [0.9 * apart, 0.6, 0.8],
  palm: [-1, 0, 0],
  elbow: [0.6, -1, -0.2],
  shape: 'flat',
});

/** The eyes go first, and the arm draws in before it goes out. */
function pointing(offset: Triple, palm: Triple, chest: Triple, head: Triple): Move {
  return {
    beats: [
      {
        seconds: 0.35,
        head,
        rightHand: { at: 'shoulder', offset: [0.1 + 0.2 * offset[0], -0.2 + 0.25 * offset[1], 0.45], shape: 'cup' },
      },
      {
        seconds: 0.35,
        ease: 'snap',
        chest,
        hips: [-0.02 * offset[0], 0, 0.02 * offset[2]],
        rightHand: { at: 'room', offset, palm, elbow: [0.5, -1, -0.3], shape: 'point' },
      },
    ],
    hold: 0.9,
    stays: true,
  };
}

function looking(chest: Triple, head: Triple): Move {
  return {
    beats: [
      { seconds: 0.25, head: [0.6 * head[0], 0.6 * head[1] + 4, 0] },
      { seconds: 0.3, chest, head, pelvis: [chest[0] / 3, 0, 0] },
    ],
    hold: 0.9,
    stays: true,
  };
}

function shown(hand: HandGoal, rest: Omit<Beat, 'seconds'>): Move {
  return {
    beats: [
      { seconds: 0.32, rightHand: { ...hand, offset: [0.05, -0.3, 0.42], shape: 'grip' } },
      { seconds: 0.3, ease: 'snap', rightHand: hand, ...rest },
    ],
    hold: 0.9,
    stays: true,
  };
}

// biome-ignore format: a beat reads best on one line
export const GESTURES: BeatsEntry[] = [
  {
    name: 'wave',
    also: 'wave hello, wave goodbye, wave bye, wave hi, wave hand, say hello, say hi, say goodbye, hello, goodbye, greet, greeting',
    move: {
      beats: [{ seconds: 0.55, hips: [0.025, 0, 0], pelvis: [-2, 0, 1.5], chest: [-3, -2, -5], head: [2, -1, 0], rightHand: waving(0.3, 0.26, -0.3) }],
      cycle: [
        { seconds: 0.22, chest: [-3.5, -2, -4.4], rightHand: waving(0.64, 0.16, 0.6) },
        { seconds: 0.22, chest: [-3, -2, -5], rightHand: waving(0.3, 0.26, -0.3) },
      ],
      times: 3,
    },
  },
  {
    name: 'salute',
    also: 'military salute',
    move: {
      beats: [
        { seconds: 0.3, chest: [0, -4, 0], head: [0, 2, 0], rightHand: { at: 'shoulder', offset: [0.12, -0.45, 0.5], palm: [-1, -0.4, 0], shape: 'flat' } },
        { seconds: 0.3, chest: [0, -5, 0], head: [0, 1, 0], rightHand: SALUTE },
      ],
      hold: 1.1,
      stays: true,
      after: [{ seconds: 0.25, chest: [0, -3, 0], rightHand: { at: 'shoulder', offset: [0.25, -0.4, 0.55], palm: [-1, -0.6, 0], shape: 'flat' } }],
    },
  },
  {
    name: 'bow',
    also: 'take bow, bow down, bend forward, bend over',
    needsLegs: true,
    move: {
      beats: [
        { seconds: 0.3, chest: [0, -3, 0], head: [0, -2, 0] },
        { seconds: 0.8, hips: [0, -0.005, 0], pelvis: [0, 27, 0], chest: [0, 15, 0], head: [0, 10, 0], hands: ON_THIGH },
      ],
      hold: 0.5,
      after: [{ seconds: 0.55, hips: [0, 0, 0], pelvis: [0, 7, 0], chest: [0, 6, 0], head: [0, 8, 0], hands: 'rest' }],
    },
  },
  {
    name: 'curtsy',
    also: 'curtsey',
    needsLegs: true,
    move: {
      beats: [
        { seconds: 0.6, chest: [0, -2, 0], rightFoot: { at: [-0.1, 0, -0.3], heel: 42, turn: 12 }, hands: { at: 'room', offset: [0.36, -0.86, 0.14], palm: [-0.3, -0.3, -1], elbow: [1, 0, -0.6], shape: 'cup' } },
        { seconds: 0.6, hips: [0, -0.17, 0.02], pelvis: [0, 10, 0], chest: [0, 8, 0], head: [0, 16, 5], hands: { at: 'room', offset: [0.62, -0.7, 0.08], fingers: [1, -0.35, 0], palm: [0, -1, 0], elbow: [0.4, 0, -1], shape: 'cup' } },
      ],
      hold: 0.3,
      after: [{ seconds: 0.55, hips: [0, -0.01, 0.02], pelvis: [0, 2, 0], chest: [0, 0, 0], head: [0, 4, 2], hands: { at: 'room', offset: [0.36, -0.88, 0.1], shape: 'cup' } }],
    },
  },
  {
    name: 'nod',
    also: 'nod head, nod yes, nod head yes, say yes, agree',
    move: {
      beats: [{ seconds: 0.2, head: [0, -5, 0] }],
      cycle: [{ seconds: 0.22, chest: [0, 2, 0], head: [0, 17, 0] }, { seconds: 0.26, chest: [0, 0, 0], head: [0, -4, 0] }],
      times: 2,
    },
  },
  {
    name: 'shake head',
    also: 'shake head no, say no, disagree, head shake, headshake, refuse',
    move: {
      beats: [{ seconds: 0.25, chest: [1, 1, 0], head: [17, 5, 0] }],
      cycle: [{ seconds: 0.25, chest: [-2, 1, 0], head: [-22, 6, 1] }, { seconds: 0.25, chest: [2, 1, 0], head: [22, 6, -1] }],
      times: 2,
    },
  },
  {
    name: 'look',
    also: 'glance, gaze, stare, turn head, look aside, look away',
    move: looking([-12, 0, 0], [-50, 0, 0]),
    ways: { forward: looking([0, 3, 0], [0, -4, 0]), right: looking([-12, 0, 0], [-50, 0, 0]), up: looking([0, -9, 0], [0, -34, 0]), down: looking([0, 9, 0], [0, 32, 0]), back: looking([-42, 0, 0], [-66, 2, 0]) },
  },
  {
    name: 'look around',
    also: 'look about, glance around, look round, look left and right, look both ways, search, scan',
    move: {
      beats: [{ seconds: 0.15, chest: [0, 2, 0] }],
      cycle: [
        { seconds: 0.55, hips: [0.02, 0, 0], pelvis: [5, 0, 1], chest: [14, 2, 0], head: [42, -3, 0] },
        { seconds: 0.45, chest: [16, 2, 0], head: [46, -2, 2] },
        { seconds: 0.4, hips: [0, 0, 0], pelvis: [0, 0, 0], chest: [2, 3, 0], head: [-6, 4, 0] },
        { seconds: 0.4, hips: [-0.02, 0, 0], pelvis: [-5, 0, -1], chest: [-14, 2, 0], head: [-42, -3, 0] },
        { seconds: 0.5, chest: [-16, 2, 0], head: [-46, -2, -2] },
      ],
    },
  },
  {
    name: 'point',
    also: 'point finger, indicate',
    move: pointing([-0.05, 0.08, 0.99], [-0.6, -1, 0], [12, 3, 0], [-12, -3, 0]),
    ways: {
      forward: pointing([-0.05, 0.08, 0.99], [-0.6, -1, 0], [12, 3, 0], [-12, -3, 0]),
      right: pointing([0.95, 0.1, 0.28], [0, -1, 0.5], [-14, 0, 2], [-45, 0, 0]),
      up: pointing([0.2, 0.9, 0.38], [-0.7, 0, 1], [4, -7, -5], [-10, -26, 0]),
      down: pointing([0, -0.75, 0.65], [-0.6, -0.5, -0.5], [8, 9, 0], [-10, 24, 0]),
    },
  },
  {
    name: 'beckon',
    also: 'come here, call over, wave over, summon, invite',
    move: {
      beats: [{ seconds: 0.5, chest: [6, 3, 0], head: [-6, -3, 3], rightHand: beckoning(0.75, [0, 0.1, 1], 'open') }],
      cycle: [
        { seconds: 0.26, chest: [3, -1, 0], head: [-3, -4, 5], rightHand: beckoning(0.46, [-0.1, 1, -0.35], 'cup') },
        { seconds: 0.32, chest: [6, 2, 0], head: [-6, -2, 3], rightHand: beckoning(0.72, [0, 0.2, 1], 'flat') },
      ],
      times: 2,
    },
  },
  {
    name: 'halt',
    also: 'signal stop, stop sign, stop gesture, gesture stop, hold out hand, talk to hand',
    move: shown({ at: 'room', offset: [-0.05, 0.05, 0.92], fingers: [0, 1, 0.3], palm: [0, 0, 1], shape: 'open' }, { hips: [0, 0, -0.02], chest: [10, -3, 0], head: [-10, 6, 0] }),
  },
  {
    name: 'thumbs up',
    also: 'thumb up, approve',
    move: shown({ at: 'room', offset: [0.02, -0.14, 0.72], fingers: [-0.3, 0.15, 1], palm: [-1, 0, -0.3], shape: 'thumb' }, { hips: [0.015, 0, 0], chest: [7, -2, -2], head: [-7, 4, 6] }),
  },
  {
    name: 'thumbs down',
    also: 'thumb down, disapprove',
    move: shown({ at: 'room', offset: [0, -0.08, 0.82], fingers: [-0.35, 0, 1], palm: [1, 0, 0.35], elbow: [1, 0.2, 0], shape: 'thumb' }, { chest: [8, -2, 0], head: [-4, 8, -5] }),
  },
  {
    name: 'peace sign',
    also: 'peace, victory sign, v sign',
    move: shown({ at: 'shoulder', offset: [0.25, 0.16, 0.44], fingers: [0.15, 1, 0], palm: [0, 0, 1], shape: 'vee' }, { hips: [0.03, 0, 0], pelvis: [0, 0, 3], chest: [3, -2, -2], head: [-3, 0, 9] }),
  },
  {
    name: 'clap',
    also: 'clap hands, applaud, applause',
    move: {
      beats: [{ seconds: 0.45, chest: [0, -1, 0], head: [0, -2, 2], hands: clapping(0.17) }],
      cycle: [
        { seconds: 0.14, ease: 'hit', chest: [0, 1, 0], head: [0, -1, 2], hands: clapping(0) },
        { seconds: 0.2, chest: [0, -1, 0], head: [0, -2, 2], hands: clapping(0.16) },
      ],
      times: 5,
    },
  },
  {
    name: 'shake hands',
    also: 'handshake, hand shake, shake hand, offer hand',
    move: {
      beats: [{ seconds: 0.6, hips: [0, 0, 0.02], pelvis: [5, 2, 0], chest: [8, 6, 0], head: [-12, -5, 0], rightHand: { ...shaking(-0.52), shape: 'flat' } }, { seconds: 0.25, rightHand: shaking(-0.5) }],
      cycle: [{ seconds: 0.17, head: [-12, -1, 0], rightHand: shaking(-0.6) }, { seconds: 0.19, head: [-12, -5, 0], rightHand: shaking(-0.46) }],
      times: 3,
    },
  },
  {
    name: 'high five',
    also: 'highfive, high 5',
    move: {
      beats: [
        { seconds: 0.55, hips: [0, -0.02, -0.02], chest: [-14, -4, -2], head: [12, -6, 0], rightHand: { at: 'shoulder', offset: [0.3, 0.45, 0.15], fingers: [0, 1, -0.3], palm: [0, 0, 1], elbow: [1, -0.5, 0.5], shape: 'open' } },
        { seconds: 0.26, ease: 'hit', hips: [0, 0, 0.04], chest: [14, 4, -4], head: [-14, -14, 0], rightHand: { at: 'room', offset: [-0.05, 0.6, 0.65], fingers: [0, 1, 0.15], palm: [0, 0, 1], elbow: [0.7, -1, 0.2], shape: 'open' } },
      ],
      hold: 0.25,
    },
  },
  {
    name: 'blow a kiss',
    also: 'blow kisses, throw kiss, send kiss, kiss',
    move: {
      beats: [
        { seconds: 0.65, chest: [0, 3, 0], head: [0, 5, 3], rightHand: AT_LIPS },
        { seconds: 0.3 },
        { seconds: 0.5, hips: [0, 0, 0.025], chest: [7, 4, 0], head: [-7, -12, 5], rightHand: { at: 'room', offset: [0.15, -0.02, 0.88], fingers: [0.15, 0.1, 1], palm: [0, 1, 0], shape: 'open' } },
      ],
      hold: 0.4,
    },
  },
  {
    name: 'hand on heart',
    also: 'hand over heart, hand on chest, hand to heart, touch chest, touch heart, pledge, swear oath, thank',
    move: { beats: [{ seconds: 0.7, chest: [2, 3, 0], head: [0, 9, 3], rightHand: ON_HEART }], hold: 1.1, stays: true },
  },
  {
    name: 'pray',
    also: 'prayer, namaste, palms together, hands together, beg, plead',
    move: {
      beats: [
        { seconds: 0.5, chest: [0, -2, 0], hands: { ...clapping(0.12), offset: [0.12, -0.1, 0.34], fingers: [0, 1, 0.7] } },
        { seconds: 0.45, chest: [0, 5, 0], head: [0, 16, 0], hands: { ...clapping(0), offset: [0.018, 0.04, 0.26], fingers: [0.04, 1, 0.5], elbow: [0.8, -1, 0.1] } },
      ],
      hold: 1.3,
      stays: true,
    },
  },
  {
    name: 'shush',
    also: 'hush, shh, finger to lips, finger on lips, be quiet',
    move: {
      beats: [{ seconds: 0.6, chest: [0, 6, 0], head: [0, -2, 0], rightHand: { at: 'mouth', touch: 'fingertips', offset: [0, 0.05, 0.06], fingers: [-0.15, 1, -0.4], palm: [-1, 0, 0], shape: 'point' } }],
      hold: 1,
      stays: true,
    },
  },
  {
    name: 'wag finger',
    also: 'wag, scold, shake finger, tut',
    move: {
      beats: [{ seconds: 0.5, chest: [6, 6, 0], head: [-6, -2, 0], rightHand: { at: 'shoulder', offset: [0, -0.04, 0.56], fingers: [-0.35, 1, 0.2], palm: [-0.3, 0, 1], shape: 'point' } }],
      cycle: [
        { seconds: 0.18, head: [-9, -2, 0], rightHand: { at: 'shoulder', offset: [0.13, -0.04, 0.55], fingers: [0.4, 1, 0.2], palm: [-0.3, 0, 1], shape: 'point' } },
        { seconds: 0.18, head: [-3, -2, 0], rightHand: { at: 'shoulder', offset: [0, -0.04, 0.56], fingers: [-0.35, 1, 0.2], palm: [-0.3, 0, 1], shape: 'point' } },
      ],
      times: 3,
    },
  },
  {
    name: 'talk',
    also: 'speak, explain, chat, gesticulate, converse',
    move: {
      beats: [{ seconds: 0.45, hands: { at: 'shoulder', offset: [0.05, -0.6, 0.45], palm: [-1, 0.3, 0], shape: 'cup' } }],
      cycle: [
        { seconds: 0.4, hips: [0.015, 0, 0], chest: [5, 2, 0], head: [-7, 4, 3], rightHand: { at: 'shoulder', offset: [0.25, -0.42, 0.58], palm: [-0.4, 1, 0], shape: 'open' } },
        { seconds: 0.3, head: [-5, -3, 2], rightHand: { at: 'shoulder', offset: [0.12, -0.36, 0.5], palm: [-1, 0.6, 0], shape: 'cup' } },
        { seconds: 0.4, hips: [0, 0, 0], chest: [0, -1, 0], head: [0, 5, -1], hands: { at: 'shoulder', offset: [0.33, -0.5, 0.5], palm: [-0.3, 1, 0], shape: 'open' } },
        { seconds: 0.45, hips: [-0.015, 0, 0], chest: [-4, 2, 0], head: [7, -2, -4], leftHand: { at: 'shoulder', offset: [0.15, -0.38, 0.56], palm: [-0.8, 1, 0], shape: 'open' }, rightHand: { at: 'shoulder', offset: [0.08, -0.64, 0.42], palm: [-1, 0.3, 0], shape: 'cup' } },
        { seconds: 0.45, hips: [0, 0, 0], chest: [0, 1, 0], head: [1, 3, 0], hands: { at: 'shoulder', offset: [0.05, -0.6, 0.45], palm: [-1, 0.3, 0], shape: 'cup' } },
      ],
    },
  },
];
