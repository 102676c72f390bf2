// `rigwright render`: a mesh file or a scene, as a picture or a film.
import type { SceneFile } from '../formats/scene-file.js';
import type { Asset } from '../model/character.js';
import { InputError, namingFile } from '../model/errors.js';
import type { DrawOptions } from '../pipeline/picture.js';
import { runStage } from '../pipeline/progress.js';
import type { Film, FilmOptions } from '../render/film.js';
import type { Picture } from '../render/pictures.js';
import {
  checkExtension,
  type JobOptions,
  type Supplied,
  type ThreadOptions,
  titleOf,
  type Written,
  withPool,
} from './job.js';
import { readAssetAt, readCastFile, readInputFile, type ShapeOptions } from './read.js';
import { checkOutput, writeFileWhole } from './write.js';

export type RenderOptions = Omit<DrawOptions & FilmOptions, Supplied> & ShapeOptions & JobOptions & ThreadOptions;

interface Rendered {
  bytes: Uint8Array;
  width: number;
  height: number;
  /** Of a film. */
  frames?: number;
  warnings: string[];
}

type Given = DrawOptions & FilmOptions & JobOptions & { isFilm: boolean };

async function asPng({ image, warnings }: Picture, { codecs }: Given): Promise<Rendered> {
  return { bytes: await codecs.encodePng(image), width: image.width, height: image.height, warnings };
}

async function asMp4(film: Film): Promise<Rendered> {
  const { width, height, count, warnings } = film;
  return { bytes: await (await import('./video.js')).encodeMp4(film), width, height, frames: count, warnings };
}

async function renderAsset(asset: Asset, options: Given): Promise<Rendered> {
  const { drawAsset, filmAsset } = await import('../pipeline/picture.js');
  return runStage('render', options, async () =>
    options.isFilm ? asMp4(await filmAsset(asset, options)) : asPng(await drawAsset(asset, options), options),
  );
}

async function renderScene(input: string, scene: SceneFile, options: Given): Promise<Rendered> {
  const [{ checkSceneOptions, drawScene, filmScene }, { castScene }] = await Promise.all([
    import('../pipeline/scene.js'),
    import('../pipeline/cast.js'),
  ]);
  checkSceneOptions(scene, options, options.isFilm);
  const cast = await castScene(scene, { ...options, readFile: (file) => readCastFile(input, file, options) });
  return runStage('render', options, async () =>
    options.isFilm
      ? asMp4(await filmScene(scene, cast, options))
      : asPng(await drawScene(scene, cast, options), options),
  );
}

/** Draws a mesh file, rigged or not, or one moment of a scene, as a PNG; or films a clip or a scene as an MP4. */
export async function render(
  input: string,
  output: string,
  options: RenderOptions = {},
): Promise<Written & Omit<Rendered, 'bytes'>> {
  const isFilm = checkExtension(output, '.png', '.mp4') === '.mp4';
  if (!isFilm && (options.fps !== undefined || options.loops !== undefined))
    throw new InputError('--fps and --loops are for a film; give the output the extension .mp4');
  await checkOutput(output, 'file', options);
  const read = await runStage('read', options, async () => {
    const [bytes, { isScene, parseScene }] = await Promise.all([
      readInputFile(input),
      import('../formats/scene-file.js'),
    ]);
    if (!isScene(bytes)) return readAssetAt(input, bytes, undefined, options);
    return { scene: await namingFile(input, () => parseScene(bytes)), warnings: [] };
  });
  const { nodeCodecs: codecs } = await import('./codecs.js');
  const { bytes, warnings, ...facts } = await withPool(options, (pool) => {
    const given = { title: titleOf(input), ...options, codecs, pool, isFilm };
    return namingFile(input, () =>
      'scene' in read ? renderScene(input, read.scene, given) : renderAsset(read.asset, given),
    );
  });
  await runStage('write', options, () => writeFileWhole(output, bytes, options));
  return { output, ...facts, warnings: [...read.warnings, ...warnings] };
}
