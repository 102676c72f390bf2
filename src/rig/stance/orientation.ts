import { exactPlane } from '../../geometry/mirror-fit.js';
import { type MirrorPlane, SymmetryProbe } from '../../geometry/symmetry.js';
import { boundsOf } from '../../math/bounds.js';
import * as mat4 from '../../math/mat4.js';
import * as quat from '../../math/quat.js';
import { DEGREE, minBy, range, sum } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { InputError } from '../../model/errors.js';
import type { Surface } from '../../model/mesh.js';
import { movedSurface } from '../../model/transform.js';
import { buildBodyField } from '../body-field.js';
import { fitHumanoid } from '../humanoid/fit.js';
import { AXES, type Axis, nearestAxis } from './axes.js';
import { forwardScore, uprightScore } from './evidence.js';

export interface AxisOptions {
  /** The file's axis that points from feet to head. Found from the shape by default. */
  up?: Axis;
  /** The file's axis that the body faces. Found from the shape by default. */
  forward?: Axis;
}

/** How a body lies in its file's own coordinates. */
export interface Orientation {
  up: Vec3;
  forward: Vec3;
  /** A point of the plane between the body's two sides. */
  middle: Vec3;
  /** From 0 to 1. */
  upConfidence: number;
  forwardConfidence: number;
}

export type Frame = Pick<Orientation, 'up' | 'forward' | 'middle'>;

interface Candidate {
  up: Vec3;
  plane: MirrorPlane;
}

/** Cells along the body for telling which way is up. */
const GLANCE_RESOLUTION = 88;
/** A plane within this of the best symmetry may still be the one between the sides: a T-pose is also flat. */
const SYMMETRY_MARGIN = 0.12;
const SYMMETRY_WORTH = 20;
/** A plane off the axes must beat them by this much. */
export const YAW_MARGIN = 0.04;
const YAW_STEP = 6 * DEGREE;
/** In log odds: files are mostly Y up, else Z up, and mostly face +Z or, with Z up, -Y. */
const USUAL_UP: Partial<Record<Axis, number>> = { '+Y': 1.5, '+Z': 1 };
const USUAL_FORWARD = 1;

/** Turns a body upright, to face +Z, with its middle on X = 0 and its lowest point on Y = 0. */
export function uprightMatrix({ positions }: Surface, { up, forward, middle }: Frame): mat4.Mat4 {
  const turn = mat4.invert(mat4.fromColumns(vec3.cross(up, forward), up, forward, middle));
  const { min, max } = boundsOf(mat4.transformAll(turn, positions));
  return mat4.multiply(mat4.compose([0, -min[1], -(min[2] + max[2]) / 2]), turn);
}

/** The best upright plane for a body that was left turned at any angle about `up`. */
export function yawedPlane(probe: SymmetryProbe, up: Vec3): MirrorPlane {
  const normalAt = (yaw: number): Vec3 => quat.rotate(quat.fromAxisAngle(up, yaw), vec3.perpendicular(up));
  const best = (yaws: number[]): number => minBy(yaws, (yaw) => -probe.planeFacing(normalAt(yaw), true).score) ?? 0;
  const rough = best(range(Math.round(Math.PI / YAW_STEP)).map((step) => step * YAW_STEP));
  return probe.planeFacing(normalAt(best(range(13).map((step) => rough + ((step - 6) * YAW_STEP) / 12))));
}

export function checkAxes({ up, forward }: AxisOptions): void {
  if (up && forward && up[1] === forward[1])
    throw new InputError(`up (${up}) and forward (${forward}) lie on one axis; give them different ones`);
}

function candidatesOf(surface: Surface, { up, forward }: AxisOptions): Candidate[] {
  checkAxes({ up, forward });
  const probe = new SymmetryProbe(surface);
  const across = (a: Vec3, b: Vec3): boolean => Math.abs(vec3.dot(a, b)) < 1e-6;
  const ups = (up ? [AXES[up]] : Object.values(AXES)).filter((axis) => !forward || across(axis, AXES[forward]));
  const planes = [vec3.X, vec3.Y, vec3.Z]
    .filter((normal) => !forward || across(normal, AXES[forward]))
    .map((normal) => probe.planeFacing(normal));
  const square = ups.flatMap((axis) =>
    planes.filter(({ normal }) => across(normal, axis)).map((plane) => ({ up: axis, plane })),
  );
  const bestOf = (candidates: Candidate[]): number => Math.max(...candidates.map(({ plane }) => plane.score));
  const turnable = forward || bestOf(square) > 1 - YAW_MARGIN ? [] : up ? ups : [vec3.Y, vec3.Z];
  const yawed = turnable
    .map((axis) => ({ up: axis, plane: yawedPlane(probe, axis) }))
    .filter(({ plane }) => plane.score > bestOf(square) + YAW_MARGIN);
  const all = [...square, ...yawed];
  return all.filter(({ plane }) => plane.score > bestOf(all) - SYMMETRY_MARGIN);
}

/** A body that stands on `up` with a plane between its sides. It faces this way or the opposite one. */
export function frameOf(up: Vec3, { normal, offset }: MirrorPlane): Frame {
  return { up, forward: vec3.cross(normal, up), middle: vec3.scale(normal, offset) };
}

/** The same on the surface's exact plane, unless an option has fixed the front and that plane is turned from it. */
export function exactFrame(surface: Surface, up: Vec3, plane: MirrorPlane, { forward }: AxisOptions): Frame {
  const exact = exactPlane(surface, plane, up);
  return frameOf(up, forward && vec3.dot(exact.normal, AXES[forward]) !== 0 ? plane : exact);
}

export function usualForward(up: Vec3): Vec3 {
  return nearestAxis(up) === '+Z' ? AXES['-Y'] : AXES['+Z'];
}

/**
 * Finds up and front from the shape. Each way that the body could stand about a plane of symmetry gets a quick
 * skeleton, and the one that most looks like a person wins. Undefined if none has arms.
 */
export function findOrientation(surface: Surface, options: AxisOptions = {}): Orientation | undefined {
  const tried = candidatesOf(surface, options).flatMap(({ up, plane }) => {
    const frame = frameOf(up, plane);
    const upright = movedSurface(surface, uprightMatrix(surface, frame));
    const fit = fitHumanoid(buildBodyField(upright, GLANCE_RESOLUTION));
    if (!fit) return [];
    const score = uprightScore(fit) + SYMMETRY_WORTH * plane.score + (USUAL_UP[nearestAxis(up)] ?? 0);
    return [{ frame, plane, score, ahead: forwardScore(fit, upright) }];
  });
  const best = minBy(tried, ({ score }) => -score);
  if (!best) return undefined;
  const { up, forward, middle } = exactFrame(surface, best.frame.up, best.plane, options);
  const odds = (rivals: typeof tried): number => sum(rivals.map(({ score }) => Math.exp(score - best.score)));
  const sameUp = tried.filter(({ frame }) => vec3.dot(frame.up, up) > 0.5);
  const ahead = options.forward
    ? Infinity * vec3.dot(forward, AXES[options.forward])
    : best.ahead + USUAL_FORWARD * vec3.dot(forward, usualForward(up));
  const sameAxis = sameUp.filter(({ frame }) => Math.abs(vec3.dot(frame.forward, forward)) > 0.9);
  return {
    up,
    forward: vec3.scale(forward, ahead < 0 ? -1 : 1),
    middle,
    upConfidence: odds(sameUp) / odds(tried),
    forwardConfidence: odds(sameAxis) / odds(sameUp) / (1 + Math.exp(-Math.abs(ahead))),
  };
}
