// A GLB to download: meshopt for the numbers and WebP for the images. Positions stay floats in metres, so the skeleton
// and bind pose are those of the plain file, and either one's meshes fit the other's bones.

import { type Accessor, type Document, Logger, type Primitive, WebIO } from '@gltf-transform/core';
import { boundsOf, extentOf } from '../../math/bounds.js';
import * as quat from '../../math/quat.js';
import { DEGREE } from '../../math/scalar.js';
import type { Asset } from '../../model/character.js';
import { type Clip, sampleKeys, type Track } from '../../model/clip.js';
import { decodeImages, type ImageCodecs } from '../../model/codecs.js';
import type { EncodedImage } from '../../model/material.js';
import type { Mesh } from '../../model/mesh.js';
import { MAX_INFLUENCES } from '../../model/skin.js';
import { fitted } from '../straight-keys.js';
import { writeGlb } from './write.js';

type Encoder = typeof import('meshoptimizer/encoder').MeshoptEncoder;

/** Numbers are rounded to these steps, which leaves zeros in their low bits. Positions': at most this share of the size. */
const STEPS = { position: 2 ** -14, morphNormal: 2 ** -6, uv: 2 ** -14 };
const BYTE_MAX = 255;
/** Of WebP, from 0 to 100. An error in a normal shows more than one in a colour. */
const QUALITY = { usual: 82, normal: 92 };
/** A WebP is lossy already, and the others are made for the web or the GPU. */
const RECODED_TYPES = ['image/png', 'image/jpeg'];
const WEBP_MOST_PIXELS = 16383;
/** An image no larger than this is a palette or pixel art, whose colours must not run. */
const SMALL_IMAGE_PIXELS = 256 * 256;
const UNUSED_VERTEX = 2 ** 32 - 1;
/** How far the straight steps that stand for a spline of turns may stray from it. */
const SPLINE_TOLERANCE = 0.05 * DEGREE;
const NEARLY_HALF_TURN = 179 * DEGREE;

async function webImages(mesh: Mesh, codecs: ImageCodecs): Promise<EncodedImage[]> {
  const uses = mesh.materials.flatMap(({ textures }) => Object.values(textures));
  const isWanted = (image: number): boolean =>
    RECODED_TYPES.includes(mesh.images[image].mimeType) && !uses.some((use) => use.image === image && use.nearest);
  // One that cannot be decoded goes in as it is, as into the plain file.
  const { images } = await decodeImages(mesh.images, new Set(uses.map(({ image }) => image).filter(isWanted)), codecs);
  return Promise.all(
    mesh.images.map(async (given, index) => {
      const image = images[index];
      if (!image || image.width * image.height <= SMALL_IMAGE_PIXELS) return given;
      if (Math.max(image.width, image.height) > WEBP_MOST_PIXELS) return given;
      const isNormal = mesh.materials.some(({ textures }) => textures.normal?.image === index);
      const bytes = await codecs.encodeWebp(image, isNormal ? QUALITY.normal : QUALITY.usual);
      return bytes.length < given.bytes.length ? { ...given, mimeType: 'image/webp', bytes } : given;
    }),
  );
}

function areOpposite(one: quat.Quat, other: quat.Quat): boolean {
  return quat.angle(one, other) > NEARLY_HALF_TURN;
}

function leansOnSigns({ path, interpolation, times, values }: Track): boolean {
  if (path !== 'rotation' || interpolation === 'step') return false;
  const turnsHalf = (_: number, key: number): boolean =>
    key > 0 && areOpposite(quat.read(values, key - 1), quat.read(values, key));
  return interpolation === 'cubic' || times.some(turnsHalf);
}

function straightened(track: Track): Track {
  const turnAt = (time: number): quat.Quat => quat.read(sampleKeys(track, time, true), 0);
  const { times, keys } = fitted<quat.Quat>(track, track.times[track.times.length - 1], {
    keyAt: turnAt,
    strays: (from, to, share, time) =>
      areOpposite(from, to) || quat.angle(quat.slerp(from, to, share), turnAt(time)) > SPLINE_TOLERANCE,
  });
  return { ...track, times: Float32Array.from(times), values: Float32Array.from(keys.flat()), interpolation: 'linear' };
}

/**
 * The encoder stores every value of a turn as a unit quaternion of either sign. That ruins a spline's tangents, and may
 * send a half turn the other way round, so such tracks get short, straight steps.
 */
