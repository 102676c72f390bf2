// Makes an act's feet keep their places: the trunk sinks until the legs reach, and each sole is held to the floor.
import { bridge, byAxis } from '../../math/filter.js';
import * as mat4 from '../../math/mat4.js';
import * as quat from '../../math/quat.js';
import { range, runsWhere } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { courseAt } from '../../model/clip.js';
import type { Placement } from '../../model/placement.js';
import { gripShift, lowestOf } from '../planting.js';
import { type Act, smoothNeeds } from './act.js';
import type { Animal } from './animal.js';
import type { Foot, Posture } from './posture.js';

/** Sinking turns the trunk, and moving a foot reshapes its skin, so each is measured again. */
const PASSES = 2;
/** How smooth the sinking is, as a share of the act. */
const SINK_BLUR = 0.06;
/** Shares of the body's size: what a leg keeps in hand for planting, and how high a foot in the air is at least. */
const SPARE_REACH = 0.002;
const CLEARANCE = 0.004;

export function sinkToReach(animal: Animal, act: Act, postures: readonly Posture[]): void {
  const { legs, wheelbase, size } = animal;
  const spare = act.travel || act.turn ? SPARE_REACH * size : 0;
  for (let pass = 0; pass < PASSES; pass++) {
    const shortfalls = postures.map((posture) => {
      const placement = animal.placeTrunk(posture);
      return legs.map((leg, at) => (posture.feet[at].planted ? leg.shortfall(placement, posture.feet[at]) + spare : 0));
    });
    const [hind, fore] = [false, true].map((isFore) => {
      const needs = shortfalls.map((each) => Math.max(0, ...each.filter((_, at) => legs[at].isFore === isFore)));
      return smoothNeeds(act, needs, SINK_BLUR);
    });
    for (const [key, posture] of postures.entries()) animal.raise(posture, -hind[key], -(wheelbase ? fore : hind)[key]);
  }
}

/** For each planted key, how far the sole is from where it would be if it rolled on the floor without slipping. */
function strayings(
  animal: Animal,
  soles: readonly Float32Array[],
  planted: readonly boolean[],
  loop: boolean,
): (Vec3 | undefined)[] {
  const strays: (Vec3 | undefined)[] = planted.map(() => undefined);
  for (const [first, last] of runsWhere(planted)) {
    const path = [vec3.ZERO];
    for (let key = first; key < last; key++)
      path.push(vec3.add(path[key - first], gripShift({ height: animal.size }, soles[key], soles[key + 1])));
    // A clip that does not loop must begin and end on its marks.
    const anchor = !loop && first === 0 ? 0 : !loop && last === planted.length - 1 ? last - first : path.length >> 1;
    for (const [at, point] of path.entries())
      strays[first + at] = vec3.addScaled(vec3.sub(point, path[anchor]), vec3.Y, lowestOf(soles[first + at]));
  }
  return strays;
}

function plantLeg(
  animal: Animal,
  act: Act,
  postures: readonly Posture[],
  placements: readonly Placement[],
  leg: number,
): void {
  const count = postures.length;
  const footAt = (key: number): Foot => postures[key % count].feet[leg];
  if (!postures.some(({ feet }) => feet[leg].planted)) return;
  const touchDown = range(count).find((key) => footAt(key).planted && !footAt(key + count - 1).planted);
  const keys = range(count).map((key) => key + (act.loop ? (touchDown ?? 0) : 0));
  const courses = keys.map((key) => courseAt(act, (act.duration * key) / act.steps));
  const soles = keys.map((key, at) =>
    mat4.transformAll(
      mat4.compose(courses[at].shift, courses[at].turn),
      animal.legs[leg].sole.positionsIn(placements[key % count]),
    ),
  );
  if (!soles[0].length) return;
  const planted = keys.map((key) => footAt(key).planted);
  const strays = strayings(animal, soles, planted, act.loop).map(
    (stray, at) => stray && quat.rotate(quat.invert(courses[at].turn), stray),
  );
  const closed = act.loop ? [...strays, strays[0]] : strays;
  const bridged = byAxis(
    closed.map((stray) => stray ?? vec3.ZERO),
    (values) => bridge(values.map((value, at) => (closed[at] ? value : undefined))),
  );
  keys.forEach((key, at) => {
    const [x, y, z] = bridged[at];
    const down = planted[at] ? y : Math.min(y, lowestOf(soles[at]) - CLEARANCE * animal.size);
    footAt(key).offset = vec3.sub(footAt(key).offset, [x, down, z]);
  });
}

export function plantFeet(animal: Animal, act: Act, postures: readonly Posture[]): void {
  for (let pass = 0; pass < PASSES; pass++) {
    const placements = postures.map((posture) => animal.place(posture));
    for (const leg of animal.legs.keys()) plantLeg(animal, act, postures, placements, leg);
  }
}
