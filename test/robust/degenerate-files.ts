// Files that parse well, and hold next to nothing or something absurd.
import { type Document, WebIO } from '@gltf-transform/core';
import { writeGlb } from '../../src/formats/gltf/write.js';
import * as mat4 from '../../src/math/mat4.js';
import * as quat from '../../src/math/quat.js';
import { range } from '../../src/math/scalar.js';
import * as vec3 from '../../src/math/vec3.js';
import { assembleMesh } from '../../src/model/assemble.js';
import type { Asset } from '../../src/model/character.js';
import type { Clip, Track } from '../../src/model/clip.js';
import type { Surface } from '../../src/model/mesh.js';
import { skeletonFromBones } from '../../src/model/skeleton.js';
import { emptySkin } from '../../src/model/skin.js';
import { movedSurface, transformAsset } from '../../src/model/transform.js';
import { boxCharacter } from '../support/box-character.js';
import { bvhText } from '../support/captures.js';

export type Files = Record<string, () => Promise<Uint8Array> | Uint8Array>;

const PERSON = boxCharacter({ details: false });
const BODY: Surface = { positions: PERSON.mesh.positions, indices: PERSON.mesh.indices };
const boneNamed = (name: string) => PERSON.rig.skeleton.names.indexOf(name);

function surface(positions: number[], indices = range(positions.length / 3)): Surface {
  return { positions: Float32Array.from(positions), indices: Uint32Array.from(indices) };
}

function joined(first: Surface, second: Surface): Surface {
  const more = Array.from(second.indices, (vertex) => vertex + first.positions.length / 3);
  return surface([...first.positions, ...second.positions], [...first.indices, ...more]);
}

const withFaces = (indices: number[]) => surface([...BODY.positions], [...BODY.indices, ...indices]);
const scaled = (shape: Surface, scale: vec3.Vec3) => movedSurface(shape, mat4.compose(vec3.ZERO, undefined, scale));
const shifted = (shape: Surface, shift: vec3.Vec3) => movedSurface(shape, mat4.compose(shift));
const spiked = (reach: number) =>
  surface([...BODY.positions, reach, reach, 0], [...BODY.indices, 0, 1, BODY.positions.length / 3]);

const CUBE = surface(
  range(8).flatMap((corner) => [corner & 1, (corner >> 1) & 1, corner >> 2]),
  [0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4, 2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5],
);

const SURFACES: Record<string, () => Surface> = {
  'one triangle': () => surface([0, 0, 0, 1, 0, 0, 0, 1, 0.5]),
  'a cube': () => CUBE,
  'a plane across X': () => scaled(CUBE, [0, 2, 1]),
  'a plane across Y': () => scaled(CUBE, [2, 0, 1]),
  'a plane across Z': () => scaled(CUBE, [1, 2, 0]),
  'a line along X': () => scaled(CUBE, [2, 0, 0]),
  'a slanting line': () => surface([0, 0, 0, 1, 1, 1, 2, 2, 2]),
  'one point': () => shifted(scaled(CUBE, [0, 0, 0]), [1, 2, 3]),
  'a needle': () => scaled(CUBE, [1e-6, 2, 1e-6]),
  'a cut-out person': () => scaled(BODY, [1, 1, 0]),
  'a paper-thin person': () => scaled(BODY, [1, 1, 1e-4]),
  'a person with faces of no area': () => withFaces(range(60).flatMap((at) => [at, at, at % 2 ? at : at + 50])),
  'a person with one face 6,000 times': () => withFaces(range(6000).flatMap(() => [0, 1, 2])),
  'a person with a vertex 1e6 away': () => spiked(1e6),
  'a person with a vertex 1e30 away': () => spiked(1e30),
  'a person with an unused vertex 1e30 away': () => surface([...BODY.positions, 1e30, 0, 0], [...BODY.indices]),
  'a person with a faceless speck 1e6 away': () => joined(BODY, surface([1e6, 0, 0], [0, 0, 0])),
  'a person 1e-20 tall': () => scaled(BODY, [1e-20, 1e-20, 1e-20]),
  'a person 1e20 tall': () => scaled(BODY, [1e20, 1e20, 1e20]),
  'a person 1e38 tall': () => scaled(BODY, [1e38, 1e38, 1e38]),
  'a person 1e7 from the origin': () => shifted(BODY, [1e7, 1e7, 1e7]),
  'two people far apart': () => joined(BODY, shifted(BODY, [1000, 0, 0])),
  'two people in one place': () => joined(BODY, BODY),
  'a line of 6,000 faces': () => surface(range(18_000).flatMap((at) => [at / 9000, 0, 0])),
};

