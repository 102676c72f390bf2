// Opening, naming and using keyed clips.
import { Download, FilePlus2, Trash2 } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { checkKeyedClip } from '../../../formats/motion/keyed.js';
import { parseJson } from '../../../formats/text.js';
import { samplePose } from '../../../model/clip.js';
import { namingFile } from '../../../model/errors.js';
import { unusedName } from '../../../model/words.js';
import type { CharacterEntry } from '../../api.js';
import { takingDynamics } from '../dynamics/panel.js';
import type { Model } from '../state/models.js';
import { attempt } from '../state/notices.js';
import { saveJson } from '../state/save-file.js';
import { request, studio } from '../state/server.js';
import { Button, Section, Select, TextField } from '../ui/controls.js';
import { Confirm, ConfirmDelete } from '../ui/dialog.js';
import { SaveStatus } from '../ui/editing.js';
import { DropAnywhere } from '../ui/files.js';
import { OpenClip } from './editor.js';
import { newClip, rebased } from './sheet.js';
import { addTo, type StoredClip, UseDialog } from './use-clip.js';

/** By character, so that a look at another view keeps the clip and its undo. */
const lastOpen = new Map<string, OpenClip>();

/** Where the browser keeps the id of a character's last clip, for after a reload. */
const memoryOf = (character: string): string => `last clip of ${character}`;

function blank({ character, detail }: Model): OpenClip {
  const { skeleton } = character.rig;
  const idle = detail.kind === 'block' ? undefined : character.clips.find(({ name }) => name === 'idle');
  const name = unusedName('my_move', (each) => !!studio.value?.clips.some((clip) => clip.name === each));
  return new OpenClip(newClip(character, name, idle ? samplePose(skeleton, idle, 0) : skeleton.rest));
}

/** The clip that is open on a model. It is carried over when the model is rebuilt. */
export function useOpenClip(model: Model): [OpenClip, (open: OpenClip) => void] {
  const { id } = model.detail;
  const [asked, setOpen] = useState<OpenClip>();
  const open = useMemo(() => {
    const last = lastOpen.get(id);
    const clip = last && rebased(last.history.value, model.character);
    const kept = clip === last?.history.value ? last : clip && new OpenClip(clip, last?.saver.id.value);
    return kept ?? blank(model);
  }, [model, asked]);
  lastOpen.set(id, open);
  return [
    open,
    (other) => {
      const stored = other.saver.id.value;
      for (const [character, { saver }] of lastOpen)
        if (stored && saver.id.value === stored) lastOpen.delete(character);
      localStorage.removeItem(memoryOf(id));
      lastOpen.set(id, other);
      setOpen(other);
    },
  ];
}

const storedClip = (open: OpenClip): StoredClip => ({ name: open.history.value.name, stored: () => open.stored() });

interface Props {
  entry: CharacterEntry;
  model: Model;
  open: OpenClip;
  onOpen(open: OpenClip): void;
  children: ComponentChildren;
}

export function ClipPanel({ entry, model, open, onOpen, children }: Props): JSX.Element {
  const { history, saver } = open;
  const [clip, id] = [history.value, saver.id.value];
  const [dialog, setDialog] = useState<'use' | 'delete'>();
  const [foreign, setForeign] = useState<OpenClip>();
  const close = (): void => setDialog(undefined);
  const edit = (json: unknown, stored?: string): void => {
    const own = checkKeyedClip(json);
    const fitted = rebased(own, model.character);
    if (fitted) onOpen(new OpenClip(fitted, stored));
    else setForeign(new OpenClip(own, stored));
  };
  const load = (other?: string): unknown => attempt(async () => edit(await request('GET', `/clips/${other}`), other));
  const take = ([file]: File[]): unknown =>
    attempt(async () => {
      if (!/\.json$/i.test(file.name))
        throw new Error('Only a .clip.json can be edited. Drop other motion files in View.');
      const bytes = new Uint8Array(await file.arrayBuffer());
      await namingFile(file.name, () => edit(parseJson(bytes)));
    });
  useEffect(() => {
    const last = localStorage.getItem(memoryOf(entry.id));
    if (id) localStorage.setItem(memoryOf(entry.id), id);
    else if (last && !history.canUndo && studio.value?.clips.some((each) => each.id === last)) load(last);
  }, [id]);
  const remove = async (): Promise<void> => {
    await request('DELETE', `/clips/${await saver.flush()}`);
    onOpen(blank(model));
  };
  const stored = (studio.value?.clips ?? []).map((each) => [each.id, each.name] as const);
  const tools = (
    <span class="row tight">
      <SaveStatus saver={saver} />
      <Button kind="icon" icon={FilePlus2} label="New clip" onClick={() => onOpen(blank(model))} />
      <Button
        kind="icon"
        icon={Download}
        label="Download the clip"
        onClick={() => saveJson(clip, `${clip.name}.clip.json`)}
      />
      <Button kind="icon" icon={Trash2} label="Delete the clip" disabled={!id} onClick={() => setDialog('delete')} />
    </span>
  );
  return (
    <Section title="Clip" aside={tools}>
      {stored.length > 0 && (
        <Select<string | undefined>
          label="Open"
          value={id}
          choices={id ? stored : [[undefined, 'Choose…'], ...stored]}
          onChange={load}
        />
      )}
      <TextField label="Name" value={clip.name} onChange={(name) => history.set({ ...clip, name })} />
      <Button
        kind="primary"
        label={`Add to ${entry.name}`}
        onClick={() => attempt(() => addTo(entry, storedClip(open)))}
      />
      <div class="pairs">
        <Button label="Use on another" onClick={() => setDialog('use')} />
        {children}
      </div>
      {dialog === 'use' && <UseDialog clip={storedClip(open)} onClose={close} />}
      {dialog === 'delete' && <ConfirmDelete name={clip.name} onClose={close} onDelete={() => attempt(remove)} />}
      {foreign && (
        <Confirm
          title={`“${foreign.history.value.name}” was keyed on another skeleton`}
          action={`Add to ${entry.name}`}
          isSafe
          onConfirm={() => attempt(() => addTo(entry, storedClip(foreign)))}
          onClose={() => setForeign(undefined)}
        >
          Its keys can be edited only there, but it can be fitted to this character as a clip.
        </Confirm>
      )}
      <DropAnywhere
        hint="Drop a .clip.json to edit it, or this character’s .dynamics"
        onFiles={takingDynamics(entry, take)}
      />
    </Section>
  );
}
