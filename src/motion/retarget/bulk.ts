// A body's flesh as shapes that ride on its bones, which can be tested against each other thousands of times a second.
import type { Quat } from '../../math/quat.js';
import * as quat from '../../math/quat.js';
import { lerp, median, quantile, range, smoothstep } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { bySide, SIDES, type Side } from '../../model/body.js';
import type { Placement } from '../../model/placement.js';
import { isUnder } from '../../model/skeleton.js';
import { ownerOf } from '../../model/skin.js';
import type { Figure } from '../figure.js';
import { Barrel } from './barrel.js';

/** A ball inside the flesh of one bone, at rest. */
export interface Bead {
  bone: number;
  centre: Vec3;
  radius: number;
}

/** The stretch of a barrel that rides on one bone, by the distance along its axis. */
export interface Obstacle {
  bone: number;
  barrel: Barrel;
  from: number;
  to: number;
  /** Whether things go round it over the top too, as over a head. */
  isRound?: boolean;
}

/** Points on the skin lie about this share of the height apart. */
const SPACING = 0.008;
/** The share of a slice's skin that lies within its bead: a limb is round, a hand flat, and a trunk lies on its thin side. */
const FILL = { limb: 0.5, end: 0.3, trunk: 0.2 };
/** A bead is fitted to this share of its part's length, on each side. */
const SLICE = 0.15;
/** What stands out from a head by more than this many times its usual radius is hair or a brim, and gives way. */
const HEAD_REACH = 1.25;
/** The armpit ends between these distances from the shoulder, in the arm's own radii. */
const ARMPIT = { from: 2, to: 5.5 };
/** Stretches of the trunk overlap by this share of the height, so that no gap opens as it bends. */
const OVERLAP = 0.02;

/** For each bone, points all over the skin that it owns. */
function pointsByBone({ character: { mesh, rig }, height }: Figure): Vec3[][] {
  const points: Vec3[][] = rig.skeleton.names.map(() => []);
  for (let first = 0; first < mesh.indices.length; first += 3) {
    const corners = [0, 1, 2].map((corner) => mesh.indices[first + corner]);
    const [a, b, c] = corners.map((vertex) => vec3.read(mesh.positions, vertex));
    const steps = Math.ceil(
      Math.max(vec3.distance(a, b), vec3.distance(b, c), vec3.distance(c, a)) / (SPACING * height),
    );
    for (let i = 0; i < steps; i++) {
      for (let j = 0; i + j < steps; j++) {
        const [u, v] = [(i + 1 / 3) / steps, (j + 1 / 3) / steps];
        const nearest = 1 - u - v >= Math.max(u, v) ? 0 : u >= v ? 1 : 2;
        points[ownerOf(rig.skin, corners[nearest])].push(vec3.addScaled(vec3.lerp(a, b, u), vec3.sub(c, a), v));
      }
    }
  }
  return points;
}

/** The middle of the box that holds all but the outermost points. Fine detail in one place does not pull it there. */
function centreOf(points: readonly Vec3[]): Vec3 {
  const [x, y, z] = range(3).map((axis) => {
    const values = points.map((point) => point[axis]);
    return (quantile(values, 0.05) + quantile(values, 0.95)) / 2;
  });
  return [x, y, z];
}

/** Beads at shares of the way along some skin, which has none where there is no skin. */
function beadsAlong(
  bone: number,
  points: readonly Vec3[],
  axis: Vec3,
  shares: readonly number[],
  fill: number,
): Bead[] {
  const places = points.map((point) => vec3.dot(point, axis));
  const [from, to] = [quantile(places, 0.01), quantile(places, 0.99)];
  return shares.flatMap((share) => {
    const slice = points.filter((_, at) => Math.abs(places[at] - lerp(from, to, share)) <= SLICE * (to - from));
    if (slice.length === 0) return [];
    const centre = centreOf(slice);
    return [
      {
        bone,
        centre,
        radius: quantile(
          slice.map((point) => vec3.length(vec3.reject(vec3.sub(point, centre), axis))),
          fill,
        ),
      },
    ];
  });
}

/** A short, thick arm has its elbow in the armpit, where it must press into the trunk if the arm is to hang at all. */
function outOfArmpit(bead: Bead, shoulder: Vec3): Bead {
  return {
    ...bead,
    radius: bead.radius * smoothstep(ARMPIT.from, ARMPIT.to, vec3.distance(bead.centre, shoulder) / bead.radius),
  };
}

export function lowestBead(beads: readonly Bead[], placement: Placement): number {
  return Math.min(...beads.map(({ bone, centre, radius }) => placement.carry(bone, centre)[1] - radius));
}

export class Bulk {
  /** From the elbow to the fingers, and those of them in the hand. */
  readonly arms: Record<Side, Bead[]>;
  readonly hands: Record<Side, Bead[]>;
  /** From the knee to the toes. */
  readonly legs: Record<Side, Bead[]>;
  /** What a body lies or sits on, with its head and shoulders, and what it kneels on. */
  readonly trunk: Bead[];
  readonly knees: Bead[];
  /** What an arm must stay out of. */
  readonly obstacles: Obstacle[];
  private readonly points: Vec3[][];

