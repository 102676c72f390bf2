// A performer's clip on another body: imitated, stood on its own shoes, kept out of its own flesh, and keyed.
import * as mat4 from '../../math/mat4.js';
import * as quat from '../../math/quat.js';
import { minBy, smoothstep, sum } from '../../math/scalar.js';
import * as vec3 from '../../math/vec3.js';
import { bySide, SIDES } from '../../model/body.js';
import type { Character } from '../../model/character.js';
import { type Clip, type Course, movedPose } from '../../model/clip.js';
import { InputError } from '../../model/errors.js';
import { checkLimit } from '../../model/limits.js';
import { isUnder, localMatrix, NO_BONE, type Pose, setLocalMatrix } from '../../model/skeleton.js';
import { centimetres } from '../../model/words.js';
import { bakeClip } from '../bake.js';
import { Figure } from '../figure.js';
import type { Frame } from '../frame.js';
import { lowestOf } from '../planting.js';
import { phasesOf } from '../take.js';
import { Bulk } from './bulk.js';
import { clearArm, hangingSpread, partLegs } from './clearance.js';
import { ContactSolve } from './contact-solve.js';
import { wayOf } from './course.js';
import { Footwork } from './footing.js';
import { plantHand } from './hand-planting.js';
import { distancesTo } from './holding.js';
import { Imitation } from './imitation.js';
import { type Performance, performanceOf } from './performance.js';
import type { Performer } from './performer.js';
import { moved, RATE } from './sighting.js';
import { steadyFoot, steadyLean, steadyPelvis } from './steadying.js';

export interface ClipChoices {
  /** Drops a T-pose or other stance that stands before the motion. */
  trim?: boolean;
  /** Keeps only the best cycle, and closes it. A clip that is a loop already stays whole. */
  loop?: boolean;
  /** Whether to take the travel out, or to put it on the root bone. By default as the source has it. */
  inPlace?: boolean;
}

export interface RetargetedClip {
  clip: Clip;
  /** The stretch of the source that was used, in seconds. */
  from: number;
  to: number;
  /** The seconds of a stance that stood before the source's motion, whether or not it was dropped. */
  lead: number;
  warnings: string[];
}

/** In frames: a foot is shaped for the floor from this long before it lands until this long after it leaves. */
const GROUNDING = 0.12 * RATE;
/** Shares of the height that an arm may lie in the body, or any skin under the floor, without a warning. */
const OVERLAP_LIMIT = 0.02;
const SINKING_LIMIT = 0.015;
/** The skin is held against the floor in every this many frames. */
const FLOOR_STRIDE = 10;
/** In leg lengths: a loop whose ends were farther apart than this was bent visibly to close it. */
const SEAM_LIMIT = 0.15;
/** Seconds in which a leading stance gives way to the motion, at most. */
const LEAP = 1 / 30;

/** The bone that carries travel: one that the whole body hangs from, and best a joint on the floor under it. */
function rootOf({ character: { rig, body }, poser, legLength }: Figure): number {
  const parts = [body.pelvis, ...body.limbs.map(({ end }) => end)];
  const carries = (bone: number): boolean =>
    bone !== body.pelvis && parts.every((part) => isUnder(rig.skeleton, part, bone));
  const joints = rig.skinJoints.filter(carries);
  const onFloor = joints.findLast((bone) => poser.rest.joints[bone][1] < legLength / 4);
  return onFloor ?? joints[0] ?? (carries(body.root) ? body.root : NO_BONE);
}

/** Measures a character once, for any number of clips. */
export class Retargeter {
  /** The bone that travel is put on. With `NO_BONE` it stays on the hips. */
  readonly root: number;
  private readonly figure: Figure;
  private readonly bulk: Bulk;
  private readonly hanging: Record<(typeof SIDES)[number], number>;

