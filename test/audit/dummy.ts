// A dummy of separate boxes, 1.75 m tall so that the limits apply unscaled, and clips with faults of known size.
import * as mat4 from '../../src/math/mat4.js';
import * as quat from '../../src/math/quat.js';
import { range } from '../../src/math/scalar.js';
import type { Vec3 } from '../../src/math/vec3.js';
import * as vec3 from '../../src/math/vec3.js';
import { type Limb, SIDES, sideSign } from '../../src/model/body.js';
import type { Character } from '../../src/model/character.js';
import type { Clip, Track } from '../../src/model/clip.js';
import { createMaterial } from '../../src/model/material.js';
import { NO_BONE, type PlacedBone, skeletonFromBones } from '../../src/model/skeleton.js';
import { box, joined, type Piece } from './shapes.js';

/** Metres. The trunk's side is at X = 0.2, and a hand hangs this far from it. */
export const HAND_GAP = 0.1;
/** From the top of a thigh to the underside of the trunk. */
export const HIP_GAP = 0.02;
/** The toes' Z. The dummy is the same before and behind, so its centre of mass is at Z = 0. */
export const TOES = 0.1;
export const FRAME_RATE = 30;

const bones: PlacedBone[] = [];
const pieces: Piece[] = [];

/** A bone at the middle of the top of its box. */
function add(name: string, parent: number, [x, top, bottom]: Vec3, halfWidth: number, halfDepth = halfWidth): number {
  const bone = bones.push({ name, parent, world: mat4.compose([x, top, 0], quat.IDENTITY) }) - 1;
  pieces.push(box([x - halfWidth, bottom, -halfDepth], [x + halfWidth, top, halfDepth], bone));
  return bone;
}

bones.push({ name: 'root', parent: NO_BONE, world: mat4.compose(vec3.ZERO, quat.IDENTITY) });
const pelvis = add('trunk', 0, [0, 1.45, 0.8], 0.2, 0.15);
const head = add('head', pelvis, [0, 1.75, 1.5], 0.1);
const limbs = SIDES.flatMap((side): Limb[] => {
  const [armX, legX] = [sideSign(side) * (0.24 + HAND_GAP), sideSign(side) * 0.1];
  const arm = add(`${side} arm`, pelvis, [armX, 1.43, 1.27], 0.04);
  const forearm = add(`${side} forearm`, arm, [armX, 1.25, 1.12], 0.04);
  const hand = add(`${side} hand`, forearm, [armX, 1.1, 1], 0.04);
  const thigh = add(`${side} thigh`, pelvis, [legX, 0.8 - HIP_GAP, 0.47], 0.025);
  const shin = add(`${side} shin`, thigh, [legX, 0.45, 0.2], 0.025);
  const foot = add(`${side} foot`, shin, [legX, 0.06, 0], 0.05, TOES);
  const plain = { side, girdle: NO_BONE, toe: NO_BONE, twists: [], digits: [] };
  return [
    { ...plain, kind: 'arm', upper: arm, lower: forearm, end: hand },
    { ...plain, kind: 'leg', upper: thigh, lower: shin, end: foot },
  ];
});
const { surface, skin } = joined(pieces);
const extent = {
  firstVertex: 0,
  vertexCount: surface.positions.length / 3,
  firstIndex: 0,
  indexCount: surface.indices.length,
};

export const DUMMY: Character = {
  mesh: {
    ...surface,
    normals: surface.positions.map((_, at) => (at % 3 === 1 ? 1 : 0)),
    parts: [{ name: 'dummy', ...extent, material: 0, uvs: [], colors: [], morphs: [] }],
    materials: [createMaterial()],
    images: [],
  },
  rig: { skeleton: skeletonFromBones(bones), skin, skinJoints: range(bones.length) },
  body: { plan: 'humanoid', root: 0, pelvis, spine: [], neck: [], head, limbs },
  clips: [],
};

/** One second of keys for a bone. */
export function keyed(name: string, path: Track['path'], valueAt: (time: number) => readonly number[]): Track {
  const times = range(FRAME_RATE + 1).map((frame) => frame / FRAME_RATE);
  return {
    bone: DUMMY.rig.skeleton.names.indexOf(name),
    path,
    interpolation: 'linear',
    times: Float32Array.from(times),
    values: Float32Array.from(times.flatMap(valueAt)),
  };
}

/** Moves a bone from where it rests. */
export function shifted(name: string, shiftAt: (time: number) => Vec3): Track {
  const { names, rest } = DUMMY.rig.skeleton;
  return keyed(name, 'translation', (time) =>
    vec3.add(vec3.read(rest.translations, names.indexOf(name)), shiftAt(time)),
  );
}

/** Rises smoothly from 0 to 1 at half a second, and falls back. */
export const swell = (time: number): number => Math.sin(Math.PI * time) ** 2;

/** Takes a bone out by `shift` and back. */
export const reaching = (name: string, shift: Vec3): Track => shifted(name, (time) => vec3.scale(shift, swell(time)));

export function clipOf(tracks: Track[], facts: Partial<Clip> = {}): Clip {
  return { name: 'trial', duration: 1, loop: true, tracks, morphTracks: [], ...facts };
}

/** Each foot in turn goes back along the floor at `speed`, for half a second, and returns through the air. */
export function stepping(speed: number, raised = 0): Track[] {
  return SIDES.map((side, foot) =>
    shifted(`${side} foot`, (time) => {
      const phase = (time + foot / 2) % 1;
      const lift = phase > 0.5 ? 0.1 * Math.sin(2 * Math.PI * (phase - 0.5)) : 0;
      return [0, raised + lift, speed * (Math.abs(phase - 0.5) - 0.25)];
    }),
  );
}
