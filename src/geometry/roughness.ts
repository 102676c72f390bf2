// How far a surface is from smooth, at places spread evenly over it. The measures are CharForge's.

import { solveLeastSquares } from '../math/least-squares.js';
import { seededRandom } from '../math/random.js';
import { mean, median, range, sum } from '../math/scalar.js';
import * as vec3 from '../math/vec3.js';
import type { Surface } from '../model/mesh.js';
import { normalizeAll } from '../model/normals.js';
import { type Spots, type SurfaceIndex, valuesAt } from './surface-index.js';
import type { SmoothSurface } from './surface-nets.js';
import { faceAreas } from './topology.js';

const PROBES = 24;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
/** The share of the probes that lie nearest to the fit. The rest may be a crease that is meant. */
const KEPT_SHARE = 0.75;
/** Points of a sunflower's spiral, which fill the unit disc evenly. */
const DISC = range(PROBES).map((probe) =>
  [Math.cos, Math.sin].map((wave) => Math.sqrt((probe + 0.5) / PROBES) * wave(probe * GOLDEN_ANGLE)),
);

/** Places spread over a surface by area. */
export function scatter(surface: Surface, count: number): Spots {
  const [areas, random] = [faceAreas(surface), seededRandom(count)];
  const spots = { faces: new Int32Array(count), shares: new Float32Array(2 * count) };
  const stride = sum(areas) / count;
  for (let spot = 0, face = 0, passed = areas[0]; spot < count; spot++) {
    while (passed < (spot + 0.5) * stride && face + 1 < areas.length) passed += areas[++face];
    const [u, v] = [random(), random()];
    spots.faces[spot] = face;
    spots.shares.set(u + v > 1 ? [1 - u, 1 - v] : [u, v], 2 * spot);
  }
  return spots;
}

/** For each spot in turn, `PROBES` places on the surface within about `radius` of it. */
function probeRound(points: Float32Array, normals: Float32Array, index: SurfaceIndex, radius: number): Spots {
  const probes = new Float32Array(PROBES * points.length);
  for (let spot = 0; 3 * spot < points.length; spot++) {
    const [point, normal] = [vec3.read(points, spot), vec3.read(normals, spot)];
    const first = vec3.perpendicular(normal);
    const second = vec3.cross(normal, first);
    for (const [probe, [x, y]] of DISC.entries())
      vec3.write(
        probes,
        PROBES * spot + probe,
        vec3.addScaled(vec3.addScaled(point, first, radius * x), second, radius * y),
      );
  }
  return index.nearest(probes);
}

function read(
  { positions, indices, normals }: SmoothSurface,
  spots: Spots,
): [points: Float32Array, normals: Float32Array] {
  return [valuesAt(spots, indices, positions), normalizeAll(valuesAt(spots, indices, normals))];
}

/** Radians by which the normal turns from the mean normal within `radius`, at the median spot. */
export function noiseOf(mesh: SmoothSurface, index: SurfaceIndex, spots: Spots, radius: number): number {
  const [points, normals] = read(mesh, spots);
  const [, round] = read(mesh, probeRound(points, normals, index, radius));
  const angles = range(spots.faces.length).map((spot) => {
    const own = vec3.read(normals, spot);
    const others = range(PROBES).map((probe) => vec3.read(round, PROBES * spot + probe));
    return vec3.angle(own, vec3.average(others.map((other) => vec3.scale(other, Math.sign(vec3.dot(own, other))))));
  });
  return median(angles);
}

/** How far the surface within `radius` departs from the quadric that fits it best, at the median spot. */
export function lumpsOf(mesh: SmoothSurface, index: SurfaceIndex, spots: Spots, radius: number): number {
  const [points, normals] = read(mesh, spots);
  const round = valuesAt(probeRound(points, normals, index, radius), mesh.indices, mesh.positions);
  const departures = range(spots.faces.length).map((spot) => {
    const normal = vec3.read(normals, spot);
    const first = vec3.perpendicular(normal);
    const axes = [first, vec3.cross(normal, first), normal];
    const local = range(PROBES).map((probe) => {
      const offset = vec3.sub(vec3.read(round, PROBES * spot + probe), vec3.read(points, spot));
      return axes.map((axis) => vec3.dot(offset, axis) / radius);
    });
    // The square of the height makes a ball or a rod fit exactly.
    const rows = local.map(([x, y, z]) => [1, x, y, x * x + z * z, x * y, y * y]);
    const { residuals } = solveLeastSquares(
      rows,
      local.map(([, , z]) => z),
    );
    const squares = residuals.map((residual) => residual ** 2).sort((a, b) => a - b);
    return radius * Math.sqrt(mean(squares.slice(0, KEPT_SHARE * PROBES)));
  });
  return median(departures);
}
