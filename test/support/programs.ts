import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** Finds an outside program. Without it the tests that need it say so and skip, but in CI they run and fail. */
export function program(name: string, untested: string): { path: string; isSkipped: boolean } {
  const path = (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, name))
    .find((file) => existsSync(file));
  const isSkipped = !path && !process.env.CI;
  if (isSkipped) console.warn(`${name} is not installed, so ${untested} is not tested`);
  return { path: path ?? name, isSkipped };
}
