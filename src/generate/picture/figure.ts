// The parts of a figure, joined in an A-pose with its limbs apart.
import { add, clay } from '../../geometry/clay.js';
import { distanceTo, type Shape } from '../../geometry/shapes.js';
import type { Field } from '../../geometry/surface-nets.js';
import { DEGREE, lerp, mean, range } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { bySide, SIDES, type Side, sideSign } from '../../model/body.js';
import type { ArmJoints, LegJoints, SpineJoints } from '../../rig/humanoid/joints.js';
import type { KnownHumanoid } from '../../rig/known.js';
import type { Face } from './face.js';
import { footPart, footSize, viewFoot } from './foot.js';
import { type Hand, isPlainHand, modelledHand } from './hand.js';
import { type Head, headOf } from './head.js';
import { limbRelief, reachesOf, sharedLengths } from './limb.js';
import { type BodyPart, type Placing, toRest } from './part.js';
import type { Pose } from './pose.js';
import type { Regions } from './regions.js';
import { placedRelief } from './relief.js';
import { SIZE, type Subject } from './subject.js';
import { onTrunk, shoulderOf, trunkPart } from './trunk.js';

export interface Figure extends Pick<KnownHumanoid, 'joints' | 'digits'> {
  solid: Shape & Field;
  parts: BodyPart[];
  head?: Head;
}

interface Limb<Joints> {
  parts: BodyPart[];
  joints: Joints;
}

/** The angles from hanging that are tried, in order, until the limbs are clear. */
const ARM_ANGLES = range(7).map((step) => (45 + 5 * step) * DEGREE);
const LEG_ANGLES = range(9).map((step) => (2 + step) * DEGREE);
/** From where along the upper arm it is to be clear of the trunk. The first that can be had is taken. */
const ARMPITS = [0.45, 0.6, 0.9];
/** The least gap beside a limb, and the width of the fillets. */
const GAP = 0.012 * SIZE;
const FILLET = { root: 0.012 * SIZE, end: 0.005 * SIZE };
/** As a share of a limb's length: how far its middle joint is set off the line, to say which way it bends. */
const BEND = 0.012;
/** Where the bones of the spine start, from the hips to the shoulders. */
const SPINE = { pelvis: 0.1, bones: [0.28, 0.5, 0.72] };

function spread(origin: Vec3, angle: number, side: Side): Placing {
  return { origin, along: [sideSign(side) * Math.sin(angle), -Math.cos(angle), 0] };
}

function armsOf(
  subject: Subject,
  pose: Pose,
  regions: Regions,
  trunk: Shape,
): Record<Side, Limb<ArmJoints> & { hand?: Hand }> {
  const { arms } = regions;
  const lengths = sharedLengths(arms);
  const [middle, end, tip] = lengths;
  const hasHands = pose.source === 'landmarks' && SIDES.every((side) => isPlainHand(arms[side], lengths));
  const reliefs = bySide((side) => limbRelief(subject, arms[side], lengths, hasHands));
  const shoulders = bySide((side) => shoulderOf(regions, side));
  const isClear = (angle: number, from: number): boolean =>
    SIDES.every((side) =>
      reachesOf(reliefs[side], -sideSign(side)).every((reach, along) => {
        const edge = toRest(spread(shoulders[side], angle, side), [-sideSign(side) * reach, along, 0]);
        return along < from * middle || distanceTo(trunk, edge) > GAP * Math.min(1, along / middle);
      }),
    );
  const angle =
    ARMPITS.map((from) => ARM_ANGLES.find((each) => isClear(each, from))).find(Boolean) ??
    ARM_ANGLES[ARM_ANGLES.length - 1];
  return bySide((side) => {
    const placing = spread(shoulders[side], angle, side);
    const hand = hasHands ? modelledHand(subject, arms[side], lengths, placing, side) : undefined;
    const joints = {
      shoulder: shoulders[side],
      elbow: toRest(placing, [0, middle, -BEND * end]),
      wrist: toRest(placing, [0, end, 0]),
      fingertip: hand?.fingertip ?? toRest(placing, [0, tip, 0]),
    };
    return { parts: [placedRelief(subject, reliefs[side], placing), ...(hand ? [hand.part] : [])], joints, hand };
  });
}

