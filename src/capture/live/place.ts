// Where a person is in the room, which the model's points, being measured from the hips, do not say.
import { OneEuro } from '../../math/one-euro.js';
import { clamp, easeShare, lerp, smoothstep } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { bySide, SIDES, type Side } from '../../model/body.js';
import { BODY_POINTS } from '../../vision/body-landmarks.js';
import type { Observation, SeenBody } from '../../vision/tracker.js';
import { Grip } from './grip.js';
import type { PersonPose } from './person.js';

/** Lengths are in leg lengths, and speeds in those a second. */
const ACROSS_SETTINGS = { cutoff: 0.5, gain: 3, slack: 0.01 };
/** The floor rises in the picture as a person walks away, but never as fast as feet rise in a jump. */
const FLOOR_SPEED = 0.4;
/** Between these heights, a rise of both feet stops being noise. */
const JUMP = { from: 0.06, to: 0.14 };
/** Seconds after which feet that are still up have landed somewhere else. */
const LONGEST_FLIGHT = 0.7;
const LANDING_SPEED = 2;
const HIGHEST = 0.8;
/** How far a standing foot's ankle wanders in the picture, and the time constants of its stillness in seconds. */
const STILL = { slack: 0.05, rising: 0.3, falling: 0.04 };

/** A leg's length in pixels, by the scale at which the points in metres best fit those in the picture. */
function legPixels({ points, world }: SeenBody): number {
  const { shoulder, hip, knee, ankle } = BODY_POINTS;
  const flat = (among: Vec3[], one: number, other: number): number =>
    Math.hypot(among[one][0] - among[other][0], among[one][1] - among[other][1]);
  let [pixels, metres, leg] = [0, 0, 0];
  for (const side of SIDES) {
    const line = [shoulder, hip, knee, ankle].map((pair) => pair[side]);
    for (let at = 1; at < line.length; at++) {
      pixels += flat(points, line[at - 1], line[at]);
      metres += flat(world, line[at - 1], line[at]);
      if (at > 1) leg += vec3.distance(world[line[at - 1]], world[line[at]]) / SIDES.length;
    }
  }
  return (leg * pixels) / metres;
}

type Placing = Pick<PersonPose, 'across' | 'flight' | 'stillness'>;

export class Place {
  private readonly grip = new Grip();
  private readonly filter = new OneEuro(ACROSS_SETTINGS);
  private place = { across: 0, flight: 0 };
  /** The picture's row at which the lower ankle stands. */
  private floor?: number;
  private flownFor = 0;
  /** In pixels: each is drawn along by its ankle on a slack line. */
  private readonly pegs: Partial<Record<Side, Vec3>> = {};
  private stillness = bySide(() => 0);

  /** `isStanding` is whether both legs are in sight. */
  update({ body, width }: Observation, isStanding: boolean, seconds: number): Placing {
    const { grip, place } = this;
    const unit = body ? legPixels(body) : 0;
    grip.update(isStanding && unit > 0, seconds);
    const goal = { across: 0, flight: 0 };
    if (body && grip.isFollowing) {
      const { hip, ankle } = BODY_POINTS;
      const middle = (body.points[hip.left][0] + body.points[hip.right][0]) / 2;
      [goal.across] = this.filter.next([(middle - width / 2) / unit], seconds);
      goal.flight = this.flightAt(Math.max(...SIDES.map((side) => body.points[ankle[side]][1])), unit, seconds);
    } else this.floor = undefined;
    this.place = { across: grip.move(place.across, goal.across), flight: grip.move(place.flight, goal.flight) };
    this.stillness = bySide((side) => {
      const isStill = body && grip.isFollowing && this.isPegged(side, body.points[BODY_POINTS.ankle[side]], unit);
      return lerp(this.stillness[side], isStill ? 1 : 0, easeShare(seconds, isStill ? STILL.rising : STILL.falling));
    });
    return { ...this.place, stillness: this.stillness };
  }

  private isPegged(side: Side, [x, y]: Vec3, unit: number): boolean {
    const ankle: Vec3 = [x, y, 0];
    const line = vec3.sub(this.pegs[side] ?? ankle, ankle);
    const isSlack = vec3.length(line) <= STILL.slack * unit;
    // A peg that is pulled comes half-way in, so that an ankle which then stops has room to wander.
    this.pegs[side] = vec3.add(ankle, isSlack ? line : vec3.capped(line, (STILL.slack * unit) / 2));
    return isSlack;
  }

  private flightAt(row: number, unit: number, seconds: number): number {
    const floor = this.floor ?? row;
    const height = (floor - row) / unit;
    this.flownFor = height > JUMP.from ? this.flownFor + seconds : 0;
    const speed = this.flownFor === 0 ? FLOOR_SPEED : this.flownFor > LONGEST_FLIGHT ? LANDING_SPEED : 0;
    this.floor = floor - unit * clamp(height, -LANDING_SPEED * seconds, speed * seconds);
    return Math.min(HIGHEST, Math.max(0, height) * smoothstep(JUMP.from, JUMP.to, height));
  }
}
