// A body's legs, and how one is bent to put its foot somewhere else.
import { Box3, Matrix4, type Object3D, Quaternion, Vector3 } from 'three';
import type { Manifest } from '../formats/manifest.js';
import { jointAtSpan } from '../math/ik.js';
import { clamp } from '../math/scalar.js';
import { aim, isSkinned, isUnder, type Model, placeOf, refresh } from './model.js';

export interface Leg {
  upper: Object3D;
  lower: Object3D;
  /** It need not hang from `lower`. */
  foot: Object3D;
}

/** The back and the front of a foot's skin, at the level of the floor and in its bone's space. */
export type Sole = [heel: Vector3, toe: Vector3];

/** Shares of the thigh: the first tips a straight leg's knee forwards, and the second keeps a leg from folding shut. */
const KNEE_BIAS = 1e-4;
const LEAST_OPENING = 1e-3;

const [hip, knee, ankle, end, along, own, pole, place] = Array.from({ length: 8 }, () => new Vector3());
const [local, turn] = [new Matrix4(), new Quaternion()];

export function legsOf(model: Model, { bones, feet }: Manifest): Leg[] {
  return Object.keys(bones)
    .filter((role) => role.includes('Foot') && feet.includes(bones[role]))
    .map((role) => {
      const [upper, lower, foot] = ['UpperLeg', 'LowerLeg', 'Foot'].map((part) => bones[role.replace('Foot', part)]);
      return { upper: model.bone(upper), lower: model.bone(lower), foot: model.bone(foot) };
    });
}

/** For each leg of a model at rest. */
export function solesOf(model: Model, manifest: Manifest): Sole[] {
  return legsOf(model, manifest).map(({ foot }) => {
    const box = new Box3().expandByPoint(placeOf(foot, ankle));
    for (const mesh of model.meshes.filter(isSkinned)) {
      const { position, skinIndex } = mesh.geometry.attributes;
      const isFoot = mesh.skeleton.bones.map((bone) => isUnder(bone, foot));
      // A package has each vertex's heaviest bone first.
      for (let vertex = 0; vertex < position.count; vertex++)
        if (isFoot[skinIndex.getX(vertex)]) box.expandByPoint(place.fromBufferAttribute(position, vertex));
    }
    local.copy(foot.matrixWorld).invert();
    const at = (z: number): Vector3 => new Vector3(ankle.x, 0, z).applyMatrix4(local);
    return [at(box.min.z), at(box.max.z)];
  });
}

/**
 * Gives a foot the world matrix `goal`, or as near as its leg reaches. The knee stays in the plane that it is in, and
 * bones between it and the foot are held stiff. A leg that is dead straight bends towards `ahead`.
 */
export function reach({ upper, lower, foot }: Leg, goal: Matrix4, ahead: Vector3): void {
  placeOf(upper, hip);
  placeOf(lower, knee);
  placeOf(foot, ankle);
  end.copy(ankle).applyMatrix4(local.copy(lower.matrixWorld).invert());
  const [thigh, shin] = [hip.distanceTo(knee), knee.distanceTo(ankle)];
  pole.subVectors(knee, hip).addScaledVector(ahead, KNEE_BIAS * thigh);
  pole.projectOnPlane(own.subVectors(ankle, hip));
  along.setFromMatrixPosition(goal).sub(hip);
  const span = clamp(along.length(), Math.abs(thigh - shin) + LEAST_OPENING * thigh, thigh + shin);
  pole.applyQuaternion(turn.setFromUnitVectors(own.normalize(), along.normalize())).normalize();
  const joint = jointAtSpan({ upper: thigh, lower: shin }, span);
  aim(upper, knee, place.copy(hip).addScaledVector(along, joint.along).addScaledVector(pole, joint.aside));
  refreshBetween(upper, lower);
  aim(lower, end.applyMatrix4(lower.matrixWorld), place.copy(hip).addScaledVector(along, span));
  const parent = foot.parent ?? foot;
  if (isUnder(parent, lower)) refreshBetween(lower, parent);
  local.copy(parent.matrixWorld).invert();
  local.multiply(goal.setPosition(place)).decompose(foot.position, foot.quaternion, foot.scale);
}

/** Computes the world matrices from under `top` down to `bone`. */
function refreshBetween(top: Object3D, bone: Object3D): void {
  if (bone === top || !bone.parent) return;
  refreshBetween(top, bone.parent);
  refresh(bone);
}
