import { add, keep } from '../../geometry/clay.js';
import { beyond, ellipsoid, mirrorPoint, rod, sphere } from '../../geometry/shapes.js';
import * as quat from '../../math/quat.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { type Piece, shell } from '../sculpt/piece.js';
import { onHand } from './arm.js';
import type { Figure } from './figure.js';

/** Where a handle crosses the palm, in the hand's axes. */
const GRIP: Vec3 = [0.08, -0.026, 0];

/** In the right hand, with its blade on the thumb's side. */
export function sword({ arm, chin, cell, options: { palette } }: Figure): Piece[] {
  const size = arm.handUnit;
  const at = (across: number, along: number): Vec3 => mirrorPoint(onHand(arm, vec3.add(GRIP, [across, 0, along])));
  const length = (0.5 * chin) / size;
  const turn = quat.aiming(vec3.sub(at(0, 1), at(0, 0)), vec3.sub(at(1, 0), at(0, 0)));
  const blade = [
    add(ellipsoid(at(0, 0.08), vec3.scale([0.011, length, 0.032], size), turn)),
    keep(beyond(at(0, 0.08), vec3.sub(at(0, 1), at(0, 0)))),
  ];
  const hilt = [
    add(rod(at(0, -0.07), at(0, 0.08), 0.014 * size)),
    add(sphere(at(0, -0.08), 0.023 * size)),
    add(rod(at(-0.075, 0.08), at(0.075, 0.08), 0.014 * size)),
  ];
  return [
    shell('sword-blade', blade, 0.5 * cell, { color: palette.steel, finish: 'metal' }),
    shell('sword-hilt', hilt, 0.5 * cell, { color: palette.gold, finish: 'metal' }),
  ];
}

/** Upright through the right hand, from just above the floor to above the head. */
export function staff({ arm, unit, cell, options: { palette, height } }: Figure): Piece[] {
  const [x, , z] = mirrorPoint(onHand(arm, vec3.add(GRIP, [0, 0, 0.04])));
  const orb = sphere([x, 1.04 * height, z], 0.05 * unit);
  const strokes = [add(rod([x, 0.04 * unit, z], [x, height, z], 0.016 * unit, 0.02 * unit)), add(orb, 0.03 * unit)];
  return [
    shell('staff', strokes, 0.8 * cell, {
      color: palette.leather,
      paints: [{ shape: beyond([0, height, 0], vec3.Y), color: palette.accent }],
    }),
  ];
}

/** A round shield on the outside of the left forearm. */
export function shield({ arm, armLength, unit, cell, options: { palette } }: Figure): Piece[] {
  const outwards = quat.rotate(arm.handTurn, vec3.Y);
  const centre = vec3.addScaled(vec3.lerp(arm.elbow, arm.wrist, 0.7), outwards, arm.elbowRadius + 0.008 * unit);
  const radius = 0.42 * armLength;
  const boss = sphere(vec3.addScaled(centre, outwards, 0.012 * unit), 0.2 * radius);
  const strokes = [add(ellipsoid(centre, [radius, 0.024 * unit, radius], arm.handTurn)), add(boss)];
  const paints = [
    { shape: sphere(centre, 0.84 * radius), color: palette.accent },
    { shape: sphere(centre, 0.3 * radius), color: palette.gold },
  ];
  return [shell('shield', strokes, 0.7 * cell, { color: palette.steel, finish: 'metal', paints })];
}
