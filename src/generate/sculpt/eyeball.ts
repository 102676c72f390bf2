import { beyond, region, type Shape } from '../../geometry/shapes.js';
import * as quat from '../../math/quat.js';
import { range } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { type Layer, placeLayer } from './layer.js';
import { darker, type Look, lighter, type Paint } from './look.js';
import { sheetSurface } from './piece.js';

export interface Eyeball {
  centre: Vec3;
  radius: number;
  /** The way that it looks; +Z by default. */
  gaze?: Vec3;
  color: number;
  /** As shares of the radius: the iris's own, and how far it lies from the middle along X. */
  iris: number;
  aside?: number;
  /** A `solid` eye is all of its colour, and a `glowing` one shines in it. */
  kind?: 'round' | 'slit' | 'solid' | 'glowing';
}

const [RINGS, SPOKES] = [12, 20];
const [WHITE, PUPIL] = [0xf7f3ec, 0x17121a];

/** Its rings crowd towards the front, and its back, which never shows, is coarse. */
function ballRows(): Vec3[][] {
  return range(RINGS + 1).map((ring) => {
    const polar = Math.PI * (0.01 + 0.96 * (ring / RINGS) ** 1.5);
    return range(SPOKES + 1).map((spoke): Vec3 => {
      const turn = (2 * Math.PI * (spoke % SPOKES)) / SPOKES;
      return [Math.sin(polar) * Math.cos(turn), Math.sin(polar) * Math.sin(turn), Math.cos(polar)];
    });
  });
}

function lookOf({ color, iris, aside = 0, kind = 'round' }: Eyeball): Look {
  /** In the iris's radii. */
  const spot = (u: number, v: number, radius: number, narrow = 1): Shape =>
    region((x, y, z) =>
      Math.max(-z, (Math.hypot((x - aside - u * iris) * narrow, y - v * iris) - radius * iris) / narrow),
    );
  const glints: Paint[] = [
    { shape: spot(0.34, 0.36, 0.22), color: 0xffffff },
    { shape: spot(-0.36, -0.4, 0.1), color: 0xffffff, opacity: 0.6 },
  ];
  if (kind === 'solid') return { color, finish: 'gloss', paints: glints };
  if (kind === 'glowing')
    return { color, finish: 'glow', paints: [{ shape: spot(0, 0, 0.6), color: lighter(color, 0.8), softness: iris }] };
  const paints: Paint[] = [
    { shape: beyond([0, 1.05 * iris, 0], vec3.Y), color: 0xb9b2c0, softness: 1.1 * iris },
    { shape: spot(0, 0, 1), color: darker(color, 0.65) },
    { shape: spot(0, -0.04, 0.86), color },
    { shape: spot(0, -0.5, 0.36), color: lighter(color, 0.35), softness: 0.45 * iris },
    { shape: kind === 'slit' ? spot(0, 0, 0.8, 3.2) : spot(0, 0, 0.54), color: PUPIL },
  ];
  return { color: WHITE, finish: 'gloss', paints: [...paints, ...glints] };
}

/** A ball with a painted iris, pupil and catchlights. */
export function eyeball(name: string, eye: Eyeball): Layer {
  const turn = quat.between(vec3.Z, eye.gaze ?? vec3.Z);
  const layer = { name, surface: sheetSurface(ballRows()), look: lookOf(eye), whole: true, detail: 2.2 };
  return placeLayer(layer, eye.centre, eye.radius, turn);
}
