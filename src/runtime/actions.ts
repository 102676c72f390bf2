// Clips that a game asks for by name, played over whatever the body is doing.
import type { ManifestClip } from '../formats/manifest.js';
import { type ClipState, Play } from './mix.js';
import { approach, STEP } from './step.js';

export interface PlayOptions {
  /** Keeps the last frame of a clip that does not loop, until it is stopped. */
  hold?: boolean;
  /** Times its own. */
  rate?: number;
}

/** A clip over the others. Its weight is that of the bones above the legs, or for a `layer` that of its own bones. */
export interface ActionState extends ClipState {
  /** The share of that weight that the rest of the body takes: none while it walks or jumps. */
  whole: number;
}

interface Action {
  play: Play;
  hold: boolean;
  isStopped: boolean;
}

/** Seconds, and at most this share of a clip. */
const FADE = { seconds: 0.2, share: 0.15 };

export class Actions {
  private actions: Action[] = [];

  /** The clip that is playing and has a travel or a turn of its own, which the body must make. */
  get carrier(): Play | undefined {
    return this.actions.find(({ play, isStopped }) => {
      const { speed, turn, loop } = play.clip;
      return !isStopped && (speed || turn) && (loop || !play.isOver);
    })?.play;
  }

  /** It takes the place of any other of its kind: one layer and one whole clip can play together. */
  play(clip: ManifestClip, { hold = false, rate = 1 }: PlayOptions): void {
    for (const action of this.actions) action.isStopped ||= !action.play.clip.layer === !clip.layer;
    this.actions.push({ play: new Play(clip, 0, rate), hold, isStopped: false });
  }

  stop(name?: string): void {
    for (const action of this.actions) action.isStopped ||= name === undefined || action.play.clip.name === name;
  }

  isPlaying(name?: string): boolean {
    return this.actions.some(({ play, isStopped }) => !isStopped && (name ?? play.clip.name) === play.clip.name);
  }

  step(): void {
    this.actions = this.actions.filter(({ play, isStopped }) => !isStopped || play.weight > 0);
    for (const action of this.actions) {
      const { play, hold } = action;
      const { loop, duration } = play.clip;
      play.tick();
      action.isStopped ||= !loop && !hold && play.isOver;
      const seconds = loop || action.isStopped ? FADE.seconds : Math.min(FADE.seconds, FADE.share * duration);
      play.weight = approach(play.weight, action.isStopped ? 0 : 1, STEP / seconds);
    }
  }

  statesAt(share: number, whole: number): ActionState[] {
    return this.actions.map(({ play }) => ({ ...play.stateAt(share), whole: play.clip.layer ? 0 : whole }));
  }
}
