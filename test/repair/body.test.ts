// A body with paddles for hands and its arms fused to its sides, as an image-to-3D model would give it.
import { beforeAll, describe, expect, it } from 'vitest';
import { fused } from '../../bench/fused.js';
import { extremePoses, scoreExtremePoses } from '../../src/audit/extreme-poses.js';
import { measureQuality } from '../../src/audit/quality.js';
import { writeGlb } from '../../src/formats/gltf/write.js';
import { sampleCreature } from '../../src/generate/sample-creature.js';
import { SurfaceIndex } from '../../src/geometry/surface-index.js';
import { SurfaceLook } from '../../src/geometry/surface-look.js';
import { weld } from '../../src/geometry/topology.js';
import { mean, range } from '../../src/math/scalar.js';
import * as vec3 from '../../src/math/vec3.js';
import type { Asset, Character } from '../../src/model/character.js';
import { triangleCount } from '../../src/model/mesh.js';
import { Skinner } from '../../src/model/skinning.js';
import { nodeCodecs as codecs } from '../../src/node/codecs.js';
import { diagnose } from '../../src/pipeline/repair.js';
import { type Rigged, rigAsset } from '../../src/pipeline/rig.js';
import { isHandMade } from '../../src/repair/diagnose.js';
import { adult, jointNamed } from '../support/bodies.js';
import { eulerNumber, meshOf } from '../support/surfaces.js';
import { validateGlb } from '../support/validate.js';

const truth = adult({ armAngle: 90, hands: 'mitten' });
let [source, repaired, unrepaired]: [Asset, Rigged, Rigged] = [];

beforeAll(async () => {
  source = await fused(truth.mesh, { cells: 170, noise: 0.02, flakes: 20, board: true });
  repaired = await rigAsset(source, { codecs, triangles: 16_000 });
  unrepaired = await rigAsset((await diagnose(source, {})).asset, { repair: 'never' });
});

/** The most that any edge grows, in metres, with the arms overhead. */
function widestWeb({ mesh, rig, body }: Character) {
  const { positions } = new Skinner(mesh, rig.skin, rig.skeleton).deform(extremePoses(rig.skeleton, body)[0].pose);
  const lengthIn = (points: Float32Array, at: number) =>
    vec3.distance(vec3.read(points, mesh.indices[3 * at]), vec3.read(points, mesh.indices[3 * at + 1]));
  return range(triangleCount(mesh)).reduce(
    (most, at) => Math.max(most, lengthIn(positions, at) - lengthIn(mesh.positions, at)),
    0,
  );
}

describe('a repair', () => {
  it('says why and what', () => {
    expect(repaired.warnings).toEqual([]);
    expect(repaired.repair?.reasons.join()).toMatch(/board.*flakes.*left arm is fused.*right arm is fused/);
    expect(repaired.repair?.steps.join()).toMatch(/one closed solid.*cut the left arm.*replaced the right hand.*baked/);
  });

  it('gives one closed surface with no hole through it, within a millimetre of its source', async () => {
    const { mesh } = repaired.character;
    const quality = measureQuality(mesh, 1, repaired.source);
    expect(quality).toMatchObject({ openEdges: 0, loosePieces: 0 });
    expect(quality.sourceDistance?.median).toBeLessThan(0.001);
    expect(eulerNumber(weld(mesh))).toBe(2);
    expect(triangleCount(mesh)).toBeLessThanOrEqual(16_000);
    expect(await validateGlb(await writeGlb(repaired.character))).toEqual({ errors: [], warnings: [] });
  });

  it('leaves no web, and half the distortion', () => {
    const distortion = ({ character: { mesh, rig, body } }: Rigged) =>
      mean(scoreExtremePoses(mesh, rig.skeleton, rig.skin, body).map(({ distorted }) => distorted));
    expect(widestWeb(unrepaired.character)).toBeGreaterThan(0.5);
    expect(widestWeb(repaired.character)).toBeLessThan(0.15);
    expect(distortion(repaired)).toBeLessThan(distortion(unrepaired) / 2);
  });

  it("gives each hand five digits whose tips are on the mesh, in the face's tone", async () => {
    const { mesh, rig, body } = repaired.character;
    expect(body.limbs.slice(0, 2).map(({ digits }) => digits.length)).toEqual([5, 5]);
    const tips = ['Left', 'Right'].flatMap((side) =>
      ['Thumb', 'Index', 'Middle', 'Ring', 'Pinky'].map((digit) => jointNamed(rig.skeleton, `${side}Hand${digit}4`)),
    );
    const cheek = vec3.add(jointNamed(rig.skeleton, 'Head'), [0.05, 0.03, 0.1]);
    const hits = new SurfaceIndex(mesh).nearest(Float32Array.from([...tips, cheek].flat()));
    expect(Math.max(...hits.distances.subarray(0, 10))).toBeLessThan(0.005);
    const colors = new SurfaceLook(mesh, await Promise.all(mesh.images.map(codecs.decode))).colorsAt(hits);
    for (const tip of range(10))
      expect(vec3.distance(vec3.read(colors, tip), vec3.read(colors, 10))).toBeLessThan(0.06);
  });

  it('is refused, and not left out in silence, without codecs', async () => {
    await expect(rigAsset(source)).rejects.toThrow(/flakes.*needs the option codecs/);
  });
});

describe('no repair', () => {
  it("is called for by an artist's mesh, even as one part with its arms against it", async () => {
    const asset = { mesh: meshOf(truth.mesh), clips: [] };
    expect([isHandMade(asset), isHandMade(source)]).toEqual([true, false]);
    const { repair, character } = await rigAsset(asset, { codecs });
    expect(repair).toBeUndefined();
    expect(character.mesh.indices).toEqual(truth.mesh.indices);
  });

  it("takes a table's top for a backdrop", async () => {
    const { reasons, asset } = await diagnose({ mesh: sampleCreature('table').mesh, clips: [] }, { repair: 'always' });
    expect(reasons).toEqual([]);
    expect(asset.mesh.indices).toEqual(sampleCreature('table').mesh.indices);
  });
});
