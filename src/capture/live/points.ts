// A body's landmarks, steadied, and which of them can be believed.
import { OneEuro, type OneEuroSettings } from '../../math/one-euro.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import type { Side } from '../../model/body.js';
import type { Observation } from '../../vision/tracker.js';

/** In metres. */
const SETTINGS: OneEuroSettings = { cutoff: 0.5, gain: 10, slack: 0.01 };
/** One camera tells depth about this many times worse than place, so depth is filtered as if it were that much less. */
const DEPTH_NOISE = 2;
/** A point comes into sight above the first visibility, and leaves it below the second. */
const VISIBLE = { from: 0.65, until: 0.4 };
/** As a share of the picture: how far past its edge a point that is in sight may go. */
const EDGE = 0.03;

/** A point that is filtered, in a space whose Z is depth. */
export class SteadyPoint {
  private readonly filter: OneEuro;

  constructor(settings: OneEuroSettings) {
    this.filter = new OneEuro(settings);
  }

  next([x, y, z]: Vec3, seconds: number): Vec3 {
    const steady = this.filter.next([x, y, z / DEPTH_NOISE], seconds);
    return [steady[0], steady[1], steady[2] * DEPTH_NOISE];
  }
}

export class BodyPoints {
  /** As `BodyLandmarks.world`. */
  world: Vec3[] = [];
  isInPicture: boolean[] = [];
  isSeen: boolean[] = [];
  private readonly filters: SteadyPoint[] = [];

  update({ body, width, height }: Observation, seconds: number): void {
    if (!body?.world.every(([x, y, z]) => Number.isFinite(x + y + z))) {
      [this.isSeen, this.isInPicture] = [[], []];
      return;
    }
    this.world = body.world.map((point, at) => {
      this.filters[at] ??= new SteadyPoint(SETTINGS);
      return this.filters[at].next(point, seconds);
    });
    this.isInPicture = body.points.map(([x, y], at) => {
      const reach = 0.5 + (this.isSeen[at] ? EDGE : 0);
      return Math.abs(x / width - 0.5) < reach && Math.abs(y / height - 0.5) < reach;
    });
    this.isSeen = body.visibility.map(
      (visibility, at) => this.isInPicture[at] && visibility > (this.isSeen[at] ? VISIBLE.until : VISIBLE.from),
    );
  }

  areSeen(...pairs: Record<Side, number>[]): boolean {
    return pairs.every(({ left, right }) => this.isSeen[left] && this.isSeen[right]);
  }

  middle({ left, right }: Record<Side, number>): Vec3 {
    return vec3.lerp(this.world[left], this.world[right], 0.5);
  }

  /** From the right point of a pair to the left. */
  across({ left, right }: Record<Side, number>): Vec3 {
    return vec3.sub(this.world[left], this.world[right]);
  }
}
