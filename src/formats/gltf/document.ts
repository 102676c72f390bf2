import { type Accessor, type Document, type GLTF, Logger, WebIO } from '@gltf-transform/core';
import { InputError, messageOf } from '../../model/errors.js';
import { EXPORT_AGAIN } from '../format.js';
import { DRACO, INSTANCING, MESHOPT } from './shape.js';
import { checkSizes } from './sizes.js';

/** Extensions that a file may require which need no decoder: they are read from the JSON, or do not touch a mesh. */
const NEEDS_NO_DECODER = /^(KHR_(materials_|texture_|lights_|mesh_quantization)|EXT_texture_|VRM)/;

/** An I/O object with just the decoders that a file needs, since they are slow to load. */
async function createIo(used: string[]): Promise<WebIO> {
  const io = new WebIO().setLogger(new Logger(Logger.Verbosity.SILENT));
  if (![DRACO, MESHOPT, INSTANCING].some((name) => used.includes(name))) return io;
  const { EXTMeshGPUInstancing, EXTMeshoptCompression, KHRDracoMeshCompression } = await import(
    '@gltf-transform/extensions'
  );
  if (used.includes(DRACO)) {
    const { default: draco } = await import('draco3dgltf');
    io.registerDependencies({ 'draco3d.decoder': await draco.createDecoderModule() });
  }
  if (used.includes(MESHOPT)) {
    const { MeshoptDecoder } = await import('meshoptimizer/decoder');
    await MeshoptDecoder.ready;
    io.registerDependencies({ 'meshopt.decoder': MeshoptDecoder });
  }
  return io.registerExtensions([EXTMeshGPUInstancing, EXTMeshoptCompression, KHRDracoMeshCompression]);
}

/** Decodes geometry, nodes and animations. Materials are left as empty stand-ins, to be read from the JSON. */
export async function decodeDocument(json: GLTF.IGLTF, buffers: Uint8Array[]): Promise<Document> {
  const { extensionsUsed = [], extensionsRequired = [] } = json;
  const unknown = extensionsRequired.find(
    (name) => ![DRACO, MESHOPT, INSTANCING].includes(name) && !NEEDS_NO_DECODER.test(name),
  );
  if (unknown) throw new InputError(`it needs the extension ${unknown}, which is not read; export it without that`);
  checkSizes(json, buffers);
  const isPacked = json.bufferViews?.some(({ extensions }) => extensions?.[MESHOPT]);
  const used = [...extensionsUsed, ...extensionsRequired, ...(isPacked ? [MESHOPT] : [])];
  const io = await createIo(used);
  const geometry: GLTF.IGLTF = {
    ...json,
    asset: { version: '2.0' },
    extensionsUsed: used,
    extensionsRequired: [],
    buffers: json.buffers?.map((buffer, index) => ({ ...buffer, uri: `buffer${index}` })),
    materials: json.materials?.map(() => ({})),
    textures: [],
    images: [],
    cameras: [],
    nodes: json.nodes?.map(({ camera: _, ...node }) => node),
  };
  const resources = Object.fromEntries(
    buffers.map((bytes, index) => [`buffer${index}`, bytes as Uint8Array<ArrayBuffer>]),
  );
  try {
    return await io.readJSON({ json: geometry, resources });
  } catch (error) {
    // All else has been checked, and only a decoder can tell that its own data is damaged.
    if (!used.includes(DRACO) && !used.includes(MESHOPT)) throw error;
    throw new InputError(`its compressed data is damaged (${messageOf(error)}); ${EXPORT_AGAIN}`, { cause: error });
  }
}

/** An accessor's values as floats, with quantisation undone. */
export function floatsOf(accessor: Accessor): Float32Array {
  const array = accessor.getArray() ?? new Float32Array();
  if (array instanceof Float32Array) return array;
  const floats = new Float32Array(array);
  if (!accessor.getNormalized()) return floats;
  const signed = array instanceof Int8Array || array instanceof Int16Array;
  const largest = 2 ** (8 * array.BYTES_PER_ELEMENT - (signed ? 1 : 0)) - 1;
  for (let at = 0; at < floats.length; at++) floats[at] = Math.max(-1, floats[at] / largest);
  return floats;
}
