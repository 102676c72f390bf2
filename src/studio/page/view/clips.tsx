import { Trash2, Upload } from 'lucide-preact';
import type { JSX } from 'preact';
import type { Fault } from '../../../audit/report.js';
import { counted } from '../../../model/words.js';
import { takingDynamics } from '../dynamics/panel.js';
import type { Model } from '../state/models.js';
import { attempt } from '../state/notices.js';
import { entryOf, outcomeOf, request, upload } from '../state/server.js';
import { Button, Section } from '../ui/controls.js';
import { chooseFiles, DropAnywhere } from '../ui/files.js';
import { List } from '../ui/list.js';

interface Props {
  model: Model;
  /** Null is the rest pose. */
  chosen: string | null;
  faults: Fault[];
  onChoose(name: string | null): void;
}

export function Clips({ model: { character, detail }, chosen, faults, onChoose }: Props): JSX.Element {
  const { id } = detail;
  const add = async (files: File[]): Promise<void> => {
    const before = entryOf(id)?.clips ?? [];
    const { job } = await upload<{ job: string }>(`/characters/${id}/motions`, files);
    if (!(await outcomeOf(job))) return;
    const added = entryOf(id)?.clips.find((name) => !before.includes(name));
    if (added) onChoose(added);
  };
  const take = (files: File[]): unknown => attempt(() => add(files));
  const rows = character.clips.map(({ name, duration }) => {
    const count = faults.filter(({ clip }) => clip === name).length;
    const aside = (
      <>
        {count > 0 && (
          <span class="badge" title={counted(count, 'fault')}>
            {count}
          </span>
        )}
        <small class="hint">{duration.toFixed(1)} s</small>
      </>
    );
    return { value: name as string | null, label: name, aside };
  });
  const motion = detail.motions.find(({ clips }) => chosen !== null && clips.includes(chosen));
  const remove = (): unknown => attempt(() => request('DELETE', `/characters/${id}/motions/${motion?.id}`));
  return (
    <aside class="panel narrow">
      <Section title="Clips">
        <List label="Clips" rows={[{ value: null, label: 'Rest pose' }, ...rows]} value={chosen} onChange={onChoose} />
        {motion && <Button icon={Trash2} label={`Remove ${motion.name}`} onClick={remove} />}
        <Button
          icon={Upload}
          label="Add motion"
          tip="BVH, FBX, GLB, VRMA, AMC with its ASF, SMPL or a keyed clip. You can drop it on the character."
          onClick={() => chooseFiles(take)}
        />
      </Section>
      <DropAnywhere
        hint="Drop a motion file to fit it to this character, or its .dynamics"
        onFiles={takingDynamics(detail, take)}
      />
    </aside>
  );
}
