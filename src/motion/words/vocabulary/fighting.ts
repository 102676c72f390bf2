// Blows and guards. The boxer is orthodox: the left side leads, and every blow starts and ends in one guard.
import type { Side } from '../../../model/body.js';
import type { Beat, HandGoal, Move } from '../beats.js';
import type { BeatsEntry } from './entry.js';

type Pose = Omit<Beat, 'seconds'>;

const fist = (offset: [number, number, number], elbow: [number, number, number] = [0.15, -1, 0.1]): HandGoal => ({
  at: 'room',
  offset,
  palm: [-1, 0, -0.45],
  elbow,
  shape: 'fist',
});
const LEAD_FOOT = { at: [0.01, 0, 0.22], turn: -22 } satisfies Beat['feet'];
const REAR_FOOT = { at: [0.06, 0, -0.2], turn: 22, heel: 10 } satisfies Beat['feet'];
const GUARD: Pose = {
  hips: [0, -0.06, 0],
  pelvis: [-28, 4, 0],
  chest: [2, 7, 0],
  head: [23, 0, 0],
  leftHand: fist([-0.1, 0.04, 0.56]),
  rightHand: fist([-0.05, -0.02, 0.5]),
  leftFoot: LEAD_FOOT,
  rightFoot: REAR_FOOT,
};
const INTO_GUARD: Beat[] = [{ seconds: 0.8, ...GUARD }, { seconds: 0.15 }];
/** The rear heel rises, so that the hip can come through. */
const DRIVING: Pose = { hips: [0, -0.065, 0.06], rightFoot: { ...REAR_FOOT, turn: 15, heel: 34 } };

const fromGuard = (...cycle: Beat[]): Move => ({
  beats: INTO_GUARD,
  cycle: [...cycle, { seconds: 0.3, ...GUARD }, { seconds: 0.1 }],
});
const straight = (out: number): HandGoal => ({
  at: 'room',
  offset: [out, 0.13, 0.98],
  palm: [-0.15, -1, 0],
  elbow: [1, -0.7, 0],
  shape: 'fist',
});

const JAB = fromGuard({
  seconds: 0.2,
  ease: 'snap',
  hips: [0, -0.06, 0.045],
  pelvis: [-34, 5, 0],
  chest: [-15, 8, 2],
  head: [45, 1, 0],
  leftHand: straight(-0.14),
});
const CROSS = fromGuard(
  { seconds: 0.1, hips: [0, -0.07, -0.01], chest: [-4, 7, 0], head: [29, 0, 0] },
  {
    seconds: 0.24,
    ease: 'snap',
    ...DRIVING,
    pelvis: [4, 6, 0],
    chest: [26, 9, -3],
    head: [-27, 0, 0],
    rightHand: straight(-0.18),
    leftHand: fist([-0.06, 0, 0.46]),
  },
);

/** The turn of the trunk that winds up a blow of one side, and that throws it. */
const WIND: Record<Side, Pose> = {
  left: { pelvis: [-18, 6, 0], chest: [14, 9, -5], head: [4, -2, 0] },
  right: { pelvis: [-33, 6, 0], chest: [-10, 9, 6], head: [39, -2, 0] },
};
const THROW: Record<Side, Pose> = {
  left: { hips: [0, -0.05, 0.01], pelvis: [-40, 3, 0], chest: [-20, 5, 2], head: [52, 2, 0] },
  right: { ...DRIVING, pelvis: [2, 3, 0], chest: [26, 5, -2], head: [-24, 2, 0] },
};

function swung(side: Side, sinking: number, from: HandGoal, to: HandGoal): Move {
  return fromGuard(
    { seconds: 0.22, ...WIND[side], hips: [0, -sinking, 0], [`${side}Hand`]: from },
    { seconds: 0.26, ease: 'snap', ...THROW[side], [`${side}Hand`]: to },
  );
}

const hook = (side: Side): Move =>
  swung(
    side,
    0.08,
    { ...fist([0.35, -0.05, 0.52], [1, -0.6, -0.3]), palm: [-0.5, -1, 0] },
    { ...fist([-0.3, 0.12, 0.66], [1, 0.1, 0.4]), palm: [0, -1, -0.3] },
  );
const uppercut = (side: Side): Move =>
  swung(
    side,
    0.12,
    { ...fist([0, -0.45, 0.45], [0.2, -0.6, -1]), palm: [-0.3, 1, 0] },
    { ...fist([-0.2, 0.28, 0.6], [0, -1, 0.5]), palm: [0, 0, -1] },
  );

