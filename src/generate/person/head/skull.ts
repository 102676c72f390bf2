// Everything on a head is made in its own space: the chin at Y = 0, the crown at 1, and the ears at Z = 0.
import { add, clay, cut, onBothSides, type Stroke } from '../../../geometry/clay.js';
import { box, ellipsoid, meet, rod, type Shape, sphere } from '../../../geometry/shapes.js';
import { DEGREE, lerp } from '../../../math/scalar.js';
import type { Vec3 } from '../../../math/vec3.js';
import * as vec3 from '../../../math/vec3.js';
import type { Description } from '../../description/shape.js';
import type { Frame } from '../frame.js';

export interface Skull {
  frame: Frame;
  face: Description['face'];
  /** With no features. */
  shape: Shape;
  /** The ellipsoid of its dome, on which hair grows. */
  centre: Vec3;
  radii: Vec3;
  /** From 0 for a realistic face to 1 for a chibi's, whose features are larger and lower. */
  cuteness: number;
  /** Heights. */
  eyes: number;
  nose: number;
  mouth: number;
}

/** Half widths. */
const JAWS = {
  oval: { jaw: 0.335, chin: 0.11 },
  round: { jaw: 0.385, chin: 0.15 },
  square: { jaw: 0.35, chin: 0.19 },
  pointed: { jaw: 0.305, chin: 0.07 },
  alien: { jaw: 0.26, chin: 0.07 },
  robot: { jaw: 0.4, chin: 0.3 },
  skull: { jaw: 0.3, chin: 0.17 },
};

/** The point of a shape's front at a place, and `lift` before it. */
export function onFront(shape: Shape, x: number, y: number, lift = 0): Vec3 {
  return vec3.addScaled(meet(shape, [x, y, shape.bounds.max[2]], [0, 0, -1]), vec3.Z, lift);
}

/** A point `lift` off the dome: so many degrees round from the front towards +X, and up from its middle. */
export function onDome({ centre, radii }: Skull, round: number, up: number, lift = 0): Vec3 {
  const level = Math.cos(up * DEGREE);
  const way = [level * Math.sin(round * DEGREE), Math.sin(up * DEGREE), level * Math.cos(round * DEGREE)];
  const [x, y, z] = way.map((share, axis) => centre[axis] + share * (radii[axis] + lift));
  return [x, y, z];
}

function jawStrokes(frame: Frame, cuteness: number): Stroke[] {
  const { maleness, girth, brawn, vary, description } = frame;
  const { head } = description.face;
  const jaw = JAWS[head].jaw + 0.035 * cuteness + 0.04 * girth + 0.01 * vary('jaw') - 0.025;
  const chin = JAWS[head].chin * (1 + 0.15 * maleness + 0.25 * brawn) + 0.05 * girth;
  const angle = head === 'square' ? 1 : Math.max(0, 0.35 * maleness * (1 - cuteness) + 0.5 * brawn);
  if (head === 'skull')
    return [
      add(box([0, 0.16, 0.17], [0.2, 0.16, 0.21], 0.12), 0.06),
      ...onBothSides([add(sphere([0.23, 0.35, 0.21], 0.12), 0.06), cut(sphere([0.37, 0.17, 0.24], 0.13), 0.06)]),
    ];
  return [
    add(ellipsoid([0, 0.345, 0.065], [jaw, 0.29, 0.335]), 0.09),
    add(ellipsoid([0, 0.145, lerp(0.235, 0.17, cuteness)], [chin, 0.11, 0.125]), 0.1),
    ...(angle > 0.2 && head !== 'alien'
      ? onBothSides([add(rod([0.2 + 0.04 * angle, 0.2, 0.04], [0.09, 0.09, 0.24], 0.1 * angle, 0.075 * angle), 0.08)])
      : []),
  ];
}

export function buildSkull(frame: Frame): Skull {
  const { description, vary } = frame;
  const { face, build, age } = description;
  const cuteness = Math.min(1, build.cartoon + (age === 'child' ? 0.25 : age === 'elder' ? -0.1 : 0));
  const isAlien = face.head === 'alien';
  const wide = isAlien ? 0.49 : lerp(0.365, 0.44, cuteness);
  const [centre, radii]: Vec3[] = isAlien
    ? [
        [0, 0.63, -0.04],
        [wide, 0.4, 0.48],
      ]
    : [
        [0, 0.595, -0.02],
        [wide, 0.405, 0.44],
      ];
  const shape =
    face.head === 'robot'
      ? clay([add(box([0, 0.52, 0], [0.44, 0.42, 0.39], 0.2))])
      : clay([add(ellipsoid(centre, radii)), ...jawStrokes(frame, cuteness)]);
  const eyes = lerp(0.505, 0.425, cuteness) + 0.008 * vary('eye level');
  return { frame, face, shape, centre, radii, cuteness, eyes, nose: 0.69 * eyes, mouth: 0.45 * eyes };
}
