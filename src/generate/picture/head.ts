// The head: a round skull with thinner ears and hair, turned to face forwards.

import { boundsOf } from '../../math/bounds.js';
import { blur } from '../../math/filter.js';
import { clamp, DEGREE, lerp, mean, range, smoothstep } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { colorAt, readColor } from '../../vision/color-map.js';
import { grown, opened, signedDistance } from '../../vision/distance.js';
import { blurMap, mapOf, type PixelMap, readMap } from '../../vision/pixel-map.js';
import { brimPart, findBrim } from './brim.js';
import { likeness, rulingColor } from './colors.js';
import { type Face, faceShare, MIDLINE, withFace, withShading } from './face.js';
import { greatest, sagOf, scaled } from './inflate.js';
import { type Layer, maskOf, sharpColor, traceLayer } from './layer.js';
import { type BodyPart, HANGING, type Placing, toOwn, toRest } from './part.js';
import type { HeadSpot } from './pose.js';
import type { Axis, Region } from './regions.js';
import { colorsOf, cornersOf, distanceOf, placedRelief, type Relief } from './relief.js';
import { reachOn, SIZE, type Subject, within } from './subject.js';
import { axisPoint, onTrunk } from './trunk.js';

export interface Head {
  /** Itself, and a hat's brim. */
  parts: BodyPart[];
  /** In the rest pose. */
  centre: Vec3;
  /** The face's landmarks on it, if both halves of that were seen. */
  landmarks?: Vec3[];
}

/** Depth over width: of a person's head from the front and from the side, of any other head, and of ears and hair. */
const DEPTH = { person: 1.1, profile: 0.8, other: 0.92, trimming: 0.62 };
const STIFFNESS = 0.55;
/** A disc of this share of the skull's radius does not fit into ears, horns and plaits. */
const SKULL_DISC = 0.68;
/** A head that is turned further is rebuilt from the half that shows. */
const MOST_TURN = 14 * DEGREE;
const PROFILE = 55 * DEGREE;
/** As shares of the skull's radius: how far it stands before the neck, how far below its centre hair ends, and how far above it skin does. */
const FORWARD = 0.14;
const NAPE = 0.35;
const BROW = 0.75;
/** Behind the ears a hairline falls this far for each step back, and under it the skull is this deep. */
const HAIRLINE_FALL = 0.4;
const UNDER_NAPE = 0.6;
/** Half a head's width, in the spacing of its eyes, and how much of that the face keeps when the rest is narrowed. */
const HALF_WIDTH = { head: 1.3, face: 0.7 };

/** How far behind a profile's rim the middle of the face is read, and how much further for each step to the side. */
const SETBACK = { least: 2, slope: 0.75 };

/** The bridge of the nose, as shares of the skull's radius. */
const BRIDGE = { halfWidth: 0.24, halfHeight: 0.4 };

/** The colour of a face, from where the profile has a point and how far out from the middle that lies. */
type Spread = (across: number, along: number, out: number) => Vec3;

/** A head on its sheet. */
interface Sheet {
  layer: Layer;
  /** The distance to the outline of the skull, and the radius of the head that the pose has. */
  skull: PixelMap;
  radius: number;
  /** From 0 to 1: where the face is, or would be. */
  face: PixelMap;
  skin: Vec3;
}

function sheetOf(layer: Layer, radius: number, turn: number, read?: PixelMap): Sheet {
  const { known, colors, left, top } = layer;
  const mask = maskOf(layer);
  const skull = blurMap(
    signedDistance(within(opened(mask, SKULL_DISC * Math.min(radius, greatest(layer.outline, -1))), mask)),
    2,
  );
  const face =
    read ??
    mapOf(mask.width, mask.height, (x, y) =>
      smoothstep(
        1,
        0.8,
        Math.hypot(((x + left) / radius - 0.6 * Math.sin(turn)) / 0.7, ((y + top) / radius - 0.25) / 0.8),
      ),
    );
  const cheeks = range(known.values.length).filter((pixel) => known.values[pixel] > 0.5 && face.values[pixel] > 0.5);
  const skin = cheeks.length
    ? rulingColor(cheeks.map((pixel) => colorAt(colors, pixel)))
    : readColor(colors, -left, -top);
  return { layer, skull, radius, face, skin };
}

