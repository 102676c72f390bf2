// Poses of the arms and trunk, which can be held over anything else.
import type { Beat, HandGoal, Move } from '../beats.js';
import type { BeatsEntry } from './entry.js';

const pose = (...beats: Beat[]): Move => ({ beats, hold: 1.3, stays: true });
export const ON_HIP: HandGoal = {
  at: 'hip',
  touch: 'palm',
  fingers: [-0.15, -0.55, 0.8],
  palm: [-1, -0.2, 0],
  elbow: [1, 0.1, -0.45],
  shape: 'cup',
};
const RISING: HandGoal = { at: 'shoulder', offset: [0.25, -0.05, 0.48], palm: [-0.6, 0, 1] };
/** Beside the hip, on the way round it. */
const ASIDE: HandGoal = { at: 'hip', offset: [0.26, -0.2, -0.12], elbow: [0.6, 0, -1] };
const folded = (up: number, forward: number): HandGoal => ({
  at: 'chest',
  offset: [-0.13, up, forward],
  fingers: [-1, 0.15, -0.15],
  palm: [0, -0.3, -1],
  elbow: [0.7, -0.8, 0.5],
  shape: 'cup',
});
/** One arm is in place, and the other is about to come over it. */
const FOLDING = {
  rightHand: folded(-0.34, 0.07),
  leftHand: { at: 'chest', offset: [0.14, -0.1, 0.44], elbow: [0.7, -1, 0.2] },
} satisfies Partial<Beat>;
const flexing = (out: number): HandGoal => ({
  at: 'shoulder',
  offset: [out, 0.42, 0.1],
  fingers: [-0.8, 0.7, 0],
  palm: [-0.7, -0.8, 0],
  elbow: [1, -0.5, 0.1],
  shape: 'fist',
});
const leaning = (bend: number, lean: number): Move =>
  pose({
    seconds: 0.7,
    pelvis: [0, bend / 3, lean / 5],
    chest: [0, (2 * bend) / 3, lean],
    head: [0, -bend / 2, -lean / 4],
  });
const reaching = (offset: [number, number, number], bend: number, look: number): Move =>
  pose(
    { seconds: 0.35, head: [0, look, 0], rightHand: RISING },
    {
      seconds: 0.5,
      pelvis: [5, bend / 2, 0],
      chest: [13, bend, -5],
      head: [-15, look - bend, 3],
      rightHand: { at: 'room', offset, palm: [-0.4, -offset[2], offset[1]], shape: 'open', shrug: 6 },
    },
  );
const HANDS_UP = pose(
  { seconds: 0.3, hands: RISING },
  {
    seconds: 0.35,
    chest: [0, -4, 0],
    head: [0, 1, 0],
    hands: {
      at: 'shoulder',
      offset: [0.42, 0.68, 0.18],
      fingers: [0.1, 1, 0],
      palm: [0, 0, 1],
      elbow: [1, -0.5, 0.2],
      shape: 'open',
    },
  },
);
const HAND_UP = pose(
  { seconds: 0.3, rightHand: RISING },
  {
    seconds: 0.35,
    hips: [0.015, 0, 0],
    chest: [0, -3, -5],
    head: [0, -3, 3],
    rightHand: { at: 'room', offset: [0.15, 0.94, 0.2], palm: [-0.2, 0, 1], elbow: [1, 0, 0.4], shape: 'flat' },
  },
);

