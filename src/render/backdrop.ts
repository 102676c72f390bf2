// The wall and floor behind a body.
import * as mat4 from '../math/mat4.js';
import { clamp, DEGREE, minBy, smoothstep } from '../math/scalar.js';
import type { Vec3 } from '../math/vec3.js';
import * as vec3 from '../math/vec3.js';
import type { RgbaImage } from '../model/material.js';
import { axesOf, type Camera, pictureMatrix } from './camera.js';
import { blendPixel, drawStrokes, fillRows, type Ink, type Stroke } from './canvas.js';
import { type ContactShadow, darknessIn, flattenShadow, shadowReader } from './contact-shadow.js';

export interface Floor {
  /** The body's size, which spaces the marks. */
  size: number;
  /** How far the body has been carried over the floor, whose marks move the other way. */
  travelled: Vec3;
  /** Its camera aims at the floor under the body. */
  shadow: ContactShadow;
}

/** Mid-light greys, against which both white and black clothes stand out. */
export const WALL_TOP: Ink = [181, 190, 205];
export const WALL_BOTTOM: Ink = [208, 214, 223];
export const FLOOR: Ink = [197, 199, 205];
export const DARK_TILE: Ink = [181, 184, 192];
const LINE: Ink = [48, 54, 66];
export const SHADOW: Ink = [22, 25, 34];

/** From a lower eye than this the floor is too thin to read, and is drawn as a line over a ruler. */
const LEVEL_PITCH = 3 * DEGREE;
const MARKS_PER_BODY = 7;
/** Every so many ticks one is longer, so that the eye can follow it from frame to frame. */
const TICKS_PER_LONG_TICK = 4;
/** Shares of the body's size. */
const TICK_LENGTH = { short: 0.026, long: 0.055 };
const LEVEL_SHADOW_DEPTH = 0.035;
const FLOOR_FADE = { from: 0.2, to: 0.7 };

/** The round distance between the floor's marks for a body of some size, in model units. */
export function markSpacing(size: number): number {
  const ideal = size / MARKS_PER_BODY;
  const decade = 10 ** Math.floor(Math.log10(ideal));
  return decade * (minBy([1, 2.5, 5, 10], (step) => Math.abs(Math.log((step * decade) / ideal))) ?? 1);
}

export function createWall({ width, height }: Camera): RgbaImage {
  const image = { width, height, pixels: new Uint8Array(4 * width * height) };
  for (let y = 0; y < height; y++) fillRows(image, y, y + 1, vec3.lerp(WALL_TOP, WALL_BOTTOM, y / height));
  return image;
}

function rulerTicks(camera: Camera, { size, travelled }: Floor, lineY: number): Stroke[] {
  const spacing = markSpacing(size) * camera.scale;
  const [zero] = mat4.transformPoint(pictureMatrix(camera), vec3.scale(travelled, -1));
  const ticks: Stroke[] = [];
  for (let tick = Math.ceil(-zero / spacing); spacing > 2 && zero + tick * spacing < camera.width; tick++) {
    const length = size * camera.scale * (tick % TICKS_PER_LONG_TICK === 0 ? TICK_LENGTH.long : TICK_LENGTH.short);
    const x = zero + tick * spacing;
    ticks.push({ from: [x, lineY + 0.5], to: [x, lineY + length], radius: 0.7 });
  }
  return ticks;
}

/** The floor edge on: a line, with the shadow and a ruler below it. */
function drawLevelFloor(image: RgbaImage, camera: Camera, floor: Floor): void {
  const centre = floor.shadow.camera.target;
  const [centreX, exactY] = mat4.transformPoint(pictureMatrix(camera), centre);
  const lineY = Math.round(exactY);
  const top = clamp(lineY, 0, image.height);
  fillRows(image, top, image.height, FLOOR);

  const { right } = axesOf(camera);
  const darknessAt = shadowReader(flattenShadow(floor.shadow, camera.yaw));
  const depth = LEVEL_SHADOW_DEPTH * floor.size * camera.scale;
  for (let x = 0; x < image.width; x++) {
    const [floorX, , floorZ] = vec3.addScaled(centre, right, (x + 0.5 - centreX) / camera.scale);
    const darkness = darknessAt(floorX, floorZ);
    for (let y = top; y < Math.min(image.height, lineY + depth); y++) {
      blendPixel(image, x, y, SHADOW, darkness * smoothstep(depth, 0, y - lineY));
    }
  }
  const line: Stroke = { from: [0, lineY + 0.5], to: [image.width, lineY + 0.5], radius: 0.5 };
  drawStrokes(image, [line, ...rulerTicks(camera, floor, lineY)], LINE);
}

