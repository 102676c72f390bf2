// What a user can ask of a workspace, and what follows when a job delivers, fails or is cancelled.
import { EventEmitter } from 'node:events';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { checkKeyedClip } from '../../formats/motion/keyed.js';
import { checkScene } from '../../formats/scene-file.js';
import { InputError } from '../../model/errors.js';
import { withArticle } from '../../model/words.js';
import { rename } from '../../node/rename.js';
import { keyOf, removeScrap } from '../../node/stored.js';
import { jsonBytes } from '../../pipeline/json.js';
import type { Download, PuppetSettings, StudioState } from '../api.js';
import { Characters, writeUploads } from './characters.js';
import { Documents } from './documents.js';
import { editsAfter, type Patch, restoredEdits } from './edits.js';
import { MOST_UPLOAD_BYTES } from './guards.js';
import { isQuick, type Job, type Request } from './job.js';
import {
  downloadKey,
  hasDownload,
  isAudited,
  latestModel,
  type Project,
  recipeKey,
  rigKey,
  type StoredEdits,
  type StoredMotion,
} from './project.js';
import { type Foreman, Queue } from './queue.js';
import { notFound, Refusal } from './refusal.js';
import { keyedMotion, type NewMotion, type NewSource } from './uploads.js';
import { VmcSender } from './vmc.js';
import type { Product } from './work/order.js';
import { idsIn, newId, type Workspace } from './workspace.js';

const NO_MODEL = 'it has no model, because its build did not finish; retry that first';

export class Studio implements Foreman {
  readonly characters: Characters;
  readonly clips: Documents;
  readonly scenes: Documents;
  /** Emits `change` whenever the state may have changed. */
  readonly events = new EventEmitter().setMaxListeners(0);
  readonly vmc = new VmcSender();
  private readonly queue: Queue;
  private turn: Promise<unknown> = Promise.resolve();
  private isClosed = false;

  constructor(
    readonly workspace: Workspace,
    private readonly puppet?: PuppetSettings,
  ) {
    this.characters = new Characters(workspace);
    this.clips = new Documents(workspace, 'clip', checkKeyedClip);
    this.scenes = new Documents(workspace, 'scene', checkScene);
    this.queue = new Queue(workspace, this);
  }

  /** Every change of the workspace goes through here, so none sees another half done. */
  inTurn<Result>(change: () => Promise<Result>): Promise<Result> {
    const result = this.turn.then(change).finally(async () => {
      if (!this.isClosed) await this.queue.advance();
      this.events.emit('change');
    });
    this.turn = result.catch(() => undefined);
    return result;
  }

  open(): Promise<void> {
    return this.inTurn(async () => {
      await this.workspace.sweep();
      await Promise.all([this.characters.load(), this.queue.load(), this.clips.scan(), this.scenes.scan()]);
      const listed = this.characters.entries().map(({ id }) => id);
      for (const { id, character } of this.queue.all()) if (!listed.includes(character)) await this.queue.forget(id);
      for (const id of this.characters.ids) {
        await this.discardStrayMotions(id);
        const isLeftOff = this.queue.of(id).some(({ kind, state }) => kind === 'build' && state !== 'done');
        if (!isLeftOff && !isAudited(this.characters.get(id))) await this.rebuild(id);
      }
    });
  }

  /** Jobs that were running start again when it is next opened. */
  close(): Promise<void> {
    this.isClosed = true;
    this.vmc.close();
    return this.inTurn(() => this.queue.haltAll());
  }

  get isBusy(): boolean {
    return this.queue.isBusy;
  }

  rescan(): Promise<unknown> {
    return this.inTurn(() => Promise.all([this.clips.scan(), this.scenes.scan()]));
  }

  state(): StudioState {
    return {
      workspace: this.workspace.root,
      mostUploadBytes: MOST_UPLOAD_BYTES,
      puppet: this.puppet,
      characters: this.characters.entries(),
      jobs: this.queue.entries((id) => this.characters.find(id)),
      clips: this.clips.entries(),
      scenes: this.scenes.entries(),
    };
  }

  async create({ project, files }: NewSource): Promise<{ id: string; job: string }> {
    const staged = await this.characters.stage(project, files);
    return this.inTurn(async () => {
      const id = newId();
      await this.characters.add(id, project, staged);
      return { id, job: await this.rebuild(id) };
    });
  }

