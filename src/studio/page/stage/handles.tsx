// Points of the scene that can be picked, dragged, or nudged by the arrow keys. They are buttons over the canvas.
import type { JSX } from 'preact';
import { Vector3 } from 'three';
import type { Vec3 } from '../../../math/vec3.js';
import * as vec3 from '../../../math/vec3.js';
import { onDrag } from '../ui/drag.js';
import type { Viewport } from './viewport.js';

export interface Handle {
  label: string;
  point: Vec3;
  /** Classes: `left` or `right`, `large`, `small`, `ring`, `chosen`, `moved`. */
  look?: string;
  /** The plane that it is dragged in. By default it faces the camera. */
  normal?: Vec3;
  onPick?(): void;
  /** Called as a drag or a nudge starts. It returns what to call with each new place. */
  grab?(): (point: Vec3) => void;
}

/** A share of the camera's distance. Shift makes it five times that. */
const NUDGE = 0.002;
const ARROWS: Record<string, Vec3> = {
  ArrowLeft: [-1, 0, 0],
  ArrowRight: [1, 0, 0],
  ArrowUp: [0, 1, 0],
  ArrowDown: [0, -1, 0],
  PageUp: [0, 0, -1],
  PageDown: [0, 0, 1],
};

function drag(viewport: Viewport, { point, normal, grab, onPick }: Handle, down: PointerEvent): void {
  onPick?.();
  const [start, move] = [viewport.pointAt(down, point, normal), grab?.()];
  onDrag(down, (event) => {
    const now = viewport.pointAt(event, point, normal);
    if (start && now) move?.(vec3.add(point, vec3.sub(now, start)));
  });
}

function nudge({ camera, controls }: Viewport, { point, normal, grab, onPick }: Handle, event: KeyboardEvent): void {
  if (!grab || !ARROWS[event.key]) return;
  event.preventDefault();
  onPick?.();
  const way = new Vector3(...ARROWS[event.key]).applyQuaternion(camera.quaternion);
  if (normal) way.projectOnPlane(new Vector3(...normal));
  grab()(vec3.add(point, way.setLength(NUDGE * (event.shiftKey ? 5 : 1) * controls.getDistance()).toArray()));
}

export function Handles({ viewport, handles }: { viewport: Viewport; handles: Handle[] }): JSX.Element {
  return (
    <div class="handles" data-drawn={viewport.drawn.value}>
      {handles.map((handle) => {
        const place = viewport.placeOf(handle.point);
        return (
          <button
            key={handle.label}
            type="button"
            class={handle.look}
            hidden={!place}
            aria-label={handle.label}
            tabIndex={handle.grab ? 0 : -1}
            style={place && { left: `${place[0]}px`, top: `${place[1]}px` }}
            onPointerDown={(event) => drag(viewport, handle, event)}
            onClick={handle.onPick}
            onKeyDown={(event) => nudge(viewport, handle, event)}
            onWheel={(event) => viewport.canvas.dispatchEvent(new WheelEvent('wheel', event))}
          />
        );
      })}
    </div>
  );
}
