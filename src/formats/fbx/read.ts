import type { Asset } from '../../model/character.js';
import { InputError } from '../../model/errors.js';
import { NO_BONE } from '../../model/skeleton.js';
import { type ClassicMaterial, convertMaterials, fitToMaterial } from '../classic/materials.js';
import type { ReadContext, Warn } from '../format.js';
import { convertScene } from '../scene/convert.js';
import { checkNodes, flattenScene } from '../scene/flatten.js';
import type { Scene, SceneNode } from '../scene/scene.js';
import { type FbxDocument, type FbxObject, readDocument } from './document.js';
import { readContents, readMaterial } from './materials.js';
import { type FbxPart, readMeshes } from './meshes.js';
import { readTakes } from './takes.js';
import { conversionOf, localTransformOf, parentOf, savedValue } from './transforms.js';

const BONE_SUBTYPES = ['LimbNode', 'Limb', 'Root'];

function readNodes(models: FbxObject[]): SceneNode[] {
  const nodeOf = new Map<FbxObject | undefined, number>(models.map((model, node) => [model, node]));
  const places = models.map((model) => ({ name: model.name, parent: nodeOf.get(parentOf(model)) ?? NO_BONE }));
  // Refuses a loop of parents before anything else walks up one.
  checkNodes(places);
  return models.map((model, node) => ({ ...places[node], ...localTransformOf(model)(savedValue) }));
}

/** The materials in use and each part's index into them. One is repeated where meshes number its coordinates differently. */
function readMaterials(
  document: FbxDocument,
  parts: FbxPart[],
  warn: Warn,
): [ClassicMaterial[], (number | undefined)[]] {
  const { isFromBlender, isOurs } = document;
  const context = { isFromBlender, isOurs, contents: readContents(document.objects), warn };
  const used: { object: FbxObject; uvSets: string; material: ClassicMaterial }[] = [];
  const indices = parts.map(({ material: object, uvNames }) => {
    if (!object) return undefined;
    const material = readMaterial(object, uvNames, context);
    const uvSets = Object.values(material.maps)
      .map(({ uvSet }) => uvSet)
      .join();
    const known = used.findIndex((other) => other.object === object && other.uvSets === uvSets);
    return known >= 0 ? known : used.push({ object, uvSets, material }) - 1;
  });
  return [used.map(({ material }) => material), indices];
}

/** A file's nodes, meshes and takes in its own axes and units, without its materials. */
function readGraph(document: FbxDocument, warn: Warn): { scene: Scene; meshes: FbxPart[] } {
  const models = document.objects.filter(({ kind }) => kind === 'Model');
  const nodes = readNodes(models);
  const meshes = readMeshes(models, warn);
  const clips = readTakes(document, { models, shapeChannels: meshes.map((mesh) => mesh.shapeChannels) }, warn);
  const bones = [...models.keys()].filter((node) => BONE_SUBTYPES.includes(models[node].subtype));
  return { scene: { nodes, parts: meshes.map(({ part }) => part), materials: [], images: [], clips, bones }, meshes };
}

/** Reads what motion needs of an FBX file, which may have no mesh, in metres and with Y up. */
export async function readFbxMotion(bytes: Uint8Array, { warn }: ReadContext): Promise<Scene> {
  const document = readDocument(bytes);
  return convertScene(readGraph(document, warn).scene, conversionOf(document.settings, warn));
}

/** Reads a binary or text FBX file, in metres and with Y up. */
export async function readFbx(bytes: Uint8Array, context: ReadContext): Promise<Asset> {
  const { warn } = context;
  const document = readDocument(bytes);
  const { scene, meshes } = readGraph(document, warn);
  if (meshes.length === 0 && scene.bones?.length)
    throw new InputError(
      'it holds a skeleton but no mesh, as a file of motion does; give it to "rigwright animate --motion"',
    );
  const [classic, materialOf] = readMaterials(document, meshes, warn);
  const { materials, images } = await convertMaterials(classic, context);
  const parts = scene.parts.map((part, index) => ({
    ...part,
    source: fitToMaterial({ ...part.source, material: materialOf[index] }, materials),
  }));
  return flattenScene(
    convertScene({ ...scene, parts, materials, images }, conversionOf(document.settings, warn)),
    warn,
  );
}