  edit(id: string, patch: Patch): Promise<{ job?: string }> {
    return this.inTurn(async () => {
      const project = this.characters.get(id);
      const { name = project.name, ...changes } = patch;
      const edits = editsAfter(project, patch);
      await this.characters.update(id, { name, edits });
      if (name !== project.name) await this.haltDownloads(id);
      const isIdle = keyOf(edits) === keyOf(project.edits) && isAudited(project);
      if (isIdle || !Object.keys(changes).length) return {};
      const isPaint = rigKey(edits) === rigKey(project.edits) && keyOf(edits) !== keyOf(project.edits);
      const painting = isPaint ? await this.touchUp({ character: id, kind: 'paint' }) : undefined;
      const build = await this.rebuild(id);
      return { job: painting ?? build };
    });
  }

  build(id: string): Promise<{ job: string }> {
    return this.inTurn(async () => {
      this.characters.get(id);
      return { job: await this.rebuild(id) };
    });
  }

  remove(id: string): Promise<void> {
    return this.inTurn(async () => {
      for (const job of this.queue.of(id)) await this.queue.halt(job.id);
      await this.characters.remove(id);
      for (const job of this.queue.of(id)) await this.queue.forget(job.id);
    });
  }

  async addMotions(id: string, added: readonly NewMotion[]): Promise<{ job: string }> {
    const staged = await this.workspace.scratch();
    try {
      for (const { motion, files } of added) await writeUploads(join(staged, motion.id), files);
      return await this.inTurn(async () => {
        if (!latestModel(this.characters.get(id)) && !this.buildOf(id)) throw new Refusal(409, NO_MODEL);
        const motions = added.map(({ motion }) => motion);
        await mkdir(this.characters.path(id, 'motions'), { recursive: true });
        for (const motion of motions)
          await rename(join(staged, motion.id), this.characters.path(id, 'motions', motion.id));
        return { job: await this.queue.add({ character: id, kind: 'animate', motions }) };
      });
    } finally {
      await removeScrap(staged);
    }
  }

  async addKeyedClip(id: string, clipId: string): Promise<{ job: string }> {
    const clip = await this.clips.get(clipId);
    return this.addMotions(id, [keyedMotion(clipId, clip.name ?? clipId, jsonBytes(clip))]);
  }

  removeMotion(id: string, motionId: string): Promise<{ job: string }> {
    return this.inTurn(async () => {
      const { motions } = this.characters.get(id);
      if (!motions.some((motion) => motion.id === motionId)) throw notFound('motion');
      await this.characters.update(id, { motions: motions.filter((motion) => motion.id !== motionId) });
      const [quick, build] = [await this.touchUp({ character: id, kind: 'animate' }), await this.rebuild(id)];
      await this.discardStrayMotions(id);
      return { job: quick ?? build };
    });
  }

  download(id: string, download: Download): Promise<{ job?: string }> {
    return this.inTurn(async () => {
      const project = this.characters.get(id);
      if (hasDownload(project, download)) return {};
      const plan = latestModel(project)?.body.plan;
      if (!plan && !this.buildOf(id)) throw new Refusal(409, NO_MODEL);
      if (plan && plan !== 'humanoid' && (download === 'vrm' || download === 'smpl24'))
        throw new InputError(`only a humanoid can be downloaded so, and this is ${withArticle(plan)}`);
      const earlier = this.queue.of(id).filter((job) => job.download === download);
      const waiting = earlier.find(({ state }) => state === 'queued');
      if (waiting) return { job: waiting.id };
      for (const job of earlier) await this.queue.forget(job.id);
      return { job: await this.queue.add({ character: id, kind: 'download', download }) };
    });
  }

  /** Cancels a job, or forgets one that has ended. */
  dismiss(jobId: string): Promise<void> {
    return this.inTurn(async () => {
      if (await this.queue.discardDamaged(jobId)) return;
      const job = this.queue.get(jobId);
      if (job.state === 'queued' && this.characters.find(job.character)) return this.abandon(job, 'cancelled');
      await this.queue.forget(jobId);
      await this.discardStrayMotions(job.character);
    });
  }

  retry(jobId: string): Promise<{ job: string }> {
    return this.inTurn(async () => {
      const job = this.queue.get(jobId);
      const { character, kind, state, edits, motions } = job;
      const project = this.characters.get(character);
      if (state !== 'failed' && state !== 'cancelled')
        throw new Refusal(409, 'only a failed or cancelled job can be retried');
      if (motions && state === 'failed') throw new Refusal(409, 'that motion was refused and not kept; add it again');
      if (kind !== 'build' && !latestModel(project) && !this.buildOf(character)) throw new Refusal(409, NO_MODEL);
      if (kind === 'build') {
        await this.characters.update(character, {
          edits: restoredEdits(edits ?? project.edits, project.edits),
        });
        await this.dropBuilds(character, jobId);
      }
      await this.queue.store({
        ...job,
        state: 'queued',
        error: undefined,
        edits: undefined,
        place: this.queue.nextPlace,
      });
      return { job: jobId };
    });
  }

