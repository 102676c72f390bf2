import { describe, expect, test } from 'vitest';
import { Follower } from '../../../src/capture/live/follower.js';
import { mirrored } from '../../../src/capture/live/person.js';
import { Puppet } from '../../../src/capture/live/puppet.js';
import * as mat4 from '../../../src/math/mat4.js';
import * as quat from '../../../src/math/quat.js';
import { seededRandom } from '../../../src/math/random.js';
import { DEGREE, range } from '../../../src/math/scalar.js';
import type { Vec3 } from '../../../src/math/vec3.js';
import * as vec3 from '../../../src/math/vec3.js';
import { bySide, limbOf, SIDES, sideSign } from '../../../src/model/body.js';
import type { Character } from '../../../src/model/character.js';
import type { Posture } from '../../../src/model/poser.js';
import { jointPosition, type Pose, skeletonFromBones, worldMatrices } from '../../../src/model/skeleton.js';
import { Skinner } from '../../../src/model/skinning.js';
import { turnOf } from '../../../src/motion/frame.js';
import { lowestOf } from '../../../src/motion/planting.js';
import { BODY_POINTS } from '../../../src/vision/body-landmarks.js';
import type { Observation } from '../../../src/vision/tracker.js';
import { BULKY, boxCharacter, CHIBI } from '../../support/box-character.js';
import {
  ACTOR,
  actorPoser,
  FRAME,
  facePoints,
  handPoints,
  hanging,
  NOBODY,
  observe,
  raised,
  STANDING,
  squatting,
} from './actor.js';

const { wrist, elbow, hip, knee, ankle, heel, toe } = BODY_POINTS;

/** Gives a character's pose for each frame of some seconds, and goes on from there when it is called again. */
function perform(character: Character = ACTOR, isMirrored = false) {
  const [follower, puppet] = [new Follower(), new Puppet(character)];
  return (seconds: number, seen: Observation | ((time: number) => Observation)) => {
    const frames = range(Math.round(seconds / FRAME)).map((frame) => {
      const person = follower.next(typeof seen === 'function' ? seen(frame * FRAME) : seen, FRAME);
      return puppet.next(isMirrored ? mirrored(person) : person, FRAME);
    });
    return { poses: frames.map(({ pose }) => pose), ...frames.at(-1) };
  };
}

function jointsIn(pose: Pose, { rig }: Character = ACTOR): Vec3[] {
  const worlds = worldMatrices(rig.skeleton, pose);
  return rig.skeleton.names.map((_, bone) => jointPosition(worlds, bone));
}

function bonesOf(pose: Pose, character: Character = ACTOR): Vec3[] {
  const joints = jointsIn(pose, character);
  return character.body.limbs.flatMap(({ upper, lower, end }) => [
    vec3.direction(joints[upper], joints[lower]),
    vec3.direction(joints[lower], joints[end]),
  ]);
}

/** Degrees, of the worst of the eight limb bones. */
function limbError(pose: Pose, posture: Posture, character: Character = ACTOR): number {
  const known = bonesOf(actorPoser.pose(posture));
  return Math.max(...bonesOf(pose, character).map((bone, at) => vec3.angle(bone, known[at]))) / DEGREE;
}

/** A bone's turn away from rest. */
function turnIn(pose: Pose, bone: number, { rig }: Character = ACTOR): quat.Quat {
  const [now, rest] = [pose, rig.skeleton.rest].map((each) => mat4.read(worldMatrices(rig.skeleton, each), bone));
  return mat4.decompose(mat4.multiply(now, mat4.invert(rest))).rotation;
}

/** Metres: the most that any joint is from its place in another pose. */
function gapBetween(one: Pose, other: Pose): number {
  const joints = jointsIn(other);
  return Math.max(...jointsIn(one).map((joint, bone) => vec3.distance(joint, joints[bone])));
}

const widestStep = (poses: Pose[]) => Math.max(...poses.slice(1).map((pose, at) => gapBetween(pose, poses[at])));
const endOf = (pose: Pose, kind, side, character = ACTOR) =>
  jointsIn(pose, character)[limbOf(character.body, kind, side).end];

