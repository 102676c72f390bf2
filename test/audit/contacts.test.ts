import { describe, expect, it } from 'vitest';
import { ContactMeter } from '../../src/audit/contacts.js';
import { seededRandom } from '../../src/math/random.js';
import { range } from '../../src/math/scalar.js';
import * as vec3 from '../../src/math/vec3.js';
import { emptySkin } from '../../src/model/skin.js';
import { box, joined, moved } from './shapes.js';

/** Whether an edge of one face pierces the other, by signed volumes in double precision. */
function pierces(edges: vec3.Vec3[], [a, b, c]: vec3.Vec3[]) {
  const side = (p, q, r, s) => vec3.dot(vec3.cross(vec3.sub(q, p), vec3.sub(r, p)), vec3.sub(s, p)) > 0;
  return edges.some((p, at) => {
    const q = edges[(at + 1) % 3];
    const turn = side(p, q, a, b);
    return side(a, b, c, p) !== side(a, b, c, q) && turn === side(p, q, b, c) && turn === side(p, q, c, a);
  });
}

function crossingPairs(positions: Float32Array) {
  const faces = range(positions.length / 9).map((face) => range(3).map((at) => vec3.read(positions, 3 * face + at)));
  return faces.flatMap((one, first) =>
    faces.flatMap((other, second) =>
      first < second && (pierces(one, other) || pierces(other, one)) ? [[first, second]] : [],
    ),
  );
}

describe('crossing faces', () => {
  it.each([1, 2, 3])('agree with testing every pair, seed %i', (seed) => {
    const [random, count] = [seededRandom(seed), 401];
    const scatter = () => {
      const centres = range(3 * count).map(random);
      return Float32Array.from(range(9 * count), (at) => centres[3 * Math.floor(at / 9) + (at % 3)] + 0.2 * random());
    };
    const [rest, posed] = [scatter(), scatter()];
    const skin = emptySkin(3 * count);
    for (const vertex of range(3 * count)) {
      skin.joints.set([Math.floor(vertex / 3) % 3, 3], 4 * vertex);
      // No two corners of a face have the same weights, so that no face is taken to be rigid.
      skin.weights.set([0.8 - 0.1 * (vertex % 3), 0.2 + 0.1 * (vertex % 3)], 4 * vertex);
    }
    const old = new Set(crossingPairs(rest).flat());
    const pairs = crossingPairs(posed);
    const fresh = pairs.filter(([first, second]) => !(old.has(first) && old.has(second)));
    expect(fresh.length).toBeGreaterThan(30);
    expect(fresh.length).toBeLessThan(pairs.length);

    const meter = new ContactMeter(
      { positions: rest, indices: Uint32Array.from(range(3 * count)) },
      skin,
      [0, 1, 2, 0],
    );
    expect(new Set(meter.measure(posed).crossing)).toEqual(new Set(fresh.flat()));
    const variant = posed.map((value, at) => (at % 45 < 9 ? rest[at] : value));
    const [nudged] = meter.measureVariants([variant]);
    const whole = meter.measure(variant);
    expect(new Set(nudged.crossing)).toEqual(new Set(whole.crossing));
    expect(nudged.lengths[0]).toBeCloseTo(whole.lengths[0], 5);
    // Each pose has a place and a size of its own, and only the last has a variant that differs.
    const poses = range(7).map((pose) => scatter().map((value) => (pose + 1) * (value + 3)));
    const together = meter.measureTogether([...poses, posed]);
    const variants = meter.measureVariants([...poses, variant]);
    expect(new Set(together[7].crossing)).toEqual(new Set(fresh.flat()));
    expect(new Set(variants[7].crossing)).toEqual(new Set(whole.crossing));
    for (const [pose, contacts] of together.slice(0, 7).entries()) {
      expect(new Set(variants[pose].crossing)).toEqual(new Set(contacts.crossing));
      const alone = meter.measure(poses[pose]);
      expect(new Set(contacts.crossing)).toEqual(new Set(alone.crossing));
      expect(contacts.lengths[0]).toBeCloseTo(alone.lengths[0], 9);
      expect(contacts.penetrations).toEqual(alone.penetrations);
    }
    expect(meter.measure(rest)).toMatchObject({ crossing: [], penetrations: [] });
    const between = fresh.filter((pair) => (pair[0] % 3) + (pair[1] % 3) === 1);
    expect(new Set(meter.measure(posed, (a, b) => a === 0 && b === 1).crossing)).toEqual(new Set(between.flat()));
  });
});

