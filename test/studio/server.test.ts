// The guards, the stored files and the queue, on props.

import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join, resolve } from 'node:path';
import { unzipSync } from 'fflate';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { readAsset } from '../../src/formats/read.js';
import { nodeCodecs } from '../../src/node/codecs.js';
import { Clock, Times } from '../../src/studio/server/times.js';
import { boxCharacter } from '../support/box-character.js';
import { workspace } from '../support/cli.js';
import { smplFile } from '../support/smpl-model.js';
import { CRATE, EVERY_EASING, keyedOn } from './server-fixtures.js';
import { formOf, startStudio, type TestStudio } from './support.js';

const outside = workspace();
const CLIP = keyedOn(boxCharacter(), EVERY_EASING);
let studio: TestStudio;
let crate = '';

const inWorkspace = (...steps: string[]) => join(studio.workspace, ...steps);
const filesUnder = (...steps: string[]) => readdirSync(inWorkspace(...steps), { recursive: true, encoding: 'utf8' });
const bytesAt = async (path: string) => new Uint8Array(await (await studio.send('GET', path)).arrayBuffer());
const create = (files: Parameters<typeof formOf>[0]) => studio.call('POST', '/api/characters', formOf(files));

/** `fetch` would tidy the path and set the host itself. */
function statusOf(path: string, headers: Record<string, string> = {}, method = 'GET', body?: Buffer) {
  return new Promise<number | undefined>((answered, failed) => {
    const sent = request({ host: '127.0.0.1', port: studio.port, path, method, headers, agent: false }, (response) => {
      answered(response.statusCode);
      sent.destroy();
    }).on('error', failed);
    if (body) sent.write(body);
    else sent.end();
  });
}

beforeAll(async () => {
  studio = await startStudio();
  const paint = await nodeCodecs.encodePng({ width: 1, height: 1, pixels: new Uint8Array([200, 90, 30, 255]) });
  const files = {
    'crate.mtl': 'newmtl wood\nmap_Kd C:\\art\\Wood.PNG\n',
    'Caisse à thé.obj': `mtllib crate.mtl\nusemtl wood\n${CRATE}`,
    'wood.png': paint,
  };
  for (const [name, content] of Object.entries(files)) writeFileSync(outside.path(name), content);
  const { id, job } = await create(files);
  expect(await studio.ended(job)).toMatchObject({ state: 'done', share: 1 });
  crate = id;
});
afterAll(() => studio.remove());

