// Copies the networks that Rigwright runs out of Google's MediaPipe package into models/, which is shipped.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { NETWORK_NAMES } from '../src/vision/networks.js';

const FOLDER = 'models';

const read = (name: string): Buffer =>
  readFileSync(createRequire(import.meta.url).resolve(`@mediapipe/holistic/holistic_solution_packed_assets${name}`));
const [packed, listing] = [read('.data'), read('_loader.js').toString()];
mkdirSync(FOLDER, { recursive: true });
for (const name of NETWORK_NAMES) {
  const [, start, end] = new RegExp(`/${name}\\.tflite", "start": (\\d+), "end": (\\d+)`).exec(listing) ?? [];
  if (!end) throw new Error(`@mediapipe/holistic has no model named ${name}`);
  writeFileSync(`${FOLDER}/${name}.tflite`, packed.subarray(Number(start), Number(end)));
}
writeFileSync(
  `${FOLDER}/NOTICE`,
  'These models are from MediaPipe, copyright Google LLC, unchanged, under the Apache License 2.0:\n' +
    'https://www.apache.org/licenses/LICENSE-2.0\n',
);
