// The words for a body, a face and hair. A key lists synonyms.
import type { Mark, Traits } from './statement.js';

type Words<Value> = Record<string, Value>;

/** Where a graded trait stands when nothing is said. An intensifier scales the distance from it. */
export const USUAL = { fat: 0.3, muscle: 0.3, cartoon: 0.5, legs: 0.5, size: 1 } as const;

export const INTENSIFIERS: Words<number> = {
  'slightly, somewhat, a bit, a little bit, fairly, mildly, kind of': 0.55,
  'quite, rather': 1,
  'very, really, so, heavily, highly, extra': 1.35,
  'extremely, incredibly, super, hugely, insanely, ultra, massively, enormously, absurdly, ridiculously, hyper': 1.8,
};

/** Said of the whole character. */
export const TRAITS: Words<Partial<Traits>> = {
  'male, masculine, he, his, him': { gender: 'masculine' },
  'female, feminine, she, her': { gender: 'feminine' },
  'neutral, androgynous, nonbinary, non binary, genderless': { gender: 'neutral' },
  baby: { age: 'child', size: 0.85 },
  'teenage, teenaged, adolescent': { age: 'teen' },
  'young, youthful': { young: true },
  'grown, grown up, middle aged, mature': { age: 'adult' },
  'old, elderly, aged, ancient, wrinkled, wrinkly, wizened, grizzled, senior': { age: 'elder' },

  'tall, towering': { size: 1.09, legs: 0.65 },
  short: { size: 0.9, legs: 0.38 },
  'small, little, petite': { size: 0.87 },
  'tiny, miniature, mini': { size: 0.65 },
  'big, large': { size: 1.1 },
  'huge, massive, enormous': { size: 1.3 },
  'gigantic, colossal': { size: 1.7 },
  'lanky, gangly, leggy': { legs: 0.88, fat: 0.12 },
  'stocky, stout, squat, stumpy': { legs: 0.22, fat: 0.52 },
  'skinny, scrawny, gaunt, bony, frail, emaciated': { fat: 0.04, muscle: 0.1 },
  'thin, slim, slender, lean, lithe, slight': { fat: 0.14 },
  'chubby, plump, curvy, pudgy, portly, tubby': { fat: 0.62 },
  'fat, heavy, overweight, heavyset, rotund, big belly, pot belly, potbellied, pot bellied, beer belly': { fat: 0.82 },
  obese: { fat: 1 },
  'fit, athletic, toned, wiry, sporty': { muscle: 0.52 },
  'muscular, muscly, muscled, muscles, strong, buff, brawny, beefy, mighty, powerful, jacked': { muscle: 0.74 },
  'broad shouldered, broad shoulders': { muscle: 0.64 },
  'burly, bulky, husky': { muscle: 0.7, fat: 0.52 },
  'hulking, musclebound, muscle bound, big muscles, huge muscles': { muscle: 0.95 },
  'weak, puny': { muscle: 0.08 },

  'realistic, lifelike, photorealistic': { cartoon: 0.1 },
  'stylized, stylised': { cartoon: 0.55 },
  'anime, manga': { cartoon: 0.62 },
  'cartoon, cartoony, cartoonish, toon': { cartoon: 0.76 },
  'cute, adorable, kawaii': { cartoon: 0.82 },
  'chibi, super deformed, big head, big headed, bobblehead': { cartoon: 1 },
  'anthropomorphic, anthro, humanoid, bipedal, two legged, two legs, upright, folk': { upright: true },

  'friendly, happy, cheerful, smiling, smile, jolly, kind, kindly, grinning, grin, merry, laughing': {
    mood: 'friendly',
  },
  'calm, serene, wise, peaceful, gentle, stoic, noble': { mood: 'calm' },
  'stern, angry, fierce, grumpy, serious, tough, grim, mean, scary, menacing, frowning, frown, scowl, gruff': {
    mood: 'stern',
  },
  'sad, gloomy, tired, weary, worried, unhappy, melancholy': { mood: 'sad' },
  'sly, evil, wicked, cunning, sneaky, mischievous, smug, smirk, smirking, sinister, cheeky, mad': { mood: 'sly' },

  'bald, hairless, shaved head': { hairStyle: 'bald' },
  'clean shaven, beardless': { beard: 'none', moustache: 'none' },
  'stubble, unshaven': { beard: 'stubble' },
  'stone, rock, rocky, granite, clay': { hide: 'stone' },
  'bone, bones, skeletal': { hide: 'bone' },
  'bandages, bandaged': { hide: 'bandages' },
  'scaly, reptilian': { hide: 'scales' },
  'feathered, feathery': { hide: 'feathers' },
  'tabby, brindle': { markings: 'stripes' },
  'patched, patchy, patches, piebald, calico': { markings: 'patches' },
};

