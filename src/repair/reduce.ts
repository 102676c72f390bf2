// Fewer triangles for a finished character, with its textures, weights and morphs as they are.
import { SEAM, simplify } from '../geometry/simplify.js';
import { facesWhere, weld } from '../geometry/topology.js';
import { boundsOf, extentOf } from '../math/bounds.js';
import { range } from '../math/scalar.js';
import * as vec3 from '../math/vec3.js';
import type { Asset } from '../model/character.js';
import { partsOfVertices, withTriangles } from '../model/edit.js';
import { type Mesh, type Morph, triangleCount, vertexCount } from '../model/mesh.js';
import { jointPosition, worldMatrices } from '../model/skeleton.js';
import { MAX_INFLUENCES } from '../model/skin.js';
import { isPoseMorph } from '../model/smpl.js';

/** The lower levels of detail, as shares of the triangles. */
const LOD_SHARES = [0.5, 0.25, 0.1];

/** What a collapse should not change, and how much each counts: the normal, the colour, the weights, the morphs. */
const WEIGHTS = { normal: 0.3, color: 0.5, joints: 2, morphs: 40 };
const WIDTH = 12;

/** The weights count as the mean of their joints, and the morphs as their sum, both in shares of the size. */
function attributesOf({ mesh, rig }: Asset): Float32Array {
  const size = Math.max(...extentOf(boundsOf(mesh.positions)));
  const values = new Float32Array(WIDTH * vertexCount(mesh));
  const worlds = rig && worldMatrices(rig.skeleton);
  const joints =
    rig && worlds ? rig.skeleton.names.map((_, bone) => vec3.scale(jointPosition(worlds, bone), 1 / size)) : [];
  for (const { firstVertex, vertexCount: count, colors, morphs } of mesh.parts) {
    for (let own = 0, vertex = firstVertex; own < count; own++, vertex++) {
      for (let axis = 0, at = WIDTH * vertex; axis < 3; axis++, at++) {
        values[at] = mesh.normals[3 * vertex + axis];
        values[at + 3] = colors.length ? colors[0][4 * own + axis] : 0;
        for (let slot = MAX_INFLUENCES * vertex; rig && slot < MAX_INFLUENCES * (vertex + 1); slot++)
          values[at + 6] += rig.skin.weights[slot] * joints[rig.skin.joints[slot]][axis];
        for (const morph of morphs) values[at + 9] += morph.positions[3 * own + axis] / size / Math.sqrt(morphs.length);
      }
    }
  }
  return values;
}

/** Marks the places where a part or a texture's chart ends. A hard edge alone may be collapsed across. */
function seamsOf(mesh: Mesh, partOf: Uint32Array): Uint8Array {
  const { weldedOf } = weld(mesh);
  const uvOf = (vertex: number, axis: number): number | undefined => {
    const { uvs, firstVertex, material } = mesh.parts[partOf[vertex]];
    const [use] = Object.values(mesh.materials[material].textures);
    return uvs[use?.uvSet ?? -1]?.[2 * (vertex - firstVertex) + axis];
  };
  const [firstAt, isSeam] = [new Int32Array(weldedOf.length).fill(-1), new Uint8Array(weldedOf.length)];
  weldedOf.forEach((place, vertex) => {
    if (firstAt[place] < 0) firstAt[place] = vertex;
    const twin = firstAt[place];
    if (partOf[twin] !== partOf[vertex] || range(2).some((axis) => uvOf(twin, axis) !== uvOf(vertex, axis)))
      isSeam[place] = SEAM;
  });
  return isSeam.map((_, vertex) => isSeam[weldedOf[vertex]]);
}

/** An asset with about each of some counts of triangles, or as few as its seams allow. The counts must fall. */
export async function reduceAsset<Kind extends Asset>(asset: Kind, counts: readonly number[]): Promise<Kind[]> {
  const { mesh } = asset;
  const partOf = partsOfVertices(mesh);
  const weights = Object.values(WEIGHTS).flatMap((weight) => [weight, weight, weight]);
  const options = { marks: seamsOf(mesh, partOf), attributes: { values: attributesOf(asset), weights } };
  const levels: Kind[] = [];
  let { indices } = mesh;
  for (const count of counts) {
    const fewer = await simplify({ positions: mesh.positions, indices }, count, { ...options, flags: ['Permissive'] });
    const isWhole = (face: number): boolean =>
      [1, 2].every((corner) => partOf[fewer[3 * face + corner]] === partOf[fewer[3 * face]]);
    if (fewer.length) indices = facesWhere(fewer, isWhole);
    levels.push(withTriangles(asset, indices).asset);
  }
  return levels;
}

/** SMPL's 207 are dense, and too slight to see from afar. They stay as empty morphs, so that clips still fit. */
function withoutPoseShapes(mesh: Mesh): Mesh {
  const emptied = (morph: Morph): Morph =>
    isPoseMorph(morph) ? { ...morph, positions: new Float32Array(morph.positions.length) } : morph;
  return { ...mesh, parts: mesh.parts.map((part) => ({ ...part, morphs: part.morphs.map(emptied) })) };
}

/** The lower levels of detail. They have the same skeleton, and no clips of their own. */
export function levelsOfDetail<Kind extends Asset>(asset: Kind): Promise<Kind[]> {
  return reduceAsset(
    { ...asset, mesh: withoutPoseShapes(asset.mesh), clips: [] },
    LOD_SHARES.map((share) => share * triangleCount(asset.mesh)),
  );
}
