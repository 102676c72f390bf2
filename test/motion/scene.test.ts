import { describe, expect, it } from 'vitest';
import { checkScene } from '../../src/formats/scene-file.js';
import { DEGREE, range } from '../../src/math/scalar.js';
import * as vec3 from '../../src/math/vec3.js';
import type { Character } from '../../src/model/character.js';
import { type Clip, movedPose } from '../../src/model/clip.js';
import { jointPosition, worldMatrices } from '../../src/model/skeleton.js';
import { generateClips } from '../../src/motion/clips.js';
import { Actor } from '../../src/motion/scene/actor.js';
import { lensAt } from '../../src/motion/scene/camera.js';
import { ScenePlayer } from '../../src/motion/scene/player.js';
import { spotMatrix } from '../../src/motion/scene/spot.js';
import type { TrackPlayer } from '../../src/motion/scene/track.js';
import { perspectiveOf, project } from '../../src/render/lens.js';
import { boxCharacter } from '../support/box-character.js';
import { animated } from '../support/creatures.js';

const box = boxCharacter();
const names = ['idle', 'walk', 'run', 'turn_left', 'jump'];
const { clips } = generateClips(box, { names });
const actorWith = (own: Clip[], character: Character = box) => new Actor({ ...character, clips: own });
const person = actorWith(clips);
const speedOf = (name: string) => person.findClip(name)?.travel?.speed ?? 0;

function sceneOf(tracks: object[], rest = {}) {
  const named = tracks.map((track) => ({ name: 'one', character: { builtIn: 'block' }, ...track }));
  return checkScene({ format: 'rigwright-scene', version: 1, name: 'test', tracks: named, ...rest });
}

function play(steps: object[], actor = person, rest = {}) {
  const player = new ScenePlayer(sceneOf([{ clips: steps, ...rest }]), [actor]);
  return { track: player.tracks[0], duration: player.duration };
}

function worldPose(track: TrackPlayer, time: number) {
  const { pose, spot } = track.at(time);
  return movedPose(track.actor.rig.skeleton, pose, spotMatrix(spot));
}

function jointsAt(track: TrackPlayer, time: number) {
  const { skeleton } = track.actor.rig;
  const worlds = worldMatrices(skeleton, worldPose(track, time));
  return skeleton.names.map((_, bone) => jointPosition(worlds, bone));
}

/** Off the rate of the player's own ticks. */
const FPS = 50;
/** Metres: as in the audit, a foot within this of the floor is planted. */
const BAND = 0.004;

/** The farthest that the lowest vertex of a foot gets from where it was put down, and its deepest in the floor. */
function footwork({ track, duration }: ReturnType<typeof play>) {
  const { soles, legs } = track.actor;
  const frames = range(Math.floor(duration * FPS)).map((frame) =>
    soles.deform(worldPose(track, frame / FPS)).positions.slice(),
  );
  let [slide, sinking, planted] = [0, 0, 0];
  for (const { sole } of legs) {
    let offset = vec3.ZERO;
    frames.slice(1).forEach((after, frame) => {
      let lowest = sole.first;
      for (let at = sole.first; at < sole.end; at++)
        if (frames[frame][3 * at + 1] < frames[frame][3 * lowest + 1]) lowest = at;
      const [from, to] = [vec3.read(frames[frame], lowest), vec3.read(after, lowest)];
      const isDown = Math.max(from[1], to[1]) < BAND;
      offset = isDown ? vec3.add(offset, vec3.reject(vec3.sub(to, from), vec3.Y)) : vec3.ZERO;
      planted += Number(isDown) / frames.length / legs.length;
      slide = Math.max(slide, vec3.length(offset));
      sinking = Math.max(sinking, -from[1]);
    });
  }
  return { slide, sinking, planted };
}

const STORY = [
  { clip: 'idle', seconds: 1 },
  { clip: 'walk', seconds: 2.3, blend: 0.5 },
  { clip: 'run', seconds: 1.5, blend: 0.6 },
  { clip: 'walk', seconds: 1.6, blend: 0.6 },
  { clip: 'idle', seconds: 1.5, blend: 0.5 },
  { clip: 'turn_left' },
  { clip: 'jump' },
];

