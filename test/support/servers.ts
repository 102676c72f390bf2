// Loopback servers that follow the documented protocols. No model runs behind them.
import { readFileSync } from 'node:fs';
import { createServer, type IncomingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

export interface Heard {
  path: string;
  query: URLSearchParams;
  headers: IncomingHttpHeaders;
  json;
  form?: FormData;
}

type Answer = object | string | Uint8Array | [status: number, body: object | string];

/** Lasts for one test. A route that answers `undefined` is a 404. */
export async function serve(answer: (heard: Heard) => Answer | undefined | Promise<Answer | undefined>) {
  const heard: Heard[] = [];
  const server = createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url ?? '', 'http://localhost');
    const type = request.headers['content-type'] ?? '';
    const sent = new Response(new Uint8Array(await buffer(request)), { headers: { 'content-type': type } });
    const call = {
      path: pathname,
      query: searchParams,
      headers: request.headers,
      json: type.includes('json') ? await sent.json() : undefined,
      form: type.includes('form-data') ? await sent.formData() : undefined,
    };
    heard.push(call);
    const given = (await answer(call)) ?? [404, '404: Not Found'];
    const [status, body] = Array.isArray(given) ? given : [200, given];
    response
      .writeHead(status)
      .end(typeof body === 'string' || body instanceof Uint8Array ? body : JSON.stringify(body));
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  const close = () => {
    server.closeAllConnections();
    return new Promise<void>((resolve) => server.close(() => resolve()));
  };
  onTestFinished(close);
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, heard, close };
}

/** `/object_info` of a server that has just what the shipped workflows ask for. */
export function installedNodes() {
  const installed = {};
  for (const name of ['qwen-image', 'trellis2', 'hunyuan3d', 'wan22']) {
    for (const { class_type, inputs } of Object.values(JSON.parse(readFileSync(`workflows/${name}.json`, 'utf8')))) {
      installed[class_type] ??= { input: { required: {} }, output_node: class_type.startsWith('Save') };
      const { required } = installed[class_type].input;
      for (const [input, value] of Object.entries(inputs)) {
        if (input.endsWith('_name')) required[input] = [[...(required[input]?.[0] ?? []), value]];
        else if (input === 'algorithm') required[input] = ['COMBO', { options: ['surface net', 'basic'] }];
        else required[input] = class_type === 'LoadImage' ? [[], { image_upload: true }] : ['*', {}];
      }
    }
  }
  return installed;
}

/** What becomes of a job: it saves a file, stays in the queue, is forgotten, or ends with one of ComfyUI's messages. */
export type Fate = Uint8Array | 'running' | 'waiting' | 'lost' | { message: [string, object] } | { reply: Answer };

export async function serveComfy(
  fates: { pictures?: Fate[]; meshes?: Fate[]; films?: Fate[] },
  installed = installedNodes(),
) {
  const jobs: { id: string; prompt; isMesh: boolean; fate: Fate; looks: number }[] = [];
  const state = { mostAtOnce: 0 };
  const isDone = ({ fate, looks }) => typeof fate !== 'string' && looks > 1;
  const listed = (passes) => jobs.filter(passes).map(({ id, prompt }, number) => [number, id, prompt, {}, []]);
  const server = await serve(({ path, json, query }) => {
    if (path === '/system_stats') return { system: { comfyui_version: '0.3.64' }, devices: [] };
    if (path === '/object_info') return installed;
    if (path === '/upload/image') return { name: 'rigwright-reference (1).png', subfolder: '', type: 'input' };
    if (path === '/interrupt' || (path === '/queue' && json)) return '';
    if (path === '/prompt') {
      const isMesh = JSON.stringify(json.prompt).includes('SaveGLB');
      const fate = (isMesh ? fates.meshes : (fates.films ?? fates.pictures))?.shift() ?? 'lost';
      if (typeof fate === 'object' && 'reply' in fate) return fate.reply;
      jobs.push({ id: `job-${jobs.length}`, prompt: json.prompt, isMesh, fate, looks: 0 });
      state.mostAtOnce = Math.max(state.mostAtOnce, jobs.filter((job) => !isDone(job)).length);
      return { prompt_id: jobs.at(-1)?.id, number: jobs.length, node_errors: {} };
    }
    if (path === '/queue') {
      for (const job of jobs) job.looks++;
      const running = listed((job) => !isDone(job) && job.fate !== 'waiting' && job.fate !== 'lost');
      return {
        queue_running: running.length ? running : [[99, 'of-someone-else', {}, {}, []]],
        queue_pending: listed(({ fate }) => fate === 'waiting'),
      };
    }
    const job = jobs.find(({ id }) => path === `/history/${id}` || query.get('filename')?.startsWith(`${id}.`));
    if (path === '/view') return query.get('subfolder') === 'rigwright' ? (job?.fate as Uint8Array) : undefined;
    if (!job || !isDone(job)) return path.startsWith('/history/') ? {} : undefined;
    if (!(job.fate instanceof Uint8Array))
      return {
        [job.id]: { outputs: {}, status: { status_str: 'error', completed: false, messages: [job.fate.message] } },
      };
    const file = {
      filename: `${job.id}.${job.isMesh ? 'glb' : fates.films ? 'mp4' : 'png'}`,
      subfolder: 'rigwright',
      type: 'output',
    };
    const outputs = { 9: { [job.isMesh ? '3d' : 'images']: [file] } };
    return { [job.id]: { outputs, status: { status_str: 'success', completed: true, messages: [] } } };
  });
  const sent = (path: string) => server.heard.filter((call) => call.path === path && call.json).map(({ json }) => json);
  return { ...server, jobs, state, sent };
}
