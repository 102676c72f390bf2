import { tally } from '../../model/limits.js';
import type { Morph } from '../../model/mesh.js';
import { NO_BONE } from '../../model/skeleton.js';
import type { Warn } from '../format.js';
import { splitPolygons } from '../polygons/parts.js';
import { gather } from '../polygons/polygon-mesh.js';
import type { ScenePart } from '../scene/scene.js';
import { influencesAt, readMorph, readSkin, shapeChannelsOf } from './deformers.js';
import { type FbxObject, linked } from './document.js';
import { readGeometry } from './geometry.js';
import { numbersOf } from './record.js';
import { geometricTransformOf, lineageOf, parentOf } from './transforms.js';

/** A part, with what its material and its morph tracks are read from. */
export interface FbxPart {
  part: ScenePart;
  material?: FbxObject;
  uvNames: string[];
  shapeChannels: FbxObject[];
}

/** Unity's names for lower levels of detail, and Unreal's for collision hulls. */
const [LOWER_LEVEL, COLLISION] = [/_LOD[1-9]\d*$/i, /^(UCX|UBX|USP|UCP)_/];

function isLowerLevel(model: FbxObject, names: Set<string>): boolean {
  const parent = parentOf(model);
  if (parent?.subtype === 'LodGroup') return linked(parent.children, 'Model')[0] !== model;
  return LOWER_LEVEL.test(model.name) && names.has(model.name.replace(LOWER_LEVEL, '_LOD0').toLowerCase());
}

/** The models that make up the visible body at full detail. If that leaves none, all are kept. */
function shownModels(models: FbxObject[], warn: Warn): FbxObject[] {
  const names = new Set(models.map(({ name }) => name.toLowerCase()));
  const reasons: Record<string, (model: FbxObject) => boolean> = {
    'lower levels of detail': (model) => lineageOf(model).some((above) => isLowerLevel(above, names)),
    'collision hulls': ({ name }) => COLLISION.test(name),
    'hidden meshes': ({ properties }) => properties.number('Visibility') === 0,
  };
  let shown = models.filter((model) => linked(model.children, 'Geometry', 'Mesh').length > 0);
  for (const [reason, applies] of Object.entries(reasons)) {
    const dropped = shown.filter(applies);
    if (dropped.length === 0 || dropped.length === shown.length) continue;
    warn(`its ${reason} were left out: ${dropped.map(({ name }) => `"${name}"`).join(', ')}`);
    shown = shown.filter((model) => !dropped.includes(model));
  }
  return shown;
}

/** A geometry counts once for each model that shows it. */
function checkSizes(models: FbxObject[]): void {
  const [parts, triangles, vertices, morphs] = (['parts', 'triangles', 'vertices', 'morphVertices'] as const).map(
    (name) => tally(name),
  );
  for (const geometry of models.flatMap((model) => linked(model.children, 'Geometry', 'Mesh'))) {
    const [points, corners] = [
      numbersOf(geometry.record, 'Vertices').length / 3,
      numbersOf(geometry.record, 'PolygonVertexIndex'),
    ];
    let faces = 0;
    for (let corner = 0; corner < corners.length; corner++) if (corners[corner] < 0) faces++;
    parts(1);
    triangles(Math.max(faces, corners.length - 2 * faces));
    vertices(points);
    morphs(points * shapeChannelsOf(geometry).length);
  }
}

function morphAt(morph: Morph, pointOf: Int32Array): Morph {
  const { positions, normals } = morph;
  return {
    ...morph,
    positions: gather(positions, 3, pointOf),
    ...(normals && { normals: gather(normals, 3, pointOf) }),
  };
}

function readMesh(model: FbxObject, geometry: FbxObject, nodeOf: Map<FbxObject, number>, warn: Warn): FbxPart[] {
  const { mesh, uvNames, materialOf } = readGeometry(geometry.record, model.name, warn);
  const [pointCount, geometric] = [mesh.points.length / 3, geometricTransformOf(model)];
  const skin = readSkin(geometry, { pointCount, geometric }, nodeOf);
  const shapeChannels = shapeChannelsOf(geometry);
  const morphs = shapeChannels.map((channel) => readMorph(channel, pointCount, warn));
  const materials = linked(model.children, 'Material');
  return splitPolygons(mesh, materialOf).map(({ label, geometry: triangles, pointOf }) => ({
    part: {
      source: { ...triangles, name: model.name, morphs: morphs.map((morph) => morphAt(morph, pointOf)) },
      node: nodeOf.get(model) ?? NO_BONE,
      offset: geometric,
      influences: skin && influencesAt(skin, pointOf),
    },
    material: materials[label] ?? materials[0],
    uvNames,
    shapeChannels,
  }));
}

/** A part for each material of each mesh that shows, in the mesh's own space. Nodes are numbered as `models` is. */
export function readMeshes(models: FbxObject[], warn: Warn): FbxPart[] {
  const nodeOf = new Map(models.map((model, node) => [model, node]));
  if (
    models.some((model) =>
      linked(model.children, 'Geometry').some(({ subtype }) => /Surface|^Nurbs?$|Patch/.test(subtype)),
    )
  )
    warn('its NURBS and patch surfaces were left out; convert them to polygons');
  const shown = shownModels(models, warn);
  checkSizes(shown);
  return shown.flatMap((model) =>
    linked(model.children, 'Geometry', 'Mesh').flatMap((geometry) => readMesh(model, geometry, nodeOf, warn)),
  );
}
