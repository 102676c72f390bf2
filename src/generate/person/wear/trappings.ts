// What is tied, buckled or pinned on over clothes. Lengths are in the frame's unit.
import { add, clay, keep, overlap, union } from '../../../geometry/clay.js';
import { plate, starOutline, strand } from '../../../geometry/lofts.js';
import { beyond, box, ellipsoid, inflate, moved, rim, type Shape, sphere } from '../../../geometry/shapes.js';
import * as quat from '../../../math/quat.js';
import { DEGREE, range } from '../../../math/scalar.js';
import * as vec3 from '../../../math/vec3.js';
import type { Extra } from '../../description/shape.js';
import { colorOf, type Paint } from '../../sculpt/look.js';
import { type Limb, onLimb } from '../frame.js';
import { acrossLimb } from '../skin.js';
import { bodyCut, edging, fabric, GOLD, metal, seam, trimOf } from './fabric.js';
import { CELLS, clothOf, type Dresser, type Fitting, type Place } from './fitting.js';
import { hang, WAIST, wearHem } from './hems.js';
import { neckRing } from './neckwear.js';
import { throat } from './tops.js';

/** The share of the trunk at which it crosses the middle, and the shares that it falls in each unit across. */
const BALDRIC = { share: 0.73, fall: 2.3 };

/** A strap round the trunk, `half` either side of a plane. */
export function strap(
  fitting: Fitting,
  plane: Shape,
  half: number,
  thickness = 0.008 + fitting.facings / fitting.unit,
): Shape {
  const { unit, body, ease } = fitting;
  return clay([add(inflate(body.trunk, ease + thickness * unit)), keep(rim(plane, half * unit), 0.007 * unit)]);
}

/** From the right shoulder to the left hip. */
export function baldricPlane(fitting: Fitting): Shape {
  return beyond(
    [0, fitting.level(BALDRIC.share), 0],
    [BALDRIC.fall * (fitting.level(1) - fitting.level(0)), fitting.unit, 0],
  );
}

/** A tube round the left limb between two shares of its length. */
function band(fitting: Fitting, limb: Limb, solid: Shape, [from, to]: readonly [number, number], ease: number): Shape {
  const half = (vec3.distance(limb.from, limb.to) * (to - from)) / 2;
  return clay([add(inflate(solid, ease)), keep(acrossLimb(limb, (from + to) / 2, half), 0.005 * fitting.unit)]);
}

function belt(fitting: Fitting, worn: Extra): void {
  const { unit } = fitting;
  const isTied = worn.material === 'cloth' || worn.material === 'silk';
  fitting.wear(
    'belt',
    strap(fitting, fitting.above(WAIST - 0.02), isTied ? 0.03 : 0.024, 0.012),
    clothOf(fitting, worn, 'leather'),
    { cell: 0.006 * unit },
  );
  const at = fitting.front([isTied ? 0.06 : 0, WAIST - 0.02], 0.012);
  const sized = (shape: Shape): Shape => moved(shape, at, unit);
  const ends = [-0.02, 0.03].map((x) =>
    strand([vec3.ZERO, [x, -0.05, 0.016], [1.4 * x, -0.11 + x, 0.03]], [0.012, 0.018, 0.008]),
  );
  const hole = {
    shape: sized(box(vec3.ZERO, [0.021, 0.017, 0.05], 0.004)),
    color: colorOf(worn.color),
    finish: 'skin',
    relief: -0.004 * unit,
  } as const;
  if (isTied) fitting.wear('belt-knot', sized(union([sphere(vec3.ZERO, 0.023), ...ends])), clothOf(fitting, worn));
  else
    fitting.wear(
      'buckle',
      sized(box(vec3.ZERO, [0.036, 0.031, 0.009], 0.007)),
      metal(worn.trim ? trimOf(worn) : GOLD, [hole]),
    );
}

function sash(fitting: Fitting, worn: Extra): void {
  const { unit } = fitting;
  const plane = baldricPlane(fitting);
  const badges = [0xe0b040, 0xc9473c, 0x4a8fd0, 0xe9e4d4].map((color, at): Paint => {
    const x = -0.02 + 0.03 * at;
    return {
      shape: fitting.patch([x, BALDRIC.share - BALDRIC.fall * x], 0.016, 0.016, 0.016),
      color,
      relief: 0.003 * unit,
    };
  });
  // A sash's dots are its badges.
  const paints = worn.pattern === 'dots' ? badges : [edging(worn, rim(rim(plane, 0.03 * unit), 0.005 * unit), 0)];
  fitting.wear(
    'sash',
    strap(fitting, plane, 0.03),
    clothOf(fitting, { ...worn, pattern: worn.pattern === 'dots' ? 'plain' : worn.pattern }, 'cloth', paints),
    { cell: 0.006 * unit },
  );
}

