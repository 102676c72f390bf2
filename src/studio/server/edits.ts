// Edits arrive in the latest model's space and are kept in the source's, which no change of stance or height moves.
import * as z from 'zod/mini';
import { checkDescription } from '../../generate/description/file.js';
import type { Description } from '../../generate/description/shape.js';
import * as mat4 from '../../math/mat4.js';
import * as vec3 from '../../math/vec3.js';
import { BODY_PLANS } from '../../model/body.js';
import { InputError } from '../../model/errors.js';
import { withArticle } from '../../model/words.js';
import { checked, keyOf } from '../../node/stored.js';
import { mapPoints } from '../../rig/humanoid/joints.js';
import { checkMarkers, type Markers } from '../../rig/markers.js';
import { AXES, nearestAxis } from '../../rig/stance/axes.js';
import { findScale } from '../../rig/stance/scale.js';
import type { Stroke } from '../../rig/weights/paint.js';
import { latestModel, MARKERS, POINT, type Project, STROKE, type StoredEdits } from './project.js';
import { Refusal } from './refusal.js';

export const MOST_NAME_LENGTH = 100;
/** Finer than a 32-bit float, and coarse enough that a point comes back from the page as it went. */
const DIGITS = 9;

const PATCH = z.strictObject({
  name: z.optional(z.string().check(z.trim(), z.minLength(1), z.maxLength(MOST_NAME_LENGTH))),
  markers: z.nullish(MARKERS),
  body: z.nullish(z.enum(BODY_PLANS)),
  stance: z.nullish(z.object({ up: POINT, forward: POINT })),
  height: z.nullish(z.number()),
  strokes: z.nullish(z.array(STROKE)),
  description: z.optional(z.unknown()),
  betas: z.optional(z.array(z.number())),
});

export type Patch = z.infer<typeof PATCH>;

export function checkPatch(json: unknown): Patch {
  return checked(PATCH, json, 'the change');
}

function movedPoint(matrix: mat4.Mat4, point: vec3.Vec3): vec3.Vec3 {
  const [x, y, z] = mat4.transformPoint(matrix, point).map((value) => Number(value.toFixed(DIGITS)));
  return [x, y, z];
}

export function movedMarkers(markers: Markers, matrix: mat4.Mat4): Markers {
  return mapPoints(markers, (point) => movedPoint(matrix, point));
}

export function movedStrokes(strokes: readonly Stroke[], matrix: mat4.Mat4): Stroke[] {
  const scale = vec3.length(mat4.column(matrix, 0));
  return strokes.map((stroke) => ({
    ...stroke,
    points: stroke.points.map((point) => movedPoint(matrix, point)),
    radius: Number((stroke.radius * scale).toPrecision(DIGITS)),
  }));
}

function toSource(project: Project): mat4.Mat4 {
  const model = latestModel(project);
  if (!model) throw new Refusal(409, 'it has no model to correct yet; wait for its first build');
  return mat4.invert(model.toModel);
}

function axesOf(stance: NonNullable<Patch['stance']>, matrix: mat4.Mat4): StoredEdits['axes'] {
  const [up, forward] = [stance.up, stance.forward].map((axis) => nearestAxis(mat4.transformVector(matrix, axis)));
  if (!vec3.length(stance.up) || !vec3.length(stance.forward) || vec3.dot(AXES[up], AXES[forward]) !== 0)
    throw new InputError('up and forward must be two directions at right angles');
  return { up, forward };
}

/** What decides where a sculpted body's joints lie. */
function figureKey(description?: Description): string {
  const { who, age, build, seed } = description ?? {};
  return keyOf([who?.animal, who?.gender, age, build, seed]);
}

/** Other edits in the place of the present ones. What has been painted on the same body in the meantime stays. */
export function restoredEdits(other: StoredEdits, present: StoredEdits): StoredEdits {
  return figureKey(other.description) === figureKey(present.description)
    ? { ...other, strokes: present.strokes }
    : other;
}

/** Corrections of one body would spoil another, but they outlast a change of clothes. */
function redescribed({ edits }: Project, json: unknown): StoredEdits {
  if (!edits.description) throw new InputError('only a character that was made from words has a description');
  const description = checkDescription(json);
  const isSameBody = figureKey(description) === figureKey(edits.description);
  return isSameBody ? { ...edits, description, height: undefined } : { description, strokes: [] };
}

/** A project's edits after a change. What could never be built is refused here. */
export function editsAfter(project: Project, patch: Patch): StoredEdits {
  const { markers, body, stance, height, strokes, description, betas } = patch;
  const edits = description === undefined ? { ...project.edits } : redescribed(project, description);
  if (betas && project.kind !== 'smpl') throw new InputError('only an SMPL model has shape coefficients');
  if (betas) edits.betas = betas;
  if (typeof height === 'number' && edits.description) checkDescription({ ...edits.description, height });
  if (typeof height === 'number') findScale(1, height);
  if (height !== undefined) edits.height = height ?? undefined;
  if (body !== undefined) edits.body = body ?? undefined;
  if (stance !== undefined) edits.axes = stance ? axesOf(stance, toSource(project)) : undefined;
  if (strokes !== undefined) edits.strokes = strokes?.length ? movedStrokes(strokes, toSource(project)) : [];
  if (markers === undefined) return edits;
  if (!markers || !Object.keys(markers).length) return { ...edits, markers: undefined };
  if (edits.body && edits.body !== 'humanoid')
    throw new InputError(`markers pin a humanoid's joints, and cannot be used on ${withArticle(edits.body)}`);
  return { ...edits, markers: movedMarkers(checkMarkers(markers), toSource(project)) };
}

/** With the height that it is built at. */
export function descriptionOf({ description, height }: StoredEdits): Description | undefined {
  return description && { ...description, height: height ?? description.height };
}
