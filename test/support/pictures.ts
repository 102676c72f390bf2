// Pictures of figures, drawn or rendered in code.
import { type BodyOptions, sampleBody } from '../../src/generate/sample-body.js';
import { range } from '../../src/math/scalar.js';
import type { RgbaImage } from '../../src/model/material.js';
import { nodeCodecs } from '../../src/node/codecs.js';
import { createImage, drawStrokes, type Ink, type Point } from '../../src/render/canvas.js';
import { fitCamera, loadScene, Renderer, VIEWS } from '../../src/render/index.js';

export const WHITE: Ink = [255, 255, 255];
export const BLACK: Ink = [20, 20, 25];
export const SKIN: Ink = [240, 190, 150];
export const HAIR: Ink = [110, 50, 20];
export const SHIRT: Ink = [40, 160, 70];
export const TROUSERS: Ink = [40, 60, 190];
export const BADGE: Ink = [240, 30, 30];

export function line(image: RgbaImage, points: Point[], radius: number, ink: Ink): RgbaImage {
  const ends = points.length > 1 ? points.slice(1) : points;
  drawStrokes(
    image,
    ends.map((to, at) => ({ from: points[at], to, radius })),
    ink,
  );
  return image;
}

export function ring([x, y]: Point, radius: number, from = 0, to = 2 * Math.PI): Point[] {
  return range(33)
    .map((at) => from + ((to - from) * at) / 32)
    .map((angle) => [x + radius * Math.cos(angle), y + radius * Math.sin(angle)]);
}

/** A cartoon 400 pixels square, with one arm raised, one bent leg, hair, a face and a badge. */
export function cartoon(image = createImage(400, 400, WHITE), left = 0): RgbaImage {
  const draw = (points: Point[], radius: number, ink: Ink) =>
    line(
      image,
      points.map(([x, y]) => [x + left, y]),
      radius,
      ink,
    );
  draw(
    [
      [182, 235],
      [172, 300],
      [170, 362],
    ],
    14,
    TROUSERS,
  );
  draw(
    [
      [218, 235],
      [255, 290],
      [252, 362],
    ],
    14,
    TROUSERS,
  );
  draw(
    [
      [170, 372],
      [145, 372],
    ],
    11,
    BLACK,
  );
  draw(
    [
      [252, 372],
      [277, 372],
    ],
    11,
    BLACK,
  );
  draw(
    [
      [165, 140],
      [115, 175],
      [80, 215],
    ],
    10,
    SKIN,
  );
  draw(
    [
      [235, 140],
      [290, 125],
      [320, 80],
    ],
    10,
    SKIN,
  );
  draw(
    [
      [200, 100],
      [200, 130],
    ],
    11,
    SKIN,
  );
  draw(
    [
      [200, 155],
      [200, 215],
    ],
    39,
    SHIRT,
  );
  draw([[200, 170]], 12, BADGE);
  draw([[200, 62]], 42, HAIR);
  draw([[200, 76]], 32, SKIN);
  draw([[187, 70]], 4, BLACK);
  draw([[213, 70]], 4, BLACK);
  return draw(ring([200, 80], 15, 0.5, 2.6), 2, BLACK);
}

/** In pen on grey paper, with a head whose line does not quite close. */
export function stickFigure(image = createImage(400, 400, [190, 188, 180])): RgbaImage {
  const strokes: Point[][] = [
    ring([200, 75], 42, -1, 5.15),
    ring([200, 78], 22, 0.4, 2.7),
    [
      [186, 65],
      [186, 67],
    ],
    [
      [214, 65],
      [214, 67],
    ],
    [
      [200, 117],
      [202, 250],
    ],
    [
      [100, 190],
      [200, 155],
      [305, 180],
    ],
    [
      [125, 372],
      [150, 370],
      [202, 250],
      [250, 372],
      [275, 372],
    ],
  ];
  for (const stroke of strokes) line(image, stroke, 2, BLACK);
  return image;
}

/** A sculpted body from the front, lit, before a graded backdrop. */
export async function renderedBody(options: Partial<BodyOptions>, side = 600): Promise<RgbaImage> {
  const scene = await loadScene({ mesh: sampleBody(options).mesh, clips: [] }, nodeCodecs);
  return new Renderer(scene).draw({ camera: fitCamera(scene.mesh.positions, VIEWS.front, side, side), floor: false });
}

export const PERSON: Partial<BodyOptions> = { height: 1.75, headsTall: 7, headwear: 'hair', extras: ['belt', 'boots'] };
