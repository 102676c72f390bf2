// A spider or a beetle. Its unit makes it about 1.5 long.
import { add, clay, cut, keep, union } from '../../geometry/clay.js';
import { beyond, box, ellipsoid, inflate, moved, paired, sphere } from '../../geometry/shapes.js';
import * as quat from '../../math/quat.js';
import { DEGREE, range } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { lighter, type Paint } from '../sculpt/look.js';
import { furred, markings } from './coat.js';
import { FACE, type Head, headOf } from './head.js';
import { joined, type Part, placePart } from './part.js';
import type { Tone, Traits } from './traits.js';
import { jointed, type Knot, knot, placeOf, tube } from './tube.js';

export interface Bug {
  body: 'bug';
  plan: 'arthropod';
  pairs: number;
  /** Of a leg: how far out it stands, how far its knee rises above the hip, and its radius. */
  reach: number;
  knee: number;
  radius: number;
  legTone: Tone;
  /** The radii of the thorax, and the abdomen's centre from there and its radii. */
  thorax: Vec3;
  abdomen: readonly [Vec3, Vec3];
  /** Hard wing cases cover the abdomen. Without them it bears chevrons, and the knees have bands. */
  cased?: boolean;
  headSize: number;
  head: Head;
}

const HIP_HEIGHT = 0.34;
/** From straight out to the foremost leg, and to the hindmost. */
const FAN = 50 * DEGREE;

function legLines({ pairs, reach, knee, radius, thorax }: Bug, height: number, traits: Traits): Knot[][] {
  const thick = radius * Math.sqrt(traits.limbs);
  return range(pairs).map((rank) => {
    const place = 1 - (2 * rank) / (pairs - 1);
    const at = (out: number, y: number, size: number): Knot => [
      0.7 * thorax[0] + out * reach * Math.cos(FAN * place),
      y,
      0.62 * thorax[2] * place + out * reach * Math.sin(FAN * place),
      size * thick,
    ];
    return [
      at(0, height - 0.04, 1),
      at(0.46, height + knee, 1.15),
      at(0.84, 0.6 * height + 0.3 * knee, 0.95),
      at(1, 0.5 * thick, 0.5),
    ];
  });
}

function casesOver(centre: Vec3, radii: Vec3, marks: Paint[], traits: Traits): Part {
  const dome = clay([
    add(inflate(ellipsoid(centre, radii), 0.035)),
    keep(beyond(vec3.addScaled(centre, vec3.Y, -0.15 * radii[1]), vec3.Y), 0.04),
    cut(box(centre, [0.008, 1, 1], 0), 0.04),
  ]);
  const color = traits.color('main');
  const sheen = paired(
    ellipsoid(vec3.add(centre, [0.45 * radii[0], radii[1], 0]), [0.2 * radii[0], radii[1], 0.6 * radii[2]]),
  );
  const paints = [{ shape: sheen, color: lighter(color, 0.3), softness: 0.25 }, ...marks];
  return { layers: [{ name: 'wing-cases', solid: dome, cell: 0.014, look: { color, finish: 'gloss', paints } }] };
}

function chevronsOn(centre: Vec3, radii: Vec3, traits: Traits): Paint[] {
  return [35, 75, 115].map((turn, at) => {
    const on = (aside: number, degrees: number, size: number): Knot => {
      const [x, y, z] = vec3.normalize([aside, Math.sin(degrees * DEGREE), Math.cos(degrees * DEGREE)]);
      return knot(vec3.add(centre, [x * radii[0], y * radii[1], z * radii[2]]), size);
    };
    const chevron = tube([on(0, turn, 0.07), on(0.35, turn + 10, 0.05), on(at === 1 ? 0.9 : 0.65, turn + 24, 0.015)]);
    return { shape: furred(paired(chevron), traits), color: traits.color('second') };
  });
}

export function bugOf(bug: Bug, traits: Traits): Part {
  const [height, size] = [HIP_HEIGHT * Math.sqrt(traits.legs), bug.headSize * traits.head];
  const middle: Vec3 = [0, height, 0];
  const radii = vec3.scale(bug.abdomen[1], traits.girth);
  const rear = vec3.addScaled(middle, bug.abdomen[0], traits.girth);
  const centre = vec3.add(middle, [0, 0.3 * size, bug.thorax[2] + 0.45 * size]);
  const lines = legLines(bug, height, traits);
  const legs = paired(union(lines.map(jointed)));
  const knees = paired(
    union(lines.flatMap((line) => line.slice(1, 3).map((own) => sphere(placeOf(own), 1.25 * own[3])))),
  );
  const spine = [
    knot(vec3.addScaled(rear, vec3.Z, -radii[2]), radii[0]),
    knot(rear, radii[0]),
    knot(middle, bug.thorax[0]),
  ];
  const marks = markings(traits, { size: 1.8 }, spine, [], moved(FACE, centre, size));
  const under = inflate(ellipsoid(rear, radii), 0.02);
  return joined(
    {
      strokes: [
        add(ellipsoid(middle, bug.thorax)),
        add(ellipsoid(rear, radii), 0.03),
        add(legs, 0.02),
        add(knees, 0.02),
      ],
      paints: [
        { shape: inflate(union([legs, knees]), 0.012), color: traits.color(bug.legTone) },
        ...(bug.cased
          ? [{ shape: under, color: traits.color(bug.legTone) }]
          : [
              ...chevronsOn(rear, radii, traits),
              ...marks,
              { shape: furred(inflate(knees, 0.025), traits), color: traits.color('second') },
            ]),
      ],
    },
    bug.cased ? casesOver(rear, radii, marks, traits) : {},
    placePart(headOf(bug.head, traits), centre, size, quat.IDENTITY, 0.1 * size),
  );
}
