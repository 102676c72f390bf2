// A character as an image-to-3D model would give it: one dense, noisy skin over everything, with flakes round it and a
// second shell inside. The character itself is then the truth.
import { gridAround } from '../src/geometry/grid.js';
import { scatter } from '../src/geometry/roughness.js';
import { smoothNormals } from '../src/geometry/smoothing.js';
import { solidify } from '../src/geometry/solidify.js';
import { SurfaceIndex, valuesAt } from '../src/geometry/surface-index.js';
import { SurfaceLook } from '../src/geometry/surface-look.js';
import { compacted } from '../src/geometry/topology.js';
import { boundsOf, extentOf } from '../src/math/bounds.js';
import { seededRandom } from '../src/math/random.js';
import { range } from '../src/math/scalar.js';
import * as vec3 from '../src/math/vec3.js';
import { assembleMesh } from '../src/model/assemble.js';
import { bySide, limbOf, sideSign } from '../src/model/body.js';
import type { Asset, Character } from '../src/model/character.js';
import { decodeImages } from '../src/model/codecs.js';
import type { Mesh, Surface } from '../src/model/mesh.js';
import { Poser } from '../src/model/poser.js';
import { jointPosition, worldMatrices } from '../src/model/skeleton.js';
import { Skinner } from '../src/model/skinning.js';
import { nodeCodecs } from '../src/node/codecs.js';
import { resurface } from '../src/repair/resurface.js';

/** The wrist hangs this share of the arm's length outside the hip. */
const HAND_STANDOFF = 0.03;

export interface Fusing {
  /** Cells along the body. About 750 give an adult a million triangles. */
  cells: number;
  /** The most that a vertex is moved off the surface, in cells. */
  noise?: number;
  flakes?: number;
  /** Whether a backdrop stands behind it. */
  board?: boolean;
}

/** A character's mesh with its arms hanging so that its hands lie on its thighs. */
export function withArmsDown({ mesh, rig, body }: Character): Mesh {
  const worlds = worldMatrices(rig.skeleton);
  const { upper, end } = limbOf(body, 'arm', 'left');
  const [shoulder, wrist] = [jointPosition(worlds, upper), jointPosition(worlds, end)];
  const length = vec3.distance(shoulder, wrist);
  const isLevel = (at: number): boolean => Math.abs(mesh.positions[at + 1] - shoulder[1] + 1.1 * length) < 0.2 * length;
  const hip = mesh.positions.reduce((most, x, at) => (at % 3 === 0 && isLevel(at) ? Math.max(most, x) : most), 0);
  const outwards = (hip + HAND_STANDOFF * length - shoulder[0]) / length;
  const arms = bySide((side) => ({
    direction: vec3.normalize([sideSign(side) * outwards, -1, 0]),
    bend: 0.12,
    pole: vec3.scale(vec3.Z, -1),
    roll: 0,
    curl: 0.2,
  }));
  const { positions, normals = mesh.normals } = new Skinner(mesh, rig.skin, rig.skeleton).deform(
    new Poser(rig.skeleton, body).pose({ arms }),
    'dual-quaternion',
  );
  return { ...mesh, positions: positions.slice(), normals: normals.slice() };
}

function joined(surfaces: readonly Surface[]): Surface {
  const { positions, indices } = assembleMesh(surfaces.map((surface) => ({ name: '', ...surface })));
  return { positions, indices };
}

function debrisOf(skin: Mesh, { flakes = 0, board }: Fusing, random: () => number): Surface[] {
  const bounds = boundsOf(skin.positions);
  const { min, max } = bounds;
  const size = Math.max(...extentOf(bounds));
  const spots = scatter(skin, flakes);
  const [points, normals] = [skin.positions, skin.normals].map((values) => valuesAt(spots, skin.indices, values));
  const loose = range(flakes).map((flake) => {
    const centre = vec3.addScaled(vec3.read(points, flake), vec3.read(normals, flake), 0.02 * size * random());
    const positions = new Float32Array(9).map((_, at) => centre[at % 3] + 0.008 * size * (random() - 0.5));
    return { positions, indices: Uint32Array.of(0, 1, 2) };
  });
  const [x, y, z] = [0.7 * size, max[1] + 0.05 * size, min[2] - 0.02 * size];
  const positions = Float32Array.of(-x, min[1], z, x, min[1], z, x, y, z, -x, y, z);
  return board ? [...loose, { positions, indices: Uint32Array.of(0, 1, 2, 0, 2, 3) }] : loose;
}

export async function fused(mesh: Mesh, fusing: Fusing): Promise<Asset> {
  const [index, bounds, random] = [new SurfaceIndex(mesh), boundsOf(mesh.positions), seededRandom(1)];
  const cell = Math.max(...extentOf(bounds)) / fusing.cells;
  const { surface } = resurface(solidify(mesh, index, gridAround(bounds, cell)), mesh, index);
  const normals = smoothNormals(surface);
  const lifts = new Float32Array(normals.length / 3).map(() => (2 * random() - 1) * (fusing.noise ?? 0.15) * cell);
  const skin = {
    ...surface,
    positions: surface.positions.map((value, at) => value + lifts[Math.floor(at / 3)] * normals[at]),
  };
  const inner = {
    positions: surface.positions.map((value, at) => value - 2 * cell * normals[at]),
    indices: surface.indices.slice(0, 3 * Math.floor(surface.indices.length / 60)),
  };
  const whole = joined([skin, compacted(inner), ...debrisOf(assembleMesh([{ name: '', ...surface }]), fusing, random)]);
  const { images } = await decodeImages(mesh.images, mesh.images.keys(), nodeCodecs);
  const rgb = new SurfaceLook(mesh, images).colorsAt(index.nearest(whole.positions));
  const colors = new Float32Array((4 * rgb.length) / 3).map((_, at) => (at % 4 === 3 ? 1 : rgb[at - (at >> 2)]));
  return { mesh: assembleMesh([{ name: 'generated', ...whole, colors: [colors] }]), clips: [] };
}
