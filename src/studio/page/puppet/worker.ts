import { type Remote, wrap } from 'comlink';
import type { Puppeteer } from '../puppet-worker.js';

export class PuppetWorker {
  private readonly worker = new Worker('/puppet-worker.js');
  private readonly remote = wrap<Puppeteer>(this.worker);
  /** A call to a worker whose script never ran would wait for ever. */
  private readonly waiting = new Set<(error: Error) => void>();
  private failure?: Error;

  constructor() {
    this.worker.addEventListener('error', ({ message }) => {
      this.failure = new Error(message || 'the tracker could not be loaded; reload the page');
      for (const fail of this.waiting) fail(this.failure);
    });
  }

  call<Result>(work: (remote: Remote<Puppeteer>) => Promise<Result>): Promise<Result> {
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
