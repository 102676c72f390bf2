import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import type { JobEntry, StudioState } from '../../src/studio/api.js';

const POLL_MILLISECONDS = 100;

export type TestStudio = Awaited<ReturnType<typeof startStudio>>;

export function formOf(files: Record<string, Uint8Array | string>): FormData {
  const form = new FormData();
  for (const [name, bytes] of Object.entries(files)) form.append('file', new Blob([bytes as BlobPart]), name);
  return form;
}

/**
 * The built command line's Studio, by default on a free port and a new temporary workspace. To start it again after
 * `kill`, pass its `workspace`, and its `port` if a page is open on it. `remove` also deletes the workspace.
 */
export async function startStudio({
  workspace = mkdtempSync(join(tmpdir(), 'rigwright-studio-')),
  port = 0,
  command = ['studio'],
} = {}) {
  const words = [...command, '--port', String(port), '--workspace', workspace, '--no-open', '--json'];
  const server = spawn(process.execPath, [resolve('dist/cli/main.js'), ...words]);
  // Its jobs share its stderr, so this also waits for them to have gone.
  const closed = once(server, 'close');
  let [output, errors] = ['', ''];
  server.stderr.on('data', (text) => {
    errors += text;
  });
  const { url, error } = await new Promise<{ url: string; error?: string }>((started, failed) => {
    server.stdout.on('data', (text) => {
      output += text;
      if (output.endsWith('}\n')) started(JSON.parse(output));
    });
    closed.then(() => failed(new Error(errors)));
  });
  if (error) throw new Error(error);

  const send = (method: string, path: string, body?: unknown) =>
    fetch(new URL(path, url), {
      method,
      body: body instanceof FormData || body === undefined ? body : JSON.stringify(body),
    });
  /** The answer's JSON. A refusal is thrown with its status. */
  const call = async (method: string, path: string, body?: unknown) => {
    const response = await send(method, path, body);
    const answer = await response.json();
    if (!response.ok) throw new Error(`${response.status} ${answer.error}`);
    return answer;
  };
  const state = (): Promise<StudioState> => call('GET', '/api/state');
  const until = async <Found>(find: (state: StudioState) => Found | undefined | false): Promise<Found> => {
    for (; ; await setTimeout(POLL_MILLISECONDS)) {
      const found = find(await state());
      if (found) return found;
    }
  };
  const kill = async (signal: NodeJS.Signals = 'SIGKILL') => {
    server.kill(signal);
    return (await closed)[0] as number | null;
  };
  return {
    url,
    port: Number(new URL(url).port),
    workspace,
    send,
    call,
    state,
    until,
    kill,
    /** What it and its jobs have written to stderr. */
    errors: () => errors,
    /** Waits for a job to end. */
    ended: (id: string): Promise<JobEntry> =>
      until(({ jobs }) => jobs.find((job) => job.id === id && job.state !== 'queued' && job.state !== 'running')),
    remove: async () => {
      await kill();
      rmSync(workspace, { recursive: true, force: true });
    },
  };
}
