// Which pixels of a figure are its head, its trunk and each limb. A part also takes what it must have behind another.

import * as polyline from '../../math/polyline.js';
import { clamp, lerp, minBy, range } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { bySide, otherSide, SIDES, type Side, sideSign } from '../../model/body.js';
import { grown, opened, shrunk } from '../../vision/distance.js';
import { flood, maskOfPixels, type PixelMap, where } from '../../vision/pixel-map.js';
import { type Course, courseOf, radiusAt, tubeOf } from './course.js';
import { rootRadius } from './limb.js';
import type { HeadSpot, LimbLine, Pose } from './pose.js';
import { acrossOf, isOn, pointOf, reachOn, SIZE, type Subject, stamp, together, within, without } from './subject.js';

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

/** A hem is where the figure's width falls to this share within a few pixels. */
const HEM_STEP = 0.86;
/** What reaches this many of a leg's radii from its middle is not the leg. */
const FLARE = 2;
const HEM_SPAN = Math.round(0.012 * SIZE);
/** What is thinner than twice this beside a limb is a sliver of the limb, and not of the trunk. */
const SLIVER = 2.5;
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

/** The row of the hem of a garment that hangs round both legs, if there is one. */
function findHem(body: PixelMap, { legs, source }: Pose): number | undefined {
  const [left, right] = SIDES.map((side) => polyline.resample(legs[side].line, 1));
  const [top, bottom] = [
    Math.max(left[0][1], right[0][1]),
    Math.min(left[left.length - 1][1], right[right.length - 1][1]),
  ];
  const rows = range(Math.max(0, Math.floor(bottom - top)) + HEM_SPAN).map((step) => {
    const y = top + step;
    const [a, b] = [left, right].map(
      (line): Vec3 => [(minBy(line, (point) => Math.abs(point[1] - y)) ?? line[0])[0], y, 0],
    );
    const outer = [a, b].map((point, side) => reachOn(body, point, [sideSign(SIDES[side]), 0, 0]));
    return {
      y,
      outer,
      width: a[0] - b[0] + outer[0] + outer[1],
      isParted: polyline.resample([a, b], 0.5).some((point) => !isOn(body, point)),
    };
  });
  const parted = rows.findIndex(({ isParted }) => isParted);
  const joined = parted < 0 ? rows.length : parted;
  const steps = range(Math.max(0, Math.min(joined + HEM_SPAN, rows.length - HEM_SPAN))).filter((at) => {
    const [above, below] = [rows[at], rows[at + HEM_SPAN]];
    return (
      below.width < HEM_STEP * above.width &&
      above.width > 0.88 * rows[0].width &&
      below.outer.every((reach, side) => reach < above.outer[side])
    );
  });
  if (steps.length) return rows[steps[steps.length - 1]].y + 1;
  // Thin legs under a round body, or before a cape.
  const bare = rows.findIndex(({ outer }) => outer.some((reach, side) => reach <= FLARE * legs[SIDES[side]].radius));
  const flared = bare < 0 ? rows.length : bare;
  if (source === 'outline' && joined > 0 && flared > Math.max(0, joined - 4 * HEM_SPAN))
    return rows[clamp(flared, joined, joined + 2 * HEM_SPAN) - 1].y;
  const isRobe = joined > 0.9 * rows.length && rows[joined - 1].width > 1.05 * rows[0].width;
  return isRobe ? rows[joined - 1].y : undefined;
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

export function regionsOf({ mask }: Subject, pose: Pose): Regions {
  const [shoulders, hips] = [pose.arms, pose.legs].map(({ left, right }) =>
    vec3.lerp(left.line[0], right.line[0], 0.5),
  );
  // Arms are drawn on wherever there is room, so without a neck they do not say which way is up.
  const down = pose.head ? vec3.direction(pose.head.neck, hips) : vec3.Y;
  const bones = ({ line, radius }: LimbLine, from = 0): PixelMap =>
    stroke(mask, polyline.resample(line, 1, from), 0.4 * radius);
  const core = trunkCore(mask, pose, 0.75);
  const notArms = together(core, skullOf(mask, pose.head, 0.8), bones(pose.legs.left), bones(pose.legs.right));
  const armCourses = bySide((side) => courseOf(pose.arms[side], { mask, others: notArms, taper: armTaper }));
  const arms = bySide((side) => within(tubeOf(armCourses[side], mask), mask));

  const body = together(without(mask, arms.left, arms.right), within(core, mask));
  const hem = findHem(body, pose);
  const hides = ([, y]: Vec3): boolean => hem !== undefined && y < hem + 2;
  const between = range(11).map((step) =>
    vec3.average(SIDES.map((side) => polyline.pointAt(pose.legs[side].line, (step * pose.legs[side].end) / 10))),
  );
  const legCourses = bySide((side) => {
    const others = together(
      bones(pose.legs[otherSide(side)]),
      within(stroke(mask, [shoulders, ...between], 1), shrunk(mask, 2)),
    );
    return courseOf(pose.legs[side], {
      mask: without(mask, arms.left, arms.right),
      others,
      taper: legTaper,
      lopsided: LOPSIDED_LEG,
      hides,
    });
  });
  const tubes = bySide((side) => within(tubeOf(legCourses[side], mask), mask));
  const isLeg = (value: number, pixel: number): unknown => value && !hides(pointOf(mask, pixel));
  const legs = bySide((side) => where(tubes[side], isLeg));
  const feet = {
    left: footOf(mask, legCourses.left, legCourses.right),
    right: footOf(mask, legCourses.right, legCourses.left),
  };

  const rest = opened(without(mask, arms.left, arms.right, legs.left, legs.right, feet.left, feet.right), SLIVER);
  const neck = pose.head?.neck;
  const isAbove = (pixel: number): boolean => !!neck && vec3.dot(vec3.sub(pointOf(mask, pixel), neck), down) < 0;
  const skull = within(skullOf(mask, pose.head), mask);
  const above = flood(skull, (to) => rest.values[to] && isAbove(to));
  // The top of a shoulder may rise past the neck, as a thin wedge.
  const [thick, reach] = [opened(above, WEDGE).values, pose.head?.radius ?? 0];
  const head = where(
    above,
    (value, pixel) =>
      value && (thick[pixel] || vec3.dot(vec3.sub(pointOf(mask, pixel), neck ?? hips), down) < -0.3 * reach),
  );
  const trunk = flood(
    without(within(core, mask), arms.left, arms.right, head),
    (to) => rest.values[to] && !head.values[to],
  );
  shareOut(mask, [arms.left, arms.right, feet.left, feet.right, head, legs.left, legs.right, trunk]);

  // An arm's colours reach a little past its guessed edge, except at the shoulder, where they are the trunk's too.
  const overArm = (side: Side): PixelMap => {
    const { line, radius, middle } = armCourses[side];
    return without(
      grown(arms[side], 0.25 * radius),
      stroke(mask, polyline.resample(line, 1, 0, 0.2 * middle), 1.6 * radius),
    );
  };
  const overArms = together(overArm('left'), overArm('right'));
  const hipRadius = (radiusAt(legCourses.left, 0) + radiusAt(legCourses.right, 0)) / 2;
  const pelvis = stroke(
    mask,
    SIDES.map((side) => legCourses[side].line[0]),
    hipRadius,
  );
  const girdle = stroke(
    mask,
    SIDES.map((side) => armCourses[side].line[0]),
    0.8 * radiusAt(armCourses.left, 0),
  );
  for (const side of SIDES) stamp(girdle, armCourses[side].line[0], rootRadius(armCourses[side]));
  const throat = pose.head
    ? within(stroke(mask, [pose.head.neck, vec3.addScaled(pose.head.neck, down, -0.1 * reach)], 0.5 * reach), mask)
    : core;
  const trunkShape = together(trunk, within(together(core, pelvis, girdle), mask));
  return {
    axis: { hips, down },
    trunk: { shape: trunkShape, seen: without(together(trunkShape, throat), overArms, without(head, throat)) },
    head: pose.head && { shape: head, seen: head },
    arms: bySide((side) => ({ shape: arms[side], seen: arms[side], course: armCourses[side] })),
    legs: bySide((side) => ({
      // The tatters of a loincloth may touch a leg, but are no part of it.
      shape: opened(
        within(together(legs[side], tubes[side]), grown(tubes[side], 0.15 * legCourses[side].radius)),
        0.3 * legCourses[side].radius,
      ),
      // Where two legs touch, the line between them is shadow or backdrop.
      seen: without(legs[side], overArms, stroke(mask, between, 0.12 * legCourses[side].radius)),
      course: legCourses[side],
    })),
    feet,
    isSkirted: hem !== undefined,
  };
}
