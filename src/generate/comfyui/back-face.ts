// The gate on a second face, which a generator may sculpt or paint on the back of a head.
import type { Asset } from '../../model/character.js';
import type { ImageCodecs } from '../../model/codecs.js';
import { type Camera, VIEWS } from '../../render/camera.js';
import { Renderer } from '../../render/renderer.js';
import { loadScene } from '../../render/scene.js';
import { findFaceLandmarks } from '../../vision/face-landmarks.js';
import type { Networks } from '../../vision/networks.js';
import type { HeadSpot } from '../picture/pose.js';

const SIDE_PIXELS = 384;
/** In the skull's radii: the side of the picture, and of each crop with how far it lies under the skull's centre. */
const VIEW = 6;
const GUESSES = [
  [3, 0],
  [2.2, 0.2],
  [4, 0],
  [3, 0.5],
  [3, -0.4],
];

/** For a mesh that lies over its picture. */
export async function hasFaceBehind(
  asset: Asset,
  { centre, radius }: HeadSpot,
  codecs: ImageCodecs,
  networks: Networks,
): Promise<boolean> {
  const unit = SIDE_PIXELS / VIEW;
  const camera: Camera = {
    ...VIEWS.back,
    target: [centre[0], -centre[1], 0],
    scale: unit / radius,
    width: SIDE_PIXELS,
    height: SIDE_PIXELS,
  };
  const image = new Renderer(await loadScene(asset, codecs)).draw({ camera, floor: false });
  const guesses = GUESSES.map(([side, down]) => ({
    x: SIDE_PIXELS / 2,
    y: SIDE_PIXELS / 2 + down * unit,
    side: side * unit,
  }));
  return (await findFaceLandmarks(image, guesses, networks)) !== undefined;
}
