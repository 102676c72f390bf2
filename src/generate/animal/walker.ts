// A body on two or four legs, with or without wings. Its unit makes its back about 1 high.
import { add, clay, keep } from '../../geometry/clay.js';
import { beyond, inflate, moved, type Shape } from '../../geometry/shapes.js';
import * as quat from '../../math/quat.js';
import { DEGREE, lerp } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { furred, markings, masked, type Pattern, plates, scales, underside } from './coat.js';
import { FACE, type Head, headOf } from './head.js';
import { type Legs, legLine, legsOf } from './legs.js';
import { joined, type Part, placePart } from './part.js';
import { type Tail, tailLine, tailOf } from './tail.js';
import type { Tone, Traits } from './traits.js';
import { type Frame, type Trimming, trimmingOf } from './trimmings.js';
import { type Knot, knot, placeOf, tube } from './tube.js';
import { type Fan, fanOf, type Wings, wingsOf } from './wings.js';

export interface Walker {
  body: 'walker';
  plan: 'quadruped' | 'biped' | 'hopper' | 'bird';
  /** From hip to shoulder, and the degrees by which that rises. */
  length: number;
  tilt?: number;
  /** The height of the belly above the floor. */
  clearance: number;
  /** The radii of rump, waist and chest. */
  girths: readonly [number, number, number];
  /** The trunk's width over its depth. */
  breadth?: number;
  /** From the chest to the centre of the skull: its length, its degrees above level, and its radii at both ends. */
  neck: readonly [length: number, rise: number, root: number, top: number];
  /** The skull's radius, and the degrees by which the face looks down. */
  headSize: number;
  nod?: number;
  head: Head;
  fore?: Legs;
  hind: Legs;
  tail?: Tail;
  fan?: Fan;
  wings?: Wings;
  trimmings?: readonly Trimming[];
  /** How far up the sides the belly's colour reaches, where 1 is halfway. */
  belly?: number;
  plated?: boolean;
  /** The colour of the back, of a band over the shoulders, and of the head and neck. */
  saddle?: Tone;
  yoke?: Tone;
  hood?: Tone;
  pattern?: Pattern;
}

function rising(degrees: number): Vec3 {
  return [0, Math.sin(degrees * DEGREE), Math.cos(degrees * DEGREE)];
}

function trunkOf({ length, tilt = 0, clearance, girths }: Walker, traits: Traits): Knot[] {
  const [rump, waist, chest] = girths.map((girth, at) => girth * traits.girth * [1, traits.belly, traits.chest][at]);
  const deepest = tilt > 10 ? rump : Math.max(rump, chest);
  const hip: Vec3 = [0, clearance * traits.legs + deepest, 0];
  // A stout body grows longer too, or its fore and hind legs would meet.
  const shoulder = vec3.addScaled(hip, rising(tilt), length * traits.length * Math.sqrt(traits.girth * traits.limbs));
  const sag = 0.5 * (waist - (rump + chest) / 2);
  return [
    knot(hip, rump),
    knot(vec3.addScaled(vec3.lerp(hip, shoulder, 0.5), vec3.Y, -sag), waist),
    knot(shoulder, chest),
  ];
}

function frameOf(walker: Walker, trunk: Knot[], tail: readonly Knot[], traits: Traits): Frame {
  const [length, rise, root, top] = walker.neck;
  const size = walker.headSize * traits.head;
  const base = vec3.addScaled(placeOf(trunk[2]), rising(rise), 0.25 * trunk[2][3]);
  const reach = length * traits.length + 0.75 * (size - walker.headSize) + (trunk[2][3] - walker.girths[2]);
  const centre = vec3.addScaled(placeOf(trunk[2]), rising(rise), reach);
  const nape = vec3.addScaled(centre, [0, -0.15, -0.3], size);
  // It leaves the chest forwards and then rises.
  const middle = vec3.addScaled(vec3.lerp(base, nape, 0.5), rising(rise - 90), 0.05 * length);
  const [thick, thin] = [root * traits.girth * traits.chest, top * Math.sqrt(traits.girth * traits.head)];
  const neck = [knot(base, thick), knot(middle, lerp(thick, thin, 0.62)), knot(nape, thin)];
  const torso = moved(tube(trunk, 5), vec3.ZERO, [walker.breadth ?? 0.94, 1, 1]);
  const flesh = clay([add(torso), add(tube(neck), 0.07), ...(tail.length ? [add(tube(tail), 0.05)] : [])]);
  return {
    trunk,
    neck,
    head: knot(centre, size),
    flesh,
    spine: [...tail.slice(1).reverse(), ...trunk, ...neck.slice(1)],
  };
}

