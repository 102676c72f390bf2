import { describe, expect, test } from 'vitest';
import { DEGREE } from '../../src/math/scalar.js';
import * as vec3 from '../../src/math/vec3.js';
import { limbOf, SIDES } from '../../src/model/body.js';
import { generateClips, generateClipsTask } from '../../src/motion/clips.js';
import { Figure } from '../../src/motion/figure.js';
import { gaitTake } from '../../src/motion/gait.js';
import { WALK } from '../../src/motion/gaits.js';
import { ADULT, BULKY, boxCharacter, CHIBI } from '../support/box-character.js';
import { correlation, play, spanOf } from './playback.js';

const BODIES = {
  'an adult in a T-pose': {},
  'a chibi in big boots': CHIBI,
  'a bulky body in an A-pose': { ...BULKY, armRise: 50 },
  'a crouched, splay-footed rest pose': { armRise: 15, elbowBend: 40, kneeBend: 35, toeOut: 25 },
  'a bare, scaled rig with its feet on the root': {
    details: false,
    scrambled: true,
    feetOnRoot: true,
    armatureScale: 0.01,
  },
};

describe.each(Object.entries(BODIES))('%s', (_, options) => {
  const character = boxCharacter(options);
  const { clips, warnings } = generateClips(character, { names: ['idle', 'walk', 'run'] });
  const [idle, walk, run] = clips.map((clip) => play(character, clip));
  const limb = (kind, side) => limbOf(character.body, kind, side);

  test('clips start at 0 and end exactly as they began', () => {
    expect(clips.map(({ name }) => name)).toEqual(['idle', 'walk', 'run']);
    expect(warnings).toEqual([]);
    for (const { tracks, duration } of clips)
      for (const { times } of tracks) expect([times[0], times.at(-1)]).toEqual([0, Math.fround(duration)]);
    for (const { skins, millimetre } of [idle, walk, run])
      expect(Math.max(...skins[0].map((value, at) => Math.abs(value - skins.at(-1)[at])))).toBeLessThan(
        0.01 * millimetre,
      );
  });

  test.each(SIDES)('the %s foot slips under a hundredth of the ground speed', (side) => {
    expect(walk.footwork(side).slip).toBeLessThan(0.01);
    expect(run.footwork(side).slip).toBeLessThan(0.01);
    expect(walk.footwork(side).duty).toBeGreaterThan(0.55);
    expect(run.footwork(side).duty).toBeGreaterThan(0.22);
  });

  test('nothing sinks 2 mm into the floor', () => {
    for (const { sunk } of [idle, walk, run]) expect(sunk).toBeLessThan(2);
  });

  test('the walk always has a foot down, and the run flies', () => {
    const flight = ({ sliding }) => {
      const [left, right] = SIDES.map(sliding);
      return left.filter((speed, at) => speed === undefined && right[at] === undefined).length / left.length;
    };
    expect(flight(walk)).toBe(0);
    expect(flight(run)).toBeGreaterThan(0.2);
  });

  test('knees vault and swing in the walk, fold in the run, and never lock or snap', () => {
    const [walking, running] = [walk.knees('left'), run.knees('left')];
    expect(Math.min(...walking)).toBeLessThan(16);
    expect(Math.max(...walking)).toBeGreaterThan(55);
    expect(Math.max(...walking)).toBeLessThan(80);
    expect(Math.max(...running)).toBeGreaterThan(95);
    expect(Math.min(...walking, ...running, ...idle.knees('left'))).toBeGreaterThan(4);
    const changesOfSpeed = walking.slice(2).map((bend, at) => Math.abs(bend - 2 * walking[at + 1] + walking[at]));
    expect(Math.max(...changesOfSpeed)).toBeLessThan(8);
  });

  test.each(SIDES)('the %s hand swings against its own foot', (side) => {
    for (const { path } of [walk, run]) {
      const [hand, foot] = ['arm', 'leg'].map((kind) => path(limb(kind, side).end).map((point) => point[2]));
      expect(correlation(hand, foot)).toBeLessThan(-0.85);
    }
  });

  test('forearms stay out of the trunk and thighs, and the legs out of each other', () => {
    const { pelvis, spine } = character.body;
    for (const { under, depthIn } of [idle, walk, run]) {
      for (const bone of [pelvis, ...spine]) expect(depthIn(bone, under(limb('arm', 'left').lower))).toBeLessThan(15);
      // Boxes round a slanted bone are loose, so these hold only for legs that are modelled straight.
      if (options.kneeBend) continue;
      const [left, right] = SIDES.map((side) => limb('leg', side));
      expect(depthIn(left.upper, under(limb('arm', 'left').end))).toBeLessThan(0);
      for (const bone of [left.lower, left.end])
        expect(depthIn(bone, [...under(right.lower), ...under(right.end)])).toBeLessThan(0);
    }
  });

  test('the idle sways over feet that stand still', () => {
    expect(spanOf(idle.path(character.body.pelvis).map(([x]) => x))).toBeGreaterThan(10 * idle.millimetre);
    for (const side of SIDES) {
      expect(idle.sliding(side)).not.toContain(undefined);
      const ankle = idle.path(limb('leg', side).end);
      expect(Math.max(...ankle.map((point) => vec3.distance(point, ankle[0])))).toBeLessThan(2 * idle.millimetre);
    }
  });
});

