// Puts a hat, a helmet or a hood on a head, in the head's own space.
import { add, clay, cut, keep, overlap, union } from '../../../geometry/clay.js';
import { strand } from '../../../geometry/lofts.js';
import {
  beyond,
  box,
  ellipsoid,
  inflate,
  moved,
  paired,
  region,
  rod,
  type Shape,
  slab,
  sphere,
} from '../../../geometry/shapes.js';
import * as quat from '../../../math/quat.js';
import { DEGREE } from '../../../math/scalar.js';
import type { Vec3 } from '../../../math/vec3.js';
import * as vec3 from '../../../math/vec3.js';
import type { Extra } from '../../description/shape.js';
import { type Layer, placeLayer } from '../../sculpt/layer.js';
import type { Paint } from '../../sculpt/look.js';
import type { Covering } from '../head/head.js';
import type { Skull } from '../head/skull.js';
import { edging, fabric, type Material, STEEL, trimOf, tubeCut } from './fabric.js';
import { BAND, HATS } from './hats.js';

export interface Headwear extends Covering {
  layers: Layer[];
}

/** A hat is pushed back by this, so that its brim does not shade the eyes. */
const TILT = quat.fromAxisAngle(vec3.X, -13 * DEGREE);
const CELL = 0.0135;
const CUT = tubeCut(BAND);

/** The head with no features, grown to clear its nose's root and its ears' place. */
function casing({ centre, radii }: Skull, room: number): Shape {
  return ellipsoid([0, centre[1] - 0.1, 0.01], vec3.add(radii, [room, room + 0.1, room + 0.03]));
}

function closed(worn: Extra, solid: Shape, usual: Material, paints: Paint[]): Layer {
  return { name: worn.kind, solid, cell: CELL, thinning: 22, look: fabric(worn, usual, CUT, paints), detail: 1.3 };
}

function knightHelmet(skull: Skull, worn: Extra): Headwear {
  const { eyes } = skull;
  const opening = union(
    [box([0, eyes + 0.02, 0.5], [0.33, 0.17, 0.42], 0.1), box([0, 0.1, 0.5], [0.2, 0.35, 0.42], 0.08)],
    0.06,
  );
  const shell = clay([add(casing(skull, 0.075)), keep(beyond([0, 0.02, 0], [0, 1, -0.1]), 0.02), cut(opening, 0.015)]);
  const comb = overlap(
    casing(skull, 0.115),
    region((x) => Math.abs(x) - 0.028),
    beyond([0, 0.7, 0], vec3.Y),
  );
  const visor = overlap(casing(skull, 0.115), slab(eyes + 0.27, 0.065), beyond([0, 0, -0.08], vec3.Z));
  const hinges = paired(sphere([skull.radii[0] + 0.08, eyes + 0.24, -0.03], 0.06));
  const plume = union(
    [0, 1, 2].map((at) =>
      strand(
        [
          [0, 1.05, -0.03],
          [0, 1.3 - 0.06 * at, -0.12 - 0.05 * at],
          [0, 1.3 - 0.13 * at, -0.46],
          [0, 1.04 - 0.18 * at, -0.74 + 0.03 * at],
        ],
        [0.05, 0.1, 0.09, 0.014],
      ),
    ),
    0.01,
  );
  const helmet = closed(worn, union([shell, comb, visor, hinges], 0.012), 'metal', [
    edging({ ...worn, trim: undefined }, union([inflate(opening, 0.035), inflate(hinges, 0.01)]), 0.006),
  ]);
  return {
    layers: [
      helmet,
      {
        name: 'plume',
        solid: plume,
        cell: CELL,
        thinning: 14,
        look: { color: worn.trim ? trimOf(worn) : 0xc23a3a, finish: 'cloth' },
      },
    ],
    room: 'none',
    isClosed: true,
  };
}

function spaceHelmet(skull: Skull, worn: Extra): Headwear {
  const opening = ellipsoid([0, 0.42, 0.42], [0.41, 0.37, 0.44]);
  const pods = paired(rod([0.5, 0.46, -0.04], [skull.radii[0] + 0.09, 0.46, -0.04], 0.15));
  const shell = clay([add(casing(skull, 0.16)), add(pods, 0.02), cut(opening, 0.03)]);
  const paints: Paint[] = [
    edging(worn, inflate(pods, 0.012), 0),
    { shape: inflate(opening, 0.05), color: STEEL, finish: 'metal', relief: 0.012 },
  ];
  return { layers: [closed(worn, shell, 'plastic', paints)], room: casing(skull, 0.1), isClosed: true };
}

function hood(skull: Skull, worn: Extra): Headwear {
  const opening = ellipsoid([0, 0.41, 0.42], [0.37, 0.39, 0.4]);
  const outer = union(
    [
      casing(skull, 0.085),
      rod([0, 0.66, -0.15], [0, 0.42, -0.6], 0.38, 0.1),
      ellipsoid([0, 0.08, -0.08], [0.4, 0.16, 0.38]),
      rod([0, 0.85, 0], [0, 0.9, 0.36], 0.2, 0.07),
    ],
    0.12,
  );
  const solid = clay([add(outer), cut(opening, 0.03)]);
  return {
    layers: [closed(worn, solid, 'cloth', [{ shape: inflate(opening, 0.04), color: trimOf(worn), relief: 0.008 }])],
    room: casing(skull, 0.04),
    isClosed: true,
  };
}

const CLOSED: Partial<Record<Extra['kind'], (skull: Skull, worn: Extra) => Headwear>> = {
  'knight-helmet': knightHelmet,
  'space-helmet': spaceHelmet,
  hood,
};

/** Undefined for a thing that is none of them. */
export function headwearOf(skull: Skull, worn: Extra): Headwear | undefined {
  const hat = HATS[worn.kind]?.(worn);
  if (!hat) return CLOSED[worn.kind]?.(skull, worn);
  const { centre, radii, face } = skull;
  const isBald = skull.frame.description.hair.style === 'bald';
  const scale = ((radii[0] + radii[2]) / 2 + (isBald ? 0.005 : 0.045) + (face.head === 'robot' ? 0.08 : 0)) / BAND;
  const seat: Vec3 = [0, centre[1] + 0.42 * radii[1], centre[2] - 0.005];
  const look = fabric(worn, hat.material ?? 'cloth', CUT, hat.paints);
  const layer = placeLayer({ name: worn.kind, solid: hat.solid, cell: CELL, thinning: 42, look }, seat, scale, TILT);
  // Hair is pressed in towards the band, and stops there.
  const under = region((x, y, z) => Math.max(y - 0.01, 0.7 * (Math.hypot(x, z) - BAND + 0.015 + y)));
  return { layers: [layer], room: hat.isPerched ? undefined : moved(under, seat, scale, TILT) };
}
