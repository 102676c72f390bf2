// Weights for a creature: the shared binding, and what is known of feet, skulls and mouths beyond their shape.
import { keepLinks } from '../../math/graph.js';
import { lerp, range, smoothstep } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { chainOf, limbsOf } from '../../model/body.js';
import type { Rig } from '../../model/character.js';
import type { Surface } from '../../model/mesh.js';
import { isUnder, jointPosition, NO_BONE, worldMatrices } from '../../model/skeleton.js';
import type { BindBone } from '../weights/bind-bones.js';
import { type Binding, bind, FIRMNESS, skinFromTable, smoothClaims, solidForBinding } from '../weights/binding.js';
import type { Handicap } from '../weights/claims.js';
import type { CreatureAnalysis } from './analyse.js';
import { mawHandicap, shareOutMaw } from './maw-weights.js';

/**
 * A foot is rigid up to the first of these multiples of its joint's height above the sole, and free from the second.
 */
const RIGID_FOOT = [0.9, 1.9];
/** As multiples of the usual: a skull and a jaw keep to their own, and flesh slides over hips and shoulders. */
const FIRMNESS_OF = { skull: 2.5, girdle: 0.5, wing: 0.5 };
/** A limb's claim on skin across the body's middle costs this many times more. */
const ACROSS = 3;

function bindBones({ skeleton, ends, body }: CreatureAnalysis): BindBone[] {
  const worlds = worldMatrices(skeleton);
  const bones = [...ends.keys()];
  return [...ends].map(([bone, end]) => {
    const [head, parent] = [jointPosition(worlds, bone), bones.indexOf(skeleton.parents[bone])];
    const rump = bone === body.pelvis && body.tail?.length ? [jointPosition(worlds, body.tail[0])] : [];
    return { bone, parent, head, tails: [end, ...rump] };
  });
}

function handicapOf(analysis: CreatureAnalysis, bones: readonly BindBone[]): Handicap {
  const { skeleton, body } = analysis;
  const inMaw = mawHandicap(analysis, bones);
  const sides = bones.map(({ bone, head }) =>
    body.plan !== 'radial' && body.limbs.some(({ upper, girdle }) => bone === girdle || isUnder(skeleton, bone, upper))
      ? Math.sign(head[0])
      : 0,
  );
  return (column, point, standoff) => (sides[column] * point[0] < 0 ? ACROSS : 1) * inMaw(column, point, standoff);
}

/** Legs that touch in the mesh must not drag each other's skin. */
function withLegsParted(binding: Binding, { skeleton, body }: CreatureAnalysis): Binding {
  const { patches, claims, bones } = binding;
  const limbOf = bones.map(({ bone }) => limbsOf(body, 'leg').findIndex(({ lower }) => isUnder(skeleton, bone, lower)));
  const graph = keepLinks(patches.graph, (a, b) => {
    const [one, other] = [limbOf[claims.owners[a]], limbOf[claims.owners[b]]];
    return one < 0 || other < 0 || one === other;
  });
  return { ...binding, patches: { ...patches, graph } };
}

/** A sole that bent with the leg could not be planted. Changes the table in place. */
function stiffenFeet(
  table: Float32Array,
  { patches, claims, bones }: Binding,
  { skeleton, body }: CreatureAnalysis,
): void {
  const legs = limbsOf(body, 'leg');
  for (const leg of legs.length > 4 ? [] : legs) {
    const column = bones.findIndex(({ bone }) => bone === leg.end);
    const { head, tails } = bones[column];
    const lowerBones = chainOf(skeleton, leg).slice(-2);
    const own = range(patches.count).filter((patch) => lowerBones.includes(bones[claims.owners[patch]].bone));
    const sole = own.reduce((lowest, patch) => Math.min(lowest, patches.centres[3 * patch + 1]), head[1]);
    const [rigid, free] = RIGID_FOOT.map((times) => lerp(sole, head[1], times));
    const [way, length] = [vec3.direction(head, tails[0]), vec3.distance(head, tails[0])];
    // A long foot that lies on the floor is the bone before, and rises from its toes.
    const before = bones[bones[column].parent].head;
    const liesFlat = before[1] - head[1] < 0.5 * vec3.distance(before, head);
    const isAhead = (point: Vec3): number => smoothstep(-0.4 * length, 0, vec3.dot(vec3.sub(point, head), way));
    for (const patch of own) {
      const point = vec3.read(patches.centres, patch);
      const share = liesFlat ? isAhead(point) : smoothstep(free, rigid, point[1]) || 0;
      for (let other = 0; other < bones.length; other++)
        table[patch * bones.length + other] = lerp(
          table[patch * bones.length + other],
          other === column ? 1 : 0,
          share,
        );
    }
  }
}

function firmnessOf({ skeleton, body }: CreatureAnalysis, bone: number): number {
  if (body.head !== NO_BONE && isUnder(skeleton, bone, body.head)) return FIRMNESS_OF.skull;
  if (limbsOf(body, 'wing').some(({ upper }) => isUnder(skeleton, bone, upper))) return FIRMNESS_OF.wing;
  return body.limbs.some(({ girdle, upper }) => bone === girdle || bone === upper) ? FIRMNESS_OF.girdle : 1;
}

export function weightCreature(surface: Surface, analysis: CreatureAnalysis): Rig {
  const { skeleton, body } = analysis;
  const bones = bindBones(analysis);
  const binding = withLegsParted(bind(surface, solidForBinding(surface), bones, handicapOf(analysis, bones)), analysis);
  const smoothed = smoothClaims(
    binding,
    bones.map(({ bone }) => FIRMNESS * firmnessOf(analysis, bone)),
  );
  stiffenFeet(smoothed, binding, analysis);
  const { table, joints } = shareOutMaw(smoothed, binding, analysis);
  const skin = skinFromTable(binding, table, joints);
  return { skeleton, skin, skinJoints: range(skeleton.names.length), ...(body.plan !== 'prop' && { creature: body }) };
}
