import type { BodyPlan } from '../model/body.js';

/** The sample bodies that are not humanoids, with what a rig of each should find. */
export const CREATURE_KINDS = {
  beast: { plan: 'quadruped', legs: 4, wings: 0 },
  lizard: { plan: 'quadruped', legs: 4, wings: 0 },
  raptor: { plan: 'biped', legs: 2, wings: 0 },
  ant: { plan: 'arthropod', legs: 6, wings: 0 },
  spider: { plan: 'arthropod', legs: 8, wings: 0 },
  rabbit: { plan: 'hopper', legs: 4, wings: 0 },
  bird: { plan: 'bird', legs: 2, wings: 2 },
  dragon: { plan: 'bird', legs: 4, wings: 2 },
  fish: { plan: 'fish', legs: 0, wings: 0 },
  whale: { plan: 'fish', legs: 0, wings: 0 },
  snake: { plan: 'serpent', legs: 0, wings: 0 },
  'curved-snake': { plan: 'serpent', legs: 0, wings: 0 },
  'reared-snake': { plan: 'serpent', legs: 0, wings: 0 },
  jellyfish: { plan: 'radial', legs: 0, wings: 0 },
  'sea-star': { plan: 'radial', legs: 0, wings: 0 },
  'brittle-star': { plan: 'radial', legs: 0, wings: 0 },
  anemone: { plan: 'radial', legs: 0, wings: 0 },
  chair: { plan: 'prop', legs: 0, wings: 0 },
  table: { plan: 'prop', legs: 0, wings: 0 },
  rock: { plan: 'prop', legs: 0, wings: 0 },
} as const satisfies Record<string, { plan: BodyPlan; legs: number; wings: number }>;

export type CreatureKind = keyof typeof CREATURE_KINDS;
