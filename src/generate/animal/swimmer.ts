// A fish or a whale, about the centre of its skull. Its unit makes it about 2.5 long.
import { add, overlap, union } from '../../geometry/clay.js';
import { loft, type Section } from '../../geometry/lofts.js';
import { beyond, inflate, moved, outsideOf, paired, region, type Shape, sphere } from '../../geometry/shapes.js';
import * as quat from '../../math/quat.js';
import { range } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { darker, type Paint } from '../sculpt/look.js';
import { markings, scales } from './coat.js';
import { FACE, type Head, headOf } from './head.js';
import { joined, type Part, placePart } from './part.js';
import type { Tone, Traits } from './traits.js';
import { type Knot, knotAt, placeOf, surfaceOver, tube } from './tube.js';

export interface Fin {
  /** From 0 at the tail to 1 at the head. */
  at: number;
  /** From the spine to its tip. One that reaches to the left has a twin. */
  reach: Vec3;
  /** Half its length along the body. */
  chord: number;
}

export interface Swimmer {
  body: 'swimmer';
  plan: 'fish';
  /** From the skull to the root of the tail, and the radii at even steps from there to the skull. */
  length: number;
  girths: readonly number[];
  /** Its width over its depth. */
  breadth: number;
  headSize: number;
  head: Head;
  fins: readonly Fin[];
  /** Fins are round fans with rays in this colour. Without it they are fleshy and pointed. */
  rays?: Tone;
  gills?: number;
  /** Grooves run along its throat. */
  pleated?: boolean;
  /** The height of the edge of the belly's colour, as a share of the skull's radius. */
  waterline: number;
}

/** Along a fin: the share of the way, half its thickness, its share of the chord, and how far it bows forwards. */
const PROFILES = {
  pointed: [
    [0, 0.055, 0.9, 0],
    [0.4, 0.042, 1, 0.25],
    [0.75, 0.028, 0.6, 0.3],
    [1, 0.016, 0.12, 0],
  ],
  fan: [
    [0, 0.035, 0.4, 0],
    [0.35, 0.024, 0.75, 0.05],
    [0.68, 0.019, 1, 0.1],
    [0.9, 0.017, 0.68, 0.05],
    [1, 0.016, 0.22, 0],
  ],
} as const;
const RAYS_IN_A_TURN = 30;

function finOf(
  { at, reach, chord }: Fin,
  spine: readonly Knot[],
  rays: Tone | undefined,
  flesh: Shape,
  traits: Traits,
): Part {
  const root = placeOf(knotAt(spine, at));
  const tip = vec3.addScaled(root, reach, Math.sqrt(traits.girth) * (at > 0 ? traits.vary(0.05) : 1));
  const sections = PROFILES[rays === undefined ? 'pointed' : 'fan'].map(
    ([share, thick, long, bow]): Section => [share, thick, long * chord, bow * chord],
  );
  const fin = paired(loft(root, tip, sections));
  const bare = overlap(inflate(fin, 0.015), outsideOf(inflate(flesh, 0.03)));
  if (rays === undefined)
    return { strokes: [add(fin, 0.025)], paints: [{ shape: bare, color: traits.color('main'), softness: 0.04 }] };
  const spokes = region((x, y, z) => {
    const out = Math.hypot(x, y - root[1]);
    const phase = (RAYS_IN_A_TURN * Math.atan2(out, z - root[2])) / (2 * Math.PI);
    return (Math.abs(phase - Math.round(phase)) * 2 * Math.PI * Math.hypot(out, z - root[2])) / RAYS_IN_A_TURN - 0.006;
  });
  return {
    strokes: [add(fin, 0.01)],
    paints: [
      { shape: bare, color: traits.color('main') },
      {
        shape: overlap(bare, outsideOf(sphere(root, 0.8 * vec3.length(reach)))),
        color: traits.color(rays),
        softness: 0.035,
        opacity: 0.75,
      },
      { shape: overlap(bare, spokes), color: traits.color('shade'), opacity: 0.55, relief: 0.004 },
    ],
  };
}

function gillsOf(count: number, flesh: Shape, size: number, traits: Traits): Paint[] {
  const tall = count > 1 ? 0.3 : 0.62;
  return range(count).map((gill) => {
    const slit = [-1, 0, 1].map((end): Knot => {
      const from: Vec3 = [0, (end * tall - 0.05) * size, -size * (0.42 + 0.2 * gill - 0.28 * tall * end * end)];
      return [...surfaceOver(flesh, from, vec3.X, 2 * size), end ? 0.007 : 0.016];
    });
    return { shape: paired(tube(slit)), color: darker(traits.color('main'), 0.55), relief: -0.008 };
  });
}

function pleatsOf(belly: Shape, length: number, traits: Traits): Paint {
  const grooves = region((x, y) => {
    const phase = 5.5 * Math.atan2(x, -y);
    return Math.abs(phase - Math.round(phase)) * 0.08 - 0.005;
  });
  const shape = overlap(grooves, inflate(belly, -0.09), beyond([0, 0, -0.5 * length], vec3.Z));
  return { shape, color: darker(traits.color('under'), 0.35), opacity: 0.7, relief: -0.006 };
}

export function swimmerOf(swimmer: Swimmer, traits: Traits): Part {
  const { girths, breadth, fins, rays, gills = 0, pleated, waterline } = swimmer;
  const [length, size] = [swimmer.length * traits.length, swimmer.headSize * Math.sqrt(traits.head * traits.girth)];
  const spine = girths.map((girth, at): Knot => {
    const share = at / (girths.length - 1);
    return [0, 0, (share - 1) * length, girth * (share < 1 ? traits.girth : size / swimmer.headSize)];
  });
  const flesh = moved(tube(spine, 5), vec3.ZERO, [breadth, 1, 1]);
  const belly = region((_, y, z) => y - waterline * size * (1 + 0.6 * Math.min(0, z / length)));
  const head = placePart(headOf(swimmer.head, traits), vec3.ZERO, size, quat.IDENTITY, 0.06 * size);
  return joined(
    {
      strokes: [add(flesh)],
      paints: [
        {
          shape: beyond([0, 0.75 * size, 0], [0, 1, -0.25]),
          color: traits.color('shade'),
          softness: size,
          opacity: 0.7,
        },
        ...scales(traits, moved(FACE, vec3.ZERO, size)),
        { shape: belly, color: traits.color('under'), softness: rays === undefined ? 0.03 : 0.3 },
        ...(pleated ? [pleatsOf(belly, length, traits)] : []),
        ...markings(traits, { size: 1.8 }, spine, [], moved(FACE, vec3.ZERO, size)),
        ...gillsOf(gills, union([flesh, ...joined(head).strokes.map(({ shape }) => shape)]), size, traits),
      ],
    },
    ...fins.map((fin) => finOf(fin, spine, rays, flesh, traits)),
    head,
  );
}
