// Finds the known motion that looks like each stretch of a video, from some side and perhaps mirrored, by dynamic time
// warping. Where one fits, it tells the depths that a single camera cannot see.
import * as quat from '../../math/quat.js';
import { DEGREE, minBy, range } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { twinPoint } from '../../vision/body-landmarks.js';
import type { Shown } from './equations.js';
import { thinning } from './footage.js';
import { type KnownMotion, LIBRARY_RATE } from './library.js';
import { type Fit, shownAt, type Term } from './solver.js';
import { BONE_SPANS, spanIn, wishSlope } from './terms.js';

/** A stretch of the video, and the known motion that is nearest to it. */
export interface Match {
  /** Seconds. */
  from: number;
  to: number;
  motion: string;
  /** Degrees by which the motion was turned to its left. */
  turn: number;
  mirrored: boolean;
  /** Degrees by which the bones differ in the picture, as a root mean square. */
  error: number;
  /** Whether it was near enough to serve as a prior. */
  used: boolean;
}

export interface Retrieved {
  matches: Match[];
  /** For each frame that a motion fits: its bones, in the room's axes. */
  bones: (Vec3[] | undefined)[];
}

/** One motion from one side. */
interface Candidate {
  motion: KnownMotion;
  turn: number;
  mirrored: boolean;
}

/** Seconds of video that are matched at a time. */
const STRETCH = 2;
const TURNS = 16;
/** The network's depths tell front from back, and little more. */
const DEPTH_WEIGHT = 0.1;
/** What it costs, as a squared angle for each bone, to hold a frame of the motion or to skip one. */
const WARPING = (3 * DEGREE) ** 2;
/** Bones this near in the picture are within the network's own error. */
const FITTING = 11 * DEGREE;
/** The sine by which a bone's slope then differs from the motion's. */
const SLOPE_ERROR = 0.15;

/** For each span, the one on the other side. The lines from right to left are their own, and turn round. */
const TWINS = BONE_SPANS.map(({ from, to }) => {
  return BONE_SPANS.findIndex((other) => other.from === twinPoint(from) && other.to === twinPoint(to));
});

function mirror(bones: readonly Vec3[]): Vec3[] {
  return bones.map((_, at) => {
    const [x, y, z] = bones[TWINS[at] < 0 ? at : TWINS[at]];
    return TWINS[at] < 0 ? [x, -y, -z] : [-x, y, z];
  });
}

function turned(bones: readonly Vec3[], turn: number, mirrored: boolean): Vec3[] {
  const rotation = quat.fromAxisAngle(vec3.Y, turn);
  return (mirrored ? mirror(bones) : bones).map((bone) => quat.rotate(rotation, bone));
}

/** A frame of the video in a motion's own axes: its bones, and the line of sight, packed. */
function queryOf(shown: Shown, { turn, mirrored }: Omit<Candidate, 'motion'>): Float32Array {
  const back = quat.invert(quat.multiply(shown.links[shown.figure.room].turn, quat.fromAxisAngle(vec3.Y, turn)));
  const bones = BONE_SPANS.map((span) => quat.rotate(back, vec3.normalize(spanIn(shown, span))));
  const [x, y, z] = quat.rotate(back, shown.towardEye());
  return Float32Array.from([...(mirrored ? mirror(bones) : bones).flat(), mirrored ? -x : x, y, z]);
}

function costOf(query: Float32Array, bones: readonly Vec3[]): number {
  const eye = 3 * bones.length;
  let cost = 0;
  for (let at = 0; at < bones.length; at++) {
    const x = query[3 * at] - bones[at][0];
    const y = query[3 * at + 1] - bones[at][1];
    const z = query[3 * at + 2] - bones[at][2];
    const depth = x * query[eye] + y * query[eye + 1] + z * query[eye + 2];
    cost += x * x + y * y + z * z - (1 - DEPTH_WEIGHT) * depth * depth;
  }
  return cost / bones.length;
}

/** The cheapest way through any part of a motion: each frame of the video moves on by none, one or two of its frames. */
function warp(
  queries: readonly Float32Array[],
  { frames, loop }: KnownMotion,
  bound: number,
): { cost: number; path: number[] } | undefined {
  const count = frames.length;
  const origins = queries.map(() => new Int32Array(count));
  let totals = new Float64Array(count);
  for (const [step, query] of queries.entries()) {
    const next = new Float64Array(count).fill(Infinity);
    for (let frame = 0; frame < count; frame++) {
      for (let advance = 0; advance <= 2; advance++) {
        const origin = loop ? (frame - advance + 2 * count) % count : frame - advance;
        const total = (totals[origin] ?? Infinity) + (advance === 1 ? 0 : WARPING);
        if (total >= next[frame]) continue;
        next[frame] = total;
        origins[step][frame] = origin;
      }
      if (next[frame] < bound) next[frame] += costOf(query, frames[frame]);
    }
    totals = next;
    if (!totals.some((total) => total < bound)) return undefined;
  }
  const path = [minBy(totals.keys(), (frame) => totals[frame]) ?? 0];
  for (let step = queries.length - 1; step > 0; step--) path.unshift(origins[step][path[0]]);
  return { cost: totals[path[path.length - 1]], path };
}

function nearest(
  shown: readonly Shown[],
  library: readonly KnownMotion[],
): (Candidate & { cost: number; path: number[] }) | undefined {
  let best: ReturnType<typeof nearest>;
  for (const side of range(2 * TURNS)) {
    const view = { turn: (2 * Math.PI * (side % TURNS)) / TURNS, mirrored: side >= TURNS };
    const queries = shown.map((each) => queryOf(each, view));
    for (const motion of library) {
      const found = warp(queries, motion, best?.cost ?? Infinity);
      if (found) best = { ...view, ...found, motion };
    }
  }
  return best;
}

export function retrieve(fit: Fit, library: readonly KnownMotion[]): Retrieved {
  const { times } = fit;
  const isKept = thinning(LIBRARY_RATE);
  const keys = range(times.length).filter((frame) => isKept(times[frame]));
  const count = Math.max(1, Math.round((times[times.length - 1] - times[0]) / STRETCH));
  const bones: Retrieved['bones'] = [];
  const matches = range(count).flatMap((stretch): Match[] => {
    const [first, end] = [stretch, stretch + 1].map((at) => Math.floor((at * keys.length) / count));
    const own = keys.slice(first, end);
    const best = own.length
      ? nearest(
          own.map((frame) => shownAt(fit, frame)),
          library,
        )
      : undefined;
    if (!best) return [];
    const { motion, turn, mirrored, path } = best;
    const error = Math.sqrt(best.cost / own.length);
    const last = (keys[end] ?? times.length) - 1;
    for (let frame = own[0]; error < FITTING && frame <= last; frame++) {
      const step = minBy(own.keys(), (at) => Math.abs(own[at] - frame)) ?? 0;
      bones[frame] = turned(motion.frames[path[step]], turn, mirrored);
    }
    return [
      {
        from: times[own[0]],
        to: times[last],
        motion: motion.name,
        turn: turn / DEGREE,
        mirrored,
        error: error / DEGREE,
        used: error < FITTING,
      },
    ];
  });
  return { matches, bones };
}

/** Each limb slopes to or from the lens as it does in the motion that was found. */
export function priorTerm({ bones }: Retrieved): Term {
  return (equations, shown, frame) =>
    bones[frame]?.forEach((bone, at) => {
      const sine = vec3.dot(shown.fromRoom(bone), shown.towardEye());
      if (TWINS[at] >= 0) wishSlope(equations, shown, BONE_SPANS[at], sine, SLOPE_ERROR, 1);
    });
}
