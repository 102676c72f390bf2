import { Diamond, SkipBack, SkipForward, Trash2 } from 'lucide-preact';
import type { JSX } from 'preact';
import { EASINGS, type Easing, type Key, MOST_KEYED_SECONDS } from '../../../formats/motion/keyed.js';
import { clamp } from '../../../math/scalar.js';
import { capitalised, counted } from '../../../model/words.js';
import { Button, NumberField, Select, Toggle } from '../ui/controls.js';
import { onDrag } from '../ui/drag.js';
import { UndoRedo } from '../ui/editing.js';
import { useKeys } from '../ui/keys.js';
import { atTime, FRAME, PlayButton, Scrubber } from '../ui/transport.js';
import type { Editor } from './editor.js';
import { keyAt, snapped, withKey } from './sheet.js';

const EASING_CHOICES = (Object.keys(EASINGS) as Easing[]).map(
  (easing) => [easing, capitalised(easing.replace('-', ' '))] as const,
);

/** A key may not be moved onto another, which would be lost. */
function mover({ clip, history, clock }: Editor, key: Key): (time: number) => void {
  const gesture = {};
  return (to) => {
    const time = Math.min(snapped(clamp(to, 0, clip.duration)), clip.duration);
    if ((keyAt(clip, time) ?? key) !== key || (time === key.time && history.value === clip)) return;
    history.set(withKey(clip, { ...key, time }, key), gesture);
    clock.seek(time);
  };
}

/** A key that passes another changes its place in the row, and the focus must go with it. */
function takeFocus(mark: HTMLElement | null): void {
  if (document.activeElement?.matches('.key')) mark?.focus();
}

function KeyMark({ editor, index }: { editor: Editor; index: number }): JSX.Element {
  const { clip, clock } = editor;
  const key = clip.keys[index];
  const isCurrent = keyAt(clip, clock.time.value) === key;
  const drag = (down: PointerEvent & { currentTarget: HTMLElement }): void => {
    const [move, width] = [mover(editor, key), down.currentTarget.parentElement?.clientWidth ?? 1];
    clock.seek(key.time);
    onDrag(down, ({ clientX }) => move(key.time + (clip.duration * (clientX - down.clientX)) / width));
  };
  const nudge = ({ key: pressed }: KeyboardEvent): void => {
    const frames = { ArrowLeft: -1, ArrowRight: 1 }[pressed];
    if (frames) mover(editor, key)(key.time + frames * FRAME);
  };
  return (
    <button
      type="button"
      class="key"
      aria-label={`Key ${index + 1}`}
      title={`${key.time.toFixed(2)} s, ${key.easing}`}
      ref={isCurrent ? takeFocus : undefined}
      aria-pressed={isCurrent}
      style={atTime(key.time, clip.duration)}
      onPointerDown={drag}
      onClick={({ detail: clicks }) => clicks || clock.seek(key.time)}
      onKeyDown={nudge}
    />
  );
}

export function Timeline({ editor }: { editor: Editor }): JSX.Element {
  const { clip, clock, history } = editor;
  const time = clock.time.value;
  const key = keyAt(clip, time);
  const [before, after] = [
    clip.keys.findLast((each) => each !== key && each.time < time),
    clip.keys.find((each) => each !== key && each.time > time),
  ];
  const capture = (): void => editor.capture();
  const remove = (): void => {
    if (key && clip.keys.length > 1) history.set({ ...clip, keys: clip.keys.filter((other) => other !== key) });
  };
  const [back, forth] = [before, after].map((to) => () => to && clock.seek(to.time));
  useKeys({ k: capture, delete: remove, backspace: remove, '[': back, ']': forth });
  return (
    <>
      <div class="bar">
        <PlayButton clock={clock} />
        <Scrubber clock={clock}>
          {clip.keys.map((_, index) => (
            <KeyMark key={index} editor={editor} index={index} />
          ))}
        </Scrubber>
        <small class="hint count">{counted(clip.keys.length, 'key')}</small>
      </div>
      <div class="bar wrapping">
        <Button
          icon={Diamond}
          label="Capture key"
          tip="Keeps this pose, and moves on to the next (K)"
          onClick={capture}
        />
        <div class="row tight">
          <Button
            kind="icon"
            icon={SkipBack}
            label="Previous key"
            tip="Previous key ([)"
            disabled={!before}
            onClick={back}
          />
          <Button
            kind="icon"
            icon={SkipForward}
            label="Next key"
            tip="Next key (])"
            disabled={!after}
            onClick={forth}
          />
          <Button
            kind="icon"
            icon={Trash2}
            label="Delete key"
            disabled={!key || clip.keys.length < 2}
            onClick={remove}
          />
        </div>
        <Select
          label="Easing"
          value={(key ?? before ?? clip.keys[0]).easing}
          choices={EASING_CHOICES}
          disabled={!key}
          onChange={(easing) => key && history.set(withKey(clip, { ...key, easing }, key))}
        />
        <span class="grow" />
        <NumberField
          label="Length"
          unit="s"
          step={0.1}
          min={Math.max(FRAME, clip.keys[clip.keys.length - 1].time)}
          max={MOST_KEYED_SECONDS}
          value={clip.duration}
          onChange={(duration) => history.set({ ...clip, duration })}
        />
        <Toggle label="Loop" value={clip.loop} onChange={(loop) => history.set({ ...clip, loop })} />
        <UndoRedo history={history} />
      </div>
    </>
  );
}
