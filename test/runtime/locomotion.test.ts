// The controller's simulation, without a renderer.
import { describe, expect, it } from 'vitest';
import { DEGREE, range, sum } from '../../src/math/scalar.js';
import { Locomotion } from '../../src/runtime/locomotion.js';
import { BIRD, DOG, FISH, HARE, JELLY, PERSON, ROCK, SNAKE, STAR } from './manifests.js';

/** The frames of some seconds with an intent. */
function drive(body, seconds, intent = {}, rate = 60) {
  Object.assign(body.intent, intent);
  return range(Math.round(seconds * rate)).map(() => body.advance(1 / rate));
}

const settled = (body, intent, seconds = 3) => drive(body, seconds, intent).at(-1);
const ahead = (speed) => ({ velocity: [0, 0, speed] });
const leader = ({ clips }) => clips.toSorted((a, b) => b.weight - a.weight)[0].name;
const leaders = (frames) => frames.map(leader).filter((name, at, all) => name !== all[at - 1]);
const clipOf = (manifest, name) => manifest.clips.find((clip) => clip.name === name);
const stateOf = (frame, name) => frame.clips.find((clip) => clip.name === name);

/** The velocity at which the blended clips' feet sweep over the next frame, in the body's space. */
function sweep(manifest, body) {
  const [first, second] = drive(body, 2 / 60);
  return [0, 1, 2].map((axis) =>
    sum(
      second.clips.map(({ name, time, weight }) => {
        const { speed, direction, duration } = clipOf(manifest, name);
        return weight * speed * direction[axis] * ((time - stateOf(first, name).time + duration) % duration) * 60;
      }),
    ),
  );
}

const near = (values, digits = 3) => values.map((value) => expect.closeTo(value, digits));

describe('the ladder', () => {
  it.each([
    ['a person', PERSON, ['walk', 'jog', 'run', 'sprint']],
    ['a dog', DOG, ['walk', 'trot', 'gallop']],
    ['a hare', HARE, ['hop', 'bound']],
    ['a snake', SNAKE, ['slither', 'sprint']],
    ['a sea star', STAR, ['crawl', 'walk']],
    ['a fish', FISH, ['swim', 'sprint']],
  ])('takes %s up and down, with playback matched to speed', (_, manifest, names) => {
    const body = new Locomotion(manifest);
    expect(body.gaits.map(({ name }) => name)).toEqual(names);
    for (const { name, speed } of [...body.gaits, ...body.gaits.toReversed()]) {
      expect(settled(body, ahead(1.05 * speed), 5).clips).toMatchObject([{ name, weight: 1 }]);
      expect(sweep(manifest, body)[2] / speed).toBeCloseTo(1.05, 5);
    }
    expect(leader(settled(body, ahead(0), 5))).toBe('idle');
  });

  it('keeps its gait near a change, whichever side it came from', () => {
    const [body, change] = [new Locomotion(PERSON), Math.sqrt(1.3 * 2.5)];
    const gaits = [1.07, 1.09, 0.93, 0.91].map((share) => leader(settled(body, ahead(share * change))));
    expect(gaits).toEqual(['walk', 'jog', 'jog', 'walk']);
  });

  it('holds mid-stance together through a cross-fade, and the weights to a sum of 1', () => {
    const body = new Locomotion(PERSON);
    settled(body, ahead(1.3));
    const frames = drive(body, 1, ahead(2.5), 144);
    const fading = frames.filter(({ clips }) => clips.length === 2);
    expect(fading.length).toBeGreaterThan(10);
    for (const frame of fading) {
      const gap = stateOf(frame, 'walk').time / 1 - 0.3 - (stateOf(frame, 'jog').time / 0.75 - 0.5);
      expect(gap - Math.round(gap)).toBeCloseTo(0, 6);
      expect(sum(frame.clips.map(({ weight }) => weight))).toBeCloseTo(1, 9);
    }
  });

  it('counts the strides of a capture that holds two', () => {
    const contacts = [
      [
        [0, 0.2],
        [0.5, 0.7],
      ],
      [
        [0.25, 0.45],
        [0.75, 0.95],
      ],
    ];
    const manifest = {
      ...PERSON,
      clips: PERSON.clips.map((clip) => (clip.name === 'jog' ? { ...clip, duration: 1.5, contacts } : clip)),
    };
    const body = new Locomotion(manifest);
    settled(body, ahead(1.3));
    const frame = drive(body, 1, ahead(2.5)).findLast(({ clips }) => clips.length === 2);
    const gap = stateOf(frame, 'walk').time - 0.3 - (stateOf(frame, 'jog').time / 0.75 - 0.2);
    expect(gap - Math.round(gap)).toBeCloseTo(0, 6);
  });

  it('shortens its steps at a creep, and goes no faster than its top gait can play', () => {
    const body = new Locomotion(PERSON);
    expect(stateOf(settled(body, ahead(0.39)), 'walk').weight).toBeCloseTo(0.5);
    expect(sweep(PERSON, body)).toEqual(near([0, 0, 0.39]));
    settled(body, ahead(100));
    expect(body.velocity).toEqual(near([0, 0, 7.5]));
  });

  it('scales its speeds with its size', () => {
    const body = new Locomotion(PERSON, { scale: 2 });
    expect(leader(settled(body, ahead(2.6)))).toBe('walk');
    expect(sweep(PERSON, body)[2]).toBeCloseTo(1.3);
  });

  it('leaves a prop where it is', () => {
    expect(settled(new Locomotion(ROCK), ahead(1))).toMatchObject({ position: [0, 0, 0], clips: [] });
  });
});

