// Whole packages, opened by programs that others wrote.
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { readDocument } from '../../src/formats/fbx/document.js';
import { writeFbx } from '../../src/formats/fbx/write/write.js';
import { readAsset } from '../../src/formats/read.js';
import * as quat from '../../src/math/quat.js';
import { DEGREE } from '../../src/math/scalar.js';
import * as vec3 from '../../src/math/vec3.js';
import type { Asset } from '../../src/model/character.js';
import { nodeCodecs } from '../../src/node/codecs.js';
import { readAssetFile } from '../../src/node/read.js';
import { exportModel } from '../../src/pipeline/export-model.js';
import { actor } from '../support/fbx-actor.js';
import { manifestIn, packageFolder } from '../support/packages.js';
import { BLENDER, seenByBlender } from './blender.js';
import { BARS, faultsOf, heightOf } from './compare.js';
import { onSdkFrame, SDK, seenBySdk } from './fbx-sdk.js';
import { inScratch } from './scratch.js';
import { type Job, mapsOf, momentsOf, type Sighting, sightingOf, sightingOfLevels } from './sighting.js';

const KINDS = ['humanoid', 'quadruped'] as const;
const FITS = { unreal: { target: 'unreal' }, unity: { target: 'unity', rest: 'T' } } as const;

interface Importer {
  isSkipped: boolean;
  see(job: Job): Promise<Sighting>;
  /** The nearest time at which it shows its own pose. */
  timeOf?(seconds: number): number;
}

const IMPORTERS: Record<string, Importer> = {
  Blender: { ...BLENDER, see: seenByBlender },
  'the FBX SDK': { ...SDK, see: seenBySdk, timeOf: onSdkFrame },
};

/** For each check, a small change that it must notice. */
const SPOILERS: Record<string, (asset: Asset) => unknown> = {
  height: ({ mesh }) => mesh.positions.set(mesh.positions.map((value) => 1.002 * value)),
  facing: ({ rig }) => rig.skeleton.rest.rotations.set(quat.fromAxisAngle(vec3.Y, 0.5 * DEGREE)),
  joints: ({ rig }) => rig.skeleton.rest.translations.set([0.002]),
  bones: ({ rig }) => rig.skeleton.names.splice(2, 1, 'belly'),
  morphs: ({ mesh }) => Object.assign(mesh.parts[0].morphs[0], { name: 'shrink' }),
  clips: ({ clips }) => clips.push({ ...clips[0], name: 'bow' }),
  clipLengths: ({ clips }) => Object.assign(clips[0], { duration: clips[0].duration + 1 / 120 }),
  // The hips' last key, 1 cm to the side: the rest pose is as it was.
  skin: ({ clips }) => clips[2].tracks[0].values.set([0.01], 12),
  normals: ({ mesh }) => mesh.normals.set(vec3.Y),
  uvs: ({ mesh }) => mesh.parts[0].uvs.push(new Float32Array(2 * mesh.parts[0].vertexCount)),
};

function once<Key, Value>(make: (key: Key) => Value): (key: Key) => Value {
  const made = new Map<Key, Value>();
  return (key) => made.get(key) ?? made.set(key, make(key)).get(key);
}

const packageOf = once(async (kind: (typeof KINDS)[number]) => {
  const folder = await packageFolder(kind);
  const manifest = manifestIn(folder);
  const read = async (file: string): Promise<Asset> => (await readAssetFile(join(folder, file))).asset;
  const levels = await Promise.all<Asset>(manifest.lods.map(({ file }) => read(file)));
  return { folder, manifest, asset: await read('character.glb'), levels };
});

/** The walk of the humanoid's coarsest level as an FBX for an engine. What it should hold is the GLB for that engine. */
const fittedFor = once(async (target: keyof typeof FITS) => {
  const { asset, levels } = await packageOf('humanoid');
  const source = { ...levels.at(-1), clips: asset.clips };
  const write = async (to: 'fbx' | 'glb') =>
    (await exportModel(source, { ...FITS[target], to, clip: 'walk', codecs: nodeCodecs })).bytes;
  const { asset: meant } = await readAsset(await write('glb'), { name: 'meant.glb' });
  return { fbx: await write('fbx'), meant, height: heightOf(sightingOf(source, [])) };
});

