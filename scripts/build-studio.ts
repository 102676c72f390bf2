// Bundles the Studio's page into dist/studio/page, from where its server sends it.
import { build } from 'esbuild';
import { writeLicences } from './licences.js';

const FOLDER = 'dist/studio/page';

const { metafile } = await build({
  entryPoints: ['main.tsx', 'worker.ts', 'puppet-worker.ts', 'index.html', 'icon.svg'].map(
    (file) => `src/studio/page/${file}`,
  ),
  outdir: FOLDER,
  loader: { '.html': 'copy', '.svg': 'copy', '.woff2': 'file' },
  // The page reads only our own GLBs, which are not compressed.
  external: ['draco3dgltf', 'node:*'],
  bundle: true,
  minify: true,
  format: 'esm',
  target: 'es2022',
  jsx: 'automatic',
  jsxImportSource: 'preact',
  // Keeps the libraries' licence notices.
  legalComments: 'eof',
  metafile: true,
});

writeLicences(FOLDER, metafile);
