// A character as a lay figure: its build, its skin on the figure's links, and a fitted pose as a posture of its own.
import { boundsOf } from '../../math/bounds.js';
import * as quat from '../../math/quat.js';
import { range } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { bySide, SIDES, type Side, sideSign } from '../../model/body.js';
import type { Character } from '../../model/character.js';
import { RELAXED_CURL } from '../../model/hand.js';
import type { Placement } from '../../model/placement.js';
import { type Aim, type ArmPosture, Poser, type Posture } from '../../model/poser.js';
import { NO_BONE } from '../../model/skeleton.js';
import { POSE } from './channels.js';
import type { Shown } from './equations.js';
import { type Build, LayFigure, statureOf, USUAL_BUILD } from './lay-figure.js';

const BACK: Vec3 = [0, 0, -1];
const DOWN: Vec3 = [0, -1, 0];
const outward = (side: Side): Vec3 => [sideSign(side), 0, 0];

/** The pose in which a lay figure's channels are all zero. */
const T_POSE: Posture = {
  arms: bySide((side) => ({ direction: outward(side), bend: 0, pole: BACK, roll: 0, curl: RELAXED_CURL })),
  legs: bySide(() => ({ direction: DOWN, bend: 0, pole: vec3.Z, foot: quat.IDENTITY })),
};

export class Likeness {
  readonly poser: Poser;
  readonly figure: LayFigure;
  /** The figure's metres in one of the character's. */
  readonly scale: number;
  readonly tPose: Placement;

  constructor(readonly character: Character) {
    this.poser = new Poser(character.rig.skeleton, character.body);
    this.tPose = this.poser.place(T_POSE);
    this.scale = statureOf(USUAL_BUILD) / statureOf(this.buildAt(1));
    this.figure = new LayFigure(this.buildAt(this.scale));
  }

  /** For each of the character's bones, the link that it rides on. */
  linksOfBones(): number[] {
    const { character, figure, poser } = this;
    const { body } = character;
    const own = new Map<number, number>([[body.head, figure.head]]);
    for (const [at, bone] of body.spine.entries())
      own.set(bone, figure.spine[Math.ceil((figure.spine.length * (at + 1)) / body.spine.length) - 1]);
    for (const bone of body.neck) own.set(bone, figure.neck);
    for (const side of SIDES) {
      own.set(poser.arms[side].limb.girdle, figure.arms[side].girdle);
      for (const role of ['upper', 'lower', 'end'] as const) {
        own.set(poser.arms[side].limb[role], figure.arms[side][role]);
        own.set(poser.legs[side].limb[role], figure.legs[side][role]);
      }
    }
    const links: number[] = [];
    for (const [bone, parent] of character.rig.skeleton.parents.entries())
      links.push(own.get(bone) ?? links[parent] ?? figure.pelvis);
    return links;
  }

  /** A fitted pose of any build, in the room's axes. Each limb is aimed along the performer's. */
  postureOf(shown: Shown): Posture & { arms: Record<Side, ArmPosture> } {
    const { figure, pose } = shown;
    const aimOf = (link: number, along: Vec3, pole: Vec3, bend: number): Aim => {
      const turn = shown.turnInRoom(link);
      return { direction: quat.rotate(turn, along), pole: quat.rotate(turn, pole), bend: Math.max(0, pose[bend]) };
    };
    return {
      hips: vec3.ZERO,
      pelvis: shown.turnInRoom(figure.pelvis),
      chest: shown.turnInRoom(figure.chest),
      head: shown.turnInRoom(figure.head),
      arms: bySide((side) => ({
        ...aimOf(figure.arms[side].upper, outward(side), BACK, POSE.arm[side].bend),
        girdle: quat.multiply(
          shown.turnInRoom(figure.arms[side].girdle),
          this.tPose.turnOf(this.poser.arms[side].limb.girdle),
        ),
        roll: 0,
        curl: RELAXED_CURL,
      })),
      legs: bySide((side) => ({
        ...aimOf(figure.legs[side].upper, DOWN, vec3.Z, POSE.leg[side].bend),
        foot: shown.turnInRoom(figure.legs[side].end),
      })),
    };
  }

  private buildAt(scale: number): Build {
    const { poser, tPose, character } = this;
    const { body } = character;
    const at = (bone: number): Vec3 => vec3.scale(vec3.sub(tPose.positionOf(bone), poser.hips), scale);
    const [low, middle, high] = range(3).map((third) =>
      at(body.spine[Math.floor((third * body.spine.length) / 3)] ?? body.pelvis),
    );
    return {
      spine: [low, middle, high],
      neck: at(body.neck[0] ?? body.head),
      head: at(body.head),
      limbs: bySide((side) => {
        const [arm, leg] = [poser.arms[side].limb, poser.legs[side].limb];
        return {
          girdle: at(arm.girdle === NO_BONE ? arm.upper : arm.girdle),
          shoulder: at(arm.upper),
          elbow: at(arm.lower),
          wrist: at(arm.end),
          hip: at(leg.upper),
          knee: at(leg.lower),
          ankle: at(leg.end),
        };
      }),
      ankleHeight: scale * (poser.rest.joints[poser.legs.left.limb.end][1] - boundsOf(character.mesh.positions).min[1]),
    };
  }
}
