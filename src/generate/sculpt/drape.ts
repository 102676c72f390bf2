import { distanceTo, type Shape } from '../../geometry/shapes.js';
import { lerp, range } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';

export interface Drape {
  /** Heights in metres. */
  top: number;
  hem: number;
  /** How far round the cloth goes, in radians, centred on the back. */
  arc: number;
  /** Metres between the cloth and the body at the top. */
  gap: number;
  /** Metres more at the hem. */
  flare: number;
}

const ROWS = 20;
const COLUMNS = 60;
/** The directions from which the body's outline is felt. */
const PROBES = 36;
const MARCH_STEPS = 24;
/** Folds in a full turn, and their depth as a share of the flare. */
const FOLDS = 10;
const FOLD_DEPTH = 0.22;

/** The distance from the Y axis to the outside of a shape at one height, in a direction turned from +Z towards +X. */
export function reachOf(shape: Shape, y: number, angle: number): number {
  const { min, max } = shape.bounds;
  let radius = Math.hypot(Math.max(-min[0], max[0]), Math.max(-min[2], max[2]));
  for (let step = 0; step < MARCH_STEPS && radius > 0; step++)
    radius -= distanceTo(shape, [radius * Math.sin(angle), y, radius * Math.cos(angle)]);
  return Math.max(0, radius);
}

/** Rows of points for a sheet that hangs round a body: taut across its hollows, and never narrowing as it falls. */
export function drape(body: Shape, { top, hem, arc, gap, flare }: Drape): Vec3[][] {
  const probes = range(PROBES).map((probe) => (2 * Math.PI * probe) / PROBES);
  // How far the body reaches along each probe at or above this row: the tangents of its convex outline.
  let supports = probes.map(() => 0);
  return range(ROWS + 1).map((row) => {
    const [fall, y] = [row / ROWS, lerp(top, hem, row / ROWS)];
    const reaches = probes.map((angle) => reachOf(body, y, angle));
    supports = probes.map((angle, at) =>
      Math.max(supports[at], ...reaches.map((reach, other) => reach * Math.cos(angle - probes[other]))),
    );
    return range(COLUMNS + 1).map((column): Vec3 => {
      // A full turn must end on the very point where it began, so that `sheet` joins it.
      const angle = (Math.PI + arc * (column / COLUMNS - 0.5)) % (2 * Math.PI);
      const outline = Math.min(...probes.map((probe, at) => supports[at] / Math.max(1e-6, Math.cos(angle - probe))));
      const radius = outline + gap + flare * Math.sqrt(fall) * (1 + FOLD_DEPTH * fall * Math.cos(FOLDS * angle));
      return [radius * Math.sin(angle), y, radius * Math.cos(angle)];
    });
  });
}
