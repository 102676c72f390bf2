// What a picture shows, or why no character can be made of it.
import { range } from '../../math/scalar.js';
import { SIDES } from '../../model/body.js';
import { InputError } from '../../model/errors.js';
import type { RgbaImage } from '../../model/material.js';
import { BODY_POINTS, type BodyLandmarks, detectBodies, settleBody } from '../../vision/body-landmarks.js';
import { cutOut } from '../../vision/cut-out.js';
import type { Networks } from '../../vision/networks.js';
import type { Box } from '../../vision/pixel-map.js';
import { isBelieved, landmarkPose, readBody } from './landmark-pose.js';
import { outlinePose } from './outline-pose.js';
import type { Pose } from './pose.js';
import { isOn, SIZE, type Subject, subjectOf } from './subject.js';

/** Something beside the figure is worth a warning from this share of its area, and from this it is another figure. */
const BESIDE = { warned: 0.03, refused: 0.6 };
/** Another person counts who is this sure, this large beside the first, and this far from them in the first's crop. */
const ANOTHER = { presence: 0.98, size: 0.65, apart: 0.1 };
/** A joint is cut off that lies this far past the picture's edge, and hidden that is less visible than this. */
const PAST_EDGE = 0.02 * SIZE;
const HIDDEN = 0.25;
/** An outline is cut off where it runs this far along the picture's edge. A hand, a foot or a crown touches less. */
const CUT = { neck: 0.04 * SIZE, head: 0.2 * SIZE, body: 0.12 * SIZE, legs: 0.3 * SIZE };
const WHOLE = 'use a picture that shows the whole figure, from head to feet';
const ALONE = 'crop it to one';

async function countPeople(image: RgbaImage, networks: Networks): Promise<number> {
  const detections = await detectBodies(image, networks);
  if (detections.length < 2) return detections.length;
  const people: BodyLandmarks[] = [];
  for (const { crop } of detections) {
    const body = await settleBody(image, crop, networks);
    const isNew = ({ crop: other }: BodyLandmarks): boolean =>
      !!body && Math.hypot(other.x - body.crop.x, other.y - body.crop.y) > ANOTHER.apart * other.side;
    if (body && body.presence > ANOTHER.presence && people.every(isNew)) people.push(body);
  }
  const largest = Math.max(...people.map(({ crop }) => crop.side));
  return people.filter(({ crop }) => crop.side > ANOTHER.size * largest).length;
}

/** How far the figure runs along each edge of the picture. */
function contactsOf({ mask, frame }: Subject): Box {
  const inset = 2;
  const row = (y: number): number =>
    range(mask.width).filter((x) => y > 0 && y < mask.height && isOn(mask, [x, y, 0])).length;
  const column = (x: number): number =>
    range(mask.height).filter((y) => x > 0 && x < mask.width && isOn(mask, [x, y, 0])).length;
  return {
    left: column(frame.left + inset),
    top: row(frame.top + inset),
    right: column(frame.right - inset),
    bottom: row(frame.bottom - inset),
  };
}

function checkBody({ frame, method }: Subject, { points, visibility }: BodyLandmarks, contacts: Box): void {
  const { ankle, elbow, nose } = BODY_POINTS;
  const isCutOff = (at: number): boolean => {
    const [x, y] = points[at];
    const past = { left: frame.left - x, top: frame.top - y, right: x - frame.right, bottom: y - frame.bottom };
    return (['left', 'top', 'right', 'bottom'] as const).some((edge) => past[edge] > PAST_EDGE && contacts[edge] > 0);
  };
  if (SIDES.some((side) => isCutOff(ankle[side]))) throw new InputError(`the figure's legs are cut off; ${WHOLE}`);
  if (isCutOff(nose)) throw new InputError(`the figure's head is cut off; ${WHOLE}`);
  if (SIDES.some((side) => isCutOff(elbow[side])))
    throw new InputError(`one of the figure's arms is cut off; ${WHOLE}`);
  if (method === 'person' && SIDES.every((side) => visibility[ankle[side]] < HIDDEN))
    throw new InputError(`the figure's legs are hidden; ${WHOLE}`);
}

function checkedOutlinePose(subject: Subject, contacts: Box): Pose {
  const pose = outlinePose(subject);
  // A picture that is trimmed to its figure touches it on all four sides.
  if (!Object.values(contacts).every(Boolean)) {
    if (contacts.top > (pose?.head ? CUT.head : CUT.neck))
      throw new InputError(`the figure's head is cut off; ${WHOLE}`);
    if (contacts.bottom > (pose?.areLegsParted ? CUT.legs : CUT.body))
      throw new InputError(`the figure's legs are cut off; ${WHOLE}`);
  }
  if (pose) return pose;
  throw new InputError(
    'its outline shows no whole figure with arms and legs; use a picture of one that stands upright and faces the viewer, with its arms clear of its body',
  );
}

export async function readFigure(image: RgbaImage, networks: Networks): Promise<{ subject: Subject; pose: Pose }> {
  const people = await countPeople(image, networks);
  if (people > 1) throw new InputError(`it shows ${people} people; ${ALONE}`);
  const cut = await cutOut(image, networks);
  const rivals = cut.others.filter((share) => share > BESIDE.refused).length;
  if (rivals) throw new InputError(`it shows ${rivals + 1} separate figures; ${ALONE}`);
  const subject = subjectOf(image, cut);
  const [body, contacts] = [await readBody(subject, networks), contactsOf(subject)];
  if (body) checkBody(subject, body, contacts);
  // A photo's outline comes from the body model, so it can be no better than that.
  const pose =
    body && (cut.method === 'person' || isBelieved(subject, body))
      ? landmarkPose(subject, body)
      : checkedOutlinePose(subject, contacts);
  if (cut.others[0] > BESIDE.warned)
    pose.warnings.push('something in the picture does not touch the figure, and was left out');
  return { subject, pose };
}
