import { type KeyedClip, MOST_KEYED_SECONDS } from '../../../formats/motion/keyed.js';
import type { Character } from '../../../model/character.js';
import type { Pose } from '../../../model/skeleton.js';
import type { Clock } from '../stage/clock.js';
import { Autosave } from '../state/autosave.js';
import { History } from '../state/history.js';
import { keyAt, poseAt, snapped, withPose } from './sheet.js';

/** Seconds by which the playhead goes on after a key is captured. */
const CAPTURE_STEP = 0.3;

/** A clip that is open. It is stored from its first change on. */
export class OpenClip {
  readonly history: History<KeyedClip>;
  readonly saver: Autosave<KeyedClip>;

  constructor(clip: KeyedClip, id?: string) {
    this.history = new History(clip);
    this.saver = new Autosave('clips', this.history, id);
  }

  /** Resolves to its id once it is stored. */
  async stored(): Promise<string | undefined> {
    if (!this.saver.id.value) this.saver.save(this.history.value);
    return this.saver.flush();
  }
}

/** An open clip at its playhead, on a character. */
export class Editor {
  constructor(
    readonly character: Character,
    readonly history: History<KeyedClip>,
    readonly clock: Clock,
  ) {}

  get clip(): KeyedClip {
    return this.history.value;
  }

  get pose(): Pose {
    return poseAt(this.clip, this.clock.time.value);
  }

  /** Stops on a frame, and gives the pose there with a way to key changes to it, which are undone as one. */
  grab(): { pose: Pose; key(pose: Pose): void } {
    const { clip, clock } = this;
    clock.seek(keyAt(clip, clock.time.value)?.time ?? snapped(clock.time.value));
    const [time, gesture] = [clock.time.value, {}];
    return { pose: this.pose, key: (pose) => this.history.set(withPose(clip, time, pose), gesture) };
  }

  /** Keys the pose as it is, and moves on, into a longer clip if need be. */
  capture(): void {
    const { clock, history } = this;
    const { pose } = this.grab();
    const next = Math.min(snapped(clock.time.value + CAPTURE_STEP), MOST_KEYED_SECONDS);
    history.set({ ...withPose(this.clip, clock.time.value, pose), duration: Math.max(this.clip.duration, next) });
    clock.duration.value = this.clip.duration;
    clock.seek(next);
  }

  change(edit: (pose: Pose) => Pose): void {
    const { pose, key } = this.grab();
    key(edit(pose));
  }
}
