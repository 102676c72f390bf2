// The figures of whatever is chosen: a clip, its track, or a key of the camera.
import { ArrowLeft, ArrowRight, Copy, Trash2 } from 'lucide-preact';
import type { JSX } from 'preact';
import {
  CAMERA_MOVES,
  type CameraKey,
  SCENE_LIMITS,
  type SceneStep,
  type SceneTrack,
} from '../../../formats/scene-file.js';
import { capitalised } from '../../../model/words.js';
import { castFile } from '../../api.js';
import { attempt } from '../state/notices.js';
import { Button, type Choices, NumberField, Section, Segmented, Select, TextField } from '../ui/controls.js';
import { VectorFields } from '../ui/vector.js';
import type { Role } from './cast.js';
import type { SceneEditor } from './editor.js';
import { castable } from './pickers.js';
import type { Shooting } from './shooting.js';
import { inLibrary } from './store.js';

const MOVES = CAMERA_MOVES.map((move) => [move, capitalised(move)] as const);

export function limitsOf(figure: keyof typeof SCENE_LIMITS): { min: number; max: number } {
  const [min, max] = SCENE_LIMITS[figure];
  return { min, max };
}

interface TrackProps {
  editor: SceneEditor;
  role: Role;
  track: number;
}

function StepPanel({ editor, role, track, step }: TrackProps & { step: number }): JSX.Element {
  const { clips } = role.track;
  const own = clips[step];
  const change = (changes: Partial<SceneStep>): void => editor.changeStep(track, step, changes);
  const names = role.actor?.character.clips.map(({ name }) => [name, name] as const) ?? [];
  const isKnown = !role.actor || role.actor.findClip(own.clip);
  const choices: Choices<string> =
    role.actor && isKnown ? names : [[own.clip, isKnown ? own.clip : `${own.clip} (missing)`], ...names];
  const tools = (
    <span class="row tight">
      <Button
        kind="icon"
        icon={ArrowLeft}
        label="Move earlier"
        tip="Move earlier (Ctrl+←)"
        disabled={step === 0}
        onClick={() => editor.moveStep(track, step, step - 1)}
      />
      <Button
        kind="icon"
        icon={ArrowRight}
        label="Move later"
        tip="Move later (Ctrl+→)"
        disabled={step === clips.length - 1}
        onClick={() => editor.moveStep(track, step, step + 1)}
      />
      <Button
        kind="icon"
        icon={Copy}
        label="Duplicate the clip"
        onClick={() => editor.insertStep(track, step + 1, own)}
      />
      <Button
        kind="icon"
        icon={Trash2}
        label="Remove the clip"
        tip="Remove the clip (Delete)"
        onClick={editor.removeChosen}
      />
    </span>
  );
  return (
    <Section title="Clip" aside={tools}>
      <Select label="Clip" value={own.clip} choices={choices} onChange={(clip) => change({ clip })} />
      <NumberField
        label="Length"
        unit="s"
        step={0.1}
        {...limitsOf('seconds')}
        value={role.lengths[step]}
        onChange={(seconds) => change({ seconds })}
      />
      <NumberField
        label="Blend in"
        unit="s"
        step={0.05}
        {...limitsOf('blend')}
        disabled={step === 0}
        value={own.blend}
        onChange={(blend) => change({ blend })}
      />
      <NumberField
        label="Speed"
        unit="×"
        step={0.05}
        {...limitsOf('rate')}
        value={own.rate}
        onChange={(rate) => change({ rate })}
      />
      <NumberField
        label="Steer left"
        unit="°"
        step={5}
        {...limitsOf('degrees')}
        value={own.turn}
        onChange={(turn) => change({ turn })}
      />
    </Section>
  );
}

