// The turn of a head and the shapes of its face, from the points of the face mesh.
import { OneEuro, type OneEuroSettings } from '../../math/one-euro.js';
import type { Quat } from '../../math/quat.js';
import * as quat from '../../math/quat.js';
import { clamp, DEGREE, easeShare, lerp, mean, smoothstep } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { bySide, SIDES, type Side } from '../../model/body.js';
import { FACE_LINES } from '../../vision/face-landmarks.js';
import { Grip } from './grip.js';
import { type Expression, NEUTRAL_FACE } from './person.js';

/** Points of the mesh. The top of the brow lies straight above the place under the nose, which the jaw does not move. */
const OUTLINE = { temple: { left: 454, right: 234 }, top: 10, underNose: 164 };
/** The line between those two leans back from the vertical by this much. */
const FACE_SLOPE = 5 * DEGREE;
/** Between the eyes' outer corners. In fewer pixels the gap of an eyelid and the turn of the head are only guessed. */
const FEWEST_PIXELS = 50;

/** As shares of an open eye's gap: where a lid starts to close, and where the mesh, which never quite shuts, has it shut. */
const BLINK = { from: 0.8, to: 0.55 };
/** Eyes that differ by less than the first blink together, and by more than the second wink. */
const WINK = { from: 0.35, to: 0.65 };
/** Between these turns of the head the further eye is lost, and does as the nearer. */
const PROFILE = { from: 25 * DEGREE, to: 40 * DEGREE };
/** Where each shape starts and is whole, in spans of the eyes: the gap of the lips, and the rest from the face at ease. */
const JAW = { from: 0.03, to: 0.4 };
const SMILE = { from: 0.03, to: 0.14 };
const PUCKER = { from: -0.04, to: -0.14 };
const BROWS = { from: 0.015, to: 0.06 };
/** Seconds that the face at ease remembers, and in which an eye's open gap follows a wider one. */
const MEMORY = 20;
const EYE_MEMORY = { wider: 0.5, narrower: 3 };
/** A blink lasts three frames or so, and must pass whole. */
const SETTINGS: OneEuroSettings = { cutoff: 2, gain: 4, slack: 0.02 };

interface Measures {
  eyes: Record<Side, number>;
  lips: number;
  mouthWidth: number;
  brows: number;
}

/** From pixels, with Y down and Z away, to the camera's axes. */
const upright = ([x, y, z]: Vec3): Vec3 => [x, -y, -z];
const middleOf = (line: readonly number[]): number => line[line.length >> 1];
const endsOf = (line: readonly number[]): [number, number] => [line[0], line[line.length - 1]];
const ramp = ({ from, to }: { from: number; to: number }, value: number): number =>
  clamp((value - from) / (to - from), 0, 1);

/** In the camera's axes, from a head that faces it. */
export function faceTurnOf(face: readonly Vec3[]): Quat {
  const { temple, top, underNose } = OUTLINE;
  const left = vec3.normalize(upright(vec3.sub(face[temple.left], face[temple.right])));
  const up = vec3.reject(upright(vec3.sub(face[top], face[underNose])), left);
  return quat.multiply(quat.aiming(up, vec3.cross(left, up)), quat.fromAxisAngle(vec3.X, FACE_SLOPE));
}

function eyeSpanOf(face: readonly Vec3[]): number {
  const { left, right } = FACE_LINES.upperLid;
  return vec3.distance(face[endsOf(right)[0]], face[endsOf(left)[1]]);
}

export function isLegible(face: readonly Vec3[]): boolean {
  return eyeSpanOf(face) >= FEWEST_PIXELS;
}

