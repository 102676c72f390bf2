// Makes a keyed clip one of a character's clips.
import type { JSX } from 'preact';
import type { CharacterEntry } from '../../api.js';
import { attempt, notify } from '../state/notices.js';
import { outcomeOf, request, studio } from '../state/server.js';
import { Button } from '../ui/controls.js';
import { Dialog } from '../ui/dialog.js';

export interface StoredClip {
  name: string;
  /** Resolves to its id once the server has all of it. */
  stored(): Promise<string | undefined>;
}

export async function addTo({ id, name }: CharacterEntry, clip: StoredClip): Promise<void> {
  const { job } = await request<{ job: string }>('POST', `/characters/${id}/motions`, { clip: await clip.stored() });
  if (await outcomeOf(job)) notify(`${name} now has the clip “${clip.name}”.`);
}

export function UseDialog({ clip, onClose }: { clip: StoredClip; onClose(): void }): JSX.Element {
  const ready = studio.value?.characters.filter(({ revision }) => revision > 0) ?? [];
  return (
    <Dialog title={`Use “${clip.name}” on`} onClose={onClose}>
      {ready.map((entry) => (
        <Button
          key={entry.id}
          label={entry.name}
          onClick={() => {
            onClose();
            attempt(() => addTo(entry, clip));
          }}
        />
      ))}
      <p class="hint">It is fitted to that body, and joins its clips in the viewer, in scenes and in downloads.</p>
    </Dialog>
  );
}
