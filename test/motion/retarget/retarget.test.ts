import { describe, expect, it } from 'vitest';
import { readMotion } from '../../../src/formats/motion/read.js';
import * as quat from '../../../src/math/quat.js';
import { DEGREE, range } from '../../../src/math/scalar.js';
import * as vec3 from '../../../src/math/vec3.js';
import { bySide, limbOf, SIDES, sideSign } from '../../../src/model/body.js';
import { generateClips } from '../../../src/motion/clips.js';
import { BULKY, boxCharacter, CHIBI } from '../../support/box-character.js';
import {
  ACTOR,
  acted,
  backflip,
  bare,
  bvhText,
  captured,
  cartwheel,
  limbError,
  retargeted,
  STANDING,
  seen,
} from '../../support/captures.js';
import { play } from '../playback.js';

const [builtIn] = generateClips(ACTOR, { names: ['walk'] }).clips;
const walk = captured(ACTOR, 'walk', 2.6);
const chibi = boxCharacter(CHIBI);
const fromBvh = (clip, dialect) =>
  readMotion(Buffer.from(bvhText(ACTOR.rig.skeleton, clip, dialect)), { name: 'take.bvh' });
const farthest = (a, b) =>
  range(a.length / 3).reduce((most, at) => Math.max(most, vec3.distance(vec3.read(a, at), vec3.read(b, at))), 0);

/** The most that any vertex's step changes from one frame to the next. */
function joltOf({ skins, millimetre }) {
  const coasted = (key) => skins[key + 1].map((value, at) => 2 * value - skins[key][at]);
  return Math.max(...skins.slice(2).map((skin, key) => farthest(skin, coasted(key)))) / millimetre;
}

describe('travel', () => {
  it('is scaled by the legs and kept on the root', async () => {
    const { clip } = await retargeted(chibi, bare(ACTOR, walk));
    expect(clip.travel.speed / builtIn.travel.speed).toBeCloseTo(0.26 / 0.84, 1);
    expect(seen(chibi, clip, clip.duration).at(chibi.body.root)[2]).toBeCloseTo(clip.travel.speed * clip.duration, 3);
  });

  it('is taken out on request, with the speed that holds the feet still', async () => {
    const { clip } = await retargeted(chibi, bare(ACTOR, walk), { inPlace: true });
    expect([clip.rootMotion, clip.tracks.some(({ bone }) => bone === chibi.body.root)]).toEqual([undefined, false]);
    expect(Math.abs(seen(chibi, clip, clip.duration).at(chibi.body.pelvis)[2])).toBeLessThan(0.05);
    expect(play(chibi, clip).footwork('left').slip).toBeLessThan(0.02);
  });

  it('is read from the feet of a gait on the spot, which stays there unless asked', async () => {
    const motion = bare(ACTOR, { ...builtIn, travel: undefined });
    const [{ clip }, { clip: carried }] = await Promise.all(
      [{}, { inPlace: false }].map((options) => retargeted(ACTOR, motion, options)),
    );
    expect([clip.rootMotion, carried.rootMotion, clip.loop]).toEqual([undefined, true, true]);
    expect(clip.travel.speed / builtIn.travel.speed).toBeCloseTo(1, 1);
    for (const each of [clip, carried]) expect(play(ACTOR, each).footwork('right').slip).toBeLessThan(0.02);
  });

  it('states a turn on the spot as the built-in turns do', async () => {
    const { clip } = await retargeted(chibi, bare(ACTOR, captured(ACTOR, 'turn_left')), { inPlace: true });
    expect(clip.turn / DEGREE).toBeCloseTo(90, -1);
    expect(quat.angle(seen(chibi, clip, clip.duration).turn(chibi.body.pelvis), quat.IDENTITY) / DEGREE).toBeLessThan(
      10,
    );
  });
});

describe('a loop', () => {
  it('is one stride of a longer walk, with no seam and no slip', async () => {
    const { clip } = await retargeted(chibi, bare(ACTOR, walk), { loop: true, inPlace: true });
    const { skins, footwork } = play(chibi, clip);
    expect(clip.loop).toBe(true);
    expect([1, 2]).toContainEqual(expect.closeTo(clip.duration / builtIn.duration, 1));
    expect(farthest(skins[0], skins.at(-1))).toBeLessThan(1e-4);
    for (const side of SIDES) expect(footwork(side).slip).toBeLessThan(0.02);
  });

  it('is the gesture, and not the standing before it', async () => {
    const swinging = acted(ACTOR, 5, (time) => {
      const swing = 1e-3 * Math.sin(12 * time) + (time > 2 ? 0.6 * Math.sin(5.1 * (time - 2)) : 0);
      return { arms: bySide((side) => ({ direction: [sideSign(side), swing, 0], bend: 0.3, pole: [0, 0, -1] })) };
    });
    const { clips } = await retargeted(ACTOR, bare(ACTOR, swinging), { loop: true });
    expect(clips[0].from).toBeGreaterThan(1.9);
  });

  it('is closed, with a warning, even where nothing repeats', async () => {
    const rising = acted(ACTOR, 0.5, (time) => ({
      arms: bySide((side) => ({ direction: [sideSign(side), 8 * time - 2, 0], bend: 0.3, pole: [0, 0, -1] })),
    }));
    const { clip, warnings } = await retargeted(ACTOR, bare(ACTOR, rising), { loop: true });
    const { skins } = play(ACTOR, clip);
    expect(farthest(skins[0], skins.at(-1))).toBeLessThan(1e-4);
    expect(warnings).toEqual([expect.stringContaining('does not repeat')]);
  });
});

