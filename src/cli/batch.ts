// `rigwright batch` and `rigwright worker`.
import { join } from 'node:path';
import type { Command } from 'commander';
import { sum } from '../math/scalar.js';
import { counted } from '../model/words.js';
import type { Batch, BatchOptions, BatchPackage } from '../node/batch/batch.js';
import type { Outcome } from '../node/batch/order.js';
import type { WorkerOptions } from '../node/batch/serve.js';
import type { QueueOptions } from '../node/batch/sharing.js';
import { withAllow, withMakeOptions, withRepairOptions, withStanceOptions, withStrict } from './options.js';
import type { CommonFlags } from './running.js';
import { tableLines } from './table.js';
import { cancelSignal, EXIT, failGate, printable, printLine, showResult } from './terminal.js';
import { countValue, numberValue } from './values.js';

/** A password is taken from the environment, where other users of the machine cannot read it. */
export function queueOptions(): Pick<QueueOptions, 'queuePassword' | 'onNotice'> {
  return { queuePassword: process.env.RIGWRIGHT_QUEUE_PASSWORD, onNotice: printLine };
}

function describeOutcome(result: Outcome & { name: string }): string {
  if (result.state === 'failed') return `${result.name}: failed`;
  if (result.state === 'kept') return `${result.name}: up to date`;
  const reused = result.reused.length ? ` (from the cache: ${result.reused.join(', ')})` : '';
  return `${result.name}: built in ${result.seconds.toFixed(1)} s${reused}`;
}

function rowOf(result: BatchPackage): string[] {
  if (result.state === 'failed') return [result.name, 'failed', '', '', '', '', '', result.seconds.toFixed(1)];
  const { bodyPlan, triangles, clips, faults, warnings } = result.summary;
  const counts = [triangles, clips, faults, warnings.length].map((count) => count.toLocaleString('en'));
  return [result.name, result.state, bodyPlan, ...counts, result.seconds.toFixed(1)];
}

function describeBatch({ output, packages }: Batch): string {
  const head = ['package', 'result', 'body', 'triangles', 'clips', 'faults', 'warnings', 'seconds'];
  const [built, kept, failed] = ['built', 'kept', 'failed'].map(
    (state) => packages.filter((result) => result.state === state).length,
  );
  return [
    ...tableLines([head, ...packages.map(rowOf)], [3, 4, 5, 6, 7]),
    '',
    `${counted(built, 'package')} built, ${kept} kept as up to date, ${failed} failed`,
    `See them all in ${join(output, 'index.html')}`,
  ].join('\n');
}

async function runBatch(paths: string[], flags: CommonFlags & BatchOptions): Promise<void> {
  const { batch } = await import('../node/batch/batch.js');
  const onPackage: BatchOptions['onPackage'] = (result, done, total) =>
    printLine(`${`${done}`.padStart(`${total}`.length)}/${total}  ${describeOutcome(result)}`);
  const result = await batch(paths, flags.output, {
    ...flags,
    ...queueOptions(),
    signal: cancelSignal('stopped; what was built is kept, and the same command goes on from there'),
    onPackage: flags.progress === false ? undefined : onPackage,
  });
  showResult(result, !!flags.json, describeBatch);
  const failures = result.packages.filter((made) => made.state === 'failed');
  for (const { error } of failures) printLine(`error: ${error}`);
  const faults = sum(result.packages.map((made) => (made.state === 'failed' ? 0 : made.summary.faults)));
  if (flags.strict && faults) failGate(faults);
  if (failures.length)
    process.exitCode = failures.some(({ cause }) => cause === 'fault') ? EXIT.ourFault : EXIT.badInput;
}

function withBuilders(command: Command): Command {
  return command
    .option('--jobs <count>', 'how many packages to build at once (default: one a core)', countValue)
    .option('--memory <gigabytes>', "the most for all of them together (default: 3/4 of the machine's)", numberValue);
}

function withShared(command: Command): Command {
  return command.option('--shared <folder>', "this machine's path to the folder that the queue's machines share");
}

export function addBatch(program: Command): void {
  const command = program
    .command('batch')
    .description('build a package for everything in a folder or a list, on all cores or on many machines')
    .argument('<inputs...>', 'folders, files, or .txt lists with a path or "prompt: words" on each line')
    .requiredOption('-o, --output <folder>', 'where to write the packages; a batch that was stopped there goes on')
    .option('--pictures', "also build a folder's pictures when it has meshes (default: they are textures)")
    .option('--timeout <seconds>', 'how long one package may take (default: 900)', numberValue);
  withShared(withBuilders(command).option('--queue <url>', 'have the workers on a Redis server do the building'));
  withStrict(withAllow(withRepairOptions(withStanceOptions(withMakeOptions(command)))))
    .option('-f, --force', 'replace a package that was edited, or built from another input or by no batch')
    .option('--json', 'print the result as JSON')
    .option('--no-progress', 'show no line as each package ends')
    .action(runBatch);
}

export function addWorker(program: Command): void {
  const command = program
    .command('worker')
    .description('build what batches put on a queue, until stopped')
    .requiredOption('--queue <url>', 'the Redis server, such as redis://localhost:6379');
  withBuilders(withShared(command))
    .option('--lease <seconds>', "how soon the others take a silent worker's jobs (default: 20)", numberValue)
    .option('--json', 'print each result as a line of JSON')
    .action(async (flags: WorkerOptions & { queue: string; json?: boolean }) => {
      const signal = cancelSignal();
      const { serveQueue } = await import('../node/batch/serve.js');
      await serveQueue(flags.queue, {
        ...flags,
        ...queueOptions(),
        signal,
        onPackage: (result) => {
          console.log(flags.json ? JSON.stringify(result) : printable(describeOutcome(result)));
          if (result.state === 'failed') printLine(`error: ${result.error}`);
        },
      });
    });
}
