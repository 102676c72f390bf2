// A Skeletool camera calibration: for each camera, its size and two row-major 4 × 4 matrices in OpenCV's axes.
import * as quat from '../../math/quat.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import type { CalibratedCamera } from '../../model/calibration.js';
import { InputError, isInputError } from '../../model/errors.js';
import { MILLIMETRE, type Row, Rows } from './lines.js';

export interface NumberedCamera extends CalibratedCamera {
  /** The number in the names of its videos. */
  number: number;
}

/** How far a rotation's rows may be from unit length, and from right angles. */
const RIGID_TOLERANCE = 0.005;
/** The most skew, as a share of the focal length, that a pinhole without any still fits. */
const MOST_SKEW = 0.002;
const MOST_FAULTS = 12;

/** One error for the faults of many cameras, a line each. */
export function cameraFaults(faults: readonly string[], mend: string): InputError {
  const more = faults.length > MOST_FAULTS ? [`and ${faults.length - MOST_FAULTS} more`] : [];
  return new InputError([`${mend}:`, ...faults.slice(0, MOST_FAULTS), ...more].join('\n  '));
}

function lensOf(matrix: readonly number[]): Pick<CalibratedCamera, 'focal' | 'centre'> {
  const [focalX, skew, centreX, , , focalY, centreY] = matrix.map((value) => value / matrix[10]);
  if (![focalX, focalY].every((focal) => focal > 0 && Number.isFinite(focal)))
    throw new InputError('its intrinsic matrix is singular, or has a focal length that is not above zero');
  if (matrix[8] !== 0 || matrix[9] !== 0)
    throw new InputError('its intrinsic matrix is not upper triangular, so it may be written by columns');
  if (Math.abs(skew) > MOST_SKEW * focalX) throw new InputError(`its intrinsic matrix has a skew of ${skew}`);
  return { focal: [focalX, focalY], centre: [centreX, centreY] };
}

function placeOf(matrix: readonly number[]): Pick<CalibratedCamera, 'position' | 'turn'> {
  const [right, down, ahead] = [0, 4, 8].map((first) => vec3.read(matrix.slice(first), 0));
  const axes = [right, down, ahead];
  const volume = vec3.dot(vec3.cross(right, down), ahead);
  const strays = axes.flatMap((a, row) => axes.map((b, other) => Math.abs(vec3.dot(a, b) - Number(row === other))));
  if (Math.abs(volume) < RIGID_TOLERANCE) throw new InputError('its extrinsic matrix is singular');
  if (Math.max(...strays) > RIGID_TOLERANCE)
    throw new InputError('its extrinsic matrix is not rigid: it scales or shears');
  if (volume < 0) throw new InputError('its extrinsic matrix is not rigid: it mirrors');
  if (vec3.length(vec3.read(matrix, 4)) > RIGID_TOLERANCE)
    throw new InputError('its extrinsic matrix does not end in 0 0 0 1, so it may be written by columns');
  const position = axes.reduce<Vec3>(
    (total, axis, row) => vec3.addScaled(total, axis, -MILLIMETRE * matrix[4 * row + 3]),
    vec3.ZERO,
  );
  const toRoom = quat.normalize(quat.fromBasis(right, vec3.scale(down, -1), vec3.scale(ahead, -1)));
  return { position, turn: quat.invert(toRoom) };
}

function cameraOf([head, ...rows]: readonly Row[]): NumberedCamera {
  const find = (key: string): Row | undefined => {
    const [row, again] = rows.filter((each) => each.key === key);
    if (again) throw again.fault(`"${key}" is given twice`);
    return row;
  };
  const numbers = (key: string, count: number): number[] => {
    const row = find(key);
    if (!row) throw new InputError(`it has no "${key}" line`);
    return row.numbers(`"${key}"`, 1, count);
  };
  const [width, height] = numbers('size', 2);
  if (![width, height].every((side) => Number.isInteger(side) && side > 0))
    throw new InputError(`its size is ${width} × ${height}`);
  if (find('animated')?.numbers('"animated"', 1).some(Boolean))
    throw new InputError('it moves, and cameras must be fixed');
  const distortion = (find('distortion') ?? find('radial'))?.numbers('its distortion', 1) ?? [];
  if (distortion.slice(5).some(Boolean)) throw new InputError("its distortion has more than OpenCV's five terms");
  return {
    number: head.count('its name'),
    width,
    height,
    ...lensOf(numbers('intrinsic', 16)),
    distortion: distortion.some(Boolean) ? distortion.slice(0, 5) : [],
    ...placeOf(numbers('extrinsic', 16)),
  };
}

/** The cameras in the file's order. Every bad one is named. */
export function parseCameras(bytes: Uint8Array): NumberedCamera[] {
  const blocks: Row[][] = [];
  for (const row of new Rows(bytes, 'calibration').rest()) {
    if (row.key === 'name') blocks.push([]);
    if (!blocks.length) throw row.fault('a camera should start with "name"');
    blocks[blocks.length - 1].push(row);
  }
  if (!blocks.length) throw new InputError('it holds no camera; export the calibration again');
  const [cameras, faults]: [NumberedCamera[], string[]] = [[], []];
  for (const block of blocks) {
    try {
      const camera = cameraOf(block);
      if (cameras.some(({ number }) => number === camera.number)) throw new InputError('it is listed twice');
      cameras.push(camera);
    } catch (error) {
      if (!isInputError(error)) throw error;
      faults.push(`camera ${block[0].words[1] ?? `at line ${block[0].line}`}: ${error.message.split(';')[0]}`);
    }
  }
  if (faults.length) throw cameraFaults(faults, 'calibrate these cameras again, or take them out of the file');
  return cameras;
}
