// The one way that several pictures become a page: blocks of rows of labelled cells.
import { inlinePool, type Pool, type Task } from '../kernels/pool.js';
import { minBy, range, sum } from '../math/scalar.js';
import { InputError } from '../model/errors.js';
import type { RgbaImage } from '../model/material.js';
import { createImage, type Ink, paste } from './canvas.js';
import { Renderer, type Shot } from './renderer.js';
import type { Scene } from './scene.js';
import { drawText, type TextStyle, textWidth } from './text.js';

export interface Cell extends Shot {
  /** Written in the cell's top left corner. */
  label?: string;
}

export interface Row {
  /** Written to the left of the row. */
  label?: string;
  cells: Cell[];
}

export interface Heading {
  title?: string;
  /** Follows the title, smaller. */
  note?: string;
}

/** Rows that stay together. */
export interface Block extends Heading {
  rows: Row[];
}

export interface Sheet extends Heading {
  /** In reading order. They are set in as many columns as make the page nearest to square. */
  blocks: Block[];
}

interface Size {
  width: number;
  height: number;
}

export interface Page {
  image: RgbaImage;
  /** Where each block lies on it, in pixels. */
  blocks: (Size & { x: number; y: number })[];
}

interface Layout extends Size {
  corners: { x: number; y: number }[];
}

const PAGE_INK: Ink = [28, 31, 38];
const SHEET_TITLE: TextStyle = { size: 28, ink: [245, 247, 250], bold: true };
const BLOCK_TITLE: TextStyle = { size: 21, ink: [255, 205, 112], bold: true };
const NOTE: TextStyle = { size: 15, ink: [172, 180, 194] };
const CELL_LABEL: TextStyle = { size: 12, ink: [34, 39, 50], bold: true, halo: [184, 193, 208] };

/** Pixels. */
const PAGE_MARGIN = 24;
const BLOCK_GAP = 26;
const CUT_MARGIN = 12;
const CELL_GAP = 2;
const TEXT_GAP = 14;
const LABEL_INSET = 7;
/** How much more an empty place in the grid of blocks counts against a layout than a page's shape does. */
const WASTE_PENALTY = 3;
/** The most views of one pose that go to one worker together. */
const LONGEST_RUN = 4;

/** Draws some shots of a scene. A worker gets one call, and so one copy of the textures, a sheet. */
export const drawShotsTask: Task<{ scene: Scene; shots: Shot[] }, RgbaImage[]> = {
  name: 'draw-shots',
  run: ({ scene, shots }) => new Renderer(scene).drawAll(shots),
};

/**
 * Deals the shots out like cards, so that each worker gets its share of the costly ones. Each of `runs` lists some shots
 * that are to be drawn one after another.
 */
export async function drawShots<Subject, Each>(
  task: Task<{ scene: Subject; shots: Each[] }, RgbaImage[]>,
  scene: Subject,
  shots: Each[],
  pool: Pool,
  runs: number[][] = shots.map((_, at) => [at]),
): Promise<RgbaImage[]> {
  const hands = Math.min(pool.size, runs.length);
  const pictures = new Array<RgbaImage>(shots.length);
  await Promise.all(
    range(hands).map(async (hand) => {
      const picks = runs.filter((_, at) => at % hands === hand).flat();
      const drawn = await pool.run(task, { scene, shots: picks.map((pick) => shots[pick]) });
      for (const [at, pick] of picks.entries()) pictures[pick] = drawn[at];
    }),
  );
  return pictures;
}

/** Brings together the views of each pose, which a renderer draws faster in a row. */
function runsByPose(shots: readonly Shot[]): number[][] {
  const runs: number[][] = [];
  const open = new Map<Shot['pose'], number[]>();
  for (const [at, { pose }] of shots.entries()) {
    let run = open.get(pose);
    if (!run || run.length === LONGEST_RUN) {
      run = [];
      runs.push(run);
      open.set(pose, run);
    }
    run.push(at);
  }
  return runs;
}

function headingHeight({ title, note }: Heading, style: TextStyle): number {
  return title || note ? style.size + TEXT_GAP : 0;
}

function drawHeading(page: RgbaImage, heading: Heading, x: number, top: number, width: number, style: TextStyle): void {
  const { title = '', note = '' } = heading;
  const baseline = top + style.size;
  const titleWidth = Math.max(width / 2, width - textWidth(note, NOTE) - TEXT_GAP);
  const noteX = title ? drawText(page, title, [x, baseline], style, titleWidth) + TEXT_GAP : x;
  drawText(page, note, [noteX, baseline], NOTE, x + width - noteX);
}

function rowHeight({ cells }: Row): number {
  return Math.max(0, ...cells.map(({ camera }) => camera.height));
}

function blockSize(block: Block, gutter: number): Size {
  const rowWidths = block.rows.map(({ cells }) => sum(cells.map(({ camera }) => camera.width + CELL_GAP)));
  return {
    width: gutter + Math.max(0, ...rowWidths) - CELL_GAP,
    height: headingHeight(block, BLOCK_TITLE) + sum(block.rows.map((row) => rowHeight(row) + CELL_GAP)) - CELL_GAP,
  };
}

