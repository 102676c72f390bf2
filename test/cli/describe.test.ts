import { join } from 'node:path';
import { expect, it } from 'vitest';
import { describePackage } from '../../src/cli/describe.js';
import { howToFilm } from '../../src/cli/guidance.js';

const fault = (clip: string, check: string, value: number, limit: number) => ({
  clip,
  check,
  value,
  limit,
  message: `${check} in ${clip}`,
});

function linesOf(manifest: object, faults: object[] = []) {
  const made = {
    output: 'hero',
    manifest: { bodyPlan: 'humanoid', height: 1.8, triangles: 10, clips: [{}], ...manifest },
    audit: { clips: [{ frames: 3 }], faults },
  };
  return describePackage(made as Parameters<typeof describePackage>[0]).split('\n');
}

it('names the clips that have faults, and the fault that is furthest over its limit', () => {
  const faults = [
    fault('run', 'crossing', 4, 3.5),
    fault('jump', 'floor', 0.03, 0.01),
    fault('run', 'pop', 0.02, 0.01),
  ];
  expect(linesOf({}, faults).slice(2, 4)).toEqual(['  in run, jump', '  the worst: floor in jump']);
  expect(linesOf({})).toHaveLength(3);
});

it('names the file that the target engine takes', () => {
  const named = [undefined, 'godot', 'unity', 'unreal'].map((target) => linesOf({ target })[0].split(':')[0]);
  expect(named).toEqual(['glb', 'glb', 'fbx', 'fbx'].map((kind) => join('hero', `character.${kind}`)));
});

it("says how to replace a file's own rig", () => {
  expect(linesOf({ rig: 'file' })[1]).toMatch(/file's own; --rerig/);
});

it('quotes the words of a command that have spaces', () => {
  expect(howToFilm('my hero.GLB', 'Take 001')).toContain(
    'render "my hero.GLB" --clip "Take 001" -o "my hero.preview.mp4"',
  );
});