function coatOf(walker: Walker, { trunk, neck, spine, head, flesh }: Frame, face: Shape, traits: Traits): Part {
  const { belly = 0.68, plated, saddle, yoke, hood } = walker;
  const line = plated ? spine : [...trunk, ...neck.slice(1)];
  const [under, below] = [traits.color('under'), masked(underside(line, belly), inflate(flesh, 0.03))];
  const patch = (shape: Shape, tone: Tone | undefined, softness: number) =>
    tone === undefined ? [] : [{ shape: furred(shape, traits), color: traits.color(tone), softness }];
  const [, y, z, girth] = trunk[2];
  const band = tube([
    [-girth, y - girth, z, 0.62 * girth],
    [-0.7 * girth, y + 0.4 * girth, z - 0.05, 0.6 * girth],
    [0, y + girth, z - 0.1, 0.45 * girth],
    [0.7 * girth, y + 0.4 * girth, z - 0.05, 0.6 * girth],
    [girth, y - girth, z, 0.62 * girth],
  ]);
  return {
    paints: [
      ...patch(underside(spine, 0.75, -1), saddle, 0.16),
      ...scales(traits, face),
      ...patch(below, 'under', plated ? 0 : traits.hide === 'fur' ? 0.015 : 0.08),
      ...(plated ? plates(line, below, under, 0.075) : []),
      ...patch(band, yoke, 0.01),
      ...patch(
        inflate(tube([neck[1], head, knot(vec3.addScaled(placeOf(head), vec3.Z, head[3]), head[3])]), 0.1),
        hood,
        0.01,
      ),
    ],
  };
}

export function walkerOf(walker: Walker, traits: Traits): Part {
  const { fore, hind, tail, fan, wings, trimmings = [], pattern = {} } = walker;
  const trunk = trunkOf(walker, traits);
  const tailKnots = tail ? tailLine(tail, trunk[0], traits) : [];
  const frame = frameOf(walker, trunk, tailKnots, traits);
  const [centre, size, nod] = [
    placeOf(frame.head),
    frame.head[3],
    quat.fromAxisAngle(vec3.X, (walker.nod ?? 4) * DEGREE),
  ];
  const pairs = [
    { name: 'hind', legs: hind, line: legLine(hind, trunk[0], traits) },
    ...(fore ? [{ name: 'fore', legs: fore, line: legLine(fore, trunk[2], traits) }] : []),
  ];
  const face = moved(FACE, centre, size, nod);
  const marks = markings(
    traits,
    pattern,
    frame.spine,
    pairs.map(({ line }) => line.slice(1)),
    face,
  );
  return joined(
    { strokes: [add(frame.flesh)] },
    coatOf(walker, frame, face, traits),
    { paints: marks },
    ...pairs.map(({ name, legs, line }) => legsOf(name, legs, line, traits)),
    tail ? tailOf(tail, tailKnots, traits) : {},
    fan ? fanOf(fan, trunk[0], traits) : {},
    wings ? wingsOf(wings, trunk[2], traits) : {},
    placePart(headOf(walker.head, traits), centre, size, nod, 0.2 * size),
    ...trimmings.map((trimming) => trimmingOf(trimming, frame, traits)),
    { strokes: [keep(beyond(vec3.ZERO, vec3.Y), 0.01)] },
  );
}
