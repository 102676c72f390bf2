// A snake that lies in a wave with its head raised. Its unit makes it about 4 long.
import { add } from '../../geometry/clay.js';
import { ellipsoid, moved, type Shape } from '../../geometry/shapes.js';
import { sampleCurve } from '../../math/curve.js';
import * as quat from '../../math/quat.js';
import { DEGREE, range, smoothstep } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import type { Paint } from '../sculpt/look.js';
import { markings, plates, scales, underside } from './coat.js';
import { FACE, type Head, headOf } from './head.js';
import { joined, type Part, placePart } from './part.js';
import type { Traits } from './traits.js';
import { headingAt, type Knot, knot, knotAt, placeOf, stations, tube } from './tube.js';

export interface Serpent {
  body: 'serpent';
  plan: 'serpent';
  length: number;
  girth: number;
  headSize: number;
  head: Head;
}

const SPANS = 28;
/** Shares of the girth, from the head to the tail. */
const TAPER = [
  [0, 0.74],
  [0.3, 1],
  [0.55, 1],
  [0.85, 0.55],
  [1, 0.16],
] as const;
/** The share of it that is off the floor, the steepest that this climbs, and the wave that the rest lies in. */
const REARED = 0.22;
const CLIMB = 78 * DEGREE;
const WAVE = { count: 1.5, swing: 58 * DEGREE };

/** From the tail to the head, which is over the origin. */
function spineOf({ length, girth }: Serpent, traits: Traits): Knot[] {
  const [step, swing] = [(length * traits.length) / SPANS, WAVE.swing * traits.vary(0.12)];
  const places = [vec3.ZERO];
  for (const span of range(SPANS)) {
    const share = (span + 0.5) / SPANS;
    const climb = CLIMB * smoothstep(REARED, 0.6 * REARED, share) * smoothstep(-0.04, 0.06, share);
    const heading = swing * Math.sin((2 * Math.PI * WAVE.count * Math.max(0, share - REARED)) / (1 - REARED));
    const way: Vec3 = [Math.sin(heading) * Math.cos(climb), Math.sin(climb), Math.cos(heading) * Math.cos(climb)];
    places.push(vec3.addScaled(places[span], way, -step));
  }
  const lowest = places[SPANS][1];
  return places
    .map((place, at) => {
      const radius = girth * Math.sqrt(traits.girth) * sampleCurve(TAPER, at / SPANS);
      return knot(vec3.addScaled(place, vec3.Y, radius - lowest), radius);
    })
    .reverse();
}

function saddlesOn(spine: readonly Knot[], traits: Traits): Paint[] {
  return stations(spine, 2, 0.12).flatMap((share) => {
    const [own, heading] = [knotAt(spine, share), headingAt(spine, share)];
    const turn = quat.aiming(heading, [0, 1, -0.3 * heading[1]]);
    const centre = vec3.addScaled(placeOf(own), quat.rotate(turn, vec3.Z), own[3]);
    const oval = (size: number): Shape =>
      ellipsoid(centre, [1.15 * size * own[3], 0.75 * size * own[3], size * own[3]], turn);
    return [
      { shape: oval(0.95), color: traits.color('shade') },
      { shape: oval(0.4), color: traits.color('under'), opacity: 0.6 },
    ];
  });
}

export function serpentOf(serpent: Serpent, traits: Traits): Part {
  const spine = spineOf(serpent, traits);
  const size = serpent.headSize * traits.head;
  const centre = vec3.addScaled(placeOf(spine[SPANS]), [0, 0.1, 0.3], size);
  const belly = underside(spine, 0.62);
  return joined(
    {
      strokes: [add(tube(spine, 3))],
      paints: [
        ...(traits.markings === 'belly' ? saddlesOn(spine, traits) : []),
        ...markings(traits, { size: 1.4, reach: 1.3 }, spine, [], moved(FACE, centre, size)),
        ...scales(traits, moved(FACE, centre, size)),
        { shape: belly, color: traits.color('under') },
        ...plates(spine, belly, traits.color('under'), 0.065),
      ],
    },
    placePart(headOf(serpent.head, traits), centre, size, quat.IDENTITY, 0.25 * size),
  );
}
