import type { Vec3 } from '../../math/vec3.js';
import type { Side } from '../../model/body.js';

export interface ArmJoints {
  shoulder: Vec3;
  elbow: Vec3;
  wrist: Vec3;
  /** The end of the hand. */
  fingertip: Vec3;
}

export interface LegJoints {
  hip: Vec3;
  knee: Vec3;
  ankle: Vec3;
  ball: Vec3;
  toeTip: Vec3;
}

export interface SpineJoints {
  pelvis: Vec3;
  /** Where the three spine bones start, lowest first. */
  spine: Vec3[];
  neck: Vec3;
  head: Vec3;
  crown: Vec3;
}

export interface HumanoidJoints extends SpineJoints {
  arms: Record<Side, ArmJoints>;
  legs: Record<Side, LegJoints>;
}

/** Joints of one side whose places a person has given. */
export type SidePins = Partial<ArmJoints & LegJoints>;

export type SpinePins = Partial<Record<'pelvis' | 'waist' | 'midriff' | 'chest' | 'neck' | 'head' | 'crown', Vec3>>;

export interface Pins extends Record<Side, SidePins> {
  spine: SpinePins;
}

export const NO_PINS: Pins = { left: {}, right: {}, spine: {} };

/** The same joints, each moved. */
export function mapPoints<Joints extends object>(
  joints: Joints,
  move: (point: Vec3, name: keyof Joints) => Vec3,
): Joints {
  const moved = Object.entries(joints).map(([name, point]) => [name, move(point, name as keyof Joints)]);
  return Object.fromEntries(moved);
}

export function moveJoints(
  { arms, legs, spine, ...rest }: HumanoidJoints,
  move: (point: Vec3) => Vec3,
): HumanoidJoints {
  return {
    ...mapPoints(rest, move),
    spine: spine.map(move),
    arms: { left: mapPoints(arms.left, move), right: mapPoints(arms.right, move) },
    legs: { left: mapPoints(legs.left, move), right: mapPoints(legs.right, move) },
  };
}
