// Sends the page and a character's files.
import { open, realpath } from 'node:fs/promises';
import { join, sep } from 'node:path';
import { Readable } from 'node:stream';
import type { Context } from 'hono';
import { getMimeType } from 'hono/utils/mime';
import { DYNAMICS_FILE } from '../api.js';
import type { Characters } from './characters.js';
import { DOWNLOADS, downloadExtension, fileStemOf, hasDownload, latestFolder, MODEL_FILES } from './project.js';
import { notFound } from './refusal.js';

/** Undefined unless the path, with every link followed, lies inside the folder. */
async function pathInside(folder: string, path: string): Promise<string | undefined> {
  const [home, real] = await Promise.all([folder, path].map((each) => realpath(each).catch(() => undefined)));
  return home && real?.startsWith(join(home, sep)) ? real : undefined;
}

/** The file is read through one handle, so a newer one that takes its place does not mix into it. */
export async function sendFile(context: Context, folder: string, path: string): Promise<Response> {
  const real = await pathInside(folder, path);
  const handle = real && (await open(real).catch(() => undefined));
  if (!handle) throw notFound('file');
  const file = await handle.stat();
  const tag = `"${file.ino}-${file.size}-${file.mtimeMs}"`;
  const isKnown = context.req.header('If-None-Match') === tag;
  const hasBody = file.isFile() && !isKnown && context.req.method !== 'HEAD';
  if (!hasBody) await handle.close();
  if (!file.isFile()) throw notFound('file');
  context.header('ETag', tag);
  if (isKnown) return context.body(null, 304);
  context.header('Content-Type', getMimeType(path) ?? 'application/octet-stream');
  context.header('Content-Length', String(file.size));
  return hasBody ? context.body(Readable.toWeb(handle.createReadStream()) as ReadableStream) : context.body(null);
}

/** RFC 6266: a plain name for old programs, and the true one for browsers. */
function attachment(name: string): string {
  const plain = name
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .replace(/[^\w.-]/g, '_');
  return `attachment; filename="${plain}"; filename*=UTF-8''${encodeURIComponent(name)}`;
}

/** Its source and its project file are not among them. */
export async function sendCharacterFile(
  context: Context,
  characters: Characters,
  id: string,
  path: string,
): Promise<Response> {
  const [project, folder] = [characters.get(id), characters.path(id)];
  if (!(await pathInside(characters.path('..'), folder))) throw notFound('file');
  if (path === MODEL_FILES.model || path === MODEL_FILES.thumbnail)
    return sendFile(context, folder, join(folder, latestFolder(project), path));
  if (path === DYNAMICS_FILE && project.dynamics) return sendFile(context, folder, join(folder, path));
  const download = DOWNLOADS.find((name) => path === `downloads/${name}`);
  if (download && hasDownload(project, download)) {
    const suffix = download === 'plain' || download === 'vrm' ? '' : `-${download}`;
    const response = await sendFile(context, folder, characters.downloadPath(id, download));
    response.headers.set('Content-Disposition', attachment(fileStemOf(project) + suffix + downloadExtension(download)));
    return response;
  }
  const home = path.startsWith('package/') && (await pathInside(folder, join(folder, 'package')));
  if (!home) throw notFound('file');
  return sendFile(context, home, join(folder, path));
}