describe('a track', () => {
  it('is carried by its clips from its own place, each starting where the last ended', () => {
    const steps = [
      { clip: 'walk', seconds: 3, rate: 0.5 },
      { clip: 'turn_left', seconds: 4, blend: 0 },
      { clip: 'run', seconds: 2, blend: 0 },
    ];
    const { track, duration } = play(steps, person, { position: [1, 0, 2], facing: 90 });
    const { position, heading } = track.at(duration).spot;
    expect(duration).toBe(9);
    expect(heading / DEGREE).toBeCloseTo(180, 3);
    expect(vec3.distance(position, [1 + 1.5 * speedOf('walk'), 0, 2 - 2 * speedOf('run')])).toBeLessThan(1e-4);
  });

  it('makes the whole of a turn that it blends into', () => {
    const { track, duration } = play([
      { clip: 'idle', seconds: 1 },
      { clip: 'turn_left', blend: 0.5 },
    ]);
    expect(track.at(duration).spot.heading / DEGREE).toBeCloseTo(90, 3);
  });

  it('repeats a loop and holds the end of any other clip', () => {
    const { track } = play([
      { clip: 'walk', seconds: 4 },
      { clip: 'jump', seconds: 5 },
    ]);
    const gap = (one: number, other: number) =>
      Math.max(
        ...track.at(one).pose.rotations.map((value, at) => Math.abs(value - track.at(other).pose.rotations[at])),
      );
    expect(gap(0.3, 0.3 + 2 * clips[1].duration)).toBeLessThan(1e-4);
    expect(gap(0.3, 0.6)).toBeGreaterThan(0.1);
    expect(gap(8, 9)).toBe(0);
  });

  it.each([
    [
      'setting out and stopping',
      [
        { clip: 'idle', seconds: 0.5 },
        { clip: 'walk', seconds: 1.9, blend: 0.4 },
        { clip: 'idle', seconds: 2, blend: 0.4 },
      ],
    ],
    ['a curve', [{ clip: 'walk', seconds: 4, turn: 180 }]],
    ['a turn that is steered while standing', [{ clip: 'idle', seconds: 3, turn: -90 }]],
    ['every kind of blend', STORY],
  ])('keeps its feet from sliding through %s', (_, steps) => {
    const { slide, sinking, planted } = footwork(play(steps));
    expect(planted).toBeGreaterThan(0.4);
    expect(slide).toBeLessThan(0.02);
    expect(sinking).toBeLessThan(0.003);
  });

  it('ends a stop with its feet back in their stance', () => {
    const feetOf = ({ track }: ReturnType<typeof play>, time: number) => {
      const worlds = worldMatrices(box.rig.skeleton, track.at(time).pose);
      return person.legs.map(({ end }) => jointPosition(worlds, end));
    };
    const stance = feetOf(play([{ clip: 'idle' }]), 2);
    for (const seconds of [1, 1.15, 1.3, 1.45])
      feetOf(play([{ clip: 'walk', seconds }, { clip: 'idle' }]), seconds + 2).forEach((foot, leg) => {
        expect(vec3.distance(foot, stance[leg])).toBeLessThan(0.05);
      });
  });

  it('never jumps, and gives the same pose in any order', () => {
    const { track, duration } = play(STORY);
    const early = jointsAt(track, 3.5);
    const frames = range(Math.floor(duration * FPS)).map((frame) => jointsAt(track, frame / FPS)[box.body.pelvis]);
    const swerves = frames
      .slice(2)
      .map((place, at) => vec3.distance(vec3.lerp(place, frames[at], 0.5), frames[at + 1]) * 2 * FPS ** 2);
    // Metres a second squared: the hips of a jump's landing reach about half of this.
    expect(Math.max(...swerves)).toBeLessThan(30);
    expect(jointsAt(track, 3.5)).toEqual(early);
  });

  it('keeps the feet alternating from gait to gait, wherever the blend starts', () => {
    for (const seconds of [1.1, 1.35, 1.6]) {
      const { track } = play([
        { clip: 'walk', seconds },
        { clip: 'run', seconds: 2, blend: 2 },
      ]);
      const apart = range(50).map((frame) => {
        const worlds = worldMatrices(box.rig.skeleton, track.at(seconds + 0.5 + frame / 50).pose);
        const [left, right] = person.legs.map(({ end }) => jointPosition(worlds, end)[2]);
        return left - right;
      });
      expect(Math.min(Math.max(...apart), -Math.min(...apart))).toBeGreaterThan(0.55);
    }
  });

  it("goes the same way by root motion, and by another program's clips that state nothing", () => {
    const steps = [
      { clip: 'walk', seconds: 2.5 },
      { clip: 'turn_left', blend: 0 },
      { clip: 'walk', seconds: 1, blend: 0 },
    ];
    const rooted = generateClips(box, { names: ['walk', 'turn_left'], rootMotion: true }).clips;
    const unstated = (clip: Clip) => ({ ...clip, travel: undefined, turn: undefined, rootMotion: undefined });
    const endOf = (actor: Actor) => jointsAt(play(steps, actor).track, 5)[box.body.pelvis];
    expect(vec3.distance(endOf(actorWith(rooted)), endOf(person))).toBeLessThan(0.005);
    expect(vec3.distance(endOf(actorWith(rooted.map(unstated))), endOf(person))).toBeLessThan(0.02);
    expect(
      vec3.distance(endOf(actorWith([{ ...unstated(clips[1]), loop: false }, clips[3]])), endOf(person)),
    ).toBeLessThan(0.1);
  });

  it('blends the weights of morphs', () => {
    const morph = { name: 'puff', weight: 0, positions: new Float32Array(3 * box.mesh.parts[0].vertexCount) };
    const mesh = { ...box.mesh, parts: box.mesh.parts.map((part, at) => (at ? part : { ...part, morphs: [morph] })) };
    const morphTracks = [
      { part: 0, times: Float32Array.of(0), values: Float32Array.of(1), interpolation: 'step' as const },
    ];
    const actor = actorWith([clips[0], { ...clips[0], name: 'puffed', morphTracks }], { ...box, mesh });
    const { track } = play(
      [
        { clip: 'idle', seconds: 1 },
        { clip: 'puffed', seconds: 2, blend: 1 },
      ],
      actor,
    );
    expect([0.5, 1.5, 2.5].map((time) => track.at(time).morphs[0][0])).toEqual([0, expect.closeTo(0.5), 1]);
  });

  it('walks a creature round a bend and stops it, without sliding', async () => {
    const { character, clips: own } = await animated('beast');
    const actor = actorWith(own, character);
    const played = play(
      [
        { clip: 'idle', seconds: 0.5 },
        { clip: 'walk', seconds: 3, turn: 90 },
        { clip: 'idle', seconds: 2 },
      ],
      actor,
    );
    expect(actor.legs).toHaveLength(4);
    expect(vec3.length(played.track.at(5).spot.position)).toBeGreaterThan(
      2 * (actor.findClip('walk')?.travel?.speed ?? 9),
    );
    expect(footwork(played).slide).toBeLessThan(0.02);
  });

  it('names a clip that its character lacks', () => {
    expect(() => play([{ clip: 'dance' }])).toThrow(/track "one": .*no clip named "dance"; its clips are idle, walk/);
  });
});

