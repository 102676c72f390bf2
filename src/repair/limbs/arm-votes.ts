// Which cells round an arm are surely or likely its own, and which the body's.
import { centreOf, forCellsWithin, sampleField, sideSteps } from '../../geometry/grid.js';
import { depthField, type Solid } from '../../geometry/solid.js';
import * as polyline from '../../math/polyline.js';
import { median } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import type { Side } from '../../model/body.js';
import type { HumanoidJoints } from '../../rig/humanoid/joints.js';
import { sectionAt } from '../../rig/humanoid/limb-line.js';
import type { Vote } from './least-cut.js';

/** For each of some points, whether the surface nearest to it has the hand's colour. */
export type HandColorTest = (points: readonly Vec3[]) => boolean[];

export interface ArmVotes {
  /** 1 is the arm, and -1 the body. */
  votes: Vote[];
  /** A point of the plane across the arm at which the cut starts, and its normal. */
  armpit: Vec3;
  downArm: Vec3;
}

/** The cut starts at this share of the upper arm, or this many of its radii from the shoulder if that is farther. */
const ARMPIT = { share: 0.36, radii: 1.4 };
/** In the arm's radii: how far from its bone a cut may run. */
const CUT_REACH = 2.6;
/** This much of the largest ball about the arm's bone is surely the arm. */
const CORE = 0.8;
/** The pull of a cell that is sure, of one that is as near to the bone as its flesh should be, and of its colour. */
const PULL = { sure: 6, likely: 0.25, color: 2.5 };
/** Colour tells a hand from the body only if less than this share of the cells round it have the hand's. */
const TELLING_SHARE = 0.7;
/** Bits of a cell's marks. */
const [NEAR, LIKELY, ARM, BODY, BY_HAND] = [1, 2, 4, 8, 16];

/** The arm's line as far as the wrist, drawn to the middle of its flesh, with the flesh's radius at each point. */
function traceArm(solid: Solid, line: readonly Vec3[]): { points: Vec3[]; radii: number[] } {
  const rough = polyline.resample(line, solid.cell);
  const sections = rough.map((point, at) => sectionAt(solid, point, polyline.tangentAt(rough, at, 4)));
  return {
    points: polyline.smooth(
      sections.map(({ centre }) => centre),
      3,
    ),
    radii: sections.map(({ radius }) => radius),
  };
}

/**
 * Marks all that is joined to the body's bones without coming near the arm. A sword is far from the arm, but is not.
 */
function spreadBody(solid: Solid, marks: Uint8Array): void {
  const [steps, queue] = [sideSteps(solid), [] as number[]];
  for (let cell = 0; cell < marks.length; cell++) if (marks[cell] === BODY) queue.push(cell);
  for (const cell of queue) {
    for (const step of steps) {
      if (!solid.filled[cell + step] || marks[cell + step]) continue;
      marks[cell + step] = BODY;
      queue.push(cell + step);
    }
  }
}

function voteOf(cell: number, mark: number): Vote {
  if (mark & BODY) return { cell, side: -1, pull: PULL.sure };
  return { cell, side: 1, pull: mark & ARM ? PULL.sure : mark & LIKELY ? PULL.likely : 0 };
}

/** A hand is too thin for its shape to say where it ends and the thigh starts, but its colour may. In place. */
function voteByColor(solid: Solid, votes: readonly Vote[], hasHandColor: HandColorTest): void {
  const isHand = hasHandColor(votes.map(({ cell }) => centreOf(solid, cell)));
  if (isHand.filter(Boolean).length > TELLING_SHARE * votes.length) return;
  for (const [at, vote] of votes.entries()) Object.assign(vote, { side: isHand[at] ? 1 : -1, pull: PULL.color });
}

export function voteRoundArm(solid: Solid, joints: HumanoidJoints, side: Side, hasHandColor: HandColorTest): ArmVotes {
  const { shoulder, elbow, wrist, fingertip } = joints.arms[side];
  const [depth, marks] = [depthField(solid), new Uint8Array(solid.filled.length)];
  const mark = (centre: Vec3, radius: number, bits: number): void =>
    forCellsWithin(solid, centre, radius, (cell) => {
      marks[cell] |= bits * solid.filled[cell];
    });
  const ballAt = (point: Vec3): number => solid.cell * Math.max(0, sampleField(solid, depth, point) - 1);
  const { points, radii } = traceArm(solid, [shoulder, elbow, wrist]);
  const radius = median(radii.slice(radii.length >> 2));
  points.forEach((point, at) => {
    if (at % 3 === 0) mark(point, CUT_REACH * radius, NEAR);
    mark(point, Math.min(radii[at], 1.3 * radius), LIKELY);
    mark(point, CORE * Math.min(ballAt(point), radii[at], 1.3 * radius), ARM);
  });
  const hand = vec3.distance(wrist, fingertip);
  for (const share of [0.5, 0.9]) mark(vec3.lerp(wrist, fingertip, share), hand / 2, NEAR | BY_HAND);
  const { hip, knee, ankle } = joints.legs[side];
  const flank = [vec3.lerp(joints.neck, shoulder, 0.4), hip, knee, ankle];
  for (const point of polyline.resample(flank, 2 * solid.cell)) mark(point, ballAt(point), BODY);
  spreadBody(solid, marks);

  const [upper, downArm] = [vec3.distance(shoulder, elbow), vec3.direction(shoulder, elbow)];
  const armpit = vec3.addScaled(shoulder, downArm, Math.max(ARMPIT.share * upper, ARMPIT.radii * radius));
  const isAbove = (point: Vec3): boolean =>
    vec3.distance(point, shoulder) < upper + CUT_REACH * radius &&
    vec3.dot(vec3.sub(point, armpit), downArm) < -3 * solid.cell;
  const steps = sideSteps(solid);
  // Of the body, only the rim has any bearing on the cut.
  const matters = (cell: number): boolean =>
    marks[cell] & BODY ? steps.some((step) => (marks[cell + step] & (NEAR | BODY)) === NEAR) : true;
  const votes: Vote[] = [];
  for (let cell = 0; cell < marks.length; cell++)
    if (marks[cell] && matters(cell) && !isAbove(centreOf(solid, cell))) votes.push(voteOf(cell, marks[cell]));
  voteByColor(
    solid,
    votes.filter(({ cell, pull }) => marks[cell] & BY_HAND && pull < PULL.sure),
    hasHandColor,
  );
  return { votes, armpit, downArm };
}
