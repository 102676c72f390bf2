// A character's clip on a plain skeleton in a T-pose, with no turns at rest, as BVH and VRMA hold motion.

import { type PlainBone, plainSkeleton } from '../formats/motion/recording.js';
import * as quat from '../math/quat.js';
import { range } from '../math/scalar.js';
import type { Vec3 } from '../math/vec3.js';
import * as vec3 from '../math/vec3.js';
import { type BodyMap, bySide, chestOf, SIDES, sideSign } from '../model/body.js';
import type { Character } from '../model/character.js';
import { bendingBones } from '../model/hand.js';
import { Poser } from '../model/poser.js';
import { childrenOf, identityPose, NO_BONE, type Pose, type Skeleton } from '../model/skeleton.js';
import { sight } from './retarget/sighting.js';

/** Where no bone marks it, a head, hand or foot reaches these shares of the leg's length, and a toe or digit these. */
const REACH = { head: 0.22, hand: 0.2, foot: 0.15, toe: 0.07, digit: 0.025 };

/** VRM's: arms level with the palms down and the thumbs half forward, and legs straight with the feet flat and forward. */
export function tPoseOf(poser: Poser): Pose {
  const { rest, legs } = poser;
  const heights = SIDES.map(
    (side) => legs[side].lengths.upper + legs[side].lengths.lower + rest.joints[legs[side].limb.end][1],
  );
  return poser.pose({
    hips: [poser.hips[0], Math.max(...heights), poser.hips[2]],
    arms: bySide((side) => {
      const direction: Vec3 = [sideSign(side), 0, 0];
      const thumb = vec3.normalize([-sideSign(side), 1, 0]);
      const flat = { thumb: [thumb], index: [vec3.Y], middle: [vec3.Y], ring: [vec3.Y], pinky: [vec3.Y] };
      return { direction, bend: 0, pole: [0, 0, -1], hand: quat.aiming(direction, [0, -1, 0]), digits: flat };
    }),
    legs: bySide(() => ({ direction: [0, -1, 0], bend: 0, pole: vec3.Z, foot: quat.IDENTITY })),
  });
}

/** Each line of a body's bones, the bone that it hangs from, and from its last joint to its end. */
function chainsOf(body: BodyMap, poser: Poser, leg: number): { above: number; bones: number[]; tip: Vec3 }[] {
  const limbs = SIDES.flatMap((side) => {
    const [{ limb: arm, hand }, { limb }] = [poser.arms[side], poser.legs[side]];
    const out = (share: number): Vec3 => [sideSign(side) * share * leg, 0, 0];
    const digits = hand.digits.map((digit) =>
      bendingBones(digit)
        .map((at) => digit.bones[at])
        .filter((bone) => bone !== arm.end),
    );
    return [
      { above: chestOf(body), bones: [arm.girdle, arm.upper, arm.lower, arm.end], tip: out(REACH.hand) },
      ...digits.map((bones) => ({ above: arm.end, bones, tip: out(REACH.digit) })),
      {
        above: body.pelvis,
        bones: [limb.upper, limb.lower, limb.end, limb.toe],
        tip: vec3.scale(vec3.Z, leg * (limb.toe === NO_BONE ? REACH.foot : REACH.toe)),
      },
    ];
  });
  return [
    { above: NO_BONE, bones: [body.pelvis, ...body.spine, ...body.neck, body.head], tip: [0, REACH.head * leg, 0] },
    ...limbs,
  ];
}

export class TPosed {
  /** The hips first, and with a last bone at the end of each line that only marks it. */
  readonly skeleton: Skeleton;
  /** For each bone but those, the character's. */
  readonly originals: number[] = [];
  private readonly undoPose: quat.Quat[];

  /** Has the body's own bones, without twist bones and other helpers, or those of them that pass a test. */
  constructor(
    private readonly character: Character,
    isWanted: (bone: number) => boolean = () => true,
  ) {
    const { skeleton } = character.rig;
    const poser = new Poser(skeleton, character.body);
    const { joints, turns } = sight(skeleton, tPoseOf(poser), range(skeleton.names.length));
    const { lengths } = poser.legs.left;
    const bones: PlainBone[] = [];
    const tips: PlainBone[] = [];
    for (const { above, bones: line, tip } of chainsOf(character.body, poser, lengths.upper + lengths.lower)) {
      let parent = this.originals.indexOf(above);
      for (const bone of line.filter((each) => each !== NO_BONE && isWanted(each))) {
        const offset = vec3.sub(joints[bone], joints[this.originals[parent]] ?? vec3.ZERO);
        parent = bones.push({ name: skeleton.names[bone] || `bone_${bone}`, parent, offset }) - 1;
        this.originals.push(bone);
      }
      tips.push({ name: `${bones[parent].name}_end`, parent, offset: tip });
    }
    const plain = plainSkeleton(bones);
    this.skeleton = plainSkeleton([...bones, ...tips.filter(({ parent }) => childrenOf(plain, parent).length === 0)]);
    this.undoPose = this.originals.map((bone) => quat.invert(turns[bone]));
  }

  /** The same pose as one of the character's own skeleton. */
  poseOf(own: Pose): Pose {
    const { skeleton } = this;
    const { joints, turns } = sight(this.character.rig.skeleton, own, this.originals);
    const worlds = turns.map((turn, bone) => quat.multiply(turn, this.undoPose[bone]));
    const pose = { ...identityPose(skeleton.names.length), translations: skeleton.rest.translations.slice() };
    vec3.write(pose.translations, 0, joints[0]);
    worlds.forEach((world, bone) => {
      quat.write(
        pose.rotations,
        bone,
        quat.normalize(quat.multiply(quat.invert(worlds[skeleton.parents[bone]] ?? quat.IDENTITY), world)),
      );
    });
    return pose;
  }
}
