// The scene in its frame, with handles to place and turn its characters.
import { effect } from '@preact/signals';
import { Scan, UserPlus } from 'lucide-preact';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { DEGREE } from '../../../math/scalar.js';
import type { Vec3 } from '../../../math/vec3.js';
import * as vec3 from '../../../math/vec3.js';
import { pointFrom } from '../../../motion/scene/spot.js';
import type { TrackPlayer } from '../../../motion/scene/track.js';
import { JobStatus } from '../jobs.js';
import { Figure } from '../stage/figure.js';
import { type Handle, Handles } from '../stage/handles.js';
import { Stage, useShown } from '../stage/stage.js';
import type { Model } from '../state/models.js';
import { Button, Segmented } from '../ui/controls.js';
import { useKeys } from '../ui/keys.js';
import { colorOf, type Production, type Role } from './cast.js';
import { rounded, type SceneEditor } from './editor.js';
import { FACING_REACH, FloorPath } from './path.js';
import { roundedPoint, type Shooting } from './shooting.js';

interface Props {
  editor: SceneEditor;
  production: Production;
  shooting: Shooting;
}

interface PerformerProps extends Props {
  index: number;
  model: Model;
  player: TrackPlayer;
}

function Performer({ editor, production, shooting, index, model, player }: PerformerProps): null {
  const { viewport, clock, isThroughCamera, isFilming } = shooting;
  const figure = useShown(viewport, () => new Figure(model), [model]);
  const path = useShown(viewport, () => new FloorPath(), []);
  const isChosen = editor.choice.value.track === index;
  useLayoutEffect(() => {
    path.draw(player, production.duration, colorOf(index), isChosen);
    return effect(() => {
      const { pose, morphs, spot } = player.at(clock.time.value);
      figure.object.position.fromArray(spot.position);
      figure.object.rotation.y = spot.heading;
      figure.setPose(pose, new Map(morphs.entries()));
      path.object.visible = !isThroughCamera.value && !isFilming.value;
      viewport.invalidate();
    });
  }, [figure, player, isChosen]);
  return null;
}

/** Calls `change` for every move of one drag, with that drag as its gesture. */
function grabbing(change: (point: Vec3, gesture: object) => void): Handle['grab'] {
  return () => {
    const gesture = {};
    return (point) => change(point, gesture);
  };
}

function trackHandles(editor: SceneEditor, { track, actor }: Role, index: number): Handle[] {
  if (!actor) return [];
  const { name, position, facing } = track;
  const chosen = editor.choice.value.track === index ? 'chosen' : '';
  const onPick = (): void => {
    if (!chosen) editor.choice.value = { track: index };
  };
  const turn = (point: Vec3, gesture: object): void => {
    const [x, , z] = vec3.sub(point, position);
    editor.changeTrack(index, { facing: rounded(Math.atan2(x, z) / DEGREE, 0) }, gesture);
  };
  const place = (point: Vec3, gesture: object): void =>
    editor.changeTrack(index, { position: roundedPoint(point) }, gesture);
  const ahead = pointFrom({ position, heading: facing * DEGREE }, [0, 0, FACING_REACH * actor.bounds.max[1]]);
  return [
    { label: `Place ${name}`, point: position, look: `ring ${chosen}`, normal: vec3.Y, onPick, grab: grabbing(place) },
    { label: `Turn ${name}`, point: ahead, look: chosen, normal: vec3.Y, onPick, grab: grabbing(turn) },
  ];
}

/** Who is being built, and what is missing. */
function Troubles({ editor, production }: Props): JSX.Element {
  const { roles, problem } = production;
  const building = new Set(roles.flatMap(({ isAwaited, entry }) => (isAwaited && entry ? [entry] : [])));
  return (
    <div class="over card troubles">
      {problem && <p class="bad">{problem}</p>}
      {[...building].map((entry) => (
        <div key={entry.id} class="awaited">
          <strong>{entry.name}</strong>
          {entry.isCurrent ? <span class="hint">Opening…</span> : <JobStatus entry={entry} />}
        </div>
      ))}
      {roles.map(({ track, problem: own, actor }, index) => {
        const step = track.clips.findIndex(({ clip }) => actor && !actor.findClip(clip));
        const choose = (): void => {
          editor.choice.value = { track: index, step };
        };
        return (
          own && (
            <div key={index} class="row" role="alert">
              <p class="bad grow">
                <strong>{track.name}:</strong> {own}
              </p>
              <Button label="Show" onClick={choose} />
            </div>
          )
        );
      })}
    </div>
  );
}

const LOOKS = [
  [false, 'Free view'],
  [true, 'Scene camera'],
] as const;
const QUALITIES = [
  [true, 'Draft'],
  [false, 'Final'],
] as const;

export function SceneStage(props: Props & { onAddTrack(): void }): JSX.Element {
  const { editor, production, shooting, onAddTrack } = props;
  const { viewport, clock, isThroughCamera, isDraft, isFilming } = shooting;
  const { roles, player } = production;
  const [width, height] = editor.scene.size;
  const look = (isThrough: boolean): void => {
    isThroughCamera.value = isThrough;
  };
  const showAll = (): void => shooting.showAll(player);
  useKeys({ c: () => look(!isThroughCamera.value), f: showAll });

  // Whoever moves the view has left the scene's camera, and goes on from where that was.
  useLayoutEffect(() => {
    const leave = (): void => look(false);
    viewport.controls.addEventListener('change', leave);
    return () => viewport.controls.removeEventListener('change', leave);
  }, []);
  useLayoutEffect(
    () => effect(() => shooting.follow(player, clock.time.value)),
    [player, isThroughCamera.value, isDraft.value, isFilming.value],
  );
  // The view is fitted when the scene opens, and again whenever somebody new has come.
  const fitted = useRef(-1);
  useLayoutEffect(() => {
    const count = player?.tracks.length ?? 0;
    if (count > fitted.current) {
      const wasThrough = fitted.current < 0 ? editor.scene.camera.length > 0 : isThroughCamera.peek();
      showAll();
      look(wasThrough);
    }
    fitted.current = count;
  }, [player?.tracks.length]);

  return (
    <div class="column">
      <div class="bar">
        <Segmented label="Look through" value={isThroughCamera.value} choices={LOOKS} onChange={look} />
        <Button icon={Scan} label="Fit" tip="Shows everybody’s whole path (F)" onClick={showAll} />
        <span class="grow" />
        <Segmented
          label="Preview"
          value={isDraft.value}
          choices={QUALITIES}
          onChange={(value) => {
            isDraft.value = value;
          }}
        />
      </div>
      <div class="theatre" style={{ '--aspect': width / height }}>
        <Stage viewport={viewport}>
          {roles.map(
            ({ model, player: own }, index) =>
              model && own && <Performer key={index} {...props} index={index} model={model} player={own} />,
          )}
          {!isThroughCamera.value && (
            <Handles viewport={viewport} handles={roles.flatMap((role, index) => trackHandles(editor, role, index))} />
          )}
        </Stage>
        {roles.length === 0 && (
          <div class="over card invitation">
            <p>Nobody is on the stage yet.</p>
            <Button kind="primary" icon={UserPlus} label="Choose a character" onClick={onAddTrack} />
          </div>
        )}
        <Troubles {...props} />
      </div>
    </div>
  );
}
