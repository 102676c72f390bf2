// Decides what a shape is, which way is up and which end is its head.
import { type MirrorPlane, SymmetryProbe } from '../../geometry/symmetry.js';
import { boundsOf, spanAlong } from '../../math/bounds.js';
import * as mat4 from '../../math/mat4.js';
import { minBy } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import type { BodyPlan } from '../../model/body.js';
import type { Surface } from '../../model/mesh.js';
import { movedSurface } from '../../model/transform.js';
import { AXES, nearestAxis } from '../stance/axes.js';
import {
  type AxisOptions,
  checkAxes,
  exactFrame,
  type Frame,
  frameOf,
  type Orientation,
  uprightMatrix,
  usualForward,
  YAW_MARGIN,
  yawedPlane,
} from '../stance/orientation.js';
import { frontScore } from './front.js';
import type { Sign } from './lifeless.js';
import { findParts } from './parts.js';
import { type BilateralPlan, likenessOf, signsOf } from './plans.js';
import { radialSigns, surveyRadial } from './radial.js';
import { indexAt, type Survey, surveyOf } from './survey.js';

export type CreaturePlan = Exclude<BodyPlan, 'humanoid' | 'prop'>;

/** One way to read a shape. */
export interface Reading {
  plan: CreaturePlan;
  /** From 0 to 1. */
  likeness: number;
  signs: Sign[];
  frame: Frame;
  plane: MirrorPlane;
  /** Whether the backbone keeps to the mirror plane. That of a serpent which lies curved does not. */
  isMirrored: boolean;
  survey: Survey;
}

export interface Verdict extends Reading {
  orientation: Orientation;
  /** How well it matches its mirror image or, if it is radial, itself when turned by one `order`th. */
  symmetry: { score: number; order?: number };
}

type Rated = Reading & Pick<Verdict, 'symmetry'>;

/** A reading this good needs no rival. */
const PLAIN = 0.95;
/** Files are mostly Y up, so Z up must look this many times better. */
const Z_UP_HANDICAP = 1.3;
/** Two mirror planes within this are as good as each other, as those of a rod are, and the body lies along one. */
const PLANES_TIE = 0.02;
/** Under the first of these scores a shape has no two sides, and under the second it does not turn onto itself. */
const LEAST_SYMMETRY = { mirror: 0.9, turn: 0.6 };
/** In log odds: files mostly face +Z or, with Z up, -Y. */
const USUAL_FORWARD = 0.7;

function mirrorPlaneOf(probe: SymmetryProbe, { positions }: Surface, up: Vec3, forward?: Vec3): MirrorPlane {
  if (forward) return probe.planeFacing(vec3.cross(up, forward));
  const width = ({ normal }: MirrorPlane): number => spanAlong(positions, normal).reduce((least, most) => most - least);
  const [narrow, wide] = [vec3.X, vec3.Y, vec3.Z]
    .filter((normal) => vec3.dot(normal, up) === 0)
    .map((normal) => probe.planeFacing(normal))
    .sort((a, b) => width(a) - width(b));
  const square = wide.score > narrow.score + PLANES_TIE ? wide : narrow;
  if (square.score > 1 - YAW_MARGIN) return square;
  const yawed = yawedPlane(probe, up);
  return yawed.score > Math.max(square.score + 2 * YAW_MARGIN, 0.75) ? yawed : square;
}

function uprightIn(surface: Surface, frame: Frame): Surface {
  return movedSurface(surface, uprightMatrix(surface, frame));
}

/** Every plan's reading of a shape that stands one way up. */
function readingsOf(surface: Surface, probe: SymmetryProbe, up: Vec3, forward?: Vec3): Rated[] {
  const plane = mirrorPlaneOf(probe, surface, up, forward);
  const { min, max } = boundsOf(surface.positions);
  const mirroring = { sides: plane.score, ends: probe.planeFacing(frameOf(up, plane).forward).score };
  const readings = (plane.score < LEAST_SYMMETRY.mirror ? [true, false] : [true]).flatMap((isMirrored) => {
    // A body that lies curved has no plane, and may turn out to face any way.
    const frame = isMirrored ? frameOf(up, plane) : { ...frameOf(up, plane), middle: vec3.lerp(min, max, 0.5) };
    const survey = surveyOf(uprightIn(surface, frame), isMirrored);
    if (!survey) return [];
    const plans = Object.entries(signsOf(survey, findParts(survey), mirroring)) as [BilateralPlan, Sign[]][];
    return plans
      .filter(([plan]) => (plan === 'serpent' ? isMirrored === plane.score >= LEAST_SYMMETRY.mirror : isMirrored))
      .map(([plan, signs]) => ({ plan, signs, frame, plane, isMirrored, survey, symmetry: { score: plane.score } }));
  });
  const { centre, order, score } = probe.turnAbout(up);
  const hub = { up, forward: forward ?? vec3.normalize(vec3.reject(usualForward(up), up)), middle: centre };
  const radial = score > LEAST_SYMMETRY.turn && surveyRadial(movedSurface(surface, hubMatrix(surface, hub)));
  const radials = radial
    ? [
        {
          plan: 'radial' as const,
          signs: radialSigns(radial, score),
          frame: hub,
          plane,
          isMirrored: false,
          survey: radial,
          symmetry: { score, order },
        },
      ]
    : [];
  return [...radials, ...readings].map((reading) => ({ ...reading, likeness: likenessOf(reading.signs) }));
}

