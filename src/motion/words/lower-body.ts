// Stands a move on the character's own legs: its weight over whichever feet are down, and nothing under the floor.
import { blur, byAxis, cover } from '../../math/filter.js';
import { reachChain, spanAtBend } from '../../math/ik.js';
import * as quat from '../../math/quat.js';
import { DEGREE, range, smoothstep } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { bySide, SIDES, type Side } from '../../model/body.js';
import type { Sketch } from '../action.js';
import type { Figure } from '../figure.js';
import type { Frame, FrameLeg } from '../frame.js';
import { holdWithin } from '../limits.js';
import { lowestOf } from '../planting.js';
import { RATE } from '../retarget/sighting.js';
import { breathAt } from '../standing.js';
import type { Actor } from './actor.js';
import { footfallsOf } from './footfalls.js';
import type { Key } from './timeline.js';
import { layTrunk } from './upper-body.js';
import { carriedFrame, NO_COURSE } from './whole-frames.js';

const DOWN: Vec3 = [0, -1, 0];
/** A breath's seconds, and the degrees by which it lifts the chest. */
const BREATH = { seconds: 3.2, pitch: 0.9 };
/** A person's seconds over which weight is shifted. The blur starts it before a foot lifts, as a person does. */
const WEIGHT_BLUR = 0.15;
/** The share of the way to a lone foot that the weight goes, and the degrees that the free hip drops a leg length. */
const LONE_FOOT = { share: 0.8, list: 22 };
/** Between these lifts, in leg lengths, a foot stops being set against the floor and hangs from its shin. */
const HANGING_FOOT = { from: 0.08, to: 0.3 };
/** Between these lifts a step becomes a stand on one leg. */
const HIGH_FOOT = { from: 0.15, to: 0.3 };
/** A person's seconds at each end in which the balancing fades, so that the ends are plain standing. */
const END_FADE = 0.25;
/** Frames over which the hips prepare for legs that will not reach, and the leg lengths that are worth it. */
const REACHING = { blur: 0.07 * RATE, least: 0.003 };
/** Leg lengths that the hips go at most to balance a lean. Short legs under a great head would otherwise lie down. */
const MOST_COUNTERWEIGHT = 0.42;
const STRAIGHTEST_KICK = 8 * DEGREE;
/** Hips that sink by less than this many leg lengths bring nothing to the floor, which is measured this often. */
const FLOOR = { sinking: 0.08, stride: 4, passes: 3, blur: 0.06 * RATE, gap: 0.002 };
/** What still touches the floor when this share of a crouch is given up is a robe, which must give way instead. */
const MOST_GIVEN_UP = 0.5;

/** Carries the knee round with a leg that is raised, and keeps a kick within reach. */
function aimLeg(figure: Figure, frame: Frame, side: Side, lift: number): FrameLeg {
  const [leg, hip, { lengths }] = [frame.legs[side], figure.hipAt(frame, side), figure.poser.legs[side]];
  const hanging = smoothstep(HANGING_FOOT.from, HANGING_FOOT.to, lift);
  const whole = vec3.sub(leg.target, hip);
  const span = holdWithin(
    vec3.length(whole) / figure.legLength,
    spanAtBend(lengths, STRAIGHTEST_KICK) / figure.legLength,
  );
  const offset = vec3.lerp(whole, vec3.scale(vec3.normalize(whole), span * figure.legLength), hanging);
  // A knee that is deeply bent tracks over its toes.
  const toes = vec3.normalize(vec3.level(quat.rotate(leg.foot, vec3.Z)));
  const bent = smoothstep(0.97, 0.75, vec3.length(offset) / figure.legLength);
  const pole = quat.rotate(quat.between(DOWN, offset), vec3.lerp(leg.pole, toes, bent));
  const shin = quat.between(DOWN, reachChain(lengths, offset, pole).lower);
  const foot = quat.slerp(leg.foot, quat.multiply(shin, leg.foot), hanging);
  return { ...leg, target: vec3.add(hip, offset), pole, foot };
}

