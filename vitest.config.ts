import { defineConfig } from 'vitest/config';

/** Milliseconds. It only ends a hang, so it allows for a slow machine that is busy with other tests. */
const PATIENCE = 400_000;

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    globalSetup: 'test/support/global-setup.ts',
    maxWorkers: '100%',
    // Files share a worker's loaded and optimised code, so none may change a global.
    isolate: false,
    testTimeout: PATIENCE,
    hookTimeout: PATIENCE,
  },
});
