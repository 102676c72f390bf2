// What standing on a level floor asks of a pose. This is what levels a tilted camera, and places the legs in depth.
import * as quat from '../../math/quat.js';
import { clamp, lerp, median, range, runsWhere, smoothstep, sum } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { SIDES, type Side } from '../../model/body.js';
import { BODY_POINTS } from '../../vision/body-landmarks.js';
import { type Equations, robustWeight, type Shown } from './equations.js';
import type { Evidence } from './evidence.js';
import { type Footfalls, neighbours, travelOf } from './footfalls.js';
import type { LayFigure } from './lay-figure.js';
import type { Term } from './solver.js';

/** Metres by which a planted foot's heel and ball, and two planted feet, usually differ in height. */
const FLAT = 0.015;
const LEVEL = 0.012;
/** Metres by which two planted feet seem to part, and by which the centre of mass is off the feet, still and moving. */
const PARTING = 0.02;
const BALANCE = { still: 0.02, moving: 0.1 };
/** Seconds from a foot's landing or lifting within which the body may be falling onto the next. */
const SETTLING = 0.5;
/** A body that travels is off its feet by this many metres, times the square of its speed: half a step, at a walk. */
const TOPPLING = 0.3;

/** Links with their shares of a body's mass, each bone's split between its two ends (de Leva 1996). */
function massesOf({ pelvis, spine, neck, head, arms, legs }: LayFigure): [number, number][] {
  const limbs = SIDES.flatMap((side): [number, number][] => [
    [arms[side].upper, 0.012],
    [arms[side].lower, 0.024],
    [arms[side].end, 0.014],
    [legs[side].upper, 0.083],
    [legs[side].lower, 0.082],
    [legs[side].end, 0.025],
    [legs[side].ball, 0.008],
  ]);
  return [[pelvis, 0.08], [spine[0], 0.08], [spine[1], 0.1], [spine[2], 0.11], [neck, 0.064], [head, 0.07], ...limbs];
}

/** Wishes that a weighted sum of joints lie at `wanted` along a direction of the room. */
function wishSum(
  equations: Equations,
  shown: Shown,
  parts: [number, number][],
  direction: Vec3,
  wanted: number,
  deviation: number,
): void {
  const miss = wanted - sum(parts.map(([link, share]) => share * vec3.dot(shown.inRoom(link), direction)));
  for (const [link, share] of parts) equations.inRoom(shown, link, vec3.scale(direction, share));
  equations.wish(miss, robustWeight(miss, deviation));
}

/** The centre of mass is over the nearest point between the middles of some feet. */
function wishBalance(equations: Equations, shown: Shown, sides: readonly Side[], deviation: number): void {
  const masses = massesOf(shown.figure);
  const centreOf = (parts: [number, number][]): Vec3 =>
    vec3.reject(
      parts.reduce((total, [link, share]) => vec3.addScaled(total, shown.inRoom(link), share), vec3.ZERO),
      vec3.Y,
    );
  const footOf = (side: Side, share: number): [number, number][] => [
    [shown.figure.legs[side].heel, share / 2],
    [shown.figure.legs[side].ball, share / 2],
  ];
  const ends = [sides[0], sides[sides.length - 1]];
  const [from, to] = ends.map((side) => centreOf(footOf(side, 1)));
  const line = vec3.sub(to, from);
  const share = clamp(vec3.dot(vec3.sub(centreOf(masses), from), line) / (vec3.dot(line, line) || 1), 0, 1);
  const parts = [...masses, ...footOf(ends[0], share - 1), ...footOf(ends[1], -share)];
  const along = sides.length > 1 ? vec3.normalize(line) : vec3.X;
  wishSum(equations, shown, parts, vec3.cross(along, vec3.Y), 0, deviation);
  if (share === 0 || share === 1) wishSum(equations, shown, parts, along, 0, deviation);
}

/** Before it is known which feet are down: over time, a body is above its feet. */
export const uprightTerm: Term = (equations, shown) => wishBalance(equations, shown, SIDES, BALANCE.moving);

