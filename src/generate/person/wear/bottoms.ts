import { add, clay, cut, keep, overlap, union } from '../../../geometry/clay.js';
import { loft, type Section } from '../../../geometry/lofts.js';
import { beyond, inflate, outsideOf, paired, region, rim, type Shape, slab, sphere } from '../../../geometry/shapes.js';
import { noise } from '../../../math/noise.js';
import { lerp, smoothstep } from '../../../math/scalar.js';
import * as vec3 from '../../../math/vec3.js';
import type { Bottom, Worn } from '../../description/shape.js';
import { colorOf, darker, type Paint } from '../../sculpt/look.js';
import { bodyOf } from '../body.js';
import { KNEE, type Limb, onLimb, sectionAt } from '../frame.js';
import { roundLimbs } from '../skin.js';
import { bodyCut, edging, fabric, GOLD, seam } from './fabric.js';
import { CELLS, type Fitting, ROUNDING } from './fitting.js';
import { type Hem, WAIST, wearHem } from './hems.js';

/** Where the legs end, as a share of their length, and how much wider than the ankle and the knee they are, in units. */
const LEGS = {
  briefs: { end: 0.17, cuff: 0, knee: 0 },
  shorts: { end: 0.42, cuff: 0.02, knee: 0.02 },
  leggings: { end: 1, cuff: 0, knee: 0 },
  trousers: { end: 1, cuff: 0.016, knee: 0.01 },
  'baggy-trousers': { end: 0.92, cuff: 0.006, knee: 0.034 },
  overalls: { end: 0.99, cuff: 0.02, knee: 0.014 },
};
const HEMS: Partial<Record<Bottom['kind'], Hem[]>> = {
  loincloth: [
    { drop: 0.36, flare: 0.012, arc: 130 },
    { drop: 0.36, flare: 0.012, arc: 75, isBefore: true },
  ],
  skirt: [{ drop: 0.36, flare: 0.075 }],
  'long-skirt': [{ drop: 0.86, flare: 0.11 }],
};
const EASE = 0.007;
/** Under a padded suit, the legs are padded too. */
const PADDING = 0.009;

/** The plane across a limb at which a sleeve or a trouser leg ends; in notches, if it is ragged. */
export function pastEnd(limb: Limb, share: number, worn: Worn, unit: number): Shape {
  const plane = beyond(onLimb(limb, share), vec3.sub(limb.to, limb.from));
  if (worn.pattern !== 'ragged') return plane;
  const pitch = 38 / unit;
  return region(
    (x, y, z) => 0.6 * (plane.distance(x, y, z) - 0.03 * unit * (1 + noise(x * pitch, 0.3 * y * pitch, z * pitch))),
  );
}

/** The folds that gather at a joint, as dents in the cloth. */
export function creases(worn: Worn, limb: Limb, share: number, unit: number): Paint {
  const [zone, across] = [
    roundLimbs(limb, share, 0.045 * unit),
    pastEnd(limb, share, { ...worn, pattern: 'plain' }, unit),
  ];
  const shape = region((x, y, z) => {
    const wave = noise((13 * x) / unit, (55 * across.distance(Math.abs(x), y, z)) / unit, (13 * z) / unit);
    return Math.max(zone.distance(x, y, z), (unit * (0.4 - wave)) / 70);
  });
  return {
    shape,
    color: darker(colorOf(worn.color), 0.4),
    opacity: 0.25,
    softness: 0.009 * unit,
    relief: -0.003 * unit,
  };
}

function legShape({ frame, body, unit }: Fitting, { cuff, knee }: (typeof LEGS)['shorts'], isTucked: boolean): Shape {
  if (!knee) return body.leg;
  const { from, to, sections } = frame.leg;
  const atKnee = sectionAt(sections, 0.66)[1] + 0.6 * knee * unit;
  const loose = sections.map(([share, wide, deep = wide, ahead]): Section => {
    const own =
      share < KNEE
        ? Math.max(atKnee, wide + knee * unit * smoothstep(0, 0.4, share))
        : lerp(atKnee, sectionAt(sections, 1)[1] + cuff * unit, smoothstep(0.6, 1, share));
    const radius = isTucked && share > 0.6 ? wide : own;
    return [share, Math.min(radius, lerp(from[0], to[0], share) - 0.013 * unit), Math.max(deep, radius), ahead];
  });
  return union([body.leg, loft(from, to, loose, { rounding: [sections[0][1], 0.005 * unit] })]);
}

