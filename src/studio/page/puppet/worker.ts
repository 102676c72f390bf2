import type { Puppeteer } from '../puppet-worker.js';
import { OwnWorker } from '../state/own-worker.js';

export class PuppetWorker extends OwnWorker<Puppeteer> {
  constructor() {
    super('/puppet-worker.js', 'the tracker');
  }
}
