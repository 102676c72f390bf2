// Frees a humanoid's limbs and replaces its paddles, and checks both on the surface that will be shipped.
import { SurfaceIndex } from '../../geometry/surface-index.js';
import type { Volume } from '../../geometry/volume.js';
import { range } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { SIDES, type Side } from '../../model/body.js';
import type { Surface } from '../../model/mesh.js';
import type { HandJoints, HumanoidAnalysis } from '../../rig/humanoid/analyse.js';
import { fitHand } from '../../rig/humanoid/digits.js';
import { pinDigits } from '../../rig/humanoid/hands.js';
import type { ArmJoints, HumanoidJoints } from '../../rig/humanoid/joints.js';
import { colorsNear, type Source } from '../look/coat.js';
import { likeness, medianColor } from '../look/tone.js';
import type { HandColorTest } from './arm-votes.js';
import { freeArm } from './free-arm.js';
import { freeLegs } from './free-legs.js';
import { joinedArmSlabs, joinedLegSlabs, SLABS } from './joins.js';
import { handCells, handSurface, type NewHand, replaceHand } from './new-hand.js';

export interface MendedLimbs {
  surface: Surface;
  /** Each with the colour of the paddle that it replaced. */
  hands: Partial<Record<Side, NewHand & { color: Vec3 }>>;
  /** The digits that each hand had once it was free. */
  keptDigits: HandJoints;
  freedArms: ArmJoints[];
  steps: string[];
  warnings: string[];
}

/** A hand with this many digits of its own, one of them a thumb, is kept. */
const ENOUGH_DIGITS = 3;
/** A fingertip is on the mesh if it lies within this share of its last bone's length of it. */
const TIP_TOLERANCE = 0.35;
/** A join that survives is cut again this much wider. */
const SECOND_CUT = 1.8;

interface Cut {
  name: string;
  joinedIn(surface: Surface): number;
  make(volume: Volume, source: Source, widening?: number): void;
}

/** Seen from outside, since the other side of a hand may be a thigh. */
function handColor(source: Source, { wrist, fingertip }: ArmJoints): Vec3 {
  const outwards = vec3.scale(vec3.X, 0.15 * Math.sign(wrist[0]) * vec3.distance(wrist, fingertip));
  const points = range(9).map((step) => vec3.add(vec3.lerp(wrist, fingertip, 0.25 + 0.05 * step), outwards));
  return medianColor(colorsNear(source, points));
}

function colorTest(source: Source, color: Vec3): HandColorTest {
  return (points) => colorsNear(source, points).map((own) => likeness(...own, color) > 0.5);
}

function cutsOf(joints: HumanoidJoints): Cut[] {
  const arms = SIDES.map(
    (side): Cut => ({
      name: `the ${side} arm`,
      joinedIn: (surface) => joinedArmSlabs(surface, joints, side),
      make: (volume, source, widening) =>
        freeArm(volume, joints, side, colorTest(source, handColor(source, joints.arms[side])), widening),
    }),
  );
  const legs: Cut = {
    name: 'the legs',
    joinedIn: (surface) => joinedLegSlabs(surface, joints),
    make: (volume, _, widening) => freeLegs(volume, joints, widening),
  };
  return [...arms, legs];
}

/** Names such as `the left arm`, of the limbs that are one surface with the body in a welded surface. */
export function fusedLimbs(surface: Surface, joints: HumanoidJoints): string[] {
  return cutsOf(joints).flatMap(({ name, joinedIn }) => (joinedIn(surface) ? [name] : []));
}

function mendHands(
  volume: Volume,
  source: Source,
  { joints, markers }: HumanoidAnalysis,
): Omit<MendedLimbs, 'surface' | 'freedArms'> {
  const made: Omit<MendedLimbs, 'surface' | 'freedArms'> = { hands: {}, keptDigits: {}, steps: [], warnings: [] };
  for (const side of SIDES) {
    const arm = joints.arms[side];
    const { elbow, wrist } = arm;
    const cells = handCells(volume, arm);
    if (!cells) {
      made.steps.push(`left the ${side} hand as it is, since it holds something`);
      continue;
    }
    // Fingers are counted now that the hand is free of the thigh, whose folds pass for some.
    const digits = pinDigits(fitHand(handSurface(volume, cells), arm).digits, side, markers);
    made.keptDigits[side] = { wrist, digits };
    if (digits.length >= ENOUGH_DIGITS && digits[0].name === 'thumb') continue;
    const color = handColor(source, arm);
    const cuff = handColor(source, { ...arm, wrist: vec3.lerp(wrist, elbow, 0.2), fingertip: wrist });
    const hand = replaceHand(volume, arm, cells, side, likeness(...cuff, color) > 0.5);
    if (typeof hand === 'string') made.warnings.push(`the ${side} hand was left without fingers: ${hand}`);
    else {
      made.hands[side] = { ...hand, color };
      made.steps.push(`replaced the ${side} hand with a modelled one`);
    }
  }
  return made;
}

function lostFingertips(surface: Surface, hands: MendedLimbs['hands']): string[] {
  const index = new SurfaceIndex(surface);
  return Object.entries(hands).flatMap(([side, { digits }]) => {
    const { distances } = index.nearest(Float32Array.from(digits.flatMap(({ points }) => points[3])));
    const lost = digits.filter(({ points }, at) => distances[at] > TIP_TOLERANCE * vec3.distance(points[2], points[3]));
    return lost.map(({ name }) => `the tip of the ${side} ${name} is not on the final mesh; ask for more --triangles`);
  });
}

/** Carves the volume in place. `fused` is from `fusedLimbs`, for the surface that it was made from. */
export async function mendLimbs(
  volume: Volume,
  fused: readonly string[],
  source: Source,
  person: HumanoidAnalysis,
  surfaceOf: (hands: MendedLimbs['hands']) => Promise<Surface>,
): Promise<MendedLimbs> {
  const cuts = cutsOf(person.joints);
  // Limbs that only lie close in the source may have met in the volume, so every cut is made.
  for (const { make } of cuts) make(volume, source);
  const { hands, keptDigits, steps, warnings } = mendHands(volume, source, person);
  let surface = await surfaceOf(hands);
  let joined = cuts.filter(({ joinedIn }) => joinedIn(surface));
  if (joined.length) {
    for (const { make } of joined) make(volume, source, SECOND_CUT);
    surface = await surfaceOf(hands);
    joined = joined.filter(({ joinedIn }) => joinedIn(surface));
  }
  const freed = fused.filter((name) => !joined.some((cut) => cut.name === name));
  const stuck = joined.map(
    ({ name, joinedIn }) => `${name} could not be cut free in ${joinedIn(surface)} of ${SLABS} slabs`,
  );
  return {
    surface,
    hands,
    keptDigits,
    freedArms: SIDES.filter((_, at) => freed.includes(cuts[at].name)).map((side) => person.joints.arms[side]),
    steps: [...freed.map((name) => `cut ${name} free`), ...steps],
    warnings: [...stuck, ...warnings, ...lostFingertips(surface, hands)],
  };
}
