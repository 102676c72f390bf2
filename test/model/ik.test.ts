import { expect, test } from 'vitest';
import * as vec3 from '../../src/math/vec3.js';
import { bendAtSpan, bendChain, reachChain, spanAtBend } from '../../src/model/ik.js';

const LENGTHS = { upper: 3, lower: 4 };
const endOf = ({ upper, lower }) => vec3.addScaled(vec3.scale(upper, 3), lower, 4);
const near = (vector) => vector.map((value) => expect.closeTo(value, 9));

test('a 3-4-5 chain bends at a right angle, with its joint towards the pole', () => {
  expect(bendAtSpan(LENGTHS, 5)).toBeCloseTo(Math.PI / 2, 9);
  expect(spanAtBend(LENGTHS, Math.PI / 2)).toBeCloseTo(5, 9);
  const chain = reachChain(LENGTHS, [0, -5, 0], vec3.Z);
  expect(chain).toEqual({ upper: near([0, -0.6, 0.8]), lower: near([0, -0.8, -0.6]), hinge: near(vec3.X) });
  expect(bendChain(chain.upper, Math.PI / 2, vec3.Z).lower).toEqual(near(chain.lower));
});

test('a target out of reach is pointed at', () => {
  expect(endOf(reachChain(LENGTHS, [20, 0, 0], vec3.Z))).toEqual(near([7, 0, 0]));
});

test('a pole in line with the target still reaches it, and a target at the start folds the chain shut', () => {
  expect(endOf(reachChain(LENGTHS, [0, 0, 5], vec3.Z))).toEqual(near([0, 0, 5]));
  expect(vec3.length(endOf(reachChain(LENGTHS, vec3.ZERO, vec3.Z)))).toBeCloseTo(1, 9);
});
