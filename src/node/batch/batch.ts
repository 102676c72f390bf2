// `rigwright batch`: a package for everything in some folders and lists, built here or by the workers of a queue.
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { InputError } from '../../model/errors.js';
import { counted } from '../../model/words.js';
import { resolveStyle } from '../../motion/style.js';
import { checkFitOptions } from '../../pipeline/fit.js';
import { jsonBytes } from '../../pipeline/json.js';
import { checkRepairOptions } from '../../pipeline/repair.js';
import { galleryPage } from '../../review/gallery.js';
import { codeVersion } from '../cache.js';
import { checkSense, type MakeFileOptions } from '../make-options.js';
import { readMotions } from '../read.js';
import { Reach } from '../references.js';
import { checkTimeout } from '../server.js';
import { namesIn } from '../stored.js';
import { checkOutput, unwritable, writeFolderWhole } from '../write.js';
import { type BuilderOptions, Builders } from './builders.js';
import { type FindOptions, findInputs, type Skipped } from './inputs.js';
import { packageNames } from './names.js';
import {
  ORDER_VERSION,
  type Order,
  type Outcome,
  type Settings,
  STATE_FOLDER,
  settingsIn,
  withPaths,
} from './order.js';
import { connectQueue } from './queue.js';
import { type QueueOptions, toQueuePath } from './sharing.js';
import { submit } from './submit.js';
import { sweep } from './sweep.js';

const REPORT_VERSION = 1;
const [REPORT_FILE, GALLERY_FILE] = ['batch.json', 'index.html'];
/** Seconds for one package: several times what a scan of a million triangles takes on one core. */
const USUAL_TIMEOUT = 900;

const SKIPS: Record<Skipped['reason'], (count: number) => string> = {
  picture: (count) => `${counted(count, 'picture')} taken for textures; add --pictures to build them too`,
  format: (count) => `${counted(count, 'file')} in a format that Rigwright does not read; export as GLB or FBX`,
  package: (count) => `${counted(count, 'folder')} that Rigwright itself has built`,
};

export interface BatchOptions
  extends Settings,
    Pick<MakeFileOptions, 'motions' | 'allow' | 'force'>,
    FindOptions,
    BuilderOptions,
    QueueOptions {
  /** The address of a Redis server, whose workers then do the building. */
  queue?: string;
  /** Seconds after which one package is given up; 900 by default. */
  timeout?: number;
  /** Hears of each package as it ends. */
  onPackage?: (result: BatchPackage, done: number, total: number) => void;
}

export type BatchPackage = Outcome & {
  /** Its folder inside the batch's, with forward slashes. */
  name: string;
  /** Its file, or its words. */
  input: string;
};

/** Also the contents of batch.json. */
export interface Batch {
  version: typeof REPORT_VERSION;
  output: string;
  /** Those that failed come first, and then the worst audits. */
  packages: BatchPackage[];
  skipped: Skipped[];
  warnings: string[];
}

/** A fault in these would fail every file alike. */
async function checkOptions(options: BatchOptions): Promise<void> {
  const { queue, jobs, memory, shared, motions, motionFps, allow } = options;
  if (queue === undefined && shared !== undefined) throw new InputError('--shared needs --queue');
  if (queue !== undefined && (jobs ?? memory) !== undefined)
    throw new InputError('with --queue the workers do the building; give --jobs and --memory to each of them');
  checkSense('mesh', { ...settingsIn(options), motions });
  checkFitOptions(options);
  checkRepairOptions(options);
  resolveStyle(options.style);
  await Reach.from('.', allow);
  if (motions !== undefined) await readMotions(motions, { fps: motionFps, allow });
}

async function claim(output: string): Promise<void> {
  await mkdir(join(output, STATE_FOLDER), { recursive: true }).catch((error: unknown) =>
    Promise.reject(unwritable(output, error)),
  );
}

type Run = (orders: Order[], onOutcome: (order: Order, outcome: Outcome) => void, signal: AbortSignal) => Promise<void>;

function locally(output: string, options: BatchOptions): Run {
  const builders = new Builders(options);
  return async (orders, onOutcome, signal) => {
    await claim(output);
    signal.throwIfAborted();
    signal.addEventListener('abort', () => void builders.stop());
    const build = async (order: Order): Promise<void> => {
      const outcome = await builders.build(order);
      if (outcome) onOutcome(order, outcome);
    };
    await Promise.all(orders.map(build)).finally(() => builders.stop());
  };
}

