import { assembleMesh } from '../../model/assemble.js';
import type { Asset } from '../../model/character.js';
import { type ClassicMaterial, convertMaterials, fitToMaterial } from '../classic/materials.js';
import { firstFound, isFound, type ReadContext, type Refusal } from '../format.js';
import { foldName, stemOf } from '../paths.js';
import { splitPolygons } from '../polygons/parts.js';
import { parseMtl, unquote } from './mtl.js';
import { parseObj } from './parse.js';

/** What exporters write after `usemtl` for faces that have no material. */
const NO_MATERIAL = /^(|\(null\)|none|default)$/i;

type Library = ClassicMaterial[] | Refusal | undefined;

async function loadLibrary(path: string, { resolve, warn }: ReadContext): Promise<Library> {
  const bytes = await firstFound([path], resolve);
  return isFound(bytes) ? parseMtl(bytes, path, warn) : bytes;
}

/** The files that one `mtllib` names: it may be one name with spaces in it, or several names. */
function pathsOf(statement: string): string[] {
  const names = statement
    .replace(/\s#.*/, '')
    .trimEnd()
    .split(/(?<=\.mtl"?)\s+/i);
  return names.map(unquote).filter(Boolean);
}

/** The materials of every library. Where none is found, one with the model's own name may have been renamed with it. */
async function loadLibraries(statements: string[], context: ReadContext): Promise<ClassicMaterial[] | undefined> {
  const paths = [...new Set(statements.flatMap(pathsOf))];
  const loaded: Library[] = [];
  for (const path of paths) loaded.push(await loadLibrary(path, context));
  const namesake = `${stemOf(context.name)}.mtl`;
  const found = loaded.filter((library) => Array.isArray(library));
  const other = found.length === 0 ? await loadLibrary(namesake, context) : undefined;
  const standIn = Array.isArray(other) ? other : undefined;
  for (const [at, library] of loaded.entries()) {
    if (Array.isArray(library)) continue;
    const { fault, mend } = library ?? { fault: 'is missing', mend: 'put it beside this file' };
    const outcome = standIn ? `"${namesake}" was used in its place` : `${mend} to keep its colours`;
    context.warn(`its material file "${paths[at]}" ${fault}; ${outcome}`);
  }
  return found.length > 0 ? found.flat() : standIn;
}

/** By their exact names, and by their folded ones. The first of a name counts. */
function byName(library: readonly ClassicMaterial[] = []): Map<string, ClassicMaterial>[] {
  return [String, foldName].map((keyOf) => new Map(library.toReversed().map((each) => [keyOf(each.name), each])));
}

function findMaterial(
  name: string,
  library: ClassicMaterial[] | undefined,
  [exact, folded]: Map<string, ClassicMaterial>[],
  { warn }: ReadContext,
): ClassicMaterial {
  const found = exact.get(name) ?? folded.get(foldName(name));
  if (found) return found;
  // Scanners often write one material and never select it.
  if (name === '' && library?.length === 1 && library[0].maps.color) return library[0];
  if (library && !NO_MATERIAL.test(name)) warn(`material "${name}" is not in its material file; it is plain white`);
  return { name, maps: {} };
}

/** Reads a Wavefront OBJ file, with a part for each pair of a group and a material. */
export async function readObj(bytes: Uint8Array, context: ReadContext): Promise<Asset> {
  const { mesh, groups, groupOf, libraries } = parseObj(bytes, context.warn);
  const names = [...new Set(groups.map(({ material }) => material))];
  const wantsMaterials = libraries.length > 0 || names.some((name) => !NO_MATERIAL.test(name));
  const library = wantsMaterials ? await loadLibraries(libraries, context) : undefined;
  const [known, indexOf] = [byName(library), new Map(names.map((name, index) => [name, index]))];
  const used = names.map((name) => findMaterial(name, library, known, context));
  const { materials, images } = await convertMaterials(used, context);
  const sources = splitPolygons(mesh, groups.length > 1 ? groupOf : undefined).map(({ label, geometry }) => {
    const { name, material } = groups[label];
    return fitToMaterial({ ...geometry, name: name || material, material: indexOf.get(material) }, materials);
  });
  return { mesh: assembleMesh(sources, materials, images), clips: [] };
}
