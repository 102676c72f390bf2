// How a command runs its job, and the flags that jobs have in common.
import type { Command } from 'commander';
import type { Audit } from '../audit/report.js';
import type { JobOptions } from '../node/jobs.js';
import type { BoneMap } from '../rig/roles/bone-map.js';
import { cancelSignal, failGate, showProgress, showResult } from './terminal.js';

export type Jobs = typeof import('../node/jobs.js');

export interface CommonFlags {
  output: string;
  force?: boolean;
  json?: boolean;
  progress?: boolean;
  strict?: boolean;
}

export interface ServerFlags {
  llm?: string;
  comfyui?: string;
}

export interface MapFlags extends CommonFlags {
  map?: string;
}

/** Gives a command the options that all share, and its action. */
export function runs<Flags extends CommonFlags, Result extends { warnings: string[]; audit?: Audit }>(
  command: Command,
  job: (jobs: Jobs, input: string, flags: Flags & JobOptions) => Promise<Result>,
  describe: (result: Result) => string,
): void {
  command
    .option('-f, --force', 'replace what is already there')
    .option('--json', 'print the result as JSON')
    .option('--progress', 'show each stage and its time (default: on a terminal)')
    .option('--no-progress', 'show no stages')
    .action(async () => {
      const flags = command.opts<Flags>();
      const options = { ...flags, onProgress: (flags.progress ?? process.stderr.isTTY) ? showProgress : undefined };
      const result = await job(await import('../node/jobs.js'), command.args[0], options);
      showResult(result, !!flags.json, describe);
      if (flags.strict && result.audit?.passed === false) failGate(result.audit.faults.length);
    });
}

export async function withBoneMap<Flags extends MapFlags>(
  jobs: Jobs,
  { map, ...flags }: Flags,
): Promise<Omit<Flags, 'map'> & { map?: BoneMap }> {
  return { ...flags, map: map === undefined ? undefined : await jobs.readBoneMapFile(map) };
}

/** A key is taken from the environment, where other users of the machine cannot read it. */
export function serverOptions({ llm, comfyui }: ServerFlags): { llmKey?: string; signal?: AbortSignal } {
  return (llm ?? comfyui) === undefined ? {} : { llmKey: process.env.RIGWRIGHT_LLM_KEY, signal: cancelSignal() };
}
