import { auditClipsTask } from '../audit/audit.js';
import { bakePersonTask } from '../generate/person/task.js';
import type { Task } from '../kernels/pool.js';
import type { ImageCodecs } from '../model/codecs.js';
import { generateClipsTask } from '../motion/clips.js';
import { drawShotsTask } from '../render/sheet.js';
import { drawStageTask } from '../render/stage.js';
import type { Networks } from '../vision/networks.js';
import { networkTask } from '../vision/pooled-networks.js';
import { modelTasks } from './model-files.js';

/** Everything that a pool's workers must be able to run. */
export function tasksWith(codecs: ImageCodecs, networks: Networks): Task<never, unknown>[] {
  return [
    auditClipsTask,
    bakePersonTask,
    drawShotsTask,
    drawStageTask,
    generateClipsTask,
    networkTask(networks),
    ...modelTasks(codecs),
  ];
}
