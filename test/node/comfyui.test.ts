import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { connectComfy } from '../../src/node/comfyui.js';
import { workspace } from '../support/cli.js';
import { installedNodes, serveComfy } from '../support/servers.js';

const { path } = workspace();
const FILE = new Uint8Array([1, 2, 3]);
const nodesOf = (prompt, type: string) =>
  Object.values(prompt).flatMap((node) => (node.class_type === type ? [node.inputs] : []));
const LONG = { timeout: 100_000 };

test('fills in the words, the picture and the seeds, and fetches what was saved', async () => {
  const server = await serveComfy({ pictures: [FILE], meshes: [FILE.slice(1)] });
  const { draw, model, origin } = await connectComfy(server.url);
  const [picture, mesh] = await Promise.all([draw('a "$&" chef', 5), model(FILE, 6)]);
  expect([[...picture.bytes], [...mesh.bytes]]).toEqual([
    [1, 2, 3],
    [2, 3],
  ]);
  expect(server.state.mostAtOnce).toBe(1);
  const [first, second] = server.jobs.map(({ prompt }) => prompt);
  expect([nodesOf(first, 'CLIPTextEncode')[0].text, nodesOf(first, 'KSampler')[0].seed]).toEqual(['a "$&" chef', 5]);
  expect(nodesOf(second, 'LoadImage')).toEqual([{ image: 'rigwright-reference (1).png' }]);
  expect(nodesOf(second, 'KSampler').map(({ seed }) => seed)).toEqual([6, 6, 6, 6]);
  const sent = server.heard.find(({ form }) => form).form.get('image') as Blob;
  expect(new Uint8Array(await sent.arrayBuffer())).toEqual(FILE);
  expect(origin.servers).toEqual([{ name: 'ComfyUI', version: '0.3.64' }]);
  expect(origin.models).toContainEqual({
    name: 'qwen_image_vae.safetensors',
    use: 'reference',
    version: 'unknown',
    licence: 'Apache-2.0',
  });
});

test('names all that a server lacks before it sends a job', async () => {
  const installed = installedNodes();
  delete installed.Hunyuan3Dv2Conditioning;
  installed.UNETLoader.input.required.unet_name = [['flux.safetensors']];
  installed.VoxelToMesh.input.required = { algorithm: ['COMBO', { options: ['basic'] }], smoothing: ['INT', {}] };
  const server = await serveComfy({}, installed);
  const { message } = await connectComfy(server.url, { meshWorkflow: 'hunyuan3d' }).catch((error) => error);
  expect(message).toMatch(
    /qwen-image\.json: the model file qwen_image_fp8_e4m3fn\.safetensors is not installed.*it has flux/,
  );
  expect(message).toMatch(/hunyuan3d\.json: the node Hunyuan3Dv2Conditioning is not installed/);
  expect(message).toMatch(/VoxelToMesh \(node \d+\) lacks its input smoothing/);
  expect(message).toMatch(/does not take "surface net" as its algorithm; choose from basic/);
  expect(server.jobs).toEqual([]);
});

