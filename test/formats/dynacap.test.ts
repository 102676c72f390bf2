import { expect, test } from 'vitest';
import { project } from '../../src/dynamics/projection.js';
import { readAvi } from '../../src/formats/avi.js';
import { parseCameras } from '../../src/formats/dynacap/calibration.js';
import { parseCharacter, parseSkin } from '../../src/formats/dynacap/character.js';
import { jointWorlds, parseJointTree, parseMotion } from '../../src/formats/dynacap/skeleton.js';
import * as mat4 from '../../src/math/mat4.js';
import { weightsOf } from '../../src/model/skin.js';
import { avi } from './dynacap-fixture.js';

const SKELETON = `Skeletool Skeleton Definition V1.0
joints: 3
  Base_tx prismatic none    0 900 0  2 0 0  1.0
  Base_rz revolute  Base_tx 0 0 0    0 0 1  1.0
  Tip     revolute  Base_rz 100 0 0  0 1 0  2.0
markers: 1
  Dot Tip point 0 0 0 10 0 1 0
scaling joints: 0
dofs: 4
  slide 1
    nolimits
    Base_tx 1000
  idle 0
    nolimits
  lean 2
    limits -1 1
    Base_rz 0.5
    Tip 1
  more 1
    nolimits
    Base_rz 2
`;
const MOTION = `Skeletool Motion File V1.0\n0 0.25 7 ${Math.PI / 2} ${Math.PI / 8}\n1 0 0 0 0\n`;
const SKIN =
  'Skeletool character skinning file V1.0\nbones:\n Base Tip\nvertex weights:\n0 0 0.25 1 0.75\n1 1 1 0 0\n2 1 0.5 0 0.5\n';
const CHARACTER =
  'skeletool character file v1.0\nskeleton\n a.skeleton\nmesh\n my actor.obj\nskin\n a.skin\npose\n a.motion\n';
const [LENS, PLACE] = ['500 0 320 0 0 400 240 0 0 0 1 0 0 0 0 1', '1 0 0 0 0 -1 0 1000 0 0 -1 4000 0 0 0 1'];
const camera = (name, lens = LENS, place = PLACE) =>
  `name ${name}\n sensor 10 10\n size 640 480\n animated 0\n intrinsic ${lens}\n extrinsic ${place}\n radial 0\n`;
const calibration = (...cameras) => `Skeletool Camera Calibration File V1.0\n${cameras.join('')}`;
const bytes = (text) => Buffer.from(text);
const motionOf = (data) => parseMotion(data, 4);

test("a joint's value is the weighted sum of its degrees of freedom, after its scaled offset", () => {
  const worlds = jointWorlds(parseJointTree(bytes(SKELETON)), motionOf(bytes(MOTION))[0]);
  expect(mat4.column(worlds[2], 3)).toEqual([0.25, 1.1, 0].map((value) => expect.closeTo(value, 5)));
  expect(mat4.column(worlds[2], 0)).toEqual([0, 0, -1].map((value) => expect.closeTo(value, 5)));
});

test('a camera sees a point where its two matrices put it', () => {
  const [seen] = parseCameras(bytes(calibration(camera(7))));
  expect(seen).toMatchObject({ number: 7, width: 640, height: 480, distortion: [] });
  expect([...project(seen, Float32Array.of(1, 1.5, 2))]).toEqual(
    [570, 140, 2].map((value) => expect.closeTo(value, 3)),
  );
});