const FISTS: HandGoal = { at: 'shoulder', offset: [-0.02, -0.12, 0.46], palm: [-1, 0, -0.4], shape: 'fist' };
const COUNTER: HandGoal = { at: 'shoulder', offset: [0.35, -0.75, -0.15], shape: 'fist' };
const READY: Beat[] = [{ seconds: 0.4, hips: [0, -0.04, 0], chest: [0, 4, 0], hands: FISTS }];
const RECOVERED: Beat = {
  seconds: 0.32,
  hips: [0, -0.05, 0],
  pelvis: [0, 0, 0],
  chest: [0, 5, 0],
  head: [0, 0, 0],
  hands: FISTS,
  rightFoot: {},
};
const kicking = (chamber: Pose, out: Pose): Move => ({
  beats: READY,
  cycle: [
    { seconds: 0.32, ...chamber },
    { seconds: 0.22, ease: 'snap', ...out },
    { seconds: 0.24, ...chamber },
    RECOVERED,
    { seconds: 0.1 },
  ],
});
const FRONT_KICK = kicking(
  {
    hips: [0, -0.03, 0],
    pelvis: [6, -6, 0],
    chest: [-8, 9, 0],
    head: [2, 0, 0],
    rightFoot: { at: [-0.04, 0.48, 0.24], heel: 30 },
  },
  {
    hips: [0, -0.03, 0.03],
    pelvis: [12, -18, 0],
    chest: [-20, 10, 0],
    head: [8, 9, 0],
    rightHand: COUNTER,
    rightFoot: { at: [-0.08, 0.76, 1.1], heel: 25 },
  },
);
const SIDE_KICK = kicking(
  {
    hips: [0, -0.03, 0],
    pelvis: [0, 6, -12],
    chest: [-5, 2, -2],
    head: [-45, 0, 8],
    rightFoot: { at: [0.08, 0.46, 0.16], heel: 10 },
  },
  {
    hips: [-0.03, -0.03, 0],
    pelvis: [8, 8, -34],
    chest: [-10, 0, 2],
    head: [-55, 0, 20],
    rightFoot: { at: [1.05, 0.74, 0.05], heel: -5 },
  },
);
const STEP_IN: Pose = { leftFoot: { at: [0, 0, 0.34], turn: -5 } };
const pushing = (forward: number): HandGoal => ({
  at: 'room',
  offset: [0.02, -0.06, forward],
  fingers: [-0.1, 1, 0.25],
  palm: [0, 0, 1],
  elbow: [0.5, -1, -0.2],
  shape: 'open',
});

