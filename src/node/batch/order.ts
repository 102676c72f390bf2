// What a builder is asked, and what it answers. Both cross a queue as JSON.
import * as z from 'zod/mini';
import { BODY_PLANS } from '../../model/body.js';
import type { MakeFileOptions } from '../make-options.js';

export const ORDER_VERSION = 1;

/** The options of `make` that a batch takes, by the first step that they change. */
export const SETTINGS = {
  rig: ['body', 'up', 'forward', 'height', 'rerig', 'repair', 'triangles'],
  character: ['style', 'rootMotion', 'face', 'springs', 'correctives', 'target', 'rest', 'motionFps'],
} as const;

export type Settings = Pick<MakeFileOptions, (typeof SETTINGS)[keyof typeof SETTINGS][number]>;

/** The batch's own folder in its output. Games and engines pass over a name that starts with a dot. */
export const STATE_FOLDER = '.batch';

/** Whether a path with forward slashes stays inside the folder that it starts from, on any system. */
export function isInward(path: string): boolean {
  return !/^\w:/.test(path) && path.split(/[\\/]/).every((step) => !['', '.', '..'].includes(step));
}

export const INWARD_PATH = z.string().check(z.refine(isInward));

export const ORDER = z.object({
  version: z.literal(ORDER_VERSION),
  /** The `codeVersion` of the one who asks. */
  rigwright: z.string(),
  /** A file's path, or words. */
  input: z.string(),
  isPrompt: z.boolean(),
  /** The batch's folder, and the package's inside it. */
  output: z.string(),
  name: INWARD_PATH,
  settings: z.custom<Settings>((value) => typeof value === 'object' && value !== null),
  motions: z.optional(z.string()),
  allow: z.array(z.string()),
  force: z.boolean(),
  /** Seconds. */
  timeout: z.number().check(z.gt(0)),
});

export type Order = z.infer<typeof ORDER>;

/** What the table and the gallery say of a package. */
export const SUMMARY = z.object({
  bodyPlan: z.enum(BODY_PLANS),
  height: z.number(),
  triangles: z.number(),
  clips: z.number(),
  faults: z.number(),
  /** The fault that is farthest past its limit, and how many times that limit it is. */
  worst: z.optional(z.object({ message: z.string(), severity: z.number() })),
  warnings: z.array(z.string()),
});

export type Summary = z.infer<typeof SUMMARY>;

export interface Success {
  /** A package is `kept` when it was there already, of the same input, options and version. */
  state: 'built' | 'kept';
  summary: Summary;
  /** The steps that came from the cache. */
  reused: string[];
}

export interface Failure {
  state: 'failed';
  /** A `crash` is a process that ended with no word; a `fault` is Rigwright's own. */
  cause: 'input' | 'disk' | 'time' | 'memory' | 'crash' | 'fault';
  error: string;
  /** Of a fault, for its report. */
  stack?: string;
}

export type Outcome = (Success | Failure) & { seconds: number };

/** A worker's answer to an order that it cannot carry out, and another may. */
export interface Refusal {
  state: 'refused';
  why: string;
}

/** Only the settings among some options, less those that are as good as not given. */
export function settingsIn(
  options: Settings,
  names: readonly (keyof Settings)[] = Object.values(SETTINGS).flat(),
): Settings {
  const usual: Settings = {
    rerig: false,
    rootMotion: false,
    repair: 'auto',
    face: true,
    springs: true,
    correctives: true,
  };
  const given = names.filter((name) => options[name] !== undefined && options[name] !== usual[name]);
  return Object.fromEntries(given.map((name) => [name, options[name]]));
}

/** An order with each of its paths changed. */
export function withPaths(order: Order, moved: (path: string) => string): Order {
  const { input, isPrompt, output, motions, allow } = order;
  return {
    ...order,
    input: isPrompt ? input : moved(input),
    output: moved(output),
    motions: motions === undefined ? undefined : moved(motions),
    allow: allow.map(moved),
  };
}
