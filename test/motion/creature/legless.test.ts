import { describe, expect, it } from 'vitest';
import { boundsOf, extentOf } from '../../../src/math/bounds.js';
import * as polyline from '../../../src/math/polyline.js';
import { mean } from '../../../src/math/scalar.js';
import * as vec3 from '../../../src/math/vec3.js';
import { limbsOf } from '../../../src/model/body.js';
import { animated } from '../../support/creatures.js';
import { play, spanOf } from '../playback.js';

const FRAMES = 40;
const played = (character, clip) => play(character, clip, FRAMES / clip.duration);
const peakOf = (values) => values.indexOf(Math.max(...values)) / FRAMES;
const outOf = ([x, , z]) => Math.hypot(x, z);

describe.each([
  ['fish', 0, 1],
  ['whale', 1, 0],
])('a %s', (kind, across, still) => {
  it('sends a growing wave to its tail, in its own plane, at a Strouhal number that swimmers have', async () => {
    const { character, clip, abilities } = await animated(kind);
    const { path } = played(character, clip('swim'));
    const { tail } = character.body;
    const [middle, tip] = [tail[2], tail.at(-1) + 1].map((bone) => path(bone).map((point) => point[across]));
    expect(spanOf(tip)).toBeGreaterThan(1.5 * spanOf(middle));
    expect(spanOf(path(tail.at(-1)).map((point) => point[still]))).toBeLessThan(0.02 * spanOf(tip));
    const lag = (peakOf(tip) - peakOf(middle) + 1) % 1;
    expect(lag).toBeGreaterThan(0.1);
    expect(lag).toBeLessThan(0.5);
    const strouhal = spanOf(tip) / (clip('swim').duration * clip('swim').travel.speed);
    expect(strouhal).toBeGreaterThan(0.2);
    expect(strouhal).toBeLessThan(0.4);
    expect(abilities.swim).toMatchObject({
      mode: kind === 'whale' ? 'flukes' : 'fish',
      cruiseSpeed: clip('swim').travel.speed,
    });
  });

  it('has every clip of a swimmer', async () => {
    const { clips } = await animated(kind);
    expect(clips.map(({ name }) => name).join(' ')).toBe(
      'idle swim sprint glide hover turn_left turn_right escape brake gape bite swallow engulf purge',
    );
  });
});

it.each(['snake', 'curved-snake', 'reared-snake'])(
  'slides a %s along its own track, flat on the floor',
  async (kind) => {
    const { character, clip, abilities } = await animated(kind);
    const { travel, duration } = clip('slither');
    const { path, skins } = played(character, clip('slither'));
    const { pelvis, tail } = character.body;
    const { length } = abilities.slither;
    const overGround = (bone, laps = 0) =>
      path(bone).map(([x, , z], frame) => [x, 0, z + travel.speed * duration * (laps + frame / FRAMES)]);
    const track = [-2, -1, 0].flatMap((lap) => overGround(pelvis, lap).slice(1));
    const offTrack = overGround(tail[6]).map((point) =>
      vec3.distance(point, polyline.pointAt(track, polyline.arcNearest(track, point))),
    );
    expect(Math.max(...offTrack)).toBeLessThan(0.005 * length);
    expect(spanOf(track.map(([x]) => x))).toBeGreaterThan(0.1 * length);
    const { min, max } = boundsOf(skins[7]);
    expect(Math.abs(min[1])).toBeLessThan(0.01 * length);
    expect(max[1]).toBeLessThan(0.14 * length);
  },
);

it('pulses a bell quickly shut and slowly open, and lets its tentacles hang', async () => {
  const { character, clip, abilities } = await animated('jellyfish');
  const { path } = played(character, clip('pulse'));
  const margin = path(limbsOf(character.body, 'fin')[0].end + 1).map(outOf);
  expect(Math.min(...margin) / Math.max(...margin)).toBeLessThan(0.85);
  expect(peakOf(margin.map((out) => -out))).toBeGreaterThan(0.3);
  expect(peakOf(margin.map((out) => -out))).toBeLessThan(0.48);
  for (const { upper, end } of limbsOf(character.body, 'tentacle'))
    expect(Math.min(...path(end + 1).map(outOf))).toBeGreaterThan(0.4 * outOf(path(upper)[0]));
  const { diameter, pulseRate, speed } = abilities.radial;
  expect(pulseRate).toBeCloseTo(0.41 * (diameter / 0.1) ** -0.62, 2);
  expect(clip('swim').travel).toEqual({ speed, direction: [0, 1, 0] });
});

it.each([
  ['row', 1],
  ['row_back', -1],
])("sweeps a brittle star's side arms along the floor at the speed of its %s", async (name, way) => {
  const { character, clip } = await animated('brittle-star');
  const { path } = played(character, clip(name));
  const tips = limbsOf(character.body, 'tentacle').map(({ end }) => path(end + 1));
  const oar = tips.reduce((a, b) => (Math.abs(b[10][0]) > Math.abs(a[10][0]) ? b : a));
  const speed = (oar[2][2] - oar[18][2]) / ((16 / FRAMES) * clip(name).duration);
  expect((way * speed) / clip(name).travel.speed).toBeCloseTo(1, 0);
  expect(clip(name).travel.direction).toEqual([0, 0, way]);
  expect(oar[31][1]).toBeGreaterThan(2 * oar[10][1]);
});

it('crawls a sea star at its true, slow speed', async () => {
  const { character, clip } = await animated('sea-star');
  expect(clip('crawl').travel.speed).toBe(0.001);
  const { skins, sunk } = played(character, clip('crawl'));
  expect(spanOf(skins.map((skin) => extentOf(boundsOf(skin))[0]))).toBeGreaterThan(0.005);
  expect(sunk).toBeLessThan(20);
});

it("draws an anemone's tentacles in, and sways them on a foot that stays", async () => {
  const { character, clip } = await animated('anemone');
  const tentacles = limbsOf(character.body, 'tentacle');
  const [retract, sway] = ['retract', 'sway'].map((name) => played(character, clip(name)));
  const spread = (frame) => mean(tentacles.map(({ end }) => outOf(retract.path(end + 1).at(frame))));
  expect(spread(-1)).toBeLessThan(0.4 * spread(0));
  expect(spanOf(sway.path(tentacles[0].end).map(([x]) => x))).toBeGreaterThan(0.1 * spread(0));
  expect(spanOf(sway.path(character.body.pelvis).map(([x]) => x))).toBe(0);
});
