// The words that join the others, and those that stand for a phrase.

/**
 * - `skip` means nothing, and `article` begins a new thing.
 * - `and` goes on with a list, and `or` also carries a "no" along.
 * - `is` turns back to the last thing named, and `as` on to who the character is.
 * - `in` turns to the clothes, `with` to anything that the character has, and `stop` ends a sentence.
 */
export type Joint = 'skip' | 'article' | 'and' | 'or' | 'is' | 'as' | 'in' | 'with' | 'no' | 'stop';

export const JOINTS: Record<string, Joint> = {
  [`that, who, which, it, they, also, too, both, all, just, please, i, me, want, need, make, create, generate, give, for,
    3d, model, game, video game, style, styled, looking, look, type, colored, coloured, color, colour, build, pair of,
    set of, lots of, about, around, roughly, matching, height, height of, expression, pattern, patterned`]: 'skip',
  'a, an, the, some, its, their, my, one, two, any': 'article',
  'and, plus, but, then': 'and',
  'or, nor': 'or',
  'is, are, of, made of, made from, made out of, being, painted': 'is',
  'as, dressed as, dressed like, like, looks like, disguised as': 'as',
  'in, dressed in, clad in, wearing, wears, wear, wrapped in': 'in',
  [`with, has, have, having, whose, holding, holds, carrying, carries, wielding, wields, armed with, sporting, covered in,
    over, under, underneath, on, tied in, on his back, on her back, on its back, on their back, on his head, on her head,
    on its head, in his hair, in her hair`]: 'with',
  'no, without, not, non, lacking, never': 'no',
};

/** Each stands alone, and takes none of the words before it. */
export const IDIOMS: Record<string, string> = {
  'shirtless, topless, bare chested, barechested, bare chest': 'no top',
  'barefoot, barefooted, bare feet, shoeless': 'no footwear',
  'hatless, bareheaded': 'no hat',
  'naked, nude, unclothed, undressed': 'no clothes',
  'redhead, redheaded, red headed': 'red hair',
  bespectacled: 'glasses',
  'one eyed': 'eyepatch',
};

/** Each stands alone too, unless a hyphen ties a word to it, as in "red-hooded". */
export const PARTICIPLES: Record<string, string> = {
  hooded: 'hood',
  caped: 'cape',
  cloaked: 'cloak',
  robed: 'robe',
  masked: 'mask',
  crowned: 'crown',
  helmeted: 'helmet',
  armored: 'armor',
  armoured: 'armor',
  booted: 'boots',
  gloved: 'gloves',
  horned: 'horns',
  winged: 'wings',
  tailed: 'tail',
};
