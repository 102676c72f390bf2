import type { Node, Root, Skin } from '@gltf-transform/core';
import type { InstancedMesh } from '@gltf-transform/extensions';
import * as mat4 from '../../math/mat4.js';
import * as quat from '../../math/quat.js';
import { range } from '../../math/scalar.js';
import * as vec3 from '../../math/vec3.js';
import type { Asset } from '../../model/character.js';
import { InputError } from '../../model/errors.js';
import { checkLimit } from '../../model/limits.js';
import { vertexCount } from '../../model/mesh.js';
import { NO_BONE } from '../../model/skeleton.js';
import { transformAsset } from '../../model/transform.js';
import { EXPORT_AGAIN, type ReadContext, type Warn } from '../format.js';
import { compactPart } from '../scene/compact.js';
import { checkNodes, flattenScene } from '../scene/flatten.js';
import type { Scene, SceneNode, ScenePart, SceneSkin } from '../scene/scene.js';
import { withoutTint } from '../vertex-colors.js';
import { bodyFromExtras } from './body-extras.js';
import { unpack } from './container.js';
import { decodeDocument, floatsOf } from './document.js';
import { readClips } from './read-clips.js';
import { readMaterial } from './read-materials.js';
import { readInfluences, readPrimitive } from './read-primitive.js';
import { readTextures } from './read-textures.js';
import { loadBuffers } from './resources.js';
import { readAnimationRoles, readVrm, type Vrm, withoutToon } from './vrm.js';

type NodeIndices = Map<Node | null, number>;

const HALF_TURN: quat.Quat = [0, 1, 0, 0];

function readNode(node: Node, indices: NodeIndices): SceneNode {
  return {
    name: node.getName(),
    parent: indices.get(node.getParentNode()) ?? NO_BONE,
    translation: node.getTranslation(),
    rotation: quat.normalize(node.getRotation()),
    scale: node.getScale(),
  };
}

function readSkin(skin: Skin, indices: NodeIndices): SceneSkin {
  const joints = skin.listJoints().map((joint) => indices.get(joint) ?? NO_BONE);
  checkLimit('bones', joints.length);
  const accessor = skin.getInverseBindMatrices();
  if (joints.length === 0 || (accessor && accessor.getCount() < joints.length))
    throw new InputError(`a skin lacks its joints or their bind matrices; ${EXPORT_AGAIN}`);
  const matrices = accessor && floatsOf(accessor);
  return { joints, inverseBinds: joints.map((_, joint) => (matrices ? mat4.read(matrices, joint) : mat4.IDENTITY)) };
}

/** The nodes that show a mesh in the default scene, in the file's order. */
function shownNodes(root: Root, warn: Warn): Node[] {
  const withMesh = root.listNodes().filter((node) => node.getMesh());
  const scene = root.getDefaultScene() ?? root.listScenes()[0];
  const inScene = new Set(scene?.listChildren());
  for (const node of inScene) for (const child of node.listChildren()) inScene.add(child);
  const shown = withMesh.filter((node) => inScene.has(node));
  if (shown.length === 0) return withMesh;
  if (shown.length < withMesh.length) warn('meshes outside its default scene were left out');
  return shown;
}

/** The nodes that place a node's mesh: itself, or one new child for each of its GPU instances. */
function placementsOf(node: Node, index: number, nodes: SceneNode[]): number[] {
  const instances = node.getExtension<InstancedMesh>('EXT_mesh_gpu_instancing');
  if (!instances) return [index];
  const [translations, rotations, scales] = ['TRANSLATION', 'ROTATION', 'SCALE'].map((semantic) => {
    const accessor = instances.getAttribute(semantic);
    return accessor && floatsOf(accessor);
  });
  return range(instances.listAttributes()[0]?.getCount() ?? 0).map((instance) => {
    const translation = translations ? vec3.read(translations, instance) : vec3.ZERO;
    const rotation = rotations ? quat.normalize(quat.read(rotations, instance)) : quat.IDENTITY;
    const scale: vec3.Vec3 = scales ? vec3.read(scales, instance) : [1, 1, 1];
    return nodes.push({ name: node.getName(), parent: index, translation, rotation, scale }) - 1;
  });
}

