// The review page's script: loads the character, and joins the controls to the stage.

import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { decodeBase64 } from '../../formats/text.js';
import { clamp } from '../../math/scalar.js';
import { messageOf } from '../../model/errors.js';
import { DATA_NAME, type ViewerClip, type ViewerData } from '../viewer-data.js';
import { showReadouts } from './curves.js';
import { Stage } from './stage.js';

/** Seconds that a clip which does not loop is held at its end before it plays again. */
const HOLD = 0.5;
/** Seconds. A longer gap between frames is a hidden tab, not time to catch up on. */
const LONGEST_TICK = 0.25;

function find<Found extends HTMLElement>(selector: string): Found {
  const found = document.querySelector<Found>(selector);
  if (!found) throw new Error(`the page has no ${selector}`);
  return found;
}

class Player {
  playing = !matchMedia('(prefers-reduced-motion: reduce)').matches;
  rate = 1;
  private clip: ViewerClip;
  private time = 0;
  private laps = 0;
  private moveReadouts: (share: number) => void = () => {};

  constructor(
    private readonly stage: Stage,
    private readonly clips: readonly ViewerClip[],
  ) {
    [this.clip] = clips;
  }

  /** With a time, stops there. */
  choose(index: number, time?: number): void {
    this.clip = this.clips[index];
    this.stage.choose(this.clip);
    this.moveReadouts = showReadouts(find('#readouts'), this.clip.readouts);
    document.querySelectorAll('#clips button').forEach((chip, at) => {
      chip.setAttribute('aria-pressed', String(at === index));
    });
    find<HTMLInputElement>('#scrub').max = String(this.clip.steps);
    [this.time, this.laps] = [time ?? 0, 0];
    if (time !== undefined) this.playing = false;
    this.draw();
  }

  get frame(): number {
    const { duration, steps } = this.clip;
    return duration && Math.min(steps, Math.round((steps * this.time) / duration));
  }

  stopAt(frame: number): void {
    const { duration, steps, loop } = this.clip;
    const wrapped = loop && (frame < 0 || frame > steps) ? (frame + steps) % steps : clamp(frame, 0, steps);
    [this.time, this.playing] = [(duration * wrapped) / steps, false];
    this.draw();
  }

  toggle(): void {
    this.playing = !this.playing;
    this.draw();
  }

  advance(seconds: number): void {
    const { duration, loop } = this.clip;
    const period = loop ? duration : duration + HOLD;
    if (!this.playing || period === 0) return;
    const time = this.time + this.rate * seconds;
    if (loop) this.laps += Math.floor(time / period);
    this.time = time % period;
    this.draw();
  }

  draw(): void {
    const { clip, frame } = this;
    const time = Math.min(this.time, clip.duration);
    this.stage.draw(clip, time, this.laps);
    this.moveReadouts(clip.duration && time / clip.duration);
    find<HTMLInputElement>('#scrub').value = String(frame);
    find('#clock').textContent = `${time.toFixed(2)} s · frame ${frame} of ${clip.steps}`;
    const [play, label] = [find('#play'), this.playing ? 'Pause' : 'Play'];
    if (play.textContent !== label) play.textContent = label;
  }
}

function connect(player: Player, stage: Stage): void {
  const onInput = (selector: string, act: (input: HTMLInputElement) => void): void =>
    find(selector).addEventListener('input', () => {
      act(find(selector));
      player.draw();
    });
  onInput('#scrub', ({ value }) => player.stopAt(Number(value)));
  onInput('#rate', ({ value }) => Object.assign(player, { rate: Number(value) }));
  onInput('#bones', ({ checked }) => Object.assign(stage.bones, { visible: checked }));
  onInput('#behind', ({ checked }) => Object.assign(stage, { behind: checked }));

  const step = (frames: number) => (): void => player.stopAt(player.frame + frames);
  const keys: Record<string, () => void> = { ' ': () => player.toggle(), ArrowLeft: step(-1), ArrowRight: step(1) };
  find('#play').addEventListener('click', keys[' ']);
  find('#back').addEventListener('click', keys.ArrowLeft);
  find('#forward').addEventListener('click', keys.ArrowRight);
  addEventListener('keydown', (event) => {
    const isOwn = event.key === ' ' && event.target instanceof Element && event.target.matches(':focus-visible');
    if (!Object.hasOwn(keys, event.key) || isOwn || event.altKey || event.metaKey) return;
    event.preventDefault();
    keys[event.key]();
  });

  for (const button of Array.from(document.querySelectorAll<HTMLElement>('[data-clip]'))) {
    button.addEventListener('click', (event) => {
      const { clip, time } = button.dataset;
      player.choose(Number(clip), time ? Number(time) : undefined);
      // After a click of the mouse, the space bar is the player's again.
      if (event.detail) button.blur();
      find('#viewer').scrollIntoView({ behavior: 'smooth', block: 'nearest' });
    });
  }
  addEventListener('resize', () => player.draw());
}

/** Plays only while the stage is on the screen. */
function run(player: Player): void {
  let [visible, before] = [true, performance.now()];
  new IntersectionObserver((entries) => {
    visible = entries[entries.length - 1].isIntersecting;
  }).observe(find('#stage'));
  const tick = (): void => {
    const now = performance.now();
    if (visible) player.advance(Math.min(LONGEST_TICK, (now - before) / 1000));
    before = now;
    requestAnimationFrame(tick);
  };
  requestAnimationFrame(tick);
}

async function start(): Promise<void> {
  const data: ViewerData | undefined = Reflect.get(window, DATA_NAME);
  if (!data) throw new Error('character.js is missing; keep the review folder whole');
  const gltf = await new GLTFLoader().parseAsync(decodeBase64(data.glb).buffer, '');
  const stage = new Stage(find('#stage canvas'), find('#labels'), gltf, data);
  const player = new Player(stage, data.clips);
  connect(player, stage);
  player.choose(0);
  run(player);
}

start().then(
  () => find('#status').replaceChildren(),
  (error) => find('#status').replaceChildren(`The four views cannot be shown: ${messageOf(error)}`),
);
