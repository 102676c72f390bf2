import { describe, expect, it } from 'vitest';
import { boundsOf, extentOf } from '../../../src/math/bounds.js';
import * as mat4 from '../../../src/math/mat4.js';
import { mean } from '../../../src/math/scalar.js';
import * as vec3 from '../../../src/math/vec3.js';
import { limbsOf } from '../../../src/model/body.js';
import { samplePose } from '../../../src/model/clip.js';
import { jointPosition, worldMatrices } from '../../../src/model/skeleton.js';
import { generateClips } from '../../../src/motion/clips.js';
import { animated } from '../../support/creatures.js';
import { correlation, play, spanOf } from '../playback.js';

const widthOf = (skin) => extentOf(boundsOf(skin))[0];
const gapBetween = (a, b) => a.reduce((most, value, at) => Math.max(most, Math.abs(value - b[at])), 0);

/** The share of a stride at which each foot comes down. */
function touchDowns({ phases, duration }) {
  return phases.contacts.map((spans) => (spans.length > 1 ? spans[1][0] : spans[0][0]) / duration);
}

describe.each([
  ['beast', ['walk', 'trot', 'gallop']],
  ['lizard', ['walk', 'trot', 'gallop']],
  ['raptor', ['walk', 'run']],
  ['ant', ['walk_wave', 'walk', 'run']],
  ['bird', ['walk', 'run']],
  ['rabbit', ['hop', 'bound']],
])('a %s', (kind, gaits) => {
  it.each(gaits)('sweeps every planted foot at the speed of its %s, in a closed loop', async (name) => {
    const { character, clip } = await animated(kind);
    const played = play(character, clip(name), 2 * 60);
    for (const leg of limbsOf(character.body, 'leg')) {
      const { slip, duty } = played.footwork(leg);
      expect(slip).toBeLessThan(0.05);
      expect(duty).toBeGreaterThan(0.1);
      expect(duty).toBeLessThan(0.9);
    }
    expect(gapBetween(played.skins[0], played.skins.at(-1))).toBeLessThan(1e-5);
  });

  it('states its gaits from the slowest', async () => {
    const { abilities, clip } = await animated(kind);
    const speeds = gaits.map((name) => clip(name).travel.speed);
    expect(abilities.gaits.map(({ speed }) => speed)).toEqual(speeds);
    expect(speeds).toEqual(speeds.toSorted((a, b) => a - b));
  });

  it('stays above the floor in every clip', async () => {
    const { character, clips } = await animated(kind);
    const size = Math.max(...extentOf(boundsOf(character.mesh.positions)));
    for (const clip of clips.filter(({ layer }) => !layer)) {
      const { sunk, millimetre } = play(character, clip, 12 / clip.duration);
      expect((sunk * millimetre) / size, clip.name).toBeLessThan(0.005);
    }
  });

  it('jumps from standing to standing, and crouches lower than it stands', async () => {
    const { character, clip } = await animated(kind);
    const { pelvis } = character.body;
    const [jump, idle, crouch] = ['jump', 'idle', 'crouch'].map((name) =>
      play(character, clip(name), 20 / clip(name).duration),
    );
    expect(Math.max(...jump.skins.map((skin) => boundsOf(skin).min[1]))).toBeGreaterThan(50 * jump.millimetre);
    expect(gapBetween(jump.skins[0], jump.skins.at(-1))).toBeLessThan(10 * jump.millimetre);
    expect(clip('jump').phases.takeOff).toBeLessThan(clip('jump').phases.landing);
    expect(crouch.path(pelvis)[0][1]).toBeLessThan(idle.path(pelvis)[0][1] - 10 * idle.millimetre);
  });
});

it('walks four legs in lateral sequence, trots them in diagonal pairs, and gallops with a moment in the air', async () => {
  const { clip } = await animated('beast');
  const [leftFore, rightFore, leftHind, rightHind] = touchDowns(clip('walk'));
  expect([leftHind, leftFore, rightHind, rightFore]).toEqual(
    [0, 0.25, 0.5, 0.75].map((share) => expect.closeTo(share, 1)),
  );
  expect(touchDowns(clip('trot'))).toEqual([0, 0.5, 0.5, 0].map((share) => expect.closeTo(share, 2)));
  const { phases, duration } = clip('gallop');
  expect(Math.max(...phases.contacts.flat(2))).toBeLessThan(0.9 * duration);
});

