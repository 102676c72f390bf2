import { X } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { Button } from './controls.js';

interface Props {
  title: string;
  onClose(): void;
  actions?: ComponentChildren;
  isWide?: boolean;
  children?: ComponentChildren;
}

/** It is open for as long as it is rendered. */
export function Dialog({ title, onClose, actions, isWide, children }: Props): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    return () => element?.close();
  }, []);
  return (
    <dialog ref={dialog} class={isWide ? 'wide' : undefined} aria-label={title} onCancel={() => onClose()}>
      <h2>{title}</h2>
      <div class="content">{children}</div>
      {actions && <footer>{actions}</footer>}
      <Button kind="icon" icon={X} label="Close" onClick={onClose} />
    </dialog>
  );
}

/** Asks before something goes to the workspace's trash. */
export function ConfirmDelete({
  name,
  onDelete,
  onClose,
}: {
  name: string;
  onDelete(): void;
  onClose(): void;
}): JSX.Element {
  const confirm = (): void => {
    onClose();
    onDelete();
  };
  return (
    <Dialog
      title={`Delete “${name}”?`}
      onClose={onClose}
      actions={
        <>
          <Button label="Keep" onClick={onClose} />
          <Button label="Delete" kind="danger" onClick={confirm} />
        </>
      }
    >
      <p class="hint">It is moved to the folder “trash” in your workspace.</p>
    </Dialog>
  );
}
