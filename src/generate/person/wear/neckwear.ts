// What is worn round the neck, over clothes. Lengths are in the frame's unit.
import { union } from '../../../geometry/clay.js';
import { loft, strand } from '../../../geometry/lofts.js';
import { ellipsoid, inflate, moved, paired, type Shape, slab, sphere, torus } from '../../../geometry/shapes.js';
import * as vec3 from '../../../math/vec3.js';
import type { Extra } from '../../description/shape.js';
import { STEEL, trimOf } from './fabric.js';
import { clothOf, type Dresser, type Fitting, type Place } from './fitting.js';
import { COLLAR_TILT, throat } from './tops.js';

export function neckRing(fitting: Fitting, thickness: number): Shape {
  const { frame, unit, ease } = fitting;
  return torus(
    throat(fitting, -0.004),
    frame.neckRadius + 0.6 * ease + (0.012 + thickness / 2) * unit,
    thickness * unit,
    COLLAR_TILT,
  );
}

/** A cord that lies on the chest through some places. */
function cord(fitting: Fitting, places: readonly Place[], radii: readonly number[]): Shape {
  const points = places.map((place) => fitting.front(place, 0.4 * radii[0] + fitting.facings / fitting.unit));
  return strand(
    points,
    radii.map((radius) => radius * fitting.unit),
  );
}

export const NECKWEAR: Partial<Record<Extra['kind'], Dresser>> = {
  scarf(fitting, worn) {
    const end = fitting.overlay(
      [
        [0.02, 0.95],
        [0.085, 0.95],
        [0.1, 0.52],
        [0.035, 0.5],
      ],
      0.016,
    );
    fitting.wear(
      'scarf',
      union([neckRing(fitting, 0.028), end], 0.008 * fitting.unit),
      clothOf(fitting, worn, 'wool'),
      { cell: 0.006 * fitting.unit },
    );
  },
  neckerchief(fitting, worn) {
    const { unit } = fitting;
    const knot = sphere(fitting.front([0, 0.83], 0.014), 0.017 * unit);
    const ends = paired(
      union([
        cord(
          fitting,
          [
            [0.066, 0.97],
            [0.04, 0.89],
            [0, 0.83],
          ],
          [0.018, 0.014],
        ),
        cord(
          fitting,
          [
            [0, 0.83],
            [0.016, 0.74],
            [0.026, 0.63],
          ],
          [0.012, 0.019, 0.006],
        ),
      ]),
    );
    const paints = [{ shape: inflate(knot, 0.002 * unit), color: trimOf(worn) }];
    fitting.wear(
      'neckerchief',
      union([neckRing(fitting, 0.017), ends, knot], 0.004 * unit),
      clothOf(fitting, worn, 'cloth', paints),
    );
  },
  tie(fitting, worn) {
    const blade = fitting.overlay(
      [
        [-0.009, 0.88],
        [0.009, 0.88],
        [0.026, 0.46],
        [0, 0.39],
        [-0.026, 0.46],
      ],
      0.007,
    );
    fitting.wear(
      'tie',
      union([blade, sphere(fitting.front([0, 0.89], 0.004), 0.016 * fitting.unit)]),
      clothOf(fitting, worn, 'silk'),
      { cell: 0.004 * fitting.unit },
    );
  },
  'bow-tie'(fitting, worn) {
    const bow = union([
      paired(
        loft(
          [0.005, 0, 0],
          [0.06, 0, 0],
          [
            [0, 0.01, 0.008],
            [1, 0.028, 0.012],
          ],
        ),
      ),
      sphere(vec3.ZERO, 0.014),
    ]);
    fitting.wear('bow-tie', moved(bow, fitting.front([0, 0.9], 0.014), fitting.unit), clothOf(fitting, worn, 'silk'), {
      cell: 0.004 * fitting.unit,
    });
  },
  necklace(fitting, worn) {
    const { unit } = fitting;
    const pendant = ellipsoid(fitting.front([0, 0.77], 0.004), vec3.scale([0.017, 0.022, 0.01], unit));
    const solid = union([
      paired(
        cord(
          fitting,
          [
            [0.07, 0.99],
            [0.052, 0.88],
            [0, 0.81],
          ],
          [0.005],
        ),
      ),
      pendant,
    ]);
    fitting.wear(
      'necklace',
      solid,
      clothOf(fitting, worn, 'metal', [
        { shape: inflate(pendant, 0.001 * unit), color: trimOf(worn), finish: 'gloss' },
      ]),
      { cell: 0.003 * unit },
    );
  },
  stethoscope(fitting, worn) {
    const { unit } = fitting;
    const tubes = [
      paired(
        cord(
          fitting,
          [
            [0.075, 0.99],
            [0.078, 0.84],
            [0.07, 0.68],
          ],
          [0.007],
        ),
      ),
      cord(
        fitting,
        [
          [-0.07, 0.68],
          [-0.045, 0.56],
        ],
        [0.005],
      ),
      cord(
        fitting,
        [
          [-0.07, 0.68],
          [-0.09, 0.56],
        ],
        [0.005],
      ),
    ];
    const bell = ellipsoid(fitting.front([0.07, 0.64], 0.008), vec3.scale([0.023, 0.023, 0.011], unit));
    fitting.wear(
      'stethoscope',
      union([...tubes, bell]),
      clothOf(fitting, worn, 'plastic', [
        { shape: slab(fitting.level(0.6), 0.04 * unit), color: STEEL, finish: 'metal' },
      ]),
      { cell: 0.0035 * unit },
    );
  },
};
