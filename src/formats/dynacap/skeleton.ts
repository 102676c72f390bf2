// A Skeletool skeleton, whose joints each turn about or slide along one axis, and the motion files that drive it.

import * as mat4 from '../../math/mat4.js';
import * as quat from '../../math/quat.js';
import { range } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { InputError } from '../../model/errors.js';
import { checkLimit } from '../../model/limits.js';
import { NO_BONE } from '../../model/skeleton.js';
import { EXPORT_AGAIN } from '../format.js';
import { checkDepth } from '../soundness.js';
import { MILLIMETRE, type Row, Rows } from './lines.js';

export interface Joint {
  name: string;
  parent: number;
  slides: boolean;
  /** Metres from its parent. */
  offset: Vec3;
  axis: Vec3;
  /** Its value is the sum of these degrees of freedom, each times its weight. */
  drivers: { freedom: number; weight: number }[];
}

export interface JointTree {
  /** Parents first. */
  joints: Joint[];
  /** How many numbers a frame has. */
  freedoms: number;
}

function jointOf(row: Row, earlier: readonly Joint[]): Joint {
  const [name, type = '', parentName = ''] = row.words;
  const values = row.numbers(`joint "${name}"`, 3, 7);
  if (!/^(revolute|prismatic)$/i.test(type)) throw row.fault(`joint "${name}" is neither revolute nor prismatic`);
  const parent = earlier.findIndex((joint) => joint.name === parentName);
  if (parent === NO_BONE && parentName.toLowerCase() !== 'none')
    throw row.fault(`joint "${name}" hangs from "${parentName}", which does not come before it`);
  return {
    name,
    parent,
    slides: type.toLowerCase() === 'prismatic',
    offset: vec3.scale(vec3.read(values, 0), values[6] * MILLIMETRE),
    axis: vec3.normalize(vec3.read(values, 1)),
    drivers: [],
  };
}

export function parseJointTree(bytes: Uint8Array): JointTree {
  const rows = new Rows(bytes, 'skeleton');
  const countOf = (label: string): number => rows.labelled(label).count(`"${label}"`);
  const joints: Joint[] = [];
  const count = countOf('joints');
  checkLimit('bones', count);
  while (joints.length < count) joints.push(jointOf(rows.next('its last joint'), joints));
  checkDepth(
    joints.map(({ parent }) => parent),
    joints.keys(),
  );
  for (const label of ['markers', 'scaling joints'])
    for (let left = countOf(label); left > 0; left--) rows.next(`the last of its ${label}`);
  const freedoms = countOf('dofs');
  for (let freedom = 0; freedom < freedoms; freedom++) {
    const head = rows.next('its last degree of freedom');
    const [what, limits] = [`"${head.words[0]}"`, rows.next('its last limits')];
    if (!/^(no)?limits$/.test(limits.key)) throw limits.fault(`${what} should have "limits" or "nolimits" here`);
    for (let left = head.count(what); left > 0; left--) {
      const row = rows.next(`the last joint of ${what}`);
      const joint = joints.find(({ name }) => name === row.words[0]);
      if (!joint) throw row.fault(`${what} moves "${row.words[0]}", which is not a joint`);
      joint.drivers.push({ freedom, weight: row.numbers(what, 1, 1)[0] });
    }
  }
  const [extra] = rows.rest();
  if (extra) throw extra.fault(`there is more after the ${freedoms} degrees of freedom that it states`);
  return { joints, freedoms };
}

/** The degrees of freedom in each frame. */
export function parseMotion(bytes: Uint8Array, freedoms: number): Float32Array[] {
  const rows = new Rows(bytes, 'motion').rest();
  if (!rows.length) throw new InputError(`it has no frames; ${EXPORT_AGAIN}`);
  checkLimit('frames', rows.length);
  const numbers = rows.map((row) => row.numberOf(row.words[0], 'a frame'));
  const gap = range(rows.length).find((at) => numbers[at] !== numbers[0] + at);
  if (gap) throw rows[gap].fault(`frame ${numbers[gap]} follows frame ${numbers[gap - 1]}`);
  return rows.map((row) => Float32Array.from(row.numbers(`frame ${row.words[0]}`, 1, freedoms)));
}

/** Each joint's transform in the room, in metres. */
export function jointWorlds({ joints }: JointTree, frame: Float32Array): mat4.Mat4[] {
  const worlds: mat4.Mat4[] = [];
  for (const { parent, slides, offset, axis, drivers } of joints) {
    const value = drivers.reduce((total, { freedom, weight }) => total + weight * frame[freedom], 0);
    const local = slides
      ? mat4.compose(vec3.addScaled(offset, axis, value * MILLIMETRE))
      : mat4.compose(offset, quat.fromAxisAngle(axis, value));
    worlds.push(parent === NO_BONE ? local : mat4.multiply(worlds[parent], local));
  }
  return worlds;
}
