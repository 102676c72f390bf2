import type { Description, Extra, Worn } from '../description/shape.js';
import { EARS_ON_TOP } from './head/features.js';

/** They have no edging, so a trim shows on them only as the colour of a pattern. */
const UNTRIMMED: Extra['kind'][] = [
  'glasses',
  'sunglasses',
  'eyepatch',
  'eye-mask',
  'face-mask',
  'earrings',
  'horns',
  'halo',
  'headband',
  'hair-bow',
  'bandana',
  'hard-hat',
  'scarf',
  'tie',
  'bow-tie',
  'badge',
  'stethoscope',
  'guitar',
];

function lostLooks({ shoes, extras }: Description): string[] {
  const isPatterned = ({ pattern = 'plain' }: Worn): boolean => pattern !== 'plain' && pattern !== 'ragged';
  const whole = [...extras.filter(({ kind }) => kind !== 'cape' && kind !== 'apron'), ...(shoes ? [shoes] : [])];
  return [
    ...extras
      .filter((worn) => worn.trim && UNTRIMMED.includes(worn.kind) && !isPatterned(worn))
      .map(({ kind }) => `the trim of the ${kind}`),
    ...whole.filter(({ pattern }) => pattern === 'ragged').map(({ kind }) => `the rags of the ${kind}`),
  ];
}

/** Names what a description states and the sculpture does not show. `cover` is a helmet or hood that is closed behind. */
export function warningsFor(description: Description, cover?: string): string[] {
  const { face, hair, skin, extras } = description;
  const teeth = face.marks.filter((mark) => mark === 'tusks' || mark === 'fangs');
  const whiskers = [...(hair.beard === 'none' ? [] : ['beard']), ...(hair.moustache === 'none' ? [] : ['moustache'])];
  const hasOddEars = face.ears !== 'none' && face.ears !== 'round';
  const features = [
    ...(face.nose === 'none' ? [] : ['nose']),
    ...(face.brows === 'none' ? [] : ['brows']),
    ...(face.head === 'robot' && hasOddEars ? ['ears'] : []),
    ...face.marks.filter((mark) => mark === 'lipstick'),
  ];
  const covered = hasOddEars && !EARS_ON_TOP.includes(face.ears) ? [`${face.ears} ears`] : [];
  const losses: [boolean, string, string[]][] = [
    [face.head === 'robot' || face.head === 'skull', `a ${face.head}'s head takes no`, [...features, ...teeth]],
    [extras.some(({ kind }) => kind === 'face-mask'), 'the face-mask hides the', [...whiskers, ...teeth]],
    [cover !== undefined, `the ${cover} hides the`, covered],
    [
      skin.markings === 'belly',
      `a body of ${skin.hide} has no`,
      skin.hide === 'metal' || skin.hide === 'bone' ? ['belly markings'] : [],
    ],
    [true, 'the sculptor cannot show', lostLooks(description)],
  ];
  return losses.flatMap(([holds, why, things]) => (holds && things.length ? [`${why} ${things.join(', ')}`] : []));
}
