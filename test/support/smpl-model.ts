// SMPL's own files may not be passed on, so the tests use a made-up body that is saved in the same layout.
import { zipSync } from 'fflate';
import { joinNpy } from '../../src/formats/motion/npy.js';
import { blockCharacter } from '../../src/generate/block.js';
import { range } from '../../src/math/scalar.js';
import * as vec3 from '../../src/math/vec3.js';
import { jointPosition, worldMatrices } from '../../src/model/skeleton.js';

type Vec3 = vec3.Vec3;
export interface Stored {
  shape: number[];
  values: Float64Array | Uint32Array | Int32Array;
}
export type SmplArrays = Record<string, Stored>;

/** As SMPL's `kintree_table` has them. */
export const SMPL_PARENTS = [-1, 0, 0, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 9, 9, 12, 13, 14, 16, 17, 18, 19, 20, 21];
/** SMPL's origin is in its chest. */
const ORIGIN: Vec3 = [0, 1.2, 0];

/** A ring of vertices: its middle, its two radii, and the bones that share it. */
interface Ring {
  at: Vec3;
  radii: [number, number];
  bones: number[];
  /** The joint that lies in its middle. */
  joint?: number;
}

/** Tubes round the block character's bones, each with the two axes of its rings. */
function tubes(): { axes: [Vec3, Vec3]; rings: Ring[] }[] {
  const worlds = worldMatrices(blockCharacter().rig.skeleton);
  const on = (joint: number, wide: number, deep = wide): Ring => ({
    at: jointPosition(worlds, joint),
    radii: [wide, deep],
    bones: joint ? [SMPL_PARENTS[joint], joint] : [0],
    joint,
  });
  const past = (bone: number, offset: Vec3, wide: number, deep = wide): Ring => ({
    at: vec3.add(jointPosition(worlds, bone), offset),
    radii: [wide, deep],
    bones: [bone],
  });
  const belly = [past(0, [0, -0.1, 0], 0.12, 0.08), on(0, 0.16, 0.11), on(3, 0.14, 0.1), on(6, 0.14, 0.1)];
  const chest = [on(9, 0.15, 0.11), past(9, [0, 0.14, 0], 0.16, 0.09), on(12, 0.055), on(15, 0.055)];
  const head = [
    past(15, [0, 0.05, 0.02], 0.08, 0.1),
    past(15, [0, 0.15, 0.01], 0.08, 0.1),
    past(15, [0, 0.22, 0], 0.04),
  ];
  const limbs = [0, 1].flatMap((side) => {
    const out = (metres: number): Vec3 => [side ? -metres : metres, 0, 0];
    const thigh = [on(1 + side, 0.07), past(1 + side, [0, -0.14, 0], 0.075), past(1 + side, [0, -0.3, 0], 0.06)];
    const shin = [on(4 + side, 0.052), past(4 + side, [0, -0.12, 0], 0.055), on(7 + side, 0.035)];
    const heel = [past(7 + side, [0, -0.05, -0.06], 0.035, 0.04), past(7 + side, [0, -0.045, 0.03], 0.045)];
    const toes = [on(10 + side, 0.05, 0.025), past(10 + side, [0, -0.01, 0.07], 0.04, 0.015)];
    const upper = [on(13 + side, 0.05), on(16 + side, 0.055), past(16 + side, out(0.12), 0.048), on(18 + side, 0.04)];
    const lower = [past(18 + side, out(0.1), 0.04), on(20 + side, 0.022, 0.03), on(22 + side, 0.016, 0.045)];
    return [
      { axes: [vec3.X, vec3.Z], rings: [...thigh, ...shin] },
      { axes: [vec3.X, vec3.Y], rings: [...heel, ...toes] },
      {
        axes: [vec3.Y, side ? [0, 0, -1] : vec3.Z],
        rings: [...upper, ...lower, past(22 + side, out(0.08), 0.01, 0.03)],
      },
    ];
  });
  return [{ axes: [vec3.X, [0, 0, -1]], rings: [...belly, ...chest, ...head] }, ...limbs] as ReturnType<typeof tubes>;
}

