// Writes a filmed capture in the DynaCap layout: millimetres, one axis to a joint, and a tree that starts at the chest.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import * as mat4 from '../../src/math/mat4.js';
import * as quat from '../../src/math/quat.js';
import { range } from '../../src/math/scalar.js';
import * as vec3 from '../../src/math/vec3.js';
import { inverseBindMatrices, jointPosition, worldMatrices } from '../../src/model/skeleton.js';
import { weightsOf } from '../../src/model/skin.js';
import { nodeCodecs } from '../../src/node/codecs.js';

const AXES = { tx: '1 0 0', ty: '0 1 0', tz: '0 0 1', ry: '0 1 0', rz: '0 0 1', rx: '1 0 0' };
/** The actor is scanned away from the origin, and facing along no axis. */
const SCANNED = mat4.compose([0.4, 0, -0.2], quat.fromAxisAngle(vec3.Y, 2.6));
const millimetres = (point) => vec3.scale(point, 1000).join(' ');

export function put(path, content) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}

function chunk(name, ...parts) {
  const [head, body] = [Buffer.from(`${name}    `), Buffer.concat(parts.map((part) => Buffer.from(part)))];
  head.writeUint32LE(body.length, 4);
  return Buffer.concat([head, body, Buffer.alloc(body.length % 2)]);
}

/** With a sound stream before the video, and the last frame in an OpenDML part of its own. */
export function avi(packets, { width, height }, codec = 'MJPG', rate = 15) {
  const [header, format] = [Buffer.alloc(56), Buffer.alloc(40)];
  header.write('vids');
  header.writeUint32LE(1, 20);
  header.writeUint32LE(rate, 24);
  format.writeInt32LE(width, 4);
  format.writeInt32LE(height, 8);
  format.write(codec, 16);
  const streams = [
    chunk('LIST', 'strl', chunk('strh', 'auds', Buffer.alloc(52)), chunk('strf', Buffer.alloc(44))),
    chunk('LIST', 'strl', chunk('strh', header), chunk('strf', format)),
  ];
  const frames = packets.map((packet) => Buffer.concat([chunk('01dc', packet), chunk('00wb', 'odd')]));
  return Buffer.concat([
    chunk('RIFF', 'AVI ', chunk('LIST', 'hdrl', ...streams), chunk('LIST', 'movi', ...frames.slice(0, -1))),
    chunk('RIFF', 'AVIX', chunk('LIST', 'movi', ...frames.slice(-1))),
  ]);
}

let encoder: Promise<typeof import('@jsquash/jpeg/encode.js').default>;

export async function motionJpeg(images) {
  encoder ??= import('@jsquash/jpeg/encode.js').then(async ({ init, default: encode }) => {
    await init(
      await WebAssembly.compile(
        readFileSync(createRequire(import.meta.url).resolve('@jsquash/jpeg/codec/enc/mozjpeg_enc.wasm')),
      ),
    );
    return encode;
  });
  const options = {
    quality: 95,
    progressive: false,
    optimize_coding: false,
    auto_subsample: false,
    chroma_subsample: 1,
  };
  const packets = [];
  for (const { width, height, pixels } of images)
    packets.push(
      new Uint8Array(await (await encoder)({ width, height, data: new Uint8ClampedArray(pixels) }, options)),
    );
  return avi(packets, images[0]);
}

/** A view over a backdrop, or its mask if there is none. `from` gives the view's place for each of the picture's. */
export function pictureOf(view, { width, height }, backdrop?, from = (x, y) => [x, y]) {
  const pixels = new Uint8Array(4 * width * height).fill(255);
  for (let pixel = 0; pixel < width * height; pixel++) {
    const [column, row] = [pixel % width, Math.floor(pixel / width)];
    const place = from(column + 0.5, row + 0.5);
    const [x, y] = [Math.floor(place[0]) - view.left, Math.floor(place[1]) - view.top];
    const at = 4 * (y * view.width + x);
    const alpha = x >= 0 && y >= 0 && x < view.width && y < view.height ? view.pixels[at + 3] / 255 : 0;
    const behind = backdrop?.(column, row) ?? [0, 0, 0];
    for (let channel = 0; channel < 3; channel++)
      pixels[4 * pixel + channel] =
        (1 - alpha) * behind[channel] + (alpha && alpha * (backdrop ? view.pixels[at + channel] : 255));
  }
  return { width, height, pixels };
}

export function calibrationText(cameras) {
  const blocks = cameras.map(({ width, height, focal, centre, position, turn, distortion }, index) => {
    const toRoom = quat.invert(turn);
    const rows = [vec3.X, [0, -1, 0], [0, 0, -1]].map((axis) => quat.rotate(toRoom, axis));
    return [
      `name ${index}`,
      '  sensor 10 10',
      `  size ${width} ${height}`,
      '  animated 0',
      `  intrinsic ${focal[0]} 0 ${centre[0]} 0 0 ${focal[1]} ${centre[1]} 0 0 0 1 0 0 0 0 1`,
      `  extrinsic ${rows.map((row) => `${row.join(' ')} ${-1000 * vec3.dot(row, position)}`).join(' ')} 0 0 0 1`,
      `  radial ${distortion.join(' ') || 0}`,
    ].join('\n');
  });
  return `Skeletool Camera Calibration File V1.0\n${blocks.join('\n')}\n`;
}

