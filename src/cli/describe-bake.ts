// What `dynamics bake` tells a person.
import { counted } from '../model/words.js';
import type { BakeResult } from '../node/dynamics-bake.js';
import type { Millimetres } from '../pipeline/bake-dynamics.js';

const FIGURE_COLUMN = 20;

const figures = ({ rms, most }: Millimetres): string => `${rms.toFixed(1)} (${most.toFixed(0)})`;

export function describeBake({ output, targets, vertices, clips }: BakeResult): string {
  const width = Math.max(...clips.map(({ name }) => name.length));
  const row = (name: string, ...cells: string[]): string =>
    `  ${name.padEnd(width)}${cells.map((cell) => cell.padStart(FIGURE_COLUMN)).join('')}`;
  return [
    `${output}: ${counted(targets.length, 'morph target')} on ${counted(vertices, 'vertex', 'vertices')} of cloth, in ${counted(clips.length, 'clip')}`,
    row('', 'the cloth moves', 'error left'),
    ...clips.map(({ name, movement, error }) => row(name, figures(movement), figures(error))),
    'Millimetres: root mean square (and most). More --targets or fewer clips leave less.',
    "Switch off the garment's spring bones in your engine, or it swings twice.",
  ].join('\n');
}
