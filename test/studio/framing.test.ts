import { expect, it } from 'vitest';
import { blockCharacter } from '../../src/generate/block.js';
import * as quat from '../../src/math/quat.js';
import { Skinner } from '../../src/model/skinning.js';
import { withRotation } from '../../src/motion/posing.js';
import { asCharacter } from '../../src/pipeline/rig.js';
import { boundsAt, posingBounds } from '../../src/studio/page/stage/performance.js';

it('leaves the pose editor room over the head, and holds an arm that is raised', () => {
  const block = asCharacter(blockCharacter());
  const { skeleton, skin } = block.rig;
  const [crown, usual] = [boundsAt(block).max[1], posingBounds(block, skeleton.rest).max[1]];
  expect(usual).toBeGreaterThan(1.1 * crown);

  const up = quat.fromAxisAngle([0, 0, 1], Math.PI / 2);
  const raised = withRotation(block, skeleton.rest, skeleton.names.indexOf('left_collar'), up);
  const { positions } = new Skinner(block.mesh, skin, skeleton).deform(raised);
  const fingertips = Math.max(...positions.filter((_, at) => at % 3 === 1));
  expect(fingertips).toBeGreaterThan(usual);
  expect(posingBounds(block, raised).max[1]).toBeCloseTo(fingertips);
});
