// Sample things that are not alive.

import { add } from '../../geometry/clay.js';
import { box, ellipsoid, rod } from '../../geometry/shapes.js';
import { range } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import { type Dice, FLOOR, type Sculpture } from './sculpture.js';

const WOOD = 0x9a6a3a;
const STONE = 0x8a8a86;

/** Four legs under a top. With a back, it is a chair. */
export function furniture(dice: Dice, hasBack: boolean): Sculpture {
  const [wide, long] = hasBack
    ? [dice.between(0.42, 0.55), dice.between(0.42, 0.55)]
    : [dice.between(0.5, 0.7), dice.between(0.6, 1.2)];
  const [post, splay, back] = [dice.between(0.04, 0.07), dice.between(0.8, 1), dice.between(0.35, 0.55)];
  const legs = [1, -1].flatMap((x) =>
    [1, -1].map((z) => add(rod([0.8 * x * wide, 1, 0.8 * z * long], [splay * x * wide, 0, splay * z * long], post))),
  );
  return {
    strokes: [
      add(box([0, 1, 0], [wide, 0.06, long], 0.03)),
      ...legs,
      ...(hasBack ? [add(box([0, 1 + back, 0.05 - long], [wide, back, 0.05], 0.03))] : []),
      FLOOR,
    ],
    color: WOOD,
    paints: [],
    joints: {},
    metres: hasBack ? 0.45 : 0.74,
  };
}

export function rock(dice: Dice): Sculpture {
  const some = (low: number, high: number): Vec3 => [
    dice.between(low, high),
    dice.between(low, high),
    dice.between(low, high),
  ];
  const lumps = range(5).map((lump) => {
    const [x, y, z] = some(-0.2, 0.2);
    return add(
      ellipsoid([x + 0.25 * Math.sin(2 * lump), y + 0.1 * lump, z + 0.3 * Math.cos(2 * lump)], some(0.25, 0.55)),
      0.1,
    );
  });
  return { strokes: [...lumps, FLOOR], color: STONE, paints: [], joints: {}, metres: dice.between(0.4, 1.5) };
}