const meshOf = (shape: Surface) => assembleMesh([{ name: 'shape', ...shape }]);

/** With no rig. */
export const MESHES: Files = Object.fromEntries(
  Object.entries(SURFACES).map(([name, make]) => [name, () => writeGlb({ mesh: meshOf(make()), clips: [] })]),
);

function track(name: string, path: Track['path'], times: number[], values: readonly number[]): Track {
  const keys = { times: Float32Array.from(times), values: Float32Array.from(values) };
  return { bone: boneNamed(name), path, ...keys, interpolation: 'linear' };
}

function clipOf(...tracks: Track[]): Clip {
  const duration = Math.max(...tracks.flatMap(({ times }) => [...times]));
  return { name: 'walk', duration, loop: false, tracks, morphTracks: [] };
}

const RAISED = quat.fromAxisAngle(vec3.X, 0.5);
const swing = (...times: number[]) =>
  track(
    'left thigh',
    'rotation',
    times,
    times.flatMap((_, key) => (key % 2 ? quat.IDENTITY : RAISED)),
  );
const SWING = clipOf(swing(0, 0.1));
const playing = (...tracks: Track[]) => writeGlb({ ...PERSON, clips: [clipOf(...tracks)] });

/** Our writer mends or refuses much of this, so it is done to the file. */
async function altered(change: (root: ReturnType<Document['getRoot']>) => void) {
  const document = await new WebIO().readBinary(await writeGlb({ ...PERSON, clips: [SWING] }));
  change(document.getRoot());
  return new WebIO().writeBinary(document);
}

const withNode = (name: string, change) =>
  altered((root) => change(root.listNodes().find((node) => node.getName() === name)));

function withRest(change: (rest: Asset['rig']['skeleton']['rest']) => void) {
  const { rig } = boxCharacter({ details: false });
  change(rig.skeleton.rest);
  return writeGlb({ ...PERSON, rig, clips: [SWING] });
}

/** Some bones in a row up a shape, each vertex on the nearest. */
function onChain(shape: Surface, count: number) {
  const bones = range(count).map((at) => ({
    name: `link ${at}`,
    parent: at - 1,
    world: mat4.compose([0, (1.7 * at) / count, 0]),
  }));
  const skin = emptySkin(shape.positions.length / 3);
  for (let vertex = 0; 3 * vertex < shape.positions.length; vertex++) {
    skin.joints[4 * vertex] = Math.min(count - 1, Math.max(0, (shape.positions[3 * vertex + 1] / 1.7) * count));
    skin.weights[4 * vertex] = 1;
  }
  const rig = { skeleton: skeletonFromBones(bones), skin, skinJoints: range(count) };
  return writeGlb({ mesh: meshOf(shape), rig, clips: [clipOf({ ...swing(0, 0.1), bone: 0 })] });
}

const riggedAs = (shape: Surface) => writeGlb({ mesh: meshOf(shape), rig: PERSON.rig, clips: [SWING] });
const riggedAt = (scale: number) =>
  writeGlb(transformAsset({ ...PERSON, clips: [SWING] }, mat4.compose(vec3.ZERO, undefined, [scale, scale, scale])));
const zeroOffsets = (...names: string[]) =>
  withRest(({ translations }) => {
    for (const name of names) vec3.write(translations, boneNamed(name), vec3.ZERO);
  });

export const SOUND_RIG = () => playing(swing(0, 0.1));

