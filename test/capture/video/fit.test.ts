import { describe, expect, test } from 'vitest';
import { LASTING_NAMES, POSE_CHANNELS, plainLasting } from '../../../src/capture/video/channels.js';
import { Equations, Shown } from '../../../src/capture/video/equations.js';
import { evidenceOf } from '../../../src/capture/video/evidence.js';
import { findFootfalls } from '../../../src/capture/video/footfalls.js';
import { LayFigure, USUAL_BUILD } from '../../../src/capture/video/lay-figure.js';
import { generatedMotions, recordedMotions } from '../../../src/capture/video/library.js';
import { Likeness } from '../../../src/capture/video/likeness.js';
import { recordingOf } from '../../../src/capture/video/recording.js';
import { shownAt } from '../../../src/capture/video/solver.js';
import { samePerson, triangulate } from '../../../src/capture/video/triangulation.js';
import { blockCharacter } from '../../../src/generate/block.js';
import * as quat from '../../../src/math/quat.js';
import { DEGREE, mean, range, runsWhere } from '../../../src/math/scalar.js';
import * as vec3 from '../../../src/math/vec3.js';
import { bySide, limbOf, SIDES } from '../../../src/model/body.js';
import { samplePose } from '../../../src/model/clip.js';
import { handTurn } from '../../../src/model/hand.js';
import { jointPosition, worldMatrices } from '../../../src/model/skeleton.js';
import { animateAsset } from '../../../src/pipeline/retarget.js';
import { standInFor } from '../../../src/pipeline/stand-in.js';
import { boxCharacter, CHIBI } from '../../support/box-character.js';
import { ACTOR, acted, bare, captured, STANDING } from '../../support/captures.js';
import { cameraAt, errorOf, evidenceFrom, filmed, fitted, LIKENESS, landmarksAt } from './filming.js';

const [WALK, WAVE] = [captured(ACTOR, 'walk', 2), captured(ACTOR, 'wave')];
const library = generatedMotions(standInFor(blockCharacter()).character);

async function clipOf(evidence, duration: number, character = ACTOR) {
  const { fit } = await fitted(evidence, library);
  const recording = recordingOf(fit, evidence.glimpses, new Likeness(character), 'take', duration);
  const { asset } = await animateAsset(character, { name: 'take', recording, warnings: [] }, { motionUp: '+Y' });
  const { skeleton } = character.rig;
  const clip = asset.clips.at(-1);
  return {
    fit,
    clip,
    jointAt: (bone, time) => jointPosition(worldMatrices(skeleton, samplePose(skeleton, clip, time)), bone),
  };
}

test('the slopes of a landmark in the picture are those of finite differences, for every channel', () => {
  const figure = new LayFigure(USUAL_BUILD);
  const values = [...POSE_CHANNELS, ...LASTING_NAMES].map(
    (_, at) => (at < POSE_CHANNELS.length ? 0.7 : 0.1) * Math.sin(3 * at + 1),
  );
  const shownBy = (all: number[]) =>
    new Shown(figure, Float64Array.from(all.slice(0, POSE_CHANNELS.length)), {
      ...plainLasting(),
      ...Object.fromEntries(LASTING_NAMES.map((name, at) => [name, all[POSE_CHANNELS.length + at]])),
    });
  const nudged = values.map((value, at) => shownBy(values.with(at, value + 1e-6)));
  for (const link of figure.marks.values()) {
    const along = (shown: Shown) => vec3.dot(shown.project(shown.links[link].position), [0.6, 0.8, 0]);
    const slopes = values.map(() => 0);
    const add = (unknowns, packed, count) => range(count).map((at) => slopes.splice(unknowns[at], 1, packed[at]));
    const shown = shownBy(values);
    new Equations({ size: POSE_CHANNELS.length, add }, LASTING_NAMES)
      .inPicture(shown, link, shown.links[link].position, 0.6, 0.8)
      .wish(0, 1);
    for (const [at, slope] of slopes.entries()) expect(slope).toBeCloseTo((along(nudged[at]) - along(shown)) / 1e-6, 4);
  }
});

