// A person's pose on any rigged humanoid: stood on the floor, and with its arms kept out of its own body.
import { bySide, SIDES, type Side } from '../../model/body.js';
import type { Character } from '../../model/character.js';
import type { Pose } from '../../model/skeleton.js';
import { Figure } from '../../motion/figure.js';
import type { Frame } from '../../motion/frame.js';
import { Bulk } from '../../motion/retarget/bulk.js';
import { clearArm, hangingSpread } from '../../motion/retarget/clearance.js';
import { ContactSolve } from '../../motion/retarget/contact-solve.js';
import { FaceControls } from './face-controls.js';
import type { PersonPose } from './person.js';
import { Stance } from './stance.js';

export interface PuppetPose {
  pose: Pose;
  /** The weight of each morph of the face, by its name. */
  morphs: Map<string, number>;
}

/** Measures a character once. It remembers where the feet stand, so it takes the poses of one performance in order. */
export class Puppet {
  readonly face: FaceControls;
  private readonly figure: Figure;
  private readonly bulk: Bulk;
  private readonly hanging: Record<Side, number>;
  private readonly stance: Stance;

  constructor(character: Character) {
    this.figure = new Figure(character);
    this.bulk = new Bulk(this.figure);
    this.hanging = bySide((side) => hangingSpread(this.figure, this.bulk, side));
    this.stance = new Stance(this.figure);
    this.face = new FaceControls(character);
  }

  /** Takes a pose that comes `seconds` after the last. */
  next(person: PersonPose, seconds: number): PuppetPose {
    const { figure, bulk } = this;
    const { chest, head } = person;
    const frame: Frame = { ...this.stance.next(person, seconds), chest, head, arms: person.arms };
    frame.arms = bySide((side) => clearArm(figure, frame, side, this.hanging[side]));
    const contacts = new ContactSolve(figure, bulk, [frame], true);
    for (const side of SIDES) contacts.solve(side);
    const placement = figure.poser.place(frame);
    const morphs = this.face.show(person.face, placement);
    return { pose: placement.toPose(), morphs };
  }
}