  constructor(character: Character) {
    this.figure = new Figure(character);
    this.bulk = new Bulk(this.figure);
    this.hanging = bySide((side) => hangingSpread(this.figure, this.bulk, side));
    this.root = rootOf(this.figure);
  }

  /** The clip has a key for every sixtieth of a second. */
  retarget(performer: Performer, source: Clip, name: string, choices: ClipChoices = {}): RetargetedClip {
    checkLimit('retargetSeconds', source.duration, `its clip "${source.name}"`);
    const { figure } = this;
    const lead = performer.leadOf(source);
    const performance = performanceOf(performer, source, lead, !!choices.loop);
    const { step, loop, start } = performance;
    const imitation = new Imitation(performer, figure);
    const { frames, overlaps } = this.fit(imitation, performance);
    const delay = choices.trim || loop ? 0 : lead;
    const times = frames.map((_, key) => delay + key * step);
    const duration = times[times.length - 1];

    const { courses, route } = wayOf(frames, times, figure.legLength, loop);
    const inPlace = choices.inPlace ?? performance.travel === 'on the spot';
    const poses = frames.map((frame, key) => this.poseOf(frame, courses[key], inPlace));
    if (!poses.every(({ rotations, translations }) => Number.isFinite(sum(rotations) + sum(translations))))
      throw new InputError(`in its clip "${source.name}" a limb has no length or no size; export it again`);
    const leading = delay > LEAP ? [0, delay - LEAP] : delay ? [0] : [];
    const stance = leading.map(() => this.leadingPose(imitation, performer, source));
    const baked = bakeClip(name, figure.character.rig.skeleton, [...stance, ...poses], { ...route, duration, loop }, [
      ...leading,
      ...times,
    ]);
    const moves = !route || !!route.travel || !!route.turn;
    const phases = phasesOf({ frames: loop ? frames.slice(0, -1) : frames, duration, loop });

    const warnings = this.contactWarnings(performance.isSolid ? frames : [], overlaps, times);
    if (delay) warnings.push('it starts with a T-pose or other stance that is no part of the motion; --trim drops it');
    if (performance.travel === 'pinned')
      warnings.push(
        'its hips never move, so its travel was worked out from its feet, and a jump will not leave the floor',
      );
    if (inPlace && !route)
      warnings.push(
        'it changes speed or direction, so no one speed keeps its feet still when it is played in place; give it root motion instead',
      );
    if (performance.seam > SEAM_LIMIT)
      warnings.push(
        `it does not repeat, and its hands and feet were moved ${centimetres(performance.seam * figure.legLength)} to close the loop`,
      );
    return {
      clip: { ...baked, phases, ...(moves && !inPlace && { rootMotion: true }) },
      from: start - delay,
      to: start - delay + duration,
      lead,
      warnings: warnings.map((warning) => `${name}: ${warning}`),
    };
  }

  /** The performance on this body, without its margins, and how deep an arm still lies in it in each frame. */
  private fit(imitation: Imitation, performance: Performance): { frames: Frame[]; overlaps: number[] } {
    const { figure, bulk } = this;
    const { contacts, isSolid, margin } = performance;
    const grounded = bySide((side) => distancesTo(contacts.leg[side]).map((away) => smoothstep(GROUNDING, 0, away)));
    const frames = performance.frames.map((sighting, key) =>
      imitation.frameOf(
        sighting,
        bySide((side) => ({ grounded: grounded[side][key], planted: contacts.leg[side][key] })),
      ),
    );
    steadyPelvis(figure, frames);
    steadyLean(figure, frames, contacts.standing);
    for (const side of SIDES) steadyFoot(frames, side);
    partLegs(figure, bulk, frames);
    if (isSolid) new Footwork(figure, bulk, frames, contacts).stand();
    for (const side of SIDES) {
      for (const frame of frames) frame.arms[side] = clearArm(figure, frame, side, this.hanging[side]);
      plantHand(figure, bulk, frames, side, contacts.arm[side]);
    }
    const solve = new ContactSolve(figure, bulk, frames, isSolid);
    const [left, right] = SIDES.map((side) => solve.solve(side));
    const kept = frames.slice(margin, frames.length - margin);
    const overlaps = kept.map((_, key) => Math.max(left[margin + key], right[margin + key]));
    return { frames: performance.loop ? sealed(kept) : kept, overlaps };
  }

