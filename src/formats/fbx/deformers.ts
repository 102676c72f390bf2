import * as mat4 from '../../math/mat4.js';
import { minBy } from '../../math/scalar.js';
import { InputError } from '../../model/errors.js';
import { checkLimit } from '../../model/limits.js';
import type { Morph } from '../../model/mesh.js';
import { EXPORT_AGAIN, type Warn } from '../format.js';
import { gather } from '../polygons/polygon-mesh.js';
import type { Influences } from '../scene/scene.js';
import { type FbxObject, linked } from './document.js';
import { type NumberArray, numbersOf } from './record.js';

/** Blend shape weights are stored as percentages. */
export const FULL_SHAPE = 100;

/** The points that a cluster or shape moves, with `width` values for each. */
function readSparse(object: FbxObject, name: string, width: number, pointCount: number): [NumberArray, NumberArray] {
  const [points, values] = [numbersOf(object.record, 'Indexes'), numbersOf(object.record, name)];
  if (
    values.length !== width * points.length ||
    points.some((point) => !(Number.isInteger(point) && point >= 0 && point < pointCount))
  )
    throw new InputError(`the ${name} of deformer "${object.name}" do not fit its mesh; ${EXPORT_AGAIN}`);
  return [points, values];
}

function readMatrix(cluster: FbxObject, name: string): mat4.Mat4 {
  const matrix = numbersOf(cluster.record, name);
  if (matrix.length !== 16 || !matrix.every(Number.isFinite))
    throw new InputError(`the skin cluster "${cluster.name}" lacks its bind matrix; ${EXPORT_AGAIN}`);
  return matrix;
}

/** The skin of a geometry, with a row for each of its points. Undefined if no point has a weight. */
export function readSkin(
  geometry: FbxObject,
  { pointCount, geometric }: { pointCount: number; geometric: mat4.Mat4 },
  nodeOf: Map<FbxObject, number>,
): Influences | undefined {
  const clusters = linked(geometry.children, 'Deformer', 'Skin')
    .flatMap((skin) => linked(skin.children, 'Deformer', 'Cluster'))
    .flatMap((cluster) => {
      const node = nodeOf.get(linked(cluster.children, 'Model')[0]);
      const [points, weights] = readSparse(cluster, 'Weights', 1, pointCount);
      return node === undefined ? [] : [{ cluster, node, points, weights }];
    });
  const eachWeight = (visit: (point: number, joint: number, weight: number) => void): void => {
    for (const [joint, { points, weights }] of clusters.entries())
      for (let at = 0; at < points.length; at++) if (weights[at] > 0) visit(points[at], joint, weights[at]);
  };
  const counts = new Int32Array(pointCount);
  eachWeight((point) => counts[point]++);
  const perVertex = counts.reduce((most, count) => Math.max(most, count), 0);
  const widest = minBy(clusters, ({ points }) => -points.length);
  if (perVertex === 0 || !widest) return undefined;
  checkLimit('bones', clusters.length);
  checkLimit('unpackedBytes', 2 * Float32Array.BYTES_PER_ELEMENT * perVertex * pointCount, 'its skin');
  const [joints, weights] = [new Float32Array(perVertex * pointCount), new Float32Array(perVertex * pointCount)];
  eachWeight((point, joint, weight) => {
    const slot = perVertex * point + --counts[point];
    joints[slot] = joint;
    weights[slot] = weight;
  });
  // In a file, unlike in the SDK, `Transform` leads from the mesh's node straight into the bone's space.
  const inverseBindOf = (cluster: FbxObject): mat4.Mat4 => mat4.multiply(readMatrix(cluster, 'Transform'), geometric);
  const skin = {
    joints: clusters.map(({ node }) => node),
    inverseBinds: clusters.map(({ cluster }) => inverseBindOf(cluster)),
    boundAt: mat4.multiply(readMatrix(widest.cluster, 'TransformLink'), inverseBindOf(widest.cluster)),
  };
  return { skin, perVertex, joints, weights };
}

/** The rows of a geometry's skin for the vertices of one part. */
export function influencesAt(byPoint: Influences, pointOf: Int32Array): Influences {
  const { perVertex, joints, weights } = byPoint;
  return { ...byPoint, joints: gather(joints, perVertex, pointOf), weights: gather(weights, perVertex, pointOf) };
}

/** The blend shape channels of a geometry that have a shape, in the order of its morphs. */
export function shapeChannelsOf(geometry: FbxObject): FbxObject[] {
  return linked(geometry.children, 'Deformer', 'BlendShape')
    .flatMap((deformer) => linked(deformer.children, 'Deformer', 'BlendShapeChannel'))
    .filter((channel) => linked(channel.children, 'Geometry', 'Shape').length > 0);
}

/** A channel's weight as saved, in per cent. */
export function savedPercent({ properties, record }: FbxObject): number {
  return properties.number('DeformPercent') ?? numbersOf(record, 'DeformPercent')[0] ?? 0;
}

function readOffsets(shape: FbxObject, name: string, pointCount: number): Float32Array {
  const [points, values] = readSparse(shape, name, 3, pointCount);
  const offsets = new Float32Array(3 * pointCount);
  for (let at = 0; at < values.length; at++) offsets[3 * points[Math.floor(at / 3)] + (at % 3)] = values[at] || 0;
  return offsets;
}

/** A channel's full shape, with a row for each point of its geometry. */
export function readMorph(channel: FbxObject, pointCount: number, warn: Warn): Morph {
  const shapes = linked(channel.children, 'Geometry', 'Shape');
  const shape = shapes[shapes.length - 1];
  if (shapes.length > 1) warn('its in-between blend shapes were left out; each morph goes straight to its full shape');
  const hasNormals = numbersOf(shape.record, 'Normals').some((value) => value !== 0);
  // Maya puts the deformer's name before the channel's.
  const prefix = `${linked(channel.parents, 'Deformer')[0].name}.`;
  return {
    name: (channel.name.startsWith(prefix) ? channel.name.slice(prefix.length) : channel.name) || shape.name,
    weight: savedPercent(channel) / FULL_SHAPE,
    positions: readOffsets(shape, 'Vertices', pointCount),
    ...(hasNormals && { normals: readOffsets(shape, 'Normals', pointCount) }),
  };
}
