// Held poses on one page, for judging a skin.
import { type Bounds, extentOf } from '../math/bounds.js';
import * as vec3 from '../math/vec3.js';
import type { Asset } from '../model/character.js';
import { InputError } from '../model/errors.js';
import type { NamedPose } from '../model/poser.js';
import { Skinner } from '../model/skinning.js';
import { boundsInView, type Camera, pointInView, VIEWS, type View } from './camera.js';
import { withFloor } from './clip-blocks.js';
import { type Picture, type SheetOptions, type SheetPlan, styleOf } from './pictures.js';
import { loadScene, type Scene } from './scene.js';
import { type Block, renderSheet, type Sheet } from './sheet.js';

const CELLS: readonly { label: string; view: View }[] = [
  { label: 'front', view: VIEWS.threeQuarter },
  { label: 'back', view: VIEWS.threeQuarterBack },
];

/** The longer side of the box that holds every pose, and the room round it. */
const BODY_PIXELS = 560;
const PADDING_PIXELS = 22;

/** The pose sheet before it is drawn. */
export function poseSheetOf(scene: Scene, poses: readonly NamedPose[], options: SheetPlan): Sheet {
  const { rig } = scene;
  if (!rig) throw new InputError('the mesh has no skeleton, and so cannot be posed; rig it first');
  if (!poses.length) throw new InputError('there are no poses to draw');
  const skinner = new Skinner({ positions: scene.mesh.positions }, rig.skin, rig.skeleton);
  const boxes = poses.map(({ name, pose }) => {
    if (pose.rotations.length !== rig.skeleton.rest.rotations.length)
      throw new InputError(`the pose "${name}" is for a skeleton with another number of bones`);
    const { positions } = skinner.deform(pose, options.method);
    if (!positions.every(Number.isFinite)) throw new InputError(`the pose "${name}" has numbers that are not finite`);
    return CELLS.map(({ view }) => withFloor(boundsInView(positions, view), view, scene.floorHeight));
  });

  const [widest, tallest] = [0, 1].map((axis) => Math.max(...boxes.flat().map((box) => extentOf(box)[axis])));
  const scale = BODY_PIXELS / Math.max(widest, tallest);
  const [width, height] = [widest, tallest].map((side) => Math.ceil(side * scale) + 2 * PADDING_PIXELS);
  const cameraOf = (view: View, { min, max }: Bounds): Camera => {
    const [across, , deep] = vec3.lerp(min, max, 0.5);
    return { ...view, target: pointInView(view, [across, min[1] + tallest / 2, deep]), scale, width, height };
  };
  const blocks = poses.map(({ name, pose }, index): Block => {
    const cells = CELLS.map(({ label, view }, cell) => ({
      ...styleOf(options),
      camera: cameraOf(view, boxes[index][cell]),
      pose,
      label,
    }));
    return { title: name, rows: [{ cells }] };
  });
  return { title: options.title, blocks };
}

/** Named poses at one scale, each from three-quarters front and three-quarters back. */
export async function renderPoseSheet(
  asset: Asset,
  poses: readonly NamedPose[],
  options: SheetOptions,
): Promise<Picture> {
  const scene = await loadScene(asset, options.codecs);
  return {
    image: await renderSheet(scene, poseSheetOf(scene, poses, options), options.pool),
    warnings: scene.warnings,
  };
}