describe('one camera', () => {
  test('a tilted and rolled camera is levelled, and depths are better than the network gave', async () => {
    const { fit } = await fitted(evidenceFrom(WAVE, cameraAt(25, 20, -8), { rate: 10 }));
    expect(Math.abs(fit.lasting.pitch / DEGREE - 20)).toBeLessThan(4);
    expect(Math.abs(fit.lasting.roll / DEGREE + 8)).toBeLessThan(2);
    expect(errorOf(fit, WAVE, 25)).toBeLessThan(0.035);
  });

  test('legs that the network crosses for some frames are put back', () => {
    const clean = filmed(WALK, cameraAt(80));
    const crossed = clean.map((glimpse, frame) => {
      const twin = (at: number) => (at < 3 * 25 ? at : Math.floor(at / 3) % 2 ? at + 3 : at - 3);
      return frame >= 14 && frame < 19
        ? { ...glimpse, points: glimpse.points.map((_, at) => glimpse.points[twin(at)]) }
        : glimpse;
    });
    expect(evidenceOf(crossed, cameraAt(80)).glimpses.map(({ points }) => points)).toEqual(
      clean.map(({ points }) => points),
    );
  });

  test.each([
    ['a fixed camera at its side', 90, false],
    ['a camera that follows it', 60, true],
    ['a camera that it comes towards', 10, false],
  ])('a walk keeps its travel and its footfalls, before %s', async (_, yaw, follows) => {
    const { fit, jointAt } = await clipOf(evidenceFrom(WALK, cameraAt(yaw, 5, 0, 7), { follows }), WALK.duration);
    const [truth, found] = [(time) => landmarksAt(WALK, time)[23], (time) => jointAt(ACTOR.body.pelvis, time)].map(
      (at) => vec3.sub(at(WALK.duration - 0.05), at(0)),
    );
    expect(found[2] / truth[2]).toBeGreaterThan(0.85);
    expect(found[2] / truth[2]).toBeLessThan(1.15);
    const { planted, lift } = findFootfalls(fit);
    expect(Math.max(...lift)).toBe(0);
    for (const side of SIDES) {
      expect(mean(planted[side].map(Number))).toBeGreaterThan(0.45);
      expect(mean(planted[side].map(Number))).toBeLessThan(0.75);
    }
  });

  test('a leap leaves the floor by as much and for as long as it did', async () => {
    const height = (time: number) => Math.max(0, 0.3 - 4.9 * (time - 1) ** 2);
    const leap = acted(ACTOR, 2, (time) => ({
      ...STANDING,
      hips: vec3.addScaled(LIKENESS.poser.hips, vec3.Y, height(time)),
    }));
    const { fit, jointAt } = await clipOf(evidenceFrom(leap, cameraAt(20, 8)), 2);
    expect(jointAt(ACTOR.body.pelvis, 1)[1] - jointAt(ACTOR.body.pelvis, 0.2)[1]).toBeCloseTo(0.3, 1);
    const flights = runsWhere(findFootfalls(fit).lift.map(Boolean));
    expect(flights.map(([first, last]) => Math.round((last - first + 1) / 3))).toEqual([5]);
  });

  test('at five frames a second, on a body of another build, feet that stand stay put', async () => {
    const chibi = boxCharacter(CHIBI);
    const { clip, jointAt } = await clipOf(
      evidenceFrom(WAVE, cameraAt(30), { rate: 5, jitter: 0.015 }),
      WAVE.duration,
      chibi,
    );
    expect(clip.duration).toBeCloseTo(WAVE.duration, 5);
    for (const side of SIDES) {
      const { toe } = limbOf(chibi.body, 'leg', side);
      const drifts = range(20).map((at) => vec3.distance(jointAt(toe, (at * WAVE.duration) / 20), jointAt(toe, 0)));
      expect(Math.max(...drifts)).toBeLessThan(0.005);
    }
  });

  test('legs that are out of the picture stand, whatever the network made up', async () => {
    const glimpses = filmed(WAVE, cameraAt(0), { rate: 10 }).map((glimpse, frame) => ({
      ...glimpse,
      points: glimpse.points.map((value, at) => (at < 3 * 25 ? value : value + 80 * Math.sin(frame * at))),
      world: glimpse.world.map((value, at) => (at < 3 * 25 ? value : value + 0.2 * Math.sin(frame * at))),
      visibility: glimpse.visibility.fill(0, 25),
    }));
    const { fit } = await fitted(evidenceOf(glimpses, cameraAt(0)));
    expect(errorOf(fit, WAVE, 0)).toBeLessThan(0.06);
  });

  test('a video longer than a window has no seam', async () => {
    const swinging = acted(ACTOR, 9, (time) => ({
      arms: { ...STANDING.arms, left: { direction: [1, Math.sin(time), 0], bend: 0.5, pole: [0, 0, -1] } },
    }));
    const { fit } = await fitted(evidenceFrom(swinging, cameraAt(20)));
    const wrist = fit.times.map((_, frame) => shownAt(fit, frame).inRoom(fit.figure.arms.left.end));
    const jolts = wrist.slice(2).map((point, at) => vec3.distance(vec3.lerp(point, wrist[at], 0.5), wrist[at + 1]));
    expect(Math.max(...jolts.slice(205, 245))).toBeLessThanOrEqual(Math.max(...jolts.slice(0, 205)));
    expect(errorOf(fit, swinging, 20)).toBeLessThan(0.035);
  });

  test('a hand that was read turns its palm that way, and one wrong reading is outvoted', async () => {
    const still = acted(ACTOR, 2, () => STANDING);
    const palms = bySide((side) => (side === 'left' ? [0, 0, -1] : vec3.Z));
    const glimpses = filmed(still, cameraAt(0), { rate: 6 }).map((glimpse, frame) => ({
      ...glimpse,
      hands: bySide((side) => ({
        turn: quat.aiming([0, -1, 0], vec3.scale(palms[side], frame === 6 ? -1 : 1)),
        digits: {},
      })),
    }));
    const { fit } = await fitted(evidenceOf(glimpses, cameraAt(0)));
    const [clip] = recordingOf(fit, glimpses, LIKENESS, 'take', 2).clips;
    const { skeleton } = ACTOR.rig;
    for (const side of SIDES) {
      const { limb, hand } = LIKENESS.poser.arms[side];
      const turnIn = (pose) =>
        quat.fromBasis(
          ...range(3).map((axis) =>
            vec3.normalize(vec3.read(worldMatrices(skeleton, pose).subarray(16 * limb.end + 4 * axis), 0)),
          ),
        );
      const turn = quat.product(
        turnIn(samplePose(skeleton, clip, 1)),
        quat.invert(turnIn(skeleton.rest)),
        handTurn(hand),
      );
      expect(vec3.angle(quat.rotate(turn, vec3.Z), palms[side])).toBeLessThan(30 * DEGREE);
    }
  });
});

