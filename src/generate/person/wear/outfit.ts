// Dresses a body from the skin outwards.
import { TOPS } from '../../description/choices.js';
import type { Bottom, Description, Extra, Top } from '../../description/shape.js';
import { needsTop } from '../../description/wearable.js';
import type { Layer } from '../../sculpt/layer.js';
import { bodyOf } from '../body.js';
import type { Frame } from '../frame.js';
import { bodyLayer, footLayer, handLayer } from '../skin.js';
import { wearBib, wearBottom } from './bottoms.js';
import { fabric, tubeCut } from './fabric.js';
import { Fitting } from './fitting.js';
import { AT_HIPS, slingGear } from './gear.js';
import { NECKWEAR } from './neckwear.js';
import { SHOE_TOPS, wearShoes } from './shoes.js';
import { TOP_STYLES } from './top-styles.js';
import { wearTop } from './tops.js';
import { TRAPPINGS } from './trappings.js';

/** They show between the edges of a jacket, and so go on before it. */
const UNDER_COATS: readonly Extra['kind'][] = ['tie', 'belt', 'emblem', 'necklace', 'socks'];

function isOpen({ kind }: Top): boolean {
  return TOP_STYLES[kind].open !== undefined;
}

const UNDERWEAR = '#6f7c8f';

/** What is worn when nothing is named. Under a hem it has the hem's colour, since a running leg may come through. */
function defaultBottom({ top, skin }: Description): Bottom | undefined {
  const worn = top.find(({ kind }) => TOP_STYLES[kind].hem);
  if (worn) return { kind: worn.kind === 'robe' || worn.kind === 'gown' ? 'leggings' : 'briefs', color: worn.color };
  return skin.hide === 'skin' ? { kind: 'shorts', color: UNDERWEAR } : undefined;
}

function defaultTops(description: Description): Top[] {
  return needsTop(description) && description.top.every(isOpen) ? [{ kind: 'tank-top', color: UNDERWEAR }] : [];
}

/** Every layer below the head: the skin that shows, and all that is worn. */
export function dress(frame: Frame): Layer[] {
  const { description } = frame;
  const { shoes, extras } = description;
  const [top, bottom] = [
    [...defaultTops(description), ...description.top],
    description.bottom ?? defaultBottom(description),
  ];
  const fitting = new Fitting(frame);
  const tops = top.toSorted((a, b) => +isOpen(a) - +isOpen(b) || TOPS.indexOf(a.kind) - TOPS.indexOf(b.kind));
  const trap = (isUnder: boolean): void => {
    for (const worn of extras.filter(({ kind }) => UNDER_COATS.includes(kind) === isUnder))
      (TRAPPINGS[worn.kind] ?? NECKWEAR[worn.kind] ?? AT_HIPS[worn.kind])?.(fitting, worn);
  };
  if (bottom) wearBottom(fitting, bottom, shoes && SHOE_TOPS[shoes.kind] < 0.9 ? SHOE_TOPS[shoes.kind] : undefined);
  for (const worn of tops.filter((own) => !isOpen(own))) wearTop(fitting, worn);
  if (bottom?.kind === 'overalls') wearBib(fitting, bottom);
  trap(true);
  if (tops.some(isOpen) && extras.some(({ kind }) => kind === 'belt')) fitting.ease += 0.007 * frame.unit;
  for (const worn of tops.filter(isOpen)) wearTop(fitting, worn);
  trap(false);
  slingGear(fitting, extras);
  if (shoes) wearShoes(fitting, shoes);
  const gloves = extras.find(({ kind }) => kind === 'gloves');
  return [
    bodyLayer(frame, bodyOf(frame, 'skin'), fitting.shownLegs()),
    handLayer(frame, gloves && fabric(gloves, 'leather', tubeCut(0.15))),
    ...(shoes ? [] : [footLayer(frame)]),
    ...fitting.layers,
  ];
}
