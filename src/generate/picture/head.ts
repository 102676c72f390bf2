// The head, upright on the neck and facing forwards.

import { DEGREE, mean } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { grown } from '../../vision/distance.js';
import { readMap } from '../../vision/pixel-map.js';
import { brimPart, findBrim } from './brim.js';
import { type Face, faceShare, MIDLINE, withFace, withShading } from './face.js';
import { traceLayer } from './layer.js';
import { type BodyPart, HANGING, toRest } from './part.js';
import type { HeadSpot } from './pose.js';
import type { Axis, Region } from './regions.js';
import { placedRelief } from './relief.js';
import { headRelief, PROFILE, sheetOf } from './skull.js';
import { SIZE, type Subject } from './subject.js';
import { axisPoint, onTrunk } from './trunk.js';
import { spreadProfile, turnedHead } from './turned-head.js';

export interface Head {
  /** Itself, and a hat's brim. */
  parts: BodyPart[];
  /** In the rest pose. */
  centre: Vec3;
  /** The face's landmarks on it, if both halves of that were seen. */
  landmarks?: Vec3[];
}

/** A head that is turned further is rebuilt from the half that shows. */
const MOST_TURN = 14 * DEGREE;
/** As a share of the skull's radius: how far it stands before the neck. */
const FORWARD = 0.14;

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
