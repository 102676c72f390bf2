import { defineConfig } from 'vitest/config';
import { LongestFirst } from './test/support/sequencer.js';

/** Milliseconds. It only ends a hang, so it allows for a slow machine that is busy with other tests. */
const PATIENCE = 400_000;

const LIGHT_JIT = new URL('./test/support/light-jit.js', import.meta.url).href;

export default defineConfig(({ mode }) => ({
  test: {
    // The manual's commands build two dozen packages, which takes too long for every run.
    include: [mode === 'manual' ? 'test/manual/*.manual.ts' : 'test/**/*.test.ts'],
    globalSetup: 'test/support/global-setup.ts',
    // Some tests mostly wait, for a browser, a server or npm.
    maxWorkers: '150%',
    // Files share a worker's loaded and optimised code, so none may change a global.
    isolate: false,
    sequence: { sequencer: LongestFirst },
    // Every core is busy, so V8 is set to spend the least work in all, here and in the processes that tests start.
    env: { NODE_OPTIONS: `${process.env.NODE_OPTIONS ?? ''} --max-semi-space-size=64 --import ${LIGHT_JIT}` },
    execArgv: ['--single-threaded-gc'],
    testTimeout: PATIENCE,
    hookTimeout: PATIENCE,
  },
}));
