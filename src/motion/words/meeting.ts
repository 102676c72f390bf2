// Where an arm is too short for a place on the head, the head comes to meet the hand and the shoulder rises to it.
import { smoothstep } from '../../math/scalar.js';
import * as vec3 from '../../math/vec3.js';
import { SIDES, type Side, sideSign } from '../../model/body.js';
import type { Actor } from './actor.js';
import type { Beat, HandGoal, Move } from './beats.js';
import { isOnHead } from './landmarks.js';
import { handOf, mapBeats } from './variation.js';

/** The most that is added, in degrees: the head's turn and lean to the hand's side and its bow, and a shrug. */
const MEETING = { turn: 8, lean: 15, bend: 9, shrug: 14 };
/** It begins and is whole at these distances from the shoulder, in lengths of the arm with its hand. */
const STRETCH = { from: 0.8, to: 1.15 };

/** From 0 for a goal that is within easy reach, to 1. */
function needOf({ figure: { poser }, landmarks }: Actor, side: Side, { at }: HandGoal): number {
  if (!isOnHead(at)) return 0;
  const { limb, lengths } = poser.arms[side];
  const distance = vec3.distance(landmarks.spot(at, side).point, poser.rest.joints[limb.upper]);
  return smoothstep(
    STRETCH.from,
    STRETCH.to,
    distance / (lengths.upper + lengths.lower + landmarks.hands[side].length),
  );
}

export function withinReach(actor: Actor, move: Move): Move {
  const { leanShare } = actor.figure;
  const held: Pick<Beat, 'head' | 'leftHand' | 'rightHand'> = {};
  // Beats come in their order, and each keeps what it leaves out.
  return mapBeats(move, (beat) => {
    held.head = beat.head ?? held.head;
    const changed: Beat = { ...beat };
    let [turn, bend, lean] = held.head ?? [0, 0, 0];
    for (const side of SIDES) {
      const goal = handOf(beat, side) ?? held[`${side}Hand`];
      held[`${side}Hand`] = goal;
      const need = typeof goal === 'object' ? needOf(actor, side, goal) : 0;
      if (typeof goal !== 'object' || need === 0) continue;
      changed[`${side}Hand`] = { ...goal, shrug: (goal.shrug ?? 0) + need * MEETING.shrug };
      turn += need * sideSign(side) * MEETING.turn;
      bend += (need * MEETING.bend) / leanShare / SIDES.length;
      lean -= (need * sideSign(side) * MEETING.lean) / leanShare;
    }
    return { ...changed, head: [turn, bend, lean] };
  });
}
