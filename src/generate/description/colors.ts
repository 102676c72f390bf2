// Colour names. Each is the tone that a painter would mix for it: a little grey, never pure black, white or primary.
import { lerp } from '../../math/scalar.js';
import { channelsOf, colorOf, fromChannels, mix } from '../sculpt/look.js';

export type Palette = Readonly<Record<string, string>>;

/** From rows of `name, other name: #rrggbb`, parted by semicolons or lines. */
function palette(rows: string): Palette {
  const entries = rows
    .trim()
    .split(/\s*[;\n]\s*/)
    .flatMap((row) => {
      const [names, hex] = row.split(': ');
      return names.split(', ').map((name) => [name, hex]);
    });
  return Object.fromEntries(entries);
}

export const COLORS = palette(`
  black, jet, jet black, ebony, onyx: #2a2830; charcoal, graphite: #43444d; dark: #3a3644; slate: #5d6a7c
  gray, grey: #8b8e96; ash, ashen: #b0aeab; silver, silvery: #c3c8d0; pewter: #8d9296; gunmetal: #545c68
  white, snow white: #f1eee6; ivory: #efe6cf; cream, off white: #ecdfc0; pearl: #e9e4e2; light, pale, fair: #e2dccd
  beige: #d6c3a0; sand, sandy: #d9bf8c; khaki: #bfa873; tan, tanned: #bf9361; taupe: #8d7c6e; straw: #dcc07a
  brown: #7a4f32; chocolate: #553423; coffee, mocha: #654735; chestnut: #7d4428; mahogany: #66302a
  caramel: #b5773c; umber: #5e4632; sienna: #9a5535; hazel: #8c7238; tawny: #c08a48
  red: #c13b35; scarlet: #d43d2c; crimson: #a82638; ruby: #b02345; cherry: #b82a3a; blood red: #86202a
  maroon: #6e2730; burgundy, wine: #70263e; brick: #a44a38; rust, rusty: #a5552e; terracotta: #bf6a46
  orange: #e2812f; tangerine: #ee9238; pumpkin: #dc7124; coral: #e97a66; salmon: #e8917c; peach: #f2bb98
  apricot: #efae72; amber: #dd9a2a; copper: #b86c42; bronze: #a2733c; brass: #c09c48; gold, golden: #dfae3e
  yellow: #ecc743; lemon: #efdd62; mustard: #cd9f32; ochre, ocher: #c48c36; saffron: #e69a28; honey: #d6a24c
  green: #4c8f4e; lime, lime green: #9cc748; olive, olive green: #70753e; moss, moss green: #66803f
  forest green, pine green: #2f5e3e; emerald, emerald green: #24905f; jade: #4ba37f; sage, sage green: #98ab86
  mint, mint green: #a0d9ba; army green: #566040; teal: #2b8588; sea green: #46a08a; chartreuse: #b4c83e
  turquoise: #42bcb6; aqua, aquamarine: #6fd0cc; cyan: #48c4e0; ice blue, icy, ice, frost: #bce0ee; sky blue: #80b6e2
  baby blue, powder blue: #a9cbe8; azure: #3f92d6; blue: #3a68b4; royal blue: #304fae; cobalt: #2a55a5
  sapphire: #274a96; steel blue: #56799e; navy, navy blue: #283759; midnight blue: #20274a; indigo: #413a86
  periwinkle: #939be0; purple: #70459e; violet: #8656bd; lavender: #b7a2dc; lilac: #c6a4d4; plum: #673560
  mauve: #a87a9c; amethyst: #9462b8; magenta, fuchsia: #c53c8f; pink: #ea90b0; hot pink: #e8508f; rose: #d56c84
  blond, blonde: #dcb662; platinum: #e8dfc4; ginger: #c5622b; auburn: #843c24; brunette: #4e3222
`);

/** What a name means when it is said of hair or fur. */
export const HAIR_COLORS = palette(`
  red: #b5502a; brown: #5f3c25; black: #221e22; dark: #33251f; gray, grey: #a3a3a8; white: #eceae6
  yellow, gold, golden: #e0b552; light, fair, pale: #dcc488; orange: #d9782e
`);

/** What a name means when it is said of a person's skin. */
export const SKIN_COLORS = palette(`
  pale, ivory: #f3dcca; white, fair, light: #f2c9a8; pink: #f0b4a4; olive: #cca070; tan, tanned: #d39a68
  bronze: #b87c4c; brown: #9c6440; dark: #754830; black, ebony: #5c3826; green: #7fa856; gray, grey: #a0a6ab
  blue: #6f9bd0; red: #c24a3c; purple: #9470b8
`);

export function isHex(text: string): boolean {
  return /^#([0-9a-f]{3}){1,2}$/i.test(text);
}

function hexOf(color: number): string {
  return `#${color.toString(16).padStart(6, '0')}`;
}

/** How light a colour looks, from 0 to 1 (Rec. 709 luma). */
export function lightness(hex: string): number {
  const [red, green, blue] = channelsOf(colorOf(hex));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

/** From 0, for the same colour, to 1 between black and white. */
export function colorDistance(one: string, other: string): number {
  const target = channelsOf(colorOf(other));
  return Math.hypot(...channelsOf(colorOf(one)).map((value, at) => value - target[at])) / Math.sqrt(3);
}

function saturate(hex: string, factor: number, lift = 0): string {
  const grey = lightness(hex);
  return hexOf(fromChannels(channelsOf(colorOf(hex)).map((value) => lerp(grey, value, factor) + lift)));
}

const darker = (hex: string): string => hexOf(mix(colorOf(hex), 0x14121c, 0.4));
const lighter = (hex: string): string => hexOf(mix(colorOf(hex), 0xfaf6ee, 0.42));
const brighter = (hex: string): string => saturate(hex, 1.3, 0.06);
const duller = (hex: string): string => saturate(hex, 0.55);

/** Words that go before a colour's name. */
export const SHADES: Readonly<Record<string, (hex: string) => string>> = {
  dark: darker,
  deep: darker,
  light: lighter,
  pale: lighter,
  pastel: lighter,
  bright: brighter,
  vivid: brighter,
  neon: brighter,
  dull: duller,
  dusty: duller,
  faded: duller,
  muted: duller,
};

/** The `#rrggbb` of a name such as `dark red`, or of a hex colour. Names in `own` go before the usual ones. */
export function colorNamed(text: string, own: Palette = {}): string | undefined {
  const name = text
    .trim()
    .toLowerCase()
    .replace(/[\s_-]+/g, ' ');
  if (isHex(name)) return hexOf(colorOf(name));
  const table = [own, COLORS].find((colors) => Object.hasOwn(colors, name));
  if (table) return table[name];
  const [shade, ...rest] = name.split(' ');
  const base = Object.hasOwn(SHADES, shade) ? colorNamed(rest.join(' '), own) : undefined;
  return base && SHADES[shade](base);
}
