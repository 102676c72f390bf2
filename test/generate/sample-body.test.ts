import { describe, expect, it } from 'vitest';
import { writeGlb } from '../../src/formats/gltf/write.js';
import { randomBodyOptions, type SampleBody, sampleBody } from '../../src/generate/sample-body.js';
import { boundsOf } from '../../src/math/bounds.js';
import { range } from '../../src/math/scalar.js';
import * as vec3 from '../../src/math/vec3.js';
import { extractPart } from '../../src/model/assemble.js';
import { openEdges, windingNumber } from '../support/closed.js';
import { validateGlb } from '../support/validate.js';

const PLAIN = { extras: [], headwear: 'none', detail: 0.6 } as const;
const partsOf = ({ mesh }: SampleBody) =>
  Object.fromEntries(mesh.parts.map((part) => [part.name, extractPart(mesh, part)]));

describe('sampleBody', { timeout: 30_000 }, () => {
  it('makes the same valid knight every time, standing on the floor and facing +Z', async () => {
    const knight = sampleBody();
    const bytes = await writeGlb({ mesh: knight.mesh, clips: [] });
    expect(await validateGlb(bytes)).toEqual({ errors: [], warnings: [] });
    expect(Buffer.compare(bytes, await writeGlb({ mesh: sampleBody().mesh, clips: [] }))).toBe(0);
    expect(boundsOf(knight.mesh.positions).min[1]).toBeCloseTo(0, 2);
    expect(boundsOf(partsOf(knight).body.positions).max[1]).toBeCloseTo(knight.height, 2);
    expect(knight.joints.LeftToeBase[2]).toBeGreaterThan(knight.joints.LeftFoot[2]);
    expect(knight.joints.LeftHand[0]).toBeGreaterThan(0);
    expect(Object.keys(knight.joints)).toHaveLength(65);
  });

  it.each(range(8))('has closed shells with the joints inside them, for seed %i', (seed) => {
    const body = sampleBody({ ...randomBodyOptions(seed), garment: 'none', damage: [], detail: 0.6 });
    const parts = partsOf(body);
    const open = Object.values(parts).filter((part) => openEdges(part) > 0);
    expect(open.map(({ name }) => name).filter((name) => !['cape', 'hat-brim'].includes(name))).toEqual([]);
    const carrier = (name: string) =>
      parts[/Hand/.test(name) ? 'left-hand' : /Foot|Toe/.test(name) ? 'left-boot' : 'body'] ?? parts.body;
    const inner = Object.entries(body.joints).filter(([name]) => !/^Right|_End$|4$/.test(name));
    expect(inner.filter(([name, point]) => windingNumber(carrier(name), point) < 0.99).map(([name]) => name)).toEqual(
      [],
    );
  });

  it.each([
    ['four', ['thumb', 'index', 'middle', 'ring']],
    ['three', ['thumb', 'index', 'middle']],
    ['mitten', ['thumb', 'index']],
    ['none', []],
  ] as const)('reports the digits of %s', (hands, digits) => {
    const body = sampleBody({ ...PLAIN, hands });
    expect(body.digits).toEqual(digits);
    expect(Object.keys(body.joints)).toHaveLength(25 + 8 * digits.length);
  });

  it('closes the gap between the thighs only at no stance', () => {
    const between = (stance: number) => {
      const body = sampleBody({ ...PLAIN, headsTall: 7.5, stance });
      const [, y, z] = vec3.lerp(body.joints.LeftUpLeg, body.joints.LeftLeg, 0.35);
      return Math.round(Math.abs(windingNumber(partsOf(body).body, [0, y, z])));
    };
    expect([between(0), between(10)]).toEqual([1, 0]);
  });

  it('rests the arms of a fat body on it, and says at what angle', () => {
    const [thin, fat] = [0, 1].map((amount) => sampleBody({ ...PLAIN, armAngle: 90, fat: amount }).armAngle);
    expect(thin).toBeGreaterThan(75);
    expect(fat).toBeLessThan(thin);
  });

  it('does the damage that is asked for', () => {
    const bodyWith = (...damage: SampleBody['damage']) => partsOf(sampleBody({ ...PLAIN, damage })).body;
    const [whole, holed, flipped, unwelded] = [
      bodyWith(),
      bodyWith('holes'),
      bodyWith('flipped-faces'),
      bodyWith('unwelded'),
    ];
    expect(holed.indices.length).toBeLessThan(whole.indices.length);
    expect([flipped.indices.length, openEdges(flipped) > 0]).toEqual([whole.indices.length, true]);
    expect(unwelded.positions.length).toBe(3 * whole.indices.length);
  });

  it('names an option that is out of range', () => {
    expect(() => sampleBody({ headsTall: 1 })).toThrow('headsTall must be from 2.5 to 8');
    expect(() => sampleBody({ hands: 'six' as 'five' })).toThrow('hands has no "six"');
  });
});
