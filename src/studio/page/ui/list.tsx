import type { ComponentChildren, JSX } from 'preact';

export interface Row<Value> {
  value: Value;
  label: string;
  /** Shown at its right. */
  aside?: ComponentChildren;
  depth?: number;
}

interface Props<Value> {
  label: string;
  rows: Row<Value>[];
  value: Value | undefined;
  onChange(value: Value): void;
}

const MOST_INDENTS = 9;

/** One of many. It is a single stop for Tab, and the arrow keys move through it. */
export function List<Value>({ label, rows, value, onChange }: Props<Value>): JSX.Element {
  const chosen = rows.findIndex((row) => row.value === value);
  const press = (event: KeyboardEvent & { currentTarget: HTMLElement }): void => {
    const to = { ArrowDown: chosen + 1, ArrowUp: chosen - 1, Home: 0, End: rows.length - 1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    if (!rows[to]) return;
    onChange(rows[to].value);
    (event.currentTarget.children[to] as HTMLElement).focus();
  };
  return (
    <div class="list" role="listbox" aria-label={label} onKeyDown={press}>
      {rows.map((row, at) => (
        <button
          key={String(row.value)}
          type="button"
          role="option"
          aria-label={row.label}
          aria-selected={at === chosen}
          tabIndex={at === Math.max(chosen, 0) ? 0 : -1}
          ref={at === chosen ? reveal : undefined}
          style={{ '--depth': Math.min(row.depth ?? 0, MOST_INDENTS) }}
          onClick={() => onChange(row.value)}
        >
          <span>{row.label}</span>
          {row.aside}
        </button>
      ))}
    </div>
  );
}

function reveal(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'nearest' });
}
