// What lies over the puppet's stage: the camera's picture, words for the user, figures and help.
import { useSignalEffect } from '@preact/signals';
import { Video, VideoOff } from 'lucide-preact';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { DEGREE } from '../../../math/scalar.js';
import { SIDES, type Side } from '../../../model/body.js';
import type { Step } from '../puppet-worker.js';
import { sentence } from '../state/notices.js';
import { Button } from '../ui/controls.js';
import { looks } from './looks.js';
import { drawPicture } from './picture.js';
import type { Session } from './session.js';

type Props = { session: Session };

/** Each key, as it is written, and what it does. */
export type KeyHelp = readonly (readonly [keys: string, does: string])[];

export function CameraPicture({ session }: Props): JSX.Element {
  const [host, canvas] = [useRef<HTMLDivElement>(null), useRef<HTMLCanvasElement>(null)];
  useLayoutEffect(() => host.current?.prepend(session.video), [session]);
  useSignalEffect(() => {
    const step = looks.layout.value === 'character' ? undefined : session.step.value;
    if (step) host.current?.style.setProperty('--shape', String(step.seen.width / step.seen.height));
    const [isMirrored, hasKeypoints, hasNames] = [session.isMirrored, looks.hasKeypoints, looks.hasNames].map(
      ({ value }) => value,
    );
    if (canvas.current) drawPicture(canvas.current, step, { isMirrored, hasKeypoints, hasNames });
  });
  return (
    <div class="webcam" ref={host} data-mirrored={session.isMirrored.value} data-state={session.state.value}>
      <canvas ref={canvas} role="img" aria-label="The camera’s picture, with its keypoints" />
    </div>
  );
}

/** Says why the camera is off, and offers to start it. */
export function CameraOff({ session }: Props): JSX.Element | null {
  const problem = session.problem.value;
  if (session.state.value !== 'off') return null;
  return (
    <div class="camera-off" role={problem ? 'alert' : 'status'}>
      <VideoOff size={22} strokeWidth={1.6} aria-hidden class={problem ? 'bad' : 'hint'} />
      <p class="grow">{problem ? sentence(problem) : 'The camera is off.'}</p>
      <Button kind="primary" icon={Video} label={problem ? 'Try again' : 'Start'} onClick={() => session.start()} />
    </div>
  );
}

function doingOf({ state, step }: Session): string {
  if (state.value === 'asking') return 'Waiting for the camera…';
  if (state.value === 'loading') return 'Starting the tracker…';
  if (!step.value) return '';
  if (!step.value.seen.body) return 'Nobody is in view';
  return SIDES.some((side) => step.value?.followed.legs[side])
    ? 'Following your whole body'
    : 'Following your upper body';
}

export function clockOf(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}

export function Status({ session }: Props): JSX.Element {
  const { state, seconds } = session.recorder;
  const doing = doingOf(session);
  const light = state.value === 'recording' ? 'recording' : session.step.value?.seen.body ? 'following' : '';
  return (
    <>
      {doing && (
        <output class="over card" aria-label="Tracking">
          <span class={`light ${light}`} />
          {state.value === 'recording' ? `Recording ${clockOf(seconds.value)}` : doing}
        </output>
      )}
      {state.value === 'counting' && <output class="countdown">{seconds}</output>}
    </>
  );
}

function figuresOf(session: Session, { seen, followed, milliseconds, tilt, person }: Step): string[][] {
  const sides = (flags: Record<Side, boolean>): string => SIDES.filter((side) => flags[side]).join(', ') || 'at rest';
  const { eyeBlinkLeft, eyeBlinkRight, jawOpen } = person.face;
  const shares = [eyeBlinkLeft, eyeBlinkRight, jawOpen].map((share) => share.toFixed(1));
  return [
    ['Frames a second', (1 / session.interval).toFixed(0)],
    ['Body and face networks', `${milliseconds.networks.toFixed(0)} ms`],
    ['Hand networks', session.detail.value === 'hands' ? `${(1000 * session.handSeconds).toFixed(0)} ms` : 'off'],
    ['Solving', `${milliseconds.solve.toFixed(1)} ms`],
    ['Camera', `${seen.width} × ${seen.height}, tilted ${(tilt / DEGREE).toFixed(0)}°`],
    ['Arms', sides(followed.arms)],
    ['Fingers', sides(followed.hands)],
    ['Legs', sides(followed.legs)],
    ['Eyelids and jaw', followed.face ? shares.join('  ') : 'at rest'],
  ];
}

export function Debug({ session }: Props): JSX.Element | null {
  const step = looks.hasDebug.value ? session.step.value : undefined;
  if (!step) return null;
  return (
    <section class="over card sheet debug" aria-label="Debug">
      {figuresOf(session, step).map(([name, figure]) => (
        <p key={name} class="row">
          <span class="hint grow">{name}</span>
          {figure}
        </p>
      ))}
    </section>
  );
}

export function Help({ keys }: { keys: KeyHelp }): JSX.Element | null {
  if (!looks.hasHelp.value) return null;
  return (
    <section class="over right card sheet" aria-label="Keys">
      {keys.map(([written, does]) => (
        <p key={written} class="row">
          <span class="grow">{does}</span>
          <span class="row tight">
            {written.split(' ').map((key) => (
              <kbd key={key}>{key}</kbd>
            ))}
          </span>
        </p>
      ))}
    </section>
  );
}
