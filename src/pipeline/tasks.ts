import { auditClipsTask } from '../audit/audit.js';
import { bakePersonTask } from '../generate/person/task.js';
import type { Task } from '../kernels/pool.js';
import { generateClipsTask } from '../motion/clips.js';
import { drawShotsTask } from '../render/sheet.js';

/** Everything that a pool's workers must be able to run. */
export const TASKS: readonly Task<never, unknown>[] = [
  auditClipsTask,
  bakePersonTask,
  drawShotsTask,
  generateClipsTask,
];
