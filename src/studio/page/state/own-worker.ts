// A worker that lasts as long as what it serves.
import { type Remote, wrap } from 'comlink';

export class OwnWorker<Exposed> {
  private readonly worker: Worker;
  private readonly remote: Remote<Exposed>;
  /** A call to a worker whose script never ran would wait for ever. */
  private readonly waiting = new Set<(error: Error) => void>();
  private failure?: Error;

  /** `what` it runs, for messages. */
  constructor(script: string, what: string, options?: WorkerOptions) {
    this.worker = new Worker(script, options);
    this.remote = wrap<Exposed>(this.worker);
    this.worker.addEventListener('error', ({ message }) => {
      this.failure = new Error(message || `${what} could not be loaded; reload the page`);
      for (const fail of this.waiting) fail(this.failure);
    });
  }

  call<Result>(work: (remote: Remote<Exposed>) => Promise<Result>): Promise<Result> {
    return new Promise((done, fail) => {
      if (this.failure) return fail(this.failure);
      this.waiting.add(fail);
      work(this.remote)
        .then(done, fail)
        .finally(() => this.waiting.delete(fail));
    });
  }

  dispose(): void {
    this.worker.terminate();
  }
}
