// Frees a humanoid's limbs and replaces its paddles, and checks both on the surface that will be shipped.
import type { SurfaceIndex } from '../../geometry/surface-index.js';
import { connectedPieces } from '../../geometry/topology.js';
import type { Volume } from '../../geometry/volume.js';
import { range } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { SIDES, type Side } from '../../model/body.js';
import type { Surface } from '../../model/mesh.js';
import { capitalised } from '../../model/words.js';
import { type HandJoints, type HumanoidAnalysis, withHands } from '../../rig/humanoid/analyse.js';
import { type DigitJoints, fitHand } from '../../rig/humanoid/digits.js';
import { pinDigits } from '../../rig/humanoid/hands.js';
import { colorsNear, type Source } from '../look/coat.js';
import { areOfHand, likeness, medianColor } from '../look/tone.js';
import { airRound, cutAgain, freeArm } from './free-arm.js';
import { freeLegs } from './free-legs.js';
import { joinedSlabs, type Limbs, SLABS } from './joins.js';
import { type NewHand, replaceHand } from './new-hand.js';
import { findOldHand, type OldHand, surfaceOfCells } from './old-hand.js';

export interface MendedLimbs {
  /** With the digits that the hands now have. */
  person: HumanoidAnalysis;
  /** Each with the colour of the paddle that it replaced. */
  newHands: (NewHand & { side: Side; color: Vec3 })[];
  /** The cells round the arms. */
  keptEmpty: Set<number>;
  steps: string[];
  warnings: string[];
}

/** A hand with a thumb is kept if it has this many digits. One that was fused may have left some in the body. */
const ENOUGH_DIGITS = { free: 3, fused: 5 };
/** A fingertip is on the mesh if it lies within this share of its last bone's length of it. */
const TIP_TOLERANCE = 0.35;

/** The colour along a stretch of an arm, seen from outside and above, since its other side may be a thigh's. */
function colorAlong(source: Source, from: Vec3, to: Vec3): Vec3 {
  const outwards = vec3.normalize(vec3.reject([Math.sign(from[0]), 1, 0], vec3.direction(from, to)));
  const points = range(9).map((step) =>
    vec3.addScaled(vec3.lerp(from, to, 0.25 + 0.05 * step), outwards, 0.45 * vec3.distance(from, to)),
  );
  return medianColor(colorsNear(source, points));
}

interface FreedHand {
  side: Side;
  color: Vec3;
  /** Undefined if it holds something. */
  old?: OldHand;
  isFused: boolean;
  digits: DigitJoints[];
}

function freeHand(volume: Volume, source: Source, person: HumanoidAnalysis, side: Side, isFused: boolean): FreedHand {
  const { joints, markers } = person;
  const arm = joints.arms[side];
  const color = colorAlong(source, arm.wrist, arm.fingertip);
  freeArm(volume, joints, side, (points) => areOfHand(colorsNear(source, points), color));
  const old = findOldHand(volume, arm, `${capitalised(side)}Hand` in markers);
  if (!isFused || !old) return { side, color, old, isFused, digits: person.digits[side] };
  // Fingers are counted again now that the hand is free of the thigh, whose folds pass for some.
  const { digits } = fitHand(surfaceOfCells(volume, [...old.ofArm]), old.arm);
  return { side, color, old, isFused, digits: pinDigits(digits, side, markers) };
}

/** Carves the volume in place. Limbs that only lie close in the source may have met in it, so every cut is tried. */
export function mendLimbs(
  volume: Volume,
  source: Source,
  given: HumanoidAnalysis,
  fused: readonly Limbs[],
): MendedLimbs {
  const made: Omit<MendedLimbs, 'person' | 'keptEmpty'> = { newHands: [], steps: [], warnings: [] };
  freeLegs(volume, given.joints);
  const freed = SIDES.map((side) => freeHand(volume, source, given, side, fused.includes(`${side} arm`)));
  const isPaddle = ({ old, isFused, digits }: FreedHand): boolean =>
    !!old && (digits[0]?.name !== 'thumb' || digits.length < ENOUGH_DIGITS[isFused ? 'fused' : 'free']);
  const hands: HandJoints = {};
  for (const { side, color, old, isFused, digits } of freed) {
    if (!old)
      made.steps.push(`left the ${side} hand as it is, since it is one with something that it holds or touches`);
    else if (isFused) hands[side] = { wrist: old.arm.wrist, digits };
    // Two hands must match, so one paddle costs both.
    if (!old || !freed.some(isPaddle)) continue;
    const cuff = colorAlong(source, vec3.lerp(old.arm.wrist, old.arm.elbow, 0.15), old.arm.wrist);
    const hand = replaceHand(volume, old, side, likeness(...cuff, color) > 0.5);
    if (typeof hand === 'string') made.warnings.push(`the ${side} hand was not replaced: ${hand}`);
    else {
      hands[side] = hand;
      made.newHands.push({ ...hand, side, color });
      made.steps.push(`replaced the ${side} hand with a modelled one`);
    }
  }
  const person = withHands(given, hands);
  for (const { side } of made.newHands) cutAgain(volume, person.joints, side, (points) => points.map(() => true));
  return { ...made, person, keptEmpty: new Set(SIDES.flatMap((side) => [...airRound(volume, person.joints, side)])) };
}

/** Which of the limbs that were `fused` are free on the final, welded surface, and what is still wrong with it. */
export function checkLimbs(
  surface: Surface,
  index: SurfaceIndex,
  { person, newHands }: MendedLimbs,
  fused: readonly Limbs[],
): { freed: Limbs[]; warnings: string[] } {
  const joined = joinedSlabs(surface, person.joints);
  const stuck = [...joined].map(([limbs, slabs]) => `the ${limbs} could not be cut free in ${slabs} of ${SLABS} slabs`);
  const { groupOf } = connectedPieces(surface);
  const lost = newHands.flatMap(({ side, digits }) => {
    const { distances, faces } = index.nearest(
      Float32Array.from([...digits.map(({ points }) => points[3]), person.joints.arms[side].elbow].flat()),
    );
    const pieces = Array.from(faces, (face) => groupOf[surface.indices[3 * face]]);
    const missing = digits.filter(
      ({ points }, at) =>
        pieces[at] !== pieces.at(-1) || distances[at] > TIP_TOLERANCE * vec3.distance(points[2], points[3]),
    );
    return missing.map(
      ({ name }) => `the tip of the ${side} ${name} is not on the final mesh; ask for more --triangles`,
    );
  });
  return { freed: fused.filter((limbs) => !joined.has(limbs)), warnings: [...stuck, ...lost] };
}
