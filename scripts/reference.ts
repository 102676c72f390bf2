// docs/commands.md, from the commands' own definitions.
import type { Command } from 'commander';
import { buildProgram } from '../src/cli/commands.js';
import { capitalised } from '../src/model/words.js';

function cell(text: string): string {
  return text.replace(/--[a-z][a-z-]*/g, '`$&`').replaceAll('|', '\\|');
}

function sectionsOf(command: Command, parents: string[]): string[] {
  const words = [...parents, command.name()];
  if (command.commands.length) return command.commands.flatMap((inner) => sectionsOf(inner, words));
  const help = command.createHelp();
  const rows = [
    ...command.registeredArguments.map((argument) => [argument.name(), help.argumentDescription(argument)]),
    ...command.options.map((option) => [
      option.flags,
      help.optionDescription(option) + (option.mandatory ? ' (required)' : ''),
    ]),
  ];
  return [
    `## ${words.slice(1).join(' ')}`,
    `${capitalised(command.description())}.`,
    `    ${words.join(' ')} ${command.usage()}`,
    ['| Takes | Which is |', '| --- | --- |', ...rows.map(([name, text]) => `| \`${name}\` | ${cell(text)} |`)].join(
      '\n',
    ),
  ];
}

export function commandReference(): string {
  const intro = '`npm run generate` writes this page from the commands. [Command line](cli.md) has what they share.';
  return `${['# Command reference', intro, ...sectionsOf(buildProgram(), [])].join('\n\n')}\n`;
}
