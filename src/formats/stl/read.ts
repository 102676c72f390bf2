import { assembleMesh } from '../../model/assemble.js';
import type { Asset } from '../../model/character.js';
import { InputError } from '../../model/errors.js';
import { checkLimit } from '../../model/limits.js';
import { hasMagic, viewOf } from '../bytes.js';
import { COPY_AGAIN, type ReadContext, type Warn } from '../format.js';
import { NumberList } from '../number-list.js';
import { distinctValues } from '../polygons/distinct.js';
import { splitPolygons } from '../polygons/parts.js';
import { facesOfCorners, gather, sequence } from '../polygons/polygon-mesh.js';
import { Scanner } from '../scanner.js';
import { linearizeColors } from '../vertex-colors.js';
import { COUNT_OFFSET, FACET_BYTES, facetRoom, HEADER_BYTES, isBinaryStl, looksLikeFacet } from './layout.js';

interface Facets {
  /** Packed xyz for every corner. */
  positions: Float32Array;
  faceStarts: Int32Array;
  /** Linear RGBA for each facet. */
  colors?: Float32Array;
  /** The name of each solid. */
  names: string[];
  /** For each facet, an index into `names`. */
  solidOf?: Int32Array;
}

const NORMAL_BYTES = 12;
const COLOR_OFFSET = 48;
/** A facet's colour has five bits a channel, and one flag. */
const [CHANNEL_BITS, FULL_CHANNEL, COLOR_FLAG] = [5, 31, 0x8000];
const MAGICS_MARK = 'COLOR=';

/**
 * There are two conventions. Materialise Magics names a default colour in the header, puts red lowest and clears the
 * flag of a facet with its own colour. VisCAM and SolidView put blue lowest and set the flag.
 */
function readColors(bytes: Uint8Array, count: number): Float32Array | undefined {
  const view = viewOf(bytes);
  const mark = bytes.subarray(0, COUNT_OFFSET).findIndex((_, at) => hasMagic(bytes, MAGICS_MARK, at));
  const isMagics = mark >= 0;
  const base = [0, 1, 2].map((channel) => (isMagics ? bytes[mark + MAGICS_MARK.length + channel] / 255 : 1));
  const stored = sequence(count).map((facet) =>
    view.getUint16(HEADER_BYTES + FACET_BYTES * facet + COLOR_OFFSET, true),
  );
  if (!isMagics && !stored.some((bits) => bits & COLOR_FLAG)) return undefined;
  // Programs that copy the header but know nothing of colour write zeros, which would be black.
  const isUnpainted = stored.every((bits) => bits === 0);
  const colors = new Float32Array(4 * count).fill(1);
  stored.forEach((bits, facet) => {
    const hasOwn = !isUnpainted && Boolean(bits & COLOR_FLAG) !== isMagics;
    for (let channel = 0; channel < 3; channel++) {
      const own = (bits >> (CHANNEL_BITS * (isMagics ? channel : 2 - channel))) & FULL_CHANNEL;
      colors[4 * facet + channel] = hasOwn ? own / FULL_CHANNEL : base[channel];
    }
  });
  return linearizeColors(colors);
}

function readBinary(bytes: Uint8Array, warn: Warn): Facets {
  const view = viewOf(bytes);
  const [stated, room] = [view.getUint32(COUNT_OFFSET, true), facetRoom(bytes)];
  if (stated > room)
    throw new InputError(`the file is cut short: it has ${room} of its ${stated} triangles; ${COPY_AGAIN}`);
  // A program that streams its facets may never go back to fill in the count.
  let count = stated;
  while (count < room && looksLikeFacet(view, count)) count++;
  if (count > stated) warn(`its header counts ${stated} triangles, but it holds ${count}; all were read`);
  checkLimit('triangles', count);
  const positions = new Float32Array(9 * count);
  for (let facet = 0; facet < count; facet++) {
    const start = HEADER_BYTES + FACET_BYTES * facet + NORMAL_BYTES;
    for (let at = 0; at < 9; at++) positions[9 * facet + at] = view.getFloat32(start + 4 * at, true);
  }
  const faceStarts = sequence(count + 1).map((facet) => 3 * facet);
  return { positions, faceStarts, colors: readColors(bytes, count), names: [''] };
}

function readText(bytes: Uint8Array): Facets {
  const scanner = new Scanner(bytes, { comment: '#' });
  const positions = new NumberList(Float32Array);
  const [faceStarts, solidOf] = [new NumberList(Int32Array), new NumberList(Int32Array)];
  const names = [''];
  let [first, isEnded] = [0, false];
  faceStarts.push(0);
  while (scanner.seekContent()) {
    const keyword = scanner.keyword();
    const corners = positions.length / 3;
    if (keyword === 'vertex') {
      for (let axis = 0; axis < 3; axis++) positions.push(scanner.number('a vertex'));
      isEnded = false;
    } else if (keyword === 'endloop') {
      if (corners - first < 3) throw scanner.fault('a facet has fewer than three vertices');
      faceStarts.push(corners);
      solidOf.push(names.length - 1);
      first = corners;
    } else if (keyword === 'facet' || keyword === 'endsolid' || keyword === 'end') {
      if (corners > first) throw scanner.fault('the facet before this line does not end');
      isEnded = keyword !== 'facet';
      if (isEnded) scanner.skipLine();
    } else if (keyword === 'solid') {
      // Some programs write the whole file on one line, and then the name is no more than a word or two.
      const start = scanner.at;
      const name = scanner.rest();
      if (/\bfacet\s+normal\b/i.test(name)) scanner.at = start;
      else names.push(name);
    } else if (keyword === '') scanner.at++;
  }
  if (!isEnded) throw scanner.fault('it has no "endsolid"');
  return { positions: positions.toArray(), faceStarts: faceStarts.toArray(), names, solidOf: solidOf.toArray() };
}

/** Reads a binary or text STL file. Facets are joined where their corners coincide; stored normals are not trusted. */
export async function readStl(bytes: Uint8Array, { warn }: ReadContext): Promise<Asset> {
  const { positions, faceStarts, colors, names, solidOf } = isBinaryStl(bytes)
    ? readBinary(bytes, warn)
    : readText(bytes);
  const { kindOf, firsts } = distinctValues(positions, 3);
  const mesh = {
    points: gather(positions, 3, firsts),
    corners: kindOf,
    faceStarts,
    uvs: [],
    colors: colors ? [{ values: colors, indices: facesOfCorners(faceStarts) }] : [],
  };
  const sources = splitPolygons(mesh, solidOf).map(({ label, geometry }) => ({ ...geometry, name: names[label] }));
  return { mesh: assembleMesh(sources), clips: [] };
}
