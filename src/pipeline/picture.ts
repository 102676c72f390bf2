import { extremePoses } from '../audit/extreme-poses.js';
import type { Asset } from '../model/character.js';
import { InputError } from '../model/errors.js';
import { type Film, type FilmOptions, renderFilm } from '../render/film.js';
import {
  type Picture,
  type PortraitOptions,
  renderClipSheet,
  renderContactSheet,
  renderPortrait,
  renderPoseSheet,
  type SheetOptions,
  weightColors,
} from '../render/index.js';
import { MIXAMO_PREFIX } from '../rig/humanoid/bones.js';
import { asCharacter } from './rig.js';

export interface DrawOptions extends SheetOptions, PortraitOptions {
  /** A page of every clip, or of the ten extreme poses. */
  sheet?: 'clips' | 'poses';
  /** Colours the mesh by its weights: all of them, or one bone's, by name. */
  weights?: boolean | string;
}

function colorsFor({ rig }: Asset, weights: true | string): Float32Array {
  if (!rig) throw new InputError('it has no skeleton, and so no weights to show; rig it first');
  if (weights === true) return weightColors(rig.skin);
  const { names } = rig.skeleton;
  const bone = names.findIndex((name) => name === weights || name === MIXAMO_PREFIX + weights);
  if (bone >= 0) return weightColors(rig.skin, bone);
  throw new InputError(
    `no bone is named "${weights}"; the bones are ${rig.skinJoints.map((joint) => names[joint]).join(', ')}`,
  );
}

/**
 * The picture that the options ask for: a sheet, the frames of one clip, one moment of a clip, or by default the whole
 * body at rest.
 */
export async function drawAsset(asset: Asset, given: DrawOptions): Promise<Picture> {
  const { sheet, clip, time, weights, view, width, height, frames } = given;
  const options = weights ? { ...given, colors: colorsFor(asset, weights) } : given;
  const isSheet = sheet !== undefined || (clip !== undefined && time === undefined);
  if (sheet && (clip !== undefined || time !== undefined))
    throw new InputError('a sheet is of every clip or pose; leave out --clip and --time');
  if (isSheet && (view || width !== undefined || height !== undefined))
    throw new InputError('a sheet has its own views and size; add --clip and --time for a single picture');
  if (frames !== undefined && (!isSheet || sheet === 'poses'))
    throw new InputError('--frames needs --clip without --time, or --sheet clips');
  if (sheet === 'clips') return renderContactSheet(asset, options);
  if (sheet === 'poses') {
    const character = asCharacter(asset);
    return renderPoseSheet(character, extremePoses(character.rig.skeleton, character.body), options);
  }
  return isSheet && clip !== undefined ? renderClipSheet(asset, clip, options) : renderPortrait(asset, options);
}

/** A film of one clip, in the same looks as a picture. */
export async function filmAsset(asset: Asset, options: DrawOptions & FilmOptions): Promise<Film> {
  const { sheet, time, frames, weights } = options;
  if (sheet !== undefined || time !== undefined || frames !== undefined)
    throw new InputError('a film plays a whole clip; leave out --sheet, --time and --frames');
  return renderFilm(asset, weights ? { ...options, colors: colorsFor(asset, weights) } : options);
}
