// What the page's viewer is told, beside the GLB. The viewer imports this file, so it imports nothing that runs.
import type { Bounds } from '../math/bounds.js';
import type { Clip } from '../model/clip.js';

/** One quantity through a clip, on each side of the body. */
export interface Readout {
  label: string;
  unit: '°' | ' mm';
  /** At equal steps from the clip's start to its end. */
  left: number[];
  right: number[];
}

export interface ViewerClip extends Pick<Clip, 'name' | 'duration' | 'loop' | 'travel' | 'turn'> {
  /** Its place among the GLB's animations. */
  animation: number;
  /** How many equal steps its frames divide it into. */
  steps: number;
  /** Holds every pose. */
  bounds: Bounds;
  readouts: Readout[];
}

export interface ViewerData {
  /** The body's, in metres. */
  size: number;
  floor: number;
  /** The side of the floor's tiles. */
  tile: number;
  /** `travel` and `turn` are what the floor must do: they are left out where the clip moves the body itself. */
  clips: ViewerClip[];
  /** In base64, because a page opened from a file may load scripts but not fetch. */
  glb: string;
}

/** The global that the data's script sets. */
export const DATA_NAME = 'rigwrightReview';
