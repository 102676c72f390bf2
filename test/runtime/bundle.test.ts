import { build } from 'esbuild';
import { expect, it } from 'vitest';

it('bundles for a browser with nothing of the pipeline, and no library but three.js', async () => {
  const { metafile, outputFiles } = await build({
    entryPoints: ['src/runtime/index.ts'],
    external: ['three'],
    bundle: true,
    minify: true,
    format: 'esm',
    metafile: true,
    write: false,
  });
  expect(Object.keys(metafile.inputs).filter((file) => !/^src\/(runtime|math)\//.test(file))).toEqual([]);
  expect(outputFiles[0].contents.length).toBeLessThan(50_000);
});
