import { spawnSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { workspace } from '../support/cli.js';
import { manifestIn, packageFolder } from '../support/packages.js';
import { program } from '../support/programs.js';
import { jsonOfGlb } from './glb-json.js';
import { exportPreset, measurements, project } from './godot/project.js';

const gdparse = program('gdparse', "the add-on's syntax");
const godot = program('godot', 'the Godot add-on');
const { home, path, run: rigwright } = workspace();
const { write, run } = project(godot.path, path('game'));

const STEPPED = ['--headless', '--fixed-fps', '60'];
const MOST_SLIP = 0.02;
const PLUGIN = '[editor_plugins]\nenabled=PackedStringArray("res://addons/rigwright/plugin.cfg")\n';

const changing = (manifest, name, change) => ({
  ...manifest,
  clips: manifest.clips.map((clip) => (clip.name === name ? { ...clip, ...change } : clip)),
});

function addPackage(name, glb, manifest) {
  write(`${name}/character.glb`, glb);
  write(`${name}/manifest.json`, JSON.stringify(manifest));
}

/** The same character with Godot's names, which is much quicker than to make it again. */
function addTargeted(folder) {
  const files = [join(folder, 'character.glb'), path('targeted.glb')];
  expect(rigwright('export', files[0], '--target', 'godot', '-o', files[1]).status).toBe(0);
  const [old, renamed] = files.map((file) => {
    const { skins, nodes } = jsonOfGlb(readFileSync(file));
    return skins[0].joints.map((joint) => nodes[joint].name);
  });
  const manifest = JSON.parse(JSON.stringify(manifestIn(folder)), (_, value) => renamed[old.indexOf(value)] ?? value);
  const clips = manifest.clips.map((clip) => (clip.loop ? { ...clip, take: `${clip.name}-loop` } : clip));
  addPackage('targeted', readFileSync(files[1]), { ...manifest, target: 'godot', clips });
  // Its textures and levels of detail would be the humanoid's, and are slow to import.
  const lean = [
    '[remap]',
    'importer="scene"',
    '[params]',
    'gltf/embedded_image_handling=0',
    'meshes/generate_lods=false',
  ];
  write('targeted/character.glb.import', `${lean.join('\n')}\n`);
}

/** Broken manifests for the quadruped's model, and two that pass its clips off as a flyer's and a swimmer's. */
function addManifests(manifest, foreign) {
  const alias = (name, take) => ({ ...manifest.clips.find((clip) => clip.name === take), name, take });
  const wings = [alias('flap', 'trot'), alias('glide', 'idle'), alias('take_off', 'jump'), alias('land', 'jump')];
  const flight = { altitude: 0.3, cruiseSpeed: 5, stallSpeed: 3, diveSpeed: 10 };
  const manifests = {
    newer: { version: 2 },
    damaged: changing(manifest, 'walk', { speed: 'fast' }),
    foreign,
    clipless: changing(manifest, 'jump', { name: 'pounce' }),
    winged: { ...manifest, flight, clips: [...manifest.clips, ...wings] },
    finned: { ...manifest, legs: 0, swim: { altitude: 0.1 } },
  };
  for (const [name, each] of Object.entries(manifests)) write(`manifests/${name}.json`, JSON.stringify(each));
  write('manifests/windows.json', `\ufeff${JSON.stringify(manifest, null, 2).replaceAll('\n', '\r\n')}`);
}

it.skipIf(gdparse.isSkipped)("gdtoolkit parses the add-on's scripts", () => {
  const files = readdirSync('engines/godot', { recursive: true, encoding: 'utf8' });
  const scripts = files.filter((file) => file.endsWith('.gd'));
  expect(scripts).toContain('addons/rigwright/character.gd');
  const { status, stderr } = spawnSync(gdparse.path, scripts, { cwd: 'engines/godot', encoding: 'utf8' });
  expect(status, stderr).toBe(0);
});

describe.skipIf(godot.isSkipped)('in Godot 4', () => {
  let humanoid: ReturnType<typeof manifestIn>;
  let quadruped: typeof humanoid;
  let exported: ReturnType<typeof run>;

  beforeAll(async () => {
    const folders = await Promise.all([packageFolder('humanoid'), packageFolder('quadruped')]);
    [humanoid, quadruped] = folders.map(manifestIn);
    write('project.godot', `config_version=5\n${PLUGIN}`);
    write('export_presets.cfg', exportPreset('Linux'));
    write('trials.gd', readFileSync('test/engines/godot/trials.gd'));
    cpSync('engines/godot/addons', path('game/addons'), { recursive: true });
    addPackage('humanoid', readFileSync(join(folders[0], 'character.glb')), humanoid);
    addPackage('quadruped', readFileSync(join(folders[1], 'character.glb')), quadruped);
    addTargeted(folders[0]);
    addManifests(quadruped, humanoid);
    exported = run(['--headless', '--export-pack', 'pack', path('game.pck')]);
  });

  it('packages are imported and exported without an error', () => {
    expect(exported.stderr).not.toMatch(/ERROR/);
    expect(exported.status).toBe(0);
  });

  describe('the self-check', () => {
    const check = (folder) => run([...STEPPED, '--script', 'addons/rigwright/check.gd', '--', `res://${folder}`]);
    const subjects = (stdout, verdict) =>
      Array.from(stdout.matchAll(new RegExp(`^${verdict} +(\\w+):`, 'gm')), ([, subject]) => subject);

    it.each([
      ['humanoid', ['morphs', 'walk', 'jog', 'run', 'sprint']],
      ['targeted', ['morphs', 'walk', 'jog', 'run', 'sprint']],
      ['quadruped', ['walk', 'trot', 'gallop']],
    ])('passes the %s', (folder, own) => {
      const { status, stdout, stderr } = check(folder);
      expect(status, stdout + stderr).toBe(0);
      const common = ['height', 'facing', 'bones', 'clips', 'loops', 'rest'];
      expect(subjects(stdout, 'ok')).toEqual(expect.arrayContaining([...common, ...own]));
      expect(stdout).toMatch(/walk: .* feet slip \d/);
    });

    function checkWith(manifest) {
      write('humanoid/manifest.json', JSON.stringify(manifest));
      const result = check('humanoid');
      write('humanoid/manifest.json', JSON.stringify(humanoid));
      return result;
    }

    it('names each figure that a manifest has wrong', () => {
      const mirrored = Object.entries(humanoid.bones).map(([role, bone]) => [
        role.replace(/^(left|right)/, (side) => (side === 'left' ? 'right' : 'left')),
        bone,
      ]);
      let wrong = { ...humanoid, height: 1.02 * humanoid.height, bones: Object.fromEntries(mirrored) };
      wrong = changing(wrong, 'run', { speed: 1.04 * humanoid.clips.find(({ name }) => name === 'run').speed });
      wrong = changing(changing(wrong, 'wave', { duration: 9 }), 'land', { loop: true });
      const { status, stdout } = checkWith(wrong);
      expect(subjects(stdout, 'FAIL')).toEqual(['height', 'facing', 'clips', 'loops', 'run', 'run']);
      expect(status).toBe(1);
    });

    it("fails on another character's manifest, and refuses a folder with no package", () => {
      expect(checkWith(quadruped)).toMatchObject({ status: 1, stdout: expect.stringMatching(/lacks the clips trot/) });
      expect(check('nowhere')).toMatchObject({ status: 2, stderr: expect.stringMatching(/not in this project/) });
    });
  });

  describe('a character in an exported game', () => {
    const TRIALS = 'ladder directions scaled wall turn tunnel leap slope action maw face hair flight swim profile keys';
    const inGame = (trials) => run([...STEPPED, '--main-pack', 'game.pck', '-s', 'trials.gd', '--', ...trials], home);
    let measured: ReturnType<typeof measurements>[0];

    beforeAll(() => {
      const { stdout, stderr } = inGame(TRIALS.split(' '));
      expect(stderr).toBe('');
      measured = Object.fromEntries(measurements(stdout).map((each, at) => [TRIALS.split(' ')[at], each]));
    });

    it('keeps its gait at the border between two, and keeps the two in step as they fade', () => {
      expect(measured.ladder.atBorder).toEqual(['walk', 'jog', 'jog', 'walk']);
      expect(measured.ladder.gaps.length).toBeGreaterThan(10);
      expect(Math.max(...measured.ladder.gaps)).toBeLessThan(0.02);
    });

    it("keeps its feet planted sideways, backwards, crouched and at speeds that are no clip's own", () => {
      expect(Object.keys(measured.directions).sort()).toEqual(['crouch_walk', 'jog', 'strafe_left', 'walk_back']);
      for (const slip of Object.values(measured.directions)) expect(slip).toBeLessThan(MOST_SLIP);
    });

    it('goes twice as fast at twice the size', () => {
      expect(measured.scaled.walk).toBeCloseTo(2 * humanoid.clips.find(({ name }) => name === 'walk').speed, 3);
      expect(measured.scaled.slip).toBeLessThan(MOST_SLIP);
    });

    it('is steered by a script that extends it, and stands when its capsule meets a wall', () => {
      expect(measured.wall).toEqual({
        gap: expect.closeTo(humanoid.capsule.radius, 2),
        shown: ['idle', 'walk', 'idle'],
      });
    });

    it('steps round to face a new way, and is turned back by a clip that is played', () => {
      expect(measured.turn).toEqual({
        degrees: [expect.closeTo(90, 1), expect.closeTo(0, 1)],
        shown: ['idle', 'turn_left', 'idle'],
      });
    });

    it('passes under a low roof only in a crouch, and stays down until it is out', () => {
      expect(measured.tunnel.upright).toBeLessThan(0.5);
      expect(measured.tunnel).toMatchObject({ inside: 'crouch_walk', after: 'walk' });
    });

    it('jumps to the height that is set, and falls and lands from higher', () => {
      expect(measured.leap.top).toBeCloseTo(0.4 * humanoid.height, 2);
      expect(measured.leap.shown.slice(0, 3)).toEqual(['idle', 'jump', 'idle']);
      expect(measured.leap.shown.slice(-3)).toEqual(['fall', 'land', 'idle']);
      expect(measured.leap.state).toBe('GROUND');
    });

    it('on four legs, pitches with a slope', () => {
      expect(measured.slope.degrees).toBeCloseTo(15, 0);
    });

    it('waves while it walks, and says when it has finished', () => {
      const { raised, slip, finished, after } = measured.action;
      expect(raised).toBeGreaterThan(0.2 * humanoid.height);
      expect(after).toBeLessThan(0.1 * humanoid.height);
      expect(slip).toBeLessThan(MOST_SLIP);
      expect(finished).toEqual(['wave']);
    });

    it('opens its maw on the move as far as the clip does', () => {
      expect(measured.maw.own).toBeGreaterThan(5);
      expect(measured.maw.degrees).toBeCloseTo(measured.maw.own, 0);
    });

    it('blinks, smiles and mends its elbows', () => {
      expect(measured.face).toMatchObject({ smile: expect.closeTo(0.7), lids: [expect.closeTo(0), expect.closeTo(1)] });
      expect(measured.face.corrective).toBeGreaterThan(0.2);
    });

    it('trails its hair, and keeps it out of its head', () => {
      expect(measured.hair.trail).toBeGreaterThan(0.03);
      expect(measured.hair.gap).toBeGreaterThan(0);
    });

    it('takes off, flaps, glides and lands', () => {
      expect(measured.flight.aloft.state).toBe('FLIGHT');
      expect(measured.flight.aloft.y).toBeGreaterThan(2);
      expect(measured.flight).toMatchObject({
        shown: ['idle', 'take_off', 'flap', 'glide', 'flap', 'land', 'idle'],
        state: 'GROUND',
        y: expect.closeTo(0, 2),
      });
    });

    it('swims upwards nose first', () => {
      expect(measured.swim).toEqual({ state: 'WATER', degrees: expect.closeTo(45, 0), rising: expect.closeTo(0.4) });
    });

    it("has every bone of Godot's humanoid profile with --target godot", () => {
      expect(measured.profile).toEqual([]);
    });

    it('sprints to the right on Shift and D', () => {
      const { speed } = humanoid.clips.find(({ name }) => name === 'sprint');
      expect(measured.keys).toEqual({ clip: 'sprint', x: expect.closeTo(speed) });
    });

    it('says what is wrong with its files, and takes a manifest as Windows saves it', () => {
      const { stdout, stderr } = inGame(['problems']);
      expect(measurements(stdout)[0]).toEqual({
        newer: expect.stringMatching(/newer.json .* version 2, .* update the add-on/),
        damaged: expect.stringContaining('clips[1].speed should be a number'),
        foreign: expect.stringMatching(/lacks the clips jog.*the bones mixamorig:LeftFoot.*the morphs blink/),
        clipless: expect.stringContaining('lacks the clips pounce.'),
        windows: '',
        empty: expect.stringContaining('it has no model'),
        missing: expect.stringContaining('res://elsewhere/manifest.json is missing'),
      });
      expect(stderr).toMatch(/no clip named "waltz"; it has idle, walk/);
      expect(stderr).not.toMatch(/SCRIPT ERROR/);
    });
  });
});
