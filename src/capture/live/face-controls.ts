// Shows an expression with whatever a character's face has: morphs under any known name, or a jaw bone.
import * as quat from '../../math/quat.js';
import { DEGREE } from '../../math/scalar.js';
import * as vec3 from '../../math/vec3.js';
import type { Character } from '../../model/character.js';
import type { Placement } from '../../model/placement.js';
import { faceBonesOf } from '../../rig/face/bones.js';
import { ownShapes } from '../../rig/face/names.js';
import type { Expression } from './person.js';

/** The turn of a jaw that the shape `jawOpen` stands for. */
const JAW_ANGLE = 15 * DEGREE;

/** For each part of an expression, the sets of shapes that can show it, best first. */
const SHOWN_BY: Record<keyof Expression, string[][]> = {
  eyeBlinkLeft: [['eyeBlinkLeft'], ['blink']],
  eyeBlinkRight: [['eyeBlinkRight'], ['blink']],
  jawOpen: [['jawOpen'], ['aa']],
  smile: [['mouthSmileLeft', 'mouthSmileRight'], ['smile']],
  pucker: [['mouthPucker'], ['pucker'], ['ou']],
  browsUp: [['browsUp'], ['browInnerUp']],
};

export class FaceControls {
  private readonly morphs: [keyof Expression, string[]][];
  private readonly jaw?: number;

  constructor(character: Character) {
    const shapes = ownShapes(character.mesh);
    this.morphs = (Object.keys(SHOWN_BY) as (keyof Expression)[]).flatMap((name) => {
      const found = SHOWN_BY[name].find((set) => set.every((shape) => shapes[shape]));
      return found ? [[name, found.flatMap((shape) => shapes[shape])]] : [];
    });
    if (!this.morphs.some(([name]) => name === 'jawOpen')) this.jaw = faceBonesOf(character).jaw;
  }

  get isEmpty(): boolean {
    return this.morphs.length === 0 && this.jaw === undefined;
  }

  /** Turns the jaw, if it is to be a bone's work, and gives the weight of each morph by its name. */
  show(expression: Expression, placement: Placement): Map<string, number> {
    if (this.jaw !== undefined) {
      const open = quat.fromAxisAngle(vec3.X, JAW_ANGLE * expression.jawOpen);
      placement.turn(this.jaw, quat.multiply(placement.turnOf(this.jaw), open));
    }
    const weights = new Map<string, number>();
    // One morph for both eyes shuts only as far as the more open of them.
    for (const [name, morphs] of this.morphs)
      for (const morph of morphs) weights.set(morph, Math.min(weights.get(morph) ?? 1, expression[name]));
    return weights;
  }
}
