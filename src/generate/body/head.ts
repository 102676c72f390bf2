// Lengths here are in head heights, from the point under the middle of the skull that is level with the chin.

import { add, clay, onBothSides, type Stroke } from '../../geometry/clay.js';
import { ellipsoid, paired, rod, type Shape, sphere } from '../../geometry/shapes.js';
import * as quat from '../../math/quat.js';
import { DEGREE, lerp, range } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { reachOf } from '../sculpt/drape.js';
import { leftAndRight, type Piece, shell } from '../sculpt/piece.js';
import { type Frame, onTrunk } from './frame.js';

export interface Head {
  /** Where the skull turns on the neck. */
  joint: Vec3;
  crown: Vec3;
  /** Neck, skull, jaw, nose and ears. */
  strokes: Stroke[];
  cheeks: Shape;
  skull: Shape;
  /** Half the skull's width, in head heights. */
  halfWidth: number;
  eyeLevel: number;
  at(x: number, y: number, z: number): Vec3;
  /** The point of the face that lies ahead of a place given across and up. */
  onFace(x: number, y: number): Vec3;
}

const INK = 0x241a1c;

export function shapeHead(frame: Frame): Head {
  const { headHeight: size, chin, unit, limbUnit, roundness, options } = frame;
  const at = (x: number, y: number, z: number): Vec3 => [x * size, chin + y * size, z * size + 0.008 * unit];
  const sized = (radii: Vec3): Vec3 => vec3.scale(radii, size);
  const [halfWidth, eyeLevel] = [lerp(0.33, 0.46, roundness), lerp(0.53, 0.44, roundness)];
  const skull = ellipsoid(at(0, 0.59, 0), sized([halfWidth, 0.41, lerp(0.42, 0.45, roundness)]));
  const jawWidth = halfWidth * lerp(0.78, 0.9, roundness) * lerp(0.95, 1.15, options.fat);
  const jaw = ellipsoid(at(0, 0.32, lerp(0.12, 0.07, roundness)), sized([jawWidth, 0.32, lerp(0.28, 0.35, roundness)]));
  const mass = [add(skull), add(jaw, 0.08 * size)];
  const solid = clay(mass);
  const onFace = (x: number, y: number): Vec3 => {
    const shifted = { ...solid, distance: (_: number, py: number, pz: number) => solid.distance(x * size, py, pz) };
    return [x * size, chin + y * size, reachOf(shifted, chin + y * size, 0)];
  };
  const joint = at(0, lerp(0.24, 0.12, roundness), -0.05);
  const noseTip = vec3.addScaled(
    onFace(0, eyeLevel - lerp(0.17, 0.11, roundness)),
    vec3.Z,
    lerp(0.04, 0.005, roundness) * size,
  );
  const bridge = vec3.addScaled(onFace(0, eyeLevel), vec3.Z, -0.035 * size);
  const strokes = [
    add(rod(onTrunk(frame, 0.97, -0.018), joint, 0.053 * lerp(unit, limbUnit, 0.6)), 0.02 * unit),
    add(solid, 0.015 * unit),
    add(rod(bridge, noseTip, 0.035 * size, 0.055 * size), 0.03 * size),
    ...onBothSides([add(ellipsoid(at(halfWidth, eyeLevel - 0.03, -0.02), sized([0.05, 0.11, 0.075])), 0.02 * size)]),
  ];
  const cheeks = paired(sphere(onFace(0.58 * halfWidth, eyeLevel - 0.15), 0.035 * size));
  return { joint, crown: at(0, 1, 0), strokes, cheeks, skull, halfWidth, eyeLevel, at, onFace };
}

/** A line drawn on the face, as a thin rod. */
function lineOnFace(head: Head, points: [number, number][], radius: number): Stroke[] {
  const placed = points.map(([x, y]) => head.onFace(x, y));
  return placed.slice(1).map((point, at) => add(rod(placed[at], point, radius)));
}

export function facePieces({ headHeight: size, roundness, options }: Frame, head: Head): Piece[] {
  const { eyeLevel, halfWidth } = head;
  const [across, tall] = [0.4 * halfWidth, lerp(0.036, 0.078, roundness)];
  const cell = (0.011 * size) / Math.max(0.8, options.detail);
  const centre = head.onFace(across, eyeLevel);
  const outwards = quat.fromAxisAngle(vec3.Y, 20 * DEGREE);
  const eye = ellipsoid(centre, vec3.scale([0.05, tall, 0.026], size), outwards);
  const glint = paired(sphere(vec3.addScaled(centre, [0.02, 0.42 * tall, 0.018], size), 0.26 * tall * size));
  const browLevel = eyeLevel + tall + 0.05;
  const brow = lineOnFace(
    head,
    [
      [across - 0.06, browLevel],
      [across + 0.01, browLevel + 0.012],
      [across + 0.07, browLevel - 0.005],
    ],
    0.016 * size,
  );
  const smile = range(7).map((at): [number, number] => [(at - 3) * 0.03, 0.19 + 0.004 * (at - 3) ** 2]);
  return [
    ...leftAndRight(
      shell('eye', [add(eye)], cell, { color: INK, finish: 'gloss', paints: [{ shape: glint, color: 0xffffff }] }),
    ),
    shell('eyebrows', onBothSides(brow), cell, { color: options.palette.hair }),
    shell('mouth', lineOnFace(head, smile, 0.012 * size), cell, { color: 0x8a3c34 }),
  ];
}
