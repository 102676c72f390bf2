import { expect, test } from 'vitest';
import { handPoseOf } from '../../src/capture/hand-pose.js';
import { sampleBody } from '../../src/generate/sample-body.js';
import * as mat4 from '../../src/math/mat4.js';
import * as quat from '../../src/math/quat.js';
import { DEGREE, range } from '../../src/math/scalar.js';
import * as vec3 from '../../src/math/vec3.js';
import { SIDES, sideSign } from '../../src/model/body.js';
import { turnOf } from '../../src/motion/frame.js';
import { nodeCodecs } from '../../src/node/codecs.js';
import { nodeNetworks } from '../../src/node/networks.js';
import { createImage } from '../../src/render/canvas.js';
import { loadScene, pictureMatrix, Renderer } from '../../src/render/index.js';
import { BODY_POINTS } from '../../src/vision/body-landmarks.js';
import { HAND_POINTS, readHand } from '../../src/vision/hand-landmarks.js';
import type { Networks } from '../../src/vision/networks.js';
import { handPoints } from '../capture/live/actor.js';
import { PERSON, WHITE } from '../support/pictures.js';

const { mesh, joints } = sampleBody({ ...PERSON, armAngle: 0, hands: 'five' });
const renderer = new Renderer(await loadScene({ mesh, clips: [] }, nodeCodecs));
const JOINTS = {
  shoulder: 'Arm',
  elbow: 'ForeArm',
  wrist: 'Hand',
  hip: 'UpLeg',
  index: 'HandIndex1',
  pinky: 'HandPinky1',
};

/** A hand from above, where its back faces the lens, with the body's points where they truly are. */
function filmed(side, scale = 700) {
  const name = side === 'left' ? 'Left' : 'Right';
  const camera = { yaw: 0, pitch: 80 * DEGREE, target: joints[`${name}Hand`], scale, width: 400, height: 400 };
  const toPicture = (point) => mat4.transformPoint(pictureMatrix(camera), point);
  const points = range(33).map(() => vec3.ZERO);
  for (const [pair, joint] of Object.entries(JOINTS))
    for (const [each, prefix] of [
      ['left', 'Left'],
      ['right', 'Right'],
    ])
      points[BODY_POINTS[pair][each]] = toPicture(joints[prefix + joint]);
  const world = points.map(([x, y, z]) => vec3.scale([x, -y, z], 1 / scale));
  const body = { points, world, visibility: points.map(() => 1) };
  return { image: renderer.draw({ camera, floor: false }), body, knuckle: toPicture(joints[`${name}HandMiddle1`]) };
}

function counting(): Networks & { names: string[] } {
  const names: string[] = [];
  return { names, run: (name, input) => names.push(name) && nodeNetworks.run(name, input) };
}

test.each(SIDES)(
  'the %s hand is found open, with its back to the lens, and is then read with no search',
  async (side) => {
    const [{ image, body, knuckle }, networks] = [filmed(side), counting()];
    const first = await readHand(image, body, side, networks);
    const second = await readHand(image, body, side, networks, first);
    expect(networks.names).toEqual(['hand_recrop', 'hand_landmark_full', 'hand_landmark_full']);
    for (const { points, world } of [first, second]) {
      const [x, y] = points[HAND_POINTS.middle[0]];
      expect(Math.hypot(x - knuckle[0], y - knuckle[1])).toBeLessThan(15);
      const { turn, digits } = handPoseOf(world, side);
      expect(sideSign(side) * quat.rotate(turn, vec3.Y)[0]).toBeGreaterThan(0.85);
      expect(quat.rotate(turn, vec3.Z)[2]).toBeLessThan(-0.8);
      expect(digits.middle[2][1]).toBeGreaterThan(0.6);
    }
  },
);

test('no network is run for a hand that is tiny or hidden, and none is found in an empty picture', async () => {
  const [tiny, { image, body }, networks] = [filmed('left', 100), filmed('left'), counting()];
  expect(await readHand(tiny.image, tiny.body, 'left', networks)).toBeUndefined();
  expect(
    await readHand(image, { ...body, visibility: body.visibility.map(() => 0.2) }, 'left', networks),
  ).toBeUndefined();
  expect(networks.names).toEqual([]);
  expect(await readHand(createImage(400, 400, WHITE), body, 'left', networks)).toBeUndefined();
});

test.each(SIDES)('a %s hand’s points give back its turn and its bends, and no finger bends backwards', (side) => {
  const turn = turnOf(130, -40, 25);
  const pose = handPoseOf(handPoints(side, turn, [0, 30, 70, -45]), side);
  expect(quat.angle(pose.turn, turn)).toBeLessThan(1e-6);
  const bendsOf = (name) => pose.digits[name].map(([, y, z]) => Math.round(Math.atan2(z, y) / DEGREE) + 0);
  expect(['index', 'middle', 'ring', 'pinky'].map(bendsOf)).toEqual([
    [0, 0, 0],
    [30, 60, 90],
    [70, 140, -150],
    [-20, -20, -20],
  ]);
});
