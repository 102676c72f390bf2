// A round skull with thinner ears and hair, and what tells of its back.
import { DEGREE, lerp, range, smoothstep } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import { colorAt, readColor } from '../../vision/color-map.js';
import { opened, signedDistance } from '../../vision/distance.js';
import { blurMap, mapOf, type PixelMap } from '../../vision/pixel-map.js';
import { likeness, rulingColor } from './colors.js';
import { greatest, sagOf, scaled } from './inflate.js';
import { type Layer, maskOf } from './layer.js';
import type { Relief } from './relief.js';
import { within } from './subject.js';

/** Depth over width: of a person's head from the front and from the side, of any other head, and of ears and hair. */
const DEPTH = { person: 1.1, profile: 0.88, other: 0.92, trimming: 0.62 };
const STIFFNESS = 0.55;
/** A disc of this share of the skull's radius does not fit into ears, horns and plaits. */
const SKULL_DISC = 0.68;
/** A head that is turned further is seen from the side. */
export const PROFILE = 55 * DEGREE;
/** As shares of the skull's radius: how far below its centre hair ends, and how far above it skin does. */
const NAPE = 0.35;
const BROW = 0.75;
/** Behind the ears a hairline falls this far for each step back, and under it the skull is this deep. */
const HAIRLINE_FALL = 0.4;
const UNDER_NAPE = 0.6;
/** A head on its sheet. */
export interface Sheet {
  layer: Layer;
  /** The distance to the outline of the skull, and the radius of the head that the pose has. */
  skull: PixelMap;
  radius: number;
  /** From 0 to 1: where the face is, or would be. */
  face: PixelMap;
  skin: Vec3;
}

export function sheetOf(layer: Layer, radius: number, turn: number, read?: PixelMap): Sheet {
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
  { layer: { known, colors, top }, skull, radius, face, skin }: Sheet,
  turn: number,
  isPerson: boolean,
): PixelMap {
  const voteAt = (y: number, at: number): number => {
    const isProfile = Math.abs(turn) > PROFILE;
    if (y < -BROW * radius && !face.values[at])
      return isProfile ? smoothstep(0.4, 0.1, likeness(colorAt(colors, at), skin, 2.5)) : 1;
    const bare = likeness(colorAt(colors, at), skin, 1.5);
    // The side of a head in profile is mostly cheek and ear, in every shade.
    if (isPerson && y < NAPE * radius) return face.values[at] || isProfile ? 0 : smoothstep(0.45, 0.15, bare);
    return face.values[at] ? 0.05 * bare : lerp(1, 0.1, smoothstep(0.1, 0.3, -skull.values[at] / radius));
  };
  return mapOf(known.width, known.height, (_x, y, at) =>
    skull.values[at] < -1 ? known.values[at] * voteAt(y + top, at) : 0,
  );
}

export function headRelief(sheet: Sheet, turn: number, isPerson: boolean): Relief {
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
