// One clip of a performer, made ready for any body: evenly timed, on a floor at zero, from the origin and facing +Z.
import * as quat from '../../math/quat.js';
import { DEGREE, mean, range } from '../../math/scalar.js';
import * as vec3 from '../../math/vec3.js';
import type { Clip } from '../../model/clip.js';
import { type Contacts, contactsOf } from './contacts.js';
import { Ground } from './ground.js';
import { headingsOf } from './heading.js';
import { closeCycle, findCycle, seamOf, strideOf, withMargins } from './looping.js';
import type { Performer } from './performer.js';
import { hipsOf, moved, RATE, type Sighting, shifted } from './sighting.js';

/** In the performer's leg lengths. */
export interface Performance {
  /** With `margin` more at each end of a loop. */
  frames: Sighting[];
  margin: number;
  /** Seconds: between frames, and into the source of the first that is no margin. */
  step: number;
  start: number;
  loop: boolean;
  /** How far apart a loop's ends were before it was closed. */
  seam: number;
  contacts: Contacts;
  /** Whether the floor bears the body, as it does not a swimmer's. */
  isSolid: boolean;
  /** How the source travelled. Where it did not, its frames here do, at the speed that its feet show. */
  travel: 'own' | 'on the spot' | 'pinned';
}

/** Seconds of a loop that are laid before and after it. Nothing done to one frame reaches farther. */
const LOOP_MARGIN = 1.5;
/** A body that turns less than this keeps to one heading, which is its average. */
const ONE_HEADING = 35 * DEGREE;
/** Travel of at least this many leg lengths, within this of ahead, back or aside, was meant to go just that way. */
const STRAIGHT = { distance: 0.5, angle: 20 * DEGREE };
/** A staged clip that starts farther than this many leg lengths from its stance was not placed with care. */
const STAGE_REACH = 1;

/** The turn to the left that a capture's performer made before starting. */
function facingOf(frames: readonly Sighting[], { body }: Performer): number {
  const headings = headingsOf(frames.map(({ turns }) => turns[body.pelvis]));
  const usual = mean(headings);
  if (headings.some((heading) => Math.abs(heading - usual) > ONE_HEADING)) return headings[0];
  const stride = strideOf(frames, body);
  const off = Math.atan2(stride[0], stride[2]) - usual;
  const astray = off - (Math.PI / 2) * Math.round(off / (Math.PI / 2));
  return vec3.length(stride) > STRAIGHT.distance && Math.abs(astray) < STRAIGHT.angle ? usual + astray : usual;
}

function fromOrigin(frames: readonly Sighting[], performer: Performer, keepsStage: boolean): Sighting[] {
  const [start, stance] = [vec3.level(hipsOf(frames[0], performer.body)), vec3.level(performer.poser.hips)];
  const origin = keepsStage && vec3.distance(start, stance) < STAGE_REACH ? stance : start;
  const turn = quat.fromAxisAngle(vec3.Y, performer.isStaged ? 0 : -facingOf(frames, performer));
  return frames.map((frame) => moved(frame, turn, quat.rotate(turn, vec3.scale(origin, -1))));
}

function travelling(
  frames: Sighting[],
  ground: Ground,
  step: number,
): Pick<Performance, 'frames' | 'travel' | 'isSolid'> {
  if (ground.isPinned(frames)) return { frames: ground.carriedByFeet(frames), travel: 'pinned', isSolid: true };
  const { height, isSolid } = ground.floorOf(frames);
  const floored = frames.map((frame) => shifted(frame, [0, -height, 0]));
  const velocity = ground.performer.isKeyed || ground.performer.planted ? undefined : ground.treadmillOf(floored, step);
  if (!velocity) return { frames: floored, travel: 'own', isSolid };
  return {
    frames: floored.map((frame, key) => shifted(frame, vec3.scale(velocity, key * step))),
    travel: 'on the spot',
    isSolid,
  };
}

/** A clip from `from` seconds on. With `wantsLoop`, its best cycle, unless it is a loop already. */
export function performanceOf(performer: Performer, clip: Clip, from: number, wantsLoop: boolean): Performance {
  const { body } = performer;
  const ground = new Ground(performer);
  const steps = Math.ceil(Math.round(10 * (clip.duration - from) * RATE) / 10);
  const step = steps ? (clip.duration - from) / steps : 1 / RATE;
  const whole = travelling(
    range(steps + 1).map((key) => performer.sightAt(clip, from + key * step)),
    ground,
    step,
  );
  const isLoop = clip.loop && from === 0 && steps > 0 && !clip.turn;
  const [first, last] = wantsLoop && !isLoop ? findCycle(whole.frames, body, step) : [0, steps];
  const loop = isLoop || wantsLoop;
  const cut = whole.frames.slice(first, last + 1);
  const placed = fromOrigin(loop ? closeCycle(cut, body) : cut, performer, performer.isStaged && first === 0);
  const margin = loop ? Math.round(LOOP_MARGIN / step) : 0;
  const frames = loop ? withMargins(placed, body, margin) : placed;
  const isStated = !clip.rootMotion && (clip.travel !== undefined || clip.turn !== undefined);
  return {
    frames,
    margin,
    step,
    start: from + first * step,
    loop,
    seam: loop ? seamOf(cut, body) : 0,
    contacts: contactsOf(ground, frames, step, whole.isSolid, loop ? undefined : performer.planted),
    isSolid: whole.isSolid,
    travel: isStated ? 'on the spot' : whole.travel,
  };
}
