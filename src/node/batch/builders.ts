// Runs orders in processes of their own, side by side, within a budget of memory and a time for each.
import { availableParallelism, totalmem } from 'node:os';
import { sum } from '../../math/scalar.js';
import { InputError } from '../../model/errors.js';
import { DOINGS, type Stage } from '../../pipeline/progress.js';
import { Child } from '../child.js';
import { MAX_WORKERS } from '../pool.js';
import type { Failure, Order, Outcome, Success } from './order.js';

const GIGABYTE = 2 ** 30;
/** Gigabytes that a character of the usual size needs, on one thread. */
const USUAL_NEED = 0.75;
/** Of the machine's memory. The rest is left to its user. */
const USUAL_SHARE = 0.75;

export interface BuilderOptions {
  /** How many packages to build at once. By default one a core, or as many as `memory` holds. */
  jobs?: number;
  /** Gigabytes for all of them together; three quarters of the machine's by default. */
  memory?: number;
}

export interface BuilderOrder {
  order: Order;
  threads: number;
}

export type BuilderReport = { stage: Stage } | { result: Success | Failure };

interface Task {
  order: Order;
  /** It has run short of memory once, and now waits to have all of it. */
  needsAll: boolean;
  settle(outcome: Outcome | undefined): void;
}

interface Run {
  task: Task;
  start: number;
  stage: Stage;
  timer: NodeJS.Timeout;
}

interface Builder {
  child: Child<BuilderOrder, BuilderReport>;
  bytes: number;
  run?: Run;
}

/** In gigabytes, and within a container's limit. */
export function machineMemory(): number {
  return Math.min(totalmem(), process.constrainedMemory() || Number.POSITIVE_INFINITY) / GIGABYTE;
}

function crash(error: string): Failure {
  return { state: 'failed', cause: 'crash', error };
}

export class Builders {
  readonly jobs: number;
  readonly memory: number;
  private readonly builders = new Set<Builder>();
  private readonly waiting: Task[] = [];
  private readonly endings = new Set<Promise<unknown>>();
  private onIdle?: () => void;

  /** With `expectsMore`, orders come one by one, so none is given the cores that are idle when it starts. */
  constructor(
    { jobs, memory = USUAL_SHARE * machineMemory() }: BuilderOptions,
    private readonly expectsMore = false,
    private readonly entry = new URL('./builder.js', import.meta.url),
  ) {
    if (!(memory > 0)) throw new InputError(`--memory is in gigabytes, and above 0, not ${memory}`);
    if (jobs !== undefined && !(Number.isInteger(jobs) && jobs > 0))
      throw new InputError(`--jobs is a whole number above 0, not ${jobs}`);
    this.memory = memory;
    this.jobs = jobs ?? Math.max(1, Math.min(availableParallelism(), Math.floor(memory / USUAL_NEED)));
  }

  /** Undefined if the builders are stopped first. */
  build(order: Order): Promise<Outcome | undefined> {
    if (this.onIdle) return Promise.resolve(undefined);
    return new Promise((settle) => {
      this.waiting.push({ order, needsAll: false, settle });
      // Orders that are given together share the cores out between them.
      queueMicrotask(() => this.advance());
    });
  }

  /** Ends every process, but lets those finish that are putting a package in its place. */
  async stop(): Promise<void> {
    for (const task of this.waiting.splice(0)) task.settle(undefined);
    for (const builder of this.builders)
      if (builder.run?.stage !== 'write') this.dismiss(builder)?.task.settle(undefined);
    await new Promise<void>((resolve) => {
      const earlier = this.onIdle;
      this.onIdle = () => {
        earlier?.();
        resolve();
      };
      this.advance();
    });
    await Promise.all(this.endings);
  }

  private get busy(): Builder[] {
    return [...this.builders].filter(({ run }) => run);
  }

  private dismissIdle(): void {
    for (const builder of this.builders) if (!builder.run) this.dismiss(builder);
  }

  private advance(): void {
    if (this.onIdle) {
      for (const task of this.waiting.splice(0)) task.settle(undefined);
      this.dismissIdle();
      if (this.builders.size === 0) this.onIdle();
    }
    while (this.waiting.length) {
      const [busy, [task]] = [this.busy, this.waiting];
      if (busy.length >= (task.needsAll ? 1 : this.jobs) || busy.some(({ run }) => run?.task.needsAll)) return;
      const sharers = this.expectsMore ? this.jobs : Math.min(this.jobs, busy.length + this.waiting.length);
      this.waiting.shift();
      if (task.needsAll) this.dismissIdle();
      this.start(task, task.needsAll ? 1 : this.threadsAmong(sharers));
    }
  }

