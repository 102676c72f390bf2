// The manual's pages, and the commands that they show.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

export const PAGES = [
  'README.md',
  ...readdirSync('docs', { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.md'))
    .map((name) => join('docs', name)),
];

/** What follows `rigwright` in each line of a page's shell blocks. */
export function commandsOn(page: string): string[] {
  const blocks = readFileSync(page, 'utf8').match(/```sh\n.*?```/gs) ?? [];
  return blocks.flatMap((block) => block.match(/(?<=(?:^|npx )rigwright )[^#&\n]+/gm) ?? []).map((line) => line.trim());
}

export function wordsOf(command: string): string[] {
  return command.match(/"[^"]*"|\S+/g).map((word) => word.replaceAll('"', ''));
}
