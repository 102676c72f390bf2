import { expect, test } from 'vitest';
import { ANIMALS } from '../../../src/generate/animal/kinds.js';
import { HATS, HEIGHTS } from '../../../src/generate/description/choices.js';
import {
  COLORS,
  colorDistance,
  colorNamed,
  HAIR_COLORS,
  lightness,
  SKIN_COLORS,
} from '../../../src/generate/description/colors.js';
import { wearable } from '../../../src/generate/description/wearable.js';
import { describe, unusedWarnings } from '../../../src/generate/words/describe.js';
import { synonymsOf } from '../../../src/generate/words/lexicon.js';
import { ROLES } from '../../../src/generate/words/roles.js';
import { SPECIES } from '../../../src/generate/words/species.js';

const read = (prompt: string, seed = 0) => describe(prompt, { seed }).description;
const wornIn = (prompt: string) => {
  const { top, bottom, shoes, extras } = read(prompt);
  return Object.fromEntries([...top, bottom, shoes, ...extras].flatMap((item) => (item ? [[item.kind, item]] : [])));
};
const hatOf = (prompt: string) => HATS.find((hat) => hat in wornIn(prompt));

test.each([
  ['a boy', 'child', HEIGHTS.child],
  ['a boy scout', 'child', HEIGHTS.child],
  ['a teenage boy', 'teen', HEIGHTS.teen],
  ['a young girl', 'child', HEIGHTS.child],
  ['a young wizard', 'teen', HEIGHTS.teen],
  ['a young man', 'adult', HEIGHTS.adult],
  ['an old woman', 'elder', HEIGHTS.elder],
  ['a 15-year-old knight', 'teen', HEIGHTS.teen],
  ['a seventy-two year old pirate', 'elder', HEIGHTS.elder],
  ['a chef, aged 9', 'child', HEIGHTS.child],
  ['a woman in old boots', 'adult', HEIGHTS.adult],
  ['a boy, 1.9 m tall', 'child', 1.9],
  ['a 1,62m woman', 'adult', 1.62],
  ['a man of 1m85', 'adult', 1.85],
  ['a 150 cm dwarf', 'adult', 1.5],
  [`a 6'2" chef`, 'adult', 1.88],
  ['a chef, 5 feet 6 inches tall', 'adult', 1.676],
  ['a six-foot-tall nun', 'adult', 1.829],
  ['a man of 6 ft 1 in a red coat', 'adult', 1.854],
  ['a man with a 2 m staff', 'adult', HEIGHTS.adult],
])('"%s" is a %s of %d m', (prompt, age, height) => {
  expect(read(prompt)).toMatchObject({ age, height });
});

test('height follows the species and the age together, and the option goes before the words', () => {
  expect(read('a dwarf child').height / read('a dwarf').height).toBeCloseTo(HEIGHTS.child / HEIGHTS.adult, 1);
  expect(describe('a 2 m boy', { height: 1.1 }).description.height).toBe(1.1);
  expect(read('a small dragon').height).toBeLessThan(0.8 * ANIMALS.dragon.height);
  expect(read('a giant fox').height).toBeGreaterThan(2 * ANIMALS.fox.height);
  expect(() => read('a 180 m man')).toThrow(/180 m cannot be made/);
});

test('a colour binds to what it qualifies', () => {
  const prompt =
    'a red-haired woman with green eyes in a dark blue coat with gold buttons and a white and pink striped scarf';
  expect(read(prompt)).toMatchObject({ hair: { color: HAIR_COLORS.red }, face: { eyeColor: COLORS.green } });
  expect(wornIn(prompt)).toMatchObject({
    coat: { color: colorNamed('dark blue'), trim: COLORS.gold },
    scarf: { color: COLORS.white, trim: COLORS.pink, pattern: 'stripes' },
  });
  expect(read('gray alien').skin.color).toBe(SKIN_COLORS.gray);
  expect(read('a blonde knight').hair.color).toBe(COLORS.blond);
  expect(read('a man whose hair is long and green').hair).toMatchObject({ style: 'long', color: COLORS.green });
  expect(wornIn('a boy in a #123456 hoodie').hoodie.color).toBe('#123456');
  for (const words of ['a green wizard', 'a wizard dressed in green']) {
    expect(wornIn(words).robe.color).toBe(COLORS.green);
    expect(read(words).skin).toEqual(read('a wizard').skin);
  }
});

test('intensifiers order a trait', () => {
  const muscles = ['slightly muscular man', 'muscular man', 'very muscular man', 'man that is extremely muscular'].map(
    (words) => read(words).build.muscle,
  );
  expect(muscles).toEqual([...new Set(muscles)].sort());
  expect(muscles.at(-1)).toBe(1);
});

test('the prompt beats the species, which beats the role', () => {
  expect(read('a skeleton pirate')).toMatchObject({ hair: { beard: 'none' }, face: { head: 'skull' } });
  expect(hatOf('a skeleton pirate')).toBe(hatOf('a pirate'));
  expect(read('a skeleton pirate with a long beard').hair.beard).toBe('long');
  expect(hatOf('a pirate in a top hat')).toBe('top-hat');
  expect(wornIn('a wizard with a red hat')[hatOf('a wizard')].color).toBe(COLORS.red);
  expect(read('a girl wizard').hair.beard).toBe('none');
  expect(read("a boy in a wizard's robe")).toMatchObject({
    who: { name: 'boy' },
    top: read('a wizard').top.filter(({ kind }) => kind === 'robe'),
  });
});

