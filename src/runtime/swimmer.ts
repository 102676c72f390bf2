// A body that lives in water: a fish, a whale or a jellyfish.
import { clamp } from '../math/scalar.js';
import * as vec3 from '../math/vec3.js';
import type { Body, Handling, Intent } from './body.js';
import { type Goals, over, Play } from './mix.js';
import type { Stride } from './stride.js';
import { Turns } from './turns.js';
import { handlingOf } from './walker.js';

/** The most of a turning clip that is blended in, to bend the body into a turn. */
const BEND = 0.8;

export class Swimmer {
  private readonly handling: Handling;
  private readonly turns: Turns;
  readonly idle?: Play;
  /** To the left and to the right. */
  private readonly bends: (Play | undefined)[];

  constructor(
    private readonly body: Body,
    private readonly stride: Stride,
  ) {
    this.handling = handlingOf(body, stride);
    this.turns = new Turns(body);
    this.idle = body.loop('idle');
    this.bends = ['turn_left', 'turn_right'].map((name) => {
      const clip = body.clip(name);
      return clip && new Play(clip, 0, 0);
    });
  }

  step({ velocity, facing, physics }: Intent): Goals {
    const { body, stride, handling } = this;
    const wanted = vec3.capped(physics?.velocity ?? velocity, stride.ahead.top);
    if (facing !== undefined && stride.share === 0) this.turns.step(facing, handling.turnRate);
    else this.turns.stop();
    body.steer(wanted, handling);
    body.move(body.drive, physics);
    const gaits = stride.goals(0, vec3.length(body.velocity), this.idle);
    // A jellyfish's clip goes upwards.
    const ownSlope = Math.asin(stride.ahead.rungs[0]?.play.clip.direction?.[1] ?? 0);
    body.tiltTowards(stride.share * (Math.atan2(body.velocity[1], body.speed) - ownSlope), 0);
    for (const bend of this.bends) if (bend) bend.time = stride.clock * bend.clip.duration;
    const turning = clamp(body.turning / handling.turnRate, -1, 1);
    return this.turns.over(over(gaits, this.bends[turning > 0 ? 0 : 1], BEND * stride.share * Math.abs(turning)));
  }
}
