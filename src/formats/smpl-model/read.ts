// A user's own SMPL model file, an .npz or a .pkl, as a rigged asset.
import { range } from '../../math/scalar.js';
import { assembleMesh } from '../../model/assemble.js';
import type { Asset } from '../../model/character.js';
import { InputError, isInputError } from '../../model/errors.js';
import { createMaterial } from '../../model/material.js';
import type { Morph } from '../../model/mesh.js';
import { emptySkin, MAX_INFLUENCES, normalizeWeights, offerInfluence, type Skin } from '../../model/skin.js';
import { POSE_MORPHS, regressed, SHAPE_MORPHS } from '../../model/smpl.js';
import { SMPL_JOINTS, smplRoles, smplSkeleton } from '../../model/smpl-joints.js';
import { hasMagic } from '../bytes.js';
import type { ReadContext, Warn } from '../format.js';
import type { NumberArray } from '../motion/npy.js';
import { listEntries } from '../zip/archive.js';
import { archivedArrays, type Lookup, pickledArrays } from './arrays.js';
import { isPickle } from './layout.js';

const JOINTS = SMPL_JOINTS.length;
/** The models that are saved in the same layout, by their joints. */
const RELATIVES: Record<number, string> = {
  5: 'FLAME',
  16: 'MANO',
  33: 'SMAL',
  52: 'SMPL-H',
  55: 'SMPL-X',
  75: 'SUPR',
};
/** STAR has SMPL's joints, and drives its pose directions by quaternions. */
const STAR_POSE_DIRECTIONS = 93;
/** An array of which any one marks an .npz as a model, and not as motion. */
const MODEL_FILES = ['v_template.npy', 'kintree_table.npy', 'shapedirs.npy', 'posedirs.npy'];
/** A weight that is dropped matters above this. */
const LEAST_WEIGHT = 1e-6;
const CLAY = createMaterial({ name: 'clay', baseColor: [0.62, 0.52, 0.45, 1], roughness: 0.65 });
const GIVE_SMPL = 'give a model file of SMPL itself, such as SMPL_NEUTRAL.pkl';

/** Whether a file is to be read as an SMPL model: any pickle, or an .npz with a model's arrays. */
export function isSmplModel(bytes: Uint8Array): boolean {
  if (!hasMagic(bytes, 'PK')) return isPickle(bytes);
  try {
    return listEntries(bytes).some(({ path }) => MODEL_FILES.includes(path));
  } catch (error) {
    if (isInputError(error)) return false;
    throw error;
  }
}

type Named = NumberArray & { name: string };

function needed(lookup: Lookup, name: string, otherName?: string): Named {
  const array = lookup(name) ?? (otherName === undefined ? undefined : lookup(otherName));
  if (!array) throw new InputError(`it is not an SMPL model: it has no "${name}"; ${GIVE_SMPL}`);
  for (let at = 0; at < array.values.length; at++)
    if (!Number.isFinite(array.values[at]))
      throw new InputError(`its "${name}" has a value that is not a number; ${GIVE_SMPL}`);
  return { ...array, name };
}

function misshapen({ name, shape }: Named, expected: string): InputError {
  return new InputError(
    `its "${name}" is ${shape.join(' × ') || 'one number'}, and should be ${expected}; ${GIVE_SMPL}`,
  );
}

function triples(array: Named): Float64Array {
  if (array.shape.length !== 2 || array.shape[1] !== 3 || array.shape[0] === 0) throw misshapen(array, 'rows of 3');
  return array.values;
}

/** The first row is each joint's parent. The root's is -1, which as an unsigned number is 4294967295. */
function checkJoints(table: Named): void {
  const count = table.shape.at(-1) ?? 0;
  if (count !== JOINTS) {
    const kind = RELATIVES[count] ?? 'a model';
    throw new InputError(`it is ${kind}, with ${count} joints, and only SMPL's ${JOINTS} are read; ${GIVE_SMPL}`);
  }
  if (SMPL_JOINTS.some(({ parent }, joint) => joint > 0 && table.values[joint] !== parent))
    throw new InputError(`its joints do not hang as SMPL's do; ${GIVE_SMPL}`);
}