  /** Each thread holds a copy of the character, and so counts against the memory as a process would. */
  private threadsAmong(sharers: number): number {
    const room = Math.min(availableParallelism(), this.memory / USUAL_NEED);
    return Math.max(1, Math.min(MAX_WORKERS, Math.floor(room / sharers)));
  }

  /** A process is used again, because its code is then loaded and optimised. */
  private start(task: Task, threads: number): void {
    const builder = [...this.builders].find(({ run }) => !run) ?? this.hire();
    const timer = setTimeout(() => this.timeOut(builder), 1000 * task.order.timeout);
    builder.run = { task, start: performance.now(), stage: 'read', timer };
    builder.child.send({ order: task.order, threads });
  }

  private hire(): Builder {
    const child = new Child<BuilderOrder, BuilderReport>(this.entry, {
      isQuiet: true,
      onReport: (report) => this.hear(builder, report),
      onEnd: (why) => this.retryAlone(this.dismiss(builder), crash(why)),
      onMemory: (bytes) => {
        builder.bytes = bytes;
        this.holdToBudget();
      },
    });
    const builder: Builder = { child, bytes: 0 };
    this.builders.add(builder);
    return builder;
  }

  /** Takes a builder's run from it. */
  private relieve(builder: Builder): Run | undefined {
    const { run } = builder;
    clearTimeout(run?.timer);
    builder.run = undefined;
    return run;
  }

  private dismiss(builder: Builder): Run | undefined {
    this.builders.delete(builder);
    const ending: Promise<unknown> = builder.child.stop().then(() => this.endings.delete(ending));
    this.endings.add(ending);
    return this.relieve(builder);
  }

  private hear(builder: Builder, report: BuilderReport): void {
    if ('result' in report) {
      // A fault may have left anything behind in its process.
      const isSound = report.result.state !== 'failed' || report.result.cause !== 'fault';
      this.finish(isSound ? this.relieve(builder) : this.dismiss(builder), report.result);
    } else if (builder.run) {
      builder.run.stage = report.stage;
      // A package that is being put in place has the whole time again.
      if (report.stage === 'write') builder.run.timer.refresh();
    }
  }

  private finish(run: Run | undefined, result: Success | Failure): void {
    if (run) {
      const { input } = run.task.order;
      const named = result.state === 'failed' && result.cause !== 'input' && result.cause !== 'disk';
      const seconds = Math.round(performance.now() - run.start) / 1000;
      run.task.settle({ ...result, ...(named && { error: `${input}: ${result.error}` }), seconds });
    }
    this.advance();
  }

  private timeOut(builder: Builder): void {
    const run = this.dismiss(builder);
    if (!run) return;
    const error = `it was still ${DOINGS[run.stage]} after ${run.task.order.timeout} s; if it is only large, raise --timeout`;
    this.finish(run, { state: 'failed', cause: 'time', error });
  }

  /** The others may be to blame the first time. What it had done by then is in the cache. */
  private retryAlone(run: Run | undefined, failure: Failure): void {
    if (run && !run.task.needsAll) this.waiting.push({ ...run.task, needsAll: true });
    this.finish(run?.task.needsAll ? run : undefined, failure);
  }

  private holdToBudget(): void {
    const isOver = (): boolean => sum([...this.builders].map(({ bytes }) => bytes)) > this.memory * GIGABYTE;
    if (isOver()) this.dismissIdle();
    if (!isOver()) return;
    const stoppable = this.busy.filter(({ run }) => run?.stage !== 'write');
    if (stoppable.length === 0) return;
    const run = this.dismiss(stoppable.reduce((one, other) => (other.bytes > one.bytes ? other : one)));
    const doing = DOINGS[run?.stage ?? 'read'];
    const error = `by itself it took more than ${Number(this.memory.toFixed(2))} GB while ${doing}; raise --memory, or make it smaller`;
    this.retryAlone(run, { state: 'failed', cause: 'memory', error });
  }
}