/** A term for the frames that show a foot. In the others, the legs stand straight down, whatever the trunk does. */
export function whereFeetShow({ glimpses }: Evidence, term: Term): Term {
  return (equations, shown, frame) => {
    if (SIDES.some((side) => glimpses[frame].visibility[BODY_POINTS.ankle[side]])) return term(equations, shown, frame);
    for (const { upper, end } of Object.values(shown.figure.legs))
      for (const axis of [vec3.X, vec3.Z])
        wishSum(
          equations,
          shown,
          [
            [end, 1],
            [upper, -1],
          ],
          axis,
          0,
          BALANCE.still,
        );
  };
}

/** For each frame in which both feet are down, how far the left ball usually is from the right while they stay so. */
function stancesOf({ planted, soles }: Footfalls): (Vec3 | undefined)[] {
  const stances: (Vec3 | undefined)[] = [];
  for (const [first, last] of runsWhere(planted.left.map((flag, frame) => flag && planted.right[frame]))) {
    const gaps = range(last - first + 1).map((at) => vec3.sub(soles.left[first + at][1], soles.right[first + at][1]));
    const [x, y, z] = range(3).map((axis) => median(gaps.map((gap) => gap[axis])));
    for (let frame = first; frame <= last; frame++) stances[frame] = [x, y, z];
  }
  return stances;
}

/** For each frame, the seconds to the nearest one in which a foot lands or lifts. */
function calmOf({ planted }: Footfalls, times: readonly number[]): number[] {
  const calm = times.map((_, frame) =>
    frame && SIDES.some((side) => planted[side][frame] !== planted[side][frame - 1]) ? 0 : Infinity,
  );
  for (let at = 1; at < calm.length; at++) calm[at] = Math.min(calm[at], calm[at - 1] + times[at] - times[at - 1]);
  for (let at = calm.length - 2; at >= 0; at--) calm[at] = Math.min(calm[at], calm[at + 1] + times[at + 1] - times[at]);
  return calm;
}

/** For each frame, the body's speed over the floor, through the second around it. */
function speedsOf(footfalls: Footfalls, times: readonly number[]): number[] {
  const path = travelOf(footfalls, times);
  return neighbours(times, SETTLING).map(
    ([first, last]) => vec3.distance(path[first], path[last]) / (times[last] - times[first] || 1),
  );
}

export function floorTerm(footfalls: Footfalls, times: readonly number[]): Term {
  const [stances, calm, speeds] = [stancesOf(footfalls), calmOf(footfalls, times), speedsOf(footfalls, times)];
  return (equations, shown, frame) => {
    const { legs } = shown.figure;
    const down = SIDES.filter((side) => footfalls.planted[side][frame]);
    if (down.length === 0) return;
    const between = (one: number, other: number, direction: Vec3, wanted: number, deviation: number): void =>
      wishSum(
        equations,
        shown,
        [
          [one, 1],
          [other, -1],
        ],
        direction,
        wanted,
        deviation,
      );
    for (const side of down) {
      between(legs[side].heel, legs[side].ball, vec3.Y, 0, FLAT);
      const { position, turn } = shown.links[legs[side].end];
      const [edge, up] = [quat.rotate(turn, vec3.X), shown.fromRoom(vec3.Y)];
      equations.point(shown, legs[side].end, vec3.add(position, edge), up, shown.figure.room);
      equations.inRoom(shown, legs[side].end, [0, -1, 0]).wish(-vec3.dot(edge, up), 1 / (10 * FLAT) ** 2);
    }
    const [left, right] = SIDES.map((side) =>
      shown.inRoom(legs[side].heel)[1] < shown.inRoom(legs[side].ball)[1] ? legs[side].heel : legs[side].ball,
    );
    const stance = stances[frame];
    const rise = (shown.inRoom(left)[1] - shown.inRoom(right)[1]) * (down[0] === 'left' ? -1 : 1);
    if (stance || rise < 0) between(left, right, vec3.Y, 0, LEVEL);
    if (stance)
      for (const axis of [vec3.X, vec3.Z])
        between(legs.left.ball, legs.right.ball, axis, vec3.dot(stance, axis), PARTING);
    const stillness = smoothstep(0, SETTLING, calm[frame]);
    wishBalance(
      equations,
      shown,
      down,
      Math.max(lerp(BALANCE.moving, BALANCE.still, stillness), TOPPLING * speeds[frame] ** 2),
    );
  };
}
