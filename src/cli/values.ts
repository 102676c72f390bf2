// Readers for the values of options. A bad value is reported with the option's name.
import { InvalidArgumentError } from 'commander';
import { messageOf } from '../model/errors.js';
import { parseStyle } from '../motion/style.js';
import { VIEWS, type View } from '../render/camera.js';
import { parseAxis } from '../rig/stance/axes.js';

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

export function numbersValue(text: string): number[] {
  const words = text.trim().split(/\s*,\s*|\s+/);
  if (words.some((word) => !word || !Number.isFinite(Number(word))))
    throw new InvalidArgumentError('Give numbers with commas between them, such as 1.5,-0.5.');
  return words.map(Number);
}

export function wholeValue(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('Give a whole number.');
  return Number(text);
}

export function countValue(text: string): number {
  if (wholeValue(text) < 1) throw new InvalidArgumentError('Give 1 or more.');
  return Number(text);
}

/** Reports what a reader of the library throws as a bad value of its option. */
function valueBy<Value>(parse: (text: string) => Value): (text: string) => Value {
  return (text) => {
    try {
      return parse(text);
    } catch (error) {
      throw new InvalidArgumentError(`${messageOf(error)}.`);
    }
  };
}

export const axisValue = valueBy(parseAxis);
export const styleValue = valueBy(parseStyle);

export function sizeValue(text: string): { width: number; height: number } {
  const [, width, height = width] = /^(\d+)(?:x(\d+))?$/i.exec(text) ?? [];
  if (!width) throw new InvalidArgumentError('Give pixels, such as 800 or 1280x720.');
  return { width: Number(width), height: Number(height) };
}

/** Gathers an option that may be given more than once. */
export function listValue(text: string, earlier: readonly string[] = []): string[] {
  return [...earlier, text];
}
