import { boundsOf } from '../../math/bounds.js';
import * as mat4 from '../../math/mat4.js';
import { smoothstep } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import { bySide, type Side } from '../../model/body.js';
import { InputError } from '../../model/errors.js';
import type { Surface } from '../../model/mesh.js';
import { movedSurface } from '../../model/transform.js';
import { atUnitSize, buildBodyField } from '../body-field.js';
import { checkMarkers, type Markers, pinsOf } from '../markers.js';
import { uprightScore } from '../stance/evidence.js';
import { findOrientation } from '../stance/orientation.js';
import { measureStance, originUnder, type Stance, type StanceOptions, stanceWarnings } from '../stance/stance.js';
import { buildSkeleton, type HumanoidSkeleton } from './bones.js';
import type { DigitJoints } from './digits.js';
import { fitHumanoid, type HumanoidFit } from './fit.js';
import { fitHands, pinDigits } from './hands.js';
import { type HumanoidJoints, mapPoints, moveJoints } from './joints.js';

export interface AnalyseOptions extends StanceOptions {
  /** Joints that a person has placed, in the surface's own coordinates. The other joints adapt to them. */
  markers?: Markers;
}

/** A skeleton for a surface. Its bones and `joints` are in model space, which `toModel` takes the surface to. */
export interface HumanoidAnalysis extends HumanoidSkeleton {
  stance: Stance;
  toModel: mat4.Mat4;
  joints: HumanoidJoints;
  digits: Record<Side, DigitJoints[]>;
  /** The joints that a person placed. */
  markers: Markers;
  /** From 0 to 1: how much the shape looks like a person. */
  confidence: number;
  warnings: string[];
}

/** Cells along the body's longest side: about a centimetre each on an adult. */
const FIT_RESOLUTION = 160;
/** The upright scores between which a shape goes from surely no person to surely one. */
const PERSON_SCORES = { doubtful: 10, plain: 17 };
/** A marker farther than this share of the height outside the body's box was given in other axes or units. */
const MARKER_SLACK = 0.1;

export const NO_HUMANOID =
  'no humanoid was found in the mesh: it needs a trunk with an arm on each side, clear of the body';

function movedMarkers(markers: Markers, matrix: mat4.Mat4): Markers {
  return mapPoints(markers, (point) => mat4.transformPoint(matrix, point));
}

export function checkNearBody(markers: Markers, { positions }: Surface): void {
  const { min, max } = boundsOf(positions);
  const slack = MARKER_SLACK * max[1];
  for (const [name, point] of Object.entries(markers)) {
    if (point.every((value, axis) => value > min[axis] - slack && value < max[axis] + slack)) continue;
    throw new InputError(`the marker ${name} lies outside the mesh; give it in the mesh file's own axes and units`);
  }
}

/** A person's trunk and limbs in a surface, before the hands are studied. */
export interface Sighting extends Pick<HumanoidAnalysis, 'stance' | 'confidence'> {
  toUpright: mat4.Mat4;
  /** This, the markers and the fit are at unit size, which `fromUnit` takes to metres. */
  upright: Surface;
  fromUnit: mat4.Mat4;
  markers: Markers;
  fit: HumanoidFit;
}

/** Finds how a humanoid stands in its file. Undefined if the shape has no arms. */
export function sightHumanoid(surface: Surface, options: AnalyseOptions): Sighting | undefined {
  const given = checkMarkers(options.markers ?? {});
  const orientation = findOrientation(surface, options);
  if (!orientation) return undefined;
  const { stance, toUpright } = measureStance(surface, orientation, options.height);
  const { surface: upright, fromUnit } = atUnitSize(movedSurface(surface, toUpright));
  const markers = movedMarkers(given, mat4.multiply(mat4.invert(fromUnit), toUpright));
  checkNearBody(markers, upright);
  const fit = fitHumanoid(buildBodyField(upright, FIT_RESOLUTION), pinsOf(markers));
  if (!fit) return undefined;
  const confidence = smoothstep(PERSON_SCORES.doubtful, PERSON_SCORES.plain, uprightScore(fit));
  return { stance, confidence, toUpright, upright, fromUnit, markers, fit };
}

export function analyseHumanoid(sighting: Sighting): HumanoidAnalysis {
  const { stance, confidence, toUpright, upright, fromUnit, markers, fit } = sighting;
  const pins = pinsOf(markers);
  const centring = originUnder(mat4.transformPoint(fromUnit, fit.joints.pelvis));
  const placing = mat4.multiply(centring, fromUnit);
  const centre = (point: Vec3): Vec3 => mat4.transformPoint(placing, point);
  const found = fitHands(upright, fit);
  const arms = bySide((side) => ({
    ...fit.joints.arms[side],
    fingertip: pins[side].fingertip ?? found[side].fingertip,
  }));
  const joints = moveJoints({ ...fit.joints, arms }, centre);
  const handOf = (side: Side): DigitJoints[] =>
    pinDigits(found[side].digits, side, markers).map(({ name, points }) => ({ name, points: points.map(centre) }));
  const doubts =
    confidence < 0.5
      ? ['the shape hardly looks like a humanoid; check its joints, and set --up or --markers if they are wrong']
      : [];
  const [digits, placed] = [bySide(handOf), movedMarkers(markers, placing)];
  return {
    ...buildSkeleton(joints, digits, placed),
    digits,
    markers: placed,
    stance,
    toModel: mat4.multiply(centring, toUpright),
    joints,
    confidence,
    warnings: [...doubts, ...stanceWarnings(stance)],
  };
}

/** A skeleton for a surface that is known to be a humanoid's. Undefined if the shape has no arms. */
export function findHumanoid(surface: Surface, options: AnalyseOptions = {}): HumanoidAnalysis | undefined {
  const sighting = sightHumanoid(surface, options);
  return sighting && analyseHumanoid(sighting);
}

export type HandJoints = Partial<Record<Side, { wrist: Vec3; digits: DigitJoints[] }>>;

/** The same skeleton with other hands. */
export function withHands(analysis: HumanoidAnalysis, hands: HandJoints): HumanoidAnalysis {
  const digits = bySide((side) => hands[side]?.digits ?? analysis.digits[side]);
  const arms = bySide((side) => {
    const [arm, hand] = [analysis.joints.arms[side], hands[side]];
    const middle = hand?.digits.find(({ name }) => name === 'middle');
    return { ...arm, wrist: hand?.wrist ?? arm.wrist, fingertip: middle?.points[3] ?? arm.fingertip };
  });
  const joints = { ...analysis.joints, arms };
  return { ...analysis, ...buildSkeleton(joints, digits, analysis.markers), joints, digits };
}
