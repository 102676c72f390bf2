import { CLIPS } from './clips.js';
import type { Entry } from './entry.js';
import { EXERCISE } from './exercise.js';
import { FEELINGS } from './feelings.js';
import { FIGHTING } from './fighting.js';
import { GESTURES } from './gestures.js';
import { POSES } from './poses.js';

/** The built-in moves, under the headings by which they are listed. */
export const VOCABULARY: Record<string, readonly Entry[]> = {
  Gestures: GESTURES,
  'Moods and habits': FEELINGS,
  Poses: POSES,
  Fighting: FIGHTING,
  'Legs and exercise': EXERCISE,
  'Getting about': CLIPS,
};

export const ENTRIES: readonly Entry[] = Object.values(VOCABULARY).flat();
