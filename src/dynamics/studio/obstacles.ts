// The body as capsules that cloth cannot enter.
import * as mat4 from '../../math/mat4.js';
import { quantile, range } from '../../math/scalar.js';
import * as vec3 from '../../math/vec3.js';
import { assembleMesh } from '../../model/assemble.js';
import { type BodyMap, limbsOf } from '../../model/body.js';
import { isUnder, jointPosition, NO_BONE, worldMatrices } from '../../model/skeleton.js';
import { ownerOf } from '../../model/skin.js';
import { type Capsule, fitColliders, gapTo } from '../../rig/springs/colliders.js';
import type { Template } from '../capture.js';

/** A leg's bone is cut into this many capsules, since it tapers. */
const STRETCHES = 2;
/** The share of a leg's skin that its capsule holds, if it has at least so many vertices to go by. */
const [HELD, FEWEST] = [0.9, 6];

/** In model space, at rest. `height` is the body's. */
export function obstaclesOf(template: Template, body: BodyMap, height: number): Capsule[] {
  const { positions, indices, skeleton, skin, rigidity } = template;
  const mesh = assembleMesh([{ name: 'template', positions, indices }], []);
  const fitted = fitColliders({ mesh, rig: { skeleton, skin, skinJoints: [] }, body, clips: [] }, height);
  const [legs, worlds] = [limbsOf(body, 'leg'), worldMatrices(skeleton)];
  const snug = (capsule: Capsule, top: number): Capsule => {
    const [axis, span] = [vec3.direction(capsule.from, capsule.to), vec3.distance(capsule.from, capsule.to)];
    const reaches = range(rigidity.length)
      .filter((vertex) => rigidity[vertex] === 1 && isUnder(skeleton, ownerOf(skin, vertex), top))
      .map((vertex) => vec3.read(positions, vertex))
      .filter((point) => Math.abs(vec3.dot(vec3.sub(point, capsule.from), axis) - span / 2) <= span / 2)
      .map((point) => gapTo({ ...capsule, radius: 0 }, point))
      .filter((reach) => reach < 2 * capsule.radius);
    return reaches.length < FEWEST ? capsule : { ...capsule, radius: quantile(reaches, HELD) };
  };
  const stretches = fitted.flatMap((capsule) => {
    const leg = legs.find(({ upper, lower }) => capsule.bone === upper || capsule.bone === lower);
    if (!leg) return [capsule];
    const along = (cut: number): vec3.Vec3 => vec3.lerp(capsule.from, capsule.to, cut / STRETCHES);
    return range(STRETCHES).map((cut) => snug({ ...capsule, from: along(cut), to: along(cut + 1) }, leg.upper));
  });
  const feet = legs
    .filter(({ toe }) => toe !== NO_BONE)
    .map(({ end, toe }) => {
      const [from, to] = [end, toe].map((bone) => jointPosition(worlds, bone));
      return snug({ bone: end, from, to, radius: from[1] / 2, isArm: false }, end);
    });
  return [...stretches, ...feet];
}

/** Both ends of each capsule, given each bone's move from rest. */
export function endsOf(capsules: readonly Capsule[], moveOf: (bone: number) => mat4.Mat4): Float32Array {
  return Float32Array.from(
    capsules.flatMap(({ bone, from, to }) => [from, to].flatMap((end) => mat4.transformPoint(moveOf(bone), end))),
  );
}
