// A solid gives a plane of symmetry to about a degree and half a cell. The surface itself gives it exactly.
import { boundsOf, extentOf } from '../math/bounds.js';
import { solveLeastSquares } from '../math/least-squares.js';
import * as quat from '../math/quat.js';
import { DEGREE, quantile, range } from '../math/scalar.js';
import type { Vec3 } from '../math/vec3.js';
import * as vec3 from '../math/vec3.js';
import { type Surface, triangleCount } from '../model/mesh.js';
import { SurfaceIndex, valuesAt } from './surface-index.js';
import type { MirrorPlane } from './symmetry.js';

type Plane = Pick<MirrorPlane, 'normal' | 'offset'>;

/** A plane that scores this well is exact already. */
const EXACT_SCORE = 0.9999;
const PROBES = 300;
const MOST_ROUNDS = 16;
/** The share of the probes that must have a twin. The rest may lie on a sword or a pouch. */
const TWINNED_SHARE = 0.5;
/** As shares of the size: how near a twin lies to the mirror image, and the move that counts as none. */
const TWIN_GAP = 1e-4;
const STILL = 1e-7;
/** A plane that turns farther than this is another of the shape's planes. */
const MOST_TURN = 10 * DEGREE;
/** A turn and a shift (as a share of the size) that only rounding gives. */
const ROUNDING = { turn: 0.01 * DEGREE, shift: 2e-5 };

/** Vertices that faces use. Steps of the golden ratio never fall in with the rows of a mesh. */
function probesOf(surface: Surface): Vec3[] {
  return range(PROBES).map((probe) => {
    const face = Math.floor(((probe * 0.6180339887) % 1) * triangleCount(surface));
    return vec3.read(surface.positions, surface.indices[3 * face]);
  });
}

/** A Gauss-Newton step that draws the probes' mirror images to the surface. `gap` is how far they were from it. */
function stepOf(
  surface: Surface,
  index: SurfaceIndex,
  probes: readonly Vec3[],
  { normal, offset }: Plane,
  up: Vec3,
): { turn: number; shift: number; gap: number } {
  const sideways = vec3.cross(up, normal);
  const heights = probes.map((probe) => vec3.dot(probe, normal) - offset);
  const images = probes.map((probe, at) => vec3.addScaled(probe, normal, -2 * heights[at]));
  const hits = index.nearest(Float32Array.from(images.flat()));
  const nearest = valuesAt(hits, surface.indices, surface.positions);
  const gap = quantile(hits.distances, TWINNED_SHARE);
  // Each row is weighted as by Geman and McClure, so that a probe with no twin has next to no say.
  const equations = probes.map((probe, at) => {
    const miss = vec3.sub(images[at], vec3.read(nearest, at));
    const [away, distance] = [vec3.normalize(miss), vec3.length(miss)];
    const say = 1 / (1 + (distance / (3 * gap + STILL)) ** 2);
    const byTurn = vec3.addScaled(vec3.scale(normal, vec3.dot(probe, sideways)), sideways, heights[at]);
    return { row: [-2 * say * vec3.dot(away, byTurn), 2 * say * vec3.dot(away, normal)], value: -say * distance };
  });
  const [turn, shift] = solveLeastSquares(
    equations.map(({ row }) => row),
    equations.map(({ value }) => value),
  ).solution;
  return { turn, shift, gap };
}

/** The axis itself, for a direction that only rounding keeps off one. */
function squared(normal: Vec3): Vec3 {
  const axis = vec3.read(normal.map(Math.round), 0);
  return vec3.distance(axis, normal) < ROUNDING.turn ? axis : normal;
}

/**
 * The plane in which most of a surface mirrors itself exactly, found by turning a rough one about `up` and shifting it.
 * A surface that was not modelled with a mirror, such as a scan's, keeps the rough one.
 */
export function exactPlane(given: Surface, rough: MirrorPlane, up: Vec3): MirrorPlane {
  if (rough.score > EXACT_SCORE) return rough;
  const bounds = boundsOf(given.positions);
  const [centre, size] = [vec3.lerp(bounds.min, bounds.max, 0.5), Math.max(...extentOf(bounds))];
  const surface = { ...given, positions: given.positions.map((value, at) => (value - centre[at % 3]) / size) };
  const [index, probes] = [new SurfaceIndex(surface), probesOf(surface)];
  let plane: Plane = { normal: rough.normal, offset: (rough.offset - vec3.dot(centre, rough.normal)) / size };
  let gap = Infinity;
  for (let round = 0; round < MOST_ROUNDS && gap > STILL; round++) {
    const step = stepOf(surface, index, probes, plane, up);
    plane = { normal: quat.rotate(quat.fromAxisAngle(up, step.turn), plane.normal), offset: plane.offset + step.shift };
    gap = step.gap;
  }
  if (!(gap < TWIN_GAP && vec3.angle(plane.normal, rough.normal) < MOST_TURN)) return rough;
  const normal = squared(plane.normal);
  const offset = size * plane.offset + vec3.dot(centre, normal);
  const isSame = vec3.distance(normal, rough.normal) === 0 && Math.abs(offset - rough.offset) < ROUNDING.shift * size;
  return isSame ? rough : { ...rough, normal, offset };
}
