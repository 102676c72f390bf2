// A pose from the body model, where that agrees with the figure's outline.
import * as polyline from '../../math/polyline.js';
import { clamp, DEGREE, mean } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { bySide, SIDES, type Side } from '../../model/body.js';
import { BODY_POINTS, type BodyLandmarks, findBodyLandmarks, personMask } from '../../vision/body-landmarks.js';
import { grown } from '../../vision/distance.js';
import type { Networks } from '../../vision/networks.js';
import { areaOf, readMap, where } from '../../vision/pixel-map.js';
import type { HeadSpot, LimbLine, Pose } from './pose.js';
import { isOn, reachOn, SIZE, type Subject, within } from './subject.js';

type Paired = Exclude<keyof typeof BODY_POINTS, 'nose'>;

const LIMB_POINTS = ['shoulder', 'elbow', 'wrist', 'hip', 'knee', 'ankle'] as const;
/** The model is believed if its limbs are this visible, this much on the figure, and this much of the figure is its person. */
const BELIEVED = { visibility: 0.75, onFigure: 0.9, covered: 0.6 };
const SLACK = 0.015 * SIZE;
/** As shares of the trunk's length. */
const RADIUS = { arm: 0.095, leg: 0.135 };
/** As shares of the forearm's length. */
const HAND = { least: 0.4, usual: 0.72, most: 1.1 };

/** The body in a subject, in the subject's pixels. */
export async function readBody({ image, detail }: Subject, networks: Networks): Promise<BodyLandmarks | undefined> {
  const body = await findBodyLandmarks(image, networks);
  if (!body) return undefined;
  const crop = { ...body.crop, x: body.crop.x / detail, y: body.crop.y / detail, side: body.crop.side / detail };
  return { ...body, crop, points: body.points.map(([across, down]) => [across / detail, down / detail, 0]) };
}

export function isBelieved({ mask }: Subject, body: BodyLandmarks): boolean {
  const near = grown(mask, SLACK);
  const bones = SIDES.flatMap((side) =>
    [LIMB_POINTS.slice(0, 3), LIMB_POINTS.slice(3)].flatMap((names) =>
      polyline.resample(
        names.map((name) => body.points[BODY_POINTS[name][side]]),
        2,
      ),
    ),
  );
  const person = where(personMask(body, mask.width, mask.height), (share) => share > 0.5);
  return (
    mean(LIMB_POINTS.flatMap((name) => SIDES.map((side) => body.visibility[BODY_POINTS[name][side]]))) >
      BELIEVED.visibility &&
    mean(bones.map((point) => Number(isOn(near, point)))) > BELIEVED.onFigure &&
    areaOf(within(mask, person)) > BELIEVED.covered * areaOf(mask)
  );
}

/** Radians by which a pair of points is turned from facing the camera towards the picture's right. */
function turnOf({ world }: BodyLandmarks, name: Paired): number {
  const [x, y, z] = vec3.sub(world[BODY_POINTS[name].left], world[BODY_POINTS[name].right]);
  return Math.atan2(-z, Math.hypot(x, y));
}

function headOf({ depth, mask }: Subject, body: BodyLandmarks, trunk: number): HeadSpot {
  const middle = (name: Paired): Vec3 => vec3.average(SIDES.map((side) => body.points[BODY_POINTS[name][side]]));
  const [eyes, mouth, ears, shoulders] = (['eye', 'mouth', 'ear', 'shoulder'] as const).map(middle);
  const centre = vec3.lerp(ears, eyes, 0.15);
  const drop = Math.max(1.75 * vec3.distance(eyes, mouth), 0.15 * trunk);
  const share = clamp(drop / vec3.distance(centre, shoulders), 0.35, 0.8);
  const radius = Math.min(drop, Math.max(0.7 * drop, readMap(depth, centre[0], centre[1])));
  const nose = body.points[BODY_POINTS.nose];
  // A nose that touches the outline is seen from the side.
  const [way, offset] = [Math.sign(nose[0] - ears[0]) || 1, Math.abs(nose[0] - ears[0])];
  const beyond = Math.min(radius, reachOn(mask, nose, [way, 0, 0]));
  const turn = way * Math.asin(Math.min(1, (1.2 * offset) / (offset + beyond + 1)));
  return { neck: vec3.lerp(centre, shoulders, share), centre, radius, eyes, turn, isPerson: true };
}

export function landmarkPose(subject: Subject, body: BodyLandmarks): Pose {
  const isFromBehind = body.points[BODY_POINTS.shoulder.left][0] < body.points[BODY_POINTS.shoulder.right][0];
  const at = (name: Paired, side: Side): Vec3 =>
    body.points[BODY_POINTS[name][isFromBehind === (side === 'left') ? 'right' : 'left']];
  const trunk = mean(SIDES.map((side) => vec3.distance(at('shoulder', side), at('hip', side))));
  const limb = (line: Vec3[], radius: number): LimbLine => ({
    line,
    middle: polyline.lengthOf(line.slice(0, 2)),
    end: polyline.lengthOf(line.slice(0, 3)),
    radius: radius * trunk,
  });
  const arm = (side: Side): LimbLine => {
    const [shoulder, elbow, wrist] = [at('shoulder', side), at('elbow', side), at('wrist', side)];
    const forearm = vec3.distance(elbow, wrist);
    const knuckles = vec3.lerp(at('index', side), at('pinky', side), 0.5);
    const heading = vec3.normalize(vec3.add(vec3.direction(wrist, knuckles), vec3.direction(elbow, wrist)));
    const reach = reachOn(grown(subject.mask, 2), wrist, heading) / forearm;
    const hand = reach > HAND.most ? HAND.usual : Math.max(reach, HAND.least);
    return limb([shoulder, elbow, wrist, vec3.addScaled(wrist, heading, hand * forearm)], RADIUS.arm);
  };
  const turn = (turnOf(body, 'shoulder') + turnOf(body, 'hip')) / 2;
  const warnings = isFromBehind
    ? ['the figure seems to face away, so its back is on the front of the character; use a picture from the front']
    : Math.abs(turn) > 40 * DEGREE
      ? ['the figure is seen from the side, so its front is guessed; a picture from the front gives a better likeness']
      : [];
  return {
    source: 'landmarks',
    arms: bySide(arm),
    legs: bySide((side) => limb([at('hip', side), at('knee', side), at('ankle', side)], RADIUS.leg)),
    head: headOf(subject, body, trunk),
    areLegsParted: true,
    warnings,
  };
}
