// The places that one hand goes through. It comes to the skin from outside and leaves it outwards, since the straight
// way between two poses would often graze what it is about to touch.
import { lerp } from '../../math/scalar.js';
import * as vec3 from '../../math/vec3.js';
import type { Side } from '../../model/body.js';
import type { Ease, HandGoal } from './beats.js';
import { outwardAt } from './landmarks.js';
import type { Key } from './timeline.js';

export interface HandStop {
  time: number;
  ease?: Ease;
  goal?: HandGoal;
  /** Whether the hand lies on something there, rather than in the air. */
  isTouch: boolean;
}

/** The shares of a beat at which a hand has left the skin and is about to meet it, and its arm lengths from it then. */
const HOVER = { left: 0.25, coming: 0.74, gap: 0.1 };
/** Seconds. A hand that stays on one place for a longer beat is put back there half-way, as the body moves under it. */
const LONG_BEAT = 0.4;

function touches(goal?: HandGoal): goal is HandGoal {
  return !!goal && (goal.touch ?? 'wrist') !== 'wrist' && goal.at !== 'shoulder' && goal.at !== 'room';
}

function hovering(goal: HandGoal, time: number): HandStop {
  const { at, offset = vec3.ZERO } = goal;
  const outward = at === 'floor' || at === 'shoulder' || at === 'room' ? vec3.Y : outwardAt(at);
  return { time, goal: { ...goal, offset: [...vec3.addScaled(offset, outward, HOVER.gap)] }, isTouch: false };
}

function stopsBetween(from: Key, to: Key, side: Side): HandStop[] {
  const [before, next] = [from.hands[side], to.hands[side]];
  const timeAt = (share: number): number => lerp(from.time, to.time, share);
  if (to.ease !== 'smooth') return [];
  if (touches(before) && touches(next) && before.at === next.at) {
    const offset = vec3.lerp(before.offset ?? vec3.ZERO, next.offset ?? vec3.ZERO, 0.5);
    const isLong =
      to.time - from.time > LONG_BEAT && vec3.distance(from.hips, to.hips) + vec3.distance(from.pelvis, to.pelvis) > 0;
    return isLong ? [{ time: timeAt(0.5), goal: { ...next, offset: [...offset] }, isTouch: true }] : [];
  }
  return [
    ...(touches(before) ? [hovering(before, timeAt(HOVER.left))] : []),
    ...(touches(next) ? [hovering(next, timeAt(HOVER.coming))] : []),
  ];
}

export function stopsOf(keys: readonly Key[], side: Side): HandStop[] {
  return keys.flatMap((key, at) => [
    ...(at ? stopsBetween(keys[at - 1], key, side) : []),
    { time: key.time, ease: key.ease, goal: key.hands[side], isTouch: touches(key.hands[side]) },
  ]);
}
