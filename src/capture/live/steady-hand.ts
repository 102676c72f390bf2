import type { OneEuroSettings } from '../../math/one-euro.js';
import { DEGREE } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import type { Side } from '../../model/body.js';
import { palmOf } from '../../vision/hand-landmarks.js';
import { type HandPose, handPoseOf } from '../hand-pose.js';
import { SteadyPoint } from './points.js';

/** In metres. */
const SETTINGS: OneEuroSettings = { cutoff: 0.7, gain: 40, slack: 0.003 };
/** Seen from its edge, a hand is now and then read with its palm the wrong way. Such a turn must last to be believed. */
const FLIP = { angle: 120 * DEGREE, seconds: 0.8 };

/** A hand's landmarks, filtered, as its pose. */
export class SteadyHand {
  private readonly filters: SteadyPoint[] = [];
  private believed?: readonly Vec3[];
  private flippedFor = 0;

  constructor(private readonly side: Side) {}

  next(world: readonly Vec3[], seconds: number): HandPose {
    const { side, filters, believed = world } = this;
    const isFlipped = vec3.angle(palmOf(world, side), palmOf(believed, side)) > FLIP.angle;
    this.flippedFor = isFlipped ? this.flippedFor + seconds : 0;
    this.believed = isFlipped && this.flippedFor < FLIP.seconds ? believed : world;
    const steady = this.believed.map((point, at) => {
      filters[at] ??= new SteadyPoint(SETTINGS);
      return filters[at].next(point, seconds);
    });
    return handPoseOf(steady, side);
  }
}
