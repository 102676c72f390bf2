// Stands a creature or a prop upright, and places a skeleton in it.

import { boundsOf } from '../../math/bounds.js';
import * as mat4 from '../../math/mat4.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import type { BodyPlan } from '../../model/body.js';
import { InputError } from '../../model/errors.js';
import type { Surface } from '../../model/mesh.js';
import { movedSurface } from '../../model/transform.js';
import { withArticle } from '../../model/words.js';
import { atUnitSize } from '../body-field.js';
import { AXES } from '../stance/axes.js';
import { usualForward } from '../stance/orientation.js';
import { measureStance, originUnder, type Stance, type StanceOptions, stanceWarnings } from '../stance/stance.js';
import { buildCreatureSkeleton, type CreatureSkeleton } from './bones.js';
import { hubMatrix, type Verdict } from './classify.js';
import { fitCreature } from './fit.js';
import { frontScore } from './front.js';
import type { CreatureJoints } from './joints.js';
import { findParts, type Parts } from './parts.js';
import type { BilateralPlan } from './plans.js';
import { fitRadial, surveyRadial } from './radial.js';
import { type Survey, surveyOf } from './survey.js';

/** A skeleton for a surface. Its bones and `joints` are in model space, which `toModel` takes the surface to. */
export interface CreatureAnalysis extends CreatureSkeleton {
  stance: Stance;
  toModel: mat4.Mat4;
  joints: CreatureJoints;
  /** From 0 to 1: how much the shape looks like its plan. */
  confidence: number;
  symmetry?: Verdict['symmetry'];
  /** Why it is a prop, if it is one. */
  reason?: string;
  warnings: string[];
}

/** The pairs of legs that a plan cannot do without. */
const LEAST_LEGS: Partial<Record<BilateralPlan, number>> = { biped: 1, quadruped: 2, arthropod: 3, hopper: 1 };
const DOUBTFUL = 0.6;

function movedJoints<Joints>(joints: Joints, matrix: mat4.Mat4): Joints {
  const move = (value: unknown): unknown => {
    if (Array.isArray(value))
      return typeof value[0] === 'number' ? mat4.transformPoint(matrix, vec3.read(value, 0)) : value.map(move);
    if (typeof value !== 'object' || !value) return value;
    return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, move(inner)]));
  };
  return move(joints) as Joints;
}

/** The parts that a plan has a use for. A plan that was given may want more than the shape has. */
function partsFor(survey: Survey, plan: BilateralPlan): Parts {
  const parts = findParts(survey);
  const least = LEAST_LEGS[plan] ?? 0;
  const lack = (what: string): InputError =>
    new InputError(`it cannot be rigged as ${withArticle(plan)}: ${what}; check --up, or choose another --body`);
  if (parts.legs.length < least) throw lack(`that needs ${2 * least} legs, and ${2 * parts.legs.length} were found`);
  if (plan === 'bird' && !parts.wings.length) throw lack('no spread wings were found');
  if (plan !== 'biped') return parts;
  return { ...parts, legs: parts.legs.slice(-1), others: [...parts.legs.slice(0, -1), ...parts.others] };
}

/** A curved backbone runs towards +Z overall, which need not be towards the head. */
function headLast(survey: Survey): Survey {
  if (frontScore(survey, findParts(survey), 'serpent') >= 0) return survey;
  const { points, radii, length } = survey.backbone;
  return { ...survey, backbone: { points: points.toReversed(), radii: radii.toReversed(), length }, appendages: [] };
}

function jointsIn(upright: Surface, { plan, isMirrored }: Verdict): CreatureJoints {
  const survey = plan === 'radial' ? surveyRadial(upright) : surveyOf(upright, isMirrored);
  if (!survey) throw new InputError(`it cannot be rigged as ${withArticle(plan)}: it has no trunk`);
  if (plan === 'radial') return fitRadial(survey);
  return fitCreature(isMirrored ? survey : headLast(survey), partsFor(survey, plan), plan);
}

/** `joints` are in the space that `toUpright` leads to. */
function analysisOf(
  joints: CreatureJoints,
  toUpright: mat4.Mat4,
): Pick<CreatureAnalysis, keyof CreatureSkeleton | 'joints' | 'toModel'> {
  const centring = originUnder(joints.axis.trunk[0]);
  const centred = movedJoints(joints, centring);
  return { ...buildCreatureSkeleton(centred), joints: centred, toModel: mat4.multiply(centring, toUpright) };
}

export function analyseCreature(surface: Surface, verdict: Verdict, { height }: StanceOptions): CreatureAnalysis {
  const { plan, orientation, likeness, symmetry } = verdict;
  const measured = measureStance(surface, orientation, height, false);
  const { factor } = measured.stance.scale;
  const toUpright =
    plan === 'radial'
      ? mat4.multiply(mat4.compose(vec3.ZERO, undefined, [factor, factor, factor]), hubMatrix(surface, orientation))
      : measured.toUpright;
  const doubts =
    likeness < DOUBTFUL
      ? [`the shape is not plainly ${withArticle(plan)}; check its joints, and set --body if they are wrong`]
      : [];
  const unit = atUnitSize(movedSurface(surface, toUpright));
  return {
    ...analysisOf(movedJoints(jointsIn(unit.surface, verdict), unit.fromUnit), toUpright),
    stance: measured.stance,
    confidence: likeness,
    symmetry,
    warnings: [...doubts, ...stanceWarnings(measured.stance)],
  };
}

/** A prop stands as it does in its file, unless options say otherwise, and has one bone. */
export function analyseProp(
  surface: Surface,
  options: StanceOptions & { body?: BodyPlan },
  reason: string,
  confidence: number,
): CreatureAnalysis {
  const up = AXES[options.up ?? (options.forward?.[1] === 'Y' ? '+Z' : '+Y')];
  const usual = vec3.dot(usualForward(up), up) === 0 ? usualForward(up) : vec3.Y;
  const { min, max } = boundsOf(surface.positions);
  const frame = { up, forward: options.forward ? AXES[options.forward] : usual, middle: vec3.lerp(min, max, 0.5) };
  const { stance, toUpright } = measureStance(
    surface,
    { ...frame, upConfidence: 1, forwardConfidence: 1 },
    options.height,
    false,
  );
  const doubts = !options.body
    ? [`it was taken for a prop, which gets no clips: ${reason}; set --body if it is alive`]
    : [];
  const end: Vec3 = [0, stance.scale.height, 0];
  const joints: CreatureJoints = { plan: 'prop', axis: { trunk: [vec3.ZERO], neck: [], tail: [], end }, limbs: [] };
  return {
    ...analysisOf(joints, toUpright),
    stance,
    confidence,
    reason,
    warnings: [...doubts, ...stanceWarnings(stance)],
  };
}
