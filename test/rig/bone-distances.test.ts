import { expect, it } from 'vitest';
import { BoneDistances } from '../../src/rig/weights/bone-distances.js';

const [NX, SIDE, ROD_END] = [60, 7, 20];
const cellAt = (x: number) => x + NX * (3 + SIDE * 3);
const boneAt = (x: number) => ({ head: [x, 3, 3], tails: [[x + 1, 3, 3]] });

/** A rod of cells a metre wide along X, and one cell that floats far beyond its end. */
function distancesTo(wanted: number[]) {
  const filled = new Uint8Array(NX * SIDE * SIDE).fill(1, cellAt(2), cellAt(ROD_END + 1));
  filled[cellAt(50)] = 1;
  const bones = [boneAt(4), boneAt(14)];
  const solid = { nx: NX, ny: SIDE, nz: SIDE, cell: 1, origin: [0, 0, 0], filled };
  const distances = new BoneDistances(solid, bones, Uint32Array.from(wanted, cellAt), 5);
  return bones.map((bone) => {
    const found = distances.from(bone);
    return wanted.map((x) => distances.metres(found[cellAt(x)]));
  });
}

it('measures from each bone that is within the margin of the nearest', () => {
  expect(distancesTo([8, ROD_END])).toEqual([
    [3, Infinity],
    [6, 5],
  ]);
});

it('reaches a piece that floats beyond its first search, and gives the rest the same', () => {
  const throughAir = 5 + 29 * 30 + 1;
  expect(distancesTo([8, ROD_END, 50])).toEqual([
    [3, Infinity, Infinity],
    [6, 5, throughAir],
  ]);
});