  constructor(private readonly figure: Figure) {
    const { body } = figure.character;
    const { arms, legs } = figure.poser;
    this.points = pointsByBone(figure);
    const along = (bone: number, stop: number, axis: Vec3, shares: number[], fill: number): Bead[] =>
      beadsAlong(bone, this.skinOf(bone, [stop]), axis, shares, fill);
    this.hands = bySide((side) =>
      beadsAlong(arms[side].limb.end, this.skinOf(arms[side].limb.end), arms[side].hand.along, [0.25, 0.6], FILL.end),
    );
    this.arms = bySide((side) => {
      const { limb, directions } = arms[side];
      const forearm = along(limb.lower, limb.end, directions.lower, [0.1, 0.35, 0.6, 0.85], FILL.limb);
      return [...forearm.map((bead) => outOfArmpit(bead, figure.poser.rest.joints[limb.upper])), ...this.hands[side]];
    });
    const shins = bySide((side) =>
      along(legs[side].limb.lower, legs[side].limb.end, legs[side].directions.lower, [0.05, 0.3, 0.55, 0.8], FILL.end),
    );
    this.legs = bySide((side) => {
      const { limb, heading } = legs[side];
      return [
        ...shins[side],
        ...beadsAlong(limb.end, this.skinOf(limb.end), quat.rotate(heading, vec3.Z), [0.2, 0.5, 0.8], FILL.end),
      ];
    });
    const trunk = [body.pelvis, ...body.spine];
    const ends = [body.head, ...body.limbs.flatMap(({ upper, end }) => [upper, end])];
    this.trunk = [
      ...trunk.flatMap((bone) => this.trunkBeads(bone)),
      ...beadsAlong(body.head, this.skinOf(body.head), vec3.Y, [0.5], FILL.limb),
      ...Object.values(arms).flatMap(({ limb, directions }) =>
        along(limb.upper, limb.lower, directions.upper, [0.15], FILL.end),
      ),
    ];
    this.knees = SIDES.flatMap((side) => {
      const { limb, directions } = legs[side];
      return [...along(limb.upper, limb.lower, directions.upper, [0.2, 0.6], FILL.trunk), ...shins[side].slice(0, 2)];
    });
    this.obstacles = [
      ...this.trunkObstacles(trunk, this.skinOf(body.pelvis, ends)),
      ...this.headObstacle(),
      ...SIDES.flatMap((side) => this.legObstacles(side)),
    ];
  }

  /** The skin under a bone, but not under some others. */
  private skinOf(top: number, stops: readonly number[] = []): Vec3[] {
    const { skeleton } = this.figure.character.rig;
    return this.points
      .filter((_, bone) => isUnder(skeleton, bone, top) && !stops.some((stop) => isUnder(skeleton, bone, stop)))
      .flat();
  }

  /** At the height of a bone's joint, so that a cape or skirt that it also carries has no say. */
  private trunkBeads(bone: number): Bead[] {
    const { poser, legLength } = this.figure;
    const [, height] = poser.rest.joints[bone];
    const near = this.points[bone].filter(([, y]) => Math.abs(y - height) < SLICE * legLength);
    return beadsAlong(bone, near, vec3.Y, [0.5], FILL.trunk);
  }

  private barrelOf(points: readonly Vec3[], origin: Vec3, axes: Quat, widest?: number): Barrel {
    return new Barrel(points, origin, axes, 2 * SPACING * this.figure.height, widest);
  }

  private trunkObstacles(trunk: readonly number[], points: readonly Vec3[]): Obstacle[] {
    const { poser, height } = this.figure;
    const { joints } = poser.rest;
    const shoulders = vec3.average(SIDES.map((side) => joints[poser.arms[side].limb.upper]));
    const axis = vec3.direction(poser.hips, shoulders);
    const barrel = this.barrelOf(points, poser.hips, quat.aiming(axis, vec3.Z));
    const starts = trunk.map((bone) => vec3.dot(vec3.sub(joints[bone], poser.hips), axis));
    return trunk.map((bone, at) => ({
      bone,
      barrel,
      from: at ? starts[at] - OVERLAP * height : -Infinity,
      to: (starts[at + 1] ?? Infinity) + OVERLAP * height,
    }));
  }

  private headObstacle(): Obstacle[] {
    const { head } = this.figure.character.body;
    const points = this.skinOf(head);
    if (points.length === 0) return [];
    const centre = centreOf(points);
    const widest = HEAD_REACH * median(points.map((point) => vec3.distance(point, centre)));
    return [
      {
        bone: head,
        barrel: this.barrelOf(points, centre, quat.IDENTITY, widest),
        from: -widest,
        to: widest,
        isRound: true,
      },
    ];
  }

  private legObstacles(side: Side): Obstacle[] {
    const { limb, directions } = this.figure.poser.legs[side];
    return (['upper', 'lower'] as const).map((role) => {
      const points = this.skinOf(limb[role], [role === 'upper' ? limb.lower : limb.end]);
      const barrel = this.barrelOf(
        points,
        this.figure.poser.rest.joints[limb[role]],
        quat.aiming(directions[role], vec3.Z),
      );
      return { bone: limb[role], barrel, from: -Infinity, to: Infinity };
    });
  }
}