/** As `uprightMatrix`, but with the frame's middle on the Y axis. */
export function hubMatrix(surface: Surface, frame: Frame): mat4.Mat4 {
  const upright = uprightMatrix(surface, frame);
  return mat4.multiply(mat4.compose([0, 0, -mat4.transformPoint(upright, frame.middle)[2]]), upright);
}

/** The way that the head of a curved body points, roughly, if it is at the end of the backbone that `way` gives. */
function headingOf({ survey: { backbone }, frame }: Reading, way: number): Vec3 {
  const at = (share: number): Vec3 => backbone.points[indexAt(backbone, way > 0 ? share : 1 - share)];
  const [x, , z] = vec3.add(vec3.direction(at(0.93), at(1)), vec3.scale(vec3.sub(at(1), at(0)), 2 / backbone.length));
  const side = vec3.cross(frame.up, frame.forward);
  return AXES[nearestAxis(vec3.addScaled(vec3.scale(side, x), frame.forward, z))];
}

function orientationOf(reading: Reading, upConfidence: number, given?: Vec3): Orientation {
  const { plan, survey, frame, isMirrored } = reading;
  if (plan === 'radial' || given)
    return { ...frame, forward: given ?? frame.forward, upConfidence, forwardConfidence: 1 };
  const ahead =
    frontScore(survey, findParts(survey), plan) + USUAL_FORWARD * vec3.dot(frame.forward, usualForward(frame.up));
  const forward = isMirrored ? vec3.scale(frame.forward, ahead < 0 ? -1 : 1) : headingOf(reading, ahead);
  return { ...frame, forward, upConfidence, forwardConfidence: 1 / (1 + Math.exp(-Math.abs(ahead))) };
}

/** A body on legs that lies on its side passes for a lopsided fish or serpent. */
function mayLieOnItsSide({ plan, symmetry }: Rated): boolean {
  return (plan === 'fish' || plan === 'serpent') && symmetry.score < 1 - YAW_MARGIN;
}

function standsBetter({ likeness, symmetry, survey }: Rated, lying: Rated): boolean {
  const least = Math.max(LEAST_SYMMETRY.mirror, lying.symmetry.score + YAW_MARGIN);
  return likeness > PLAIN && symmetry.score >= least && findParts(survey).legs.length > 0;
}

/** The best reading of a shape, as the plan that is given or else as any. Undefined if there is none. */
export function classify(surface: Surface, options: AxisOptions, plan?: CreaturePlan): Verdict | undefined {
  checkAxes(options);
  const probe = new SymmetryProbe(surface);
  const forward = options.forward && AXES[options.forward];
  const ups = (options.up ? [AXES[options.up]] : [vec3.Y, vec3.Z]).filter(
    (up) => !forward || vec3.dot(up, forward) === 0,
  );
  const bests: Rated[] = [];
  for (const up of ups) {
    const readings = readingsOf(surface, probe, up, forward).filter((reading) => !plan || reading.plan === plan);
    // Among plans that all fail, the one with the fewest lacks has the most to say.
    const best = minBy(
      readings,
      ({ likeness, signs }) => -likeness + 1e-3 * signs.filter(([shown]) => shown < 0.5).length,
    );
    const [first] = bests;
    if (best && first && mayLieOnItsSide(first) && standsBetter(best, first)) bests[0] = best;
    else if (best && !(first?.likeness > PLAIN)) bests.push(best);
    if (best && best.likeness > PLAIN && !mayLieOnItsSide(best)) break;
  }
  const worth = ({ likeness, frame }: Reading): number => likeness / (frame.up === ups[0] ? 1 : Z_UP_HANDICAP);
  const best = minBy(bests, (reading) => -worth(reading));
  if (!best) return undefined;
  const upConfidence = worth(best) / bests.reduce((total, reading) => total + worth(reading), 0) || 1;
  const frame = best.isMirrored ? exactFrame(surface, best.frame.up, best.plane, options) : best.frame;
  return { ...best, orientation: orientationOf({ ...best, frame }, upConfidence, forward) };
}
