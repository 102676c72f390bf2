// `npm run fuzz`: see docs/limits.md.
import { type ChildProcess, fork, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { caseOf, type Sample, type Verdict } from './cases.js';
import { allSamples } from './samples.js';

/** No sample is over 3 MB, and no mutation adds more than 2 MB. */
const MOST_BYTES = 2 ** 30;
const OUT = resolve('out/fuzz');

const { values: flags } = parseArgs({
  options: {
    seed: { type: 'string', default: '1' },
    cases: { type: 'string', default: '10000' },
    case: { type: 'string' },
    only: { type: 'string', default: '' },
    patience: { type: 'string', default: '20' },
    commands: { type: 'string', default: '40' },
  },
});

const fault = (message: string): Verdict => ({ ending: 'fault', message });

/** A process that is replaced when it hangs, dies or swells. */
class Runner {
  private child?: ChildProcess;

  async run(sample: Sample): Promise<Verdict> {
    const child = this.child ?? (await this.start());
    const done = new AbortController();
    const timer = setTimeout(() => child.kill('SIGKILL'), 1000 * Number(flags.patience));
    child.send(sample);
    const [reply] = await Promise.race(['message', 'exit'].map((event) => once(child, event, { signal: done.signal })));
    done.abort();
    clearTimeout(timer);
    if (reply?.bytes < MOST_BYTES) return reply.verdict;
    const message = reply?.bytes ? 'memory: over 1 GiB' : child.killed ? 'hang' : 'the process died';
    this.stop();
    return fault(message);
  }

  stop(): void {
    this.child?.kill('SIGKILL');
    this.child = undefined;
  }

  private async start(): Promise<ChildProcess> {
    const execArgv = [...process.execArgv, '--single-threaded-gc', `--max-old-space-size=${MOST_BYTES / 2 ** 20}`];
    this.child = fork(new URL('child.ts', import.meta.url), { execArgv, serialization: 'advanced' });
    await once(this.child, 'message');
    return this.child;
  }
}

function save({ files }: Sample, name: string): string {
  const folder = join(OUT, name);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  for (const [file, bytes] of Object.entries(files)) writeFileSync(join(folder, file), bytes);
  return folder;
}

/** The command that takes each reader's file. `body` is a sound, rigged humanoid. */
const COMMANDS: Partial<Record<Sample['reader'], (file: string, body: string) => string[]>> = {
  mesh: (file) => ['render', file, '--size', '64', '--threads', '1', '-o', 'out.png'],
  motion: (file, body) => ['animate', body, '--motion', file, '-o', 'out.glb'],
  scene: (file) => ['render', file, '--size', '64', '--threads', '1', '-o', 'out.png'],
  markers: (file, body) => ['inspect', body, '--markers', file],
};

function runCommand(sample: Sample, body: string): Verdict {
  const args = COMMANDS[sample.reader]?.(Object.keys(sample.files)[0], body) ?? [];
  const options = { cwd: save(sample, 'command'), encoding: 'utf8', timeout: 3000 * Number(flags.patience) } as const;
  const { status, stderr } = spawnSync(process.execPath, [resolve('dist/cli/main.js'), ...args], options);
  if ((status === 0 || status === 2) && !/^\s+at .+:\d+:\d+/m.test(stderr))
    return { ending: status ? 'refused' : 'result', message: '' };
  return fault(`"${args[0]}" ended with ${status}: ${stderr.split('\n').slice(0, 4).join(' ').slice(0, 400)}`);
}

const tallies: Record<string, Record<Verdict['ending'], number>> = {};

function note(row: string, index: number, sample: Sample, { ending, message }: Verdict): void {
  tallies[row] ??= { result: 0, refused: 0, fault: 0 };
  tallies[row][ending]++;
  if (ending === 'fault' || flags.case) {
    save(sample, `${flags.seed}-${index}`);
    console.log(`case ${index}\t${sample.parser}\t${message || ending}`);
  }
}

const samples = await allSamples();
const body = join(save(samples[0], 'body'), Object.keys(samples[0].files)[0]);
const chosen = samples.filter(({ parser }) => new RegExp(flags.only, 'i').test(parser));
const indices = flags.case?.split(',').map(Number) ?? [...Array(Number(flags.cases)).keys()];
const runner = new Runner();
let commands = 0;
for (const [done, index] of indices.entries()) {
  const sample = caseOf(chosen, Number(flags.seed), index);
  const verdict = await runner.run(sample);
  note(sample.parser, index, sample, verdict);
  // They are spread over the run, and three in four go to a result, which has furthest to go.
  const isDue = commands < ((done + 1) * Number(flags.commands)) / indices.length;
  const isWanted = flags.case
    ? verdict.ending !== 'fault'
    : verdict.ending === (commands % 4 === 3 ? 'refused' : 'result');
  if (isDue && isWanted && sample.reader in COMMANDS) {
    note('the command line', index, sample, runCommand(sample, body));
    commands++;
  }
}
runner.stop();

console.log('\n| Parser | Cases | Results | Refusals | Faults |\n| --- | --: | --: | --: | --: |');
for (const [parser, { result, refused, fault: faults }] of Object.entries(tallies)) {
  const cases = result + refused + faults;
  console.log(`| ${parser} | ${cases} | ${Math.round((100 * result) / cases)} % | ${refused} | ${faults} |`);
}
const faults = Object.values(tallies).reduce((total, tally) => total + tally.fault, 0);
console.log(
  `\nSeed ${flags.seed}: ${indices.length} cases, ${faults} faults.${faults ? ` Their files are in ${OUT}.` : ''}`,
);
process.exitCode = faults ? 1 : 0;
