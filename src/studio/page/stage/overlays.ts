// What is drawn through a figure: its bones and its colliders.
import {
  type BufferGeometry,
  CapsuleGeometry,
  Color,
  Group,
  InstancedMesh,
  Matrix4,
  Mesh,
  MeshLambertMaterial,
  OctahedronGeometry,
  Quaternion,
  Vector3,
} from 'three';
import { range } from '../../../math/scalar.js';
import type { Character } from '../../../model/character.js';
import { restFrames } from '../../../model/placement.js';
import { isUnder, NO_BONE } from '../../../model/skeleton.js';
import { placeOf } from '../../../runtime/model.js';
import type { Figure } from './figure.js';

const COLORS = { left: '#40b2ff', right: '#ff6854', middle: '#e9ecf2', chosen: '#ffcd70', collider: '#6fdc9a' };
/** A bone's thickness as a share of its length, and at most of the body's height. */
const THICKNESS = { ofLength: 0.1, ofHeight: 0.014 };
/** Nearer the middle than this share of the height, a joint is on neither side. */
const MIDDLE = 0.012;
/** Drawn after the body, and through it. */
const THROUGH = { depthTest: false, depthWrite: false, transparent: true, fog: false };
const UP = new Vector3(0, 1, 0);

function sideAt(x: number, height: number): 'left' | 'right' | 'middle' {
  return Math.abs(x) < MIDDLE * height ? 'middle' : x > 0 ? 'left' : 'right';
}

/** One unit long from the origin up, and widest near its start. */
function boneShape(): BufferGeometry {
  const geometry = new OctahedronGeometry();
  const { position } = geometry.attributes;
  for (let at = 0; at < position.count; at++) position.setY(at, [0, 0.2, 1][Math.round(position.getY(at)) + 1]);
  geometry.computeVertexNormals();
  return geometry;
}

/** Without the bones of hair, cloth and the face. */
function bodyBones({ body, rig: { skeleton } }: Character): number[] {
  const ends = body.limbs.flatMap(({ end, toe, digits }) => [end, toe, ...digits.flatMap(({ bones }) => bones)]);
  const known = [body.head, ...body.spine, ...(body.tail ?? []), ...ends, ...body.limbs.map(({ lower }) => lower)];
  return range(skeleton.names.length).filter(
    (bone) =>
      ends.includes(skeleton.parents[bone]) || known.some((end) => end !== NO_BONE && isUnder(skeleton, end, bone)),
  );
}

export class BoneOverlay {
  readonly object: InstancedMesh<BufferGeometry, MeshLambertMaterial>;
  /** Each runs from a bone to one of its children. */
  private readonly links: { from: number; to: number; color: string }[];

  constructor(
    private readonly figure: Figure,
    which: 'all' | 'body',
  ) {
    const { character, detail } = figure.model;
    const { skeleton, skinJoints } = character.rig;
    const { joints } = restFrames(skeleton);
    this.links = (which === 'all' ? range(joints.length) : bodyBones(character))
      .map((to) => ({ from: skeleton.parents[to], to }))
      .filter(({ from }) => from !== NO_BONE && from !== character.body.root && skinJoints.includes(from))
      .map((link) => ({ ...link, color: COLORS[sideAt(joints[link.to][0], detail.height)] }));
    this.object = new InstancedMesh(
      boneShape(),
      new MeshLambertMaterial({ ...THROUGH, opacity: 0.92 }),
      this.links.length,
    );
    this.object.frustumCulled = false;
    this.object.renderOrder = 2;
    this.follow();
  }

  follow(chosen?: number): void {
    const { object, figure } = this;
    const [start, way, size, turn, matrix] = [
      new Vector3(),
      new Vector3(),
      new Vector3(),
      new Quaternion(),
      new Matrix4(),
    ];
    this.links.forEach(({ from, to, color }, at) => {
      const length = placeOf(figure.bones[to], way).sub(placeOf(figure.bones[from], start)).length();
      const width = Math.min(THICKNESS.ofLength * length, THICKNESS.ofHeight * figure.model.detail.height);
      object.setMatrixAt(
        at,
        matrix.compose(start, turn.setFromUnitVectors(UP, way.normalize()), size.set(width, length, width)),
      );
      object.setColorAt(at, new Color(from === chosen ? COLORS.chosen : color));
    });
    object.instanceMatrix.needsUpdate = true;
    if (object.instanceColor) object.instanceColor.needsUpdate = true;
  }

  dispose(): void {
    for (const part of [this.object.geometry, this.object.material, this.object]) part.dispose();
  }
}

/** The capsules that hair and cloth rest on, and the one that a game collides with. */
export class ColliderOverlay {
  readonly object = new Group();
  private readonly capsules: { mesh: Mesh; bone?: number }[];
  private readonly materials = [
    new MeshLambertMaterial({ ...THROUGH, color: COLORS.collider, opacity: 0.45 }),
    new MeshLambertMaterial({ ...THROUGH, color: COLORS.chosen, opacity: 0.16 }),
  ];

  constructor(
    private readonly figure: Figure,
    body?: { radius: number; height: number; center: readonly number[]; axis: 'y' | 'z' },
  ) {
    const { character, detail } = figure.model;
    const capsule = (from: Vector3, way: Vector3, radius: number, bone?: number): { mesh: Mesh; bone?: number } => {
      const geometry = new CapsuleGeometry(radius, way.length(), 6, 20)
        .applyQuaternion(new Quaternion().setFromUnitVectors(UP, way.clone().normalize()))
        .translate(...from.addScaledVector(way, 0.5).toArray());
      const mesh = new Mesh(geometry, this.materials[bone === undefined ? 1 : 0]);
      this.object.add(Object.assign(mesh, { matrixAutoUpdate: false }));
      return { mesh, bone };
    };
    this.capsules = detail.colliders.map(({ bone, from, to, radius }) =>
      capsule(
        new Vector3(...from),
        new Vector3(...to).sub(new Vector3(...from)),
        radius,
        character.rig.skeleton.names.indexOf(bone),
      ),
    );
    if (!body) return;
    const way = new Vector3().setComponent(body.axis === 'y' ? 1 : 2, body.height - 2 * body.radius);
    this.capsules.push(capsule(new Vector3().fromArray(body.center).addScaledVector(way, -0.5), way, body.radius));
  }

  follow(): void {
    for (const { mesh, bone } of this.capsules)
      if (bone !== undefined) mesh.matrix.copy(this.figure.bones[bone].matrixWorld);
  }

  dispose(): void {
    for (const part of [...this.capsules.map(({ mesh }) => mesh.geometry), ...this.materials]) part.dispose();
  }
}