function legsOf(subject: Subject, { legs, feet }: Regions): Record<Side, Limb<LegJoints>> {
  const lengths = sharedLengths(legs);
  const [middle, end] = lengths;
  const reliefs = bySide((side) => limbRelief(subject, legs[side], lengths, true));
  const views = bySide((side) => viewFoot(subject, feet[side], legs[side].course));
  const size = footSize([views.left, views.right], end);
  const [left, right] = SIDES.map((side) => reachesOf(reliefs[side], -sideSign(side)));
  const inner = range(Math.ceil(end)).map((along) => ((left[along] ?? 0) + (right[along] ?? 0)) / 2);
  const hip = Math.max(
    vec3.distance(legs.left.course.line[0], legs.right.course.line[0]) / 2,
    0.9 * inner[Math.round(0.4 * middle)],
  );
  const isClear = (angle: number): boolean =>
    [...inner, size.halfWidth].every(
      (reach, along) => along < 0.6 * middle || hip + along * Math.tan(angle) - reach > GAP / 2,
    );
  const angle = LEG_ANGLES.find(isClear) ?? LEG_ANGLES[LEG_ANGLES.length - 1];
  return bySide((side) => {
    const placing = spread([sideSign(side) * hip, 0, 0], angle, side);
    const ankle = toRest(placing, [0, end, 0]);
    const [ball, toeTip] = [0.62, 1].map((share) => vec3.add(ankle, [0, -0.8 * size.height, share * size.toe]));
    return {
      parts: [placedRelief(subject, reliefs[side], placing), footPart(subject, views[side], size, ankle)],
      joints: { hip: placing.origin, knee: toRest(placing, [0, middle, BEND * end]), ankle, ball, toeTip },
    };
  });
}

/** Without a head of its own, the top of the trunk nods in its place. */
function spineOf(shoulders: number, top: number, head?: { centre: Vec3; chin: number }): SpineJoints {
  const at = (y: number): Vec3 => [0, y, 0];
  const skull = head ? Math.max(lerp(head.chin, head.centre[1], 0.35), 1.04 * shoulders) : lerp(shoulders, top, 0.45);
  const neck = head
    ? Math.min(lerp(shoulders, skull, 0.4), Math.max(head.chin, 1.01 * shoulders))
    : lerp(shoulders, top, 0.2);
  return {
    pelvis: at(SPINE.pelvis * shoulders),
    spine: SPINE.bones.map((share) => at(share * shoulders)),
    neck: at(neck),
    head: at(skull),
    crown: at(top),
  };
}

function limbShape({ parts }: Limb<unknown>): Shape {
  return clay(parts.map((part) => add(part, FILLET.end)));
}

export function figureOf(subject: Subject, pose: Pose, regions: Regions, face?: Face): Figure {
  const { axis } = regions;
  const shoulders = mean(SIDES.map((side) => shoulderOf(regions, side)[1]));
  const trunk = trunkPart(subject, regions, pose.head);
  const head = pose.head && regions.head && headOf(subject, regions.head, pose.head, axis, face);
  const [arms, legs] = [armsOf(subject, pose, regions, trunk), legsOf(subject, regions)];
  const upper = head ? [trunk, ...head.parts] : [trunk];
  const solid = clay([
    // The legs come first, so that each is blended into the trunk and neither into the other.
    ...SIDES.map((side) => add(limbShape(legs[side]))),
    ...[...upper, limbShape(arms.left), limbShape(arms.right)].map((shape) => add(shape, FILLET.root)),
  ]);
  const skull = head &&
    pose.head && {
      centre: head.centre,
      chin: onTrunk(axis, pose.head.neck)[1],
      top: head.centre[1] + 1.2 * pose.head.radius,
    };
  const top = Math.min(skull?.top ?? Infinity, (head?.parts[0] ?? trunk).bounds.max[1]);
  return {
    solid,
    parts: [...upper, ...SIDES.flatMap((side) => [...arms[side].parts, ...legs[side].parts])],
    head,
    joints: {
      ...spineOf(shoulders, top, skull),
      arms: bySide((side) => arms[side].joints),
      legs: bySide((side) => legs[side].joints),
    },
    digits: bySide((side) => arms[side].hand?.digits ?? []),
  };
}
