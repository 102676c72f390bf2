import type { JSX } from 'preact';
import type { Bounds } from '../../../math/bounds.js';
import { Segmented } from '../ui/controls.js';
import { useKeys } from '../ui/keys.js';
import { SIDES, type Viewport } from './viewport.js';

const CHOICES = [
  ['usual', 'Fit'],
  ['front', 'Front'],
  ['side', 'Side'],
  ['back', 'Back'],
] as const;

/** Buttons, and the keys 1 to 4, that frame a box from each side. */
export function Sides({ viewport, bounds }: { viewport: Viewport; bounds(): Bounds }): JSX.Element {
  const look = (side?: keyof typeof SIDES): void => viewport.frame(bounds(), side && SIDES[side]);
  useKeys(Object.fromEntries(CHOICES.map(([side], at) => [at + 1, () => look(side)])));
  return (
    <div class="over">
      <Segmented label="Look from" value={undefined} choices={CHOICES} onChange={look} />
    </div>
  );
}
