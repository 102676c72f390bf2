import { expect, test } from 'vitest';
import { parseCalibration } from '../../src/formats/calibration.js';
import * as vec3 from '../../src/math/vec3.js';
import { rayThrough, resizedCamera } from '../../src/model/calibration.js';
import { bytesOf, RESAVES } from '../support/read-fixture.js';

// One camera twice: in a room with Z up, 4 m along -Y and 1.5 m high, looking along +Y.
const QUALISYS = `<?xml version='1.0' encoding='ASCII'?>
<calibration type="regular">
  <cameras>
    <camera active="1" serial="1">
      <fov_video_max bottom="9" left="0" right="9" top="0"/>
      <fov_video bottom="719" left="0" right="1279" top="0"/>
      <transform r11="1" r12="0" r13="0" r21="0" r22="0" r23="1" r31="0" r32="-1" r33="0" x="0" y="-4000" z="1500"/>
      <intrinsic centerPointU="40960" centerPointV="23040" focalLengthU="64000" focalLengthV="64000"
        radialDistortion1="-0.2" radialDistortion2="0" radialDistortion3="0" tangentalDistortion1="0" tangentalDistortion2="0"/>
    </camera>
  </cameras>
</calibration>
`;
const CAMERA = {
  size: [1280, 720],
  matrix: [
    [1000, 0, 640],
    [0, 1000, 360],
    [0, 0, 1],
  ],
  distortions: [-0.2],
  rotation: [Math.PI / 2, 0, 0],
  translation: [0, 1.5, 4],
};
const json = (changes = {}) =>
  JSON.stringify({ version: 1, up: 'Z', cameras: [{ ...CAMERA, ...changes }] }, undefined, 2);

test.each([
  ['Qualisys XML', QUALISYS],
  ['JSON', json()],
])('%s gives a camera with Y up that sees through its distortion, however the file is saved', (_, text) => {
  const [camera] = parseCalibration(bytesOf(text));
  expect(vec3.distance(camera.position, [0, 1.5, 4])).toBeLessThan(1e-9);
  const shrunk = 1 - 0.2 * (0.4 ** 2 + 0.2 ** 2);
  const [column, row] = [640 + 400 * shrunk, 360 - 200 * shrunk];
  expect(vec3.angle(rayThrough(camera, column, row), [0.4, 0.2, -1])).toBeLessThan(1e-6);
  expect(vec3.angle(rayThrough(resizedCamera(camera, 640, 360), column / 2, row / 2), [0.4, 0.2, -1])).toBeLessThan(
    1e-6,
  );
  // JSON forbids a title.
  for (const [, resave] of RESAVES.filter(([name]) => name !== 'a title' || text === QUALISYS))
    expect(parseCalibration(bytesOf(resave(text)))).toEqual([camera]);
});

test.each([
  ['[cam_1]', /neither a Qualisys calibration nor JSON/],
  ['<calibration/>', /holds no camera/],
  [QUALISYS.replace(' z="1500"', ''), /camera 1 has no number for z in <transform>/],
  [QUALISYS.replace('active="1"', 'active="0"'), /holds no camera/],
  [QUALISYS.slice(0, -20), /cut short/],
  [json({ rotation: undefined }), /cameras\[0\].rotation is missing/],
  [json({ size: [0, 720] }), /camera 1 has a size or a focal length that is not above zero/],
])('a bad calibration is refused by its cause (%#)', (text, cause) => {
  expect(() => parseCalibration(bytesOf(text))).toThrow(cause);
});
