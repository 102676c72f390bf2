import { describe, expect, it } from 'vitest';
import { rounded } from '../support/gltf-fixture.js';
import { expectRefusal, facingAreas, meshOf, pixelsOf, png, RESAVES } from '../support/read-fixture.js';

const WRITERS = { uchar: ['setUint8', 1], int: ['setInt32', 4], float: ['setFloat32', 4], double: ['setFloat64', 8] };

/** Each element is its properties, as in a header, and its rows, in which a list is an array. */
function ply(
  format: string,
  elements: Record<string, [string[], (number | number[])[][]]>,
  comment = 'made in a test',
) {
  const lines = Object.entries(elements).flatMap(([name, [properties, rows]]) => [
    `element ${name} ${rows.length}`,
    ...properties.map((property) => `property ${property}`),
  ]);
  const header = `${['ply', `format ${format} 1.0`, `comment ${comment}`, ...lines, 'end_header'].join('\n')}\n`;
  const rows = Object.values(elements).flatMap(([properties, values]) =>
    values.map((row) =>
      row.flatMap((value, at) => {
        const [type, lengthType, itemType] = properties[at].split(' ');
        return Array.isArray(value)
          ? [[lengthType, value.length], ...value.map((item) => [itemType, item])]
          : [[type, value]];
      }),
    ),
  );
  if (format === 'ascii')
    return Buffer.from(header + rows.map((row) => `${row.map(([, value]) => value).join(' ')}\n`).join(''));
  const pack = ([type, value]) => {
    const [method, size] = WRITERS[type];
    const view = new DataView(new ArrayBuffer(size));
    view[method](0, value, format === 'binary_little_endian');
    return Buffer.from(view.buffer);
  };
  return Buffer.concat([Buffer.from(header), ...rows.flat().map(pack)]);
}

const XYZ = ['float x', 'float y', 'float z'];
const CORNERS = 'list uchar int vertex_indices';
const RGB = ['uchar red', 'uchar green', 'uchar blue'];
const POINTS = [
  [0, 0, 0],
  [2, 0, 0],
  [2, 2, 0],
  [0, 2, 0],
];
const plain = (format = 'ascii', face = [0, 1, 2, 3]) =>
  ply(format, { vertex: [XYZ, POINTS], face: [[CORNERS], [[face]]] });
const TEXT = plain().toString();

describe.each(['ascii', 'binary_little_endian', 'binary_big_endian'])('%s', (format) => {
  it('reads normals, colours, coordinates and quads among other elements and properties', async () => {
    const properties = ['double quality', ...XYZ, 'float nx', 'float ny', 'float nz', ...RGB, 'float s', 'float t'];
    const mesh = await meshOf(
      ply(format, {
        camera: [['list uchar float lens', 'int id'], [[[1, 2], 3]]],
        vertex: [properties, POINTS.map((point) => [0.1, ...point, 0, 3, 4, 255, 128, 0, point[0], 0.25])],
        face: [['uchar flags', CORNERS], [[10, [0, 1, 2, 3]]]],
        edge: [['int vertex1', 'int vertex2'], [[0, 1]]],
      }),
    );
    const [{ uvs, colors }] = mesh.parts;
    expect([[...mesh.positions], facingAreas(mesh)]).toEqual([POINTS.flat(), [2, 2]]);
    expect(rounded(mesh.normals.slice(0, 3))).toEqual([0, 0.6, 0.8]);
    expect(rounded(colors[0].slice(0, 4))).toEqual([1, 0.2159, 0, 1]);
    expect([...uvs[0].slice(0, 4)]).toEqual([0, 0.75, 2, 0.75]);
  });

  it("reads MeshLab's texture, with coordinates and colours on faces", async () => {
    const face = [[CORNERS, 'list uchar float texcoord', ...RGB], [[[0, 1, 2], [0, 0, 1, 0, 1, 1], 0, 255, 0]]];
    const bytes = ply(format, { vertex: [XYZ, POINTS], face }, 'TextureFile my skin.png');
    const mesh = await meshOf(bytes, { 'my skin.png': await png([9, 8, 7, 255]) });
    expect([...mesh.parts[0].uvs[0]]).toEqual([0, 1, 1, 1, 1, 0]);
    expect([...mesh.parts[0].colors[1].slice(0, 4)]).toEqual([0, 1, 0, 1]);
    expect(await pixelsOf(mesh)).toEqual([9, 8, 7, 255]);
  });

  it('refuses a file that is cut anywhere, and a face without its vertex', async () => {
    const whole = plain(format);
    for (let length = 4; length < whole.length - 1; length++)
      await expectRefusal(whole.subarray(0, length), 'cut short');
    await expectRefusal(plain(format, [0, 1, 4]), /(line 15|row 1 of "face"): a face uses vertex 4/);
  });
});

it.each([...RESAVES, ['a comment without its keyword', (text) => text.replace('comment ', '')]])(
  'gives the same mesh for text with %s',
  async (_, resave) => expect(await meshOf(resave(TEXT))).toEqual(await meshOf(TEXT)),
);

it.each([
  ['point cloud', ply('ascii', { vertex: [XYZ, POINTS] })],
  ['point cloud', ply('ascii', { vertex: [XYZ, POINTS], face: [[CORNERS], []] })],
  ['Gaussian splat', ply('ascii', { vertex: [['float f_dc_0'], [[1]]] })],
  ['line 5: a property has the unknown type "real"', TEXT.replace('float x', 'real x')],
  ['line 12: a row of "vertex" has too few', TEXT.replace('2 0 0', '2 0')],
  ['line 12: a row of "vertex" has more', TEXT.replace('2 0 0', '2 0 0 0')],
  ['line 16: it has more rows', `${TEXT}3 0 1 2\n`],
  ['no x, y and z', TEXT.replace('float x', 'float w')],
])('refuses a bad file: %s', (cause, content) => expectRefusal(content, cause));
