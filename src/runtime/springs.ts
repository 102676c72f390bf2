// Swings chains of bones by VRM 1's rule for spring bones, but about the clip's pose instead of the rest pose.
import { Line3, type Object3D, Quaternion, Vector3 } from 'three';
import type { Manifest } from '../formats/manifest.js';
import { aim, type Model, placeOf, refresh } from './model.js';
import { STEP } from './step.js';

type Chain = NonNullable<Manifest['springs']>[number];

interface Capsule {
  bone: Object3D;
  /** In the bone's space, and as it is now. */
  own: { axis: Line3; radius: number };
  axis: Line3;
  radius: number;
}

interface Joint {
  chain: Chain;
  capsules: Capsule[];
  bone: Object3D;
  child: Object3D;
  /** Where the child's joint is after this step and the one before, and the turns from the clip that put it there. */
  tail: Vector3;
  tailBefore: Vector3;
  swing: Quaternion;
  swingBefore: Quaternion;
}

const [head, posed, next, nearest, swing] = [
  new Vector3(),
  new Vector3(),
  new Vector3(),
  new Vector3(),
  new Quaternion(),
];

/** VRM makes one, which can leave a joint inside: at the bone's length again, or pushed from one capsule to the next. */
const PASSES = 8;

/** Moves `next` out of the capsules, at `length` from `head`. Returns whether it was in one. */
function pushOut(capsules: readonly Capsule[], thickness: number, length: number): boolean {
  let wasIn = false;
  for (const { axis, radius } of capsules) {
    axis.closestPointToPoint(next, true, nearest);
    if (next.distanceToSquared(nearest) >= (radius + thickness) ** 2) continue;
    next.sub(nearest).setLength(radius + thickness);
    next.add(nearest).sub(head).setLength(length).add(head);
    wasIn = true;
  }
  return wasIn;
}

export class Springs {
  private readonly capsules: Capsule[];
  /** Parents first. */
  private readonly joints: Joint[];

  constructor(
    private readonly model: Model,
    manifest: Manifest,
  ) {
    const { springs = [], colliders = [] } = manifest;
    const capsules = colliders.map(({ bone, from, to, radius }) => ({
      bone: model.bone(bone),
      own: { axis: new Line3(new Vector3(...from), new Vector3(...to)), radius },
      axis: new Line3(),
      radius,
    }));
    this.capsules = capsules.filter((_, at) => springs.some((chain) => chain.colliders.includes(at)));
    this.joints = springs
      .flatMap((chain) =>
        chain.bones.slice(1).map((child, at) => ({
          chain,
          capsules: chain.colliders.map((index) => capsules[index]),
          bone: model.bone(chain.bones[at]),
          child: model.bone(child),
          tail: new Vector3(),
          tailBefore: new Vector3(),
          swing: new Quaternion(),
          swingBefore: new Quaternion(),
        })),
      )
      .sort((a, b) => model.nodes.indexOf(a.bone) - model.nodes.indexOf(b.bone));
  }

  /** Those that a step needs posed. */
  get bones(): Object3D[] {
    return [...this.capsules.map(({ bone }) => bone), ...this.joints.map(({ child }) => child)];
  }

  /** One fixed step, from the model as it is posed. A fresh one starts at rest. */
  step(isFresh: boolean): void {
    const scale = this.model.carrier.scale.y;
    for (const capsule of this.capsules) {
      const { bone, own } = capsule;
      capsule.axis.copy(own.axis).applyMatrix4(bone.matrixWorld);
      capsule.radius = own.radius * bone.matrixWorld.getMaxScaleOnAxis();
    }
    for (const joint of this.joints) this.stepJoint(joint, scale, isFresh);
  }

  /** Adds the swing, at a share of the way through the last step, to the model as it is posed. */
  apply(share: number): void {
    for (const joint of this.joints)
      joint.bone.quaternion.premultiply(swing.slerpQuaternions(joint.swingBefore, joint.swing, share));
  }

  private stepJoint(joint: Joint, scale: number, isFresh: boolean): void {
    const { chain, bone, child, tail, tailBefore } = joint;
    refresh(bone);
    placeOf(bone, head);
    posed.copy(child.position).applyMatrix4(bone.matrixWorld);
    if (isFresh) tailBefore.copy(tail.copy(posed));
    const length = head.distanceTo(posed);
    if (length === 0) return;
    next
      .subVectors(tail, tailBefore)
      .multiplyScalar(1 - chain.drag)
      .add(tail);
    next.addScaledVector(nearest.subVectors(posed, head), (chain.stiffness * scale * STEP) / length);
    next.y -= chain.gravity * scale * STEP;
    next.sub(head).setLength(length).add(head);
    for (let pass = 0; pass < PASSES && pushOut(joint.capsules, chain.radius * scale, length); pass++);
    tailBefore.copy(tail);
    tail.copy(next);
    joint.swingBefore.copy(joint.swing);
    joint.swing.copy(aim(bone, posed, next));
    if (isFresh) joint.swingBefore.copy(joint.swing);
  }
}
