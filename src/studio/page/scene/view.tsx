// The scene composer: the workspace's scenes, and the one that is open.
import './scene.css';
import { Clapperboard, FilePlus2, Sparkles, TriangleAlert, Upload } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { messageOf } from '../../../model/errors.js';
import { useClock } from '../stage/clock.js';
import { useViewport } from '../stage/stage.js';
import { attempt, sentence } from '../state/notices.js';
import { addressOf, go, route } from '../state/route.js';
import { studio } from '../state/server.js';
import { Button, Empty, Section } from '../ui/controls.js';
import { ConfirmDelete } from '../ui/dialog.js';
import { chooseFiles, DropAnywhere } from '../ui/files.js';
import { List } from '../ui/list.js';
import { useProduction } from './cast.js';
import type { SceneEditor } from './editor.js';
import { Inspector } from './inspector.js';
import { CharacterPicker } from './pickers.js';
import { Settings } from './settings.js';
import { Shooting } from './shooting.js';
import { SceneStage } from './stage.js';
import { deleteScene, importScenes, newScene, openExample, openScene } from './store.js';
import { Timeline } from './timeline.js';

const chooseScene = (): void => chooseFiles(importScenes, '.json');

function ExampleButton({ isPrimary }: { isPrimary?: boolean }): JSX.Element {
  const [isBusy, setIsBusy] = useState(false);
  const open = async (): Promise<void> => {
    setIsBusy(true);
    await attempt(openExample);
    setIsBusy(false);
  };
  return (
    <Button
      kind={isPrimary ? 'primary' : undefined}
      icon={Sparkles}
      label="Open the example"
      disabled={isBusy}
      onClick={open}
    />
  );
}

/** By name, for by date the open one would jump to the top as it is saved. */
function SceneList(): JSX.Element {
  const scenes =
    studio.value?.scenes.toSorted(
      (one, other) => one.name.localeCompare(other.name) || one.id.localeCompare(other.id),
    ) ?? [];
  const rows = scenes.map(({ id, name, problem }) => ({
    value: id,
    label: name,
    aside: problem && <span class="badge">!</span>,
  }));
  const tools = (
    <span class="row tight">
      <Button kind="icon" icon={FilePlus2} label="New scene" onClick={() => attempt(newScene)} />
      <Button kind="icon" icon={Upload} label="Import a scene" tip="Import a .scene.json" onClick={chooseScene} />
    </span>
  );
  return (
    <Section title="Scenes" aside={tools}>
      <List label="Scenes" rows={rows} value={route.value.id} onChange={(id) => go('scene', id)} />
      <ExampleButton />
    </Section>
  );
}

function Composer({ editor }: { editor: SceneEditor }): JSX.Element {
  const [viewport, clock] = [useViewport(), useClock()];
  const production = useProduction(editor.scene);
  const shooting = useMemo(() => new Shooting(viewport, clock), []);
  const [isCasting, setIsCasting] = useState(false);
  useLayoutEffect(() => {
    clock.duration.value = production.duration;
    if (clock.time.peek() > production.duration) clock.seek(production.duration);
  }, [production.duration]);
  useLayoutEffect(() => clock.seek(0), [editor]);
  const parts = { editor, production, shooting };
  const onAddTrack = (): void => setIsCasting(true);
  return (
    <div class="column">
      <div class="composer">
        <aside class="panel narrow">
          <SceneList />
          <Settings {...parts} />
        </aside>
        <SceneStage key={editor.id} {...parts} onAddTrack={onAddTrack} />
        <Inspector editor={editor} roles={production.roles} shooting={shooting} />
      </div>
      <Timeline {...parts} onAddTrack={onAddTrack} />
      {isCasting && <CharacterPicker editor={editor} onClose={() => setIsCasting(false)} />}
    </div>
  );
}

function Unopened({ id, error }: { id: string; error: string }): JSX.Element {
  const [isDeleting, setIsDeleting] = useState(false);
  const entry = studio.value?.scenes.find((scene) => scene.id === id);
  return (
    <>
      <aside class="panel narrow">
        <SceneList />
      </aside>
      <Empty icon={TriangleAlert} title="This scene cannot be opened">
        <p class="bad">{sentence(error)}</p>
        {entry && <Button label="Delete the scene" onClick={() => setIsDeleting(true)} />}
      </Empty>
      {entry && isDeleting && (
        <ConfirmDelete
          name={entry.name}
          onClose={() => setIsDeleting(false)}
          onDelete={() => attempt(() => deleteScene(id))}
        />
      )}
    </>
  );
}

function Welcome(): JSX.Element {
  return (
    <Empty icon={Clapperboard} title="Make a scene">
      <p>Put characters on a stage, give each some clips, move a camera round them, and export the video.</p>
      <div class="row">
        <ExampleButton isPrimary />
        <Button icon={FilePlus2} label="New scene" onClick={() => attempt(newScene)} />
        <Button icon={Upload} label="Import a scene" onClick={chooseScene} />
      </div>
    </Empty>
  );
}

/** The last scene that was open stays until the next has come, and with it the viewport and the keyboard's place. */
export function SceneView(): JSX.Element {
  const { id } = route.value;
  const latest = studio.value?.scenes[0]?.id;
  const [open, setOpen] = useState<{ editor?: SceneEditor; error?: string }>({});
  useEffect(() => {
    if (!id && latest) location.replace(addressOf('scene', latest));
  }, [id, latest]);
  useEffect(() => {
    let isWanted = true;
    if (!id) setOpen({});
    else
      openScene(id).then(
        (editor) => isWanted && setOpen({ editor }),
        (error) => isWanted && setOpen({ error: messageOf(error) }),
      );
    return () => {
      isWanted = false;
    };
  }, [id]);
  return (
    <>
      {!id && !latest && <Welcome />}
      {id && open.editor && <Composer editor={open.editor} />}
      {id && open.error && <Unopened id={id} error={open.error} />}
      <DropAnywhere hint="Drop a .scene.json to import it" onFiles={importScenes} />
    </>
  );
}
