// The proportions of each kind of animal, on one of four bodies.
import type { Bug } from '../bug.js';
import type { AnimalKind } from '../kinds.js';
import type { Serpent } from '../serpent.js';
import type { Swimmer } from '../swimmer.js';
import type { Walker } from '../walker.js';
import * as birds from './birds.js';
import * as grazers from './grazers.js';
import * as hunters from './hunters.js';
import * as reptiles from './reptiles.js';
import * as small from './small.js';
import * as swimmers from './swimmers.js';

export type Species = Walker | Swimmer | Serpent | Bug;

export const SPECIES: Record<AnimalKind, Species> = {
  ...hunters,
  ...grazers,
  ...small,
  ...reptiles,
  ...birds,
  ...swimmers,
};