describe('the fixed step', () => {
  const script = (rate) => {
    const body = new Locomotion(PERSON, { ground: (x, z) => 0.2 * Math.sin(x) * Math.cos(z) });
    const first = drive(body, 2, { velocity: [3, 0, 1] }, rate);
    body.jump();
    return [...first, ...drive(body, 2, { velocity: [-6, 0, 0] }, rate), ...drive(body, 2, ahead(0), rate)];
  };

  it.each([30, 120, 240])('gives the same path and clips at %i Hz as at 60', (rate) => {
    const [usual, other] = [script(60), script(rate)];
    for (const thirtieth of range(180)) {
      const [a, b] = [usual[2 * thirtieth + 1], other[((thirtieth + 1) * rate) / 30 - 1]];
      expect(b.position).toEqual(near(a.position, 9));
      const timesOf = ({ clips }) => sum(clips.map(({ weight, time }) => weight * Math.min(time, 0.1) ** 2));
      expect(timesOf(b)).toBeCloseTo(timesOf(a), 6);
    }
  });

  it('moves evenly on a display that is out of step with it', () => {
    const body = new Locomotion(PERSON);
    settled(body, ahead(3));
    const places = drive(body, 1, {}, 144).map(({ position }) => position[2]);
    for (const at of range(143)) expect(144 * (places[at + 1] - places[at])).toBeCloseTo(3, 6);
  });
});

describe('steering', () => {
  it('turns to face the way that it goes, and leans into the turn', () => {
    const body = new Locomotion(PERSON);
    settled(body, ahead(3));
    const frames = drive(body, 2, { velocity: [3, 0, 0] });
    expect(frames.at(-1).heading).toBeCloseTo(Math.PI / 2);
    expect(frames[15].roll).toBeGreaterThan(3 * DEGREE);
  });

  it.each([
    [[0.8, 0, 0], 'strafe_left'],
    [[-0.8, 0, 0], 'strafe_right'],
    [[0, 0, -0.9], 'walk_back'],
    [[0.7, 0, 0.5], 'strafe_left'],
  ])('keeps its facing at %j by %s', (velocity, name) => {
    const body = new Locomotion(PERSON);
    const frame = settled(body, { velocity, facing: 0 });
    expect([frame.heading, leader(frame)]).toEqual([0, name]);
    expect(sweep(PERSON, body)).toEqual(near(velocity));
  });

  it('faces forwards if it has no clips to go sideways by', () => {
    expect(settled(new Locomotion(DOG), { velocity: [1, 0, 0], facing: 0 }).heading).toBeCloseTo(Math.PI / 2);
  });

  it.each([
    [PERSON, 90, 'turn_left'],
    [PERSON, -60, 'turn_right'],
    [PERSON, -175, 'turn_180'],
    [DOG, -150, 'turn_right'],
    [FISH, 100, 'turn_left'],
  ])('steps round on the spot (%#)', (manifest, degrees, name) => {
    const frames = drive(new Locomotion(manifest), 4, { facing: degrees * DEGREE });
    expect(leaders(frames)).toEqual(['idle', name, 'idle']);
    expect(Math.cos(frames.at(-1).heading - degrees * DEGREE)).toBeCloseTo(1, 6);
    expect(frames.at(-1).position).toEqual([0, 0, 0]);
  });

  it('slows before it crouches', () => {
    const body = new Locomotion(PERSON);
    settled(body, ahead(6));
    const frames = drive(body, 2, { crouch: true });
    expect(leader(frames[5])).toBe('sprint');
    expect([leader(frames.at(-1)), body.velocity[2]]).toEqual(['crouch_walk', expect.closeTo(1)]);
    expect(leader(settled(body, ahead(0)))).toBe('crouch_idle');
  });
});

