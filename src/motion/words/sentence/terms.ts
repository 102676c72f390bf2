// What each word or phrase of a sentence means.
import type { Side } from '../../../model/body.js';
import type { Direction, Entry } from '../vocabulary/entry.js';
import { ENTRIES } from '../vocabulary/index.js';
import { stemsIn } from './stems.js';

export type Joint = 'then' | 'comma' | 'and' | 'with' | 'while' | 'after' | 'before';
/** Metres. */
export const FOOT = 0.3048;

export type Unit = 'times' | 'seconds' | 'metres' | 'degrees';

export type Term =
  | { type: 'move'; entry: Entry }
  | { type: 'joint'; joint: Joint }
  | { type: 'side'; side: Side }
  | { type: 'direction'; direction: Direction }
  | { type: 'part'; limb?: 'arm' | 'leg'; isPlural?: boolean }
  | { type: 'speed' | 'amount' | 'number' | 'count' | 'seconds'; value: number }
  | { type: 'unit'; unit: Unit; size?: number }
  /** `article` may stand inside a move's name, as in "shake your head", and `filler` only between moves. */
  | {
      type:
        | 'article'
        | 'filler'
        | 'both'
        | 'other'
        | 'again'
        | 'very'
        | 'half'
        | 'together'
        | 'in place'
        | 'negation'
        | 'unknown';
    };

const NUMBERS = `zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
  seventeen eighteen nineteen twenty`.split(/\s+/);
const TENS = ['thirty', 'forty', 'fifty', 'sixty', 'seventy', 'eighty', 'ninety', 'hundred'];

// biome-ignore format: a table
const GRAMMAR: [Term, string][] = [
  [{ type: 'joint', joint: 'then' }, 'then|next|finally|lastly|later|afterward|after that|after which|followed by|.|…|;|!|?|:|>|->|=>|→|\n'],
  [{ type: 'joint', joint: 'comma' }, ',|but'],
  [{ type: 'joint', joint: 'and' }, 'and|&|+|plus|also'],
  [{ type: 'joint', joint: 'with' }, 'with|using'],
  [{ type: 'joint', joint: 'while' }, 'while|whilst|as|during|meanwhile|when'],
  [{ type: 'joint', joint: 'after' }, 'after|before that|but first'],
  [{ type: 'joint', joint: 'before' }, 'before'],
  [{ type: 'together' }, 'at same time|at once|simultaneously|together'],
  [{ type: 'negation' }, 'not|no|never|dont|cannot|without|except|instead|rather than|neither|nor|avoid|quit|cease'],
  [{ type: 'side', side: 'left' }, 'left|leftward'],
  [{ type: 'side', side: 'right' }, 'right|rightward'],
  [{ type: 'both' }, 'both|each|alternately|alternate'],
  [{ type: 'other' }, 'other|opposite'],
  [{ type: 'again' }, 'again|once more|repeat'],
  [{ type: 'direction', direction: 'forward' }, 'forward|ahead|straight ahead|away|in front|at camera|at viewer'],
  [{ type: 'direction', direction: 'back' }, 'back|backward|behind|over shoulder'],
  [{ type: 'direction', direction: 'up' }, 'up|upward|overhead|above head|over head|at sky|to sky|in air'],
  [{ type: 'direction', direction: 'down' }, 'down|downward|at ground|at floor'],
  [{ type: 'direction', direction: 'around' }, 'around|round|about'],
  [{ type: 'in place' }, 'in place|on spot'],
  [{ type: 'part', limb: 'arm' }, 'hand|arm|fist|finger|handed'],
  [{ type: 'part', limb: 'arm', isPlural: true }, 'hands|arms|fists'],
  [{ type: 'part', limb: 'leg' }, 'foot|leg|knee'],
  [{ type: 'part', limb: 'leg', isPlural: true }, 'feet|legs|knees'],
  [{ type: 'part' }, 'head|hip|hips|shoulder|elbow|eye|face|nose|mouth|toe|tail|belly|chest|neck'],
  [{ type: 'speed', value: 0.65 }, 'slow|slowly|slower|lazily|leisurely|calmly|solemnly|in slow motion'],
  [{ type: 'speed', value: 1.4 }, 'fast|faster|quick|quickly|rapid|rapidly|swiftly|brisk|briskly|sharp|sharply|smartly|hastily|frantically'],
  [{ type: 'amount', value: 1.5 }, 'deep|deeply|low|big|large|wide|widely|high|hard|strongly|vigorously|wildly|energetically|enthusiastically|excitedly|dramatically'],
  [{ type: 'amount', value: 0.55 }, 'slight|slightly|small|little|bit|tiny|gentle|gently|light|lightly|softly|subtle|subtly|shallow|barely|shyly'],
  [{ type: 'very' }, 'very|really|extremely'],
  [{ type: 'count', value: 1 }, 'once|single'],
  [{ type: 'count', value: 2 }, 'twice|double'],
  [{ type: 'count', value: 3 }, 'thrice|triple'],
  [{ type: 'count', value: 5 }, 'repeatedly'],
  [{ type: 'seconds', value: 0.5 }, 'briefly'],
  [{ type: 'seconds', value: 1 }, 'for moment'],
  [{ type: 'seconds', value: 3 }, 'for while'],
  [{ type: 'number', value: 0.5 }, 'half'],
  [{ type: 'number', value: 2 }, 'couple'],
  [{ type: 'number', value: 3 }, 'few|several'],
  [{ type: 'half' }, 'and half'],
  [{ type: 'unit', unit: 'times' }, 'times|x|×|reps'],
  [{ type: 'unit', unit: 'seconds' }, 'seconds|sec|s'],
  [{ type: 'unit', unit: 'seconds', size: 60 }, 'minutes|min'],
  [{ type: 'unit', unit: 'seconds', size: 0.001 }, 'milliseconds|ms'],
  [{ type: 'unit', unit: 'metres', size: 0.01 }, 'centimetres|centimeters|cm'],
  [{ type: 'unit', unit: 'metres', size: FOOT }, 'ft'],
  [{ type: 'unit', unit: 'metres', size: 3 * FOOT }, 'yards|yd'],
  [{ type: 'unit', unit: 'metres' }, 'metres|meters|m'],
  [{ type: 'unit', unit: 'degrees' }, 'degrees|deg|°'],
  [{ type: 'article' }, 'a|an|the|your|his|her|their|its|my|own|some'],
  [{ type: 'filler' }, 'do|make|give|take|go|get|put|place|perform|hold|keep|start|begin|assume|strike pose|into|in|on|at|to|toward|of|for|from|side|position|pose|it|that|there|he|she|they|i|you|him|me|us|them|someone|person|character|object|man|woman|is|are|be|should|please|first|now|just|more|still'],
  ...NUMBERS.map((word, value): [Term, string] => [{ type: 'number', value }, word]),
  ...TENS.map((word, at): [Term, string] => [{ type: 'number', value: 10 * (at + 3) }, word]),
];

export interface Phrase {
  stems: string[];
  term: Term;
}

export function waysToSay({ name, also }: Entry): string[] {
  return [name, ...also.split(', ')];
}

/** Of two that are as long, the first holds. */
export const PHRASES: readonly Phrase[] = [
  ...ENTRIES.flatMap((entry) =>
    waysToSay(entry).map((words): Phrase => ({ stems: stemsIn(words), term: { type: 'move', entry } })),
  ),
  ...GRAMMAR.flatMap(([term, list]) => list.split('|').map((words) => ({ stems: stemsIn(words), term }))),
];
