// Several calibrated views of one performer become the first one's evidence, with depths that were measured.
import { solveLeastSquares } from '../../math/least-squares.js';
import * as quat from '../../math/quat.js';
import { mean, median, minBy, range } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { type CalibratedCamera, rayThrough } from '../../model/calibration.js';
import { InputError } from '../../model/errors.js';
import { BODY_POINTS } from '../../vision/body-landmarks.js';
import { type Evidence, JOINT_MARKS } from './evidence.js';
import { statureOf, USUAL_BUILD } from './lay-figure.js';
import type { Person } from './people.js';
import type { Glimpse } from './watch.js';

export interface View {
  camera: CalibratedCamera;
  glimpses: readonly Glimpse[];
}

export interface Triangulated {
  evidence: Evidence;
  /** Metres by which a camera's line of sight usually misses a joint. */
  miss: number;
}

interface Ray {
  from: Vec3;
  along: Vec3;
  trust: number;
}

/** Metres: a line of sight that misses a point by this counts for half, and views that usually miss by the second are not of one room. */
const USUAL_MISS = 0.025;
const MOST_MISS = 0.08;
const REWEIGHINGS = 5;
/** What a hidden landmark still counts for. */
const HIDDEN = 0.05;
/** Seconds between frames of two cameras that still show the same moment. */
const SAME_MOMENT = 0.025;

const missOf = ({ from, along }: Ray, point: Vec3): number => vec3.length(vec3.reject(vec3.sub(point, from), along));

/** The point nearest to some lines, of which one or two may be far off. */
function crossingOf(rays: readonly Ray[]): Vec3 {
  let point: Vec3 | undefined;
  for (let round = 0; round < REWEIGHINGS; round++) {
    const planes = rays.flatMap((ray) => {
      const weight = Math.sqrt(ray.trust / (1 + (point ? missOf(ray, point) / USUAL_MISS : 0) ** 2));
      const across = vec3.perpendicular(ray.along);
      return [across, vec3.cross(across, ray.along)].map((normal) => ({ normal: vec3.scale(normal, weight), ray }));
    });
    const { solution } = solveLeastSquares(
      planes.map(({ normal }) => normal),
      planes.map(({ normal, ray }) => vec3.dot(normal, ray.from)),
    );
    point = vec3.read(solution, 0);
  }
  return point ?? vec3.ZERO;
}

function rayOf(camera: CalibratedCamera, [x, y]: Vec3, trust = 1): Ray {
  return { from: camera.position, along: rayThrough(camera, x, y), trust };
}

/** The index of the person in another view who is where the chosen one of the first view is. */
export function samePerson(
  chosen: Person,
  first: CalibratedCamera,
  people: readonly Person[],
  other: CalibratedCamera,
): number {
  const missBy = ({ spots }: Person): number =>
    median(
      chosen.spots.map(({ time, middle }) => {
        const twin = minBy(spots, (spot) => Math.abs(spot.time - time)) ?? spots[0];
        const rays = [rayOf(first, middle), rayOf(other, twin.middle)];
        return missOf(rays[0], crossingOf(rays));
      }),
    );
  return minBy(people.keys(), (at) => missBy(people[at])) ?? 0;
}

/** The angles by which a lay figure hangs from this camera. */
function tiltOf({ turn }: CalibratedCamera): { pitch: number; roll: number } {
  const [x, y, z] = quat.rotate(turn, vec3.Y);
  return { pitch: Math.asin(z), roll: Math.atan2(-x, y) };
}

function seenBy(
  camera: CalibratedCamera,
  glimpse: Glimpse,
  inRoom: readonly Vec3[],
  visibility: Float32Array,
): Glimpse {
  const own = inRoom.map((point) => quat.rotate(camera.turn, vec3.sub(point, camera.position)));
  const hips = vec3.lerp(own[BODY_POINTS.hip.left], own[BODY_POINTS.hip.right], 0.5);
  const alongSight = quat.between(vec3.scale(hips, -1), vec3.Z);
  const focal = mean(camera.focal);
  return {
    ...glimpse,
    points: Float32Array.from(
      own.flatMap(([x, y, z]) => [camera.centre[0] - (focal * x) / z, camera.centre[1] + (focal * y) / z, z]),
    ),
    world: Float32Array.from(own.flatMap((point) => quat.rotate(alongSight, vec3.sub(point, hips)))),
    visibility,
  };
}

/** From the ankles to the shoulders along the bones, in the lay figure's metres for each true one. */
function sizeOf(points: readonly Vec3[]): number {
  const { ankle, knee, hip, shoulder } = BODY_POINTS;
  const chain = [ankle, knee, hip, shoulder];
  const lengths = range(3).map((at) =>
    mean(
      (['left', 'right'] as const).map((side) => vec3.distance(points[chain[at][side]], points[chain[at + 1][side]])),
    ),
  );
  return statureOf(USUAL_BUILD) / (lengths[0] + lengths[1] + lengths[2]);
}

/** The videos start together. A frame of the first that no other shows is left out. */
export function triangulate(views: readonly View[]): Triangulated {
  const { camera } = views[0];
  const cursors = views.map(() => 0);
  const frames = views[0].glimpses.flatMap((first) => {
    const shown = views.flatMap((view, at) => {
      while (view.glimpses[cursors[at]]?.time < first.time - SAME_MOMENT) cursors[at]++;
      const near = view.glimpses.slice(cursors[at], cursors[at] + 3);
      const glimpse = minBy(near, ({ time }) => Math.abs(time - first.time));
      return glimpse && Math.abs(glimpse.time - first.time) <= SAME_MOMENT ? [{ camera: view.camera, glimpse }] : [];
    });
    if (shown.length < 2) return [];
    const rays = range(first.visibility.length).map((mark) =>
      shown.map(({ camera, glimpse }) =>
        rayOf(camera, vec3.read(glimpse.points, mark), Math.max(HIDDEN, glimpse.visibility[mark])),
      ),
    );
    const points = rays.map(crossingOf);
    const visibility = Float32Array.from(rays, (own) => own.map(({ trust }) => trust).sort((a, b) => b - a)[1]);
    const miss = mean(JOINT_MARKS.flatMap((mark) => rays[mark].map((ray) => missOf(ray, points[mark]))));
    return [{ points, miss, glimpse: seenBy(camera, first, points, visibility) }];
  });
  if (frames.length === 0)
    throw new InputError('no two of the videos show the person at the same moment; start them together');
  const miss = median(frames.map((frame) => frame.miss));
  if (!(miss < MOST_MISS))
    throw new InputError(
      `the cameras' lines of sight miss each other by ${(100 * miss).toFixed(0)} cm; give the videos in the calibration's order, starting together`,
    );
  const distance = median(
    frames.map(({ glimpse, points }) => -glimpse.points[3 * BODY_POINTS.hip.left + 2] * sizeOf(points)),
  );
  return {
    evidence: {
      glimpses: frames.map(({ glimpse }) => glimpse),
      width: camera.width,
      height: camera.height,
      scale: mean(camera.focal) / distance,
      camera: { ...tiltOf(camera), nearness: 1 / distance },
    },
    miss,
  };
}