function TrackPanel({ editor, role, track }: TrackProps): JSX.Element {
  const { name, character, position, facing } = role.track;
  const change = (changes: Partial<SceneTrack>): void => editor.changeTrack(track, changes);
  const library = castable().map((entry) => [entry.id, entry.name] as const);
  const make = (): unknown => attempt(async () => change({ character: await inLibrary(character) }));
  return (
    <Section
      title="Track"
      aside={<Button kind="icon" icon={Trash2} label="Remove the track" onClick={() => editor.removeTrack(track)} />}
    >
      <TextField label="Track name" value={name} onChange={(to) => change({ name: to })} />
      <Select
        label="Character"
        value={role.entry?.id ?? ''}
        choices={
          library.some(([id]) => id === role.entry?.id)
            ? library
            : [[role.entry?.id ?? '', 'Missing: choose…'], ...library]
        }
        onChange={(id) => change({ character: { file: castFile(id) } })}
      />
      {character.file === undefined && (
        <Button label={`Make “${character.prompt ?? 'the block character'}”`} onClick={make} />
      )}
      <NumberField
        label="Facing"
        unit="°"
        step={5}
        {...limitsOf('degrees')}
        value={facing}
        onChange={(to) => change({ facing: to })}
      />
      <VectorFields label="Start" digits={2} step={0.1} value={position} onChange={(to) => change({ position: to })} />
    </Section>
  );
}

function KeyPanel({
  editor,
  shooting,
  index,
}: {
  editor: SceneEditor;
  shooting: Shooting;
  index: number;
}): JSX.Element {
  const key = editor.scene.camera[index];
  const change = (changes: Partial<CameraKey>): void => {
    editor.putKey({ ...key, ...changes }, index);
    shooting.clock.seek(changes.time ?? key.time);
    shooting.isThroughCamera.value = true;
  };
  return (
    <Section
      title={`Camera key ${index + 1}`}
      aside={
        <Button
          kind="icon"
          icon={Trash2}
          label="Remove the key"
          tip="Remove the key (Delete)"
          onClick={editor.removeChosen}
        />
      }
    >
      <NumberField
        label="At"
        unit="s"
        step={0.1}
        {...limitsOf('time')}
        value={key.time}
        onChange={(time) => change({ time })}
      />
      <NumberField
        label="Field of view"
        unit="°"
        step={1}
        {...limitsOf('fov')}
        value={key.fov}
        onChange={(fov) => change({ fov })}
      />
      <p class="hint">From the key before</p>
      <Segmented
        label="From the key before"
        value={key.move}
        choices={MOVES}
        disabled={index === 0}
        onChange={(move) => change({ move })}
      />
      <p class="hint">Position</p>
      <VectorFields
        label="Position"
        digits={2}
        step={0.1}
        value={key.position}
        onChange={(position) => change({ position })}
      />
      <p class="hint">Looks at</p>
      <VectorFields label="Target" digits={2} step={0.1} value={key.target} onChange={(target) => change({ target })} />
      <Button label="Set to the present view" onClick={() => change(shooting.lens)} />
    </Section>
  );
}

export function Inspector({
  editor,
  roles,
  shooting,
}: {
  editor: SceneEditor;
  roles: Role[];
  shooting: Shooting;
}): JSX.Element {
  const { track = -1, step = -1, key = -1 } = editor.choice.value;
  const role: Role | undefined = roles[track];
  const hasStep = role?.track.clips[step] !== undefined;
  return (
    <aside class="panel">
      {editor.scene.camera[key] && <KeyPanel editor={editor} shooting={shooting} index={key} />}
      {role && hasStep && <StepPanel editor={editor} role={role} track={track} step={step} />}
      {role && <TrackPanel editor={editor} role={role} track={track} />}
      {!hasStep && !editor.scene.camera[key] && (
        <Section title="How to">
          <p class="hint">In the free view, drag a ring to place a character, and the dot before it to turn it.</p>
          <p class="hint">
            Click a clip for its length, blend and steering. Drag it to reorder, or its right edge to resize.
          </p>
          <p class="hint">
            <kbd>Space</kbd> plays, <kbd>K</kbd> keys the camera, and <kbd>C</kbd> looks through it.
          </p>
        </Section>
      )}
    </aside>
  );
}
