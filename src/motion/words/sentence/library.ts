// Finds a clip of the user's own by the words of its name.
import { minBy } from '../../../math/scalar.js';
import { stemsIn } from './stems.js';
import { isOfType, type Token, tokensOf } from './tokens.js';

export interface Named {
  /** A file's name without its extension, or a clip's. */
  name: string;
}

/** What exporters add to a name. */
const NOISE = new Set(stemsIn('loop cycle anim animation mixamo com armature take beats'));
const isMeant = isOfType('move', 'unknown', 'part', 'side', 'direction');

const isSilent = isOfType('article', 'number');

function spaced(name: string): string {
  return name.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2').replace(/[^\p{L}\p{M}\d]+/gu, ' ');
}

function stemsOf(tokens: readonly Token[]): string[] {
  return tokens.flatMap(({ words }) => words.map(({ stem }) => stem));
}

export class Library<Item extends Named> {
  /** Each name of several words in full, so that a sentence is not cut in the middle of one. */
  readonly phrases: string[][];
  private readonly known: { item: Item; whole: string[]; all: string[]; telling: string[] }[];

  constructor(items: readonly Item[]) {
    this.known = items.map((item) => {
      const words = spaced(item.name);
      // What stands before a number in the middle, as in `cmu-02-05-punch`, is a catalogue's and not the move's.
      const title = words.replace(/^.*\d\s*(?=\p{L})/u, '');
      const telling = stemsOf(tokensOf(title).filter((token) => !isSilent(token))).filter((stem) => !NOISE.has(stem));
      return { item, whole: stemsIn(words), all: [...stemsIn(words), ...stemsIn(item.name)], telling };
    });
    this.phrases = this.known.map(({ whole }) => whole).filter((stems) => stems.length > 1);
  }

  get names(): string[] {
    return this.known.map(({ item }) => item.name);
  }

  /** The item whose name has all the words that mean something, with the fewest others; `isExact` if it has none. */
  find(tokens: readonly Token[]): { item: Item; isExact: boolean } | undefined {
    const [asked, said] = [stemsOf(tokens.filter(isMeant)), stemsOf(tokens)];
    if (!tokens.some(isOfType('move', 'unknown'))) return undefined;
    const extrasOf = ({ telling }: { telling: string[] }): number =>
      telling.filter((stem) => !said.includes(stem)).length;
    const fitting = this.known.filter(({ all }) => asked.every((stem) => all.includes(stem)));
    const best = minBy(fitting, (each) => extrasOf(each) + each.whole.length / 100);
    return best && { item: best.item, isExact: extrasOf(best) === 0 };
  }
}
