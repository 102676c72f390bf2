// Ears, in the head's unit.
import { add, clay, cut, overlap } from '../../geometry/clay.js';
import { loft, type Section, stencil } from '../../geometry/lofts.js';
import { beyond, inflate, moved, paired, type Shape } from '../../geometry/shapes.js';
import * as quat from '../../math/quat.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { darker, mix } from '../sculpt/look.js';
import type { Part } from './part.js';
import type { Tone, Traits } from './traits.js';

export interface Ears {
  shape: keyof typeof OUTLINES;
  /** The left one's root, the way from there to its tip, and the way that it opens. */
  root: Vec3;
  reach: Vec3;
  facing?: Vec3;
  /** Half its width. */
  wide: number;
  /** The colour inside it. An ear with none has no hollow. */
  inner?: Tone;
  /** The hollow is dark, and fur of the `inner` colour grows into it from its inner edge. */
  tufted?: boolean;
  /** The colour of the outside, from this share of its length on. */
  tip?: readonly [Tone, number];
}

/** Widths along an ear, as shares. */
const OUTLINES = {
  pointed: [
    [0, 0.85],
    [0.28, 1],
    [0.68, 0.62],
    [1, 0.1],
  ],
  round: [
    [0, 0.6],
    [0.25, 0.9],
    [0.52, 1],
    [0.8, 0.82],
    [0.93, 0.55],
    [1, 0.25],
  ],
  leaf: [
    [0, 0.45],
    [0.2, 0.62],
    [0.55, 1],
    [0.85, 0.66],
    [1, 0.2],
  ],
} as const;
/** Half the thickness of an ear, as a share of its half width and at most, and the width of its rim. */
const DEPTH = { share: 0.5, most: 0.24 };
const RIM = 0.13;
const FLESH = 0xc87868;

/** What a tufted ear's fur leaves bare, with a zigzag on the side towards the crown. */
function bareOf(wide: number, length: number): Shape {
  const outline = [
    [0, 0.74],
    [0.34, 0.5],
    [0.44, 0.28],
    [0.2, 0.16],
    [-0.2, 0.17],
    [0.14, 0.31],
    [-0.32, 0.31],
    [0.04, 0.45],
    [-0.3, 0.45],
  ];
  return stencil(outline.map(([x, y]) => [x * wide, y * length]));
}

export function earsOf(ears: Ears, traits: Traits): Part {
  const { root, reach, facing = [0.4, 0, 1], inner, tip } = ears;
  const [length, wide] = [vec3.length(reach) * traits.vary(0.07), ears.wide * traits.vary(0.05)];
  const deep = Math.min(DEPTH.most, DEPTH.share * wide) * (inner === undefined ? 0.6 : 1);
  const sections = OUTLINES[ears.shape].map(
    ([share, width]): Section => [share, width * wide, Math.max(0.065, deep * width)],
  );
  const outer = loft(vec3.ZERO, [0, length, 0], sections);
  const narrowed = Math.max(0.58, 1 - RIM / wide);
  const hollowed = sections.map(
    ([share, width, depth = 0]): Section => [share, narrowed * width, 1.1 * depth, 1.0 * depth + 0.02],
  );
  const hollow = loft([0, 0.12 * length, 0], [0, length - (ears.shape === 'pointed' ? 1.7 : 1) * RIM, 0], hollowed);
  const place = (shape: Shape): Shape => paired(moved(shape, root, 1, quat.aiming(reach, facing)));
  const ear = inner === undefined ? outer : clay([add(outer), cut(hollow, 0.06)]);
  const tipped = tip && overlap(inflate(outer, 0.12), beyond([0, tip[1] * length, 0], vec3.Y));
  const depths = overlap(inflate(hollow, 0.02), beyond([0, 0.42 * length, 0], [0, -1, 0]));
  return {
    strokes: [add(place(ear), 0.12)],
    paints: [
      ...(tip && tipped ? [{ shape: place(tipped), color: traits.color(tip[0]), softness: 0.12 }] : []),
      ...(inner === undefined
        ? []
        : [
            { shape: place(inflate(hollow, 0.035)), color: traits.color(inner), softness: 0.03 },
            ears.tufted
              ? {
                  shape: place(overlap(inflate(hollow, 0.05), bareOf(wide, length))),
                  color: mix(traits.color('dark'), FLESH, 0.45),
                  softness: 0.04,
                }
              : { shape: place(depths), color: darker(traits.color(inner), 0.4), softness: 0.2, opacity: 0.5 },
          ]),
    ],
  };
}
