// A body on two or four legs, with or without wings. Its unit makes its back about 1 high.
import { add, clay, keep } from '../../geometry/clay.js';
import { beyond, inflate, moved, paired, type Shape } from '../../geometry/shapes.js';
import * as quat from '../../math/quat.js';
import { DEGREE, lerp } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { rising } from '../creature/sculpture.js';
import type { Paint } from '../sculpt/look.js';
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

/** The height of a belly above the floor, as a share of the trunk's radius. */
const STUBBY = 0.85;

/** Legs that are already stubby for their trunk get no shorter, and grow with it: a bump can take no stride. */
function clearanceOf({ clearance, girths }: Walker, traits: Traits): number {
  const bulk = traits.girth * Math.max(traits.belly, traits.chest, Math.sqrt(traits.limbs));
  return Math.max(clearance * traits.legs, bulk * Math.min(0.95 * clearance, STUBBY * Math.max(...girths)));
}

function trunkOf(walker: Walker, traits: Traits): Knot[] {
  const { plan, length, tilt = 0, girths } = walker;
  const [rump, waist, chest] = girths.map((girth, at) => girth * traits.girth * [1, traits.belly, traits.chest][at]);
  const deepest = tilt > 10 ? rump : Math.max(rump, chest);
  const hip: Vec3 = [0, clearanceOf(walker, traits) + deepest, 0];
  // A stout body grows longer too, or its fore and hind legs would meet. A hopper's nearly do as it is.
  const stretch =
    plan === 'hopper' ? Math.max(traits.girth, traits.limbs) : traits.length * Math.sqrt(traits.girth * traits.limbs);
  const shoulder = vec3.addScaled(hip, rising(tilt), length * stretch);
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

/** A band over the shoulders, from one foreleg to the other. */
function yokeOver([, y, z, girth]: Knot): Shape {
  return paired(
    tube([
      [girth, y - girth, z, 0.62 * girth],
      [0.7 * girth, y + 0.4 * girth, z - 0.05, 0.6 * girth],
      [0, y + girth, z - 0.1, 0.45 * girth],
    ]),
  );
}

function hoodOver({ neck, head }: Frame): Shape {
  return inflate(tube([neck[1], head, knot(vec3.addScaled(placeOf(head), vec3.Z, head[3]), head[3])]), 0.1);
}

function coatOf(walker: Walker, frame: Frame, face: Shape, traits: Traits): Paint[] {
  const { belly = 0.68, plated, saddle, yoke, hood } = walker;
  const { trunk, neck, spine, flesh } = frame;
  const line = plated ? spine : [...trunk, ...neck.slice(1)];
  // The belly's colour keeps to the trunk, and off the legs beside it.
  const below = masked(underside(line, belly), inflate(flesh, 0.03));
  const patch = (shape: Shape, tone: Tone | undefined, softness: number, opacity = 1): Paint[] =>
    tone === undefined ? [] : [{ shape: furred(shape, traits), color: traits.color(tone), softness, opacity }];
  return [
    ...patch(underside(spine, 0.75, -1), saddle, 0.2, 0.7),
    ...scales(traits, face),
    ...patch(below, 'under', plated ? 0 : traits.hide === 'fur' ? 0.015 : 0.06),
    ...(plated ? plates(line, below, traits.color('under'), 0.075) : []),
    ...patch(yokeOver(trunk[2]), yoke, 0.01),
    ...patch(hoodOver(frame), hood, 0.01),
  ];
}

export function walkerOf(walker: Walker, traits: Traits): Part {
  const { fore, hind, tail, fan, wings, nod = 4, trimmings = [], pattern = {} } = walker;
  const trunk = trunkOf(walker, traits);
  const tailKnots = tail ? tailLine(tail, trunk[0], traits) : [];
  const frame = frameOf(walker, trunk, tailKnots, traits);
  const [centre, size, turn] = [placeOf(frame.head), frame.head[3], quat.fromAxisAngle(vec3.X, nod * DEGREE)];
  const pairs = [
    { name: 'hind', legs: hind, line: legLine(hind, trunk[0], traits) },
    ...(fore ? [{ name: 'fore', legs: fore, line: legLine(fore, trunk[2], traits) }] : []),
  ];
  const [face, shanks] = [moved(FACE, centre, size, turn), pairs.map(({ line }) => line.slice(1))];
  return joined(
    { strokes: [add(frame.flesh)], paints: coatOf(walker, frame, face, traits) },
    { paints: markings(traits, pattern, frame.spine, shanks, face) },
    ...pairs.map(({ name, legs, line }) => legsOf(name, legs, line, traits)),
    tail && tailOf(tail, tailKnots, traits),
    fan && fanOf(fan, trunk[0], traits),
    wings && wingsOf(wings, trunk[2], traits),
    placePart(headOf(walker.head, traits), centre, size, turn, 0.2 * size),
    ...trimmings.map((trimming) => trimmingOf(trimming, frame, traits)),
    { strokes: [keep(beyond(vec3.ZERO, vec3.Y), 0.01)] },
  );
}
