import { expect, test } from 'vitest';
import * as z from 'zod';
import { HEIGHTS } from '../../src/generate/description/choices.js';
import { COLORS } from '../../src/generate/description/colors.js';
import { describe } from '../../src/generate/words/describe.js';
import { connectLlm } from '../../src/node/llm.js';
import { describePrompt } from '../../src/node/make-jobs.js';
import { serve } from '../support/servers.js';

const draftIn = ({ messages }) => JSON.parse(/^Draft: (.*)$/m.exec(messages[1].content)[1]);
const look = { color: 'yellow', material: 'usual', pattern: 'plain', trim: 'none' };
const said = (content: string, finish_reason = 'stop') => ({ choices: [{ message: { content }, finish_reason }] });

function serveOpenAi(reply, models = ['/home/me/tiny.gguf']) {
  return serve(({ path, json }) => {
    if (path === '/v1/models') return { data: models.map((id) => ({ id })) };
    return path === '/v1/chat/completions' ? reply(json) : undefined;
  });
}

const editing = (edit: (draft) => object) => (json) =>
  said(JSON.stringify({ ...draftIn(json), ...edit(draftIn(json)) }));

test("a model fills the fields, but the age and the height are the prompt's", async () => {
  const extras = [
    { kind: 'sun-hat', ...look },
    { kind: 'crown', ...look },
  ];
  const { url, heard } = await serveOpenAi(
    editing(() => ({ extras, age: 'adult', height: 1.72, unused: ['in Paris', 'invented'] })),
  );
  const { description, unused, warnings } = await describePrompt('a little girl beekeeper in Paris', {
    llm: `${url}/v1/`,
    seed: 4,
    llmKey: 'k',
  });
  expect(description).toMatchObject({
    age: 'child',
    height: HEIGHTS.child,
    seed: 4,
    extras: [{ kind: 'sun-hat', color: COLORS.yellow }],
  });
  expect(description.skin).toEqual(describe('a little girl', { seed: 4 }).description.skin);
  expect(unused).toEqual(['in Paris']);
  expect(warnings.join('\n')).toMatch(/only the model read "beekeeper".*"crown" cannot be worn with "sun-hat"/s);
  const { json, headers } = heard.at(-1);
  expect([json.model, json.temperature, json.seed, headers.authorization]).toEqual([
    '/home/me/tiny.gguf',
    0,
    4,
    'Bearer k',
  ]);
  const shape = z.fromJSONSchema(json.response_format.json_schema.schema);
  expect([draftIn(json), { ...draftIn(json), top: 'red' }].map((answer) => shape.safeParse(answer).success)).toEqual([
    true,
    false,
  ]);
});

test('a model that hands the draft back has used no more words than the vocabulary', async () => {
  const { url } = await serveOpenAi((json) =>
    said(`<think>{hm}</think>\`\`\`json\n${JSON.stringify(draftIn(json))}\n\`\`\``),
  );
  expect((await describePrompt('a 1.9 m beekeeper', { llm: url })).unused).toEqual(['beekeeper']);
});

test('Ollama is asked by its own route, without thinking, and to free the GPU', async () => {
  const { url, heard } = await serve(({ path, json }) => {
    if (path === '/api/version') return { version: '0.12.0' };
    if (json?.model !== 'gemma') return [404, { error: `model '${json?.model}' not found` }];
    return { message: { role: 'assistant', content: JSON.stringify(draftIn(json)) }, done: true, done_reason: 'stop' };
  });
  expect((await describePrompt('a chef', { llm: url, llmModel: 'gemma' })).description.who.name).toBe('chef');
  expect(heard.at(-1)).toMatchObject({
    path: '/api/chat',
    json: { stream: false, think: false, keep_alive: 0, format: { type: 'object' } },
  });
  await expect(describePrompt('a chef', { llm: url, llmModel: 'other' })).rejects.toThrow(
    /404: model 'other' not found/,
  );
});

test('neither a password nor a path is kept', async () => {
  const { url, heard } = await serveOpenAi(() => [500, { error: { message: 'no memory' } }]);
  const llm = `${url.replace('//', '//me:secret@')}?token=secret`;
  expect(JSON.stringify((await connectLlm(llm)).origin)).toMatch(/^(?!.*(secret|home|127)).*"tiny\.gguf"/);
  await expect(describePrompt('a chef', { llm })).rejects.toThrow(
    `the language model at ${url}: it answered /v1/chat/completions with status 500: no memory`,
  );
  expect([heard[0].headers.authorization, heard[0].query.get('token')]).toEqual([
    `Basic ${btoa('me:secret')}`,
    'secret',
  ]);
});

test.each([
  ['prose', () => said('A chef wears a hat.'), /not JSON: "A chef/],
  ['silence', () => said(''), /answered nothing/],
  ['an answer cut short', () => said('{"who":', 'length'), /ran out of room/],
  [
    'a choice of its own',
    editing(() => ({ top: [{ kind: 'toga', ...look, sleeves: 'usual' }] })),
    /top\[0\]\.kind is "toga"/,
  ],
  ['a web page', () => '<html></html>', /not what that kind of server gives/],
  ['no answer', () => new Promise(() => {}), /no answer in 0.5 s/],
])('%s is an error, and nothing is used in its place', async (name, reply, message) => {
  const { url } = await serveOpenAi(reply);
  await expect(describePrompt('a chef', { llm: url, timeout: name === 'no answer' ? 0.5 : undefined })).rejects.toThrow(
    message,
  );
});

test('a server with several models, one that has gone, and an address that is none are named', async () => {
  const { url, close } = await serveOpenAi(() => said(''), ['a', 'b']);
  await expect(describePrompt('a chef', { llm: url })).rejects.toThrow(/choose with --llm-model from a, b/);
  await close();
  await expect(describePrompt('a chef', { llm: url })).rejects.toThrow(/nothing answers there/);
  await expect(describePrompt('a chef', { llm: 'two words' })).rejects.toThrow(/not a URL/);
});
