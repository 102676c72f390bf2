// A Godot project in a folder, and ways to run it.
import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { PATIENCE_MS } from '../scratch.js';

export function project(program: string, folder: string) {
  // Godot keeps its settings and caches under these.
  const home = `${folder}-home`;
  const env = { ...process.env, HOME: home, XDG_CONFIG_HOME: home, XDG_DATA_HOME: home, XDG_CACHE_HOME: home };
  mkdirSync(home, { recursive: true });
  return {
    write(file: string, contents: string | Uint8Array) {
      mkdirSync(dirname(join(folder, file)), { recursive: true });
      writeFileSync(join(folder, file), contents);
    },
    run: (args: string[], cwd = folder) =>
      spawnSync(program, args, { cwd, env, encoding: 'utf8', timeout: PATIENCE_MS }),
  };
}

/** An export of every resource, which needs no export templates as long as it is only a pack. */
export function exportPreset(platform: string): string {
  const fields = ['name="pack"', `platform="${platform}"`, 'runnable=true', 'export_filter="all_resources"'];
  const blanks = ['include_filter=""', 'exclude_filter=""', 'patch_list=[]'];
  return ['[preset.0]', ...fields, ...blanks, '[preset.0.options]', 'custom_template/release=""', ''].join('\n');
}

/** What a script printed after the word "measured", a line at a time. */
export function measurements(stdout: string) {
  return Array.from(stdout.matchAll(/^measured (.*)$/gm), ([, json]) => JSON.parse(json));
}