test('an adult walks and runs at human speeds and cadences', () => {
  const [walk, run] = generateClips(boxCharacter(), { names: ['walk', 'run'] }).clips;
  expect(walk.travel.speed).toBeCloseTo(1.3, 1);
  expect(walk.duration).toBeCloseTo(1.07, 1);
  expect(run.travel.speed).toBeCloseTo(3.5, 0);
  expect(run.duration).toBeCloseTo(0.73, 1);
});

test('a body a quarter the size goes half as fast, with twice the cadence', () => {
  const lengths = Object.entries(ADULT).filter(([, value]) => typeof value === 'number' && value > 0 && value < 1);
  const small = boxCharacter(Object.fromEntries(lengths.map(([name, value]) => [name, value / 4])));
  const [adult, quarter] = [boxCharacter(), small].map((body) => generateClips(body, { names: ['walk'] }).clips[0]);
  expect(quarter.travel.speed / adult.travel.speed).toBeCloseTo(0.5, 1);
  expect(quarter.duration / adult.duration).toBeCloseTo(0.5, 1);
  expect(play(small, quarter, 134).footwork('left').slip).toBeLessThan(0.01);
});

test('arms hang close on a slim body and further out on a wide one', () => {
  const spread = (options) => {
    const character = boxCharacter(options);
    const { path } = play(character, generateClips(character, { names: ['idle'] }).clips[0], 1);
    const { upper, lower } = limbOf(character.body, 'arm', 'left');
    return Math.asin(vec3.direction(path(upper)[0], path(lower)[0])[0]) / DEGREE;
  };
  expect(spread({})).toBeLessThan(12);
  expect(spread({ halfTrunk: 0.24 })).toBeGreaterThan(20);
});

test('the slip measure notices a wrong ground speed', () => {
  const character = boxCharacter();
  const [walk] = generateClips(character, { names: ['walk'] }).clips;
  const hurried = { ...walk, travel: { ...walk.travel, speed: walk.travel.speed / 0.9 } };
  expect(play(character, hurried).footwork('left').slip).toBeCloseTo(0.1, 2);
});

test('a clip made alone, from a copy of the character, is the same as one made with the others', () => {
  const character = boxCharacter();
  const alone = generateClipsTask.run(structuredClone({ character, names: ['run'] }));
  expect(alone.clips).toEqual([generateClips(character).clips[3]]);
});

test('a hem that dips under the floor earns a warning', () => {
  const character = boxCharacter();
  character.mesh.positions.set([0, 0, -0.3], 0);
  expect(generateClips(character, { names: ['run'] }).warnings).toEqual([
    expect.stringMatching(/^run: .* under the floor/),
  ]);
});

test('a trunk that the arms cannot clear earns a warning', () => {
  const { warnings } = generateClips(boxCharacter({ halfTrunk: 0.6 }), { names: ['idle'] });
  expect(warnings).toEqual([expect.stringMatching(/^idle: .* too wide for the arms/)]);
});

test('bad input names its cause', () => {
  const character = boxCharacter({ details: false });
  expect(() => generateClips(character, { names: ['moonwalk'] })).toThrow(/"moonwalk".*idle, walk, jog/);
  expect(() => gaitTake(new Figure(character), { ...WALK, duty: 1 })).toThrow(/duty/);
  const { lower, end } = limbOf(character.body, 'leg', 'right');
  character.rig.skin.joints = character.rig.skin.joints.map((bone) => (bone === end ? lower : bone));
  expect(() => generateClips(character)).toThrow(/no skin follows the right foot/);
});
