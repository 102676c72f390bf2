// Breaks in a clip's motion: a frame that jumps out and back, and a loop that does not close.
import * as mat4 from '../math/mat4.js';
import { range } from '../math/scalar.js';
import type { Vec3 } from '../math/vec3.js';
import * as vec3 from '../math/vec3.js';
import { type Clip, type Course, samplePose } from '../model/clip.js';
import { vertexCount } from '../model/mesh.js';
import { ownerOf } from '../model/skin.js';
import { type Skinner, skinnerOfSome } from '../model/skinning.js';
import { keyRateTimes } from './frames.js';
import type { Reading } from './report.js';
import { regionOfVertex, type Subject } from './subject.js';

/**
 * A spike's neighbours accelerate against it by half as much as it does, and those of a foot strike or a bounce by
 * next to nothing. This is midway.
 */
const REVERSAL = 0.25;
/** A spike smaller than this share of the way that the point goes in a frame is lost in its motion. */
const MASKED = 0.5;
/** Metres, for the reference body: the rounding of 32-bit positions. */
const NOISE = 1e-5;

/** The vertices of each bone's skin that lie farthest in 26 directions. The fastest is always an outer one. */
export function outerVertices({ surface, rig }: Subject): number[] {
  const { positions } = surface;
  const outer = new Set<number>();
  for (const neighbour of range(27).filter((at) => at !== 13)) {
    const [x, y, z] = [1, 3, 9].map((step) => (Math.floor(neighbour / step) % 3) - 1);
    const reaches = new Float64Array(rig.skeleton.names.length).fill(-Infinity);
    const farthest: number[] = [];
    for (let vertex = 0; vertex < vertexCount(surface); vertex++) {
      const bone = ownerOf(rig.skin, vertex);
      const reach = x * positions[3 * vertex] + y * positions[3 * vertex + 1] + z * positions[3 * vertex + 2];
      if (reach <= reaches[bone]) continue;
      reaches[bone] = reach;
      farthest[bone] = vertex;
    }
    for (const vertex of farthest) if (vertex !== undefined) outer.add(vertex);
  }
  return [...outer];
}

/** How far the middle of five evenly timed points is from the cubic through the others, if it is a spike; else 0. */
function spikeOf([a, b, c, d, e]: Float32Array[], first: number): number {
  let squared = 0;
  let withBefore = 0;
  let withAfter = 0;
  let residual = 0;
  let travel = 0;
  for (let at = first; at < first + 3; at++) {
    const before = a[at] - 2 * b[at] + c[at];
    const middle = b[at] - 2 * c[at] + d[at];
    const after = c[at] - 2 * d[at] + e[at];
    squared += middle * middle;
    withBefore += middle * before;
    withAfter += middle * after;
    residual += ((before - 2 * middle + after) / 6) ** 2;
    travel += ((b[at] - a[at]) ** 2 + (e[at] - d[at]) ** 2) / 2;
  }
  const reverses = Math.max(withBefore, withAfter) < -REVERSAL * squared;
  return reverses && residual > MASKED ** 2 * travel ? Math.sqrt(residual) : 0;
}

export class ContinuityMeter {
  private readonly vertices: number[];
  private readonly skinner: Skinner;

  constructor(private readonly subject: Subject) {
    this.vertices = outerVertices(subject);
    this.skinner = skinnerOfSome(subject.surface, subject.rig, this.vertices);
  }

  /** `ownCourse` is where the clip itself has taken the body by a time, which is undone first. */
  measure(clip: Clip, ownCourse: (time: number) => Course): { pop: Reading; seam?: Reading } {
    const times = keyRateTimes(clip);
    const frames = times.map((time) => {
      const { shift, turn } = ownCourse(time);
      const { positions } = this.skinner.deform(samplePose(this.subject.rig.skeleton, clip, time));
      return mat4.transformAll(mat4.invert(mat4.compose(shift, turn)), positions);
    });
    const [first, last] = [frames[0], frames[frames.length - 1]];
    const gapOf = (probe: number): Vec3 => vec3.sub(vec3.read(last, probe), vec3.read(first, probe));
    return {
      pop: this.worstPop(frames, times, clip.loop),
      seam: clip.loop ? this.worstOf((probe) => vec3.length(gapOf(probe)), clip.duration) : undefined,
    };
  }

  private worstPop(frames: Float32Array[], times: number[], loop: boolean): Reading {
    const last = frames.length - 1;
    const frameAt = (step: number): Float32Array => {
      if (step >= 0 && step <= last) return frames[step];
      if (!loop || last === 0) return frames[step < 0 ? 0 : last];
      // Each lap starts where the one before ended, so that a seam is not counted again as a pop.
      const laps = Math.floor(step / last);
      return frames[step - laps * last].map((value, at) => value + laps * (frames[last][at] - frames[0][at]));
    };
    return times
      .map((time, frame) => {
        const five = range(5).map((offset) => frameAt(frame + offset - 2));
        return this.worstOf((probe) => spikeOf(five, 3 * probe), time);
      })
      .reduce((worst, reading) => (reading.value > worst.value ? reading : worst));
  }

  private worstOf(sizeOf: (probe: number) => number, time: number): Reading {
    const { subject, vertices } = this;
    const values = vertices.map((_, probe) => sizeOf(probe));
    const value = values.reduce((most, each) => Math.max(most, each), 0);
    if (value < NOISE * subject.scale) return { value: 0 };
    return { value, time, region: subject.regions.names[regionOfVertex(subject, vertices[values.indexOf(value)])] };
  }
}
