// Whatever stands out from a body's backbone: legs, wings and fins, but also ears, horns and saddles.
import { Geodesics, UNITS_PER_CELL } from '../../geometry/geodesic.js';
import { cellAt, cellCount, centreOf, neighbourSteps } from '../../geometry/grid.js';
import { type Bounds, boundsOf } from '../../math/bounds.js';
import * as polyline from '../../math/polyline.js';
import { median, minBy } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import type { BodyField } from '../body-field.js';
import type { Backbone } from './backbone.js';

export interface Appendage {
  /** Through the middle of it, from the trunk to its tip. */
  line: Vec3[];
  length: number;
  /** The centres of its cells. */
  points: Vec3[];
  bounds: Bounds;
  /** The index of the backbone's point that it starts from. */
  anchor: number;
  /** Its usual cross-section's breadth over its thickness: about 1 for a tube, and far more for a sheet. */
  flatness: number;
  /** Half its usual thickness. */
  radius: number;
}

/** All the cells beyond some distance from the backbone that hang together. */
interface Branch {
  /** The distance of its tip, in cells. */
  top: number;
  cells: number[];
  /** Whether it has met another of its own standing, after which it is trunk. */
  isDone: boolean;
  into?: Branch;
}

/** A branch shorter than these shares, of the body's size and of its own distance from the backbone, is a bump. */
const BUMP = { size: 0.025, own: 0.12 };
/** This many of the trunk's radii out, one shorter than this share of its distance is a toe or a feather. */
const DIGIT = { radii: 2.2, own: 0.4 };
/** An appendage starts this many of the trunk's radii from the backbone. */
const SKIN = 1.1;
/** The cells of each cross-section, in depth. */
const BAND = 2;
/** One cross-section's middle lies within this many bands of the next one's. */
const STRAY = 3;

function rootOf(branch: Branch): Branch {
  let root = branch;
  while (root.into) root = root.into;
  if (branch !== root) branch.into = root;
  return root;
}

/** Lowers a level from the farthest cell to the backbone, and keeps each branch as it was when it met another. */
function branchesOf(
  field: BodyField,
  order: Uint32Array,
  levelOf: (cell: number) => number,
  trunkRadius: number,
): Branch[] {
  const steps = neighbourSteps(field);
  const size = Math.max(field.nx, field.ny, field.nz);
  const [owners, all, kept] = [new Int32Array(cellCount(field)).fill(-1), [] as Branch[], [] as Branch[]];
  const isSlight = ({ top }: Branch, level: number): boolean =>
    top - level < Math.max(BUMP.size * size, (level > DIGIT.radii * trunkRadius ? DIGIT.own : BUMP.own) * top);
  const join = (one: Branch, other: Branch, level: number): Branch => {
    const [elder, younger] = one.top >= other.top ? [one, other] : [other, one];
    if (!younger.isDone && isSlight(younger, level)) {
      if (!elder.isDone) for (const cell of younger.cells) elder.cells.push(cell);
    } else {
      kept.push(...[elder, younger].filter(({ isDone }) => !isDone));
      elder.isDone = true;
    }
    younger.into = elder;
    return elder;
  };
  for (let at = order.length - 1; at >= 0; at--) {
    const cell = order[at];
    let own: Branch | undefined;
    for (const step of steps) {
      const owner = owners[cell + step];
      if (owner < 0 || owner === owners[cell]) continue;
      const met = rootOf(all[owner]);
      own = own && own !== met ? join(own, met, levelOf(cell)) : met;
      owners[cell] = owner;
    }
    if (!own) {
      own = { top: levelOf(cell), cells: [], isDone: false };
      owners[cell] = all.push(own) - 1;
    }
    if (!own.isDone) own.cells.push(cell);
  }
  return kept;
}

function appendageOf(
  field: BodyField,
  { points, radii }: Backbone,
  { cells }: Branch,
  levelOf: (cell: number) => number,
): Appendage[] {
  const bands: number[][] = [];
  for (const cell of cells) {
    const band = Math.floor(levelOf(cell) / BAND);
    bands[band] ??= [];
    bands[band].push(cell);
  }
  const nearest = (point: Vec3): number =>
    minBy(points.keys(), (at) => vec3.distance(points[at], point) - radii[at]) ?? 0;
  const all = bands
    .flatMap((own, band) => [{ own, band, centre: vec3.average(own.map((cell) => centreOf(field, cell))) }])
    .filter(({ band, centre }) => band * BAND * field.cell > SKIN * radii[nearest(centre)]);
  // Near the trunk a cross-section may take in a patch of the flank, which throws its middle far off.
  const isAstray = (at: number): boolean =>
    at < all.length / 3 &&
    at + 1 < all.length &&
    vec3.distance(all[at].centre, all[at + 1].centre) > STRAY * BAND * field.cell;
  const sections = all.slice(all.findLastIndex((_, at) => isAstray(at)) + 1);
  if (sections.length < 3) return [];
  const thicknessOf = (own: readonly number[]): number =>
    2 * own.reduce((most, cell) => Math.max(most, field.depth[cell]), 0) - 1;
  const breadths = sections.map(({ own }) => own.length / BAND / thicknessOf(own));
  const line = polyline.smooth(
    sections.map(({ centre }) => centre),
    1,
  );
  const own = all.flatMap((section) => section.own.map((cell) => centreOf(field, cell)));
  return [
    {
      line,
      points: own,
      length: polyline.lengthOf(line),
      bounds: boundsOf(own.flat()),
      anchor: nearest(line[0]),
      flatness: median(sections.map(({ own }, at) => breadths[at] / thicknessOf(own))),
      radius: (median(sections.map((section) => thicknessOf(section.own))) * field.cell) / 2,
    },
  ];
}

/** With `hasDigits`, short branches far from the trunk count as part of their limb. */
export function findAppendages(field: BodyField, backbone: Backbone, hasDigits = true): Appendage[] {
  const seeds = new Map(
    backbone.points.map((point) => [cellAt(field, point), 0] as const).filter(([cell]) => field.filled[cell]),
  );
  const { distances, order } = new Geodesics(field, field.filled).from(seeds);
  const levelOf = (cell: number): number => distances[cell] / UNITS_PER_CELL;
  const trunkRadius = hasDigits ? Math.max(...backbone.radii) / field.cell : Infinity;
  return branchesOf(field, order, levelOf, trunkRadius).flatMap((branch) =>
    appendageOf(field, backbone, branch, levelOf),
  );
}
