import { cpSync, existsSync, readdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { BufferSource, EncodedPacketSink, Input, MP4 } from 'mediabunny';
import { beforeAll, describe, expect, test } from 'vitest';
import { project } from '../../src/dynamics/projection.js';
import { FILM_PRESETS } from '../../src/dynamics/studio/film.js';
import { writeGlb } from '../../src/formats/gltf/write.js';
import { SurfaceIndex } from '../../src/geometry/surface-index.js';
import * as quat from '../../src/math/quat.js';
import { mean, range } from '../../src/math/scalar.js';
import * as vec3 from '../../src/math/vec3.js';
import { rayThrough, resizedCamera } from '../../src/model/calibration.js';
import { Skinner } from '../../src/model/skinning.js';
import { nodeCodecs } from '../../src/node/codecs.js';
import { captureDynamics, openCapture, writeCapture } from '../../src/node/dynamics-capture.js';
import { openCameraVideo } from '../../src/node/dynamics-capture-video.js';
import { readAssetFile } from '../../src/node/read.js';
import { encodeMp4 } from '../../src/node/video.js';
import { createImage } from '../../src/render/canvas.js';
import { overlap, tinyCapture, tinyDancer } from '../dynamics/studio/fixtures.js';
import { avi, calibrationText, motionJpeg, pictureOf, put, writeActor } from '../formats/dynacap-fixture.js';
import { workspace } from '../support/cli.js';

const { path } = workspace();
const filmed = await tinyCapture();

function copyOf(name, copy) {
  cpSync(path(name), path(copy), { recursive: true });
  return path(copy);
}

function edit(file, change) {
  writeFileSync(file, change(readFileSync(file, 'utf8')));
}

describe("the studio's own folder", () => {
  beforeAll(() => writeCapture(path('studio'), filmed, tinyDancer()));

  test('gives back what was filmed', async () => {
    const opened = await openCapture(path('studio'));
    for (const field of ['template', 'heldOutCameras', 'rate', 'takes']) expect(opened[field]).toEqual(filmed[field]);
    expect(JSON.stringify(opened.cameras, ['width', 'focal', 'centre', 'position', 'turn'])).toBe(
      JSON.stringify(filmed.cameras, ['width', 'focal', 'centre', 'position', 'turn']),
    );
    for (const [take, frame, camera] of [
      [1, 20, 3],
      [0, 0, 0],
      [0, 31, 2],
    ]) {
      expect(opened.view(take, frame, camera)).toEqual(filmed.view(take, frame, camera));
      expect(opened.truth(take, frame)).toEqual(filmed.truth(take, frame));
    }
    expect(() => opened.view(0, 500, 0)).toThrow(RangeError);
    await opened.close();
  });

  test('is made from a file, over an old one only by force, and not at all when stopped', async () => {
    put(path('dancer.glb'), await writeGlb(tinyDancer()));
    const [folder, options] = [
      copyOf('studio', 'again'),
      { ...FILM_PRESETS.tiny, cameras: 3, bodyPixels: 32, rate: 10 },
    ];
    put(join(folder, 'notes.txt'), 'mine');
    await expect(captureDynamics(path('dancer.glb'), folder, options)).rejects.toThrow(/not empty/);
    const before = readdirSync(folder);
    for (const target of [folder, path('never')])
      await expect(
        writeCapture(target, filmed, tinyDancer(), { force: true, signal: AbortSignal.abort() }),
      ).rejects.toThrow(/abort/);
    expect(existsSync(path('never'))).toBe(false);
    const written = await captureDynamics(path('dancer.glb'), folder, { ...options, force: true });
    expect(written).toMatchObject({ cameras: 3, takes: [{ name: 'twirl' }, { name: 'spin', heldOut: true }] });
    expect(readdirSync(folder)).toEqual(before);
    const opened = await openCapture(folder);
    expect(opened.view(1, 3, 2).height).toBeLessThan(50);
    expect((await readAssetFile(opened.character)).asset.rig.skeleton.names).toEqual(opened.template.skeleton.names);
    await opened.close();
  });

  test.each([
    [(folder) => truncateSync(join(folder, 'views.bin'), 9000), /views.bin: it is damaged, cut short/],
    [(folder) => truncateSync(join(folder, 'arrays.npz'), 9000), /arrays.npz: /],
    [
      (folder) => edit(join(folder, 'capture.json'), (text) => text.replace('"version": 1', '"version": 2')),
      /version 2.*update/,
    ],
    [
      (folder) => edit(join(folder, 'capture.json'), (text) => text.replace(/"frames": \d+/, '"frames": 5')),
      /not of the type and size/,
    ],
    [(folder) => rmSync(join(folder, 'capture.json')), /neither a capture.json nor a cameras.calibration/],
    [(folder) => rmSync(folder, { recursive: true }), /no such folder/],
  ])('is refused when damaged: %#', async (damage, message) => {
    const folder = copyOf('studio', 'damaged');
    damage(folder);
    await expect(openCapture(folder)).rejects.toThrow(message);
  });
});

describe('a capture in the DynaCap layout', () => {
  const FRAMES = [0, 14, 22];
  const SIZES = { vertices: 300, textureSide: 32 };
  const cameras = filmed.cameras.slice(0, 3);
  const grey = (x, y) => [120 + x, 110 + y, 150];
  const pictures = (camera, backdrop?) =>
    FRAMES.map((frame) => pictureOf(filmed.view(0, frame, camera), cameras[camera], backdrop));
  const film = (images) => ({ ...images[0], fps: 15, frames: images });

  beforeAll(async () => {
    const poses = FRAMES.map((frame) => filmed.takes[0].poses[frame]);
    await writeActor(path('real'), filmed.template, tinyDancer().body, { 'training/angles/poseAngles.motion': poses });
    put(path('real/cameras.calibration'), calibrationText(cameras));
    for (const camera of range(3)) {
      put(path(`real/training/img/c_0${camera}.avi`), await motionJpeg(pictures(camera, grey)));
      put(path(`real/training/fg/c_0${camera}.avi`), await motionJpeg(pictures(camera)));
    }
  });

  test('gives the same body, cameras and views, and keeps them in a cache', async () => {
    const stages = [];
    const options = { ...SIZES, cache: path('cache'), onProgress: ({ stage }) => stages.push(stage) };
    await (await openCapture(path('real'), options)).close();
    expect(stages.splice(0)).toContain('views');
    const opened = await openCapture(path('real'), options);
    expect(stages).not.toContain('views');
    expect(opened).toMatchObject({ rate: 15, heldOutCameras: [2], warnings: [] });
    expect(opened.takes.map(({ poses, heldOut }) => [poses.length, heldOut])).toEqual([
      [2, false],
      [1, true],
    ]);
    const [own, source] = [
      [opened, 1, 0],
      [filmed, 0, FRAMES[2]],
    ].map(([{ template, takes }, take, frame]) => ({
      ...template,
      positions: new Skinner({ positions: template.positions }, template.skin, template.skeleton).deform(
        takes[take].poses[frame],
      ).positions,
    }));
    expect(mean(new SurfaceIndex(source).nearest(own.positions).distances)).toBeLessThan(0.003);
    expect(own.skeleton.names[own.pelvis]).toBe('Spine0');
    expect(own.rigidity.filter((rigidity) => rigidity < 0.1).length).toBeGreaterThan(0.3 * SIZES.vertices);
    cameras.forEach((camera, at) => {
      const [here, there] = [opened.cameras[at], camera].map((each) => project(each, own.positions));
      expect(Math.max(...here.map((value, place) => Math.abs(value - there[place])))).toBeLessThan(0.01);
      const [view, truth] = [opened.view(1, 0, at), filmed.view(0, FRAMES[2], at)];
      expect(overlap(view, truth, camera)).toBeGreaterThan(0.95);
      const red = ({ pixels }) => mean(pixels.filter((_, byte) => byte % 4 === 0 && pixels[byte + 3] === 255));
      expect(Math.abs(red(view) - red(truth))).toBeLessThan(3);
    });
    await opened.close();
    expect(readdirSync(path('cache'))).toHaveLength(1);
  });

  test('without masks is keyed, undistorted and scaled, and its testing folder is held out', async () => {
    const folder = copyOf('real', 'keyed');
    rmSync(join(folder, 'training/fg'), { recursive: true });
    const large = {
      ...resizedCamera(cameras[0], 2 * cameras[0].width, 2 * cameras[0].height),
      distortion: [-6, 0, 0.2, 0],
    };
    const from = (x, y) => project(cameras[0], Float32Array.from(vec3.add(large.position, rayThrough(large, x, y))));
    const bent = pictureOf(filmed.view(0, FRAMES[2], 0), large, () => [40, 190, 60], from);
    put(join(folder, 'training/img/c_00.avi'), await motionJpeg([bent, bent, bent]));
    put(join(folder, 'cameras.calibration'), calibrationText([large, ...cameras.slice(1)]));
    const empty = { left: 0, top: 0, width: 0, height: 0 };
    put(join(folder, 'background/1/0.png'), await nodeCodecs.encodePng(pictureOf(empty, cameras[1], grey)));
    cpSync(join(folder, 'training'), join(folder, 'testing'), { recursive: true });
    const opened = await openCapture(folder, { ...SIZES, cameraNames: [0, 1], bodyPixels: 64 });
    expect(opened.takes.map(({ poses }) => poses.length)).toEqual([3, 3]);
    for (const at of range(2)) {
      expect(Math.abs(opened.cameras[at].width - cameras[at].width)).toBeLessThan(0.03 * cameras[at].width);
      const [view, scale] = [opened.view(1, 2, at), opened.cameras[at].width / cameras[at].width];
      const stretch = opened.cameras[at].height / cameras[at].height;
      const mask = pictureOf(view, cameras[at], undefined, (x, y) => [scale * x, stretch * y]);
      const resized = { ...mask, left: 0, top: 0, pixels: mask.pixels.map((_, byte) => mask.pixels[byte & ~3]) };
      expect(overlap(resized, filmed.view(0, FRAMES[2], at), cameras[at])).toBeGreaterThan(0.82);
    }
    await opened.close();
    await expect(openCapture(folder, SIZES)).rejects.toThrow(/:\n {2}camera 2: .*c_02.avi has no green screen/);
  });

  test('names each camera whose videos do not fit', async () => {
    const folder = copyOf('real', 'uneven');
    put(join(folder, 'training/img/c_00.avi'), avi(['a', 'b'], cameras[0]));
    put(join(folder, 'training/fg/c_01.avi'), avi(['a', 'b', 'c'], { width: 8, height: 6 }));
    rmSync(join(folder, 'training/img/c_02.avi'));
    await expect(openCapture(folder)).rejects.toThrow(
      /camera 0: .*img.c_00.avi has 2 frames, but the motion has 3\n.*camera 1: .*fg.c_01.avi is 8 × 6, but was calibrated at .*\n.*camera 2: .*c_02.avi is missing/,
    );
  });

  test('names a camera that looks away, or not where its video does', async () => {
    const folder = copyOf('real', 'turned');
    const turned = (radians) => {
      const turn = quat.multiply(quat.fromAxisAngle(vec3.Y, radians), cameras[1].turn);
      put(join(folder, 'cameras.calibration'), calibrationText(cameras.with(1, { ...cameras[1], turn })));
      return openCapture(folder, SIZES);
    };
    await expect(turned(Math.PI)).rejects.toThrow(/:\n {2}camera 1: it does not see the skeleton in any frame$/);
    await expect(turned(0.12)).rejects.toThrow(/:\n {2}camera 1: the actor .* is not where the calibration/);
  });

  test('plays H.264 from an MP4 or an AVI, whatever the name says', async () => {
    const images = range(6).map((frame) => createImage(64, 48, [40 * frame, 40 * frame, 40 * frame]));
    const mp4 = await encodeMp4(film(images));
    const track = await new Input({ source: new BufferSource(mp4), formats: [MP4] }).getPrimaryVideoTrack();
    const record = Buffer.from((await track.getDecoderConfig()).description);
    const [start, sequenceEnd, packets] = [Buffer.of(0, 0, 0, 1), 8 + record.readUint16BE(6), []];
    const sets = [
      start,
      record.subarray(8, sequenceEnd),
      start,
      record.subarray(sequenceEnd + 3, sequenceEnd + 3 + record.readUint16BE(sequenceEnd + 1)),
    ];
    for await (const { data } of new EncodedPacketSink(track).packets()) {
      const packet = Buffer.from(data);
      for (let at = 0; at < data.length; at += 4 + Buffer.from(data).readUint32BE(at)) packet.set(start, at);
      packets.push(Buffer.concat([...(packets.length ? [] : sets), packet]));
    }
    put(path('videos/a.avi'), mp4);
    put(path('videos/b.avi'), avi(packets, images[0], 'H264'));
    for (const name of ['a', 'b']) {
      const [video, greys] = [await openCameraVideo(path(`videos/${name}.avi`)), []];
      expect(video).toMatchObject({ width: 64, height: 48, count: 6, rate: expect.closeTo(15, 1) });
      for await (const { pixels } of video.frames(6, path('videos'))) greys.push(Math.round(pixels[1] / 40));
      expect(greys).toEqual(range(6));
    }
    put(path('videos/c.avi'), avi(['a'], images[0], 'XVID'));
    await expect(openCameraVideo(path('videos/c.avi'))).rejects.toThrow(/c.avi: its codec is "XVID"; convert it/);
  });
});
