// Builds one package of a batch, doing only what no earlier run has done.

import { dirname, join, relative, sep } from 'node:path';
import { causesOf } from '../../model/errors.js';
import type { CacheOptions, Step } from '../../pipeline/cache.js';
import { NoTPose } from '../../pipeline/fit.js';
import type { Package } from '../../pipeline/make.js';
import { type ProgressOptions, runStage } from '../../pipeline/progress.js';
import type { Origin } from '../../pipeline/provenance.js';
import { thumbnailOf } from '../../pipeline/thumbnail.js';
import { THUMBNAIL_PATH } from '../../review/gallery.js';
import { severityOfFault, worstFirst } from '../../review/severity.js';
import { cached, codeVersion } from '../cache.js';
import { nodeCodecs } from '../codecs.js';
import type { ThreadOptions } from '../job.js';
import { type MakeFileOptions, optionsFor } from '../make-options.js';
import { carryOut, type Plan, planFromFile, planFromPrompt, sourceOf, withMotionFiles } from '../make-plans.js';
import { readInputFile } from '../read.js';
import { keyOf } from '../stored.js';
import { type Order, SETTINGS, STATE_FOLDER, type Success, type Summary, settingsIn } from './order.js';
import { checkUnnested, deliver, standingOf } from './receipt.js';

/** Reads an order's files. Its options are those of the batch that apply to this kind of input. */
async function planFor(order: Order, own: ThreadOptions & ProgressOptions): Promise<[Plan, MakeFileOptions]> {
  const { input, motions, allow } = order;
  const bytes = order.isPrompt ? undefined : await readInputFile(input);
  const given = { ...settingsIn(order.settings), motions, allow, ...own };
  const options = optionsFor(bytes ? sourceOf(bytes) : 'words', given);
  const plan = await (bytes ? planFromFile(input, bytes, options) : planFromPrompt(input, options));
  return [await withMotionFiles(plan, options), options];
}

/** The same on every machine that shares the two. */
function pathFrom(folder: string, path: string): string {
  return relative(folder, path).replaceAll(sep, '/');
}

/** A mesh's name is no part of it, so a copy or a renamed file finds its steps done. */
function contentOf({ input, isPrompt }: Order, { origin: { inputs = [] }, parts = new Map() }: Plan): string {
  const placed = Array.from(parts, ([path, sha256]) => [pathFrom(dirname(input), path), sha256]);
  return keyOf(isPrompt ? input : [inputs[0].sha256, Object.fromEntries(placed)]);
}

/** A motion's name is its clip's, and so is in the keys. */
function stepKeys(content: string, { inputs = [] }: Origin, options: MakeFileOptions): Record<Step, string> {
  const motions = inputs.filter(({ role }) => role === 'motion');
  const rig = keyOf([codeVersion(), content, settingsIn(options, SETTINGS.rig)]);
  const character = keyOf([rig, motions, settingsIn(options, SETTINGS.character)]);
  return { mesh: `${rig}.mesh`, rig: `${rig}.rig`, character: `${character}.character`, audit: `${character}.audit` };
}

/** A cache of steps in a folder, which also tells those that it has not had to run. */
function stepCache(folder: string, keys: Record<Step, string>): Required<CacheOptions> & { reused(): Step[] } {
  const [asked, ran] = [new Set<Step>(), new Set<Step>()];
  return {
    cache: (step, run) => {
      asked.add(step);
      return cached(join(folder, keys[step]), keys[step], () => {
        ran.add(step);
        return run();
      });
    },
    reused: () => [...asked].filter((step) => !ran.has(step)),
  };
}

/** A T-pose is asked of the humanoids in a library. Which those are is known only once each has its rig. */
async function packageFor(plan: Plan, options: MakeFileOptions & CacheOptions): Promise<Package> {
  try {
    return await carryOut(plan, options);
  } catch (error) {
    if (!causesOf(error).some((cause) => cause instanceof NoTPose)) throw error;
    const warnings = [...plan.warnings, 'only a humanoid has a T-pose, so it rests as it was modelled'];
    return carryOut({ ...plan, warnings }, { ...options, rest: undefined });
  }
}

function summaryOf({ manifest, audit }: Package): Summary {
  const { bodyPlan, height, triangles, clips, warnings } = manifest;
  const fault = worstFirst(audit.faults).at(0);
  const worst = fault && { message: fault.message, severity: severityOfFault(fault) };
  return { bodyPlan, height, triangles, clips: clips.length, faults: audit.faults.length, worst, warnings };
}

export async function buildOrder(order: Order, own: ThreadOptions & ProgressOptions): Promise<Success> {
  const { input, isPrompt, output, name, force } = order;
  await checkUnnested(output, name);
  const [plan, options] = await runStage('read', own, () => planFor(order, own));
  const [folder, content] = [join(output, name), contentOf(order, plan)];
  const keys = stepKeys(content, plan.origin, options);
  const source = { place: isPrompt ? input : pathFrom(folder, input), content };
  const wanted = { source, key: keyOf([keys.audit, plan.origin.inputs]) };
  const { current } = await standingOf(folder, wanted, force);
  if (current) return { state: 'kept', summary: current.summary, reused: [] };

  const { cache, reused } = stepCache(join(output, STATE_FOLDER), keys);
  const made = await packageFor(plan, { ...options, cache });
  const files = new Map(made.files).set(THUMBNAIL_PATH, await thumbnailOf(made.character, nodeCodecs));
  const built = { ...wanted, summary: summaryOf(made), cached: Object.values(keys) };
  const isNew = await runStage('write', own, () => deliver(folder, files, built, force));
  return { state: isNew ? 'built' : 'kept', summary: built.summary, reused: reused() };
}