/** Evenly spread within some metres, and twice that in depth. */
function noise(size: number, points: number[] = range(33)) {
  const random = seededRandom(5);
  const draw = () => size * (2 * random() - 1);
  return (point: number): Vec3 => (points.includes(point) ? [draw(), draw(), 2 * draw()] : vec3.ZERO);
}

const WAVING: Posture = { ...STANDING, arms: { left: hanging('left'), right: raised('right') } };
const POSTURES: Record<string, Posture> = {
  waving: WAVING,
  'reaching at the lens': {
    ...STANDING,
    arms: bySide((side) => ({ direction: [0.3 * sideSign(side), 0, 1], pole: [0, -1, 0], bend: 0.9 })),
  },
  'a deep squat': { ...squatting(0.35), arms: bySide(raised) },
  'one knee up': {
    ...WAVING,
    legs: { ...STANDING.legs, left: { direction: [0.2, -0.2, 1], pole: vec3.Y, bend: 1.5 } },
  },
};

describe.each([
  ['a plain rig', {}],
  ['odd bind rotations in an A-pose', { scrambled: true, armRise: 45, elbowBend: 20, armatureScale: 0.01 }],
  ['a bare rig with its feet on the root', { scrambled: true, details: false, feetOnRoot: true }],
])('on %s', (_, options) => {
  const character = boxCharacter(options);
  test.each(Object.keys(POSTURES))('the limbs point as the person’s do: %s', (name) => {
    const { pose } = perform(character)(2, observe(POSTURES[name]));
    expect(limbError(pose, POSTURES[name], character)).toBeLessThan(6);
  });
});

test.each([
  [false, 'right', 'left'],
  [true, 'left', 'right'],
] as const)('with mirroring %s, a right arm raises the %s', (isMirrored, up, down) => {
  const { pose } = perform(ACTOR, isMirrored)(2, observe(WAVING));
  expect(endOf(pose, 'arm', up)[1]).toBeGreaterThan(1.8);
  expect(endOf(pose, 'arm', down)[1]).toBeLessThan(1);
});

test('a mirrored pose is the reflection of the plain one, joint for joint', () => {
  const posture = { ...POSTURES['one knee up'], chest: turnOf(20, 5, 8), head: turnOf(40, 10, 0) };
  const hand = { points: [], world: handPoints('right', turnOf(20, 0, 10), [0, 20, 40, 60]), presence: 1 };
  const seen = { ...observe(posture), hands: { right: hand } };
  const [plain, flipped] = [false, true].map((isMirrored) => jointsIn(perform(ACTOR, isMirrored)(2, seen).pose));
  for (const [x, y, z] of plain)
    expect(Math.min(...flipped.map((joint) => vec3.distance(joint, [-x, y, z])))).toBeLessThan(0.002);
});

test('the pelvis, the chest and the head each turn as the person’s do', () => {
  const turns = { pelvis: turnOf(30, 0, 0), chest: turnOf(60, 0, 0), head: turnOf(20, -15, 10) };
  const { pose } = perform()(2, observe({ ...turns, arms: {} }));
  const { pelvis, spine, head } = ACTOR.body;
  for (const [name, bone] of Object.entries({ pelvis, chest: spine.at(-1), head }))
    expect(quat.angle(turnIn(pose, bone), turns[name]) / DEGREE, name).toBeLessThan(4);
});

test('a person who stands before a tilted camera stands upright', () => {
  const { pose } = perform()(3, observe(WAVING, { tilt: turnOf(0, 20, 8), cut: -0.4 }));
  expect(limbError(pose, WAVING)).toBeLessThan(6);
});

test('a still person gives a still character, through a centimetre of noise', () => {
  const [play, error] = [perform(), noise(0.01)];
  play(4, () => observe(WAVING, { error }));
  const { poses } = play(3, () => observe(WAVING, { error }));
  expect(widestStep(poses)).toBeLessThan(0.003);
  expect(Math.max(...poses.map((pose) => gapBetween(pose, poses[0])))).toBeLessThan(0.01);
});

