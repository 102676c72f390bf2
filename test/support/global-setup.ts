import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { TestProject } from 'vitest/node';

/** Provides the folder of packages.ts. Those in a folder named by RIGWRIGHT_TEST_PACKAGES are kept between runs. */
export default function setup(project: TestProject) {
  const kept = process.env.RIGWRIGHT_TEST_PACKAGES;
  const folder = kept ?? mkdtempSync(join(tmpdir(), 'rigwright-packages-'));
  project.provide('packages', folder);
  return () => {
    if (!kept) rmSync(folder, { recursive: true });
  };
}
