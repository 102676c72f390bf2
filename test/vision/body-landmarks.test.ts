import { expect, test } from 'vitest';
import { sampleBody } from '../../src/generate/sample-body.js';
import * as mat4 from '../../src/math/mat4.js';
import { nodeNetworks } from '../../src/node/networks.js';
import { createImage } from '../../src/render/canvas.js';
import { fitCamera, pictureMatrix, VIEWS } from '../../src/render/index.js';
import { BODY_POINTS, findBodyLandmarks, personMask, trackBody } from '../../src/vision/body-landmarks.js';
import { readMap } from '../../src/vision/pixel-map.js';
import { PERSON, renderedBody, WHITE } from '../support/pictures.js';

test('landmarks lie on the true joints, and the next frame is read from their crop', async () => {
  const [image, { mesh, joints }] = [await renderedBody(PERSON), sampleBody(PERSON)];
  const toPicture = pictureMatrix(fitCamera(mesh.positions, VIEWS.front, image.width, image.height));
  const found = await findBodyLandmarks(image, nodeNetworks);
  const tracked = await trackBody(image, found.nextCrop, nodeNetworks);
  const pairs = [
    [BODY_POINTS.elbow.left, joints.LeftForeArm],
    [BODY_POINTS.wrist.right, joints.RightHand],
    [BODY_POINTS.knee.left, joints.LeftLeg],
    [BODY_POINTS.ankle.right, joints.RightFoot],
  ] as const;
  const mask = personMask(found, image.width, image.height);
  for (const [index, joint] of pairs) {
    const [x, y] = mat4.transformPoint(toPicture, joint);
    for (const { points } of [found, tracked])
      expect(Math.hypot(points[index][0] - x, points[index][1] - y)).toBeLessThan(0.04 * image.height);
    expect(readMap(mask, x, y)).toBeGreaterThan(0.5);
  }
  expect(readMap(mask, 40, 40)).toBeLessThan(0.1);
  expect(found.world[BODY_POINTS.nose][1]).toBeGreaterThan(0.4);
  expect(found.world[BODY_POINTS.nose][2]).toBeGreaterThan(0);
  expect(found.world[BODY_POINTS.wrist.left][0]).toBeGreaterThan(0.2);
});

test('nobody is found in an empty picture', async () => {
  const image = createImage(200, 300, WHITE);
  expect(await findBodyLandmarks(image, nodeNetworks)).toBeUndefined();
  expect(await trackBody(image, { x: 100, y: 150, side: 300 }, nodeNetworks)).toBeUndefined();
});
