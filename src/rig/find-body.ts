// Whether a shape is a humanoid, some other creature or a prop, and its skeleton.

import { SymmetryProbe } from '../geometry/symmetry.js';
import { boundsOf, extentOf } from '../math/bounds.js';
import { minBy, smoothstep } from '../math/scalar.js';
import * as vec3 from '../math/vec3.js';
import { BODY_PLANS, type BodyPlan } from '../model/body.js';
import { InputError } from '../model/errors.js';
import type { Surface } from '../model/mesh.js';
import { withArticle } from '../model/words.js';
import { analyseCreature, analyseProp, type CreatureAnalysis } from './creature/analyse.js';
import { classify, type Verdict } from './creature/classify.js';
import { livingSigns, type Sign } from './creature/lifeless.js';
import { findParts } from './creature/parts.js';
import {
  type AnalyseOptions,
  analyseHumanoid,
  findHumanoid,
  type HumanoidAnalysis,
  NO_HUMANOID,
  type Sighting,
  sightHumanoid,
} from './humanoid/analyse.js';
import { type Axis, nearestAxis } from './stance/axes.js';

export interface PlanOptions extends AnalyseOptions {
  /** What kind of body it is. Found from the shape by default. */
  body?: BodyPlan;
}

export type Analysis = HumanoidAnalysis | CreatureAnalysis;

/** Under this likeness to every plan, a shape is a prop. */
const ALIVE = 0.35;
/** From the first likeness on a reading is plain, and from the second it is sure. */
const PLAIN = 0.9;
const SURE = 0.97;
/** Shares of a person's height. No arms spread wider, and a deeper body is plain only if it stands on Y or Z. */
const PERSON = { width: 1.8, depthAnyWayUp: 0.3 };
/**
 * A sure person who stands the usual way is tried as nothing else if its depth is under these shares of its height and
 * its width.
 */
const SLIM = { height: 0.55, width: 0.8 };
/** No person turns onto itself this well, not even in a wide hat and a robe. */
const ROUND = 0.85;
/** A level creature looks like a person when it is stood on its tail, so a person so found counts for less. */
const UP_WORTH: Partial<Record<Axis, number>> = { '+Y': 1, '+Z': 0.9 };
const ODD_UP_WORTH = 0.55;
/** The mirror scores between which a doubtful person goes from a heap of things to a body. */
const TWO_SIDED = [0.35, 0.6] as const;

export function isHumanoid(analysis: Analysis): analysis is HumanoidAnalysis {
  return analysis.body.plan === 'humanoid';
}

interface Person {
  sighting: Sighting;
  /** From 0 to 1. */
  likeness: number;
  isPlain: boolean;
  hasNoRival: boolean;
}

function personIn(surface: Surface, options: PlanOptions, grown: number): Person | undefined {
  const sighting = sightHumanoid(surface, options);
  if (!sighting) return undefined;
  const { upright, confidence, stance } = sighting;
  const [width, height, depth] = extentOf(boundsOf(upright.positions));
  if (width > PERSON.width * height) return undefined;
  const worth = options.up ? 1 : (UP_WORTH[stance.up.axis] ?? ODD_UP_WORTH);
  const isPlain = confidence >= PLAIN && (worth > ODD_UP_WORTH || depth < PERSON.depthAnyWayUp * height);
  const isUsual = options.up !== undefined || (stance.up.axis === '+Y' && stance.forward.axis === '+Z');
  const hasNoRival = confidence > SURE && isUsual && depth < Math.min(SLIM.height * height, SLIM.width * width);
  const doubt = isPlain
    ? 1
    : grown ** 2 * smoothstep(...TWO_SIDED, new SymmetryProbe(upright).planeFacing(vec3.X).score);
  return { sighting, likeness: confidence * worth * doubt, isPlain, hasNoRival };
}

/**
 * A person who lies on the floor passes for a beast or a fish, but not for a star or a spider. A frog passes for such
 * a person, but not surely, and a ray only for one who lies an odd way. A person who stands yields only to a level body
 * on legs, or to a round one.
 */
function outranks({ plan, likeness, orientation, symmetry, survey }: Verdict, person: Person): boolean {
  const { stance, confidence } = person.sighting;
  const hasWingsForArms = UP_WORTH[stance.up.axis] === undefined && findParts(survey).wings.length > 0;
  if (!person.isPlain || hasWingsForArms) return likeness >= person.likeness;
  if (likeness < PLAIN) return false;
  if (nearestAxis(orientation.up) !== stance.up.axis)
    return plan === 'radial' || plan === 'arthropod' || (plan === 'hopper' && confidence < SURE);
  return plan === 'radial' ? symmetry.score > ROUND : plan !== 'bird' && plan !== 'fish' && likeness >= confidence;
}

/** The plainest lack, and with it the square faces that a made thing has. */
function whyProp(signs: readonly Sign[], [grown, built]: Sign): string {
  const lack = minBy(signs, ([shown]) => shown)?.[1] ?? 'it has no trunk';
  return grown < PLAIN ? `${lack}, and ${built}` : lack;
}

function findGiven(surface: Surface, plan: BodyPlan, options: PlanOptions): Analysis {
  if (!BODY_PLANS.includes(plan))
    throw new InputError(`"${plan}" is not a body plan; choose from ${BODY_PLANS.join(', ')}`);
  if (plan === 'humanoid') {
    const humanoid = findHumanoid(surface, options);
    if (!humanoid) throw new InputError(NO_HUMANOID);
    return humanoid;
  }
  if (options.markers)
    throw new InputError(`markers pin a humanoid's joints, and cannot be used on ${withArticle(plan)}`);
  if (plan === 'prop') return analyseProp(surface, options, '--body says so', 1);
  const verdict = classify(surface, options, plan);
  const lack = plan === 'radial' ? 'it does not turn onto itself about its upright axis' : 'it has no trunk';
  if (!verdict) throw new InputError(`it cannot be rigged as ${withArticle(plan)}: ${lack}`);
  return analyseCreature(surface, { ...verdict, likeness: 1 }, options);
}

export function findBody(surface: Surface, options: PlanOptions = {}): Analysis {
  const given = options.body ?? (options.markers && 'humanoid');
  if (given) return findGiven(surface, given, options);
  const { limbed, grown } = livingSigns(surface);
  if (limbed[0] < ALIVE / 4) return analyseProp(surface, options, whyProp([limbed], grown), 1 - limbed[0]);
  const person = personIn(surface, options, grown[0]);
  if (person?.hasNoRival) return analyseHumanoid(person.sighting);
  const found = classify(surface, options);
  const verdict = found && { ...found, likeness: found.likeness * limbed[0] * grown[0] };
  if (verdict && verdict.likeness >= ALIVE && (!person || outranks(verdict, person)))
    return analyseCreature(surface, verdict, options);
  if (person && person.likeness >= ALIVE) return analyseHumanoid(person.sighting);
  const doubt = Math.max(verdict?.likeness ?? 0, person?.likeness ?? 0);
  return analyseProp(surface, options, whyProp([...(verdict?.signs ?? []), limbed], grown), 1 - doubt);
}
