import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { AnimationMixer } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { sampleBody } from '../src/generate/sample-body.js';
import { range } from '../src/math/scalar.js';
import { type CharacterOptions, type CharacterPackage, loadPackage } from '../src/runtime/index.js';
import { saved } from './bodies.js';
import { runRigwright, scratch } from './processes.js';
import { printTable, timeOf } from './report.js';

const [FRAME_SECONDS, FRAMES] = [1 / 60, 600];
const hills = (x: number, z: number): number => 0.3 * Math.sin(x) * Math.sin(z / 2);

function millisecondsOf(frame: () => void): number {
  return (1000 * timeOf(() => range(FRAMES).forEach(frame), 9)) / FRAMES;
}

async function served(folder: string): Promise<CharacterPackage> {
  const server = createServer(({ url }, response) => response.end(readFileSync(`${folder}${url}`)));
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  return loadPackage(`http://127.0.0.1:${(server.address() as AddressInfo).port}`).finally(() => server.close());
}

/** The CPU's time for one frame of a walking character, beside three.js playing the same clip. */
export async function benchRuntime(): Promise<void> {
  const { mesh } = sampleBody({ height: 1.75, headsTall: 7.2, garment: 'skirt', extras: ['cape'], detail: 0.6 });
  const folder = scratch('runtime');
  runRigwright('make', await saved('caped.glb', { mesh, clips: [] }), '-o', folder);
  const hero = await served(folder);
  const { scene, animations } = await new GLTFLoader().parseAsync(
    Uint8Array.from(readFileSync(`${folder}/character.glb`)).buffer,
    '',
  );
  const mixer = new AnimationMixer(scene);
  for (const clip of animations) if (clip.name === 'walk') mixer.clipAction(clip).play();
  const peer = millisecondsOf(() => {
    mixer.update(FRAME_SECONDS);
    scene.updateMatrixWorld(true);
  });
  const cases: Record<string, CharacterOptions> = {
    controller: { springs: false },
    'with foot IK': { springs: false, ground: hills },
    [`and ${hero.manifest.springs?.length} spring chains`]: { ground: hills },
  };
  const rows = Object.entries(cases).map(([work, options]) => {
    const character = hero.spawn(options);
    character.controller.intent.velocity = [0, 0, character.controller.gaits[0].speed];
    const ms = millisecondsOf(() => character.update(FRAME_SECONDS));
    return { work, ms, 'times as long': ms / peer };
  });
  printTable('a frame of one character', [{ work: "three.js's AnimationMixer", ms: peer }, ...rows]);
}
