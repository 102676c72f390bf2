// A trained model given to a character in the Studio, in Chromium.
import { mkdirSync, mkdtempSync, readdirSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { writeDynamicsModel } from '../../src/dynamics/model-file.js';
import { writeGlb } from '../../src/formats/gltf/write.js';
import * as mat4 from '../../src/math/mat4.js';
import { newProject, recipeKey } from '../../src/studio/server/project.js';
import { tubeAsset, tubeModel } from '../dynamics/use/support.js';
import { openPage } from '../support/page.js';
import { program } from '../support/programs.js';
import { formOf, startStudio, type TestStudio } from './support.js';

const chromium = program('chromium', "the Studio's page");
const model = await tubeModel();
const ROUTE = '/api/characters/tube/dynamics';
let studio: TestStudio;

/** A workspace in which the tube is built already, so that no job runs. */
beforeAll(async () => {
  const workspace = mkdtempSync(join(tmpdir(), 'rigwright-studio-'));
  const [folder, project] = [
    join(workspace, 'characters', 'tube'),
    newProject({ name: 'Tube', kind: 'mesh', files: [] }),
  ];
  const body = { plan: 'prop', root: -1, pelvis: 0, spine: [1], neck: [], head: -1, limbs: [] };
  const facts = {
    ...{ edits: project.edits, motions: [], toModel: mat4.IDENTITY, sha256: '', clips: ['round', 'once'], body },
    ...{ height: 1.4, triangles: 168, keptRig: true, shapes: {}, colliders: [], correctives: [], warnings: [] },
  };
  mkdirSync(join(folder, 'package'), { recursive: true });
  writeFileSync(join(folder, 'model.glb'), await writeGlb(tubeAsset()));
  const built = { ...project, revision: 1, modelRevision: 1, model: facts, package: recipeKey(project) };
  writeFileSync(join(folder, 'project.json'), JSON.stringify(built));
  studio = await startStudio({ workspace });
});
afterAll(() => studio?.remove());

it('keeps a model of the character, refuses any other file, and moves a removed one to the trash', async () => {
  const give = (name: string, bytes) => studio.call('POST', ROUTE, formOf({ [name]: bytes }));
  const positions = model.template.positions.map((value, at) => (at % 3 ? value : 2 * value));
  const other = writeDynamicsModel({ ...model, template: { ...model.template, positions } });
  await give('tube.dynamics', writeDynamicsModel(model));
  await expect(give('notes.dynamics', 'hello')).rejects.toThrow('400 notes.dynamics: it is not a model');
  await expect(give('wide.dynamics', other)).rejects.toThrow('400 wide.dynamics: it was trained on another character');
  expect((await studio.state()).characters[0].dynamics.name).toBe('tube.dynamics');
  await studio.call('DELETE', ROUTE);
  expect((await studio.state()).characters[0].dynamics).toBeUndefined();
  expect(readdirSync(join(studio.workspace, 'trash'), { recursive: true }).join()).toContain('model.dynamics');
});

it.skipIf(chromium.isSkipped)(
  "plays a chosen model in View and in Animate, with its texture or the mesh's own",
  async () => {
    const { browser, page, complaints } = await openPage(chromium.path, new URL(studio.url).origin, {
      width: 900,
      height: 500,
    });
    try {
      page.setDefaultTimeout(100_000);
      await page.goto('/#/view/tube');
      await page.getByRole('option', { name: 'Rest pose' }).click();
      /** The share of the picture that has the texture's purple, which neither the white tube nor the stage has. */
      const purple = async () => {
        const shot = (await page.locator('.stage canvas').screenshot()).toString('base64');
        return page.evaluate(async (png) => {
          const picture = await createImageBitmap(await (await fetch(`data:image/png;base64,${png}`)).blob());
          const context = new OffscreenCanvas(picture.width, picture.height).getContext('2d');
          context.drawImage(picture, 0, 0);
          const { data } = context.getImageData(0, 0, picture.width, picture.height);
          return (4 * data.filter((red, at) => at % 4 === 0 && red > data[at + 1] + 30).length) / data.length;
        }, shot);
      };
      const patiently = { timeout: 100_000 };
      const choosing = page.waitForEvent('filechooser');
      await page.getByRole('button', { name: 'Add a trained model' }).click();
      const buffer = Buffer.from(writeDynamicsModel(model));
      await (await choosing).setFiles({ name: 'tube.dynamics', mimeType: 'application/octet-stream', buffer });
      await page.getByText('Playing tube.dynamics').waitFor();
      await expect.poll(purple, patiently).toBeGreaterThan(0.01);

      await page.getByRole('navigation').getByRole('link', { name: 'Animate' }).click();
      await page.getByRole('region', { name: 'Joints' }).waitFor();
      await page.getByText('Playing tube.dynamics').waitFor();
      await expect.poll(purple, patiently).toBeGreaterThan(0.01);
      await page.getByLabel('Learned dynamics').click();
      await expect.poll(purple, patiently).toBeLessThan(0.003);
      await page.getByLabel('Learned dynamics').click();
      await page.getByLabel('Learned texture').click();
      await page.getByText('Playing tube.dynamics').waitFor();
      await expect.poll(purple, patiently).toBeLessThan(0.003);
      expect(complaints).toEqual([]);
    } finally {
      await browser.close();
    }
  },
);
