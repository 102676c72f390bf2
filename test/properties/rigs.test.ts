// Each run rigs one generated body twice: as it is made, and saved some other way.
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { writeGlb } from '../../src/formats/gltf/write.js';
import { randomBodyOptions, sampleBody } from '../../src/generate/sample-body.js';
import { CREATURE_KINDS, type CreatureKind, sampleCreature } from '../../src/generate/sample-creature.js';
import { boundsOf, extentOf } from '../../src/math/bounds.js';
import * as mat4 from '../../src/math/mat4.js';
import * as quat from '../../src/math/quat.js';
import { DEGREE, mean, range, sum } from '../../src/math/scalar.js';
import * as vec3 from '../../src/math/vec3.js';
import { assembleMesh } from '../../src/model/assemble.js';
import type { Character } from '../../src/model/character.js';
import { type Mesh, pickValues, type Surface, vertexCount } from '../../src/model/mesh.js';
import { restFrames } from '../../src/model/placement.js';
import { weightsOf } from '../../src/model/skin.js';
import { movedSurface } from '../../src/model/transform.js';
import { type Rigged, rigAsset } from '../../src/pipeline/rig.js';
import { validateGlb } from '../support/validate.js';
import { holds } from './holds.js';
import { between, fields, vector } from './values.js';

/**
 * Joints as a share of the longest side; and the share of a vertex's weight that changes bone, on average. Nearly always
 * all are under a thousandth. They allow for the file's own rounding, which now and then carries a face into the next cell.
 */
const TOLERANCE = { worstJoint: 0.02, meanJoint: 0.005, meanWeight: 0.03 };
const LIGHT_DETAIL = 0.4;

const [Y_UP, Z_UP] = [quat.IDENTITY, quat.fromAxisAngle(vec3.X, 90 * DEGREE)];
const OTHER_UPS = [
  ...[180, 270].map((degrees) => quat.fromAxisAngle(vec3.X, degrees * DEGREE)),
  ...[90, 270].map((degrees) => quat.fromAxisAngle(vec3.Z, degrees * DEGREE)),
];
const quarterTurns = fc.constantFrom(0, 90, 180, 270);

/** From a millimetre to kilometres across, up to 30 of its sizes from the origin, and perhaps listed backwards. */
const saving = (tilts: quat.Quat[], yaw: fc.Arbitrary<number>) =>
  fields({ tilt: fc.constantFrom(...tilts), yaw, power: between(-3, 4), shift: vector(30), isBackwards: fc.boolean() });

const sizeOf = ({ positions }: Surface) => Math.max(...extentOf(boundsOf(positions)));

function backwards({ positions, indices }: Surface): Surface {
  const count = vertexCount({ positions });
  return {
    positions: pickValues(positions, range(count).reverse()),
    indices: indices.map((_, at) => count - 1 - indices[indices.length - 3 - at + 2 * (at % 3)]),
  };
}

async function expectSound(character: Character) {
  const { skin, skinJoints } = character.rig;
  const isSound = (vertex: number) => {
    const own = weightsOf(skin, vertex);
    return Math.abs(sum(own.values()) - 1) < 1e-5 && [...own.keys()].every((bone) => skinJoints.includes(bone));
  };
  expect(skin.weights.every((weight) => weight >= 0)).toBe(true);
  expect(range(vertexCount(character.mesh)).filter((vertex) => !isSound(vertex))).toEqual([]);
  expect(await validateGlb(await writeGlb(character))).toEqual({ errors: [], warnings: [] });
}

/** Where they lie in the mesh as it was made. */
function jointsOf({ character, toModel }: Rigged, toFile = mat4.IDENTITY) {
  const back = mat4.invert(mat4.multiply(toModel, toFile));
  return restFrames(character.rig.skeleton).joints.map((joint) => mat4.transformPoint(back, joint));
}

