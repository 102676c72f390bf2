import { describe, expect, it } from 'vitest';
import { boundsOf } from '../../../src/math/bounds.js';
import { DEGREE, range, runsWhere, sum } from '../../../src/math/scalar.js';
import * as vec3 from '../../../src/math/vec3.js';
import { limbOf, SIDES } from '../../../src/model/body.js';
import { Actor } from '../../../src/motion/words/actor.js';
import { stepOf } from '../../../src/motion/words/arrange.js';
import { perform } from '../../../src/motion/words/perform.js';
import { ENTRIES } from '../../../src/motion/words/vocabulary/index.js';
import { requestsIn, stepsFor } from '../../../src/pipeline/move-script.js';
import { BULKY, boxCharacter, CHIBI } from '../../support/box-character.js';
import { captured } from '../../support/captures.js';
import { widestGap } from '../../support/posed.js';
import { play, spanOf } from '../playback.js';

const ADULT = new Actor(boxCharacter());
const RATE = 47;

function playing(actor, script, loop = false) {
  const { character } = actor.figure;
  const performed = perform(actor, script, 'move', loop);
  const played = play(character, performed.clip, RATE);
  const joint = (kind, side, role = 'end') => played.path(limbOf(character.body, kind, side)[role]);
  /** Millimetres that a shoe goes over the floor in any one contact. */
  const slide = () =>
    Math.max(
      ...SIDES.flatMap((side) => {
        const speeds = played.sliding(side);
        const contacts = runsWhere(speeds.map((speed) => speed !== undefined));
        return contacts.map(([first, last]) => sum(speeds.slice(first, last + 1)) / RATE / played.millimetre);
      }),
    );
  const hand = (side, frame) =>
    played.under(limbOf(character.body, 'arm', side).end).map((at) => vec3.read(played.skins[frame], at));
  return { ...performed, ...played, body: character.body, joint, slide, hand };
}

async function acting(words, actor = ADULT, loop = false) {
  return playing(actor, (await stepsFor(words, requestsIn(words, {}), undefined, {})).map(stepOf), loop);
}

const along = (path, axis) => path.map((point) => point[axis]);
const timesOver = (values, level) => runsWhere(values.map((value) => value > level)).length;
/** The most that a path's step changes from one frame to the next, in metres. */
const jolt = (path) =>
  Math.max(
    ...range(path.length - 2).map((at) =>
      vec3.length(vec3.addScaled(vec3.add(path[at], path[at + 2]), path[at + 1], -2)),
    ),
  );

describe('every move of the vocabulary', () => {
  it('goes from standing to standing, on feet that neither slide nor sink', () => {
    const [standing] = playing(ADULT, [{ layers: [{ move: { beats: [{ seconds: 0.1 }] }, speed: 1 }] }]).skins;
    const faults = ENTRIES.filter((entry) => 'move' in entry).flatMap(({ name, move }) => {
      const { skins, sunk, slide } = playing(ADULT, [{ layers: [{ move, speed: 1, count: 1 }] }]);
      const ends = 1000 * Math.max(widestGap(skins[0], standing), widestGap(skins.at(-1), standing));
      const most = Math.max(...skins.map((skin) => widestGap(skin, standing)));
      const isSound = ends < 10 && sunk < 10 && slide() < 20 && (name === 'stand' || most > 0.03);
      return isSound ? [] : [{ name, ends, sunk, slide: slide(), most }];
    });
    expect(faults).toEqual([]);
  });
});

describe('a goal on the skin', () => {
  it.each([
    ['an adult', {}],
    ['a great head on long arms', { head: 0.45, arm: 0.62 }],
    ['a bulky body with scrambled axes', { ...BULKY, scrambled: true }],
  ])('brings the salute of %s to the upper half of its head, and not into it', async (_, build) => {
    const { skins, under, hand, body, depthIn } = await acting('salute', new Actor(boxCharacter(build)));
    const frame = skins.length >> 1;
    const head = boundsOf(under(body.head).flatMap((vertex) => vec3.read(skins[frame], vertex)));
    const gapTo = (point) =>
      Math.hypot(...point.map((value, axis) => Math.max(0, head.min[axis] - value, value - head.max[axis])));
    const [nearest] = hand('right', frame).sort((one, other) => gapTo(one) - gapTo(other));
    expect(gapTo(nearest)).toBeLessThan(0.03);
    expect(nearest[1]).toBeGreaterThan((head.min[1] + head.max[1]) / 2);
    expect(depthIn(body.head, under(limbOf(body, 'arm', 'right').end))).toBeLessThan(20);
  });

  it('is reported where the arm is too short for it', async () => {
    const { miss } = await acting('put your hands on your head', new Actor(boxCharacter(CHIBI)));
    expect(miss.place).toBe('crown');
    expect(miss.metres).toBeGreaterThan(0.1);
  });
});

