// What the server and a job's process say to each other.
import { join } from 'node:path';
import type { Stage } from '../../../pipeline/progress.js';
import type { Download } from '../../api.js';
import type { Job } from '../job.js';
import type { ModelFacts, Project } from '../project.js';

export interface Order {
  job: Job;
  project: Project;
  /** The character's. A job writes only to its cache. */
  folder: string;
  /** Where a job puts what it makes. The server moves that into place, so a halted job changes nothing. */
  scratch: string;
}

export type Product =
  | { type: 'model'; path: string; facts: ModelFacts; isDraft: boolean }
  | { type: 'package'; path: string }
  | { type: 'download'; path: string; download: Download };

export type Report = Product | { type: 'stage'; stage: Stage } | { type: 'done' } | { type: 'failed'; error: string };

/** An order, and the way to answer it. */
export interface Work extends Order {
  send(report: Report): Promise<void>;
  onProgress(event: { stage: Stage; seconds?: number }): void;
}

/** The file that holds the last result of one of a character's slow steps. */
export function cachePath({ folder }: Order, step: string): string {
  return join(folder, 'cache', `${step}.bin`);
}
