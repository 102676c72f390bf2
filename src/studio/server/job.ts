// jobs/ID.json. A job that is running is stored as queued, so that it starts again after any kind of stop.
import * as z from 'zod/mini';
import { versioned } from '../../node/stored.js';
import { DOWNLOADS, ID, STORED_EDITS, STORED_MOTION } from './project.js';

export const JOB_VERSION = 1;

const JOB = z.object({
  format: z.literal('rigwright-job'),
  version: z.literal(JOB_VERSION),
  character: ID,
  /** `animate` and `paint` touch up the latest model, and a build follows them. */
  kind: z.enum(['build', 'animate', 'paint', 'download']),
  /** Its turn in the queue. */
  place: z.int(),
  state: z.enum(['queued', 'done', 'failed', 'cancelled']),
  error: z.optional(z.string()),
  download: z.optional(z.enum(DOWNLOADS)),
  /** Those to add. They join the project once they are known to fit. */
  motions: z.optional(z.array(STORED_MOTION)),
  /** Of a build that ended early, whose project has gone back to others. A retry brings these back. */
  edits: z.optional(STORED_EDITS),
});

export type Job = z.infer<typeof JOB> & { id: string };
export type Request = Pick<Job, 'character' | 'kind' | 'download' | 'motions'>;

export const checkJob = versioned(JOB, JOB_VERSION);

/** Quick jobs have a lane of their own, and never wait for a long one. */
export function isQuick({ kind }: Pick<Job, 'kind'>): boolean {
  return kind === 'animate' || kind === 'paint';
}
