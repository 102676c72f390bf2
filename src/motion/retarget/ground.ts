// Where a performer meets the floor. Lengths are in leg lengths.
import * as quat from '../../math/quat.js';
import { median, minBy, quantile, range } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { bySide, type Limb, limbOf, SIDES, type Side } from '../../model/body.js';
import { NO_BONE } from '../../model/skeleton.js';
import type { Performer } from './performer.js';
import { hipsOf, type Sighting, shifted } from './sighting.js';

/** A person's sole from the ankle, for a skeleton that does not show it. */
const SOLE = { heel: -0.04, ball: 0.15 };
/** How far the joints of a hand or trunk lie above a floor that it rests on. */
export const THICKNESS = 0.05;
/** A body is on the floor for at least this share of a capture. */
const FLOOR_SHARE = 0.15;
/**
 * A gait is on a treadmill if its feet come within `floor` of the floor, and those within `height` of their lowest go
 * back faster than `speed` with little `scatter`, while the body drifts by little. The last two are shares of that speed.
 */
const TREADMILL = { floor: 0.08, height: 0.03, speed: 0.15, scatter: 0.6, drift: 0.18 };
/** Hips that range less than this were given no travel at all. */
const PINNED = 1e-3;

/** A ball that a foot rolls on, from its ankle in the stance. */
interface SolePoint {
  offset: Vec3;
  radius: number;
}

export class Ground {
  private readonly soles: Record<Side, SolePoint[]>;

  constructor(readonly performer: Performer) {
    this.soles = bySide((side) => {
      const { end, toe } = limbOf(performer.body, 'leg', side);
      const { ankleHeight, poser } = performer;
      const flat = performer.soles[side];
      const under = (ahead: number): SolePoint => ({ offset: quat.rotate(flat, [0, -ankleHeight, ahead]), radius: 0 });
      if (toe === NO_BONE) return [under(SOLE.heel), under(SOLE.ball)];
      const offset = vec3.sub(poser.rest.joints[toe], poser.rest.joints[end]);
      return [under(SOLE.heel), { offset, radius: ankleHeight + quat.rotate(quat.invert(flat), offset)[1] }];
    });
  }

  /** The points of a hand or foot that can bear weight. */
  pointsOf({ joints, turns }: Sighting, { kind, side, end }: Limb): Vec3[] {
    if (kind === 'arm') return [vec3.addScaled(joints[end], vec3.Y, -THICKNESS)];
    return this.soles[side].map(({ offset, radius }) =>
      vec3.addScaled(vec3.add(joints[end], quat.rotate(turns[end], offset)), vec3.Y, -radius),
    );
  }

  private solePoints(frame: Sighting): Vec3[] {
    return SIDES.flatMap((side) => this.pointsOf(frame, limbOf(this.performer.body, 'leg', side)));
  }

  lowestOf(frame: Sighting): number {
    const { head, limbs } = this.performer.body;
    const joints = [head, ...limbs.flatMap(({ upper, lower, end }) => [upper, lower, end])];
    return Math.min(
      ...this.solePoints(frame).map(([, y]) => y),
      ...joints.map((bone) => frame.joints[bone][1] - Math.min(THICKNESS, this.performer.ankleHeight)),
    );
  }

  /** The height of the floor under some frames, and whether the body stays above it, as a swimmer does not. */
  floorOf(frames: readonly Sighting[]): { height: number; isSolid: boolean } {
    if (!this.performer.isStaged)
      return {
        height: quantile(
          frames.map((frame) => this.lowestOf(frame)),
          FLOOR_SHARE,
        ),
        isSolid: true,
      };
    const { joints } = this.performer.poser.rest;
    const stage = this.lowestOf({ joints, turns: joints.map(() => quat.IDENTITY) });
    const soles = frames.map((frame) => Math.min(...this.solePoints(frame).map(([, y]) => y)));
    return { height: stage, isSolid: median(soles) > stage - THICKNESS };
  }

  /** From each frame to the next, where the lowest point of the feet is and how it moves. */
  private footfalls(frames: readonly Sighting[]): { height: number; move: Vec3 }[] {
    const points = frames.map((frame) => this.solePoints(frame));
    return points.slice(1).map((after, key) => {
      const before = points[key];
      const lowest = minBy(range(after.length), (at) => before[at][1] + after[at][1]) ?? 0;
      return { height: after[lowest][1], move: vec3.sub(after[lowest], before[lowest]) };
    });
  }

  /** The velocity that a gait on the spot stands for. Undefined for any other motion. */
  treadmillOf(frames: readonly Sighting[], step: number): Vec3 | undefined {
    const falls = this.footfalls(frames);
    const lowest = quantile(
      falls.map(({ height }) => height),
      FLOOR_SHARE,
    );
    if (!(Math.abs(lowest) < TREADMILL.floor)) return undefined;
    const velocities = falls
      .filter(({ height }) => height < lowest + TREADMILL.height)
      .map(({ move }) => vec3.scale(vec3.level(move), -1 / step));
    const usual = vec3.level(vec3.median(velocities));
    const speed = vec3.length(usual);
    const scatter = median(velocities.map((velocity) => vec3.distance(velocity, usual)));
    const [from, to] = [frames[0], frames[frames.length - 1]].map((frame) => hipsOf(frame, this.performer.body));
    const stays = vec3.distance(from, to) < TREADMILL.drift * speed * step * falls.length;
    return speed > TREADMILL.speed && scatter < TREADMILL.scatter * speed && stays ? usual : undefined;
  }

  /** Whether the hips never move at all, as in motion from a video that was saved without its travel. */
  isPinned(frames: readonly Sighting[]): boolean {
    const { pelvis } = this.performer.body;
    const stays = frames.every(({ joints }) => vec3.distance(joints[pelvis], frames[0].joints[pelvis]) < PINNED);
    return stays && !this.performer.isStaged && this.footfalls(frames).some(({ move }) => vec3.length(move) > PINNED);
  }

  /** Carries a pinned body so that its lowest foot stands still on the floor. */
  carriedByFeet(frames: readonly Sighting[]): Sighting[] {
    const falls = this.footfalls(frames);
    let travel = vec3.ZERO;
    return frames.map((frame, key) => {
      if (key > 0) travel = vec3.sub(travel, vec3.level(falls[key - 1].move));
      return shifted(frame, vec3.addScaled(travel, vec3.Y, -this.lowestOf(frame)));
    });
  }
}
