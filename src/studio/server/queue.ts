// The jobs of a workspace: their files, their turns and their processes.
import { rm } from 'node:fs/promises';
import { sep } from 'node:path';
import { messageOf } from '../../model/errors.js';
import { Child } from '../../node/child.js';
import { keyOf, readStored, removeScrap, writeStored } from '../../node/stored.js';
import type { JobEntry } from '../api.js';
import { checkJob, isQuick, JOB_VERSION, type Job, type Request } from './job.js';
import type { Project } from './project.js';
import { notFound } from './refusal.js';
import { Clock, courseOf, Times } from './times.js';
import type { Order, Product, Report } from './work/order.js';
import { idsIn, newId, type Workspace } from './workspace.js';

/** What the queue asks of the one who gives it jobs. */
export interface Foreman {
  /** Undefined while a job must wait for something other than its turn. */
  projectFor(job: Job): Project | undefined;
  folderOf(job: Job): string;
  /** `given` is the project as the job was given it. */
  accept(job: Job, product: Product, given: Project): Promise<void>;
  failed(job: Job, error: string, given: Project): Promise<void>;
  /** Runs one change of the workspace after all earlier ones. */
  inTurn(change: () => Promise<void>): Promise<void>;
}

interface Run {
  child: Child<Order, Report>;
  clock: Clock;
  scratch: string;
  given: Project;
}

const ENTRY = new URL('./work/main.js', import.meta.url);
/** The records of finished jobs are kept only for a page that is waiting to hear of them. */
const MOST_DONE = 20;

export class Queue {
  private readonly jobs = new Map<string, Job>();
  private readonly damaged = new Map<string, string>();
  private readonly runs = new Map<string, Run>();
  private readonly times: Times;

  constructor(
    private readonly workspace: Workspace,
    private readonly foreman: Foreman,
  ) {
    this.times = new Times(workspace.path('cache', 'times.json'));
  }

  private path(id: string): string {
    return this.workspace.path('jobs', `${id}.json`);
  }

  async load(): Promise<void> {
    await this.times.load();
    for (const id of await idsIn(this.workspace.path('jobs'), '.json')) {
      const stored = await readStored(this.path(id), checkJob);
      if (stored?.data) this.jobs.set(id, { ...stored.data, id });
      else if (stored) this.damaged.set(id, stored.problem);
    }
  }

  get isBusy(): boolean {
    return this.runs.size > 0;
  }

  /** In their turns. */
  all(): Job[] {
    return [...this.jobs.values()].sort((one, other) => one.place - other.place);
  }

  of(character: string): Job[] {
    return this.all().filter((job) => job.character === character);
  }

  /** Those of a character that are waiting or running. */
  open(character: string): Job[] {
    return this.of(character).filter(({ state }) => state === 'queued');
  }

  get(id: string): Job {
    const job = this.jobs.get(id);
    if (!job) throw notFound('job');
    return job;
  }

  get nextPlace(): number {
    return (this.all().at(-1)?.place ?? 0) + 1;
  }

  async add(request: Request, place = this.nextPlace): Promise<string> {
    const id = newId();
    await this.store({ format: 'rigwright-job', version: JOB_VERSION, id, place, state: 'queued', ...request });
    return id;
  }

  async store(job: Job): Promise<void> {
    await writeStored(this.path(job.id), { ...job, id: undefined });
    this.jobs.set(job.id, job);
  }

  /** Ends a job's process, if it has one. Unless its state is changed, it then starts again in its turn. */
  async halt(id: string): Promise<void> {
    const run = this.runs.get(id);
    if (!run) return;
    this.runs.delete(id);
    await run.child.stop();
    await removeScrap(run.scratch);
  }

  async haltAll(): Promise<void> {
    await Promise.all([...this.runs.keys()].map((id) => this.halt(id)));
  }

