// Where a brow, a hip or a knee is on this character's own skin, and how large its hands are.
import { SurfaceIndex } from '../../geometry/surface-index.js';
import { clamp, lerp, median, quantile, range } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { bySide, chestOf, SIDES, type Side, sideSign } from '../../model/body.js';
import type { Figure } from '../figure.js';
import type { Landmark } from './beats.js';

/** A point of the rest pose, and the bone that it rides on. */
export interface Spot {
  bone: number;
  point: Vec3;
}

/** Metres: from the wrist to the fingertips, and from the hand's middle to its palm. */
export interface HandSize {
  length: number;
  depth: number;
}

/** Each is seen from outside, along a level or sloping [out, up, forward], at a share of its part's height. */
interface Sight {
  part: 'head' | 'chest' | 'waist' | 'leg';
  height: number;
  from: Vec3;
}

const SIGHTS: Record<Landmark, Sight> = {
  crown: { part: 'head', height: 0.6, from: [0.45, 1, 0] },
  nape: { part: 'head', height: 0.6, from: [0.55, 0.2, -0.8] },
  forehead: { part: 'head', height: 0.7, from: [0, 0, 1] },
  brow: { part: 'head', height: 0.65, from: [0.62, 0, 0.78] },
  eye: { part: 'head', height: 0.5, from: [0.36, 0, 0.93] },
  ear: { part: 'head', height: 0.45, from: [1, 0, 0] },
  mouth: { part: 'head', height: 0.22, from: [0, 0, 1] },
  chin: { part: 'head', height: 0.08, from: [0, 0, 1] },
  chest: { part: 'chest', height: 0.76, from: [0, 0, 1] },
  'far-chest': { part: 'chest', height: 0.78, from: [-0.35, 0, 1] },
  belly: { part: 'waist', height: 0.3, from: [0.5, 0, 1] },
  hip: { part: 'waist', height: 0.24, from: [1, 0, 0.12] },
  back: { part: 'waist', height: 0.12, from: [0, 0, -1] },
  thigh: { part: 'leg', height: 0.42, from: [0.55, 0, 0.85] },
  knee: { part: 'leg', height: 0.8, from: [0.15, 0, 1] },
};

export function isOnHead(place: string): place is Landmark {
  return Object.entries(SIGHTS).some(([name, { part }]) => name === place && part === 'head');
}

/** The way out of the skin at a landmark, as [out, up, forward]. */
export function outwardAt(name: Landmark): Vec3 {
  return vec3.normalize(SIGHTS[name].from);
}

/** A skull is at most this many of its half-widths tall. What is above that is a hat, or hair. */
const SKULL_SHAPE = 2.9;
const SKULL_SLICES = 24;
/** What stands farther from a head's middle than this share of its height is a brim, and no part of the face. */
const FACE_REACH = 0.68;
/** A chin hangs at most this share of the body's height under the head's joint. Anything lower is a beard. */
const CHIN_DROP = 0.045;
/** Shares of a forearm's length. A longer hand is holding something. */
const HAND_LENGTH = { least: 0.3, most: 1.5 };

/** Part of the skin, to look at from outside. */
class Skin {
  private readonly index?: SurfaceIndex;

  constructor(
    private readonly figure: Figure,
    vertices: readonly number[],
  ) {
    const indices = figure.facesOf(vertices);
    if (indices.length) this.index = new SurfaceIndex({ positions: figure.character.mesh.positions, indices });
  }

  /** How far the outermost skin lies from a point along a direction; 0 where there is none. */
  reach(origin: Vec3, outward: Vec3): number {
    const far = this.figure.height;
    const [from, inward] = [vec3.addScaled(origin, outward, far), vec3.scale(outward, -1)];
    const distance = this.index?.cast(Float32Array.from(from), Float32Array.from(inward)).distances[0] ?? Infinity;
    return Math.max(0, far - distance);
  }
}

