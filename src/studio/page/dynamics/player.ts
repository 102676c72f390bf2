// A figure's learned dynamics. The networks answer from a worker, and the mesh shows their latest answer on the bones' present pose.
import { signal } from '@preact/signals';
import { transfer } from 'comlink';
import { type Camera, Group } from 'three';
import { ClipReader, type Playback } from '../../../dynamics/use/clip-reader.js';
import * as mat4 from '../../../math/mat4.js';
import * as vec3 from '../../../math/vec3.js';
import { messageOf } from '../../../model/errors.js';
import { TemplateMesh, viewpointOf } from '../../../runtime/dynamics/template-mesh.js';
import type { Figure } from '../stage/figure.js';
import { OwnWorker } from '../state/own-worker.js';
import { fetched } from '../state/server.js';
import type { Reader } from '../worker.js';

export type PlayerState =
  { kind: 'off' | 'opening' } | { kind: 'playing'; hasGpu: boolean } | { kind: 'failed'; error: string };

interface Moment {
  playback: Playback;
  time: number;
  camera: Camera;
}

export class DynamicsPlayer {
  readonly object = new Group();
  readonly state = signal<PlayerState>({ kind: 'off' });
  private worker?: OwnWorker<Reader>;
  private parts?: { reader: ClipReader; mesh: TemplateMesh };
  private wanted?: Moment;
  /** What was last asked for: a playback, with its time and the camera's place. */
  private asked?: { playback: Playback; key: string };
  private running?: Promise<void>;

  /** Without the address of a model it does nothing. `onChange` is called when there is something new to draw. */
  constructor(
    private readonly figure: Figure,
    address: string | undefined,
    private readonly onChange: () => void,
  ) {
    this.object.visible = false;
    if (!address) return;
    this.state.value = { kind: 'opening' };
    this.running = this.open(address).then(() => this.catchUp(), this.fail);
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

  /** Asks for a moment, in place of any that has not been begun. It resolves when the last that was asked for is shown. */
  async show(playback: Playback, time: number, camera: Camera): Promise<void> {
    this.wanted = { playback, time, camera };
    if (!this.parts && !this.running) return;
    this.running ??= Promise.resolve().then(() => this.catchUp());
    await this.running;
  }

  dispose(): void {
    this.worker?.dispose();
    this.parts?.mesh.dispose();
    this.parts = undefined;
  }

  private async open(address: string): Promise<void> {
    const worker = new OwnWorker<Reader>('/worker.js', 'the networks', { type: 'module' });
    this.worker = worker;
    const bytes = await (await fetched(address)).arrayBuffer();
    const { hasGpu, ...model } = await worker.call((remote) => remote.openDynamics(transfer(bytes, [bytes])));
    const reader = new ClipReader(model, this.figure.model.character.rig.skeleton);
    const mesh = new TemplateMesh(model.template, reader.binding, this.figure.skeleton);
    this.object.add(mesh.object);
    this.parts = { reader, mesh };
    await this.predict();
    this.state.value = { kind: 'playing', hasGpu };
    this.onChange();
  }

  private async catchUp(): Promise<void> {
    while (this.wanted && this.parts) await this.predict().catch(this.fail);
    this.running = undefined;
  }

  private async predict(): Promise<void> {
    const { wanted, parts, worker } = this;
    if (!wanted || !parts || !worker) return;
    this.wanted = undefined;
    const { playback, time, camera } = wanted;
    const viewpoint = viewpointOf(camera, vec3.length(mat4.column(parts.reader.binding.fromModel, 0)));
    // Each answer causes a drawing, which asks again.
    const key = JSON.stringify([time, viewpoint]);
    if (this.asked?.playback === playback && this.asked.key === key) return;
    this.asked = { playback, key };
    const poses = parts.reader.windowAt(playback, time);
    const { offsets, texture } = await worker.call((remote) => remote.predict(poses, viewpoint));
    parts.mesh.setOffsets(offsets);
    parts.mesh.setTexture(texture);
    this.onChange();
  }

  private readonly fail = (error: unknown): void => {
    this.dispose();
    this.running = undefined;
    this.state.value = { kind: 'failed', error: messageOf(error) };
    this.onChange();
  };
}
