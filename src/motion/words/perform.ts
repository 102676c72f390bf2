// Acts a script out on one character, and keys it.
import * as mat4 from '../../math/mat4.js';
import * as quat from '../../math/quat.js';
import { minBy, runsWhere } from '../../math/scalar.js';
import * as vec3 from '../../math/vec3.js';
import { SIDES } from '../../model/body.js';
import { type Clip, type Course, movedPose, type Route } from '../../model/clip.js';
import { InputError } from '../../model/errors.js';
import { bakeClip } from '../bake.js';
import { ContactSolve } from '../retarget/contact-solve.js';
import { RATE } from '../retarget/sighting.js';
import { phasesOf } from '../take.js';
import type { Actor } from './actor.js';
import { type Stride, takeFor } from './carriers.js';
import { easeReach } from './lower-body.js';
import type { BuiltIn, Step } from './script.js';
import {
  canLoop,
  chainedStretch,
  checkLength,
  joined,
  lappedStretch,
  layeredStretch,
  repeatedStretch,
  type Stretch,
  steadyStretch,
  stridingStretch,
} from './stretches.js';
import { type Laid, layArms, type Miss } from './upper-body.js';
import { carriedFrame, NO_COURSE, onward, undone } from './whole-frames.js';

export interface Performed {
  /** It has a key for every sixtieth of a second. */
  clip: Clip;
  /** Seconds at which each step starts. */
  starts: number[];
  /** The place on the head that a hand came least near to. */
  miss?: Miss;
}

interface Acted extends Laid {
  starts: number[];
  misses: Miss[];
  loop: boolean;
  /** The frames to keep. */
  cut?: [number, number];
  /** Where a game is to carry the body. Otherwise the root makes any way. */
  route?: Omit<Route, 'duration'>;
}

/** A course within this of none, in metres and radians, goes nowhere. */
const NOWHERE = 1e-4;

const goesAnywhere = ({ shift, turn }: Course): boolean =>
  vec3.length(shift) + quat.angle(turn, quat.IDENTITY) > NOWHERE;

function gaitOf(actor: Actor, step?: Step): BuiltIn | undefined {
  const carrier = step?.carrier;
  return carrier && 'name' in carrier && takeFor(actor, carrier).travel ? carrier : undefined;
}

function stretchesOf(actor: Actor, script: readonly Step[]): Stretch[] {
  const isLone = ({ carrier, layers }: Step): boolean => !carrier && layers.length === 1;
  const chains = runsWhere(script.map(isLone));
  let stride: Stride | undefined;
  return script.flatMap((step, at): Stretch[] => {
    if (isLone(step)) {
      const chain = chains.find(([first]) => first === at);
      return chain
        ? [
            chainedStretch(
              actor,
              script.slice(at, chain[1] + 1).flatMap(({ layers }) => layers),
            ),
          ]
        : [];
    }
    const gait = gaitOf(actor, step);
    if (!gait) return [step.carrier ? repeatedStretch(actor, step, step.carrier) : layeredStretch(actor, step)];
    const stops = !gaitOf(actor, script[at + 1]);
    const stretch = stridingStretch(actor, step, gait, stride, stops);
    stride = stops ? undefined : stretch.end;
    return [stretch];
  });
}

/** Plants gaits that run on into each other together, since a foot is down across their join. */
function plantGaits(actor: Actor, stretches: readonly Stretch[]): void {
  for (const [first, last] of runsWhere(stretches.map(({ isLoose }) => !!isLoose))) {
    const run = stretches.slice(first, last + 1);
    const { frames } = run.reduce<Laid>((all, each) => joined(all, each), {
      frames: [carriedFrame(run[0].frames[0], NO_COURSE)],
      courses: [NO_COURSE],
    });
    const [take, heights] = [
      { frames, duration: (frames.length - 1) / RATE, loop: false },
      frames.map(({ hips }) => hips[1]),
    ];
    actor.stage.stand(take, true);
    if (easeReach(actor, frames, heights)) actor.stage.stand(take, true);
    let [key, reached] = [0, NO_COURSE];
    for (const stretch of run) {
      const [start, back] = [key, undone(reached)];
      stretch.frames = stretch.frames.map((_, at) => carriedFrame(frames[start + at], back));
      [key, reached] = [key + stretch.frames.length - 1, onward(reached, stretch.courses[stretch.courses.length - 1])];
    }
  }
}

