// The character as a game has it, through rigwright/runtime.
import { useSignal } from '@preact/signals';
import { Gamepad2 } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import * as vec3 from '../../../math/vec3.js';
import { messageOf } from '../../../model/errors.js';
import { type CharacterPackage, loadPackage } from '../../../runtime/index.js';
import type { CharacterEntry } from '../../api.js';
import { JobStatus } from '../jobs.js';
import { everyFrame } from '../stage/clock.js';
import { Stage, useShown, useViewport } from '../stage/stage.js';
import { Button, Empty, Section } from '../ui/controls.js';
import { Game } from './game.js';

/** What each does, its keys, and its place on a gamepad. */
function helpFor({ manifest: { legs, flight, swim } }: CharacterPackage): string[][] {
  return [
    ['Move', 'W A S D', 'left stick'],
    ['Sprint', 'Shift', 'RB'],
    ['Walk', 'Z', 'LB'],
    ...(legs > 0
      ? [
          ['Jump', 'Space', 'A'],
          ['Crouch', 'C', 'B'],
        ]
      : []),
    ...(flight ? [['Fly, land', 'F', 'Y']] : []),
    ...(flight || swim ? [['Up, down', 'Space C', 'A, B']] : []),
    ['Look', 'Drag', 'right stick'],
  ];
}

function Playground({ hero }: { hero: CharacterPackage }): JSX.Element {
  const viewport = useViewport();
  const game = useShown(viewport, () => new Game(viewport, hero), [hero]);
  const readout = useSignal('');
  const { controller } = game.character;
  useEffect(() => {
    viewport.canvas.focus({ focusVisible: false } as FocusOptions);
    return everyFrame((seconds) => {
      game.step(seconds);
      const [clip] = game.character.frame.clips.toSorted((one, other) => other.weight - one.weight);
      readout.value = `${clip?.name ?? 'still'} · ${vec3.length(controller.velocity).toFixed(1)} m/s`;
    });
  }, [game]);
  const actions = hero.manifest.clips.filter(
    ({ name, speed, source }) => source !== 'generated' || !(speed || name === 'idle'),
  );
  const act = (name: string): void => (controller.isPlaying(name) ? controller.stop(name) : controller.play(name));
  return (
    <>
      <Stage viewport={viewport}>
        <output class="over card" aria-label="Now playing" aria-live="off">
          {readout}
        </output>
      </Stage>
      <aside class="panel">
        <Section title="Keyboard or gamepad">
          {helpFor(hero).map(([does, keys, pad]) => (
            <div key={does} class="row">
              <span class="grow">{does}</span>
              <span class="row tight">
                {keys.split(' ').map((key) => (
                  <kbd key={key}>{key}</kbd>
                ))}
              </span>
              <small class="hint pad">{pad}</small>
            </div>
          ))}
        </Section>
        {actions.length > 0 && (
          <Section title="Play or stop a clip">
            <div class="pairs">
              {actions.map(({ name }) => (
                <Button key={name} label={name} onClick={() => act(name)} />
              ))}
            </div>
          </Section>
        )}
      </aside>
    </>
  );
}

export function PlayView({ entry }: { entry: CharacterEntry }): JSX.Element {
  const [{ hero, error }, setLoaded] = useState<{ hero?: CharacterPackage; error?: string }>({});
  useEffect(() => {
    if (entry.hasPackage)
      loadPackage(`/files/characters/${entry.id}/package`).then(
        (loaded) => setLoaded({ hero: loaded }),
        (failure) => setLoaded({ error: messageOf(failure) }),
      );
  }, [entry.hasPackage, entry.revision]);
  if (hero) return <Playground hero={hero} />;
  return (
    <Empty icon={Gamepad2} title={entry.hasPackage ? entry.name : 'It can be played when its build ends'}>
      {error ? <p class="bad">{error}</p> : entry.hasPackage ? <p>Opening…</p> : <JobStatus entry={entry} />}
    </Empty>
  );
}
