// Bundles the review page's viewer with three.js, and embeds it in a module under src/review/generated, so that a
// package's page needs no network and the library reads no file to write one.
import { mkdirSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';

const OUTPUT_FOLDER = 'src/review/generated';

const { outputFiles } = await build({
  entryPoints: ['src/review/viewer/main.ts'],
  bundle: true,
  minify: true,
  // Browsers refuse modules on a page opened from a file.
  format: 'iife',
  target: 'es2022',
  // Keeps the licence notice of three.js.
  legalComments: 'eof',
  write: false,
});
mkdirSync(OUTPUT_FOLDER, { recursive: true });
writeFileSync(`${OUTPUT_FOLDER}/viewer.ts`, `export const script: string = ${JSON.stringify(outputFiles[0].text)};\n`);