/** The bones from the chest outwards, each with its parent in that tree. */
function fromChest({ parents }, { spine, root }) {
  const bones = [{ bone: spine.at(-1), parent: -1 }];
  for (const { bone, parent } of bones)
    for (const other of range(parents.length))
      if (other !== parent && other !== root && (parents[other] === bone || parents[bone] === other))
        bones.push({ bone: other, parent: bone });
  return bones;
}

/** The text files and the mesh. `motions` has the poses for each motion file's path. */
export async function writeActor(folder, template, body, motions) {
  const { skeleton, positions, indices, uvs, skin, texture } = template;
  const [bones, rests, binds] = [fromChest(skeleton, body), worldMatrices(skeleton), inverseBindMatrices(skeleton)];
  const nameOf = (bone) => skeleton.names[bone].replace(/.*:|_/g, '').replace('Hips', 'Spine0');
  const offsetOf = ({ bone, parent }) =>
    vec3.sub(jointPosition(rests, bone), parent < 0 ? vec3.ZERO : jointPosition(rests, parent));
  const joints = bones.flatMap((own) =>
    Object.entries(AXES).map(([axis, way], at, all) => {
      const above = at ? `${nameOf(own.bone)}_${all[at - 1][0]}` : own.parent < 0 ? 'none' : `${nameOf(own.parent)}_rx`;
      const type = at < 3 ? 'prismatic' : 'revolute';
      const name = `${nameOf(own.bone)}_${axis}`;
      return {
        row: `  ${name} ${type} ${above} ${millimetres(at ? vec3.ZERO : offsetOf(own))} ${way} 1.0`,
        freedom: `  ${name}_dof 1\n    nolimits\n    ${name} ${at < 3 ? 1000 : 1}`,
      };
    }),
  );
  const frameOf = (moveOf) => {
    const worldOf = (bone) =>
      bone < 0 ? mat4.IDENTITY : mat4.multiply(moveOf(bone), mat4.compose(jointPosition(rests, bone)));
    return bones.flatMap((own) => {
      const m = mat4.multiply(mat4.invert(worldOf(own.parent)), worldOf(own.bone));
      const angles = [Math.atan2(-m[2], m[0]), Math.atan2(m[1], Math.hypot(m[0], m[2])), Math.atan2(-m[9], m[5])];
      return [...vec3.sub(mat4.column(m, 3), offsetOf(own)), ...angles];
    });
  };
  const lines = (path, ...rows) => put(join(folder, path), `${rows.flat().join('\n')}\n`);
  const motion = (path, frames) =>
    lines(
      path,
      'Skeletool Motion File V1.0',
      frames.map((frame, at) => `${at} ${frame.join(' ')}`),
    );
  lines(
    'actor.character',
    'skeletool character file v1.0',
    'skeleton\n  actor.skeleton\nmesh\n  actor.obj\nskin\n  actor.skin\npose\n  actor.motion',
  );
  lines(
    'actor.skeleton',
    `Skeletool Skeleton Definition V1.0\njoints: ${joints.length}`,
    joints.map(({ row }) => row),
    `markers: 0\nscaling joints: 0\ndofs: ${joints.length}`,
    joints.map(({ freedom }) => freedom),
  );
  motion('actor.motion', [frameOf(() => SCANNED)]);
  for (const [path, poses] of Object.entries(motions))
    motion(
      path,
      poses
        .map((pose) => worldMatrices(skeleton, pose))
        .map((worlds) => frameOf((bone) => mat4.multiply(mat4.read(worlds, bone), mat4.read(binds, bone)))),
    );
  const vertices = range(positions.length / 3);
  const pairs = (vertex) =>
    Array.from(weightsOf(skin, vertex), ([own, weight]) => `${bones.findIndex(({ bone }) => bone === own)} ${weight}`);
  lines(
    'actor.skin',
    `Skeletool character skinning file V1.0\nbones:\n  ${bones.map(({ bone }) => nameOf(bone)).join(' ')}\nvertex weights:`,
    vertices.map((vertex) => `${vertex} ${pairs(vertex).join(' ')}`),
  );
  lines(
    'actor.obj',
    'mtllib actor.mtl\nusemtl actor',
    vertices.map((vertex) => `v ${millimetres(mat4.transformPoint(SCANNED, vec3.read(positions, vertex)))}`),
    range(indices.length).map((corner) => `vt ${uvs[2 * corner]} ${1 - uvs[2 * corner + 1]}`),
    range(indices.length / 3).map(
      (face) =>
        `f ${range(3)
          .map((at) => `${indices[3 * face + at] + 1}/${3 * face + at + 1}`)
          .join(' ')}`,
    ),
  );
  lines('actor.mtl', 'newmtl actor\nKd 1 1 1\nmap_Kd actor.png');
  put(join(folder, 'actor.png'), await nodeCodecs.encodePng(texture));
}