test("takes a user's own workflow, whose models are of unknown licence", async () => {
  const text = readFileSync('workflows/hunyuan3d.json', 'utf8');
  const installed = installedNodes();
  installed.ImageOnlyCheckpointLoader.input.required.ckpt_name = [['3d/mine.ckpt']];
  const server = await serveComfy({}, installed);
  const connect = (content: string, draws = false) => {
    writeFileSync(path('mine.json'), content);
    return connectComfy(server.url, { draws, [draws ? 'imageWorkflow' : 'meshWorkflow']: path('mine.json') });
  };
  const own = text.replace('hunyuan_3d_v2.1.safetensors', '3d/mine.ckpt');
  expect((await connect(`\ufeff${own}`)).origin).toMatchObject({
    inputs: [{ role: 'workflow', name: 'mine.json', licence: 'unknown' }],
    models: [{ name: 'mine.ckpt', licence: 'unknown' }],
  });
  await expect(connect('{ "nodes": [], "links": [] }')).rejects.toThrow(/mine\.json.*editor's format.*Export \(API\)/);
  await expect(connect(own, true)).rejects.toThrow(/none of its texts holds \{prompt\}/);
  await expect(connect(own.replace('LoadImage', 'Other'))).rejects.toThrow(/0 LoadImage nodes/);
  await expect(connect(own.replace('"seed"', '"luck"'))).rejects.toThrow(/every try would be the same/);
});

const refusal = {
  3: { class_type: 'KSampler', errors: [{ message: 'Value 0 smaller than min of 1', details: 'steps' }] },
};
const crash = {
  node_id: '8',
  node_type: 'KSampler',
  exception_type: 'torch.OutOfMemoryError',
  exception_message: 'Allocation on device\nmore',
};

test.each([
  [
    { reply: [400, { error: { message: 'Prompt outputs failed validation' }, node_errors: refusal }] },
    /KSampler \(node 3\): Value 0 .*\(steps\)/,
  ],
  [{ reply: { prompt_id: 'half', node_errors: refusal } }, /refused the workflow/],
  [{ reply: [500, '500 Internal Server Error'] }, /\/prompt with status 500/],
  [
    { message: ['execution_error', crash] },
    /KSampler \(node 8\) failed: Allocation on device; its GPU ran out of memory/,
  ],
  [{ message: ['execution_interrupted', {}] }, /interrupted on the server/],
  ['lost', /the job has vanished/],
])('tells of a job that ends as %j', async (fate, message) => {
  const server = await serveComfy({ pictures: [fate, FILE] });
  const { draw } = await connectComfy(server.url);
  await expect(draw('a chef', 0)).rejects.toMatchObject({
    name: 'InputError',
    message: expect.stringMatching(message),
  });
  expect((await draw('a chef', 1)).bytes).toHaveLength(3);
});

test("withdraws a job that waits too long, and leaves someone else's running", async () => {
  const server = await serveComfy({ pictures: ['waiting'] });
  const { draw } = await connectComfy(server.url, { timeout: 0.2 });
  await expect(draw('a chef', 0)).rejects.toThrow(/still waiting after 0.2 s/);
  expect([server.sent('/queue'), server.sent('/interrupt')]).toEqual([[{ delete: ['job-0'] }], []]);
});

test('a signal interrupts the job that runs, and the next is never sent', async () => {
  const [server, controller] = [await serveComfy({ pictures: ['running'] }), new AbortController()];
  const { draw } = await connectComfy(server.url, { signal: controller.signal });
  const results = Promise.allSettled([draw('a chef', 0), draw('a chef', 1)]);
  await vi.waitUntil(() => server.jobs.length, LONG);
  controller.abort();
  expect((await results).map(({ reason }) => reason.name)).toEqual(['AbortError', 'AbortError']);
  expect([server.jobs.length, server.sent('/interrupt')]).toEqual([1, [{ prompt_id: 'job-0' }]]);
});

test.skipIf(process.platform === 'win32')('so does Ctrl-C', async () => {
  const server = await serveComfy({ pictures: ['running'] });
  const child = spawn(process.execPath, [
    'dist/cli/main.js',
    'make',
    '--prompt',
    'a beekeeper',
    '--comfyui',
    server.url,
    '-o',
    path('out'),
  ]);
  const [ended, said] = [once(child, 'close'), child.stderr.toArray()];
  await vi.waitUntil(() => server.jobs.length || child.exitCode !== null, LONG);
  child.kill('SIGINT');
  expect([(await ended)[0], (await said).join('')]).toEqual([130, 'error: cancelled; nothing was written\n']);
  expect([server.sent('/interrupt'), existsSync(path('out'))]).toEqual([[{ prompt_id: 'job-0' }], false]);
  expect(JSON.stringify(server.jobs[0].prompt)).toMatch(/a beekeeper.*A-pose/);
});