/** The line from the level of the chin to the top of the skull, through the head's middle. */
function skullOf(figure: Figure, vertices: readonly number[], skin: Skin): [Vec3, Vec3] {
  const { mesh, body } = figure.character;
  const [x, y, z] = figure.poser.rest.joints[body.head];
  const heights = vertices.length ? vertices.map((vertex) => mesh.positions[3 * vertex + 1]) : [y, figure.height];
  const [chin, top] = [Math.max(quantile(heights, 0), y - CHIN_DROP * figure.height), quantile(heights, 1)];
  const levels = range(SKULL_SLICES).map((slice) => lerp(chin, top, (slice + 1) / SKULL_SLICES));
  const widths = levels.map((level) => skin.reach([x, level, z], vec3.X));
  const isAbove = (level: number, slice: number): boolean =>
    slice > SKULL_SLICES / 3 && level - chin > SKULL_SHAPE * quantile(widths.slice(0, slice + 1), 0.7);
  const crown = levels.find(isAbove) ?? top;
  const depths = [0.3, 0.45, 0.6].map((share) => {
    const middle: Vec3 = [x, lerp(chin, crown, share), z];
    return (skin.reach(middle, vec3.Z) - skin.reach(middle, [0, 0, -1])) / 2;
  });
  return [
    [x, chin, z + median(depths)],
    [x, crown, z + median(depths)],
  ];
}

function handSizeOf(figure: Figure, side: Side): HandSize {
  const { limb, hand, lengths } = figure.poser.arms[side];
  const wrist = figure.poser.rest.joints[limb.end];
  const points = figure
    .verticesUnder(limb.end)
    .map((at) => vec3.sub(vec3.read(figure.character.mesh.positions, at), wrist));
  const farthest = (some: Vec3[], way: Vec3): number =>
    some.length
      ? quantile(
          some.map((point) => vec3.dot(point, way)),
          0.98,
        )
      : 0;
  const length = clamp(
    farthest(points, hand.along),
    HAND_LENGTH.least * lengths.lower,
    HAND_LENGTH.most * lengths.lower,
  );
  // By the back of the hand, because the thumb stands out from the palm.
  const back = points.filter((point) => vec3.dot(point, hand.along) < length / 2);
  return { length, depth: clamp(farthest(back, vec3.scale(hand.palm, -1)), 0.08 * length, 0.4 * length) };
}

export class Landmarks {
  readonly hands: Record<Side, HandSize>;
  private readonly head: Skin;
  private readonly trunk: Skin;
  private readonly skull: [Vec3, Vec3];

  constructor(private readonly figure: Figure) {
    const { body } = figure.character;
    const { arms, legs } = figure.poser;
    const head = figure.verticesUnder(body.head);
    const apart = new Set([
      ...head,
      ...figure.verticesUnder(...SIDES.flatMap((side) => [arms[side].limb.upper, arms[side].limb.end])),
    ]);
    const all = figure.verticesUnder(body.pelvis, ...SIDES.map((side) => legs[side].limb.upper));
    this.head = new Skin(figure, head);
    this.trunk = new Skin(
      figure,
      all.filter((vertex) => !apart.has(vertex)),
    );
    this.skull = skullOf(figure, head, this.head);
    this.hands = bySide((side) => handSizeOf(figure, side));
  }

  spot(name: Landmark, side: Side): Spot {
    const { part, height, from } = SIGHTS[name];
    const { bone, line } = this.partOf(part, side);
    const [origin, outward] = [
      vec3.lerp(...line, height),
      vec3.normalize([sideSign(side) * from[0], from[1], from[2]]),
    ];
    const reach =
      part === 'head'
        ? Math.min(this.head.reach(origin, outward), FACE_REACH * vec3.distance(...line))
        : this.trunk.reach(origin, outward);
    return { bone, point: vec3.addScaled(origin, outward, reach) };
  }

  private partOf(part: Sight['part'], side: Side): { bone: number; line: [Vec3, Vec3] } {
    const { poser, character } = this.figure;
    const { body } = character;
    const { joints } = poser.rest;
    if (part === 'head') return { bone: body.head, line: this.skull };
    const { upper, lower } = poser.legs[side].limb;
    if (part === 'leg') return { bone: upper, line: [joints[upper], joints[lower]] };
    const shoulders = vec3.average(SIDES.map((each) => joints[poser.arms[each].limb.upper]));
    return { bone: part === 'chest' ? chestOf(body) : body.pelvis, line: [poser.hips, shoulders] };
  }
}
