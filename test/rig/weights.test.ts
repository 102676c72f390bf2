import { beforeAll, describe, expect, it } from 'vitest';
import { weld } from '../../src/geometry/topology.js';
import { DEGREE, mean, range, sum } from '../../src/math/scalar.js';
import * as vec3 from '../../src/math/vec3.js';
import type { Character } from '../../src/model/character.js';
import { Poser } from '../../src/model/poser.js';
import { ownerOf } from '../../src/model/skin.js';
import { Skinner } from '../../src/model/skinning.js';
import { rigAsset } from '../../src/pipeline/rig.js';
import { skinAsset } from '../../src/pipeline/skin.js';
import { isBetter } from '../../src/rig/humanoid/skin/weights.js';
import { adult, jointNamed } from '../support/bodies.js';
import { boxCharacter } from '../support/box-character.js';

const rigged = async (options: Parameters<typeof adult>[0]) =>
  (await rigAsset({ mesh: adult(options).mesh, clips: [] })).character;

function verticesOf({ mesh }: Character, part: RegExp, where: (point: vec3.Vec3) => boolean = () => true) {
  const found = mesh.parts
    .filter(({ name }) => part.test(name))
    .flatMap(({ firstVertex, vertexCount }) => range(vertexCount).map((at) => firstVertex + at))
    .filter((vertex) => where(vec3.read(mesh.positions, vertex)));
  expect(found.length, `${part} of ${mesh.parts.map(({ name }) => name)}`).toBeGreaterThan(10);
  return found;
}

/** For each vertex, its weight on the bones whose names match. */
function weightsOn({ rig: { skin, skeleton } }: Character, bones: RegExp, vertices: number[]) {
  return vertices.map((vertex) =>
    sum(
      range(4).map((slot) =>
        bones.test(skeleton.names[skin.joints[4 * vertex + slot]]) ? skin.weights[4 * vertex + slot] : 0,
      ),
    ),
  );
}

describe('a dressed body with its arms down', () => {
  let character: Character;
  beforeAll(async () => {
    character = await rigged({
      armAngle: 90,
      headwear: 'helmet',
      extras: ['belt', 'boots', 'breastplate'],
      damage: ['unwelded'],
    });
  });

  it('has weights that sum to one, the same on every copy of a vertex', () => {
    const { mesh, rig } = character;
    const all = range(mesh.positions.length / 3);
    expect(weightsOn(character, /./, all).filter((total) => Math.abs(total - 1) > 1e-5)).toEqual([]);
    const { weldedOf, positions } = weld(mesh);
    expect(positions.length).toBeLessThan(mesh.positions.length);
    const rowOf = (vertex: number) =>
      `${rig.skin.joints.subarray(4 * vertex, 4 * vertex + 4)} ${rig.skin.weights.subarray(4 * vertex, 4 * vertex + 4)}`;
    const rows = new Map(all.map((vertex) => [weldedOf[vertex], rowOf(vertex)]));
    expect(all.filter((vertex) => rows.get(weldedOf[vertex]) !== rowOf(vertex))).toEqual([]);
  });

  it('keeps hands and thighs apart', () => {
    expect(Math.max(...weightsOn(character, /Leg|Hips/, verticesOf(character, /hand/i)))).toBe(0);
    const wrist = jointNamed(character.rig.skeleton, 'LeftHand');
    const thighs = verticesOf(character, /body/i, ([, y]) => y < wrist[1] - 0.05);
    expect(Math.max(...weightsOn(character, /Arm|Hand/, thighs))).toBe(0);
  });

  it('carries helmet and eyes on the head alone', () => {
    expect(Math.min(...weightsOn(character, /Head/, verticesOf(character, /helmet|eye/i)))).toBeCloseTo(1, 5);
  });

  it('keeps the shins out of the soles', () => {
    const soles = verticesOf(character, /boot/i, ([, y]) => y < 0.02);
    expect(Math.min(...weightsOn(character, /Foot|Toe/, soles))).toBeGreaterThan(0.99);
  });
});

describe('a robed body with a cape and a staff', () => {
  let character: Character;
  beforeAll(async () => {
    character = await rigged({ garment: 'robe', extras: ['cape', 'staff'] });
  });

  it('holds the staff rigidly', () => {
    expect(Math.min(...weightsOn(character, /RightHand$/, verticesOf(character, /staff/i)))).toBeCloseTo(1, 5);
  });

  it('gives the feet none of the hem, and the forearms none of the cape', () => {
    expect(mean(weightsOn(character, /Foot|Toe/, verticesOf(character, /robe/i)))).toBeLessThan(0.01);
    expect(Math.max(...weightsOn(character, /ForeArm|Hand/, verticesOf(character, /cape/i)))).toBe(0);
  });

  it('hangs the back of the robe partly from the pelvis', () => {
    const knee = jointNamed(character.rig.skeleton, 'LeftLeg');
    const back = verticesOf(character, /robe/i, ([, y, z]) => y < knee[1] && z < -0.08);
    expect(mean(weightsOn(character, /Hips/, back))).toBeGreaterThan(0.1);
  });
});

it('keeps the girth of a forearm whose wrist is turned over', async () => {
  const character = await rigged({ armAngle: 0, elbowBend: 0 });
  const { mesh, rig, body } = character;
  const poser = new Poser(rig.skeleton, body);
  const [elbow, wrist] = ['LeftForeArm', 'LeftHand'].map((name) => jointNamed(rig.skeleton, name));
  const forearm = verticesOf(character, /body/i, ([x]) => x > elbow[0] && x < wrist[0]);
  const radii = (turn: number) => {
    const arm = { target: wrist, pole: [0, 0, -1] as const, roll: poser.arms.left.roll + turn };
    const placed = poser.place({ arms: { left: arm } });
    const [from, to] = [placed.positionOf(body.limbs[0].lower), placed.positionOf(body.limbs[0].end)];
    const { positions } = new Skinner(mesh, rig.skin, rig.skeleton).deform(placed.toPose());
    return forearm.map((vertex) =>
      vec3.length(vec3.reject(vec3.sub(vec3.read(positions, vertex), from), vec3.direction(from, to))),
    );
  };
  const [still, turned] = [radii(0), radii(120 * DEGREE)];
  // One bone for the whole forearm would keep a half.
  expect(Math.min(...turned.map((radius, at) => radius / still[at]))).toBeGreaterThan(0.8);
});

it.each([
  [[1.8, 1.8], true],
  [[1.95, 1.95], false],
  [[1, 2.4], false],
])('weighs a rival scoring %j against 2 and 2', (rival, wins) => {
  const scores = (values: number[]) => values.map((distorted) => ({ name: '', distorted }));
  expect(isBetter(scores(rival), scores([2, 2]))).toBe(wins);
});

it("rebinds a failed skin to the file's own skeleton", () => {
  const artist = boxCharacter({ details: false });
  const failed = {
    ...artist.rig,
    skin: { ...artist.rig.skin, joints: artist.rig.skin.joints.map(() => 1) },
    skinJoints: artist.rig.skinJoints.slice(1),
  };
  const { asset } = skinAsset({ ...artist, rig: failed });
  expect([asset.mesh, asset.rig?.skeleton]).toEqual([artist.mesh, artist.rig.skeleton]);
  const sure = range(artist.mesh.positions.length / 3).filter((vertex) => artist.rig.skin.weights[4 * vertex] === 1);
  const agreeing = sure.filter(
    (vertex) => asset.rig && ownerOf(asset.rig.skin, vertex) === ownerOf(artist.rig.skin, vertex),
  );
  expect(agreeing.length / sure.length).toBeGreaterThan(0.8);
});
