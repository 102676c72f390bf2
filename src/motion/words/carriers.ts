// Built-in and recorded clips as stretches of frames that beats can be laid over. Each starts at the origin.
import * as quat from '../../math/quat.js';
import { clamp, DEGREE, lerp, range, smoothstep } from '../../math/scalar.js';
import * as vec3 from '../../math/vec3.js';
import { bySide, otherSide, SIDES } from '../../model/body.js';
import { type Course, courseAt, samplePose } from '../../model/clip.js';
import type { Frame } from '../frame.js';
import { headingsOf } from '../retarget/heading.js';
import { RATE } from '../retarget/sighting.js';
import { closedFrames, type Take } from '../take.js';
import type { Actor } from './actor.js';
import type { BuiltIn, Recorded } from './script.js';
import type { Laid } from './upper-body.js';
import { blendFrames, carriedFrame, NO_COURSE, poseReader } from './whole-frames.js';

/** How far a style lets a gait's speed and a clip's tempo go. */
const PACE = { least: 0.4, most: 1.4 };
const TEMPO = { least: 0.5, most: 2 };
/** A gait is entered this far into its stride, where the left foot is under the body and the right has just lifted. */
const ENTRY = 0.15;
/**
 * Strides in which a gait is got into or out of, from a walk to a run, by the share of the time that a foot is down.
 */
const RAMP = { walking: 0.6, running: 1.25 };
/** A person's seconds of shifting weight before the first step, and of coming to rest after the last. */
const STANDSTILL = 0.25;
/** In that time the hips go this share of the way to over the foot that stays down. */
const WEIGHT_SHIFT = 0.3;
/** A recorded body that turns by less has only twisted its hips. */
const LEAST_TURN = 35 * DEGREE;

export function takeFor(actor: Actor, { name, speed }: BuiltIn): Take {
  return actor.takeOf(name, {
    pace: clamp(speed, PACE.least, PACE.most),
    tempo: clamp(speed, TEMPO.least, TEMPO.most),
  });
}

/** In place, at a share of a take's length. A loop goes on past its end. */
function frameAt({ figure }: Actor, take: Take, share: number): Frame {
  const frames = closedFrames(take);
  const place = (take.loop ? share % 1 : share) * (frames.length - 1);
  const nearest = Math.round(place);
  if (Math.abs(place - nearest) < 1e-6) return frames[nearest];
  return blendFrames(figure, frames[Math.floor(place)], frames[Math.ceil(place)], place % 1);
}

/** A take as a game would carry it, for some laps if it is a loop. */
export function played(actor: Actor, take: Take, laps = 1): Laid {
  const steps = Math.round(take.duration * RATE);
  const courses = range(laps * steps + 1).map((key) => courseAt(take, key / RATE));
  return { courses, frames: courses.map((course, key) => carriedFrame(frameAt(actor, take, key / steps), course)) };
}

/** A gait that is under way, and how many strides it has made since its left foot touched down. */
export interface Stride {
  take: Take;
  phase: number;
}

function rampOf({ frames }: Take): number {
  return frames.some(({ legs }) => SIDES.every((side) => !legs[side].planted)) ? RAMP.running : RAMP.walking;
}

function strideOf(take?: Take): vec3.Vec3 {
  return take ? courseAt(take, take.duration).shift : vec3.ZERO;
}

/** The phase in each frame, from one to just another, while the seconds that a stride takes change. */
function phasesThrough(start: number, end: number, secondsAt: (phase: number) => number): number[] {
  const phases = [start];
  for (let phase = start; phase < end; phases.push(phase)) phase += 1 / (RATE * secondsAt(phase));
  const share = (end - start) / (phases[phases.length - 1] - start);
  return phases.map((phase) => start + share * (phase - start));
}

/**
 * Some steps of a gait, out of standing or another gait, and into standing if it `stops`. The stride grows and shrinks
 * with the speed, so the feet come down nearly where they must; `Stage.stand` then holds them there.
 */
