// Correcting a rig: the body at rest to work on, beside the same body in motion.
import { Hammer } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import { overBase, samplePose } from '../../../model/clip.js';
import type { CharacterEntry, Edits } from '../../api.js';
import { JobCard } from '../jobs.js';
import { useClock } from '../stage/clock.js';
import { Figure, morphsAt } from '../stage/figure.js';
import { BoneOverlay } from '../stage/overlays.js';
import { boundsAt, slideFloor } from '../stage/performance.js';
import { Sides } from '../stage/sides.js';
import { Stage, useShown, useViewport } from '../stage/stage.js';
import { SIDES } from '../stage/viewport.js';
import type { Model } from '../state/models.js';
import { attempt } from '../state/notices.js';
import { isActive, jobOf, request } from '../state/server.js';
import { Button, Segmented, Select, Toggle } from '../ui/controls.js';
import { UndoRedo } from '../ui/editing.js';
import { PlayButton, Scrubber } from '../ui/transport.js';
import { BodyPanel } from './body.js';
import { type Bench, changesOf, draftOf, rebuiltFrom } from './draft.js';
import { MarkerHandles, MarkerPanel } from './markers.js';
import { PaintPanel } from './paint.js';

const TOOLS = [
  ['joints', 'Joints'],
  ['body', 'Body'],
  ['weights', 'Weights'],
] as const;

export function CorrectView({ entry, model }: { entry: CharacterEntry; model: Model }): JSX.Element {
  const { character, detail } = model;
  const [viewport, clock] = [useViewport(), useClock()];
  const [tool, setTool] = useState<(typeof TOOLS)[number][0]>(detail.joints ? 'joints' : 'body');
  const [isMirrored, setIsMirrored] = useState(true);
  const [marker, setMarker] = useState<string>();
  const [chosen, choose] = useState('walk');
  const clip = character.clips.find(({ name }) => name === chosen) ?? character.clips.at(0);
  const still = useShown(viewport, () => new Figure(model), [model]);
  const moving = useShown(viewport, () => new Figure(model), [model]);
  const bones = useShown(viewport, () => new BoneOverlay(still, 'body'), [still]);
  const draft = draftOf(detail);
  const changes = changesOf(detail, draft.value);
  const rebuild = (edits: Edits): Promise<unknown> => {
    rebuiltFrom.value = { ...rebuiltFrom.value, [entry.id]: detail.modelRevision };
    return request('PATCH', `/characters/${entry.id}`, { ...changes, ...edits });
  };
  const job = jobOf(entry.id);
  const isWaiting = rebuiltFrom.value[entry.id] === detail.modelRevision && job?.kind === 'build' && isActive(job);
  const bench: Bench = { model, viewport, draft, isMirrored, isWaiting, rebuild };

  useLayoutEffect(() => {
    const played = clip && overBase(clip, character.clips);
    const show = (isStill: boolean): void => {
      const time = clock.time.peek();
      [still.object.visible, moving.object.visible, bones.object.visible] = [
        isStill,
        !isStill,
        isStill && tool !== 'weights',
      ];
      slideFloor(viewport.set, isStill ? undefined : clip, time + clock.laps * clock.duration.peek());
      if (played && !isStill) moving.setPose(samplePose(character.rig.skeleton, played, time), morphsAt(played, time));
    };
    clock.duration.value = clip?.duration ?? 0;
    viewport.panes.value = [
      { label: 'As modelled', prepare: () => show(true) },
      { label: 'The result', prepare: () => show(false) },
    ];
  }, [still, clip, tool]);
  useLayoutEffect(
    () => viewport.frame(boundsAt(character), detail.joints ? SIDES.front : SIDES.usual),
    [detail.height],
  );
  useEffect(() => {
    clock.toggle();
    return clock.time.subscribe(viewport.invalidate);
  }, []);

  return (
    <>
      <div class="column">
        <Stage viewport={viewport}>
          {tool === 'joints' && !isWaiting && <MarkerHandles bench={bench} chosen={marker} onChoose={setMarker} />}
          <Sides viewport={viewport} bounds={() => boundsAt(character)} />
          <JobCard entry={entry} />
        </Stage>
        <div class="bar">
          <PlayButton clock={clock} />
          <Scrubber clock={clock} />
          {clip && (
            <Select
              isBare
              label="Clip"
              value={clip.name}
              choices={character.clips.map(({ name }) => [name, name])}
              onChange={choose}
            />
          )}
        </div>
      </div>
      <aside class="panel" inert={isWaiting}>
        <div class="section">
          <Segmented label="What to correct" value={tool} choices={TOOLS} onChange={setTool} />
        </div>
        {tool === 'joints' && <MarkerPanel bench={bench} chosen={marker} />}
        {tool === 'body' && <BodyPanel bench={bench} />}
        {tool === 'weights' && <PaintPanel bench={bench} still={still} moving={moving} />}
        {tool !== 'body' && (
          <div class="section last">
            <Toggle label="Mirror left and right" value={isMirrored} onChange={setIsMirrored} />
            <div class="row even">
              <UndoRedo history={draft} />
              <Button
                kind="primary"
                icon={Hammer}
                label="Rebuild"
                disabled={Object.keys(changes).length === 0}
                onClick={() => attempt(() => rebuild({}))}
              />
            </div>
          </div>
        )}
      </aside>
    </>
  );
}
