// The studio's lights, which stay where they are in the room: a key that casts shadows, a fill, and the sky.
import { smoothNormals } from '../../geometry/smoothing.js';
import { boundsOf } from '../../math/bounds.js';
import * as mat4 from '../../math/mat4.js';
import * as quat from '../../math/quat.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import type { Surface } from '../../model/mesh.js';
import { cover } from '../projection.js';

/** A posed surface, as every camera has it. */
export interface LitSurface extends Surface {
  normals: Float32Array;
  /** For each vertex, the share of the key light that reaches it. */
  exposure: Float32Array;
}

/** Towards each light, and its strength. */
const KEY = { way: vec3.normalize([0.55, 0.62, 0.56]), strength: 0.72 };
const FILL = { way: vec3.normalize([-0.7, 0.2, -0.68]), strength: 0.22 };
const SKY = { level: 0.3, overhead: 0.1 };
/** The inside of a garment gets this share of the light. */
const INSIDE = 0.45;
/** The strength of the key's highlight on skin and on loose cloth, which is a satin. */
const SHEEN = { firm: 0.08, loose: 0.3 };
/** The shadow map's texels along a body's height, and how many of them a vertex is lifted by before it is looked up. */
const [SHADOW_TEXELS, SHADOW_LIFT] = [96, 2];

/** `height` is the body's. */
export function lightSurface(surface: Surface, height: number): LitSurface {
  const [normals, perMetre] = [smoothNormals(surface), SHADOW_TEXELS / height];
  const toLight = mat4.multiply(
    mat4.compose(vec3.ZERO, quat.IDENTITY, [perMetre, perMetre, -perMetre]),
    mat4.compose(vec3.ZERO, quat.between(KEY.way, vec3.Z)),
  );
  const points = mat4.transformAll(toLight, surface.positions);
  const { min, max } = boundsOf(points);
  const [left, top] = [min[0], min[1]].map((edge) => Math.floor(edge) - SHADOW_LIFT - 3);
  const [width, rows] = [max[0] - left, max[1] - top].map((span) => Math.ceil(span) + SHADOW_LIFT + 3);
  const { depths } = cover(points, surface.indices, { left, top, width, height: rows });
  const lifts = mat4.transformAll(toLight, normals, 0);
  const exposure = new Float32Array(points.length / 3);
  for (let vertex = 0, at = 0; at < points.length; vertex++, at += 3) {
    const x = points[at] + (SHADOW_LIFT * lifts[at]) / perMetre - left - 0.5;
    const y = points[at + 1] + (SHADOW_LIFT * lifts[at + 1]) / perMetre - top - 0.5;
    const depth = points[at + 2] + (SHADOW_LIFT * lifts[at + 2]) / perMetre - 1;
    // A tent two texels wide, so that a shadow's edge glides over a vertex.
    for (let row = Math.floor(y) - 1; row <= y + 2; row++)
      for (let column = Math.floor(x) - 1; column <= x + 2; column++)
        if (depths[row * width + column] > depth)
          exposure[vertex] += ((2 - Math.abs(column - x)) * (2 - Math.abs(row - y))) / 16;
  }
  return { ...surface, normals, exposure };
}

/** Three for each vertex, seen from `eye`: what multiplies its colour outside and inside, and the sheen that is added. */
export function shadeVertices(
  { positions, normals, exposure }: LitSurface,
  rigidity: Float32Array,
  eye: Vec3,
): Float32Array {
  const shades = new Float32Array(positions.length);
  const [[keyX, keyY, keyZ], [fillX, fillY, fillZ]] = [KEY.way, FILL.way];
  const [halfX, halfY, halfZ] = vec3.normalize(vec3.add(KEY.way, vec3.direction(vec3.read(positions, 0), eye)));
  for (let vertex = 0, at = 0; at < positions.length; vertex++, at += 3) {
    const x = normals[at];
    const y = normals[at + 1];
    const z = normals[at + 2];
    const key = x * keyX + y * keyY + z * keyZ;
    const fill = x * fillX + y * fillY + z * fillZ;
    const direct = exposure[vertex] * Math.max(0, key);
    shades[at] = SKY.level + SKY.overhead * y + KEY.strength * direct + FILL.strength * Math.max(0, fill);
    shades[at + 1] = INSIDE * (SKY.level - SKY.overhead * y + FILL.strength * Math.max(0, -fill));
    let highlight = Math.max(0, x * halfX + y * halfY + z * halfZ);
    for (let squaring = 0; squaring < 4; squaring++) highlight *= highlight;
    shades[at + 2] =
      (SHEEN.loose + (SHEEN.firm - SHEEN.loose) * rigidity[vertex]) * highlight * Math.min(1, 4 * direct);
  }
  return shades;
}
