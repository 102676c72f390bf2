// A head about the origin, facing +Z. Its unit is the radius of its skull.
import { add, clay, overlap, union } from '../../geometry/clay.js';
import { ellipsoid, paired, region, type Shape, sphere } from '../../geometry/shapes.js';
import { lerp } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import type { Paint } from '../sculpt/look.js';
import { furred } from './coat.js';
import { type Ears, earsOf } from './ears.js';
import { type Eyes, eyeMounds, eyesOn } from './eyes.js';
import { type Beak, beakOf, type Horn, hornOf } from './horns.js';
import { incisorsOf, type Muzzle, type Snout, snoutOf } from './muzzle.js';
import { type Nose, noseOn, whiskerSpots } from './noses.js';
import { joined, type Part } from './part.js';
import type { Tone, Traits } from './traits.js';
import { lock, surfaceOver, tube } from './tube.js';

/** An oval of colour on the left, and its twin.  */
export type Blotch = readonly [tone: Tone, centre: Vec3, radii: Vec3];
/** A lock of the coat on the left or on the middle plane: its root, its tip and its half width. */
export type Tuft = readonly [root: Vec3, tip: Vec3, wide: number];

type Bib = readonly [nose: number, cheek: number, back?: number];

export interface Head {
  skull?: Vec3;
  /** The left cheek's centre and radii. */
  cheek?: readonly [Vec3, Vec3];
  muzzle?: Muzzle;
  nose?: Nose;
  beak?: Beak;
  eyes: Eyes;
  /** A spider's small ones. */
  moreEyes?: readonly Eyes[];
  ears?: Ears;
  horns?: readonly Horn[];
  tufts?: readonly Tuft[];
  whiskers?: boolean;
  incisors?: boolean;
  /** The belly's colour covers the face below this height at the nose, and the second at the cheeks. It falls away behind the third. */
  bib?: Bib;
  blotches?: readonly Blotch[];
}

/** A head's unit is about this many times smaller than its body's. */
const HAIR_UNIT = 3.5;
/** How far to the side a cheek is. */
const CHEEK = 0.8;

function tuftOf([root, tip, wide]: Tuft): Shape {
  const way = vec3.direction(root, tip);
  const isAside = Math.abs(way[0]) > 0.5;
  return paired(lock(root, tip, wide, 0.7 * wide, isAside ? vec3.Z : vec3.X, isAside ? -0.06 : 0));
}

function blotchOf([tone, centre, radii]: Blotch, traits: Traits): Paint {
  const oval = paired(ellipsoid(centre, radii));
  return { shape: furred(oval, traits, HAIR_UNIT), color: traits.color(tone), softness: 0.03 };
}

function bibOf([nose, cheek, back = -0.1]: Bib, length: number, traits: Traits): Paint {
  const below = region((x, y, z) => {
    const level = lerp(nose, cheek, Math.min(1, Math.abs(x) / CHEEK) ** 1.5);
    // Tufts sweep back as they reach out past the cheek, and keep its colour.
    const behind = Math.max(0, back - z - Math.max(0, Math.abs(x) - CHEEK));
    return y - level + 3 * behind * behind;
  });
  const face = overlap(below, ellipsoid([0, -0.25, 0.2], [2.2, 1.1, length + 0.6]));
  return { shape: furred(face, traits, HAIR_UNIT), color: traits.color('under'), softness: 0.03 };
}

/** Chevrons on the brow and sweeps on the cheeks, drawn on the skull. */
function faceStripes(skull: Shape, traits: Traits): Paint[] {
  const stripe = (width: number, ...ways: Vec3[]): Shape =>
    tube(ways.map((way, at) => [...surfaceOver(skull, vec3.ZERO, way, 2.5), at === 1 ? width : 0.25 * width]));
  const stripes = [
    stripe(0.05, [0, 0.55, 1], [0, 1, 0.8], [0, 1, 0]),
    stripe(0.055, [0.02, 0.75, 0.9], [0.22, 0.85, 0.8], [0.5, 0.85, 0.6]),
    stripe(0.06, [0.02, 1, 0.6], [0.22, 1, 0.5], [0.45, 1, 0.35]),
    stripe(0.07, [1, 0, 0.62], [1, 0.08, 0.25], [1, 0.3, -0.1]),
    stripe(0.07, [1, -0.35, 0.7], [1, -0.3, 0.3], [1, -0.1, -0.15]),
  ];
  return [{ shape: paired(union(stripes)), color: traits.color('second') }];
}

function skullOf({ skull = [1, 0.92, 0.98], cheek, eyes }: Head, snout: Snout | undefined, traits: Traits): Shape {
  return clay([
    add(ellipsoid(vec3.ZERO, skull)),
    ...(cheek ? [add(paired(ellipsoid(...cheek)), 0.25)] : []),
    ...(snout ? [add(snout.lower, 0.15), add(snout.upper, 0.16)] : []),
    ...eyeMounds(eyes, traits),
  ]);
}

function facePaints(head: Head, skull: Shape, snout: Snout | undefined, traits: Traits): Paint[] {
  const { bib, whiskers, blotches = [] } = head;
  const hasBelly = traits.color('under') !== traits.color('main');
  return [
    ...(bib && hasBelly ? [bibOf(bib, snout?.length ?? 1, traits)] : []),
    ...blotches.map((blotch) => blotchOf(blotch, traits)),
    ...(traits.markings === 'stripes' ? faceStripes(skull, traits) : []),
    ...(snout && whiskers ? [{ shape: whiskerSpots(snout), color: traits.color('dark'), opacity: 0.6 }] : []),
  ];
}

export function headOf(head: Head, traits: Traits): Part {
  const { muzzle, nose, beak, ears, eyes, moreEyes = [], horns = [], tufts = [] } = head;
  const snout = muzzle && snoutOf(muzzle, traits);
  const skull = skullOf(head, snout, traits);
  const borne = horns.filter(({ isCrown }) => traits.isCrowned || !isCrown);
  return joined(
    { strokes: [add(skull), ...tufts.map((tuft) => add(tuftOf(tuft), 0.07))] },
    { paints: facePaints(head, skull, snout, traits), layers: borne.map((horn) => hornOf(horn, traits)) },
    ears && earsOf(ears, traits),
    eyesOn('eye', skull, eyes, traits),
    ...moreEyes.map((more, at) => eyesOn(`eye${at + 2}`, skull, more, traits)),
    snout,
    snout && nose && noseOn(snout, nose, traits),
    snout && head.incisors ? incisorsOf(snout) : undefined,
    beak && beakOf(beak, traits),
  );
}

/** The face, which a coat's spots and patches keep off. */
export const FACE: Shape = sphere([0, -0.1, 1.4], 1.3);