describe('the camera', () => {
  const key = (time: number, position: number[], more = {}) => ({ time, position, target: [0, 1, 0], ...more });

  it('eases round its target, and waits for a cut', () => {
    const { camera } = sceneOf([], {
      camera: [key(1, [0, 1, 4]), key(3, [0.01, 1, -4], { fov: 55 }), key(5, [9, 9, 9], { move: 'cut' })],
    });
    expect(lensAt(camera, 0).position).toEqual([0, 1, 4]);
    expect(vec3.distance(lensAt(camera, 1.1).position, [0, 1, 4])).toBeLessThan(0.1);
    expect(vec3.distance(lensAt(camera, 2).position, [4, 1, 0])).toBeLessThan(0.01);
    expect(lensAt(camera, 2).fov).toBe(45);
    expect([4.99, 5].map((time) => lensAt(camera, time).position)).toEqual([
      [0.01, 1, -4],
      [9, 9, 9],
    ]);
  });

  it('holds everybody when it has no keys, while a short track goes on with its last clip', () => {
    const tracks = [
      { facing: 90, clips: [{ clip: 'run', seconds: 1 }] },
      { position: [-2, 0, 1], clips: [{ clip: 'jump' }, { clip: 'walk', seconds: 2 }] },
    ];
    const player = new ScenePlayer(sceneOf(tracks, { size: [400, 600] }), [person, person]);
    expect(player.tracks[0].at(player.duration).spot.position[0]).toBeCloseTo(player.duration * speedOf('run'));
    for (const time of range(20).map((at) => (player.duration * at) / 19)) {
      const perspective = perspectiveOf(player.lensAt(time), 400, 600);
      const seen = player.tracks.flatMap((track) => jointsAt(track, time)).map((joint) => project(perspective, joint));
      const reach = Math.max(...seen.map(([x, y]) => Math.max(Math.abs(x / 200 - 1), Math.abs(y / 300 - 1))));
      expect(reach).toBeLessThan(1);
      expect(reach).toBeGreaterThan(0.3);
    }
  });
});
