import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { unzipSync, zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { joinNpy } from '../../src/formats/motion/npy.js';
import { readAsset } from '../../src/formats/read.js';
import { pickledArrays } from '../../src/formats/smpl-model/arrays.js';
import { isSmplModel } from '../../src/formats/smpl-model/read.js';
import { isInputError } from '../../src/model/errors.js';
import { PYTHON_PICKLES } from '../support/python-pickles.js';
import { SMPL_PARENTS, smplArchive, smplArrays, smplPickle } from '../support/smpl-model.js';

const arrays = smplArrays({ sides: 3 });
const [npz, pkl] = [smplArchive(arrays), smplPickle(arrays)];
const read = (bytes: Uint8Array) => readAsset(bytes, { name: 'model' });
const bytesOf = (text: string) => new Uint8Array(Buffer.from(text, 'latin1'));
const withReturns = (bytes: Uint8Array) => bytesOf(Buffer.from(bytes).toString('latin1').replaceAll('\n', '\r\n'));
/** All of an asset's numbers, which compare far faster as bytes. */
const numbersOf = async (bytes: Uint8Array) => {
  const { mesh, rig } = (await read(bytes)).asset;
  const lists = [mesh.positions, mesh.indices, rig.skin.joints, rig.skin.weights, rig.skeleton.rest.translations];
  const all = [...lists, ...mesh.parts[0].morphs.map(({ positions }) => positions)];
  return Buffer.concat(all.map(({ buffer }) => Buffer.from(buffer))).toString('base64');
};

describe('an SMPL model file', () => {
  it('is a rigged body with 10 shapes and 207 pose blend shapes', async () => {
    const { asset, warnings } = await read(npz);
    const names = asset.mesh.parts[0].morphs.map(({ name }) => name);
    expect([names.length, names[0], names[9], names[10], names[216]]).toEqual([
      217,
      'shape0',
      'shape9',
      'pose0',
      'pose206',
    ]);
    expect([...asset.rig.skeleton.parents]).toEqual(SMPL_PARENTS);
    expect(warnings).toEqual([]);
  });

  it('is the same however it was saved', async () => {
    const text = smplPickle(arrays, 0);
    const { J_regressor } = arrays;
    // The pickle of its one field, with the dictionary round it cut off.
    const sparse = Buffer.from(smplPickle({ J_regressor }))
      .toString('latin1')
      .replace(/^.*?J_regressor(.*)s\.$/s, '$1.');
    const objects = joinNpy({ type: '|O', shape: [], isFortran: false }, bytesOf(sparse));
    const files = {
      pkl,
      text,
      'text with CRLF': withReturns(text),
      'binary with CRLF': withReturns(pkl),
      '300 shapes': smplArchive(smplArrays({ sides: 3, shapes: 300 })),
      'an object array': zipSync({ ...unzipSync(npz), 'J_regressor.npy': objects }, { level: 0 }),
    };
    const expected = await numbersOf(npz);
    for (const [name, bytes] of Object.entries(files)) {
      expect(isSmplModel(bytes), name).toBe(true);
      expect((await numbersOf(bytes)) === expected, name).toBe(true);
    }
  });

  it('is told from motion and from other files', () => {
    const others = [smplArchive({ poses: arrays.v_template }), npz.subarray(0, 99), bytesOf('v 0 0 0\n'), bytesOf('')];
    expect(others.map(isSmplModel)).toEqual([false, false, false, false]);
  });

  const joints = (count: number) => ({ shape: [2, count], values: new Uint32Array(2 * count) });
  const filled = (name: string, value: number) => ({ ...arrays[name], values: arrays[name].values.map(() => value) });
  it.each([
    [{ kintree_table: joints(52) }, /it is SMPL-H, with 52 joints/],
    [{ kintree_table: joints(55) }, /it is SMPL-X, with 55 joints/],
    [{ kintree_table: joints(24) }, /do not hang as SMPL's/],
    [{ posedirs: arrays.shapedirs }, /"posedirs" is \d+ × 3 × 10, and should be \d+ × 3 × 207/],
    [{ weights: arrays.v_template }, /"weights" is .* 24 joints/],
    [{ weights: filled('weights', 0) }, /have no weight/],
    [{ v_template: filled('v_template', Number.NaN) }, /"v_template" has a value that is not a number/],
    [{ f: filled('f', 99999) }, /uses vertex 99999/],
  ])('is refused with its cause: %#', async (changes, message) => {
    await expect(read(smplArchive({ ...arrays, ...changes }))).rejects.toThrow(message);
  });

  it('names an array that is missing, and warns of weights that are dropped', async () => {
    const { weights, ...others } = arrays;
    await expect(read(smplPickle(others))).rejects.toThrow(/it has no "weights"/);
    const { warnings } = await read(smplArchive({ ...arrays, weights: filled('weights', 1 / 24) }));
    expect(warnings).toEqual([expect.stringMatching(/more than 4 joints/)]);
  });
});

describe('a pickle', () => {
  it.each(Object.keys(PYTHON_PICKLES))('is read as %s wrote it', (writer) => {
    const lookup = pickledArrays(Buffer.from(PYTHON_PICKLES[writer], 'base64'));
    for (const name of ['plain', 'fortran', 'sparse', 'other'])
      expect(lookup(name), name).toEqual({ shape: [2, 3], values: Float64Array.of(0.1, 0, -2.5, 0, 92, 13) });
    expect(lookup('table').values).toEqual(Float64Array.of(4294967295, 10));
  });

  it('that names a function is refused, and nothing is run', async () => {
    const folder = mkdtempSync(join(tmpdir(), 'rigwright-pickle-'));
    const path = join(folder, 'made');
    for (const call of [
      `cos\nmkdir\n(V${path}\ntR.`,
      `\x80\x04\x8c\x02os\x8c\x05mkdir\x93V${path}\n\x85R.`,
      `(dp0\n(V${path}\nios\nmkdir\n.`,
    ])
      await expect(read(bytesOf(call))).rejects.toThrow(/asks to call "os.mkdir".*nothing in it was run/);
    expect(existsSync(path)).toBe(false);
    rmSync(folder, { recursive: true });
  });

  it.each([
    ['a length beyond its end', '\x80\x04\x8e\xff\xff\xff\xff\xff\0\0\0.', /damaged or cut short/],
    ['endless nesting', `\x80\x02N${'\x85'.repeat(1_000_001)}.`, /parts, and the limit is 1,000,000/],
    ['an array that holds itself', '\x80\x02}Vkintree_table\ncchumpy.ch\nCh\n)\x81q\0}Vx\nh\0sbs.', /is damaged/],
    [
      'a vast sparse matrix',
      '\x80\x02}Vkintree_table\ncscipy.sparse.csc\ncsc_matrix\n)\x81}V_shape\n(I999999\nI999999\ntsbs.',
      /is damaged/,
    ],
  ])('with %s is refused', async (_, text, message) => {
    await expect(read(bytesOf(text))).rejects.toThrow(message);
  });

  it('with any byte changed or cut off is read or refused, and never our own fault', () => {
    const faults = [];
    for (const writer of ['Python 2, protocol 2', 'Python 3, protocol 5']) {
      const whole = Buffer.from(PYTHON_PICKLES[writer], 'base64');
      for (const at of whole.keys()) {
        for (const bytes of [whole.subarray(0, at), whole.with(at, whole[at] ^ 1), whole.with(at, 0x4e)]) {
          try {
            ['plain', 'fortran', 'sparse', 'other'].forEach(pickledArrays(bytes));
          } catch (error) {
            if (!isInputError(error)) faults.push(`${writer}, byte ${at}: ${error}`);
          }
        }
      }
    }
    expect(faults).toEqual([]);
  });
});