/** From between the standing feet to what bears the weight, and how far to the left of both feet's middle that is. */
function supportOf({ figure, standing }: Actor, feet: Sketch['feet']): { place: Vec3; aside: number } {
  const middle = vec3.average(SIDES.map((side) => standing.legs[side].target));
  const placeOf = (side: Side): Vec3 =>
    vec3.level(
      vec3.addScaled(vec3.sub(standing.legs[side].target, middle), feet[side].shift ?? vec3.ZERO, figure.legLength),
    );
  const [between, down] = [vec3.average(SIDES.map(placeOf)), SIDES.filter((side) => !feet[side].inAir)];
  if (down.length !== 1) return { place: between, aside: 0 };
  const [x, , z] = placeOf(down[0]);
  // In a step the body travels with the foot, and only leans to the other side. A high foot leaves it over the other.
  const aside = standing.legs[down[0]].target[0] - middle[0];
  const stepping = vec3.addScaled(between, vec3.X, LONE_FOOT.share * aside);
  const lift = Math.max(...SIDES.map((side) => feet[side].shift?.[1] ?? 0));
  return {
    place: vec3.lerp(stepping, [LONE_FOOT.share * x, 0, z], smoothstep(HIGH_FOOT.from, HIGH_FOOT.to, lift)),
    aside,
  };
}

function fadeAt({ pace }: Actor, frames: readonly Frame[], key: number): number {
  return smoothstep(0, END_FADE * pace * RATE, Math.min(key, frames.length - 1 - key));
}

/** Shifts the hips until the centre of mass is as near to the support as it is in standing. */
function balance(actor: Actor, frames: readonly Frame[], sketches: readonly Sketch['feet'][]): void {
  const { figure, standing, centreIn, pace } = actor;
  const supports = sketches.map((feet) => supportOf(actor, feet));
  const eased = (values: number[]): number[] => blur(values, WEIGHT_BLUR * pace * RATE);
  const [places, asides] = [
    byAxis(
      supports.map(({ place }) => place),
      eased,
    ),
    eased(supports.map(({ aside }) => aside)),
  ];
  const usual = centreIn(standing);
  // The legs stay behind, so the centre follows the hips by less than all of their way.
  const following = centreIn({ ...standing, hips: vec3.addScaled(standing.hips, vec3.X, 0.1 * figure.legLength) });
  const gain = (0.1 * figure.legLength) / (following[0] - usual[0]);
  const leans = frames.map((frame) => {
    const lean = vec3.level(vec3.sub(centreIn(frame), usual));
    const most = (MOST_COUNTERWEIGHT * figure.legLength) / gain;
    return vec3.scale(vec3.normalize(lean), most * Math.tanh(vec3.length(lean) / most));
  });
  const smooth = byAxis(leans, (values) => blur(values, (WEIGHT_BLUR / 2) * pace * RATE));
  frames.forEach((frame, key) => {
    const share = fadeAt(actor, frames, key);
    frame.hips = vec3.addScaled(frame.hips, vec3.sub(places[key], smooth[key]), share * gain);
    const list = (share * LONE_FOOT.list * DEGREE * asides[key]) / figure.legLength;
    frame.pelvis = quat.multiply(quat.fromAxisAngle(vec3.Z, list), frame.pelvis);
  });
}

/** Lowers the hips smoothly ahead of where the legs had to pull them down from `heights`. Returns whether it did. */
export function easeReach(actor: Actor, frames: readonly Frame[], heights: readonly number[]): boolean {
  const pulls = frames.map(({ hips }, key) => Math.min(heights[key], actor.standing.hips[1]) - hips[1]);
  const extras = cover(pulls, REACHING.blur).map(
    (pull, key) => fadeAt(actor, frames, key) * (pull - Math.max(0, pulls[key])),
  );
  if (Math.max(...extras) < REACHING.least * actor.figure.legLength) return false;
  for (const [key, frame] of frames.entries()) frame.hips = vec3.addScaled(frame.hips, vec3.Y, -extras[key]);
  return true;
}

