import { add, clay, cut, keep, overlap, union } from '../../../geometry/clay.js';
import { strand } from '../../../geometry/lofts.js';
import { beyond, ellipsoid, inflate, paired, region, type Shape } from '../../../geometry/shapes.js';
import { lerp, smoothstep } from '../../../math/scalar.js';
import type { Vec3 } from '../../../math/vec3.js';
import * as vec3 from '../../../math/vec3.js';
import type { Layer } from '../../sculpt/layer.js';
import { colorOf, type Paint } from '../../sculpt/look.js';
import { onTrunk } from '../body.js';
import { hairLook, lock } from './hair.js';
import { onFront, type Skull } from './skull.js';

/** How thick it lies on the jaw, and how far it hangs below the chin. */
const BEARDS = {
  short: { thick: 0.028, drop: 0 },
  full: { thick: 0.05, drop: 0.28 },
  long: { thick: 0.05, drop: 0.85 },
};
/** From under the nose outwards: each point's X, its drop, and its lift off the face; then the radii. */
const MOUSTACHES = {
  small: {
    way: [
      [0.014, 0, 0.008],
      [0.06, 0.008, 0.008],
      [0.115, 0.03, 0.004],
    ],
    radii: [0.019, 0.021, 0.007],
  },
  bushy: {
    way: [
      [0.025, 0, 0.028],
      [0.11, 0.025, 0.04],
      [0.185, 0.11, 0.07],
    ],
    radii: [0.03, 0.046, 0.012],
  },
  handlebar: {
    way: [
      [0.02, 0, 0.02],
      [0.11, 0.028, 0.035],
      [0.21, 0.015, 0.07],
      [0.25, -0.055, 0.07],
    ],
    radii: [0.024, 0.04, 0.02, 0.008],
  },
};

/** Where a beard grows: under the cheeks, and up to the sideburns. */
function growth({ mouth, eyes }: Skull): Shape {
  const line = region((x, y) => 0.55 * (y - lerp(mouth + 0.03, eyes + 0.03, smoothstep(0.14, 0.42, Math.abs(x)))));
  return overlap(line, beyond([0, 0, 0.03], [0, -0.25, 1]));
}

function hanging(skull: Skull, drop: number, spread: readonly number[]): Shape[] {
  const { frame, shape } = skull;
  const chest = (onTrunk(frame, 0.66)[2] + 0.055 * frame.unit - frame.headBase[2]) / frame.headSize;
  return spread.map((x) => {
    const [root, length] = [onFront(shape, x, 0.08 + 0.55 * Math.abs(x), -0.02), drop * (1 - 1.5 * Math.abs(x))];
    const ahead = Math.max(0.34, chest) - 0.25 * Math.abs(x);
    const points: Vec3[] = [
      root,
      [0.92 * x, -0.35 * length, lerp(root[2], ahead, 0.8) + 0.03],
      [0.45 * x, -length, ahead + 0.03],
    ];
    return lock(points, 0.095 + 0.035 * drop, [0, 1, 0]);
  });
}

function beardShape(skull: Skull): Shape | undefined {
  const { beard } = skull.frame.description.hair;
  if (beard === 'none' || beard === 'stubble') return undefined;
  const lips = ellipsoid(onFront(skull.shape, 0, skull.mouth + 0.02), [0.135, 0.07, 0.16]);
  if (beard === 'goatee') return clay([add(union(hanging(skull, 0.14, [0]))), cut(lips, 0.02)]);
  const { thick, drop } = BEARDS[beard];
  const locks = drop ? hanging(skull, drop, [-0.27, -0.18, -0.09, 0, 0.09, 0.18, 0.27]) : [];
  return clay([
    add(inflate(skull.shape, thick)),
    keep(growth(skull), 0.03),
    ...locks.map((own) => add(own, 0.014)),
    cut(lips, 0.025),
  ]);
}

export function stubble(skull: Skull): Paint[] {
  const { beard, color } = skull.frame.description.hair;
  return beard === 'stubble' ? [{ shape: growth(skull), color: colorOf(color), opacity: 0.3, softness: 0.03 }] : [];
}

export function beardLayers(skull: Skull): Layer[] {
  const { moustache } = skull.frame.description.hair;
  const [solid, look] = [beardShape(skull), { ...hairLook(skull), paints: [] }];
  const layers: Layer[] = solid ? [{ name: 'beard', solid, cell: 0.012, look, loose: true }] : [];
  if (moustache === 'none') return layers;
  const { way, radii } = MOUSTACHES[moustache];
  const level = lerp(skull.mouth, skull.nose, 0.46);
  const points = way.map(([x, drop, lift]) => vec3.add(onFront(skull.shape, x, level, lift), [0, -drop, 0]));
  return [...layers, { name: 'moustache', solid: paired(strand(points, radii)), cell: 0.007, look, loose: true }];
}