function withArms(actor: Actor, stretch: Stretch): Miss[] {
  return stretch.timelines.flatMap((keys) => layArms(actor, stretch, keys, actor.pace));
}

function actedInTurn(actor: Actor, script: readonly Step[], loop: boolean): Acted {
  const stretches = stretchesOf(actor, script);
  plantGaits(actor, stretches);
  const misses = stretches.flatMap((stretch) => withArms(actor, stretch));
  const starts = [...stretches[0].starts];
  let all: Laid = stretches[0];
  for (const [before, stretch] of stretches.slice(1).entries()) {
    all = joined(all, stretch, stretch.isForeign || stretches[before].isForeign ? actor : undefined);
    checkLength(all.frames.length / RATE);
    starts.push(...stretch.starts.map((start) => start + (all.frames.length - stretch.frames.length) / RATE));
  }
  if (!loop) return { ...all, starts, misses, loop };
  if (goesAnywhere(all.courses[all.courses.length - 1]))
    throw new InputError('the move ends in another place or facing another way, so it cannot loop; leave out --loop');
  const isOpen = stretches[0].isForeign || stretches[stretches.length - 1].isForeign;
  const closed = isOpen ? joined(all, { frames: [all.frames[0]], courses: [NO_COURSE] }, actor) : all;
  return { ...closed, starts, misses, loop };
}

/**
 * A sentence of one step is a game's clip: a gait stays in place and loops, and a turn leaves its turning to the game.
 */
function actedAlone(actor: Actor, step: Step, loop: boolean): Acted {
  const gait = gaitOf(actor, step);
  const isSteady =
    canLoop(actor, step) && (gait ? loop || step.layers.every(({ move }) => move.stays) : loop && !step.carrier);
  // A count of steps or a distance is a way to be gone, and not a cycle.
  const isJourney = gait && !loop && (gait.count ?? gait.metres) !== undefined;
  if (isJourney || !(isSteady || gait)) {
    const acted = actedInTurn(actor, [step], loop);
    const { carrier, layers } = step;
    const isPlain = carrier && 'name' in carrier && !layers.length && !gait;
    const turn = isPlain && takeFor(actor, carrier).turn;
    return turn
      ? {
          ...acted,
          route: { turn: turn * Math.round((acted.frames.length - 1) / RATE / takeFor(actor, carrier).duration) },
        }
      : acted;
  }
  const stretch = gait && !isSteady ? lappedStretch(actor, step, gait) : steadyStretch(actor, step, gait);
  return {
    ...stretch,
    misses: withArms(actor, stretch),
    loop: true,
    route: gait && { travel: takeFor(actor, gait).travel },
  };
}

/** With `loop`, one step is cut down to its cycle, and several are closed. */
export function perform(actor: Actor, script: readonly Step[], name: string, loop = false): Performed {
  const { figure, bulk } = actor;
  const { skeleton } = figure.character.rig;
  const { carrier } = script[0];
  if (carrier && 'clip' in carrier && carrier.isAlone) return { clip: { ...carrier.clip, name }, starts: [0] };
  const acted = script.length === 1 ? actedAlone(actor, script[0], loop) : actedInTurn(actor, script, loop);
  const solve = new ContactSolve(figure, bulk, acted.frames, true);
  for (const side of SIDES) solve.solve(side);
  const [first, last] = acted.cut ?? [0, acted.frames.length - 1];
  const courses = acted.courses.slice(first, last + 1);
  const frames = acted.frames.slice(first, last + 1).map((frame, key) => carriedFrame(frame, undone(courses[key])));
  if (acted.loop) frames[frames.length - 1] = frames[0];
  const rootMotion = !acted.route && courses.some(goesAnywhere);
  const poses = frames.map((frame, key) => {
    const pose = figure.poser.pose(frame);
    return rootMotion ? movedPose(skeleton, pose, mat4.compose(courses[key].shift, courses[key].turn)) : pose;
  });
  const timing = { duration: (last - first) / RATE, loop: acted.loop };
  const phases = phasesOf({ ...timing, frames: acted.loop ? frames.slice(0, -1) : frames });
  return {
    clip: {
      ...bakeClip(name, skeleton, poses, { ...timing, ...acted.route }),
      phases,
      ...(rootMotion && { rootMotion }),
    },
    starts: acted.starts,
    miss: minBy(acted.misses, ({ metres }) => -metres),
  };
}
