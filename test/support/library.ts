// Folders of assets for a batch, and what it must leave.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect } from 'vitest';

export function writeTree(root: string, files: Record<string, string | Uint8Array>): void {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), content);
  }
}

/** An OBJ of a crate, which is the quickest thing to package. Each width is another file. */
export function crate(width: number): string {
  const corners = [0, 1, 2, 3, 4, 5, 6, 7].map((at) => `v ${at & 1 ? width : 0} ${(at >> 1) & 1} ${at >> 2}`);
  const faces = ['1 3 4 2', '5 6 8 7', '1 2 6 5', '3 7 8 4', '1 5 7 3', '2 4 8 6'].map((face) => `f ${face}`);
  return `${[...corners, ...faces].join('\n')}\n`;
}

/** The SHA-256 of each file under a folder. */
export function hashesIn(folder: string): Record<string, string> {
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  return Object.fromEntries(
    names
      .filter((name) => statSync(join(folder, name)).isFile())
      .map((name) => [
        name.replaceAll('\\', '/'),
        createHash('sha256')
          .update(readFileSync(join(folder, name)))
          .digest('hex'),
      ]),
  );
}

export function expectWhole(folder: string): void {
  const { '.receipt.json': _, ...found } = hashesIn(folder);
  expect(found).toEqual(JSON.parse(readFileSync(join(folder, '.receipt.json'), 'utf8')).files);
  expect(Object.keys(found)).toEqual(
    expect.arrayContaining(['character.glb', 'character.fbx', 'manifest.json', 'review/index.html']),
  );
}

/** How many results of one step a batch has in its cache. */
export function cachedCount(output: string, step: string): number {
  const folder = join(output, '.batch');
  return existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith(`.${step}`)).length : 0;
}

/** The environment of a command that meets one of faulty-disk.js's faults. */
export function diskFault(fault: string) {
  const hook = new URL('./faulty-disk.js', import.meta.url).href;
  return { DISK_FAULT: fault, NODE_OPTIONS: `${process.env.NODE_OPTIONS} --import ${hook}` };
}