// biome-ignore format: a beat reads best on one line
export const FIGHTING: BeatsEntry[] = [
  {
    name: 'boxing guard',
    also: 'guard, guard up, boxing stance, boxer stance, fighting stance, fight stance, combat stance, ready stance, fighting pose, fists up, raise fists, en garde',
    needsLegs: true,
    move: {
      beats: INTO_GUARD,
      cycle: [{ seconds: 0.3, hips: [0, -0.085, 0.012], chest: [3, 8.5, 0] }, { seconds: 0.3, ...GUARD }],
      times: 2,
    },
  },
  { name: 'jab', also: 'throw jab', needsLegs: true, usual: 'left', move: CROSS, left: JAB },
  { name: 'punch', also: 'cross, throw punch, throw cross, straight punch, hit, strike, attack', needsLegs: true, move: CROSS, left: JAB },
  { name: 'hook', also: 'throw hook, hook punch', needsLegs: true, usual: 'left', move: hook('right'), left: hook('left') },
  { name: 'uppercut', also: 'upper cut, throw uppercut', needsLegs: true, move: uppercut('right'), left: uppercut('left') },
  {
    name: 'box',
    also: 'shadow box, shadowbox, spar, fight, one two, combo',
    needsLegs: true,
    move: { beats: INTO_GUARD, cycle: [JAB, CROSS].flatMap(({ cycle = [] }) => cycle), times: 2 },
  },
  {
    name: 'block',
    also: 'cover up, parry, defend',
    needsLegs: true,
    move: fromGuard(
      { seconds: 0.25, ease: 'snap', hips: [0, -0.1, -0.03], chest: [10, 13, 0], head: [16, 10, 0], hands: { at: 'shoulder', offset: [-0.14, 0.2, 0.54], palm: [-0.4, 0, -1], elbow: [0, -1, 0.6], shape: 'fist', shrug: 8 } },
      { seconds: 0.45 },
    ),
  },
  {
    name: 'duck',
    also: 'dodge, duck down, evade, bob and weave, weave',
    needsLegs: true,
    move: fromGuard(
      { seconds: 0.28, hips: [0.05, -0.24, 0], pelvis: [-22, 18, 0], chest: [4, 16, -6], head: [16, -18, 4] },
      { seconds: 0.26, hips: [-0.05, -0.22, 0], pelvis: [-30, 16, 0], chest: [-2, 15, 7], head: [28, -16, -4] },
    ),
  },
  { name: 'kick', also: 'front kick, karate kick, throw kick', needsLegs: true, byFoot: true, move: FRONT_KICK, ways: { forward: FRONT_KICK } },
  { name: 'side kick', also: 'sidekick, kick sideways', needsLegs: true, byFoot: true, move: SIDE_KICK },
  {
    name: 'knee strike',
    also: 'knee kick, knee up, raise knee, lift knee',
    needsLegs: true,
    byFoot: true,
    move: {
      beats: READY,
      cycle: [
        { seconds: 0.25, chest: [0, -2, 0], hands: { ...FISTS, offset: [-0.05, 0.1, 0.72], shape: 'grip' } },
        { seconds: 0.32, ease: 'snap', hips: [0, 0, 0.04], pelvis: [8, -12, 0], chest: [-10, 20, 0], head: [2, 0, 0], hands: { ...FISTS, offset: [0.15, -0.42, 0.45] }, rightFoot: { at: [-0.03, 0.56, 0.3], heel: 40 } },
        { ...RECOVERED, seconds: 0.4 },
      ],
    },
  },
  {
    name: 'slash',
    also: 'sword slash, swing sword, sword swing, slash with sword, chop, slice',
    needsLegs: true,
    move: {
      beats: [
        { seconds: 0.6, hips: [0, -0.04, -0.05], ...STEP_IN, pelvis: [-14, 0, 0], chest: [-22, -5, -3], head: [34, 4, 0], leftHand: { at: 'room', offset: [0, -0.4, 0.6] }, rightHand: { at: 'shoulder', offset: [0.35, 0.6, 0.1], fingers: [0, 1, -0.3], palm: [-1, 0, 0.3], elbow: [1, -0.1, 0.6], shape: 'fist' } },
        { seconds: 0.14, hips: [0, -0.08, 0.02], pelvis: [0, 5, 0], chest: [4, 6, 0], head: [-4, -6, 0], rightHand: { at: 'room', offset: [0.1, 0.25, 0.92], palm: [-1, 0.3, 0], elbow: [0.4, -1, 0], shape: 'fist' } },
        { seconds: 0.2, hips: [0, -0.12, 0.06], pelvis: [10, 10, 0], chest: [24, 14, 3], head: [-28, -14, 0], leftHand: COUNTER, rightHand: { at: 'room', offset: [-0.45, -0.6, 0.62], palm: [-1, 0.5, 0], elbow: [0.6, -1, 0], shape: 'fist' } },
      ],
      hold: 0.35,
    },
  },
  {
    name: 'throw',
    also: 'toss, hurl, pitch, throw ball, lob',
    needsLegs: true,
    move: {
      beats: [
        { seconds: 0.35, chest: [-8, 2, 0], head: [8, 0, 0], rightHand: { at: 'shoulder', offset: [0.1, -0.15, 0.45], shape: 'grip' } },
        { seconds: 0.5, hips: [0, -0.04, -0.07], ...STEP_IN, pelvis: [-22, -3, 0], chest: [-28, -6, 4], head: [48, 6, 0], leftHand: { at: 'room', offset: [0, 0, 0.88], palm: [0, -1, 0] }, rightHand: { at: 'shoulder', offset: [0.55, 0.42, -0.1], palm: [0, 0.2, 1], elbow: [1, -0.6, 0.1], shape: 'grip' } },
        { seconds: 0.17, hips: [0, -0.06, 0.04], pelvis: [4, 5, 0], chest: [14, 8, -6], head: [-16, -10, 4], rightFoot: { heel: 20 }, leftHand: { at: 'shoulder', offset: [0.15, -0.5, 0.35] }, rightHand: { at: 'room', offset: [0.12, 0.5, 0.8], palm: [0, -0.5, 1], elbow: [1, -0.6, 0], shape: 'open' } },
        { seconds: 0.28, hips: [0, -0.08, 0.08], pelvis: [12, 12, 0], chest: [22, 16, 0], head: [-30, -20, 0], rightFoot: { heel: 36 }, leftHand: { ...COUNTER, shape: 'relaxed' }, rightHand: { at: 'room', offset: [-0.4, -0.62, 0.6], palm: [0, -1, -0.5] } },
      ],
      hold: 0.2,
    },
  },
  {
    name: 'push',
    also: 'shove',
    needsLegs: true,
    move: {
      beats: [
        { seconds: 0.55, hips: [0, -0.05, -0.04], ...STEP_IN, chest: [0, 2, 0], hands: pushing(0.42) },
        { seconds: 0.4, ease: 'snap', hips: [0, -0.09, 0.07], pelvis: [0, 12, 0], chest: [0, 6, 0], head: [0, -12, 0], rightFoot: { heel: 22 }, hands: pushing(0.97) },
      ],
      hold: 0.4,
    },
  },
];
