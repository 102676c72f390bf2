// Two bones on a hinge, such as a leg or an arm.

import * as quat from './quat.js';
import { clamp } from './scalar.js';
import type { Vec3 } from './vec3.js';
import * as vec3 from './vec3.js';

/** The lengths of two bones joined by a hinge: thigh and shin, or upper arm and forearm. */
export interface ChainLengths {
  upper: number;
  lower: number;
}

/** Unit vectors. The lower bone is the upper one turned right-handedly about the hinge. */
export interface ChainDirections {
  upper: Vec3;
  lower: Vec3;
  hinge: Vec3;
}

/** The distance between a chain's ends at a bend in radians; 0 is straight. */
export function spanAtBend({ upper, lower }: ChainLengths, bend: number): number {
  return Math.sqrt(upper * upper + lower * lower + 2 * upper * lower * Math.cos(bend));
}

/** The cosine of the bend between two sides whose far ends are `span` apart. A side of no length makes no bend. */
function bendCosine(first: number, second: number, span: number): number {
  if (first === 0 || second === 0) return 1;
  return clamp((span * span - first * first - second * second) / (2 * first * second), -1, 1);
}

/** The inverse of `spanAtBend`: straight for a span too long, and folded shut for one too short. */
export function bendAtSpan({ upper, lower }: ChainLengths, span: number): number {
  return Math.acos(bendCosine(upper, lower, span));
}

/**
 * Where `reachChain` puts the joint: how far along the line from the start to the target, and how far aside towards
 * the pole. It takes no angles and makes no vectors, for a game that bends every leg in every frame.
 */
export function jointAtSpan({ upper, lower }: ChainLengths, span: number): { along: number; aside: number } {
  // The same triangle, with the lower bone as its span.
  const along = -upper * bendCosine(upper, span, lower);
  return { along, aside: Math.sqrt(upper * upper - along * along) };
}

/** The hinge of a chain that runs along `along` with its joint pointing to `pole`; any hinge if the two are in line. */
export function hingeAxis(along: Vec3, pole: Vec3): Vec3 {
  const axis = vec3.cross(vec3.normalize(pole), along);
  return vec3.length(axis) > 1e-9 ? vec3.normalize(axis) : vec3.perpendicular(along);
}

function turnAbout(hinge: Vec3, direction: Vec3, radians: number): Vec3 {
  return vec3.addScaled(vec3.scale(direction, Math.cos(radians)), vec3.cross(hinge, direction), Math.sin(radians));
}

/** Forward kinematics: the upper bone along `direction`, and the lower bent away from `pole`. */
export function bendChain(direction: Vec3, bend: number, pole: Vec3): ChainDirections {
  const upper = vec3.normalize(direction);
  const hinge = hingeAxis(upper, pole);
  return { upper, lower: turnAbout(hinge, upper, bend), hinge };
}

/** Inverse kinematics: puts the chain's end at `offset` from its start, or as near as its lengths allow. */
export function reachChain(lengths: ChainLengths, offset: Vec3, pole: Vec3): ChainDirections {
  const span = vec3.length(offset);
  const along = span > 0 ? vec3.scale(offset, 1 / span) : vec3.perpendicular(pole);
  const hinge = hingeAxis(along, pole);
  const bend = bendAtSpan(lengths, span);
  const lead = Math.atan2(lengths.lower * Math.sin(bend), lengths.upper + lengths.lower * Math.cos(bend));
  return { upper: turnAbout(hinge, along, -lead), lower: turnAbout(hinge, along, bend - lead), hinge };
}

/**
 * Moves the end of a posed chain to `offset` from its start. `pole` is the way that its joint points now. It is carried
 * by the shortest swing from the old end to the new, so a knee keeps its side wherever the foot goes.
 */
export function moveChainEnd(start: Vec3, joint: Vec3, end: Vec3, offset: Vec3, pole: Vec3): ChainDirections {
  const lengths = { upper: vec3.distance(start, joint), lower: vec3.distance(joint, end) };
  const swing = quat.between(vec3.direction(start, end), vec3.normalize(offset));
  return reachChain(lengths, offset, quat.rotate(swing, pole));
}
