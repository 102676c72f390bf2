// One move of the vocabulary. Moves are written for the right hand or foot, in the units of `beats.ts`.
import type { Side } from '../../../model/body.js';
import type { ClipName } from '../../repertoire.js';
import type { Move } from '../beats.js';

export type Direction = 'left' | 'right' | 'up' | 'down' | 'forward' | 'back' | 'around';

/** A move that differs with the way that it goes. The first way is the usual one. */
export type Ways<Form> = Partial<Record<Direction, Form>>;

interface Named {
  name: string;
  /** Other ways to say it, parted by commas. Inflections, and words such as "the" and "your", need no listing. */
  also: string;
}

export interface BeatsEntry extends Named {
  move: Move;
  /** The move in other directions. One for `right` is mirrored for `left`. */
  ways?: Ways<Move>;
  /** The move for the left side, where that is not the mirror image. */
  left?: Move;
  /** The side that is used when none is named; the right by default. */
  usual?: Side;
  /** Whether it needs the legs, and so cannot be laid over a gait. */
  needsLegs?: boolean;
  /** Whether it is a foot that does it, rather than a hand. */
  byFoot?: boolean;
}

export interface ClipEntry extends Named {
  clip: ClipName;
  ways?: Ways<ClipName>;
  /** How often it is played by default, or for a gait how many steps are taken. */
  count?: number;
}

export type Entry = BeatsEntry | ClipEntry;
