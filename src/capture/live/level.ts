// Which way is up, for a camera that is tilted: the way that a person points while standing straight.
import type { Quat } from '../../math/quat.js';
import * as quat from '../../math/quat.js';
import { DEGREE } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { SIDES } from '../../model/body.js';
import { BODY_POINTS } from '../../vision/body-landmarks.js';
import type { BodyPoints } from './points.js';

/** A body stands straight while its knees and its hips are bent less than these. */
const STRAIGHT = { knee: 25 * DEGREE, hip: 15 * DEGREE };
/** Metres by which its ankles may differ in height. */
const UNEVEN_FEET = 0.06;
/** A straight body that leans further than this is lying, or leaning on something. */
const STEEPEST_CAMERA = 35 * DEGREE;
/** Seconds of standing that the estimate remembers. */
const MEMORY = 5;

function standingLine(points: BodyPoints): Vec3 | undefined {
  const { shoulder, hip, knee, ankle } = BODY_POINTS;
  if (!points.areSeen(shoulder, hip, knee, ankle)) return undefined;
  const bendAt = (from: Vec3, joint: Vec3, to: Vec3): number => vec3.angle(vec3.sub(joint, from), vec3.sub(to, joint));
  const [feet, hips, shoulders] = [ankle, hip, shoulder].map((pair) => points.middle(pair));
  const { world } = points;
  const line = vec3.direction(feet, shoulders);
  const isStanding =
    SIDES.every((side) => bendAt(world[hip[side]], world[knee[side]], world[ankle[side]]) < STRAIGHT.knee) &&
    bendAt(feet, hips, shoulders) < STRAIGHT.hip &&
    Math.abs(vec3.dot(points.across(ankle), line)) < UNEVEN_FEET &&
    vec3.angle(line, vec3.Y) < STEEPEST_CAMERA;
  return isStanding ? line : undefined;
}

export class Level {
  /** From the camera's axes to the room's. */
  turn: Quat = quat.IDENTITY;
  private up: Vec3 = vec3.Y;
  private stoodFor = 0;

  /** Takes points in the camera's axes. */
  update(points: BodyPoints, seconds: number): void {
    const line = standingLine(points);
    if (!line || seconds === 0) return;
    this.stoodFor = Math.min(MEMORY, this.stoodFor + seconds);
    this.up = vec3.normalize(vec3.lerp(this.up, line, seconds / this.stoodFor));
    this.turn = quat.between(this.up, vec3.Y);
  }
}
