// The motion window at any time of a clip. It needs no earlier frames, so scrubbing shows what playing does.
import * as mat4 from '../../math/mat4.js';
import { range } from '../../math/scalar.js';
import { type Clip, courseAt, movedPose } from '../../model/clip.js';
import { inverseBindMatrices, type Pose, type Skeleton, worldMatrices } from '../../model/skeleton.js';
import type { DynamicsModel } from '../model.js';
import { Binding } from './binding.js';

/** A clip of any kind, on the character's own skeleton. */
export interface Playback extends Pick<Clip, 'duration' | 'loop' | 'travel' | 'turn' | 'rootMotion'> {
  poseAt(time: number): Pose;
}

export class ClipReader {
  readonly binding: Binding;
  private readonly inverseBinds: Float32Array;

  constructor(
    private readonly model: Pick<DynamicsModel, 'template' | 'window'>,
    private readonly skeleton: Skeleton,
  ) {
    this.binding = new Binding(model.template, skeleton.names, worldMatrices(skeleton));
    this.inverseBinds = inverseBindMatrices(skeleton);
  }

  /** For each of the character's bones, from its rest into the room, which is model space. */
  movesOf(pose: Pose): mat4.Mat4[] {
    const worlds = worldMatrices(this.skeleton, pose);
    return this.skeleton.names.map((_, bone) =>
      mat4.multiply(this.binding.toModel, mat4.multiply(mat4.read(worlds, bone), mat4.read(this.inverseBinds, bone))),
    );
  }

  /**
   * The last pose stands where the clip has it, and the others trail behind by its travel and turn. A loop has always
   * been playing. Before any other clip its first pose is held, at the clip's speed.
   */
  windowAt(playback: Playback, time: number): Pose[] {
    const { template, window } = this.model;
    const { duration, loop, rootMotion } = playback;
    const isLoop = loop && duration > 0;
    const course = (at: number): mat4.Mat4 => {
      const { shift } = courseAt(playback, at);
      const { turn } = courseAt(playback, isLoop ? at : Math.max(0, at));
      return mat4.compose(mat4.transformVector(this.binding.toModel, shift), turn);
    };
    const fromNow = rootMotion ? mat4.IDENTITY : mat4.invert(course(time));
    return range(window.past + 1).map((place) => {
      const then = time - (window.past - place) * window.spacing;
      const within = then >= 0 ? then : isLoop ? then - duration * Math.floor(then / duration) : 0;
      const carried = rootMotion ? mat4.multiply(course(then), mat4.invert(course(within))) : course(then);
      const moves = this.movesOf(playback.poseAt(within));
      const pose = this.binding.poseOf((bone) => moves[bone]);
      return movedPose(template.skeleton, pose, mat4.multiply(fromNow, carried));
    });
  }
}