  private poseOf(frame: Frame, { shift, turn }: Course, inPlace: boolean): Pose {
    const { poser, character } = this.figure;
    const { skeleton } = character.rig;
    const { root } = this;
    const placement = poser.place(frame);
    if (root === NO_BONE)
      return inPlace
        ? movedPose(skeleton, placement.toPose(), mat4.invert(mat4.compose(shift, turn)))
        : placement.toPose();
    placement.turn(root, turn);
    placement.pin(root, vec3.add(shift, quat.rotate(turn, poser.rest.joints[root])));
    const pose = placement.toPose();
    if (inPlace) setLocalMatrix(pose, root, localMatrix(skeleton.rest, root));
    return pose;
  }

  /** The stance before a clip's motion, standing at the origin. */
  private leadingPose(imitation: Imitation, performer: Performer, source: Clip): Pose {
    const { figure } = this;
    const first = performer.sightAt(source, 0);
    const faced = moved(
      first,
      quat.fromAxisAngle(vec3.Y, -quat.twistAngle(first.turns[performer.body.pelvis], vec3.Y)),
    );
    const frame = imitation.frameOf(
      faced,
      bySide(() => ({ grounded: 1, planted: true })),
    );
    const lowest = Math.min(...SIDES.map((side) => frame.legs[side].target[1] + lowestOf(figure.shoeAt(frame, side))));
    const shift = vec3.addScaled(vec3.level(vec3.sub(figure.poser.hips, frame.hips)), vec3.Y, -lowest);
    return figure.poser.pose(shiftedFrame(frame, shift));
  }

  private contactWarnings(frames: readonly Frame[], overlaps: readonly number[], times: readonly number[]): string[] {
    const { skinner, poser, height } = this.figure;
    const sinkings = frames.map((frame, key) =>
      key % FLOOR_STRIDE ? 0 : -lowestOf(skinner.positionsIn(poser.place(frame))),
    );
    const worst = (depths: readonly number[], limit: number, says: (depth: string) => string): string[] => {
      const key = minBy(depths.keys(), (each) => -depths[each]) ?? 0;
      return depths[key] > limit * height ? [`at ${times[key].toFixed(2)} s ${says(centimetres(depths[key]))}`] : [];
    };
    return [
      ...worst(sinkings, SINKING_LIMIT, (depth) => `a hem, a hat or other skin goes ${depth} under the floor`),
      ...worst(
        overlaps,
        OVERLAP_LIMIT,
        (depth) => `an arm may go ${depth} into the body or its clothes, which leave it no room`,
      ),
    ];
  }
}

function shiftedFrame(frame: Frame, shift: vec3.Vec3): Frame {
  const legs = bySide((side) => ({ ...frame.legs[side], target: vec3.add(frame.legs[side].target, shift) }));
  return { ...frame, hips: vec3.add(frame.hips, shift), legs };
}

/** Makes a loop's last frame its first. A foot that is never lifted creeps a little as it rolls, which is spread out. */
function sealed(frames: readonly Frame[]): Frame[] {
  const last = frames.length - 1;
  const end = shiftedFrame(frames[0], vec3.level(vec3.sub(frames[last].hips, frames[0].hips)));
  const gaps = bySide((side) => vec3.sub(end.legs[side].target, frames[last].legs[side].target));
  const spread = frames.slice(0, last).map((frame, key) => ({
    ...frame,
    legs: bySide((side) => ({
      ...frame.legs[side],
      target: vec3.addScaled(frame.legs[side].target, gaps[side], key / last),
    })),
  }));
  return [...spread, end];
}
