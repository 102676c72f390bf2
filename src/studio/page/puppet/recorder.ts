// Records what the person does, and stores it as a clip.
import { signal } from '@preact/signals';
import type { PersonPose } from '../../../capture/live/person.js';
import { LONGEST_RECORDING, type Moment } from '../../../capture/live/record.js';
import type { KeyedClip } from '../../../formats/motion/keyed.js';
import type { Character } from '../../../model/character.js';
import { unusedName } from '../../../model/words.js';
import { attempt, notify } from '../state/notices.js';
import { request, studio } from '../state/server.js';
import { PuppetWorker } from './worker.js';

/** Seconds to step back from the keyboard. */
const COUNTDOWN = 3;

export interface Take {
  clip: KeyedClip;
  warnings: string[];
  /** Once the server has stored it. */
  id?: string;
}

export class Recorder {
  readonly state = signal<'idle' | 'counting' | 'recording' | 'saving'>('idle');
  /** Whole seconds: left of the countdown, or recorded. */
  readonly seconds = signal(0);
  readonly take = signal<Take | undefined>(undefined);
  /** The body that the clip is made on. */
  character?: Character;
  private moments: Moment[] = [];
  private startTime?: number;

  readonly toggle = (): void => {
    if (this.state.value === 'idle') this.start();
    else this.stop();
  };

  private start(): void {
    [this.moments, this.startTime] = [[], undefined];
    this.seconds.value = COUNTDOWN;
    this.state.value = 'counting';
  }

  add(time: number, person: PersonPose): void {
    if (this.state.value !== 'counting' && this.state.value !== 'recording') return;
    this.startTime ??= time + COUNTDOWN;
    const elapsed = time - this.startTime;
    this.seconds.value = Math.abs(Math.floor(elapsed));
    if (elapsed < 0) return;
    this.state.value = 'recording';
    this.moments.push({ time, person });
    if (elapsed >= LONGEST_RECORDING) this.stop();
  }

  /** Whatever ends a recording, it is kept. */
  stop(): void {
    if (this.state.value === 'counting') this.state.value = 'idle';
    if (this.state.value !== 'recording') return;
    this.state.value = 'saving';
    attempt(() => this.save()).then(() => {
      this.state.value = 'idle';
    });
  }

  /** Stores a take, as a new clip or over its earlier self, and gives its id. */
  async store(take: Take): Promise<string> {
    this.take.value = take;
    const path = take.id ? `/clips/${take.id}` : '/clips';
    const { id } = { ...take, ...(await request<{ id: string }>(take.id ? 'PUT' : 'POST', path, take.clip)) };
    if (this.take.value === take) this.take.value = { ...take, id };
    return id;
  }

  private async save(): Promise<void> {
    const { character, moments } = this;
    if (!character) throw new Error('there is no character to record on');
    const name = unusedName('take', (each) => !!studio.value?.clips.some((clip) => clip.name === each));
    const worker = new PuppetWorker();
    const take = await worker
      .call((remote) => remote.clipOfRecording(character, moments, name))
      .finally(() => worker.dispose());
    await this.store(take);
    notify(`The recording is stored as the clip “${name}”.`);
  }
}
