// The head: a round skull with thinner ears and hair, turned to face forwards.
import { boundsOf } from '../../math/bounds.js';
import { DEGREE, lerp, mean, range, smoothstep } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { colorAt } from '../../vision/color-map.js';
import { opened, signedDistance } from '../../vision/distance.js';
import { blurMap, mapOf, type PixelMap, readMap } from '../../vision/pixel-map.js';
import { likeness, rulingColor } from './back-colors.js';
import { type Face, faceShare, MIDLINE, withFace } from './face.js';
import { greatest, sagOf, scaled, withTrimmings } from './inflate.js';
import { type Layer, maskOf, traceLayer } from './layer.js';
import { type BodyPart, HANGING, type Placing, toOwn, toRest } from './part.js';
import type { HeadSpot } from './pose.js';
import type { Axis, Region } from './regions.js';
import { colorsOf, cornersOf, distanceOf, placedRelief, type Relief } from './relief.js';
import { pointOf, SIZE, type Subject, within } from './subject.js';
import { axisPoint, onTrunk } from './trunk.js';

export interface Head {
  part: BodyPart;
  /** In the rest pose. */
  centre: Vec3;
  /** The face's landmarks on it, if both halves of that were seen. */
  landmarks?: Vec3[];
}

/** Depth over width: of a person's head from the front and from the side, of any other head, and of ears and hair. */
const DEPTH = { person: 1.14, profile: 0.8, other: 0.95, trimming: 0.62 };
const STIFFNESS = 0.55;
/** A disc of this share of the skull's radius does not fit into ears, horns and plaits. */
const SKULL_DISC = 0.55;
/** A head that is turned further is rebuilt from the half that shows. */
const MOST_TURN = 14 * DEGREE;
/** As shares of the skull's radius: how far it stands before the neck, and how far below its centre hair ends. */
const FORWARD = 0.12;
const NAPE = 0.55;

/** Hair and hats tell of the back of a head. Skin does only where there is nothing else, and features never. */
function hairVotes(layer: Layer, skull: PixelMap, radius: number, face?: PixelMap): PixelMap {
  const { known, colors, left, top } = layer;
  const offsetOf = (pixel: number): Vec3 => vec3.scale(vec3.add(pointOf(known, pixel), [left, top, 0]), 1 / radius);
  const isFace = (pixel: number): boolean => {
    const [x, y] = offsetOf(pixel);
    return face ? face.values[pixel] > 0.05 : Math.hypot(x / 0.68, (y - 0.2) / 0.75) < 1;
  };
  const cheeks = range(known.values.length).filter((pixel) => known.values[pixel] > 0.5 && isFace(pixel));
  if (!cheeks.length) return known;
  const skin = rulingColor(cheeks.map((pixel) => colorAt(colors, pixel)));
  return mapOf(known.width, known.height, (_x, _y, at) => {
    if (skull.values[at] > -1.5 || !known.values[at]) return 0;
    const bare = likeness(colorAt(colors, at), skin) ** 0.3;
    if (offsetOf(at)[1] > NAPE) return known.values[at] * (isFace(at) ? 0.2 * bare : 1);
    return known.values[at] * (isFace(at) ? 0 : lerp(1, face ? 0.004 : 0.1, smoothstep(0.2, 0.5, bare)));
  });
}

/** A head that is seen turned, as the mirror image of its nearer half. `pivot` is across its sheet. */
function turnedHead(subject: Subject, relief: Relief, placing: Placing, turn: number, pivot: number): BodyPart {
  const [distance, colors] = [distanceOf(relief), colorsOf(subject, relief)];
  const [sine, cosine] = [Math.sin(turn), Math.cos(turn)];
  const asSeen = ([x, y, z]: Vec3): Vec3 => [pivot + x * cosine + z * sine, y, z * cosine - x * sine];
  const nearer = (point: Vec3): Vec3 => {
    const [x, y, z] = toOwn(placing, point);
    return asSeen([-Math.sign(turn) * Math.hypot(x, 0.5), y, z]);
  };
  const corners = cornersOf(relief);
  const reach = Math.max(...corners.map(([x, , z]) => Math.hypot(x - pivot, z)));
  return {
    bounds: boundsOf(corners.flatMap(([x, y, z]) => toRest(placing, [Math.sign(x) * reach, y, Math.sign(z) * reach]))),
    distance: (x, y, z) => distance(...nearer([x, y, z])),
    colorAt: (point) => colors(nearer(point)),
    inPicture: (point) => {
      const [across, along] = asSeen(toOwn(placing, point));
      return relief.layer.toPicture(across, along);
    },
  };
}

export function headOf(subject: Subject, region: Region, spot: HeadSpot, trunk: Axis, face?: Face): Head {
  const turn = face?.turn ?? spot.turn;
  const isTurned = Math.abs(turn) > MOST_TURN;
  const seenAxis = { hips: spot.centre, down: face?.down ?? trunk.down };
  const midline = face && !isTurned ? mean(MIDLINE.map((at) => onTrunk(seenAxis, face.points[at])[0])) : 0;
  const axis = { ...seenAxis, hips: axisPoint(seenAxis, midline, 0) };
  const layer = traceLayer(subject, {
    region,
    search: { left: -0.5 * SIZE, right: 0.5 * SIZE, top: -0.7 * SIZE, bottom: 0.4 * SIZE },
    toPicture: (x, y) => axisPoint(axis, x, y),
  });
  const mask = maskOf(layer);
  const radius = greatest(layer.outline, -1);
  const skull = blurMap(signedDistance(within(opened(mask, SKULL_DISC * radius), mask)), 1);
  const [sag, plain] = [sagOf(skull, () => STIFFNESS), sagOf(layer.outline)];
  const depth = lerp(face ? DEPTH.person : DEPTH.other, DEPTH.profile, isTurned ? Math.sin(turn) ** 2 : 0);
  const gain = (depth * radius) / Math.sqrt(greatest(sag));
  const back = withTrimmings(
    scaled(sag, () => gain),
    scaled(plain, () => DEPTH.trimming),
  );

  const points = face?.points.map((point): Vec3 => {
    const [x, y] = onTrunk(axis, point);
    return [x - layer.left, -y - layer.top, point[2]];
  });
  const kept = face && points && faceShare(mask, points, face.unit);
  const front = face && points && kept ? withFace(back, kept, points, face.unit) : back;
  const landmarks = points?.map(
    ([x, y]): Vec3 => [x + layer.left, y + layer.top, Math.sqrt(Math.max(0, readMap(front, x, y)))],
  );
  const mirrored = mapOf(mask.width, mask.height, (_x, _y, at) => smoothstep(0, 0.15 * radius, skull.values[at]));
  const isProfile = Math.abs(turn) > 55 * DEGREE;
  const relief = {
    layer,
    front,
    back,
    plain,
    kept,
    mirrored,
    votes: isProfile ? undefined : hairVotes(layer, skull, spot.radius, kept),
  };

  const centre: Vec3 = [
    0,
    onTrunk(trunk, spot.neck)[1] + onTrunk({ ...axis, hips: spot.neck }, spot.centre)[1],
    FORWARD * spot.radius,
  ];
  const placing = { origin: centre, along: HANGING };
  if (!isTurned)
    return {
      part: placedRelief(subject, relief, placing),
      centre,
      landmarks: landmarks?.map((point) => toRest(placing, point)),
    };
  const pivot = landmarks ? mean(MIDLINE.map((at) => landmarks[at][0] - landmarks[at][2] * Math.tan(turn))) : 0;
  return { part: turnedHead(subject, relief, placing, turn, pivot), centre };
}