/** Every primitive at every place where it shows. Appends a node to `nodes` for each GPU instance. */
function readParts(root: Root, indices: NodeIndices, nodes: SceneNode[], warn: Warn): ScenePart[] {
  const materials = new Map(root.listMaterials().map((material, index) => [material, index]));
  return shownNodes(root, warn).flatMap((node) => {
    const [mesh, storedSkin] = [node.getMesh(), node.getSkin()];
    if (!mesh) return [];
    const skin = storedSkin && readSkin(storedSkin, indices);
    const name = node.getName() || mesh.getName();
    const morphWeights = node.getWeights().length > 0 ? node.getWeights() : mesh.getWeights();
    const placements = placementsOf(node, indices.get(node) ?? NO_BONE, nodes);
    return mesh.listPrimitives().flatMap((primitive) => {
      const geometry = readPrimitive(primitive, { name, morphWeights }, warn);
      if (!geometry) return [];
      const material = primitive.getMaterial();
      const source = { ...geometry, material: material ? materials.get(material) : undefined };
      const influences = skin ? readInfluences(primitive, skin, vertexCount(source)) : undefined;
      return placements.map((placement) => ({ source, node: placement, influences }));
    });
  });
}

function flattenVrm(scene: Scene, { facesBack, roles, toon }: Vrm, warn: Warn): Asset {
  // VRM exporters give each primitive all the vertices of its mesh, and the toon shader ignores vertex colours.
  const parts = scene.parts
    .map(compactPart)
    .map((part) => (toon.has(part.source.material ?? -1) ? { ...part, source: withoutTint(part.source) } : part));
  const asset = flattenScene({ ...scene, parts, roles }, warn);
  return facesBack ? transformAsset(asset, mat4.compose(vec3.ZERO, HALF_TURN)) : asset;
}

/** A scene's nodes, meshes and clips, without its materials. */
function readGraph(root: Root, warn: Warn): Pick<Scene, 'nodes' | 'parts' | 'clips'> {
  const indices = new Map(root.listNodes().map((node, index) => [node, index]));
  const nodes = root.listNodes().map((node) => readNode(node, indices));
  checkNodes(nodes);
  const parts = readParts(root, indices, nodes, warn);
  return { nodes, parts, clips: readClips(root.listAnimations(), indices, parts, warn) };
}

/** Reads what motion needs of a .glb, .gltf or .vrma file, which may have no mesh. */
export async function readGltfMotion(bytes: Uint8Array, { resolve, warn }: ReadContext): Promise<Scene> {
  const container = unpack(bytes);
  const { json } = container;
  const root = (await decodeDocument(json, await loadBuffers(container, resolve))).getRoot();
  const roles = readAnimationRoles(json, warn) ?? readVrm(json, () => undefined)?.roles;
  const bones = (json.skins ?? []).flatMap(({ joints }) => joints);
  return { ...readGraph(root, warn), materials: [], images: [], bones, roles };
}

/** Reads a .glb, .gltf or .vrm file. */
export async function readGltf(bytes: Uint8Array, context: ReadContext): Promise<Asset> {
  const { warn } = context;
  const container = unpack(bytes);
  const { json } = container;
  const buffers = await loadBuffers(container, context.resolve);
  const root = (await decodeDocument(json, buffers)).getRoot();
  const textures = await readTextures(json, buffers, context);
  const vrm = readVrm(json, warn);
  const materials = (json.materials ?? []).map((material, index) =>
    readMaterial(vrm?.toon.has(index) ? withoutToon(material) : material, textures, warn),
  );
  const scene = { ...readGraph(root, warn), materials, images: textures.images };
  const asset = vrm ? flattenVrm(scene, vrm, warn) : flattenScene(scene, warn);
  if (asset.rig) {
    const creature = bodyFromExtras(json.skins?.[0]?.extras, asset.rig.skeleton, warn);
    if (creature) asset.rig.creature = creature;
  }
  const copyright = json.asset.copyright || vrm?.credit;
  return copyright ? { ...asset, copyright } : asset;
}
