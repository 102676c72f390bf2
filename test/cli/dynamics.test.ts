import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { COMMAND_LINE, workspace } from '../support/cli.js';
import { validateGlb } from '../support/validate.js';

const { home, path, run } = workspace();
const TINY = ['--preset', 'tiny', '--settings', 'brief.json'];
let demo: ReturnType<typeof run>;

beforeAll(() => {
  writeFileSync(path('brief.json'), JSON.stringify({ steps: { coarse: 150, fine: 10, texture: 150 } }));
  demo = run('dynamics', 'demo', '-o', 'demo', ...TINY, '--json');
});

test('the demo prints its overlaps as fractions, and leaves a capture, a model, a plot and a video', () => {
  expect([demo.status, demo.stderr]).toEqual([0, '']);
  const { iou, losses, model, plot, compare, character } = JSON.parse(demo.stdout);
  expect([0.5, iou.skinning, iou.learned, 1]).toEqual([0.5, iou.skinning, iou.learned, 1].sort());
  expect(losses.coarse.last).toBeLessThan(losses.coarse.first);
  for (const file of [model, plot, compare, character]) expect(existsSync(path(file))).toBe(true);
  expect(existsSync(path('demo', 'checkpoint.zip'))).toBe(false);
});

test("a training that is killed goes on to the demo's own figures", async () => {
  const command = ['dynamics', 'train', 'demo/capture', '-o', 'run', ...TINY];
  const child = spawn(process.execPath, [...COMMAND_LINE, ...command, '--progress'], { cwd: home });
  child.stderr.on('data', (text) => /DeltaNet|TexNet/.test(text) && child.kill('SIGKILL'));
  await once(child, 'exit');
  expect(existsSync(path('run', 'model.dynamics'))).toBe(false);
  expect(run(...command, '--seed', '1').stderr).toMatch(
    /checkpoint.zip: it is of a run with another capture, seed or settings/,
  );
  expect(run(...command, '--hold-out', '0').stderr).toMatch(/are for a real capture/);
  const { stdout, stderr } = run(...command, '--progress', '--force');
  expect(stdout).toMatch(/going on from a checkpoint/);
  expect(stderr).not.toMatch(/EGNet/);
  const { iou } = JSON.parse(run('dynamics', 'eval', 'demo/capture', '--model', 'run/model.dynamics', '--json').stdout);
  expect(iou.learned).toBeCloseTo(JSON.parse(demo.stdout).iou.learned, 2);
});

test('the dancer is baked with the model', async () => {
  const { stdout } = run(
    'dynamics',
    'bake',
    'demo/dancer.glb',
    '--model',
    'demo/model.dynamics',
    '--clip',
    'walk',
    '--targets',
    '4',
    '-o',
    'baked.glb',
  );
  expect(stdout).toMatch(/baked.glb: 4 morph targets/);
  expect((await validateGlb(readFileSync(path('baked.glb')))).errors).toEqual([]);
});
