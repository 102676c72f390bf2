// The words that an image model is given: composed from the fields, since "a boy scout" alone comes back a man.
import { minBy } from '../../math/scalar.js';
import { colorDistance, SKIN_COLORS } from '../description/colors.js';
import type { Description, Worn } from '../description/shape.js';
import { needsTop } from '../description/wearable.js';
import type { Described } from '../words/describe.js';
import { colorName } from '../words/model-answer.js';

/** Told only "away from the body", models leave the hands where they fuse with the hips, so the angle is spelt out. */
const STAGING =
  `One whole figure from head to feet, seen squarely from the front, standing upright in an A-pose: both arms
  straight and held out at 45 degrees, hands open, empty and far from the hips, feet apart. Soft even light, no shadow,
  plain pure white background.`.replace(/\s+/g, ' ');

const SAME_TONE = 0.12;
const AGE_WORDS = { child: 'child of about ten', teen: 'teenager', adult: 'adult', elder: 'old person' } as const;
const GENDER_WORDS = { masculine: 'male', feminine: 'female', neutral: '' } as const;

/** For each graded field, the word for a value under the first bound and that for one over the second. */
const BUILD_WORDS = {
  fat: [0.18, 'thin', 0.55, 'heavy'],
  muscle: [0.12, 'frail', 0.6, 'muscular'],
  legs: [0.35, 'short-legged', 0.65, 'long-legged'],
} as const;

/** A word, unless it says nothing. */
const told = (word: string | undefined, noun = ''): string =>
  word === undefined || ['none', 'plain', 'skin'].includes(word) ? '' : `${word.replaceAll('-', ' ')} ${noun}`;

function styleOf({ cartoon }: Description['build']): string {
  if (cartoon < 0.3) return 'A realistic';
  if (cartoon < 0.7) return 'A stylised';
  return cartoon < 0.95 ? 'A cartoon' : 'A chibi';
}

/** A word for a complexion where one is near, since "sand skin" would be drawn as sand. */
function toneOf({ color, hide }: Description['skin']): string {
  const gapTo = (name: string): number => colorDistance(SKIN_COLORS[name], color);
  // So would "pink skin" be drawn as pink, so that is said only of the very tone.
  const nearest = minBy(
    Object.keys(SKIN_COLORS).filter((name) => name !== 'pink' || !gapTo(name)),
    gapTo,
  );
  return hide === 'skin' && nearest && gapTo(nearest) < SAME_TONE ? nearest : colorName(color, 'skin.color', hide);
}

function wornWords({
  kind,
  color,
  trim,
  material,
  pattern,
  sleeves,
}: Worn & { kind: string; sleeves?: string }): string {
  const accent = trim ? colorName(trim) : '';
  const details = told(pattern) || (accent && 'trim');
  const arms = sleeves === 'none' ? 'sleeveless' : sleeves ? `${sleeves}-sleeved` : '';
  return `${arms} ${colorName(color)} ${told(material)} ${told(kind)}${details && ` with ${accent} ${details}`}`;
}

function looksOf(description: Description): string[] {
  const { build, skin, hair, face, top, bottom, shoes, extras } = description;
  const isBareChested = !needsTop(description);
  const frame = Object.entries(BUILD_WORDS).map(([field, [low, under, high, over]]) => {
    const value = build[field as keyof typeof BUILD_WORDS];
    return value < low ? under : value > high ? `${value > 0.9 ? 'extremely ' : ''}${over}` : '';
  });
  const hairColor = colorName(hair.color, 'hair.color');
  return [
    ...frame,
    `${toneOf(skin)} ${skin.hide}`,
    told(skin.markings) && `${skin.second ? colorName(skin.second) : ''} ${skin.markings}`,
    hair.style === 'bald' ? 'no hair' : `${hairColor} ${hair.style} hair`,
    told(hair.beard, `${hairColor} beard`),
    told(hair.moustache, 'moustache'),
    `${face.mood} ${face.head} face`,
    `${face.eyes} ${colorName(face.eyeColor)} eyes`,
    face.nose === 'muzzle' || face.nose === 'snout' ? face.nose : told(face.nose, 'nose'),
    told(face.brows, 'eyebrows'),
    face.ears === 'round' ? '' : told(face.ears, 'ears'),
    ...face.marks.map((mark) => told(mark)),
    top.length ? '' : isBareChested ? 'bare chest' : 'plain tank top',
    ...[...top, bottom, shoes, ...extras].map((worn) => (worn ? wornWords(worn) : '')),
  ];
}

/** Where the vocabulary missed words, the fields may contradict them, so the prompt goes in their place. */
export function sentenceOf({ description, unused }: Described): string {
  const { who, age, build, prompt } = description;
  const person = `${GENDER_WORDS[who.gender]} ${AGE_WORDS[age]}`;
  const facts =
    unused.length && prompt
      ? [prompt, age === 'adult' ? '' : AGE_WORDS[age]]
      : [who.name, person, ...looksOf(description)];
  const listed = facts.map((fact) => fact.replace(/\s+/g, ' ').trim()).filter(Boolean);
  return `${styleOf(build)} 3D game character: ${listed.join(', ')}. ${STAGING}`;
}
