// Where a creature's joints are, before they are bones.
import * as polyline from '../../math/polyline.js';
import type { Vec3 } from '../../math/vec3.js';
import type { BodyPlan, LimbKind, RadialKind, Side } from '../../model/body.js';

export interface AxisJoints {
  /** From the pelvis to the chest. */
  trunk: Vec3[];
  neck: Vec3[];
  head?: Vec3;
  /** Where the last of those bones ends: the snout, if there is a head. */
  end: Vec3;
  /** From its base to its tip, or empty. */
  tail: Vec3[];
}

export interface LimbJoints {
  kind: LimbKind;
  side: Side;
  /** The top of a shoulder blade. */
  girdle?: Vec3;
  /** The start of each of three bones or more, and then the tip. */
  points: Vec3[];
  /** Of a wing: the trailing edge behind each point. */
  trailing?: Vec3[];
}

/** Points in the mirror plane. */
export interface MawJoints {
  hinge: Vec3;
  /** Where the lips meet, and the middle of the opening between their tips. */
  corner: Vec3;
  opening: Vec3;
  /** The tip of the lower jaw. */
  chin: Vec3;
  /** The skin under the hinge. */
  throat: Vec3;
  /** Radians. */
  restGape: number;
}

export interface CreatureJoints {
  plan: BodyPlan;
  radialKind?: RadialKind;
  axis: AxisJoints;
  limbs: LimbJoints[];
  maw?: MawJoints;
}

/** The ends of some equal bones along a line, or along the part of it between two arcs. */
export function evenJoints(
  line: polyline.Polyline,
  bones: number,
  from = 0,
  to: number = polyline.lengthOf(line),
): Vec3[] {
  return Array.from({ length: bones + 1 }, (_, joint) => polyline.pointAt(line, from + ((to - from) * joint) / bones));
}