test('every bad camera is named with its fault', () => {
  const text = calibration(
    camera(0),
    camera(1, LENS, PLACE.replace('1 0 0 0', '1.1 0 0 0')),
    camera(2, LENS, PLACE.replace('1 0 0 0', '-1 0 0 0')),
    camera(3, LENS, PLACE.replace('1 0 0 0', '0 0 0 0')),
    camera(4, LENS.replace('400', '0')),
    camera(5, LENS, '1 0 0 0 0 -1 0 0 0 0 -1 0 0 1000 4000 1'),
    camera(6, LENS.replace('500', 'nan')),
    camera(7).replace(/ size.*\n/, ''),
    camera(0),
  );
  const faults = [
    '1: .*scales',
    '2: .*mirrors',
    '3: its extrinsic .*singular',
    '4: its intrinsic .*singular',
    '5: .*by columns',
    '6: line 48: .*"nan"',
    '7: .*no "size"',
    '0: .*twice',
  ];
  expect(() => parseCameras(bytes(text))).toThrow(
    new RegExp(`:${faults.map((fault) => `\n  camera ${fault}.*`).join('')}$`),
  );
});

test("weights are read with or without the exporter's repeat of the vertex", () => {
  const repeated = SKIN.replace('0.25 ', '0.250 ').replace('1 1 1 ', '1 1 11 ').replace('1 0.5 ', '1 0.52 ');
  expect(parseSkin(bytes(repeated))).toEqual(parseSkin(bytes(SKIN)));
  expect(weightsOf(parseSkin(bytes(SKIN)).skin, 0)).toEqual(
    new Map([
      [1, 0.75],
      [0, 0.25],
    ]),
  );
});

test.each([
  ['skeleton', SKELETON, parseJointTree],
  ['motion', MOTION, motionOf],
  ['skin', SKIN, parseSkin],
  ['character', CHARACTER, parseCharacter],
  ['calibration', calibration(camera(0), camera(1)), parseCameras],
])('a %s file is read as people save it', (_, text, parse) => {
  const saved = [
    bytes(`\ufeff${text.replaceAll('\n', ' \r\n\r\n')}`),
    Buffer.from(`\ufeff${text.replaceAll('\n', '\r')}`, 'utf16le'),
    bytes(
      text
        .trimEnd()
        .replace(/ (?=\d)/g, '\t')
        .replace(/(?<=\s\d+)\.(?=\d)/g, ','),
    ),
  ];
  for (const data of saved) expect(parse(data)).toEqual(parse(bytes(text)));
  expect(() => parse(bytes(text.slice(text.indexOf('\n'))))).toThrow(/first line/);
});

test.each([
  [parseJointTree, SKELETON.slice(0, -14), /cut short before the last joint of "more"/],
  [parseJointTree, SKELETON.replace('revolute  Base_rz', 'revolute Nowhere'), /line 5: .*"Nowhere"/],
  [parseJointTree, SKELETON.replace('Tip 1', 'Top 1'), /line 18: "lean" moves "Top"/],
  [parseJointTree, SKELETON.replace('V1.0', 'V2.0'), /version 2/],
  [motionOf, MOTION.slice(0, -3), /line 3: frame 1 has 3 numbers where 4 should be/],
  [motionOf, MOTION.replace('\n1 ', '\n2 '), /line 3: frame 2 follows frame 0/],
  [parseSkin, SKIN.replace('2 1 0.5', '2 2 0.5'), /line 7: vertex 2 uses bone 2/],
  [parseSkin, SKIN.replace('1 1 1 0 0', '1'), /line 6: vertex 1 has no weight/],
  [parseCharacter, CHARACTER.replace('skin\n a.skin\n', ''), /names no skin/],
])('a damaged file is refused by its line: %#', (parse, text, message) => {
  expect(() => parse(bytes(text))).toThrow(message);
});

test("an AVI's frames are found past its sound and in its further parts, and a cut one is refused", () => {
  const file = avi(['one', 'four', '', 'last!'], { width: 6, height: 4 }, 'mjpg', 25);
  const read = (offset, length) => file.subarray(offset, offset + length);
  const video = readAvi(read, file.length);
  expect(video).toMatchObject({ width: 6, height: 4, rate: 25, codec: 'MJPG' });
  expect(video.frames.map(({ offset, length }) => read(offset, length).toString())).toEqual([
    'one',
    'four',
    '',
    'last!',
  ]);
  expect(() => readAvi(read, file.length - 9)).toThrow(/cut short/);
});