/** With a rig, and a clip named `walk`. */
export const RIGS: Files = {
  'one bone': () => onChain(BODY, 1),
  'a chain of 1,000 bones': () => onChain(BODY, 1000),
  'a rigged plane': () => onChain(SURFACES['a plane across Y'](), 2),
  'a rigged line': () => onChain(SURFACES['a line along X'](), 2),
  'a rigged point': () => riggedAs(scaled(BODY, [0, 0, 0])),
  'a rigged cut-out': () => riggedAs(scaled(BODY, [1, 1, 0])),
  'a rigged person with a vertex 1e30 away': () =>
    riggedAs({ ...BODY, positions: BODY.positions.map((value, at) => (at ? value : 1e30)) }),
  'a rig 1e-20 tall': () => riggedAt(1e-20),
  'a rig 1e20 tall': () => riggedAt(1e20),
  'every joint in one place': () => withRest(({ translations }) => translations.fill(0)),
  'a thigh of no length': () => zeroOffsets('left shin'),
  'a forearm of no length': () => zeroOffsets('left hand', 'right hand'),
  'a spine of no length': () => zeroOffsets('waist', 'chest'),
  'a skeleton far from its mesh': () => withRest(({ translations }) => vec3.write(translations, 0, [1e6, 0, 0])),
  'a hand 1e9 from its elbow': () => withNode('left hand', (node) => node.setTranslation([1e9, 0, 0])),
  'an unweighted joint 1e6 away': () =>
    withRest(({ translations }) => {
      vec3.write(translations, 0, [-1e6, 0, 0]);
      translations[3] += 1e6;
    }),
  'a root of scale 0': () => withNode('root', (node) => node.setScale([0, 0, 0])),
  'a root flattened in Z': () => withRest(({ scales }) => vec3.write(scales, 0, [1, 1, 0])),
  'a hand of scale 0': () => withRest(({ scales }) => vec3.write(scales, boneNamed('left hand'), vec3.ZERO)),
  'a head of scale 0': () => withRest(({ scales }) => vec3.write(scales, boneNamed('head'), vec3.ZERO)),
  'a root of scale -1': () => withNode('root', (node) => node.setScale([-1, -1, -1])),
  'a mirrored arm': () => withRest(({ scales }) => vec3.write(scales, boneNamed('left arm'), [-1, 1, 1])),
  'a bone with a zero quaternion': () => withNode('chest', (node) => node.setRotation([0, 0, 0, 0])),
  'bind matrices of zeros': () => altered((root) => root.listSkins()[0].getInverseBindMatrices().getArray().fill(0)),
  'one singular bind matrix': () =>
    altered((root) => root.listSkins()[0].getInverseBindMatrices().getArray().fill(0, 48, 52)),
  'weights of zero': () =>
    altered((root) => root.listMeshes()[0].listPrimitives()[0].getAttribute('WEIGHTS_0').getArray().fill(0)),
  'a clip of one key': () => playing(swing(0)),
  'a clip of one late key': () => playing(swing(0.2)),
  'a clip of equal times': () => playing(swing(0, 0, 0)),
  'a clip of a nanosecond': () => playing(swing(0, 1e-9)),
  'a clip of zero quaternions': () =>
    altered((root) => root.listAnimations()[0].listSamplers()[0].getOutput().getArray().fill(0)),
  'a clip that shrinks to nothing': () => playing(track('pelvis', 'scale', [0, 0.1], [1, 1, 1, 0, 0, 0])),
  'a clip that is nothing throughout': () => playing(track('root', 'scale', [0, 0.1], [0, 0, 0, 0, 0, 0])),
  'a clip that flies 1e30 away': () => playing(track('pelvis', 'translation', [0, 0.1], [0, 1, 0, 1e30, 1, 0])),
};

const bvh = (change: (text: string) => string) => () =>
  new TextEncoder().encode(change(bvhText(PERSON.rig.skeleton, SWING)));
const firstFrames = (count: number) =>
  bvh((text) => {
    const [head, body] = text.split(/Frames: \d+\n/);
    return `${head}Frames: ${count}\n${body.split('\n', count + 1).join('\n')}\n`;
  });
const inUnit = (unit: number) => () => new TextEncoder().encode(bvhText(PERSON.rig.skeleton, SWING, { unit }));

/** Every file of `RIGS` is one of motion too. */
export const MOTIONS: Files = {
  'a capture of no offsets': bvh((text) => text.replace(/OFFSET .*/g, 'OFFSET 0 0 0')),
  'a capture with no shins': bvh((text) => text.replace(/(foot\n\{\nOFFSET) .*/g, '$1 0 0 0')),
  'a capture with no width of hips': bvh((text) => text.replace(/(thigh\n\{\nOFFSET) \S+/g, '$1 0')),
  'a capture of one frame': firstFrames(1),
  'a capture of two frames': firstFrames(2),
  'a capture of no time': bvh((text) => text.replace(/Frame Time: .*/, 'Frame Time: 0')),
  'a capture of a picosecond': bvh((text) => text.replace(/Frame Time: .*/, 'Frame Time: 1e-12')),
  'a capture 1e-20 tall': inUnit(1e-20),
  'a capture 1e20 tall': inUnit(1e20),
};
