// When a performer's hands and feet bear weight. Lengths are in leg lengths, and speeds in those a second.
import { range, runsWhere } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { type ArmOrLeg, bySide, limbOf, SIDES, type Side } from '../../model/body.js';
import { type Ground, THICKNESS } from './ground.js';
import { distancesTo } from './holding.js';
import { hipsOf, type Sighting } from './sighting.js';

/** For each frame, whether each hand and foot rests on the floor. */
export interface Contacts extends Record<ArmOrLeg, Record<Side, boolean[]>> {
  /** Whether the body is up on its feet alone. */
  standing: boolean[];
  /** Whether all of it is off the floor. */
  airborne: boolean[];
}

/** A planted hand or foot is lower than the first, and no higher above its twin than the second. Floors are uneven. */
const CONTACT_HEIGHT = 0.08;
const ABOVE_TWIN = 0.045;
/** And slower than this, and this share of the body's own speed. */
const CONTACT_SPEED = 0.3;
const SPEED_SHARE = 0.18;
/** An animator's foot keeps to the ground less truly than a person's, by this further share, up to this much. */
const STAGED_SLACK = { share: 0.35, most: 0.5 };
/** Keys have no noise, and a foot that was keyed to slide is meant to. Planting it would take away the travel. */
const KEYED_SPEED = 0.03;
/**
 * An inertial capture's feet skid around a leap. Where nothing else bears the body, one this low and slow still does.
 */
const SKID = { height: 0.015, speed: 2, seconds: 0.25 };
/** A foot that stays low and comes down again within this of where it was has only been jogged by noise. */
const NO_STEP = 0.04;
/** The head of one who stands, however bent, is higher than this. */
const LEAST_STANDING = 0.5;

/** One point of a hand or foot through all the frames. */
interface Trail {
  points: Vec3[];
  speeds: number[];
  isLow: boolean[];
}

function speedsOf(path: readonly Vec3[], step: number): number[] {
  return path.map((_, key) => {
    const [from, to] = [Math.max(0, key - 1), Math.min(path.length - 1, key + 1)];
    return vec3.distance(path[from], path[to]) / ((to - from) * step || 1);
  });
}

function trailsOf(ground: Ground, frames: readonly Sighting[], kind: ArmOrLeg, step: number): Record<Side, Trail[]> {
  const seen = bySide((side) =>
    frames.map((frame) => ground.pointsOf(frame, limbOf(ground.performer.body, kind, side))),
  );
  const ceilings = frames.map((_, key) => {
    const lowest = Math.min(...SIDES.flatMap((side) => seen[side][key]).map(([, y]) => y));
    return Math.min(CONTACT_HEIGHT, Math.max(0, lowest) + ABOVE_TWIN);
  });
  return bySide((side) =>
    range(seen[side][0].length).map((point) => {
      const points = seen[side].map((each) => each[point]);
      return { points, speeds: speedsOf(points, step), isLow: points.map(([, y], key) => y < ceilings[key]) };
    }),
  );
}

/** Closes the gaps in which a hand or foot goes nowhere, and drops the contacts of a single frame. */
function cleaned(flags: readonly boolean[], trails: readonly Trail[]): boolean[] {
  const planted = [...flags];
  for (const [first, last] of runsWhere(flags.map((flag) => !flag))) {
    if (first === 0 || last === flags.length - 1) continue;
    const stays = ({ points, isLow }: Trail): boolean =>
      range(last - first + 2).every(
        (at) => isLow[first + at] && vec3.distance(points[first + at], points[first - 1]) < NO_STEP,
      );
    if (trails.some(stays)) planted.fill(true, first, last + 1);
  }
  return planted.map((flag, key) => flag && (flags.length === 1 || !!planted[key - 1] || !!planted[key + 1]));
}

/** Takes frames `step` seconds apart over a floor at zero. One that is not solid bears nothing. `known` are the seconds between which each foot is planted, where they need not be found. */
export function contactsOf(
  ground: Ground,
  frames: readonly Sighting[],
  step: number,
  isSolid: boolean,
  known?: Record<Side, [number, number][]>,
): Contacts {
  const { body, isStaged, isKeyed } = ground.performer;
  const limits = speedsOf(
    frames.map((frame) => vec3.level(hipsOf(frame, body))),
    step,
  ).map((speed) =>
    isKeyed
      ? KEYED_SPEED
      : CONTACT_SPEED + SPEED_SHARE * speed + (isStaged ? Math.min(STAGED_SLACK.share * speed, STAGED_SLACK.most) : 0),
  );
  const [hands, feet] = (['arm', 'leg'] as const).map((kind) => trailsOf(ground, frames, kind, step));
  const rests = (trails: readonly Trail[], key: number): boolean =>
    trails.some(({ isLow, speeds }) => isLow[key] && speeds[key] < limits[key]);
  const airborne = frames.map((frame) => ground.lowestOf(frame) > THICKNESS);
  const fromFlight = distancesTo(airborne);
  const skids = (trails: readonly Trail[], key: number): boolean =>
    fromFlight[key] * step < SKID.seconds &&
    !SIDES.some((side) => rests(feet[side], key) || rests(hands[side], key)) &&
    trails.some(({ points, speeds }) => points[key][1] < SKID.height && speeds[key] < SKID.speed);
  const arm = bySide((side) =>
    cleaned(
      frames.map((_, key) => isSolid && rests(hands[side], key)),
      hands[side],
    ),
  );
  const leg = bySide((side) =>
    known
      ? frames.map((_, key) => known[side].some(([from, to]) => (key + 0.5) * step >= from && (key - 0.5) * step <= to))
      : cleaned(
          frames.map((_, key) => isSolid && (rests(feet[side], key) || skids(feet[side], key))),
          feet[side],
        ),
  );
  const standing = frames.map(
    ({ joints }, key) =>
      (leg.left[key] || leg.right[key]) && !arm.left[key] && !arm.right[key] && joints[body.head][1] > LEAST_STANDING,
  );
  return { arm, leg, standing, airborne };
}
