// A measured camera: a pinhole with Brown's distortion, in a room of metres with Y up.
import type { Quat } from '../math/quat.js';
import * as quat from '../math/quat.js';
import type { Vec3 } from '../math/vec3.js';
import * as vec3 from '../math/vec3.js';

export interface CalibratedCamera {
  /** Pixels, from the top left corner. */
  width: number;
  height: number;
  focal: [number, number];
  centre: [number, number];
  /** k1, k2, p1, p2 and k3, as OpenCV orders them. */
  distortion: number[];
  position: Vec3;
  /** From the room's axes to the camera's, in which it looks along -Z with +Y up. */
  turn: Quat;
}

const UNDISTORTING_ROUNDS = 8;

/** The unit vector of the room along which a camera sees a pixel. */
export function rayThrough({ focal, centre, distortion, turn }: CalibratedCamera, column: number, row: number): Vec3 {
  const [k1 = 0, k2 = 0, p1 = 0, p2 = 0, k3 = 0] = distortion;
  const [seenX, seenY] = [(column - centre[0]) / focal[0], (row - centre[1]) / focal[1]];
  let [x, y] = [seenX, seenY];
  for (let round = 0; round < UNDISTORTING_ROUNDS; round++) {
    const squared = x * x + y * y;
    const radial = 1 + squared * (k1 + squared * (k2 + squared * k3));
    [x, y] = [
      (seenX - 2 * p1 * x * y - p2 * (squared + 2 * x * x)) / radial,
      (seenY - 2 * p2 * x * y - p1 * (squared + 2 * y * y)) / radial,
    ];
  }
  return quat.rotate(quat.invert(turn), vec3.normalize([x, -y, -1]));
}

/** The same camera, for a video that was saved at another size. */
export function resizedCamera(camera: CalibratedCamera, width: number, height: number): CalibratedCamera {
  const scaled = ([x, y]: [number, number]): [number, number] => [
    (x * width) / camera.width,
    (y * height) / camera.height,
  ];
  return { ...camera, width, height, focal: scaled(camera.focal), centre: scaled(camera.centre) };
}
