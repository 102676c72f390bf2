// What can be worn with what.
import { BOTTOMS, HATS, SHOES } from './choices.js';
import type { Bottom, Description, Extra, Shoes, Top } from './shape.js';

export type Kind = Top['kind'] | Bottom['kind'] | Shoes['kind'] | Extra['kind'];

export const FULL_LENGTH: Kind[] = ['dress', 'gown', 'robe'];

/** There is room for one of each list. */
const PLACES: (readonly Kind[])[] = [
  HATS,
  BOTTOMS,
  SHOES,
  FULL_LENGTH,
  ['jacket', 'coat'],
  ['glasses', 'sunglasses', 'goggles'],
  ['tie', 'bow-tie'],
  ['tail', 'bushy-tail'],
  ['wings', 'bat-wings'],
];

export function clashes(one: Kind, other: Kind): boolean {
  return one === other || PLACES.some((place) => place.includes(one) && place.includes(other));
}

/** Takes off what cannot be worn, and says of each such thing why. */
export function wearable(description: Description): { description: Description; refused: string[] } {
  const [worn, refused]: [Kind[], string[]] = [[], []];
  const { animal } = description.who;
  const fits = ({ kind }: { kind: Kind }): boolean => {
    const rival = worn.find((other) => clashes(other, kind));
    if (animal) refused.push(`"${kind}" cannot be worn by a ${animal}`);
    else if (rival)
      refused.push(rival === kind ? `"${kind}" is there twice` : `"${kind}" cannot be worn with "${rival}"`);
    else worn.push(kind);
    return !animal && !rival;
  };
  const { top, bottom, shoes, extras } = description;
  return {
    description: {
      ...description,
      top: top.filter(fits),
      bottom: bottom && fits(bottom) ? bottom : null,
      shoes: shoes && fits(shoes) ? shoes : null,
      extras: extras.filter(fits),
    },
    refused,
  };
}

/** Whether it is given a plain top where none is named. */
export function needsTop({ skin, who, age }: Description): boolean {
  return skin.hide === 'skin' && (who.gender === 'feminine' || age === 'child' || age === 'teen');
}
