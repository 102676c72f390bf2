import { describe, expect, test } from 'vitest';
import { DEGREE, mean } from '../../src/math/scalar.js';
import * as vec3 from '../../src/math/vec3.js';
import { limbOf, SIDES } from '../../src/model/body.js';
import { CLIP_NAMES, Finisher, generateClips } from '../../src/motion/clips.js';
import { Figure } from '../../src/motion/figure.js';
import { gaitTake } from '../../src/motion/gait.js';
import { WALK } from '../../src/motion/gaits.js';
import { parseStyle, STYLES } from '../../src/motion/style.js';
import { swingsOf } from '../../src/motion/take.js';
import { rigAsset } from '../../src/pipeline/rig.js';
import { adult } from '../support/bodies.js';
import { BULKY, boxCharacter, CHIBI } from '../support/box-character.js';
import { play, spanOf } from './playback.js';

const GAITS = ['walk', 'jog', 'run', 'sprint', 'walk_back', 'jog_back', 'strafe_left', 'strafe_right', 'crouch_walk'];

function playAll(character, options = {}) {
  const { clips, warnings } = generateClips(character, options);
  return { warnings, of: Object.fromEntries(clips.map((clip) => [clip.name, { clip, ...play(character, clip) }])) };
}

const farthest = (a, b) => Math.max(...a.map((value, at) => Math.abs(value - b[at])));

describe.each([
  ['an adult', {}],
  ['a chibi', CHIBI],
  ['a bulky body', { ...BULKY, armRise: 50 }],
  ['a bare rig with its feet on the root', { details: false, scrambled: true, feetOnRoot: true }],
])('%s', (_, options) => {
  const character = boxCharacter(options);
  const { of, warnings } = playAll(character);
  const { pelvis } = character.body;
  /** A share of the ground speed. The chibi's jog and strafes slip by up to 1.3 %. */
  const mostSlip = options === CHIBI ? 0.015 : 0.01;
  const limb = (kind, side) => limbOf(character.body, kind, side);

  test('has eighteen clips that stay above the floor', () => {
    expect(Object.keys(of)).toHaveLength(18);
    expect(warnings).toEqual([]);
    for (const name of CLIP_NAMES) expect(of[name].sunk, name).toBeLessThan(2);
  });

  test.each(GAITS)('%s stays planted and keeps its legs apart', (name) => {
    const { footwork, depthIn, under } = of[name];
    for (const side of SIDES) {
      expect(footwork(side).slip).toBeLessThan(mostSlip);
      expect(footwork(side).duty).toBeGreaterThan(0.15);
    }
    const [left, right] = SIDES.map((side) => limb('leg', side));
    expect(depthIn(left.end, [...under(right.lower), ...under(right.end)])).toBeLessThan(0);
  });

  test('each gait is faster than the last, and goes its own way', () => {
    const speeds = ['walk', 'jog', 'run', 'sprint'].map((name) => of[name].clip.travel.speed);
    expect(speeds).toEqual(speeds.toSorted((a, b) => a - b));
    const ways = ['walk_back', 'strafe_left', 'strafe_right'].map((name) => of[name].clip.travel.direction);
    expect(ways).toEqual([
      [0, 0, -1],
      [1, 0, 0],
      [-1, 0, 0],
    ]);
  });

  test.each([
    ['turn_left', 90],
    ['turn_right', -90],
    ['turn_180', 180],
  ])('%s steps round on feet that do not slide', (name, degrees) => {
    const { clip, sliding, path, millimetre } = of[name];
    expect(clip.turn / DEGREE).toBeCloseTo(degrees);
    const across = vec3.sub(...SIDES.map((side) => path(limb('leg', side).end).at(-1)));
    expect(vec3.angle(across, [Math.cos(degrees * DEGREE), 0, -Math.sin(degrees * DEGREE)]) / DEGREE).toBeLessThan(10);
    for (const side of SIDES) {
      expect(sliding(side)).toContain(undefined);
      expect(mean(sliding(side).filter((speed) => speed !== undefined))).toBeLessThan(10 * millimetre);
    }
  });

  test('the jump dips, flies under gravity between its stated times, and gives again', () => {
    const { clip, path, sliding } = of.jump;
    const heights = path(pelvis).map(([, y]) => y);
    const step = clip.duration / (heights.length - 1);
    const [takeOff, landing] = [clip.phases.takeOff, clip.phases.landing].map((time) => Math.round(time / step));
    expect(Math.min(...heights.slice(0, takeOff))).toBeLessThan(0.95 * heights[0]);
    expect(Math.min(...heights.slice(landing))).toBeLessThan(0.95 * heights[0]);
    expect(
      sliding('left')
        .slice(takeOff + 1, landing - 1)
        .every((speed) => speed === undefined),
    ).toBe(true);
    const [middle, span] = [(takeOff + landing) >> 1, (landing - takeOff) >> 2];
    const gravity = (2 * heights[middle] - heights[middle - span] - heights[middle + span]) / (span * step) ** 2;
    expect(Math.abs(gravity - 9.81)).toBeLessThan(0.6);
  });

  test('the fall never touches down, the crouch is low, and the wave is high', () => {
    for (const side of SIDES) expect(new Set(of.fall.sliding(side))).toEqual(new Set([undefined]));
    expect(of.crouch_idle.path(pelvis)[0][1]).toBeLessThan(0.9 * of.idle.path(pelvis)[0][1]);
    const { upper, end } = limb('arm', 'right');
    expect(Math.max(...of.wave.path(end).map(([, y]) => y))).toBeGreaterThan(of.wave.path(upper)[0][1]);
  });

  test('the clips that end standing end where the idle stands', () => {
    const ankle = limb('leg', 'left').end;
    for (const name of ['jump', 'land', 'wave']) {
      for (const bone of [pelvis, ankle])
        expect(vec3.distance(of[name].path(bone).at(-1), of.idle.path(bone)[0]), name).toBeLessThan(
          8 * of.idle.millimetre,
        );
    }
  });
});

