// A sentence becomes a clip of a character.

/** One move of a sentence, as it was read. */
export interface MoveRead {
  /** The words that asked for it. */
  words: string;
  name: string;
  source: 'vocabulary' | 'clip' | 'library' | 'model';
}

export interface WordsMoveReport {
  name: string;
  /** Seconds. */
  duration: number;
  loop: boolean;
  /** In order. The moves of one step are made at the same time. */
  steps: { from: number; to: number; moves: MoveRead[] }[];
}
