// The words that a description's fields may hold. Stored descriptions use them, so none is ever taken out.

export const GENDERS = ['neutral', 'masculine', 'feminine'] as const;
export const AGES = ['child', 'teen', 'adult', 'elder'] as const;
export const HIDES = ['skin', 'fur', 'feathers', 'scales', 'metal', 'bone', 'stone', 'bandages'] as const;
export const MARKINGS = ['plain', 'belly', 'stripes', 'spots', 'patches'] as const;

export const HAIR_STYLES = [
  'bald',
  'balding',
  'buzz',
  'short',
  'swept',
  'spiky',
  'curly',
  'afro',
  'mohawk',
  'bob',
  'long',
  'ponytail',
  'pigtails',
  'braid',
  'bun',
] as const;
export const BEARDS = ['none', 'stubble', 'goatee', 'short', 'full', 'long'] as const;
export const MOUSTACHES = ['none', 'small', 'bushy', 'handlebar'] as const;

export const HEADS = ['oval', 'round', 'square', 'pointed', 'alien', 'robot', 'skull'] as const;
export const EYES = ['round', 'almond', 'narrow', 'sleepy', 'solid', 'glowing'] as const;
export const BROWS = ['none', 'thin', 'thick', 'bushy'] as const;
export const NOSES = ['none', 'button', 'straight', 'round', 'broad', 'long', 'muzzle', 'snout'] as const;
export const EARS = ['none', 'round', 'pointed', 'long', 'cat', 'bear', 'rabbit'] as const;
export const MOODS = ['friendly', 'calm', 'stern', 'sad', 'sly'] as const;
export const MARKS = [
  'freckles',
  'blush',
  'lipstick',
  'scar',
  'stitches',
  'war-paint',
  'clown-paint',
  'whiskers',
  'tusks',
  'fangs',
] as const;

/** From the innermost outwards. Those from `tunic` to `robe`, and a coat, have a hem that hangs. */
export const TOPS = [
  'crop-top',
  'tank-top',
  'bodysuit',
  't-shirt',
  'shirt',
  'sweater',
  'tunic',
  'dress',
  'gown',
  'robe',
  'wrap',
  'hoodie',
  'double-breasted',
  'padded-suit',
  'vest',
  'breastplate',
  'jacket',
  'coat',
] as const;
export const SLEEVES = ['none', 'short', 'puffed', 'long', 'wide'] as const;
export const BOTTOMS = [
  'briefs',
  'loincloth',
  'shorts',
  'leggings',
  'trousers',
  'baggy-trousers',
  'overalls',
  'skirt',
  'long-skirt',
] as const;
export const SHOES = ['sandals', 'shoes', 'sneakers', 'pointed-shoes', 'big-shoes', 'boots', 'tall-boots'] as const;

/** A head has room for one of these. */
export const HATS = [
  'pointed-hat',
  'chef-hat',
  'campaign-hat',
  'cowboy-hat',
  'sun-hat',
  'fedora',
  'top-hat',
  'tricorn',
  'cap',
  'peaked-cap',
  'beanie',
  'stocking-cap',
  'beret',
  'bandana',
  'crown',
  'tiara',
  'hard-hat',
  'fire-helmet',
  'knight-helmet',
  'horned-helmet',
  'space-helmet',
  'hood',
] as const;
export const HEAD_EXTRAS = [
  'headband',
  'hair-bow',
  'glasses',
  'sunglasses',
  'goggles',
  'eyepatch',
  'eye-mask',
  'face-mask',
  'earrings',
  'headphones',
  'horns',
  'antennae',
  'halo',
] as const;
/** `sash` crosses the chest. A `badge` is small and on one breast; an `emblem` fills the chest. */
export const BODY_EXTRAS = [
  'scarf',
  'neckerchief',
  'tie',
  'bow-tie',
  'necklace',
  'stethoscope',
  'belt',
  'sash',
  'apron',
  'cape',
  'shoulder-pads',
  'bracers',
  'gloves',
  'socks',
  'badge',
  'emblem',
  'tail',
  'bushy-tail',
  'wings',
  'bat-wings',
] as const;
/** Slung on the back or the hip, so that the hands are free for every clip. */
export const GEAR = ['backpack', 'pouch', 'sword', 'axe', 'staff', 'shield', 'quiver', 'guitar'] as const;
export const EXTRAS = [...HATS, ...HEAD_EXTRAS, ...BODY_EXTRAS, ...GEAR] as const;

export const MATERIALS = [
  'cloth',
  'denim',
  'wool',
  'silk',
  'leather',
  'fur',
  'plastic',
  'wood',
  'metal',
  'mail',
] as const;
/** Drawn in the trim's colour. `bands` are a few broad reflective ones. */
export const PATTERNS = [
  'plain',
  'stripes',
  'pinstripes',
  'plaid',
  'checks',
  'dots',
  'stars',
  'camouflage',
  'bands',
  'ragged',
] as const;

/** Metres from sole to crown, for a person of whom only the age is known. */
export const HEIGHTS = { child: 1.3, teen: 1.6, adult: 1.75, elder: 1.68 } as const;