function withPlainTurns(clip: Clip): Clip {
  return { ...clip, tracks: clip.tracks.map((track) => (leansOnSigns(track) ? straightened(track) : track)) };
}

function round(accessor: Accessor | null, step: number): void {
  const values = accessor?.getArray() ?? [];
  for (let at = 0; at < values.length; at++) values[at] = Math.round(values[at] / step) * step || 0;
}

/** As bytes that sum to exactly 255. A bone whose weight rounds to nothing is dropped. */
function narrowWeights(primitive: Primitive): void {
  const accessor = primitive.getAttribute('WEIGHTS_0');
  const [weights, joints] = [accessor?.getArray(), primitive.getAttribute('JOINTS_0')?.getArray()];
  if (!accessor || !weights || !joints) return;
  const bytes = new Uint8Array(weights.length);
  for (let first = 0; first < bytes.length; first += MAX_INFLUENCES) {
    bytes[first] = BYTE_MAX;
    for (let slot = first + 1; slot < first + MAX_INFLUENCES; slot++) {
      bytes[slot] = Math.round(weights[slot] * BYTE_MAX);
      bytes[first] -= bytes[slot];
      if (bytes[slot] === 0) joints[slot] = 0;
    }
  }
  accessor.setArray(bytes).setNormalized(true);
}

/** Puts neighbouring vertices side by side, which the encoder needs. A blended part keeps its order of drawing. */
function reorder(primitive: Primitive, encoder: Encoder): void {
  const stored = primitive.getIndices()?.getArray();
  if (!stored || primitive.getMaterial()?.getAlphaMode() === 'BLEND') return;
  const indices = new Uint32Array(stored);
  const [places, count] = encoder.reorderMesh(indices, true, true);
  stored.set(indices);
  for (const accessor of [primitive, ...primitive.listTargets()].flatMap((owner) => owner.listAttributes())) {
    const [values, width] = [accessor.getArray(), accessor.getElementSize()];
    if (!values) continue;
    const moved = values.slice(0, width * count);
    for (let vertex = 0; vertex < places.length; vertex++)
      for (let at = 0; places[vertex] !== UNUSED_VERTEX && at < width; at++)
        moved[width * places[vertex] + at] = values[width * vertex + at];
    accessor.setArray(moved);
  }
}

function prepare(document: Document, size: number, encoder: Encoder): void {
  const positionStep = STEPS.position * 2 ** Math.floor(Math.log2(size || 1));
  for (const mesh of document.getRoot().listMeshes()) {
    for (const primitive of mesh.listPrimitives()) {
      round(primitive.getAttribute('POSITION'), positionStep);
      round(primitive.getAttribute('TEXCOORD_0'), STEPS.uv);
      narrowWeights(primitive);
      for (const morph of primitive.listTargets()) {
        round(morph.getAttribute('POSITION'), positionStep);
        round(morph.getAttribute('NORMAL'), STEPS.morphNormal);
        // Sparse data cannot be compressed, and runs of zeros cost next to nothing.
        for (const accessor of morph.listAttributes()) accessor.setSparse(false);
      }
      reorder(primitive, encoder);
    }
  }
}

/** The same nodes, morphs and clips as `writeGlb` gives. */
export async function writeWebGlb(asset: Asset, { codecs }: { codecs: ImageCodecs }): Promise<Uint8Array> {
  const [{ ALL_EXTENSIONS, EXTMeshoptCompression, KHRMeshQuantization }, { MeshoptEncoder }] = await Promise.all([
    import('@gltf-transform/extensions'),
    import('meshoptimizer/encoder'),
  ]);
  await MeshoptEncoder.ready;
  const io = new WebIO()
    .setLogger(new Logger(Logger.Verbosity.SILENT))
    .registerExtensions(ALL_EXTENSIONS)
    .registerDependencies({ 'meshopt.encoder': MeshoptEncoder });
  const mesh = { ...asset.mesh, images: await webImages(asset.mesh, codecs) };
  const document = await io.readBinary(await writeGlb({ ...asset, mesh, clips: asset.clips.map(withPlainTurns) }));
  prepare(document, Math.max(...extentOf(boundsOf(mesh.positions))), MeshoptEncoder);
  // The filters store normals as bytes.
  document.createExtension(KHRMeshQuantization).setRequired(true);
  document
    .createExtension(EXTMeshoptCompression)
    .setRequired(true)
    .setEncoderOptions({ method: EXTMeshoptCompression.EncoderMethod.FILTER });
  return io.writeBinary(document);
}
