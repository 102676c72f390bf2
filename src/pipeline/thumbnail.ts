import type { Character } from '../model/character.js';
import type { ImageCodecs } from '../model/codecs.js';
import { VIEWS } from '../render/camera.js';
import { renderPortrait } from '../render/pictures.js';

/** Pixels: twice what a card shows, for a dense screen. */
const THUMBNAIL_SIDE = 384;

/** A square PNG of a character at ease, for its card among others. */
export async function thumbnailOf(character: Character, codecs: ImageCodecs): Promise<Uint8Array> {
  const clip = character.clips.find(({ name }) => name === 'idle')?.name;
  // From the front, a level body hides behind its head.
  const view = character.body.plan === 'humanoid' ? undefined : VIEWS.threeQuarter;
  const { image } = await renderPortrait(character, {
    codecs,
    clip,
    view,
    width: THUMBNAIL_SIDE,
    height: THUMBNAIL_SIDE,
  });
  return codecs.encodePng(image);
}
