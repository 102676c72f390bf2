// A figure's learned dynamics. The networks answer from a worker, and their latest answer is shown on the present pose.
import { signal } from '@preact/signals';
import { transfer } from 'comlink';
import { type Camera, Group } from 'three';
import { ClipReader, type Playback } from '../../../dynamics/use/clip-reader.js';
import { messageOf } from '../../../model/errors.js';
import type { Figure } from '../stage/figure.js';
import { OwnWorker } from '../state/own-worker.js';
import { fetched } from '../state/server.js';
import type { Reader } from '../worker.js';
import type { Look, Moment, OpenLook } from './looks.js';

export type PlayerState =
  { kind: 'off' | 'opening' } | { kind: 'playing'; hasGpu: boolean } | { kind: 'failed'; error: string };

export class DynamicsPlayer {
  readonly object = new Group();
  readonly state = signal<PlayerState>({ kind: 'off' });
  private worker?: OwnWorker<Reader>;
  private look?: Look;
  private wanted?: Moment;
  private asked?: { playback: Playback; key: string };
  private running?: Promise<void>;

  /** Without the address of a model it does nothing. `onChange` is called when there is something new to draw. */
  constructor(
    private readonly figure: Figure,
    address: string | undefined,
    openLook: OpenLook,
    private readonly onChange: () => void,
  ) {
    this.object.visible = false;
    if (!address) return;
    this.state.value = { kind: 'opening' };
    this.running = this.open(address, openLook).then(() => this.catchUp(), this.fail);
  }

  /** Whether it plays, or is about to. */
  get isOn(): boolean {
    return this.state.value.kind === 'opening' || this.state.value.kind === 'playing';
  }

  /** Draws it in place of the figure's mesh, once it can, or else that one. */
  present(isLearned: boolean, hasMesh = true): void {
    this.object.visible = hasMesh && isLearned && this.state.peek().kind === 'playing';
    this.figure.isMeshShown = hasMesh && !this.object.visible;
  }

  /** Asks for a moment, in place of any that has not been begun. It resolves when none is left to show. */
  async show(playback: Playback, time: number, camera: Camera): Promise<void> {
    this.wanted = { playback, time, camera };
    if (this.look) this.running ??= Promise.resolve().then(() => this.catchUp());
    await this.running;
  }

  dispose(): void {
    this.worker?.dispose();
    this.look?.dispose();
    this.look = undefined;
  }

  private async open(address: string, openLook: OpenLook): Promise<void> {
    const worker = new OwnWorker<Reader>('/worker.js', 'the networks', { type: 'module' });
    this.worker = worker;
    const bytes = await (await fetched(address)).arrayBuffer();
    const model = await worker.call((remote) => remote.openDynamics(transfer(bytes, [bytes])));
    const reader = new ClipReader(model, this.figure.model.character.rig.skeleton);
    const look = await openLook(worker, this.figure, reader, model.template);
    this.look = look;
    this.object.add(look.object);
    await this.showWanted(look);
    this.state.value = { kind: 'playing', hasGpu: look.hasGpu };
    this.onChange();
  }

  private async catchUp(): Promise<void> {
    while (this.wanted && this.look) await this.showWanted(this.look).catch(this.fail);
    this.running = undefined;
  }

  private async showWanted(look: Look): Promise<void> {
    const { wanted, asked } = this;
    if (!wanted) return;
    this.wanted = undefined;
    this.asked = { playback: wanted.playback, key: look.keyOf(wanted) };
    // Each answer causes a drawing, which asks again.
    if (asked?.playback === wanted.playback && asked.key === this.asked.key) return;
    await look.show(wanted);
    this.onChange();
  }

  private readonly fail = (error: unknown): void => {
    this.dispose();
    this.running = undefined;
    this.state.value = { kind: 'failed', error: messageOf(error) };
    this.onChange();
  };
}
