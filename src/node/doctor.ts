// `rigwright doctor`: which optional parts and services are here, and how to get the rest.
import { access } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { messageOf } from '../model/errors.js';
import { counted } from '../model/words.js';
import { machineMemory } from './batch/builders.js';
import { connectQueue, loadQueueClients, QUEUE_INSTALL } from './batch/queue.js';
import type { QueueOptions } from './batch/sharing.js';
import { codeVersion } from './cache.js';
import { comfyVersion } from './comfyui.js';
import { modelsOn } from './llm.js';
import { NETWORK_FILES } from './networks.js';
import { loadVideoCodecs } from './video.js';

const LEAST_NODE = '20.6';
/** Seconds. */
const PATIENCE = 3;
const REINSTALL = 'install Rigwright again, or run "npm run build" in its checkout';

export interface DoctorOptions extends Pick<QueueOptions, 'queuePassword'> {
  /** Each service is sought at its usual port on this machine, unless its address is given. */
  llm?: string;
  comfyui?: string;
  queue?: string;
  llmKey?: string;
  /** Whether to look for services at all. */
  services?: boolean;
}

export interface Finding {
  name: string;
  /** Rigwright is broken without what is `needed`. */
  kind: 'needed' | 'optional' | 'service';
  /** What it makes possible. */
  use: string;
  present: boolean;
  /** What was found, or what went wrong. */
  detail: string;
  /** How to get it, if it is absent. */
  mend?: string;
}

export interface Diagnosis {
  rigwright: string;
  machine: { platform: string; cores: number; gigabytes: number };
  findings: Finding[];
  warnings: string[];
}

/** `look` gives the detail of what it found, or throws. */
type Part = Pick<Finding, 'name' | 'kind' | 'use'> & { mend: string; look(): Promise<string> };

async function shipped(paths: readonly (string | URL)[]): Promise<string> {
  for (const path of paths) await access(path).catch(() => Promise.reject(new Error('a file of it is missing')));
  return 'installed';
}

async function loads(load: () => Promise<unknown>): Promise<string> {
  await load().catch((error: Error) => {
    const cause = (error.cause ?? error) as NodeJS.ErrnoException;
    throw new Error(/MODULE_NOT_FOUND/.test(cause.code ?? '') ? 'not installed' : `it does not load: ${cause.message}`);
  });
  return 'installed';
}

const PARTS: Part[] = [
  {
    name: 'Node',
    kind: 'needed',
    use: 'everything',
    mend: `install Node ${LEAST_NODE} or later`,
    look: async () =>
      process.versions.node.localeCompare(LEAST_NODE, 'en', { numeric: true }) >= 0
        ? process.version
        : Promise.reject(process.version),
  },
  {
    name: 'Image codecs',
    kind: 'needed',
    use: 'textures and reviews, in WebAssembly',
    mend: REINSTALL,
    look: () =>
      loads(async () =>
        (await import('./codecs.js')).nodeCodecs.encodePng({ width: 1, height: 1, pixels: new Uint8Array(4) }),
      ),
  },
  {
    name: 'Vision models',
    kind: 'needed',
    use: 'faces, pictures and moves from video',
    mend: REINSTALL,
    look: () => shipped(NETWORK_FILES),
  },
  {
    name: 'Studio',
    kind: 'needed',
    use: 'studio and puppet',
    mend: REINSTALL,
    look: () => shipped(['index.html', 'main.js'].map((file) => new URL(`../studio/page/${file}`, import.meta.url))),
  },
  {
    name: 'Video codecs',
    kind: 'optional',
    use: 'MP4 films, and moves from video',
    mend: 'run "npm install --include=optional"',
    look: () => loads(loadVideoCodecs),
  },
  {
    name: 'Queue clients',
    kind: 'optional',
    use: 'batch --queue and worker',
    mend: `run "${QUEUE_INSTALL}"`,
    look: () => loads(loadQueueClients),
  },
  {
    name: 'WebGPU',
    kind: 'optional',
    use: 'dynamics train --device webgpu',
    mend: 'run "npm install @jax-js/jax webgpu"',
    // Starting either would change globals, and may bring a driver down.
    look: () => loads(async () => ['@jax-js/jax', 'webgpu'].map((name) => import.meta.resolve(name))),
  },
];

async function redisVersion(address: string, options: DoctorOptions): Promise<string> {
  const { redis, title } = await connectQueue(address, options);
  const info = await redis.info('server').finally(() => redis.disconnect());
  return `${title} is Redis ${/redis_version:(\S+)/.exec(info)?.[1] ?? 'of no known version'}`;
}

function servicesOf(options: DoctorOptions): Part[] {
  const {
    llm = 'http://localhost:11434',
    comfyui = 'http://localhost:8188',
    queue = 'redis://localhost:6379',
  } = options;
  const wait = { timeout: PATIENCE, llmKey: options.llmKey };
  return [
    {
      name: 'Language model',
      kind: 'service',
      use: '--llm, for words beyond the vocabulary',
      mend: 'start Ollama or an OpenAI-compatible server with a model, or give its address with --llm',
      look: async () => {
        const names = await modelsOn(llm, wait);
        return `${counted(names.length, 'model')}: ${names.join(', ')}`;
      },
    },
    {
      name: 'ComfyUI',
      kind: 'service',
      use: '--comfyui, for generated meshes and films',
      mend: 'start ComfyUI, or give its address with --comfyui',
      look: async () => `version ${await comfyVersion(comfyui, wait)}`,
    },
    {
      name: 'Redis',
      kind: 'service',
      use: 'batch --queue and worker',
      mend: 'have the queue clients, and start redis-server or give its address with --queue',
      look: () => redisVersion(queue, options),
    },
  ];
}

function examine({ look, mend, ...part }: Part): Promise<Finding> {
  return look().then(
    (detail) => ({ ...part, present: true, detail }),
    (error: unknown) => ({ ...part, present: false, detail: messageOf(error).split('\n')[0], mend }),
  );
}

/** Looks at this installation, and changes nothing. */
export async function doctor(options: DoctorOptions = {}): Promise<Diagnosis> {
  const parts = [...PARTS, ...(options.services === false ? [] : servicesOf(options))];
  return {
    rigwright: codeVersion(),
    machine: {
      platform: `${process.platform} ${process.arch}`,
      cores: availableParallelism(),
      gigabytes: Number(machineMemory().toFixed(1)),
    },
    findings: await Promise.all(parts.map(examine)),
    warnings: [],
  };
}
