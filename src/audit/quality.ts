// How well a mesh is made, whatever moves it.
import { measureHealth } from '../geometry/health.js';
import { lumpsOf, noiseOf, scatter } from '../geometry/roughness.js';
import { SurfaceIndex, valuesAt } from '../geometry/surface-index.js';
import { SymmetryProbe } from '../geometry/symmetry.js';
import { DEGREE, median, quantile, range } from '../math/scalar.js';
import * as vec3 from '../math/vec3.js';
import { partsOfVertices } from '../model/edit.js';
import type { Mesh, Surface } from '../model/mesh.js';

/** A measure at the median place of the surface, and the one that 95 % of places are within. */
export interface Spread {
  median: number;
  p95: number;
}

export interface ModelQuality {
  /** Metres to the surface that it was repaired or reduced from. Absent if it is the file's own. */
  sourceDistance?: Spread;
  /** Degrees by which a normal turns from the mean of those round it. */
  noise: number;
  /** Metres by which the surface departs from a smooth one. */
  lumps: number;
  /** Metres from its mirror image. */
  asymmetry: number;
  openEdges: number;
  /** Pieces besides the first. */
  loosePieces: number;
  /** How many times longer a texel is than wide. Absent where no texture is laid out over the surface. */
  uvStretch?: Spread;
}

const SPOTS = 1000;
/** Metres on a body of the reference size. */
const RADII = { noise: 0.01, lumps: 0.04 };

function spreadOf(values: ArrayLike<number>): Spread {
  return { median: median(values), p95: quantile(values, 0.95) };
}

/** The ratio of the singular values of each face's map. A face that takes one colour from a palette has none. */
function uvStretches(mesh: Mesh, faces: Int32Array): number[] {
  const partOf = partsOfVertices(mesh);
  return Array.from(faces).flatMap((face) => {
    const corners = range(3).map((corner) => mesh.indices[3 * face + corner]);
    const { uvs, firstVertex, material } = mesh.parts[partOf[corners[0]]];
    const own = uvs[mesh.materials[material].textures.baseColor?.uvSet ?? -1];
    if (!own) return [];
    const [[au, av], [bu, bv], [cu, cv]] = corners.map((vertex) => own.subarray(2 * (vertex - firstVertex)));
    const [toB, toC] = [1, 2].map((at) =>
      vec3.sub(vec3.read(mesh.positions, corners[at]), vec3.read(mesh.positions, corners[0])),
    );
    const alongU = vec3.addScaled(vec3.scale(toB, cv - av), toC, av - bv);
    const alongV = vec3.addScaled(vec3.scale(toC, bu - au), toB, au - cu);
    const half = (vec3.dot(alongU, alongU) + vec3.dot(alongV, alongV)) / (2 * vec3.length(vec3.cross(alongU, alongV)));
    return half < Infinity ? [half + Math.sqrt(Math.max(0, half ** 2 - 1))] : [];
  });
}

/** For a mesh whose left is along X. `scale` is its size over the reference size. */
export function measureQuality(mesh: Mesh, scale: number, source?: Surface): ModelQuality {
  const [index, spots, health] = [new SurfaceIndex(mesh), scatter(mesh, SPOTS), measureHealth(mesh)];
  const points = valuesAt(spots, mesh.indices, mesh.positions);
  const { offset } = new SymmetryProbe(mesh).planeFacing(vec3.X);
  const stretches = uvStretches(mesh, spots.faces);
  return {
    sourceDistance: source && spreadOf(new SurfaceIndex(source).nearest(points).distances),
    noise: noiseOf(mesh, index, spots, RADII.noise * scale) / DEGREE,
    lumps: lumpsOf(mesh, index, spots, RADII.lumps * scale),
    asymmetry: median(index.nearest(points.map((value, at) => (at % 3 ? value : 2 * offset - value))).distances),
    openEdges: health.openEdges,
    loosePieces: health.shells - 1,
    uvStretch: stretches.length ? spreadOf(stretches) : undefined,
  };
}