function onQueue(address: string, output: string, options: BatchOptions): Run {
  return async (orders, onOutcome, signal) => {
    for (const order of orders) withPaths(order, (path) => toQueuePath(path, options.shared));
    const connection = await connectQueue(address, options);
    try {
      await claim(output);
      await submit(connection, orders, onOutcome, { ...options, signal });
    } finally {
      connection.redis.disconnect();
    }
  };
}

function worstFirst(one: BatchPackage, other: BatchPackage): number {
  const ranks = (result: BatchPackage): number[] =>
    result.state === 'failed'
      ? [1, 0, 0, 0]
      : [0, result.summary.faults, result.summary.worst?.severity ?? 0, result.summary.warnings.length];
  const [mine, theirs] = [ranks(one), ranks(other)];
  return theirs.map((rank, at) => rank - mine[at]).find(Boolean) ?? (one.name < other.name ? -1 : 1);
}

function skipWarnings(skipped: readonly Skipped[]): string[] {
  return Object.entries(SKIPS).flatMap(([reason, told]) => {
    const some = skipped.filter((skip) => skip.reason === reason);
    return some.length ? [`skipped ${some[0].path}${some.length > 1 ? ' and others' : ''}: ${told(some.length)}`] : [];
  });
}

async function report(output: string, packages: BatchPackage[], skipped: Skipped[]): Promise<Batch> {
  const warnings = skipWarnings(skipped);
  const result: Batch = { version: REPORT_VERSION, output, packages: packages.sort(worstFirst), skipped, warnings };
  const files = new Map([
    [REPORT_FILE, jsonBytes(result)],
    [GALLERY_FILE, new TextEncoder().encode(galleryPage(packages, warnings))],
  ]);
  await writeFolderWhole(output, files, { force: true });
  // A file that ran out of time or memory may go on from its cached steps, and those are not known here.
  const mayGoOn = packages.some((made) => made.state === 'failed' && made.cause !== 'input');
  await sweep(output, mayGoOn);
  return result;
}

/**
 * Builds a package under `output` for everything in some folders, lists and files. A file that fails does so alone,
 * and is told of in the result. A second call does only what is left, or what has changed.
 */
export async function batch(
  paths: string | readonly string[],
  output: string,
  options: BatchOptions = {},
): Promise<Batch> {
  const { queue, motions, allow = [], force = false, onPackage } = options;
  const timeout = checkTimeout(options.timeout ?? USUAL_TIMEOUT);
  await checkOptions(options);
  const run = queue === undefined ? locally(output, options) : onQueue(queue, output, options);
  const isOwn = (await namesIn(output).catch((): string[] => [])).includes(STATE_FOLDER);
  await checkOutput(output, 'folder', { force: force || isOwn });
  const { inputs, skipped } = await findInputs([paths].flat(), output, options);
  const names = packageNames(inputs, [REPORT_FILE, GALLERY_FILE]);

  const packages: BatchPackage[] = [];
  const halt = new AbortController();
  const onOutcome = ({ name, input }: Pick<Order, 'name' | 'input'>, outcome: Outcome): void => {
    const result = { name, input, ...outcome };
    packages.push(result);
    onPackage?.(result, packages.length, inputs.length);
    if (outcome.state === 'failed' && outcome.cause === 'disk')
      halt.abort(new InputError(`${outcome.error}, and run the batch again: it goes on from here`));
  };
  const common = { version: ORDER_VERSION, rigwright: codeVersion(), output, motions, force, timeout } as const;
  const orders: Order[] = [];
  // The largest go first, so that the batch does not end on one core.
  for (const [at, { input, isPrompt, problem }] of [...inputs.entries()].sort(([, a], [, b]) => b.bytes - a.bytes)) {
    const name = names[at];
    if (problem) onOutcome({ name, input }, { state: 'failed', cause: 'input', error: problem, seconds: 0 });
    else orders.push({ ...common, name, input, isPrompt, settings: settingsIn(options), allow: [...allow] });
  }
  const signal = options.signal ? AbortSignal.any([options.signal, halt.signal]) : halt.signal;
  await run(orders, onOutcome, signal);
  signal.throwIfAborted();
  return report(output, packages, skipped);
}
