// A scene's name and size, and the ways out: as a file or a video.
import { Download, Trash2 } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { ExportVideo } from '../stage/export-video.js';
import type { Filming } from '../stage/video.js';
import { attempt } from '../state/notices.js';
import { Button, Section, Select, TextField } from '../ui/controls.js';
import { ConfirmDelete } from '../ui/dialog.js';
import { SaveStatus } from '../ui/editing.js';
import type { Production } from './cast.js';
import type { SceneEditor } from './editor.js';
import type { Shooting } from './shooting.js';
import { deleteScene, downloadScene } from './store.js';

const SIZES = ['320 × 180', '640 × 360', '1280 × 720', '1920 × 1080', '1080 × 1080', '1080 × 1920'];
const RATES = [12, 24, 25, 30, 60];

/** Why a film would not show the whole scene. */
function obstacleOf({ roles, problem, duration }: Production): string | undefined {
  const unready = roles.find((role) => role.problem || role.isAwaited);
  if (unready) return `${unready.track.name}: ${unready.problem ?? 'Its character is not ready yet.'}`;
  return problem ?? (duration === 0 ? 'There is nothing to film yet. Add a character and a clip.' : undefined);
}

interface Props {
  editor: SceneEditor;
  production: Production;
  shooting: Shooting;
}

export function Settings({ editor, production, shooting }: Props): JSX.Element {
  const { scene } = editor;
  const [isDeleting, setIsDeleting] = useState(false);
  const size = scene.size.join(' × ');
  const resize = (to: string): void => {
    const [width, height] = to.split(' × ').map(Number);
    editor.change({ size: [width, height] });
  };
  const plan = (): Filming => {
    const obstacle = obstacleOf(production);
    if (obstacle) throw new Error(obstacle);
    return shooting.startFilming(scene, production.duration);
  };
  const tools = (
    <span class="row tight">
      <SaveStatus saver={editor.saver} />
      <Button
        kind="icon"
        icon={Download}
        label="Download the scene"
        tip="Download the .scene.json"
        onClick={() => downloadScene(scene)}
      />
      <Button kind="icon" icon={Trash2} label="Delete the scene" onClick={() => setIsDeleting(true)} />
    </span>
  );
  return (
    <Section title="Scene" aside={tools}>
      <TextField label="Name" value={scene.name} onChange={(name) => editor.change({ name })} />
      <Select
        label="Size"
        value={size}
        choices={[...new Set([...SIZES, size])].map((each) => [each, each])}
        onChange={resize}
      />
      <Select
        label="Frame rate"
        value={scene.fps}
        choices={[...new Set([...RATES, scene.fps])].map((fps) => [fps, `${fps} fps`])}
        onChange={(fps) => editor.change({ fps })}
      />
      <ExportVideo isPrimary viewport={shooting.viewport} name={scene.name} plan={plan} onEnd={shooting.endFilming} />
      <p class="hint centred">
        from {shooting.isThroughCamera.value ? 'the scene’s camera' : 'the present, free view'}
      </p>
      {isDeleting && (
        <ConfirmDelete
          name={scene.name}
          onClose={() => setIsDeleting(false)}
          onDelete={() => attempt(() => deleteScene(editor.id))}
        />
      )}
    </Section>
  );
}