function cape(fitting: Fitting, worn: Extra): void {
  const { unit, frame, body } = fitting;
  const cloth = {
    top: frame.collar + 0.012 * unit,
    hem: 0.3 * frame.hips,
    arc: 150 * DEGREE,
    gap: fitting.ease + 0.012 * unit,
    flare: Math.max(0.11 * unit, 1.2 * fitting.hemFlare),
  };
  const under = union([body.trunkAndLegs, sphere(throat(fitting), frame.neckRadius)]);
  Object.assign(hang(fitting, 'cape', worn, 'cloth', under, cloth), { rides: 'back', swings: true });
  const mantle = clay([
    add(inflate(body.trunk, fitting.ease + 0.014 * unit)),
    keep(beyond([0, fitting.level(0.89), 0], [0, 1, -0.1]), 0.006 * unit),
    keep(sphere(throat(fitting), frame.arm.from[0] - 0.01 * unit), 0.01 * unit),
  ]);
  const clasp = sphere(fitting.front([0, 0.9], 0.012), 0.019 * unit);
  fitting.wear(
    'mantle',
    union([mantle, neckRing(fitting, 0.016), clasp], 0.006 * unit),
    clothOf(fitting, worn, 'cloth', [{ shape: inflate(clasp, 0.002 * unit), color: GOLD, finish: 'metal' }]),
    { cell: 0.0065 * unit },
  );
}

function shoulderPads(fitting: Fitting, worn: Extra): void {
  const { frame, unit } = fitting;
  const { arm, handTurn } = frame;
  const radius = arm.sections[1][1] * (1 + 0.25 * frame.brawn) + fitting.armEase + 0.02 * unit;
  const lames = range(2).map((at) => {
    const [centre, size] = [onLimb(arm, 0.03 + 0.13 * at), radius * (1 - 0.16 * at)];
    const over = beyond(
      vec3.addScaled(centre, quat.rotate(handTurn, vec3.Y), -0.3 * size),
      quat.rotate(handTurn, [-0.25, 1, 0]),
    );
    return {
      solid: clay([add(ellipsoid(centre, [1.15 * size, size, 1.05 * size], handTurn)), keep(over, 0.006 * unit)]),
      over,
    };
  });
  const look = clothOf(fitting, worn, 'metal', [
    edging(worn, overlap(rim(lames[0].over, 0.012 * unit), inflate(lames[0].solid, 0.003 * unit)), 0.003 * unit),
  ]);
  fitting.wear('shoulder-pad', union(lames.map(({ solid }) => solid)), look, {
    paired: true,
    loose: true,
    cell: 0.006 * unit,
    thinning: 14,
  });
}

function star(fitting: Fitting, place: Place, radius: number): Shape {
  return moved(plate(starOutline(5, radius), 0.3, 0), fitting.front(place), fitting.unit);
}

export const TRAPPINGS: Partial<Record<Extra['kind'], Dresser>> = {
  belt,
  sash,
  cape,
  'shoulder-pads': shoulderPads,
  apron(fitting, worn) {
    const pocket = seam(worn, rim(fitting.patch([0, -0.08], 0.06, 0.04), 0.002 * fitting.unit), 0.002 * fitting.unit);
    fitting.ease += 0.004 * fitting.unit;
    wearHem(fitting, 'apron', worn, 'cloth', { drop: 0.5, flare: 0.012, arc: 140, isBefore: true }, [pocket]);
    fitting.wear('apron-string', strap(fitting, fitting.above(WAIST), 0.014), clothOf(fitting, worn), {
      cell: 0.006 * fitting.unit,
    });
  },
  bracers(fitting, worn) {
    const { unit, frame, body } = fitting;
    const lines = edging(
      worn,
      union([0.7, 0.9].map((share) => acrossLimb(frame.arm, share, 0.009 * unit))),
      0.003 * unit,
    );
    fitting.wear(
      'bracer',
      band(fitting, frame.arm, body.arm, [0.66, 0.94], 1.6 * fitting.armEase + 0.012 * unit),
      clothOf(fitting, worn, 'leather', [lines]),
      { paired: true },
    );
  },
  gloves(fitting, worn) {
    const { unit, frame, body } = fitting;
    // It goes over the end of a bracer.
    const cuff = band(fitting, frame.arm, body.arm, [0.86, 1], 1.6 * fitting.armEase + 0.017 * unit);
    fitting.wear(
      'glove-cuff',
      cuff,
      { ...clothOf(fitting, worn, 'leather'), color: colorOf(worn.trim ?? worn.color) },
      { paired: true },
    );
  },
  socks(fitting, worn) {
    const { unit, frame, body } = fitting;
    const stripes = edging(
      worn,
      union([0.63, 0.67].map((share) => acrossLimb(frame.leg, share, 0.007 * unit))),
      0.002 * unit,
    );
    const look = fabric(worn, 'wool', bodyCut(frame, 'legs'), [stripes]);
    fitting.wear('sock', band(fitting, frame.leg, body.leg, [0.6, 1.02], 0.005 * unit), look, {
      paired: true,
      cell: CELLS.garment * unit,
    });
  },
  badge(fitting, worn) {
    fitting.wear(
      'badge',
      overlap(star(fitting, [0.085, 0.76], 0.03), fitting.dressed(0.007), beyond(vec3.ZERO, vec3.Z)),
      clothOf(fitting, worn, 'metal'),
      { cell: 0.0035 * fitting.unit, thinning: 16 },
    );
  },
  emblem(fitting, worn) {
    const place: Place = [0, 0.7];
    const solid = overlap(fitting.patch(place, 0.072, 0.072, 0.072), fitting.dressed(0.005));
    const paints = [{ shape: star(fitting, place, 0.058), color: trimOf(worn), relief: 0.003 * fitting.unit }];
    fitting.wear('emblem', solid, clothOf(fitting, worn, 'silk', paints));
  },
};
