// A clip as a scene plays it: a pose in place, and apart from that a way over the floor.
import * as mat4 from '../../math/mat4.js';
import { clamp, minBy, range } from '../../math/scalar.js';
import * as vec3 from '../../math/vec3.js';
import { type Clip, courseAt, movedPose, type Route, sampleKeys, samplePose } from '../../model/clip.js';
import { jointPosition, type Pose, worldMatrices } from '../../model/skeleton.js';
import type { Actor } from './actor.js';
import { type FootShape, footBetween } from './foot.js';
import { NOWHERE, pointFrom, type Spot } from './spot.js';

export interface FootState extends FootShape {
  /** Whether it bears weight. */
  isDown: boolean;
}

export interface Way {
  route: Route;
  /** Whether the clip's own bones make it. */
  isOwn: boolean;
}

const SAMPLES_A_SECOND = 30;
/** A brief clip gets this many samples, and a very long one no more than the most. */
const SAMPLES = { least: 64, most: 3600 };
/** A foot that is down is within this share of its leg of the floor. */
const LOW = 0.03;
/** It also slides by less than a share of the body's own stride, and some lengths of its leg a second. */
const STILL = { ofStride: 0.2, lengths: 0.1 };

/** Its `clock` is seconds of the clip since it began: a loop goes round, and any other clip holds its end. */
export class Move {
  /** Whether it is a cycle that travels, which another such can join in step. */
  readonly isGait: boolean;
  /** The share of the clip at which its first foot comes down. */
  readonly strike: number;
  /** Metres by which it ever takes the body above its height at rest. */
  readonly rise: number;
  /** At even times, with both ends. */
  private readonly feet: FootState[][];

  constructor(
    private readonly actor: Actor,
    readonly clip: Clip,
    private readonly way: Way,
  ) {
    const { skeleton } = actor.rig;
    const count = clamp(Math.ceil(SAMPLES_A_SECOND * clip.duration), SAMPLES.least, SAMPLES.most);
    const topOf = (worlds: Float32Array): number =>
      Math.max(...actor.rig.skinJoints.map((bone) => jointPosition(worlds, bone)[1]));
    let top = -Infinity;
    const shapes = range(count + 1).map((sample) => {
      const pose = this.poseAt((clip.duration * sample) / count);
      const worlds = worldMatrices(skeleton, pose);
      top = Math.max(top, topOf(worlds));
      return actor.feetIn(pose, worlds);
    });
    this.feet = shapes.map((feet, sample) =>
      feet.map((shape, foot) => {
        const first = Math.min(sample, count - 1);
        const [from, to] = [first, first + 1].map((at) => ({
          ...shapes[at][foot],
          clock: (clip.duration * at) / count,
        }));
        return { ...shape, isDown: this.isPlanted(actor.legs[foot].length, from, to) };
      }),
    );
    this.rise = Math.max(0, top - topOf(worldMatrices(skeleton)));
    this.isGait = clip.loop && clip.duration > 0 && (way.route.travel?.speed ?? 0) > 0;
    // A foot is farthest ahead as it lands, which holds whether or not a clip's feet quite reach the floor.
    const ahead = way.route.travel?.direction ?? vec3.Z;
    const reachAt = (sample: number): number => vec3.dot(this.feet[sample][0]?.ankle ?? vec3.ZERO, ahead);
    this.strike = (minBy(range(count), (sample) => -reachAt(sample)) ?? 0) / count;
  }

  timeAt(clock: number): number {
    const { duration, loop } = this.clip;
    return loop && clock > duration && duration > 0 ? clock % duration : Math.min(clock, duration);
  }

  poseAt(clock: number): Pose {
    const [{ skeleton }, time] = [this.actor.rig, this.timeAt(clock)];
    const pose = samplePose(skeleton, this.clip, time);
    if (!this.way.isOwn) return pose;
    const { shift, turn } = courseAt(this.way.route, time);
    return movedPose(skeleton, pose, mat4.invert(mat4.compose(shift, turn)));
  }

  /** The weights of each part's morphs. */
  morphsAt(clock: number): number[][] {
    const weights = this.actor.restingMorphs.slice();
    for (const track of this.clip.morphTracks) weights[track.part] = sampleKeys(track, this.timeAt(clock));
    return weights;
  }

  /** Whether all of its feet are down. */
  standsAt(clock: number): boolean {
    return this.feet[Math.floor(this.sampleAt(clock))].every(({ isDown }) => isDown);
  }

  footAt(foot: number, clock: number): FootState {
    const place = this.sampleAt(clock);
    const sample = Math.min(Math.floor(place), this.feet.length - 2);
    const [from, to, share] = [this.feet[sample][foot], this.feet[sample + 1][foot], place - sample];
    const { hip, ankle, heel, toe, lift } = footBetween(from, to, share);
    return { hip, ankle, heel, toe, lift, isDown: from.isDown };
  }

  /** How far it carries the body in a short while, as the body saw it at the start. */
  stride(from: number, to: number): Spot {
    const { travel, turn = 0, duration } = this.way.route;
    if (!(duration > 0)) return NOWHERE;
    const seconds = this.clip.loop ? to - from : this.timeAt(to) - this.timeAt(from);
    const shift = travel ? vec3.scale(travel.direction, travel.speed * seconds) : vec3.ZERO;
    return {
      position: vec3.yawed(shift, (-turn * this.timeAt(from)) / duration),
      heading: (turn * seconds) / duration,
    };
  }

  private sampleAt(clock: number): number {
    const { duration } = this.clip;
    return duration && (this.feet.length - 1) * (this.timeAt(clock) / duration);
  }

  /** Whether a foot is low, and its heel or its toe is still. Height alone would not do: a walk barely clears the floor. */
  private isPlanted(length: number, from: FootShape & { clock: number }, to: FootShape & { clock: number }): boolean {
    const stride = this.stride(from.clock, to.clock);
    const slides = (['heel', 'toe'] as const).map((end) =>
      vec3.length(vec3.reject(vec3.sub(pointFrom(stride, to[end]), from[end]), vec3.Y)),
    );
    const allowed = STILL.ofStride * vec3.length(stride.position) + STILL.lengths * length * (to.clock - from.clock);
    return Math.max(from.lift, to.lift) < LOW * length && Math.min(...slides) <= allowed;
  }
}
