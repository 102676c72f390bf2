// Which pixels of a figure are its head, its trunk and each limb. A part also takes what it must have behind another.

import * as polyline from '../../math/polyline.js';
import { clamp, lerp, range } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { bySide, otherSide, SIDES, type Side } from '../../model/body.js';
import { grown, opened, shrunk } from '../../vision/distance.js';
import { flood, maskOfPixels, type PixelMap, where } from '../../vision/pixel-map.js';
import { type Course, courseOf, radiusAt, tubeOf } from './course.js';
import { findHem } from './hem.js';
import { rootRadius } from './limb.js';
import type { HeadSpot, LimbLine, Pose } from './pose.js';
import { acrossOf, pointOf, SIZE, type Subject, stamp, together, within, without } from './subject.js';

export interface Region {
  /** All that it covers, seen or not. */
  shape: PixelMap;
  /** Where the picture's colours are its own. */
  seen: PixelMap;
}

export interface LimbRegion extends Region {
  course: Course;
}

/** The trunk's axis in the picture. */
export interface Axis {
  hips: Vec3;
  /** The unit direction from the neck to the hips. */
  down: Vec3;
}

export interface Regions {
  axis: Axis;
  trunk: Region;
  head?: Region;
  arms: Record<Side, LimbRegion>;
  legs: Record<Side, LimbRegion>;
  feet: Record<Side, PixelMap>;
  /** Whether a skirt, a coat or a robe hangs round both legs. */
  isSkirted: boolean;
}

/** A pair of limbs as they were traced, before the parts have shared out the figure. */
interface Traced {
  courses: Record<Side, Course>;
  /** The figure's pixels along each course. */
  tubes: Record<Side, PixelMap>;
}

/** What is thinner than twice this beside a limb is a sliver of the limb, and not of the trunk. */
const SLIVER = 2.5;
/** The top of a shoulder may rise past the neck, as a wedge thinner than twice this many pixels. */
const WEDGE = 5;
const LOPSIDED_LEG = 1.3;

const armTaper = (share: number): number =>
  share < 1 ? lerp(1.2, 0.75, share) : lerp(0.75, 1.2, clamp(6 * (share - 1), 0, 1));
const legTaper = (share: number): number => lerp(1.35, 0.65, Math.min(1, share));

function stroke(like: PixelMap, line: readonly Vec3[], radius: number): PixelMap {
  const mask = maskOfPixels(like);
  for (const point of polyline.resample(line, 1)) stamp(mask, point, radius);
  return mask;
}

/** What lies between the shoulders and the hips, narrowed to a share of its width. */
function trunkCore(like: PixelMap, { arms, legs }: Pose, share: number): PixelMap {
  const core = maskOfPixels(like);
  for (let down = 0; down <= 1; down += 1 / SIZE) {
    const [left, right] = SIDES.map((side) => vec3.lerp(arms[side].line[0], legs[side].line[0], down));
    const row = [vec3.lerp(left, right, (1 - share) / 2), vec3.lerp(left, right, (1 + share) / 2)];
    for (const point of polyline.resample(row, 1)) stamp(core, point, 1.2);
  }
  return core;
}

/** What lies past the ankle, and nearer to it than to the other. */
function footOf(mask: PixelMap, own: Course, other: Course): PixelMap {
  const [ankle, otherAnkle] = [own, other].map(({ line }) => line[line.length - 1]);
  const heading = vec3.normalize(vec3.add(own.headings[own.line.length - 1], vec3.Y));
  const radius = radiusAt(own, own.end);
  const start = maskOfPixels(mask);
  stamp(start, ankle, 2);
  return flood(within(start, mask), (to) => {
    if (!mask.values[to]) return false;
    const point = pointOf(mask, to);
    const offset = vec3.sub(point, ankle);
    // A toe may curl up past the ankle's level.
    const rise = 0.4 * Math.max(0, Math.abs(vec3.dot(offset, acrossOf(heading))) - 1.5 * radius);
    const isOwn = vec3.length(offset) < Math.min(vec3.distance(point, otherAnkle), 0.25 * SIZE);
    return isOwn && vec3.dot(offset, heading) > -rise;
  });
}

