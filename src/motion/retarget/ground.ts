// Where a performer meets the floor. Lengths are in leg lengths.
import * as quat from '../../math/quat.js';
import { median, minBy, quantile, range, runsWhere } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { type Limb, limbOf, SIDES, type Side } from '../../model/body.js';
import { bySide } from '../../model/poser.js';
import { NO_BONE } from '../../model/skeleton.js';
import type { Performer } from './performer.js';
import { hipsOf, level, type Sighting, shifted } from './sighting.js';

/** For each frame, whether each hand and foot rests on the floor. */
export interface Contacts extends Record<Limb['kind'], Record<Side, boolean[]>> {
  /** Whether the body is up on its feet alone. */
  standing: boolean[];
  /** Whether all of it is off the floor. */
  airborne: boolean[];
}

/** A person's sole from the ankle, for a skeleton that does not show it. */
const SOLE = { heel: -0.04, ball: 0.15 };
/** How far the joints of a hand or trunk lie above a floor that it rests on. */
const THICKNESS = 0.05;
/** A body is on the floor for at least this share of a capture. */
const FLOOR_SHARE = 0.15;
/** A planted hand or foot is lower than the first, and no higher above its twin than the second. Floors are uneven. */
const CONTACT_HEIGHT = 0.08;
const ABOVE_TWIN = 0.045;
/** And slower, in leg lengths a second, than this and this share of the body's own speed. */
const CONTACT_SPEED = 0.3;
const SPEED_SHARE = 0.18;
/** An animator's foot keeps to the ground less truly than a person's: it may be this much further out at a walk. */
const STAGED_SLACK = { share: 0.35, most: 0.5 };
/** A foot that stays low and comes down again within this of where it was has only been jogged by noise. */
const NO_STEP = 0.04;
/** Feet that go back faster than this under a body that stays are on a treadmill, if they scatter by under this share. */
const TREADMILL = { speed: 0.15, scatter: 0.6, height: 0.03 };
/** The head of one who stands, however bent, is higher than this. */
const LEAST_STANDING = 0.5;
/** Hips that range less than this were given no travel at all. */
const PINNED = 1e-3;

/** A ball that a foot rolls on, from its ankle in the stance. */
interface SolePoint {
  offset: Vec3;
  radius: number;
}

export class Ground {
  private readonly soles: Record<Side, SolePoint[]>;

  constructor(private readonly performer: Performer) {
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
  private pointsOf({ joints, turns }: Sighting, { kind, side, end }: Limb): Vec3[] {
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
    if (!(Math.abs(lowest) < CONTACT_HEIGHT)) return undefined;
    const velocities = falls
      .filter(({ height }) => height < lowest + TREADMILL.height)
      .map(({ move }) => vec3.scale(level(move), -1 / step));
    const [x, z] = [0, 2].map((axis) => median(velocities.map((velocity) => velocity[axis])));
    const [usual, speed]: [Vec3, number] = [[x, 0, z], Math.hypot(x, z)];
    const scatter = median(velocities.map((velocity) => vec3.distance(velocity, usual)));
    const [from, to] = [frames[0], frames[frames.length - 1]].map((frame) => hipsOf(frame, this.performer.body));
    const stays = vec3.distance(from, to) < SPEED_SHARE * speed * step * falls.length;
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
      if (key > 0) travel = vec3.sub(travel, level(falls[key - 1].move));
      return shifted(frame, vec3.addScaled(travel, vec3.Y, -this.lowestOf(frame)));
    });
  }

  /** Takes frames `step` seconds apart on a floor at zero. */
  contactsOf(frames: readonly Sighting[], step: number, isSolid: boolean): Contacts {
    const { body } = this.performer;
    const speedOf = (path: readonly Vec3[], key: number): number => {
      const [from, to] = [Math.max(0, key - 1), Math.min(path.length - 1, key + 1)];
      return vec3.distance(path[from], path[to]) / ((to - from) * step || 1);
    };
    const hips = frames.map((frame) => level(hipsOf(frame, body)));
    const limits = hips.map((_, key) => {
      const speed = speedOf(hips, key);
      return (
        CONTACT_SPEED +
        SPEED_SHARE * speed +
        (this.performer.isStaged ? Math.min(STAGED_SLACK.share * speed, STAGED_SLACK.most) : 0)
      );
    });
    const pairOf = (kind: Limb['kind']): Record<Side, boolean[]> => {
      const points = bySide((side) => frames.map((frame) => this.pointsOf(frame, limbOf(body, kind, side))));
      const lowest = frames.map((_, key) => Math.min(...SIDES.flatMap((side) => points[side][key]).map(([, y]) => y)));
      return bySide((side) => {
        const paths = points[side][0].map((_, point) => points[side].map((each) => each[point]));
        const isLow = (path: readonly Vec3[], key: number): boolean =>
          path[key][1] < Math.min(CONTACT_HEIGHT, Math.max(0, lowest[key]) + ABOVE_TWIN);
        const planted = frames.map(
          (_, key) => isSolid && paths.some((path) => isLow(path, key) && speedOf(path, key) < limits[key]),
        );
        for (const [first, last] of runsWhere(planted.map((flag) => !flag))) {
          const [before, gap] = [first - 1, range(last - first + 2).map((at) => first + at)];
          const stays = (path: readonly Vec3[]): boolean =>
            gap.every((key) => isLow(path, key) && vec3.distance(path[key], path[before]) < NO_STEP);
          if (first > 0 && last + 1 < frames.length && paths.some(stays)) planted.fill(true, first, last + 1);
        }
        return planted.map((flag, key) => flag && (frames.length === 1 || !!planted[key - 1] || !!planted[key + 1]));
      });
    };
    const [arm, leg] = [pairOf('arm'), pairOf('leg')];
    const standing = frames.map(
      ({ joints }, key) =>
        (leg.left[key] || leg.right[key]) && !arm.left[key] && !arm.right[key] && joints[body.head][1] > LEAST_STANDING,
    );
    return { arm, leg, standing, airborne: frames.map((frame) => this.lowestOf(frame) > THICKNESS) };
  }
}
