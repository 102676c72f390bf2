import { Pause, Play } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import { range } from '../../../math/scalar.js';
import type { Clock } from '../stage/clock.js';
import { Button } from './controls.js';
import { useKeys } from './keys.js';

/** Seconds of a step by the keyboard. */
export const FRAME = 1 / 30;
const TICKS = { seconds: [0.1, 0.2, 0.5, 1, 2, 5, 10, 30, 60, 300], most: 12 };

/** With the time, and the shortcuts: Space, and comma and full stop for a frame. */
export function PlayButton({ clock }: { clock: Clock }): JSX.Element {
  const isPlaying = clock.isPlaying.value;
  const step = (frames: number) => (): void => clock.seek((Math.round(clock.time.value / FRAME) + frames) * FRAME);
  useKeys({ space: clock.toggle, ',': step(-1), '.': step(1) });
  return (
    <div class="row tight play">
      <Button
        kind="icon"
        icon={isPlaying ? Pause : Play}
        label={isPlaying ? 'Pause' : 'Play'}
        tip="Play or pause (Space)"
        onClick={clock.toggle}
      />
      <span>
        {clock.time.value.toFixed(2)} <span class="hint">/ {clock.duration.value.toFixed(2)} s</span>
      </span>
    </div>
  );
}

/** For the style of something that lies at a time on a scrubber. */
export function atTime(time: number, duration: number): { left: string } {
  return { left: `${(100 * time) / (duration || 1)}%` };
}

function Playhead({ clock }: { clock: Clock }): JSX.Element {
  const [time, duration] = [clock.time.value, clock.duration.value];
  return (
    <>
      <input
        type="range"
        aria-label="Time"
        aria-valuetext={`${time.toFixed(2)} seconds`}
        min={0}
        max={Math.ceil(duration / FRAME - 1e-6)}
        value={Math.round(time / FRAME)}
        onInput={(event) => clock.seek(event.currentTarget.valueAsNumber * FRAME)}
      />
      <div class="playhead" style={atTime(time, duration)} />
    </>
  );
}

/** A ruler to scrub along. Its children are placed on it by `atTime`. */
export function Scrubber({ clock, children }: { clock: Clock; children?: ComponentChildren }): JSX.Element {
  const duration = clock.duration.value;
  const tick = TICKS.seconds.find((seconds) => duration / seconds <= TICKS.most) ?? duration;
  return (
    <div class="scrubber">
      {range(Math.ceil(duration / tick - 0.3)).map((at) => (
        <span key={at} class="tick" style={atTime(at * tick, duration)}>
          {Number((at * tick).toFixed(1))}
        </span>
      ))}
      <Playhead clock={clock} />
      {children}
    </div>
  );
}
