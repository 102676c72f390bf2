import { chestOf, limbOf, SIDES } from '../../../model/body.js';
import type { Character } from '../../../model/character.js';
import { restFrames } from '../../../model/placement.js';
import { childrenOf, NO_BONE } from '../../../model/skeleton.js';
import { capitalised } from '../../../model/words.js';
import type { Markers } from '../../../rig/markers.js';

/** Where a humanoid's joints are, by the names of a markers file. One that its rig lacks is left out. */
export function jointsOf({ rig: { skeleton }, body }: Character): Markers {
  const tipOf = (bone: number): number | undefined =>
    bone === NO_BONE ? undefined : childrenOf(skeleton, bone).find((child) => /_end$/i.test(skeleton.names[child]));
  const { pelvis, spine, neck, head } = body;
  const trunk = {
    Hips: pelvis,
    Spine: spine.length > 1 ? spine[0] : undefined,
    Spine1: spine.length > 2 ? spine[spine.length >> 1] : undefined,
    Spine2: spine.length > 0 ? chestOf(body) : undefined,
    Neck: neck.at(0),
    Head: head,
    HeadTop_End: tipOf(head),
  };
  const limbs = SIDES.flatMap((side) => {
    const [arm, leg] = [limbOf(body, 'arm', side), limbOf(body, 'leg', side)];
    const own = {
      ...{ Shoulder: arm.girdle, Arm: arm.upper, ForeArm: arm.lower, Hand: arm.end },
      ...{ UpLeg: leg.upper, Leg: leg.lower, Foot: leg.end, ToeBase: leg.toe, Toe_End: tipOf(leg.toe) },
    };
    return Object.entries(own).map(([name, bone]) => [capitalised(side) + name, bone] as const);
  });
  const { joints } = restFrames(skeleton);
  return Object.fromEntries(
    [...Object.entries(trunk), ...limbs].flatMap(([name, bone = NO_BONE]) =>
      bone === NO_BONE ? [] : [[name, joints[bone]]],
    ),
  );
}
