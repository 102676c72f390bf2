// Looking at a character: its clips, and what lies under its skin.
import './view.css';
import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { overBase, samplePose } from '../../../model/clip.js';
import type { Pose } from '../../../model/skeleton.js';
import type { SkinningMethod } from '../../../model/skinning.js';
import { weightColors } from '../../../render/overlays.js';
import type { CharacterEntry } from '../../api.js';
import { DynamicsPanel, useDynamics } from '../dynamics/panel.js';
import { JobCard } from '../jobs.js';
import { useClock } from '../stage/clock.js';
import { ExportVideo, USUAL_VIDEO } from '../stage/export-video.js';
import { Figure, morphsAt } from '../stage/figure.js';
import { BoneOverlay, ColliderOverlay } from '../stage/overlays.js';
import { boundsAt, headBounds, slideFloor } from '../stage/performance.js';
import { SavePicture } from '../stage/save-picture.js';
import { Sides } from '../stage/sides.js';
import { Stage, useShown, useViewport } from '../stage/stage.js';
import type { Filming } from '../stage/video.js';
import { type Pane, SIDES } from '../stage/viewport.js';
import type { Model } from '../state/models.js';
import { Select } from '../ui/controls.js';
import { PlayButton, Scrubber } from '../ui/transport.js';
import { Clips } from './clips.js';
import { FaultMarks, Faults, faultColors, usePackage } from './faults.js';
import { Face, type Looks, LooksPanel, SKINNINGS, USUAL_LOOKS } from './looks.js';

const RATES = [0.1, 0.25, 0.5, 1, 2].map((rate) => [rate, `${rate}×`] as const);
/** Seconds. A loop is filmed as often as it takes to fill this. */
const SHORTEST_VIDEO = 3;

/** With `hasDynamics`, side by side are plain skinning and they. */
function panesOf(
  { layout, skinning }: Looks,
  hasDynamics: boolean,
  prepare: (method: SkinningMethod, isLearned: boolean) => void,
): Pane[] {
  const first = { prepare: () => prepare(skinning, hasDynamics) };
  if (layout === 'skinnings' && hasDynamics)
    return [
      { label: 'Plain skinning', prepare: () => prepare(skinning, false) },
      { label: 'Learned dynamics', ...first },
    ];
  if (layout === 'skinnings')
    return SKINNINGS.map(([method, label]) => ({ label, prepare: () => prepare(method, false) }));
  if (layout === 'one') return [first];
  return [
    first,
    { label: 'Front', from: SIDES.front },
    { label: 'Side', from: SIDES.side },
    { label: 'Top', from: SIDES.top },
  ];
}

