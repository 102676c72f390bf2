// The motion window of a body that is moved frame by frame, at any rate.

import { range } from '../../math/scalar.js';
import * as vec3 from '../../math/vec3.js';
import { blendPoses, jointPosition, type Pose, worldMatrices } from '../../model/skeleton.js';
import type { DynamicsModel } from '../model.js';
import { sizeOf } from './binding.js';

/** In body sizes: a pelvis that goes further in one frame than a leap and this speed allow has been teleported. */
const TELEPORT = { leap: 0.5, speed: 12 };

export class MotionHistory {
  /** Oldest first. Times are seconds. */
  private frames: { time: number; pose: Pose; pelvis: vec3.Vec3 }[] = [];
  private readonly size: number;

  constructor(private readonly model: Pick<DynamicsModel, 'template' | 'window'>) {
    this.size = sizeOf(model.template);
  }

  /** The next pose is then taken to have been held. */
  reset(): void {
    this.frames = [];
  }

  /** The window that ends in a pose, which is reached `seconds` after the last. */
  advance(seconds: number, pose: Pose): Pose[] {
    const { template, window } = this.model;
    const pelvis = jointPosition(worldMatrices(template.skeleton, pose), template.pelvis);
    const last = this.frames.at(-1);
    if (last && vec3.distance(last.pelvis, pelvis) > this.size * (TELEPORT.leap + TELEPORT.speed * seconds))
      this.reset();
    const time = (last?.time ?? 0) + seconds;
    if (time === last?.time) this.frames.pop();
    this.frames.push({ time, pose, pelvis });
    while (this.frames[1]?.time <= time - window.past * window.spacing) this.frames.shift();
    return range(window.past + 1).map((place) => this.poseAt(time - (window.past - place) * window.spacing));
  }

  private poseAt(time: number): Pose {
    const next = this.frames.findIndex((frame) => frame.time >= time);
    const [before, after] = [this.frames[next - 1], this.frames[next]];
    if (!before || after.time === time) return after.pose;
    return blendPoses(before.pose, after.pose, (time - before.time) / (after.time - before.time));
  }
}
