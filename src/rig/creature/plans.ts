// How much a surveyed shape looks like each body plan. Nothing here knows yet which end is the head.
import { centreOf } from '../../geometry/grid.js';
import { boundsOf, extentOf } from '../../math/bounds.js';
import { mean, median, range, smoothstep, sum } from '../../math/scalar.js';
import * as vec3 from '../../math/vec3.js';
import type { BodyPlan } from '../../model/body.js';
import type { Appendage } from './appendages.js';
import type { Sign } from './lifeless.js';
import { type Pair, type Parts, soleOf } from './parts.js';
import { indexAt, type Survey, sectionAt } from './survey.js';

export type BilateralPlan = Exclude<BodyPlan, 'humanoid' | 'radial' | 'prop'>;

/** From 0 to 1 each: how well the shape matches its mirror image from side to side, and from end to end. */
export interface Mirroring {
  sides: number;
  ends: number;
}

/** The share of the body's length at each end in which a tail fin is looked for. */
const TAIL_FIN_REACH = 0.12;
const STATIONS = 21;

/** The breadth over the thickness of one end of the body, seen end on: large for a tail fin or flukes. */
export function endFlatness({ field, bounds }: Survey, end: 1 | -1): number {
  const tip = (end > 0 ? bounds.max : bounds.min)[2];
  const reach = TAIL_FIN_REACH * extentOf(bounds)[2];
  const isInEnd = (layer: number): boolean => Math.abs(field.origin[2] + layer * field.cell - tip) < reach;
  const layer = field.nx * field.ny;
  const outline = new Set(field.cells.filter((cell) => isInEnd(Math.floor(cell / layer))).map((cell) => cell % layer));
  const [width, height] = extentOf(boundsOf([...outline].flatMap((cell) => centreOf(field, cell))));
  return ((Math.PI / 4) * (Math.max(width, height) / field.cell + 1) ** 2) / outline.size;
}

/** The mean radius of the backbone between two shares of its length. */
export function girthBetween({ backbone }: Survey, from: number, to: number): number {
  return mean(backbone.radii.slice(indexAt(backbone, from), indexAt(backbone, to) + 1));
}

function trunkSigns(survey: Survey, { sides, ends }: Mirroring): Sign[] {
  const { radii } = survey.backbone;
  const { width, depth } = sectionAt(survey, radii.indexOf(Math.max(...radii)));
  return [
    [smoothstep(0.45, 0.72, sides), 'its two sides are not alike'],
    [smoothstep(0.97, 0.9, ends), 'its two ends are alike, so neither is a head'],
    [smoothstep(9, 5, depth / (2 * Math.max(...radii)) + width / depth - 1), 'its trunk is a slab'],
  ];
}

function standingSigns(survey: Survey, legs: readonly Pair[]): Sign[] {
  const { field, backbone } = survey;
  const feet = boundsOf(legs.flat().flatMap((leg) => soleOf(survey, leg).flat()));
  const centre = mean(Array.from(field.cells, (cell) => centreOf(field, cell)[2]));
  const overhang = Math.max(feet.min[2] - centre, centre - feet.max[2]) / backbone.length;
  const slabs = range(STATIONS).map((station) => {
    const index = indexAt(backbone, 0.25 + (0.5 * station) / (STATIONS - 1));
    return sectionAt(survey, index).width / (2 * backbone.radii[index] + field.cell);
  });
  return [
    [
      smoothstep(
        0.5,
        0.9,
        mean(legs.map(([{ length, points }]) => (length / field.cell) ** 1.5 / Math.sqrt(points.length))),
      ),
      'its legs are only bumps',
    ],
    [smoothstep(0.35, 0.2, overhang), 'its weight is not over its legs'],
    [smoothstep(4.5, 3, median(slabs)), 'its trunk is a slab'],
  ];
}

/** A hopper sits on hind feet that are as long as its hips are high. */
function sitting(survey: Survey, legs: readonly Pair[]): number {
  const { backbone } = survey;
  const shares = legs.map(([leg]) => {
    const [, , length] = extentOf(boundsOf(soleOf(survey, leg).flat()));
    const height = backbone.points[leg.anchor][1];
    return smoothstep(0.16, 0.26, length / backbone.length) * smoothstep(0.5, 0.8, length / height);
  });
  return Math.max(0, ...shares);
}

function serpentSigns(survey: Survey, parts: Parts): Sign[] {
  const { backbone, field } = survey;
  const girth = girthBetween(survey, 0.2, 0.8);
  const tube = sum(backbone.radii.map((radius) => Math.PI * (radius + 0.7 * field.cell) ** 2)) * field.cell;
  const ends = [girthBetween(survey, 0, 0.08), girthBetween(survey, 0.92, 1)];
  const lying = mean(backbone.points.map(([, y]) => (y < 4 * girth + 2 * field.cell ? 1 : 0)));
  return [
    [parts.legs.length > 1 ? 0 : smoothstep(3, 1.5, (parts.legs[0]?.[0].length ?? 0) / girth), 'it has legs'],
    [smoothstep(12, 22, backbone.length / girth), 'it is not long and thin'],
    [smoothstep(0.3, 0.5, tube / (field.cells.length * field.cell ** 3)), 'it is not round'],
    [smoothstep(0.95, 0.8, Math.min(...ends) / girth), 'it has no tapering tail'],
    [smoothstep(0.15, 0.35, lying), 'it does not lie on the floor'],
  ];
}

