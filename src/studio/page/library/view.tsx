// Making characters, and all that have been made.
import './library.css';
import { Box, Download, Pencil, PersonStanding, Shield, Sparkles, Trash2, Upload } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { capitalised, counted } from '../../../model/words.js';
import type { CharacterEntry, NewCharacter } from '../../api.js';
import { DownloadDialog } from '../downloads.js';
import { JobStatus } from '../jobs.js';
import { attempt } from '../state/notices.js';
import { addressOf } from '../state/route.js';
import { fileOf, request, studio, upload } from '../state/server.js';
import { Button, TextField } from '../ui/controls.js';
import { ConfirmDelete, Dialog } from '../ui/dialog.js';
import { chooseFiles, DropAnywhere } from '../ui/files.js';
import { type Described, DescriptionDialog, describeWords } from './description.js';

const IDEAS = ['a knight with a red cape', 'a girl with pigtails', 'an old wizard', 'a red fox'];

const create = (character: NewCharacter): Promise<unknown> => request('POST', '/characters', character);
const createFrom = (files: File[]): unknown => attempt(() => upload('/characters', files));

function FromWords(): JSX.Element {
  const [words, setWords] = useState('');
  const [described, setDescribed] = useState<Described>();
  const read = async (prompt: string): Promise<void> => {
    setWords(prompt);
    setDescribed(await attempt(() => describeWords(prompt)));
  };
  const submit = (event: Event): void => {
    event.preventDefault();
    read(words);
  };
  return (
    <section class="way" aria-label="From words">
      <h2>
        <Sparkles size={18} aria-hidden /> From words
      </h2>
      <form class="row" onSubmit={submit}>
        <input
          type="text"
          class="grow"
          aria-label="Who to make"
          placeholder="Who would you like to make?"
          required
          value={words}
          onInput={(event) => setWords(event.currentTarget.value)}
        />
        <button type="submit" class="button primary">
          Describe
        </button>
      </form>
      <div class="row ideas">
        {IDEAS.map((idea) => (
          <Button key={idea} label={idea} onClick={() => read(idea)} />
        ))}
      </div>
      {described && (
        <DescriptionDialog
          given={described}
          onBuild={(description) => create({ description })}
          onClose={() => setDescribed(undefined)}
        />
      )}
    </section>
  );
}

function FromFile(): JSX.Element {
  return (
    <section class="way" aria-label="From a file">
      <h2>
        <Upload size={18} aria-hidden /> From a mesh or a picture
      </h2>
      <button type="button" class="target" onClick={() => chooseFiles(createFrom)}>
        <span>
          Drop it anywhere, or <u>choose a file</u>
        </span>
        <small class="hint">GLB, FBX, OBJ, STL, PLY, VRM or zip · PNG, JPEG or WebP · SMPL</small>
      </button>
      <div class="row ideas">
        <Button icon={Shield} label="A sample mesh" onClick={() => attempt(() => create({ builtIn: 'sample' }))} />
        <Button
          icon={Box}
          label="The block character"
          tip="For learning forward kinematics"
          onClick={() => attempt(() => create({ builtIn: 'block' }))}
        />
      </div>
    </section>
  );
}

function Card({ entry }: { entry: CharacterEntry }): JSX.Element {
  const { id, name, plan, clips, revision, problem } = entry;
  const [open, setOpen] = useState<'download' | 'rename' | 'delete'>();
  const close = (): void => setOpen(undefined);
  const rename = (to: string): unknown =>
    attempt(() => request('PATCH', `/characters/${id}`, { name: to }).then(close));
  return (
    <li class="character" aria-label={name}>
      <a href={addressOf('view', id)}>
        <span class="picture">
          {revision > 0 ? (
            <img src={fileOf(entry, 'thumbnail.png')} alt="" loading="lazy" />
          ) : (
            <PersonStanding size={64} strokeWidth={1} aria-hidden />
          )}
        </span>
        <h3 title={name}>{name}</h3>
      </a>
      <div class="row tight">
        <small class="hint grow">{plan && `${capitalised(plan)} · ${counted(clips.length, 'clip')}`}</small>
        <Button
          kind="icon"
          icon={Download}
          label="Download"
          disabled={revision === 0}
          onClick={() => setOpen('download')}
        />
        <Button kind="icon" icon={Pencil} label="Rename" disabled={!!problem} onClick={() => setOpen('rename')} />
        <Button kind="icon" icon={Trash2} label="Delete" onClick={() => setOpen('delete')} />
      </div>
      {problem ? <small class="bad">{problem}</small> : <JobStatus entry={entry} />}
      {open === 'download' && <DownloadDialog entry={entry} onClose={close} />}
      {open === 'delete' && (
        <ConfirmDelete
          name={name}
          onClose={close}
          onDelete={() => attempt(() => request('DELETE', `/characters/${id}`))}
        />
      )}
      {open === 'rename' && (
        <Dialog title="Rename" onClose={close} actions={<Button kind="primary" label="Done" onClick={close} />}>
          <TextField label="Name" value={name} onChange={rename} />
        </Dialog>
      )}
    </li>
  );
}

export function LibraryView(): JSX.Element {
  const { characters = [], workspace } = studio.value ?? {};
  return (
    <div class="library">
      <h1>Make a character</h1>
      <div class="ways">
        <FromWords />
        <FromFile />
      </div>
      <h1>Your characters</h1>
      {characters.length === 0 && (
        <p class="hint">Each one that you make appears here, rigged and animated, in about half a minute.</p>
      )}
      <ul class="characters">
        {characters.map((entry) => (
          <Card key={entry.id} entry={entry} />
        ))}
      </ul>
      <p class="hint" title={workspace}>
        Everything stays on this computer, in the folder “{workspace?.split(/[\\/]/).at(-1)}”.
      </p>
      <DropAnywhere hint="Drop to make a character" onFiles={createFrom} />
    </div>
  );
}
