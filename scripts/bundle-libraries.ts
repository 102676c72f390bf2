// Two libraries install 51 MB, most of it builds for other uses. The parts that Rigwright runs are shipped in their place.
import { build } from 'esbuild';
import { writeLicences } from './licences.js';

const FOLDER = 'dist/node/bundled';

const { metafile } = await build({
  entryPoints: ['src/node/bundled/*.ts'],
  outdir: FOLDER,
  bundle: true,
  platform: 'node',
  format: 'esm',
  target: 'node20',
  legalComments: 'eof',
  metafile: true,
});
writeLicences(FOLDER, metafile);
