// Cloth that hangs: skirts, the tails of coats, aprons and capes. Each is a sheet of its own, which can swing.

import { overlap } from '../../../geometry/clay.js';
import { beyond, region, type Shape } from '../../../geometry/shapes.js';
import { scatter } from '../../../math/noise.js';
import { DEGREE, lerp } from '../../../math/scalar.js';
import type { Vec3 } from '../../../math/vec3.js';
import * as vec3 from '../../../math/vec3.js';
import type { Worn } from '../../description/shape.js';
import { type Drape, drape } from '../../sculpt/drape.js';
import type { Layer } from '../../sculpt/layer.js';
import type { Paint } from '../../sculpt/look.js';
import { sheetSurface } from '../../sculpt/piece.js';
import { edging, fabric, type Material, tubeCut } from './fabric.js';
import type { Fitting } from './fitting.js';

export interface Hem {
  /** The share of the way from the hips to the floor at which it ends. */
  drop: number;
  /** In the frame's unit. */
  flare: number;
  /** Degrees round; all the way by default. It is centred on the back, or on the front if `isBefore`. */
  arc?: number;
  isBefore?: boolean;
}

/** The share of the trunk at which hems are tied. */
export const WAIST = 0.3;
/** A closed skirt that drops this far hides the thighs for good. */
const LONG = 0.7;
const [RAGGED_ROWS, RAG_WIDTH] = [2, 24 * DEGREE];

function torn(rows: Vec3[][], arc: number): Vec3[][] {
  const pitch = Math.round((RAG_WIDTH / arc) * (rows[0].length - 1));
  const [last, spans] = [rows.length - 1, rows[0].length - 1];
  return rows.map((row, at) =>
    row.map((point, column) => {
      const own = column % spans;
      const notch = Math.abs((2 * (own % pitch)) / pitch - 1) * (0.7 + 0.3 * scatter(Math.round(own / pitch), 0, 0));
      return at > last - RAGGED_ROWS ? vec3.lerp(point, rows[last - RAGGED_ROWS][column], notch) : point;
    }),
  );
}

/** A sheet hung round a body. `paints` go over its pattern and the edging of its hem. */
export function hang(
  fitting: Fitting,
  name: string,
  worn: Worn,
  usual: Material,
  body: Shape,
  cloth: Drape,
  isBefore = false,
  paints: Paint[] = [],
): Layer {
  const { unit } = fitting;
  const turned: Shape = { ...body, distance: (x, y, z) => body.distance(-x, y, -z) };
  const hung = isBefore
    ? drape(turned, cloth).map((row) => row.map(([x, y, z]): Vec3 => [-x, y, -z]))
    : drape(body, cloth);
  // Every other row is enough to bend at a knee.
  const rows = hung.filter((_, at) => at % 2 === 0);
  const border = edging(worn, beyond([0, cloth.hem + 0.035 * unit, 0], [0, -1, 0]), 0.002 * unit);
  const isRagged = worn.pattern === 'ragged';
  const look = fabric(worn, usual, tubeCut(0.165 * unit), [...(isRagged ? [] : [border]), ...paints]);
  const surface = sheetSurface(isRagged ? torn(rows, cloth.arc) : rows);
  const layer = { name, surface, look, twoSided: true, detail: 0.8 };
  fitting.layers.push(layer);
  return layer;
}

/** Hangs a hem from the waist, outside those that hang there already. */
export function wearHem(
  fitting: Fitting,
  name: string,
  worn: Worn,
  usual: Material,
  { drop, flare, arc = 360, isBefore }: Hem,
  paints: Paint[] = [],
): void {
  const { unit, frame, body } = fitting;
  const hem = Math.max(frame.hips * (1 - drop), 0.07 * frame.footUnit);
  const [gap, spread] = [
    Math.max(fitting.ease - 0.002 * unit, fitting.hemGap),
    Math.max(flare * unit, 1.1 * fitting.hemFlare),
  ];
  hang(
    fitting,
    name,
    worn,
    usual,
    body.trunkAndLegs,
    { top: fitting.level(WAIST), hem, arc: arc * DEGREE, gap, flare: spread },
    isBefore,
    paints,
  );
  [fitting.hemGap, fitting.hemFlare] = [gap + 0.006 * unit, spread];
  if (arc === 360 && drop > LONG && worn.pattern !== 'ragged')
    fitting.legless = [lerp(hem, frame.hips, 0.3), fitting.level(0.05)];
}

/** A stripe down the front of a hem, `half` units either side of the middle. */
export function frontStripe({ unit }: Fitting, half: number): Shape {
  return overlap(
    region((x) => Math.abs(x) - half * unit),
    beyond(vec3.ZERO, vec3.Z),
  );
}