/** A part of the body that colours and qualifiers may go before. */
export interface Part {
  /** The trait that a colour sets. */
  color?: 'skin' | 'second' | 'hairColor' | 'eyeColor';
  /** What naming it says, if no qualifier says more. */
  bare?: Partial<Traits>;
  /** What "no" before it says. */
  absent?: Partial<Traits>;
  qualifiers?: Words<Partial<Traits>>;
}

function qualifying<Key extends keyof Traits>(key: Key, words: Words<Traits[Key]>): Words<Partial<Traits>> {
  return Object.fromEntries(Object.entries(words).map(([names, value]) => [names, { [key]: value }]));
}

function haircut(hairStyle: Traits['hairStyle']): Part {
  return { color: 'hairColor', bare: { hairStyle }, qualifiers: { 'long, short, big, high, neat, messy': {} } };
}

export const PARTS: Words<Part> = {
  'hair, haired, hairstyle, haircut, hairdo, locks': {
    color: 'hairColor',
    absent: { hairStyle: 'bald' },
    qualifiers: qualifying('hairStyle', {
      'thinning, receding': 'balding',
      'buzzed, cropped, shaved': 'buzz',
      'short, neat, tidy': 'short',
      'swept, slick, slicked, slicked back, parted, wavy, side swept': 'swept',
      'spiky, spiked, messy, wild, tousled, shaggy': 'spiky',
      'curly, frizzy, curled': 'curly',
      'bobbed, shoulder length': 'bob',
      'long, flowing': 'long',
      'braided, plaited': 'braid',
    }),
  },
  balding: haircut('balding'),
  'buzz cut, buzzcut, crew cut, buzz': haircut('buzz'),
  'quiff, pompadour, side part': haircut('swept'),
  curls: haircut('curly'),
  afro: haircut('afro'),
  'mohawk, mohican': haircut('mohawk'),
  'bob, bob cut': haircut('bob'),
  'ponytail, pony tail': haircut('ponytail'),
  'pigtails, twin tails, twintails, bunches': haircut('pigtails'),
  'braid, plait': haircut('braid'),
  'bun, topknot, top knot, hair bun': haircut('bun'),
  'beard, bearded, facial hair': {
    color: 'hairColor',
    bare: { beard: 'full' },
    absent: { beard: 'none', moustache: 'none' },
    qualifiers: qualifying('beard', {
      'short, trimmed, neat, small': 'short',
      'full, big, bushy, thick, shaggy': 'full',
      'long, flowing, huge, braided': 'long',
      'pointed, pointy': 'goatee',
    }),
  },
  goatee: { color: 'hairColor', bare: { beard: 'goatee' }, absent: { beard: 'none' } },
  'moustache, mustache, moustached, mustached, mustachioed': {
    color: 'hairColor',
    bare: { moustache: 'bushy' },
    absent: { moustache: 'none' },
    qualifiers: qualifying('moustache', {
      'small, thin, pencil, neat, little': 'small',
      'bushy, big, thick, walrus, huge, large': 'bushy',
      'handlebar, curly, curled, waxed, long': 'handlebar',
    }),
  },
  'head, headed, face, faced, jaw, jawed, chin': {
    color: 'skin',
    qualifiers: qualifying('head', {
      'oval, long': 'oval',
      round: 'round',
      'square, strong, broad': 'square',
      'pointed, pointy, narrow, sharp': 'pointed',
      'alien, bulbous': 'alien',
      'robot, boxy': 'robot',
      skull: 'skull',
    }),
  },
  'eyes, eyed': {
    color: 'eyeColor',
    qualifiers: qualifying('eyes', {
      'round, big, large, wide, huge': 'round',
      almond: 'almond',
      'narrow, small, beady, squinting, sharp': 'narrow',
      'sleepy, tired, droopy': 'sleepy',
      'solid, blank, empty, hollow': 'solid',
      'glowing, fiery, burning': 'glowing',
    }),
  },
  'brows, eyebrows': {
    absent: { brows: 'none' },
    qualifiers: qualifying('brows', { 'thin, fine': 'thin', 'thick, heavy': 'thick', 'bushy, big': 'bushy' }),
  },
  'nose, nosed': {
    absent: { nose: 'none' },
    qualifiers: qualifying('nose', {
      'button, small, little, snub, tiny': 'button',
      straight: 'straight',
      'round, big, bulbous, large': 'round',
      'broad, wide, flat': 'broad',
      'long, hooked, crooked, pointed, pointy': 'long',
    }),
  },
  muzzle: { color: 'second', bare: { nose: 'muzzle' } },
  snout: { color: 'second', bare: { nose: 'snout' } },
  'ears, eared': {
    absent: { ears: 'none' },
    qualifiers: qualifying('ears', {
      'round, small': 'round',
      'pointed, pointy, elf, elven': 'pointed',
      'long, big, large, huge': 'long',
      'cat, fox, wolf, dog': 'cat',
      'bear, mouse, panda': 'bear',
      'rabbit, bunny': 'rabbit',
    }),
  },
  'legs, legged': { qualifiers: qualifying('legs', { long: 0.85, 'short, stubby': 0.2, 'very short': 0.04 }) },
  'skin, skinned, complexion, body, hide': { color: 'skin' },
  'fur, furred, pelt': { color: 'skin', bare: { hide: 'fur' } },
  'scales, scaled': { color: 'skin', bare: { hide: 'scales' } },
  'feathers, plumage': { color: 'skin', bare: { hide: 'feathers' } },
  'belly, bellied, underbelly, chest': { color: 'second', bare: { markings: 'belly' } },
  markings: { color: 'second', absent: { markings: 'plain' } },
};

