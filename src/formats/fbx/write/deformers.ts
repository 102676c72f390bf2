import * as mat4 from '../../../math/mat4.js';
import type { Rig } from '../../../model/character.js';
import { MAX_INFLUENCES } from '../../../model/skin.js';
import { FULL_SHAPE } from '../deformers.js';
import type { FbxBone } from './bones.js';
import type { FbxBuilder } from './builder.js';
import type { Channel } from './channels.js';
import type { Entry } from './encode.js';
import { scaledDoubles } from './geometry.js';
import type { Points, Shape } from './points.js';
import { animatable, properties } from './properties.js';

/** A geometry that is in the file already. */
export interface Deformed {
  id: bigint;
  name: string;
  points: Points;
  unitsAMetre: number;
}

/** A cluster for each bone that may carry skin, even one that carries none here, so that all levels list the same. */
export function addSkin(builder: FbxBuilder, { id, name, points }: Deformed, rig: Rig, bones: FbxBone[]): void {
  const { joints, weights } = rig.skin;
  const carried = bones.map(() => new Map<number, number>());
  points.vertexOfPoint.forEach((vertex, point) => {
    for (let slot = MAX_INFLUENCES * vertex; slot < MAX_INFLUENCES * (vertex + 1); slot++) {
      const own = carried[joints[slot]];
      if (weights[slot] > 0) own.set(point, (own.get(point) ?? 0) + weights[slot]);
    }
  });
  const skin = builder.add('Deformer', name, 'Skin', [
    ['Version', [101]],
    ['Link_DeformAcuracy', [{ double: 50 }]],
    ['SkinningType', ['Linear']],
  ]);
  builder.connect(skin, id);
  carried.forEach((own, bone) => {
    if (own.size === 0 && !rig.skinJoints.includes(bone)) return;
    const lists: Entry[] = [
      ['Indexes', [Int32Array.from(own.keys())]],
      ['Weights', [Float64Array.from(own.values())]],
    ];
    const cluster = builder.add('Deformer', bones[bone].name, 'Cluster', [
      ['Version', [100]],
      ['UserData', ['', '']],
      ...(own.size > 0 ? lists : []),
      ['Transform', [Float64Array.from(mat4.invert(bones[bone].world))]],
      ['TransformLink', [Float64Array.from(bones[bone].world)]],
    ]);
    builder.connect(bones[bone].id, builder.connect(cluster, skin));
  });
}

/** The points that a shape moves or turns. The two sides of a hard edge are one point, and so turn alike. */
function shapeLists(shape: Shape, { points, unitsAMetre }: Deformed): Entry[] {
  const { vertexOfPoint } = points;
  const [moved, offsets, turns]: number[][] = [[], [], []];
  for (const { part, morph } of shape) {
    const { positions, normals = new Float32Array(positions.length) } = morph;
    for (let point = 0; point < vertexOfPoint.length; point++) {
      const x = 3 * (vertexOfPoint[point] - part.firstVertex);
      if (x < 0 || x >= positions.length) continue;
      const [y, z] = [x + 1, x + 2];
      if (!(positions[x] || positions[y] || positions[z] || normals[x] || normals[y] || normals[z])) continue;
      moved.push(point);
      offsets.push(positions[x], positions[y], positions[z]);
      turns.push(normals[x], normals[y], normals[z]);
    }
  }
  // Importers drop a shape without points, or fail on it.
  const isEmpty = moved.length === 0;
  return [
    ['Indexes', [isEmpty ? Int32Array.of(0) : Int32Array.from(moved)]],
    ['Vertices', [isEmpty ? new Float64Array(3) : scaledDoubles(offsets, unitsAMetre)]],
    ['Normals', [isEmpty ? new Float64Array(3) : Float64Array.from(turns)]],
  ];
}

/** Returns the id of each channel. */
export function addShapes(builder: FbxBuilder, mesh: Deformed, channels: Channel[], shapes: Shape[]): bigint[] {
  if (channels.length === 0) return [];
  const deformer = builder.connect(builder.add('Deformer', mesh.name, 'BlendShape', [['Version', [100]]]), mesh.id);
  return channels.map(({ name, percent }, at) => {
    const channel = builder.add('Deformer', name, 'BlendShapeChannel', [
      ['Version', [100]],
      properties(animatable('DeformPercent', 'Number', [percent])),
      ['DeformPercent', [{ double: percent }]],
      ['FullWeights', [Float64Array.of(FULL_SHAPE)]],
    ]);
    const shape = builder.add('Geometry', name, 'Shape', [['Version', [100]], ...shapeLists(shapes[at], mesh)]);
    builder.connect(shape, builder.connect(channel, deformer));
    return channel;
  });
}