describe('a build', () => {
  it("is the command line's, with the textures that came with the mesh", async () => {
    expect(outside.run('make', 'Caisse à thé.obj', '-o', 'made', '--threads', '1').status).toBe(0);
    for (const name of ['character.glb', 'manifest.json', 'audit.json', 'provenance.json'])
      expect(Buffer.from(await bytesAt(`/files/characters/${crate}/package/${name}`)), name).toEqual(
        readFileSync(outside.path('made', name)),
      );
    const { asset } = await readAsset(await bytesAt(`/files/characters/${crate}/model.glb`), { name: 'model' });
    expect(asset.mesh.images).toHaveLength(1);
    expect((await studio.state()).characters).toMatchObject([
      { name: 'Caisse à thé', kind: 'mesh', plan: 'prop', isCurrent: true, hasPackage: true, isAudited: true },
    ]);
  });

  it('is downloaded under its name, until that changes', async () => {
    const [ask, file] = [`/api/characters/${crate}/downloads/godot`, `/files/characters/${crate}/downloads/godot`];
    expect((await studio.send('GET', file)).status).toBe(404);
    expect(await studio.ended((await studio.call('POST', ask)).job)).toMatchObject({
      state: 'done',
      download: 'godot',
    });
    expect(await studio.call('POST', ask)).toEqual({});
    expect((await studio.send('HEAD', file)).headers.get('Content-Disposition')).toBe(
      `attachment; filename="caisse-a-the-godot.zip"; filename*=UTF-8''caisse-%C3%A0-th%C3%A9-godot.zip`,
    );
    const zip = unzipSync(await bytesAt(file));
    expect(Object.keys(zip)).toContain('addons/rigwright/plugin.cfg');
    expect(JSON.parse(Buffer.from(zip['caisse-à-thé/manifest.json']).toString()).target).toBe('godot');
    expect(await studio.call('PATCH', `/api/characters/${crate}`, { name: 'Crate' })).toEqual({});
    expect((await studio.send('GET', file)).status).toBe(404);
    await expect(studio.call('POST', `/api/characters/${crate}/downloads/vrm`)).rejects.toThrow('this is a prop');
  });

  it('that cannot be made says why, and leaves the character as it was', async () => {
    const before = await studio.call('GET', `/api/characters/${crate}`);
    const { job } = await studio.call('PATCH', `/api/characters/${crate}`, {
      markers: { Hips: [0, 50, 0] },
      stance: { up: [0, 1, 0], forward: [0, 0, 1] },
    });
    expect(await studio.ended(job)).toMatchObject({
      state: 'failed',
      error: expect.stringMatching(/^Caisse à thé.obj: /),
    });
    expect(await studio.call('GET', `/api/characters/${crate}`)).toEqual({
      ...before,
      revision: before.revision + 1,
      modelRevision: before.modelRevision + 1,
    });
    await studio.call('DELETE', `/api/jobs/${job}`);
    expect((await studio.state()).jobs.map(({ id }) => id)).not.toContain(job);
  });

  it("keeps uploads and what they refer to inside the character's source", async () => {
    writeFileSync(outside.path('private.bin'), new Uint8Array(36));
    const gltf = {
      asset: { version: '2.0' },
      buffers: [{ uri: `../../../../${outside.home.split(/[\\/]/).at(-1)}/private.bin`, byteLength: 36 }],
      bufferViews: [{ buffer: 0, byteLength: 36 }],
      accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: 'VEC3' }],
      meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
      nodes: [{ mesh: 0 }],
    };
    const { id, job } = await create({ '../../up.gltf': JSON.stringify(gltf), '..\\..\\con.txt': 'notes' });
    expect(filesUnder('characters', id, 'source').sort()).toEqual(['_con.txt', 'up.gltf']);
    const { state, error } = await studio.ended(job);
    expect({ state, error }).toEqual({ state: 'failed', error: expect.stringMatching(/^up.gltf: .*private.bin/) });
    expect(error).not.toContain(studio.workspace);
    await studio.call('DELETE', `/api/characters/${id}`);
    expect(filesUnder('trash').filter((path) => path.endsWith('up.gltf'))).toHaveLength(1);
    expect((await studio.state()).jobs.filter(({ character }) => character === id)).toEqual([]);
  });
});