/** Hair that is also long or short, so that "long braided hair" is no contradiction. */
export const HAIR_THAT_IS: Partial<Record<Traits['hairStyle'], Traits['hairStyle'][]>> = {
  long: ['ponytail', 'pigtails', 'braid', 'bun'],
  short: ['buzz', 'swept', 'spiky', 'curly', 'bob', 'balding', 'mohawk'],
};

export const MARK_WORDS: Words<Mark> = {
  'freckles, freckled': 'freckles',
  'blush, blushing, rosy cheeks, red cheeks, pink cheeks, rosy cheeked': 'blush',
  'lipstick, red lipstick, red lips, makeup, make up': 'lipstick',
  'scar, scarred': 'scar',
  'stitches, stitched': 'stitches',
  'war paint, warpaint, face paint': 'war-paint',
  'clown paint, clown makeup, clown face, red nose': 'clown-paint',
  whiskers: 'whiskers',
  'tusks, tusked': 'tusks',
  'fangs, fanged, sharp teeth': 'fangs',
};

/** Colours that are said of a person's hair or skin even where neither is named. */
export const HAIR_ONLY = ['blond', 'blonde', 'ginger', 'auburn', 'brunette'];
export const SKIN_ONLY = ['pale', 'fair', 'tanned'];

/** Words for a person, each with what it says in other words. */
export const PEOPLE: Words<string> = {
  'person, people, character, figure, someone, somebody, npc, avatar, civilian': '',
  'man, men, guy, gentleman, dude, fellow, father, dad, husband, uncle': 'masculine, grown',
  'woman, women, lady, mother, mom, mum, wife, aunt, maiden': 'feminine, grown',
  adult: 'grown',
  'boy, little boy, lad, son': 'masculine, 9 years old',
  'girl, little girl, lass, daughter': 'feminine, 9 years old',
  'child, children, kid, little kid, youngster': '9 years old',
  'toddler, infant': 'baby',
  'teen, teenager, youth': 'teenage',
  'elder, pensioner': 'old',
  'grandfather, grandpa, grandad, granddad': 'masculine, old, balding, moustache, glasses, sweater',
  'grandmother, grandma, granny, nana': 'feminine, old, bun, glasses, sweater, long skirt',
};

/** The first year of each age group. */
export const AGE_STARTS = { child: 0, teen: 13, adult: 20, elder: 62 } as const;