it('stands six legs on two tripods, and lifts them nearly one by one in a wave', async () => {
  const { clip } = await animated('ant');
  expect(touchDowns(clip('walk'))).toEqual([0, 0.5, 0.5, 0, 0, 0.5].map((share) => expect.closeTo(share, 2)));
  expect(new Set(touchDowns(clip('walk_wave')).map((share) => share.toFixed(1))).size).toBe(6);
});

it('turns on feet that stand still, and swings its tail in a walk', async () => {
  const { character, clip } = await animated('beast');
  expect(clip('turn_left').turn).toBeGreaterThan(0.2);
  expect(clip('turn_right').turn).toBe(-clip('turn_left').turn);
  const turning = play(character, clip('turn_left'), 60);
  for (const leg of limbsOf(character.body, 'leg'))
    expect(mean(turning.sliding(leg).filter((speed) => speed !== undefined))).toBeLessThan(5 * turning.millimetre);
  const tip = play(character, clip('walk'), 20).path(character.body.tail.at(-1));
  expect(spanOf(tip.map(([x]) => x))).toBeGreaterThan(20 * turning.millimetre);
});

it('carries the travel on the root when asked, and refuses what is not its own', async () => {
  const { character } = await animated('beast');
  const [walk] = generateClips(character, { names: ['walk'], rootMotion: true }).clips;
  const { skeleton } = character.rig;
  const root = jointPosition(worldMatrices(skeleton, samplePose(skeleton, walk, walk.duration)), character.body.root);
  expect(root[2]).toBeCloseTo(walk.travel.speed * walk.duration, 4);
  expect(() => generateClips(character, { names: ['wave'] })).toThrow(/choose from idle, walk, trot/);
  expect(() => generateClips(character, { style: 'heavy' })).toThrow(/leave out --style/);
});

it("unfolds a hopper's hind legs, and joins its launch, flight and landing", async () => {
  const { character, clip, abilities } = await animated('rabbit');
  const [launch, air, land] = ['jump_launch', 'jump_air', 'jump_land'].map((name) => play(character, clip(name), 30));
  const { upper, end } = limbsOf(character.body, 'leg').at(-1);
  const reach = (frame) => vec3.distance(launch.path(upper).at(frame), launch.path(end).at(frame));
  expect(reach(-1)).toBeGreaterThan(1.8 * reach(0));
  expect(gapBetween(launch.skins.at(-1), air.skins[0])).toBeLessThan(30 * air.millimetre);
  expect(gapBetween(air.skins.at(-1), land.skins[0])).toBeLessThan(30 * air.millimetre);
  expect(abilities.hop.launchSpeed).toBeGreaterThan(abilities.hop.speed);
});

describe('wings', () => {
  it('are folded on the ground and spread in the air', async () => {
    const { character, clip, abilities } = await animated('bird');
    const span = widthOf(character.mesh.positions);
    const widthAt = (name, frame) =>
      widthOf(play(character, clip(name), 2 / clip(name).duration).skins.at(frame)) / span;
    expect(abilities.flight.span / span).toBeCloseTo(1, 0);
    for (const name of ['idle', 'walk', 'spread', 'take_off']) expect(widthAt(name, 0), name).toBeLessThan(0.4);
    for (const name of ['glide', 'spread']) expect(widthAt(name, -1), name).toBeGreaterThan(0.85);
    expect(widthAt('dive', 0)).toBeLessThan(0.75);
  });

  it('beat together, down for longer than up, at the rate that their size asks', async () => {
    const { character, clip, abilities } = await animated('bird');
    const { mass, span, area, wingbeat } = abilities.flight;
    const pennycuick = (1.08 * mass ** (1 / 3) * 9.81 ** 0.5) / (span * area ** 0.25 * 1.225 ** (1 / 3));
    expect(wingbeat / pennycuick).toBeCloseTo(1, 0);
    const played = play(character, clip('flap'), 100 * wingbeat);
    const [left, right] = limbsOf(character.body, 'wing').map(({ upper, lower }) =>
      played.path(lower).map((elbow, frame) => elbow[1] - played.path(upper)[frame][1]),
    );
    expect(correlation(left, right)).toBeGreaterThan(0.99);
    expect(left.filter((height, frame) => height < left[frame - 1]).length).toBeGreaterThan(50);
  });

  it('take off into the first frame of the beat, and land from it into standing', async () => {
    const { character, clip } = await animated('bird');
    const [flap, takeOff, land] = ['flap', 'take_off', 'land'].map((name) =>
      play(character, clip(name), 1 / clip(name).duration),
    );
    expect(gapBetween(takeOff.skins[1], flap.skins[0])).toBeLessThan(20 * flap.millimetre);
    expect(gapBetween(land.skins[0], flap.skins[0])).toBeLessThan(20 * flap.millimetre);
    expect(gapBetween(land.skins[1], takeOff.skins[0])).toBeLessThan(20 * flap.millimetre);
  });
});

