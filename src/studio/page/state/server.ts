// Requests to the server, and the state that it keeps sending.
import { signal } from '@preact/signals';
import { sum } from '../../../math/scalar.js';
import type { CharacterEntry, JobEntry, StudioState } from '../../api.js';

const UNREACHABLE = 'The Studio’s server does not answer. Start it again with "rigwright studio".';
const RETRY_MILLISECONDS = 1000;

export const studio = signal<StudioState | undefined>(undefined);
export const isConnected = signal(true);

/** Follows the server's state, also across its restarts. */
export function listen(): void {
  const events = new EventSource('/api/events');
  events.onmessage = ({ data }) => {
    studio.value = JSON.parse(data);
    isConnected.value = true;
  };
  events.onerror = () => {
    events.close();
    isConnected.value = false;
    setTimeout(listen, RETRY_MILLISECONDS);
  };
}

/** Throws the server's own words if it refuses, with the status as their cause. */
export async function fetched(path: string, init?: RequestInit): Promise<Response> {
  const response = await fetch(path, init).catch((cause) => {
    throw new Error(UNREACHABLE, { cause });
  });
  if (response.ok) return response;
  const { error } = await response.json().catch(() => ({}));
  throw new Error(error ?? `The server answered ${response.status} for ${path}.`, { cause: response.status });
}

/** `path` is under /api. A body that is no form is sent as JSON. */
export async function request<Answer = unknown>(method: string, path: string, body?: unknown): Promise<Answer> {
  const json = { body: JSON.stringify(body ?? {}), headers: { 'content-type': 'application/json' } };
  const content = body instanceof FormData ? { body } : method === 'GET' ? {} : json;
  const text = await (await fetched(`/api${path}`, { method, ...content })).text();
  return JSON.parse(text || '{}');
}

export function upload<Answer>(path: string, files: readonly File[]): Promise<Answer> {
  const most = studio.value?.mostUploadBytes ?? Infinity;
  const megabytes = (bytes: number): string => `${Math.round(bytes / 2 ** 20)} MB`;
  const bytes = sum(files.map(({ size }) => size));
  if (bytes > most) throw new Error(`That is ${megabytes(bytes)}, and the Studio takes ${megabytes(most)} at most.`);
  const form = new FormData();
  for (const file of files) form.append('file', file);
  return request('POST', path, form);
}

export function entryOf(id: string | undefined): CharacterEntry | undefined {
  return studio.value?.characters.find((entry) => entry.id === id);
}

export function fileOf({ id, revision }: Pick<CharacterEntry, 'id' | 'revision'>, path: string): string {
  return `/files/characters/${id}/${path}?revision=${revision}`;
}

export const isActive = ({ state }: JobEntry): boolean => state === 'queued' || state === 'running';

/** The job that a character waits for, or else its last. */
export function jobOf(id: string): JobEntry | undefined {
  const own = studio.value?.jobs.filter(({ character }) => character === id) ?? [];
  return own.find(isActive) ?? own.at(-1);
}

/** Resolves when a job is done, with false if it was cancelled or forgotten, and rejects if it fails. */
export function outcomeOf(id: string): Promise<boolean> {
  let [wasSeen, stop] = [false, (): void => {}];
  return new Promise<boolean>((resolve, reject) => {
    stop = studio.subscribe((state) => {
      const job = state?.jobs.find((each) => each.id === id);
      if (job?.state === 'failed') reject(new Error(job.error));
      else if (job ? !isActive(job) : wasSeen) resolve(job?.state === 'done');
      wasSeen ||= job !== undefined;
    });
  }).finally(() => stop());
}
