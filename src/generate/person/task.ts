import type { Task } from '../../kernels/pool.js';
import type { Description } from '../description/shape.js';
import type { Batch } from '../sculpt/layered-mesh.js';

/** A person is baked in two halves, side by side, and each has textures of its own. */
export const HALVES = ['body', 'head'] as const;
export type Half = (typeof HALVES)[number];

export const bakePersonTask: Task<{ description: Description; half: Half }, Batch> = {
  name: 'bake-person',
  // Loaded only here, so that workers with other tasks do not pay to parse the wardrobe.
  run: async ({ description, half }) => (await import('./person.js')).bakePerson(description, half),
};
