// Sample bodies that turn onto themselves about the upright axis.

import { add, cut, keep } from '../../geometry/clay.js';
import { beyond, ellipsoid, rod, slab } from '../../geometry/shapes.js';
import { lerp, range } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { curvedTube, type Dice, FLOOR, type Sculpture } from './sculpture.js';

const COLORS = [0xb88ad8, 0xe0683c, 0xe08aa0];
const PALE = 0xf4e6d4;

/**
 * Like arms all round. `profile` gives the distance from the axis and the height at each share of the way along one.
 */
function armsAround(
  count: number,
  profile: (share: number) => [out: number, height: number],
  [rootRadius, tipRadius]: [number, number],
): Pick<Sculpture, 'strokes' | 'joints'> {
  // Numbered as a rig numbers them: from behind, by way of the right side.
  const places = range(count).map((arm) => (share: number): Vec3 => {
    const [[out, height], turn] = [profile(share), Math.PI * ((2 * arm + 1) / count - 1)];
    return [out * Math.sin(turn), height, out * Math.cos(turn)];
  });
  return {
    strokes: places.flatMap((placeAt) =>
      curvedTube(placeAt, (share) => lerp(rootRadius, tipRadius, share), 6, rootRadius / 2),
    ),
    joints: Object.fromEntries(places.map((placeAt, arm) => [`Tentacle${arm + 1}End`, placeAt(1)])),
  };
}

export function jellyfish(dice: Dice): Sculpture {
  const [height, hang] = [dice.between(0.32, 0.7), dice.between(0.8, 1.5)];
  const arms = armsAround(
    dice.pick([6, 8, 12]),
    (share) => [0.44 - 0.05 * Math.sin(Math.PI * share), 0.04 - share * hang],
    [0.026, 0.018],
  );
  return {
    ...arms,
    strokes: [
      add(ellipsoid(vec3.ZERO, [0.5, height, 0.5])),
      cut(ellipsoid(vec3.ZERO, [0.41, 0.62 * height, 0.41])),
      keep(beyond(vec3.ZERO, vec3.Y), 0.03),
      ...arms.strokes,
    ],
    color: dice.pick(COLORS),
    paints: [{ shape: slab(0, 0.07), color: PALE }],
    metres: dice.between(0.15, 0.6),
  };
}

/** With `isBrittle`, a small disc with long, thin arms. */
export function star(dice: Dice, isBrittle: boolean): Sculpture {
  const radius = isBrittle ? dice.between(0.036, 0.05) : dice.between(0.14, 0.2);
  const [disc, tip] = isBrittle ? [dice.between(0.17, 0.24), 0.02] : [0.3, 0.05];
  const arms = armsAround(
    dice.pick([5, 5, 5, 6, 7]),
    (share) => [lerp(disc / 2, 1, share), 0.7 * lerp(radius, tip, share)],
    [radius, tip],
  );
  return {
    ...arms,
    strokes: [add(ellipsoid([0, 0.7 * radius, 0], [disc, 1.15 * radius + 0.02, disc])), ...arms.strokes, FLOOR],
    color: dice.pick(COLORS),
    paints: [{ shape: rod(vec3.ZERO, vec3.Y, disc / 2), color: PALE, softness: 0.1 }],
    metres: dice.between(0.08, 0.2),
  };
}

export function anemone(dice: Dice): Sculpture {
  const [height, girth, reach] = [dice.between(0.45, 0.85), dice.between(0.22, 0.3), dice.between(0.45, 0.65)];
  const profile = (share: number): [number, number] => [
    0.85 * girth + reach * share * (0.5 + 0.35 * share),
    height + reach * share * (0.95 - 0.3 * share),
  ];
  const arms = armsAround(dice.pick([8, 10, 12]), profile, [0.05, 0.022]);
  return {
    ...arms,
    strokes: [
      add(rod(vec3.ZERO, [0, height, 0], 1.15 * girth, girth)),
      keep(beyond([0, height + 0.04, 0], [0, -1, 0]), 0.05),
      ...arms.strokes,
      FLOOR,
    ],
    color: dice.pick(COLORS),
    paints: [{ shape: beyond([0, height + 0.4 * reach, 0], vec3.Y), color: PALE, softness: 0.3 }],
    metres: dice.between(0.12, 0.3),
  };
}
