// Builds one package of a batch, doing only what no earlier run has done.
import { join } from 'node:path';
import { severityOf } from '../../audit/checks.js';
import type { CacheOptions, Step } from '../../pipeline/cache.js';
import type { Package } from '../../pipeline/make.js';
import { type ProgressOptions, runStage } from '../../pipeline/progress.js';
import type { Origin } from '../../pipeline/provenance.js';
import { thumbnailOf } from '../../pipeline/thumbnail.js';
import { THUMBNAIL_PATH } from '../../review/gallery.js';
import { cached, codeVersion } from '../cache.js';
import { nodeCodecs } from '../codecs.js';
import type { ThreadOptions } from '../job.js';
import { type MakeFileOptions, optionsFor } from '../make-options.js';
import { carryOut, type Plan, planFromFile, planFromPrompt, sourceOf, withMotionFiles } from '../make-plans.js';
import { readInputFile } from '../read.js';
import { keyOf } from '../stored.js';
import { type Order, SETTINGS, STATE_FOLDER, type Success, type Summary, settingsIn } from './order.js';
import { deliver, standingOf } from './receipt.js';

/** Reads an order's files. Its options are those of the batch that apply to this kind of input. */
async function planFor(order: Order, own: ThreadOptions & ProgressOptions): Promise<[Plan, MakeFileOptions]> {
  const { input, motions, allow } = order;
  const bytes = order.isPrompt ? undefined : await readInputFile(input);
  const given = { ...settingsIn(order.settings), motions, allow, ...own };
  const options = optionsFor(bytes ? sourceOf(bytes) : 'words', given);
  const plan = await (bytes ? planFromFile(input, bytes, options) : planFromPrompt(input, options));
  return [await withMotionFiles(plan, options), options];
}

/** A mesh's name is in no key, so a copy or a renamed file finds its steps done. A motion's name is its clip's. */
function stepKeys({ input, isPrompt }: Order, { inputs = [] }: Origin, options: MakeFileOptions): Record<Step, string> {
  const content = inputs.filter(({ role }) => role !== 'motion').map((one) => (one.role === 'part' ? one : one.sha256));
  const motions = inputs.filter(({ role }) => role === 'motion');
  const rig = keyOf([codeVersion(), isPrompt && input, content, settingsIn(options, SETTINGS.rig)]);
  const character = keyOf([rig, motions, settingsIn(options, SETTINGS.character)]);
  return { mesh: `${rig}.mesh`, rig: `${rig}.rig`, character: `${character}.character`, audit: `${character}.audit` };
}

function summaryOf({ manifest, audit }: Package): Summary {
  const { bodyPlan, height, triangles, clips, warnings } = manifest;
  const [worst] = audit.faults
    // JSON has no infinity, which a stride of nothing would give.
    .map(({ check, value, limit, message }) => ({
      message,
      severity: Math.min(Number.MAX_VALUE, severityOf(check, value, limit)),
    }))
    .sort((one, other) => other.severity - one.severity);
  return { bodyPlan, height, triangles, clips: clips.length, faults: audit.faults.length, worst, warnings };
}

export async function buildOrder(order: Order, own: ThreadOptions & ProgressOptions): Promise<Success> {
  const { output, name, force } = order;
  const [plan, options] = await runStage('read', own, () => planFor(order, own));
  const [folder, keys] = [join(output, name), stepKeys(order, plan.origin, options)];
  const key = keyOf([keys.audit, plan.origin.inputs]);
  const { current } = await standingOf(folder, key, force);
  if (current) return { state: 'kept', summary: current.summary, reused: [] };

  const reused = new Set<Step>();
  const cache: CacheOptions['cache'] = (step, run) => {
    reused.add(step);
    return cached(join(output, STATE_FOLDER, keys[step]), keys[step], () => {
      reused.delete(step);
      return run();
    });
  };
  const made = await carryOut(plan, { ...options, cache });
  const files = new Map(made.files).set(THUMBNAIL_PATH, await thumbnailOf(made.character, nodeCodecs));
  const built = { key, summary: summaryOf(made), cached: Object.values(keys) };
  const isNew = await runStage('write', own, () => deliver(folder, files, built, force));
  return { state: isNew ? 'built' : 'kept', summary: built.summary, reused: [...reused] };
}
