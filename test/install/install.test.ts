// The package as its users get it, in an empty folder outside the checkout.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join, relative, resolve, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { build, preview } from 'vite';
import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { workspace } from '../support/cli.js';
import { crate, hashesIn, writeTree } from '../support/library.js';
import { manifestIn } from '../support/packages.js';
import { openPage } from '../support/page.js';
import { program } from '../support/programs.js';

const { path } = workspace();
const git = program('git', 'installing');
const chromium = program('chromium', 'the installed package in a browser');
const { devDependencies, ...manifest } = JSON.parse(readFileSync('package.json', 'utf8'));
const INSTALL = ['install', '--prefer-offline', '--no-audit', '--no-fund'];
const COMMAND = path('game/node_modules/rigwright/dist/cli/main.js');

/** npm is a script on Windows, so it is run by its entry, which it tells to the scripts that it starts. */
const NPM = process.env.npm_execpath?.replace(/npx-cli\.js$/, 'npm-cli.js');

async function run(folder: string, command: string, ...args: string[]) {
  const { stdout } = await promisify(execFile)(command, args, { cwd: folder }).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`);
  });
  return stdout;
}

const npm = (folder: string, ...args: string[]) => run(folder, process.execPath, NPM, ...args);
const rigwright = (...args: string[]) => npm(path('game'), 'exec', '--offline', '--', 'rigwright', ...args);

/** Of the build that the other tests run. Some versions of npm would build it again under them, so a copy is packed. */
async function tarball(folder: string) {
  for (const name of [...manifest.files, 'README.md', 'LICENSE']) cpSync(name, join(folder, name), { recursive: true });
  writeTree(folder, { 'package.json': JSON.stringify({ ...manifest, scripts: {} }) });
  return join(folder, JSON.parse(await npm(folder, 'pack', '--json'))[0].filename);
}

function shippedIn(project: string) {
  const hashes = Object.entries(hashesIn(path(project, 'node_modules/rigwright')));
  return Object.fromEntries(hashes.filter(([name]) => !/^(node_modules\/|package\.json)/.test(name)));
}

/** A repository of the files as they are now, whether or not they are committed. */
async function repository(folder: string) {
  const isSource = (file: string) =>
    !/^(\.git|\.ci|node_modules|dist|out|test)$/.test(relative('.', file).split(sep)[0]);
  cpSync('.', folder, { recursive: true, filter: isSource });
  const author = ['-c', 'user.name=test', '-c', 'user.email=test@example.invalid', '-c', 'commit.gpgsign=false'];
  for (const args of [['init'], ['add', '.'], [...author, 'commit', '-m', 'All']]) await run(folder, git.path, ...args);
  return `git+${pathToFileURL(folder)}`;
}

describe.skipIf(git.isSkipped)('installed', () => {
  beforeAll(async () => {
    for (const name of ['game', 'from-git']) writeTree(path(name), { 'package.json': '{ "type": "module" }' });
    await npm(
      path('game'),
      ...INSTALL,
      await tarball(path('built')),
      `@types/three@${devDependencies['@types/three']}`,
    );
  });

  it('is the same from a git URL, which builds it, as from the tarball', async () => {
    await npm(path('from-git'), ...INSTALL, await repository(path('source')));
    expect(shippedIn('from-git')).toEqual(shippedIn('game'));
    const { findings } = JSON.parse(
      await npm(path('from-git'), 'exec', '--offline', '--', 'rigwright', 'doctor', '--no-services', '--json'),
    );
    expect(findings.filter(({ present }) => !present).map(({ name }) => name)).toEqual(['Queue clients', 'WebGPU']);
  });

  it('builds a character from a prompt and from a mesh', async () => {
    await rigwright('make', '--prompt', 'a green snake', '-o', 'public/snake', '--threads', '1');
    expect(manifestIn(path('game/public/snake')).bodyPlan).toBe('serpent');
    writeTree(path('game/public'), { 'crate.obj': crate(1) });
    await rigwright('make', 'public/crate.obj', '-o', 'crate', '--threads', '2');
    expect(existsSync(path('game/crate/character.fbx'))).toBe(true);
  });

  it('films, reads the film and looks into it, with the libraries that it carries', async () => {
    await rigwright('sample', '--block', '-o', 'block.glb');
    await rigwright(
      'render',
      'public/snake/character.glb',
      '--clip',
      'slither',
      '--size',
      '64x64',
      '--fps',
      '2',
      '-o',
      'a.mp4',
    );
    await expect(rigwright('move', 'block.glb', '--video', 'a.mp4', '-o', 'no.glb', '--threads', '1')).rejects.toThrow(
      /a.mp4: no person was found in it/,
    );
  });

  it('type-checks in a game', async () => {
    cpSync('test/install/game', path('game'), { recursive: true });
    expect(await run(path('game'), process.execPath, resolve('node_modules/typescript/bin/tsc'))).toBe('');
  });

  it.skipIf(chromium.isSkipped)('bundles with Vite, and then rigs and plays in a browser', async () => {
    const settings = { root: path('game'), configFile: false, logLevel: 'silent' } as const;
    await build({ ...settings, build: { minify: false } });
    const server = await preview({ ...settings, preview: { host: '127.0.0.1', port: 0 } });
    onTestFinished(() => server.close());
    const { browser, page, complaints } = await openPage(chromium.path, new URL(server.resolvedUrls.local[0]).origin);
    onTestFinished(() => browser.close());
    await page.goto('/');
    expect(await page.evaluate("game.play('/snake')")).toContain('slither');
    const rigCrate =
      "fetch('/crate.obj').then((reply) => reply.bytes()).then(game.rigged).then((glb) => [...glb.slice(0, 4)])";
    expect(String.fromCharCode(...(await page.evaluate<number[]>(rigCrate)))).toBe('glTF');
    expect(complaints).toEqual([]);
  });

  it.skipIf(chromium.isSkipped)('opens the Studio', async () => {
    const studio = spawn(process.execPath, [COMMAND, 'studio', '--port', '0', '--no-open', '--json'], {
      cwd: path('game'),
    });
    onTestFinished(async () => void (studio.kill() && (await once(studio, 'close'))));
    const [said] = await once(studio.stdout, 'data');
    const { browser, page, complaints } = await openPage(chromium.path, new URL(JSON.parse(said).url).origin);
    onTestFinished(() => browser.close());
    await page.goto('/');
    await page.getByRole('navigation').getByRole('link', { name: 'Library' }).waitFor();
    expect(complaints).toEqual([]);
  });
});
