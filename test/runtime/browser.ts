// A real browser on a plain file server, with lab.ts loaded as the global `lab`.
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join } from 'node:path';
import { build } from 'esbuild';
import { openPage } from '../support/page.js';

const TYPES = { '.html': 'text/html', '.js': 'text/javascript' };

/** Serves the repository, each of `folders` under its name, and whatever is put in `files` (null is a 404). */
export async function openBrowser(executablePath: string, folders: Record<string, string>) {
  const { outputFiles } = await build({
    entryPoints: ['test/runtime/lab.ts'],
    bundle: true,
    globalName: 'lab',
    write: false,
  });
  const files = new Map<string, string | Uint8Array | null>([
    ['/lab.html', '<!doctype html><link rel="icon" href="data:,"><script src="lab.js"></script>'],
    ['/lab.js', outputFiles[0].text],
  ]);
  const server = createServer(async (request, response) => {
    const path = new URL(request.url, 'http://localhost').pathname.replace(/\/$/, '/index.html');
    const [, first, ...rest] = path.split('/');
    const body = files.has(path)
      ? files.get(path)
      : await readFile(join(folders[first] ?? first, ...rest)).catch(() => null);
    response.writeHead(body === null ? 404 : 200, {
      'content-type': TYPES[extname(path)] ?? 'application/octet-stream',
    });
    response.end(body);
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const { browser, page, complaints } = await openPage(executablePath, origin, { width: 480, height: 320 });
  await page.goto('/lab.html');
  const close = async () => {
    await browser.close();
    server.closeAllConnections();
    server.close();
  };
  return { page, files, complaints, close };
}
