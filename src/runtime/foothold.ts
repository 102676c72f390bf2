// The ground as one foot meets it: its height and its slope, eased over the edges of stairs.
import { type Object3D, Vector3 } from 'three';
import { clamp, easeShare, lerp } from '../math/scalar.js';
import { type Ground, LEDGE } from './body.js';
import type { Sole } from './legs.js';
import type { Frame } from './locomotion.js';
import { approach, STEP } from './step.js';

/** Metres: of the body, of the leg, and the most that a level may settle in this step. */
interface Sizes {
  height: number;
  length: number;
  most: number;
  isFresh: boolean;
}

/** Body heights a second at which a level follows ground that moves, or a stair. */
export const SETTLING = 0.6;
/** Rise over run of the ramp by which an edge is crossed: by the body, and by a foot. */
const RAMP = { body: 0.7, foot: 2 };
/** The distance over which a slope is measured, as a share of the leg. */
const SLOPE_RUN = 0.15;
/** Seconds for a sole to take a new slope. */
const LAG = 0.03;
/** Seconds: a moving foot starts to climb what it will meet in this time. */
const FORESIGHT = 0.05;

const UP = new Vector3(0, 1, 0);
const [way, point, slope] = [new Vector3(), new Vector3(), new Vector3()];

/** A height that follows the ground's: exactly along a slope, and by a ramp over an edge. */
export class Level {
  private height = 0;
  private readonly place = new Vector3();

  constructor(private readonly ramp = RAMP.body) {}

  distanceTo(x: number, z: number): number {
    return Math.hypot(x - this.place.x, z - this.place.z);
  }

  follow(x: number, z: number, height: number, most: number): number {
    this.height = approach(this.height, height, this.ramp * this.distanceTo(x, z) + most);
    this.place.set(x, 0, z);
    return this.height;
  }
}

/** The gentler of the slopes to either side, and none at a crest: so the edge of a stair is no slope. */
function slopeOf(before: number, here: number, after: number, run: number): number {
  const [behind, beyond] = [here - before, after - here];
  if (behind * beyond <= 0) return 0;
  return Math.sign(beyond) * clamp(Math.min(Math.abs(behind), Math.abs(beyond)) / run, 0, 1);
}

export class Foothold {
  private readonly level = new Level(RAMP.foot);
  private readonly toe = new Vector3();
  /** After the last step and the one before: metres from the clip's floor up to the ground, and the ground's normal. */
  private rise = 0;
  private riseBefore = 0;
  private readonly normal = UP.clone();
  private readonly normalBefore = UP.clone();

  constructor(
    private readonly foot: Object3D,
    private readonly sole: Sole,
    private readonly ground: Ground,
  ) {}

  riseAt(share: number): number {
    return lerp(this.riseBefore, this.rise, share);
  }

  normalAt(share: number, out: Vector3): Vector3 {
    return out.lerpVectors(this.normalBefore, this.normal, share).normalize();
  }

  /** One fixed step. `base` is the point of the clip's floor under the ankle. */
  feel(base: Vector3, { heading, footing }: Frame, { height, length, most, isFresh }: Sizes): void {
    const [ledge, run] = [LEDGE * height, SLOPE_RUN * length];
    const [sin, cos] = [run * Math.sin(heading), run * Math.cos(heading)];
    // Over a drop or against a wall, a foot stays level with the body.
    const heightAt = (x: number, z: number, otherwise = base.y): number => {
      const found = footing > 0 ? this.ground(base.x + x, base.z + z, base.y + ledge) : otherwise;
      return Math.abs(found - base.y) <= ledge ? found : otherwise;
    };
    const here = heightAt(0, 0);
    const forwards = slopeOf(heightAt(-sin, -cos), here, heightAt(sin, cos), run);
    const leftwards = slopeOf(heightAt(-cos, sin), here, heightAt(cos, -sin), run);
    slope.set(leftwards, 0, forwards).applyAxisAngle(UP, heading);

    // The foot stands on the highest of what is under its heel and its toe, and of what they are about to meet.
    point.copy(this.sole[1]).applyMatrix4(this.foot.matrixWorld);
    way.subVectors(point, this.toe).multiplyScalar(isFresh ? 0 : FORESIGHT / STEP);
    this.toe.copy(point);
    let highest = here;
    for (const end of this.sole) {
      point.copy(end).applyMatrix4(this.foot.matrixWorld).sub(base);
      for (let look = 0; look < 2; look++, point.add(way))
        highest = Math.max(highest, heightAt(point.x, point.z, -Infinity) - slope.dot(point));
    }

    const rise = this.level.follow(base.x, base.z, highest, most) - base.y;
    this.riseBefore = isFresh ? rise : this.rise;
    this.rise = rise;
    this.normalBefore.copy(this.normal);
    this.normal.lerp(point.subVectors(UP, slope).normalize(), isFresh ? 1 : easeShare(STEP, LAG)).normalize();
    if (isFresh) this.normalBefore.copy(this.normal);
  }
}
