import { expect, test } from 'vitest';
import { add, clay, cut } from '../../src/geometry/clay.js';
import { curveThrough, lathe, loft, plate, starOutline, strand } from '../../src/geometry/lofts.js';
import { box, distanceTo, inflate, moved, paired, rod, sphere } from '../../src/geometry/shapes.js';
import * as quat from '../../src/math/quat.js';
import { seededRandom } from '../../src/math/random.js';
import { range } from '../../src/math/scalar.js';

const random = seededRandom(3);
const POINTS = range(400).map(() => [0, 1, 2].map(() => 3 * random() - 1.5));

test.each([
  [
    'an even loft is a capsule',
    loft(
      [0, -1, 0],
      [0, 1, 0],
      [
        [0, 0.4],
        [1, 0.4],
      ],
    ),
    rod([0, -0.6, 0], [0, 0.6, 0], 0.4),
  ],
  [
    'a straight strand is a rod',
    strand(
      [
        [-1, 0, 0],
        [0, 0.5, 0],
        [1, 1, 0],
      ],
      [0.2],
    ),
    rod([-1, 0, 0], [1, 1, 0], 0.2),
  ],
  [
    'a square plate is a box',
    plate(
      [
        [-1, -0.5],
        [1, -0.5],
        [1, 0.5],
        [-1, 0.5],
      ],
      0.3,
      0,
    ),
    box([0, 0, 0], [1, 0.5, 0.3], 0),
  ],
  [
    'a turned oblong is a flat-ended loft',
    lathe([
      [0, -1],
      [0.5, -1],
      [0.5, 1],
      [0, 1],
    ]),
    loft(
      [0, -1, 0],
      [0, 1, 0],
      [
        [0, 0.5],
        [1, 0.5],
      ],
      { rounding: [0, 0] },
    ),
  ],
  [
    'a moved ball is a ball',
    moved(sphere([1, 0, 0], 1), [0, 0.2, 0], 0.5, quat.fromAxisAngle([0, 0, 1], Math.PI / 2)),
    sphere([0, 0.7, 0], 0.5),
  ],
])('%s', (_, shape, twin) => {
  for (const point of POINTS) expect(distanceTo(shape, point)).toBeCloseTo(distanceTo(twin, point), 4);
});

test('a loft passes through its sections', () => {
  const shape = loft(
    [0, 0, 0],
    [0, 2, 0],
    [
      [0, 0.2],
      [0.5, 0.6, 0.3, 0.1],
      [1, 0.2],
    ],
  );
  for (const point of [
    [0.6, 1, 0.1],
    [0, 1, 0.4],
    [0, 1, -0.2],
  ])
    expect(distanceTo(shape, point)).toBeCloseTo(0, 3);
});

test('a curve passes through its points, and a star has hollows between its own', () => {
  const points = [
    [0, 0, 0],
    [1, 2, 0],
    [3, 2, 1],
  ];
  expect([0, 0.5, 1].map((share) => curveThrough(points, share))).toEqual(points);
  const star = plate(starOutline(5, 1), 1, 0);
  expect([0.9, -0.6].map((y) => distanceTo(star, [0, y, 0]) < 0)).toEqual([true, false]);
});

test('nested shapes keep their distances near the surface when they are narrowed to a ball', () => {
  const beads = clay([
    ...range(9).map((at) => add(sphere([0.15 * at, 0.1 * at - 0.4, 0], 0.2), 0.1)),
    cut(sphere([0.5, 0, 0.2], 0.2), 0.05),
  ]);
  const shape = clay([add(moved(inflate(paired(beads), 0.1), [0, 0.1, 0], 0.8)), add(sphere([0, -0.6, 0], 0.3), 0.1)]);
  const near = POINTS.filter((point) => Math.abs(distanceTo(shape, point)) < 0.2);
  expect(near.length).toBeGreaterThan(20);
  for (const point of near)
    expect(distanceTo(shape.within(point, 0.2), point)).toBeCloseTo(distanceTo(shape, point), 6);
});
