// A rigged creature as its motion sees it: its measurements, and what puts a posture on its bones.

import { type Bounds, boundsOf, extentOf } from '../../math/bounds.js';
import * as polyline from '../../math/polyline.js';
import * as quat from '../../math/quat.js';
import { DEGREE, lerp, mean, range, smoothstep } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { type BodyMap, chestOf, limbsOf } from '../../model/body.js';
import type { Character } from '../../model/character.js';
import { InputError } from '../../model/errors.js';
import { vertexCount } from '../../model/mesh.js';
import { Placement, type RestFrames, restFrames } from '../../model/placement.js';
import { childrenOf, isUnder, NO_BONE } from '../../model/skeleton.js';
import { ownerOf } from '../../model/skin.js';
import { type Skinner, skinnerOfSome } from '../../model/skinning.js';
import { withArticle } from '../../model/words.js';
import { Leg } from './leg.js';
import { angles, Posture } from './posture.js';

/** Legs that sprawl or fold carry a body as if its hips stood at least this share of their length high. */
const LOWEST_HIPS = 0.6;

/** A thin tail is modelled straight out to be easy to rig, and hangs this far below level at its tip. */
const TAIL_HANG = 72 * DEGREE;
/** A tail is thin, and then stout enough to hold itself up, at these shares of the trunk's width. */
const TAIL_WIDTH = { thin: 0.3, stout: 0.6 };

function tailHangOf(animal: Animal): number {
  const { tail, body, legs } = animal;
  if (body.plan !== 'quadruped' || tail.length < 2 || legs.some(({ swivels }) => swivels)) return 0;
  const widthOf = (bone: number, butNot: number[]): number =>
    extentOf(animal.boundsOf(animal.verticesUnder([bone], butNot)))[0];
  const thinness = smoothstep(
    TAIL_WIDTH.stout,
    TAIL_WIDTH.thin,
    widthOf(tail[1], []) / widthOf(body.pelvis, [body.spine[1] ?? body.head]),
  );
  const [, y, z] = polyline.fitLine(animal.lineOf(tail)).direction;
  const below = Math.atan2(-y, -z);
  // One that is carried high is so on purpose.
  return thinness * smoothstep(-35 * DEGREE, -15 * DEGREE, below) * Math.max(0, TAIL_HANG - below);
}

export class Animal {
  readonly body: BodyMap;
  readonly rest: RestFrames;
  readonly tail: number[];
  /** The neck and the head. */
  readonly neck: number[];
  readonly legs: Leg[];
  /** Without the wings, which would loosen everything that goes by size. */
  readonly bounds: Bounds;
  readonly size: number;
  /** The length that sets the size of its stride. */
  readonly hipHeight: number;
  /** How far its forelegs are ahead of its hind legs; 0 if it has not two pairs. */
  readonly wheelbase: number;
  /** The height of the underside of its trunk. */
  readonly belly: number;
  /** Radians by which its tail sinks under its own weight. */
  readonly tailHang: number;

  constructor(readonly character: Character) {
    const { body, rig } = character;
    this.body = body;
    this.rest = restFrames(rig.skeleton);
    this.tail = body.tail ?? [];
    this.neck = body.head === NO_BONE ? [] : [...body.neck, body.head];
    const legs = limbsOf(body, 'leg');
    this.legs = legs.map((limb, at) => {
      const heel = this.boundsOf(this.verticesUnder([rig.skeleton.parents[limb.end]])).min[1];
      return new Leg(
        this.rest,
        limb,
        this.skinOf(this.verticesUnder([limb.end])),
        heel,
        legs.length === 4 && at < 2,
        legs.length > 4,
      );
    });
    this.bounds = this.boundsOf(
      this.verticesUnder(
        [body.pelvis],
        limbsOf(body, 'wing').map(({ upper }) => upper),
      ),
    );
    const branches = [...body.limbs.map(({ upper }) => upper), ...this.tail.slice(0, 1), ...this.neck.slice(0, 1)];
    this.belly = this.boundsOf(this.verticesUnder([body.pelvis], branches)).min[1];
    this.tailHang = tailHangOf(this);
    const [width, height, length] = extentOf(this.bounds);
    this.size = Math.max(height, width / 2, length / 2);
    if (!(this.size > 0))
      throw new InputError(
        `it cannot move as ${withArticle(body.plan)}: no skin follows its trunk; choose another --body`,
      );
    const hind = this.legs.filter(({ isFore }) => !isFore);
    this.hipHeight =
      mean(hind.map(({ joints, gap, length }) => Math.max(joints[0][1] - gap, LOWEST_HIPS * length))) || this.size;
    this.wheelbase =
      legs.length === 4 ? Math.max(this.legs[0].joints[0][2] - this.legs[2].joints[0][2], this.hipHeight / 4) : 0;
  }

