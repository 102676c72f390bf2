import { add, clay, keep, onBothSides } from '../../geometry/clay.js';
import { beyond, inflate, paired, rod, type Shape } from '../../geometry/shapes.js';
import * as vec3 from '../../math/vec3.js';
import type { PlacedDigit } from '../../repair/limbs/hand-model.js';
import { type Paint, type Piece, shell } from '../sculpt/piece.js';
import { type Arm, armStrokes, placeArm } from './arm.js';
import { buildFrame, type Frame, onTrunk, SKIRT_FLARE, WAIST } from './frame.js';
import { placeDigits } from './hand.js';
import { type Head, shapeHead } from './head.js';
import type { BodyOptions } from './options.js';
import { footStrokes, legStrokes, trunkStrokes } from './trunk.js';

/** A posed body before any of it is surfaced. Clothes are fitted to its solids. */
export interface Figure extends Frame {
  arm: Arm;
  digits: PlacedDigit[];
  head: Head;
  trunk: Shape;
  trunkAndLegs: Shape;
}

const BLUSH = 0xe8907c;

export function buildFigure(options: BodyOptions): Figure {
  const frame = buildFrame(options);
  const trunkAndLegs = clay([...trunkStrokes(frame), ...onBothSides(legStrokes(frame))]);
  // Hanging hands rest on a skirt, not under it.
  const skirted =
    options.garment === 'none' ? [] : [add(inflate(paired(clay(legStrokes(frame))), SKIRT_FLARE * frame.unit))];
  const arm = placeArm(frame, clay([add(trunkAndLegs), ...skirted]));
  const digits = placeDigits(options, arm);
  return { ...frame, arm, digits, head: shapeHead(frame), trunk: clay(trunkStrokes(frame)), trunkAndLegs };
}

/** Shirt, trousers and shoes are only paint. */
function bodyPaints(figure: Figure): Paint[] {
  const { arm, head, leg, shoulder, unit, limbUnit, headHeight, options } = figure;
  const { palette } = options;
  const arms = paired(clay(armStrokes(figure, arm)));
  const belowWaist = beyond(onTrunk(figure, WAIST), [0, -1, 0]);
  // The arms may hang below the waist.
  const trousers: Paint['shape'] = {
    distance: (x, y, z) =>
      Math.max(belowWaist.distance(x, y, z), figure.trunkAndLegs.distance(x, y, z) - arms.distance(x, y, z)),
  };
  const bareFrom = options.extras.includes('gloves') ? arm.wrist : vec3.lerp(shoulder, arm.elbow, 0.75);
  const bareArm = clay([...armStrokes(figure, arm), keep(beyond(bareFrom, vec3.sub(arm.elbow, shoulder)))]);
  const bareHead = clay([
    ...head.strokes.slice(1),
    { ...head.strokes[0], shape: rod(onTrunk(figure, 1.04, 0.01), head.joint, 0.06 * limbUnit) },
  ]);
  const margin = (shape: Shape): Shape => inflate(shape, Math.max(figure.cell, 0.012 * unit));
  const paints: Paint[] = [
    { shape: trousers, color: palette.trousers },
    { shape: beyond(vec3.addScaled(leg.ankle, vec3.Y, 0.01 * unit), [0, -1, 0]), color: palette.leather },
    { shape: margin(paired(bareArm)), color: palette.skin },
    { shape: margin(bareHead), color: palette.skin },
  ];
  return figure.roundness > 0.5
    ? [...paints, { shape: head.cheeks, color: BLUSH, softness: 0.16 * headHeight }]
    : paints;
}

/** Head, trunk, arms and legs as one closed shell. */
export function bodyPiece(figure: Figure): Piece {
  const { options } = figure;
  const feet = options.extras.includes('boots') ? [] : footStrokes(figure);
  const legs = options.garment === 'legless-robe' ? [] : [...legStrokes(figure), ...feet];
  const strokes = [
    ...trunkStrokes(figure),
    ...onBothSides([...legs, ...armStrokes(figure, figure.arm)]),
    ...figure.head.strokes,
    keep(beyond(vec3.ZERO, vec3.Y)),
  ];
  return shell('body', strokes, figure.cell, { color: options.palette.shirt, paints: bodyPaints(figure) });
}
