// Runs workflows on a ComfyUI server, by its HTTP routes alone.
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import * as z from 'zod/mini';
import {
  faultsOn,
  filled,
  INSTALLED_SHAPE,
  modelsOf,
  parseWorkflow,
  SAVERS,
  type Step,
  type Workflow,
} from '../generate/comfyui/workflow.js';
import { namingFile } from '../model/errors.js';
import type { Generators, SavedFile } from '../pipeline/generators.js';
import { fileName, type InputRecord, inputRecord, type Origin, UNKNOWN } from '../pipeline/provenance.js';
import { readInputFile } from './read.js';
import { checkTimeout, inTurn, Server, type WaitOptions } from './server.js';

export interface ComfyOptions extends WaitOptions {
  /** False where only pictures will be given, so that the server needs no image model. */
  draws?: boolean;
  /** A workflow file in API format from words to a picture, or `qwen-image`, the default. */
  imageWorkflow?: string;
  /** A workflow file in API format from a picture to a mesh, or `trellis2`, the default, or `hunyuan3d`. */
  meshWorkflow?: string;
}

export interface FilmerOptions extends WaitOptions {
  /** A workflow file in API format from words and a picture to a video, or `wan22`, the default. */
  videoWorkflow?: string;
}

/** The files of `workflows/`. The first for each step is its default. */
const SHIPPED: Record<Step, string[]> = { reference: ['qwen-image'], mesh: ['trellis2', 'hunyuan3d'], film: ['wan22'] };
export const FILM_EXTENSIONS: readonly string[] = ['.mp4', '.webm', '.mov'];
const WANTED: Record<Step, RegExp> = {
  reference: /\.(png|jpe?g|webp)$/i,
  mesh: /\.(glb|obj|ply|stl|fbx)$/i,
  film: /\.(mp4|webm|mov)$/i,
};
/** Seconds. */
const USUAL_TIMEOUT = 1800;
const FAREWELL_TIMEOUT = 5;
/** Milliseconds between looks at a job: short at first, for one whose result the server still holds. */
const POLL = { first: 20, last: 1000 };

const SAVED = z.object({ filename: z.string(), subfolder: z.optional(z.string()), type: z.optional(z.string()) });
const REASON = z.object({ message: z.string(), details: z.optional(z.string()) });
const SUBMITTED = z.object({
  prompt_id: z.optional(z.string()),
  error: z.optional(REASON),
  node_errors: z.catch(z.record(z.string(), z.object({ class_type: z.string(), errors: z.array(REASON) })), {}),
});
const ENDED = z.object({
  outputs: z.record(z.string(), z.record(z.string(), z.unknown())),
  status: z.object({
    status_str: z.string(),
    messages: z.array(z.tuple([z.string(), z.record(z.string(), z.unknown())])),
  }),
});
/** Each job is a list whose second item is its id. */
const QUEUE = z.object({ queue_running: z.array(z.array(z.unknown())), queue_pending: z.array(z.array(z.unknown())) });
const STATS = z.object({ system: z.object({ comfyui_version: z.optional(z.string()) }) });

type Ended = z.infer<typeof ENDED>;

async function placeInQueue(server: Server, id: string, wait: WaitOptions): Promise<'running' | 'waiting' | undefined> {
  const { queue_running, queue_pending } = await server.ask('/queue', QUEUE, wait);
  if (queue_running.some((job) => job[1] === id)) return 'running';
  return queue_pending.some((job) => job[1] === id) ? 'waiting' : undefined;
}

/** An older server interrupts whatever runs, whichever id it is given, so it is asked to only while that is ours. */
async function withdraw(server: Server, id: string): Promise<void> {
  const wait = { timeout: FAREWELL_TIMEOUT };
  await server.call('/queue', { ...wait, body: { delete: [id] } });
  if ((await placeInQueue(server, id, wait)) === 'running')
    await server.call('/interrupt', { ...wait, body: { prompt_id: id } });
}

