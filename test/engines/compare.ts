// How far what a program sees lies from what we meant.
import { boundsOf, extentOf } from '../../src/math/bounds.js';
import { DEGREE } from '../../src/math/scalar.js';
import * as vec3 from '../../src/math/vec3.js';
import type { SeenMesh, Sighting } from './sighting.js';

/** Lengths are in metres, angles in degrees and times in seconds. */
export const BARS = { height: 1e-3, facing: 0.1, joints: 1e-3, clipLengths: 1e-3, skin: 1e-3, normals: 1, uvs: 1e-4 };
/** In metres. A program's point is one of ours if they lie this near at rest. */
const SAME_POINT = 1e-4;
const CELL = 20 * SAME_POINT;

const most = (values: number[]) => values.reduce((a, b) => Math.max(a, b), 0);

function levelsOf({ meshes }: Sighting): SeenMesh[][] {
  const levels: SeenMesh[][] = [];
  for (const mesh of meshes) {
    const level = Number(/_LOD(\d+)$/.exec(mesh.name)?.[1] ?? 0);
    levels[level] = [...(levels[level] ?? []), mesh];
  }
  return levels;
}

export function heightOf(sighting: Sighting): number {
  return extentOf(boundsOf(levelsOf(sighting)[0].flatMap(({ skins }) => Array.from(skins[0]))))[1];
}

/** Pairs of like-named bones, the seen one first. */
function pairedBones(seen: Sighting, ours: Sighting) {
  return seen.bones.flatMap((bone) => ours.bones.filter(({ name }) => name === bone.name).map((own) => [bone, own]));
}

/** The turn about the vertical that best lays our joints on the seen ones. */
function yawBetween(seen: Sighting, ours: Sighting): number {
  const pairs = pairedBones(seen, ours).map((pair) => pair.map(({ position }) => position));
  const middles = [0, 1].map((side) => vec3.average(pairs.map((pair) => pair[side])));
  let [sine, cosine] = [0, 0];
  for (const pair of pairs) {
    const [[x, , z], [ownX, , ownZ]] = pair.map((position, side) => vec3.sub(position, middles[side]));
    sine += ownZ * x - ownX * z;
    cosine += ownX * x + ownZ * z;
  }
  return Math.abs(Math.atan2(sine, cosine)) / DEGREE;
}

interface Point {
  mesh: SeenMesh;
  vertex: number;
}

/** Programs reorder, join and split vertices, so for each point of `from` this finds those of `to` at its place. */
function twinsOf(from: SeenMesh[], to: SeenMesh[]): Point[][][] {
  const cells = new Map<number, Point[]>();
  const keyOf = (x: number, y: number, z: number) => (x * 73856093) ^ (y * 19349663) ^ (z * 83492791);
  const cellsAlong = (at: number) => new Set([at - SAME_POINT, at + SAME_POINT].map((end) => Math.floor(end / CELL)));
  for (const mesh of to) {
    for (let vertex = 0; 3 * vertex < mesh.skins[0].length; vertex++) {
      const [xs, ys, zs] = vec3.read(mesh.skins[0], vertex).map(cellsAlong);
      for (const x of xs)
        for (const y of ys)
          for (const z of zs) cells.set(keyOf(x, y, z), [...(cells.get(keyOf(x, y, z)) ?? []), { mesh, vertex }]);
    }
  }
  return from.map(({ skins: [rest] }) =>
    Array.from({ length: rest.length / 3 }, (_, vertex) => {
      const place = vec3.read(rest, vertex);
      const [x, y, z] = place.map((at) => Math.floor(at / CELL));
      const isNear = (twin: Point) => vec3.distance(place, vec3.read(twin.mesh.skins[0], twin.vertex)) < SAME_POINT;
      return (cells.get(keyOf(x, y, z)) ?? []).filter(isNear);
    }),
  );
}

