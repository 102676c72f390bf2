// A language model on Ollama, or on any server that speaks OpenAI's chat protocol.
import * as z from 'zod/mini';
import type { Ask, Question } from '../generate/words/model-answer.js';
import { fileName, type Origin, UNKNOWN } from '../pipeline/provenance.js';
import { checkTimeout, inTurn, Server, type WaitOptions } from './server.js';

export interface LlmOptions extends WaitOptions {
  /** Needed where the server has more than one. */
  llmModel?: string;
  /** Sent as a bearer token. */
  llmKey?: string;
}

/** Seconds. */
const USUAL_TIMEOUT = 600;
/** Tokens: over twice the longest answer that the schema allows, and room for that with the question. */
const [MOST_ANSWER, CONTEXT] = [2048, 8192];

const MESSAGE = z.object({ content: z.nullish(z.string()) });
const MODELS = z.object({ data: z.nullish(z.array(z.object({ id: z.string() }))) });
const OLLAMA_REPLY = z.object({ message: MESSAGE, done_reason: z.optional(z.string()) });
const OPENAI_REPLY = z.object({
  choices: z.array(z.object({ message: MESSAGE, finish_reason: z.nullish(z.string()) })).check(z.minLength(1)),
});

type Chat = (
  server: Server,
  model: string,
  question: Question,
  wait: WaitOptions,
) => Promise<{ text?: string | null; end?: string | null }>;

/** Only Ollama's own route can widen the context, and unload the model so that the GPU is free for the next job. */
const chatWithOllama: Chat = async (server, model, { messages, schema, seed }, wait) => {
  const options = { temperature: 0, seed, num_ctx: CONTEXT, num_predict: MOST_ANSWER };
  const body = { model, messages, format: schema, stream: false, think: false, keep_alive: 0, options };
  const { message, done_reason } = await server.ask('/api/chat', OLLAMA_REPLY, { ...wait, body });
  return { text: message.content, end: done_reason };
};

/** OpenAI refuses a strict schema in which any field may be left out. */
function requiresAll(schema: unknown): boolean {
  if (typeof schema !== 'object' || schema === null) return true;
  const { properties = {}, required = [] } = schema as { properties?: object; required?: string[] };
  return Object.keys(properties).every((name) => required.includes(name)) && Object.values(schema).every(requiresAll);
}

const chatWithOpenAi: Chat = async (server, model, { messages, schema, seed }, wait) => {
  const name = 'title' in schema ? schema.title : 'character';
  const response_format = { type: 'json_schema', json_schema: { name, strict: requiresAll(schema), schema } };
  const body = { model, messages, response_format, temperature: 0, seed, max_tokens: MOST_ANSWER };
  const [{ message, finish_reason }] = (await server.ask('/v1/chat/completions', OPENAI_REPLY, { ...wait, body }))
    .choices;
  return { text: message.content, end: finish_reason };
};

function serverAt(address: string, { llmKey }: LlmOptions): Server {
  // Servers' manuals give the address with or without the route.
  const root = address.replace(/\/(v1(\/chat\/completions)?|api\/chat)\/*(?=\?|$)/, '');
  return new Server('the language model', root, llmKey);
}

/** The names of a server's models, of which it must have one or more. */
export async function modelsOn(address: string, { signal, timeout, llmKey }: LlmOptions): Promise<string[]> {
  const server = serverAt(address, { llmKey });
  const names = ((await server.ask('/v1/models', MODELS, { signal, timeout })).data ?? []).map(({ id }) => id);
  if (names.length === 0) throw server.fault('it has no model; load one first');
  return names;
}

/** Finds out which kind of server is at an address, and which model to ask. */
export async function connectLlm(address: string, options: LlmOptions = {}): Promise<{ ask: Ask; origin: Origin }> {
  const { signal } = options;
  const timeout = checkTimeout(options.timeout ?? USUAL_TIMEOUT);
  const server = serverAt(address, options);
  const ollama = z
    .object({ version: z.string() })
    .safeParse((await server.call('/api/version', { signal, timeout })).json).data;
  const models = options.llmModel === undefined ? await modelsOn(address, { ...options, timeout }) : [options.llmModel];
  if (models.length > 1) throw server.fault(`it has several models; choose with --llm-model from ${models.join(', ')}`);
  const [model] = models;
  const chat = ollama ? chatWithOllama : chatWithOpenAi;
  const ask: Ask = async (question) => {
    const { text, end } = await inTurn(() => chat(server, model, question, { signal, timeout }), signal);
    if (end === 'length')
      throw server.fault(
        `${model} ran out of room before it had answered; turn its thinking off, or give it a context of ${CONTEXT} tokens`,
      );
    if (!text?.trim())
      throw server.fault(`${model} answered nothing; turn its thinking off, or choose another with --llm-model`);
    return text;
  };
  // llama.cpp names a model by the path of its file.
  const name = /^([\\/~.]|\w:\\)|\.gguf$/.test(model) ? fileName(model) : model;
  return {
    ask,
    origin: {
      models: [{ name, use: 'description', version: UNKNOWN, licence: UNKNOWN }],
      servers: [{ name: ollama ? 'Ollama' : 'OpenAI-compatible', version: ollama?.version ?? UNKNOWN }],
    },
  };
}
