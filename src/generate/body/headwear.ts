// Lengths here are in head heights, from the point under the middle of the skull that is level with the chin.

import { add, clay, cut, keep } from '../../geometry/clay.js';
import { beyond, box, ellipsoid, inflate, rod, slab } from '../../geometry/shapes.js';
import * as quat from '../../math/quat.js';
import { lerp, range } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { leftAndRight, type Piece, sheet, shell } from '../sculpt/piece.js';
import type { Frame } from './frame.js';
import type { Head } from './head.js';

function hair({ headHeight: size, options }: Frame, head: Head, cell: number): Piece {
  const { at, eyeLevel, halfWidth } = head;
  const strokes = [
    add(inflate(head.skull, 0.055 * size)),
    add(ellipsoid(at(0, 0.42, -0.16), vec3.scale([0.9 * halfWidth, 0.28, 0.29], size)), 0.05 * size),
    keep(beyond(at(0, eyeLevel + 0.02, 0.04), [0, 1, -0.85]), 0.05 * size),
    add(rod(at(0.5 * halfWidth, 0.93, 0.2), at(-0.45 * halfWidth, 0.86, 0.3), 0.1 * size, 0.06 * size), 0.05 * size),
  ];
  return shell('hair', strokes, cell, { color: options.palette.hair });
}

function helmet({ headHeight: size, options: { palette } }: Frame, head: Head, cell: number): Piece[] {
  const { at, eyeLevel, halfWidth, skull } = head;
  const sized = (radii: Vec3): Vec3 => vec3.scale(radii, size);
  const brim = eyeLevel + 0.23;
  const dome = clay([
    add(inflate(skull, 0.07 * size)),
    add(ellipsoid(at(0, 0.38, -0.04), sized([halfWidth + 0.08, 0.42, 0.46])), 0.06 * size),
  ]);
  const opening = box(at(0, brim - 0.5, 0.5), sized([0.8 * halfWidth, 0.5, 0.46]), 0.12 * size);
  const bowl = [add(dome), keep(beyond(at(0, 0.14, 0), [0, 1, -0.12]), 0.04 * size), cut(opening, 0.04 * size)];
  const band = [add(inflate(dome, 0.022 * size)), keep(slab(at(0, brim + 0.035, 0)[1], 0.045 * size), 0.025 * size)];
  const ridge = clay([
    add(inflate(dome, 0.03 * size)),
    keep(box(at(0, brim + 0.5, 0), sized([0.04, 0.48, 0.7]), 0), 0.025 * size),
  ]);
  const feather = [
    at(0, 1.08, 0.06),
    at(0, 1.24, -0.02),
    at(0, 1.3, -0.2),
    at(0, 1.22, -0.42),
    at(0, 1.02, -0.58),
    at(0, 0.78, -0.64),
  ];
  const radii = [0.05, 0.085, 0.12, 0.125, 0.09, 0.03].map((radius) => radius * size);
  const plume = feather.slice(1).map((point, k) => add(rod(feather[k], point, radii[k], radii[k + 1]), 0.02 * size));
  return [
    shell('helmet', bowl, cell, { color: palette.steel, finish: 'metal' }),
    shell('helmet-trim', [...band, add(ridge)], 0.8 * cell, { color: palette.gold, finish: 'metal' }),
    shell('plume', plume, cell, { color: palette.accent }),
  ];
}

/** A pointed hat on a single-sided brim that reaches past the shoulders, and past the hands when they hang. */
function wideHat(
  { headHeight: size, shoulder, armLength, options: { palette } }: Frame,
  head: Head,
  cell: number,
): Piece[] {
  const { at, halfWidth } = head;
  const [base, inner] = [at(0, 0.8, -0.02), (halfWidth + 0.04) * size];
  const outer = Math.max(1.15 * size, shoulder[0] + 0.55 * armLength);
  const rows = range(7).map((row) =>
    range(41).map((column): Vec3 => {
      const [radius, angle] = [lerp(0.8 * inner, outer, row / 6), (2 * Math.PI * (column % 40)) / 40];
      return vec3.add(base, [radius * Math.sin(angle), -0.05 * size * (row / 6) ** 2, radius * Math.cos(angle)]);
    }),
  );
  const cone = [
    add(rod(base, at(0, 1.45, -0.08), Math.max(inner, 0.43 * size), 0.14 * size)),
    add(rod(at(0, 1.45, -0.08), at(0, 1.75, -0.28), 0.14 * size, 0.04 * size), 0.04 * size),
    keep(beyond(vec3.addScaled(base, vec3.Y, -0.02 * size), vec3.Y)),
  ];
  const paints = [{ shape: slab(base[1] + 0.06 * size, 0.08 * size), color: palette.leather }];
  return [
    shell('hat', cone, 1.3 * cell, { color: palette.accent, paints }),
    sheet('hat-brim', rows, { color: palette.accent }),
  ];
}

/** Hair, hats and long ears. */
export function headwearPieces(frame: Frame, head: Head): Piece[] {
  const { headHeight: size, options } = frame;
  const cell = (0.04 * size) / options.detail;
  const pieces: Piece[] = [];
  if (options.headwear === 'hair' || options.headwear === 'wide-hat') pieces.push(hair(frame, head, cell));
  if (options.headwear === 'helmet') pieces.push(...helmet(frame, head, cell));
  if (options.headwear === 'wide-hat') pieces.push(...wideHat(frame, head, cell));
  if (options.extras.includes('ears')) {
    const [root, tip] = [head.at(0.8 * head.halfWidth, 0.6, -0.03), head.at(head.halfWidth + 0.5, 1, -0.12)];
    const ear = ellipsoid(
      vec3.lerp(root, tip, 0.45),
      vec3.scale([0.13, 0.42, 0.055], size),
      quat.aiming(vec3.sub(tip, root), vec3.Z),
    );
    pieces.push(...leftAndRight(shell('ear', [add(ear)], cell, { color: options.palette.skin })));
  }
  return pieces;
}
