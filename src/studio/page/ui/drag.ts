/** Follows the pointer from a press until it is let go, wherever it goes. */
export function onDrag(down: PointerEvent, onMove: (event: PointerEvent) => void, onEnd?: () => void): void {
  if (down.button !== 0) return;
  const stop = new AbortController();
  const end = (): void => {
    stop.abort();
    onEnd?.();
  };
  addEventListener('pointermove', onMove, { signal: stop.signal });
  for (const type of ['pointerup', 'pointercancel']) addEventListener(type, end, { signal: stop.signal });
}
