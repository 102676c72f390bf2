import { useEffect, useRef } from 'preact/hooks';

/** Whether the focused element has a use of its own for a key. */
export function isTaken(event: KeyboardEvent): boolean {
  const { target, key, defaultPrevented } = event;
  if (defaultPrevented || document.querySelector('dialog[open]')) return true;
  if (!(target instanceof HTMLElement)) return false;
  if (target.matches('textarea, input:is([type=text], [type=number], [type=search])')) return true;
  if (event.ctrlKey || event.metaKey) return false;
  // A button that was only clicked does not keep the space bar.
  if (key === ' ') return target.matches(':is(button, select, summary, input:not([type=range])):focus-visible');
  return target.matches(key.startsWith('Arrow') ? 'input, select, canvas' : 'select');
}

/** Shortcuts such as `k`, `space`, `delete` or `mod+shift+z`, where `mod` is Ctrl or ⌘. */
export function useKeys(actions: Record<string, () => void>): void {
  const latest = useRef(actions);
  latest.current = actions;
  useEffect(() => {
    const press = (event: KeyboardEvent): void => {
      const mod = event.ctrlKey || event.metaKey;
      const key = event.key === ' ' ? 'space' : event.key.toLowerCase();
      const action = latest.current[`${mod ? 'mod+' : ''}${mod && event.shiftKey ? 'shift+' : ''}${key}`];
      if (!action || event.altKey || isTaken(event)) return;
      event.preventDefault();
      action();
    };
    addEventListener('keydown', press);
    return () => removeEventListener('keydown', press);
  }, []);
}
