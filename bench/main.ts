// `npm run bench` runs every part, and `npm run bench -- stages skinning` those that it names.

import { cpus } from 'node:os';
import { benchAudit } from './audit.js';
import { benchBatch } from './batch.js';
import { benchCreatures } from './creatures.js';
import { benchDynamics } from './dynamics.js';
import { benchFbx } from './fbx.js';
import { benchGait } from './gait.js';
import { benchJoints } from './joints.js';
import { benchPrompts } from './prompts.js';
import { benchPuppet } from './puppet.js';
import { benchRepair } from './repair.js';
import { benchRetarget } from './retarget.js';
import { benchRuntime } from './runtime.js';
import { benchScale } from './scale.js';
import { benchSkinning } from './skinning.js';
import { benchStages } from './stages.js';
import { benchTexture } from './texture.js';
import { benchVideo } from './video.js';
import { benchWeights } from './weights.js';

const PARTS: Record<string, () => void | Promise<void>> = {
  stages: benchStages,
  scale: benchScale,
  prompts: benchPrompts,
  skinning: benchSkinning,
  weights: benchWeights,
  repair: benchRepair,
  joints: benchJoints,
  creatures: benchCreatures,
  batch: benchBatch,
  gait: benchGait,
  audit: benchAudit,
  retarget: benchRetarget,
  puppet: benchPuppet,
  video: benchVideo,
  dynamics: benchDynamics,
  fbx: benchFbx,
  runtime: benchRuntime,
  texture: benchTexture,
};

const asked = process.argv.slice(2);
const unknown = asked.find((name) => !Object.hasOwn(PARTS, name));
if (unknown !== undefined) {
  console.error(`there is no part named "${unknown}"; choose from ${Object.keys(PARTS).join(', ')}`);
  process.exit(2);
}
console.log(`${cpus()[0].model}, Node ${process.versions.node}`);
for (const name of asked.length ? asked : Object.keys(PARTS)) await PARTS[name]();
