// The rows of the timeline: a track's clips as blocks, and the camera's keys.
import { Plus, Video } from 'lucide-preact';
import type { JSX } from 'preact';
import { type CameraKey, SCENE_LIMITS } from '../../../formats/scene-file.js';
import { clamp, sum } from '../../../math/scalar.js';
import { Button } from '../ui/controls.js';
import { onDrag } from '../ui/drag.js';
import { atTime } from '../ui/transport.js';
import { colorOf, type Role } from './cast.js';
import { rounded, type SceneEditor } from './editor.js';
import type { Shooting } from './shooting.js';

type Press = PointerEvent & { currentTarget: HTMLElement };

/** Seconds: what a drag snaps to, and what an arrow key moves by. */
const SNAP = 0.1;
/** Pixels that a press may stray and still be a click. */
const SLACK = 4;
const WAYS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

const snapped = (seconds: number): number => rounded(SNAP * Math.round(seconds / SNAP));
const percent = (seconds: number, duration: number): string => `${(100 * seconds) / (duration || 1)}%`;

/** Follows a drag along a lane, in seconds at the scale that the lane had when it began. */
function dragAlong(down: Press, duration: number, onMove: (seconds: number, gesture: object) => void): void {
  const [width, gesture] = [down.currentTarget.closest('.lane')?.clientWidth ?? 1, {}];
  let hasMoved = false;
  onDrag(down, ({ clientX }) => {
    hasMoved ||= Math.abs(clientX - down.clientX) > SLACK;
    if (hasMoved) onMove((duration * (clientX - down.clientX)) / width, gesture);
  });
}

/** The keyboard stays with a block or a key that has changed places. */
function keepFocus(element: HTMLElement | null): void {
  const focused = document.activeElement;
  if (element && focused?.matches('.lane button') && focused.parentElement === element.parentElement) element.focus();
}

interface LaneProps {
  editor: SceneEditor;
  shooting: Shooting;
  duration: number;
}

interface TrackProps extends LaneProps {
  role: Role;
  track: number;
}

function Block({ editor, shooting, duration, role, track, step }: TrackProps & { step: number }): JSX.Element {
  const { lengths, actor, isAwaited } = role;
  const { clip, blend } = role.track.clips[step];
  const [start, length] = [sum(lengths.slice(0, step)), lengths[step]];
  const choice = editor.choice.value;
  const isChosen = choice.track === track && choice.step === step;
  const choose = (): void => {
    editor.choice.value = { track, step };
  };
  const resize = (by: number, gesture?: object): void => {
    const seconds = clamp(snapped(length + by), SNAP, SCENE_LIMITS.seconds[1]);
    if (seconds !== editor.scene.tracks[track].clips[step].seconds)
      editor.changeStep(track, step, { seconds }, gesture);
  };
  const reorder = (down: Press): void => {
    choose();
    const middles = lengths.map((own, at) => sum(lengths.slice(0, at)) + own / 2).toSpliced(step, 1);
    let now = step;
    dragAlong(down, duration, (by, gesture) => {
      const edge = by > 0 ? start + length + by : start + by;
      const to = middles.filter((middle) => middle < edge).length;
      editor.moveStep(track, now, to, gesture);
      now = to;
    });
  };
  const stretch = (down: Press): void => {
    down.stopPropagation();
    choose();
    dragAlong(down, duration, resize);
  };
  const press = (event: KeyboardEvent): void => {
    const way = WAYS[event.key];
    if (!way) return;
    event.preventDefault();
    if (event.shiftKey) resize(way * SNAP);
    else if (event.ctrlKey || event.metaKey) editor.moveStep(track, step, step + way);
    else if (lengths[step + way] !== undefined) editor.choice.value = { track, step: step + way };
  };
  const isMissing = actor && !isAwaited && !actor.findClip(clip);
  const isEntry = isChosen || (step === 0 && (choice.track !== track || lengths[choice.step ?? -1] === undefined));
  return (
    <button
      type="button"
      class={isMissing ? 'block missing' : 'block'}
      aria-label={`${clip}, clip ${step + 1} of ${role.track.name}`}
      aria-pressed={isChosen}
      title={`${clip}: ${rounded(start)} to ${rounded(start + length)} s`}
      tabIndex={isEntry ? 0 : -1}
      ref={isChosen ? keepFocus : undefined}
      style={{
        ...atTime(start, duration),
        width: percent(length, duration),
        '--blend': percent(step && Math.min(blend, length), length),
      }}
      onPointerDown={reorder}
      onFocus={choose}
      onDblClick={() => shooting.clock.seek(start)}
      onKeyDown={press}
    >
      <span>{clip}</span>
      <i class="grip" onPointerDown={stretch} />
    </button>
  );
}