/** Raises the hips where a knee, a hem or a belly would go under the floor. Returns whether it did. */
function clearFloor({ figure, standing, aboveShoes }: Actor, frames: readonly Frame[]): boolean {
  const sunk = frames.map(({ hips }) => standing.hips[1] - hips[1]);
  const given = frames.map(() => 0);
  for (const _ of range(FLOOR.passes)) {
    const depths = frames.map((frame, key) =>
      key % FLOOR.stride || sunk[key] < FLOOR.sinking * figure.legLength
        ? 0
        : FLOOR.gap * figure.height - lowestOf(aboveShoes.positionsIn(figure.poser.place({ ...frame, arms: {} }))),
    );
    if (depths.every((depth) => depth <= 0)) break;
    const needs = frames.map((_, key) => Math.max(0, depths[key - (key % FLOOR.stride)]));
    cover(needs, FLOOR.blur).forEach((need, key) => {
      const rise = Math.max(0, Math.min(need, MOST_GIVEN_UP * sunk[key] - given[key]));
      given[key] += rise;
      frames[key].hips = vec3.addScaled(frames[key].hips, vec3.Y, rise);
    });
  }
  return given.some((rise) => rise > 0);
}

/**
 * `steps + 1` frames of a body that stands and moves as the first timeline says, with the trunks of the others laid
 * over it. It breathes a whole number of times in `period` seconds.
 */
export function standingFrames(actor: Actor, timelines: readonly Key[][], steps: number, period: number): Frame[] {
  const { figure, stage, standing, pace } = actor;
  const footfalls = footfallsOf(stage, timelines[0]);
  const breaths = Math.max(1, Math.round(period / (BREATH.seconds * pace)));
  const depth = BREATH.pitch * DEGREE * Math.min(1, period / (BREATH.seconds * pace));
  const sketches = range(steps + 1).map((key) => footfalls.feet(key / RATE));
  const frames = sketches.map((feet, key): Frame => {
    const [, height] = footfalls.hips(key / RATE);
    const breath = quat.fromAxisAngle(vec3.X, -depth * breathAt((breaths * key) / RATE / period));
    const frame = carriedFrame(standing, NO_COURSE);
    return {
      ...frame,
      hips: vec3.addScaled(frame.hips, vec3.Y, height * figure.legLength),
      chest: quat.multiply(breath, frame.chest),
      legs: stage.frameOf({ ...actor.sketch, feet }).legs,
    };
  });
  for (const [at, keys] of timelines.entries()) layTrunk(figure, frames, keys, pace, at === 0);
  const lifts = sketches.map((feet) => bySide((side) => feet[side].shift?.[1] ?? 0));
  const aimed = (frame: Frame, key: number): Frame['legs'] =>
    bySide((side) => aimLeg(figure, frame, side, lifts[key][side]));
  const targets = frames.map(({ legs }) => legs);
  for (const [key, frame] of frames.entries()) frame.legs = aimed(frame, key);
  balance(actor, frames, sketches);
  frames.forEach((frame, key) => {
    const [left, , forward] = footfalls.hips(key / RATE);
    frame.hips = vec3.addScaled(frame.hips, [left, 0, forward], figure.legLength);
    frame.legs = aimed({ ...frame, legs: targets[key] }, key);
  });
  const [take, heights] = [{ frames, duration: steps / RATE, loop: false }, frames.map(({ hips }) => hips[1])];
  stage.stand(take, true);
  const isEased = !timelines[0].some(({ hop }) => hop) && easeReach(actor, frames, heights);
  // A shoe's shape depends on its shin, so moved hips mean planting again.
  if (clearFloor(actor, frames) || isEased) stage.stand(take, true);
  return frames;
}
