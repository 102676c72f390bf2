// Giving a character its learned dynamics, and switching them on and off.
import { signal } from '@preact/signals';
import { Trash2, Upload } from 'lucide-preact';
import type { JSX } from 'preact';
import { type CharacterEntry, DYNAMICS_FILE } from '../../api.js';
import type { Figure } from '../stage/figure.js';
import { useShown } from '../stage/stage.js';
import type { Viewport } from '../stage/viewport.js';
import { attempt, sentence } from '../state/notices.js';
import { request, upload } from '../state/server.js';
import { Button, Section, Toggle } from '../ui/controls.js';
import { chooseFiles } from '../ui/files.js';
import { openOwnMesh, openTemplate } from './looks.js';
import { DynamicsPlayer, type PlayerState } from './player.js';

const EXTENSION = '.dynamics';

/** These switches serve every view. */
const [isOn, hasTexture] = [signal(true), signal(true)];

export function useDynamics(viewport: Viewport, figure: Figure, { id, dynamics }: CharacterEntry): DynamicsPlayer {
  const address = dynamics && isOn.value ? `/files/characters/${id}/${DYNAMICS_FILE}?${dynamics.sha256}` : undefined;
  const look = hasTexture.value ? openTemplate : openOwnMesh;
  return useShown(viewport, () => new DynamicsPlayer(figure, address, look, viewport.invalidate), [
    figure,
    address,
    look,
  ]);
}

function give({ id }: Pick<CharacterEntry, 'id'>, files: File[]): unknown {
  return attempt(async () => {
    await upload(`/characters/${id}/dynamics`, files);
    isOn.value = true;
  });
}

/** Takes the trained models among some dropped files, and hands on any others. */
export function takingDynamics(
  entry: Pick<CharacterEntry, 'id'>,
  onOthers: (files: File[]) => void,
): (files: File[]) => void {
  return (files) => {
    const models = files.filter(({ name }) => name.toLowerCase().endsWith(EXTENSION));
    if (models.length) give(entry, models);
    if (models.length < files.length) onOthers(files.filter((file) => !models.includes(file)));
  };
}

function statusOf(name: string, state: PlayerState): string {
  if (state.kind === 'opening') return `Opening ${name}…`;
  return state.kind === 'playing' ? `Playing ${name}${state.hasGpu ? ', with WebGPU' : ' on the CPU'}` : name;
}

export function DynamicsPanel({ entry, player }: { entry: CharacterEntry; player: DynamicsPlayer }): JSX.Element {
  const [{ id, dynamics }, state] = [entry, player.state.value];
  const choose = (): void => chooseFiles((files) => give(entry, files), EXTENSION);
  if (!dynamics) {
    const tip = 'A .dynamics file from “rigwright dynamics train”. You can drop it on the character.';
    return (
      <Section title="Dynamics">
        <Button icon={Upload} label="Add a trained model" tip={tip} onClick={choose} />
      </Section>
    );
  }
  const remove = (): unknown => attempt(() => request('DELETE', `/characters/${id}/dynamics`));
  const tools = (
    <span class="row tight">
      <Button kind="icon" icon={Upload} label="Replace the trained model" onClick={choose} />
      <Button kind="icon" icon={Trash2} label="Remove the trained model" onClick={remove} />
    </span>
  );
  return (
    <Section title="Dynamics" aside={tools}>
      <Toggle label="Learned dynamics" value={isOn.value} onChange={(value) => (isOn.value = value)} />
      <Toggle
        label="Learned texture"
        value={hasTexture.value}
        disabled={!isOn.value}
        onChange={(value) => (hasTexture.value = value)}
      />
      {state.kind === 'failed' ? (
        <p class="hint bad" role="alert">
          {sentence(`${dynamics.name}: ${state.error}`)}
        </p>
      ) : (
        <p class="hint">{statusOf(dynamics.name, state)}</p>
      )}
    </Section>
  );
}
