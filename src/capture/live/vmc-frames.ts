// A character's poses as VMC has them.
import type { VmcFrame } from '../../formats/vmc.js';
import * as quat from '../../math/quat.js';
import * as vec3 from '../../math/vec3.js';
import type { Character } from '../../model/character.js';
import type { Pose } from '../../model/skeleton.js';
import { TPosed } from '../../motion/t-pose.js';
import { roleBonesOf } from '../../rig/roles/named.js';
import type { Expression } from './person.js';

export class VmcFrames {
  private readonly plain: TPosed;
  /** Each with its bone of the plain skeleton. */
  private readonly roles: [role: string, bone: number][];

  constructor(character: Character) {
    const roles = Object.entries(roleBonesOf(character.rig.skeleton, character.body));
    this.plain = new TPosed(character, (bone) => roles.some(([, each]) => each === bone));
    this.roles = roles.map(([role, bone]) => [role, this.plain.originals.indexOf(bone)]);
  }

  /** The face is the person's own, so a receiver's avatar shows it even if this character has none. */
  frameOf(pose: Pose, face: Expression, time: number): VmcFrame {
    const { translations, rotations } = this.plain.poseOf(pose);
    return {
      time,
      bones: this.roles.map(([role, bone]) => ({
        role,
        translation: vec3.read(translations, bone),
        rotation: quat.read(rotations, bone),
      })),
      shapes: {
        Blink_L: face.eyeBlinkLeft,
        Blink_R: face.eyeBlinkRight,
        A: face.jawOpen,
        U: face.pucker,
        Fun: face.smile,
      },
    };
  }
}
