// Whether a file's own rig can be kept, and how it stands.

import { faceAreas } from '../../geometry/topology.js';
import { boundsOf, extentOf } from '../../math/bounds.js';
import { DEGREE, sum } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import type { BodyMap, Limb } from '../../model/body.js';
import type { Rig } from '../../model/character.js';
import type { Surface } from '../../model/mesh.js';
import { MAX_INFLUENCES } from '../../model/skin.js';
import { withArticle } from '../../model/words.js';
import { AXES, nearestAxis } from '../stance/axes.js';
import { type AxisOptions, checkAxes, type Orientation } from '../stance/orientation.js';
import { BoneTree, type Flesh } from './bone-tree.js';
import { findRoles } from './find-roles.js';
import { type RoleNames, withNames } from './named.js';

export type Adoption = { body: BodyMap; orientation: Orientation; problem?: undefined } | { problem: string };

export interface AdoptOptions extends AxisOptions {
  /** Overrides the roles that are found. */
  roleNames?: RoleNames;
}

/** A body turned less than this off an axis faces along it: few rigs are exactly square. */
const SQUARE_ENOUGH = 8 * DEGREE;
/** A limb's skin lies within this share of the mesh's size of its bones. */
const FLESH_REACH = 0.15;
/** A limb whose bones carry less of the skin than this would leave its own behind. */
const LEAST_LIMB_SHARE = 0.003;

/** The skin that each bone carries, by area and weight. */
export function fleshOf(surface: Surface, { skeleton, skin }: Rig): Flesh[] {
  const areas = faceAreas(surface);
  const totals = new Float64Array(4 * skeleton.names.length);
  for (let corner = 0; corner < surface.indices.length; corner++) {
    const [area, vertex] = [areas[Math.floor(corner / 3)], surface.indices[corner]];
    for (let slot = MAX_INFLUENCES * vertex; slot < MAX_INFLUENCES * (vertex + 1); slot++) {
      const at = 4 * skin.joints[slot];
      for (let axis = 0; axis < 3; axis++)
        totals[at + axis] += area * skin.weights[slot] * surface.positions[3 * vertex + axis];
      totals[at + 3] += area * skin.weights[slot];
    }
  }
  const whole = sum(totals.filter((_, at) => at % 4 === 3));
  return skeleton.names.map((_, bone) => {
    const [x, y, z, area] = totals.subarray(4 * bone);
    return { share: area / whole, centre: vec3.scale([x, y, z], 1 / (area || 1)) };
  });
}

function limbProblem(tree: BoneTree, { kind, side, upper, lower, end }: Limb, size: number): string | undefined {
  const shareUnder = (bone: number): number => sum(tree.subtree(bone).map((each) => tree.flesh[each].share));
  if (shareUnder(upper) < LEAST_LIMB_SHARE) return `next to no skin follows its ${side} ${kind}`;
  if (kind === 'leg' && shareUnder(end) === 0) return `no skin follows its ${side} foot`;
  const strays = [
    [upper, lower],
    [lower, end],
  ].some(([bone, next]) => {
    const { share, centre } = tree.flesh[bone];
    const onBone = vec3.closestOnSegment(centre, tree.joints[bone], tree.joints[next]);
    return share > 0 && vec3.distance(centre, onBone) > FLESH_REACH * size;
  });
  return strays ? `the bones of its ${side} ${kind} lie far from their skin` : undefined;
}

function squared(forward: Vec3, up: Vec3): Vec3 {
  const level = vec3.normalize(vec3.reject(forward, up));
  return vec3.angle(level, AXES[nearestAxis(level)]) < SQUARE_ENOUGH ? AXES[nearestAxis(level)] : level;
}

/** The roles of a rig's bones and how its body stands, or why the rig cannot carry a humanoid's clips. */
export function adoptRig(surface: Surface, rig: Rig, options: AdoptOptions = {}): Adoption {
  checkAxes(options);
  if (rig.creature && !options.roleNames) return { problem: `its rig is ${withArticle(rig.creature.plan)}'s` };
  const tree = new BoneTree(rig.skeleton, fleshOf(surface, rig));
  const given = options.forward && AXES[options.forward];
  const roles = withNames(tree, findRoles(tree, { boneRoles: rig.boneRoles, forward: given }), options.roleNames);
  if (!roles) return { problem: 'its weighted bones do not form an upright body with two arms, two legs and a head' };
  const size = Math.max(...extentOf(boundsOf(surface.positions)));
  const problem = roles.body.limbs.map((limb) => limbProblem(tree, limb, size)).find(Boolean);
  if (problem) return { problem };
  const up = AXES[options.up ?? nearestAxis(roles.up)];
  const forward = given ?? squared(roles.forward, up);
  if (vec3.dot(up, roles.up) < 0.5 || vec3.dot(forward, roles.forward) < 0.5)
    return {
      problem: `it stands along ${nearestAxis(roles.up)} and faces ${nearestAxis(roles.forward)}, not as the options say`,
    };
  const middle = vec3.average(roles.body.limbs.map(({ upper }) => tree.joints[upper]));
  return { body: roles.body, orientation: { up, forward, middle, upConfidence: 1, forwardConfidence: 1 } };
}
