// What the training of every network has in common.
import { range } from '../math/scalar.js';
import type { Capture } from './capture.js';

/** What Adam needs to go on from where it stopped. It is the same on every device, so a training may move between them. */
export interface TrainerState {
  weights: Float32Array;
  /** The mean gradients of four weights, then their mean squares, and so on. */
  moments: Float32Array;
}

export interface Trainer {
  /** One step of Adam, counted from 0, on a sample that depends only on the seed and `index`. Gives its loss. */
  step(index: number, rate: number): Promise<number>;
  state(): Promise<TrainerState>;
}

export interface FrameOfTake {
  take: number;
  frame: number;
}

export function framesOf({ takes }: Capture, use: 'training' | 'held out'): FrameOfTake[] {
  return takes.flatMap(({ poses, heldOut }, take) =>
    heldOut === (use === 'held out') ? poses.map((_, frame) => ({ take, frame })) : [],
  );
}

export function trainingCameras({ cameras, heldOutCameras }: Capture): number[] {
  return range(cameras.length).filter((camera) => !heldOutCameras.includes(camera));
}

/** A number that stands for each frame's pose and for each camera's place, by which a model knows what it has seen. */
export function marksOf(
  capture: Capture,
  frames: readonly FrameOfTake[],
  cameras: readonly number[],
): Record<'frames' | 'cameras', Float32Array> {
  const markOf = (values: Iterable<number>): number =>
    [...values].reduce((total, value, at) => total + value * Math.sin(at + 1), 0);
  return {
    frames: Float32Array.from(frames, ({ take, frame }) => markOf(capture.takes[take].poses[frame].rotations)),
    cameras: Float32Array.from(cameras, (camera) => markOf(capture.cameras[camera].position)),
  };
}
