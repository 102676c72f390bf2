import { drawFor, seededRandom } from '../../src/math/random.js';

/** The chances of one case, which follow from its name alone. */
export class Dice {
  private readonly random: () => number;

  constructor(name: string) {
    this.random = seededRandom(2 ** 32 * drawFor(name));
  }

  below(count: number): number {
    return Math.floor(this.random() * count);
  }

  chance(share: number): boolean {
    return this.random() < share;
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)];
  }

  /** One of the rarest kind is as likely as one of the commonest. */
  pickByKind<Item>(items: readonly Item[], kindOf: (item: Item) => string): Item {
    const kinds = items.map(kindOf);
    const kind = this.pick([...new Set(kinds)]);
    return this.pick(items.filter((_, at) => kinds[at] === kind));
  }

  /** A number near the given one, which passes most checks, or one at an edge. */
  numberLike(value: number): number {
    if (this.chance(0.5)) return this.pick([value + 1, value - 1, 2 * value, -value, 1000 * value, this.below(8)]);
    return this.pick(EDGES);
  }
}

const EDGES = [
  ...[0, -1, 0.5, 255, 256, 65_535, 65_536, 1e6, 1e9, 2 ** 31 - 1, 2 ** 31, 2 ** 32 - 1, 2 ** 53, -(2 ** 31)],
  ...[1e-7, 1e-20, 1e-40, 1e-320, 1e11, 1e20, 3e38, 1e39, 1e200, -1e308, Infinity, -Infinity, Number.NaN],
];

export const HOSTILE_NAMES = [
  ...['', ' ', '__proto__', 'constructor', 'toString', '../../up', '..\\..\\up', '/top', 'C:\\a', 'CON', 'nul.png'],
  ...[
    '</script><script>alert(1)</script>',
    '"><img src=x onerror=alert(1)>',
    '%',
    '\0',
    '\x1b[2J',
    '\ud800',
    'n'.repeat(5000),
  ],
];
