import { UserPlus, ZoomIn, ZoomOut } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Clock } from '../stage/clock.js';
import { Button } from '../ui/controls.js';
import { UndoRedo } from '../ui/editing.js';
import { useKeys } from '../ui/keys.js';
import { atTime, PlayButton, Scrubber } from '../ui/transport.js';
import type { Production } from './cast.js';
import type { SceneEditor } from './editor.js';
import { CameraLane, keyPresentView, TrackLane } from './lanes.js';
import { ClipPicker } from './pickers.js';
import type { Shooting } from './shooting.js';

const MOST_ZOOM = 16;

/** On its own, so that only this is drawn again in every frame. */
function Needle({ clock }: { clock: Clock }): JSX.Element {
  return (
    <div class="needle">
      <div class="playhead" style={atTime(clock.time.value, clock.duration.value)} />
    </div>
  );
}

interface Props {
  editor: SceneEditor;
  production: Production;
  shooting: Shooting;
  onAddTrack(): void;
}

export function Timeline({ editor, production, shooting, onAddTrack }: Props): JSX.Element {
  const [{ roles, duration }, { clock }] = [production, shooting];
  const [zoom, setZoom] = useState(1);
  const [picking, setPicking] = useState(-1);
  const lanes = { editor, shooting, duration };
  useKeys({ k: () => keyPresentView(editor, shooting), delete: editor.removeChosen, backspace: editor.removeChosen });
  return (
    <section class="timeline" aria-label="Timeline">
      <div class="bar">
        <PlayButton clock={clock} />
        <span class="grow" />
        <Button icon={UserPlus} label="Add a character" onClick={onAddTrack} />
        <div class="row tight">
          <Button kind="icon" icon={ZoomOut} label="Zoom out" disabled={zoom === 1} onClick={() => setZoom(zoom / 2)} />
          <Button
            kind="icon"
            icon={ZoomIn}
            label="Zoom in"
            disabled={zoom === MOST_ZOOM}
            onClick={() => setZoom(2 * zoom)}
          />
        </div>
        <UndoRedo history={editor.history} />
      </div>
      <div class="lanes">
        <div style={{ width: `${100 * zoom}%` }}>
          <div class="lane-row ruler">
            <div class="lane-head" />
            <Scrubber clock={clock} />
          </div>
          <CameraLane {...lanes} />
          {roles.map((role, track) => (
            <TrackLane key={track} {...lanes} role={role} track={track} onAddClip={() => setPicking(track)} />
          ))}
          <Needle clock={clock} />
        </div>
      </div>
      {roles[picking] && (
        <ClipPicker editor={editor} role={roles[picking]} track={picking} onClose={() => setPicking(-1)} />
      )}
    </section>
  );
}
