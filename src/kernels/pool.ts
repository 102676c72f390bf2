import { type Endpoint, expose, type Remote, wrap } from 'comlink';

/** Work that can run on another thread. Its input and output must be plain data, which is copied. */
export interface Task<Input, Output> {
  /** Unique among the tasks that the workers serve. */
  name: string;
  run(input: Input): Output | Promise<Output>;
}

export interface Pool {
  /** How many tasks run at once: split work into about this many pieces. */
  readonly size: number;
  run<Input, Output>(task: Task<Input, Output>, input: Input): Promise<Output>;
  close(): Promise<void>;
}

/** A thread that has called `serveTasks`. */
export interface WorkerHandle {
  endpoint: Endpoint;
  /** Rejects if the thread dies, so that its task fails instead of hanging. */
  failed: Promise<never>;
  terminate(): Promise<unknown>;
}

type Dispatch = (name: string, input: unknown) => Promise<unknown>;

interface Lane {
  worker: WorkerHandle;
  dispatch: Remote<Dispatch>;
  /** Fails the task that it is running. */
  abandon?: (error: unknown) => void;
  death?: { error: unknown };
}

/** Runs every task on the calling thread. */
export const inlinePool: Pool = {
  size: 1,
  run: async (task, input) => task.run(input),
  close: async () => {},
};

/** The worker's side of a pool. */
export function serveTasks(tasks: readonly Task<never, unknown>[], endpoint: Endpoint): void {
  const dispatch: Dispatch = async (name, input) => {
    const task = tasks.find((candidate) => candidate.name === name);
    if (!task) throw new Error(`no worker task is named ${name}`);
    return task.run(input as never);
  };
  expose(dispatch, endpoint);
}

/** A pool of up to `size` threads, each started when there is first work for it. */
export class WorkerPool implements Pool {
  private readonly lanes: Lane[] = [];
  private readonly idle: Lane[] = [];
  private readonly waiting: ((lane: Lane) => void)[] = [];

  constructor(
    readonly size: number,
    private readonly spawn: () => WorkerHandle,
  ) {}

  async run<Input, Output>(task: Task<Input, Output>, input: Input): Promise<Output> {
    const lane = await this.acquire();
    try {
      if (lane.death) throw lane.death.error;
      // Not a race with `failed`: that never settles, and so would keep every result alive.
      return (await new Promise<unknown>((resolve, reject) => {
        lane.abandon = reject;
        lane.dispatch(task.name, input).then(resolve, reject);
      })) as Output;
    } finally {
      lane.abandon = undefined;
      const next = this.waiting.shift();
      if (next) next(lane);
      else this.idle.push(lane);
    }
  }

  async close(): Promise<void> {
    this.idle.length = 0;
    await Promise.all(this.lanes.splice(0).map((lane) => lane.worker.terminate()));
  }

  private async acquire(): Promise<Lane> {
    const ready = this.idle.pop();
    if (ready) return ready;
    if (this.lanes.length >= this.size) return new Promise((resolve) => this.waiting.push(resolve));
    const worker = this.spawn();
    const lane: Lane = { worker, dispatch: wrap<Dispatch>(worker.endpoint) };
    worker.failed.catch((error: unknown) => {
      lane.death = { error };
      lane.abandon?.(error);
    });
    this.lanes.push(lane);
    return lane;
  }
}
