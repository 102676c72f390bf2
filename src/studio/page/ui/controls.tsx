// The page's small parts. Each has a label, which is also its accessible name.
import type { LucideIcon } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import { clamp } from '../../../math/scalar.js';

interface ButtonProps {
  label: string;
  icon?: LucideIcon;
  /** With `icon`, the label is only its name and its tip. */
  kind?: 'primary' | 'quiet' | 'danger' | 'icon';
  tip?: string;
  disabled?: boolean;
  onClick(): void;
}

export function Button({ label, icon: Icon, kind, tip, disabled, onClick }: ButtonProps): JSX.Element {
  const isBare = kind === 'icon';
  return (
    <button
      type="button"
      class={`button ${kind ?? ''}`}
      aria-label={isBare ? label : undefined}
      title={tip ?? (isBare ? label : undefined)}
      disabled={disabled}
      onClick={() => onClick()}
    >
      {Icon && <Icon size={16} aria-hidden />}
      {!isBare && <span>{label}</span>}
    </button>
  );
}

export interface Field<Value> {
  label: string;
  value: Value;
  onChange(value: Value): void;
  disabled?: boolean;
}

/** Values with the words to show for them. */
export type Choices<Value> = readonly (readonly [Value, string])[];

export function Toggle({ label, value, onChange, disabled }: Field<boolean>): JSX.Element {
  return (
    <label class="field toggle">
      <span>{label}</span>
      <input
        type="checkbox"
        checked={value}
        disabled={disabled}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
    </label>
  );
}

/** `isBare` leaves the label to screen readers. */
export function Select<Value>(props: Field<Value> & { choices: Choices<Value>; isBare?: boolean }): JSX.Element {
  const { label, value, choices, onChange, disabled, isBare } = props;
  const select = (
    <select
      aria-label={label}
      disabled={disabled}
      value={choices.findIndex(([each]) => each === value)}
      onChange={(event) => onChange(choices[Number(event.currentTarget.value)][0])}
    >
      {choices.map(([, text], at) => (
        <option key={at} value={at}>
          {text}
        </option>
      ))}
    </select>
  );
  if (isBare) return select;
  return (
    <div class="field">
      <span>{label}</span>
      {select}
    </div>
  );
}

export function Segmented<Value>({
  label,
  value,
  choices,
  onChange,
  disabled,
}: Field<Value> & { choices: Choices<Value> }): JSX.Element {
  return (
    <fieldset class="segmented" aria-label={label} disabled={disabled}>
      {choices.map(([each, text]) => (
        <button key={text} type="button" aria-pressed={each === value} onClick={() => onChange(each)}>
          {text}
        </button>
      ))}
    </fieldset>
  );
}

interface Range {
  min?: number;
  max?: number;
  step?: number;
}

export function Slider({
  label,
  value,
  onChange,
  disabled,
  min = 0,
  max = 1,
  step = 0.01,
}: Field<number> & Range): JSX.Element {
  return (
    <label class="field">
      <span title={label}>{label}</span>
      <input
        type="range"
        {...{ min, max, step, value, disabled }}
        style={{ '--share': (value - min) / (max - min) }}
        onInput={(event) => onChange(event.currentTarget.valueAsNumber)}
      />
    </label>
  );
}

/** It reports a number when one has been entered, and keeps it in range. `short` is shown in place of the label. */
export function NumberField(
  props: Field<number> & Range & { unit?: string; short?: string; digits?: number },
): JSX.Element {
  const { label, value, onChange, disabled, min = -Infinity, max = Infinity, step, unit, short, digits = 2 } = props;
  const shown = String(Number(value.toFixed(digits)));
  const commit = (input: HTMLInputElement): void => {
    const entered = input.valueAsNumber;
    input.value = shown;
    if (Number.isFinite(entered)) onChange(clamp(entered, min, max));
  };
  return (
    <label class={short === undefined ? 'field' : 'field compact'}>
      <span>{short ?? label}</span>
      <span class="with-unit" data-unit={unit}>
        <input
          type="number"
          aria-label={label}
          ref={(input) => showUnlessTyped(input, shown)}
          {...{ step, disabled }}
          onChange={(event) => commit(event.currentTarget)}
        />
      </span>
    </label>
  );
}

/** The page is drawn again whenever the server speaks, which must not wipe what is being typed. */
function showUnlessTyped(input: HTMLInputElement | null, text: string): void {
  if (!input || input.dataset.shown === text) return;
  input.dataset.shown = text;
  input.value = text;
}

/** It reports its text when it is left or Enter is pressed, and never an empty one. */
export function TextField({ label, value, onChange, disabled }: Field<string>): JSX.Element {
  const commit = (input: HTMLInputElement): void => {
    if (input.value.trim()) onChange(input.value.trim());
    else input.value = value;
  };
  return (
    <label class="field">
      <span>{label}</span>
      <input
        type="text"
        maxLength={80}
        ref={(input) => showUnlessTyped(input, value)}
        disabled={disabled}
        onChange={(event) => commit(event.currentTarget)}
      />
    </label>
  );
}

export function Progress({ label, share }: { label: string; share: number }): JSX.Element {
  return <progress aria-label={label} max={1} value={share} />;
}

export function Section({
  title,
  aside,
  children,
}: {
  title: string;
  aside?: ComponentChildren;
  children?: ComponentChildren;
}): JSX.Element {
  return (
    <section class="section" aria-label={title}>
      <header>
        <h2>{title}</h2>
        {aside}
      </header>
      {children}
    </section>
  );
}

/** What fills a view that has nothing to show yet. */
export function Empty({
  icon: Icon,
  title,
  children,
}: {
  icon: LucideIcon;
  title: string;
  children?: ComponentChildren;
}): JSX.Element {
  return (
    <div class="empty">
      <Icon size={36} strokeWidth={1.4} aria-hidden />
      <h2>{title}</h2>
      {children}
    </div>
  );
}
