// A scene's camera: by its keys, or with none, holding everybody.
import { type CameraKey, SCENE_DEFAULTS } from '../../formats/scene-file.js';
import { boundsOf } from '../../math/bounds.js';
import { blur, byAxis, cover } from '../../math/filter.js';
import { clamp, DEGREE, lerp, range, smoothstep, wrapAngle } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { axesOf, type View } from '../../render/camera.js';
import { type Lens, viewThrough } from '../../render/lens.js';
import { pointFrom } from './spot.js';
import type { TrackPlayer } from './track.js';

const FRAMING_VIEW: View = { yaw: -15 * DEGREE, pitch: 12 * DEGREE };
/** The share of the picture that everybody together may fill. */
const FRAMING_FILL = 0.85;
const FRAMINGS_A_SECOND = 8;
/** Seconds over which the framing changes. */
const FRAMING_EASE = 0.35;
const EMPTY_STAGE: Vec3[] = [
  [-1, 0, -1],
  [1, 1.8, 1],
];

/** Where the eye is if it swings round its moving target, by the shorter way. */
function orbiting(from: Lens, to: Lens, target: Vec3, share: number): Vec3 {
  const [start, end] = [viewThrough(from), viewThrough(to)];
  const swing = wrapAngle(end.yaw - start.yaw);
  const { towardEye } = axesOf({ yaw: start.yaw + swing * share, pitch: lerp(start.pitch, end.pitch, share) });
  const distance = lerp(vec3.distance(from.position, from.target), vec3.distance(to.position, to.target), share);
  return vec3.addScaled(target, towardEye, distance);
}

/** An eye that moves goes round its target, and never through it. One that only looks elsewhere stays where it is. */
function lensBetween(from: Lens, to: Lens, share: number): Lens {
  const target = vec3.lerp(from.target, to.target, share);
  const [moved, panned] = [vec3.distance(from.position, to.position), vec3.distance(from.target, to.target)];
  const straight = vec3.lerp(from.position, to.position, share);
  const position = vec3.lerp(straight, orbiting(from, to, target, share), moved && moved / (moved + panned));
  return { position, target, fov: lerp(from.fov, to.fov, share) };
}

/** There must be a key, and they must be in order of time. */
export function lensAt(keys: readonly CameraKey[], time: number): Lens {
  const from = keys.findLast((key) => key.time <= time) ?? keys[0];
  const to = keys.find((key) => key.time > time);
  if (!to || to === from || to.move === 'cut') return { position: from.position, target: from.target, fov: from.fov };
  const share = clamp((time - from.time) / (to.time - from.time), 0, 1);
  return lensBetween(from, to, to.move === 'ease' ? smoothstep(0, 1, share) : share);
}

function cornersAt(track: TrackPlayer, time: number): Vec3[] {
  const [{ min, max }, spot] = [track.actor.bounds, track.whereAt(time)];
  return range(8).map((corner) =>
    pointFrom(spot, [
      corner & 1 ? max[0] : min[0],
      corner & 2 ? max[1] + spot.rise : min[1],
      corner & 4 ? max[2] : min[2],
    ]),
  );
}

/** Keys that follow everybody smoothly, from near the front. `aspect` is the picture's width over its height. */
export function framingKeys(tracks: readonly TrackPlayer[], duration: number, aspect: number): CameraKey[] {
  const { fov } = SCENE_DEFAULTS;
  const times = range(Math.ceil(FRAMINGS_A_SECOND * duration) + 1).map((key) => key / FRAMINGS_A_SECOND);
  const corners = times.map((time) =>
    tracks.length ? tracks.flatMap((track) => cornersAt(track, time)) : EMPTY_STAGE,
  );
  const sigma = FRAMING_EASE * FRAMINGS_A_SECOND;
  const middles = corners.map((points) => boundsOf(points.flat())).map(({ min, max }) => vec3.lerp(min, max, 0.5));
  const targets = byAxis(middles, (values) => blur(values, sigma));

  const { right, up, towardEye } = axesOf(FRAMING_VIEW);
  const slope = FRAMING_FILL * Math.tan((fov * DEGREE) / 2);
  const distanceFor = (offset: Vec3): number =>
    vec3.dot(offset, towardEye) +
    Math.max(Math.abs(vec3.dot(offset, right)) / aspect, Math.abs(vec3.dot(offset, up))) / slope;
  const needs = corners.map((points, key) =>
    Math.max(...points.map((point) => distanceFor(vec3.sub(point, targets[key])))),
  );
  const usual = blur(needs, sigma);
  const more = cover(
    needs.map((need, key) => need - usual[key]),
    sigma,
  );
  return times.map((time, key) => ({
    time,
    position: vec3.addScaled(targets[key], towardEye, usual[key] + more[key]),
    target: targets[key],
    fov,
    move: 'linear',
  }));
}