describe('a maw', () => {
  it('has clips that move only its own bones', async () => {
    const { character, clips } = await animated('raptor');
    const { jaw, throat, tongue } = character.body.maw;
    const layers = clips.filter(({ layer }) => layer);
    expect(layers.map(({ name }) => name)).toEqual(['gape', 'bite', 'roar', 'breath', 'swallow']);
    expect(new Set(layers.flatMap(({ tracks }) => tracks.map(({ bone }) => bone)))).toEqual(
      new Set([jaw, throat, tongue]),
    );
    const others = clips.filter(({ layer }) => !layer).flatMap(({ tracks }) => tracks);
    expect(others.filter(({ bone }) => bone === jaw)).toEqual([]);
  });

  it('drops the chin and leaves the snout where it is', async () => {
    const { character, clip } = await animated('raptor');
    const { skins, under, millimetre } = play(character, clip('gape'), 2 / clip('gape').duration);
    const { head, maw } = character.body;
    const jaw = under(maw.jaw);
    const foremost = (vertices) => vertices.reduce((a, b) => (skins[0][3 * b + 2] > skins[0][3 * a + 2] ? b : a));
    const dropOf = (vertex) => (skins[0][3 * vertex + 1] - skins[1][3 * vertex + 1]) / millimetre;
    expect(dropOf(foremost(jaw))).toBeGreaterThan(60);
    expect(Math.abs(dropOf(foremost(under(head).filter((vertex) => !jaw.includes(vertex)))))).toBeLessThan(3);
  });

  it('is not made up where the lips are closed', async () => {
    expect((await animated('rabbit')).character.body.maw).toBeUndefined();
  });
});

it('carries arms that are modelled out to the sides before its chest, and leaves posed ones as they are', async () => {
  const { character } = await animated('raptor');
  const { skeleton } = character.rig;
  const { upper, lower, end } = limbsOf(character.body, 'arm').find(({ side }) => side === 'left');
  const wayOfArm = (bones, pose?) => {
    const worlds = worldMatrices(bones, pose);
    return vec3.direction(jointPosition(worlds, upper), jointPosition(worlds, end));
  };
  const idling = (bones) => {
    const [idle] = generateClips(
      { ...character, rig: { ...character.rig, skeleton: bones } },
      { names: ['idle'] },
    ).clips;
    return wayOfArm(bones, samplePose(bones, idle, 0));
  };
  const worlds = worldMatrices(skeleton);
  const spread = structuredClone(skeleton);
  for (const bone of [lower, end]) {
    const outwards = mat4.transformVector(mat4.invert(mat4.read(worlds, skeleton.parents[bone])), [0.1, 0, 0]);
    vec3.write(spread.rest.translations, bone, outwards);
  }
  expect(wayOfArm(spread)[0]).toBeCloseTo(1);
  const [aside, up, ahead] = idling(spread);
  expect([aside < 0.5, up < -0.2, ahead > 0.5]).toEqual([true, true, true]);
  expect(vec3.angle(idling(skeleton), wayOfArm(skeleton))).toBeLessThan(0.2);
});
