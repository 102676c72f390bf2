// HTTP to a server that the user named. This is the only place where a socket is opened, and nothing is redirected.
import { request as httpRequest } from 'node:http';
import { request as httpsRequest } from 'node:https';
import { buffer } from 'node:stream/consumers';
import * as z from 'zod/mini';
import { InputError, messageOf } from '../model/errors.js';

export interface WaitOptions {
  /** Seconds to wait for one answer of a language model, or one job of ComfyUI. */
  timeout?: number;
  signal?: AbortSignal;
}

export interface Call extends WaitOptions {
  /** Sent by POST: a form as it is, and anything else as JSON. */
  body?: object;
}

export interface Reply {
  status: number;
  bytes: Uint8Array;
  /** Undefined if the reply is not JSON. */
  json: unknown;
}

/** Seconds for a call that makes the server do no work. */
const PROMPT_REPLY = 60;
/** Timers hold 31 bits of milliseconds. */
const LONGEST_WAIT = 2_000_000;

const FAULTS: Record<string, string> = {
  ECONNREFUSED: 'nothing answers there; start it, or check the port',
  ENOTFOUND: 'there is no such host; check the address',
  EAI_AGAIN: 'the host cannot be looked up; check the address',
  ECONNRESET: 'it closed the connection; see whether it has crashed',
  EPROTO: 'it does not speak HTTPS; try http://',
};

const ERROR_SHAPE = z.object({ error: z.union([z.string(), z.object({ message: z.string() })]) });

export function checkTimeout(seconds: number): number {
  if (seconds > 0 && seconds <= LONGEST_WAIT) return seconds;
  throw new InputError(`--timeout is in seconds, above 0 and up to ${LONGEST_WAIT}, not ${seconds}`);
}

function jsonIn(bytes: Buffer): unknown {
  try {
    return /^\s*[[{]/.test(bytes.toString('utf8', 0, 64)) ? JSON.parse(bytes.toString()) : undefined;
  } catch {
    return undefined;
  }
}

export class Server {
  private readonly base: URL;
  /** For messages: without any password or query of its address. */
  readonly title: string;

  constructor(
    name: string,
    address: string,
    private readonly key?: string,
  ) {
    const full = /^\w+:\/\//.test(address) ? address : `http://${address}`;
    if (!URL.canParse(full) || !/^https?:\/\//i.test(full))
      throw new InputError(`the address of ${name} is not a URL; give one such as http://localhost:8000`);
    this.base = new URL(full);
    this.title = `${name} at ${this.base.origin}`;
  }

  fault(what: string, cause?: unknown): InputError {
    return new InputError(`${this.title}: ${what}`, { cause });
  }

  private urlOf(route: string): URL {
    const [path, query] = route.split('?');
    const url = new URL(this.base);
    url.pathname = url.pathname.replace(/\/+$/, '') + path;
    for (const [name, value] of new URLSearchParams(query)) url.searchParams.set(name, value);
    return url;
  }

  /** Not `fetch`, which gives up after five minutes of silence, as a large model on a CPU may need. */
  async call(route: string, { body, signal, timeout = PROMPT_REPLY }: Call = {}): Promise<Reply> {
    const encoded = body && (body instanceof FormData ? new Response(body) : Response.json(body));
    const payload = encoded && Buffer.from(await encoded.arrayBuffer());
    const headers = {
      ...Object.fromEntries(encoded?.headers ?? []),
      ...(this.key && { authorization: `Bearer ${this.key}` }),
    };
    const late = AbortSignal.timeout(Math.ceil(1000 * timeout));
    const options = {
      method: body ? 'POST' : 'GET',
      headers,
      agent: false,
      signal: signal ? AbortSignal.any([signal, late]) : late,
    };
    const send = this.base.protocol === 'https:' ? httpsRequest : httpRequest;
    try {
      return await new Promise<Reply>((resolve, reject) => {
        send(this.urlOf(route), options, (reply) =>
          buffer(reply).then((bytes) => resolve({ status: reply.statusCode ?? 0, bytes, json: jsonIn(bytes) }), reject),
        )
          .on('error', reject)
          .end(payload);
      });
    } catch (error) {
      signal?.throwIfAborted();
      if (late.aborted)
        throw this.fault(`it gave no answer in ${timeout} s; see what it is doing, or raise --timeout`, error);
      throw this.fault(
        FAULTS[(error as NodeJS.ErrnoException).code ?? ''] ?? `it cannot be reached (${messageOf(error)})`,
        error,
      );
    }
  }

  /** Throws what the server says is wrong, unless the reply is a success. */
  accept(route: string, reply: Reply): Reply {
    if (reply.status >= 200 && reply.status < 300) return reply;
    const error =
      ERROR_SHAPE.safeParse(reply.json).data?.error ?? new TextDecoder().decode(reply.bytes.subarray(0, 200));
    const said = (typeof error === 'string' ? error : error.message).replace(/<[^>]*>|\s+/g, ' ').trim();
    throw this.fault(`it answered ${route.split('?')[0]} with status ${reply.status}${said && `: ${said}`}`);
  }

  /** The JSON of a successful reply, which must have a shape. */
  read<Shape extends z.ZodMiniType>(route: string, reply: Reply, shape: Shape): z.infer<Shape> {
    const parsed = shape.safeParse(this.accept(route, reply).json);
    if (parsed.success) return parsed.data;
    throw this.fault(`its answer to ${route} is not what that kind of server gives; check the address`);
  }

  async ask<Shape extends z.ZodMiniType>(route: string, shape: Shape, call?: Call): Promise<z.infer<Shape>> {
    return this.read(route, await this.call(route, call), shape);
  }
}

let lastJob: Promise<unknown> = Promise.resolve();

/** Two models do not fit one GPU, so this process runs one job at a time, on whichever server. */
export function inTurn<Result>(job: () => Promise<Result>, signal?: AbortSignal): Promise<Result> {
  const before = lastJob;
  const mine = new Promise<void>((resolve, reject) => {
    const giveUp = (): void => reject(signal?.reason);
    if (signal?.aborted) giveUp();
    signal?.addEventListener('abort', giveUp, { once: true });
    void before.then(() => {
      signal?.removeEventListener('abort', giveUp);
      resolve();
    });
  }).then(job);
  lastJob = Promise.allSettled([before, mine]);
  return mine;
}
