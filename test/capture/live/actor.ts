// A person whose pose is known, and the landmarks that a perfect model would find of them.
import type { Quat } from '../../../src/math/quat.js';
import * as quat from '../../../src/math/quat.js';
import { DEGREE, range } from '../../../src/math/scalar.js';
import type { Vec3 } from '../../../src/math/vec3.js';
import * as vec3 from '../../../src/math/vec3.js';
import { bySide, SIDES, type Side, sideSign } from '../../../src/model/body.js';
import { FINGERS } from '../../../src/model/hand.js';
import { type ArmPosture, Poser, type Posture } from '../../../src/model/poser.js';
import { BODY_POINTS } from '../../../src/vision/body-landmarks.js';
import { FACE_LINES } from '../../../src/vision/face-landmarks.js';
import type { Observation } from '../../../src/vision/tracker.js';
import { boxCharacter } from '../../support/box-character.js';

export const FRAME = 1 / 30;
export const ACTOR = boxCharacter();
export const actorPoser = new Poser(ACTOR.rig.skeleton, ACTOR.body);
const [WIDTH, HEIGHT, PIXELS_A_METRE] = [1280, 960, 360];

export const hanging = (side: Side): ArmPosture => ({
  direction: [0.3 * sideSign(side), -1, 0],
  pole: [0, 0, -1],
  bend: 0.2,
});
export const raised = (side: Side): ArmPosture => ({
  direction: [sideSign(side), 1, 0],
  pole: [sideSign(side), -1, 0],
  bend: 0.6,
});

/** With the feet on the floor, and the hips some metres lower than when it stands. */
export function squatting(drop: number): Posture {
  const lean = quat.fromAxisAngle(vec3.X, 1.5 * drop);
  return {
    hips: vec3.add(actorPoser.hips, [0, -drop, -0.4 * drop]),
    pelvis: lean,
    chest: lean,
    head: quat.IDENTITY,
    arms: bySide(hanging),
    legs: bySide((side) => ({ target: [0.14 * sideSign(side), 0.08, 0], pole: vec3.Z, foot: quat.IDENTITY })),
  };
}
export const STANDING = squatting(0.002);

export interface Filming {
  /** The camera's own turn. */
  tilt?: Quat;
  /** The height that the picture's lower edge cuts the body at. */
  cut?: number;
  hidden?: number[];
  /** Moves each point, in metres, as a model's error does. */
  error?(point: number): Vec3;
}

export function observe(
  posture: Posture,
  { tilt = quat.IDENTITY, cut = -0.2, hidden = [], error }: Filming = {},
): Observation {
  const placement = actorPoser.place(posture);
  const { joints } = actorPoser.rest;
  const on = (bone: number, offset: Vec3 = vec3.ZERO): Vec3 => placement.carry(bone, vec3.add(joints[bone], offset));
  const places = range(33).map(() => on(ACTOR.body.head, [0, 0.08, 0.12]));
  for (const side of SIDES) {
    const [{ limb: arm }, { limb: leg }, out] = [actorPoser.arms[side], actorPoser.legs[side], sideSign(side)];
    const own = {
      eye: on(ACTOR.body.head, [0.03 * out, 0.12, 0.09]),
      ear: on(ACTOR.body.head, [0.07 * out, 0.1, 0]),
      shoulder: on(arm.upper),
      elbow: on(arm.lower),
      wrist: on(arm.end),
      hip: on(leg.upper),
      knee: on(leg.lower),
      ankle: on(leg.end),
      heel: on(leg.end, [0, -0.06, -0.05]),
      toe: on(leg.end, [0, -0.06, 0.18]),
    };
    for (const name of Object.keys(own) as (keyof typeof own)[]) places[BODY_POINTS[name][side]] = own[name];
  }
  const seen = places.map((place, at) => vec3.add(quat.rotate(quat.invert(tilt), place), error?.(at) ?? vec3.ZERO));
  const hips = vec3.average(SIDES.map((side) => seen[BODY_POINTS.hip[side]]));
  const body = {
    world: seen.map((place) => vec3.sub(place, hips)),
    points: seen.map(([x, y]): Vec3 => [WIDTH / 2 + PIXELS_A_METRE * x, HEIGHT - PIXELS_A_METRE * (y - cut), 0]),
    visibility: seen.map((_, at) => (hidden.includes(at) ? 0.1 : 0.99)),
  };
  return { width: WIDTH, height: HEIGHT, body };
}

export const NOBODY: Observation = { width: WIDTH, height: HEIGHT };

/** The 21 points of a turned hand, each of whose fingers' joints is bent by as many degrees as `bends` says. */
export function handPoints(side: Side, turn: Quat, bends: readonly number[]): Vec3[] {
  const toThumb = -sideSign(side);
  const points: Vec3[] = [vec3.ZERO, ...range(4).map((at): Vec3 => [toThumb * 0.02 * (at + 1), 0.02 * (at + 1), 0])];
  FINGERS.forEach((_, finger) => {
    points.push([toThumb * 0.02 * (1.5 - finger), 0.09, 0]);
    for (const joint of [1, 2, 3]) {
      const angle = joint * bends[finger] * DEGREE;
      points.push(vec3.addScaled(points[points.length - 1], [0, Math.cos(angle), Math.sin(angle)], 0.03));
    }
  });
  return points.map((point) => quat.rotate(turn, point));
}

/** Gaps and widths in centimetres. */
export const FACE_AT_EASE = { leftEye: 1, rightEye: 1, lips: 0, mouth: 5 };

/** Those points of the face mesh that are read, in pixels. */
export function facePoints(changes: Partial<typeof FACE_AT_EASE> = {}, turn: Quat = quat.IDENTITY): Vec3[] {
  const { lips, mouth, leftEye, rightEye } = { ...FACE_AT_EASE, ...changes };
  const points = range(468).map(() => vec3.ZERO);
  const lay = (line: readonly number[], x: number, width: number, y: number, rise: number): void =>
    line.forEach((point, at) => {
      const share = at / (line.length - 1);
      points[point] = [x + width * (share - 0.5), y + rise * Math.sin(Math.PI * share), 4];
    });
  for (const side of SIDES) {
    const [x, gap] = [3 * sideSign(side), side === 'left' ? leftEye : rightEye];
    lay(FACE_LINES.upperLid[side], x, 3, 2.5, gap / 2);
    lay(FACE_LINES.lowerLid[side], x, 3, 2.5, -gap / 2);
    lay(FACE_LINES.brow[side], x, 4, 4, 0.5);
  }
  lay(FACE_LINES.upperLip, 0, mouth, -4, 0);
  lay(FACE_LINES.lowerLip, 0, mouth, -4, -lips);
  [points[454], points[234], points[10], points[164]] = [
    [7, 0, -2],
    [-7, 0, -2],
    [0, 8, 5],
    [0, -3, 6],
  ];
  return points.map((point) => quat.rotate(turn, point)).map(([x, y, z]) => [640 + 10 * x, 300 - 10 * y, -10 * z]);
}
