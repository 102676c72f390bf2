// How a clip's feet meet the ground.
import { boundsOf, extentOf } from '../math/bounds.js';
import * as quat from '../math/quat.js';
import { median, minBy, range, sum } from '../math/scalar.js';
import type { Vec3 } from '../math/vec3.js';
import * as vec3 from '../math/vec3.js';
import { type Clip, type Course, courseAt, type Route, samplePose } from '../model/clip.js';
import { type Skinner, skinnerOfSome } from '../model/skinning.js';
import { evenTimes } from './frames.js';
import type { ClipAudit, FootReport, Ground, Reading } from './report.js';
import { type Subject, verticesIn } from './subject.js';

/** A foot from one frame to the next: where the vertex that was lowest in the first is in both. */
interface Step {
  time: number;
  from: Vec3;
  to: Vec3;
  planted: boolean;
}

interface Trail {
  region: string;
  steps: Step[];
  /** One fixed vertex of the sole in every frame, packed xyz. */
  path: number[];
}

export interface Footwork extends Pick<ClipAudit, 'ground' | 'feet' | 'motion'> {
  /** Where the clip itself takes the body. */
  ownCourse(time: number): Course;
  /** The body's way over the ground, whether the clip makes it or a game must. */
  route: Route;
  /** Whether the body stays where it is, neither travelling nor turning. */
  stands: boolean;
}

/** Feet are followed between the keys too, as a game shows them. */
const FRAMES_A_SECOND = 60;
const LEAST_STEPS = 8;
/** Metres, for the reference body. A foot is planted within this of the floor (CharForge, section 5.5). */
export const CONTACT_BAND = 0.004;
/** A body whose feet stay higher than this is flying or swimming. */
const FLYING_HEIGHT = 0.1;
/** A body that ends this far from where it began has travelled. */
const LEAST_TRAVEL = 0.25;
/** Metres a second. Planted feet that go slower than this are shuffling, not walking. */
const LEAST_GAIT_SPEED = 0.1;
/** Planted feet whose velocities differ by more than this share of their median do not ride on one ground. */
const MOST_SCATTER = 0.5;
/** In a file that states no speed, only its name shows that a clip with still feet was meant to travel. */
const GAIT_NAME = /(?<![a-z])(walk|jog|run|sprint|strafe|trot|canter|gallop)(ing|ning|ging|ting)?(?![a-z])/i;

function lowestOf(positions: Float32Array, first: number, end: number): number {
  let lowest = first;
  for (let vertex = first; vertex < end; vertex++)
    if (positions[3 * vertex + 1] < positions[3 * lowest + 1]) lowest = vertex;
  return lowest;
}

function routeOf(velocity: Vec3, duration: number): Route {
  return { duration, travel: { speed: vec3.length(velocity), direction: vec3.normalize(velocity) } };
}

/** How far a planted foot slides over the ground in each step, while a game carries the body along a route. */
function slidesOf({ steps }: Trail, carried: Route, seconds: number): Vec3[] {
  const placed = (point: Vec3, time: number): Vec3 => {
    const { shift, turn } = courseAt(carried, time);
    return vec3.add(quat.rotate(turn, point), shift);
  };
  return steps.map(({ time, from, to, planted }) =>
    planted ? vec3.level(vec3.sub(placed(to, time + seconds), placed(from, time))) : vec3.ZERO,
  );
}

/** The farthest that a foot gets from where it was put down. */
function longestSlide({ region, steps }: Trail, slides: Vec3[], seconds: number): Reading {
  let worst: Reading = { value: 0 };
  let offset = vec3.ZERO;
  steps.forEach(({ planted, time }, at) => {
    offset = planted ? vec3.add(offset, slides[at]) : vec3.ZERO;
    if (vec3.length(offset) > worst.value) worst = { value: vec3.length(offset), time: time + seconds, region };
  });
  return worst;
}

function lowestPoint({ region, steps }: Trail, floor: number): Reading {
  const { time, from } = minBy(steps, (step) => step.from[1]) ?? steps[0];
  return { value: Math.max(0, from[1] - floor), time, region };
}

/** How far a foot ranges over the floor, once the body's own travel is taken out. */
function strideOf({ region, path }: Trail, own: Route, seconds: number): Reading {
  const inPlace = range(path.length / 3).flatMap((frame) => {
    const { shift, turn } = courseAt(own, frame * seconds);
    return quat.rotate(quat.invert(turn), vec3.sub(vec3.read(path, frame), shift));
  });
  return { value: vec3.length(vec3.level(extentOf(boundsOf(inPlace)))), time: 0, region };
}

const largest = (readings: Reading[]): Reading | undefined => minBy(readings, ({ value }) => -value);

export class FootMeter {
  private readonly skinner: Skinner;
  /** Each foot's run of the skinner's vertices. */
  private readonly feet: { region: string; first: number; end: number }[];

  constructor(private readonly subject: Subject) {
    const own = subject.regions.feet.map((foot) => verticesIn(subject, [foot]));
    this.skinner = skinnerOfSome(subject.surface, subject.rig, own.flat());
    this.feet = subject.regions.feet.map((foot, at) => {
      const first = sum(own.slice(0, at).map(({ length }) => length));
      return { region: subject.regions.names[foot], first, end: first + own[at].length };
    });
  }