describe.each([1, 30])('a lead of %i T-pose frames', (lead) => {
  it('is reported and kept, and dropped on request', async () => {
    const motion = await fromBvh(walk, { lead });
    const [kept, trimmed] = await Promise.all(
      [{}, { trim: true }].map((options) => retargeted(chibi, motion, options)),
    );
    const { duration } = motion.recording.clips[0];
    expect([kept.clip.duration, trimmed.clip.duration]).toEqual(
      [duration, duration - lead / 120].map((seconds) => expect.closeTo(seconds, 4)),
    );
    expect([kept.warnings, trimmed.warnings]).toEqual([[expect.stringContaining('--trim')], []]);
    const { upper, end } = limbOf(chibi.body, 'arm', 'left');
    const riseOf = ({ clip }) => vec3.direction(...[upper, end].map(seen(chibi, clip, 0).at))[1];
    expect(riseOf(kept)).toBeCloseTo(0, 1);
    expect(riseOf(trimmed)).toBeLessThan(-0.5);
  });
});

it('finds no lead in a clip that starts by standing', async () => {
  expect((await retargeted(ACTOR, bare(ACTOR, captured(ACTOR, 'jump')))).clips[0].lead).toBe(0);
});

it('tells a body that lies on the floor from one that stands along another axis', async () => {
  const pelvis = quat.fromAxisAngle(vec3.X, -Math.PI / 2);
  const lying = acted(ACTOR, 0.5, (time) => ({
    hips: [0, 0.11, 0],
    pelvis,
    head: quat.multiply(pelvis, quat.fromAxisAngle(vec3.Y, time)),
  }));
  const moving = {
    ...lying,
    tracks: [...lying.tracks, { ...lying.tracks[0], bone: 0, values: Float32Array.of(0, 0, 0, 0.01, 0, 0) }],
  };
  const { source, clip } = await retargeted(ACTOR, bare(ACTOR, moving));
  expect(source.up).toBe('+Y');
  expect(seen(ACTOR, clip, 0.2).at(ACTOR.body.head)[1]).toBeLessThan(0.25);
  expect((await retargeted(ACTOR, bare(ACTOR, moving), { motionUp: '-Z' })).source.up).toBe('-Z');
});

describe.each([
  ['an adult', {}],
  ['a chibi', CHIBI],
  ['a bulky body', BULKY],
])('on %s', (_, options) => {
  const target = boxCharacter(options);

  it.each([
    ['a backflip', backflip(), vec3.X],
    ['a cartwheel', cartwheel(), vec3.Z],
  ])('%s goes once right round, smoothly and above the floor', async (_, source, axis) => {
    const { clip } = await retargeted(target, bare(ACTOR, source));
    const turns = range(121).map((key) => seen(target, clip, (key * clip.duration) / 120).turn(target.body.pelvis));
    const steps = turns
      .slice(1)
      .map((turn, key) => quat.twistAngle(quat.multiply(turn, quat.invert(turns[key])), axis));
    expect(Math.abs(steps.reduce((a, b) => a + b)) / DEGREE).toBeCloseTo(360, -1);
    const { skins, millimetre, sunk, sliding } = play(target, clip, 60);
    expect(joltOf({ skins, millimetre })).toBeLessThan(1.25 * joltOf(play(ACTOR, source, 60)));
    expect(sunk).toBeLessThan(100);
    for (const side of SIDES)
      expect([sliding(side)[0], sliding(side).at(-1)]).toEqual([0, 0].map(() => expect.closeTo(0, 1)));
  });
});

it('stands a cartwheel on its hands', async () => {
  const target = boxCharacter({ arm: 0.62, leg: 0.75 });
  const { clip } = await retargeted(target, bare(ACTOR, cartwheel()));
  const { at } = seen(target, clip, 1.2);
  for (const side of SIDES) expect(at(limbOf(target.body, 'arm', side).end)[1]).toBeLessThan(0.16);
  expect(at(target.body.pelvis)[1]).toBeGreaterThan(1);
});

