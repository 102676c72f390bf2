// The held-out film beside plain skinning and the learned model, through a camera that the model never looked through.
import { boundsOf, extentOf } from '../math/bounds.js';
import { range } from '../math/scalar.js';
import { resizedCamera } from '../model/calibration.js';
import type { RgbaImage } from '../model/material.js';
import { jointPosition, worldMatrices } from '../model/skeleton.js';
import { blendPixel, createImage, type Ink } from '../render/canvas.js';
import type { Film } from '../render/film.js';
import { drawText, type TextStyle } from '../render/text.js';
import type { Capture, View } from './capture.js';
import { heldOutFrames } from './evaluation.js';
import { TemplatePoser } from './geometry/posing.js';
import { DynamicGeometry, type DynamicsModel } from './model.js';
import { project, type Window } from './projection.js';
import { drawTextured } from './texture/measures.js';
import { TextureNet } from './texture/network.js';
import { drawStatic } from './training/static-look.js';
import { windowAt } from './window.js';

/** Pixels. */
const PANEL = { width: 360, height: 440 };
/** The body's height at rest, as a share of a panel's. */
const FILL = 0.8;
const MOST_SECONDS = 30;
const BACKDROP: Ink = [196, 202, 214];
const LABEL: TextStyle = { size: 12, ink: [30, 34, 42], bold: true };

/** Lays the part of a view that is in a window over a panel, which is `zoom` times the view's scale. */
function lay(page: RgbaImage, panel: number, view: View, { left, top }: Window, zoom: number): void {
  for (let y = 0; y < PANEL.height; y++) {
    const row = Math.floor((top + y + 0.5) / zoom) - view.top;
    for (let x = 0; x < PANEL.width && row >= 0 && row < view.height; x++) {
      const column = Math.floor((left + x + 0.5) / zoom) - view.left;
      const at = 4 * (row * view.width + column);
      if (column < 0 || column >= view.width || view.pixels[at + 3] === 0) continue;
      blendPixel(
        page,
        panel * PANEL.width + x,
        y,
        [view.pixels[at], view.pixels[at + 1], view.pixels[at + 2]],
        view.pixels[at + 3] / 255,
      );
    }
  }
}

export function comparisonFilm(capture: Capture, model: DynamicsModel): Film {
  const { takes, rate, cameras } = capture;
  const { template, window, texture } = model;
  const [index = 0] = capture.heldOutCameras;
  const moments = heldOutFrames(capture, model).slice(0, MOST_SECONDS * rate);
  const [poser, geometry] = [new TemplatePoser(template), new DynamicGeometry(model)];
  const textureNet = new TextureNet(template, window, texture.shape, texture.weights);
  const [, height] = extentOf(boundsOf(template.positions));
  const width = 3 * PANEL.width;

  const draw = ({ take, frame }: (typeof moments)[number]): RgbaImage => {
    const [poses, pose] = [windowAt(takes[take].poses, rate, frame, window), takes[take].poses[frame]];
    const [x, , z] = jointPosition(worldMatrices(template.skeleton, pose), template.pelvis);
    const [column, row, depth] = project(cameras[index], Float32Array.of(x, 0.55 * height, z));
    const zoom = (FILL * PANEL.height * depth) / (height * cameras[index].focal[1]);
    const camera = resizedCamera(cameras[index], zoom * cameras[index].width, zoom * cameras[index].height);
    const shown = {
      ...PANEL,
      left: Math.round(zoom * column - PANEL.width / 2),
      top: Math.round(zoom * row - PANEL.height / 2),
    };
    const page = createImage(width, PANEL.height, BACKDROP);
    lay(page, 0, capture.view(take, frame, index), shown, zoom);
    lay(page, 1, drawStatic(model, poser.pose(pose).positions, camera, shown), shown, 1);
    lay(
      page,
      2,
      drawTextured(template, geometry.deform(poses).positions, textureNet.predict(poses, camera), camera, shown),
      shown,
      1,
    );
    const labels = [`film: ${takes[take].name}`, 'plain skinning', 'learned'];
    for (const panel of range(3))
      drawText(page, labels[panel], [panel * PANEL.width + LABEL.size, 2 * LABEL.size], LABEL);
    return page;
  };
  async function* frames(): AsyncIterable<RgbaImage> {
    for (const moment of moments) yield draw(moment);
  }
  return { width, height: PANEL.height, fps: rate, count: moments.length, frames: frames(), warnings: [] };
}
