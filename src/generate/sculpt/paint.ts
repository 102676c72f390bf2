// Layers' looks as the textures of a metal-roughness material.
import { paintTexels, type Texels } from '../../geometry/texels.js';
import { smoothstep } from '../../math/scalar.js';
import type { Maps } from '../../repair/look/bake.js';
import { channelsOf, FINISHES, type Finish, type Look, type Paint } from './look.js';

/** One layer's faces, which follow those of the layer before in the atlas. */
export interface Canvas {
  look: Look;
  positions: Float32Array;
  indices: Uint32Array;
  /** For each vertex, the share of the sky that it sees. */
  open: Float32Array;
  /** The side of a texel, in metres. */
  texel: number;
}

/** Places in a texel's values, after its colour. */
const [ROUGH, METAL, GLOW, RISE] = [3, 4, 5, 6];
/** How much of each channel the deepest shade takes. It is painted in, and warm, since games light it over with the sun. */
const SHADE_TINT = [0.3, 0.38, 0.38];
const DEEPEST_OCCLUSION = 0.55;
/** How far a paint's shape may overstate a distance before a face that it touches would be skipped. */
const OVERSTATEMENT = 1.6;
/** In texels: a rise eases in over this, or its slope would be one jagged texel wide. */
const RELIEF_EDGE = 1.8;

interface Brush {
  distance: Paint['shape']['distance'];
  values: number[];
  /** Half the width of its edge. */
  edge: number;
  opacity: number;
  /** In texels. */
  rise: number;
}

function valuesOf(color: number, finish: Finish): number[] {
  const { roughness, metallic = 0, glow = 0 } = FINISHES[finish];
  return [...channelsOf(color), roughness, metallic, glow];
}

function brushesOf({ paints = [], finish: base = 'matt' }: Look, texel: number): Brush[] {
  return paints.map(({ shape, color, finish = base, softness = 0, opacity = 1, relief = 0 }) => ({
    distance: shape.distance,
    values: valuesOf(color, finish),
    edge: Math.max(0.8 * texel, softness / 2),
    opacity,
    rise: relief / texel,
  }));
}

function blendIn(values: Float64Array, brush: Brush, depth: number): void {
  const cover = brush.opacity * smoothstep(brush.edge, -brush.edge, depth);
  if (cover > 0) for (let at = 0; at < RISE; at++) values[at] += cover * (brush.values[at] - values[at]);
  if (brush.rise) values[RISE] += brush.rise * smoothstep(RELIEF_EDGE * brush.edge, -RELIEF_EDGE * brush.edge, depth);
}

class Painter {
  readonly colors: Float32Array;
  readonly finishes: Float32Array;
  /** By pixel, in texels. NaN where nothing is painted. */
  readonly rises: Float32Array;
  glows?: Float32Array;
  private next = 0;
  private face = 0;
  private readonly values = new Float64Array(RISE + 1);

  constructor(private readonly texels: Texels) {
    this.colors = new Float32Array(3 * texels.pixels.length);
    this.finishes = new Float32Array(3 * texels.pixels.length);
    this.rises = new Float32Array(texels.side ** 2).fill(Number.NaN);
  }

  paint(canvas: Canvas): void {
    const { look, positions: p, indices, texel } = canvas;
    const [brushes, base] = [brushesOf(look, texel), [...valuesOf(look.color, look.finish ?? 'matt'), 0]];
    for (let at = 0; at < indices.length; at += 3, this.face++) {
      const corners = [indices[at], indices[at + 1], indices[at + 2]];
      const [x, y, z] = [0, 1, 2].map((axis) => corners.reduce((total, own) => total + p[3 * own + axis], 0) / 3);
      const radius = Math.max(
        ...corners.map((own) => Math.hypot(p[3 * own] - x, p[3 * own + 1] - y, p[3 * own + 2] - z)),
      );
      const near = brushes.filter(
        ({ distance, edge }) => distance(x, y, z) < OVERSTATEMENT * radius + RELIEF_EDGE * edge,
      );
      while (this.texels.faces[this.next] === this.face) this.paintTexel(canvas, corners, base, near);
    }
  }

  private paintTexel(
    { look, positions: p, open, texel }: Canvas,
    corners: number[],
    base: number[],
    near: Brush[],
  ): void {
    const { values, colors, finishes, texels } = this;
    const at = this.next++;
    const a = corners[0];
    const b = corners[1];
    const c = corners[2];
    const u = texels.shares[2 * at];
    const v = texels.shares[2 * at + 1];
    const w = 1 - u - v;
    const x = w * p[3 * a] + u * p[3 * b] + v * p[3 * c];
    const y = w * p[3 * a + 1] + u * p[3 * b + 1] + v * p[3 * c + 1];
    const z = w * p[3 * a + 2] + u * p[3 * b + 2] + v * p[3 * c + 2];
    for (let slot = 0; slot <= RISE; slot++) values[slot] = base[slot];
    for (const brush of near) blendIn(values, brush, brush.distance(x, y, z));
    const grain = look.grain ? look.grain.at(x, y, z) : 0;
    const tone = 1 + grain * (look.grain?.tone ?? 0);
    const shade = (1 - values[GLOW]) * (1 - w * open[a] - u * open[b] - v * open[c]);
    for (let channel = 0; channel < 3; channel++)
      colors[3 * at + channel] = tone * values[channel] * (1 - shade * SHADE_TINT[channel]);
    finishes[3 * at] = 1 - shade * (1 - DEEPEST_OCCLUSION);
    finishes[3 * at + 1] = values[ROUGH];
    finishes[3 * at + 2] = values[METAL];
    this.rises[texels.pixels[at]] = values[RISE] + (grain * (look.grain?.relief ?? 0)) / texel;
    if (values[GLOW] === 0) return;
    this.glows ??= new Float32Array(colors.length);
    for (let channel = 0; channel < 3; channel++) this.glows[3 * at + channel] = values[GLOW] * values[channel];
  }
}

/** The slopes of the rises, as a normal map holds them: green points up the picture. */
function normalsOf({ pixels, side }: Texels, rises: Float32Array): Float32Array {
  const normals = new Float32Array(3 * pixels.length);
  // At a chart's edge a neighbour is NaN, and the slope is taken to be level.
  const slope = (pixel: number, step: number): number => (rises[pixel + step] - rises[pixel - step]) / 2 || 0;
  for (let at = 0; at < pixels.length; at++) {
    const across = slope(pixels[at], 1);
    const down = slope(pixels[at], side);
    const half = 0.5 / Math.sqrt(across * across + down * down + 1);
    normals[3 * at] = 0.5 - across * half;
    normals[3 * at + 1] = 0.5 + down * half;
    normals[3 * at + 2] = 0.5 + half;
  }
  return normals;
}

export function paintMaps(canvases: readonly Canvas[], texels: Texels): Maps {
  const painter = new Painter(texels);
  for (const canvas of canvases) painter.paint(canvas);
  const { colors, finishes, rises, glows } = painter;
  return {
    color: paintTexels(texels, colors),
    normal: paintTexels(texels, normalsOf(texels, rises)),
    orm: paintTexels(texels, finishes),
    ...(glows && { emissive: paintTexels(texels, glows) }),
  };
}
