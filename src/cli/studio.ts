// The command that serves the Studio until it is stopped.
import { spawn } from 'node:child_process';
import type { Command } from 'commander';
import type { StudioOptions } from '../studio/server/start.js';
import { cancelSignal, showResult } from './terminal.js';
import { wholeValue } from './values.js';

const USUAL_PORT = 4870;
const OPENERS: Partial<Record<NodeJS.Platform, string[]>> = {
  darwin: ['open'],
  win32: ['rundll32', 'url.dll,FileProtocolHandler'],
};

export interface StudioFlags {
  port: number;
  workspace: string;
  open: boolean;
  json?: boolean;
}

function openBrowser(url: string): void {
  const [program, ...words] = OPENERS[process.platform] ?? ['xdg-open'];
  spawn(program, [...words, url], { stdio: 'ignore', detached: true })
    .on('error', () => console.error('warning: no browser could be opened; open the address yourself'))
    .unref();
}

export function withServing(command: Command): Command {
  return command
    .option('--port <number>', 'the port to serve on, or 0 for any that is free', wholeValue, USUAL_PORT)
    .option('--workspace <folder>', 'where characters, clips and scenes are kept', 'rigwright-studio')
    .option('--no-open', 'open no browser')
    .option('--json', 'print the address as JSON');
}

export async function serveStudio(flags: StudioFlags, puppet?: StudioOptions['puppet']): Promise<void> {
  const { startStudio } = await import('../studio/server/start.js');
  const { url, workspace, close } = await startStudio({ ...flags, puppet });
  cancelSignal().addEventListener('abort', close);
  const words = `The ${puppet ? 'puppet' : 'Studio'} is at ${url}\nIts workspace is ${workspace}. Press Ctrl-C to stop.`;
  showResult({ url, workspace, warnings: [] }, !!flags.json, () => words);
  if (flags.open) openBrowser(url);
}

export function addStudio(program: Command): void {
  const command = program.command('studio').description('make, correct, animate and film characters in a browser');
  withServing(command).action((flags: StudioFlags) => serveStudio(flags));
}
