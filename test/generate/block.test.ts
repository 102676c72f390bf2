import { describe, expect, it } from 'vitest';
import { auditCharacter } from '../../src/audit/audit.js';
import { blockCharacter } from '../../src/generate/block.js';
import * as vec3 from '../../src/math/vec3.js';
import { identityPose } from '../../src/model/skeleton.js';
import { ownerOf } from '../../src/model/skin.js';
import { generateClips } from '../../src/motion/clips.js';
import { nodeCodecs as codecs } from '../../src/node/codecs.js';
import { finishCharacter } from '../../src/pipeline/finish.js';
import { rigAsset } from '../../src/pipeline/rig.js';
import { SMPL_PARENTS } from '../support/smpl-model.js';

describe('the block character', () => {
  const { mesh, rig } = blockCharacter();

  it("has rigid blocks on each of SMPL's joints, with no turns at rest", () => {
    expect([...rig.skeleton.parents]).toEqual(SMPL_PARENTS);
    expect(rig.skeleton.rest.rotations).toEqual(identityPose(24).rotations);
    expect(new Set(rig.skin.weights)).toEqual(new Set([0, 1]));
    expect(new Set(rig.skin.joints).size).toBe(24);
  });

  it('faces outwards, and has the colours of each side on that side', () => {
    for (let at = 0; at < mesh.indices.length; at += 3) {
      const [a, b, c] = [...mesh.indices.subarray(at, at + 3)].map((vertex) => vec3.read(mesh.positions, vertex));
      const normal = vec3.normalize(vec3.cross(vec3.sub(b, a), vec3.sub(c, a)));
      expect(vec3.dot(normal, vec3.read(mesh.normals, mesh.indices[at]))).toBeCloseTo(1);
    }
    for (const [side, sign] of [
      ['left', 1],
      ['right', -1],
    ] as const) {
      const { firstVertex } = mesh.parts.find(({ name }) => name === `${side}Blocks`);
      expect(Math.sign(mesh.positions[3 * firstVertex])).toBe(sign);
      expect(rig.skeleton.names[ownerOf(rig.skin, firstVertex)]).toBe(`${side}_hip`);
    }
  });

  it('keeps its rig, gains nothing, and moves without a fault', async () => {
    const { character, keptRig, warnings } = await rigAsset(blockCharacter());
    expect([keptRig, warnings]).toEqual([true, []]);
    const { clips } = generateClips(character, { names: ['walk', 'sprint', 'crouch_walk'] });
    const finished = await finishCharacter({ ...character, clips }, { codecs });
    expect(Object.keys(finished)).toEqual(['character']);
    expect(finished.character.mesh).toBe(character.mesh);
    expect(finished.character.rig.skeleton.names).toEqual(rig.skeleton.names);
    expect((await auditCharacter(finished.character, { body: character.body })).faults).toEqual([]);
  });
});
