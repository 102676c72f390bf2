import { Document, type Node, NodeIO } from '@gltf-transform/core';
import { readAsset } from '../../src/formats/read.js';

export const TRIANGLE = [0, 0, 0, 1, 0, 0, 0, 1, 0];

/** Builds small glTF files with glTF Transform, independently of the project's own writer. */
export class GltfFixture {
  readonly document = new Document();
  readonly buffer = this.document.createBuffer();
  readonly scene = this.document.createScene();

  accessor(
    type: 'SCALAR' | 'VEC2' | 'VEC3' | 'VEC4' | 'MAT4',
    values: number[],
    Kind: { from(values: number[]): ArrayLike<number> } = Float32Array,
  ) {
    return this.document
      .createAccessor()
      .setType(type)
      .setArray(Kind.from(values) as Float32Array<ArrayBuffer>)
      .setBuffer(this.buffer);
  }

  node(name: string, parent?: Node) {
    const node = this.document.createNode(name);
    (parent ?? this.scene).addChild(node);
    return node;
  }

  /** Gives a node a mesh of one primitive, and returns the primitive. */
  mesh(node: Node, positions = TRIANGLE) {
    const primitive = this.document.createPrimitive().setAttribute('POSITION', this.accessor('VEC3', positions));
    node.setMesh(this.document.createMesh().addPrimitive(primitive));
    return primitive;
  }

  /** A triangle whose every vertex follows `joints` by `weights`, bound with the joints at the given heights. */
  skinned(name: string, joints: Node[], heights: number[], weights: number[]) {
    const node = this.node(name);
    const primitive = this.mesh(node);
    for (let set = 0; 4 * set < weights.length; set++) {
      const slots = [0, 1, 2].flatMap(() => [0, 1, 2, 3].map((slot) => 4 * set + slot));
      const used = slots.map((slot) => (slot < weights.length ? slot : 0));
      primitive.setAttribute(`JOINTS_${set}`, this.accessor('VEC4', used, Uint16Array));
      primitive.setAttribute(
        `WEIGHTS_${set}`,
        this.accessor(
          'VEC4',
          slots.map((slot) => weights[slot] ?? 0),
        ),
      );
    }
    const inverseBinds = heights.flatMap((y) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -y, 0, 1]);
    const skin = this.document.createSkin().setInverseBindMatrices(this.accessor('MAT4', inverseBinds));
    for (const joint of joints) skin.addJoint(joint);
    node.setSkin(skin);
  }

  animate(node: Node, path: 'translation' | 'rotation' | 'weights', times: number[], values: number[]) {
    const { document } = this;
    const type = ({ translation: 'VEC3', rotation: 'VEC4', weights: 'SCALAR' } as const)[path];
    const sampler = document
      .createAnimationSampler()
      .setInput(this.accessor('SCALAR', times))
      .setOutput(this.accessor(type, values));
    const channel = document.createAnimationChannel().setTargetNode(node).setTargetPath(path).setSampler(sampler);
    document.createAnimation('move').addSampler(sampler).addChannel(channel);
  }

  async read(io = new NodeIO()) {
    return readAsset(await io.writeBinary(this.document), { name: 'fixture.glb' });
  }
}

/** Numbers rounded to four places, for exact comparison. */
export function rounded(values: ArrayLike<number>): number[] {
  return Array.from(values, (value) => Math.round(value * 1e4) / 1e4 + 0);
}
