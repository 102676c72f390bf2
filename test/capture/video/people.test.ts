import { expect, test } from 'vitest';
import { thinning } from '../../../src/capture/video/footage.js';
import { assignSpots, mainPerson } from '../../../src/capture/video/people.js';
import { range } from '../../../src/math/scalar.js';

const [RED, BLUE] = [
  [0.8, 0.1, 0.1],
  [0.1, 0.1, 0.8],
];
const spot = (time: number, x: number, color: number[], side = 500) => ({
  time,
  crop: { x, y: 400, side },
  middle: [x, 350, 0],
  colors: [color, color, color],
});

test('two people who pass each other, and one who comes back, keep who they are', () => {
  const people = [];
  for (const step of range(12)) {
    const [red, blue] = [spot(step / 3, 100 + 80 * step, RED), spot(step / 3, 980 - 80 * step, BLUE)];
    assignSpots(people, step === 7 || step === 8 ? [blue] : step % 2 ? [blue, red] : [red, blue]);
  }
  expect(people.map(({ spots }) => [spots.length, [...new Set(spots.map(({ colors }) => colors[0]))]])).toEqual([
    [10, [RED]],
    [12, [BLUE]],
  ]);
});

test('the main person is large, central and there throughout', () => {
  const person = (count: number, x: number, side: number) => ({
    spots: range(count).map((at) => spot(at, x, RED, side)),
  });
  const people = [person(9, 640, 250), person(2, 640, 900), person(9, 700, 600), person(9, 60, 600)];
  expect(mainPerson(people, { width: 1280, height: 720 })).toBe(2);
});

test.each([
  [24, 48],
  [29.97, 60],
  [60, 60],
  [240, 60],
])('of two seconds at %f frames a second, %i are read', (rate, count) => {
  const isKept = thinning(30);
  expect(range(Math.round(2 * rate)).filter((frame) => isKept(frame / rate) && frame / rate < 1.99)).toHaveLength(
    count,
  );
});
