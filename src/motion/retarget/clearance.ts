// Room for a body's own bulk in motion that a slimmer one made: legs that pass each other, and arms that hang clear.
import { blur, byAxis } from '../../math/filter.js';
import * as quat from '../../math/quat.js';
import { clamp, DEGREE, smoothstep } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { SIDES, type Side, sideSign } from '../../model/body.js';
import type { Figure } from '../figure.js';
import type { Frame, FrameArm } from '../frame.js';
import { holdWithin } from '../limits.js';
import type { Bulk } from './bulk.js';
import { deepestIn, placeObstacles } from './obstacles.js';
import { RATE } from './sighting.js';

/** In frames, how smoothly legs part; and in leg lengths, how far at most. */
const PARTING_BLUR = 0.12 * RATE;
const MOST_PARTING = 0.2;
const PARTING_PASSES = 8;
/** A person's arms hang clear at this spread. A body that needs more has the rest added to any arm that hangs. */
const USUAL_SPREAD = 10 * DEGREE;
/** This share of an arm's own spread beyond that counts towards it, and the rest still shows. */
const OWN_SPREAD_SHARE = 0.6;
const SPREAD_STEP = 2 * DEGREE;
const WIDEST_SPREAD = 50 * DEGREE;

/** A whole arm turned about its shoulder. */
export function turnArm(arm: FrameArm, turn: quat.Quat): FrameArm {
  const [direction, pole] = [arm.direction, arm.pole].map((vector) => quat.rotate(turn, vector));
  return { ...arm, direction, pole, hand: arm.hand && quat.multiply(turn, arm.hand) };
}

/** An arm with another bend, which its hand follows. */
export function bendArm(arm: FrameArm, bend: number): FrameArm {
  const hinge = vec3.normalize(vec3.cross(arm.pole, arm.direction));
  return { ...arm, bend, hand: arm.hand && quat.multiply(quat.fromAxisAngle(hinge, bend - arm.bend), arm.hand) };
}

/** Moves the ankles apart, before they are planted, wherever one leg would pass through the other. */
export function partLegs(figure: Figure, bulk: Bulk, frames: readonly Frame[]): void {
  const legs = frames.map(({ hips, pelvis, legs }) => {
    const placement = figure.poser.place({ hips, pelvis, legs });
    return SIDES.map((side) => bulk.legs[side].map(({ bone, centre }) => placement.carry(bone, centre)));
  });
  const { hips } = figure.poser;
  // A knee moves about half as far as its ankle. Legs that overlap as modelled, in a robe or in boots, may go on so.
  const pairs = bulk.legs.left.flatMap((one, left) =>
    bulk.legs.right.map((other, right) => ({
      left,
      right,
      gap: Math.min(one.radius + other.radius, vec3.distance(one.centre, other.centre)),
      share: Math.min(1, (hips[1] - (one.centre[1] + other.centre[1]) / 2) / figure.legLength),
    })),
  );
  const pushAt = (key: number, parting: Vec3): Vec3 => {
    let push = vec3.ZERO;
    for (const { left, right, gap, share } of pairs) {
      const apart = vec3.addScaled(vec3.sub(legs[key][0][left], legs[key][1][right]), parting, share);
      const need = (gap - vec3.length(apart)) / share;
      if (need <= vec3.length(push)) continue;
      // Sideways only: a leg that swings past the other goes round it, and is not held back.
      const aside = vec3.normalize(vec3.level(quat.rotate(frames[key].pelvis, vec3.X)));
      push = vec3.scale(aside, vec3.dot(apart, aside) < -gap / 2 ? -need : need);
    }
    return push;
  };
  let partings = frames.map(() => vec3.ZERO);
  for (let pass = 0; pass < PARTING_PASSES; pass++) {
    const pushes = byAxis(
      partings.map((parting, key) => pushAt(key, parting)),
      (values) => blur(values, PARTING_BLUR),
    );
    partings = partings.map((parting, key) =>
      vec3.capped(vec3.addScaled(parting, pushes[key], 1.5), 2 * MOST_PARTING * figure.legLength),
    );
  }
  frames.forEach((frame, key) => {
    for (const side of SIDES) {
      const [leg, hip] = [frame.legs[side], figure.hipAt(frame, side)];
      // The leg swings out as a whole, so the knee keeps its bend.
      const aside = vec3.direction(hip, vec3.addScaled(leg.target, partings[key], sideSign(side) / 2));
      leg.target = vec3.addScaled(hip, aside, vec3.distance(hip, leg.target));
    }
  });
}

/** The least angle from the side at which a straight arm hangs clear of this body. */
export function hangingSpread(figure: Figure, bulk: Bulk, side: Side): number {
  for (let spread = USUAL_SPREAD; spread < WIDEST_SPREAD; spread += SPREAD_STEP) {
    const direction: Vec3 = [sideSign(side) * Math.sin(spread), -Math.cos(spread), 0];
    const placement = figure.poser.place({ arms: { [side]: { direction, bend: 0, pole: [0, 0, -1], roll: 0 } } });
    const obstacles = placeObstacles(bulk, placement);
    if (
      bulk.arms[side].every(({ bone, centre, radius }) => !deepestIn(obstacles, placement.carry(bone, centre), radius))
    )
      return spread;
  }
  return WIDEST_SPREAD;
}

/** Holds an elbow within its limit, and spreads an arm by less of what this body needs the higher it is raised. */
export function clearArm(figure: Figure, { arms, chest }: Frame, side: Side, hanging: number): FrameArm {
  const arm = arms[side];
  const [x, y] = quat.rotate(quat.invert(chest), arm.direction);
  const own = Math.max(0, Math.asin(clamp(sideSign(side) * x, -1, 1)) - USUAL_SPREAD);
  const extra = smoothstep(0, 1, -y) * Math.max(0, hanging - USUAL_SPREAD - OWN_SPREAD_SHARE * own);
  const spread = quat.fromAxisAngle(quat.rotate(chest, vec3.Z), sideSign(side) * extra);
  return turnArm(bendArm(arm, holdWithin(arm.bend, figure.limits.elbow)), spread);
}
