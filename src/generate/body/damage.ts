import { seededRandom } from '../../math/random.js';
import { range } from '../../math/scalar.js';
import * as vec3 from '../../math/vec3.js';
import { flipWinding } from '../../model/assemble.js';
import { pickValues } from '../../model/mesh.js';
import type { Piece } from '../sculpt/piece.js';
import type { BodyOptions } from './options.js';

/** Patches of damage on the body shell, and their radii as shares of its height. */
const PATCHES = 6;
const HOLE_RADIUS = 0.018;
const FLIP_RADIUS = 0.06;
/** The share of the other pieces that are wholly inside out, as happens when one is mirrored. */
const FLIPPED_PIECES = 0.25;

/** Tells whether a corner's triangle starts inside one of some random patches. */
function randomPatches(
  { positions, indices }: Piece,
  radius: number,
  random: () => number,
): (corner: number) => boolean {
  const centres = range(PATCHES).map(() => vec3.read(positions, Math.floor((random() * positions.length) / 3)));
  const covered = range(positions.length / 3).map((vertex) =>
    centres.some((centre) => vec3.distance(centre, vec3.read(positions, vertex)) < radius),
  );
  return (corner) => covered[indices[corner - (corner % 3)]];
}

/** Gives each triangle its own three vertices, as an STL file does. */
function unweld(piece: Piece): Piece {
  const { indices } = piece;
  return {
    ...piece,
    positions: pickValues(piece.positions, indices),
    normals: piece.normals && pickValues(piece.normals, indices),
    colors: piece.colors?.map((colors) => pickValues(colors, indices, 4)),
    indices: indices.map((_, corner) => corner),
  };
}

/** The faults of real meshes. The first piece is the body shell. */
export function damagePieces(pieces: Piece[], { damage, seed, height }: BodyOptions): Piece[] {
  const random = seededRandom(seed);
  let [body, ...others] = pieces;
  if (damage.includes('holes')) {
    const inHole = randomPatches(body, HOLE_RADIUS * height, random);
    body = { ...body, indices: body.indices.filter((_, corner) => !inHole(corner)) };
  }
  if (damage.includes('flipped-faces')) {
    const [inPatch, flipped] = [randomPatches(body, FLIP_RADIUS * height, random), flipWinding(body.indices)];
    body = { ...body, indices: body.indices.map((vertex, corner) => (inPatch(corner) ? flipped[corner] : vertex)) };
    others = others.map((piece) =>
      random() < FLIPPED_PIECES ? { ...piece, indices: flipWinding(piece.indices) } : piece,
    );
  }
  return [body, ...others].map((piece) => (damage.includes('unwelded') ? unweld(piece) : piece));
}
