// Which branches of an outline are legs, and where their joints lie.
import * as polyline from '../../math/polyline.js';
import { clamp, lerp, minBy, range } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { type Side, sideSign } from '../../model/body.js';
import { depthAt, girthOf, LEAST_BRANCH, type Pair, runAt } from './outline.js';
import type { LimbLine } from './pose.js';
import { isOn, type Subject } from './subject.js';

/** As shares of the figure's height: how high a foot may end, and how much of a leg's length counts in its favour. */
const FOOT = { highest: 0.3, telling: 0.15 };
const ANKLE = { lowest: 0.045, highest: 0.14 };
/** Of two legs this unlike in girth, one is a staff. */
const UNLIKE_LEGS = 3;

/** Two branches up to where they meet, each less what lies in the disc that fits there. */
function apart(subject: Subject, a: Vec3[], b: Vec3[]): Vec3[][] {
  let shared = 1;
  while (shared < Math.min(a.length, b.length) && vec3.distance(a[a.length - 1 - shared], b[b.length - 1 - shared]) < 2)
    shared++;
  const fork = a[a.length - shared];
  return [a, b].map((path) =>
    path.slice(0, -shared).filter((point) => vec3.distance(point, fork) > depthAt(subject, fork)),
  );
}

/** From each foot up to the crotch. */
export function findLegs(subject: Subject, branches: Vec3[][]): Pair | undefined {
  const { top, bottom } = subject.box;
  const height = bottom - top;
  const lift = (path: Vec3[]): number => (bottom - Math.max(...path.map(([, y]) => y))) / height;
  const low = branches.filter((path) => lift(path) < FOOT.highest);
  const pairs = low
    .flatMap((a, at) => low.slice(at + 1).map((b) => apart(subject, a, b)))
    .filter((pair) =>
      pair.every((path) => path.length > LEAST_BRANCH * height && path[0][1] > path[path.length - 1][1]),
    );
  const alike = pairs.filter((pair) => {
    const [a, b] = pair.map((path) => girthOf(subject, path));
    return Math.max(a / b, b / a) < UNLIKE_LEGS;
  });
  const best = minBy(
    alike,
    ([a, b]) => lift(a) + lift(b) - Math.min(a.length / height, b.length / height, FOOT.telling),
  );
  if (!best) return undefined;
  const [right, left] = best.sort((a, b) => a[a.length - 1][0] - b[b.length - 1][0]);
  // The two corners of one hem are not feet: between feet there is a gap.
  const between = vec3.lerp(left[left.length >> 1], right[right.length >> 1], 0.5);
  const hasGap = polyline
    .resample([left[left.length >> 1], between, right[right.length >> 1]], 0.5)
    .some((point) => !isOn(subject.mask, point));
  return hasGap ? { left, right } : undefined;
}

export function legAlong(subject: Subject, path: Vec3[], hipY: number, middleX: number): LimbLine {
  const height = subject.box.bottom - subject.box.top;
  const sole = Math.max(...path.map((point) => point[1] + depthAt(subject, point)));
  const rise = ([, y]: Vec3): number => (sole - y) / height;
  const top = path[path.length - 1];
  const ankles = path.filter((point) => rise(point) > ANKLE.lowest && rise(point) < ANKLE.highest);
  const found = minBy(ankles, (point) => runAt(subject, point).half * (1 + 4 * rise(point))) ?? top;
  const radius = depthAt(subject, path[(path.length + path.indexOf(found)) >> 1]);
  const shin = path
    .slice(path.indexOf(found))
    .filter((point) => point[1] > hipY + radius)
    .reverse();
  const seen = shin.length ? shin : [found];
  const hip: Vec3 = [lerp(seen[0][0], middleX, clamp((seen[0][1] - hipY) / height, 0, 0.2)), hipY, 0];
  const line = polyline.smooth(polyline.resample([hip, ...seen], 1), Math.round(0.08 * height));
  const end = polyline.lengthOf(line);
  return { line, middle: end / 2, end, radius };
}

/** For legs that lie together or under a robe: up from the two halves of the lowest rows. */
export function legInHalf(subject: Subject, backbone: Vec3[], side: Side): Vec3[] {
  const { top, bottom } = subject.box;
  const rows = backbone.filter(([, y]) => y > lerp(bottom, top, ANKLE.highest)).map((point) => runAt(subject, point));
  const { middle, half } = rows[rows.length >> 1] ?? runAt(subject, backbone[backbone.length - 1]);
  const x = middle[0] + sideSign(side) * Math.min(half / 2, 0.07 * (bottom - top));
  return range(Math.round(1.2 * ANKLE.lowest * (bottom - top))).map((rise) => [x, bottom - 1 - rise, 0]);
}
