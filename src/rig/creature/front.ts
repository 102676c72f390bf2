// Which end of a body is its head. Each sign runs from -1 to 1, is positive for +Z, and adds to a score in log odds.
import { centreOf } from '../../geometry/grid.js';
import { faceAreas } from '../../geometry/topology.js';
import { mean, minBy, range, sum } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import type { Appendage } from './appendages.js';
import { type Parts, soleOf } from './parts.js';
import { type BilateralPlan, endFlatness, girthBetween } from './plans.js';
import { indexAt, type Survey, shareAt } from './survey.js';

type SignName = 'girth' | 'height' | 'detail' | 'ears' | 'toes' | 'legsAhead' | 'tailFin' | 'sheets' | 'haunches';
type Worths = Partial<Record<SignName, number>>;

const WALKER: Worths = { girth: 2, height: 2.5, detail: 2, ears: 2.5, toes: 2.5 };
/** What each sign is worth to each plan when it is plainly there. A spider's stout end is its hind one. */
const WORTHS: Record<BilateralPlan, Worths> = {
  biped: { ...WALKER, girth: 3 },
  quadruped: WALKER,
  hopper: { height: 2.5, detail: 2, ears: 1.5, toes: 3, haunches: 2 },
  arthropod: { detail: 2, ears: 1.5, legsAhead: 3.5 },
  bird: { girth: 1.5, height: 1, detail: 2, ears: 1, toes: 2, tailFin: 1.5, sheets: 2 },
  fish: { girth: 3, detail: 1.5, tailFin: 3, sheets: 2 },
  serpent: { girth: 4, height: 2, detail: 2 },
};
/** The share of the backbone that counts as an end. */
const END = 0.22;

function leaning(fore: number, hind: number, plainRatio: number): number {
  return Math.tanh(Math.log(fore / hind) / Math.log(plainRatio)) || 0;
}

/** Eyes, teeth and nostrils take more triangles for their area than a tail does. */
function detailLead({ surface, backbone }: Survey): number {
  const areas = faceAreas(surface);
  const [fore, hind] = [1, 0].map((share) => {
    const end = backbone.points[indexAt(backbone, share)];
    const isNear = (face: number): boolean =>
      vec3.distance(vec3.read(surface.positions, surface.indices[3 * face]), end) < END * backbone.length;
    const faces = range(areas.length).filter(isNear);
    return faces.length / Math.sqrt(sum(faces.map((face) => areas[face])));
  });
  return leaning(fore, hind, 2);
}

/** How far a sole lies ahead of the leg just above it, as a share of its length. */
function toeLead(survey: Survey, leg: Appendage): number {
  const along = soleOf(survey, leg).map(([, , z]) => z);
  const [heel, toe] = [minBy(along, (z) => z) ?? 0, minBy(along, (z) => -z) ?? 0];
  const height = leg.bounds.min[1] + 0.25 * survey.backbone.points[leg.anchor][1];
  const shin = leg.line.findLast(([, y]) => y > height) ?? leg.line[0];
  return Math.tanh(((heel + toe) / 2 - shin[2]) / (0.25 * (toe - heel + survey.field.cell)));
}

function signsOf(survey: Survey, { legs, wings, fins, others }: Parts): Record<SignName, () => number> {
  const { backbone, field } = survey;
  const middle = (): Vec3 => vec3.average(Array.from(field.cells, (cell) => centreOf(field, cell)));
  // Stout parts count for more, so that a trunk which hangs to the floor does not hide a high head.
  const heightOf = (from: number, to: number): number => {
    const indices = range(indexAt(backbone, to) + 1).slice(indexAt(backbone, from));
    const weights = indices.map((at) => Math.max(backbone.radii[at], field.cell));
    return sum(indices.map((at, step) => weights[step] * backbone.points[at][1])) / sum(weights);
  };
  const place = ({ anchor }: Appendage): number => 2 * shareAt(backbone, anchor) - 1;
  const largest = minBy([...wings, ...fins], ([{ points }]) => -points.length)?.[0];
  const soleSize = (at: number): number => soleOf(survey, (legs.at(at) ?? legs[0])[0]).length;
  return {
    girth: () => leaning(girthBetween(survey, 1 - END, 1), girthBetween(survey, 0, END), 1.6),
    height: () => Math.tanh((heightOf(1 - 1.4 * END, 1) - heightOf(0, 1.4 * END)) / (0.1 * backbone.length)),
    detail: () => detailLead(survey),
    ears: () => Math.tanh(sum(others.map(([each]) => place(each)))),
    toes: () => mean(legs.map(([leg]) => toeLead(survey, leg))) || 0,
    legsAhead: () =>
      Math.tanh(
        (mean(legs.flat().map(({ anchor }) => backbone.points[anchor][2])) - middle()[2]) / (0.1 * backbone.length),
      ) || 0,
    tailFin: () => leaning(endFlatness(survey, -1), endFlatness(survey, 1), 2),
    sheets: () => (largest ? Math.tanh(place(largest) / 0.25) : 0),
    haunches: () => (legs.length > 1 ? leaning(soleSize(-1), soleSize(0), 2) : 0),
  };
}

/** Positive if the head is at the backbone's end towards +Z, and negative if it is at the other. */
export function frontScore(survey: Survey, parts: Parts, plan: BilateralPlan): number {
  const signs = signsOf(survey, parts);
  return sum(Object.entries(WORTHS[plan]).map(([name, worth]) => worth * signs[name as SignName]()));
}