export function ViewerView({ entry, model }: { entry: CharacterEntry; model: Model }): JSX.Element {
  const { character, detail } = model;
  const [viewport, clock, { audit, manifest }] = [useViewport(), useClock(), usePackage(entry)];
  const [looks, setLooks] = useState(USUAL_LOOKS);
  const [face, setFace] = useState<Record<string, number>>({});
  // Null is the rest pose.
  const [chosen, choose] = useState<string | null | undefined>();
  const clip = useMemo(() => {
    const found =
      chosen === null ? undefined : (character.clips.find(({ name }) => name === chosen) ?? character.clips[0]);
    return found && overBase(found, character.clips);
  }, [model, chosen]);
  const faults = audit?.faults.filter((fault) => fault.clip === clip?.name) ?? [];
  const figure = useShown(viewport, () => new Figure(model), [model]);
  const bones = useShown(viewport, () => new BoneOverlay(figure, 'all'), [figure]);
  const colliders = useShown(viewport, () => new ColliderOverlay(figure, manifest?.capsule), [figure, manifest]);
  const player = useDynamics(viewport, figure, entry);
  // Weights and faults are painted on the character's own mesh.
  const hasDynamics = player.isOn && !looks.weights && !looks.faults;
  const bounds = (): ReturnType<typeof boundsAt> => boundsAt(character, clip);

  const shapes = new Map(
    Object.entries(face).flatMap(([shape, weight]) =>
      (detail.shapes[shape] ?? []).map((morph) => [morph, weight] as const),
    ),
  );
  const { skeleton } = character.rig;
  const poseAt = (time: number): Pose => (clip ? samplePose(skeleton, clip, time) : skeleton.rest);
  const playback = useMemo(() => ({ duration: 0, loop: false, ...clip, poseAt }), [model, clip]);
  const show = (time: number, laps: number): void => {
    figure.setPose(poseAt(time), clip && morphsAt(clip, time), shapes);
    bones.follow(looks.weights ? looks.joint : undefined);
    colliders.follow();
    slideFloor(viewport.set, clip, time + laps * (clip?.duration ?? 0));
  };
  useLayoutEffect(() => {
    viewport.panes.value = panesOf(looks, hasDynamics, (method, isLearned) => {
      figure.skinning = method;
      show(clock.time.peek(), clock.laps);
      player.present(isLearned, looks.mesh);
      if (isLearned) player.show(playback, clock.time.peek(), viewport.camera);
    });
    bones.object.visible = looks.skeleton;
    colliders.object.visible = looks.colliders;
  }, [figure, colliders, clip, looks, face, player, hasDynamics]);
  useEffect(() => {
    const weights = looks.weights ? weightColors(character.rig.skin, looks.joint) : undefined;
    figure.tint(weights ?? (looks.faults ? faultColors(character, faults) : undefined));
    viewport.invalidate();
  }, [figure, looks.weights, looks.joint, looks.faults, clip, audit]);
  useLayoutEffect(() => {
    clock.duration.value = clip?.duration ?? 0;
  }, [clip]);
  useLayoutEffect(() => viewport.frame(bounds()), [detail.height, looks.layout, viewport.panes.value.length]);
  useEffect(() => {
    clock.toggle();
    return clock.time.subscribe(viewport.invalidate);
  }, []);

  const play = (name: string | null): void => {
    choose(name);
    clock.seek(0);
    clock.toggle();
  };
  const fileName = `${entry.name} ${clip?.name ?? ''}`.trim();
  const plan = (): Filming => {
    const duration = clip?.duration || SHORTEST_VIDEO;
    let moment: Parameters<typeof show> = [0, 0];
    clock.seek(clock.time.value);
    return {
      ...USUAL_VIDEO,
      seconds: duration * (clip?.loop ? Math.ceil(SHORTEST_VIDEO / duration) : 1),
      panes: panesOf(looks, hasDynamics, (method, isLearned) => {
        figure.skinning = method;
        show(...moment);
        player.present(isLearned, looks.mesh);
      }),
      show: async (time) => {
        // The playhead may stand at a clip's very end, which is not its start.
        const laps = Math.max(0, Math.ceil(time / duration) - 1);
        moment = [time - laps * duration, laps];
        if (hasDynamics) await player.show(playback, moment[0], viewport.camera);
        return viewport.camera;
      },
    };
  };
  return (
    <>
      <Clips model={model} chosen={clip?.name ?? null} faults={audit?.faults ?? []} onChoose={play} />
      <div class="column">
        <Stage viewport={viewport}>
          <Sides viewport={viewport} bounds={bounds} />
          <JobCard entry={entry} />
        </Stage>
        <div class="bar">
          <PlayButton clock={clock} />
          <Scrubber clock={clock}>
            <FaultMarks faults={faults} duration={clip?.duration ?? 0} />
          </Scrubber>
          <Select
            isBare
            label="Speed"
            value={clock.rate.value}
            choices={RATES}
            onChange={(rate) => (clock.rate.value = rate)}
          />
          <SavePicture viewport={viewport} clock={clock} name={fileName} plan={plan} />
          <ExportVideo viewport={viewport} name={fileName} plan={plan} />
        </div>
      </div>
      <aside class="panel">
        <LooksPanel character={character} looks={looks} onChange={setLooks} />
        <Faults
          entry={entry}
          audit={audit}
          faults={faults}
          warnings={detail.warnings}
          onPick={({ time }) => {
            clock.seek(time);
            setLooks({ ...looks, faults: true, weights: false });
          }}
        />
        <Face
          shapes={Object.keys(detail.shapes)}
          weights={face}
          onChange={setFace}
          onCloseUp={() => viewport.frame(headBounds(character, poseAt(clock.time.value)))}
        />
        <DynamicsPanel entry={entry} player={player} />
      </aside>
    </>
  );
}
