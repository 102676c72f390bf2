// What the landmarks and a body's own joints ask of a pose. Each deviation is about what the network or a person is
// usually off by.
import * as quat from '../../math/quat.js';
import { clamp, DEGREE, lerp, smoothstep } from '../../math/scalar.js';
import * as vec3 from '../../math/vec3.js';
import { SIDES, sideSign } from '../../model/body.js';
import { girdleShare } from '../../model/poser.js';
import { BODY_POINTS } from '../../vision/body-landmarks.js';
import { POSE, POSE_CHANNELS } from './channels.js';
import { type Equations, robustWeight, type Shown } from './equations.js';
import { type Evidence, pictured } from './evidence.js';
import type { Term } from './solver.js';

const { nose, eye, ear, mouth, shoulder, elbow, wrist, hip, knee, ankle, heel, toe } = BODY_POINTS;

/** Metres in the picture, for a landmark in plain sight. */
const MISPLACED = new Map<number, number>([
  [nose, 0.015],
  ...(
    [
      [eye, 0.015],
      [ear, 0.02],
      [mouth, 0.02],
      [shoulder, 0.015],
      [elbow, 0.015],
      [wrist, 0.015],
      [hip, 0.022],
      [knee, 0.018],
      [ankle, 0.018],
      [heel, 0.025],
      [toe, 0.025],
    ] as const
  ).flatMap(([{ left, right }, metres]): [number, number][] => [
    [left, metres],
    [right, metres],
  ]),
]);
/** A hidden landmark is off by this many times as much. One outside the picture is not believed at all. */
const HIDDEN = 3;

/** A line between two landmarks, and how far off the network usually is in the sine of its slope towards the lens. */
export interface Span {
  from: number;
  to: number;
  error: number;
  /** By how much it usually overstates that, on people and on drawn characters alike. */
  lean?: number;
}

/** The bones of the limbs, left before right, and then the lines of the trunk. */
export const BONE_SPANS: readonly Span[] = [
  ...SIDES.flatMap((side) => [
    { from: shoulder[side], to: elbow[side], error: 0.2 },
    { from: elbow[side], to: wrist[side], error: 0.35, lean: 0.15 },
    { from: hip[side], to: knee[side], error: 0.22 },
    { from: knee[side], to: ankle[side], error: 0.22 },
    { from: hip[side], to: shoulder[side], error: 0.16 },
  ]),
  { from: shoulder.right, to: shoulder.left, error: 0.12 },
  { from: hip.right, to: hip.left, error: 0.16 },
];
export const SPANS: readonly Span[] = [
  ...BONE_SPANS,
  ...SIDES.map((side) => ({ from: heel[side], to: toe[side], error: 0.3 })),
  { from: ear.right, to: ear.left, error: 0.2 },
];
/** What is left of those errors once the network's bias is known. */
const UNBIASED = 0.5;
/** Metres, between two triangulated points. */
const TRIANGULATED = 0.025;
/** Radians past a joint's limit that cost as much as a wish missed by its deviation. */
const STRAIN = 2 * DEGREE;
/** A limb that is out of the picture lies within this of how it usually does. */
const UNSEEN_SPREAD = 8 * DEGREE;
/** The logarithm of how much larger or smaller than usual a performer shows. */
const ZOOM_SPREAD = 0.5;

/** How the network is known to err in a frame. */
export interface Bias {
  /** Metres in the camera's axes, by landmark. */
  places: Map<number, vec3.Vec3>;
  /** For each of `SPANS`. */
  slopes: number[];
}

type Biases = readonly (Bias | undefined)[];

function trustIn(visibility: number): number {
  return visibility && 1 / lerp(HIDDEN, 1, smoothstep(0.2, 0.9, visibility)) ** 2;
}

/** Each landmark lies where it was seen. */
export function landmarkTerm(evidence: Evidence, biases: Biases = []): Term {
  return (equations, shown, frame) => {
    const { points, visibility } = evidence.glimpses[frame];
    for (const [mark, link] of shown.figure.marks) {
      const { position } = shown.links[link];
      const [x, y] = shown.project(vec3.add(position, biases[frame]?.places.get(mark) ?? vec3.ZERO));
      const [seenX, seenY] = pictured(evidence, points[3 * mark], points[3 * mark + 1]);
      const deviation = shown.zoom * (MISPLACED.get(mark) ?? Infinity);
      const weight = trustIn(visibility[mark]) * robustWeight(Math.hypot(seenX - x, seenY - y), deviation);
      equations.inPicture(shown, link, position, 1, 0).wish(seenX - x, weight);
      equations.inPicture(shown, link, position, 0, 1).wish(seenY - y, weight);
    }
  };
}

