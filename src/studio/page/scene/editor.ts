// An open scene, what is chosen in it, and the changes that can be made to it.
import { signal } from '@preact/signals';
import {
  type CameraKey,
  checkScene,
  type SceneFile,
  type SceneStep,
  type SceneTrack,
} from '../../../formats/scene-file.js';
import { messageOf } from '../../../model/errors.js';
import { Autosave } from '../state/autosave.js';
import { History } from '../state/history.js';
import { notify } from '../state/notices.js';

/** By their numbers: a track and perhaps one of its steps, or a key of the camera. */
export interface Choice {
  track?: number;
  step?: number;
  key?: number;
}

/** Seconds: keys nearer than this are at one time. */
const SAME_TIME = 0.005;

/** As a person would write it. */
export const rounded = (value: number, digits = 2): number => Number(value.toFixed(digits));

/** Each change may be part of a `gesture`, such as a drag, which is undone as one. */
export class SceneEditor {
  readonly history: History<SceneFile>;
  readonly saver: Autosave<SceneFile>;
  readonly choice = signal<Choice>({ track: 0 });

  constructor(
    readonly id: string,
    scene: SceneFile,
  ) {
    this.history = new History(scene);
    this.saver = new Autosave('scenes', this.history, id);
  }

  get scene(): SceneFile {
    return this.history.value;
  }

  /** A change that would make a scene that cannot be stored is refused, with the reason. */
  change(changes: Partial<SceneFile>, gesture?: unknown): boolean {
    const scene = { ...this.scene, ...changes };
    try {
      checkScene(scene);
    } catch (error) {
      notify(messageOf(error), 'error');
      return false;
    }
    this.history.set(scene, gesture);
    return true;
  }

  addTrack(track: SceneTrack): void {
    if (this.change({ tracks: [...this.scene.tracks, track] }))
      this.choice.value = { track: this.scene.tracks.length - 1 };
  }

  changeTrack(track: number, changes: Partial<SceneTrack>, gesture?: unknown): void {
    const { tracks } = this.scene;
    this.change({ tracks: tracks.with(track, { ...tracks[track], ...changes }) }, gesture);
  }

  removeTrack(track: number): void {
    this.change({ tracks: this.scene.tracks.toSpliced(track, 1) });
    this.choice.value = { track: Math.max(0, track - 1) };
  }

  insertStep(track: number, at: number, step: SceneStep): void {
    this.changeTrack(track, { clips: this.scene.tracks[track].clips.toSpliced(at, 0, step) });
    this.choice.value = { track, step: at };
  }

  changeStep(track: number, step: number, changes: Partial<SceneStep>, gesture?: unknown): void {
    const { clips } = this.scene.tracks[track];
    this.changeTrack(track, { clips: clips.with(step, { ...clips[step], ...changes }) }, gesture);
  }

  moveStep(track: number, from: number, to: number, gesture?: unknown): void {
    const { clips } = this.scene.tracks[track];
    if (to === from || !clips[to]) return;
    this.changeTrack(track, { clips: clips.toSpliced(from, 1).toSpliced(to, 0, clips[from]) }, gesture);
    this.choice.value = { track, step: to };
  }

  /** The number of the camera's key at a time, or -1. */
  keyAt(time: number): number {
    return this.scene.camera.findIndex((key) => Math.abs(key.time - time) < SAME_TIME);
  }

  /** Adds a key, or puts it in place of the one numbered `replaced`. */
  putKey(key: CameraKey, replaced = -1, gesture?: unknown): void {
    const others = this.scene.camera.filter((_, at) => at !== replaced);
    const camera = [...others, key].sort((one, other) => one.time - other.time);
    if (this.change({ camera }, gesture)) this.choice.value = { key: camera.indexOf(key) };
  }

  /** Removes the chosen step or key. */
  readonly removeChosen = (): void => {
    const [{ tracks, camera }, { track = -1, step = -1, key = -1 }] = [this.scene, this.choice.value];
    if (camera[key]) {
      this.change({ camera: camera.toSpliced(key, 1) });
      this.choice.value = { key: Math.min(key, camera.length - 2) };
    } else if (tracks[track]?.clips[step]) {
      this.changeTrack(track, { clips: tracks[track].clips.toSpliced(step, 1) });
      this.choice.value = { track, step: Math.min(step, tracks[track].clips.length - 2) };
    }
  };
}
