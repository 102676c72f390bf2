// Reads JSON into a shape as a person or a language model writes it, and says in plain words what is wrong with it.

import * as z from 'zod/mini';
import { sum } from '../math/scalar.js';
import { InputError } from '../model/errors.js';
import { checkLimit } from '../model/limits.js';

type Issue = z.core.$ZodIssue;

/** Changes the text of one field before it is checked. `path` is dotted, without the indices of lists. */
export type Reword = (text: string, path: string) => unknown;

const MOST_FAULTS = 4;
/** Of a file with more values than this, only the first fault is told. */
const MOST_LISTED_VALUES = 5000;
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

/** Call it before checking a stored format's shape, which a later version may have changed. The number may be in quotes. */
export function refuseNewer(json: unknown, known: number): void {
  const stated = (json as { version?: unknown } | null | undefined)?.version;
  if ((typeof stated === 'number' || typeof stated === 'string') && Number(stated) > known)
    throw new InputError(`it is of version ${stated}, and this Rigwright reads version ${known}; update Rigwright`);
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

/** For the checks inside a long list, at which `firstFault` would not stop otherwise. */
export const AT_ONCE = { abort: true };

/** Checks data of any size, and stops at its first fault: Zod overflows the stack if it gathers a hundred thousand. */
export function firstFault<Shape extends z.ZodMiniType>(
  shape: Shape,
  json: unknown,
): z.core.util.SafeParseResult<z.infer<Shape>> {
  const context: z.core.ParseContextInternal<Issue> = { reportInput: true, abortEarly: true };
  return z.safeParse(shape, json, context);
}

function countValues(value: unknown): number {
  return typeof value === 'object' && value !== null ? 1 + sum(Object.values(value).map(countValues)) : 1;
}

export function readFields<Shape extends z.ZodMiniType>(shape: Shape, json: unknown, reword: Reword): z.infer<Shape> {
  const count = countValues(json);
  checkLimit('fields', count);
  const given = reworded(json, '', reword);
  const parsed =
    count > MOST_LISTED_VALUES ? firstFault(shape, given) : z.safeParse(shape, given, { reportInput: true });
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues.map(faultOf);
  const more = faults.length > MOST_FAULTS ? [`and ${faults.length - MOST_FAULTS} more`] : [];
  throw new InputError([...faults.slice(0, MOST_FAULTS), ...more].join('\n  '));
}
