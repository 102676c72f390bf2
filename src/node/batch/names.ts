// Where each package of a batch goes.
import { extensionOf, foldName, safeStep, stemOf } from '../../formats/paths.js';
import { unusedName } from '../../model/words.js';
import type { Input } from './inputs.js';

/** Letters of a prompt that go into its package's name. */
const PROMPT_LETTERS = 60;

function plainName({ input, isPrompt, folders }: Input): string {
  const words = (): string => (input.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join('-').slice(0, PROMPT_LETTERS);
  const steps = [...folders, isPrompt ? words() : stemOf(input)];
  return steps.map((step) => safeStep(step) || 'character').join('/');
}

/**
 * A path for each input, with forward slashes: the file's own below its folder, less the extension. Where that would
 * meet another package, a folder of packages or one of the `reserved` names, on any system, the extension stays.
 */
export function packageNames(inputs: readonly Input[], reserved: readonly string[]): string[] {
  const taken = new Set(reserved.map(foldName));
  const plain = inputs
    .map(plainName)
    .map((name) => name.replace(/^[^/]+(?=\/)/, (top) => (taken.has(foldName(top)) ? `${top}_` : top)));
  const uses = new Map<string, number>();
  for (const name of plain.map(foldName)) {
    uses.set(name, (uses.get(name) ?? 0) + 1);
    for (const { index } of name.matchAll(/\//g)) taken.add(name.slice(0, index));
  }
  const isClear = plain.map((name) => uses.get(foldName(name)) === 1 && !taken.has(foldName(name)));
  for (const [at, name] of plain.entries()) if (isClear[at]) taken.add(foldName(name));
  return plain.map((name, at) => {
    if (isClear[at]) return name;
    const ending = inputs[at].isPrompt ? 'words' : extensionOf(inputs[at].input).replace(/\W/g, '');
    const free = unusedName(`${name}-${ending}`, (tried) => taken.has(foldName(tried)));
    taken.add(foldName(free));
    return free;
  });
}
