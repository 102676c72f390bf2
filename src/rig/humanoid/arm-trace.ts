import { cellAt, centreOf, layerAt } from '../../geometry/grid.js';
import { clamp, range, smoothstep } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import type { BodyField } from '../body-field.js';
import { atHeight, type Column, halfRadiusAt, PIN_REWARD } from './column.js';

/** A run of cells that leaves the body's left half and may be an arm. */
export interface ArmPath {
  points: Vec3[];
  /** For each point, how much its surroundings look like a limb: about 1 in a free arm, under 0 in the trunk. */
  rewards: number[];
}

/** The box that tells a limb from the trunk reaches this many times a cell's depth. */
const BOX_REACH = 2;
/** The share of that box that is solid: about 0.2 on a free limb's axis, 0.5 in a sheet, 0.7 under a broad surface. */
const LIMB_FILL = 0.2;
const NEUTRAL_FILL = 0.55;
/** Depths in cells between which cloth, straps and blades give way to flesh. */
const SHEET_DEPTH = 1.2;
const LIMB_DEPTH = 2.5;
/** Charged for every cell of length, so that a path does not wander where nothing is to be gained. */
const LENGTH_COST = 0.12;
/** No arm starts lower than this share of the height, even under a head that is half the body. */
const LOWEST_ROOT = 0.25;
/** Paths that start within this share of the height of each other are one candidate. */
const ROOT_BAND = 0.04;

/** Cumulative counts of filled cells, from which any box's count takes eight reads. */
function summedVolume({ nx, ny, nz, filled }: BodyField): Int32Array {
  const sums = new Int32Array(filled.length);
  const plane = nx * ny;
  for (let z = 1; z < nz; z++) {
    for (let y = 1; y < ny; y++) {
      let row = 0;
      for (let cell = nx * (y + ny * z), end = cell + nx; cell < end; cell++) {
        row += filled[cell];
        sums[cell] = row + sums[cell - nx] + sums[cell - plane] - sums[cell - nx - plane];
      }
    }
  }
  return sums;
}

/** How much a cell looks like the axis of a limb. It stays positive where a limb lies against the trunk. */
function limbReward(field: BodyField, sums: Int32Array, x: number, y: number, z: number): number {
  const { nx, ny, nz } = field;
  const depth = field.depth[x + nx * (y + ny * z)];
  const reach = Math.max(1, Math.round(BOX_REACH * (depth - 0.5)));
  const x0 = Math.max(0, x - reach - 1);
  const x1 = Math.min(nx - 1, x + reach);
  const y0 = nx * Math.max(0, y - reach - 1);
  const y1 = nx * Math.min(ny - 1, y + reach);
  const z0 = nx * ny * Math.max(0, z - reach - 1);
  const z1 = nx * ny * Math.min(nz - 1, z + reach);
  const side = 2 * reach + 1;
  const near = sums[x1 + y1 + z0] - sums[x0 + y1 + z0] - sums[x1 + y0 + z0] + sums[x0 + y0 + z0];
  const far = sums[x1 + y1 + z1] - sums[x0 + y1 + z1] - sums[x1 + y0 + z1] + sums[x0 + y0 + z1];
  const shape = clamp((NEUTRAL_FILL - (far - near) / (side * side * side)) / (NEUTRAL_FILL - LIMB_FILL), -1, 1);
  return (shape > 0 ? shape * smoothstep(SHEET_DEPTH, LIMB_DEPTH, depth) : shape) - LENGTH_COST;
}

/** The steps of a path: outwards, down or both, rising or turning front or back by 45 degrees at most. */
function pathSteps({ nx, ny }: BodyField): { offsets: Int32Array; lengths: Float32Array } {
  const planar = [
    [1, 1],
    [1, 0],
    [1, -1],
    [0, -1],
  ];
  const steps = planar.flatMap(([x, y]) => [-1, 0, 1].map((z) => [x, y, z]));
  return {
    offsets: Int32Array.from(steps, ([x, y, z]) => x + nx * (y + ny * z)),
    // A turn front or back earns nothing extra, or paths would zigzag to collect it.
    lengths: Float32Array.from(steps, ([x, y]) => Math.hypot(x, y)),
  };
}

/**
 * For each height at which something leaves the body's left half, the path that collects the most limb-like cells.
 * Taking the richest path, and not the shortest, follows an arm to its shoulder even where it is fused to the hip.
 */
export function traceArmPaths(field: BodyField, column: Column, pins: readonly Vec3[] = []): ArmPath[] {
  const { nx, ny, nz, origin, cell: size, filled } = field;
  const sums = summedVolume(field);
  const { offsets, lengths } = pathSteps(field);
  const pinned = new Set(pins.map((pin) => cellAt(field, pin)));
  const cores = range(ny).map((y) => atHeight(column, origin[1] + y * size));
  const coreRadii = cores.map((core) => halfRadiusAt(field, core));
  const lowestRoot = layerAt(field, 1, LOWEST_ROOT * field.height);
  const totals = new Float32Array(filled.length).fill(-Infinity);
  const rewards = new Float32Array(filled.length);
  const previous = new Int32Array(filled.length);
  const rootLayers = new Uint16Array(filled.length);
  const bestEnds = new Map<number, number>();

  for (let x = (nx + 1) / 2; x < nx - 1; x++) {
    for (let y = ny - 2; y > 0; y--) {
      const outwards = origin[0] + x * size - cores[y][0];
      if (outwards < 0) continue;
      for (let z = 1; z < nz - 1; z++) {
        const cell = x + nx * (y + ny * z);
        if (!filled[cell]) continue;
        if (outwards ** 2 + (origin[2] + z * size - cores[y][2]) ** 2 <= (coreRadii[y] + size / 2) ** 2) {
          if (y >= lowestRoot) totals[cell] = 0;
          rootLayers[cell] = y;
          continue;
        }
        // Packs, tails and capes lie behind the trunk; an arm lies beside it.
        const reward = outwards < coreRadii[y] / 2 ? -1 : limbReward(field, sums, x, y, z);
        for (let step = 0; step < offsets.length; step++) {
          const from = cell - offsets[step];
          const total = totals[from] + reward * lengths[step];
          if (total <= totals[cell]) continue;
          totals[cell] = total;
          previous[cell] = from;
        }
        rewards[cell] = reward;
        rootLayers[cell] = rootLayers[previous[cell]];
        if (pinned.size && pinned.has(cell)) totals[cell] += PIN_REWARD;
        if (!(totals[cell] > 0)) continue;
        const band = Math.round((rootLayers[cell] * size) / (ROOT_BAND * field.height));
        if (totals[cell] > totals[bestEnds.get(band) ?? 0]) bestEnds.set(band, cell);
      }
    }
  }

  const most = Math.max(...Array.from(bestEnds.values(), (end) => totals[end]));
  const ends = [...bestEnds.values()].filter((end) => totals[end] > most - PIN_REWARD / 2);
  return ends.map((end) => {
    const cells: number[] = [];
    for (let cell = end; cell; cell = previous[cell]) cells.unshift(cell);
    return { points: cells.map((cell) => centreOf(field, cell)), rewards: cells.map((cell) => rewards[cell]) };
  });
}
