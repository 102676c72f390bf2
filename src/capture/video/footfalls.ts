// When a fitted performer's feet are on the floor, and so how the body travels. Nothing here needs the camera to hold
// still: the floor is wherever the lower foot usually is.
import { blur, bridge } from '../../math/filter.js';
import { GRAVITY, minBy, range, runsWhere } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { bySide, SIDES, type Side } from '../../model/body.js';
import { POSE } from './channels.js';
import { type Fit, shownAt } from './solver.js';

/** The heel and the ball of a foot. */
type Sole = [Vec3, Vec3];

export interface Footfalls {
  planted: Record<Side, boolean[]>;
  /** Metres from the floor to the lowest sole, which is 0 except in a leap. */
  lift: number[];
  /** In the room's axes, from the hips. */
  soles: Record<Side, Sole[]>;
  /** Metres a second at which the hips cross the picture, less the camera's own movement. */
  crossing: number[];
}

/** The fitted figure in one frame. */
interface Seen {
  /** The picture's units to a metre. */
  zoom: number;
  /** In the room's axes, from the hips. */
  soles: Record<Side, Sole>;
  /** The side whose sole is lower, and its height from the hips. */
  lower: Side;
  lowest: number;
  /** In the picture, with no depth. */
  hips: Vec3;
  pictured: Record<Side, Vec3[]>;
}

/** Seconds: nobody is in the air for longer, and the camera's drift is read over about as long. */
const LONGEST_LEAP = 1;
/** Metres: a leap starts at the first, and must reach the second and this share of what gravity says of its length. */
const LEAP = { clear: 0.02, least: 0.05, ballistic: 0.3 };
/** Seconds over which a foot's speed is read. */
const GLANCE = 0.06;
/** A planted foot is slower than this in the picture, in metres a second, and this share of the other foot's speed. Two planted feet seem to part slower than the last. */
const STILL = { speed: 0.3, share: 0.12, parting: 1 };
/** Metres above the other foot at which a still one is held in the air. One camera is unsure of depth, and so of height. */
const HELD_UP = 0.11;
/** A foot that goes less than this many metres between two contacts took no step. */
const LEAST_STEP = 0.06;
/** Seconds. */
const BRIEFEST = { contact: 0.05, leap: 0.09 };

/** Indices into a `Sole`. */
const [HEEL, BALL] = [0, 1];

const heightOf = (sole: Sole): number => Math.min(sole[HEEL][1], sole[BALL][1]);

/** The first and last frame within some seconds of each. */
export function neighbours(times: readonly number[], seconds: number): [number, number][] {
  let [first, last] = [0, 0];
  return times.map((time) => {
    while (times[first] < time - seconds) first++;
    while (times[last + 1] <= time + seconds) last++;
    return [first, last];
  });
}

function liftsOf(heights: readonly number[], times: readonly number[]): number[] {
  // An opening: the floor follows every rise that lasts longer than a leap.
  const spans = neighbours(times, LONGEST_LEAP / 2);
  const lowOf = (first: number, last: number): number => Math.min(...heights.slice(first, last + 1));
  const lows = spans.map(([first, last]) => lowOf(first, last));
  const above = spans.map(([first, last], frame) => {
    // A slope that runs off either end of the video is a walk to or from the camera.
    const ends = [
      first === 0 ? lowOf(0, frame) : -Infinity,
      last === times.length - 1 ? lowOf(frame, last) : -Infinity,
    ];
    return heights[frame] - Math.max(...lows.slice(first, last + 1), ...ends);
  });
  const lifts = heights.map(() => 0);
  for (const [first, last] of runsWhere(above.map((height) => height > LEAP.clear))) {
    const peak = Math.max(...above.slice(first, last + 1));
    // Rising onto the toes is not part of the flight, so its length is taken where it is half as high: 1/√2 of it.
    const high = range(last - first + 1).filter((at) => above[first + at] > peak / 2);
    const seconds = Math.SQRT2 * (times[first + high[high.length - 1]] - times[first + high[0]]);
    if ((times[last + 1] ?? Infinity) - times[first] < BRIEFEST.leap) continue;
    if (peak < Math.max(LEAP.least, (LEAP.ballistic * GRAVITY * seconds ** 2) / 8)) continue;
    for (let frame = first; frame <= last; frame++) lifts[frame] = above[frame];
  }
  return lifts;
}

/** Between frames that are far apart, a foot that has just landed is still on the side of the later one. */
function velocitiesOf(path: readonly Vec3[], times: readonly number[]): Vec3[] {
  const between = (from: number, to: number): Vec3 =>
    vec3.scale(vec3.sub(path[to], path[from]), 1 / (times[to] - times[from] || 1));
  return neighbours(times, GLANCE).map(([first, last], frame) => {
    if (last > first) return between(first, last);
    const others = [frame - 1, frame + 1].filter((other) => path[other]);
    return (
      minBy(
        others.map((other) => between(other, frame)),
        vec3.length,
      ) ?? vec3.ZERO
    );
  });
}

