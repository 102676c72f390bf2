// The centre of mass of a posed body, taken as a solid of even density.
import { cellSizeFor, centreOf, gridAround } from '../geometry/grid.js';
import { buildSolid, filledCells } from '../geometry/solid.js';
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

function nearestOf(vertices: readonly number[], positions: Float32Array, [x, y, z]: Vec3): number {
  let [nearest, least] = [0, Infinity];
  for (let at = 0; at < vertices.length; at++) {
    const first = 3 * vertices[at];
    const squared = (positions[first] - x) ** 2 + (positions[first + 1] - y) ** 2 + (positions[first + 2] - z) ** 2;
    if (squared >= least) continue;
    nearest = vertices[at];
    least = squared;
  }
  return nearest;
}

/** Linear skinning is linear, so each bone's share of the solid moves as one point. */
export function centreOfMass({ surface, rig: { skeleton, skin } }: Subject): (pose: Pose) => Vec3 {
  const bounds = boundsOf(surface.positions);
  const solid = buildSolid(surface, gridAround(bounds, cellSizeFor(bounds, CELLS_ALONG, MOST_CELLS)));
  const vertices = spreadVertices(surface.positions, BLOCK_CELLS * solid.cell);
  const cells = filledCells(solid);
  const lumps = skeleton.names.map(() => ({ share: 0, moment: vec3.ZERO }));
  for (const cell of cells) {
    const point = centreOf(solid, cell);
    const first = MAX_INFLUENCES * nearestOf(vertices, surface.positions, point);
    for (let slot = first; slot < first + MAX_INFLUENCES; slot++) {
      const [lump, share] = [lumps[skin.joints[slot]], skin.weights[slot] / cells.length];
      lump.share += share;
      lump.moment = vec3.addScaled(lump.moment, point, share);
    }
  }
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