/** The worst, over points and moments, of the way from a point to the twin that follows it best. */
function skinGap(from: SeenMesh[], twins: Point[][][]): number {
  const gapOf = ({ skins }: SeenMesh, vertex: number, twin: Point) =>
    most(skins.map((skin, at) => vec3.distance(vec3.read(skin, vertex), vec3.read(twin.mesh.skins[at], twin.vertex))));
  return most(
    from.flatMap((mesh, at) =>
      twins[at].map((own, vertex) => Math.min(...own.map((twin) => gapOf(mesh, vertex, twin)))),
    ),
  );
}

type Corners = NonNullable<SeenMesh['corners']>;
type CornerGap = (seen: Corners, corner: number, ours: Corners, vertex: number) => number;

const normalGap: CornerGap = (seen, corner, ours, vertex) =>
  vec3.angle(vec3.read(seen.normals, corner), vec3.read(ours.normals, vertex)) / DEGREE;

const uvGap: CornerGap = ({ uvs }, corner, ours, vertex) => {
  if (ours.uvs.length === 0) return 0;
  if (uvs.length === 0) return Number.POSITIVE_INFINITY;
  return Math.hypot(uvs[2 * corner] - ours.uvs[2 * vertex], uvs[2 * corner + 1] - ours.uvs[2 * vertex + 1]);
};

function cornerGaps(seen: SeenMesh[], twins: Point[][][], gapOf: CornerGap): number[] {
  return seen.flatMap(({ corners }, at) =>
    Array.from(corners?.vertices ?? [], (point, corner) =>
      Math.min(...twins[at][point].map(({ mesh, vertex }) => gapOf(corners, corner, mesh.corners, vertex))),
    ),
  );
}

function surfaceGaps(seen: SeenMesh[] = [], ours: SeenMesh[] = []) {
  const twins = twinsOf(seen, ours);
  return {
    skin: Math.max(skinGap(seen, twins), skinGap(ours, twinsOf(ours, seen))),
    normals: most(cornerGaps(seen, twins, normalGap)),
    uvs: most(cornerGaps(seen, twins, uvGap)),
  };
}

/** The worst of each measure, over all levels of detail. A point without a twin is infinitely far from it. */
export function gapsBetween(seen: Sighting, ours: Sighting): typeof BARS {
  const [seenLevels, ourLevels] = [levelsOf(seen), levelsOf(ours)];
  const surfaces = ourLevels.map((level, at) => surfaceGaps(seenLevels[at], level));
  const lengthOf = (wanted: string) => ours.clips.find(({ name }) => name === wanted)?.duration ?? 0;
  return {
    height: Math.abs(heightOf(seen) - heightOf(ours)),
    facing: yawBetween(seen, ours),
    joints: most(pairedBones(seen, ours).map(([a, b]) => vec3.distance(a.position, b.position))),
    clipLengths: most(seen.clips.map(({ name, duration }) => Math.abs(duration - lengthOf(name)))),
    skin: most(surfaces.map(({ skin }) => skin)),
    normals: most(surfaces.map(({ normals }) => normals)),
    uvs: most(surfaces.map(({ uvs }) => uvs)),
  };
}

function namesIn(sighting: Sighting): Record<string, string[]> {
  const levels = levelsOf(sighting);
  return {
    bones: sighting.bones.map(({ name, parent }) => `${name} under ${parent ?? 'nothing'}`),
    clips: sighting.clips.map(({ name }) => name),
    levels: Object.keys(levels),
    morphs: levels[0].flatMap(({ morphs }) => morphs),
  };
}

/** By what is wrong, its figure or the names that are missing and extra. Empty if the program sees what we meant. */
export function faultsOf(seen: Sighting, ours: Sighting): Record<string, unknown> {
  const faults = Object.entries(gapsBetween(seen, ours)).filter(([kind, gap]) => !(gap <= BARS[kind]));
  const [seenNames, ourNames] = [namesIn(seen), namesIn(ours)];
  const only = (some: string[], others: string[]) => [...new Set(some)].filter((name) => !others.includes(name));
  const misnamed = Object.entries(ourNames).flatMap(([kind, names]) => {
    const [missing, extra] = [only(names, seenNames[kind]), only(seenNames[kind], names)];
    return missing.length + extra.length > 0 ? [[kind, { missing, extra }]] : [];
  });
  return Object.fromEntries([...faults, ...misnamed]);
}
