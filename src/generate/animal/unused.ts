import { quoted } from '../../model/words.js';
import type { Description } from '../description/shape.js';
import type { AnimalKind } from './kinds.js';

/** The features that an animal's description holds, which its kind then decides. */
const ANIMAL_FEATURES = {
  head: 'oval',
  eyes: 'round',
  brows: 'none',
  nose: 'muzzle',
  ears: 'none',
  mood: 'calm',
} as const;

/** Names the fields that are set and that no animal has a use for. */
export function warningsFor(kind: AnimalKind, { hair, face }: Description): string[] {
  const features: Record<string, unknown> = face;
  const isSet = {
    'hair.style': hair.style !== 'bald',
    'hair.beard': hair.beard !== 'none',
    'hair.moustache': hair.moustache !== 'none',
    ...Object.fromEntries(
      Object.entries(ANIMAL_FEATURES).map(([key, usual]) => [`face.${key}`, features[key] !== usual]),
    ),
    'face.marks': face.marks.length > 0,
  };
  const unused = Object.entries(isSet).flatMap(([field, set]) => (set ? [field] : []));
  return unused.length
    ? [`the ${kind} was sculpted without these fields, which only a person has: ${quoted(unused)}`]
    : [];
}
