import { add, clay, cut, keep } from '../../geometry/clay.js';
import {
  beyond,
  box,
  ellipsoid,
  inflate,
  paired,
  rod,
  type Shape,
  slab,
  sphere,
  torus,
} from '../../geometry/shapes.js';
import * as quat from '../../math/quat.js';
import { DEGREE, lerp } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { drape, reachOf } from '../sculpt/drape.js';
import { leftAndRight, type Piece, sheet, shell } from '../sculpt/piece.js';
import type { Figure } from './figure.js';
import { onTrunk, SKIRT_FLARE, WAIST } from './frame.js';
import { footStrokes, shinStrokes } from './trunk.js';

const DOWN: Vec3 = [0, -1, 0];

/** The point of a shape's front at a height, or of its back. */
function surfaceAt(shape: Shape, y: number, side: 'front' | 'back'): Vec3 {
  return side === 'front' ? [0, y, reachOf(shape, y, 0)] : [0, y, -reachOf(shape, y, Math.PI)];
}

export function belt(figure: Figure): Piece[] {
  const { unit, cell, options } = figure;
  const [level, strap] = [onTrunk(figure, WAIST)[1], inflate(figure.trunkAndLegs, 0.014 * unit)];
  const front = surfaceAt(strap, level, 'front');
  const sized = (size: Vec3): Vec3 => vec3.scale(size, unit);
  const buckle = [
    add(box(front, sized([0.04, 0.034, 0.012]), 0.01 * unit)),
    cut(box(vec3.addScaled(front, vec3.Z, 0.012 * unit), sized([0.023, 0.017, 0.02]), 0.005 * unit), 0.004 * unit),
  ];
  return [
    shell('belt', [add(strap), keep(slab(level, 0.026 * unit), 0.01 * unit)], 0.8 * cell, {
      color: options.palette.leather,
    }),
    shell('buckle', buckle, 0.4 * cell, { color: options.palette.gold, finish: 'metal' }),
  ];
}

export function boots(figure: Figure): Piece[] {
  const { unit, cell, leg, options } = figure;
  if (options.garment === 'legless-robe') return [];
  const top = vec3.lerp(leg.ankle, leg.knee, 0.58);
  const shin = clay([...shinStrokes(figure), ...footStrokes(figure)]);
  const cuff = clay([add(inflate(shin, 0.019 * unit)), keep(slab(top[1] - 0.014 * unit, 0.022 * unit), 0.012 * unit)]);
  const toeCap = ellipsoid(vec3.addScaled(leg.ball, vec3.Y, 0.008 * unit), vec3.scale([0.052, 0.042, 0.072], unit));
  const strokes = [
    add(inflate(shin, 0.008 * unit)),
    add(toeCap, 0.015 * unit),
    keep(beyond(top, DOWN)),
    add(cuff, 0.008 * unit),
    keep(beyond(vec3.ZERO, vec3.Y)),
  ];
  const paints = [{ shape: slab(0, 0.016 * unit), color: 0x2e241e }];
  return leftAndRight(shell('boot', strokes, 0.9 * cell, { color: options.palette.leather, paints }));
}

export function breastplate(figure: Figure): Piece[] {
  const { unit, limbUnit, cell, shoulder, options } = figure;
  const keel = ellipsoid(onTrunk(figure, 0.66, 0.035), [
    0.7 * shoulder[0],
    0.27 * figure.torsoLength,
    0.1 * figure.trunkUnit,
  ]);
  const plate = clay([add(inflate(figure.trunk, 0.012 * unit)), add(keel, 0.02 * unit)]);
  const armhole = paired(sphere(vec3.addScaled(shoulder, [0.02, -0.005, 0], unit), 0.06 * limbUnit));
  const strokes = [
    add(plate),
    keep(beyond(onTrunk(figure, 0.42), [0, 1, 0.22]), 0.012 * unit),
    cut(armhole, 0.012 * unit),
  ];
  const badge = surfaceAt(plate, onTrunk(figure, 0.68)[1], 'front');
  const diamond = box(
    badge,
    vec3.scale([0.03, 0.03, 0.012], unit),
    0.007 * unit,
    quat.fromAxisAngle(vec3.Z, 45 * DEGREE),
  );
  return [
    shell('breastplate', strokes, cell, { color: options.palette.steel, finish: 'metal' }),
    shell('badge', [add(diamond)], 0.4 * cell, { color: options.palette.gold, finish: 'metal' }),
  ];
}