function tidied(flags: boolean[], path: readonly Vec3[], lift: readonly number[], times: readonly number[]): boolean[] {
  for (const [first, last] of runsWhere(flags.map((flag) => !flag))) {
    const frames = range(last - first + 1).map((at) => first + at);
    const from = path[first - 1] ?? path[last + 1];
    if (from && frames.every((frame) => !lift[frame] && vec3.distance(path[frame], from) < LEAST_STEP))
      flags.fill(true, first, last + 1);
  }
  for (const [first, last] of runsWhere(flags))
    if ((times[last + 1] ?? Infinity) - times[first] < BRIEFEST.contact) flags.fill(false, first, last + 1);
  return flags;
}

function seenAt(fit: Fit, frame: number): Seen {
  const { figure } = fit;
  const shown = shownAt(fit, frame);
  const flat = (link: number): Vec3 => {
    const [x, y] = shown.project(shown.links[link].position);
    return [x, y, 0];
  };
  const soles = bySide((side): Sole => [shown.inRoom(figure.legs[side].heel), shown.inRoom(figure.legs[side].ball)]);
  const lower = heightOf(soles.left) < heightOf(soles.right) ? 'left' : 'right';
  return {
    zoom: shown.zoom,
    soles,
    lower,
    lowest: heightOf(soles[lower]),
    hips: flat(figure.pelvis),
    pictured: bySide((side) => [flat(figure.legs[side].heel), flat(figure.legs[side].ball)]),
  };
}

/** How the floor moves in the picture: as the foot that bears the body usually does. `bearing` is that foot's velocity. */
function driftOf(bearing: readonly Vec3[], lift: readonly number[], times: readonly number[]): Vec3[] {
  return neighbours(times, LONGEST_LEAP / 2).map(([first, last]) => {
    const standing = bearing.slice(first, last + 1).filter((_, at) => !lift[first + at]);
    return standing.length ? vec3.median(standing) : vec3.ZERO;
  });
}

/** `speeds` are the feet's over the floor in the picture, and `parting` is how fast they part in the room. */
function seemsPlanted({ soles, lowest }: Seen, side: Side, speeds: Record<Side, number>, parting: number): boolean {
  const fastest = Math.max(speeds.left, speeds.right);
  // A foot that swings towards the lens hardly moves in the picture, but it does part from the other.
  const isSwinging = parting > STILL.parting && speeds[side] === fastest;
  const isStill = !isSwinging && speeds[side] < STILL.speed + STILL.share * fastest;
  return isStill && heightOf(soles[side]) - lowest < HELD_UP;
}

export function findFootfalls(fit: Fit): Footfalls {
  const { times, poses, lasting } = fit;
  const seen = times.map((_, frame) => seenAt(fit, frame));
  const heights = seen.map(
    ({ zoom, lowest }, frame) => poses[frame][POSE.up] / zoom / Math.cos(lasting.pitch) + lowest,
  );
  const lift = liftsOf(heights, times);

  const moving = (point: (frame: Seen) => Vec3): Vec3[] =>
    velocitiesOf(seen.map(point), times).map((velocity, frame) => vec3.scale(velocity, 1 / seen[frame].zoom));
  const velocities = bySide((side) => [HEEL, BALL].map((end) => moving(({ pictured }) => pictured[side][end])));
  const bearing = seen.map(({ lower }, frame) => velocities[lower][BALL][frame]);
  const drift = driftOf(bearing, lift, times);
  const speeds = drift.map((floor, frame) =>
    bySide((side) => Math.min(...velocities[side].map((end) => vec3.distance(end[frame], floor)))),
  );
  const gaps = seen.map(({ soles }) => vec3.sub(soles.left[BALL], soles.right[BALL]));
  const parting = velocitiesOf(gaps, times).map(vec3.length);

  const planted = bySide((side) => {
    const flags = seen.map((each, frame) => !lift[frame] && seemsPlanted(each, side, speeds[frame], parting[frame]));
    const path = seen.map(({ pictured, zoom }) => vec3.scale(pictured[side][BALL], 1 / zoom));
    return tidied(flags, path, lift, times);
  });
  const crossing = moving(({ hips }) => hips).map(([x], frame) => x - drift[frame][0]);
  return { planted, lift, crossing, soles: bySide((side) => seen.map(({ soles }) => soles[side])) };
}

/** Where the hips are over the floor in each frame: carried by the planted feet, and else as they cross the picture. */
export function travelOf({ planted, soles, crossing }: Footfalls, times: readonly number[]): Vec3[] {
  const pushes = range(times.length - 1).map((frame) => {
    const bearing = SIDES.filter((side) => planted[side][frame] && planted[side][frame + 1]).map((side) => {
      const [now, next] = [soles[side][frame], soles[side][frame + 1]];
      const end = now[0][1] + next[0][1] < now[1][1] + next[1][1] ? 0 : 1;
      return vec3.scale(vec3.sub(now[end], next[end]), 1 / (times[frame + 1] - times[frame]));
    });
    return bearing.length ? vec3.average(bearing) : undefined;
  });
  const depths = blur(bridge(pushes.map((push) => push?.[2])), 1);
  const path: Vec3[] = [vec3.ZERO];
  pushes.forEach((push, frame) => {
    const [x, , z] = push ?? [(crossing[frame] + crossing[frame + 1]) / 2, 0, depths[frame]];
    path.push(vec3.addScaled(path[frame], [x, 0, z], times[frame + 1] - times[frame]));
  });
  return path;
}
