// One look at a shape that has been stood one way up: its solid, its backbone and what stands out from that.
import { reachInside } from '../../geometry/solid.js';
import { type Bounds, boundsOf, extentOf } from '../../math/bounds.js';
import * as polyline from '../../math/polyline.js';
import { clamp } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import type { Surface } from '../../model/mesh.js';
import { type BodyField, buildBodyField } from '../body-field.js';
import { type Appendage, findAppendages } from './appendages.js';
import { type Backbone, findBackbone } from './backbone.js';

/** Y is up, the lowest point is on Y = 0, and the body lies along Z, one way round or the other. */
export interface Survey {
  surface: Surface;
  bounds: Bounds;
  /** The longest side. */
  size: number;
  field: BodyField;
  backbone: Backbone;
  appendages: Appendage[];
}

/** Cells along the longest side. A dragon's legs are a twentieth of its length. */
const RESOLUTION = 176;
/** A bulky shape has no such thin parts, and gets coarser cells so that no more than about this many are filled. */
const MOST_FILLED = 140_000;
const GLANCE_RESOLUTION = 48;
/** The backbone's direction is taken over this many points on each side. */
const TANGENT_REACH = 4;

export function fieldOf(surface: Surface): BodyField {
  const { cells } = buildBodyField(surface, GLANCE_RESOLUTION);
  return buildBodyField(
    surface,
    Math.min(RESOLUTION, Math.round(GLANCE_RESOLUTION * Math.cbrt(MOST_FILLED / cells.length))),
  );
}

export function surveyAbout(surface: Surface, field: BodyField, backbone: Backbone, appendages: Appendage[]): Survey {
  const bounds = boundsOf(surface.positions);
  return { surface, bounds, size: Math.max(...extentOf(bounds)), field, backbone, appendages };
}

/** Undefined for a shape with no length to it. */
export function surveyOf(surface: Surface, isMirrored: boolean): Survey | undefined {
  const field = fieldOf(surface);
  const backbone = findBackbone(field, isMirrored);
  return backbone && surveyAbout(surface, field, backbone, findAppendages(field, backbone));
}

/** The index of the backbone's point at a share of its length. */
export function indexAt({ points }: Backbone, share: number): number {
  return Math.round(clamp(share, 0, 1) * (points.length - 1));
}

export function shareAt({ points }: Backbone, index: number): number {
  return index / (points.length - 1);
}

/** The body's cross-section at a point of its backbone. */
export function sectionAt({ field, backbone }: Survey, index: number): { width: number; depth: number } {
  const along = polyline.tangentAt(backbone.points, index, TANGENT_REACH);
  const level = vec3.cross(vec3.Y, along);
  const side = vec3.length(level) > 0.1 ? vec3.normalize(level) : vec3.X;
  const across = (way: Vec3): number =>
    field.cell +
    reachInside(field, backbone.points[index], way) +
    reachInside(field, backbone.points[index], vec3.scale(way, -1));
  return { width: across(side), depth: across(vec3.cross(along, side)) };
}