describe('the words', () => {
  it('choose the hand, and the other side is the mirror image', async () => {
    const [left, right] = [await acting('wave with the left hand'), await acting('wave')];
    expect(spanOf(along(left.joint('arm', 'left'), 1))).toBeGreaterThan(0.5);
    expect(spanOf(along(left.joint('arm', 'right'), 1))).toBeLessThan(0.06);
    const gaps = left
      .joint('arm', 'left')
      .map(([x, y, z], at) => vec3.distance([-x, y, z], right.joint('arm', 'right')[at]));
    expect(Math.max(...gaps)).toBeLessThan(0.02);
  });

  it('set how deep, how fast and how long', async () => {
    const [slight, plain, deep, slow, held] = await Promise.all(
      ['bow slightly', 'bow', 'bow deeply', 'bow slowly', 'bow for 3 seconds'].map((words) => acting(words)),
    );
    const heights = ({ path, body }) => along(path(body.head), 1);
    const lowest = (each) => Math.min(...heights(each));
    expect(lowest(slight) - lowest(plain)).toBeGreaterThan(0.05);
    expect(lowest(plain) - lowest(deep)).toBeGreaterThan(0.05);
    expect(slow.clip.duration / plain.clip.duration).toBeGreaterThan(1.4);
    expect(heights(held).filter((height) => height < lowest(held) + 0.02).length / RATE).toBeCloseTo(3.1, 0);
  });

  it('count the jabs, which keep their guard from first to last', async () => {
    const { joint, starts, clip } = await acting('boxing guard and three jabs');
    const reach = joint('arm', 'left').map((wrist, at) => vec3.distance(wrist, joint('arm', 'left', 'upper')[at]));
    const guarding = (values) => values.slice(RATE, Math.floor(RATE * (clip.duration - 1.1)));
    expect(timesOver(guarding(reach), 0.5)).toBe(3);
    expect(Math.min(...guarding(along(joint('arm', 'right'), 1)))).toBeGreaterThan(1.2);
    expect(starts).toHaveLength(2);
  });

  it('shape the hand', async () => {
    const { path, body, joint } = await acting('point');
    const frame = Math.round(1.2 * RATE);
    const reachOf = (name) => {
      const { bones } = limbOf(body, 'arm', 'right').digits.find((digit) => digit.name === name);
      return vec3.distance(path(bones.at(-1))[frame], joint('arm', 'right')[frame]);
    };
    expect(reachOf('index')).toBeGreaterThan(1.3 * reachOf('pinky'));
  });
});

describe('a gait', () => {
  it('carries a move in place, as a loop at its own speed', async () => {
    const { clip, joint, footwork, skins } = await acting('run with hands up');
    expect(clip).toMatchObject({ loop: true, travel: { direction: [0, 0, 1] } });
    expect(Math.min(...SIDES.flatMap((side) => along(joint('arm', side), 1)))).toBeGreaterThan(1.5);
    expect(footwork('left').slip).toBeLessThan(0.05);
    expect(widestGap(skins[0], skins.at(-1))).toBeLessThan(1e-4);
  });

  it('starts, changes and stops within a sentence, and what follows faces the new way', async () => {
    const { clip, path, body, slide, sunk, joint, starts } = await acting('walk 3 m, then jog, turn left, then point');
    const hips = path(body.pelvis);
    expect(clip.rootMotion).toBe(true);
    expect(hips[Math.round(starts[1] * RATE)][2]).toBeCloseTo(3, 0);
    expect(slide()).toBeLessThan(20);
    expect(sunk).toBeLessThan(10);
    expect(jolt(hips)).toBeLessThan(0.03);
    const pointing = Math.round((starts[3] + 1.2) * RATE);
    const arm = vec3.sub(joint('arm', 'right')[pointing], joint('arm', 'right', 'upper')[pointing]);
    expect(vec3.angle(arm, vec3.X)).toBeLessThan(12 * DEGREE);
  });

  it('cannot loop once it has gone somewhere else', async () => {
    await expect(acting('walk, then bow', ADULT, true)).rejects.toThrow(/cannot loop/);
  });
});

describe('a loop', () => {
  it('is one cycle, with no corner at its seam', async () => {
    const { clip, joint, slide } = await acting('march in place', ADULT, true);
    expect(clip.loop).toBe(true);
    expect(clip.duration).toBeLessThan(1.3);
    for (const side of SIDES) expect(timesOver(along(joint('leg', side), 1), 0.3)).toBe(1);
    for (const path of [joint('arm', 'left'), joint('leg', 'right', 'upper')])
      expect(jolt([path.at(-2), path[0], path[1]])).toBeLessThan(1.5 * jolt(path));
    expect(slide()).toBeLessThan(20);
  });
});

it('steps into a recorded clip and out of it, from where it ends', () => {
  const clip = captured(ADULT.figure.character, 'walk', 1);
  const bow = { layers: [{ move: ENTRIES.find(({ name }) => name === 'nod').move, speed: 1 }] };
  const { path, body, slide } = playing(ADULT, [bow, { carrier: { clip, speed: 1 }, layers: [] }, bow]);
  const hips = path(body.pelvis);
  expect(hips.at(-1)[2] - hips[0][2]).toBeGreaterThan(1.2);
  expect(jolt(hips)).toBeLessThan(0.04);
  expect(slide()).toBeLessThan(20);
});

it('takes a hand to the floor and no farther', () => {
  const down = {
    seconds: 1,
    hips: [0, -0.5, 0],
    pelvis: [0, 50, 0],
    chest: [0, 30, 0],
    rightHand: { at: 'floor', touch: 'fingertips', offset: [0.2, 0, 0.2] },
  };
  const { hand, sunk } = playing(ADULT, [{ layers: [{ move: { beats: [down], hold: 0.5 }, speed: 1 }] }]);
  expect(Math.min(...along(hand('right', Math.round(1.4 * RATE)), 1))).toBeLessThan(0.04);
  expect(sunk).toBeLessThan(15);
});

it('refuses a move that would last for minutes', async () => {
  await expect(acting('wave for 10 minutes')).rejects.toThrow(/keep it within 120 s/);
});