/** The arrays of a model file. Each ring of its body has `sides` vertices; 111 give about as many as SMPL's 6,890. */
export function smplArrays({ sides = 8, shapes = 10 } = {}): SmplArrays {
  const vertices: { point: Vec3; out: Vec3; ring: Ring }[] = [];
  const faces: number[] = [];
  for (const { axes, rings } of tubes()) {
    const corner = (ring: number, side: number) => vertices.length + ring * sides + (side % sides);
    const last = rings.length - 1;
    for (const side of range(sides)) {
      for (const ring of range(last)) {
        const [a, b, c, d] = [
          corner(ring, side),
          corner(ring, side + 1),
          corner(ring + 1, side + 1),
          corner(ring + 1, side),
        ];
        faces.push(a, b, c, a, c, d);
      }
      if (side < 2) continue;
      faces.push(corner(0, 0), corner(0, side), corner(0, side - 1));
      faces.push(corner(last, 0), corner(last, side - 1), corner(last, side));
    }
    for (const ring of rings) {
      for (const angle of range(sides).map((side) => (2 * Math.PI * side) / sides)) {
        const [u, v] = [ring.radii[0] * Math.cos(angle), ring.radii[1] * Math.sin(angle)];
        const out = vec3.addScaled(vec3.scale(axes[0], u), axes[1], v);
        vertices.push({ point: vec3.sub(vec3.add(ring.at, out), ORIGIN), out, ring });
      }
    }
  }
  type Vertex = (typeof vertices)[number];
  const count = vertices.length;
  const directions = (many: number, offsetOf: (vertex: Vertex, direction: number) => Vec3): Stored => {
    const values = new Float64Array(3 * count * many);
    for (const [index, vertex] of vertices.entries())
      for (let at = 0; at < many; at++)
        for (const [axis, value] of offsetOf(vertex, at).entries()) values[(3 * index + axis) * many + at] = value;
    return { shape: [count, 3, many], values };
  };
  // Taller, stouter, and then ripples that also move the joints.
  const shapeOffset = ({ point, out }: Vertex, at: number): Vec3 => {
    if (at < 2) return at ? vec3.scale(out, 0.12) : vec3.scale(point, 0.04);
    return vec3.addScaled([0.003 * Math.sin(at * point[0]), 0, 0.002], out, 0.03 * Math.sin(at * point[1]));
  };
  // A swelling round each joint, unlike for each entry of its matrix. As in SMPL, no vertex is quite still.
  const poseOffset = ({ point, out, ring }: Vertex, at: number): Vec3 =>
    ring.joint === 1 + Math.floor(at / 9)
      ? vec3.scale(out, (at % 9) % 4 ? 0.03 * Math.sin(at) : -0.1)
      : vec3.scale(out, 0.001 * Math.sin(at + 5 * point[0] + 3 * point[1]));
  const joints = range(SMPL_PARENTS.length);
  return {
    v_template: { shape: [count, 3], values: Float64Array.from(vertices.flatMap(({ point }) => point)) },
    f: { shape: [faces.length / 3, 3], values: Uint32Array.from(faces) },
    kintree_table: { shape: [2, joints.length], values: Uint32Array.from([...SMPL_PARENTS, ...joints]) },
    weights: {
      shape: [count, joints.length],
      values: Float64Array.from(
        vertices.flatMap(({ ring: { bones } }) => joints.map((joint) => Number(bones.includes(joint)) / bones.length)),
      ),
    },
    J_regressor: {
      shape: [joints.length, count],
      values: Float64Array.from(
        joints.flatMap((joint) => vertices.map(({ ring }) => Number(ring.joint === joint) / sides)),
      ),
    },
    shapedirs: directions(shapes, shapeOffset),
    posedirs: directions(9 * (joints.length - 1), poseOffset),
  };
}

const bytesOf = ({ values }: Stored) => Buffer.from(values.buffer, values.byteOffset, values.byteLength);
const typeOf = ({ values }: Stored) =>
  values instanceof Float64Array ? 'f8' : values instanceof Uint32Array ? 'u4' : 'i4';

