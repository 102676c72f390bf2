// project.json: what a character is made from, what its user has changed, and what has been built of that.
import * as z from 'zod/mini';
import { DESCRIPTION_SHAPE } from '../../generate/description/shape.js';
import { BODY_PLANS, type BodyMap } from '../../model/body.js';
import { TARGETS } from '../../model/engines.js';
import type { Collider } from '../../model/spring.js';
import { keyOf, versioned } from '../../node/stored.js';
import type { Corrective } from '../../rig/correctives.js';
import { AXIS_NAMES } from '../../rig/stance/axes.js';
import { BRUSHES } from '../../rig/weights/paint.js';
import type { Download } from '../api.js';

export const PROJECT_VERSION = 1;
export const DOWNLOADS: readonly Download[] = ['plain', ...TARGETS, 'vrm', 'smpl24'];

/** The files that each of a character's models has. The last is there only if it has strokes. */
export const MODEL_FILES = { model: 'model.glb', thumbnail: 'thumbnail.png', unpainted: 'unpainted.glb' } as const;

export const POINT = z.readonly(z.tuple([z.number(), z.number(), z.number()]));
export const MARKERS = z.record(z.string(), POINT);
export const STROKE = z.object({
  brush: z.enum(BRUSHES),
  bone: z.string(),
  points: z.array(POINT),
  radius: z.number().check(z.gt(0)),
  strength: z.number().check(z.gte(0), z.lte(1)),
});

/** One step of a path, which therefore cannot lead out of its folder. */
export const ID = z.string().check(z.regex(/^[^./\\\0][^/\\\0]*$/));
const FILE = z.string().check(z.refine((path) => path.split('/').every((step) => ID.safeParse(step).success)));

/** Points and axes are in the source's space. For a generated mesh its height is 1 there. */
export const STORED_EDITS = z.object({
  description: z.optional(DESCRIPTION_SHAPE),
  betas: z.optional(z.array(z.number())),
  markers: z.optional(MARKERS),
  body: z.optional(z.enum(BODY_PLANS)),
  axes: z.optional(z.object({ up: z.enum(AXIS_NAMES), forward: z.enum(AXIS_NAMES) })),
  height: z.optional(z.number()),
  strokes: z.array(STROKE),
});

/** The files in a folder. The first is the one to read, and it may refer to the others. */
const FILES = z.array(FILE);

export const STORED_MOTION = z.object({
  id: ID,
  name: z.string(),
  files: FILES.check(z.minLength(1)),
  /** The id of the keyed clip that it is a copy of. */
  keyed: z.optional(z.string()),
});

/** What only the page reads is checked no further than that it is an object. */
const opaque = <Data>(): z.ZodMiniType<Data> => z.custom<Data>((value) => typeof value === 'object' && value !== null);

const MODEL = z.object({
  /** Those that are in it. */
  edits: STORED_EDITS,
  motions: z.array(z.object({ id: ID, clips: z.array(z.string()) })),
  /** From the source's space, in columns. */
  toModel: z.array(z.number()).check(z.length(16)),
  /** Of model.glb. */
  sha256: z.string(),
  clips: z.array(z.string()),
  body: opaque<BodyMap>(),
  height: z.number(),
  triangles: z.int(),
  keptRig: z.boolean(),
  joints: z.optional(MARKERS),
  shapes: z.record(z.string(), z.array(z.string())),
  colliders: z.array(opaque<Collider>()),
  correctives: z.array(opaque<Corrective>()),
  warnings: z.array(z.string()),
});

const PROJECT = z.object({
  format: z.literal('rigwright-project'),
  version: z.literal(PROJECT_VERSION),
  name: z.string(),
  kind: z.enum(['mesh', 'picture', 'words', 'block', 'smpl']),
  created: z.string(),
  /** In source/. A mesh with none is the sample knight. */
  files: FILES,
  edits: STORED_EDITS,
  motions: z.array(STORED_MOTION),
  /** Of model.dynamics. */
  dynamics: z.optional(z.object({ name: z.string(), sha256: z.string() })),
  revision: z.int(),
  modelRevision: z.int(),
  /** The last whole model, and a first look at the next. */
  model: z.optional(MODEL),
  draft: z.optional(MODEL),
  /** The keys of what package/ and each download were made from. */
  package: z.optional(z.string()),
  downloads: z.partialRecord(z.enum(DOWNLOADS), z.string()),
});

export type Project = z.infer<typeof PROJECT>;
export type StoredEdits = z.infer<typeof STORED_EDITS>;
export type StoredMotion = z.infer<typeof STORED_MOTION>;
export type ModelFacts = z.infer<typeof MODEL>;

export const checkProject = versioned(PROJECT, PROJECT_VERSION);

export function newProject(given: Pick<Project, 'name' | 'kind' | 'files'>, edits: Partial<StoredEdits> = {}): Project {
  return {
    format: 'rigwright-project',
    version: PROJECT_VERSION,
    ...given,
    created: new Date().toISOString(),
    edits: { ...edits, strokes: [] },
    motions: [],
    revision: 0,
    modelRevision: 0,
    downloads: {},
  };
}

export function latestModel({ draft, model }: Project): ModelFacts | undefined {
  return draft ?? model;
}

/** Inside the character's folder. */
export function latestFolder({ draft }: Project): string {
  return draft ? 'draft' : '.';
}

/** Of all that decides a character's skeleton and its weights before any stroke. */
export function rigKey(edits: StoredEdits): string {
  return keyOf({ ...edits, strokes: undefined });
}

/** Of all that decides a model: one that a project asks for, or one that was built. */
export function recipeKey({ edits, motions }: Pick<Project | ModelFacts, 'edits' | 'motions'>): string {
  return keyOf([edits, motions.map(({ id }) => id)]);
}

/** A download also holds the character's name. */
export function downloadKey(project: Project): string {
  return keyOf([recipeKey(project), project.name]);
}

export function isCurrent(project: Project): boolean {
  return !project.draft && !!project.model && recipeKey(project.model) === recipeKey(project);
}

export function isAudited(project: Project): boolean {
  return isCurrent(project) && project.package === recipeKey(project);
}

export function hasDownload(project: Project, download: Download): boolean {
  return project.downloads[download] === downloadKey(project);
}

export function downloadExtension(download: Download): string {
  return download === 'vrm' ? '.vrm' : download === 'smpl24' ? '.glb' : '.zip';
}

/** A character's name as any system allows it for a file. */
export function fileStemOf({ name }: Pick<Project, 'name'>): string {
  const words = name.normalize().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ['character'];
  return words.join('-').toLowerCase();
}
