// What a sentence asks for, with no words left in it.
import type { Clip } from '../../model/clip.js';
import type { ClipName } from '../repertoire.js';
import type { Move } from './beats.js';

export interface Manner {
  /** 1 as usual, and more for faster. */
  speed: number;
  count?: number;
  seconds?: number;
}

/** Beats. The first of a step that has no carrier also moves the legs. */
export interface Layer extends Manner {
  move: Move;
}

/** A built-in clip. A gait's count is of steps. */
export interface BuiltIn extends Manner {
  name: ClipName;
  metres?: number;
}

/** A clip that has been fitted to the character, and makes its own travel. */
export interface Recorded extends Manner {
  clip: Clip;
  /** Whether it is all of the move, and so is kept as it is. */
  isAlone?: boolean;
}

/** What is done at one time: something that moves the whole body, or beats, or those over that. */
export interface Step {
  carrier?: BuiltIn | Recorded;
  layers: Layer[];
}
