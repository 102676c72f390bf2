// A generator packs a million faces into a small atlas, and along its charts' edges leaves texels of other colours.
// They cannot be mended in the atlas, where a texel's neighbours belong to other charts, so it is done on the mesh.

import type { SurfaceLook } from '../../geometry/surface-look.js';
import { facesRound, type Welded } from '../../geometry/topology.js';
import { sum } from '../../math/scalar.js';
import { triangleCount, vertexCount } from '../../model/mesh.js';

/** With fewer texels than this for each face, the vertices can hold all the detail that the atlas does. */
const TEXELS_A_FACE = 6;
/** In linear brightness, summed over the channels: a vertex this far from its neighbours' median is a speck. */
const SPECK = 0.12;

/** For each run of `starts`, the colour of the item in it whose brightness is the median. */
function medianColors(starts: Uint32Array, items: Uint32Array, colors: Float32Array): Float32Array {
  const brightness = new Float32Array(colors.length / 3).map(
    (_, at) => colors[3 * at] + colors[3 * at + 1] + colors[3 * at + 2],
  );
  const medians = new Float32Array(3 * (starts.length - 1));
  for (let run = 0; run + 1 < starts.length; run++) {
    const first = starts[run];
    const end = starts[run + 1];
    for (let at = first; at < end; at++) {
      let darker = 0;
      for (let other = first; other < end; other++) {
        const step = brightness[items[other]] - brightness[items[at]];
        if (step < 0 || (step === 0 && other < at)) darker++;
      }
      if (darker !== (end - first) >> 1) continue;
      for (let channel = 0; channel < 3; channel++) medians[3 * run + channel] = colors[3 * items[at] + channel];
      break;
    }
  }
  return medians;
}

/** Rebuilds the base colour from the faces' middles if its atlas is that crowded, and says whether it was. */
export function removeCrackle(look: SurfaceLook, welded: Welded): boolean {
  const images = new Set(look.mesh.parts.map((_, part) => look.imageOf(part, 'baseColor')));
  const texels = sum([...images].map((image) => (image ? image.width * image.height : Infinity)));
  const count = triangleCount(welded);
  if (texels >= TEXELS_A_FACE * count) return false;
  const middles = {
    faces: new Int32Array(count).map((_, face) => face),
    shares: new Float32Array(2 * count).fill(1 / 3),
  };
  const { starts, faces } = facesRound(welded);
  const colors = medianColors(starts, faces, look.colorsAt(middles));
  const neighbours = faces.slice();
  for (let vertex = 0; vertex < vertexCount(welded); vertex++) {
    for (let at = starts[vertex]; at < starts[vertex + 1]; at++) {
      const first = 3 * faces[at];
      neighbours[at] = welded.indices[first + ((welded.indices.indexOf(vertex, first) - first + 1) % 3)];
    }
  }
  const round = medianColors(starts, neighbours, colors);
  const mended = new Float32Array(3 * welded.weldedOf.length);
  welded.weldedOf.forEach((own, vertex) => {
    let gap = 0;
    for (let at = 3 * own; at < 3 * own + 3; at++) gap += Math.abs(colors[at] - round[at]);
    for (let channel = 0; channel < 3; channel++)
      mended[3 * vertex + channel] = (gap > SPECK ? round : colors)[3 * own + channel];
  });
  look.paintVertices(mended);
  return true;
}
