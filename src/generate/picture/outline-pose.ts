// A pose from the outline alone, for an upright figure that the body model cannot read.
import { lerp } from '../../math/scalar.js';
import { bySide, SIDES } from '../../model/body.js';
import { branchesOf } from './branches.js';
import { backboneOf, findHead, LEAST_BRANCH, rootOf } from './outline.js';
import { armOnFlank, armsAlong, findArms } from './outline-arms.js';
import { findLegs, legAlong, legInHalf } from './outline-legs.js';
import type { Pose } from './pose.js';
import { pointOf, type Subject } from './subject.js';

/** As a share of its height: what a figure with no neck has above its arms. */
const LEAST_TOP = 0.2;

/** Undefined if it shows no figure with limbs. */
export function outlinePose(subject: Subject): Pose | undefined {
  const { mask, depth, box } = subject;
  const [root, height] = [rootOf(subject), box.bottom - box.top];
  const branches = branchesOf(mask, depth, root, LEAST_BRANCH * height);
  const legs = findLegs(subject, branches);
  const forks = legs ? [legs.left, legs.right].map((path) => path[path.length - 1]) : [];
  const crotch = legs ? Math.min(...forks.map((point) => point[1])) : box.bottom;
  const backbone = backboneOf(subject, pointOf(mask, root), crotch);
  if (backbone.length < 0.25 * height) return undefined;
  const paths = findArms(subject, branches, backbone, legs);
  const clear = SIDES.flatMap((side) => (paths[side] ? [paths[side]] : []));
  const entryY = Math.min(
    lerp(box.top, crotch, clear.length ? 1 : 0.7),
    ...clear.map((path) => path[path.length - 1][1]),
  );
  const head = findHead(subject, backbone, entryY);
  // An animal from the side has a head and a tail where arms would be, and nothing above them.
  const isFigure = head
    ? legs || clear.length === 2
    : clear.length === 2 && entryY - backbone[0][1] > LEAST_TOP * height;
  if (!isFigure) return undefined;
  const arms = armsAlong(subject, paths, head);
  const shoulderY = clear.length
    ? Math.min(...SIDES.map((side) => arms[side]?.line[0][1] ?? Infinity))
    : lerp(head?.neck[1] ?? box.top, box.bottom, 0.09);
  const hipY = Math.max(
    Math.min(lerp(shoulderY, box.bottom, 0.47), crotch - 0.04 * height),
    lerp(shoulderY, crotch, 0.5),
  );
  const [middleX] = backbone[backbone.length - 1];
  return {
    source: 'outline',
    arms: bySide((side) => arms[side] ?? armOnFlank(subject, backbone, shoulderY, hipY, side)),
    legs: bySide((side) => {
      const leg = legAlong(subject, legs?.[side] ?? legInHalf(subject, backbone, side), hipY, middleX);
      return legs ? leg : { ...leg, radius: Math.abs(leg.line[leg.line.length - 1][0] - middleX) };
    }),
    head,
    areLegsParted: legs !== undefined,
    warnings: [
      ...(clear.length === 2 ? [] : ['an arm does not stand clear of its body, so it was taken from its flank']),
      ...(legs ? [] : ['no gap shows between its legs, so they were placed by its proportions']),
    ],
  };
}
