// What TexNet reads: normal maps of a motion window, and the camera.
import { valuesAt } from '../../geometry/surface-index.js';
import type { Texels } from '../../geometry/texels.js';
import * as quat from '../../math/quat.js';
import type { CalibratedCamera } from '../../model/calibration.js';
import { InputError } from '../../model/errors.js';
import { normalizeAll } from '../../model/normals.js';
import type { Pose } from '../../model/skeleton.js';
import { Skinner } from '../../model/skinning.js';
import type { Template } from '../capture.js';
import type { WindowShape } from '../window.js';
import { restNormals } from './atlas.js';
import { inputChannels } from './layers.js';

export type Viewpoint = Pick<CalibratedCamera, 'position' | 'turn'>;

export class InputMaps {
  private readonly skinner: Skinner;
  private readonly channels: number;
  private readonly maps: Float32Array;

  constructor(
    private readonly template: Template,
    private readonly window: WindowShape,
    private readonly cells: Texels,
  ) {
    const { positions, skin, skeleton } = template;
    this.skinner = new Skinner({ positions, normals: restNormals(template) }, skin, skeleton);
    this.channels = inputChannels(window);
    this.maps = new Float32Array(cells.side ** 2 * this.channels);
  }

  /**
   * For each cell: its normal in each pose, the direction from it to the camera, and the camera's axis. All are
   * directions in the room, so the body's heading counts and its place does not. The array is reused.
   */
  draw(poses: readonly Pose[], { position, turn }: Viewpoint): Float32Array {
    if (poses.length !== this.window.past + 1)
      throw new InputError(`the texture network reads ${this.window.past + 1} poses at a time, not ${poses.length}`);
    const read = (values: Float32Array): Float32Array => valuesAt(this.cells, this.template.indices, values);
    poses.forEach((pose, at) => {
      const { positions, normals } = this.skinner.deform(pose, 'dual-quaternion');
      if (normals) this.put(at, normalizeAll(read(normals)));
      if (at < poses.length - 1) return;
      const toCamera = read(positions);
      for (let place = 0; place < toCamera.length; place++) toCamera[place] = position[place % 3] - toCamera[place];
      this.put(poses.length, normalizeAll(toCamera));
    });
    this.put(poses.length + 1, quat.rotate(quat.invert(turn), [0, 0, -1]), 0);
    return this.maps;
  }

  private put(slot: number, vectors: ArrayLike<number>, step = 3): void {
    const { maps, channels } = this;
    for (let cell = 0, at = 3 * slot; at < maps.length; cell++, at += channels)
      for (let axis = 0; axis < 3; axis++) maps[at + axis] = vectors[step * cell + axis];
  }
}