  /** It has ended even if the disk cannot record that; it would otherwise run for ever. */
  async end(job: Job, ending: Pick<Job, 'state' | 'error' | 'edits'>): Promise<void> {
    await this.halt(job.id);
    this.jobs.set(job.id, { ...job, ...ending });
    await this.store(this.get(job.id));
    const done = this.all().filter(({ id, state }) => state === 'done' && id !== job.id);
    for (const { id } of done.slice(0, -MOST_DONE)) await this.forget(id);
  }

  async forget(id: string): Promise<void> {
    await this.halt(id);
    await rm(this.path(id), { force: true });
    this.jobs.delete(id);
  }

  /** Whether it was the record of a job that cannot be read. */
  async discardDamaged(id: string): Promise<boolean> {
    if (this.damaged.has(id)) await this.workspace.discard(this.path(id));
    return this.damaged.delete(id);
  }

  /** Starts the first job that is ready in each lane that is free. */
  async advance(): Promise<void> {
    for (const job of this.all()) {
      const isLaneFree = [...this.runs.keys()].every((id) => isQuick(this.get(id)) !== isQuick(job));
      const project = job.state === 'queued' && isLaneFree && this.foreman.projectFor(job);
      if (project) await this.start(job, project).catch((error: unknown) => this.fail(job, messageOf(error), project));
    }
  }

  private async start(job: Job, given: Project): Promise<void> {
    const scratch = await this.workspace.scratch();
    const order: Order = { job, project: given, folder: this.foreman.folderOf(job), scratch };
    const onReport = (report: Report): void => {
      this.foreman.inTurn(() => this.hear(job, child, report)).catch(console.error);
    };
    const child = new Child<Order, Report>(ENTRY, { onReport, onEnd: (error) => onReport({ type: 'failed', error }) });
    child.send(order);
    this.runs.set(job.id, { child, scratch, given, clock: new Clock(this.times, courseOf(job, given)) });
  }

  private async hear(job: Job, child: Run['child'], report: Report): Promise<void> {
    const run = this.runs.get(job.id);
    // What a halted process had already sent is of no use.
    if (run?.child !== child) return;
    if (report.type === 'stage') return run.clock.begin(report.stage);
    if (report.type === 'failed') return this.fail(job, report.error, run.given);
    if (report.type === 'done') {
      await this.end(job, { state: 'done' });
      return run.clock.finish();
    }
    return this.foreman
      .accept(job, report, run.given)
      .catch((error: unknown) => this.fail(job, messageOf(error), run.given));
  }

  private fail(job: Job, error: string, given: Project): Promise<void> {
    return this.foreman.failed(job, error.replaceAll(this.workspace.root + sep, ''), given);
  }

  /** `projectOf` is undefined for a character that cannot be opened. */
  entries(projectOf: (character: string) => Project | undefined): JobEntry[] {
    const readings = new Map(Array.from(this.runs, ([id, { clock }]) => [id, { stage: clock.stage, ...clock.read() }]));
    const waits = { quick: 0, long: 0 };
    const laneOf = (job: Job): keyof typeof waits => (isQuick(job) ? 'quick' : 'long');
    for (const [id, { secondsLeft }] of readings) waits[laneOf(this.get(id))] += secondsLeft;
    const entries = this.all().map((job): JobEntry => {
      const { id, character, download, state, error } = job;
      const entry = { id, character, kind: job.kind === 'paint' ? 'build' : job.kind, download, state, error } as const;
      const [reading, project] = [readings.get(id), projectOf(character)];
      if (reading) return { ...entry, state: 'running', ...reading };
      const holdsEdits = job.edits && project && keyOf(job.edits) !== keyOf(project.edits);
      if (state !== 'queued' || !project) return { ...entry, holdsEdits, share: state === 'done' ? 1 : 0 };
      waits[laneOf(job)] += this.times.total(courseOf(job, project));
      return { ...entry, share: 0, secondsLeft: waits[laneOf(job)] };
    });
    const unread = Array.from(
      this.damaged,
      ([id, error]): JobEntry => ({ id, character: '', kind: 'build', state: 'failed', share: 0, error }),
    );
    return [...unread, ...entries];
  }
}