function measure(face: readonly Vec3[], turn: Quat): Measures {
  const { upperLid, lowerLid, brow, upperLip, lowerLip } = FACE_LINES;
  const [span, up] = [eyeSpanOf(face), upright(quat.rotate(turn, vec3.Y))];
  const above = (one: number, other: number): number => vec3.dot(vec3.sub(face[one], face[other]), up) / span;
  const [corner, otherCorner] = endsOf(upperLip);
  return {
    eyes: bySide((side) => above(middleOf(upperLid[side]), middleOf(lowerLid[side]))),
    lips: above(middleOf(upperLip), middleOf(lowerLip)),
    mouthWidth: vec3.distance(face[corner], face[otherCorner]) / span,
    brows: mean(SIDES.flatMap((side) => endsOf(upperLid[side]).map((end) => above(middleOf(brow[side]), end)))),
  };
}

/** Faces differ more than expressions do, so each shape is measured from what this face mostly shows. */
export class Face {
  private readonly grip = new Grip();
  private readonly filters = Object.keys(NEUTRAL_FACE).map(() => new OneEuro(SETTINGS));
  private shown: Expression = NEUTRAL_FACE;
  private ease?: Measures;
  private seenFor = 0;

  get isFollowed(): boolean {
    return this.grip.isHeld;
  }

  update(face: readonly Vec3[] | undefined, seconds: number): Expression {
    const { grip } = this;
    grip.update(face !== undefined, seconds);
    const goal = face && grip.isFollowing ? this.expressionOf(face, seconds) : NEUTRAL_FACE;
    const shown = { ...this.shown };
    (Object.keys(goal) as (keyof Expression)[]).forEach((name, at) => {
      const [steady] = this.filters[at].next([goal[name]], seconds);
      // Stretched by the slack, so that a shape comes wholly to its ends.
      const whole = ramp({ from: SETTINGS.slack ?? 0, to: 1 - (SETTINGS.slack ?? 0) }, steady);
      shown[name] = grip.move(shown[name], whole);
    });
    this.shown = shown;
    return shown;
  }

  private expressionOf(face: readonly Vec3[], seconds: number): Expression {
    const turn = faceTurnOf(face);
    const now = measure(face, turn);
    const ease = this.learn(now, seconds);
    const shut = bySide((side) => smoothstep(BLINK.from, BLINK.to, now.eyes[side] / ease.eyes[side]) || 0);
    const yaw = Math.asin(clamp(quat.rotate(turn, vec3.Z)[0], -1, 1));
    const aside = smoothstep(PROFILE.from, PROFILE.to, Math.abs(yaw));
    const both = lerp((shut.left + shut.right) / 2, yaw > 0 ? shut.right : shut.left, aside);
    const wink = (1 - aside) * smoothstep(WINK.from, WINK.to, Math.abs(shut.left - shut.right));
    const widening = (1 - aside) * (now.mouthWidth - ease.mouthWidth);
    return {
      eyeBlinkLeft: lerp(both, shut.left, wink),
      eyeBlinkRight: lerp(both, shut.right, wink),
      jawOpen: ramp(JAW, now.lips),
      smile: ramp(SMILE, widening),
      pucker: ramp(PUCKER, widening),
      browsUp: (1 - aside) * ramp(BROWS, now.brows - ease.brows),
    };
  }

  private learn(now: Measures, seconds: number): Measures {
    const ease = this.ease ?? now;
    this.seenFor = Math.min(MEMORY, this.seenFor + seconds);
    const share = seconds / (this.seenFor || 1);
    const eyes = bySide((side) => {
      const [open, gap] = [ease.eyes[side], now.eyes[side]];
      if (gap < BLINK.from * open) return open;
      return lerp(open, gap, easeShare(seconds, gap > open ? EYE_MEMORY.wider : EYE_MEMORY.narrower));
    });
    // A shape that is held is not learned as the face at ease until the face has been known for a while.
    const learned = (name: 'mouthWidth' | 'brows', { from }: { from: number }): number =>
      lerp(ease[name], now[name], Math.abs(now[name] - ease[name]) < from ? share : seconds / MEMORY);
    this.ease = { eyes, lips: 0, mouthWidth: learned('mouthWidth', SMILE), brows: learned('brows', BROWS) };
    return this.ease;
  }
}