// biome-ignore format: a beat reads best on one line
export const POSES: BeatsEntry[] = [
  { name: 'stand', also: 'stand still, stand up, get up, rise, idle, wait, pause, rest, relax, stop', needsLegs: true, move: { beats: [{ seconds: 0.1 }], hold: 0.6, stays: true } },
  {
    name: 'hands up',
    also: 'arms up, raise hands, raise arms, lift arms, lift hands, hands in air, arms in air, hands raised, arms raised, arms overhead, surrender, throw hands up, throw up hands',
    move: HANDS_UP,
    ways: { up: HANDS_UP },
  },
  {
    name: 'raise hand',
    also: 'raise arm, lift hand, lift arm, hand up, arm up, hand raised, arm raised, hand in air, volunteer',
    move: HAND_UP,
    ways: { up: HAND_UP },
  },
  {
    name: 'hands on hips',
    also: 'hands on waist, hands to hips, akimbo, arms akimbo, hero pose, superhero pose',
    move: pose({ seconds: 0.7, hips: [0.02, 0, 0], pelvis: [0, 0, 2], chest: [0, -4, -2], head: [0, 0, 0], hands: ON_HIP }),
  },
  {
    name: 'hand on hip',
    also: 'hand on waist, hand to hip',
    move: pose({ seconds: 0.7, hips: [-0.04, 0, 0], pelvis: [0, 0, -4], chest: [0, -3, 6], head: [0, 0, 2], rightHand: ON_HIP }),
  },
  {
    name: 'cross arms',
    also: 'fold arms, arms crossed, arms folded',
    move: {
      ...pose(
        { seconds: 0.4, rightHand: { at: 'chest', offset: [0.08, -0.42, 0.24], elbow: [0.7, -1, 0] }, leftHand: { at: 'chest', offset: [0.36, -0.3, 0.38], elbow: [0.7, -1, 0] } },
        { seconds: 0.22, ...FOLDING },
        { seconds: 0.3, hips: [0.02, 0, 0], pelvis: [0, 0, 2], chest: [0, -4, -2], head: [0, 2, 3], leftHand: folded(-0.07, 0.2) },
      ),
      after: [{ seconds: 0.28, ...FOLDING }],
    },
  },
  {
    name: 'hands behind back',
    also: 'arms behind back, at ease, stand at ease, parade rest',
    move: {
      ...pose({ seconds: 0.4, hands: ASIDE }, { seconds: 0.45, chest: [0, -4, 0], head: [0, 2, 0], hands: { at: 'back', offset: [0.24, 0, -0.1], fingers: [-1, -0.75, -0.15], palm: [0, 0, -1], elbow: [1, 0, -0.6], shape: 'cup' } }),
      after: [{ seconds: 0.35, hands: ASIDE }],
    },
  },
  {
    name: 'hands on head',
    also: 'hands behind head, hold head, clutch head',
    move: {
      ...pose({ seconds: 0.4, hands: RISING }, { seconds: 0.45, chest: [0, -4, 0], head: [0, 4, 0], hands: { at: 'crown', touch: 'palm', offset: [0.1, -0.02, 0], fingers: [-1, 0.55, -0.25], palm: [-0.55, -1, 0], elbow: [1, 0.1, 0.4], shape: 'cup' } }),
      after: [{ seconds: 0.35, hands: RISING }],
    },
  },
  {
    name: 'arms out',
    also: 't pose, tpose, spread arms, arms wide, open arms, arms spread, arms outstretched, stretch out arms',
    move: pose({ seconds: 0.75, chest: [0, -2, 0], hands: { at: 'shoulder', offset: [1, 0, 0.04], palm: [0, -1, 0], elbow: [0, -0.2, -1], shape: 'flat' } }),
  },
  {
    name: 'zombie arms',
    also: 'zombie, like zombie, arms forward, arms in front, sleepwalk',
    move: pose({ seconds: 0.8, chest: [0, 6, 3], head: [4, 4, 13], rightHand: { at: 'room', offset: [0, -0.02, 0.97], fingers: [0, -0.6, 1], palm: [0, -1, 0], elbow: [1, -0.6, 0] }, leftHand: { at: 'room', offset: [0, -0.16, 0.94], fingers: [0, -0.8, 1], palm: [0, -1, 0], elbow: [1, -0.6, 0] } }),
  },
  {
    name: 'flex',
    also: 'flex muscles, flex biceps, flex arms, show muscles, show off, strongman',
    move: pose(
      { seconds: 0.5, chest: [0, -3, 0], hands: { at: 'shoulder', offset: [0.88, 0.15, 0.15], palm: [0, 1, 0.3], elbow: [0, -1, -0.2], shape: 'grip' } },
      { seconds: 0.4, ease: 'snap', hips: [0, -0.04, 0], chest: [0, -6, 0], head: [-28, 5, 0], hands: flexing(0.36) },
    ),
  },
  {
    name: 'stretch',
    also: 'stretch arms, stretch up, wake up',
    move: {
      beats: [
        { seconds: 0.6, chest: [0, 4, 0], head: [0, 6, 0], hands: { ...flexing(0.3), offset: [0.28, 0.15, 0.36], elbow: [0.7, -1, 0.3] } },
        { seconds: 0.8, hips: [0, 0, 0.02], chest: [0, -12, 3], head: [0, -14, 0], hands: { at: 'shoulder', offset: [0.25, 0.96, 0.1], palm: [-0.3, 0, 1], elbow: [1, 0, 0.3], shape: 'fist', shrug: 6 } },
        { seconds: 0.7, chest: [0, -14, -4], head: [0, -16, -4] },
      ],
      hold: 0.15,
      after: [{ seconds: 0.7, hips: [0, 0, 0], chest: [0, -5, 0], head: [0, -4, 0], hands: { at: 'shoulder', offset: [0.95, 0.05, 0.05], palm: [0, -0.6, 1], elbow: [0, -0.5, -1], shape: 'open' } }],
    },
  },
  { name: 'lean', also: 'tilt, side bend, bend', move: leaning(0, 20), ways: { right: leaning(0, 20), forward: leaning(24, 0), back: leaning(-20, 0) } },
  {
    name: 'reach',
    also: 'reach out, grab, extend arm, extend hand',
    move: reaching([-0.05, 0, 1], 10, 0),
    ways: { forward: reaching([-0.05, 0, 1], 10, 0), up: reaching([0.05, 0.95, 0.3], -5, -28) },
  },
];
