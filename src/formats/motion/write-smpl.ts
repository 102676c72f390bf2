// Motion as AMASS saves it: an .npz of SMPL-H's 52 joints, of which the first 22 are also SMPL's, with Z up.

import { zipSync } from 'fflate';
import * as quat from '../../math/quat.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { ZIP_DATE } from '../zip/date.js';
import { type NumberArray, writeNpy } from './npy.js';

export interface SmplPose {
  /** Each joint's turn in its parent's space, with Y up. */
  turns: quat.Quat[];
  pelvis: Vec3;
}

const TO_Z_UP = quat.fromAxisAngle(vec3.X, Math.PI / 2);
/** `trans` is added to the model's own pelvis, which in the mean body is about here, in metres. */
const MODEL_PELVIS: Vec3 = [0, -0.23, 0.03];
/** AMASS's shape, and its soft tissue in each frame. */
const [BETAS, DMPLS] = [16, 8];
/** A clip's length is a 32-bit number, and tools that take the whole part of 59.99999 go wrong. */
const RATE_DIGITS = 6;

function table(rows: readonly (readonly number[])[]): NumberArray {
  return { shape: [rows.length, rows[0].length], values: Float64Array.from(rows.flat()) };
}

export function writeSmplArchive(frames: readonly SmplPose[], rate: number): Uint8Array {
  const poses = frames.map(({ turns: [root, ...others] }) =>
    [quat.multiply(TO_Z_UP, root), ...others].flatMap(quat.toVector),
  );
  const arrays: Record<string, NumberArray | string> = {
    poses: table(poses),
    trans: table(frames.map(({ pelvis }) => vec3.sub(quat.rotate(TO_Z_UP, pelvis), MODEL_PELVIS))),
    betas: { shape: [BETAS], values: new Float64Array(BETAS) },
    dmpls: table(frames.map(() => new Array(DMPLS).fill(0))),
    gender: 'neutral',
    mocap_framerate: { shape: [], values: Float64Array.of(Number(rate.toPrecision(RATE_DIGITS))) },
  };
  const files = Object.entries(arrays).map(([name, content]) => [`${name}.npy`, writeNpy(content)]);
  return zipSync(Object.fromEntries(files), { mtime: ZIP_DATE });
}
