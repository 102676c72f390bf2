import { seededRandom } from '../../math/random.js';
import { lerp } from '../../math/scalar.js';
import { type BodyOptions, DAMAGE, DEFAULT_BODY, EXTRAS, type Extra } from './options.js';

const SKINS = [0xf6d2b4, 0xf3c19d, 0xd9a074, 0xb0774e, 0x7d5034, 0x573624, 0x8fb56a];
const HAIRS = [0x1f1a18, 0x5a3520, 0xa5552a, 0xdcb763, 0xbfbfc4];
const DYES = [0x2f62b8, 0xd4372f, 0x3c8a52, 0x74479e, 0xe0a030, 0x2a9aa0, 0xe6dfcd, 0xc8598a];
const DARK_DYES = [0x39405a, 0x4a3b30, 0x33483c, 0x55555c, 0x8a7a5c];
const LEATHERS = [0x7c4a28, 0x4b3020, 0x2d2a2c, 0xa06c3c];

/** The share of bodies that have each extra. */
const EXTRA_CHANCES: Record<Extra, number> = {
  belt: 0.5,
  boots: 0.5,
  gloves: 0.25,
  breastplate: 0.2,
  'shoulder-pads': 0.25,
  scarf: 0.15,
  cape: 0.2,
  backpack: 0.15,
  tail: 0.12,
  ears: 0.15,
  sword: 0.12,
  staff: 0.1,
  shield: 0.1,
};
const DAMAGE_CHANCE = 0.1;

/** A varied, plausible body. The same seed always gives the same one. */
export function randomBodyOptions(seed: number): BodyOptions {
  const random = seededRandom(seed);
  const between = (low: number, high: number): number => lerp(low, high, random());
  const mostlyMiddle = (low: number, high: number): number => lerp(low, high, (random() + random()) / 2);
  const mostlyLow = (low: number, high: number): number => lerp(low, high, random() ** 2);
  const pick = <Item>(items: readonly Item[]): Item => items[Math.floor(random() * items.length)];

  const headsTall = pick([between(2.5, 4), between(4, 6.5), between(6.5, 8), between(6.5, 8)]);
  const drawn = EXTRAS.filter((extra) => random() < EXTRA_CHANCES[extra]);
  return {
    height: lerp(1.1, 1.8, (headsTall - 2.5) / 5.5) * between(0.88, 1.12),
    headsTall,
    fat: pick([between(0, 0.3), between(0.1, 0.45), between(0.3, 1)]),
    legLength: mostlyMiddle(0.84, 1.14),
    armLength: mostlyMiddle(0.82, 1.2),
    shoulderWidth: mostlyMiddle(0.84, 1.26),
    hipWidth: mostlyMiddle(0.86, 1.2),
    armAngle: pick([between(-3, 5), between(-3, 5), between(15, 50), between(35, 62), between(68, 90)]),
    elbowBend: mostlyLow(0, 40),
    kneeBend: mostlyLow(0, 24),
    stance: mostlyLow(0, 15),
    hands: pick(['five', 'five', 'five', 'four', 'three', 'mitten', 'none'] as const),
    headwear: pick(['none', 'hair', 'hair', 'hair', 'helmet', 'wide-hat'] as const),
    garment: random() < 0.65 ? 'none' : pick(['skirt', 'skirt', 'robe', 'legless-robe'] as const),
    // The sword and the staff are both for the right hand.
    extras: drawn.filter((extra) => extra !== 'staff' || !drawn.includes('sword')),
    damage: DAMAGE.filter(() => random() < DAMAGE_CHANCE),
    palette: {
      ...DEFAULT_BODY.palette,
      skin: pick(SKINS),
      hair: pick(HAIRS),
      shirt: pick(DYES),
      trousers: pick(DARK_DYES),
      leather: pick(LEATHERS),
      accent: pick(DYES),
    },
    detail: 1,
    seed,
  };
}
