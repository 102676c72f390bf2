// Frees a humanoid's limbs and replaces its paddles, and checks both on the surface that will be shipped.
import { SurfaceIndex } from '../../geometry/surface-index.js';
import type { Volume } from '../../geometry/volume.js';
import { range } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { SIDES, type Side } from '../../model/body.js';
import type { Surface } from '../../model/mesh.js';
import { type HandJoints, type HumanoidAnalysis, withHands } from '../../rig/humanoid/analyse.js';
import { fitHand } from '../../rig/humanoid/digits.js';
import { pinDigits } from '../../rig/humanoid/hands.js';
import { colorsNear, type Source } from '../look/coat.js';
import { likeness, medianColor } from '../look/tone.js';
import { freeArm } from './free-arm.js';
import { freeLegs } from './free-legs.js';
import { joinedSlabs, type Limbs, SLABS } from './joins.js';
import { handCells, handSurface, type NewHand, replaceHand } from './new-hand.js';

export interface MendedLimbs {
  /** With the digits that the hands now have. */
  person: HumanoidAnalysis;
  /** Each with the colour of the paddle that it replaced. */
  newHands: (NewHand & { side: Side; color: Vec3 })[];
  steps: string[];
  warnings: string[];
}

/** A hand with this many digits of its own, one of them a thumb, is kept. */
const ENOUGH_DIGITS = 3;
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

/** Carves the volume in place. Limbs that only lie close in the source may have met in it, so every cut is tried. */
export function mendLimbs(volume: Volume, source: Source, given: HumanoidAnalysis): MendedLimbs {
  const { joints, markers } = given;
  const made: Omit<MendedLimbs, 'person'> = { newHands: [], steps: [], warnings: [] };
  const hands: HandJoints = {};
  freeLegs(volume, joints);
  for (const side of SIDES) {
    const arm = joints.arms[side];
    const color = colorAlong(source, arm.wrist, arm.fingertip);
    const isLike = (other: Vec3): boolean => likeness(...other, color) > 0.5;
    freeArm(volume, joints, side, (points) => colorsNear(source, points).map(isLike));
    const cells = handCells(volume, arm);
    if (!cells) {
      made.steps.push(`left the ${side} hand as it is, since it holds something`);
      continue;
    }
    // Fingers are counted now that the hand is free of the thigh, whose folds pass for some.
    const digits = pinDigits(fitHand(handSurface(volume, cells), arm).digits, side, markers);
    hands[side] = { wrist: arm.wrist, digits };
    if (digits.length >= ENOUGH_DIGITS && digits[0].name === 'thumb') continue;
    const hand = replaceHand(
      volume,
      arm,
      cells,
      side,
      isLike(colorAlong(source, vec3.lerp(arm.wrist, arm.elbow, 0.25), arm.wrist)),
    );
    if (typeof hand === 'string') made.warnings.push(`the ${side} hand was left without fingers: ${hand}`);
    else {
      hands[side] = hand;
      made.newHands.push({ ...hand, side, color });
      made.steps.push(`replaced the ${side} hand with a modelled one`);
    }
  }
  return { ...made, person: withHands(given, hands) };
}

/** Which of the limbs that were `fused` are free on the final, welded surface, and what is still wrong with it. */
export function checkLimbs(
  surface: Surface,
  { person, newHands }: MendedLimbs,
  fused: readonly Limbs[],
): { freed: Limbs[]; warnings: string[] } {
  const [joined, index] = [joinedSlabs(surface, person.joints), new SurfaceIndex(surface)];
  const stuck = [...joined].map(([limbs, slabs]) => `the ${limbs} could not be cut free in ${slabs} of ${SLABS} slabs`);
  const lost = newHands.flatMap(({ side, digits }) => {
    const { distances } = index.nearest(Float32Array.from(digits.flatMap(({ points }) => points[3])));
    const missing = digits.filter(
      ({ points }, at) => distances[at] > TIP_TOLERANCE * vec3.distance(points[2], points[3]),
    );
    return missing.map(
      ({ name }) => `the tip of the ${side} ${name} is not on the final mesh; ask for more --triangles`,
    );
  });
  return { freed: fused.filter((limbs) => !joined.has(limbs)), warnings: [...stuck, ...lost] };
}
