import { clay } from '../geometry/clay.js';
import { boundsOf, extentOf } from '../math/bounds.js';
import * as mat4 from '../math/mat4.js';
import type { Vec3 } from '../math/vec3.js';
import { InputError } from '../model/errors.js';
import type { Mesh } from '../model/mesh.js';
import { bird, dragon } from './creature/flyers.js';
import { fish, snake } from './creature/legless.js';
import { furniture, rock } from './creature/props.js';
import { anemone, jellyfish, star } from './creature/radials.js';
import { Dice, type Sculpture } from './creature/sculpture.js';
import { beast, bug, lizard, rabbit, raptor } from './creature/walkers.js';
import { CREATURE_KINDS, type CreatureKind } from './creature-kinds.js';
import { meshFromPieces, shell } from './sculpt/piece.js';

export { CREATURE_KINDS, type CreatureKind };

export interface SampleCreature {
  mesh: Mesh;
  /** Where its joints truly are, by the names that a rig gives to their bones. */
  joints: Record<string, Vec3>;
}

const MAKERS: Record<CreatureKind, (dice: Dice) => Sculpture> = {
  beast,
  lizard,
  raptor,
  ant: (dice) => bug(dice, 3),
  spider: (dice) => bug(dice, 4),
  rabbit,
  bird,
  dragon,
  fish: (dice) => fish(dice, false),
  whale: (dice) => fish(dice, true),
  snake: (dice) => snake(dice, 0, 0),
  'curved-snake': (dice) => snake(dice, 55, 0),
  'reared-snake': (dice) => snake(dice, 45, 0.3),
  jellyfish,
  'sea-star': (dice) => star(dice, false),
  'brittle-star': (dice) => star(dice, true),
  anemone,
  chair: (dice) => furniture(dice, true),
  table: (dice) => furniture(dice, false),
  rock,
};

/** Triangles are as fine as these allow: cells along the longest side, and in the whole box. */
const CELLS = { along: 190, inAll: 700_000 };

/**
 * Sculpts an unrigged creature or prop whose joints are known: in metres, Y up, facing +Z, with its lowest point on
 * Y = 0. A seed varies its proportions.
 */
export function sampleCreature(kind: CreatureKind, seed?: number): SampleCreature {
  if (!Object.hasOwn(MAKERS, kind))
    throw new InputError(`there is no sample "${kind}"; choose from ${Object.keys(MAKERS).join(', ')}`);
  const { strokes, color, paints, joints, metres } = MAKERS[kind](new Dice(seed));
  const [x, y, z] = extentOf(clay(strokes).bounds);
  const cell = Math.max(Math.max(x, y, z) / CELLS.along, Math.cbrt((x * y * z) / CELLS.inAll));
  const piece = shell(kind, strokes, cell, { color, paints });
  const placing = mat4.compose([0, -metres * boundsOf(piece.positions).min[1], 0], undefined, [metres, metres, metres]);
  return {
    mesh: meshFromPieces([{ ...piece, positions: mat4.transformAll(placing, piece.positions) }]),
    joints: Object.fromEntries(
      Object.entries(joints).map(([name, joint]) => [name, mat4.transformPoint(placing, joint)]),
    ),
  };
}
