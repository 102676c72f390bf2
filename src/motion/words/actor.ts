// What acting needs to know of one character, measured once for any number of sentences and takes.
import { centreOfMass } from '../../audit/mass.js';
import { subjectOf } from '../../audit/subject.js';
import { range } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { bySide, chainOf, limbsOf, SIDES, type Side } from '../../model/body.js';
import type { Character } from '../../model/character.js';
import { vertexCount } from '../../model/mesh.js';
import { ownerOf } from '../../model/skin.js';
import type { Skinner } from '../../model/skinning.js';
import { type Sketch, Stage } from '../action.js';
import { type ClipName, Finisher } from '../clips.js';
import { Figure } from '../figure.js';
import type { Frame } from '../frame.js';
import { Repertoire } from '../repertoire.js';
import { Bulk } from '../retarget/bulk.js';
import { HANGING_ARM, TALL, UPRIGHT } from '../standing.js';
import { type MotionStyle, resolveStyle } from '../style.js';
import type { Take } from '../take.js';
import { type HandSize, Landmarks } from './landmarks.js';
import { withWholeArms } from './whole-frames.js';

/** Skin that is modelled within this share of the height of an ankle's level is shoe, or a hem that trails. */
const SHOE_MARGIN = 0.03;
/**
 * The share of a hand's depth that is kept clear of the body's outline, which itself lies a little outside the skin.
 */
const FLAT_HAND = 0.9;
/** A ball round the fingers of a hand that is nearly flat, in its lengths. */
const FINGERS = { along: 0.87, out: 0.08, radius: 0.09 };

/** A gait keeps the time of a pendulum, but a gesture must be seen: it follows a body's size by this power of that. */
const GESTURE_PACE = 0.4;

/** Not what has bones of its own, such as a cape or a skirt: springs move that, and it should not stop a knee. */
function skinAboveShoes(figure: Figure): number[] {
  const { mesh, rig, body } = figure.character;
  const legs = limbsOf(body, 'leg').flatMap((leg) => [
    ...chainOf(rig.skeleton, { ...leg, end: leg.lower }),
    ...leg.twists.map(({ bone }) => bone),
  ]);
  const bones = new Set([body.pelvis, ...body.spine, ...legs]);
  const ankles = figure.restAnkle('left')[1] + SHOE_MARGIN * figure.height;
  return range(vertexCount(mesh)).filter(
    (vertex) => bones.has(ownerOf(rig.skin, vertex)) && mesh.positions[3 * vertex + 1] > ankles,
  );
}

/**
 * The bulk takes a hand for two balls, which would keep a flat one from what it is laid on, and leave its fingers
 * bare.
 */
function fitHand({ poser }: Figure, bulk: Bulk, side: Side, { length, depth }: HandSize): void {
  const { limb, hand } = poser.arms[side];
  for (const bead of bulk.hands[side]) bead.radius = Math.min(bead.radius, FLAT_HAND * depth);
  const along = vec3.addScaled(poser.rest.joints[limb.end], hand.along, FINGERS.along * length);
  bulk.arms[side].push({
    bone: limb.end,
    centre: vec3.addScaled(along, hand.palm, FINGERS.out * length),
    radius: FINGERS.radius * length,
  });
}

export class Actor {
  readonly figure: Figure;
  readonly stage: Stage;
  /** Seconds that this body takes for each of a person's, in beats. */
  readonly pace: number;
  readonly bulk: Bulk;
  readonly landmarks: Landmarks;
  readonly sketch: Sketch = {
    hips: [0, TALL, 0],
    pelvis: [0, 0, 0],
    chest: [0, UPRIGHT, 0],
    head: [0, UPRIGHT, 0],
    arms: bySide(() => HANGING_ARM),
    feet: bySide(() => ({})),
  };
  /** That sketch on this body. Every move starts and ends in it, as the built-in clips do. */
  readonly standing: Frame;
  /** The skin of the trunk and the legs that must stay off the floor. */
  readonly aboveShoes: Skinner;
  readonly centreIn: (frame: Frame) => Vec3;
  private readonly finisher: Finisher;
  private readonly takes = new Map<string, Take>();

  constructor(character: Character) {
    const figure = new Figure(character);
    const { poser } = figure;
    this.figure = figure;
    this.stage = new Stage(figure, resolveStyle());
    this.pace = this.stage.pace ** GESTURE_PACE;
    this.bulk = new Bulk(figure);
    this.landmarks = new Landmarks(figure);
    for (const side of SIDES) fitHand(figure, this.bulk, side, this.landmarks.hands[side]);
    this.finisher = new Finisher(figure);
    const still = this.stage.take({ duration: 1, loop: false, keysASecond: 2, at: () => this.sketch });
    [this.standing] = this.cleared(still).frames;
    this.aboveShoes = figure.skinnerOf(skinAboveShoes(figure));
    const centreOf = centreOfMass(subjectOf(character, character.body));
    this.centreIn = (frame) =>
      centreOf(
        poser.pose({ ...frame, arms: bySide((side) => ({ ...frame.arms[side], digits: undefined, curl: undefined })) }),
      );
  }

  /** A built-in clip before it is keyed. It is shared: copy its frames before changing them. */
  takeOf(name: ClipName, style: Partial<MotionStyle>): Take {
    const key = JSON.stringify([name, style]);
    const take = this.takes.get(key) ?? this.cleared(new Repertoire(this.figure, resolveStyle(style)).take(name));
    this.takes.set(key, take);
    return take;
  }

  private cleared(take: Take): Take {
    this.finisher.clear(take);
    return { ...take, frames: take.frames.map((frame) => withWholeArms(this.figure, frame)) };
  }
}
