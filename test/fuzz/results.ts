// What must hold of anything that a reader returns. A fault is thrown as a plain error.
import { unpack } from '../../src/formats/gltf/container.js';
import { writeGlb } from '../../src/formats/gltf/write.js';
import type { Recording } from '../../src/formats/motion/recording.js';
import type { Asset } from '../../src/model/character.js';
import { samplePose } from '../../src/model/clip.js';
import { worldMatrices } from '../../src/model/skeleton.js';

const FLOAT = 5126;

function demand(holds: unknown, fault: string): void {
  if (!holds) throw new Error(fault);
}

/** No number in it is NaN or infinite, and none has become a null on its way through JSON. */
export function checkFinite(value: unknown, path: string): void {
  if (typeof value === 'number') demand(Number.isFinite(value), `${path} is not finite`);
  else if (value instanceof Float32Array || value instanceof Float64Array)
    demand(value.every(Number.isFinite), `${path} is not finite`);
  else if (Array.isArray(value)) for (const each of value) checkFinite(each ?? Number.NaN, `${path}[]`);
  else if (typeof value === 'object' && value !== null && !ArrayBuffer.isView(value))
    for (const [key, each] of Object.entries(value)) {
      demand(key !== 'name' || typeof each === 'string' || each === undefined, `${path}.name is not text`);
      checkFinite(each, `${path}.${key}`);
    }
}

export function checkRecording({ skeleton, clips }: Recording): void {
  checkFinite({ skeleton, clips }, 'motion');
  demand(
    skeleton.parents.every((parent, bone) => parent >= -1 && parent < bone),
    'a bone comes before its parent',
  );
  demand(
    skeleton.names.every((name) => typeof name === 'string'),
    "a bone's name is not text",
  );
  for (const clip of clips) {
    for (const { bone, times } of clip.tracks) {
      demand(bone in skeleton.names, 'a track has no bone');
      demand(times.length && times.every((time, key) => !(time <= times[key - 1])), 'keys are out of order');
    }
    for (const share of [0, 0.37, 1])
      checkFinite(worldMatrices(skeleton, samplePose(skeleton, clip, share * clip.duration)), 'a pose');
  }
}

function checkGlb(glb: Uint8Array): void {
  const { json, binary = new Uint8Array() } = unpack(glb);
  checkFinite(json, 'glb');
  // A material's extensions are carried as they are.
  const own = JSON.stringify(json, (key, value) => (key === 'extensions' ? undefined : value));
  demand(!/":null[,}]/.test(own), 'the GLB has a null for a number');
  for (const { componentType, bufferView, sparse } of json.accessors ?? []) {
    const view = json.bufferViews?.[bufferView ?? sparse?.values.bufferView ?? -1];
    if (componentType !== FLOAT || !view) continue;
    const start = view.byteOffset ?? 0;
    checkFinite(
      new Float32Array(Uint8Array.from(binary.subarray(start, start + view.byteLength)).buffer),
      'an accessor',
    );
  }
}

export async function checkAsset(asset: Asset): Promise<void> {
  const { mesh, rig, clips } = asset;
  const count = mesh.positions.length / 3;
  checkFinite(asset, 'asset');
  demand(Number.isInteger(count) && mesh.normals.length === 3 * count, 'positions and normals are not triples');
  demand(mesh.indices.length % 3 === 0 && mesh.indices.every((vertex) => vertex < count), 'an index is out of range');
  for (const { vertexCount, material, uvs, colors, morphs } of mesh.parts) {
    const fits = (width: number) => (values: Float32Array) => values.length === width * vertexCount;
    demand(uvs.every(fits(2)) && colors.every(fits(4)), 'an attribute does not fit its part');
    demand(morphs.map(({ positions }) => positions).every(fits(3)), 'a morph does not fit its part');
    demand(material in mesh.materials, 'a part has no material');
  }
  if (rig) {
    demand(
      rig.skin.joints.every((bone) => bone in rig.skeleton.names),
      'a weight has no bone',
    );
    checkRecording({ skeleton: rig.skeleton, clips });
  }
  checkGlb(await writeGlb(asset));
}
