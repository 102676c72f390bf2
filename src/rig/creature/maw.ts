// Finds a mouth in the skin, as a notch in the head's outline seen from the side. Lips that are fused show none.
import { gridAround } from '../../geometry/grid.js';
import { surfaceCells } from '../../geometry/solid.js';
import { DisjointSets, membersOf } from '../../math/graph.js';
import { DEGREE, mean, minBy, range, runsWhere } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import type { AxisJoints, MawJoints } from './joints.js';
import type { Survey } from './survey.js';

/** One upright column of the outline, between two pieces of flesh. */
interface Gap {
  column: number;
  z: number;
  low: number;
  high: number;
  /** The thickness of the flesh below it, and above. */
  below: number;
  above: number;
}

/** Cells across the head's surroundings, which reach this many of its lengths from its middle. */
const CELLS = 190;
const SURROUNDINGS = 1.2;
/**
 * In head lengths: the shortest mouth, how far from the snout its opening may be, and how far behind the head its
 * corner.
 */
const MOUTH = { shortest: 0.13, fromSnout: 0.55, behind: 0.25 };
/** A lower jaw reaches at least this share as far from the corner of the lips as the snout does. */
const SHORTEST_JAW = 0.4;
/** A jaw hinges on the skull, within this many of the body's radii of its backbone. The crook of a trunk is farther. */
const HINGE_OUT = 1.1;
/** Teeth may close this many columns of a mouth. */
const TOOTH = 5;
/** A jaw turns this share of the mouth's length behind the corner of the lips. */
const HINGE_BEHIND = 0.45;
/** A notch that opens wider than this is the angle between a chin and a chest. */
const WIDEST = 75 * DEGREE;

/** The gaps in the outline of what lies within `reach` of a point, from back to front. */
function gapsAbout({ surface }: Survey, [x, y, z]: Vec3, reach: number): Gap[] {
  const { positions, indices } = surface;
  // A wing or a fin must not hide the mouth.
  const isNear = (face: number): boolean => Math.abs(positions[3 * indices[3 * face]] - x) < 0.4 * reach;
  const faces = range(indices.length / 3).filter(isNear);
  const flat = {
    positions: positions.map((value, at) => (at % 3 ? value : 0)),
    indices: Uint32Array.from(faces.flatMap((face) => [...indices.subarray(3 * face, 3 * face + 3)])),
  };
  const grid = gridAround({ min: [0, y - reach, z - reach], max: [0, y + reach, z + reach] }, (2 * reach) / CELLS);
  const { nx, ny, nz, origin, cell } = grid;
  const outline = surfaceCells(flat, grid);
  return range(nz).flatMap((column) => {
    const runs = runsWhere(range(ny).map((row) => outline[(nx >> 1) + nx * (row + ny * column)] > 0));
    return runs.slice(1).map(([first, last], at): Gap => {
      const [bottom, top] = runs[at];
      const [low, high] = [origin[1] + top * cell, origin[1] + first * cell];
      return {
        column,
        z: origin[2] + column * cell,
        low,
        high,
        below: (top - bottom) * cell,
        above: (last - first) * cell,
      };
    });
  });
}

function notchesOf(gaps: readonly Gap[], cell: number): Gap[][] {
  const sets = new DisjointSets(gaps.length);
  gaps.forEach((gap, at) => {
    for (let next = at + 1; next < gaps.length && gaps[next].column <= gap.column + TOOTH; next++) {
      const slack = (gaps[next].column - gap.column - 0.5) * cell;
      if (slack > 0 && gaps[next].low < gap.high + slack && gaps[next].high > gap.low - slack) sets.join(at, next);
    }
  });
  return membersOf(sets.grouping()).map((members) => members.map((at) => gaps[at]));
}

function mawIn(notch: readonly Gap[], x: number): MawJoints {
  const [first, last] = [notch[0], notch[notch.length - 1]];
  const corner: Vec3 = [x, (first.low + first.high) / 2, first.z];
  // The outer half, on average, so that a tooth does not decide it.
  const outer = notch.filter(({ z }) => z >= (first.z + last.z) / 2);
  const slopeOf = (edge: 'low' | 'high'): number =>
    mean(outer.map((gap) => Math.atan2(gap[edge] - corner[1], gap.z - first.z)));
  const [lower, upper] = [slopeOf('low'), slopeOf('high')];
  const chin: Vec3 = [x, last.low - last.below / 2, last.z];
  const length = vec3.distance(corner, chin);
  const along = (slope: number): Vec3 => [0, Math.sin(slope), Math.cos(slope)];
  const hinge = vec3.addScaled(
    corner,
    along(Math.max(upper, (lower + upper) / 2 - 10 * DEGREE)),
    -HINGE_BEHIND * length,
  );
  return {
    hinge,
    corner,
    opening: vec3.addScaled(corner, along((lower + upper) / 2), length),
    chin,
    throat: [x, Math.min(hinge[1], corner[1]) - Math.min(first.below, length), hinge[2]],
    restGape: (upper - lower) / (1 + HINGE_BEHIND),
  };
}

export function findMaw(survey: Survey, { head, end }: AxisJoints): MawJoints | undefined {
  if (!head || end[2] - head[2] < Math.abs(end[0] - head[0]) * 3) return undefined;
  const length = vec3.distance(head, end);
  const reach = SURROUNDINGS * length;
  const gaps = gapsAbout(survey, vec3.lerp(head, end, 0.4), reach);
  const isMouth = (notch: Gap[]): boolean => {
    const { corner, opening, hinge, chin, restGape } = mawIn(notch, end[0]);
    const { points, radii } = survey.backbone;
    const hingeOut = Math.min(
      ...points.map((point, at) => vec3.distance(point, hinge) / (radii[at] + survey.field.cell)),
    );
    const thickness = (side: 'below' | 'above'): number => mean(notch.map((gap) => gap[side]));
    return (
      vec3.distance(corner, opening) > MOUTH.shortest * length &&
      vec3.distance(opening, end) < (MOUTH.fromSnout + restGape) * length &&
      vec3.distance(corner, chin) > SHORTEST_JAW * vec3.distance(corner, end) &&
      corner[2] > head[2] - MOUTH.behind * length &&
      hingeOut < HINGE_OUT &&
      restGape < WIDEST &&
      thickness('below') < 1.2 * thickness('above') &&
      thickness('below') > 0.1 * thickness('above')
    );
  };
  const notches = notchesOf(gaps, (2 * reach) / CELLS).filter(
    (notch) => notch[notch.length - 1].column > notch[0].column + 2,
  );
  const longest = minBy(notches.filter(isMouth), (notch) => notch[0].z - notch[notch.length - 1].z);
  return longest && mawIn(longest, end[0]);
}