function expectAsInManifest(seen: Sighting, { height, clips, bones }) {
  expect(Math.abs(heightOf(seen) - height)).toBeLessThan(BARS.height);
  expect(seen.bones.map(({ name }) => name)).toEqual(expect.arrayContaining(Object.values(bones)));
  const lengths = new Map(seen.clips.map(({ name, duration }) => [name, duration]));
  for (const { name, duration } of clips)
    expect(Math.abs(lengths.get(name) - duration), name).toBeLessThan(BARS.clipLengths);
}

describe.skipIf(BLENDER.isSkipped)('Blender', () => {
  it.each(KINDS)('sees the GLB of the %s as we do', async (kind) => {
    const { folder, manifest, asset } = await packageOf(kind);
    const moments = momentsOf(asset);
    const seen = await seenByBlender({ file: join(folder, 'character.glb'), moments });
    expect(faultsOf(seen, sightingOf(asset, moments))).toEqual({});
    expectAsInManifest(seen, manifest);
    expect(seen.maps).toMatchObject(await mapsOf(asset));
  });
});

for (const [name, { isSkipped, see, timeOf }] of Object.entries(IMPORTERS)) {
  const seeBytes = (bytes: Uint8Array, moments: Job['moments']) =>
    inScratch(async (folder) => {
      await writeFile(join(folder, 'character.fbx'), bytes);
      return see({ file: join(folder, 'character.fbx'), moments });
    });

  async function seeFitted(target: keyof typeof FITS) {
    const { fbx, meant, height } = await fittedFor(target);
    const moments = momentsOf(meant, timeOf);
    const seen = await seeBytes(fbx, moments);
    expect(faultsOf(seen, sightingOf(meant, moments))).toEqual({});
    const bone = (wanted: string) => seen.bones.find((each) => each.name === wanted);
    return { height, seen, bone, centimetres: readDocument(fbx).settings.number('UnitScaleFactor') };
  }

  describe.skipIf(isSkipped)(name, () => {
    it.each(KINDS)('sees the FBX of the %s as we see the GLBs', async (kind) => {
      const { folder, manifest, asset, levels } = await packageOf(kind);
      const moments = momentsOf(asset, timeOf);
      const seen = await see({ file: join(folder, 'character.fbx'), moments });
      expect(faultsOf(seen, sightingOfLevels(asset, levels, moments))).toEqual({});
      expectAsInManifest(seen, manifest);
      expect([...new Set(seen.meshes.map((mesh) => mesh.name))].sort()).toEqual(
        [0, 1, 2, 3].map((level) => `Character_LOD${level}`),
      );
      expect(seen.maps).toMatchObject(await mapsOf(asset, ['baseColor', 'normal']));
      if (kind === 'humanoid') expect(seen.meshes.flatMap(({ morphs }) => morphs)).toContain('eyeBlinkLeft');
    });

    it('sees one root, the mannequin’s names and centimetres in an FBX for Unreal', async () => {
      const { height, seen, bone, centimetres } = await seeFitted('unreal');
      expect(Math.abs(heightOf(seen) - height)).toBeLessThan(BARS.height);
      expect(centimetres).toBe(1);
      expect(seen.bones.filter(({ parent }) => !parent).map((each) => each.name)).toEqual(['root']);
      expect(bone('pelvis').parent).toBe('root');
      expect(bone('hand_l').position[0]).toBeGreaterThan(0);
      expect(bone('ball_l').position[2]).toBeGreaterThan(bone('foot_l').position[2]);
    });

    it('sees level arms, Unity’s names and metres in an FBX for Unity that rests in a T', async () => {
      const { bone, centimetres } = await seeFitted('unity');
      expect(centimetres).toBe(100);
      const [shoulder, wrist] = [bone('LeftUpperArm').position, bone('LeftHand').position];
      expect(Math.abs(wrist[1] - shoulder[1])).toBeLessThan(0.01 * (wrist[0] - shoulder[0]));
    });

    it('follows steps, splines and gimbal lock, and is seen to differ from any other character', async () => {
      const moments = momentsOf(actor(), timeOf);
      const seen = await seeBytes((await writeFbx(actor(), { codecs: nodeCodecs })).bytes, moments);
      expect(faultsOf(seen, sightingOf(actor(), moments))).toEqual({});
      for (const [fault, spoil] of Object.entries(SPOILERS)) {
        const other = actor();
        spoil(other);
        expect(faultsOf(seen, sightingOf(other, moments))).toHaveProperty(fault);
      }
    });
  });
}
