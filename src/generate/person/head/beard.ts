import { add, clay, cut, keep, overlap } from '../../../geometry/clay.js';
import { strand } from '../../../geometry/lofts.js';
import { beyond, ellipsoid, inflate, paired, region, type Shape } from '../../../geometry/shapes.js';
import { lerp, smoothstep } from '../../../math/scalar.js';
import type { Vec3 } from '../../../math/vec3.js';
import * as vec3 from '../../../math/vec3.js';
import type { Layer } from '../../sculpt/layer.js';
import { type Lock, locksSurface } from '../../sculpt/locks.js';
import { colorOf, type Paint } from '../../sculpt/look.js';
import { onTrunk } from '../body.js';
import { FLAT, hairLook } from './hair.js';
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

function hanging(skull: Skull, drop: number, spread: readonly number[]): Lock[] {
  const { frame, shape } = skull;
  const chest = (onTrunk(frame, 0.66)[2] + 0.055 * frame.unit - frame.headBase[2]) / frame.headSize;
  return spread.map((x) => {
    const [root, length] = [onFront(shape, x, 0.13 + 0.45 * Math.abs(x), -0.03), drop * (1 - 1.5 * Math.abs(x))];
    const ahead =
      Math.max(lerp(root[2], 0.34, Math.min(1, 3 * drop)), drop >= BEARDS.full.drop ? chest : 0) - 0.25 * Math.abs(x);
    const points: Vec3[] = [
      root,
      [0.92 * x, -0.35 * length, lerp(root[2], ahead, 0.8) + 0.03],
      [0.45 * x, -length, ahead + 0.03],
    ];
    return { points, width: 0.1 + 0.035 * drop, thickness: 1.4 * FLAT, over: [0, 1, 0] };
  });
}

function beardParts(skull: Skull): { mass?: Shape; locks: Lock[] } {
  const { beard } = skull.frame.description.hair;
  if (beard === 'none' || beard === 'stubble') return { locks: [] };
  if (beard === 'goatee') return { locks: hanging(skull, 0.14, [0]) };
  const { thick, drop } = BEARDS[beard];
  const lips = ellipsoid(onFront(skull.shape, 0, skull.mouth + 0.02), [0.135, 0.07, 0.16]);
  const mass = clay([add(inflate(skull.shape, thick)), keep(growth(skull), 0.04), cut(lips, 0.03)]);
  return { mass, locks: drop ? hanging(skull, drop, [-0.29, -0.2, -0.1, 0, 0.1, 0.2, 0.29]) : [] };
}

export function stubble(skull: Skull): Paint[] {
  const { beard, color } = skull.frame.description.hair;
  return beard === 'stubble' ? [{ shape: growth(skull), color: colorOf(color), opacity: 0.3, softness: 0.03 }] : [];
}

export function beardLayers(skull: Skull): Layer[] {
  const { moustache } = skull.frame.description.hair;
  const [{ mass, locks }, look] = [beardParts(skull), { ...hairLook(skull), paints: [] }];
  const layers: Layer[] = mass ? [{ name: 'beard', solid: mass, cell: 0.012, thinning: 18, look, loose: true }] : [];
  if (locks.length)
    layers.push({
      name: 'beard-locks',
      surface: locksSurface(locks),
      look,
      ...(skull.frame.description.hair.beard === 'long' && { rides: 'head and chest' }),
    });
  if (moustache === 'none') return layers;
  const { way, radii } = MOUSTACHES[moustache];
  const level = lerp(skull.mouth, skull.nose, 0.46);
  const points = way.map(([x, drop, lift]) => vec3.add(onFront(skull.shape, x, level, lift), [0, -drop, 0]));
  return [
    ...layers,
    { name: 'moustache', solid: paired(strand(points, radii)), cell: 0.007, thinning: 16, look, loose: true },
  ];
}