test('a quick arm is followed within two frames', () => {
  const waveAt = (time: number): Posture => {
    const angle = 0.7 * Math.sin(2 * Math.PI * time);
    const right = { direction: [-Math.cos(angle), Math.sin(angle), 0], pole: [0, 0, -1], bend: 0 } as const;
    return { ...STANDING, arms: { left: hanging('left'), right } };
  };
  const { poses } = perform()(3, (time) => observe(waveAt(time)));
  const errorAt = (lag: number) =>
    Math.max(...range(30).map((frame) => limbError(poses[60 + frame], waveAt((60 + frame - lag) * FRAME))));
  expect(Math.min(...[0, 1, 2].map(errorAt))).toBeLessThan(8);
});

test.each([
  ['hidden', () => true],
  ['in sight for a frame now and then', (time: number) => Math.round(time / FRAME) % 12 !== 11],
])('an arm that is %s settles, whatever the model guesses', (_, isHidden) => {
  const [play, points] = [perform(), [elbow.right, wrist.right]];
  const [error, before] = [noise(0.4, points), play(2, observe(WAVING))];
  const { poses, pose } = play(2.5, (time) => observe(WAVING, { error, hidden: isHidden(time) ? points : [] }));
  const heights = [before.pose, ...poses].map((each) => endOf(each, 'arm', 'right')[1]);
  expect(Math.max(...heights.slice(1).map((height, at) => height - heights[at]))).toBeLessThan(0.001);
  expect(widestStep([before.pose, ...poses])).toBeLessThan(0.2);
  expect(heights.at(-1)).toBeLessThan(1);
  expect(gapBetween(pose, poses.at(-10))).toBeLessThan(0.005);
  expect(limbError(play(1.5, observe(WAVING)).pose, WAVING)).toBeLessThan(6);
});

test('an arm that is lost for two frames stays up', () => {
  const play = perform();
  const { pose } = play(2, observe(WAVING));
  const { poses } = play(1, (time) => observe(WAVING, { hidden: time < 0.05 ? [elbow.right, wrist.right] : [] }));
  expect(Math.max(...poses.map((each) => gapBetween(each, pose)))).toBeLessThan(0.005);
});

test('a person at a desk moves the arms of a character that stands still', () => {
  const below = [hip, knee, ankle, heel, toe].flatMap(({ left, right }) => [left, right]);
  const [play, error] = [perform(), noise(0.08, below)];
  const stood = play(0.1, NOBODY).pose;
  const { poses, pose } = play(3, () => observe(WAVING, { cut: 1.2, error }));
  for (const side of SIDES)
    for (const each of poses)
      expect(vec3.distance(endOf(each, 'leg', side), endOf(stood, 'leg', side))).toBeLessThan(0.001);
  expect(endOf(pose, 'arm', 'right')[1]).toBeGreaterThan(1.8);
  expect(widestStep(poses.slice(-30))).toBeLessThan(0.002);
});

test('with nobody there, or with points that are no numbers, it goes back to its plain stand', () => {
  for (const seen of [NOBODY, observe(WAVING, { error: () => [Number.NaN, 0, 0] })]) {
    const play = perform();
    const stood = play(0.1, NOBODY).pose;
    play(2, observe(POSTURES['a deep squat']));
    expect(gapBetween(play(4, seen).pose, stood)).toBeLessThan(0.06);
  }
});

test.each([0.2, 0.6, 1.2])('a knee or an elbow that seems bent backwards by %d radians is straight', (bend) => {
  const backwards: Posture = {
    arms: bySide((side) => ({ direction: [0.4 * sideSign(side), -1, 0], pole: vec3.Z, bend })),
    legs: bySide((side) => ({ direction: [0.1 * sideSign(side), -1, -bend / 2], pole: [0, 0, -1], bend })),
  };
  const joints = jointsIn(perform()(2, observe(backwards)).pose);
  for (const { kind, upper, lower, end } of ACTOR.body.limbs) {
    const ahead = vec3.reject(vec3.sub(joints[lower], joints[upper]), vec3.direction(joints[upper], joints[end]))[2];
    expect(kind === 'leg' ? ahead : -ahead).toBeGreaterThan(-0.001);
  }
});

