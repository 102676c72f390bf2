import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { readBvh } from '../src/formats/motion/bvh.js';
import { range } from '../src/math/scalar.js';
import type { RgbaImage } from '../src/model/material.js';
import { generateClips } from '../src/motion/clips.js';
import { nodeCodecs } from '../src/node/codecs.js';
import { rigAsset } from '../src/pipeline/rig.js';
import { createImage, drawStrokes, type Ink, type Point } from '../src/render/canvas.js';
import { drawText } from '../src/render/text.js';
import { adultOf } from './bodies.js';
import { CURVES, difference, measureStride, STEPS, type Stride } from './gait-curves.js';
import { printTable } from './report.js';

const CAPTURES = '../shared/corpus/motions';
const PICTURE = 'out/gait.png';
const PAIRS = [
  { name: 'walk', file: 'cmu-02-01-walk.bvh' },
  { name: 'run', file: 'cmu-09-01-run.bvh' },
] as const;
/** A second person, to show how far two real walks lie apart. */
const OTHER_WALK = 'cmu-07-12-brisk-walk.bvh';
const INKS: Ink[] = [
  [214, 84, 40],
  [40, 80, 160],
];
/** Pixels, and the degrees that a plot spans. */
const PLOT = { width: 300, height: 200, least: -50, most: 130 };
const STRIP = { frames: 10, height: 190, leg: 95 };

function captured(file: string): Stride {
  const { skeleton, clips } = readBvh(readFileSync(`${CAPTURES}/${file}`), file, console.warn);
  return measureStride(skeleton, clips[0]);
}

function drawLine(page: RgbaImage, points: Point[], ink: Ink, opacity = 1): void {
  const strokes = points.slice(1).map((to, at) => ({ from: points[at], to, radius: 1.2 }));
  drawStrokes(page, strokes, ink, opacity);
}

/** Curves over each other, and under them a strip for each: ours first. */
function drawPair(page: RgbaImage, top: number, name: string, strides: Stride[]): void {
  const yOf = (degrees: number): number => top + (PLOT.height * (PLOT.most - degrees)) / (PLOT.most - PLOT.least);
  for (const [column, curve] of CURVES.entries()) {
    const xOf = (step: number): number => PLOT.width * (column + 0.05 + (0.9 * step) / STEPS);
    drawText(page, `${name}: ${curve}`, [xOf(0), top + 18], { size: 14, ink: [0, 0, 0] });
    drawLine(
      page,
      [0, STEPS].map((step) => [xOf(step), yOf(0)]),
      [0, 0, 0],
      0.15,
    );
    for (const [at, { curves }] of strides.entries())
      drawLine(
        page,
        curves[curve].map((degrees, step) => [xOf(step), yOf(degrees)]),
        INKS[at],
      );
  }
  for (const [at, { figures }] of strides.entries()) {
    const floor = top + PLOT.height + (at + 1) * STRIP.height - 8;
    drawText(page, at ? 'CMU' : 'ours', [8, floor - STRIP.height + 30], { size: 14, ink: INKS[at] });
    for (const frame of range(STRIP.frames)) {
      const middle = (page.width * (frame + 0.5)) / STRIP.frames;
      for (const [index, line] of figures[(frame * STEPS) / STRIP.frames].entries())
        drawLine(
          page,
          line.map(([ahead, up]) => [middle + STRIP.leg * ahead, floor - STRIP.leg * up]),
          INKS[at],
          index >> 1 === 1 ? 0.35 : 1,
        );
    }
  }
}

function rowOf(label: string, a: Stride, b: Stride): Record<string, string | number> {
  const curves = CURVES.map((curve) => [curve, difference(a.curves[curve], b.curves[curve])]);
  const both = (read: (stride: Stride) => number): string => `${read(a).toFixed(2)} / ${read(b).toFixed(2)}`;
  return {
    pair: label,
    ...Object.fromEntries(curves),
    seconds: both(({ seconds }) => seconds),
    'stride, legs': both(({ length }) => length),
  };
}

/** Our walk and run beside captures from the CMU Graphics Lab Motion Capture Database. */
export async function benchGait(): Promise<void> {
  if (!existsSync(CAPTURES)) return console.log(`\n${CAPTURES} is not here, so the gaits are not compared`);
  const { character } = await rigAsset(adultOf(40_000));
  const { clips } = generateClips(character, { names: PAIRS.map(({ name }) => name) });
  const blockHeight = PLOT.height + 2 * STRIP.height;
  const page = createImage(CURVES.length * PLOT.width, PAIRS.length * blockHeight, [250, 250, 250]);
  const rows = PAIRS.map(({ name, file }, at) => {
    const [ours, theirs] = [measureStride(character.rig.skeleton, clips[at]), captured(file)];
    drawPair(page, at * blockHeight, name, [ours, theirs]);
    return rowOf(`${name}, ours / CMU`, ours, theirs);
  });
  mkdirSync('out', { recursive: true });
  writeFileSync(PICTURE, await nodeCodecs.encodePng(page));
  const people = rowOf('walk, two people', captured(OTHER_WALK), captured(PAIRS[0].file));
  printTable(`RMS difference over a stride, in degrees; drawn in ${PICTURE}`, [...rows, people]);
}
