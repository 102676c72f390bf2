// Sample fish, whales and snakes. Each is about 1 long.

import { add, onBothSides } from '../../geometry/clay.js';
import { beyond, ellipsoid, rod, sphere } from '../../geometry/shapes.js';
import { sampleCurve } from '../../math/curve.js';
import { DEGREE, range, smoothstep } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { blade, type Dice, eyes, mouth, pairJoints, type Sculpture, tube } from './sculpture.js';

const FISH_COLORS = [0xe07a2a, 0x4a86b8, 0x6a8a8f];
const SNAKE_COLORS = [0xb0502a, 0x4f8a3a, 0xc8a83a];
const BELLY_COLOR = 0xe8e6dc;
const BAND_COLOR = 0x2a2622;
const FIN_THICKNESS = 0.018;
const SNAKE_SPANS = 60;

/** With `hasFlukes` it is a whale: round, with a level tail. */
export function fish(dice: Dice, hasFlukes: boolean): Sculpture {
  const depth = hasFlukes ? dice.between(0.085, 0.115) : dice.between(0.1, 0.17);
  const width = depth * (hasFlukes ? 1 : dice.between(0.5, 0.7));
  const [spread, reach] = [dice.between(0.12, 0.17), dice.between(0.15, 0.22)];
  const lobe = (sign: number): Vec3 => (hasFlukes ? [sign * spread, 0, -0.52] : [0, sign * spread, -0.52]);
  const root: Vec3 = [0.75 * width, -0.35 * depth, 0.22];
  const opening = mouth([0, -0.012, 0.39], vec3.Z, 0.11, 18 * DEGREE);
  return {
    strokes: [
      add(ellipsoid([0, 0, 0.14], [width, depth, 0.36])),
      add(rod(vec3.ZERO, [0, 0, -0.38], 0.75 * width, 0.02), 0.05),
      ...[1, -1].map((sign) =>
        add(blade([0, 0, -0.34], lobe(sign), 0.1, FIN_THICKNESS, hasFlukes ? vec3.Y : vec3.X), 0.01),
      ),
      add(
        blade([0, 0.4 * depth, 0.13], [0, depth + (hasFlukes ? 0.04 : 0.1), -0.06], 0.12, FIN_THICKNESS, vec3.X),
        0.01,
      ),
      ...onBothSides([
        add(blade(root, vec3.addScaled(root, [0.85, -0.3, -0.45], reach), 0.085, FIN_THICKNESS, vec3.Y), 0.01),
      ]),
      opening.stroke,
    ],
    color: dice.pick(FISH_COLORS),
    paints: [
      { shape: beyond([0, -0.45 * depth, 0], [0, -1, 0]), color: BELLY_COLOR, softness: 0.05 },
      eyes([0.62 * width, 0.25 * depth, 0.39], 0.018),
      opening.paint,
    ],
    joints: pairJoints('Fin', [root], ['_1']),
    metres: hasFlukes ? dice.between(3, 11) : dice.between(0.3, 1.5),
  };
}

/** `sway` is how far its heading swings to each side, in degrees, and `rear` the share of it that is off the floor. */
export function snake(dice: Dice, sway: number, rear: number): Sculpture {
  const [girth, waves, swing] = [
    dice.between(0.017, 0.026),
    dice.between(1, 1.7),
    sway * dice.between(0.75, 1.25) * DEGREE,
  ];
  const shares = range(SNAKE_SPANS + 1).map((step) => step / SNAKE_SPANS);
  const radii = shares.map(
    (share) =>
      girth *
      sampleCurve(
        [
          [0, 0.3],
          [0.4, 1],
          [0.7, 1],
          [0.91, 0.7],
          [0.96, 1.1],
          [1, 0.7],
        ],
        share,
      ),
  );
  const line = [vec3.ZERO];
  for (const share of shares.slice(1)) {
    const heading = swing * Math.sin(2 * Math.PI * waves * (share - 1)) * smoothstep(1 - rear / 2, 0.8 - rear, share);
    const climb = rear && 70 * DEGREE * smoothstep(0.95 - rear, 1.05 - rear, share) * smoothstep(0.96, 0.88, share);
    const way: Vec3 = [Math.sin(heading) * Math.cos(climb), Math.sin(climb), Math.cos(heading) * Math.cos(climb)];
    line.push(vec3.addScaled(line[line.length - 1], way, 1 / SNAKE_SPANS));
  }
  const points = line.map((point, at) => vec3.addScaled(point, vec3.Y, radii[at]));
  const snout = points[SNAKE_SPANS - 1];
  const bands = points
    .slice(0, -6)
    .flatMap((point, at) => (at % 6 === 3 ? [{ shape: sphere(point, 1.15 * radii[at]), color: BAND_COLOR }] : []));
  return {
    strokes: tube(points, radii),
    color: dice.pick(SNAKE_COLORS),
    paints: [
      ...bands,
      ...[1, -1].map((sign) => ({
        shape: sphere(vec3.addScaled(snout, [0.7 * sign, 0.6, 0], girth), 0.3 * girth),
        color: BAND_COLOR,
      })),
    ],
    joints: { Head: points[SNAKE_SPANS - 4] },
    metres: dice.between(1, 3),
  };
}
