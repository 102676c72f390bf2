// Bundles the Studio's page into dist/studio/page, from where its server sends it.
import { build } from 'esbuild';

await build({
  entryPoints: ['main.tsx', 'worker.ts', 'puppet-worker.ts', 'index.html', 'icon.svg'].map(
    (file) => `src/studio/page/${file}`,
  ),
  outdir: 'dist/studio/page',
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
});