describe('the guards', () => {
  it('refuse a foreign host, origin or site', async () => {
    const own = `localhost:${studio.port}`;
    expect(await statusOf('/api/state', { Host: own, Origin: `http://${own}`, 'Sec-Fetch-Site': 'same-origin' })).toBe(
      200,
    );
    for (const headers of [
      { Host: `studio.example:${studio.port}` },
      { Host: '127.0.0.1:1' },
      { Origin: 'http://studio.example' },
      { Origin: 'null' },
      { 'Sec-Fetch-Site': 'cross-site' },
      { 'Sec-Fetch-Site': 'same-site' },
    ])
      expect(await statusOf(`/api/characters/${crate}`, headers, 'DELETE'), JSON.stringify(headers)).toBe(403);
    expect(await statusOf('/', { 'Sec-Fetch-Site': 'cross-site', 'Sec-Fetch-Dest': 'document' })).toBe(200);
  });

  it("let the page reach only its server, and a character's page not even that", async () => {
    const [page, review] = await Promise.all(
      ['/', `/files/characters/${crate}/package/review/index.html`].map(
        async (path) => (await studio.send('HEAD', path)).headers,
      ),
    );
    expect(page.get('Content-Security-Policy')).toMatch(/default-src 'none'.*connect-src 'self' blob: data:;/);
    expect(review.get('Content-Security-Policy')).toMatch(/form-action 'none'.*connect-src blob: data:;.*sandbox/);
    expect(review.get('Content-Type')).toContain('text/html');
    expect(review.get('X-Content-Type-Options')).toBe('nosniff');
  });

  it('send no file from outside a package', async () => {
    writeFileSync(outside.path('private.txt'), 'private');
    symlinkSync(outside.path('private.txt'), inWorkspace('characters', crate, 'package', 'link.txt'));
    const home = `/files/characters/${crate}`;
    for (const path of [
      `${home}/project.json`,
      `${home}/package/../project.json`,
      `${home}/package/..%2fproject.json`,
      `${home}/package/%2e%2e%5cproject.json`,
      `${home}/package/%00`,
      `${home}/package/review`,
      `${home}/package/link.txt`,
      '/files/characters/..%2f..%2f/model.glb',
      '/..%2fserver%2fstart.js',
      '/api/clips/..%2fcharacters',
    ])
      expect(await statusOf(path), path).toBe(404);
  });

  it('refuse a body that is too long, and one of the wrong shape', async () => {
    const { mostUploadBytes } = await studio.state();
    const form = { 'Content-Type': 'multipart/form-data; boundary=x', 'Content-Length': String(mostUploadBytes + 1) };
    expect(await statusOf('/api/characters', form, 'POST', Buffer.from('--x'))).toBe(413);
    expect(await statusOf('/api/clips', {}, 'POST', Buffer.alloc(2 ** 25 + 1, ' '))).toBe(413);
    const patch = (body: unknown) => studio.call('PATCH', `/api/characters/${crate}`, body);
    await expect(patch({ height: 'tall' })).rejects.toThrow('400 the change: height is missing or wrong');
    await expect(patch({ height: 0 })).rejects.toThrow('from 0.01 to 100 metres');
    await expect(patch({ colour: 1 })).rejects.toThrow('no field colour');
    await expect(patch({ markers: { Elbow: [0, 0, 0] } })).rejects.toThrow('no joint is named "Elbow"');
    await expect(patch({ stance: { up: [0, 1, 0], forward: [0, -1, 0] } })).rejects.toThrow('at right angles');
    await expect(create({ 'a.obj': CRATE, 'b.obj': CRATE })).rejects.toThrow('drop one at a time');
    await expect(studio.call('POST', '/api/characters', { builtIn: 'ogre' })).rejects.toThrow('400');
  });

  it('refuse a second server on the workspace or the port', async () => {
    await expect(startStudio({ workspace: studio.workspace })).rejects.toThrow(
      `has this workspace open, at ${studio.url}`,
    );
    const words = [resolve('dist/cli/main.js'), 'studio', '--no-open', '--port', String(studio.port)];
    const { status, stderr } = spawnSync(process.execPath, words, { cwd: outside.home, encoding: 'utf8' });
    expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringContaining('is in use by another program') });
    expect(existsSync(outside.path('rigwright-studio'))).toBe(false);
  });
});

it('describes words, and sends the state at once and when it changes', async () => {
  const { description, unused } = await studio.call('POST', '/api/describe', { prompt: 'a zorbly chef', seed: 2 });
  expect({ seed: description.seed, unused }).toEqual({ seed: 2, unused: ['zorbly'] });
  const events = (await studio.send('GET', '/api/events')).body.pipeThrough(new TextDecoderStream()).getReader();
  const next = async () => JSON.parse((await events.read()).value.replace('data: ', ''));
  expect((await next()).clips).toEqual([]);
  const { id } = await studio.call('POST', '/api/clips', CLIP);
  expect((await next()).clips).toMatchObject([{ id, name: 'salute' }]);
  await events.cancel();
  await studio.call('PUT', `/api/clips/${id}`, { ...CLIP, name: 'bow' });
  await expect(studio.call('PUT', `/api/clips/${id}`, { ...CLIP, keys: [] })).rejects.toThrow('damaged clip');
  expect(await studio.call('GET', `/api/clips/${id}`)).toEqual(JSON.parse(JSON.stringify({ ...CLIP, name: 'bow' })));
  await studio.call('DELETE', `/api/clips/${id}`);
  expect(filesUnder('trash').filter((path) => path.endsWith(`${id}.clip.json`))).toHaveLength(1);
});

it('lets no editor write over what another has stored since it opened a scene', async () => {
  const scene = await studio.call('GET', '/api/example');
  const [first, second] = [Date.now() - 2000, Date.now() - 1000];
  const { id } = await studio.call('POST', `/api/scenes?opened=${first}`, scene);
  const save = (opened: number, name: string) =>
    studio.call('PUT', `/api/scenes/${id}?opened=${opened}`, { ...scene, name });
  await save(first, 'mine');
  await expect(save(second, 'stale')).rejects.toThrow('412 this scene has been changed somewhere else');
  expect((await studio.call('GET', `/api/scenes/${id}`)).name).toBe('mine');
  await save(Date.now() + 1, 'fresh');
  await studio.call('DELETE', `/api/scenes/${id}`);
});

