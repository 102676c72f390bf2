// Readers for the values of options. A bad value is reported with the option's name.
import { InvalidArgumentError } from 'commander';
import { messageOf } from '../model/errors.js';
import { VIEWS, type View } from '../render/camera.js';
import { type Axis, parseAxis } from '../rig/stance/axes.js';

export const VIEW_NAMES: Record<string, View> = {
  front: VIEWS.front,
  side: VIEWS.side,
  back: VIEWS.back,
  'three-quarter': VIEWS.threeQuarter,
};

export function numberValue(text: string): number {
  if (!text.trim() || !Number.isFinite(Number(text))) throw new InvalidArgumentError('Give a number, such as 1.75.');
  return Number(text);
}

export function wholeValue(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('Give a whole number.');
  return Number(text);
}

export function countValue(text: string): number {
  if (wholeValue(text) < 1) throw new InvalidArgumentError('Give 1 or more.');
  return Number(text);
}

export function axisValue(text: string): Axis {
  try {
    return parseAxis(text);
  } catch (error) {
    throw new InvalidArgumentError(`${messageOf(error)}.`);
  }
}

export function sizeValue(text: string): { width: number; height: number } {
  const [, width, height = width] = /^(\d+)(?:x(\d+))?$/i.exec(text) ?? [];
  if (!width) throw new InvalidArgumentError('Give pixels, such as 800 or 1280x720.');
  return { width: Number(width), height: Number(height) };
}
