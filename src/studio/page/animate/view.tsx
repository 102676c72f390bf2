// The pose editor. Every change to the pose is keyed at the playhead.
import './animate.css';
import { PersonStanding } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useState } from 'preact/hooks';
import type { Bounds } from '../../../math/bounds.js';
import type { CharacterEntry } from '../../api.js';
import { DynamicsPanel, useDynamics } from '../dynamics/panel.js';
import { JobCard, JobStatus } from '../jobs.js';
import { useClock } from '../stage/clock.js';
import { ExportVideo, USUAL_VIDEO } from '../stage/export-video.js';
import { Figure } from '../stage/figure.js';
import { BoneOverlay } from '../stage/overlays.js';
import { posingBounds } from '../stage/performance.js';
import { Sides } from '../stage/sides.js';
import { Stage, useShown, useViewport } from '../stage/stage.js';
import type { Filming } from '../stage/video.js';
import type { Model } from '../state/models.js';
import { boneRows } from '../ui/bones.js';
import { Empty, Section, Toggle } from '../ui/controls.js';
import { List } from '../ui/list.js';
import { ClipPanel, useOpenClip } from './clips.js';
import { Editor } from './editor.js';
import { Gizmo } from './gizmo.js';
import { PoseHandles } from './handles.js';
import { JointPanel, PosePanel } from './joint.js';
import { poseAt } from './sheet.js';
import { Timeline } from './timeline.js';

function Workbench({ entry, model }: { entry: CharacterEntry; model: Model }): JSX.Element {
  const { character } = model;
  const [viewport, clock, [open, setOpen]] = [useViewport(), useClock(), useOpenClip(model)];
  const editor = useMemo(() => new Editor(character, open.history, clock), [model, open]);
  const rows = useMemo(() => boneRows(character), [model]);
  const [chosen, choose] = useState<number>();
  const [hasBones, setHasBones] = useState(true);
  const bone = rows.find(({ value }) => value === chosen)?.value;
  const figure = useShown(viewport, () => new Figure(model), [model]);
  const bones = useShown(viewport, () => new BoneOverlay(figure, 'body'), [figure]);
  const gizmo = useShown(viewport, () => new Gizmo(viewport, figure, editor), [figure, editor]);
  const player = useDynamics(viewport, figure, entry);
  const { clip } = editor;
  const playback = useMemo(
    () => ({ duration: clip.duration, loop: clip.loop, poseAt: (time: number) => poseAt(clip, time) }),
    [clip],
  );
  const isPlaying = clock.isPlaying.value;
  const bounds = (): Bounds => posingBounds(character, editor.pose);

  const show = (time: number): void => {
    figure.setPose(poseAt(clip, time));
    bones.follow(bone);
    viewport.invalidate();
  };
  useLayoutEffect(() => {
    clock.duration.value = clip.duration;
    if (clock.time.value > clip.duration) clock.seek(clip.duration);
    bones.object.visible = hasBones;
    return clock.time.subscribe(show);
  }, [figure, clip, bone, hasBones]);
  useLayoutEffect(() => {
    const prepare = (): void => {
      player.present(true);
      player.show(playback, clock.time.peek(), viewport.camera);
    };
    viewport.panes.value = [{ prepare }];
  }, [player, playback]);
  useEffect(() => gizmo.hold(isPlaying ? undefined : bone), [gizmo, bone, isPlaying]);
  useLayoutEffect(() => viewport.frame(bounds()), [model.detail.height]);

  const plan = (): Filming => {
    clock.seek(clock.time.value);
    return {
      ...USUAL_VIDEO,
      seconds: clip.duration,
      show: async (time) => {
        await player.show(playback, time, viewport.camera);
        player.present(true);
        gizmo.hold(undefined);
        show(time);
        return viewport.camera;
      },
    };
  };
  const restore = (): void => {
    show(clock.time.value);
    gizmo.hold(bone);
  };
  return (
    <>
      <aside class="panel narrow">
        <Section title="Joints">
          <List label="Joints" rows={rows} value={bone} onChange={choose} />
          <Toggle label="Show the skeleton" value={hasBones} onChange={setHasBones} />
        </Section>
      </aside>
      <div class="column">
        <Stage viewport={viewport}>
          {!isPlaying && (
            <PoseHandles viewport={viewport} editor={editor} chosen={bone} hasJoints={hasBones} onChoose={choose} />
          )}
          <Sides viewport={viewport} bounds={bounds} />
          <JobCard entry={entry} />
        </Stage>
        <Timeline editor={editor} />
      </div>
      <aside class="panel">
        <JointPanel editor={editor} bone={bone} />
        <PosePanel editor={editor} />
        <ClipPanel entry={entry} model={model} open={open} onOpen={setOpen}>
          <ExportVideo viewport={viewport} name={clip.name} plan={plan} onEnd={restore} />
        </ClipPanel>
        <DynamicsPanel entry={entry} player={player} />
      </aside>
    </>
  );
}

/** It waits for the whole rig, whose bones a first look may lack. */
export function AnimateView({ entry, model }: { entry: CharacterEntry; model: Model }): JSX.Element {
  const [whole, setWhole] = useState<Model>();
  if (model.detail.isCurrent && model !== whole) setWhole(model);
  if (whole) return <Workbench entry={entry} model={whole} />;
  return (
    <Empty icon={PersonStanding} title="The rig is not finished yet">
      <JobStatus entry={entry} />
    </Empty>
  );
}
