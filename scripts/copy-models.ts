// Copies the networks that Rigwright runs out of Google's MediaPipe package into models/, which is shipped, and beside
// them the builds of LiteRT that run them.
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { NETWORK_NAMES } from '../src/vision/networks.js';
import { APACHE_TEXT } from './licences.js';

const FOLDER = 'models';
const PACK = 'holistic_solution_packed_assets';
/** For engines with relaxed SIMD, and for those without. Its builds for threads and for JSPI are not used. */
const LITE_RT_BUILDS = ['litert_wasm_internal', 'litert_wasm_compat_internal'];

const { resolve } = createRequire(import.meta.url);
const read = (file: string): Buffer => readFileSync(resolve(`@mediapipe/holistic/${file}`));
const [packed, listing] = [read(`${PACK}.data`), read(`${PACK}_loader.js`).toString()];
mkdirSync(FOLDER, { recursive: true });
for (const name of NETWORK_NAMES) {
  // A model is either a range of the pack or a file of its own.
  const [, start, end] = new RegExp(`/${name}\\.tflite", "start": (\\d+), "end": (\\d+)`).exec(listing) ?? [];
  writeFileSync(`${FOLDER}/${name}.tflite`, end ? packed.subarray(Number(start), Number(end)) : read(`${name}.tflite`));
}
for (const file of LITE_RT_BUILDS.flatMap((name) => [`${name}.js`, `${name}.wasm`]))
  copyFileSync(resolve(`@litertjs/core/wasm/${file}`), `${FOLDER}/${file}`);
writeFileSync(
  `${FOLDER}/NOTICE`,
  'These models are from MediaPipe, and the litert files from LiteRT. All are copyright Google LLC, unchanged,\n' +
    `under the Apache License 2.0:\n\n${APACHE_TEXT}`,
);
