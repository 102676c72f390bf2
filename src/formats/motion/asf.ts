// Acclaim Skeleton File: the bones that an AMC's numbers turn.

import * as quat from '../../math/quat.js';
import { DEGREE } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { InputError } from '../../model/errors.js';
import { checkLimit } from '../../model/limits.js';
import { NO_BONE } from '../../model/skeleton.js';
import { COPY_AGAIN, EXPORT_AGAIN } from '../format.js';
import { type AxisLetter, type Line, lineError, linesOf, numbersIn, type PlainBone, turnAbout } from './recording.js';

export interface AcclaimBone extends PlainBone {
  /** From its joint to its end. */
  reach: Vec3;
  /** The axes that its angles turn about. */
  axes: quat.Quat;
  /** What each of its numbers in a frame is: `rx`, `ty` and so on, the first turn applied first. */
  freedoms: string[];
}

export interface AcclaimSkeleton {
  /** Parents first. */
  bones: AcclaimBone[];
  /** Degrees in one of the file's angles. */
  angleUnit: number;
}

export function wordsOf({ text }: Line): string[] {
  return text
    .toLowerCase()
    .split(/[\s()]+/)
    .filter(Boolean);
}

/** The lines of an ASF or AMC file, without comments. */
export function statementsIn(bytes: Uint8Array): Line[] {
  return linesOf(bytes)
    .map(({ number, text }) => ({ number, text: text.replace(/#.*/, '').trim() }))
    .filter(({ text }) => text);
}

function sectionOf(lines: readonly Line[], name: string): Line[] {
  const start = lines.findIndex((line) => wordsOf(line)[0] === `:${name}`);
  if (start < 0) return [];
  const end = lines.findIndex(({ text }, at) => at > start && text.startsWith(':'));
  return lines.slice(start + 1, end < 0 ? undefined : end);
}

function fieldOf(lines: readonly Line[], name: string): string[] {
  return (
    lines
      .map(wordsOf)
      .find(([first]) => first === name)
      ?.slice(1) ?? []
  );
}

/** A bone may slide and turn along three axes, and stretch. */
const MOST_FREEDOMS = 7;

function freedomsOf(lines: readonly Line[], name: string): string[] {
  const freedoms = fieldOf(lines, name);
  if (freedoms.length <= MOST_FREEDOMS) return freedoms;
  throw lineError(lines[0], `this bone has ${freedoms.length} degrees of freedom; ${EXPORT_AGAIN}`);
}

function numbersOf(lines: readonly Line[], name: string, count: number): number[] {
  const line = lines.find((each) => wordsOf(each)[0] === name);
  if (!line) return new Array(count).fill(0);
  const words = wordsOf(line).slice(1, 1 + count);
  if (words.length < count) throw lineError(line, `"${name}" needs ${count} numbers; ${EXPORT_AGAIN}`);
  return numbersIn(words, line);
}

/** Angles about X, Y and Z, applied in an order such as `xyz`. */
function axesOf(angles: readonly number[], order: string, angleUnit: number): quat.Quat {
  const letters = [...(/^[xyz]{3}$/.test(order) ? order : 'xyz')] as AxisLetter[];
  return quat.product(...letters.map((axis) => turnAbout(axis, angleUnit * angles['xyz'.indexOf(axis)])).reverse());
}

/** The lines between each `begin` and its `end`. */
function blocksOf(lines: readonly Line[]): Line[][] {
  const blocks: Line[][] = [];
  for (const line of lines) {
    if (wordsOf(line)[0] === 'begin') blocks.push([line]);
    else blocks.at(-1)?.push(line);
  }
  return blocks;
}

function readBone(block: readonly Line[], angleUnit: number): AcclaimBone {
  const missing = ['name', 'direction', 'length'].find((field) => fieldOf(block, field).length === 0);
  if (missing) throw lineError(block[0], `this bone has no ${missing}; ${EXPORT_AGAIN}`);
  const direction = vec3.normalize(vec3.read(numbersOf(block, 'direction', 3), 0));
  return {
    name: fieldOf(block, 'name')[0],
    parent: NO_BONE,
    offset: vec3.ZERO,
    reach: vec3.scale(direction, numbersOf(block, 'length', 1)[0]),
    axes: axesOf(numbersOf(block, 'axis', 3), fieldOf(block, 'axis')[3] ?? '', angleUnit),
    freedoms: freedomsOf(block, 'dof'),
  };
}

function readRoot(lines: readonly Line[], angleUnit: number): AcclaimBone {
  return {
    name: 'root',
    parent: NO_BONE,
    offset: vec3.read(numbersOf(lines, 'position', 3), 0),
    reach: vec3.ZERO,
    axes: axesOf(numbersOf(lines, 'orientation', 3), fieldOf(lines, 'axis')[0] ?? '', angleUnit),
    freedoms: freedomsOf(lines, 'order'),
  };
}

export function readAsf(bytes: Uint8Array): AcclaimSkeleton {
  const lines = statementsIn(bytes);
  const hierarchy = sectionOf(lines, 'hierarchy');
  if (!hierarchy.some((line) => wordsOf(line)[0] === 'end'))
    throw new InputError(`it is no ASF skeleton, or is cut short at line ${lines.at(-1)?.number ?? 1}; ${COPY_AGAIN}`);
  const angleUnit = fieldOf(sectionOf(lines, 'units'), 'angle')[0]?.startsWith('rad') ? 1 / DEGREE : 1;
  const blocks = blocksOf(sectionOf(lines, 'bonedata'));
  checkLimit('bones', blocks.length);
  // Reversed, so that the first of a name counts. Each leaves the map when it is hung.
  const loose = new Map(
    blocks
      .map((block) => readBone(block, angleUnit))
      .reverse()
      .map((bone) => [bone.name, bone]),
  );
  loose.delete('root');
  const linesOfParent = new Map<string, Line[]>();
  for (const line of hierarchy) {
    const [parent] = wordsOf(line);
    if (!linesOfParent.get(parent)?.push(line)) linesOfParent.set(parent, [line]);
  }
  const bones = [readRoot(sectionOf(lines, 'root'), angleUnit)];
  for (let parent = 0; parent < bones.length; parent++) {
    for (const line of linesOfParent.get(bones[parent].name) ?? []) {
      for (const name of wordsOf(line).slice(1)) {
        const bone = loose.get(name);
        if (!bone) throw lineError(line, `"${name}" is not a bone, or has two parents; ${EXPORT_AGAIN}`);
        loose.delete(name);
        bones.push({ ...bone, parent, offset: bones[parent].reach });
      }
    }
  }
  return { bones, angleUnit };
}
