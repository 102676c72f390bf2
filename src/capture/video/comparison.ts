// A film of the video beside the character: as the camera saw it, and from the side, where faults of depth show.

import type { Pool } from '../../kernels/pool.js';
import { clamp } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import type { RgbaImage } from '../../model/material.js';
import type { Pose } from '../../model/skeleton.js';
import { createImage, drawStrokes, type Ink, type Point, paste } from '../../render/canvas.js';
import { type Film, frameCount } from '../../render/film.js';
import type { Shot } from '../../render/renderer.js';
import type { Scene } from '../../render/scene.js';
import { drawShots, drawShotsTask } from '../../render/sheet.js';
import { drawText, type TextStyle } from '../../render/text.js';
import { cropPixels } from '../../vision/crop.js';
import type { Footage, Still } from './footage.js';
import { BONE_SPANS } from './terms.js';
import { type Glimpse, WATCH_RATE, type Watched } from './watch.js';

/** The character at a time of its clip: its pose, the point under its hips, and the side that the camera is on. */
export type Staging = (time: number) => { pose: Pose; under: Vec3; yaw: number; pitch: number };

/** Pixels: the video's square, and each of the character's two panels. */
const SIDE = 480;
const PANEL = 400;
/** The character's height, as a share of its panel's. */
const FILL = 0.7;
/** Radians: enough to show the floor. */
const SIDE_PITCH = 0.14;
/** Frames that are drawn at a time. */
const BATCH = 48;
const LABEL: TextStyle = { size: 11, ink: [255, 255, 255], halo: [30, 34, 42], bold: true };
const BONE_INK: Ink = [255, 196, 40];

/** The whole frame in a square, with the bones that were read in it. */
function videoPanel({ image }: Still, glimpse: Glimpse | undefined): RgbaImage {
  const crop = { x: image.width / 2, y: image.height / 2, side: Math.max(image.width, image.height) };
  const [colors, panel] = [cropPixels(image, crop, SIDE), createImage(SIDE, SIDE, LABEL.halo ?? LABEL.ink)];
  const pointOf = (x: number, y: number): Point => [
    SIDE * (0.5 + (x - crop.x) / crop.side),
    SIDE * (0.5 + (y - crop.y) / crop.side),
  ];
  const [left, top] = pointOf(0, 0).map(Math.round);
  for (let y = top; y < SIDE - top; y++)
    for (let at = y * SIDE + left; at < (y + 1) * SIDE - left; at++)
      for (let channel = 0; channel < 3; channel++) panel.pixels[4 * at + channel] = 255 * colors[3 * at + channel];
  if (!glimpse) return panel;
  const markAt = (mark: number): Point => pointOf(glimpse.points[3 * mark], glimpse.points[3 * mark + 1]);
  drawStrokes(
    panel,
    BONE_SPANS.map(({ from, to }) => ({ from: markAt(from), to: markAt(to), radius: 1 })),
    BONE_INK,
    0.8,
  );
  return panel;
}

function shotsAt(scene: Scene, { pose, under, yaw, pitch }: ReturnType<Staging>): Shot[] {
  const frame = {
    target: vec3.addScaled(under, vec3.Y, 0.6 * scene.size),
    scale: (FILL * SIDE) / scene.size,
    width: PANEL,
    height: SIDE,
  };
  return [
    { pose, camera: { ...frame, yaw, pitch } },
    { pose, camera: { ...frame, yaw: yaw - Math.PI / 2, pitch: SIDE_PITCH } },
  ];
}

/** Each frame of the video is shown for as long as a player shows it, beside the clip at that frame's own time. */
export function comparisonFilm(
  footage: Footage,
  { times, glimpses }: Watched,
  scene: Scene,
  staging: Staging,
  pool: Pool,
): Film {
  const gaps = times.slice(1).map((time, at) => time - times[at]);
  const fps = clamp(Math.round(1 / gaps.reduce((a, b) => Math.min(a, b), 1)), 1, WATCH_RATE);
  const [count, width] = [frameCount(footage.duration, fps), SIDE + 2 * PANEL];
  const read = new Map(glimpses.map((glimpse) => [glimpse.time, glimpse]));
  async function* frames(): AsyncIterable<RgbaImage> {
    let [index, shown] = [0, 0];
    let drawn: RgbaImage[] = [];
    for await (const still of footage.play(WATCH_RATE)) {
      if (index % BATCH === 0) {
        const shots = times.slice(index, index + BATCH).flatMap((time) => shotsAt(scene, staging(time)));
        drawn = await drawShots(drawShotsTask, scene, shots, pool);
      }
      const page = createImage(width, SIDE, LABEL.ink);
      const panels = [videoPanel(still, read.get(still.time)), ...drawn.splice(0, 2)];
      [`${still.time.toFixed(2)} s`, 'from the camera', 'from the side'].forEach((label, at) => {
        const left = at && SIDE + (at - 1) * PANEL;
        paste(page, panels[at], left, 0);
        drawText(page, label, [left + LABEL.size, 2 * LABEL.size], LABEL);
      });
      const until = ++index < times.length ? Math.round(times[index] * fps) : count;
      for (; shown < Math.min(until, count); shown++) yield page;
    }
  }
  return { width, height: SIDE, fps, count, frames: frames(), warnings: scene.warnings };
}
