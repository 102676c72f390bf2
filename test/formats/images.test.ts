import { expect, it } from 'vitest';
import { meshOf, pixelsOf, read } from '../support/read-fixture.js';

const OBJ = 'mtllib a.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n';
const beside = (image: Uint8Array) => ({ 'a.mtl': 'newmtl a\nmap_Kd skin.img', 'skin.img': image });
const words = (...values: number[]) => [...new Uint8Array(Int32Array.from(values).buffer)];

/** Two pixels by two. */
function tga(type: number, depth: number, data: number[], descriptor = 0, palette: number[] = []) {
  const map = palette.length > 0 ? [1, type, 0, 0, palette.length / 3, 0, 24] : [0, type, 0, 0, 0, 0, 0];
  return Uint8Array.of(1, ...map, 0, 0, 0, 0, 2, 0, 2, 0, depth, descriptor, 0x2a, ...palette, ...data);
}

function bmp(depth: number, data: number[], { compression = 0, height = 2, table = [] as number[] } = {}) {
  const info = words(40, 2, height, 1 | (depth << 16), compression, 0, 0, 0, 0, 0);
  return Uint8Array.of(0x42, 0x4d, ...words(0, 0, 54 + table.length), ...info, ...table, ...data);
}

// Every image shows red and green above, and blue twice below. Files store blue first, and the bottom row first.
const [R, G, B] = [
  [0, 0, 255],
  [0, 255, 0],
  [255, 0, 0],
];
const EXPECTED = [255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 0, 0, 255, 255];
const table = [R, G, B].flatMap((color) => [...color, 0]);

it.each([
  ['a 24-bit TGA', tga(2, 24, [B, B, R, G].flat())],
  ['a TGA stored from the top right', tga(2, 24, [G, R, B, B].flat(), 0x30)],
  ['a 32-bit TGA with unused alpha', tga(2, 32, [B, 0, B, 0, R, 0, G, 0].flat())],
  ['a 16-bit TGA', tga(2, 16, [31, 0, 31, 0, 0, 0x7c, 0xe0, 3])],
  ['a run-length TGA', tga(10, 24, [0x81, B, 1, R, G].flat())],
  ['a colour-mapped TGA', tga(1, 8, [2, 2, 0, 1], 0, [R, G, B].flat())],
  ['a 24-bit BMP', bmp(24, [B, B, 0, 0, R, G, 0, 0].flat())],
  ['a top-down 32-bit BMP', bmp(32, [R, 0, G, 0, B, 0, B, 0].flat(), { height: -2 })],
  ['a 4-bit BMP', bmp(4, [0x22, 0, 0, 0, 0x01, 0, 0, 0], { table })],
  ['a run-length BMP', bmp(8, [2, 2, 0, 0, 1, 0, 1, 1, 0, 1], { table, compression: 1 })],
  [
    'a BMP with bit fields',
    bmp(16, [31, 0, 31, 0, 0, 0xf8, 0xe0, 7], { table: words(0xf800, 0x7e0, 31), compression: 3 }),
  ],
])('turns %s into a PNG', async (_, image) => {
  const mesh = await meshOf(OBJ, beside(image));
  expect(mesh.images[0].mimeType).toBe('image/png');
  expect(await pixelsOf(mesh)).toEqual(EXPECTED);
});

it('keeps the alpha of a grey TGA', async () => {
  const pixels = await pixelsOf(await meshOf(OBJ, beside(tga(3, 16, [1, 2, 3, 4, 5, 6, 7, 8], 0x20))));
  expect(pixels.slice(0, 8)).toEqual([1, 1, 1, 2, 3, 3, 3, 4]);
});

it.each([
  ['is cut short', tga(10, 24, [0x81, ...B])],
  ['is cut short', bmp(24, B)],
  ['claims to be 2 by 99999 pixels', bmp(24, [], { height: 99999 })],
  ['is a kind of BMP that is not read', bmp(24, [], { compression: 4 })],
])('goes without an image that %s', async (cause, image) => {
  const { asset, warnings } = await read(OBJ, beside(image));
  expect(asset.mesh.images).toEqual([]);
  expect(warnings).toEqual([expect.stringContaining(`"skin.img" ${cause}`)]);
});
