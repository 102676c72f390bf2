import { ContactMeter } from '../audit/contacts.js';
import { POSES_AT_ONCE } from '../audit/face-tree.js';
import { batchesOf, lazily } from '../math/sequence.js';
import type { Character } from '../model/character.js';
import type { Posture } from '../model/poser.js';
import { isUnder } from '../model/skeleton.js';
import type { Figure } from './figure.js';

const PARTS = ['trunk', 'head', 'upperArms', 'forearms', 'thighs', 'shins'] as const;
export type Part = (typeof PARTS)[number];

/**
 * Flesh squashes where a mesh can only overlap. These shares of the height still look like touch: a finger's thickness, and
 * more in the crease of an elbow or knee, which hides it.
 */
const TOUCH_DEPTH = { head: 0.008, crease: 0.027 };

function partOf({ rig, body }: Character, bone: number): Part {
  const under = (top: number): boolean => isUnder(rig.skeleton, bone, top);
  const limb = body.limbs.find(({ upper, end }) => under(upper) || under(end));
  if (!limb) return under(body.head) ? 'head' : 'trunk';
  const isLower = under(limb.lower) || under(limb.end);
  if (limb.kind === 'arm') return isLower ? 'forearms' : 'upperArms';
  return isLower ? 'shins' : 'thighs';
}

/** Tells, on the character's own skin, whether a posture puts one part deep in another. */
export class Touch {
  private readonly meter: ContactMeter;

  constructor(private readonly figure: Pick<Figure, 'character' | 'poser' | 'skinner' | 'height'>) {
    const { character } = figure;
    const parts = character.rig.skeleton.names.map((_, bone) => PARTS.indexOf(partOf(character, bone)));
    this.meter = new ContactMeter(character.mesh, character.rig.skin, parts);
  }

  /** The parts are given in the order of the body: from the head outwards. */
  isDeep(posture: Posture, one: Part, other: Part): boolean {
    return this.areDeep([posture], one, other)[0];
  }

  /** The same for several postures, which is faster than one by one. */
  areDeep(postures: readonly Posture[], one: Part, other: Part): boolean[] {
    const { skinner, poser, height } = this.figure;
    const deepest = height * (one === 'head' ? TOUCH_DEPTH.head : TOUCH_DEPTH.crease);
    return batchesOf(postures, POSES_AT_ONCE).flatMap((some) =>
      this.meter
        .measureTogether(
          lazily(some, (posture) => skinner.deform(poser.pose(posture)).positions),
          (first, second) => PARTS[first] === one && PARTS[second] === other,
        )
        .map(({ penetrations }) => penetrations.some(({ depth }) => depth > deepest)),
    );
  }
}
