// Makes twenty characters from words, times them, and draws the README's gallery from the packages.
import { readFileSync, writeFileSync } from 'node:fs';
import type { Audit } from '../src/audit/report.js';
import { DEGREE, median } from '../src/math/scalar.js';
import { samplePose } from '../src/model/clip.js';
import type { RgbaImage } from '../src/model/material.js';
import { Skinner } from '../src/model/skinning.js';
import { nodeCodecs } from '../src/node/codecs.js';
import { readAssetFile } from '../src/node/read.js';
import { createImage, paste } from '../src/render/canvas.js';
import { fitCamera, loadScene, Renderer } from '../src/render/index.js';
import { drawText, textWidth } from '../src/render/text.js';
import { runRigwright, scratch } from './processes.js';
import { printTable } from './report.js';

/** Each with the clip that it is drawn in, and the share of the way through that. */
const PROMPTS: [prompt: string, clip: string, share: number][] = [
  ['a boy scout', 'wave', 0.5],
  ['gray alien that is extremely muscular', 'idle', 0.1],
  ['an old wizard with a long beard', 'idle', 0.1],
  ['a cartoon chef', 'wave', 0.45],
  ['a red fox', 'walk', 0.1],
  ['a knight', 'walk', 0.05],
  ['a princess', 'wave', 0.5],
  ['a pirate captain', 'idle', 0.1],
  ['a yellow robot', 'walk', 0.55],
  ['a ninja', 'run', 0.3],
  ['an astronaut', 'wave', 0.5],
  ['a small dragon', 'idle', 0.1],
  ['a viking', 'idle', 0.1],
  ['a chibi witch', 'walk', 0.05],
  ['a goblin', 'jog', 0.3],
  ['a firefighter', 'walk', 0.55],
  ['a skeleton in a top hat', 'wave', 0.5],
  ['a fat clown', 'idle', 0.1],
  ['an orc warrior', 'walk', 0.05],
  ['a cowgirl with red pigtails', 'idle', 0.1],
];
const GALLERY = { file: 'docs/gallery.png', columns: 5, width: 300, height: 340, caption: 26 };
const CAPTION = { size: 10, ink: [235, 238, 242] } as const;

async function portrait(file: string, name: string, share: number): Promise<RgbaImage> {
  const { asset } = await readAssetFile(file);
  const { mesh, rig } = asset;
  const clip = asset.clips.find((own) => own.name === name);
  if (!rig || !clip) throw new Error(`${file} has no clip named ${name}`);
  const pose = samplePose(rig.skeleton, clip, share * clip.duration);
  const { positions } = new Skinner(mesh, rig.skin, rig.skeleton).deform(pose);
  const view = { yaw: (rig.creature ? 38 : 22) * DEGREE, pitch: 6 * DEGREE };
  const camera = fitCamera(positions, view, GALLERY.width, GALLERY.height, 0.05);
  return new Renderer(await loadScene(asset, nodeCodecs)).draw({ camera, pose, floor: false });
}

export async function benchPrompts(): Promise<void> {
  const { file, columns, width, height, caption } = GALLERY;
  const gallery = createImage(columns * width, (PROMPTS.length / columns) * (height + caption), [30, 33, 40]);
  const rows = [];
  for (const [at, [prompt, clip, share]] of PROMPTS.entries()) {
    const folder = scratch(`prompt-${at}`);
    const { seconds, stderr } = runRigwright('make', '--prompt', prompt, '-o', folder, '--progress');
    const { triangles, faults }: Audit = JSON.parse(readFileSync(`${folder}/audit.json`, 'utf8'));
    rows.push({
      prompt,
      triangles,
      sculpt: Number(/sculpt +([\d.]+) s/.exec(stderr)?.[1]),
      seconds,
      faults: faults.length,
    });
    const [x, y] = [(at % columns) * width, Math.floor(at / columns) * (height + caption)];
    paste(gallery, await portrait(`${folder}/character.glb`, clip, share), x, y);
    drawText(gallery, prompt, [x + (width - textWidth(prompt, CAPTION)) / 2, y + height + 0.7 * caption], CAPTION);
  }
  writeFileSync(file, await nodeCodecs.encodePng(gallery));
  printTable(`make --prompt, whole process; drawn in ${file}`, [
    ...rows,
    { prompt: 'median', seconds: median(rows.map(({ seconds }) => seconds)) },
  ]);
}