test.each([
  ['an adult', {}],
  ['a chibi', CHIBI],
  ['a giant', BULKY],
])('in a squat the hips of %s drop, and its feet stay where they are on the floor', (_, options) => {
  const character = boxCharacter(options);
  const [play, error] = [perform(character), noise(0.01)];
  const stood = play(2, () => observe(STANDING, { error })).pose;
  const { poses } = play(3, (time) => observe(squatting(0.35 * Math.sin((Math.PI * time) / 3) ** 2), { error }));
  const { mesh, rig, body } = character;
  const skinner = new Skinner(mesh, rig.skin, rig.skeleton);
  const leg =
    jointsIn(stood, character)[limbOf(body, 'leg', 'left').upper][1] - endOf(stood, 'leg', 'left', character)[1];
  const heights = poses.map((pose) => jointsIn(pose, character)[limbOf(body, 'leg', 'left').upper][1]);
  expect((heights[0] - Math.min(...heights)) / leg).toBeCloseTo(0.35 / 0.84, 1);
  for (const pose of poses) {
    expect(Math.abs(lowestOf(skinner.deform(pose).positions))).toBeLessThan(0.015);
    for (const side of SIDES)
      expect(vec3.distance(endOf(pose, 'leg', side, character), endOf(stood, 'leg', side, character))).toBeLessThan(
        0.02 * leg,
      );
  }
});

test('a foot that stays put in the picture stays planted when its depth is misread, and lifts when it is raised', () => {
  const play = perform();
  const stood = endOf(play(2, observe(squatting(0.2))).pose, 'leg', 'left');
  const misread = observe(squatting(0.2));
  for (const point of [knee.left, ankle.left])
    misread.body.world[point] = vec3.add(misread.body.world[point], [0, 0.08, 0.08]);
  for (const pose of play(1, misread).poses)
    expect(vec3.distance(endOf(pose, 'leg', 'left'), stood)).toBeLessThan(0.002);
  const left = { target: [0.14, 0.23, 0], pole: vec3.Z } as const;
  const { pose } = play(3, observe({ ...STANDING, legs: { ...STANDING.legs, left } }));
  expect(endOf(pose, 'leg', 'left')[1]).toBeCloseTo(0.23, 1);
});

test('a jump leaves the floor, and walking away does not', () => {
  const flight = (riseAt: (time: number) => number) => {
    const play = perform();
    play(1, observe(STANDING));
    const { poses } = play(2, (time) => observe(STANDING, { error: () => [0, riseAt(time), 0] }));
    return poses.map((pose) => endOf(pose, 'leg', 'left')[1] - 0.08);
  };
  const jump = flight((time) => Math.max(0, 2.4 * time - 4.9 * time * time));
  expect(Math.max(...jump)).toBeCloseTo(0.29, 1);
  expect(jump.at(-1)).toBeLessThan(0.001);
  expect(Math.max(...flight((time) => 0.2 * time))).toBeLessThan(0.001);
});

test.each(SIDES)('the %s hand turns and points as the person’s does, and loosens when it is lost', (side) => {
  const character = boxCharacter({ scrambled: true, armRise: 45 });
  const { digits } = limbOf(character.body, 'arm', side);
  const seen = observe({ ...STANDING, arms: bySide(raised) });
  const play = perform(character);
  const hands = { [side]: { points: [], world: handPoints(side, quat.IDENTITY, [0, 60, 60, 60]), presence: 1 } };
  const lastBones = (pose: Pose) => {
    const joints = jointsIn(pose, character);
    const of = (name: string) => digits.find((digit) => digit.name === name).bones;
    const along = (bones: number[]) => vec3.direction(joints[bones.at(-2)], joints[bones.at(-1)]);
    return {
      index: along(of('index')),
      pinky: along(of('pinky')),
      row: joints[of('index')[0]][0] - joints[of('pinky')[0]][0],
    };
  };
  const pointing = lastBones(play(2, { ...seen, hands }).pose);
  expect(pointing.index[1]).toBeGreaterThan(0.98);
  expect(vec3.angle(pointing.pinky, [0, Math.cos(120 * DEGREE), Math.sin(120 * DEGREE)])).toBeLessThan(5 * DEGREE);
  expect(sideSign(side) * pointing.row).toBeLessThan(-0.04);
  const loose = lastBones(play(2, seen).pose);
  expect(vec3.angle(loose.index, loose.pinky)).toBeLessThan(25 * DEGREE);
});