/** Hair and hats tell of the back of a head. Skin does only where there is nothing else, and features never. */
function hairVotes(
  { layer: { known, colors, left, top }, skull, radius, face, skin }: Sheet,
  turn: number,
  isPerson: boolean,
): PixelMap {
  const voteAt = (x: number, y: number, at: number): number => {
    // A profile shows the back of the head itself.
    if (Math.abs(turn) > PROFILE) return smoothstep(0.2, 0.8, (-Math.sign(turn) * x) / radius);
    if (y < -BROW * radius && !face.values[at]) return 1;
    const bare = likeness(colorAt(colors, at), skin, 1.5);
    if (isPerson && y < NAPE * radius) return face.values[at] ? 0 : lerp(1, 0.003, smoothstep(0.15, 0.45, bare));
    return face.values[at] ? 0.05 * bare : lerp(1, 0.1, smoothstep(0.1, 0.3, -skull.values[at] / radius));
  };
  return mapOf(known.width, known.height, (x, y, at) =>
    skull.values[at] < -1 ? known.values[at] * voteAt(x + left, y + top, at) : 0,
  );
}

function headRelief(sheet: Sheet, turn: number, isPerson: boolean): Relief {
  const { layer, skull, radius } = sheet;
  const [sag, plain] = [sagOf(skull, () => STIFFNESS), sagOf(layer.outline)];
  const depth = lerp(isPerson ? DEPTH.person : DEPTH.other, DEPTH.profile, Math.sin(turn) ** 2);
  const gain = (depth * Math.min(1.35 * radius, greatest(skull, -1))) / Math.sqrt(greatest(sag));
  const lower = (row: number): number => (row + layer.top) / radius;
  // Seen from the side, a face narrows to its nose.
  const ahead = (column: number): number => (Math.sign(turn) * (column + layer.left)) / radius;
  const front = scaled(
    sag,
    (column) => gain * (Math.abs(turn) > PROFILE ? lerp(1, 0.85, smoothstep(0.1, 0.9, ahead(column))) : 1),
  );
  const back = scaled(sag, (_, row) => gain * (isPerson ? lerp(1, UNDER_NAPE, smoothstep(0.1, 1, lower(row))) : 1));
  return {
    layer,
    front,
    back,
    plain,
    trimmings: scaled(plain, () => DEPTH.trimming),
    kept: sheet.face,
    hasHair: isPerson,
    mirrored: { ...skull, values: skull.values.map((distance) => smoothstep(0, 0.15 * radius, distance)) },
    votes: hairVotes(sheet, turn, isPerson),
    backRow: (row, behind) =>
      row - (isPerson ? HAIRLINE_FALL * Math.max(0, behind) * smoothstep(-0.5, 0.4, lower(row)) : 0),
  };
}

interface Turning {
  turn: number;
  /** Where across its sheet the head's middle plane passes. */
  pivot: number;
  /** The spacing of its eyes, if they were read. */
  unit?: number;
  spread?: Spread;
}

/**
 * A profile would smear its rim across the whole face. So the further from the middle a point lies, the further behind
 * the rim its colour is read, which sets the eye and the corner of the mouth about where they belong.
 */
function spreadProfile(subject: Subject, { layer, radius, skin }: Sheet, way: number, eyes: number): Spread {
  const mask = maskOf(layer);
  const rims = blur(
    range(mask.height).map((row) => reachOn(mask, [-layer.left, row + 0.5, 0], [way, 0, 0])),
    1.5,
  );
  return (across, along, out) => {
    const y = clamp(along - layer.top, 1, mask.height - 2);
    const rim = lerp(rims[Math.floor(y - 0.5)], rims[Math.floor(y + 0.5)], (y - 0.5) % 1);
    // The eye lies on the rim, but skin must lie between the two.
    const bridge = BRIDGE.halfWidth * radius * Math.exp(-(((along - eyes) / (BRIDGE.halfHeight * radius)) ** 2));
    const furthest = Math.max(0, rim - SETBACK.least - SETBACK.slope * Math.max(0, out - bridge));
    const color = sharpColor(subject, layer, way * Math.min(way * across, furthest) - layer.left, y);
    return vec3.lerp(skin, color, smoothstep(0.4 * bridge - 1, 1.3 * bridge - 0.5, out));
  };
}

