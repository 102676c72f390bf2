// What kind of body it is, and how it stands.
import { Sparkles } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Vec3 } from '../../../math/vec3.js';
import { BODY_PLANS, type BodyPlan } from '../../../model/body.js';
import { capitalised, withArticle } from '../../../model/words.js';
import type { Edits } from '../../api.js';
import { DescriptionDialog } from '../library/description.js';
import { attempt } from '../state/notices.js';
import { Button, type Choices, NumberField, Section, Select, Slider } from '../ui/controls.js';
import type { Bench } from './draft.js';

const PLANS: Choices<BodyPlan> = BODY_PLANS.map((plan) => [plan, capitalised(plan)]);

/** What a user sees from the front, and the present axes that should then point up and forwards. */
const STANCES: [string, up: Vec3, forward: Vec3][] = [
  ['It faces away', [0, 1, 0], [0, 0, -1]],
  ['It faces left', [0, 1, 0], [-1, 0, 0]],
  ['It faces right', [0, 1, 0], [1, 0, 0]],
  ['Upside down', [0, -1, 0], [0, 0, 1]],
  ['It lies face up', [0, 0, -1], [0, 1, 0]],
  ['It lies face down', [0, 0, 1], [0, -1, 0]],
];
/** Standard deviations of SMPL's shape. */
const MOST_BETA = 3;

function Shape({ betas, onBuild }: { betas: number[]; onBuild(betas: number[]): void }): JSX.Element {
  const [own, setOwn] = useState(betas);
  return (
    <Section title="Shape">
      {own.map((beta, at) => (
        <Slider
          key={at}
          label={`β${at}  ${beta.toFixed(1)}`}
          min={-MOST_BETA}
          max={MOST_BETA}
          step={0.1}
          value={beta}
          onChange={(to) => setOwn(own.with(at, to))}
        />
      ))}
      <Button
        kind="primary"
        label="Rebuild"
        disabled={own.every((beta, at) => beta === betas[at])}
        onClick={() => onBuild(own)}
      />
    </Section>
  );
}

export function BodyPanel({ bench: { model, rebuild } }: { bench: Bench }): JSX.Element {
  const { body, height, edits, description, betas, keptRig } = model.detail;
  const [isDescribing, setIsDescribing] = useState(false);
  const apply = (changes: Edits): unknown => attempt(() => rebuild(changes));
  const [plan, setPlan] = useState(edits.body ?? body.plan);
  useEffect(() => setPlan(edits.body ?? body.plan), [edits.body, body.plan]);
  const isCorrected = edits.strokes.length > 0 || Object.keys(edits.markers).length > 0;
  const isChanged = edits.body || edits.height || edits.hasStance;
  return (
    <>
      {betas && <Shape betas={betas} onBuild={(to) => apply({ betas: to })} />}
      <Section title="Body">
        <Select label="Body plan" value={plan} choices={PLANS} onChange={setPlan} />
        {plan !== (edits.body ?? body.plan) && (
          <Button kind="primary" label={`Rebuild as ${withArticle(plan)}`} onClick={() => apply({ body: plan })} />
        )}
        <NumberField
          label="Height"
          unit="m"
          min={0.02}
          max={30}
          step={0.05}
          value={edits.height ?? height}
          onChange={(to) => apply({ height: to })}
        />
        {description && <Button icon={Sparkles} label="Edit the description" onClick={() => setIsDescribing(true)} />}
      </Section>
      <Section title="Facing">
        <p class="hint">Seen from the front, it should stand up and face you. If it does not, say what you see.</p>
        <div class="pairs">
          {STANCES.map(([label, up, forward]) => (
            <Button key={label} label={label} onClick={() => apply({ stance: { up, forward } })} />
          ))}
        </div>
        {keptRig && (
          <p class="hint">It has a rig of its own. Another plan or facing replaces that rig and its clips.</p>
        )}
        {isChanged && (
          <Button
            kind="quiet"
            label="Go back to what was found"
            onClick={() => apply({ body: null, height: null, stance: null })}
          />
        )}
      </Section>
      {isDescribing && description && (
        <DescriptionDialog
          given={{ description, unused: [] }}
          caution={isCorrected ? 'Another animal, gender, age, build or look drops your markers and paint.' : undefined}
          onBuild={(to) => rebuild({ description: to })}
          onClose={() => setIsDescribing(false)}
        />
      )}
    </>
  );
}
