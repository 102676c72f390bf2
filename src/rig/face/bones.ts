import type { Character } from '../../model/character.js';
import { isUnder, jointPosition, worldMatrices } from '../../model/skeleton.js';

export type FaceBones = Partial<Record<'jaw' | 'leftEye' | 'rightEye', number>>;

const EYE = /eye(?!.?(lid|brow|lash))/i;
const NO_FEATURE = /lid|brow|lash|target|end$/i;

/** The jaw and eyes of a finished rig, by their roles in VRM: the topmost skin joints of the head that are named so. */
export function faceBonesOf({ rig: { skeleton, skinJoints }, body }: Character): FaceBones {
  const ofHead = skinJoints.filter((bone) => bone !== body.head && isUnder(skeleton, bone, body.head));
  const named = (pattern: RegExp): number[] =>
    ofHead.filter((bone) => pattern.test(skeleton.names[bone]) && !NO_FEATURE.test(skeleton.names[bone]));
  const worlds = worldMatrices(skeleton);
  const acrossOf = (bone: number): number => jointPosition(worlds, bone)[0] - jointPosition(worlds, body.head)[0];
  const [jaw] = named(/jaw/i);
  const [leftEye, rightEye] = [1, -1].map((sign) => named(EYE).find((bone) => sign * acrossOf(bone) > 0));
  return {
    ...(jaw !== undefined && { jaw }),
    ...(leftEye !== undefined && rightEye !== undefined && { leftEye, rightEye }),
  };
}
