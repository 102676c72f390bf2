import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Metafile } from 'esbuild';

/** Some of Google's packages name this licence and leave out its text, of which whoever passes them on must give a copy. */
export const APACHE_TEXT = readFileSync('node_modules/comlink/LICENSE', 'utf8').split('APPENDIX:')[0];

function licenceOf(name: string): string {
  const read = (file: string): string => readFileSync(join('node_modules', name, file), 'utf8');
  const file = readdirSync(join('node_modules', name)).find((one) => /^licen[cs]e/i.test(one));
  const { version, license } = JSON.parse(read('package.json'));
  if (!file && license !== 'Apache-2.0') throw new Error(`${name} has no licence text to ship with it`);
  return `${name} ${version}, under ${license}. Its source is the npm package of that name.\n\n${file ? read(file) : APACHE_TEXT}`;
}

/** Puts beside a bundle the licences of the packages that went into it. */
export function writeLicences(folder: string, { inputs }: Metafile): void {
  const bundled = Object.keys(inputs).flatMap((path) => /(?<=node_modules\/)(?:@[^/]+\/)?[^/]+/.exec(path) ?? []);
  writeFileSync(join(folder, 'LICENSES.txt'), [...new Set(bundled)].sort().map(licenceOf).join('\n\n'));
}
