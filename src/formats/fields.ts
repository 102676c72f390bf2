// Reads JSON into a shape as a person or a language model writes it, and says in plain words what is wrong with it.
import * as z from 'zod/mini';
import { InputError } from '../model/errors.js';

type Issue = z.core.$ZodIssue;

/** Changes the text of one field before it is checked. `path` is dotted, without the indices of lists. */
export type Reword = (text: string, path: string) => unknown;

const MOST_FAULTS = 4;
const NOUNS: Record<string, string> = {
  array: 'a list in [ ]',
  tuple: 'a list in [ ]',
  object: 'fields in { }',
  string: 'text',
  int: 'a whole number',
};

function reworded(value: unknown, path: string, reword: Reword): unknown {
  if (typeof value === 'string') return reword(value, path);
  if (Array.isArray(value)) return value.map((item) => reworded(item, path, reword));
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, field]) => [key, reworded(field, path ? `${path}.${key}` : key, reword)]),
  );
}

function mendOf(issue: Issue): string {
  if (issue.code === 'invalid_value') return `choose from ${issue.values.join(', ')}`;
  if (issue.code === 'invalid_format') return 'give a colour, such as "dark red" or "#b03a30"';
  const items = 'origin' in issue && issue.origin === 'array' ? ' items' : '';
  if (issue.code === 'too_big') return `give at most ${issue.maximum}${items}`;
  if (issue.code === 'too_small') return `give at least ${issue.minimum}${items}`;
  return issue.code === 'invalid_type' ? `give ${NOUNS[issue.expected] ?? `a ${issue.expected}`}` : issue.message;
}

/** A field that is at fault, and what it holds. */
export function foundIn({ path, input }: Issue): string {
  return `${z.core.toDotPath(path) || 'it'} is ${input === undefined ? 'missing' : JSON.stringify(input).slice(0, 60)}`;
}

/** A version as a file states it, perhaps in quotes. NaN for anything else. */
export function versionOf(stated: unknown): number {
  return typeof stated === 'number' || typeof stated === 'string' ? Number(stated) : Number.NaN;
}

function faultOf(issue: Issue): string {
  const field = z.core.toDotPath(issue.path) || 'it';
  if (issue.code === 'unrecognized_keys')
    return `${field} has no field ${issue.keys.map((key) => `"${key}"`).join(' or ')}; check the spelling`;
  return `${foundIn(issue)}; ${mendOf(issue)}`;
}

/** A choice in any letter case, with spaces for its hyphens. */
export function asChoice(text: string): string {
  return text
    .trim()
    .toLowerCase()
    .replace(/[\s_]+/g, '-');
}

export function readFields<Shape extends z.ZodMiniType>(shape: Shape, json: unknown, reword: Reword): z.infer<Shape> {
  const parsed = z.safeParse(shape, reworded(json, '', reword), { reportInput: true });
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues.map(faultOf);
  const more = faults.length > MOST_FAULTS ? [`and ${faults.length - MOST_FAULTS} more`] : [];
  throw new InputError([...faults.slice(0, MOST_FAULTS), ...more].join('\n  '));
}
