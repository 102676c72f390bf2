// The shapes of a wing: beating, tucked and folded.
import type { Quat } from '../../math/quat.js';
import * as quat from '../../math/quat.js';
import { DEGREE, lerp, smoothstep } from '../../math/scalar.js';
import * as vec3 from '../../math/vec3.js';
import { type Limb, limbsOf, sideSign } from '../../model/body.js';
import type { Animal } from './animal.js';
import type { Posture } from './posture.js';

/** The same on both sides. Angles are in radians. */
export interface WingShape {
  /** Of the arm, above level. */
  elevation: number;
  /** How far the hand droops below the line of the arm. */
  droop?: number;
  /** The leading edge up. */
  twist?: number;
  /** The whole wing backwards. */
  sweep?: number;
  /** From 0, spread as modelled, to 1, folded in a Z. */
  fold?: number;
}

/** How far back each bone points in a folded wing, from straight out, and how far its feathers turn with it. */
const FOLDED = { upper: 80 * DEGREE, lower: -74 * DEGREE, hand: 88 * DEGREE, feathers: [8 * DEGREE, 14 * DEGREE] };
/** A bird lays its folded wings down its flanks. Forelegs are in the way of that, so a dragon holds its own up. */
const CARRIED: Record<'bird' | 'dragon', WingShape> = {
  bird: { elevation: -72 * DEGREE, twist: -12 * DEGREE, fold: 1 },
  dragon: { elevation: 42 * DEGREE, twist: -14 * DEGREE, fold: 0.9 },
};

/** Each fold of a wing lies this far outside the one before, or they would flicker through each other. */
const LAYERING = 4 * DEGREE;
/** A share of the shoulder's distance from the body's middle. */
const SHOULDER_OUT = 0.45;

function shapeWing(
  animal: Animal,
  posture: Posture,
  wing: Limb,
  { elevation, droop = 0, twist = 0, sweep = 0, fold = 0 }: WingShape,
): void {
  const chain = [wing.upper, wing.lower, wing.end];
  const [line, sign] = [animal.lineOf(chain), sideSign(wing.side)];
  const about = (axis: vec3.Vec3, angle: number): Quat =>
    quat.fromAxisAngle(axis, axis === vec3.X ? angle : sign * angle);
  const spans = chain.map((_, at) => vec3.sub(line[at + 1], line[at]));
  const slopeOf = ([x, y]: vec3.Vec3): number => Math.atan2(y, sign * x);
  const slope = slopeOf(spans.reduce(vec3.add));
  const wholeOf = (at: number, back: number): Quat =>
    quat.product(
      about(vec3.X, -twist * fold),
      about(vec3.Z, elevation - (droop * at) / 2 + LAYERING * fold * at),
      about(vec3.X, -twist * (1 - fold) * (0.4 + 0.3 * at)),
      about(vec3.Y, sweep + back),
      // A gull's wing is modelled with a crook, which a folded one has not.
      about(vec3.Z, -lerp(slope, slopeOf(spans[at]), fold)),
    );
  const sweeps = [FOLDED.upper, FOLDED.lower * smoothstep(0, 1, fold), FOLDED.hand].map(
    (angle, at) => fold * (angle - Math.atan2(-spans[at][2], Math.hypot(spans[at][0], spans[at][1]))),
  );
  const wholes = sweeps.map((back, at) => wholeOf(at, back));
  posture.orient(chain, wholes);
  // The shoulder lies inside the trunk, and a folded wing outside it.
  posture.slides[wing.upper] = vec3.scale(vec3.X, SHOULDER_OUT * fold ** 2 * line[0][0]);
  for (const [at, feather] of (wing.feathers ?? []).entries())
    posture.orient([feather], [wholeOf(at + 1, fold * FOLDED.feathers[at])], wholes[at + 1]);
}

export function shapeWings(animal: Animal, posture: Posture, shape: WingShape): void {
  for (const wing of limbsOf(animal.body, 'wing')) shapeWing(animal, posture, wing, shape);
}

export function foldedShape({ legs }: Animal): WingShape {
  return CARRIED[legs.length > 2 ? 'dragon' : 'bird'];
}

export function mixShapes(from: WingShape, to: WingShape, share: number): WingShape {
  const [elevation, droop, twist, sweep, fold] = (['elevation', 'droop', 'twist', 'sweep', 'fold'] as const).map(
    (key) => lerp(from[key] ?? 0, to[key] ?? 0, share),
  );
  return { elevation, droop, twist, sweep, fold };
}
