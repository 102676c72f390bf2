// A card for each readout: its two values now, over its curves through the clip.

import { lerp } from '../../math/scalar.js';
import { SIDES } from '../../model/body.js';
import type { Readout } from '../viewer-data.js';

const SVG = 'http://www.w3.org/2000/svg';
/** The least range that a card shows, in degrees or millimetres, so that a still joint draws a flat line. */
const LEAST_RANGE = 20;

function add(parent: Element, tag: string, text = '', className = ''): HTMLElement {
  return parent.appendChild(Object.assign(document.createElement(tag), { textContent: text, className }));
}

function addPath(svg: SVGElement, className: string, points: string): SVGElement {
  const path = svg.appendChild(document.createElementNS(SVG, 'path'));
  path.setAttribute('class', className);
  path.setAttribute('d', `M${points}`);
  return path;
}

function valueAt(values: number[], share: number): number {
  const place = share * (values.length - 1);
  return lerp(values[Math.floor(place)], values[Math.ceil(place)], place % 1);
}

function addCard(parent: HTMLElement, readout: Readout): (share: number) => void {
  const { label, unit, left, right } = readout;
  const [least, most] = [Math.min(...left, ...right), Math.max(...left, ...right)];
  const heightOf = (value: number): number => 0.5 - (value - (least + most) / 2) / Math.max(LEAST_RANGE, most - least);

  const card = add(parent, 'div', '', 'readout');
  const heading = add(card, 'div');
  add(heading, 'b', label);
  const numbers = SIDES.map((side) => add(heading, 'span', '', side));
  const svg = card.appendChild(document.createElementNS(SVG, 'svg'));
  svg.setAttribute('viewBox', '0 0 1 1');
  svg.setAttribute('preserveAspectRatio', 'none');
  if (Math.abs(heightOf(0) - 0.5) <= 0.5) addPath(svg, 'zero', `0,${heightOf(0)} 1,${heightOf(0)}`);
  for (const side of SIDES)
    addPath(svg, side, readout[side].map((value, at) => `${at / (left.length - 1 || 1)},${heightOf(value)}`).join(' '));
  const cursor = addPath(svg, 'cursor', '0,0 0,1');
  add(card, 'small', `${Math.round(least)} to ${Math.round(most)}${unit}`);

  return (share) => {
    cursor.setAttribute('transform', `translate(${share})`);
    for (const [at, side] of SIDES.entries())
      numbers[at].textContent = `${side[0].toUpperCase()} ${Math.round(valueAt(readout[side], share))}${unit}`;
  };
}

/** Fills `parent` with cards. Returns a function that moves them to a share of the clip. */
export function showReadouts(parent: HTMLElement, readouts: readonly Readout[]): (share: number) => void {
  parent.replaceChildren();
  const cards = readouts.map((readout) => addCard(parent, readout));
  return (share) => {
    for (const moveTo of cards) moveTo(share);
  };
}
