// Holds the manual to the product.
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Command } from 'commander';
import { expect, it } from 'vitest';
import { commandReference } from '../scripts/reference.js';
import { buildProgram } from '../src/cli/commands.js';
import { NETWORK_NAMES } from '../src/vision/networks.js';
import { commandsOn, PAGES, wordsOf } from './support/manual.js';

const read = (page: string) => readFileSync(page, 'utf8');

it('has the reference that "npm run generate" writes', () => {
  expect(read('docs/commands.md')).toBe(commandReference());
});

it.each(['rigwright', 'rigwright/node', 'rigwright/runtime', 'rigwright/runtime/dynamics'])(
  'lists just what %s exports',
  (entry) => {
    const script = `console.log(Object.keys(await import('${entry}')).join(' '))`;
    const exported = execFileSync(process.execPath, ['--input-type=module', '--eval', script], { encoding: 'utf8' });
    const [section] = read('docs/library.md').split(`## \`${entry}\``)[1].split('\n## ');
    const listed = section.match(/^\|[^|]*/gm).flatMap((first) => first.match(/(?<=`)\w+(?=`)/g) ?? []);
    expect(listed.sort()).toEqual(exported.trim().split(' ').sort());
  },
);

it('gives the licence of every shipped model', () => {
  expect(
    read('docs/licences.md')
      .match(/\w+(?=\.tflite)/g)
      .sort(),
  ).toEqual([...NETWORK_NAMES].sort());
});

function anchorsOf(page: string) {
  const headings = read(page).match(/(?<=^#+ ).*/gm);
  return headings.map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );
}

it('has no link that leads nowhere', () => {
  const broken = PAGES.flatMap((page) =>
    Array.from(read(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)).flatMap(([link, file, anchor]) => {
      const target = file ? join(dirname(page), file) : page;
      return existsSync(target) && (!anchor || anchorsOf(target).includes(anchor)) ? [] : [`${page} ${link}`];
    }),
  );
  expect(broken).toEqual([]);
});

/** What the command line says against some arguments, without running them. */
function objection(line: string) {
  const disarm = (command: Command) => {
    command.configureOutput({ writeErr() {} }).commands.forEach(disarm);
    if (command.commands.length === 0) command.action(() => {});
  };
  const program = buildProgram();
  disarm(program);
  try {
    program.parse(wordsOf(line), { from: 'user' });
    return [];
  } catch (error) {
    return [`${line}: ${error.message}`];
  }
}

it('shows only commands that the command line takes', () => {
  const lines = PAGES.flatMap(commandsOn);
  expect(lines.length).toBeGreaterThan(50);
  expect(lines.flatMap(objection)).toEqual([]);
  expect(objection('make hero.glb -o out --target cryengine')).toHaveLength(1);
});
