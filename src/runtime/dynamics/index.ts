// rigwright/runtime/dynamics: a trained character's cloth and texture, live in a three.js game.
export type { AttachOptions, DynamicCharacter } from './character.js';
export { type Dynamics, type LoadDynamicsOptions, loadDynamics } from './load.js';