/** Writes values as Python 2 does, in the text protocol or in protocol 2, one character a byte. */
function pickler(protocol: 0 | 2) {
  const word = (value: number) => Buffer.from(Int32Array.of(value).buffer).toString('latin1');
  const quoted = (text: string) =>
    text.replace(/[^ -&(-[\]-~]/g, (sign) => `\\x${sign.charCodeAt(0).toString(16).padStart(2, '0')}`);
  const int = (value: number) => (protocol ? `J${word(value)}` : `I${value}\n`);
  const string = (text: string) => (protocol ? `T${word(text.length)}${text}` : `S'${quoted(text)}'\n`);
  const tuple = (...items: string[]) => `(${items.join('')}t`;
  const dict = (fields: Record<string, string>) =>
    `(d${Object.entries(fields)
      .map(([key, value]) => `${string(key)}${value}s`)
      .join('')}`.replace(/^\(d/, protocol ? '}' : '(dp0\n');
  const object = (kind: string, fields: Record<string, string>) =>
    `${protocol ? `c${kind}\n)\x81` : `ccopy_reg\n_reconstructor\n(c${kind}\nc__builtin__\nobject\nNtR`}${dict(fields)}b`;
  const array = (stored: Stored) => {
    const order = tuple(int(3), string('<'), 'NNN', int(-1), int(-1), int(0));
    const dtype = `cnumpy\ndtype\n${tuple(string(typeOf(stored)), int(0), int(1))}R${order}b`;
    const state = tuple(
      int(1),
      tuple(...stored.shape.map(int)),
      dtype,
      int(0),
      string(bytesOf(stored).toString('latin1')),
    );
    return `cnumpy.core.multiarray\n_reconstruct\n${tuple('cnumpy\nndarray\n', tuple(int(0)), string('b'))}R${state}b`;
  };
  const sparse = ({ shape: [rows, columns], values }: Stored) => {
    const [starts, indices, data] = [[0], [], []] as number[][];
    for (const column of range(columns)) {
      for (const row of range(rows).filter((each) => values[each * columns + column])) {
        indices.push(row);
        data.push(values[row * columns + column]);
      }
      starts.push(data.length);
    }
    const list = (own: Stored['values']) => array({ shape: [own.length], values: own });
    return object('scipy.sparse.csc\ncsc_matrix', {
      _shape: tuple(int(rows), int(columns)),
      indptr: list(Int32Array.from(starts)),
      indices: list(Int32Array.from(indices)),
      data: list(Float64Array.from(data)),
    });
  };
  const chumpy = (stored: Stored) =>
    object('chumpy.ch\nCh', { _dirty_vars: 'c__builtin__\nset\n((ltR', _itr: 'N', x: array(stored) });
  return { string, dict, array, sparse, chumpy };
}

/** As SMPL's download has it: from Python 2, with a chumpy array of shapes and a sparse regressor. */
export function smplPickle(arrays: SmplArrays, protocol: 0 | 2 = 2): Uint8Array {
  const { string, dict, array, sparse, chumpy } = pickler(protocol);
  const writers = { J_regressor: sparse, shapedirs: chumpy };
  const fields = Object.entries(arrays).map(([name, stored]) => [name, (writers[name] ?? array)(stored)]);
  const whole = dict({ bs_style: string('lbs'), bs_type: string('lrotmin'), ...Object.fromEntries(fields) });
  return new Uint8Array(Buffer.from(`${protocol ? '\x80\x02' : ''}${whole}.`, 'latin1'));
}

export function smplArchive(arrays: SmplArrays): Uint8Array {
  const files = Object.entries(arrays).map(([name, stored]) => [
    `${name}.npy`,
    joinNpy({ type: `<${typeOf(stored)}`, shape: stored.shape, isFortran: false }, bytesOf(stored)),
  ]);
  return zipSync(Object.fromEntries(files), { level: 0 });
}

/** A whole model file, of about 500 vertices. */
export function smplFile(kind: 'npz' | 'pkl'): Uint8Array {
  return kind === 'npz' ? smplArchive(smplArrays()) : smplPickle(smplArrays());
}
