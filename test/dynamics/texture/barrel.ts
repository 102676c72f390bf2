// A tiny capture: a chequered barrel that turns and bends under a sun, with a highlight that follows the camera.
import type { Capture, Template, View } from '../../../src/dynamics/capture.js';
import { cover, project, windowRound } from '../../../src/dynamics/projection.js';
import { drawTextured } from '../../../src/dynamics/texture/measures.js';
import { valuesAt } from '../../../src/geometry/surface-index.js';
import * as mat4 from '../../../src/math/mat4.js';
import * as quat from '../../../src/math/quat.js';
import { seededRandom } from '../../../src/math/random.js';
import { range } from '../../../src/math/scalar.js';
import * as vec3 from '../../../src/math/vec3.js';
import type { CalibratedCamera } from '../../../src/model/calibration.js';
import { NO_FACE } from '../../../src/model/mesh.js';
import { computeNormals } from '../../../src/model/normals.js';
import { copyPose, NO_BONE, type Pose, skeletonFromBones } from '../../../src/model/skeleton.js';
import { emptySkin, setWeights } from '../../../src/model/skin.js';
import { Skinner } from '../../../src/model/skinning.js';

export const WINDOW = { past: 2, spacing: 0.1 };
export const SHAPE = { side: 16, widths: [8, 16, 8] };

const [ROUND, RINGS] = [16, 8];
const SUN = vec3.normalize([1, 0.6, 0.5]);

/** Its front and back are two charts, with a gutter between them. */
export function barrel(side = 64): Template {
  const [positions, indices, uvs]: number[][] = [[], [], []];
  const skin = emptySkin(ROUND * (RINGS + 1));
  for (const ring of range(RINGS + 1)) {
    for (const at of range(ROUND)) {
      const [up, angle] = [ring / RINGS, (2 * Math.PI * at) / ROUND];
      const radius = 0.2 + 0.15 * Math.sin(Math.PI * up);
      positions.push(radius * Math.sin(angle), up, radius * Math.cos(angle));
      setWeights(skin, ring * ROUND + at, new Map([1 - up, up].entries()));
      if (ring === RINGS) continue;
      for (const corner of [0, 1, 3, 0, 3, 2]) {
        const [column, row] = [at + (corner & 1), ring + (corner >> 1)];
        indices.push(row * ROUND + (column % ROUND));
        uvs.push((at < ROUND / 2 ? 0.03 : 0.11) + (0.86 * column) / ROUND, 0.96 - (0.91 * row) / RINGS);
      }
    }
  }
  const pixels = Uint8Array.from({ length: 4 * side * side }, (_, at) => {
    const [x, y] = [(at >> 2) % side, (at >> 2) / side].map((place) => Math.floor((12 * place) / side));
    return ((x + y) % 2 ? [200, 70, 60, 255] : [90, 160, 210, 255])[at % 4];
  });
  const skeleton = skeletonFromBones([
    { name: 'foot', parent: NO_BONE, world: mat4.compose(vec3.ZERO, quat.IDENTITY) },
    { name: 'top', parent: 0, world: mat4.compose([0, 0.5, 0], quat.IDENTITY) },
  ]);
  return {
    positions: new Float32Array(positions),
    indices: new Uint32Array(indices),
    uvs: new Float32Array(uvs),
    texture: { width: side, height: side, pixels },
    skeleton,
    skin,
    pelvis: 0,
    rigidity: new Float32Array(positions.length / 3).fill(1),
  };
}

export function posed({ skeleton }: Template, heading: number, bend: number): Pose {
  const pose = copyPose(skeleton.rest);
  pose.rotations.set([...quat.fromAxisAngle(vec3.Y, heading), ...quat.fromAxisAngle(vec3.X, bend)]);
  return pose;
}

function cameraAt(angle: number): CalibratedCamera {
  const position: vec3.Vec3 = [3 * Math.sin(angle), 0.5, 3 * Math.cos(angle)];
  const turn = quat.fromAxisAngle(vec3.Y, -angle);
  return { width: 64, height: 64, focal: [140, 140], centre: [32, 32], distortion: [], position, turn };
}

export function barrelCapture(template = barrel()) {
  const skinner = new Skinner(template, template.skin, template.skeleton);
  const takes = [0.31, -0.23, 0.27].map((speed, at) => ({
    name: `turn ${at}`,
    poses: range(24).map((frame) => posed(template, at + speed * frame, 0.5 * Math.sin(at + 0.7 * frame))),
    heldOut: at === 2,
  }));
  const cameras = range(7).map((at) => cameraAt((2 * Math.PI * at) / 7));
  const verticesAt = (take: number, frame: number) =>
    skinner.deform(takes[take].poses[frame], 'dual-quaternion').positions.slice();
  const film = (take: number, frame: number, index: number): View => {
    const [positions, camera] = [verticesAt(take, frame), cameras[index]];
    const points = project(camera, positions);
    const coverage = cover(points, template.indices, windowRound(camera, points, 2));
    const drawn = drawTextured(template, positions, template.texture, camera, coverage);
    const normals = valuesAt(coverage, template.indices, computeNormals({ ...template, positions }, []));
    const halfway = vec3.normalize(vec3.add(SUN, vec3.normalize(camera.position)));
    coverage.faces.forEach((face, pixel) => {
      if (face === NO_FACE) return;
      const facing = (towards: vec3.Vec3) => Math.max(0, vec3.dot(vec3.read(normals, pixel), towards));
      for (let at = 4 * pixel; at < 4 * pixel + 3; at++)
        drawn.pixels[at] = drawn.pixels[at] * (0.35 + 0.6 * facing(SUN)) + 50 * facing(halfway) ** 6;
    });
    return drawn;
  };
  const views = new Map<string, View>();
  const view = (...place: [take: number, frame: number, camera: number]) => {
    const filmed = views.get(String(place)) ?? film(...place);
    views.set(String(place), filmed);
    return filmed;
  };
  const capture: Capture = { template, cameras, heldOutCameras: [1], rate: 10, takes, view };
  return { capture, verticesAt };
}

/** Numbers from -size to size. */
export function noise(count: number, size: number, seed = 1): Float32Array {
  const random = seededRandom(seed);
  return Float32Array.from({ length: count }, () => size * (2 * random() - 1));
}

export function largestGap(a: ArrayLike<number>, b: ArrayLike<number>): number {
  if (a.length !== b.length) return Infinity;
  return range(a.length).reduce((most, at) => Math.max(most, Math.abs(a[at] - b[at])), 0);
}
