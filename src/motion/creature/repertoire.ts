// Which clips a creature gets, by the parts that it has.
import { limbsOf } from '../../model/body.js';
import type { Moves } from './act.js';
import type { Animal } from './animal.js';
import { biting, type MawFacts } from './biting.js';
import { type FlightFacts, flying } from './flying.js';
import { type HopFacts, hopping } from './hopping.js';
import { jump } from './leap.js';
import { type RadialFacts, radialMoves } from './radial.js';
import { crouch, idle } from './resting.js';
import { type SlitherFacts, slithering } from './slithering.js';
import { type SwimFacts, swimming } from './swimming.js';
import { type GaitFacts, turns, walking } from './walking.js';

/** What a game needs to know of each way in which a creature moves. The manifest's schema describes every figure. */
export interface Abilities {
  gaits?: GaitFacts[];
  hop?: HopFacts;
  flight?: FlightFacts;
  swim?: SwimFacts;
  slither?: SlitherFacts;
  radial?: RadialFacts;
  maw?: MawFacts;
}

function under<Key extends keyof Abilities>(key: Key, { acts, facts }: Moves<Abilities[Key]>): Moves<Abilities> {
  return { acts, facts: { [key]: facts } };
}

function onLegs(animal: Animal): Moves<Abilities> {
  const { acts, facts } = animal.body.plan === 'hopper' ? hopping(animal) : under('gaits', walking(animal));
  return { acts: { idle: idle(animal), ...acts, ...turns(animal), crouch: crouch(animal), jump: jump(animal) }, facts };
}

/** A prop has nothing. */
export function repertoireOf(animal: Animal): Moves<Abilities> {
  const { body, legs } = animal;
  const sets = [
    legs.length > 0 && onLegs(animal),
    limbsOf(body, 'wing').length > 0 && under('flight', flying(animal)),
    body.plan === 'fish' && under('swim', swimming(animal)),
    body.plan === 'serpent' && under('slither', slithering(animal)),
    body.radialKind && under('radial', radialMoves(animal, body.radialKind)),
    body.maw && under('maw', biting(animal, body.maw)),
  ].flatMap((set) => set || []);
  return {
    acts: Object.assign({}, ...sets.map(({ acts }) => acts)),
    facts: Object.assign({}, ...sets.map(({ facts }) => facts)),
  };
}
