// Which bones of a recording play which roles. A capture has no skin, and its rest pose may be no body's at all.
import type { Recording } from '../../formats/motion/recording.js';
import * as quat from '../../math/quat.js';
import { DEGREE, minBy, range } from '../../math/scalar.js';
import * as vec3 from '../../math/vec3.js';
import { type BodyMap, chestOf, type Limb, limbOf, SIDES } from '../../model/body.js';
import type { Track } from '../../model/clip.js';
import { InputError } from '../../model/errors.js';
import { NO_BONE, type Pose, type Skeleton } from '../../model/skeleton.js';
import { fleshOf } from '../../rig/roles/adopt.js';
import { BoneTree } from '../../rig/roles/bone-tree.js';
import { findRoles, type Roles } from '../../rig/roles/find-roles.js';
import { bodyOfRoles, type RoleNames, withNames } from '../../rig/roles/named.js';
import { rehang } from '../../rig/roles/rehang.js';

export interface Cast {
  /** The recording's own, or its skinned bones hung as a body's are. */
  skeleton: Skeleton;
  /** For each of its bones, the same one in the recording. */
  originals: number[];
  body: BodyMap;
}

/** A bare skeleton is read in this many poses, and the reading that most of them agree on is taken. */
const READINGS = 7;
/** A bone that turns less than this is only rounded. */
const STILL = 0.1 * DEGREE;
/** Joints within this share of the forearm's length are at one place. */
const SAME_PLACE = 0.05;

interface Reading {
  tree: BoneTree;
  roles?: Roles;
}

function everTurns({ path, times, values, interpolation }: Track): boolean {
  if (path !== 'rotation' || interpolation === 'cubic') return path === 'rotation';
  return times.some((_, key) => quat.angle(quat.read(values, 0), quat.read(values, key)) > STILL);
}

/** Some captures roll the forearm with one bone and bend the wrist with the next, which starts at the same place. */
function withOwnPalm({ joints }: BoneTree, limb: Limb): Limb {
  const fingers = limb.digits.filter(({ name }) => name !== 'thumb');
  const palm = fingers.length === 1 ? fingers[0].bones[0] : undefined;
  const reach = SAME_PLACE * vec3.distance(joints[limb.lower], joints[limb.end]);
  if (palm === undefined || vec3.distance(joints[palm], joints[limb.end]) > reach) return limb;
  return { ...limb, end: palm, digits: [] };
}

/** A last bone that no clip turns only marks where the one before it ends. */
function withoutTips({ clips }: Recording, tree: BoneTree, body: BodyMap): BodyMap {
  const isTip = (bone: number): boolean =>
    tree.children[bone].length === 0 &&
    !clips.some(({ tracks }) => tracks.some((track) => track.bone === bone && everTurns(track)));
  const limbs = body.limbs.map((limb) => {
    const digits = limb.digits.map((digit) => ({ ...digit, bones: digit.bones.filter((bone) => !isTip(bone)) }));
    return withOwnPalm(tree, { ...limb, digits });
  });
  if (!isTip(body.head) || body.neck.length === 0 || /head$/i.test(tree.skeleton.names[body.head]))
    return { ...body, limbs };
  return { ...body, neck: body.neck.slice(0, -1), head: body.neck[body.neck.length - 1], limbs };
}

/** Some rigs, such as 3ds Max's Biped, hang the collarbones from the neck, whose turns are not the chest's. */
function withOwnNeck(tree: BoneTree, { body, up }: Roles): BodyMap {
  const shoulders = vec3.average(SIDES.map((side) => tree.joints[limbOf(body, 'arm', side).upper]));
  const isNeck =
    body.neck.length === 0 &&
    body.spine.length > 1 &&
    vec3.dot(vec3.sub(tree.joints[chestOf(body)], shoulders), up) > 0;
  return isNeck ? { ...body, spine: body.spine.slice(0, -1), neck: body.spine.slice(-1) } : body;
}

function readBare(recording: Recording, poses: readonly Pose[]): Reading {
  const { skeleton } = recording;
  const spread = range(READINGS - 1).map((at) => poses[Math.floor(((at + 0.5) * poses.length) / (READINGS - 1))]);
  const readings = [skeleton.rest, ...spread].map((rest) => {
    const tree = new BoneTree({ ...skeleton, rest });
    const roles = findRoles(tree);
    const main = roles?.body.limbs.map(({ upper, lower, end }) => [upper, lower, end]).join();
    return { tree, roles, main };
  });
  const votes = ({ main }: (typeof readings)[number]): number =>
    main ? readings.filter((other) => other.main === main).length : 0;
  const { tree, roles } = minBy(readings, (reading) => -votes(reading)) ?? readings[0];
  return {
    tree,
    roles: roles && { ...roles, body: withOwnNeck(tree, { ...roles, body: withoutTips(recording, tree, roles.body) }) },
  };
}

function readSkinned({
  skeleton,
  skinned,
}: Required<Pick<Recording, 'skeleton' | 'skinned'>>): Reading & { originals?: number[] } {
  const rig = { skeleton, skin: skinned.skin, skinJoints: [] };
  const tree = new BoneTree(skeleton, fleshOf(skinned.surface, rig));
  const roles = findRoles(tree);
  if (roles) return { tree, roles };
  const rehung = rehang(skinned.surface, rig);
  const other = new BoneTree(rehung.rig.skeleton, fleshOf(skinned.surface, rehung.rig));
  const second = findRoles(other);
  return second ? { tree: other, roles: second, originals: rehung.originals } : { tree };
}

function read(recording: Recording, poses: readonly Pose[]): Reading & { originals?: number[] } {
  const { skeleton, skinned, boneRoles = {} } = recording;
  const tree = new BoneTree(skeleton);
  const stated = bodyOfRoles(tree, boneRoles);
  if (stated) return { tree, roles: stated };
  return skinned ? readSkinned({ skeleton, skinned }) : readBare(recording, poses);
}

/** `poses` are spread over the recording's clips. `names` override what is found. */
export function castOf(recording: Recording, poses: readonly Pose[], names?: RoleNames): Cast {
  const { tree, roles: found, originals = range(tree.joints.length) } = read(recording, poses);
  const roles = withNames(tree, found, names);
  if (!roles)
    throw new InputError(
      'its bones do not form a body with two arms, two legs and a head; if they do, name them with --map',
    );
  const body = roles === found || recording.skinned ? roles.body : withoutTips(recording, tree, roles.body);
  return { skeleton: tree.skeleton, originals, body: { ...body, root: NO_BONE } };
}