describe('the world', () => {
  it.each([
    ['a wall', { collide: (_, [x, y, z]) => [x, y, Math.min(z, 2)] }],
    ['a high ledge', { ground: (_, z) => (z > 2 ? 1 : 0) }],
  ])('stops it at %s, where it stands', (_, world) => {
    const frame = settled(new Locomotion(PERSON, world), ahead(3));
    expect([leader(frame), ...frame.position]).toEqual(['idle', 0, 0, expect.closeTo(1.98, 1)]);
  });

  it('keeps it on stairs, and lets it fall from a cliff', () => {
    const body = new Locomotion(PERSON, { ground: (_, z) => (z > 3 ? -8 : -0.2 * Math.floor(3 * z)) });
    const frames = drive(body, 2.8, ahead(1.3));
    frames.push(...drive(body, 3, ahead(0)));
    expect(leaders(frames)).toEqual(['idle', 'walk', 'fall', 'land', 'idle']);
    expect(frames.at(-1).position[1]).toBe(-8);
  });

  it('pitches four legs to a slope, and measures their speed along it', () => {
    const body = new Locomotion(DOG, { ground: (_, z) => z / 2 });
    expect(settled(body, ahead(1.4)).pitch).toBeCloseTo(Math.atan(0.5));
    expect(Math.hypot(...body.velocity)).toBeCloseTo(1.4);
    expect(sweep(DOG, body)[2]).toBeCloseTo(1.4);
  });

  it("follows a game's own physics", () => {
    const body = new Locomotion(PERSON);
    const carry = (seconds, velocity, isGrounded) =>
      range(seconds * 50)
        .map((at) => {
          body.intent.physics = { position: [at / 20, 5, 0], velocity, isGrounded };
          return body.advance(1 / 50);
        })
        .at(-1);
    const frame = carry(2, [2.5, 0, 0], true);
    expect([leader(frame), frame.heading, frame.position]).toEqual(['jog', expect.closeTo(Math.PI / 2), [4.95, 5, 0]]);
    expect([leader(carry(1, [0, -9, 0], false)), body.state]).toEqual(['fall', 'air']);
    expect(leader(carry(0.2, [0, 0, 0], true))).toBe('land');
  });

  it('names what is wrong with its input', () => {
    expect(() => new Locomotion(PERSON, { ground: () => undefined })).toThrow(/ground\(0, 0\) gave undefined/);
    expect(() => new Locomotion(PERSON, { scale: 0 })).toThrow(/scale must be above 0/);
    expect(() => new Locomotion(PERSON).advance(Number.NaN)).toThrow(/0 or more seconds/);
    expect(() => settled(new Locomotion(PERSON), { velocity: { x: 1, y: 0, z: 0 } })).toThrow(/\[x, y, z\]/);
    expect(() => new Locomotion(DOG).play('wave')).toThrow(/no clip named "wave"; it has idle, walk/);
  });
});

