// Any rigged character as a template: one light mesh with one texture, which knows where it is loose.
import { type Spots, SurfaceIndex, valuesAt } from '../geometry/surface-index.js';
import { SurfaceLook } from '../geometry/surface-look.js';
import { paintTexels, texelsOf } from '../geometry/texels.js';
import { edgeGraph, weld } from '../geometry/topology.js';
import { unwrap } from '../geometry/unwrap.js';
import { boundsOf } from '../math/bounds.js';
import { neighboursOf } from '../math/graph.js';
import { lerp, range } from '../math/scalar.js';
import type { Character } from '../model/character.js';
import { decodeImages, type ImageCodecs } from '../model/codecs.js';
import { linearToSrgb } from '../model/color.js';
import { InputError } from '../model/errors.js';
import { type Mesh, pickValues, type Surface, vertexCount } from '../model/mesh.js';
import { emptySkin, ownerOf, pickWeights, type Skin, setWeights, weightsOf } from '../model/skin.js';
import { resampled } from '../vision/color-map.js';
import type { Template } from './capture.js';
import { isLooseFace, type Layered, shownFaces } from './template-hidden.js';
import { findLoose } from './template-loose.js';
import { type Clothed, lightMesh } from './template-mesh.js';

export interface TemplateOptions {
  /** About how many vertices it has. */
  vertices: number;
  /** Texels along each side of its texture. */
  textureSide: number;
  codecs: ImageCodecs;
}

/** The rigidity of cloth that hangs free. */
export const LOOSEST = 0.05;
const [FEWEST_VERTICES, SMALLEST_TEXTURE] = [200, 32];
/** Charts are laid out as for a texture this many times as wide, up to so many texels: no mip level needs wide gutters. */
const LAYOUT = { times: 4, most: 2048 };
/** A texture up to this many texels wide is coarser than most patterns, and takes four samples a texel. */
const LARGEST_SUPERSAMPLED = 512;
/** Rounds in which cloth shares its weights with its neighbours, so that two legs do not tear it between them. */
const SHARING_ROUNDS = 4;

function pickFaces(indices: Uint32Array, faces: readonly number[]): Uint32Array {
  return Uint32Array.from(faces.flatMap((face) => [indices[3 * face], indices[3 * face + 1], indices[3 * face + 2]]));
}

/** The nearest places among some of a surface's faces. */
function spotsOn({ positions, indices }: Surface, faces: readonly number[], points: Float32Array): Spots {
  const hits = new SurfaceIndex({ positions, indices: pickFaces(indices, faces) }).nearest(points);
  return { shares: hits.shares, faces: hits.faces.map((face) => faces[face]) };
}

function mixedWeights(skin: Skin, shares: readonly [vertex: number, share: number][]): Map<number, number> {
  const mixed = new Map<number, number>();
  for (const [vertex, share] of shares)
    for (const [bone, weight] of weightsOf(skin, vertex)) mixed.set(bone, (mixed.get(bone) ?? 0) + share * weight);
  return mixed;
}

function weightsAt({ faces, shares }: Spots, indices: Uint32Array, source: Skin): Skin {
  const skin = emptySkin(faces.length);
  faces.forEach((face, vertex) => {
    const [u, v] = [shares[2 * vertex], shares[2 * vertex + 1]];
    const corners = [1 - u - v, u, v].map((share, corner): [number, number] => [indices[3 * face + corner], share]);
    setWeights(skin, vertex, mixedWeights(source, corners));
  });
  return skin;
}

function shareWeights(skin: Skin, cloth: Clothed): void {
  const [graph, all] = [edgeGraph(cloth), range(vertexCount(cloth))];
  for (const _ of range(SHARING_ROUNDS)) {
    const before = pickWeights(skin, all);
    for (const vertex of all.filter((each) => cloth.freedom[each] > 0)) {
      const ring = [vertex, ...neighboursOf(graph, vertex)].map((each): [number, number] => [each, 1]);
      setWeights(skin, vertex, mixedWeights(before, ring));
    }
  }
}

