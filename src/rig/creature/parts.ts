// Which appendages are legs, wings and fins. The rest are arms, or trimmings such as ears, antlers and tusks.
import { cellAt, centreOf, neighbourSteps } from '../../geometry/grid.js';
import { median, minBy } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { mirrorPoint } from '../body-field.js';
import type { Appendage } from './appendages.js';
import { type Survey, shareAt } from './survey.js';

/** The one at +X, and its twin. */
export type Pair = [left: Appendage, right: Appendage];

/** Each list runs from +Z to -Z. */
export interface Parts {
  legs: Pair[];
  wings: Pair[];
  /** Sheets too short to be wings. */
  fins: Pair[];
  others: Pair[];
}

/** From this flatness on, an appendage is a sheet and not a tube. */
const SHEET = 3.6;
const FLATTEST_LEG = 4.5;
/** A wing is at least this share of the backbone's length, and starts no nearer to an end than this, as ears do. */
const WING = { length: 0.3, fromEnd: 0.13, flatness: 2.8 };
/** A leg comes down to the floor, within the greater of these shares: of the body's height, and of its own top's. */
const GROUNDED = { height: 0.08, own: 0.25 };
/** Among three pairs or more, one under this share of the usual length is a pair of palps or feelers. */
const PALP = 0.5;
/** Twins' mirrored roots lie within this share of the backbone's length, and their lengths within this ratio. */
const TWINS = { apart: 0.16, ratio: 2.2 };
/** A sole is the flesh within this share of the leg's height above its lowest point. */
const SOLE_BAND = 0.1;

function sideOf({ line }: Appendage): number {
  return vec3.average(line)[0];
}

/** Matches each left appendage with the right one that is most like its mirror image. */
function pairsAmong(appendages: readonly Appendage[], { backbone, field }: Survey): Pair[] {
  const [lefts, rights] = [1, -1].map((sign) => appendages.filter((each) => sign * sideOf(each) > field.cell));
  const gap = ([left, right]: Pair, at: number): number =>
    vec3.distance(left.line.at(at) ?? vec3.ZERO, mirrorPoint(right.line.at(at) ?? vec3.ZERO));
  const areAlike = (pair: Pair): boolean =>
    gap(pair, 0) < TWINS.apart * backbone.length &&
    Math.abs(Math.log(pair[0].length / pair[1].length)) < Math.log(TWINS.ratio);
  const offers = lefts.flatMap((left) => rights.map((right): Pair => [left, right])).filter(areAlike);
  const pairs: Pair[] = [];
  for (const offer of offers.sort((a, b) => gap(a, 0) + gap(a, -1) - gap(b, 0) - gap(b, -1)))
    if (!pairs.flat().some((taken) => offer.includes(taken))) pairs.push(offer);
  const ahead = (pair: Pair): number => vec3.average(pair.flatMap(({ line }) => line))[2];
  return pairs.sort((a, b) => ahead(b) - ahead(a));
}

function both([left, right]: Pair, test: (appendage: Appendage) => boolean): boolean {
  return test(left) && test(right);
}

function isSteep({ line }: Appendage): boolean {
  const [x, y] = vec3.sub(line[line.length - 1], line[0]);
  return -y > Math.abs(x);
}

function withoutPalps(legs: readonly Pair[]): Pair[] {
  const usual = median(legs.map(([{ length }]) => length));
  return legs.filter(([{ length }]) => legs.length < 3 || length > PALP * usual);
}

export function findParts(survey: Survey): Parts {
  const { backbone, field, appendages } = survey;
  const isWing = ({ flatness, length, anchor, bounds }: Appendage): boolean =>
    flatness > WING.flatness &&
    length > WING.length * backbone.length &&
    Math.abs(shareAt(backbone, anchor) - 0.5) < 0.5 - WING.fromEnd &&
    bounds.max[1] > backbone.points[anchor][1];
  const isGrounded = ({ bounds }: Appendage): boolean =>
    bounds.min[1] < Math.max(GROUNDED.height * field.height, GROUNDED.own * bounds.max[1]);
  const pairs = pairsAmong(appendages, survey);
  // A broad foot, or a leg folded on itself, is nearly as flat as a fin.
  const wings = pairs.filter((pair) =>
    both(pair, (each) => isWing(each) && (each.flatness > SHEET || !isGrounded(each))),
  );
  const isLeg = (each: Appendage): boolean =>
    isGrounded(each) && (wings.length > 0 || (each.flatness < FLATTEST_LEG && isSteep(each)));
  const fins = pairs.filter(
    (pair) => !wings.includes(pair) && both(pair, (each) => each.flatness > SHEET && !isLeg(each)),
  );
  const tubes = pairs.filter((pair) => !wings.includes(pair) && !fins.includes(pair));
  // A body that is modelled in flight has its legs off the floor.
  const hangs = ({ line, anchor }: Appendage): boolean =>
    wings.length > 0 && line[line.length - 1][1] < backbone.points[anchor][1] - backbone.radii[anchor];
  const standing = tubes.filter((pair) => pair.some(isGrounded));
  const legs = withoutPalps(standing.length ? standing : tubes.filter((pair) => both(pair, hangs)));
  return { legs, wings, fins, others: tubes.filter((pair) => !legs.includes(pair)) };
}

/** The flesh on which a leg stands. It may reach past the appendage, as the heel under a sitting rabbit does. */
export function soleOf({ field, backbone }: Survey, { points, anchor }: Appendage): Vec3[] {
  const lowest = minBy(points, ([, y]) => y) ?? points[0];
  const top = lowest[1] + Math.max(1.5 * field.cell, SOLE_BAND * backbone.points[anchor][1]);
  const isSole = ([x, y]: Vec3): boolean => y < top && x / lowest[0] > 0.3;
  const [cells, steps] = [new Set([cellAt(field, lowest)]), neighbourSteps(field)];
  for (const cell of cells)
    for (const step of steps)
      if (field.filled[cell + step] && isSole(centreOf(field, cell + step))) cells.add(cell + step);
  return [...cells].map((cell) => centreOf(field, cell));
}
