// The frame round every view.
import './app.css';
import {
  Bone,
  Clapperboard,
  Eye,
  Gamepad2,
  LayoutGrid,
  type LucideIcon,
  PersonStanding,
  TriangleAlert,
  Webcam,
  X,
} from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useErrorBoundary } from 'preact/hooks';
import { messageOf } from '../../model/errors.js';
import type { CharacterEntry } from '../api.js';
import { AnimateView } from './animate/view.js';
import { CorrectView } from './correct/view.js';
import { DownloadButton } from './downloads.js';
import { JobStatus, JobsButton } from './jobs.js';
import { LibraryView } from './library/view.js';
import { PlayView } from './play/view.js';
import { PuppetView } from './puppet/view.js';
import { SceneView } from './scene/view.js';
import { type Model, useModel } from './state/models.js';
import { dismiss, notices } from './state/notices.js';
import { addressOf, go, route, VIEWS, type ViewName } from './state/route.js';
import { entryOf, isConnected, studio } from './state/server.js';
import { Button, Empty, Select } from './ui/controls.js';
import { ViewerView } from './view/view.js';

const TABS: Record<ViewName, [string, LucideIcon]> = {
  library: ['Library', LayoutGrid],
  view: ['View', Eye],
  correct: ['Correct', Bone],
  animate: ['Animate', PersonStanding],
  puppet: ['Puppet', Webcam],
  scene: ['Scene', Clapperboard],
  play: ['Playground', Gamepad2],
};

const CHARACTER_VIEWS = {
  view: ViewerView,
  correct: CorrectView,
  animate: AnimateView,
  play: PlayView,
} satisfies Record<string, (props: { entry: CharacterEntry; model: Model }) => JSX.Element>;
type CharacterView = keyof typeof CHARACTER_VIEWS;

const isOfCharacter = (view: ViewName): view is CharacterView => view in CHARACTER_VIEWS;
const hasCharacter = (view: ViewName): boolean => isOfCharacter(view) || view === 'puppet';

/** The tabs go on with this one after a visit to the library or a scene. */
let lastOpened: string | undefined;

function Header({ entry }: { entry?: CharacterEntry }): JSX.Element {
  const { view } = route.value;
  const characters = studio.value?.characters.filter(({ problem }) => !problem) ?? [];
  lastOpened = entry?.id ?? lastOpened;
  const next = entryOf(lastOpened) ?? characters.at(0);
  return (
    <header class="top">
      <a class="brand" href={addressOf('library')}>
        <img src="/icon.svg" alt="" width={24} height={24} />
        Rigwright
      </a>
      <nav aria-label="Views">
        {VIEWS.map((each) => {
          const [label, Icon] = TABS[each];
          return (
            <a
              key={each}
              href={addressOf(each, hasCharacter(each) ? next?.id : undefined)}
              aria-current={each === view ? 'page' : undefined}
            >
              <Icon size={15} aria-hidden />
              {label}
            </a>
          );
        })}
      </nav>
      <span class="grow" />
      <JobsButton />
      {entry && (
        <Select
          isBare
          label="Character"
          value={entry.id}
          choices={characters.map(({ id, name }) => [id, name])}
          onChange={(id) => go(view, id)}
        />
      )}
      {entry && <DownloadButton entry={entry} />}
    </header>
  );
}

function OfCharacter({ entry, view }: { entry: CharacterEntry; view: CharacterView }): JSX.Element {
  const { model, error = entry.problem } = useModel(entry);
  const View = CHARACTER_VIEWS[view];
  if (model) return <View entry={entry} model={model} />;
  return (
    <Empty icon={error ? TriangleAlert : PersonStanding} title={entry.name}>
      {error ? <p class="bad">{error}</p> : entry.revision > 0 ? <p>Opening…</p> : <JobStatus entry={entry} />}
    </Empty>
  );
}

function Current({ entry }: { entry?: CharacterEntry }): JSX.Element | null {
  const { view, id } = route.value;
  if (!studio.value) return null;
  if (view === 'library') return <LibraryView />;
  if (view === 'puppet') return <PuppetView entry={entry} />;
  if (!isOfCharacter(view)) return <SceneView />;
  if (entry) return <OfCharacter key={entry.id} entry={entry} view={view} />;
  return (
    <Empty icon={PersonStanding} title={id ? 'That character is not in the library' : 'No character yet'}>
      <Button label="Go to the library" kind="primary" onClick={() => go('library')} />
    </Empty>
  );
}

/** Keeps the frame when a view fails, as one does in a browser with no WebGL. */
function Guarded({ children }: { children: ComponentChildren }): JSX.Element {
  const [error, retry] = useErrorBoundary(reportError);
  if (!error) return <>{children}</>;
  return (
    <Empty icon={TriangleAlert} title="This view could not be shown">
      <p class="bad">{messageOf(error)}</p>
      <p>Your work is stored. 3D views need a browser with WebGL 2.</p>
      <Button label="Try again" onClick={retry} />
    </Empty>
  );
}

function Notices(): JSX.Element {
  return (
    <div class="notices" aria-live="polite">
      {!isConnected.value && (
        <p class="error" role="alert">
          The server does not answer. Start it again with “rigwright studio”, and this page will go on.
        </p>
      )}
      {notices.value.map((notice) => (
        <p key={notice.text} class={notice.kind} role={notice.kind === 'error' ? 'alert' : 'status'}>
          <span class="grow">{notice.text}</span>
          <Button kind="icon" icon={X} label="Dismiss" onClick={() => dismiss(notice)} />
        </p>
      ))}
    </div>
  );
}

export function App(): JSX.Element {
  const { view, id } = route.value;
  const entry = hasCharacter(view) ? entryOf(id) : undefined;
  useEffect(() => {
    document.title = `${entry?.name ?? TABS[view][0]} · Rigwright Studio`;
  });
  return (
    <>
      <Header entry={entry} />
      <main>
        <Guarded key={isOfCharacter(view) ? id : view}>
          <Current entry={entry} />
        </Guarded>
      </main>
      <Notices />
    </>
  );
}
