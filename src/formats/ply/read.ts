import { assembleMesh } from '../../model/assemble.js';
import type { Asset } from '../../model/character.js';
import { InputError } from '../../model/errors.js';
import { checkLimit } from '../../model/limits.js';
import { convertMaterials, fitToMaterial } from '../classic/materials.js';
import { EXPORT_AGAIN, NO_FACES, POINTS_AND_LINES, type ReadContext } from '../format.js';
import { stemOf } from '../paths.js';
import { splitPolygons } from '../polygons/parts.js';
import { facesOfCorners, type Layer, NO_VALUE, type PolygonMesh } from '../polygons/polygon-mesh.js';
import { Scanner } from '../scanner.js';
import { fullChannel, linearizeColors } from '../vertex-colors.js';
import { CORNER_LISTS, type Column, readBody, type Table } from './body.js';
import { type Header, readHeader } from './header.js';

// The names under which programs store each attribute.
const POSITIONS = ['x y z'];
const NORMALS = ['nx ny nz', 'normal_x normal_y normal_z'];
const UVS = ['s t', 'u v', 'texture_u texture_v', 'texture_s texture_t'];
const COLORS = ['red green blue', 'r g b', 'diffuse_red diffuse_green diffuse_blue'];

function columnsOf(table: Table, spellings: string[]): Column[] | undefined {
  const named = spellings.map((names) => names.split(' ').map((name) => table.get(name)));
  return named.find((columns): columns is Column[] => columns.every((column) => column && !column.lengthType));
}

function interleave(columns: Column[], width = columns.length): Float32Array {
  const packed = new Float32Array(width * columns[0].values.length);
  columns.forEach(({ values }, place) => {
    for (let row = 0; row < values.length; row++) packed[width * row + place] = values[row];
  });
  return packed;
}

function readColors(table: Table): Float32Array | undefined {
  const columns = columnsOf(table, COLORS);
  if (!columns) return undefined;
  const [alpha] = columnsOf(table, ['alpha', 'a']) ?? [];
  const colors = interleave(columns, 4);
  const full = columns[0].type.full ?? fullChannel(colors);
  for (let row = 0; 4 * row < colors.length; row++) colors[4 * row + 3] = alpha ? alpha.values[row] : full;
  return linearizeColors(colors, full);
}

/** MeshLab stores texture coordinates as a list on each face, which is empty for a face that has none. */
function readFaceUvs(faces: Table, faceStarts: Int32Array): Layer | undefined {
  const list = faces.get('texcoord');
  if (!list?.lengthType || list.values.length % 2 !== 0) return undefined;
  const { starts } = list;
  const indices = facesOfCorners(faceStarts).map((face, corner) => {
    const isWhole = starts[face + 1] - starts[face] === 2 * (faceStarts[face + 1] - faceStarts[face]);
    return isWhole ? starts[face] / 2 + corner - faceStarts[face] : NO_VALUE;
  });
  return { values: new Float32Array(list.values), indices };
}

function readPolygons(vertices: Table, faces: Table): PolygonMesh {
  const positions = columnsOf(vertices, POSITIONS);
  const list = CORNER_LISTS.map((name) => faces.get(name)).find((column) => column?.lengthType);
  if (!positions) throw new InputError(`its vertices have no x, y and z; ${EXPORT_AGAIN}`);
  if (!list) throw new InputError(`its faces have no list of vertex_indices; ${EXPORT_AGAIN}`);
  const [corners, faceStarts] = [new Int32Array(list.values), list.starts];
  const byPoint = (columns?: Column[]): Layer | undefined =>
    columns && { values: interleave(columns), indices: corners };
  const uvs = readFaceUvs(faces, faceStarts) ?? byPoint(columnsOf(vertices, UVS));
  const [pointColors, faceColors] = [readColors(vertices), readColors(faces)];
  const colors = pointColors
    ? { values: pointColors, indices: corners }
    : faceColors && { values: faceColors, indices: facesOfCorners(faceStarts) };
  return {
    points: interleave(positions),
    corners,
    faceStarts,
    normals: byPoint(columnsOf(vertices, NORMALS)),
    uvs: uvs ? [uvs] : [],
    colors: colors ? [colors] : [],
  };
}

function checkHasFaces({ elements }: Header): void {
  const has = (wanted: string): boolean => elements.some(({ name, count }) => name === wanted && count > 0);
  if (has('face')) return;
  if (has('tristrips'))
    throw new InputError('it holds triangle strips, which are not read; export it with plain faces');
  if (elements.some(({ properties }) => properties.some(({ name }) => name === 'f_dc_0')))
    throw new InputError('it is a Gaussian splat, not a mesh; export a mesh from the program that made it');
  throw new InputError(NO_FACES);
}

/** Reads a Stanford PLY file, text or binary, with a part for each texture. */
export async function readPly(bytes: Uint8Array, context: ReadContext): Promise<Asset> {
  const scanner = new Scanner(bytes, { comment: '#' });
  const header = readHeader(scanner);
  checkHasFaces(header);
  for (const { name, count } of header.elements)
    if (name === 'vertex' || name === 'face') checkLimit(name === 'face' ? 'triangles' : 'vertices', count);
  const tables = readBody(scanner, header);
  const [vertices, faces] = ['vertex', 'face'].map((name): Table => tables.get(name) ?? new Map());
  const mesh = readPolygons(vertices, faces);
  const { faceStarts } = mesh;
  if (faceStarts.some((start, face) => faceStarts[face + 1] - start < 3)) context.warn(POINTS_AND_LINES);
  const textured = header.textures.map((path) => ({ name: stemOf(path), maps: { color: { paths: [path] } } }));
  const { materials, images } = await convertMaterials(mesh.uvs.length > 0 ? textured : [], context);
  const [textureOf] = columnsOf(faces, ['texnumber']) ?? [];
  const sources = splitPolygons(mesh, textureOf && new Int32Array(textureOf.values)).map(({ label, geometry }) =>
    fitToMaterial({ ...geometry, name: '', material: label in materials ? label : undefined }, materials),
  );
  return { mesh: assembleMesh(sources, materials, images), clips: [] };
}