test('what is denied is taken off', () => {
  expect([hatOf('a wizard without a hat'), read('a wizard, no beard').hair.beard]).toEqual([undefined, 'none']);
  expect([hatOf('a pirate without a hat or beard'), read('a pirate without a hat or beard').hair.beard]).toEqual([
    undefined,
    'none',
  ]);
  expect(wornIn('a knight with no helmet and a red cape').cape.color).toBe(COLORS.red);
  expect(read('a shirtless, barefoot man')).toMatchObject({ top: [], shoes: null });
});

test.each([
  ['a grey-haired knight in armour, wearing trousers', 'A GRAY HAIRED Knight in armor wearing pants'],
  ['a chef with a moustache and boots', 'chefs with mustaches & a boot'],
  ['two elves', 'an elf'],
])('"%s" is "%s"', (one, other) => {
  expect({ ...read(one), prompt: '' }).toEqual({ ...read(other), prompt: '' });
});

test.each([
  ['an old wizard with a long beard', []],
  ['please make me a 3D model of a cartoon chef', []],
  ['a girl with long braided hair', []],
  ['a knight riding a white horse', ['riding', 'white horse']],
  ['a pirate with a huge parrot', ['huge parrot']],
  ['a boy in a cap and a gold crown', ['gold crown']],
  ['a fox in a red top hat', ['red top hat']],
  ['a fox with a long beard', ['long beard']],
  ['a man with red hair and blue hair', ['blue hair']],
  ["a man in a chef's cape", ["chef's"]],
  ['a fat bureaucrat', ['bureaucrat']],
  ['a girl in a fancy red dress', ['fancy']],
  ['a man in a constructor toString hat', ['constructor toString']],
  ['a nun who is not famous', ['not famous']],
  ['a café owner, 一个, in a coat 🎩', ['café owner', '一个', '🎩']],
])('"%s" leaves %j unused', (prompt, unused) => {
  expect(describe(prompt).unused).toEqual(unused);
});

test.each(['', '  ', 'a red toaster', 'the of and'])('"%s" is refused', (prompt) => {
  expect(() => describe(prompt)).toThrow(expect.objectContaining({ name: 'InputError' }));
});

test('an animal keeps its own plan, unless it has a role or is a person', () => {
  expect(read('a red fox')).toMatchObject({
    who: { animal: 'fox' },
    skin: { color: ANIMALS.fox.coats[0][0] },
    top: [],
  });
  expect(read('a blue dragon').skin.color).toSatisfy((color) => colorDistance(color, COLORS.blue) < 0.14);
  expect(read('a robot fox')).toMatchObject({ who: { animal: 'fox' }, skin: { hide: 'metal' } });
  for (const prompt of ['a fox knight', 'fox girl', 'an anthropomorphic fox']) {
    expect(read(prompt).who.animal).toBeUndefined();
    expect(read(prompt)).toMatchObject({ skin: { hide: 'fur' }, face: { nose: 'muzzle', ears: 'cat' } });
    expect(wornIn(prompt)).toHaveProperty('bushy-tail');
  }
});

test('a seed and a role vary what is unstated, and nothing else does', () => {
  const looks = (prompt: string, seed: number) =>
    JSON.stringify([read(prompt, seed).skin, read(prompt, seed).hair, read(prompt, seed).top]);
  expect(read('a woman', 3)).toEqual(read('a woman', 3));
  expect(new Set([0, 1, 2, 3, 4, 5].map((seed) => looks('a woman', seed))).size).toBe(6);
  expect(
    new Set(['doctor', 'sailor', 'farmer', 'teacher', 'pilot', 'baker'].map((role) => read(role).skin.color)).size,
  ).toBeGreaterThan(2);
  expect(read('a woman with glasses').hair).toEqual(read('a woman').hair);
});

test('everyday clothes stand out from the skin and from each other', () => {
  for (let seed = 0; seed < 40; seed++) {
    const { skin, top, bottom } = read('a person', seed);
    expect(colorDistance(skin.color, top[0].color)).toBeGreaterThan(0.15);
    expect(Math.abs(lightness(top[0].color) - lightness(bottom.color))).toBeGreaterThan(0.08);
  }
});

test('every species can wear every role', () => {
  const [species, roles] = [SPECIES, ROLES].map((table) => Object.keys(table).map((key) => synonymsOf(key)[0]));
  for (const [at, role] of roles.entries())
    expect(wearable(read(`${species[at % species.length]} ${role}`, at)).refused).toEqual([]);
});

test('a slip of the keys is never taken for the word, but is asked about', () => {
  const warningOf = (prompt) => unusedWarnings(describe(prompt).unused).join();
  expect(warningOf('a Knigth with a red cape')).toBe(
    'these words could not be used: "Knigth" (did you mean "knight"?)',
  );
  expect(warningOf('a boy in a purpel jaket')).toContain('(did you mean "purple", "jacket"?)');
  expect(warningOf('a boy with a trombone')).toBe('these words could not be used: "trombone"');
  expect(() => describe('a wizzard')).toThrow(/vocabulary \(did you mean "wizard"\?\); name/);
});

test("a vest that is asked for is not hidden under a role's coat, unless that is asked for too", () => {
  const tops = (prompt) => describe(prompt).description.top.map(({ kind }) => kind);
  expect(tops('a pirate')).toContain('coat');
  expect(tops('a pirate in a green vest')).toEqual(['shirt', 'vest']);
  expect(tops('a pirate in a green vest and a coat')).toEqual(['shirt', 'vest', 'coat']);
});

test.each(['a two-legged cat', 'a cat on two legs', 'an upright cat'])('%s is a person', (prompt) => {
  expect(describe(prompt)).toMatchObject({
    unused: [],
    description: { who: expect.not.objectContaining({ animal: 'cat' }) },
  });
});
