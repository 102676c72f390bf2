// A whole scene at any time. The Studio and `rigwright render` both play it from here.
import type { CameraKey, SceneFile } from '../../formats/scene-file.js';
import { InputError, isInputError } from '../../model/errors.js';
import type { Lens } from '../../render/lens.js';
import type { Actor } from './actor.js';
import { framingKeys, lensAt } from './camera.js';
import { TrackPlayer, trackSeconds } from './track.js';

/** Seconds. A track's ticks are all held in memory. */
export const LONGEST_SCENE = 3600;

export class ScenePlayer {
  /** Seconds until the last step has ended and the camera has reached its last key. */
  readonly duration: number;
  readonly tracks: TrackPlayer[];
  private readonly keys: readonly CameraKey[];

  /** There is an actor for each track. A clip that its actor lacks is an `InputError`. */
  constructor(scene: SceneFile, actors: readonly Actor[]) {
    const ends = scene.tracks.map((track, at) => {
      try {
        return trackSeconds(actors[at], track);
      } catch (error) {
        throw isInputError(error) ? new InputError(`track "${track.name}": ${error.message}`) : error;
      }
    });
    this.duration = Math.max(0, ...ends, ...scene.camera.map(({ time }) => time));
    if (this.duration > LONGEST_SCENE)
      throw new InputError(
        `it lasts ${Math.round(this.duration)} s, and ${LONGEST_SCENE} is the most; cut it in parts`,
      );
    this.tracks = scene.tracks.map((track, at) => new TrackPlayer(actors[at], track, this.duration));
    const [width, height] = scene.size;
    this.keys = scene.camera.length ? scene.camera : framingKeys(this.tracks, this.duration, width / height);
  }

  lensAt(time: number): Lens {
    return lensAt(this.keys, time);
  }
}
