// A character that copies the person at the camera.
import './puppet.css';
import { Box, PersonStanding } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { messageOf } from '../../../model/errors.js';
import { withArticle } from '../../../model/words.js';
import type { CharacterEntry } from '../../api.js';
import { JobStatus } from '../jobs.js';
import { Stage, useViewport } from '../stage/stage.js';
import { type Model, useModel } from '../state/models.js';
import { attempt, sentence } from '../state/notices.js';
import { go } from '../state/route.js';
import { request, studio } from '../state/server.js';
import { Button, Empty } from '../ui/controls.js';
import { useKeys } from '../ui/keys.js';
import { Actor } from './actor.js';
import { cycle, flip, LAYOUTS, looks, resetView, tiltView, turnView } from './looks.js';
import { CameraOff, CameraPicture, Debug, Help, type KeyHelp, Status } from './overlays.js';
import { CameraSection, DETAILS, RecordSection, ViewSection, VmcSection } from './panel.js';
import { Session } from './session.js';

const KEY_HELP: KeyHelp = [
  ['K', 'Next layout'],
  ['M N', 'Next or last character'],
  ['F', 'Detail'],
  ['L', 'Names of the keypoints'],
  ['Y P', 'Turn or tilt the view'],
  ['R', 'Reset the view and tracking'],
  ['C', 'Next camera'],
  ['X', 'Mirror'],
  ['Space', 'Record, or stop'],
  ['D', 'Debug'],
  ['H', 'These keys'],
  ['Q', 'Stop the camera'],
];

function humanoids(): CharacterEntry[] {
  return studio.value?.characters.filter(({ plan, problem }) => plan === 'humanoid' && !problem) ?? [];
}

/** The item some steps round a list from the one with an id. */
function after<Item extends { id: string }>(
  items: readonly Item[],
  id: string | undefined,
  steps: number,
): Item | undefined {
  return items.at((items.findIndex((item) => item.id === id) + steps) % items.length);
}

/** Measures a model for the solver, which takes a moment. */
function useWorn(session: Session, model?: Model): { hasFace?: boolean; error?: string } {
  const [worn, setWorn] = useState<{ hasFace?: boolean; error?: string }>({});
  useEffect(() => {
    let isWanted = true;
    setWorn({});
    if (model)
      session.wear(model.character).then(
        (hasFace) => isWanted && setWorn({ hasFace }),
        (error) => isWanted && setWorn({ error: messageOf(error) }),
      );
    return () => {
      isWanted = false;
    };
  }, [model]);
  return worn;
}

function Live({ entry }: { entry: CharacterEntry }): JSX.Element {
  const viewport = useViewport();
  const session = useMemo(() => new Session(studio.value?.puppet), []);
  useLayoutEffect(() => () => session.dispose(), []);
  const loaded = useModel(entry);
  const model = loaded.model?.detail.id === entry.id ? loaded.model : undefined;
  const worn = useWorn(session, model);
  const error = entry.problem ?? loaded.error ?? worn.error;
  const isReady = session.state.value === 'live' && worn.hasFace !== undefined;
  const reset = (): void => {
    resetView();
    attempt(() => session.reset());
  };
  const swap = (steps: number) => (): void => go('puppet', after(humanoids(), entry.id, steps)?.id ?? entry.id);
  useKeys({
    k: () => cycle(looks.layout, LAYOUTS),
    m: swap(1),
    n: swap(-1),
    f: () => cycle(session.detail, DETAILS),
    l: () => flip(looks.hasNames),
    y: turnView,
    p: tiltView,
    r: reset,
    c: () => {
      session.cameraId.value = after(session.cameras.value, session.cameraId.value, 1)?.id;
      session.start();
    },
    x: () => flip(session.isMirrored),
    space: () => (isReady ? session.recorder.toggle() : session.recorder.stop()),
    d: () => flip(looks.hasDebug),
    h: () => flip(looks.hasHelp),
    q: () => session.stop(),
  });
  return (
    <>
      <div class="puppet" data-layout={looks.layout.value}>
        <CameraPicture session={session} />
        <Stage viewport={viewport} />
        {model && <Actor viewport={viewport} model={model} session={session} />}
        {(error || !model) && (
          <Empty icon={PersonStanding} title={entry.name}>
            {error ? (
              <p class="bad">{sentence(error)}</p>
            ) : entry.revision > 0 ? (
              <p>Opening…</p>
            ) : (
              <JobStatus entry={entry} />
            )}
          </Empty>
        )}
        <Status session={session} />
        <Debug session={session} />
        <Help keys={KEY_HELP} />
        <CameraOff session={session} />
      </div>
      <aside class="panel">
        <CameraSection session={session} hasFace={worn.hasFace !== false} />
        <ViewSection onReset={reset} />
        <RecordSection recorder={session.recorder} entry={entry} isReady={isReady} />
        <VmcSection session={session} />
      </aside>
    </>
  );
}

async function openBlock(): Promise<void> {
  const block = studio.value?.characters.find(({ kind }) => kind === 'block');
  go('puppet', (block ?? (await request<{ id: string }>('POST', '/characters', { builtIn: 'block' }))).id);
}

/** It stays open, with its camera, while one humanoid takes another's place. */
export function PuppetView({ entry }: { entry?: CharacterEntry }): JSX.Element {
  const plan = entry?.plan ?? 'humanoid';
  if (entry && plan === 'humanoid') return <Live entry={entry} />;
  const [other] = humanoids();
  return (
    <Empty icon={PersonStanding} title="A puppet needs a humanoid">
      <p>{entry ? `${entry.name} is ${withArticle(plan)}.` : 'It copies you through your camera.'}</p>
      {other ? (
        <Button kind="primary" label={`Use ${other.name}`} onClick={() => go('puppet', other.id)} />
      ) : (
        <Button kind="primary" icon={Box} label="Use the block character" onClick={() => attempt(openBlock)} />
      )}
    </Empty>
  );
}
