// How long each stage takes on this machine, and from that how far a job has come.
import * as z from 'zod/mini';
import { lerp, sum } from '../../math/scalar.js';
import { readStored, versioned, writeStored } from '../../node/stored.js';
import type { Stage } from '../../pipeline/progress.js';
import type { Job } from './job.js';
import { isAudited, latestModel, type Project, rigKey } from './project.js';

const TIMES_VERSION = 1;
const TIMES = z.object({
  version: z.literal(TIMES_VERSION),
  /** By the kind of work, and then by stage. */
  seconds: z.record(z.string(), z.record(z.string(), z.number().check(z.gte(0)))),
});

/** Seconds, in the order in which the stages run. Each lasts until the next begins. */
const FIRST_GUESSES = {
  read: 0.8,
  sculpt: 4,
  picture: 6,
  roles: 0.3,
  skeleton: 1,
  repair: 15,
  weights: 1.5,
  motion: 2.5,
  retarget: 1.5,
  face: 1.5,
  springs: 2,
  audit: 4,
  lods: 0.7,
  export: 2.5,
  review: 6,
  write: 0.4,
} satisfies Partial<Record<Stage, number>>;
const ORDER = Object.keys(FIRST_GUESSES) as Stage[];
/** The share by which a new time moves what is known. */
const LEARNING_RATE = 0.5;
/** A stage that overruns is taken to have this share of its time so far still to go. */
const OVERRUN = 0.15;

/** The stages that a job is expected to have, and the work whose times they share. */
export interface Course {
  work: string;
  stages: Stage[];
}

const SOURCE_STAGES: Record<Project['kind'], Stage[]> = {
  mesh: ['skeleton', 'weights'],
  words: ['sculpt', 'weights'],
  picture: ['picture', 'weights'],
  block: ['roles'],
  smpl: ['roles'],
};

export function courseOf({ kind, download, motions }: Job, project: Project): Course {
  if (kind === 'animate' || kind === 'paint')
    return { work: kind, stages: ['read', motions ? 'retarget' : 'weights', 'write'] };
  const isCopy = download === 'vrm' || download === 'smpl24' || (download === 'plain' && isAudited(project));
  if (isCopy) return { work: download, stages: ['read', 'write'] };
  const model = latestModel(project);
  const isRigged = model && rigKey(model.edits) === rigKey(project.edits);
  const isCreature = model && model.body.plan !== 'humanoid';
  const stages: Stage[] = [
    'read',
    ...(isRigged ? [] : model ? (['weights'] as const) : SOURCE_STAGES[project.kind]),
    'motion',
    ...(project.motions.length ? (['retarget'] as const) : []),
    ...(isCreature ? [] : (['face', 'springs'] as const)),
    ...(['audit', 'lods', 'export', 'review', 'write'] as const),
  ];
  return { work: project.kind, stages };
}

export class Times {
  private seconds: z.infer<typeof TIMES>['seconds'] = {};
  private mayWrite = true;

  constructor(private readonly path: string) {}

  /** A file that cannot be read costs only the first guesses, and is left as it is. */
  async load(): Promise<void> {
    const stored = await readStored(this.path, versioned(TIMES, TIMES_VERSION));
    this.seconds = stored?.data?.seconds ?? {};
    this.mayWrite = !stored?.problem;
  }

  of({ work }: Course, stage: Stage): number {
    return this.seconds[work]?.[stage] ?? (FIRST_GUESSES as Partial<Record<Stage, number>>)[stage] ?? 0;
  }

  total(course: Course): number {
    return sum(course.stages.map((stage) => this.of(course, stage)));
  }

  async learn({ work }: Course, taken: ReadonlyMap<Stage, number>): Promise<void> {
    const known = { ...this.seconds[work] };
    for (const [stage, seconds] of taken)
      known[stage] = Number(lerp(known[stage] ?? seconds, seconds, LEARNING_RATE).toFixed(3));
    this.seconds[work] = known;
    if (this.mayWrite) await writeStored(this.path, { version: TIMES_VERSION, seconds: this.seconds });
  }
}

/** Follows one run of a job. `now` is in seconds. */
export class Clock {
  stage: Stage = 'read';
  private readonly taken = new Map<Stage, number>();
  private since: number;
  private share = 0;

  constructor(
    private readonly times: Times,
    private readonly course: Course,
    private readonly now = (): number => performance.now() / 1000,
  ) {
    this.since = now();
  }

  begin(stage: Stage): void {
    const now = this.now();
    this.taken.set(this.stage, (this.taken.get(this.stage) ?? 0) + now - this.since);
    [this.stage, this.since] = [stage, now];
  }

  /** The share never falls, even when a stage that was not foreseen adds to the time left. */
  read(): { share: number; secondsLeft: number } {
    const { times, course, stage } = this;
    const spent = this.now() - this.since;
    const later = course.stages.filter((each) => ORDER.indexOf(each) > ORDER.indexOf(stage));
    const secondsLeft =
      Math.max(times.of(course, stage) - spent, OVERRUN * spent) + times.total({ ...course, stages: later });
    const past = spent + sum([...this.taken.values()]);
    this.share = Math.max(this.share, past / (past + secondsLeft || 1));
    return { share: this.share, secondsLeft };
  }

  finish(): Promise<void> {
    this.begin(this.stage);
    return this.times.learn(this.course, this.taken);
  }
}
