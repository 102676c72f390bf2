// Places every joint of a two-sided creature that faces +Z.
import { clamp, minBy, quantile } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { type LimbKind, SIDES } from '../../model/body.js';
import type { Appendage } from './appendages.js';
import { fitAxis, isOnHead } from './axis.js';
import { type AxisJoints, type CreatureJoints, evenJoints, type LimbJoints } from './joints.js';
import { cornersOf, fitLeg, type LegForm, socketOf } from './legs.js';
import { findMaw } from './maw.js';
import type { Pair, Parts } from './parts.js';
import type { BilateralPlan } from './plans.js';
import { type Survey, shareAt } from './survey.js';

type Shape = Omit<LimbJoints, 'kind' | 'side'>;

/** Shoulder, elbow, wrist and tip, as shares of a wing's reach. */
const WING_STATIONS = [0, 0.22, 0.52, 1];
/** A wing's bones lie this share of its chord behind its leading edge. */
const SPAR = 0.15;
/** An appendage in this hind share of a fish is part of its tail. */
const TAIL_SHARE = 0.2;

function fitWing({ backbone, field }: Survey, { points, anchor }: Appendage): Shape {
  const centre = backbone.points[anchor];
  const reachOf = ([x, y]: Vec3): number => Math.hypot(x, y - centre[1]);
  const reaches = points.map(reachOf);
  const [start, nearest, tip] = [0.9 * backbone.radii[anchor], quantile(reaches, 0.04), quantile(reaches, 0.995)];
  const chords = WING_STATIONS.map((share) => {
    const reach = start + share * (tip - start);
    const strip = points.filter((point) => Math.abs(reachOf(point) - clamp(reach, nearest, tip)) < 1.5 * field.cell);
    const along = strip.map(([, , z]) => z);
    const [front, back] = [quantile(along, 0.99), quantile(along, 0.01)];
    const edge = (z: number): Vec3 => {
      const near = minBy(strip, (point) => Math.abs(point[2] - z)) ?? centre;
      const [x, y] = vec3.average(strip.filter((point) => Math.abs(point[2] - near[2]) < field.cell));
      const inwards = Math.min(1, reach / reachOf([x, y, 0]));
      return [x * inwards, centre[1] + (y - centre[1]) * inwards, z];
    };
    return [edge(front - SPAR * (front - back)), edge(back - field.cell)];
  });
  return { points: chords.map(([spar]) => spar), trailing: chords.map(([, edge]) => edge) };
}

function formOf(plan: BilateralPlan, rank: number, pairs: number): LegForm {
  if (pairs > 2) return 'jointed';
  if (rank < pairs - 1) return 'fore';
  return plan === 'hopper' ? 'folded' : 'hind';
}

/** A body on two legs may have a pair of arms: the longest that hangs from its chest. */
function armsOf(survey: Survey, { legs, wings, others }: Parts, axis: AxisJoints): Pair[] {
  if (legs.length !== 1 || wings.length) return [];
  const isArm = ([arm]: Pair): boolean =>
    arm.anchor > legs[0][0].anchor &&
    !isOnHead(survey, axis, arm) &&
    arm.bounds.min[1] < survey.backbone.points[arm.anchor][1];
  const longest = minBy(others.filter(isArm), ([{ length }]) => -length);
  return longest ? [longest] : [];
}

function limbsFrom(
  kind: LimbKind,
  pairs: readonly Pair[],
  shapeOf: (limb: Appendage, rank: number) => Shape,
): LimbJoints[] {
  return pairs.flatMap((pair, rank) => SIDES.map((side, at) => ({ kind, side, ...shapeOf(pair[at], rank) })));
}

function fitLimbs(survey: Survey, parts: Parts, plan: BilateralPlan, axis: AxisJoints): LimbJoints[] {
  const { legs, wings, fins } = parts;
  const lineOf = (limb: Appendage): Vec3[] => [socketOf(survey, limb), ...limb.line];
  if (plan === 'serpent') return [];
  if (plan === 'fish') {
    const paired = [...wings, ...fins, ...legs].filter(([fin]) => shareAt(survey.backbone, fin.anchor) > TAIL_SHARE);
    paired.sort(([a], [b]) => b.anchor - a.anchor);
    return limbsFrom('fin', paired, (fin) => ({ points: evenJoints(fin.line, 3) }));
  }
  const legOf = (leg: Appendage, rank: number): Shape => {
    const form = formOf(plan, rank, legs.length);
    return fitLeg(survey, leg, form, axis.trunk[form === 'fore' ? axis.trunk.length - 1 : 0]);
  };
  return [
    ...limbsFrom('leg', legs, legOf),
    ...limbsFrom('arm', armsOf(survey, parts, axis), (arm) => ({ points: cornersOf(lineOf(arm), [0.4, 0.75]) })),
    ...limbsFrom('wing', plan === 'bird' ? wings : [], (wing) => fitWing(survey, wing)),
  ];
}

export function fitCreature(survey: Survey, parts: Parts, plan: BilateralPlan): CreatureJoints {
  const axis = fitAxis(survey, parts, plan);
  const maw = plan === 'arthropod' ? undefined : findMaw(survey, axis);
  return { plan, axis, limbs: fitLimbs(survey, parts, plan, axis), ...(maw && { maw }) };
}
