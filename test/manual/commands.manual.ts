// Runs every command of the manual as it is written, each page's in order in one folder. Only the addresses and the
// shared folder are changed, to our own, and training is made brief.
import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { writeGlb } from '../../src/formats/gltf/write.js';
import { until, workspace } from '../support/cli.js';
import { commandsOn, PAGES, wordsOf } from '../support/manual.js';
import { REDIS, startRedis } from '../support/redis.js';
import { serve, serveComfy } from '../support/servers.js';
import { BRIEFLY, bareHero, filmOfWave, pictureOfHero, supply } from './files.js';

const OUTPUT_FLAGS = ['-o', '--compare', '--save-markers'];

/** A language model that agrees with the draft that it is shown. */
function serveLlm() {
  return serve(({ path, json }) => {
    if (path === '/v1/models') return { data: [{ id: 'MODEL' }] };
    if (path !== '/v1/chat/completions') return undefined;
    return { choices: [{ message: { content: /^Draft: (.*)$/m.exec(json.messages[1].content)[1] } }] };
  });
}

async function serveModels([command]: string[]) {
  if (command === 'move') return serveComfy({ films: [await filmOfWave()] });
  return serveComfy({ pictures: [await pictureOfHero()], meshes: [await writeGlb(bareHero())] });
}

const SERVERS = { '--llm': serveLlm, '--comfyui': serveModels, '--queue': () => startRedis() };

async function madeLocal(command: string): Promise<string[]> {
  const words = wordsOf(command.replaceAll('/mnt/', ''));
  for (const [flag, start] of Object.entries(SERVERS))
    if (words.includes(flag)) words[words.indexOf(flag) + 1] = (await start(words)).url;
  return words[0] === 'dynamics' && words[1] !== 'bake' ? [...words, ...BRIEFLY] : words;
}

const valuesOf = (words: string[], flags: string[]) => words.filter((_, at) => flags.includes(words[at - 1]));

for (const page of PAGES.filter((each) => commandsOn(each).length > 0))
  describe(page, () => {
    const { home, path, start } = workspace();

    async function expectReady(words: string[], ready: RegExp) {
      const { child, said } = start(words);
      await until(() => ready.test(said.stdout + said.stderr) || child.exitCode !== null);
      expect(said.stdout + said.stderr).toMatch(ready);
      return said;
    }

    async function expectWorker(words: string[]) {
      const [queue, shared] = ['--queue', '--shared'].map((flag) => valuesOf(words, [flag])[0]);
      mkdirSync(path(shared), { recursive: true });
      await expectReady(words[0] === 'worker' ? words : ['worker', '--queue', queue, '--shared', shared], /working/);
    }

    async function expectStudio(words: string[]) {
      const { stdout } = await expectReady([...words, '--port', '0', '--no-open'], /is at http\S+\n/);
      expect((await fetch(/http\S+/.exec(stdout)[0], { redirect: 'manual' })).status).toBeLessThan(400);
    }

    async function expectOutputs(words: string[]) {
      const outputs = valuesOf(words, OUTPUT_FLAGS);
      // A page may show several ways to the same output.
      for (const output of outputs) rmSync(path(output), { recursive: true, force: true });
      const { status, stdout, stderr } = await start(words).ended;
      expect(words.includes('--strict') ? [0, 3] : [0], stderr).toContain(status);
      expect(stdout).not.toBe('');
      expect(outputs.filter((output) => !existsSync(path(output)))).toEqual([]);
    }

    for (const command of commandsOn(page))
      it.skipIf(command.includes('--queue') && REDIS.isSkipped)(command, async () => {
        const words = await madeLocal(command);
        await supply(home, words);
        if (words.includes('--queue')) await expectWorker(words);
        if (['studio', 'puppet'].includes(words[0])) await expectStudio(words);
        else if (words[0] !== 'worker') await expectOutputs(words);
      });
  });
