import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import * as z from 'zod';
import { COLORS, colorNamed, HAIR_COLORS } from '../../src/generate/description/colors.js';
import { descriptionSchema, isDescription, parseDescription } from '../../src/generate/description/file.js';
import { describe } from '../../src/generate/words/describe.js';
import { jsonBytes } from '../../src/pipeline/json.js';

const { description } = describe('a man in a red coat, a cap and boots');
const withFields = (fields: object) => parseDescription(jsonBytes({ ...description, ...fields }));

test('is read back as it was written, to the byte', () => {
  for (const prompt of ['a very fat 5 ft pirate', 'a small dragon']) {
    const bytes = jsonBytes(describe(prompt, { seed: 7 }).description);
    expect(jsonBytes(parseDescription(bytes))).toEqual(bytes);
  }
});

test('meets the published schema, which also allows names of colours', () => {
  const schema = JSON.parse(readFileSync('schema/description.schema.json', 'utf8'));
  expect(schema, 'run `npm run generate`').toEqual(descriptionSchema());
  const meets = (color: string) =>
    z.fromJSONSchema(schema).safeParse({ ...description, hair: { ...description.hair, color } }).success;
  expect(['#aa3311', 'navy', 'dark red', 'plaid'].map(meets)).toEqual([true, true, true, false]);
});

test('takes what a person would type', () => {
  const edited = withFields({
    $schema: './description.schema.json',
    height: '1.6',
    hair: { ...description.hair, color: 'Red' },
    top: [{ kind: 'T Shirt', color: 'red', trim: '#FA0' }],
    bottom: { kind: 'baggy_trousers', color: 'dark-green' },
    shoes: 'none',
  });
  expect(edited).toMatchObject({
    height: 1.6,
    hair: { color: HAIR_COLORS.red },
    top: [{ kind: 't-shirt', color: COLORS.red, trim: '#ffaa00' }],
    bottom: { kind: 'baggy-trousers', color: colorNamed('dark green') },
    shoes: null,
  });
  expect(parseDescription(Buffer.from(`\ufeff${JSON.stringify(description)}\r\n`, 'utf16le'))).toEqual(description);
});

test.each([
  [{ version: 2, novelty: 1 }, /version 2.*update Rigwright/],
  [{ age: 'old' }, /age is "old"; choose from child, teen, adult, elder/],
  [{ top: [{ kind: 'shirt', color: 'reddish' }] }, /top\[0\]\.color is "reddish"; give a colour/],
  [{ bottom: { kind: 'kilt', color: 'red' } }, /bottom\.kind is "kilt"; choose from .*skirt/],
  [{ shoes: { kind: 'boots', colour: 'red' } }, /shoes has no field "colour"/],
  [{ build: { ...description.build, fat: 30 } }, /build\.fat is 30; give at most 1/],
  [{ face: undefined }, /face is missing/],
  [{ extras: [...description.extras, { kind: 'crown', color: 'gold' }] }, /"crown" cannot be worn with "cap"/],
  [{ who: { ...description.who, animal: 'fox' } }, /"coat" cannot be worn by a fox/],
])('refuses %j', (fields, message) => {
  expect(() => withFields(fields)).toThrow(message);
});

test('is told from a glTF file, even when it is cut short', () => {
  expect(isDescription(jsonBytes(description).subarray(0, 200))).toBe(true);
  expect(isDescription(jsonBytes({ extras: { who: 'me' }, asset: { version: '2.0' } }))).toBe(false);
});
