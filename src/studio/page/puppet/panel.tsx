// The puppet's controls.
import { type Signal, useSignal } from '@preact/signals';
import { Circle, Download, Keyboard, Rotate3d, RotateCcw, RotateCw, Square, Video, VideoOff } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { CharacterEntry } from '../../api.js';
import { addTo, type StoredClip, UseDialog } from '../animate/use-clip.js';
import { attempt, sentence } from '../state/notices.js';
import { saveJson } from '../state/save-file.js';
import { Button, type Field, Section, Segmented, Select, TextField, Toggle } from '../ui/controls.js';
import { FRAMINGS, flip, LAYOUTS, looks, tiltView, turnView } from './looks.js';
import { clockOf } from './overlays.js';
import type { Recorder, Take } from './recorder.js';
import type { Sender } from './sender.js';
import type { Session } from './session.js';

export const DETAILS = [
  ['body', 'Body'],
  ['face', '+ Face'],
  ['hands', '+ Fingers'],
] as const;

/** Where the browser keeps the last receiver's address, to fill its field. Nothing is sent until the user says so. */
const LAST_RECEIVER = 'last receiver of VMC';

function bound<Value>(setting: Signal<Value>): Pick<Field<Value>, 'value' | 'onChange'> {
  return {
    value: setting.value,
    onChange: (value) => {
      setting.value = value;
    },
  };
}

export function CameraSection({ session, hasFace }: { session: Session; hasFace: boolean }): JSX.Element {
  const [isOff, cameras, id] = [session.state.value === 'off', session.cameras.value, session.cameraId.value];
  const choose = (chosen?: string): void => {
    session.cameraId.value = chosen;
    session.start();
  };
  const power = isOff ? (
    <Button kind="icon" icon={Video} label="Start the camera" onClick={() => session.start()} />
  ) : (
    <Button
      kind="icon"
      icon={VideoOff}
      label="Stop the camera"
      tip="Stop the camera (Q)"
      onClick={() => session.stop()}
    />
  );
  const listed = cameras.map((camera) => [camera.id, camera.name] as const);
  return (
    <Section title="Camera" aside={power}>
      <Select<string | undefined>
        isBare
        label="Camera"
        value={id}
        disabled={cameras.length === 0}
        choices={id ? listed : [[undefined, cameras.length ? 'The browser’s choice' : 'No camera'], ...listed]}
        onChange={choose}
      />
      <Segmented label="Detail" choices={DETAILS} {...bound(session.detail)} />
      <Toggle label="Mirror" {...bound(session.isMirrored)} />
      {!hasFace && session.detail.value !== 'body' && <p class="hint">This character has no face to move.</p>}
    </Section>
  );
}

export function ViewSection({ onReset }: { onReset(): void }): JSX.Element {
  const tools = (
    <span class="row tight">
      <Button kind="icon" icon={RotateCw} label="Turn the view" tip="Turn the view (Y)" onClick={turnView} />
      <Button kind="icon" icon={Rotate3d} label="Tilt the view" tip="Tilt the view (P)" onClick={tiltView} />
      <Button kind="icon" icon={RotateCcw} label="Reset" tip="Reset the view and the tracking (R)" onClick={onReset} />
      <Button kind="icon" icon={Keyboard} label="Keys" tip="Keys (H)" onClick={() => flip(looks.hasHelp)} />
    </span>
  );
  return (
    <Section title="View" aside={tools}>
      <Segmented label="Layout" choices={LAYOUTS} {...bound(looks.layout)} />
      <Segmented label="Framing" choices={FRAMINGS} {...bound(looks.framing)} />
      <Toggle label="Keypoints" {...bound(looks.hasKeypoints)} />
      <Toggle label="Their names" disabled={!looks.hasKeypoints.value} {...bound(looks.hasNames)} />
      <Toggle label="Debug" {...bound(looks.hasDebug)} />
    </Section>
  );
}

function LastTake({ recorder, take, entry }: { recorder: Recorder; take: Take; entry: CharacterEntry }): JSX.Element {
  const [isChoosing, setIsChoosing] = useState(false);
  const { clip, warnings } = take;
  const stored: StoredClip = { name: clip.name, stored: async () => take.id ?? recorder.store(take) };
  const rename = (name: string): unknown => attempt(() => recorder.store({ ...take, clip: { ...clip, name } }));
  return (
    <>
      <div class="row take">
        <TextField label={`${clip.duration.toFixed(1)} s, named`} value={clip.name} onChange={rename} />
        <Button
          kind="icon"
          icon={Download}
          label="Download the clip"
          onClick={() => saveJson(clip, `${clip.name}.clip.json`)}
        />
      </div>
      {warnings.map((warning) => (
        <p key={warning} class="hint">
          {sentence(warning.slice(warning.indexOf(': ') + 2))}
        </p>
      ))}
      <div class="pairs">
        <Button label={`Add to ${entry.name}`} onClick={() => attempt(() => addTo(entry, stored))} />
        <Button label="Use on another" onClick={() => setIsChoosing(true)} />
      </div>
      {isChoosing && <UseDialog clip={stored} onClose={() => setIsChoosing(false)} />}
    </>
  );
}

export function RecordSection(props: { recorder: Recorder; entry: CharacterEntry; isReady: boolean }): JSX.Element {
  const { recorder, entry, isReady } = props;
  const [state, take] = [recorder.state.value, recorder.take.value];
  const label = {
    idle: 'Record',
    counting: 'Cancel',
    recording: `Stop at ${clockOf(recorder.seconds.value)}`,
    saving: 'Planting the feet…',
  }[state];
  return (
    <Section title="Clip">
      <Button
        kind={state === 'recording' ? 'danger' : 'primary'}
        icon={state === 'idle' ? Circle : state === 'saving' ? undefined : Square}
        label={label}
        tip="Space"
        disabled={state === 'saving' || (state === 'idle' && !isReady)}
        onClick={recorder.toggle}
      />
      {take && <LastTake recorder={recorder} take={take} entry={entry} />}
    </Section>
  );
}

function VmcStatus({ sender, isLive }: { sender: Sender; isLive: boolean }): JSX.Element {
  const [to, problem] = [sender.to.value, sender.problem.value];
  if (problem) return <p class="hint bad">{sentence(problem)}</p>;
  if (!to) return <p class="hint">Moves an avatar in any program that receives VMC.</p>;
  if (!isLive) return <p class="hint">It will be sent once the camera is on.</p>;
  if (sender.isRefused.value) return <p class="hint bad">Nothing listens at {to}. Start the receiver.</p>;
  return <p class="hint good">Sending to {to}</p>;
}

export function VmcSection({ session: { sender, state } }: { session: Session }): JSX.Element {
  const to = sender.to.value;
  const address = useSignal(to ?? localStorage.getItem(LAST_RECEIVER) ?? '');
  const toggle = (): void => {
    if (to) sender.stop();
    else sender.start(address.value);
    if (sender.to.value) localStorage.setItem(LAST_RECEIVER, sender.to.value);
  };
  return (
    <Section title="Send VMC">
      <div class="row">
        <input
          type="text"
          class="grow"
          aria-label="Receiver’s address"
          placeholder="host:39539"
          spellcheck={false}
          disabled={to !== undefined}
          value={address}
          onInput={({ currentTarget }) => bound(address).onChange(currentTarget.value)}
          onKeyDown={({ key }) => key === 'Enter' && toggle()}
        />
        <Button label={to ? 'Stop' : 'Send'} disabled={!address.value.trim()} onClick={toggle} />
      </div>
      <VmcStatus sender={sender} isLive={state.value === 'live'} />
    </Section>
  );
}
