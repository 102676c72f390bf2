// What `move --words` tells a person.
import { counted } from '../model/words.js';
import type { Entry } from '../motion/words/vocabulary/entry.js';
import { VOCABULARY } from '../motion/words/vocabulary/index.js';
import type { Written } from '../node/job.js';
import type { MoveRead } from '../pipeline/move-script.js';
import type { WordsMoveReport } from '../pipeline/move-words.js';
import { howToFilm } from './guidance.js';

const NAME_COLUMN = 19;

function describeMove({
  name,
  source,
  file,
  side,
  direction,
  count,
  seconds,
  metres,
  speed,
  amount,
}: MoveRead): string {
  const facts = [
    source === 'library' && `from ${file}`,
    source === 'model' && 'written by the model',
    side && (side === 'both' ? 'both sides' : `${side} side`),
    direction,
    count && `× ${count}`,
    seconds && `for ${seconds} s`,
    metres && `${metres} m`,
    speed && `speed ${speed.toFixed(2)}`,
    amount && `size ${amount.toFixed(2)}`,
  ].filter(Boolean);
  return facts.length ? `${name} (${facts.join(', ')})` : name;
}

export function describeWordsMove(result: Written & WordsMoveReport): string {
  const { output, name, duration, loop, speed, turn, rootMotion, steps, takes, chosen } = result;
  const facts = [
    `${duration.toFixed(2)} s`,
    loop && 'loops',
    speed && !rootMotion && `in place, for ${speed.toFixed(2)} m/s`,
    turn && !rootMotion && `in place, for a turn of ${turn.toFixed(0)}°`,
    rootMotion && 'with root motion',
  ].filter(Boolean);
  return [
    `${output}: added "${name}", ${facts.join(', ')}`,
    ...steps.map(({ from, moves }) => `${from.toFixed(2).padStart(7)} s  ${moves.map(describeMove).join(' with ')}`),
    takes.length > 1
      ? `The audit chose take ${chosen.take} of ${takes.length}, which has ${chosen.reason}`
      : `The audit found ${chosen.reason}`,
    howToFilm(output, name),
  ].join('\n');
}

function describeEntry({ name, also, ways = {} }: Entry): string {
  const directions = 'right' in ways ? ['left', ...Object.keys(ways)] : Object.keys(ways);
  return `  ${name.padEnd(NAME_COLUMN)}${also}${directions.length > 1 ? ` [${[...new Set(directions)].join(', ')}]` : ''}`;
}

/** Every move, with the other ways to say it and the directions that it takes. */
export function listMoves(): string {
  const groups = Object.entries(VOCABULARY);
  return [
    ...groups.flatMap(([title, entries]) => [title, ...entries.map(describeEntry), '']),
    `${counted(groups.flatMap(([, entries]) => entries).length, 'move')}. Add a side, a count, a time, "slowly" or "deeply", and join them with "then", "and" or "while".`,
  ].join('\n');
}