function trouserPaints(fitting: Fitting, worn: Bottom, end: Shape): Paint[] {
  const { unit, frame } = fitting;
  const band = edging(worn, slab(fitting.level(WAIST - 0.04), 0.018 * unit), 0.002 * unit);
  const cuffs = worn.pattern === 'ragged' ? [] : [edging(worn, paired(inflate(end, 0.022 * unit)), 0.003 * unit)];
  if (worn.material === 'metal')
    return [
      edging(worn, roundLimbs(frame.leg, KNEE, 0.04 * unit), 0.007 * unit),
      ...[0.22, 0.32, 0.85].map((share) => seam(worn, roundLimbs(frame.leg, share, 0.002 * unit), 0.004 * unit)),
    ];
  if (worn.kind === 'briefs' || worn.kind === 'leggings') return [band];
  const pocket = overlap(
    rim(sphere(fitting.front([0.13, 0.2]), 0.065 * unit), 0.0018 * unit),
    outsideOf(fitting.above(0.22)),
  );
  const lines = union([paired(pocket), fitting.patch([0, 0.07], 0.0018, 0.06, 0)]);
  return [
    seam(worn, lines, 0.002 * unit),
    creases(worn, frame.leg, KNEE, unit),
    creases(worn, frame.leg, 0.88, unit),
    band,
    ...cuffs,
  ];
}

/** `bootTop` is the share of the leg from which boots cover it. */
export function wearBottom(fitting: Fitting, worn: Bottom, bootTop = Infinity): void {
  const { unit, frame } = fitting;
  const hems = HEMS[worn.kind];
  const kind = worn.kind in LEGS ? (worn.kind as keyof typeof LEGS) : 'briefs';
  const end = pastEnd(frame.leg, Math.min(LEGS[kind].end, bootTop + 0.08), worn, unit);
  const leg =
    kind === 'briefs' || kind === 'leggings' ? bodyOf(frame, 'skin').leg : legShape(fitting, LEGS[kind], bootTop < 1);
  const padding = frame.description.top.some((top) => top.kind === 'padded-suit') ? PADDING * unit : 0;
  const solid = clay([
    add(inflate(union([fitting.body.trunk, paired(inflate(leg, padding))], 0.022 * unit), EASE * unit)),
    cut(fitting.above(WAIST), ROUNDING * unit),
    cut(paired(end), ROUNDING * unit),
    keep(fitting.shownLegs()),
  ]);
  const look = fabric(
    worn,
    kind === 'overalls' ? 'denim' : 'cloth',
    bodyCut(frame, 'legs'),
    hems ? [] : trouserPaints(fitting, worn, end),
  );
  fitting.wear(hems ? 'briefs' : worn.kind, solid, look, { cell: CELLS.garment * unit, thinning: 13 });
  fitting.ease = EASE * unit;
  if (LEGS[kind].end > 0.9) fitting.legEase = EASE * unit + padding;
  hems?.forEach((hem, at) => {
    wearHem(fitting, at ? `${worn.kind}-front` : worn.kind, worn, 'cloth', hem);
  });
}

/** The top of a pair of overalls, which goes over the shirt. */
export function wearBib(fitting: Fitting, worn: Bottom): void {
  const { unit, frame } = fitting;
  const straps = paired(region((x) => Math.abs(x - 0.08 * unit) - 0.017 * unit));
  const parts = union([
    outsideOf(fitting.above(0.42)),
    fitting.patch([0, 0.55], 0.097, (0.2 * (frame.collar - frame.hips)) / unit),
    straps,
  ]);
  const solid = clay([add(fitting.dressed(0.007)), keep(parts, 0.004 * unit), keep(fitting.above(0.12))]);
  const paints: Paint[] = [
    seam(worn, rim(fitting.patch([0, 0.57], 0.05, 0.035), 0.0018 * unit), 0.002 * unit),
    {
      shape: paired(fitting.patch([0.08, 0.71], 0.012, 0.012, 0.012)),
      color: GOLD,
      finish: 'metal',
      relief: 0.004 * unit,
    },
  ];
  fitting.wear('overalls-bib', solid, fabric(worn, 'denim', bodyCut(frame, 'top'), paints), {
    cell: 0.0062 * unit,
    thinning: 14,
  });
  fitting.ease += 0.007 * unit;
}