async function endOf(server: Server, id: string, timeout: number, signal?: AbortSignal): Promise<Ended> {
  const deadline = performance.now() + 1000 * timeout;
  // A server that is loading a model may not answer for minutes.
  const wait = (): WaitOptions => ({
    signal,
    timeout: Math.max(FAREWELL_TIMEOUT, Math.ceil((deadline - performance.now()) / 1000)),
  });
  for (let pause = POLL.first; ; pause = Math.min(POLL.last, 2 * pause)) {
    // The queue first: a job enters the history as it leaves the queue, so one that is in neither is gone.
    const place = await placeInQueue(server, id, wait());
    const ended = place ? undefined : (await server.ask(`/history/${id}`, z.record(z.string(), ENDED), wait()))[id];
    if (ended) return ended;
    if (!place) throw server.fault('the job has vanished; the server was restarted, or its queue was cleared');
    if (performance.now() > deadline)
      throw server.fault(`the job was still ${place} after ${timeout} s, and was withdrawn; raise --timeout`);
    await sleep(pause, undefined, { signal }).catch(() => signal?.throwIfAborted());
  }
}

function failureOf({ status }: Ended): string | undefined {
  if (status.status_str === 'success') return undefined;
  if (status.messages.some(([kind]) => kind === 'execution_interrupted'))
    return 'the job was interrupted on the server';
  const error = status.messages.find(([kind]) => kind === 'execution_error')?.[1];
  if (!error) return 'the job failed; see its log';
  const [said] = String(error.exception_message).trim().split('\n');
  const advice = /OutOfMemory|out of memory/i.test(`${error.exception_type} ${said}`)
    ? '; its GPU ran out of memory, so free some or use smaller models'
    : '';
  return `${error.node_type} (node ${error.node_id}) failed: ${said}${advice}`;
}

/** The job is given no signal here, so that there is never one on the server whose id we do not know. */
async function submit(server: Server, prompt: Workflow, timeout: number): Promise<{ id?: string; refusals: string[] }> {
  const reply = await server.call('/prompt', { body: { prompt }, timeout });
  const { prompt_id, error, node_errors } =
    (reply.status === 400 && SUBMITTED.safeParse(reply.json).data) || server.read('/prompt', reply, SUBMITTED);
  const worded = ({ message, details }: z.infer<typeof REASON>): string =>
    details ? `${message} (${details})` : message;
  // With a success too: it drops the outputs that it cannot make, and runs the rest.
  const refusals = Object.entries(node_errors).flatMap(([id, node]) =>
    node.errors.map((reason) => `${node.class_type} (node ${id}): ${worded(reason)}`),
  );
  return { id: prompt_id, refusals: refusals.length || !error ? refusals : [worded(error)] };
}

async function runJob(
  server: Server,
  workflow: Workflow,
  step: Step,
  timeout: number,
  signal?: AbortSignal,
): Promise<SavedFile> {
  const { id, refusals } = await submit(server, workflow, timeout);
  const refusal = server.fault(['it refused the workflow:', ...refusals].join('\n  '));
  if (id === undefined) throw refusal;
  const ended = await (refusals.length ? Promise.reject(refusal) : endOf(server, id, timeout, signal)).catch(
    async (error: unknown) => {
      // If this fails too the server is gone, and the first fault is the one to tell.
      await withdraw(server, id).catch(() => undefined);
      throw error;
    },
  );
  const failure = failureOf(ended);
  if (failure) throw server.fault(failure);
  const files = Object.values(ended.outputs)
    .flatMap((output) => Object.values(output).flat())
    .flatMap((item) => SAVED.safeParse(item).data ?? [])
    .filter(({ filename }) => WANTED[step].test(filename));
  // A preview is of the type `temp`.
  const { filename, subfolder = '', type = 'output' } = files.find((file) => file.type !== 'temp') ?? files[0] ?? {};
  if (!filename) throw server.fault(`the job saved no ${SAVERS[step].made}; end the workflow in ${SAVERS[step].node}`);
  const route = `/view?${new URLSearchParams({ filename, subfolder, type })}`;
  return { name: filename, bytes: server.accept(route, await server.call(route, { signal, timeout })).bytes };
}

