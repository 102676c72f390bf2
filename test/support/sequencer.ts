import { BaseSequencer, type TestSpecification } from 'vitest/node';

/** The files that take longest. The first makes the shared packages, and the next two need none and so do not wait. */
const LONGEST = [
  'runtime/browser',
  'studio/journey',
  'install/install',
  'cli/make',
  'cli/creatures',
  'engines/importers',
  'rig/creatures',
  'pipeline/generators',
  'generate/picture/from-picture',
  'cli/animate',
  'cli/export',
  'engines/godot',
  'engines/godot3',
  'cli/queue',
  'cli/words',
];

function rankOf({ moduleId }: TestSpecification): number {
  const rank = LONGEST.findIndex((name) => moduleId.endsWith(`/test/${name}.test.ts`));
  return rank < 0 ? LONGEST.length : rank;
}

/** With no earlier run to go by, Vitest starts with the largest files, and a short, slow one would end the run alone. */
export class LongestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]) {
    return (await super.sort(files)).toSorted((a, b) => rankOf(a) - rankOf(b));
  }
}
