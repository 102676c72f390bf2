// What the live puppet needs of the server: a character to start with, the networks, and a way out for VMC.
import { readFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { Hono } from 'hono';
import { InputError, namingFile } from '../../model/errors.js';
import { withArticle } from '../../model/words.js';
import { MODELS } from '../../node/networks.js';
import { type ReferenceOptions, readAssetAt, readInputFile } from '../../node/read.js';
import { sendFile } from './files.js';
import type { Env } from './guards.js';
import { latestModel } from './project.js';
import type { Studio } from './studio.js';
import { builtInSource, droppedSource, type NewSource, uploadsOf } from './uploads.js';

/** The models, and LiteRT's scripts and WebAssembly. */
export function networkRoutes(): Hono<Env> {
  return new Hono<Env>().get('/:name', (context) => sendFile(context, MODELS, join(MODELS, context.req.param('name'))));
}

/** A rigged humanoid's file with those that it refers to, as if they had been dropped on the library. */
export async function puppetSource(path: string, options: ReferenceOptions = {}): Promise<NewSource> {
  const form = new FormData();
  const add = (name: string, bytes: Uint8Array): void =>
    form.append('file', new Blob([bytes as BlobPart]), basename(name));
  const [bytes, neighbours] = [await readInputFile(path), new Map<string, Uint8Array>()];
  const { asset } = await readAssetAt(path, bytes, (name, read) => neighbours.set(name, read), options);
  const { standInFor } = await import('../../pipeline/stand-in.js');
  return namingFile(path, async () => {
    const plan = asset.rig?.creature?.plan;
    if (plan) throw new InputError(`only a humanoid can be a puppet, and this is ${withArticle(plan)}`);
    standInFor(asset);
    for (const [name, read] of [[path, bytes] as const, ...neighbours]) add(name, read);
    return droppedSource(await uploadsOf(form));
  });
}

async function isMadeFrom({ characters }: Studio, id: string, { files }: NewSource): Promise<boolean> {
  if (characters.get(id).files.join() !== files.map(({ path }) => path).join()) return false;
  for (const { path, bytes } of files) {
    const kept = await readFile(characters.path(id, 'source', path)).catch(() => undefined);
    if (!kept?.equals(bytes)) return false;
  }
  return true;
}

/** The id of the library's character for a source, or with none of its newest humanoid. It is added if there is none. */
export async function puppetIn(studio: Studio, source?: NewSource): Promise<string> {
  for (const { id } of studio.characters.entries()) {
    const project = studio.characters.find(id);
    if (!project) continue;
    const isHumanoid = project.kind === 'block' || latestModel(project)?.body.plan === 'humanoid';
    if (source ? await isMadeFrom(studio, id, source) : isHumanoid) return id;
  }
  return (await studio.create(source ?? builtInSource('block'))).id;
}
