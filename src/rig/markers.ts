import * as z from 'zod/mini';
import { firstFault, refuseNewer } from '../formats/fields.js';
import { checkValues } from '../formats/soundness.js';
import { parseJson } from '../formats/text.js';
import { clamp } from '../math/scalar.js';
import type { Vec3 } from '../math/vec3.js';
import { SIDES, type Side } from '../model/body.js';
import { InputError } from '../model/errors.js';
import type { HumanoidJoints, Pins, SidePins, SpinePins } from './humanoid/joints.js';

/** Joints that a person has placed, by Mixamo name without its prefix, in the mesh file's own axes and units. */
export type Markers = Readonly<Record<string, Vec3>>;

export const MARKERS_VERSION = 1;
/** A hundredth of a millimetre on a body in metres. One that is tiny in its file gets more. */
const [DECIMALS, MOST_MORE_DECIMALS] = [5, 15];

const SPINE_MARKERS: Record<string, keyof SpinePins> = {
  Hips: 'pelvis',
  Spine: 'waist',
  Spine1: 'midriff',
  Spine2: 'chest',
  Neck: 'neck',
  Head: 'head',
  HeadTop_End: 'crown',
};
const SIDE_MARKERS: Record<string, keyof SidePins> = {
  Arm: 'shoulder',
  ForeArm: 'elbow',
  Hand: 'wrist',
  Hand_End: 'fingertip',
  UpLeg: 'hip',
  Leg: 'knee',
  Foot: 'ankle',
  ToeBase: 'ball',
  Toe_End: 'toeTip',
};
const SIDE_PREFIXES: Record<Side, string> = { left: 'Left', right: 'Right' };
/** Collarbones and digits are placed after the body is fitted, so their markers simply replace what was found. */
const DETAIL_MARKER = /^(Left|Right)(Shoulder|Hand(Thumb|Index|Middle|Ring|Pinky)[1-4])$/;

const FILE_SHAPE = z.object({
  version: z.optional(z.literal(MARKERS_VERSION)),
  joints: z.record(z.string(), z.tuple([z.number(), z.number(), z.number()])),
});

const BODY_MARKERS = [
  ...Object.keys(SPINE_MARKERS),
  ...SIDES.flatMap((side) => Object.keys(SIDE_MARKERS).map((name) => SIDE_PREFIXES[side] + name)),
];

/** The same markers under their plain names. A name that is no joint's is an `InputError`. */
export function checkMarkers(markers: Markers): Markers {
  const entries = Object.entries(markers).map(([given, point]): [string, Vec3] => {
    checkValues(point, `the marker "${given}"`);
    const bare = given.replace(/^mixamorig\d*[:_]?/i, '');
    const name = DETAIL_MARKER.test(bare)
      ? bare
      : BODY_MARKERS.find((known) => known.toLowerCase() === bare.toLowerCase());
    if (name) return [name, point];
    const known = [...Object.keys(SPINE_MARKERS), ...Object.keys(SIDE_MARKERS).map((joint) => `Left${joint}`)];
    throw new InputError(
      `no joint is named "${given}"; choose from ${known.join(', ')}, LeftShoulder, LeftHandIndex1 and their like`,
    );
  });
  return Object.fromEntries(entries);
}

/** Reads a markers file: `{ "version": 1, "joints": { "LeftHand": [x, y, z] } }`. */
export function parseMarkers(bytes: Uint8Array): Markers {
  const json = parseJson(bytes);
  refuseNewer(json, MARKERS_VERSION);
  const parsed = firstFault(FILE_SHAPE, json);
  if (!parsed.success) {
    const where = parsed.error.issues[0].path.slice(0, 2).join('.') || 'the file';
    throw new InputError(`${where} is not as expected; write { "version": 1, "joints": { "LeftHand": [x, y, z] } }`);
  }
  return checkMarkers(parsed.data.joints);
}

function pick<Role extends string>(
  markers: Markers,
  roles: Record<string, Role>,
  prefix = '',
): Partial<Record<Role, Vec3>> {
  const given = Object.entries(roles).filter(([name]) => markers[prefix + name]);
  return Object.fromEntries(given.map(([name, role]) => [role, markers[prefix + name]])) as Partial<Record<Role, Vec3>>;
}

export function pinsOf(markers: Markers): Pins {
  return {
    spine: pick(markers, SPINE_MARKERS),
    left: pick(markers, SIDE_MARKERS, SIDE_PREFIXES.left),
    right: pick(markers, SIDE_MARKERS, SIDE_PREFIXES.right),
  };
}

/** Markers that would pin every joint of a fit where it is: a start for a person's corrections. */
export function markersOf(joints: HumanoidJoints): Markers {
  const [waist, midriff, chest] = joints.spine;
  const spine = { ...joints, waist, midriff, chest };
  const sides = SIDES.flatMap((side) => {
    const own = { ...joints.arms[side], ...joints.legs[side] };
    return Object.entries(SIDE_MARKERS).map(([name, role]) => [SIDE_PREFIXES[side] + name, own[role]]);
  });
  return Object.fromEntries([...Object.entries(SPINE_MARKERS).map(([name, role]) => [name, spine[role]]), ...sides]);
}

/** A markers file, with a joint on each line. */
export function formatMarkers(markers: Markers): Uint8Array {
  const reach = Math.max(...Object.values(markers).flat().map(Math.abs), 0) || 1;
  const decimals = DECIMALS + clamp(-Math.floor(Math.log10(reach)), 0, MOST_MORE_DECIMALS);
  const lines = Object.entries(markers).map(
    ([name, point]) => `    "${name}": [${point.map((value) => Number(value.toFixed(decimals))).join(', ')}]`,
  );
  return new TextEncoder().encode(`{\n  "version": ${MARKERS_VERSION},\n  "joints": {\n${lines.join(',\n')}\n  }\n}\n`);
}
