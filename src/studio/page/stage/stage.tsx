import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import type { Object3D } from 'three';
import { columnsFor, Viewport } from './viewport.js';

/** A viewport that lasts as long as its component. */
export function useViewport(): Viewport {
  const viewport = useMemo(() => new Viewport(), []);
  useLayoutEffect(() => () => viewport.dispose(), []);
  return viewport;
}

/** Makes something to draw, and keeps it in a viewport's scene until `inputs` change. */
export function useShown<Thing extends { object: Object3D; dispose(): void }>(
  viewport: Viewport,
  make: () => Thing,
  inputs: unknown[],
): Thing {
  const thing = useMemo(make, inputs);
  useLayoutEffect(() => {
    viewport.scene.add(thing.object);
    viewport.invalidate();
    return () => {
      thing.object.removeFromParent();
      thing.dispose();
    };
  }, [thing]);
  return thing;
}

/** Shows a viewport, with its children laid over it. */
export function Stage({ viewport, children }: { viewport: Viewport; children?: ComponentChildren }): JSX.Element {
  const host = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => host.current?.append(viewport.canvas), [viewport]);
  const panes = viewport.panes.value;
  return (
    <div class="stage">
      <div class="canvas" ref={host} />
      <div class="panes" style={{ gridTemplateColumns: `repeat(${columnsFor(panes.length)}, 1fr)` }}>
        {panes.map(({ label }) => (
          <div key={label}>{label && <span>{label}</span>}</div>
        ))}
      </div>
      {children}
    </div>
  );
}