/** Gives each pixel of a mask that no part has to the part that is nearest through the mask. In place. */
function shareOut(mask: PixelMap, parts: readonly PixelMap[]): void {
  const owners = new Int8Array(mask.values.length).fill(-1);
  for (const [part, { values }] of parts.entries())
    for (let pixel = 0; pixel < values.length; pixel++) if (values[pixel] && owners[pixel] < 0) owners[pixel] = part;
  flood(together(parts[0], ...parts), (to, from) => {
    if (!mask.values[to]) return false;
    owners[to] = owners[from];
    parts[owners[to]].values[to] = 1;
    return true;
  });
}

function skullOf(like: PixelMap, head?: HeadSpot, share = 1): PixelMap {
  const skull = maskOfPixels(like);
  if (head) stamp(skull, head.centre, share * head.radius);
  return skull;
}

/** The middle of a limb, which is surely its own. */
function boneOf(like: PixelMap, { line, radius }: LimbLine): PixelMap {
  return stroke(like, polyline.resample(line, 1), 0.4 * radius);
}

function tracedAlong(mask: PixelMap, courses: Record<Side, Course>): Traced {
  return { courses, tubes: bySide((side) => within(tubeOf(courses[side], mask), mask)) };
}

function traceArms(mask: PixelMap, pose: Pose, core: PixelMap): Traced {
  const legs = SIDES.map((side) => boneOf(mask, pose.legs[side]));
  const others = together(core, skullOf(mask, pose.head, 0.8), ...legs);
  const courses = bySide((side) => courseOf(pose.arms[side], { mask, others, taper: armTaper }));
  return tracedAlong(mask, courses);
}

/** The line half-way between the legs, from the hips down. */
function inseamOf({ legs }: Pose): Vec3[] {
  const spans = 10;
  return range(spans + 1).map((step) =>
    vec3.average(SIDES.map((side) => polyline.pointAt(legs[side].line, (step * legs[side].end) / spans))),
  );
}

/** `armless` is the mask without the arms, and `hides` tells what lies behind a skirt. */
function traceLegs(mask: PixelMap, pose: Pose, armless: PixelMap, hides: (point: Vec3) => boolean): Traced {
  const middle = within(stroke(mask, [middleOf(pose.arms), ...inseamOf(pose)], 1), shrunk(mask, 2));
  const courses = bySide((side) => {
    const others = together(boneOf(mask, pose.legs[otherSide(side)]), middle);
    return courseOf(pose.legs[side], { mask: armless, others, taper: legTaper, lopsided: LOPSIDED_LEG, hides });
  });
  return tracedAlong(mask, courses);
}

/** Half-way between the shoulders, or the hips. */
function middleOf({ left, right }: Record<Side, LimbLine>): Vec3 {
  return vec3.lerp(left.line[0], right.line[0], 0.5);
}

/** The skull, and what joins it above the neck. `rest` is what no limb has taken. */
function traceHead(mask: PixelMap, rest: PixelMap, spot: HeadSpot, { down }: Axis): PixelMap {
  const belowNeck = (pixel: number): number => vec3.dot(vec3.sub(pointOf(mask, pixel), spot.neck), down);
  const above = flood(within(skullOf(mask, spot), mask), (to) => rest.values[to] && belowNeck(to) < 0);
  const thick = opened(above, WEDGE).values;
  return where(above, (value, pixel) => value && (thick[pixel] || belowNeck(pixel) < -0.3 * spot.radius));
}

