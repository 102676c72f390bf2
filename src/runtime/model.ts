// One copy of a package's scene, with its bones and morphs by the names that the manifest uses.
import { Group, Matrix4, type Mesh, type Object3D, Quaternion, type SkinnedMesh, Vector3 } from 'three';

export const isMesh = (node: Object3D): node is Mesh => 'isMesh' in node;
export const isSkinned = (node: Object3D): node is SkinnedMesh => 'isSkinnedMesh' in node;

/** Parents first, and in the same order in every copy. */
export function nodesUnder(root: Object3D): Object3D[] {
  const nodes: Object3D[] = [];
  root.traverse((node) => nodes.push(node));
  return nodes;
}

export function isUnder(node: Object3D | null, ancestor: Object3D): boolean {
  return node !== null && (node === ancestor || isUnder(node.parent, ancestor));
}

/** As the file has it. GLTFLoader takes colons, dots and spaces out of `name`. */
export const nameInFile = (node: Object3D): string => node.userData.name ?? node.name;

export function placeOf(node: Object3D, out: Vector3): Vector3 {
  return out.setFromMatrixPosition(node.matrixWorld);
}

/** Computes a node's world matrix from its parent's, and leaves its children as they are. */
export function refresh(node: Object3D): void {
  node.matrix.compose(node.position, node.quaternion, node.scale);
  if (node.parent) node.matrixWorld.multiplyMatrices(node.parent.matrixWorld, node.matrix);
}

const [toParent, before, after, turn] = [new Matrix4(), new Vector3(), new Vector3(), new Quaternion()];

/**
 * Swings a bone so that what lay towards one point lies towards another. It works in the parent's space, so a rig's
 * axes, scales and mirrorings make no difference. Returns the turn, which the next call overwrites.
 */
export function aim(bone: Object3D, from: Vector3, to: Vector3): Quaternion {
  toParent.copy((bone.parent ?? bone).matrixWorld).invert();
  before.copy(from).applyMatrix4(toParent).sub(bone.position).normalize();
  after.copy(to).applyMatrix4(toParent).sub(bone.position).normalize();
  bone.quaternion.premultiply(turn.setFromUnitVectors(before, after));
  refresh(bone);
  return turn;
}

export class Model {
  /** Carries the scene, and is tilted, lowered and scaled. Its space is the manifest's model space. */
  readonly carrier = new Group();
  readonly nodes: Object3D[];
  readonly meshes: Mesh[];
  private readonly bones = new Map<string, Object3D>();
  private readonly morphs = new Map<string, [weights: number[], at: number][]>();

  constructor(scene: Object3D) {
    this.carrier.add(scene).updateMatrixWorld(true);
    this.nodes = nodesUnder(scene);
    this.meshes = this.nodes.filter(isMesh);
    for (const node of this.nodes.toReversed()) if (!isMesh(node)) this.bones.set(nameInFile(node), node);
    for (const { morphTargetDictionary = {}, morphTargetInfluences = [] } of this.meshes)
      for (const [name, at] of Object.entries(morphTargetDictionary))
        this.morphs.set(name, [...(this.morphs.get(name) ?? []), [morphTargetInfluences, at]]);
  }

  bone(name: string): Object3D {
    const bone = this.bones.get(name);
    if (!bone) throw new Error(`the model has no bone named "${name}"`);
    return bone;
  }

  /** The indices of some nodes and of all that they hang from, parents first. */
  bearersOf(ends: readonly Object3D[]): number[] {
    return [...this.nodes.keys()].filter((at) => ends.some((end) => isUnder(end, this.nodes[at])));
  }

  hasMorph(name: string): boolean {
    return this.morphs.has(name);
  }

  /** On every mesh that has it, and to no more than 1. */
  addMorph(name: string, weight: number): void {
    for (const [weights, at] of this.morphs.get(name) ?? []) weights[at] = Math.min(1, weights[at] + weight);
  }
}
