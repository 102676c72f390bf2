// How the viewport looks at a scene: through the scene's camera or freely, as a draft or finished.
import { signal } from '@preact/signals';
import { SCENE_DEFAULTS, type SceneFile } from '../../../formats/scene-file.js';
import { type Bounds, boundsOf, extentOf } from '../../../math/bounds.js';
import { range } from '../../../math/scalar.js';
import type { Vec3 } from '../../../math/vec3.js';
import * as vec3 from '../../../math/vec3.js';
import type { ScenePlayer } from '../../../motion/scene/player.js';
import type { Lens } from '../../../render/lens.js';
import type { Clock } from '../stage/clock.js';
import type { Filming } from '../stage/video.js';
import type { Viewport } from '../stage/viewport.js';
import { rounded } from './editor.js';

/** Towards the eye: from high enough to read the floor. */
const OVERVIEW: Vec3 = [0.25, 0.55, 1];
const OVERVIEW_SAMPLES = 60;
/** Metres: the body that an empty stage is sized for. */
const USUAL_SIZE = 1.75;
/** In the largest body's size: the least distance that the fog is set for. */
const CLEAR_AIR = 6;

function largestSize(player?: ScenePlayer): number {
  return Math.max(0, ...(player?.tracks ?? []).flatMap(({ actor }) => extentOf(actor.bounds))) || USUAL_SIZE;
}

/** Round everybody at some times. */
function boundsAt(player: ScenePlayer | undefined, times: readonly number[]): Bounds {
  const size = largestSize(player);
  const places = player?.tracks.flatMap((track) => times.map((time) => track.whereAt(time).position)) ?? [];
  const { min, max } = boundsOf(places.length ? places.flat() : vec3.ZERO);
  return { min: vec3.sub(min, [size / 2, 0, size / 2]), max: vec3.add(max, [size / 2, size, size / 2]) };
}

export const roundedPoint = (point: Vec3): Vec3 =>
  vec3.read(
    point.map((value) => rounded(value)),
    0,
  );

export class Shooting {
  readonly isThroughCamera = signal(false);
  readonly isDraft = signal(false);
  readonly isFilming = signal(false);
  private timeBeforeFilming = 0;

  constructor(
    readonly viewport: Viewport,
    readonly clock: Clock,
  ) {
    viewport.camera.fov = SCENE_DEFAULTS.fov;
  }

  /** The present view. */
  get lens(): Lens {
    const { camera, controls } = this.viewport;
    const [position, target] = [camera.position, controls.target].map((point) => roundedPoint(point.toArray()));
    return { position, target, fov: rounded(camera.fov, 1) };
  }

  /** A free view of all that happens. */
  showAll(player?: ScenePlayer): void {
    const { viewport } = this;
    const times = range(OVERVIEW_SAMPLES + 1).map((at) => ((player?.duration ?? 0) * at) / OVERVIEW_SAMPLES);
    const { min, max } = boundsAt(player, times);
    // From above, the floor's depth takes up height in the picture, and its near half the most.
    const depth = vec3.normalize(OVERVIEW)[1] * (max[2] - min[2]);
    this.isThroughCamera.value = false;
    viewport.camera.fov = SCENE_DEFAULTS.fov;
    viewport.frame(
      { min: vec3.addScaled(min, vec3.Y, -0.8 * depth), max: vec3.addScaled(max, vec3.Y, 0.2 * depth) },
      OVERVIEW,
    );
    viewport.controls.maxDistance = Infinity;
    viewport.controls.minDistance = largestSize(player) / 20;
    this.follow(player, this.clock.time.peek());
  }

  /** Puts the camera, the shadows and the fog where they belong at a time. */
  follow(player: ScenePlayer | undefined, time: number): void {
    const { viewport } = this;
    const { camera, controls, set } = viewport;
    const [{ min, max }, size] = [boundsAt(player, [time]), largestSize(player)];
    const isDraft = this.isDraft.peek() && !this.isFilming.peek();
    set.sizeTiles(2 * size);
    set.shadeWithin(vec3.lerp(min, max, 0.5), vec3.distance(min, max) / 2 + size / 2);
    set.sun.castShadow = !isDraft;
    viewport.isDraft = isDraft;
    if (player && this.isThroughCamera.peek()) {
      const { position, target, fov } = player.lensAt(time);
      camera.position.fromArray(position);
      camera.lookAt(controls.target.fromArray(target));
      camera.fov = fov;
    }
    viewport.leastFogDistance = CLEAR_AIR * size;
    viewport.invalidate();
  }

  /** All on the stage follows the clock, so a film only has to move that. */
  startFilming({ size, fps }: SceneFile, seconds: number): Filming {
    const { clock, viewport } = this;
    this.timeBeforeFilming = clock.time.peek();
    clock.seek(0);
    this.isFilming.value = true;
    const [width, height] = size;
    const show = (time: number): Viewport['camera'] => {
      clock.time.value = time;
      return viewport.camera;
    };
    return { width, height, fps, seconds, show };
  }

  readonly endFilming = (): void => {
    if (this.isFilming.peek()) this.clock.seek(this.timeBeforeFilming);
    this.isFilming.value = false;
  };
}