export function strode(
  actor: Actor,
  take: Take,
  steps: number,
  from: Stride | undefined,
  stops: boolean,
): Laid & { end: Stride } {
  const { figure, standing, stage } = actor;
  const leads = strideOf(take)[0] > 0 ? 'left' : 'right';
  const start = from?.phase ?? ENTRY + (leads === 'left' ? 0.5 : 0);
  // It stops just as a foot comes down, beside the other.
  const end = stops ? Math.ceil(2 * start + steps) / 2 : start + steps / 2;
  const ramp = Math.min(Math.max(rampOf(take), from ? rampOf(from.take) : 0), (end - start) / (stops ? 1.6 : 1));
  const phases = phasesThrough(start, end, (phase) =>
    lerp((from?.take ?? take).duration, take.duration, smoothstep(start, start + ramp, phase)),
  );
  const count = phases.length - 1;
  const lastDown = end % 1 ? 'left' : 'right';
  let shift = vec3.ZERO;
  const moments = phases.map((phase, key) => {
    const [entered, left] = [smoothstep(start, start + ramp, phase), stops ? smoothstep(end - ramp, end, phase) : 0];
    const [before, own] = [from ? frameAt(actor, from.take, phase) : standing, frameAt(actor, take, phase)];
    const frame = blendFrames(figure, blendFrames(figure, before, own, entered), standing, left);
    if (stops && phase > end - 0.5 + 1e-6) frame.legs[lastDown].planted = true;
    const stride = vec3.scale(vec3.lerp(strideOf(from?.take), strideOf(take), entered), 1 - left);
    if (key) shift = vec3.addScaled(shift, stride, phase - phases[key - 1]);
    return { frame, course: { shift, turn: quat.IDENTITY } };
  });
  const still = Math.round(STANDSTILL * stage.pace * RATE);
  const all = [
    ...range(from ? 0 : still).map(() => ({ frame: standing, course: NO_COURSE })),
    ...moments,
    ...range(stops ? still : 0).map(() => ({ frame: standing, course: moments[count].course })),
  ];
  const frames = all.map(({ frame, course }) => carriedFrame(frame, course));
  const shiftWeight = (key: number, side: 'left' | 'right'): void => {
    const way = WEIGHT_SHIFT * (standing.legs[side].target[0] - standing.hips[0]);
    for (const [at, frame] of frames.entries())
      frame.hips = vec3.addScaled(frame.hips, vec3.X, way * smoothstep(still, 0, Math.abs(at - key)));
  };
  if (!from) shiftWeight(still, otherSide(leads));
  if (stops) shiftWeight(frames.length - 1 - still, lastDown);
  return { frames, courses: all.map(({ course }) => course), end: { take, phase: end % 1 } };
}

/** A recorded clip once, moved so that it starts over the origin. */
export function replayed({ figure }: Actor, { clip, speed }: Recorded): Laid {
  const [read, steps] = [poseReader(figure), Math.max(1, Math.round((clip.duration * RATE) / speed))];
  const own = range(steps + 1).map((key) => {
    const time = (clip.duration * key) / steps;
    const isDown = (foot: number): boolean =>
      !!clip.phases?.contacts[foot].some(([from, to]) => time >= from && time <= to);
    return read(
      samplePose(figure.character.rig.skeleton, clip, time),
      bySide((side) => isDown(SIDES.indexOf(side))),
    );
  });
  const toOrigin: Course = { shift: vec3.level(vec3.sub(figure.poser.hips, own[0].hips)), turn: quat.IDENTITY };
  const frames = own.map((frame) => carriedFrame(frame, toOrigin));
  const headings = headingsOf(frames.map(({ pelvis }) => pelvis));
  const turned = headings[steps] - headings[0];
  const way = vec3.level(vec3.sub(frames[steps].hips, frames[0].hips));
  const courses = frames.map((_, key) => ({
    shift: vec3.scale(way, key / steps),
    turn: quat.fromAxisAngle(vec3.Y, Math.abs(turned) > LEAST_TURN ? (turned * key) / steps : 0),
  }));
  return { frames, courses };
}
