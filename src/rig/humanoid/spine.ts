import { lerp, minBy } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import type { BodyField } from '../body-field.js';
import { atHeight, between, type Column } from './column.js';
import type { SpineJoints, SpinePins } from './joints.js';
import { sectionAt } from './limb-line.js';

/** The middle of the two hips, and of the two shoulders. */
export interface Girdles {
  hips: Vec3;
  shoulders: Vec3;
  armRadius: number;
}

/** Heights as shares of the way from the hips to the shoulders. */
const PELVIS_SHARE = 0.1;
const SPINE_SHARES = [0.28, 0.48, 0.7];
/** The neck is looked for up to this share of the trunk's length above the shoulders. */
const NECK_SEARCH = 0.45;
/** Where the neck has grown this much wider than at its narrowest, the head has begun. */
const JAW_WIDENING = 1.2;

/** The narrowest place above the shoulders, where the head begins, and the head's width over the neck's. */
export function findNeck(
  field: BodyField,
  midline: Column,
  girdles: Girdles,
): { throat: number; jaw: number; widening: number } {
  const { hips, shoulders, armRadius } = girdles;
  const trunk = shoulders[1] - hips[1];
  const highest = Math.min(shoulders[1] + armRadius + NECK_SEARCH * trunk, lerp(shoulders[1], field.height, 0.55));
  const sections = between(midline, shoulders[1] + armRadius / 2, field.height).map((point) => ({
    y: point[1],
    radius: sectionAt(field, point, vec3.Y).radius + field.cell / 2,
  }));
  const low = sections.filter(({ y }) => y <= highest);
  const narrowest = minBy(low, ({ radius }) => radius) ?? sections[0];
  const above = sections.filter(({ y }) => y >= narrowest.y);
  const jaw = above.find(({ y, radius }) => radius > JAW_WIDENING * narrowest.radius || y > highest) ?? narrowest;
  return {
    throat: narrowest.y,
    jaw: jaw.y,
    widening: Math.max(...above.map(({ radius }) => radius)) / narrowest.radius,
  };
}

export function fitSpine(field: BodyField, midline: Column, girdles: Girdles, pins: SpinePins): SpineJoints {
  const { hips, shoulders, armRadius } = girdles;
  const { throat, jaw } = findNeck(field, midline, girdles);
  const head = pins.head ?? atHeight(midline, Math.max(jaw, (pins.neck?.[1] ?? 0) + field.cell));
  const neckHeight = Math.min(lerp(shoulders[1] + armRadius / 2, throat, 0.4), lerp(shoulders[1], head[1], 0.6));
  const neck = pins.neck ?? atHeight(midline, neckHeight);
  const along = (share: number): Vec3 => {
    // A belly, a bust or a pack pulls the deepest line about; the backbone follows it only halfway.
    const straight = vec3.lerp(hips, [neck[0], Math.min(shoulders[1], neck[1]), neck[2]], share);
    return vec3.lerp(straight, atHeight(midline, straight[1]), Math.min(0.5, 2 * share));
  };
  const pinned = [pins.waist, pins.midriff, pins.chest];
  const crownDepth = atHeight(midline, lerp(head[1], field.height, 0.5))[2];
  return {
    pelvis: pins.pelvis ?? along(PELVIS_SHARE),
    spine: SPINE_SHARES.map((share, index) => pinned[index] ?? along(share)),
    neck,
    head,
    crown: pins.crown ?? [head[0], field.height, crownDepth],
  };
}