/** A ray's wings run along most of its trunk, and a bird's do not. */
function rayLikeness({ backbone }: Survey, { wings, legs }: Parts): number {
  if (!wings.length || legs.length) return 0;
  const stout = backbone.radii.filter((radius) => radius > 0.25 * Math.max(...backbone.radii)).length;
  return smoothstep(0.5, 0.75, extentOf(wings[0][0].bounds)[2] / ((backbone.length * stout) / backbone.radii.length));
}

/** From 0 to 1: how far a wing's chord stands up, and does not lie along the body. */
function uprightness({ points, line }: Appendage): number {
  const middle = vec3.average(points);
  const span = vec3.direction(line[0], line[line.length - 1]);
  const offsets = points.map((point) => vec3.reject(vec3.sub(point, middle), span));
  const [rise, run] = [1, 2].map((axis) => mean(offsets.map((offset) => Math.abs(offset[axis]))));
  return smoothstep(0.8, 1.6, rise / run);
}

/** From 0 to 1: how plainly one end, and only one, is a tail fin. */
function tailFinLikeness(survey: Survey): number {
  const [hind, fore] = [endFlatness(survey, -1), endFlatness(survey, 1)];
  return smoothstep(1.7, 2.6, Math.max(hind, fore)) * smoothstep(1.1, 1.6, Math.max(hind / fore, fore / hind));
}

function fishSigns(survey: Survey, parts: Parts, { sides, ends }: Mirroring, finned: number): Sign[] {
  const [, height, length] = extentOf(survey.bounds);
  const { points } = survey.backbone;
  const straightness =
    Math.abs(points[indexAt(survey.backbone, 0.9)][2] - points[indexAt(survey.backbone, 0.1)][2]) /
    (0.8 * survey.backbone.length);
  const legLength = Math.max(
    0,
    ...parts.legs.map(
      ([leg]) => leg.length * smoothstep(4.2, 2.6, leg.flatness + (parts.legs.length === 1 ? finned : 0)),
    ),
  );
  return [
    [smoothstep(0.45, 0.72, sides), 'its two sides are not alike'],
    [smoothstep(0.97, 0.9, ends), 'its two ends are alike, so neither is a head'],
    [parts.wings.length ? rayLikeness(survey, parts) : finned, 'it has no legs, wings or tail fin'],
    [smoothstep(0.6, 0.9, length / height), 'it is taller than it is long'],
    [smoothstep(0.6, 0.85, straightness), 'it does not lie straight'],
    [1 - 0.6 * smoothstep(0.03, 0.08, legLength / length), 'it has legs'],
    [smoothstep(0.012, 0.025, girthBetween(survey, 0.3, 0.7) / length), 'it has no trunk'],
  ];
}

/** What a shape shows of each plan. Its likeness to one is the product of that plan's signs. */
export function signsOf(survey: Survey, parts: Parts, mirroring: Mirroring): Record<BilateralPlan, Sign[]> {
  const { legs, wings } = parts;
  const [, height, length] = extentOf(survey.bounds);
  const trunk = trunkSigns(survey, mirroring);
  const finned = tailFinLikeness(survey);
  const flatness = mean(legs.map(([leg]) => leg.flatness)) || 0;
  const walker: Sign[] = [
    ...trunk,
    ...(legs.length ? standingSigns(survey, legs) : []),
    [wings.length ? 0 : 1, 'it has wings'],
    // Fins that touch the floor pass for legs, but are flatter, and one pair of them goes with a tail fin.
    [1 - 0.6 * smoothstep(3, 4.6, flatness + (legs.length === 1 ? finned : 0)), 'its legs are flat'],
  ];
  const pairs = (least: number, most = least): Sign => [
    legs.length >= least && legs.length <= most ? 1 : 0,
    'it has no legs, wings or tail fin',
  ];
  const level = (from: number, to: number): Sign => [
    smoothstep(from, to, length / height),
    'it is much taller than it is long',
  ];
  const sits = sitting(survey, legs);
  return {
    biped: [pairs(1), ...walker, level(0.55, 0.95), [1 - 0.5 * sits, 'it sits like a hopper']],
    quadruped: [pairs(2), ...walker, level(0.4, 0.65), [1 - 0.7 * sits, 'it sits like a hopper']],
    arthropod: [pairs(3, Infinity), ...walker],
    hopper: [pairs(1, 2), ...walker, level(0.4, 0.65), [sits, 'its hind legs are not folded']],
    bird: [
      [wings.length ? 1 - 0.7 * rayLikeness(survey, parts) : 0, 'it has no legs, wings or tail fin'],
      [legs.length || !wings.length ? 1 : 1 - 0.45 * uprightness(wings[0][0]), 'it neither stands nor flies level'],
      ...trunk.filter(([, lack]) => lack !== 'its trunk is a slab'),
    ],
    fish: fishSigns(survey, parts, mirroring, finned),
    serpent: serpentSigns(survey, parts),
  };
}

export function likenessOf(signs: readonly Sign[]): number {
  return signs.reduce((product, [shown]) => product * shown, 1);
}