describe('a face', () => {
  const withMorphs = (...names: string[]): Character => {
    const morphs = names.map((name) => ({ name, weight: 0, positions: new Float32Array(ACTOR.mesh.positions.length) }));
    return { ...ACTOR, mesh: { ...ACTOR.mesh, parts: [{ ...ACTOR.mesh.parts[0], morphs }] } };
  };
  const shown = (character: Character, changes, isMirrored = false) => {
    const play = perform(character, isMirrored);
    play(1, { ...observe(STANDING), face: facePoints() });
    return play(4 * FRAME, { ...observe(STANDING), face: facePoints(changes) });
  };
  const lit = ({ morphs }) => [...morphs].filter(([, weight]) => weight > 0.8).map(([name]) => name);

  test.each([
    ['ARKit’s', 'eyeBlinkLeft', 'eyeBlinkRight', 'jawOpen'],
    ['VRoid’s', 'Fcl_EYE_Close_L', 'Fcl_EYE_Close_R', 'Fcl_MTH_A'],
    ['plain', 'Blink_L', 'Blink_R', 'MouthOpen'],
  ])('blinks, winks and opens its mouth within four frames, under %s names', (_, left, right, open) => {
    const character = withMorphs(left, right, open);
    expect([...shown(character, {}).morphs.values()]).toEqual([0, 0, 0]);
    expect(lit(shown(character, { leftEye: 0.3, rightEye: 0.3 }))).toEqual([left, right]);
    expect(lit(shown(character, { leftEye: 0.3 }))).toEqual([left]);
    expect(lit(shown(character, { leftEye: 0.3 }, true))).toEqual([right]);
    expect(lit(shown(character, { lips: 4 }))).toEqual([open]);
  });

  test('smiles, and with one morph for both eyes does not blink at a wink', () => {
    const character = withMorphs('blink', 'smile');
    expect(lit(shown(character, { leftEye: 0.3, rightEye: 0.3 }))).toEqual(['blink']);
    expect(lit(shown(character, { leftEye: 0.3, mouth: 6.5 }))).toEqual(['smile']);
  });

  test('with no morphs opens by its jaw bone', () => {
    const { skeleton, skinJoints } = ACTOR.rig;
    const worlds = worldMatrices(skeleton);
    const bones = skeleton.names.map((name, bone) => ({
      name,
      parent: skeleton.parents[bone],
      world: mat4.read(worlds, bone),
    }));
    const jaw =
      bones.push({ name: 'Jaw', parent: ACTOR.body.head, world: mat4.compose([0, 1.55, 0.02], turnOf(70, 30, 0)) }) - 1;
    const character = {
      ...ACTOR,
      rig: { ...ACTOR.rig, skeleton: skeletonFromBones(bones), skinJoints: [...skinJoints, jaw] },
    };
    const chinOf = (changes) => quat.rotate(turnIn(shown(character, changes).pose, jaw, character), vec3.Z)[1];
    expect(chinOf({}) - chinOf({ lips: 4 })).toBeGreaterThan(0.2);
  });

  test('turns the head more truly than the body’s points do', () => {
    const turn = turnOf(25, 15, -10);
    const { pose } = perform()(2, { ...observe(STANDING), face: facePoints({}, turn) });
    expect(quat.angle(turnIn(pose, ACTOR.body.head), turn)).toBeLessThan(2 * DEGREE);
  });
});

test('a palm that is read the wrong way round for a few frames does not flip', () => {
  const seenWith = (yaw: number) => ({
    ...observe(WAVING),
    hands: { right: { points: [], world: handPoints('right', turnOf(yaw, 0, 0), [0, 0, 0, 0]), presence: 1 } },
  });
  const play = perform();
  const { pose } = play(2, seenWith(80));
  const { poses } = play(1, (time) => seenWith(time % 0.4 < 0.15 ? -90 : 80));
  expect(Math.max(...poses.map((each) => gapBetween(each, pose)))).toBeLessThan(0.005);
  expect(gapBetween(play(2, seenWith(-90)).pose, pose)).toBeGreaterThan(0.03);
});