/**
 * The lists of `length` values that an array holds, up to `most` of them. SMPL's own files interleave most of theirs,
 * and converters often turn them round.
 */
function listsOf(array: Named, length: number, most: number): Float32Array[] {
  const { shape, values } = array;
  const count = values.length / length;
  const isInterleaved = shape.at(-1) === count;
  if (!isInterleaved && shape[0] !== count) throw misshapen(array, `a multiple of the mesh's ${length} values`);
  const [listStep, valueStep] = isInterleaved ? [1, count] : [length, 1];
  return range(Math.min(count, most)).map((list) => {
    const picked = new Float32Array(length);
    for (let at = 0; at < length; at++) picked[at] = values[list * listStep + at * valueStep];
    return picked;
  });
}

function byJoint(array: Named, vertices: number): Float32Array[] {
  if (array.values.length !== JOINTS * vertices) throw misshapen(array, `${JOINTS} joints by ${vertices} vertices`);
  return listsOf(array, vertices, JOINTS);
}

function skinOf(weights: readonly Float32Array[], warn: Warn): Skin {
  const skin = emptySkin(weights[0].length);
  let crowded = 0;
  for (const vertex of weights[0].keys()) {
    for (const [joint, own] of weights.entries()) offerInfluence(skin, vertex, joint, own[vertex]);
    if (weights.filter((own) => own[vertex] > LEAST_WEIGHT).length > MAX_INFLUENCES) crowded++;
  }
  const unweighted = normalizeWeights(skin);
  if (unweighted) throw new InputError(`${unweighted} of its vertices have no weight; ${GIVE_SMPL}`);
  if (crowded) warn(`${crowded} of its vertices follow more than ${MAX_INFLUENCES} joints, and keep only the heaviest`);
  return skin;
}

function morphsOf(lookup: Lookup, length: number): Morph[] {
  const [shapes, poses] = [needed(lookup, 'shapedirs'), needed(lookup, 'posedirs')];
  if (poses.values.length === STAR_POSE_DIRECTIONS * length)
    throw new InputError(`it is STAR, whose pose blend shapes are not read; ${GIVE_SMPL}`);
  if (poses.values.length !== POSE_MORPHS.length * length)
    throw misshapen(poses, `${length / 3} × 3 × ${POSE_MORPHS.length}`);
  const named = (array: Named, names: readonly string[]): Morph[] =>
    listsOf(array, length, names.length).map((positions, at) => ({ name: names[at], weight: 0, positions }));
  return [...named(shapes, SHAPE_MORPHS), ...named(poses, POSE_MORPHS)];
}

/** The mean body, where the file has it: in metres with Y up, and the origin in its chest. */
export async function readSmplModel(bytes: Uint8Array, { warn }: ReadContext): Promise<Asset> {
  const lookup = isPickle(bytes) ? pickledArrays(bytes) : archivedArrays(listEntries(bytes));
  checkJoints(needed(lookup, 'kintree_table'));
  const positions = new Float32Array(triples(needed(lookup, 'v_template')));
  const indices = new Uint32Array(triples(needed(lookup, 'f', 'faces')));
  const vertices = positions.length / 3;
  const regressor = byJoint(needed(lookup, 'J_regressor'), vertices);
  const skin = skinOf(byJoint(needed(lookup, 'weights'), vertices), warn);
  const morphs = morphsOf(lookup, positions.length);
  return {
    mesh: assembleMesh([{ name: 'body', positions, indices, morphs, material: 0 }], [CLAY]),
    rig: {
      skeleton: smplSkeleton(regressed(regressor, positions)),
      skin,
      skinJoints: range(JOINTS),
      boneRoles: smplRoles(),
      smpl: { betas: [], regressor },
    },
    clips: [],
  };
}