async function upload(server: Server, png: Uint8Array, wait: WaitOptions): Promise<string> {
  const body = new FormData();
  body.set('image', new Blob([new Uint8Array(png)], { type: 'image/png' }), 'rigwright-reference.png');
  const stored = z.object({ name: z.string(), subfolder: z.optional(z.string()) });
  const { name, subfolder } = await server.ask('/upload/image', stored, { body, ...wait });
  return subfolder ? `${subfolder}/${name}` : name;
}

interface ReadWorkflow<Own extends Step = Step> {
  step: Own;
  workflow: Workflow;
  name: string;
  record: InputRecord;
}

async function readWorkflow<Own extends Step>(step: Own, given = SHIPPED[step][0]): Promise<ReadWorkflow<Own>> {
  const isShipped = SHIPPED[step].includes(given);
  const path = isShipped ? fileURLToPath(new URL(`../../workflows/${given}.json`, import.meta.url)) : given;
  const bytes = await readInputFile(path);
  const record = await inputRecord('workflow', path, bytes);
  const workflow = await namingFile(path, () => parseWorkflow(bytes, step));
  return { step, workflow, name: fileName(path), record: isShipped ? { ...record, licence: 'MIT' } : record };
}

async function checkInstalled(
  server: Server,
  used: readonly ReadWorkflow[],
  flags: string,
  wait: WaitOptions,
): Promise<void> {
  const installed = await server.ask('/object_info', INSTALLED_SHAPE, wait);
  const faults = used.flatMap(({ workflow, step, name }) =>
    faultsOn(installed, workflow, step).map((fault) => `${name}: ${fault}`),
  );
  const advice = `it cannot run the workflows; install what is missing, or give your own with ${flags}`;
  if (faults.length) throw server.fault([advice, ...faults].join('\n  '));
}

/** A function from words, a PNG of the character and a seed to a video, once the server is known to have its workflow's parts. */
export async function connectFilmer(
  address: string,
  options: FilmerOptions = {},
): Promise<(words: string, png: Uint8Array, seed: number) => Promise<SavedFile>> {
  const wait = { signal: options.signal, timeout: checkTimeout(options.timeout ?? USUAL_TIMEOUT) };
  const server = new Server('ComfyUI', address);
  const film = await readWorkflow('film', options.videoWorkflow);
  await checkInstalled(server, [film], '--video-workflow', wait);
  return (words, png, seed) =>
    inTurn(async () => {
      const workflow = filled(film.workflow, { words, seed, image: await upload(server, png, wait) });
      return runJob(server, workflow, 'film', wait.timeout, wait.signal);
    }, wait.signal);
}

export async function comfyVersion(address: string, wait: WaitOptions): Promise<string> {
  return (await new Server('ComfyUI', address).ask('/system_stats', STATS, wait)).system.comfyui_version ?? UNKNOWN;
}

/** Reads the workflows, and checks them against what the server has. */
export async function connectComfy(
  address: string,
  options: ComfyOptions = {},
): Promise<Generators & { origin: Origin }> {
  const { signal, draws = true } = options;
  const timeout = checkTimeout(options.timeout ?? USUAL_TIMEOUT);
  const server = new Server('ComfyUI', address);
  const reference = draws ? await readWorkflow('reference', options.imageWorkflow) : undefined;
  const mesh = await readWorkflow('mesh', options.meshWorkflow);
  const used = reference ? [reference, mesh] : [mesh];
  const version = await comfyVersion(address, { signal, timeout });
  await checkInstalled(server, used, '--image-workflow and --mesh-workflow', { signal, timeout });
  return {
    draw:
      reference &&
      ((words, seed) =>
        inTurn(
          () => runJob(server, filled(reference.workflow, { words, seed }), 'reference', timeout, signal),
          signal,
        )),
    model: (png, seed) =>
      inTurn(
        async () =>
          runJob(
            server,
            filled(mesh.workflow, { image: await upload(server, png, { signal, timeout }), seed }),
            'mesh',
            timeout,
            signal,
          ),
        signal,
      ),
    origin: {
      inputs: used.map(({ record }) => record),
      models: used.flatMap(({ workflow, step }) =>
        modelsOf(workflow).map(({ name, licence = UNKNOWN }) => ({ name, use: step, version: UNKNOWN, licence })),
      ),
      servers: [{ name: 'ComfyUI', version }],
    },
  };
}
