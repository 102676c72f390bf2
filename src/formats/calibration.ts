// Calibrated cameras, from Qualisys's XML (.qca.txt, which Pose2Sim also writes) or from JSON in OpenCV's terms.

import * as z from 'zod/mini';
import * as quat from '../math/quat.js';
import type { Vec3 } from '../math/vec3.js';
import * as vec3 from '../math/vec3.js';
import type { CalibratedCamera } from '../model/calibration.js';
import { InputError } from '../model/errors.js';
import { asChoice, readFields, refuseNewer } from './fields.js';
import { checkValues } from './soundness.js';
import { decodeText, parseJson } from './text.js';

const CALIBRATION_VERSION = 1;

const TRIPLE = z.tuple([z.number(), z.number(), z.number()]);
const CALIBRATION_SHAPE = z.object({
  version: z.literal(CALIBRATION_VERSION),
  up: z.enum(['y', 'z']),
  cameras: z.array(
    z.object({
      size: z.tuple([z.number(), z.number()]),
      matrix: z.tuple([TRIPLE, TRIPLE, TRIPLE]),
      distortions: z.optional(z.array(z.number()).check(z.maxLength(5))),
      rotation: TRIPLE,
      translation: TRIPLE,
    }),
  ),
});

const Z_UP_TO_Y_UP = quat.fromAxisAngle(vec3.X, -Math.PI / 2);
/** OpenCV's camera looks along +Z with +Y down. */
const OPENCV_TO_OURS = quat.fromAxisAngle(vec3.X, Math.PI);
/** Qualisys counts in these parts of a pixel, and in millimetres. */
const SUBPIXELS = 64;
const MILLIMETRE = 0.001;

function withYUp(camera: CalibratedCamera): CalibratedCamera {
  return {
    ...camera,
    position: quat.rotate(Z_UP_TO_Y_UP, camera.position),
    turn: quat.multiply(camera.turn, quat.invert(Z_UP_TO_Y_UP)),
  };
}

function fromJson(bytes: Uint8Array): CalibratedCamera[] {
  const json = parseJson(bytes);
  refuseNewer(json, CALIBRATION_VERSION);
  const { up, cameras } = readFields(CALIBRATION_SHAPE, json, asChoice);
  return cameras.map(({ size: [width, height], matrix: [first, second], distortions = [], rotation, translation }) => {
    const turn = quat.fromVector(rotation);
    const camera: CalibratedCamera = {
      width,
      height,
      focal: [first[0], second[1]],
      centre: [first[2], second[2]],
      distortion: distortions,
      position: quat.rotate(quat.invert(turn), vec3.scale(translation, -1)),
      turn: quat.multiply(OPENCV_TO_OURS, turn),
    };
    return up === 'z' ? withYUp(camera) : camera;
  });
}

function qualisysCamera(element: string, index: number): CalibratedCamera {
  const numberAt = (tag: string, name: string): number => {
    const [, text] = new RegExp(`<${tag}(?=\\s)[^>]*?\\s${name}\\s*=\\s*["']([^"']+)["']`).exec(element) ?? [];
    const value = Number(text?.replace(',', '.'));
    if (Number.isFinite(value)) return value;
    throw new InputError(`camera ${index + 1} has no number for ${name} in <${tag}>; export the calibration again`);
  };
  const pixels = (name: string): [number, number] => [
    numberAt('intrinsic', `${name}U`) / SUBPIXELS,
    numberAt('intrinsic', `${name}V`) / SUBPIXELS,
  ];
  const triple = (names: string[]): Vec3 =>
    vec3.read(
      names.map((name) => numberAt('transform', name)),
      0,
    );
  const [x, y, back] = [1, 2, 3].map((column) => triple([1, 2, 3].map((row) => `r${row}${column}`)));
  const [left, top] = [numberAt('fov_video', 'left'), numberAt('fov_video', 'top')];
  const centre = pixels('centerPoint');
  return withYUp({
    width: numberAt('fov_video', 'right') - left + 1,
    height: numberAt('fov_video', 'bottom') - top + 1,
    focal: pixels('focalLength'),
    centre: [centre[0] - left, centre[1] - top],
    distortion: [
      'radialDistortion1',
      'radialDistortion2',
      'tangentalDistortion1',
      'tangentalDistortion2',
      'radialDistortion3',
    ].map((name) => numberAt('intrinsic', name)),
    position: vec3.scale(triple(['x', 'y', 'z']), MILLIMETRE),
    turn: quat.fromBasis(x, y, back),
  });
}

/** The cameras of a calibration file, in its order. */
export function parseCalibration(bytes: Uint8Array): CalibratedCamera[] {
  const text = decodeText(bytes);
  const isXml = text.includes('<calibration');
  if (!isXml && !text.includes('{'))
    throw new InputError('it is neither a Qualisys calibration nor JSON; export it as one');
  if (isXml && !/<\/calibration\s*>|<calibration\s*\/>/.test(text))
    throw new InputError('it is cut short; export the calibration again');
  const elements = (text.replace(/<!--.*?-->/gs, '').match(/<camera\s.*?<\/camera\s*>/gs) ?? []).filter(
    (element) => !/^<camera[^>]*\sactive\s*=\s*["']0["']/.test(element),
  );
  const cameras = isXml ? elements.map(qualisysCamera) : fromJson(bytes);
  if (cameras.length === 0) throw new InputError('it holds no camera; export the calibration again');
  const bad = cameras.findIndex(({ width, height, focal }) => ![width, height, ...focal].every((value) => value > 0));
  if (bad >= 0)
    throw new InputError(`camera ${bad + 1} has a size or a focal length that is not above zero; calibrate it again`);
  for (const [at, { width, height, focal, centre, distortion, position, turn }] of cameras.entries())
    checkValues([width, height, ...focal, ...centre, ...distortion, ...position, ...turn], `camera ${at + 1}`);
  return cameras;
}
