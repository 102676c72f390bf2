// Corrections that have been made on the page and are not in the model yet.
import { signal } from '@preact/signals';
import type { Markers } from '../../../rig/markers.js';
import type { Stroke } from '../../../rig/weights/paint.js';
import type { CharacterDetail, Edits } from '../../api.js';
import type { Viewport } from '../stage/viewport.js';
import { History } from '../state/history.js';
import type { Model } from '../state/models.js';

export interface Draft {
  markers: Markers;
  strokes: Stroke[];
}

/** What each tool works with. */
export interface Bench {
  model: Model;
  viewport: Viewport;
  draft: History<Draft>;
  isMirrored: boolean;
  /** For the model that was asked for. A correction made meanwhile would be in the space of the old one. */
  isWaiting: boolean;
  /** With the draft, and any further edits. */
  rebuild(edits: Edits): Promise<unknown>;
}

/** By character, so that a look at another view loses nothing. */
const drafts = new Map<string, { basis: string; draft: History<Draft> }>();

addEventListener('beforeunload', (event) => {
  if ([...drafts.values()].some(({ draft }) => draft.canUndo)) event.preventDefault();
});

/** By character: the revision of the model that a rebuild was last asked for on. */
export const rebuiltFrom = signal<Record<string, number>>({});

/** A draft lasts until a model with other edits arrives, whose space may be another. */
export function draftOf({ id, edits }: CharacterDetail): History<Draft> {
  const [basis, known] = [JSON.stringify(edits), drafts.get(id)];
  if (known?.basis === basis) return known.draft;
  const draft = new History<Draft>({ markers: {}, strokes: [] });
  drafts.set(id, { basis, draft });
  return draft;
}

export function changesOf({ edits }: CharacterDetail, { markers, strokes }: Draft): Edits {
  return {
    ...(Object.keys(markers).length > 0 && { markers: { ...edits.markers, ...markers } }),
    ...(strokes.length > 0 && { strokes: [...edits.strokes, ...strokes] }),
  };
}