export function shoulderPads({ shoulder, arm, limbUnit: size, cell, options }: Figure): Piece[] {
  const turn = quat.fromAxisAngle(vec3.Z, -lerp(10, arm.angle, 0.6) * DEGREE);
  const at = (point: Vec3): Vec3 => vec3.addScaled(shoulder, quat.rotate(turn, point), size);
  const dome = ellipsoid(at([0.022, 0.002, 0]), vec3.scale([0.088, 0.074, 0.078], size), turn);
  const up = quat.rotate(turn, vec3.Y);
  const strokes = [add(dome), keep(beyond(at([0, -0.018, 0]), up), 0.012 * size)];
  const paints = [{ shape: beyond(at([0, 0.004, 0]), vec3.scale(up, -1)), color: options.palette.gold }];
  return leftAndRight(
    shell('shoulder-pad', strokes, 0.7 * cell, { color: options.palette.steel, finish: 'metal', paints }),
  );
}

export function scarf(figure: Figure): Piece[] {
  const { unit, limbUnit, cell, options } = figure;
  const ring = torus(
    onTrunk(figure, 1, -0.004),
    0.07 * limbUnit,
    0.028 * unit,
    quat.fromAxisAngle(vec3.X, 16 * DEGREE),
  );
  return [shell('scarf', [add(ring)], 0.7 * cell, { color: options.palette.accent })];
}

export function cape(figure: Figure): Piece[] {
  const { unit, leg, options } = figure;
  const [top, hem] = [onTrunk(figure, 0.99)[1], lerp(leg.knee[1], leg.ankle[1], 0.35)];
  const rows = drape(figure.trunkAndLegs, { top, hem, arc: 125 * DEGREE, gap: 0.02 * unit, flare: 0.09 * unit });
  return [sheet('cape', rows, { color: options.palette.accent })];
}

export function backpack(figure: Figure): Piece[] {
  const { unit, torsoLength, cell, options } = figure;
  const half: Vec3 = [0.125 * unit, 0.3 * torsoLength, 0.075 * unit];
  const centre = vec3.addScaled(surfaceAt(figure.trunk, onTrunk(figure, 0.62)[1], 'back'), vec3.Z, -0.75 * half[2]);
  const rollEnd = (side: number): Vec3 => vec3.add(centre, [side * 0.14 * unit, half[1] + 0.03 * unit, -0.02 * unit]);
  return [
    shell('backpack', [add(box(centre, half, 0.04 * unit))], 1.3 * cell, { color: options.palette.leather }),
    shell('bedroll', [add(rod(rollEnd(-1), rollEnd(1), 0.045 * unit))], cell, { color: options.palette.trousers }),
  ];
}

export function tail(figure: Figure): Piece[] {
  const { unit, leg, cell, options } = figure;
  const root = vec3.addScaled(surfaceAt(figure.trunk, onTrunk(figure, 0.06)[1], 'back'), vec3.Z, 0.02 * unit);
  const curve: Vec3[] = [vec3.ZERO, [0, -0.1, -0.18], [0, -0.32, -0.34], [0, -0.46, -0.54], [0, -0.44, -0.76]];
  const points = curve.map((offset) => vec3.addScaled(root, offset, leg.hip[1]));
  const radius = (at: number): number => lerp(0.042, 0.018, at / 4) * unit;
  const strokes = points.slice(1).map((point, at) => add(rod(points[at], point, radius(at), radius(at + 1))));
  return [shell('tail', strokes, 0.9 * cell, { color: options.palette.hair })];
}

/** A skirt or a robe, as a single-sided sheet from the waist. A legless robe is closed underneath. */
export function garment(figure: Figure): Piece[] {
  const { unit, leg, options } = figure;
  if (options.garment === 'none') return [];
  const hem = { skirt: leg.knee[1], robe: 0.02 * unit, 'legless-robe': 0 }[options.garment];
  const fit = { top: onTrunk(figure, WAIST)[1], hem, arc: 2 * Math.PI, gap: 0.004 * unit, flare: SKIRT_FLARE * unit };
  const rows = drape(figure.trunkAndLegs, fit);
  if (options.garment === 'legless-robe') rows.push(rows[rows.length - 1].map(([x, y, z]) => [x / 100, y, z / 100]));
  const look = {
    color: options.palette.shirt,
    paints: [{ shape: slab(hem, 0.035 * unit), color: options.palette.gold }],
  };
  return [sheet(options.garment === 'skirt' ? 'skirt' : 'robe', rows, look)];
}