  /** Radians by which its trunk rises from the pelvis to the chest, as modelled. */
  get slope(): number {
    const [, rise, run] = vec3.sub(this.rest.joints[chestOf(this.body)], this.rest.joints[this.body.pelvis]);
    return Math.atan2(rise, run);
  }

  /** From 0 to 1: how freely its head turns. One that sits between the shoulders hardly does. */
  get neckFreedom(): number {
    const { body, rest, size } = this;
    return lerp(
      0.3,
      1,
      smoothstep(0.2, 0.45, vec3.distance(rest.joints[chestOf(body)], rest.joints[body.head]) / size),
    );
  }

  /** The vertices that mostly follow some bones and all below them, short of some others. */
  verticesUnder(tops: readonly number[], butNot: readonly number[] = []): number[] {
    const { mesh, rig } = this.character;
    const isBelow = (bone: number, bones: readonly number[]): boolean =>
      bones.some((top) => isUnder(rig.skeleton, bone, top));
    const wanted = rig.skeleton.names.map((_, bone) => isBelow(bone, tops) && !isBelow(bone, butNot));
    return range(vertexCount(mesh)).filter((vertex) => wanted[ownerOf(rig.skin, vertex)]);
  }

  skinOf(vertices: readonly number[]): Skinner {
    return skinnerOfSome(this.character.mesh, this.character.rig, vertices);
  }

  boundsOf(vertices: readonly number[]): Bounds {
    return boundsOf(vertices.flatMap((vertex) => vec3.read(this.character.mesh.positions, vertex)));
  }

  /** The joints of a chain at rest, and then its tip. */
  lineOf(chain: readonly number[]): Vec3[] {
    const tip = childrenOf(this.rest.skeleton, chain[chain.length - 1])[0];
    return [...chain, tip].map((bone) => this.rest.joints[bone]);
  }

  /** As it is modelled. */
  posture(): Posture {
    return new Posture(this.rest.joints.length, this.legs.length);
  }

  /** Raises the hips and the shoulders by some metres each. The head keeps most of its level. */
  raise(posture: Posture, hind: number, fore: number = hind): void {
    posture.move([0, hind, 0]);
    if (!this.wheelbase || fore === hind) return;
    const pitch = Math.atan2(fore - hind, this.wheelbase);
    posture.bend([this.body.pelvis], angles({ up: pitch }));
    posture.bend(this.neck, angles({ up: -0.6 * pitch }));
  }

  /** Turns the whole body by a rotation vector, about the middle of its trunk. */
  tilt(posture: Posture, vector: Vec3): void {
    const { pelvis, spine } = this.body;
    const { joints } = this.rest;
    const arm = quat.rotate(
      posture.turns[pelvis],
      vec3.sub(vec3.average([pelvis, ...spine].map((bone) => joints[bone])), joints[pelvis]),
    );
    posture.move(vec3.sub(arm, quat.rotate(quat.fromVector(vector), arm)));
    posture.bend([pelvis], vector);
  }

  /** Everything but the legs. */
  placeTrunk({ shift, turns, slides }: Posture): Placement {
    const placement = new Placement(this.rest);
    const { parents } = this.rest.skeleton;
    placement.pin(this.body.pelvis, vec3.add(this.rest.joints[this.body.pelvis], shift));
    turns.forEach((turn, bone) => {
      if (turn !== quat.IDENTITY) placement.turn(bone, quat.multiply(placement.turnOf(parents[bone]), turn));
      if (slides[bone].some(Boolean))
        placement.pin(bone, placement.carry(parents[bone], vec3.add(this.rest.joints[bone], slides[bone])));
    });
    return placement;
  }

  place(posture: Posture): Placement {
    const placement = this.placeTrunk(posture);
    for (const [at, leg] of this.legs.entries()) leg.place(placement, posture.feet[at]);
    return placement;
  }
}
