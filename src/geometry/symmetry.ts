import { boundsOf } from '../math/bounds.js';
import * as quat from '../math/quat.js';
import { minBy, range } from '../math/scalar.js';
import type { Vec3 } from '../math/vec3.js';
import * as vec3 from '../math/vec3.js';
import type { Surface } from '../model/mesh.js';
import { cellSizeFor, centreOf, type Grid, gridAround, sampleField } from './grid.js';
import { buildSolid, depthField, filledCells } from './solid.js';

/** The points whose dot product with the unit `normal` is `offset`. */
export interface MirrorPlane {
  normal: Vec3;
  offset: number;
  /** From 0 to 1: how well the shape matches its reflection. */
  score: number;
}

/** A shape that matches itself `order` times in a whole turn about an axis through `centre`. */
export interface TurnSymmetry {
  centre: Vec3;
  order: number;
  /** From 0 to 1. */
  score: number;
}

const TURN_ORDERS = [3, 4, 5, 6, 7, 8];
const CELLS_ALONG = 96;
const CELLS_IN_ALL = 200_000;
const PROBES = 1200;
/** A plane is tried this many half cells to each side of the centre of mass. */
const OFFSET_STEPS = 5;
/**
 * The middle of the shape's extent is exact for a symmetric mesh, so it wins when it scores within this of the best.
 */
const EXACT_BONUS = 0.01;

/**
 * Tests a shape against its reflections and turns. Deep flesh counts for more than thin things, such as a sword or a
 * cape.
 */
export class SymmetryProbe {
  private readonly grid: Grid;
  private readonly depth: Float32Array;
  private readonly probes: { point: Vec3; depth: number }[];
  private readonly centre: Vec3;

  constructor(private readonly surface: Surface) {
    const bounds = boundsOf(surface.positions);
    const solid = buildSolid(surface, gridAround(bounds, cellSizeFor(bounds, CELLS_ALONG, CELLS_IN_ALL)));
    const cells = filledCells(solid);
    this.grid = solid;
    this.depth = depthField(solid);
    // Steps of the golden ratio never fall in with the rows of the grid.
    const picks = range(PROBES).map((probe) => cells[Math.floor(((probe * 0.6180339887) % 1) * cells.length)]);
    this.probes = picks.map((cell) => ({ point: centreOf(solid, cell), depth: this.depth[cell] }));
    // Of all the cells, since one cell more or less changes every probe.
    let [moment, weight] = [vec3.ZERO, 0];
    for (const cell of cells) {
      moment = vec3.addScaled(moment, centreOf(solid, cell), this.depth[cell]);
      weight += this.depth[cell];
    }
    this.centre = vec3.scale(moment, 1 / weight);
  }

  /** The best plane with a given normal. `rough` tries only the one through the centre of mass. */
  planeFacing(normal: Vec3, rough = false): MirrorPlane {
    const through = vec3.dot(this.centre, normal);
    if (rough) return this.planeAt(normal, through);
    const planes = range(2 * OFFSET_STEPS + 1).map((step) =>
      this.planeAt(normal, through + ((step - OFFSET_STEPS) * this.grid.cell) / 2),
    );
    const best = minBy(planes, ({ score }) => -score) ?? planes[0];
    const exact = this.planeAt(normal, this.middleAlong(normal));
    return exact.score > best.score - EXACT_BONUS ? exact : best;
  }

  /**
   * How the shape turns onto itself about an axis through its centre of mass. A box's middle would not do: that of a
   * star with five arms lies off its hub.
   */
  turnAbout(axis: Vec3): TurnSymmetry {
    const { centre } = this;
    const turns = TURN_ORDERS.map((order) => {
      const turn = quat.fromAxisAngle(axis, (2 * Math.PI) / order);
      const score = this.likeness((point) => vec3.add(centre, quat.rotate(turn, vec3.sub(point, centre))));
      return { centre, order, score };
    });
    const best = Math.max(...turns.map(({ score }) => score));
    return turns.findLast(({ score }) => score > best - EXACT_BONUS) ?? turns[0];
  }

  private middleAlong([x, y, z]: Vec3): number {
    const { positions } = this.surface;
    let [least, most] = [Infinity, -Infinity];
    for (let at = 0; at < positions.length; at += 3) {
      const along = x * positions[at] + y * positions[at + 1] + z * positions[at + 2];
      least = Math.min(least, along);
      most = Math.max(most, along);
    }
    return (least + most) / 2;
  }

  private planeAt(normal: Vec3, offset: number): MirrorPlane {
    const score = this.likeness((point) => vec3.addScaled(point, normal, 2 * (offset - vec3.dot(point, normal))));
    return { normal, offset, score };
  }

  private likeness(move: (point: Vec3) => Vec3): number {
    let [shared, total] = [0, 0];
    for (const { point, depth } of this.probes) {
      const moved = sampleField(this.grid, this.depth, move(point));
      shared += Math.min(depth, moved);
      total += Math.max(depth, moved);
    }
    return shared / total;
  }
}
