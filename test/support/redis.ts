// A real Redis server on loopback, for one test.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { onTestFinished } from 'vitest';
import { program } from './programs.js';

export const REDIS = program('redis-server', 'the queue');

async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** It stores nothing, so one that is started again on the same port is empty. */
export async function startRedis({ port = 0, password = '' } = {}) {
  port ||= await freePort();
  const settings = ['--bind', '127.0.0.1', '--port', `${port}`, '--save', '', '--requirepass', password];
  const server = spawn(REDIS.path, settings, { cwd: tmpdir() });
  const closed = once(server, 'close');
  const stop = async () => {
    server.kill('SIGKILL');
    await closed;
  };
  onTestFinished(stop);
  let log = '';
  await new Promise<void>((resolve, reject) => {
    server.stdout.on('data', (text) => {
      log += text;
      if (log.includes('Ready to accept connections')) resolve();
    });
    closed.then(() => reject(new Error(`redis-server ended: ${log}`)), reject);
  });
  return { port, url: `redis://127.0.0.1:${port}`, stop };
}
