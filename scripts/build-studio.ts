// Bundles the Studio's page into dist/studio/page, from where its server sends it.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';

const FOLDER = 'dist/studio/page';

function licenceOf(name: string): string {
  const read = (file: string): string => readFileSync(join('node_modules', name, file), 'utf8');
  const file = readdirSync(join('node_modules', name)).find((one) => /^licen[cs]e/i.test(one));
  return `${name}, under ${JSON.parse(read('package.json')).license}\n\n${file ? read(file) : ''}`;
}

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

const bundled = Object.keys(metafile.inputs).flatMap(
  (path) => /(?<=node_modules\/)(?:@[^/]+\/)?[^/]+/.exec(path) ?? [],
);
writeFileSync(join(FOLDER, 'LICENSES.txt'), [...new Set(bundled)].sort().map(licenceOf).join('\n\n'));