/** An arm's colours reach a little past its guessed edge, except at the shoulder, where they are the trunk's too. */
function tintedBy({ shape, course: { line, radius, middle } }: LimbRegion): PixelMap {
  const shoulder = stroke(shape, polyline.resample(line, 1, 0, 0.2 * middle), 1.6 * radius);
  return without(grown(shape, 0.25 * radius), shoulder);
}

/** The pelvis and the shoulders, which the trunk has even where limbs cover them. */
function girdlesOf(like: PixelMap, arms: Record<Side, Course>, legs: Record<Side, Course>): PixelMap {
  const [shoulders, hips] = [arms, legs].map((courses) => SIDES.map((side) => courses[side].line[0]));
  const girdle = stroke(like, shoulders, 0.8 * radiusAt(arms.left, 0));
  for (const side of SIDES) stamp(girdle, arms[side].line[0], rootRadius(arms[side]));
  return together(girdle, stroke(like, hips, (radiusAt(legs.left, 0) + radiusAt(legs.right, 0)) / 2));
}

function throatOf(mask: PixelMap, { neck, radius }: HeadSpot, { down }: Axis): PixelMap {
  return within(stroke(mask, [neck, vec3.addScaled(neck, down, -0.1 * radius)], 0.5 * radius), mask);
}

/** `bare` is what shows of the leg, and `tube` goes on under a skirt. */
function legRegion(course: Course, tube: PixelMap, bare: PixelMap, inseam: Vec3[], armTint: PixelMap): LimbRegion {
  const { radius } = course;
  return {
    // The tatters of a loincloth may touch a leg, but are no part of it.
    shape: opened(within(together(bare, tube), grown(tube, 0.15 * radius)), 0.3 * radius),
    // Where two legs touch, the line between them is shadow or backdrop.
    seen: without(bare, armTint, stroke(bare, inseam, 0.12 * radius)),
    course,
  };
}

export function regionsOf({ mask }: Subject, pose: Pose): Regions {
  const hips = middleOf(pose.legs);
  // Arms are drawn on wherever there is room, so without a neck they do not say which way is up.
  const axis = { hips, down: pose.head ? vec3.direction(pose.head.neck, hips) : vec3.Y };
  const core = trunkCore(mask, pose, 0.75);
  const { courses: armCourses, tubes: arms } = traceArms(mask, pose, core);
  const armless = without(mask, arms.left, arms.right);

  const hem = findHem(together(armless, within(core, mask)), pose);
  const hides = ([, y]: Vec3): boolean => hem !== undefined && y < hem + 2;
  const { courses: legCourses, tubes } = traceLegs(mask, pose, armless, hides);
  const legs = bySide((side) => where(tubes[side], (value, pixel) => value && !hides(pointOf(mask, pixel))));
  const feet = bySide((side) => footOf(mask, legCourses[side], legCourses[otherSide(side)]));

  const rest = opened(without(armless, legs.left, legs.right, feet.left, feet.right), SLIVER);
  const head = pose.head ? traceHead(mask, rest, pose.head, axis) : maskOfPixels(mask);
  const trunk = flood(without(within(core, armless), head), (to) => rest.values[to] && !head.values[to]);
  shareOut(mask, [arms.left, arms.right, feet.left, feet.right, head, legs.left, legs.right, trunk]);

  const armRegions = bySide((side) => ({ shape: arms[side], seen: arms[side], course: armCourses[side] }));
  const armTint = together(tintedBy(armRegions.left), tintedBy(armRegions.right));
  const throat = pose.head ? throatOf(mask, pose.head, axis) : core;
  const trunkShape = together(trunk, within(together(core, girdlesOf(mask, armCourses, legCourses)), mask));
  return {
    axis,
    trunk: { shape: trunkShape, seen: without(together(trunkShape, throat), armTint, without(head, throat)) },
    head: pose.head && { shape: head, seen: head },
    arms: armRegions,
    legs: bySide((side) => legRegion(legCourses[side], tubes[side], legs[side], inseamOf(pose), armTint)),
    feet,
    isSkirted: hem !== undefined,
  };
}
