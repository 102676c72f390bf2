// Copies the networks that Rigwright runs out of Google's MediaPipe package into models/, which is shipped.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { NETWORK_NAMES } from '../src/vision/networks.js';

const FOLDER = 'models';
const PACK = 'holistic_solution_packed_assets';

const read = (file: string): Buffer =>
  readFileSync(createRequire(import.meta.url).resolve(`@mediapipe/holistic/${file}`));
const [packed, listing] = [read(`${PACK}.data`), read(`${PACK}_loader.js`).toString()];
mkdirSync(FOLDER, { recursive: true });
for (const name of NETWORK_NAMES) {
  // A model is either a range of the pack or a file of its own.
  const [, start, end] = new RegExp(`/${name}\\.tflite", "start": (\\d+), "end": (\\d+)`).exec(listing) ?? [];
  writeFileSync(`${FOLDER}/${name}.tflite`, end ? packed.subarray(Number(start), Number(end)) : read(`${name}.tflite`));
}
writeFileSync(
  `${FOLDER}/NOTICE`,
  'These models are from MediaPipe, copyright Google LLC, unchanged, under the Apache License 2.0:\n' +
    'https://www.apache.org/licenses/LICENSE-2.0\n',
);
