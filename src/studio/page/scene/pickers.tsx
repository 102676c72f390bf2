// Choosing a character for a new track, and a clip for a new step.
import { PersonStanding } from 'lucide-preact';
import type { JSX } from 'preact';
import { SCENE_DEFAULTS, type SceneStep, type SceneTrack } from '../../../formats/scene-file.js';
import type { Clip } from '../../../model/clip.js';
import { unusedName } from '../../../model/words.js';
import { type CharacterEntry, castFile } from '../../api.js';
import { go } from '../state/route.js';
import { fileOf, studio } from '../state/server.js';
import { Button } from '../ui/controls.js';
import { Dialog } from '../ui/dialog.js';
import type { Role } from './cast.js';
import type { SceneEditor } from './editor.js';

/** Metres between the places at which new tracks start. */
const SPACING = 1.5;
/** Seconds of a loop that is added. */
const LOOP_SECONDS = 3;

export const castable = (): CharacterEntry[] => studio.value?.characters.filter(({ problem }) => !problem) ?? [];

/** Beside the others, in the first place that is free. */
function newTrack({ id, name }: CharacterEntry, tracks: readonly SceneTrack[]): SceneTrack {
  let x = 0;
  const isTaken = ({ position }: SceneTrack): boolean => Math.hypot(position[0] - x, position[2]) < SPACING / 2;
  while (tracks.some(isTaken)) x = x > 0 ? -x : SPACING - x;
  const free = unusedName(name, (each) => tracks.some((track) => track.name === each));
  return { name: free, character: { file: castFile(id) }, position: [x, 0, 0], facing: 0, clips: [] };
}

/** A clip that does not loop is given no length, and so plays once at any rate. */
function newStep({ name, loop, duration }: Clip): SceneStep {
  const seconds = loop || duration === 0 ? LOOP_SECONDS : undefined;
  return { clip: name, seconds, blend: SCENE_DEFAULTS.blend, rate: 1, turn: 0 };
}

export function CharacterPicker({ editor, onClose }: { editor: SceneEditor; onClose(): void }): JSX.Element {
  const characters = castable();
  const pick = (entry: CharacterEntry): void => {
    onClose();
    editor.addTrack(newTrack(entry, editor.scene.tracks));
  };
  return (
    <Dialog title="Add a character" onClose={onClose}>
      <div class="choices portraits">
        {characters.map((entry) => (
          <button key={entry.id} type="button" onClick={() => pick(entry)}>
            {entry.revision > 0 ? (
              <img src={fileOf(entry, 'thumbnail.png')} alt="" />
            ) : (
              <PersonStanding strokeWidth={1} aria-hidden />
            )}
            <span>{entry.name}</span>
          </button>
        ))}
      </div>
      {characters.length === 0 && (
        <>
          <p class="hint">Your library is empty. Make a character there, and come back.</p>
          <Button kind="primary" label="Go to the library" onClick={() => go('library')} />
        </>
      )}
    </Dialog>
  );
}

function describeClip({ duration, loop, travel }: Clip): string {
  if (travel?.speed) return `${travel.speed.toFixed(1)} m/s`;
  return loop ? 'loop' : `${duration.toFixed(1)} s`;
}

interface ClipPickerProps {
  editor: SceneEditor;
  role: Role;
  track: number;
  onClose(): void;
}

/** The clip goes at the track's end. */
export function ClipPicker({ editor, role, track, onClose }: ClipPickerProps): JSX.Element {
  const clips = role.actor?.character.clips ?? [];
  const pick = (clip: Clip): void => {
    onClose();
    editor.insertStep(track, role.track.clips.length, newStep(clip));
  };
  return (
    <Dialog title={`Add a clip to ${role.track.name}`} onClose={onClose}>
      <div class="choices">
        {clips.map((clip) => (
          <button key={clip.name} type="button" aria-label={clip.name} onClick={() => pick(clip)}>
            <span>{clip.name}</span>
            <small class="hint">{describeClip(clip)}</small>
          </button>
        ))}
      </div>
      <p class="hint">
        {clips.length === 0 && 'This character has no clips yet. '}Key your own in Animate, or drop a file of motion on
        the character in View.
      </p>
    </Dialog>
  );
}
