// rigwright/runtime: a package's character in a three.js game.
export type { Manifest } from '../formats/manifest.js';
export type { SkinningMethod } from '../model/skinning.js';
export type { ActionState, PlayOptions } from './actions.js';
export type { Ground, Intent, LocomotionOptions, PhysicsState } from './body.js';
export type { Character, CharacterOptions } from './character.js';
export type { Face } from './face.js';
export { type Frame, Locomotion, type LocomotionState } from './locomotion.js';
export type { ClipState } from './mix.js';
export { type CharacterPackage, type LoadOptions, loadPackage } from './package.js';
export { setSkinning } from './skinning.js';
export type { Gait } from './stride.js';