  /** A long job lets its character's quick ones go first, since they change what it builds. */
  projectFor(job: Job): Project | undefined {
    const project = this.characters.find(job.character);
    const hasModel = project && latestModel(project);
    if (isQuick(job)) return hasModel && project;
    const isTouchUpDue = hasModel && this.queue.open(job.character).some(isQuick);
    return isTouchUpDue || (job.kind === 'download' && this.buildOf(job.character)) ? undefined : project;
  }

  folderOf({ character }: Job): string {
    return this.characters.path(character);
  }

  async accept(job: Job, product: Product, given: Project): Promise<void> {
    const { characters, queue } = this;
    const id = job.character;
    if (this.isOvertaken(job, given)) return queue.halt(job.id);
    if (product.type === 'package') return characters.installPackage(id, product.path, recipeKey(given));
    if (product.type === 'download')
      return characters.installDownload(id, product.download, product.path, downloadKey(given));
    const { path, facts, isDraft } = product;
    if (!job.motions) return characters.installModel(id, path, facts, isDraft);
    const motions = [...given.motions, ...job.motions];
    const kept = facts.motions.flatMap((built) => motions.find((motion) => motion.id === built.id) ?? []);
    await characters.installModel(id, path, facts, isDraft, { motions: kept });
    await this.rebuild(id);
    await this.discardStrayMotions(id, job);
  }

  async failed(job: Job, error: string, given: Project): Promise<void> {
    await (this.isClosed || this.isOvertaken(job, given)
      ? this.queue.halt(job.id)
      : this.abandon(job, 'failed', error));
  }

  /** Whether the model or the motions that a quick job started from have been replaced. It then starts again. */
  private isOvertaken(job: Job, given: Project): boolean {
    const basis = (project: Project): string => keyOf([project.modelRevision, !project.draft, project.motions]);
    return isQuick(job) && basis(this.characters.get(job.character)) !== basis(given);
  }

  /** A build that ends early takes its edits with it, so that the character is as it last was whole. */
  private async abandon(job: Job, state: 'failed' | 'cancelled', error?: string): Promise<void> {
    const id = job.character;
    const tried: StoredEdits | undefined = job.kind === 'build' ? this.characters.get(id).edits : undefined;
    await this.queue.end(job, { state, error, edits: tried });
    await this.discardStrayMotions(id);
    if (!tried) return;
    await this.characters.revert(id);
    const project = this.characters.get(id);
    if (!latestModel(project))
      for (const waiting of this.queue.open(id))
        await this.abandon(waiting, state, state === 'failed' ? NO_MODEL : undefined);
    // The edit may have displaced a sound build that had not finished.
    if (state === 'failed' && rigKey(project.edits) !== rigKey(tried) && !isAudited(project))
      await this.queue.add({ character: id, kind: 'build' });
  }

  private buildOf(id: string): Job | undefined {
    return this.queue.open(id).find(({ kind }) => kind === 'build');
  }

  /** A new build in the place of any other, so that an edit costs a character nothing of its turn. */
  private async rebuild(id: string): Promise<string> {
    const job = await this.queue.add({ character: id, kind: 'build' }, this.buildOf(id)?.place);
    await this.dropBuilds(id, job);
    return job;
  }

  private async dropBuilds(id: string, kept: string): Promise<void> {
    for (const job of this.queue.of(id)) if (job.kind === 'build' && job.id !== kept) await this.queue.forget(job.id);
    await this.haltDownloads(id);
  }

  /** They start again from what the character now is. */
  private async haltDownloads(id: string): Promise<void> {
    for (const job of this.queue.open(id)) if (job.kind === 'download') await this.queue.halt(job.id);
  }

  /** A quick job in the place of any other like it. None for a character that has no model to touch up. */
  private async touchUp(request: Request): Promise<string | undefined> {
    if (!latestModel(this.characters.get(request.character))) return undefined;
    for (const job of this.queue.of(request.character))
      if (job.kind === request.kind && !job.motions) await this.queue.forget(job.id);
    return this.queue.add(request);
  }

  /** Moves to the trash those that neither the project has, nor a job that may yet add them. */
  private async discardStrayMotions(id: string, delivered?: Job): Promise<void> {
    const project = this.characters.find(id);
    if (!project) return;
    const offered = (job: Job): StoredMotion[] =>
      job.id !== delivered?.id && (job.state === 'queued' || job.state === 'cancelled') ? (job.motions ?? []) : [];
    const kept = [...project.motions, ...this.queue.of(id).flatMap(offered)].map((motion) => motion.id);
    for (const name of await idsIn(this.characters.path(id, 'motions')))
      if (!kept.includes(name)) await this.workspace.discard(this.characters.path(id, 'motions', name));
  }
}