describe('penetration', () => {
  const trunk = box([-0.2, 0, -0.15], [0.2, 0.6, 0.15], 0);
  const hand = box([0.25, 0.27, -0.031], [0.463, 0.34, 0.032], 1, 12);
  const flipped = { ...trunk, indices: trunk.indices.toReversed() };
  const tube = {
    ...trunk,
    indices: trunk.indices.filter((_, at) => Math.floor(at / (trunk.indices.length / 3)) !== 1),
  };
  const lining = box([-0.19, 0.01, -0.14], [0.19, 0.59, 0.14], 0);

  it.each([
    ['a closed surface', [trunk]],
    ['an inside-out one', [flipped]],
    ['an open tube', [tube]],
    ['two layers', [trunk, lining]],
  ])('is exact in %s', (_, pieces) => {
    const { surface, skin } = joined([...pieces, hand]);
    const meter = new ContactMeter(surface, skin, [0, 1]);
    const pushed = (by: number) => joined([...pieces, moved(hand, [-by, 0, 0])]).surface.positions;
    expect(meter.measure(pushed(0.049))).toMatchObject({ crossing: [], penetrations: [] });
    for (const depth of [0.005, 0.02, 0.05, 0.12]) {
      const found = meter.measure(pushed(0.05 + depth)).penetrations.find(({ region }) => region === 1);
      expect(found?.into).toBe(0);
      expect(found?.depth).toBeCloseTo(depth, 5);
    }
  });

  it('is exact in each of many poses measured together', () => {
    const { surface, skin } = joined([trunk, hand]);
    const depths = range(8).map((step) => 0.003 + 0.015 * step);
    const poses = depths.map((depth) => joined([trunk, moved(hand, [-0.05 - depth, 0, 0])]).surface.positions);
    const found = new ContactMeter(surface, skin, [0, 1])
      .measureTogether(poses)
      .map(({ penetrations }) => penetrations.find(({ region }) => region === 1)?.depth);
    expect(found).toEqual(depths.map((depth) => expect.closeTo(depth, 5)));
  });

  it('counts only what is added to an overlap at rest', () => {
    const { surface, skin } = joined([trunk, moved(hand, [-0.06, 0, 0])]);
    const meter = new ContactMeter(surface, skin, [0, 1]);
    expect(meter.measure(surface.positions).penetrations).toEqual([]);
    const { penetrations } = meter.measure(joined([trunk, moved(hand, [-0.1, 0, 0])]).surface.positions);
    expect(penetrations.find(({ region }) => region === 1)?.depth).toBeCloseTo(0.04, 5);
  });

  it('measures the line in which the surfaces cross', () => {
    const { surface, skin } = joined([trunk, hand]);
    const { positions } = joined([trunk, moved(hand, [-0.07, 0, 0])]).surface;
    const { lengths } = new ContactMeter(surface, skin, [0, 1]).measure(positions);
    expect(lengths[0] + lengths[1]).toBeCloseTo(2 * (0.07 + 0.063), 5);
  });

  it('refuses a pose of another surface', () => {
    const { surface, skin } = joined([trunk]);
    expect(() => new ContactMeter(surface, skin, [0]).measure(new Float32Array(9))).toThrow(/3 vertices/);
  });
});
