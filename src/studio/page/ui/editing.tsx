// What the editors share.
import { Redo2, Undo2 } from 'lucide-preact';
import type { JSX } from 'preact';
import type { Autosave } from '../state/autosave.js';
import type { History } from '../state/history.js';
import { Button } from './controls.js';
import { useKeys } from './keys.js';

/** The buttons, and their shortcuts. */
export function UndoRedo<Value>({ history }: { history: History<Value> }): JSX.Element {
  const { undo, redo } = history;
  useKeys({ 'mod+z': undo, 'mod+shift+z': redo, 'mod+y': redo });
  return (
    <div class="row tight">
      <Button kind="icon" icon={Undo2} label="Undo" tip="Undo (Ctrl+Z)" disabled={!history.canUndo} onClick={undo} />
      <Button
        kind="icon"
        icon={Redo2}
        label="Redo"
        tip="Redo (Ctrl+Shift+Z)"
        disabled={!history.canRedo}
        onClick={redo}
      />
    </div>
  );
}

const STATUSES = { saved: 'Saved', saving: 'Saving…', failed: 'Not saved' };

export function SaveStatus<Content>({ saver: { status, id } }: { saver: Autosave<Content> }): JSX.Element {
  return (
    <small class={status.value === 'failed' ? 'bad' : 'hint'} role="status">
      {(id.value || status.value !== 'saved') && STATUSES[status.value]}
    </small>
  );
}