/** A head that is seen turned, as the mirror image of its nearer half. */
function turnedHead(
  subject: Subject,
  relief: Relief,
  placing: Placing,
  { turn, pivot, unit, spread }: Turning,
): BodyPart {
  const [distance, colors] = [distanceOf(relief), colorsOf(subject, relief)];
  const [sine, cosine, near] = [Math.sin(turn), Math.cos(turn), -Math.sign(turn)];
  const asSeen = ([x, y, z]: Vec3): Vec3 => [pivot + x * cosine + z * sine, y, z * cosine - x * sine];
  // The nearer half takes in some of the back of the head, which would make it too wide.
  const half = range(SIZE).find((x) => distance(...asSeen([near * x, 0, 0])) > 0) ?? 0;
  const cheek = unit ? HALF_WIDTH.face * unit : Infinity;
  const squeeze = unit ? clamp((half - cheek) / (HALF_WIDTH.head * unit - cheek), 1, 2) : 1;
  const widened = (x: number): number => x + (squeeze - 1) * Math.max(0, x - cheek);
  const nearer = ([x, y, z]: Vec3): Vec3 => asSeen([near * widened(Math.hypot(x, 0.5)), y, z]);
  const corners = cornersOf(relief);
  const reach = Math.max(...corners.map(([x, , z]) => Math.hypot(x - pivot, z)));
  return {
    bounds: boundsOf(corners.flatMap(([x, y, z]) => toRest(placing, [Math.sign(x) * reach, y, Math.sign(z) * reach]))),
    distance: (x, y, z) => distance(...nearer(toOwn(placing, [x, y, z]))) / squeeze,
    colorAt: (point) => {
      const [x, y, z] = toOwn(placing, point);
      const seen = nearer([x, y, z]);
      if (spread && z > 0) return spread(seen[0], y, Math.abs(x));
      // Two mirrored rims would meet behind in a blot like a face, so there it is painted as from behind.
      const behind = smoothstep(0.6, 1.8, -z / (Math.abs(x) + 1));
      return vec3.lerp(colors(seen), colors([x / 2, y, z]), behind);
    },
    inPicture: (point) => {
      const [x, y, z] = toOwn(placing, point);
      const [across, along] = asSeen([Math.sign(x) * widened(Math.abs(x)), y, z]);
      return relief.layer.toPicture(across, along);
    },
  };
}

/** A turn that is slight is none, and one that is great is a profile. */
function turnOf(spot: HeadSpot, face?: Face): number {
  const turn = face?.turn ?? spot.turn;
  if (Math.abs(turn) > PROFILE) return Math.sign(turn) * 90 * DEGREE;
  return face && Math.abs(turn) > MOST_TURN ? turn : 0;
}

export function headOf(subject: Subject, region: Region, spot: HeadSpot, trunk: Axis, face?: Face): Head {
  const turn = turnOf(spot, face);
  const seenAxis = { hips: spot.centre, down: face?.down ?? (spot.isPerson ? trunk.down : vec3.Y) };
  const midline = face && !turn ? mean(MIDLINE.map((at) => onTrunk(seenAxis, face.points[at])[0])) : 0;
  const axis = { ...seenAxis, hips: axisPoint(seenAxis, midline, 0) };
  const layer = traceLayer(subject, {
    region: subject.method === 'drawing' ? { ...region, shape: grown(region.shape, 1) } : region,
    search: { left: -0.5 * SIZE, right: 0.5 * SIZE, top: -0.7 * SIZE, bottom: 0.4 * SIZE },
    toPicture: (x, y) => axisPoint(axis, x, y),
  });
  const points = face?.points.map((point): Vec3 => {
    const [x, y] = onTrunk(axis, point);
    return [x - layer.left, -y - layer.top, point[2]];
  });
  const sheet = sheetOf(layer, spot.radius, turn, face && points && faceShare(layer.outline, points, face.unit));
  const relief = headRelief(sheet, turn, spot.isPerson);
  relief.front =
    face && points
      ? withFace(relief.front, sheet.face, points, face.unit)
      : withShading(relief.front, sheet.face, layer);
  const landmarks = points?.map(
    ([x, y]): Vec3 => [x + layer.left, y + layer.top, Math.sqrt(Math.max(0, readMap(relief.front, x, y)))],
  );

  const centre: Vec3 = [
    0,
    onTrunk(trunk, spot.neck)[1] + onTrunk({ ...axis, hips: spot.neck }, spot.centre)[1],
    FORWARD * spot.radius,
  ];
  const placing = { origin: centre, along: HANGING };
  if (turn) {
    const pivot =
      landmarks && Math.abs(turn) < PROFILE
        ? mean(MIDLINE.map((at) => landmarks[at][0] - landmarks[at][2] * Math.tan(turn)))
        : 0;
    const eyes = -onTrunk(axis, spot.eyes ?? spot.centre)[1];
    const spread = Math.abs(turn) > PROFILE ? spreadProfile(subject, sheet, Math.sign(turn), eyes) : undefined;
    return { parts: [turnedHead(subject, relief, placing, { turn, pivot, unit: face?.unit, spread })], centre };
  }
  const brim = findBrim(layer, spot.radius, sheet.skin);
  return {
    parts: [placedRelief(subject, relief, placing), ...(brim ? [brimPart(brim, layer, placing)] : [])],
    centre,
    landmarks: landmarks?.map((point) => toRest(placing, point)),
  };
}
