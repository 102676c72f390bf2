// Takes a viewport's picture at a fixed size, for a video or a still.
import type { PerspectiveCamera } from 'three';
import { type Pane, paneBoxes, type Viewport } from './viewport.js';

export interface Shooting {
  width: number;
  height: number;
  /** By default one fills the picture. */
  panes?: Pane[];
  /** Poses the scene for a time, and gives the camera to film it by. */
  show(time: number): PerspectiveCamera | Promise<PerspectiveCamera>;
}

/** Pixels. */
const LABEL = { size: 20, fromBottom: 24, outline: 4 };

function drawLabels(context: CanvasRenderingContext2D, panes: Pane[]): void {
  const style = getComputedStyle(document.body);
  context.font = `${LABEL.size}px ${style.fontFamily}`;
  context.textAlign = 'center';
  context.lineJoin = 'round';
  context.lineWidth = LABEL.outline;
  context.fillStyle = style.color;
  context.strokeStyle = style.backgroundColor;
  for (const [at, box] of paneBoxes(panes.length, context.canvas.width, context.canvas.height).entries()) {
    const { label = '' } = panes[at];
    const [x, y] = [box.left + box.width / 2, box.top + box.height - LABEL.fromBottom];
    context.strokeText(label, x, y);
    context.fillText(label, x, y);
  }
}

/** It borrows the viewport until `dispose`. */
export class FilmCamera {
  /** Holds the last picture that was taken. Read it before the page is next drawn. */
  readonly canvas: HTMLCanvasElement;
  private readonly labelled?: CanvasRenderingContext2D | null;

  constructor(
    private readonly viewport: Viewport,
    private readonly shooting: Shooting,
  ) {
    const { width, height, panes } = shooting;
    // On the page, labels lie over the canvas. A picture needs a copy of it to write them on.
    if (panes?.some(({ label }) => label))
      this.labelled = Object.assign(document.createElement('canvas'), { width, height }).getContext('2d');
    this.canvas = this.labelled?.canvas ?? viewport.canvas;
    viewport.isLent = true;
  }

  async take(time: number): Promise<void> {
    const { width, height, panes = [{}], show } = this.shooting;
    this.viewport.shoot(await show(time), width, height, panes);
    if (!this.labelled) return;
    this.labelled.drawImage(this.viewport.canvas, 0, 0);
    drawLabels(this.labelled, panes);
  }

  dispose(): void {
    this.viewport.isLent = false;
    this.viewport.invalidate();
  }
}