describe('retrieval', () => {
  test('a slowed walk is found, with its side, and mends depths that the network had wrong', async () => {
    const slow = {
      ...WALK,
      duration: 1.25 * WALK.duration,
      tracks: WALK.tracks.map((track) => ({ ...track, times: track.times.map((time) => 1.25 * time) })),
    };
    const evidence = evidenceFrom(slow, cameraAt(45, 5), { follows: true, wander: 0.15, rate: 15 });
    const [guided, alone] = [await fitted(evidence, library), await fitted(evidence)];
    expect(guided.matches).toMatchObject([{ motion: 'walk', turn: 315, used: true }]);
    expect(errorOf(guided.fit, slow, 45)).toBeLessThan(0.9 * errorOf(alone.fit, slow, 45));
  });

  test("a user's own motion is found in a mirror, and a motion that is far from all is no prior", async () => {
    const lunge = (side) =>
      acted(ACTOR, 2, (time) => ({
        arms: { ...STANDING.arms, [side]: { direction: [0, 1, 0.3], bend: 0.5 * time, pole: vec3.Z } },
        legs: { [side]: { direction: [0, -0.2, 1], bend: 0.6 * time, pole: vec3.Y } },
      }));
    const evidence = evidenceFrom(lunge('left'), cameraAt(-45), { rate: 10 });
    const own = recordedMotions({ ...bare(ACTOR, lunge('right')), name: 'kick.bvh' });
    expect((await fitted(evidence, [...library, ...own])).matches).toMatchObject([
      { motion: 'kick', mirrored: true, used: true },
    ]);
    expect((await fitted(evidence, library)).matches).toMatchObject([{ used: false }]);
  });
});

describe('several cameras', () => {
  const cameras = [cameraAt(20, 20, 10), cameraAt(110, 10), cameraAt(200, 25, -5), cameraAt(290, 15)];
  const views = cameras.map((camera) => ({ camera, glimpses: filmed(WAVE, camera, { rate: 10, wander: 0.2 }) }));

  test('are triangulated, though one of them has a wrist far off', async () => {
    const astray = views[1].glimpses.map((glimpse) => ({ ...glimpse, points: glimpse.points.with(3 * 15, 200) }));
    const { evidence } = triangulate(views.with(1, { ...views[1], glimpses: astray }));
    const reaches = evidence.glimpses.map(({ world, time }) => {
      const truth = landmarksAt(WAVE, time);
      return Math.abs(vec3.distance(vec3.read(world, 15), vec3.read(world, 23)) - vec3.distance(truth[15], truth[23]));
    });
    expect(Math.max(...reaches)).toBeLessThan(0.03);
    expect(evidence.camera.pitch / DEGREE).toBeCloseTo(20);
    expect(evidence.camera.roll / DEGREE).toBeCloseTo(10);
    expect(errorOf((await fitted(evidence)).fit, WAVE, 20)).toBeLessThan(0.02);
  });

  test('in the wrong order are refused', () => {
    const mixed = views.map(({ camera }, at) => ({ camera, glimpses: views[[2, 3, 1, 0][at]].glimpses }));
    expect(() => triangulate(mixed)).toThrow(/miss each other by \d+ cm; give the videos in the calibration's order/);
  });

  test('agree on who is meant, where a bystander shows in one', () => {
    const [chosen, twin] = views.map(({ glimpses }) => ({
      spots: glimpses.map(({ time, points }) => ({ time, middle: vec3.read(points, 23) })),
    }));
    const bystander = {
      spots: twin.spots.map(({ time, middle }) => ({ time, middle: vec3.add(middle, [300, -90, 0]) })),
    };
    expect(samePerson(chosen, cameras[0], [bystander, twin], cameras[1])).toBe(1);
  });
});
