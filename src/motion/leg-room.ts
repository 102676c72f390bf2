// Keeps a swinging leg out of the other.
import { boundsOf } from '../math/bounds.js';
import { coverLoop } from '../math/filter.js';
import * as mat4 from '../math/mat4.js';
import * as quat from '../math/quat.js';
import { smoothstep } from '../math/scalar.js';
import type { Vec3 } from '../math/vec3.js';
import * as vec3 from '../math/vec3.js';
import { bySide, otherSide, SIDES, type Side, sideSign } from '../model/body.js';
import { isUnder } from '../model/skeleton.js';
import { MAX_INFLUENCES } from '../model/skin.js';
import { type Figure, LEG_GAP, THIGHS_TOUCH } from './figure.js';
import { Passing } from './flank.js';
import type { Frame } from './frame.js';
import { swingsOf, type Take } from './take.js';

/** Skin with more weight than this on anything but its own leg is a skirt, which no step aside would clear. */
const STRAY_WEIGHT = 0.05;
/** The share of a swing in which a foot starts to go aside, and comes back. It first leaves the floor straight up. */
const ASIDE = { from: 0.06, to: 0.3 };
const BLUR = 0.14;
/** The farthest that an ankle is moved, in leg lengths. */
const MOST_SHIFT = 0.2;
const SAMPLES_A_SWING = 12;

/** The lower part of one leg. */
interface Shank {
  vertices: number[];
  /** For each vertex, its share of the way from hip to ankle, and so of the ankle's shift. */
  downs: number[];
  faces: Uint32Array;
}

function shankOf(figure: Figure, side: Side): Shank {
  const { mesh, rig } = figure.character;
  const { upper, end } = figure.poser.legs[side].limb;
  const [hip, ankle] = [figure.poser.hips[1], figure.restAnkle(side)[1]];
  const isLeg = rig.skeleton.names.map(
    (_, bone) => isUnder(rig.skeleton, bone, upper) || isUnder(rig.skeleton, bone, end),
  );
  const downOf = (vertex: number): number => Math.min(1, (hip - mesh.positions[3 * vertex + 1]) / (hip - ankle));
  const isOwn = (vertex: number): boolean =>
    rig.skin.weights
      .subarray(MAX_INFLUENCES * vertex, MAX_INFLUENCES * (vertex + 1))
      .every((weight, slot) => weight < STRAY_WEIGHT || isLeg[rig.skin.joints[MAX_INFLUENCES * vertex + slot]]);
  const isOnSide = (vertex: number): boolean =>
    sideSign(side) * (mesh.positions[3 * vertex] - figure.poser.hips[0]) > 0;
  const vertices = figure
    .verticesUnder(upper, end)
    .filter((vertex) => downOf(vertex) > THIGHS_TOUCH && isOwn(vertex) && isOnSide(vertex));
  return { vertices, downs: vertices.map(downOf), faces: figure.facesOf(vertices) };
}

/** Level, and away from the other leg. */
function outwardOf({ pelvis }: Frame, side: Side): Vec3 {
  return vec3.normalize(vec3.reject(quat.rotate(pelvis, [sideSign(side), 0, 0]), vec3.Y));
}

/** Metres that an ankle must move outwards for its leg to pass the other. */
function shiftNeeded(figure: Figure, frame: Frame, side: Side, { downs }: Shank, passing: Passing): number {
  const outward = outwardOf(frame, side);
  const view = mat4.invert(mat4.fromColumns(outward, vec3.Y, vec3.cross(outward, vec3.Y), vec3.ZERO));
  const gap = (LEG_GAP * figure.height) / 2;
  const { points, flank } = passing.seen(view, figure.poser.pose(frame), (shank) => {
    const { min, max } = boundsOf(shank);
    return { min: [min[0] - gap, min[1], min[2]], max };
  });
  return downs.reduce((most, down, vertex) => {
    const overlap = flank.reachAt(points[3 * vertex + 1], points[3 * vertex + 2]) + gap - points[3 * vertex];
    return Math.max(most, overlap / down);
  }, 0);
}

/** Swings each foot round the other leg, no wider than it must and smoothly in time. Planted feet stay. */
export class LegRoom {
  private readonly shanks: Record<Side, Shank>;
  private readonly passings: Record<Side, Passing>;

  constructor(private readonly figure: Figure) {
    const shanks = bySide((side) => shankOf(figure, side));
    this.shanks = shanks;
    this.passings = bySide((side) => new Passing(figure, shanks[side].vertices, shanks[otherSide(side)].faces));
  }

  clear(take: Take): void {
    for (const side of SIDES) for (const swing of swingsOf(take, side)) this.clearSwing(swing, side);
  }

  private clearSwing(swing: readonly Frame[], side: Side): void {
    const { figure } = this;
    const last = swing.length - 1;
    const stride = Math.ceil(last / SAMPLES_A_SWING);
    const ramps = swing.map((_, key) => smoothstep(ASIDE.from, ASIDE.to, Math.min(key, last - key) / last));
    const needs = swing.map((frame, key) =>
      key % stride === 0 && ramps[key] > 0
        ? Math.min(
            MOST_SHIFT * figure.legLength,
            shiftNeeded(figure, frame, side, this.shanks[side], this.passings[side]),
          )
        : 0,
    );
    const shifts = coverLoop([...needs, ...needs.map(() => 0)], BLUR * last);
    swing.forEach((frame, key) => {
      const [leg, hip] = [frame.legs[side], figure.hipAt(frame, side)];
      const shift = shifts[key] * ramps[key];
      if (shift === 0) return;
      // The leg swings out as a whole, so the knee keeps its bend, and the foot never comes lower.
      const [x, y, z] = vec3.addScaled(leg.target, outwardOf(frame, side), shift);
      const dropSquared = vec3.distance(leg.target, hip) ** 2 - (x - hip[0]) ** 2 - (z - hip[2]) ** 2;
      leg.target = [x, Math.max(y, hip[1] - Math.sqrt(Math.max(0, dropSquared))), z];
    });
  }
}