it("offers an SMPL model's shape before it has been changed", async () => {
  const { id } = await studio.call('POST', '/api/characters', formOf({ 'body.npz': smplFile('npz') }));
  await studio.until(({ characters }) => characters.some((each) => each.id === id && each.revision > 0));
  expect((await studio.call('GET', `/api/characters/${id}`)).betas).toEqual(Array(10).fill(0));
  await studio.call('DELETE', `/api/characters/${id}`);
});

it('stores the example scene', async () => {
  const example = await studio.call('GET', '/api/example');
  const { id } = await studio.call('POST', '/api/scenes', example);
  expect((await studio.state()).scenes).toMatchObject([{ id, name: example.name }]);
});

it('queues, cancels and retries, and loses nothing when it is killed in the middle of a job', async () => {
  const [first, second] = [await create({ 'first.obj': CRATE }), await create({ 'second.obj': CRATE })];
  const [running, waiting] = (await studio.state()).jobs.slice(-2);
  expect([running.state, waiting.state]).toEqual(['running', 'queued']);
  expect(waiting.secondsLeft).toBeGreaterThan(running.secondsLeft);
  await studio.call('DELETE', `/api/jobs/${first.job}`);
  await studio.call('POST', `/api/jobs/${first.job}/retry`);
  await studio.call('DELETE', `/api/jobs/${first.job}`);
  expect((await studio.state()).jobs.slice(-2)).toMatchObject([
    { id: second.job, state: 'running' },
    { id: first.job, state: 'cancelled' },
  ]);
  await studio.until(({ jobs }) => jobs.find(({ id }) => id === second.job).stage !== 'read');
  // This waits for the job's process too, which must end without finishing.
  await studio.kill();
  expect(filesUnder().filter((path) => path.endsWith('character.glb'))).toHaveLength(1);

  const project = JSON.parse(readFileSync(inWorkspace('characters', crate, 'project.json'), 'utf8'));
  const unreadable = {
    'characters/cut/project.json': JSON.stringify(project).slice(0, 99),
    'characters/newer/project.json': JSON.stringify({ ...project, version: 2 }),
    'clips/newer.clip.json': JSON.stringify({ ...CLIP, version: 2 }),
    'jobs/cut.json': '{"vers',
  };
  for (const [path, text] of Object.entries({ ...unreadable, 'jobs/.rigwright-scrap/new/a.json': '{' })) {
    mkdirSync(inWorkspace(path, '..'), { recursive: true });
    writeFileSync(inWorkspace(path), text);
  }
  studio = await startStudio({ workspace: studio.workspace });
  expect((await studio.ended(second.job)).state).toBe('done');
  const { characters, clips, jobs } = await studio.state();
  const listed = Object.fromEntries(characters.map((entry) => [entry.name, entry.problem ?? entry.isAudited]));
  expect(listed).toEqual({
    Crate: true,
    first: false,
    second: true,
    cut: expect.stringContaining('not valid JSON'),
    newer: expect.stringContaining('update Rigwright'),
  });
  expect(clips).toMatchObject([{ id: 'newer', problem: expect.stringContaining('update Rigwright') }]);
  expect(jobs[0]).toMatchObject({ id: 'cut', state: 'failed' });
  await expect(studio.call('PUT', '/api/clips/newer', CLIP)).rejects.toThrow('409');
  await expect(studio.call('PATCH', '/api/characters/newer', { name: 'Old' })).rejects.toThrow('409');
  for (const [path, text] of Object.entries(unreadable)) expect(readFileSync(inWorkspace(path), 'utf8')).toBe(text);

  expect(await studio.kill('SIGTERM')).toBe(0);
  expect(filesUnder().filter((path) => /\.rigwright-.*[\\/]|\.rigwright-scrap|\.lock/.test(path))).toEqual([]);
  expect(studio.errors()).toBe('');
});

it('learns how long stages take, and never takes back a share', async () => {
  const course = { work: 'mesh', stages: ['read', 'weights', 'audit'] as const } as never;
  const [times, again] = [new Times(outside.path('times.json')), new Times(outside.path('times.json'))];
  let now = 0;
  const first = new Clock(times, course, () => now);
  for (const [stage, time] of [
    ['weights', 10],
    ['audit', 30],
  ] as const) {
    now = time;
    first.begin(stage);
  }
  now = 100;
  await first.finish();
  await again.load();
  const second = new Clock(again, course, () => now);
  now = 105;
  expect(second.read()).toEqual({ share: 0.05, secondsLeft: 95 });
  second.begin('repair');
  expect(second.read()).toEqual({ share: 0.05, secondsLeft: 105 });
});
