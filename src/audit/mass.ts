// The centre of mass of a posed body, taken as a solid of even density.
import { cellSizeFor, centreOf, gridAround } from '../geometry/grid.js';
import { buildSolid, filledCells, type Solid } from '../geometry/solid.js';
import { boundsOf } from '../math/bounds.js';
import * as mat4 from '../math/mat4.js';
import type { Vec3 } from '../math/vec3.js';
import * as vec3 from '../math/vec3.js';
import { inverseBindMatrices, type Pose, worldMatrices } from '../model/skeleton.js';
import { MAX_INFLUENCES } from '../model/skin.js';
import type { Subject } from './subject.js';

const CELLS_ALONG = 96;
const MOST_CELLS = 400_000;
/** A cell takes the weights of the nearest vertex among those that are first in each block of this many cells a side. */
const BLOCK_CELLS = 2;

function spreadVertices(positions: Float32Array, spacing: number): number[] {
  const firsts = new Map<number, number>();
  const block = (at: number): number => Math.floor(positions[at] / spacing) & 0x3ff;
  for (let at = 0; at < positions.length; at += 3) {
    const key = block(at) | (block(at + 1) << 10) | (block(at + 2) << 20);
    if (!firsts.has(key)) firsts.set(key, at / 3);
  }
  return [...firsts.values()];
}

/**
 * For each cell of a solid, the nearest of some vertices, and the first of equals. All cells of a row along X are as
 * far from a vertex across the row, and no vertex can be nearer than that, so each row sorts out most of them at once.
 */
function nearestVertices(solid: Solid, cells: Uint32Array, vertices: number[], positions: Float32Array): Uint32Array {
  const [xs, ys, zs] = [0, 1, 2].map((axis) => Float64Array.from(vertices, (vertex) => positions[3 * vertex + axis]));
  const nearest = new Uint32Array(cells.length);
  const least = new Float64Array(cells.length).fill(Infinity);
  const along = Float64Array.from(cells, (cell) => centreOf(solid, cell)[0]);
  let last = 0;
  for (let first = 0, end = 1; first < cells.length; first = end++) {
    while (end < cells.length && cells[end] === cells[end - 1] + 1 && along[end] > along[end - 1]) end++;
    const [, y, z] = centreOf(solid, cells[first]);
    // No cell of the row need look further than the last row's vertex is from its ends.
    const farEnd = Math.max(Math.abs(along[first] - xs[last]), Math.abs(along[end - 1] - xs[last]));
    let bound = farEnd ** 2 + ((ys[last] - y) ** 2 + (zs[last] - z) ** 2);
    for (let pick = 0; pick < xs.length; pick++) {
      const across = (ys[pick] - y) ** 2 + (zs[pick] - z) ** 2;
      if (across > bound) continue;
      let worst = 0;
      for (let at = first; at < end; at++) {
        const squared = (xs[pick] - along[at]) ** 2 + across;
        if (squared < least[at]) {
          least[at] = squared;
          nearest[at] = pick;
        }
        if (least[at] > worst) worst = least[at];
      }
      bound = Math.min(bound, worst);
    }
    last = nearest[(first + end - 1) >> 1];
  }
  return nearest.map((pick) => vertices[pick]);
}

/** Linear skinning is linear, so each bone's share of the solid moves as one point. */
export function centreOfMass({ surface, rig: { skeleton, skin } }: Subject): (pose: Pose) => Vec3 {
  const bounds = boundsOf(surface.positions);
  const solid = buildSolid(surface, gridAround(bounds, cellSizeFor(bounds, CELLS_ALONG, MOST_CELLS)));
  const vertices = spreadVertices(surface.positions, BLOCK_CELLS * solid.cell);
  const cells = filledCells(solid);
  const nearest = nearestVertices(solid, cells, vertices, surface.positions);
  const shares = new Float64Array(skeleton.names.length);
  const moments = new Float64Array(3 * shares.length);
  for (let at = 0; at < cells.length; at++) {
    const point = centreOf(solid, cells[at]);
    for (let slot = MAX_INFLUENCES * nearest[at]; slot < MAX_INFLUENCES * (nearest[at] + 1); slot++) {
      const bone = skin.joints[slot];
      const share = skin.weights[slot] / cells.length;
      shares[bone] += share;
      for (let axis = 0; axis < 3; axis++) moments[3 * bone + axis] += point[axis] * share;
    }
  }
  const lumps = Array.from(shares, (share, bone) => ({ share, moment: vec3.read(moments, bone) }));
  const binds = inverseBindMatrices(skeleton);
  const centres = lumps.map(({ share, moment }, bone) =>
    mat4.transformPoint(mat4.read(binds, bone), vec3.scale(moment, 1 / (share || 1))),
  );
  return (pose) => {
    const worlds = worldMatrices(skeleton, pose);
    return lumps.reduce(
      (centre, { share }, bone) =>
        share ? vec3.addScaled(centre, mat4.transformPoint(mat4.read(worlds, bone), centres[bone]), share) : centre,
      vec3.ZERO,
    );
  };
}
