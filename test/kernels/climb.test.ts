import { expect, it } from 'vitest';
import { wasm } from '../../src/kernels/generated/climb.js';
import { Kernel } from '../../src/kernels/kernel.js';
import { seededRandom } from '../../src/math/random.js';
import { range } from '../../src/math/scalar.js';

const [ROWS, STEP_COST, MOST] = [6, 0.25, 2];

it.each([3, 6, 7, 8, 13])('climbs a layer %i wide as a plain search does, and keeps its border shut', (width) => {
  const random = seededRandom(width);
  const places = range(width * ROWS);
  const isInside = (place) =>
    place % width > 0 && place % width < width - 1 && place > width && place < width * (ROWS - 1);
  const [below, earnings] = [0, 1].map(() => Float32Array.from(places, (at) => (isInside(at) ? random() : -Infinity)));
  const kernel = new Kernel(wasm);
  const shut = new Float32Array(places.length).fill(-Infinity);
  const [from, earned, totals, choices] = [below, earnings, shut, shut].map((array) => kernel.put(array));
  kernel.call.climbLayer(from, earned, MOST, STEP_COST, -Infinity, width, ROWS, totals, choices);

  for (const place of places) {
    const total = kernel.view(Float32Array, totals, places.length)[place];
    if (!isInside(place)) {
      expect(total).toBe(-Infinity);
      continue;
    }
    const offers = [-1, 0, 1].flatMap((z) =>
      [-1, 0, 1].map((x) => below[place + x + width * z] - STEP_COST * Math.hypot(x, z)),
    );
    expect(total).toBeCloseTo(Math.max(...offers) + earnings[place] / MOST, 5);
    expect(kernel.view(Int32Array, choices, places.length)[place]).toBe(offers.indexOf(Math.max(...offers)));
  }
});
