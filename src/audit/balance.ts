// Whether a standing body's weight is over what it stands on.
import { placesUnder } from '../math/bounds.js';
import { clamp } from '../math/scalar.js';
import type { Vec3 } from '../math/vec3.js';
import type { Reading } from './report.js';

/** X and Z. */
type Spot = readonly [number, number];

/** Metres, for the reference body: skin this near to the floor could bear weight. */
export const SUPPORT_HEIGHT = 0.02;
/** Seconds. A body leans out for a moment in any step or jump; in this long it would be seen to topple. */
const LASTING = 0.5;
const COMPASS = [-1, 0, 1].flatMap((x) => [-1, 0, 1].flatMap((z): Spot[] => (x || z ? [[x, z]] : [])));

function turnOf(a: Spot, b: Spot, c: Spot): number {
  return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
}

/** Andrew's monotone chain. */
function hullOf(spots: Spot[]): Spot[] {
  const half = (sorted: Spot[]): Spot[] => {
    const chain: Spot[] = [];
    for (const spot of sorted) {
      while (chain.length > 1 && turnOf(chain[chain.length - 2], chain[chain.length - 1], spot) <= 0) chain.pop();
      chain.push(spot);
    }
    return chain.slice(0, -1);
  };
  const sorted = spots.toSorted((a, b) => a[0] - b[0] || a[1] - b[1]);
  return sorted.length < 2 ? sorted : [...half(sorted), ...half(sorted.toReversed())];
}

function distanceToEdge(spot: Spot, a: Spot, b: Spot): number {
  const [x, z, alongX, alongZ] = [spot[0] - a[0], spot[1] - a[1], b[0] - a[0], b[1] - a[1]];
  const share = clamp((x * alongX + z * alongZ) / (alongX ** 2 + alongZ ** 2 || 1), 0, 1);
  return Math.hypot(x - share * alongX, z - share * alongZ);
}

function edgesOf(hull: Spot[]): Spot[][] {
  return hull.map((corner, at) => [corner, hull[(at + 1) % hull.length]]);
}

function holds(hull: Spot[], spot: Spot): boolean {
  return hull.length > 2 && edgesOf(hull).every(([a, b]) => turnOf(a, b, spot) >= 0);
}

function spotAt(positions: Float32Array, at: number): Spot {
  return [positions[at], positions[at + 2]];
}

/** Of some places in packed xyz positions, those that lie farthest in eight directions. */
function outermostOf(positions: Float32Array, places: number[]): Spot[] {
  return COMPASS.map((way) => {
    let farthest = places[0];
    let most = -Infinity;
    for (let at = 0; at < places.length; at++) {
      const reach = way[0] * positions[places[at]] + way[1] * positions[places[at] + 2];
      if (reach <= most) continue;
      most = reach;
      farthest = places[at];
    }
    return spotAt(positions, farthest);
  });
}

/** How far the centre of mass is outside the polygon round all vertices up to `height`; 0 inside, or in the air. */
export function overhang(positions: Float32Array, height: number, centre: Vec3): number {
  const places = placesUnder(positions, height);
  const under: Spot = [centre[0], centre[2]];
  // A few spots mostly show that the body is borne, which spares the sorting of all.
  if (!places.length || holds(hullOf(outermostOf(positions, places)), under)) return 0;
  const hull = hullOf(places.map((at) => spotAt(positions, at)));
  return holds(hull, under) ? 0 : Math.min(...edgesOf(hull).map(([a, b]) => distanceToEdge(under, a, b)));
}

/** The largest overhang that is kept up for `LASTING`, and the middle of that stretch. A loop runs on past its end. */
export function lastingOverhang(overhangs: readonly number[], times: readonly number[], loop: boolean): Reading {
  const last = times.length - 1;
  const wraps = loop && last > 0;
  const frameAt = (step: number): number => (wraps ? step % last : step);
  const timeAt = (step: number): number => times[frameAt(step)] + (wraps ? Math.floor(step / last) * times[last] : 0);
  let worst: Reading = { value: 0 };
  for (let first = 0; first <= last; first++) {
    let [end, least] = [first, overhangs[first]];
    while (timeAt(end) - timeAt(first) < LASTING && (wraps || end < last))
      least = Math.min(least, overhangs[frameAt(++end)]);
    if (timeAt(end) - timeAt(first) >= LASTING && least > worst.value)
      worst = { value: least, time: times[frameAt((first + end) >> 1)], region: 'trunk' };
  }
  return worst;
}
