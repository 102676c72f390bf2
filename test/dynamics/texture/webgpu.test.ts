import { buildSync } from 'esbuild';
import { expect, it, onTestFinished } from 'vitest';
import { launchChromium } from '../../support/page.js';
import { program } from '../../support/programs.js';
import { serve } from '../../support/servers.js';
import type * as devices from './devices.js';

const CHROMIUM = program('chromium', 'the texture network on WebGPU');
const SOFTWARE_ADAPTER = ['--enable-unsafe-webgpu', '--use-webgpu-adapter=swiftshader'];

const bundle = (entry: string) =>
  buildSync({ entryPoints: [entry], bundle: true, write: false, metafile: true, globalName: 'devices' });

it.skipIf(CHROMIUM.isSkipped)(
  "gives the CPU's numbers on Chromium's software adapter, live and in training",
  async () => {
    // WebGPU is offered only to a secure page, which one from the loopback is.
    const { url } = await serve(() => '<!doctype html>');
    const browser = await launchChromium(CHROMIUM.path, SOFTWARE_ADAPTER);
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    await page.goto(url);
    await page.addScriptTag({ content: bundle('test/dynamics/texture/devices.ts').outputFiles[0].text });

    const live: Awaited<ReturnType<typeof devices.predicting>> = await page.evaluate('devices.predicting()');
    expect(live.betweenFrames).toBeGreaterThan(10);
    expect(Math.max(...live.fromCpu)).toBeLessThanOrEqual(1);
    expect(live.isRefusedAfterwards).toBe(true);

    const trained: Awaited<ReturnType<typeof devices.training>> = await page.evaluate('devices.training()');
    expect(trained.moved).toBeGreaterThan(1e-3);
    expect(trained.lossGap).toBeLessThan(1e-6);
    expect(trained.weightGap).toBeLessThan(1e-5);
  },
);

it.each(['network', 'gpu-network'])('plays through %s.ts with no framework and no training code', (name) => {
  const files = Object.keys(bundle(`src/dynamics/texture/${name}.ts`).metafile.inputs);
  expect(files).toContain('src/dynamics/texture/layers.ts');
  expect(files.filter((file) => /jax|learner|training/.test(file))).toEqual([]);
});
