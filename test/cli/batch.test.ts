import { existsSync, readdirSync, readFileSync, renameSync, rmSync, statSync, utimesSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { until, workspace } from '../support/cli.js';
import { cachedCount, crate, diskFault, expectWhole, hashesIn, writeTree } from '../support/library.js';

const { path, run, start } = workspace();
/** One process of one thread, which does the least work. */
const THRIFTY = ['--jobs', '1', '--memory', '1'];

function batch(...args: string[]) {
  const { status, stdout, stderr } = run('batch', ...args, '--json', ...THRIFTY);
  const report = JSON.parse(stdout);
  return { status, stderr, report, of: Object.fromEntries(report.packages.map((made) => [made.name, made])) };
}

describe('a library of good and broken files', () => {
  const GOOD = ['crates/small', 'crates/wide #2', 'painted'];
  const painted = `mtllib painted.mtl\nusemtl wood\n${crate(3)}`;
  writeTree(path('lib'), {
    'crates/small.obj': crate(1),
    'crates/wide #2.obj': crate(2),
    'painted.obj': painted,
    'painted.mtl': 'newmtl wood\nKd 0.6 0.4 0.2\n',
    'empty.fbx': '',
    'cut.glb': 'glTF\x02\0\0\0\x7f\x7f\0\0',
    'a&b.ply': 'ply\nformat ascii 1.0\nelement <script>\x1b[2J 1\nproperty float x y z\nend_header\n',
    'source.blend': 'BLENDER',
  });

  it('is killed half-way, and then ends with every good package whole and every bad file explained', async () => {
    const first = start(['batch', 'lib', '-o', 'out', ...THRIFTY], diskFault('hang:small/character.fbx'));
    await until(() => cachedCount(path('out'), 'audit') === 2);
    first.child.kill('SIGKILL');
    await first.ended;
    expect(existsSync(path('out/index.html'))).toBe(false);
    const early = statSync(path('out/painted/character.glb'));

    const { status, stderr, report, of } = batch('lib', '-o', 'out');
    expect(status).toBe(2);
    expect(report.packages.map(({ name }) => name)).toEqual(['a&b', 'cut', 'empty', ...GOOD]);
    for (const name of GOOD) expectWhole(path('out', name));
    expect(of).toMatchObject({ painted: { state: 'kept' }, 'crates/small': { reused: ['character', 'audit'] } });
    expect(statSync(path('out/painted/character.glb'))).toMatchObject({ ino: early.ino, mtimeMs: early.mtimeMs });
    expect(stderr).toMatch(/error: lib.empty\.fbx: the file is empty/);
    expect(stderr).toMatch(/error: lib.cut\.glb: the file is cut short/);
    expect(stderr).toMatch(/warning: skipped lib.source\.blend/);
    expect(stderr).not.toContain('\x1b');
    expect(readdirSync(path('out')).filter((name) => !name.startsWith('.'))).toEqual([
      'batch.json',
      'crates',
      'index.html',
      'painted',
    ]);
    expect(JSON.parse(readFileSync(path('out/batch.json'), 'utf8'))).toEqual(report);
  });

  it('has a gallery whose links all lead somewhere', () => {
    const page = readFileSync(path('out/index.html'), 'utf8');
    const links = Array.from(page.matchAll(/(?:href|src)="(\.\/[^"]+)"/g), ([, link]) => decodeURIComponent(link));
    expect(links).toHaveLength(3 * GOOD.length);
    expect(links.filter((link) => !existsSync(path('out', link)))).toEqual([]);
    expect(page).toContain('a&#38;b');
    expect(page).not.toContain('<script');
  });

  it('builds again only what has changed, from as late a step as it can', () => {
    for (const name of ['empty.fbx', 'cut.glb', 'a&b.ply']) rmSync(path('lib', name));
    writeTree(path('lib'), { 'painted.mtl': 'newmtl wood\nKd 0.1 0.2 0.9\n' });
    renameSync(path('lib/crates/wide #2.obj'), path('lib/crates/wide.obj'));
    utimesSync(path('lib/crates/small.obj'), 1, 1);
    writeTree(path('out'), { 'painted/character.fbx.meta': 'guid: 1', '.rigwright-killed/new/a': '' });
    for (const name of ['.rigwright-killed', ...readdirSync(path('out/.batch')).map((one) => `.batch/${one}`)])
      utimesSync(path('out', name), 1, 1);

    const { status, of } = batch('lib', '-o', 'out');
    expect(status).toBe(0);
    expect(of).toMatchObject({
      'crates/small': { state: 'kept' },
      'crates/wide': { state: 'built', reused: ['character', 'audit'] },
      painted: { state: 'built', reused: [] },
    });
    expect(readFileSync(path('out/painted/character.fbx.meta'), 'utf8')).toBe('guid: 1');
    expect(existsSync(path('out/.rigwright-killed'))).toBe(false);
    expect(cachedCount(path('out'), 'rig')).toBe(3);
  });

  it('keeps the rig when only a later option changes, and gives the bytes that make does', () => {
    const { stdout } = run('batch', 'lib/painted.obj', '-o', 'out', '--target', 'unity', '--json');
    expect(JSON.parse(stdout).packages).toMatchObject([{ state: 'built', reused: ['rig'] }]);
    expect(cachedCount(path('out'), 'rig')).toBe(3);
    expect(run('make', 'lib/painted.obj', '-o', 'alone', '--target', 'unity', '--threads', '1').status).toBe(0);
    expect(hashesIn(path('out/painted'))).toMatchObject(hashesIn(path('alone')));
  });

  it('ends with a table', () => {
    const { stdout } = run('batch', 'lib/crates/small.obj', '-o', 'out/crates', '--force', '--no-progress');
    expect(stdout).toMatch(/^package +result +body +triangles.*\nsmall +kept +prop +12 /);
    expect(stdout).toContain('0 packages built, 1 kept as up to date, 0 failed');
  });
});

it('tells files of one name apart, and asks a T-pose only of a humanoid', () => {
  const [one, other] = ['Kd 1 0 0', 'Kd 0 0 1'].map((colour) => `newmtl wood\n${colour}\n`);
  const obj = `mtllib a/x.mtl\nmtllib b/x.mtl\nusemtl wood\n${crate(1)}`;
  writeTree(path('twins'), { 'crate.obj': obj, 'a/x.mtl': one, 'b/x.mtl': other });
  const first = batch('twins', '-o', 'swapped', '--rest', 'T').of.crate;
  expect(first).toMatchObject({ state: 'built', reused: [] });
  expect(first.summary.warnings.join()).toContain('only a humanoid has a T-pose');
  writeTree(path('twins'), { 'a/x.mtl': other, 'b/x.mtl': one });
  expect(batch('twins', '-o', 'swapped', '--rest', 'T').of.crate).toMatchObject({ state: 'built', reused: [] });
});

it('stops on Ctrl-C, and says that it can go on', async () => {
  writeTree(path(), { 'words.txt': 'prompt: a knight\n' });
  const { child, ended } = start(['batch', 'words.txt', '-o', 'stopped', ...THRIFTY]);
  await until(() => existsSync(path('stopped/.batch')));
  child.kill('SIGINT');
  expect(await ended).toMatchObject({ status: 130, stderr: expect.stringContaining('the same command goes on') });
  expect(readdirSync(path('stopped'))).toEqual(['.batch']);
});

it.each([
  ['missing -o new', /missing: there is no such file/],
  ['lib -o lib', /lib: the folder is not empty/],
  ['lib -o new --triangles 5', /--triangles must be/],
  ['lib -o new --motions missing', /missing: there is no such folder/],
  ['lib -o new --shared .', /--shared needs --queue/],
  ['lib -o new --queue unused --jobs 2', /give --jobs and --memory to each of them/],
  ['lib -o new --allow missing', /--allow missing: there is no such folder/],
  ['lib -o new --queue redis://:100%@unused.invalid', /RIGWRIGHT_QUEUE_PASSWORD/],
  ['lib -o new --queue localhost', /not a Redis URL/],
])('refuses batch %s before it begins', (args, message) => {
  expect(run('batch', ...args.split(' '))).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
  expect(existsSync(path('new'))).toBe(false);
});
