// The same move with the other side, with both, or larger.
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { SIDES, type Side } from '../../model/body.js';
import type { Beat, FootGoal, HandGoal, Move } from './beats.js';

type Triple = [number, number, number];
type Hand = Beat['hands'];

/** The most that a larger move may ask, in degrees and in leg lengths. */
const MOST = { angle: 75, sinking: 0.55, lift: 1 };
/** A foot's lift and a crouch take this share of an amount: both are near their limits already. */
const LEG_SHARE = 0.55;
/** Leg lengths by which the hips may sink in a move of the upper body. */
const SLIGHT_DIP = 0.08;

export function beatsOf({ beats, cycle = [], after = [] }: Move): Beat[] {
  return [...beats, ...cycle, ...after];
}

export function mapBeats(move: Move, change: (beat: Beat) => Beat): Move {
  return { ...move, beats: move.beats.map(change), cycle: move.cycle?.map(change), after: move.after?.map(change) };
}

export function handOf(beat: Beat, side: Side): Hand {
  return beat[`${side}Hand`] ?? beat.hands;
}

export function footOf(beat: Beat, side: Side): FootGoal | undefined {
  return beat[`${side}Foot`] ?? beat.feet;
}

export function handsUsedBy(move: Move): Side[] {
  return SIDES.filter((side) => beatsOf(move).some((beat) => typeof handOf(beat, side) === 'object'));
}

/** Whether a move steps, hops or sinks, and so cannot be laid over a gait. */
export function movesLegs(move: Move): boolean {
  return beatsOf(move).some(
    (beat) => beat.hop || SIDES.some((side) => footOf(beat, side)) || (beat.hips?.[1] ?? 0) < -SLIGHT_DIP,
  );
}

/** Scales what is not the same on both sides: the trunk's turn and lean, and the hips' shift to the side. */
function sideways(beat: Beat, factor: number): Beat {
  const turned = (angles?: Triple): Triple | undefined => angles && [factor * angles[0], angles[1], factor * angles[2]];
  const { hips, pelvis, chest, head } = beat;
  return {
    ...beat,
    hips: hips && [factor * hips[0], hips[1], hips[2]],
    pelvis: turned(pelvis),
    chest: turned(chest),
    head: turned(head),
  };
}

export function mirroredBeat(beat: Beat): Beat {
  const { leftHand, rightHand, leftFoot, rightFoot } = beat;
  return { ...sideways(beat, -1), leftHand: rightHand, rightHand: leftHand, leftFoot: rightFoot, rightFoot: leftFoot };
}

export function mirroredMove(move: Move): Move {
  return mapBeats(move, mirroredBeat);
}

/** A move of the right hand, made with both. */
export function withBothHands(move: Move): Move {
  return mapBeats(move, (beat) => ({ ...sideways(beat, 0), leftHand: beat.rightHand }));
}

/** A hand's swings about the middle of its cycle, where that stays at one place. */
function widenedHands(cycle: readonly Beat[], amount: number): Beat[] {
  const widened = (beat: Beat, side: Side): Hand => {
    const goal = handOf(beat, side);
    const goals = cycle.map((each) => handOf(each, side)).filter((each): each is HandGoal => typeof each === 'object');
    const isFree = goals.every(({ at }) => at === goals[0].at && (at === 'shoulder' || at === 'room'));
    if (typeof goal !== 'object' || !goal.offset || !isFree) return goal;
    const middle = vec3.average(goals.map(({ offset }): Vec3 => offset ?? vec3.ZERO));
    return { ...goal, offset: [...vec3.lerp(middle, goal.offset, amount)] };
  };
  return cycle.map((beat) => ({ ...beat, leftHand: widened(beat, 'left'), rightHand: widened(beat, 'right') }));
}

/** `amount` times as large. What a hand touches, and where a foot stands, stay. */
export function scaledMove(move: Move, amount: number): Move {
  if (amount === 1) return move;
  const legs = 1 + LEG_SHARE * (amount - 1);
  const angle = (degrees: number): number => Math.sign(degrees) * Math.min(MOST.angle, Math.abs(amount * degrees));
  const turned = (angles?: Triple): Triple | undefined =>
    angles && [angle(angles[0]), angle(angles[1]), angle(angles[2])];
  const lifted = (foot?: FootGoal): FootGoal | undefined =>
    foot?.at ? { ...foot, at: [foot.at[0], Math.min(MOST.lift, legs * foot.at[1]), foot.at[2]] } : foot;
  const scaled = mapBeats(move, (beat) => ({
    ...beat,
    hips: beat.hips && [amount * beat.hips[0], Math.max(-MOST.sinking, legs * beat.hips[1]), beat.hips[2]],
    // The pelvis turns no farther than the stance that it is given allows.
    pelvis: beat.pelvis && [beat.pelvis[0], angle(beat.pelvis[1]), beat.pelvis[2]],
    chest: turned(beat.chest),
    head: turned(beat.head),
    feet: lifted(beat.feet),
    leftFoot: lifted(beat.leftFoot),
    rightFoot: lifted(beat.rightFoot),
  }));
  return { ...scaled, cycle: scaled.cycle && widenedHands(scaled.cycle, amount) };
}
