import { expect, test } from 'vitest';
import { bendAtSpan, bendChain, jointAtSpan, moveChainEnd, reachChain, spanAtBend } from '../../src/math/ik.js';
import * as vec3 from '../../src/math/vec3.js';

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

test.each([
  [{ upper: 0, lower: 4 }, 4],
  [{ upper: 4, lower: 0 }, 4],
  [{ upper: 0, lower: 4 }, 1],
  [{ upper: 0, lower: 0 }, 0],
  [{ upper: 0, lower: 0 }, 2],
])('a chain of %o points straight at a target %d away', (lengths, span) => {
  const { upper, lower } = reachChain(lengths, [0, -span, 0], vec3.Z);
  expect(lower).toEqual(near(upper));
  expect(vec3.length(upper)).toBeCloseTo(1, 9);
  expect(vec3.dot(upper, [0, -span, 0])).toBeCloseTo(span, 9);
});

test.each([
  ['in reach', LENGTHS, 5],
  ['so near that the joint lies behind the start', LENGTHS, 1.5],
  ['too near', LENGTHS, 0.5],
  ['too far', LENGTHS, 20],
  ['at the start of equal bones', { upper: 3, lower: 3 }, 1e-12],
  ['with no upper bone', { upper: 0, lower: 4 }, 4],
  ['with no lower bone', { upper: 3, lower: 0 }, 3],
  ['with no bones', { upper: 0, lower: 0 }, 1],
])('the joint is where the full solve puts it, for a target %s', (_, lengths, span) => {
  const { along, aside } = jointAtSpan(lengths, span);
  expect([along, aside, 0]).toEqual(near(vec3.scale(reachChain(lengths, [span, 0, 0], vec3.Y).upper, lengths.upper)));
});

/** The 3-4-5 chain, hanging from the origin with its joint towards +Z. */
const POSED = [vec3.ZERO, [0, -1.8, 2.4], [0, -5, 0]] as const;

test('a posed chain stays as it is when its end does', () => {
  expect(moveChainEnd(...POSED, [0, -5, 0], vec3.Z).upper).toEqual(near([0, -0.6, 0.8]));
});

test('a leg that is kicked straight along its pole has its knee on top', () => {
  const chain = moveChainEnd(...POSED, [0, 0, 5], vec3.Z);
  expect(chain).toEqual({ upper: near([0, 0.8, 0.6]), lower: near([0, -0.6, 0.8]), hinge: near(vec3.X) });
});

test('a posed chain reaches the opposite way, points at what is too far, and folds for its own start', () => {
  expect(endOf(moveChainEnd(...POSED, [0, 5, 0], vec3.Z))).toEqual(near([0, 5, 0]));
  expect(endOf(moveChainEnd(...POSED, [20, 0, 0], vec3.Z))).toEqual(near([7, 0, 0]));
  expect(vec3.length(endOf(moveChainEnd(...POSED, vec3.ZERO, vec3.Z)))).toBeCloseTo(1, 9);
});

test('a straight chain with no pole still bends to its target', () => {
  expect(endOf(moveChainEnd(vec3.ZERO, [0, -3, 0], [0, -7, 0], [0, -5, 0], vec3.ZERO))).toEqual(near([0, -5, 0]));
});
