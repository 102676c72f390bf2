import { X } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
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

interface ConfirmProps {
  title: string;
  action: string;
  /** Whether nothing is lost by it. */
  isSafe?: boolean;
  onConfirm(): void;
  onClose(): void;
  children: ComponentChildren;
}

export function Confirm({ title, action, isSafe, onConfirm, onClose, children }: ConfirmProps): JSX.Element {
  const confirm = (): void => {
    onClose();
    onConfirm();
  };
  const actions = (
    <>
      <Button label="Cancel" onClick={onClose} />
      <Button label={action} kind={isSafe ? 'primary' : 'danger'} onClick={confirm} />
    </>
  );
  return (
    <Dialog title={title} onClose={onClose} actions={actions}>
      <p class="hint">{children}</p>
    </Dialog>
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
  return (
    <Confirm title={`Delete “${name}”?`} action="Delete" onConfirm={onDelete} onClose={onClose}>
      It is moved to the folder “trash” in your workspace.
    </Confirm>
  );
}

/** A button for what cannot be undone. It asks first, and says what is lost. */
export function FinalButton({
  label,
  loss,
  onConfirm,
}: {
  label: string;
  loss: string;
  onConfirm(): void;
}): JSX.Element {
  const [isAsking, setIsAsking] = useState(false);
  return (
    <>
      <Button label={label} onClick={() => setIsAsking(true)} />
      {isAsking && (
        <Confirm title={`${label}?`} action={label} onConfirm={onConfirm} onClose={() => setIsAsking(false)}>
          {loss}
        </Confirm>
      )}
    </>
  );
}
