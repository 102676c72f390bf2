// `rigwright doctor`.
import type { Command } from 'commander';
import { counted } from '../model/words.js';
import type { Diagnosis, DoctorOptions, Finding } from '../node/doctor.js';
import { queueOptions } from './batch.js';
import { EXIT, showResult } from './terminal.js';

const HEADINGS: Record<Finding['kind'], string> = {
  needed: 'Always needed',
  optional: 'Optional packages',
  service: 'Optional services',
};

function describeDiagnosis({ rigwright, machine, findings }: Diagnosis): string {
  const width = Math.max(...findings.map(({ name }) => name.length)) + 2;
  const linesOf = ({ name, use, present, detail, mend }: Finding): string[] => [
    `  ${present ? 'yes' : 'no '}  ${name.padEnd(width)}${detail}`,
    ...(present ? [] : [`For ${use}: ${mend}`].map((line) => ' '.repeat(width + 7) + line)),
  ];
  const groups = Object.entries(HEADINGS).flatMap(([kind, heading]) => {
    const lines = findings.filter((finding) => finding.kind === kind).flatMap(linesOf);
    return lines.length ? ['', heading, ...lines] : [];
  });
  const { platform, cores, gigabytes } = machine;
  return [`Rigwright ${rigwright} on ${platform}, with ${counted(cores, 'core')} and ${gigabytes} GB`, ...groups].join(
    '\n',
  );
}

export function addDoctor(program: Command): void {
  program
    .command('doctor')
    .description('say which optional parts and services are here, and how to get the rest')
    .option('--llm <url>', "where to look for a language model (default: Ollama's port on this machine)")
    .option('--comfyui <url>', 'where to look for ComfyUI (default: its port on this machine)')
    .option('--queue <url>', 'where to look for Redis (default: its port on this machine)')
    .option('--no-services', 'look for none of them')
    .option('--json', 'print the result as JSON')
    .action(async (flags: DoctorOptions & { json?: boolean }) => {
      const { doctor } = await import('../node/doctor.js');
      const result = await doctor({ ...flags, ...queueOptions(), llmKey: process.env.RIGWRIGHT_LLM_KEY });
      showResult(result, !!flags.json, describeDiagnosis);
      if (result.findings.some(({ kind, present }) => kind === 'needed' && !present)) process.exitCode = EXIT.ourFault;
    });
}
