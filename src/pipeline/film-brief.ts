// What a video model is given to film a written move: the character standing in a plain room, and words for a take that
// can be captured.
import * as vec3 from '../math/vec3.js';
import { bySide, sideSign } from '../model/body.js';
import type { Asset } from '../model/character.js';
import type { ImageCodecs } from '../model/codecs.js';
import { RELAXED_CURL } from '../model/hand.js';
import { Poser } from '../model/poser.js';
import { VIEWS } from '../render/camera.js';
import { Renderer } from '../render/renderer.js';
import { loadScene } from '../render/scene.js';
import type { BoneMap } from '../rig/roles/bone-map.js';
import { standInFor } from './stand-in.js';

/** Pixels, as the shipped workflow films. */
const SIDE = 704;
/** The body's share of the picture's height, which leaves room to raise the arms and to step. */
const FILL = 0.62;

export async function filmBrief(
  asset: Asset,
  move: string,
  codecs: ImageCodecs,
  map?: BoneMap,
): Promise<{ prompt: string; png: Uint8Array }> {
  const { character } = standInFor(asset, map?.target);
  const scene = await loadScene(character, codecs);
  const pose = new Poser(character.rig.skeleton, character.body).pose({
    arms: bySide((side) => ({
      direction: [0.35 * sideSign(side), -1, 0],
      bend: 0.25,
      pole: [0, 0, -1],
      roll: 0,
      curl: RELAXED_CURL,
    })),
  });
  const camera = {
    ...VIEWS.portrait,
    target: vec3.scale(vec3.Y, 0.6 * scene.size),
    scale: (FILL * SIDE) / scene.size,
    width: SIDE,
    height: SIDE,
  };
  return {
    prompt:
      `The character stands ready, then performs this move once, clearly: ${move.trim().replace(/\.$/, '')}. Then they stand at ease again. ` +
      'One continuous shot from a fixed camera. The whole body stays in the picture, from head to feet. Nobody else appears.',
    png: await codecs.encodePng(new Renderer(scene).draw({ camera, pose })),
  };
}