export function spanIn({ figure, links }: Shown, { from, to }: Span): vec3.Vec3 {
  const [start, end] = [from, to].map((mark) => links[figure.marks.get(mark) ?? 0].position);
  return vec3.sub(end, start);
}

/** Wishes that a span slope towards the lens by an angle with the given sine. */
export function wishSlope(
  equations: Equations,
  shown: Shown,
  span: Span,
  sine: number,
  error: number,
  trust: number,
): void {
  const [line, toEye] = [spanIn(shown, span), shown.towardEye()];
  const along = vec3.normalize(line);
  const tilting = vec3.scale(vec3.reject(toEye, along), 1 / vec3.length(line));
  const [start, end] = [span.from, span.to].map((mark) => shown.figure.marks.get(mark) ?? 0);
  const miss = sine - vec3.dot(along, toEye);
  equations.point(shown, end, shown.links[end].position, tilting);
  equations.point(shown, start, shown.links[start].position, vec3.scale(tilting, -1));
  equations.wish(miss, trust * robustWeight(miss, error));
}

/** Each bone slopes to or from the lens as the network guessed. How far is mostly told by its length in the picture. */
export function depthTerm({ glimpses, camera }: Evidence, biases: Biases = []): Term {
  return (equations, shown, frame) => {
    const { world, visibility } = glimpses[frame];
    for (const [at, span] of SPANS.entries()) {
      const line = vec3.sub(vec3.read(world, span.to), vec3.read(world, span.from));
      const error = camera ? TRIANGULATED / vec3.length(line) : span.error;
      const trust = Math.sqrt(trustIn(Math.min(visibility[span.from], visibility[span.to])));
      wishSlope(
        equations,
        shown,
        span,
        vec3.normalize(line)[2] - (biases[frame]?.slopes[at] ?? (camera ? 0 : (span.lean ?? 0))),
        error * (biases[frame] ? UNBIASED : 1),
        trust,
      );
    }
  };
}

/** Where each channel is drawn to. A collarbone follows its arm. */
function usualPose({ figure, links }: Shown): number[] {
  const usual = POSE_CHANNELS.map((channel) => channel.usual);
  for (const side of SIDES) {
    const { upper, lower } = figure.arms[side];
    const out: vec3.Vec3 = [sideSign(side), 0, 0];
    const arm = quat.rotate(
      quat.invert(links[figure.chest].turn),
      vec3.direction(links[upper].position, links[lower].position),
    );
    const [, up, ahead] = quat.rotate(girdleShare(side, out, arm), out);
    [usual[POSE.arm[side].shrug], usual[POSE.arm[side].hunch]] = [up, ahead];
  }
  return usual;
}

/** Joints stay within their limits and near their usual angles, and a limb that is out of the picture rests. */
export function jointTerm({ glimpses }: Evidence): Term {
  return (equations, shown, frame) => {
    const { visibility } = glimpses[frame];
    const unseen = SIDES.flatMap((side) => {
      const { bend, twist, point, toeOut, edge } = POSE.leg[side];
      return [
        ...(visibility[elbow[side]] || visibility[wrist[side]] ? [] : Object.values(POSE.arm[side])),
        ...(visibility[ankle[side]] ? [] : [twist, point, toeOut, edge]),
        ...(visibility[knee[side]] || visibility[ankle[side]] ? [] : [bend]),
      ];
    });
    usualPose(shown).forEach((usual, channel) => {
      const { spread, least, most } = POSE_CHANNELS[channel];
      const value = shown.pose[channel];
      const deviation = unseen.includes(channel) ? Math.min(spread, UNSEEN_SPREAD) : spread;
      equations.channel(channel).wish(usual - value, robustWeight(usual - value, deviation));
      if (value < least || value > most)
        equations.channel(channel).wish(clamp(value, least, most) - value, 1 / STRAIN ** 2);
    });
    equations.channel(POSE.zoom).wish(-shown.pose[POSE.zoom], 1 / ZOOM_SPREAD ** 2);
  };
}
