import type { DigitName } from '../model/body.js';
import type { Mesh } from '../model/mesh.js';
import { damagePieces } from './body/damage.js';
import { bodyPiece, buildFigure, type Figure } from './body/figure.js';
import { handPieces } from './body/hand.js';
import { facePieces } from './body/head.js';
import { headwearPieces } from './body/headwear.js';
import { type Joints, jointsOf } from './body/joints.js';
import { type BodyOptions, completeBodyOptions, type Extra } from './body/options.js';
import { backpack, belt, boots, breastplate, cape, garment, scarf, shoulderPads, tail } from './body/outfit.js';
import { shield, staff, sword } from './body/props.js';
import { meshFromPieces, type Piece } from './sculpt/piece.js';

export type { DigitJointName, JointName, Joints } from './body/joints.js';
export { type BodyOptions, DEFAULT_BODY, type Extra, type Palette } from './body/options.js';
export { randomBodyOptions } from './body/random.js';

/** A mesh, its true joints, and the options that made it, with `armAngle` as the arms really hang. */
export interface SampleBody extends BodyOptions {
  mesh: Mesh;
  joints: Joints;
  /** The digits of each hand. A mitten has a thumb and an index. */
  digits: DigitName[];
}

/** Gloves and ears are made with the hands and the head. */
const MAKERS: Partial<Record<Extra, (figure: Figure) => Piece[]>> = {
  belt,
  boots,
  breastplate,
  'shoulder-pads': shoulderPads,
  scarf,
  cape,
  backpack,
  tail,
  sword,
  staff,
  shield,
};

/**
 * Sculpts an unrigged humanoid whose joints are known: in metres, Y up, facing +Z, standing on Y = 0. Options that are
 * left out are those of `DEFAULT_BODY`, a little knight.
 */
export function sampleBody(given: Partial<BodyOptions> = {}): SampleBody {
  const options = completeBodyOptions(given);
  const figure = buildFigure(options);
  const pieces = [
    bodyPiece(figure),
    ...handPieces(options, figure.arm, figure.digits),
    ...facePieces(figure, figure.head),
    ...headwearPieces(figure, figure.head),
    ...garment(figure),
    ...[...new Set(options.extras)].flatMap((extra) => MAKERS[extra]?.(figure) ?? []),
  ];
  return {
    ...options,
    armAngle: figure.arm.angle,
    mesh: meshFromPieces(damagePieces(pieces, options)),
    joints: jointsOf(figure),
    digits: figure.digits.map(({ name }) => name),
  };
}
