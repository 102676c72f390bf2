#!/usr/bin/env node
import { CommanderError } from 'commander';
import { buildProgram } from './commands.js';
import { EXIT, exitCodeOf, showFailure } from './terminal.js';

// A reader such as `head` may close the pipe early, which is no fault of ours.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

const json = process.argv.includes('--json');
try {
  await buildProgram().parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    // Commander has already printed the help, the version or the fault.
    process.exitCode = error.exitCode === 0 ? EXIT.done : EXIT.badInput;
    if (json && error.exitCode !== 0) console.log(JSON.stringify({ error: error.message.replace(/^error: /, '') }));
  } else {
    process.exitCode = exitCodeOf(error);
    showFailure(error, json);
  }
}
