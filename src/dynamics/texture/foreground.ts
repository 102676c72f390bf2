// The pixels at which a drawing is compared with film.
import type { View } from '../capture.js';
import type { Window } from '../projection.js';

/** Pixels taken off the edge of the foreground, where the room's colour mixes with the body's. */
const EROSION = 1;
/** A mask of at least this is the body. */
const HALF_COVERED = 128;

/** A window's pixel as one of a view's, which must hold it. */
export function pixelIn(view: Window, { left, top, width }: Window, pixel: number): number {
  return (Math.floor(pixel / width) + top - view.top) * view.width + (pixel % width) + left - view.left;
}

export function isForeground({ pixels }: View, pixel: number): boolean {
  return pixels[4 * pixel + 3] >= HALF_COVERED;
}

/** The pixels of a window that are drawn and filmed as the body, as are all those round them. */
export function sharedForeground(window: Window, isDrawn: (pixel: number) => boolean, filmed: View): number[] {
  const { width, height } = window;
  const [shiftX, shiftY] = [window.left - filmed.left, window.top - filmed.top];
  const shared = new Uint8Array(width * height);
  for (let y = Math.max(0, -shiftY); y < Math.min(height, filmed.height - shiftY); y++)
    for (let x = Math.max(0, -shiftX); x < Math.min(width, filmed.width - shiftX); x++)
      if (isDrawn(y * width + x) && isForeground(filmed, (y + shiftY) * filmed.width + x + shiftX))
        shared[y * width + x] = 1;
  const isInner = (pixel: number): boolean => {
    for (let down = -EROSION; down <= EROSION; down++)
      for (let across = -EROSION; across <= EROSION; across++) if (!shared[pixel + down * width + across]) return false;
    return true;
  };
  const inner: number[] = [];
  for (let y = EROSION; y < height - EROSION; y++)
    for (let x = EROSION; x < width - EROSION; x++) if (isInner(y * width + x)) inner.push(y * width + x);
  return inner;
}