export function TrackLane(props: TrackProps & { onAddClip(): void }): JSX.Element {
  const { editor, duration, role, track, onAddClip } = props;
  const { name, clips } = role.track;
  const end = sum(role.lengths);
  const choose = (): void => {
    editor.choice.value = { track };
  };
  return (
    <div class="lane-row" style={{ '--color': colorOf(track) }}>
      <div class="lane-head">
        <button
          type="button"
          class={role.problem ? 'name bad' : 'name'}
          aria-label={`Track ${name}`}
          aria-pressed={editor.choice.value.track === track}
          onClick={choose}
        >
          <i />
          <span>{name}</span>
        </button>
        <Button kind="icon" icon={Plus} label={`Add a clip to ${name}`} disabled={!role.actor} onClick={onAddClip} />
      </div>
      <div class="lane">
        {clips.length === 0 && <span class="hint">Press + to add a clip.</span>}
        {clips.length > 0 && duration - end > SNAP && (
          <span class="going-on" title="Its last clip goes on until the scene ends" style={atTime(end, duration)} />
        )}
        {clips.map((_, step) => (
          <Block key={step} {...props} step={step} />
        ))}
      </div>
    </div>
  );
}

/** Keys the present view at the playhead, in place of any key that is there. */
export function keyPresentView(editor: SceneEditor, { clock, lens }: Shooting): void {
  const time = rounded(clock.time.peek());
  const replaced = editor.keyAt(time);
  const old: Partial<CameraKey> = editor.scene.camera[replaced] ?? {};
  editor.putKey({ time: old.time ?? time, ...lens, move: old.move ?? 'ease' }, replaced);
}

function KeyMark({ editor, shooting, duration, index }: LaneProps & { index: number }): JSX.Element {
  const { camera } = editor.scene;
  const [key, chosen] = [camera[index], editor.choice.value.key ?? -1];
  const choose = (): void => {
    editor.choice.value = { key: index };
    shooting.clock.seek(key.time);
    shooting.isThroughCamera.value = true;
  };
  // A key may not be moved onto another, which would be lost.
  const shift = (by: number, gesture?: object): void => {
    const time = clamp(snapped(key.time + by), ...SCENE_LIMITS.time);
    if (editor.keyAt(time) >= 0) return;
    editor.putKey({ ...key, time }, editor.choice.value.key, gesture);
    shooting.clock.seek(time);
  };
  const drag = (down: Press): void => {
    choose();
    dragAlong(down, duration, shift);
  };
  const press = (event: KeyboardEvent): void => {
    const way = WAYS[event.key];
    if (!way) return;
    event.preventDefault();
    if (event.shiftKey || event.ctrlKey || event.metaKey) shift(way * SNAP);
    else if (camera[index + way]) editor.choice.value = { key: index + way };
  };
  return (
    <button
      type="button"
      class={index > 0 && key.move === 'cut' ? 'shot cut' : 'shot'}
      aria-label={`Camera key ${index + 1}`}
      aria-pressed={chosen === index}
      title={`${key.time} s${index > 0 ? `, ${key.move}` : ''}`}
      tabIndex={index === (camera[chosen] ? chosen : 0) ? 0 : -1}
      ref={chosen === index ? keepFocus : undefined}
      style={atTime(key.time, duration)}
      onPointerDown={drag}
      onFocus={choose}
      onKeyDown={press}
    />
  );
}

export function CameraLane(props: LaneProps): JSX.Element {
  const { editor, shooting, duration } = props;
  const { camera } = editor.scene;
  return (
    <div class="lane-row">
      <div class="lane-head">
        <span class="name">
          <Video size={14} aria-hidden />
          <span>Camera</span>
        </span>
        <Button
          kind="icon"
          icon={Plus}
          label="Key the camera"
          tip="Keys the present view at the playhead (K)"
          onClick={() => keyPresentView(editor, shooting)}
        />
      </div>
      <div class="lane">
        {camera.length === 0 && (
          <span class="hint">It follows everybody. For your own shots, move the view and press +.</span>
        )}
        {camera
          .slice(1)
          .map(
            ({ time, move }, at) =>
              move !== 'cut' && (
                <span
                  key={time}
                  class="dolly"
                  style={{ ...atTime(camera[at].time, duration), width: percent(time - camera[at].time, duration) }}
                />
              ),
          )}
        {camera.map((_, index) => (
          <KeyMark key={index} {...props} index={index} />
        ))}
      </div>
    </div>
  );
}