function weightMoved(one: Map<number, number>, other: Map<number, number>) {
  return 1 - sum(Array.from(one, ([bone, weight]) => Math.min(weight, other.get(bone) ?? 0)));
}

async function expectSameRig(mesh: Mesh, { tilt, yaw, power, shift, isBackwards }, options = {}) {
  const [size, scale, count] = [sizeOf(mesh), 10 ** power, vertexCount(mesh)];
  const turn = quat.multiply(tilt, quat.fromAxisAngle(vec3.Y, yaw * DEGREE));
  const toFile = mat4.compose(vec3.scale(shift, scale * size), turn, [scale, scale, scale]);
  const saved = assembleMesh([{ name: 'saved', ...movedSurface(isBackwards ? backwards(mesh) : mesh, toFile) }]);
  const plain = await rigAsset({ mesh, clips: [] }, { repair: 'never', ...options });
  const moved = await rigAsset({ mesh: saved, clips: [] }, { repair: 'never', ...options });
  await expectSound(moved.character);

  const [one, other] = [plain.character.rig, moved.character.rig];
  expect(moved.character.body.plan).toBe(plain.character.body.plan);
  expect(other.skeleton.names).toEqual(one.skeleton.names);
  const found = jointsOf(moved, toFile);
  const gaps = jointsOf(plain).map((joint, bone) => vec3.distance(joint, found[bone]) / size);
  const changes = range(count).map((vertex) =>
    weightMoved(weightsOf(one.skin, vertex), weightsOf(other.skin, isBackwards ? count - 1 - vertex : vertex)),
  );
  expect(Math.max(...gaps)).toBeLessThan(TOLERANCE.worstJoint);
  expect(mean(gaps)).toBeLessThan(TOLERANCE.meanJoint);
  expect(mean(changes)).toBeLessThan(TOLERANCE.meanWeight);
}

const seed = fc.nat(10_000);
const kinds = Object.keys(CREATURE_KINDS) as CreatureKind[];
const kindsWhere = (passes: (kind: CreatureKind) => boolean) => fc.constantFrom(...kinds.filter(passes));
const anyHeading = fc.oneof(quarterTurns, between(0, 360));

// On its side or its head, a person's shape is also a plain fish's or bird's, so there it is said to be a person.
it('a person has a sound rig, and the same at any place and size, with any axis up', () => {
  const ways = fc.oneof(
    { arbitrary: fc.tuple(saving([Y_UP, Z_UP], anyHeading), fc.constant({})), weight: 2 },
    fc.tuple(saving(OTHER_UPS, quarterTurns), fc.constant({ body: 'humanoid' })),
  );
  return holds(1, fc.noBias(fc.tuple(seed, ways)), ([own, [saved, options]]) =>
    expectSameRig(sampleBody({ ...randomBodyOptions(own), detail: LIGHT_DETAIL }).mesh, saved, options),
  );
});

// A fish on its side is a whale. A coiled or a round body has no mirror plane to turn by, and a prop is never turned.
it('a creature has a sound rig, and the same at any place and size, and any way that it can be told to stand', () => {
  const isStraight = (kind: CreatureKind) => ['fish', 'whale', 'snake'].includes(kind);
  const hasLegs = (kind: CreatureKind) => CREATURE_KINDS[kind].legs > 0;
  const ways = fc.oneof(
    { arbitrary: fc.tuple(kindsWhere(hasLegs), saving([Y_UP, Z_UP], anyHeading)), weight: 3 },
    fc.tuple(kindsWhere(isStraight), saving([Y_UP], anyHeading)),
    fc.tuple(
      kindsWhere((kind) => !hasLegs(kind) && !isStraight(kind)),
      saving([Y_UP], fc.constant(0)),
    ),
  );
  return holds(1, fc.noBias(fc.tuple(seed, ways)), ([own, [kind, saved]]) =>
    expectSameRig(sampleCreature(kind, own).mesh, saved),
  );
});
