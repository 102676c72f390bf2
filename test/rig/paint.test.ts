import { expect, it } from 'vitest';
import { sum } from '../../src/math/scalar.js';
import { emptySkin, setWeights, weightsOf } from '../../src/model/skin.js';
import { paintWeights } from '../../src/rig/weights/paint.js';

/** Three vertices in a row, a tenth of a metre apart: on the arm, on the hand, and far off on the hand. */
function painted(stroke) {
  const skin = emptySkin(3);
  for (const [vertex, bone] of [0, 1, 1].entries()) setWeights(skin, vertex, new Map([[bone, 1]]));
  const rig = { skin, skinJoints: [0, 1], skeleton: { names: ['arm', 'hand'], parents: Int32Array.of(-1, 0) } };
  const mesh = { positions: Float32Array.of(0, 0, 0, 0.1, 0, 0, 1, 0, 0) };
  const missing = paintWeights(mesh, rig, [{ bone: 'hand', points: [[0, 0, 0]], radius: 0.2, strength: 1, ...stroke }]);
  for (const vertex of [0, 1, 2]) expect(sum(weightsOf(skin, vertex).values())).toBeCloseTo(1, 6);
  return { missing, hand: [0, 1, 2].map((vertex) => weightsOf(skin, vertex).get(1) ?? 0) };
}

it.each([
  ['adds by its strength', { brush: 'add', strength: 0.25 }, [0.25, 1, 1]],
  ['gives what it removes to the bone above, and less at its rim', { brush: 'remove' }, [0, 0.5, 1]],
  ['smooths towards the mean under it', { brush: 'smooth' }, [1 / 3, 2 / 3, 1]],
])('a brush %s', (_, stroke, hand) => {
  expect(painted(stroke)).toEqual({ missing: [], hand: hand.map((weight) => expect.closeTo(weight, 5)) });
});

it('names a bone that the rig lacks, and paints nothing for it', () => {
  expect(painted({ brush: 'add', bone: 'tail' })).toEqual({ missing: ['tail'], hand: [0, 1, 1] });
});