describe('a jump', () => {
  it('crouches, rises by its height, and lands at the landing of its clip', () => {
    const body = new Locomotion(PERSON, { jumpHeight: 1 });
    body.jump();
    const frames = drive(body, 3);
    const flying = frames.filter(({ position }) => position[1] > 1e-6);
    expect(Math.max(...frames.map(({ position }) => position[1]))).toBeCloseTo(1, 2);
    expect(frames.indexOf(flying[0]) / 60).toBeCloseTo(0.17, 1);
    expect([flying[0], flying.at(-1)].map((frame) => stateOf(frame, 'jump').time)).toEqual(near([0.6, 1.1], 1));
    // The clip's own leap, of half a second, is taken out.
    expect(Math.max(...frames.map(({ sink }) => sink))).toBeCloseTo((9.81 * 0.5 ** 2) / 8, 2);
    expect(leaders(frames)).toEqual(['idle', 'jump', 'idle']);
  });

  it('leaves at once from a run, keeps its speed, and runs on', () => {
    const body = new Locomotion(PERSON);
    settled(body, ahead(3.4));
    body.jump();
    const frames = drive(body, 1.5);
    expect(frames[1].position[1]).toBeGreaterThan(0);
    expect(frames.at(-1).position[2] - frames[29].position[2]).toBeCloseTo(3.4);
    expect(leaders(frames)).toEqual(['run', 'jump', 'run']);
  });

  it('is not made again in the air, or by a body without legs', () => {
    const [person, snake] = [new Locomotion(PERSON, { jumpHeight: 1 }), new Locomotion(SNAKE)];
    const highest = (body) =>
      Math.max(
        ...range(200).map(() => {
          body.jump();
          return body.advance(1 / 60).position[1];
        }),
      );
    expect([highest(person), highest(snake)]).toEqual(near([1, 0], 2));
  });
});

describe('an action', () => {
  it('takes the whole body at rest, and leaves the legs to a walk', () => {
    const body = new Locomotion(PERSON);
    body.play('wave');
    expect(settled(body, {}, 1).actions).toMatchObject([{ name: 'wave', weight: 1, whole: 1 }]);
    expect(settled(body, ahead(1.3), 1).actions).toMatchObject([{ name: 'wave', weight: 1, whole: 0 }]);
    expect([settled(body, {}, 1.5).actions, body.isPlaying()]).toEqual([[], false]);
  });

  it('holds its last frame until it is stopped, as a layer beside another', () => {
    const body = new Locomotion(DOG);
    body.play('bite', { hold: true });
    body.play('idle');
    expect(settled(body).actions).toMatchObject([{ name: 'bite', time: 0.6, weight: 1, whole: 0 }, { name: 'idle' }]);
    body.stop('bite');
    expect(settled(body).actions).toMatchObject([{ name: 'idle' }]);
  });

  it('carries the body by its own travel', () => {
    const body = new Locomotion(PERSON, { heading: Math.PI / 2 });
    body.play('roll');
    const { position } = settled(body, {}, 4);
    expect(position).toEqual([expect.closeTo(3, 0), 0, expect.closeTo(0)]);
  });
});

describe('flight and swimming', () => {
  it('takes off, climbs, glides, dives and lands', () => {
    const body = new Locomotion(BIRD);
    const frames = drive(body, 20, { fly: true, velocity: [0, 8, 18] });
    expect(frames[25].position).toEqual([0, 0, 0]);
    expect(frames.at(-1)).toMatchObject({ pitch: expect.closeTo(Math.atan(8 / 18)), altitude: 0.5, footing: 0 });
    frames.push(...drive(body, 3, { velocity: [0, -3, 22] }), ...drive(body, 3, { velocity: [0, -30, 25] }));
    frames.push(...drive(body, 25, { fly: false, velocity: [0, 0, 0] }));
    expect(leaders(frames).slice(0, 5)).toEqual(['idle', 'take_off', 'flap', 'glide', 'dive']);
    expect(leaders(frames).slice(-3)).toEqual(['flap', 'land', 'idle']);
    expect([body.state, frames.at(-1).position[1], frames.at(-1).altitude]).toEqual(['ground', 0, 0]);
  });

  it('banks into a turn', () => {
    const body = new Locomotion(BIRD);
    settled(body, { fly: true, velocity: [0, 1, 20] }, 6);
    expect(settled(body, { velocity: [-20, 0, 0] }, 0.7).roll).toBeLessThan(-30 * DEGREE);
  });

  it('swims up a slope, bends into a turn, and stays off the bed', () => {
    const body = new Locomotion(FISH);
    expect(settled(body, { velocity: [0, 1, 1] }).pitch).toBeCloseTo(Math.PI / 4);
    expect(stateOf(settled(body, { velocity: [1.2, 0, 0] }, 0.4), 'turn_left').weight).toBeGreaterThan(0.3);
    expect([settled(body, { velocity: [0, -4, 0] }).position[1], body.state]).toEqual([0, 'water']);
  });

  it('sends a jellyfish up without tipping it', () => {
    const frame = settled(new Locomotion(JELLY), { velocity: [0, 0.04, 0] }, 10);
    expect([leader(frame), frame.pitch, frame.position[1] > 0.3]).toEqual(['swim', expect.closeTo(0), true]);
  });
});