describe('root motion', () => {
  const character = boxCharacter();
  const { of } = playAll(character, { names: ['walk', 'turn_left', 'idle'], rootMotion: true });
  const { root } = character.body;

  test('carries the root by a stride, over planted feet', () => {
    const { clip, path, footwork } = of.walk;
    expect(path(root).at(-1)[2]).toBeCloseTo(clip.travel.speed * clip.duration, 4);
    expect(footwork('left').slip).toBeLessThan(0.01);
  });

  test('turns the body as a game would have', () => {
    const inPlace = playAll(character, { names: ['turn_left'] }).of.turn_left;
    expect(farthest(of.turn_left.skins.at(-1), inPlace.skins.at(-1))).toBeLessThan(1e-4);
  });

  test('leaves a standing clip alone', () => {
    expect(of.idle.clip.rootMotion).toBeUndefined();
  });
});

describe('styles', () => {
  const character = boxCharacter();
  const walks = Object.fromEntries(Object.keys(STYLES).map((style) => [style, playAll(character, { style })]));
  const speed = (style) => walks[style].of.walk.clip.travel.speed;

  test.each(Object.keys(STYLES))('%s stays planted', (style) => {
    expect(walks[style].warnings).toEqual([]);
    for (const name of GAITS) expect(walks[style].of[name].footwork('left').slip, name).toBeLessThan(0.01);
  });

  test('differ as their names say', () => {
    expect(['elderly', 'relaxed', 'neutral', 'brisk'].map(speed)).toEqual(
      ['elderly', 'relaxed', 'neutral', 'brisk'].map(speed).toSorted(),
    );
    expect(walks.child.of.walk.clip.duration).toBeLessThan(0.9 * walks.neutral.of.walk.clip.duration);
    const sway = (style) => spanOf(walks[style].of.walk.path(character.body.pelvis).map(([x]) => x));
    expect(sway('heavy')).toBeGreaterThan(1.4 * sway('neutral'));
    const stoop = (style) => walks[style].of.idle.path(character.body.head)[0][2];
    expect(stoop('elderly')).toBeGreaterThan(stoop('neutral') + 0.06);
  });

  test('are read with their parameters', () => {
    expect(parseStyle('Heavy, pace=1.1')).toEqual({ ...STYLES.heavy, pace: 1.1 });
  });

  test.each([
    ['jaunty', /no style named "jaunty".*brisk/],
    ['speed=2', /no parameter "speed".*pace/],
    ['pace=9', /pace must be from/],
    ['lean=', /lean must be from/],
  ])('refuse "%s"', (text, cause) => {
    expect(() => parseStyle(text)).toThrow(cause);
  });
});

test('thick limbs get tighter joint limits, which the sprint keeps', async () => {
  const [slim, thick] = await Promise.all(
    [0, 1].map(async (fat) => (await rigAsset({ mesh: adult({ fat }).mesh, clips: [] })).character),
  );
  const [loose, tight] = [slim, thick].map((character) => new Figure(character).limits);
  expect(tight.knee).toBeLessThan(loose.knee);
  expect(tight.elbow).toBeLessThan(loose.elbow);
  const { sprint } = playAll(thick, { names: ['sprint'] }).of;
  expect(Math.max(...sprint.knees('left'))).toBeLessThan(tight.knee / DEGREE + 5);
});

test('a foot that would swing through the other leg goes round it', () => {
  const character = boxCharacter();
  const figure = new Figure(character);
  const take = gaitTake(figure, WALK);
  for (const swing of swingsOf(take, 'right')) {
    for (const [key, { legs }] of swing.entries())
      legs.right.target = vec3.addScaled(
        legs.right.target,
        vec3.X,
        0.09 * Math.sin((Math.PI * key) / (swing.length - 1)) ** 4,
      );
  }
  const [left, right] = SIDES.map((side) => limbOf(character.body, 'leg', side));
  const depthOf = (finisher) => {
    const { depthIn, under } = play(character, finisher.finish('walk', structuredClone(take)).clip);
    return depthIn(left.lower, under(right.end));
  };
  expect(depthOf(Object.assign(new Finisher(figure), { legRoom: { clear() {} } }))).toBeGreaterThan(20);
  expect(depthOf(new Finisher(figure))).toBeLessThan(0);
});

test('arms that would reach the floor are bent to clear it', () => {
  const { of } = playAll(boxCharacter({ arm: 1.05 }), { names: ['idle', 'crouch_walk', 'jump'] });
  for (const { sunk } of Object.values(of)) expect(sunk).toBeLessThan(2);
});
