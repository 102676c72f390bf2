import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { workspace } from '../support/cli.js';
import { manifestIn, packageFolder } from '../support/packages.js';
import { program } from '../support/programs.js';
import { jsonOfGlb } from './glb-json.js';
import { exportPreset, measurements, project } from './godot/project.js';

const godot3 = program('godot3-server', "the GLB's import in Godot 3");
const { path } = workspace();

/** Godot 3 puts a bone's name in lower case, with its own punctuation. */
const plain = (name) => name.toLowerCase().replace(/[^a-z0-9]/g, '');

describe.skipIf(godot3.isSkipped)('Godot 3', () => {
  it.each(['humanoid', 'quadruped'] as const)('imports the bones and clips of the %s', async (kind) => {
    const folder = await packageFolder(kind);
    const glb = readFileSync(join(folder, 'character.glb'));
    const { write, run } = project(godot3.path, path(kind));
    write('project.godot', 'config_version=4\n');
    write('export_presets.cfg', exportPreset('Linux/X11'));
    write('character.glb', glb);
    write('sighting.gd', readFileSync('test/engines/godot/sighting3.gd'));
    // It has no command that only imports.
    run(['--export-pack', 'pack', path(`${kind}.pck`)]);
    const { stdout, stderr } = run(['--script', 'sighting.gd']);
    const [seen] = measurements(stdout);
    expect(seen, stderr).toBeDefined();

    const { skins, nodes } = jsonOfGlb(glb);
    expect(seen.bones.map(plain).sort()).toEqual(skins[0].joints.map((joint) => plain(nodes[joint].name)).sort());
    const lengths = manifestIn(folder).clips.map(({ name, duration }) => [name, expect.closeTo(duration, 3)]);
    expect(seen.clips).toEqual(Object.fromEntries(lengths));
  });
});
