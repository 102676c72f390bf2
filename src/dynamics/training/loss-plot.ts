// Each network's loss over its steps, as a picture.
import { mean, range } from '../../math/scalar.js';
import type { RgbaImage } from '../../model/material.js';
import { createImage, drawStrokes, type Ink, type Point, type Stroke } from '../../render/canvas.js';
import { drawText, type TextStyle, textWidth } from '../../render/text.js';
import { NETWORKS, type Network } from './networks.js';
import type { Checkpoint } from './train.js';

/** Pixels: one network's panel, and its plot's edges within that. */
const PANEL = { width: 400, height: 280, left: 70, right: 380, top: 46, bottom: 240 };
/** Steps are averaged into at most this many points. */
const POINTS = 100;
const PAPER: Ink = [28, 31, 38];
const RULE: Ink = [70, 76, 90];
const CURVE: Ink = [255, 196, 84];
const TITLE: TextStyle = { size: 13, ink: [240, 242, 246], bold: true };
const NOTE: TextStyle = { size: 9, ink: [170, 178, 194] };

function strokesThrough(points: readonly Point[], radius: number): Stroke[] {
  return points.map((to, at) => ({ from: points[at - 1] ?? to, to, radius }));
}

function plot(image: RgbaImage, shift: number, title: string, losses: Float32Array): void {
  const { top, bottom } = PANEL;
  const [left, right] = [shift + PANEL.left, shift + PANEL.right];
  const count = Math.min(POINTS, losses.length);
  const means = range(count).map((at) =>
    mean(losses.subarray(Math.floor((at * losses.length) / count), Math.floor(((at + 1) * losses.length) / count))),
  );
  const most = Math.max(...means) || 1;
  const heightOf = (loss: number): number => bottom - ((bottom - top) * loss) / most;
  drawText(image, title, [left, top - 18], TITLE);
  for (const loss of [0, most / 2, most]) {
    const [label, y] = [loss.toPrecision(2), heightOf(loss)];
    drawStrokes(image, [{ from: [left, y], to: [right, y], radius: 0.5 }], RULE);
    drawText(image, label, [left - 8 - textWidth(label, NOTE), y + NOTE.size / 2], NOTE);
  }
  const steps = `${losses.length} steps`;
  drawText(image, steps, [right - textWidth(steps, NOTE), bottom + 2 * NOTE.size], NOTE);
  drawStrokes(
    image,
    strokesThrough(
      means.map((loss, at) => [left + ((right - left) * (at + 0.5)) / count, heightOf(loss)]),
      1,
    ),
    CURVE,
  );
}

export function plotLosses(checkpoint: Checkpoint): RgbaImage {
  const begun = (Object.keys(NETWORKS) as Network[]).flatMap((network) => {
    const losses = checkpoint[network]?.losses;
    return losses ? [{ title: NETWORKS[network], losses }] : [];
  });
  const image = createImage(PANEL.width * Math.max(1, begun.length), PANEL.height, PAPER);
  for (const [at, { title, losses }] of begun.entries()) plot(image, at * PANEL.width, title, losses);
  return image;
}
