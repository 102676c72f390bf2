// Cuts two legs apart where they touch, from the floor up to the crotch or to a hem.
import { distanceIn, reshape, type Volume } from '../../geometry/volume.js';
import { blur } from '../../math/filter.js';
import { lerp, minBy, range } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import type { HumanoidJoints, LegJoints } from '../../rig/humanoid/joints.js';
import { GAP_CELLS } from './free-arm.js';
import { GROOVE_DEPTH } from './joins.js';

/** The crotch lies at least this share of the thigh's length under the hip. */
const CROTCH_DROP = 0.2;
/** Legs with no groove between them for this share of the hip's height are in a skirt from there up. */
const HEM_RUN = 0.08;
/** The places between the legs' bones at which the thinnest is sought. */
const TRIES = [0.5, 0.45, 0.55, 0.4, 0.6];

/** Where a slab's legs meet. */
interface Neck {
  x: number;
  back: number;
  front: number;
  isGrooved: boolean;
}

function legAt({ hip, knee, ankle }: LegJoints, y: number): Vec3 {
  const [low, high] = y > knee[1] ? [knee, hip] : [ankle, knee];
  const [x, , z] = vec3.lerp(low, high, Math.max(0, (y - low[1]) / (high[1] - low[1])));
  return [x, y, z];
}

/** From back to front, the solid's run through a point, or one that starts within `slack` of it. */
function runThrough(volume: Volume, [x, y, z]: Vec3, slack: number): [back: number, front: number] {
  const endOf = (way: number): number => {
    let [last, at] = [z, z];
    for (; Math.abs(at - z) < slack || distanceIn(volume, [x, y, at]) < 0; at += (way * volume.cell) / 2)
      if (distanceIn(volume, [x, y, at]) < 0) last = at;
    return last;
  };
  return [endOf(-1), endOf(1)];
}

function neckAt(volume: Volume, { legs }: HumanoidJoints, y: number): Neck {
  const [left, right] = [legAt(legs.left, y), legAt(legs.right, y)];
  const [back, front] = runThrough(volume, left, 0);
  const necks = TRIES.map((share) => {
    const middle = vec3.lerp(left, right, share);
    const run = runThrough(volume, [middle[0], y, middle[2] + (back + front) / 2 - left[2]], (front - back) / 3);
    return { x: middle[0], back: run[0], front: run[1], isGrooved: run[1] - run[0] <= GROOVE_DEPTH * (front - back) };
  });
  return minBy(necks, (neck) => neck.front - neck.back) ?? necks[0];
}

/** In place. */
export function freeLegs(volume: Volume, joints: HumanoidJoints): void {
  const { cell } = volume;
  const { hip, knee } = joints.legs.left;
  const necks = range(Math.floor(lerp(hip[1], knee[1], CROTCH_DROP) / cell)).map((slab) =>
    neckAt(volume, joints, slab * cell),
  );
  const run = Math.ceil((HEM_RUN * hip[1]) / cell);
  // Shoes that stand side by side have flat flanks, and no groove.
  const firstSlab = Math.ceil((1.5 * joints.legs.left.ankle[1]) / cell);
  const hem = necks.findIndex(
    (_, slab) => slab >= firstSlab && !necks.slice(slab, slab + run).some(({ isGrooved }) => isGrooved),
  );
  if (hem === firstSlab) return;
  const cut = hem < 0 ? necks : necks.slice(0, hem);
  const [middles, gap] = [
    blur(
      cut.map(({ x }) => x),
      run / 2,
    ),
    GAP_CELLS * cell,
  ];
  const top = (cut.length - 1) * cell;
  cut.forEach(({ back, front }, slab) => {
    const [x, y] = [middles[slab], slab * cell];
    const bounds = {
      min: [x - gap, y - cell, back - 2 * gap] as Vec3,
      max: [x + gap, y + cell, front + 2 * gap] as Vec3,
    };
    reshape(volume, bounds, (distance, px, py) =>
      Math.max(distance, gap / 2 - Math.hypot(px - x, Math.max(0, py + gap / 2 - top))),
    );
  });
}