function layOut(sizes: Size[], columns: number, top: number): Layout {
  const step = Math.max(...sizes.map(({ width }) => width)) + BLOCK_GAP;
  const corners: Layout['corners'] = [];
  let y = top;
  for (let first = 0; first < sizes.length; first += columns) {
    const shelf = sizes.slice(first, first + columns);
    corners.push(...shelf.map((_, column) => ({ x: PAGE_MARGIN + column * step, y })));
    y += Math.max(...shelf.map(({ height }) => height)) + BLOCK_GAP;
  }
  return { corners, width: columns * step - BLOCK_GAP + 2 * PAGE_MARGIN, height: y - BLOCK_GAP + PAGE_MARGIN };
}

function bestLayout(sizes: Size[], top: number): Layout {
  const cost = (columns: number): number => {
    const { width, height } = layOut(sizes, columns, top);
    const places = columns * Math.ceil(sizes.length / columns);
    return Math.abs(Math.log(width / height)) + WASTE_PENALTY * Math.log(places / sizes.length);
  };
  const choices = range(sizes.length).map((index) => index + 1);
  return layOut(sizes, minBy(choices, cost) ?? 1, top);
}

function drawRow(page: RgbaImage, row: Row, pictures: RgbaImage[], left: number, y: number, gutter: number): void {
  drawText(page, row.label ?? '', [left, y + Math.round((rowHeight(row) + NOTE.size) / 2)], NOTE);
  let x = left + gutter;
  for (const [index, { label = '' }] of row.cells.entries()) {
    const picture = pictures[index];
    drawText(picture, label, [LABEL_INSET, LABEL_INSET + CELL_LABEL.size], CELL_LABEL, picture.width - LABEL_INSET);
    paste(page, picture, x, y);
    x += picture.width + CELL_GAP;
  }
}

function cellsOf({ blocks }: Sheet): Cell[] {
  return blocks.flatMap((block) => block.rows).flatMap((row) => row.cells);
}

/** Sets a sheet's drawn cells on one page, taking them from the front of `pictures`. */
function setPage(sheet: Sheet, pictures: RgbaImage[]): Page {
  const rows = sheet.blocks.flatMap((block) => block.rows);
  const gutter = Math.ceil(Math.max(...rows.map(({ label }) => (label ? textWidth(label, NOTE) + TEXT_GAP / 2 : 0))));
  const sizes = sheet.blocks.map((block) => blockSize(block, gutter));
  const titleHeight = headingHeight(sheet, SHEET_TITLE);
  const { width, height, corners } = bestLayout(sizes, PAGE_MARGIN + (titleHeight && titleHeight + TEXT_GAP));
  const page = createImage(width, height, PAGE_INK);
  drawHeading(page, sheet, PAGE_MARGIN, PAGE_MARGIN, width - 2 * PAGE_MARGIN, SHEET_TITLE);
  for (const [index, block] of sheet.blocks.entries()) {
    const { x, y: top } = corners[index];
    drawHeading(page, block, x + gutter, top, sizes[index].width - gutter, BLOCK_TITLE);
    let y = top + headingHeight(block, BLOCK_TITLE);
    for (const row of block.rows) {
      drawRow(page, row, pictures.splice(0, row.cells.length), x, y, gutter);
      y += rowHeight(row) + CELL_GAP;
    }
  }
  return { image: page, blocks: corners.map((corner, index) => ({ ...corner, ...sizes[index] })) };
}

/** Draws the cells of several sheets in one go over a pool, and sets each sheet on its own page. */
export async function renderPages(scene: Scene, sheets: readonly Sheet[], pool: Pool = inlinePool): Promise<Page[]> {
  if (sheets.some((sheet) => !cellsOf(sheet).length)) throw new InputError('the sheet has no cells to draw');
  const cells = sheets.flatMap(cellsOf);
  const runs = runsByPose(cells);
  // Too few runs would leave a worker idle.
  const pictures = await drawShots(drawShotsTask, scene, cells, pool, runs.length >= pool.size ? runs : undefined);
  return sheets.map((sheet) => setPage(sheet, pictures));
}

/** Draws a sheet's cells, split over a pool, and sets them on one page. */
export async function renderSheet(scene: Scene, sheet: Sheet, pool: Pool = inlinePool): Promise<RgbaImage> {
  const [{ image }] = await renderPages(scene, [sheet], pool);
  return image;
}

/** One block of a page as a picture of its own, with some of the page round it. */
export function cutBlock({ image, blocks }: Page, index: number): RgbaImage {
  const { x, y, width, height } = blocks[index];
  const cut = createImage(width + 2 * CUT_MARGIN, height + 2 * CUT_MARGIN, PAGE_INK);
  for (let row = 0; row < cut.height; row++) {
    const first = 4 * ((y - CUT_MARGIN + row) * image.width + x - CUT_MARGIN);
    cut.pixels.set(image.pixels.subarray(first, first + 4 * cut.width), 4 * row * cut.width);
  }
  return cut;
}
