// The names of a face's shapes, and the morphs of a file that already are them.
import type { Mesh } from '../../model/mesh.js';

export const bothSides = (name: string, weight = 1): Record<string, number> => ({
  [`${name}Left`]: weight,
  [`${name}Right`]: weight,
});

/** The shapes that are mixes of ARKit's. The five visemes have VRM's names. */
export const EXPRESSIONS: Record<string, Record<string, number>> = {
  blink: bothSides('eyeBlink'),
  smile: {
    ...bothSides('mouthSmile'),
    ...bothSides('eyeSquint', 0.5),
    ...bothSides('cheekSquint', 0.5),
    ...bothSides('mouthUpperUp', 0.35),
    jawOpen: 0.1,
  },
  browsUp: { browInnerUp: 1, ...bothSides('browOuterUp') },
  pucker: { mouthPucker: 1 },
  aa: { jawOpen: 0.85, ...bothSides('mouthUpperUp', 0.3) },
  ih: {
    jawOpen: 0.12,
    ...bothSides('mouthStretch', 0.9),
    ...bothSides('mouthUpperUp', 0.45),
    ...bothSides('mouthLowerDown', 0.4),
  },
  ou: { jawOpen: 0.28, mouthPucker: 1, mouthFunnel: 0.15 },
  ee: {
    jawOpen: 0.45,
    ...bothSides('mouthStretch', 0.5),
    ...bothSides('mouthSmile', 0.25),
    ...bothSides('mouthUpperUp', 0.45),
  },
  oh: { jawOpen: 0.5, mouthFunnel: 0.7, mouthPucker: 0.3 },
};

export const VISEMES = ['aa', 'ih', 'ou', 'ee', 'oh'];

/** ARKit's shapes that come in a left and a right, with what other programs call them, in small letters. */
const SIDED: Record<string, string> = {
  eyeBlink: 'blink|eyeclosed?|wink',
  eyeSquint: 'squint',
  eyeWide: 'eyeopen',
  browDown: 'browdrop',
  browOuterUp: 'browup|browraiseouter',
  cheekSquint: 'cheekraise',
  noseSneer: 'sneer|disgust',
  mouthSmile: 'smile|smileclose',
  mouthFrown: 'frown|mouthsad',
  mouthStretch: 'lipside',
  mouthUpperUp: 'lipup|mouthupupper',
  mouthLowerDown: 'lipdown|mouthdownlower',
  ...Object.fromEntries(
    ['eyeLookUp', 'eyeLookDown', 'eyeLookIn', 'eyeLookOut', 'mouthDimple', 'mouthPress'].map((name) => [
      name,
      name.toLowerCase(),
    ]),
  ),
};

const viseme = (sounds: string): string => `(viseme|v|mth)?(${sounds})`;
const UNSIDED: Record<string, string> = {
  jawOpen: 'mouthopen',
  jawLeft: 'ljaw|jawl',
  jawRight: 'rjaw|jawr',
  jawForward: 'jawfront',
  mouthPucker: 'kiss',
  browInnerUp: 'browraiseinner',
  blink: 'eyes?(closed?|blink)',
  smile: 'mouthsmile|mthjoy|happy|joy',
  browsUp: 'browup|brwsurprised',
  pucker: 'mouthpucker|kiss',
  aa: viseme('a|aa|aeaa'),
  ih: viseme('i|ih|tdi'),
  ou: viseme('u|ou|uwu'),
  ee: viseme('e|ee|axe'),
  oh: viseme('o|oh|aoa'),
  ...Object.fromEntries(
    'mouthFunnel mouthLeft mouthRight mouthClose mouthRollLower mouthRollUpper mouthShrugLower mouthShrugUpper cheekPuff tongueOut'
      .split(' ')
      .map((name) => [name, name.toLowerCase()]),
  ),
};

const PATTERNS: [string, RegExp][] = [
  ...Object.entries(SIDED).flatMap(([name, others]) =>
    ['Left', 'Right'].map((side): [string, RegExp] => {
      const [own, mark] = [`(${name}|${others})`, `(${side}|${side[0]})`];
      return [name + side, new RegExp(`^(${mark}${own}|${own}${mark})$`, 'i')];
    }),
  ),
  ...Object.entries(UNSIDED).map(([name, others]): [string, RegExp] => [
    name,
    new RegExp(`^(${name}|${others})$`, 'i'),
  ]),
];

/** Without its deformer's name before a dot, a maker's tag at either end, and its separators. */
function bare(name: string): string {
  return name
    .replace(/^.*\.(?!([lr]|left|right)$)/i, '')
    .replace(/^(.*_)?fcl_|^t_|_h$/gi, '')
    .replace(/[^a-z]/gi, '');
}

/** For each shape that some morphs are, their names. All are to be driven together, as lips and teeth are. */
export function mapMorphs(names: readonly string[]): Record<string, string[]> {
  const mapped = PATTERNS.map(([shape, pattern]) => {
    // A file may have two sets, and one under the shape's very name is then the one.
    const matches = names.includes(shape) ? [shape] : [...new Set(names)].filter((name) => pattern.test(bare(name)));
    return [shape, matches.filter((name) => bare(name) === bare(matches[0]))] as const;
  });
  return Object.fromEntries(mapped.filter(([, own]) => own.length));
}

export function morphNamesOf({ parts }: Mesh): string[] {
  return parts.flatMap(({ morphs }) => morphs.map(({ name }) => name));
}

/** The shapes that a mesh's morphs are, with a blink or a smile made of its two sides. */
export function ownShapes(mesh: Mesh): Record<string, string[]> {
  const own = mapMorphs(morphNamesOf(mesh));
  for (const [name, sided] of Object.entries({ blink: 'eyeBlink', smile: 'mouthSmile' })) {
    const [left, right] = [own[`${sided}Left`], own[`${sided}Right`]];
    if (left && right) own[name] ??= [...left, ...right];
  }
  return own;
}
