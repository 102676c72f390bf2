// The routes that ../api.ts lists.
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type Context, Hono } from 'hono';
import * as z from 'zod/mini';
import { parseJson } from '../../formats/text.js';
import { checkDescription } from '../../generate/description/file.js';
import { describe } from '../../generate/words/describe.js';
import { InputError, isInputError, messageOf } from '../../model/errors.js';
import { checked } from '../../node/stored.js';
import type { Documents } from './documents.js';
import { giveDynamics, removeDynamics } from './dynamics.js';
import { checkPatch } from './edits.js';
import { sendEvents } from './events.js';
import { sendCharacterFile, sendFile } from './files.js';
import { type Env, isForm, onlyOwnPage, withinLimits, withPolicies } from './guards.js';
import { DOWNLOADS } from './project.js';
import { networkRoutes } from './puppet.js';
import { notFound, Refusal } from './refusal.js';
import type { Studio } from './studio.js';
import {
  builtInSource,
  describedSource,
  droppedMotions,
  droppedSource,
  type NewSource,
  type Upload,
  uploadsOf,
} from './uploads.js';

const PAGE = fileURLToPath(new URL('../page/', import.meta.url));
const EXAMPLES = fileURLToPath(new URL('../../../examples/', import.meta.url));
const MOST_PROMPT_LENGTH = 2000;

const PROMPT = z.strictObject({
  prompt: z.string().check(z.maxLength(MOST_PROMPT_LENGTH)),
  seed: z.optional(z.int().check(z.gte(0))),
});
const NEW_CHARACTER = z.union([
  z.strictObject({ builtIn: z.enum(['block', 'sample']) }),
  z.strictObject({ description: z.looseObject({}) }),
]);
const KEYED_CLIP = z.strictObject({ clip: z.string() });

async function jsonOf({ req }: Context): Promise<unknown> {
  return parseJson(new Uint8Array(await req.arrayBuffer()));
}

/** Undefined for a request that is not a form. */
async function filesOf({ req }: Context): Promise<Upload[] | undefined> {
  if (!isForm(req.header('Content-Type'))) return undefined;
  const form = await req.raw.formData().catch((cause: unknown) => {
    throw new InputError('the upload did not arrive whole; send it again', { cause });
  });
  return uploadsOf(form);
}

async function sourceOf(context: Context): Promise<NewSource> {
  const files = await filesOf(context);
  if (files) return droppedSource(files);
  const asked = checked(
    NEW_CHARACTER,
    await jsonOf(context),
    'a new character needs a description, a file or a built-in body',
  );
  return 'builtIn' in asked ? builtInSource(asked.builtIn) : describedSource(checkDescription(asked.description));
}

/** The answer to a change: what it gave, or an empty object. */
async function answer(context: Context, result: Promise<unknown>): Promise<Response> {
  return context.json((await result) ?? {});
}

function characterRoutes(studio: Studio): Hono<Env> {
  return new Hono<Env>()
    .post('/', async (c) => answer(c, studio.create(await sourceOf(c))))
    .get('/:id', (c) => c.json(studio.characters.detail(c.req.param('id')) as object))
    .patch('/:id', async (c) => answer(c, studio.edit(c.req.param('id'), checkPatch(await jsonOf(c)))))
    .delete('/:id', (c) => answer(c, studio.remove(c.req.param('id'))))
    .post('/:id/build', (c) => answer(c, studio.build(c.req.param('id'))))
    .post('/:id/motions', async (c) => {
      const [id, files] = [c.req.param('id'), await filesOf(c)];
      if (files) return answer(c, studio.addMotions(id, droppedMotions(files)));
      return answer(c, studio.addKeyedClip(id, checked(KEYED_CLIP, await jsonOf(c), 'the motion').clip));
    })
    .delete('/:id/motions/:motion', (c) => answer(c, studio.removeMotion(c.req.param('id'), c.req.param('motion'))))
    .post('/:id/dynamics', async (c) => answer(c, giveDynamics(studio, c.req.param('id'), await filesOf(c))))
    .delete('/:id/dynamics', (c) => answer(c, removeDynamics(studio, c.req.param('id'))))
    .post('/:id/downloads/:name', (c) => {
      const download = DOWNLOADS.find((name) => name === c.req.param('name'));
      if (!download) throw notFound('download');
      return answer(c, studio.download(c.req.param('id'), download));
    });
}

function documentRoutes(studio: Studio, documents: Documents): Hono<Env> {
  const editorOf = ({ req }: Context): number | undefined => Number(req.query('opened')) || undefined;
  return new Hono<Env>()
    .post('/', async (c) => {
      const json = await jsonOf(c);
      return c.json({ id: await studio.inTurn(() => documents.add(json, editorOf(c))) });
    })
    .get('/:id', (c) => answer(c, documents.get(c.req.param('id'))))
    .put('/:id', async (c) => {
      const json = await jsonOf(c);
      return answer(
        c,
        studio.inTurn(() => documents.put(c.req.param('id'), json, editorOf(c))),
      );
    })
    .delete('/:id', (c) =>
      answer(
        c,
        studio.inTurn(() => documents.remove(c.req.param('id'))),
      ),
    );
}

function showError(error: Error, context: Context): Response {
  if (isInputError(error)) return context.json({ error: error.message }, error instanceof Refusal ? error.status : 400);
  console.error(error);
  return context.json({ error: `Rigwright has a fault of its own; please report it (${messageOf(error)})` }, 500);
}

/** Requests wait for `opened`. */
export function studioApp(studio: Studio, opened: () => Promise<unknown>): Hono<Env> {
  return new Hono<Env>()
    .onError(showError)
    .notFound((c) => showError(notFound('page'), c))
    .use(withPolicies, onlyOwnPage, withinLimits, (_, next) => opened().then(next))
    .get('/api/events', (c) => studio.rescan().then(() => sendEvents(c, studio)))
    .get('/api/state', (c) =>
      answer(
        c,
        studio.rescan().then(() => studio.state()),
      ),
    )
    .post('/api/describe', async (c) => {
      const { prompt, seed } = checked(PROMPT, await jsonOf(c), 'the words');
      const { description, unused } = describe(prompt, { seed });
      return c.json({ description, unused } as object);
    })
    .route('/api/characters', characterRoutes(studio))
    .delete('/api/jobs/:id', (c) => answer(c, studio.dismiss(c.req.param('id'))))
    .post('/api/jobs/:id/retry', (c) => answer(c, studio.retry(c.req.param('id'))))
    .route('/api/clips', documentRoutes(studio, studio.clips))
    .route('/api/scenes', documentRoutes(studio, studio.scenes))
    .get('/api/example', (c) => sendFile(c, EXAMPLES, join(EXAMPLES, 'two-friends.scene.json')))
    .post('/api/vmc', async (c) => answer(c, studio.vmc.send(await jsonOf(c))))
    .route('/networks', networkRoutes())
    .get('/files/characters/:id/:path{.+}', (c) =>
      sendCharacterFile(c, studio.characters, c.req.param('id'), c.req.param('path')),
    )
    .get('/', (c) => sendFile(c, PAGE, join(PAGE, 'index.html')))
    .get('/:name', (c) => sendFile(c, PAGE, join(PAGE, c.req.param('name'))));
}
