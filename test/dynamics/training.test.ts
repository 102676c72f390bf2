// A short seeded training on the tube, from its pictures and masks alone.
import { beforeAll, expect, test } from 'vitest';
import { evaluateModel } from '../../src/dynamics/evaluation.js';
import type { DynamicsModel } from '../../src/dynamics/model.js';
import { readDynamicsModel, writeDynamicsModel } from '../../src/dynamics/model-file.js';
import { settingsOf } from '../../src/dynamics/settings.js';
import { readCheckpoint, writeCheckpoint } from '../../src/dynamics/training/checkpoint-file.js';
import { type Checkpoint, trainModel } from '../../src/dynamics/training/train.js';
import { readArchive, writeArchive } from '../../src/formats/array-archive.js';
import { mean } from '../../src/math/scalar.js';
import { tubeCapture } from './tube.js';

const capture = tubeCapture();
const settings = (steps) => settingsOf('tiny', { nodes: 24, window: { spacing: 0.05 }, steps });
let model: DynamicsModel;
let checkpoint: Checkpoint;

beforeAll(async () => {
  const unseen = (take: number, frame: number, camera: number) => {
    if (capture.takes[take].heldOut || capture.heldOutCameras.includes(camera))
      throw new Error('it looked at what is held out');
    return capture.view(take, frame, camera);
  };
  model = await trainModel(
    { ...capture, truth: undefined, view: unseen },
    settings({ coarse: 600, fine: 100, texture: 300 }),
    {
      ablation: true,
      onCheckpoint(latest) {
        checkpoint = latest;
      },
    },
  );
});

test('training lowers the loss, and the model beats plain skinning and a static texture on what it never saw', () => {
  for (const { losses } of [checkpoint.coarse, checkpoint.texture])
    expect(mean(losses.subarray(-50))).toBeLessThan(0.6 * mean(losses.subarray(0, 20)));
  const { iou, heldOutCameraIou, millimetres, texture } = evaluateModel(capture, model);
  for (const { learned, skinning } of [iou, heldOutCameraIou]) expect(1 - learned).toBeLessThan(0.6 * (1 - skinning));
  expect(iou.noDeltaNet).toBeGreaterThan(iou.sharedFilter);
  expect(millimetres.learned).toBeLessThan(millimetres.skinning);
  expect(texture.dynamic.mse).toBeLessThan(texture.static.mse);
});

test('DeltaNet learns by itself what EGNet has left', async () => {
  const { iou } = evaluateModel(
    capture,
    await trainModel(
      capture,
      settingsOf('tiny', {
        nodes: 24,
        window: { spacing: 0.05 },
        fine: { width: 8, blocks: 1 },
        steps: { coarse: 1, fine: 800, texture: 1 },
      }),
    ),
  );
  expect(1 - iou.learned).toBeLessThan(0.8 * (1 - iou.noDeltaNet));
});

test.each(['coarse', 'fine', 'texture'])('a run that is stopped in %s goes on to the same bytes', async (network) => {
  const brief = settings({ coarse: 8, fine: 8, texture: 8 });
  const stopper = new AbortController();
  let saved: Uint8Array;
  const onCheckpoint = (latest: Checkpoint) => {
    saved = writeCheckpoint(latest, 'this run');
    if (latest[network]?.step === 3) stopper.abort(new Error('stopped'));
  };
  await expect(
    trainModel(capture, brief, { onCheckpoint, checkpointSeconds: 0, signal: stopper.signal }),
  ).rejects.toThrow('stopped');
  const steps = [];
  const resumed = await trainModel(capture, brief, {
    checkpoint: readCheckpoint(saved, 'this run'),
    onStep: (step) => steps.push(step),
  });
  expect(steps[0]).toMatchObject({ network, step: 4 });
  expect(Buffer.from(writeDynamicsModel(resumed)).equals(writeDynamicsModel(await trainModel(capture, brief)))).toBe(
    true,
  );
  expect(() => readCheckpoint(saved, 'another run')).toThrow(/another capture, seed or settings/);
});

test('a model is read back whole, and a file that is not one is refused by its cause', () => {
  const bytes = writeDynamicsModel(model);
  expect(Buffer.from(writeDynamicsModel(readDynamicsModel(bytes))).equals(bytes)).toBe(true);
  const changed = (changes) => writeArchive({ ...readArchive(bytes, ''), ...changes });
  expect(() => readDynamicsModel(new TextEncoder().encode('{}'))).toThrow(/not a model from/);
  expect(() => readDynamicsModel(changed({ version: 2 }))).toThrow(/version 2.*update Rigwright/);
  expect(() =>
    readDynamicsModel(changed({ graph: { ...model.graph, owners: model.graph.owners.with(0, 999) } })),
  ).toThrow(/damaged/);
});

test('wrong settings and a wrong capture are named', async () => {
  await expect(trainModel(capture, settingsOf('tiny', { fine: { width: 1024, blocks: 8 } }))).rejects.toThrow(
    /needs over 2 GB/,
  );
  const swapped = capture.takes.map((take) => ({ ...take, heldOut: !take.heldOut }));
  expect(() => evaluateModel({ ...capture, takes: swapped }, model)).toThrow(
    /trained on frames that are held out here/,
  );
  expect(() => evaluateModel({ ...capture, heldOutCameras: [0] }, model)).toThrow(
    /trained through a camera that is held out/,
  );
  expect(() => settingsOf('small', { coarse: { width: 10 }, step: 5 })).toThrow(
    /coarse.width is 10; give a multiple of 4\n.*no field "step"/,
  );
  const other = { ...capture, template: { ...capture.template, positions: capture.template.positions.subarray(3) } };
  expect(() => evaluateModel(other, model)).toThrow(/trained on another character/);
});
