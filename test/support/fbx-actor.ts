import * as quat from '../../src/math/quat.js';
import { DEGREE } from '../../src/math/scalar.js';
import * as vec3 from '../../src/math/vec3.js';
import type { Character } from '../../src/model/character.js';
import type { Clip, Keys, Track } from '../../src/model/clip.js';
import { type BoxOptions, boxCharacter } from './box-character.js';

export function keysOf(times: number[], rows: (readonly number[])[], interpolation: Keys['interpolation'] = 'linear') {
  return { times: Float32Array.from(times), values: Float32Array.from(rows.flat()), interpolation };
}

export function clipOf(name: string, duration: number, tracks: Track[], morphTracks: Clip['morphTracks'] = []): Clip {
  return { name, duration, loop: false, tracks, morphTracks };
}

/**
 * A body of boxes with what an FBX finds hard: hips right above the root that move, a wide turn through gimbal lock,
 * steps, a spline, a scale and a morph.
 */
export function actor(changes: Partial<BoxOptions> = {}): Character {
  const character = boxCharacter(changes);
  const { mesh, rig, body } = character;
  const { rest } = rig.skeleton;
  const [arm, leg] = body.limbs;
  const turned = (bone: number, axis: vec3.Vec3, degrees: number) =>
    quat.multiply(quat.read(rest.rotations, bone), quat.fromAxisAngle(vec3.normalize(axis), degrees * DEGREE));
  const hips = (share: number) => vec3.scale(vec3.read(rest.translations, body.pelvis), share);
  const head = (share: number) => vec3.scale(vec3.read(rest.scales, body.head), share);
  mesh.parts[0].morphs = [
    { name: 'swell', weight: 0, positions: mesh.normals.map((normal, at) => (at < 48 ? 0.05 * normal : 0)) },
  ];
  const swings = [0, 80, 170].map((degrees) => turned(arm.upper, [0.05, 1, 0], degrees));
  const kicks = [0, 40, -20].map((degrees) => turned(leg.upper, [1, 0, 0.3], degrees));
  const dips = [vec3.ZERO, hips(1), hips(-0.5), vec3.ZERO, hips(0.7), vec3.ZERO];
  const clips = [
    clipOf('swing', 1, [{ bone: arm.upper, path: 'rotation', ...keysOf([0, 0.4, 1], swings) }]),
    clipOf('kick', 0.5, [{ bone: leg.upper, path: 'rotation', ...keysOf([0, 0.11, 0.42], kicks, 'step') }]),
    clipOf(
      'crouch',
      2,
      [
        { bone: body.pelvis, path: 'translation', ...keysOf([0, 2], dips, 'cubic') },
        { bone: body.head, path: 'scale', ...keysOf([0, 2], [head(1), head(1.5)]) },
      ],
      [{ part: 0, ...keysOf([0, 1, 2], [[0], [1], [0.5]]) }],
    ),
  ];
  return { ...character, clips };
}
