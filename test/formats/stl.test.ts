import { expect, it } from 'vitest';
import { rounded } from '../support/gltf-fixture.js';
import { expectRefusal, meshOf, RESAVES, read } from '../support/read-fixture.js';

const FACETS = [
  [0, 0, 0, 1, 0, 0, 0, 1, 0],
  [1, 0, 0, 1, 1, 0, 0, 1, -0],
];
const SQUARE = { positions: [0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0], indices: [0, 1, 2, 1, 3, 2] };
const shapeOf = ({ positions, indices }) => ({ positions: rounded(positions), indices: [...indices] });

function binary(header = '', colors = [0, 0], count = FACETS.length) {
  const bytes = Buffer.alloc(84 + 50 * FACETS.length);
  bytes.write(header, 'latin1');
  bytes.writeUInt32LE(count, 80);
  FACETS.forEach((corners, facet) => {
    bytes.set(new Uint8Array(Float32Array.from(corners).buffer), 96 + 50 * facet);
    bytes.writeUInt16LE(colors[facet], 132 + 50 * facet);
  });
  return bytes;
}

function text(name = 'carré', facets = FACETS) {
  const loop = (corners) => [0, 3, 6].map((at) => `  vertex ${corners.slice(at, at + 3).join(' ')}\n`).join('');
  const body = facets.map((corners) => `facet normal 0 0 0\n outer loop\n${loop(corners)} endloop\nendfacet\n`);
  return `solid ${name}\n${body.join('')}endsolid ${name}\n`;
}

it.each([
  ['binary', binary()],
  ['binary whose header starts with "solid"', binary('solid cube\nfacet normal')],
  ['binary whose header starts with a brace', binary('{"units": "mm"}')],
  ['binary with padding', Buffer.concat([binary('solid'), Buffer.alloc(120)])],
  ['text', text()],
  ['text in upper case', text().toUpperCase()],
  ['text on one line', text().replaceAll('\n', ' ')],
  ...RESAVES.map(([how, resave]) => [`text with ${how}`, resave(text())]),
])('reads %s, and joins its facets', async (_, content) => {
  const mesh = await meshOf(content);
  expect(shapeOf(mesh)).toEqual(SQUARE);
  expect([mesh.parts[0].colors, rounded(mesh.normals.slice(0, 3))]).toEqual([[], [0, 0, 1]]);
});

it('makes a part of each solid', async () => {
  const { parts } = await meshOf(text('left vertex', [FACETS[0]]) + text('right', [FACETS[1]]));
  expect(parts.map(({ name }) => name)).toEqual(['left vertex', 'right']);
});

it.each([
  ['VisCAM', binary('', [0x8000 | (31 << 10), 0]), [1, 1, 1, 1]],
  ['Magics', binary('COLOR=\0\xff\0\xff', [31, 0x8000]), [0, 1, 0, 1]],
])('reads the colours of %s', async (_, bytes, unpainted) => {
  const [colors] = (await meshOf(bytes)).parts[0].colors;
  expect(rounded([...colors.slice(0, 4), ...colors.slice(-4)])).toEqual([1, 0, 0, 1, ...unpainted]);
});

it('reads all the facets of a file whose count was never filled in', async () => {
  const { asset, warnings } = await read(binary('', [0, 0], 0));
  expect(shapeOf(asset.mesh)).toEqual(SQUARE);
  expect(warnings).toEqual([expect.stringContaining('counts 0 triangles, but it holds 2')]);
});

it.each([
  ['cut short: it has 1 of its 2 triangles', binary('solid').subarray(0, -1)],
  ['no triangles', Buffer.alloc(84)],
  ['no triangles', text('empty', [])],
  ['cut short at line 16: it has no "endsolid"', text().replace(/endsolid.*\n/, '')],
  ['cut short at line 4', text().slice(0, 56)],
  ['line 5: a vertex has "one"', text().replace('vertex 1', 'vertex one')],
  ['line 6: a facet has fewer than three', text().replace('  vertex 1 0 0\n', '')],
])('refuses a bad file: %s', (cause, content) => expectRefusal(content, cause));