/** A square wave of period 2 between -1 and 1, whose edges take `blur` to cross. */
export function squareWave(position: number, blur: number): number {
  const triangle = Math.abs(position - 0.5 - 2 * Math.floor((position - 0.5) / 2) - 1) - 0.5;
  if (2 * triangle >= blur) return 1;
  return 2 * triangle <= -blur ? -1 : (2 * triangle) / blur;
}

/** `first` is where the row starts on the floor, and `step` one pixel along it. They and `blur` are in tiles. */
function drawTileRow(image: RgbaImage, y: number, first: Vec3, step: Vec3, blur: Vec3, opacity: number): void {
  for (let x = 0; x < image.width; x++) {
    const tile = squareWave(first[0] + x * step[0], blur[0]) * squareWave(first[2] + x * step[2], blur[2]);
    if (tile > -1) blendPixel(image, x, y, DARK_TILE, opacity * (0.5 + 0.5 * tile));
  }
}

/** The same in texels of the shadow. */
function drawShadowRow(image: RgbaImage, y: number, shadow: ContactShadow, first: Vec3, step: Vec3): void {
  for (let x = 0; x < image.width; x++) {
    const darkness = darknessIn(shadow, first[0] + x * step[0], first[1] + x * step[1]);
    if (darkness > 0) blendPixel(image, x, y, SHADOW, darkness);
  }
}

/** The floor from above: tiles that fade into the wall, and the shadow. */
function drawTiledFloor(image: RgbaImage, camera: Camera, { size, travelled, shadow }: Floor): void {
  const centre = shadow.camera.target;
  const [centreX, centreY] = mat4.transformPoint(pictureMatrix(camera), centre);
  const { right } = axesOf(camera);
  const nearer = vec3.cross(right, vec3.Y);
  const rowStep = 1 / (camera.scale * Math.sin(camera.pitch));
  const spacing = markSpacing(size);
  const step = vec3.scale(right, 1 / camera.scale);
  const tileStep = vec3.scale(step, 1 / spacing);
  const blur = vec3.read(
    [0, 1, 2].map((axis) => Math.hypot(step[axis], nearer[axis] * rowStep) / spacing),
    0,
  );
  const toShadow = pictureMatrix(shadow.camera);
  const shadowStep = mat4.transformVector(toShadow, step);

  for (let y = 0; y < image.height; y++) {
    const forward = (y + 0.5 - centreY) * rowStep;
    const presence = smoothstep(FLOOR_FADE.to, FLOOR_FADE.from, -forward / size);
    if (presence === 0) continue;
    fillRows(image, y, y + 1, vec3.lerp(vec3.lerp(WALL_TOP, WALL_BOTTOM, y / image.height), FLOOR, presence));
    const first = vec3.addScaled(vec3.addScaled(centre, nearer, forward), step, 0.5 - centreX);
    drawTileRow(image, y, vec3.scale(vec3.add(first, travelled), 1 / spacing), tileStep, blur, presence * presence);
    drawShadowRow(image, y, shadow, mat4.transformPoint(toShadow, first), shadowStep);
  }
}

/** Draws the floor on a wall. An eye under the floor sees none. */
export function drawFloor(image: RgbaImage, camera: Camera, floor: Floor): void {
  if (camera.pitch >= LEVEL_PITCH) drawTiledFloor(image, camera, floor);
  else if (camera.pitch > -LEVEL_PITCH) drawLevelFloor(image, camera, floor);
}