  /** `drift` is how far the body's centre of mass ends from where it began. */
  measure(clip: Clip, drift: Vec3): Footwork {
    const { scale, floor = 0 } = this.subject;
    const stepCount = Math.max(LEAST_STEPS, Math.round(clip.duration * FRAMES_A_SECOND));
    const seconds = clip.duration / stepCount;
    const trails = seconds > 0 ? this.follow(clip, stepCount) : [];
    const { source, route, isOwn } = this.routeOf(clip, drift, trails, seconds);
    const still: Route = { duration: clip.duration };
    const [own, carried] = isOwn ? [route, still] : [still, route];
    const speed = route.travel?.speed ?? 0;

    const slides = trails.map((trail) => slidesOf(trail, carried, seconds));
    const feet = trails.map(({ region, steps }, foot): FootReport => {
      const planted = steps.filter((step) => step.planted).length;
      const slipSpeed = planted && sum(slides[foot].map(vec3.length)) / (planted * seconds);
      return { region, contact: planted / stepCount, slipSpeed };
    });
    const longest = trails.map((trail, foot) => longestSlide(trail, slides[foot], seconds));
    const heights = trails.map((trail) => lowestPoint(trail, floor));
    const walks = heights.some(({ value }) => value < FLYING_HEIGHT * scale);
    // A clip that ends elsewhere without looping, such as a fall, has no steady speed to take a share of.
    const steady = speed > 0 && (source !== 'root' || clip.loop || GAIT_NAME.test(clip.name));
    const isGait = walks && (GAIT_NAME.test(clip.name) || (steady && (clip.loop || source === 'stated')));
    const strides = trails.map((trail) => strideOf(trail, own, seconds));
    const motion = {
      ...(steady && walks
        ? { slip: largest(longest.map((reading, foot) => ({ ...reading, value: feet[foot].slipSpeed / speed }))) }
        : { slide: largest(longest) }),
      ...(isGait && {
        hover: largest(heights.filter(({ value }) => value < FLYING_HEIGHT * scale)),
        stride: minBy(strides, ({ value }) => value),
      }),
    };
    const stands = speed === 0 && !route.turn && !isGait;
    return { ground: { source, speed }, feet, motion, stands, route, ownCourse: (time) => courseAt(own, time) };
  }

  private follow(clip: Clip, stepCount: number): Trail[] {
    const { rig, scale, floor = 0 } = this.subject;
    const trails = this.feet.map(({ region }): Trail => ({ region, steps: [], path: [] }));
    const { positions: rest } = this.skinner.deform(rig.skeleton.rest);
    const soles = this.feet.map(({ first, end }) => lowestOf(rest, first, end));
    const lowest: { vertex: number; point: Vec3; time: number }[] = [];
    for (const time of evenTimes(clip, stepCount)) {
      const { positions } = this.skinner.deform(samplePose(rig.skeleton, clip, time));
      this.feet.forEach(({ first, end }, foot) => {
        const before = lowest[foot];
        if (before) {
          const [from, to] = [before.point, vec3.read(positions, before.vertex)];
          const planted = Math.max(from[1], to[1]) <= floor + CONTACT_BAND * scale;
          trails[foot].steps.push({ time: before.time, from, to, planted });
        }
        const vertex = lowestOf(positions, first, end);
        lowest[foot] = { vertex, point: vec3.read(positions, vertex), time };
        trails[foot].path.push(...vec3.read(positions, soles[foot]));
      });
    }
    return trails;
  }

  /** The body's way over the ground, and whether the clip itself makes it. */
  private routeOf(
    clip: Clip,
    drift: Vec3,
    trails: Trail[],
    seconds: number,
  ): { source: Ground['source']; route: Route; isOwn: boolean } {
    const { scale } = this.subject;
    const { duration } = clip;
    if (clip.travel || clip.turn) return { source: 'stated', route: clip, isOwn: clip.rootMotion ?? false };
    if (vec3.length(vec3.level(drift)) > LEAST_TRAVEL * scale)
      return { source: 'root', route: routeOf(vec3.scale(vec3.level(drift), 1 / duration), duration), isOwn: true };

    const planted = trails.flatMap(({ steps }) => steps.filter((step) => step.planted));
    const everyFootLifts = trails.every(({ steps }) => steps.some((step) => !step.planted));
    if (planted.length && everyFootLifts) {
      const velocities = planted.map(({ from, to }) => vec3.scale(vec3.level(vec3.sub(from, to)), 1 / seconds));
      const usual = vec3.level(vec3.median(velocities));
      const speed = vec3.length(usual);
      const scatter = median(velocities.map((velocity) => vec3.distance(velocity, usual)));
      if (speed > LEAST_GAIT_SPEED * scale && (scatter < MOST_SCATTER * speed || GAIT_NAME.test(clip.name)))
        return { source: 'feet', route: routeOf(usual, duration), isOwn: false };
    }
    return { source: 'none', route: { duration }, isOwn: false };
  }
}