it('keeps the arms of a slim performer out of a bulky body', async () => {
  const target = boxCharacter(BULKY);
  const crossing = acted(ACTOR, 2, (time) => ({
    arms: {
      ...STANDING.arms,
      left: { direction: [0.1, -1, 0.4 * time], bend: 0.8 * time, pole: [time, 0, -1], roll: 0 },
    },
  }));
  const depthOf = (clip) => {
    const { depthIn, under } = play(target, clip, 20);
    return Math.max(
      ...[target.body.pelvis, ...target.body.spine].map((bone) =>
        depthIn(bone, under(limbOf(target.body, 'arm', 'left').lower)),
      ),
    );
  };
  const copied = { ...crossing, tracks: crossing.tracks.filter(({ path }) => path === 'rotation') };
  expect(depthOf(copied)).toBeGreaterThan(50);
  expect(depthOf((await retargeted(target, bare(ACTOR, crossing))).clip)).toBeLessThan(25);
});

it('parts thick legs that a slim performer holds together', async () => {
  const target = boxCharacter({ legRadius: 0.085 });
  const together = acted(ACTOR, 0.5, () => ({
    ...STANDING,
    legs: bySide((side) => ({ target: [0.04 * sideSign(side), 0.085, 0], pole: vec3.Z, foot: quat.IDENTITY })),
  }));
  const { at } = seen(target, (await retargeted(target, bare(ACTOR, together))).clip, 0.25);
  expect(vec3.distance(...SIDES.map((side) => at(limbOf(target.body, 'leg', side).end)))).toBeGreaterThan(0.13);
});

it('carries each finger over, whatever the hands were modelled doing', async () => {
  const target = boxCharacter({ armRise: 40, handRoll: -90, scrambled: true });
  const source = acted(ACTOR, 1, (time) => ({
    arms: bySide((side) => ({
      direction: [sideSign(side), 0, 0.5],
      bend: 0.5,
      pole: [0, 0, -1],
      roll: 0.4,
      wrist: 0.3,
      digits: { pinky: [0.5, 1.5, 2.2].map((bend) => [0, Math.cos(bend * time), Math.sin(bend * time)]) },
    })),
  }));
  const { clip, source: found } = await retargeted(target, bare(ACTOR, source));
  const aimsOf = (character, each) => {
    const { at } = seen(character, each, 1);
    return SIDES.flatMap((side) =>
      limbOf(character.body, 'arm', side).digits.flatMap(({ bones }) =>
        [0, 1].map((joint) => vec3.sub(at(bones[joint + 1]), at(bones[joint]))),
      ),
    );
  };
  const theirs = aimsOf(ACTOR, source);
  expect(found.fingers).toBe(true);
  expect(vec3.angle(theirs[1], theirs[3]) / DEGREE).toBeGreaterThan(80);
  expect(Math.max(...aimsOf(target, clip).map((aim, at) => vec3.angle(aim, theirs[at]) / DEGREE))).toBeLessThan(3);
});

it.each([1, 3, 20])('moves no skin more than a tolerance of %i mm by dropping keys', async (tolerance) => {
  const motion = bare(ACTOR, captured(ACTOR, 'wave'));
  const [whole, reduced] = await Promise.all(
    [0, tolerance].map((each) => retargeted(ACTOR, motion, { tolerance: each })),
  );
  const [exact, { skins }] = [whole, reduced].map(({ clip }) => play(ACTOR, clip));
  const error = 1000 * Math.max(...skins.map((skin, frame) => farthest(skin, exact.skins[frame])));
  expect(error).toBeLessThan(tolerance);
  expect(error).toBeGreaterThan(tolerance / 20);
  expect(reduced.clips[0].keys).toBeLessThan(0.6 * whole.clips[0].keys);
});

it('leaves a true slide sliding', async () => {
  const gliding = acted(ACTOR, 1, (time) => ({ ...STANDING, hips: [0, 0.92, 1.2 * time] }));
  const { clip } = await retargeted(ACTOR, bare(ACTOR, gliding));
  const { end } = limbOf(ACTOR.body, 'leg', 'left');
  expect([0, 1].map((time) => seen(ACTOR, clip, time).at(end)[2])).toEqual([0, 1.2].map((z) => expect.closeTo(z, 1)));
});

it('takes a single pose', async () => {
  const pose = { ...walk, duration: 0 };
  const { clip } = await retargeted(chibi, bare(ACTOR, pose));
  expect(clip.duration).toBe(0);
  expect(limbError([chibi, clip], [ACTOR, pose], ['leg'])).toBeLessThan(45);
  await expect(retargeted(chibi, bare(ACTOR, pose), { loop: true })).rejects.toThrow('too short to loop');
});

it('refuses a take of an hour', async () => {
  await expect(retargeted(chibi, bare(ACTOR, { ...walk, duration: 3600 }))).rejects.toThrow('the limit is 1,800');
});