async function lookOf(mesh: Mesh, codecs: ImageCodecs): Promise<SurfaceLook> {
  const wanted = new Set(mesh.materials.flatMap(({ textures }) => textures.baseColor?.image ?? []));
  const { images, failures } = await decodeImages(mesh.images, wanted, codecs);
  if (failures.length) throw new InputError(`its texture cannot be read: ${failures[0]}`);
  return new SurfaceLook(mesh, images);
}

/** Cloth is painted from cloth and the rest from the rest, so that a skirt leaves no print on the leg under it. */
async function bakeTexture(
  light: Clothed,
  source: Layered,
  shown: readonly number[],
  look: SurfaceLook,
  side: number,
): Promise<Pick<Template, 'indices' | 'uvs' | 'texture'>> {
  const atlas = await unwrap(
    light.positions,
    [{ indices: light.indices, detail: 1 }],
    Math.max(side, Math.min(LAYOUT.times * side, LAYOUT.most)),
    // A template is light enough for charts of any size, and TexNet sees more of the body in few large ones.
    1,
  );
  const corners = atlas.indices.map((vertex) => atlas.origins[vertex]);
  const samples = side <= LARGEST_SUPERSAMPLED ? 2 : 1;
  const texels = texelsOf(atlas.uvs, atlas.indices, samples * side);
  const points = valuesAt(texels, corners, light.positions);
  const freedoms = valuesAt(texels, corners, light.freedom, 1);
  const colors = new Float32Array(points.length);
  for (const isCloth of [false, true]) {
    const own = range(freedoms.length).filter((texel) => freedoms[texel] > 0 === isCloth);
    const faces = shown.filter((face) => isLooseFace(source, face) === isCloth);
    if (!own.length) continue;
    const read = look.colorsAt(spotsOn(source, faces.length ? faces : shown, pickValues(points, own)));
    for (const [at, texel] of own.entries()) colors.set(read.subarray(3 * at, 3 * at + 3), 3 * texel);
  }
  const painted = paintTexels(texels, colors.map(linearToSrgb));
  const texture = resampled(painted, { left: 0, top: 0, right: texels.side, bottom: texels.side }, 1 / samples);
  return { indices: corners, uvs: pickValues(atlas.uvs, atlas.indices, 2), texture };
}

/** Its skeleton is the character's own, but spring chains carry none of it. */
export async function buildTemplate(
  character: Character,
  { vertices, textureSide, codecs }: TemplateOptions,
): Promise<Template> {
  if (!(vertices >= FEWEST_VERTICES))
    throw new InputError(`a template needs at least ${FEWEST_VERTICES} vertices, not ${vertices}`);
  if (!(Number.isInteger(textureSide) && textureSide >= SMALLEST_TEXTURE))
    throw new InputError(`a template's texture needs a whole ${SMALLEST_TEXTURE} texels or more, not ${textureSide}`);
  const { mesh, rig, body } = character;
  const [welded, look] = [weld(mesh), await lookOf(mesh, codecs)];
  const loose = findLoose(character, welded);
  const owners = new Uint16Array(vertexCount(welded));
  for (const [vertex, own] of welded.weldedOf.entries()) owners[own] = ownerOf(loose.skin, vertex);
  const source: Layered = { ...welded, freedom: loose.freedom, owners, parents: rig.skeleton.parents };
  const shown = shownFaces(source, boundsOf(welded.positions).max[1]);
  const surface = await lightMesh({ ...source, indices: pickFaces(source.indices, shown) }, vertices);
  const spots = spotsOn(source, shown, surface.positions);
  // Rounding leaves a trace of freedom on a vertex that lies beside cloth.
  const freedom = valuesAt(spots, source.indices, source.freedom, 1).map((own) => (own < 1e-4 ? 0 : own));
  const light: Clothed = { ...surface, freedom };
  const skin = weightsAt(spots, mesh.indices, loose.skin);
  shareWeights(skin, light);
  const { indices, uvs, texture } = await bakeTexture(light, source, shown, look, textureSide);
  const rigidity = freedom.map((own) => lerp(1, LOOSEST, Math.min(1, own)));
  return {
    positions: light.positions,
    indices,
    uvs,
    texture,
    skeleton: rig.skeleton,
    skin,
    pelvis: body.pelvis,
    rigidity,
  };
}
