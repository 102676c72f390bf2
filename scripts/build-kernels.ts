// Compiles each file of src/kernels/assembly to WebAssembly and embeds it in a module under src/kernels/generated,
// so that kernels load the same way in Node, a browser and a bundler. Name kernels as arguments to build only those.
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import asc from 'assemblyscript/asc';

const SOURCE_FOLDER = 'src/kernels/assembly';
const OUTPUT_FOLDER = 'src/kernels/generated';
const FLAGS = [
  '-O3',
  '--runtime',
  'stub',
  '--enable',
  'simd',
  '--noAssert',
  '--use',
  'abort=',
  '--outFile',
  'out.wasm',
];

async function compile(name: string): Promise<Uint8Array> {
  let binary: Uint8Array | undefined;
  const { error, stderr } = await asc.main([`${SOURCE_FOLDER}/${name}.ts`, ...FLAGS], {
    writeFile(_path, contents) {
      if (typeof contents !== 'string') binary = contents;
    },
  });
  if (error || !binary) throw new Error(`kernel ${name} did not compile:\n${stderr.toString()}`);
  return binary;
}

const asked = process.argv.slice(2);
const all = readdirSync(SOURCE_FOLDER).filter((file) => file.endsWith('.ts'));
mkdirSync(OUTPUT_FOLDER, { recursive: true });
for (const name of asked.length ? asked : all.map((file) => basename(file, '.ts'))) {
  const base64 = Buffer.from(await compile(name)).toString('base64');
  writeFileSync(`${OUTPUT_FOLDER}/${name}.ts`, `export const wasm: string = '${base64}';\n`);
}
