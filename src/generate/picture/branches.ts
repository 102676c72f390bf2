// The middle lines of an outline, from a root to each thing that sticks out (TEASAR: Sato and others, 2000).
import * as polyline from '../../math/polyline.js';
import type { Vec3 } from '../../math/vec3.js';
import { maskOfPixels, type PixelMap, pixelsOf } from '../../vision/pixel-map.js';
import { pointOf, stamp } from './subject.js';

const MOST_BRANCHES = 20;
/** A path's cost falls with this power of its distance from the outline, which keeps it to the middle. */
const CENTRING = 3;

interface Routes {
  costs: Float64Array;
  /** The next pixel on the way to a start, or -1. */
  parents: Int32Array;
}

/** The cheapest ways through a mask, which has an empty rim. A pixel is queued again whenever its cost falls. */
function routesFrom(starts: PixelMap, tolls: Float32Array): Routes {
  const { width } = starts;
  const costs = new Float64Array(tolls.length).fill(Infinity);
  const [parents, isQueued] = [new Int32Array(costs.length).fill(-1), new Uint8Array(costs.length)];
  const steps = [1, -1, width, -width, width + 1, width - 1, 1 - width, -1 - width];
  let wave = pixelsOf(starts).filter((pixel) => tolls[pixel]);
  for (const pixel of wave) costs[pixel] = 0;
  while (wave.length) {
    const next: number[] = [];
    for (const from of wave) {
      isQueued[from] = 0;
      for (let way = 0; way < steps.length; way++) {
        const to = from + steps[way];
        const cost = costs[from] + tolls[to] * (way < 4 ? 1 : Math.SQRT2);
        if (!tolls[to] || cost >= costs[to] - 1e-12) continue;
        costs[to] = cost;
        parents[to] = from;
        if (!isQueued[to]) next.push(to);
        isQueued[to] = 1;
      }
    }
    wave = next;
  }
  return { costs, parents };
}

/** Each from its tip to the root, furthest first, down to those that stick out by `least`. */
export function branchesOf(mask: PixelMap, depth: PixelMap, root: number, least: number): Vec3[][] {
  const covered = maskOfPixels(mask, [root]);
  const { parents } = routesFrom(
    covered,
    depth.values.map((value) => value && value ** -CENTRING),
  );
  const branches: Vec3[][] = [];
  while (branches.length < MOST_BRANCHES) {
    const { costs } = routesFrom(covered, mask.values);
    let tip = root;
    for (let pixel = 0; pixel < costs.length; pixel++)
      if (costs[pixel] > costs[tip] && costs[pixel] < Infinity) tip = pixel;
    if (costs[tip] < least) break;
    const path: Vec3[] = [];
    for (let pixel = tip; pixel >= 0; pixel = parents[pixel]) {
      path.push(pointOf(mask, pixel));
      stamp(covered, pointOf(mask, pixel), depth.values[pixel] + 1);
    }
    branches.push(polyline.smooth(path, 3));
  }
  return branches;
}
