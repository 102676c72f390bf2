// What the viewer shows, and how.
import { RotateCcw, ScanFace } from 'lucide-preact';
import type { JSX } from 'preact';
import type { Character } from '../../../model/character.js';
import type { SkinningMethod } from '../../../model/skinning.js';
import { capitalised } from '../../../model/words.js';
import { boneRows } from '../ui/bones.js';
import { Button, type Choices, Section, Segmented, Select, Slider, Toggle } from '../ui/controls.js';

const LAYERS = {
  mesh: 'Mesh',
  skeleton: 'Skeleton',
  colliders: 'Colliders',
  faults: 'Audit faults',
  weights: 'Weights',
};
const LAYOUTS = [
  ['one', 'One view'],
  ['skinnings', 'Side by side'],
  ['four', 'Four views'],
] as const;
export const SKINNINGS: Choices<SkinningMethod> = [
  ['one-hot', 'One-hot'],
  ['linear', 'Linear'],
  ['dual-quaternion', 'Dual quaternion'],
];
/** Shapes that are shown before the rest are asked for. */
const FIRST_SHAPES = 5;

export interface Looks extends Record<keyof typeof LAYERS, boolean> {
  /** Whose weights to show; all bones' without one. */
  joint?: number;
  skinning: SkinningMethod;
  layout: (typeof LAYOUTS)[number][0];
}

export const USUAL_LOOKS: Looks = {
  mesh: true,
  skeleton: false,
  colliders: false,
  faults: false,
  weights: false,
  skinning: 'linear',
  layout: 'one',
};

export function LooksPanel({
  character,
  looks,
  onChange,
}: {
  character: Character;
  looks: Looks;
  onChange(looks: Looks): void;
}): JSX.Element {
  const joints: Choices<number | undefined> = [
    [undefined, 'All'],
    ...boneRows(character).map(({ value, label }) => [value, label] as const),
  ];
  return (
    <>
      <Section title="Show">
        {(Object.keys(LAYERS) as (keyof typeof LAYERS)[]).map((layer) => (
          <Toggle
            key={layer}
            label={LAYERS[layer]}
            value={looks[layer]}
            onChange={(isOn) => onChange({ ...looks, [layer]: isOn })}
          />
        ))}
        {looks.weights && (
          <Select
            label="Of the joint"
            value={looks.joint}
            choices={joints}
            onChange={(joint) => onChange({ ...looks, joint })}
          />
        )}
      </Section>
      <Section title="Skinning">
        <Segmented
          label="Skinning"
          value={looks.skinning}
          choices={SKINNINGS}
          disabled={looks.layout === 'skinnings'}
          onChange={(skinning) => onChange({ ...looks, skinning })}
        />
        <Segmented
          label="Layout"
          value={looks.layout}
          choices={LAYOUTS}
          onChange={(layout) => onChange({ ...looks, layout })}
        />
      </Section>
    </>
  );
}

interface FaceProps {
  shapes: string[];
  weights: Record<string, number>;
  onChange(weights: Record<string, number>): void;
  onCloseUp(): void;
}

export function Face({ shapes, weights, onChange, onCloseUp }: FaceProps): JSX.Element | null {
  if (shapes.length === 0) return null;
  const slider = (shape: string): JSX.Element => (
    <Slider
      key={shape}
      label={capitalised(shape.replace(/[A-Z]/g, ' $&').toLowerCase())}
      value={weights[shape] ?? 0}
      onChange={(weight) => onChange({ ...weights, [shape]: weight })}
    />
  );
  const tools = (
    <span class="row tight">
      <Button kind="icon" icon={ScanFace} label="Look at the face" onClick={onCloseUp} />
      <Button kind="icon" icon={RotateCcw} label="Relax the face" onClick={() => onChange({})} />
    </span>
  );
  return (
    <Section title="Face" aside={tools}>
      {shapes.slice(0, FIRST_SHAPES).map(slider)}
      {shapes.length > FIRST_SHAPES && (
        <details class="shapes">
          <summary>{shapes.length - FIRST_SHAPES} more shapes</summary>
          {shapes.slice(FIRST_SHAPES).map(slider)}
        </details>
      )}
    </Section>
  );
}
