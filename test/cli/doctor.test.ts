import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { expect, it } from 'vitest';
import { workspace } from '../support/cli.js';
import { REDIS, startRedis } from '../support/redis.js';
import { serve, serveComfy } from '../support/servers.js';

const { path, start } = workspace();

it.skipIf(REDIS.isSkipped)('tells services that answer from those that do not', async () => {
  const llm = await serve(({ path }) =>
    path === '/v1/models' ? { data: [{ id: 'small' }, { id: 'large' }] } : undefined,
  );
  const [comfy, redis] = [await serveComfy({}), await startRedis()];
  const found = await start(['doctor', '--llm', llm.url, '--comfyui', comfy.url, '--queue', redis.url]).ended;
  expect(found.status).toBe(0);
  expect(found.stdout).toMatch(
    /yes +Language model +2 models: small, large\n +yes +ComfyUI +version 0\.3\.64\n +yes +Redis .* Redis \d/,
  );

  await Promise.all([llm.close(), redis.stop()]);
  const stranger = await serve(() => undefined);
  const lost = await start(['doctor', '--llm', llm.url, '--comfyui', stranger.url, '--queue', redis.url, '--json'])
    .ended;
  expect(lost.status).toBe(0);
  expect(JSON.parse(lost.stdout).findings.filter(({ kind }) => kind === 'service')).toMatchObject([
    { present: false, detail: expect.stringContaining('nothing answers'), mend: expect.stringContaining('Ollama') },
    { present: false, detail: expect.stringContaining('404'), mend: expect.stringContaining('--comfyui') },
    {
      present: false,
      detail: expect.stringContaining('nothing answers'),
      mend: expect.stringContaining('redis-server'),
    },
  ]);
});

it('says what an install lacks and how to get it, as does a command that needs it', () => {
  for (const name of ['dist', 'package.json']) cpSync(name, path('bare', name), { recursive: true });
  for (const name of Object.keys(JSON.parse(readFileSync('package.json', 'utf8')).dependencies)) {
    mkdirSync(dirname(path('bare/node_modules', name)), { recursive: true });
    symlinkSync(resolve('node_modules', name), path('bare/node_modules', name), 'junction');
  }
  const run = (...args: string[]) =>
    spawnSync(process.execPath, [path('bare/dist/cli/main.js'), ...args], { encoding: 'utf8' });
  const { status, stdout } = run('doctor', '--no-services');
  expect(status).toBe(1);
  expect(stdout).toMatch(/yes +Image codecs/);
  expect(stdout).toMatch(/no +Vision models.*\n.*install Rigwright again/);
  expect(stdout).toMatch(/no +Video codecs +not installed\n.*--include=optional/);
  expect(stdout).toMatch(/no +Queue clients +not installed\n.*npm install bullmq ioredis/);
  expect(run('worker', '--queue', 'redis://unused.invalid')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('npm install bullmq ioredis'),
  });
});
