// Finds and reads the files of a capture in the DynaCap layout, and names what is wrong with them, camera by camera.
import { readdir } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { type Actor, actorOf } from '../formats/dynacap/actor.js';
import { cameraFaults, type NumberedCamera, parseCameras } from '../formats/dynacap/calibration.js';
import { parseCharacter, parseSkin } from '../formats/dynacap/character.js';
import { parseJointTree, parseMotion } from '../formats/dynacap/skeleton.js';
import { parseObj } from '../formats/obj/parse.js';
import { foldName } from '../formats/paths.js';
import { InputError, isInputError, namingFile } from '../model/errors.js';
import { counted } from '../model/words.js';
import { parsed } from './dynamics-capture-folder.js';
import { type CameraVideo, openCameraVideo } from './dynamics-capture-video.js';
import { type ReferenceOptions, readAssetAt, readInputFile, referredPath } from './read.js';

/** The `training` or `testing` folder. Its videos are in the order of the cameras. */
export interface Sequence {
  name: string;
  motion: Float32Array[];
  videos: { pictures: CameraVideo; masks?: CameraVideo }[];
}

export interface Layout {
  actor: Actor;
  cameras: NumberedCamera[];
  /** `training`, and then `testing` if there is one. */
  sequences: Sequence[];
  /** For each camera, its pictures of the empty studio. */
  backgrounds: string[][];
  /** Every text file and mesh that was read. */
  sources: string[];
  warnings: string[];
}

/** How many folders down a calibration, a character or a motion is sought. */
const SEARCH_DEPTH = 2;
/** Frame rates this near each other, as a share, are one. */
const RATE_TOLERANCE = 0.01;

/** The paths in a folder, without hidden ones. None, if it is not there. */
async function pathsIn(folder: string): Promise<string[]> {
  const names = await readdir(folder).catch((): string[] => []);
  return names
    .filter((name) => !name.startsWith('.'))
    .sort()
    .map((name) => join(folder, name));
}

/** A name in a folder, in any letter case. */
async function within(folder: string, name: string): Promise<string> {
  return (await pathsIn(folder)).find((each) => foldName(basename(each)) === foldName(name)) ?? join(folder, name);
}

/** The files with an extension that lie nearest below a folder. */
export async function nearestFiles(folder: string, extension: string, depth = SEARCH_DEPTH): Promise<string[]> {
  let level = [folder];
  for (let down = 0; down <= depth; down++) {
    level = (await Promise.all(level.map(pathsIn))).flat();
    const found = level.filter((path) => path.toLowerCase().endsWith(extension));
    if (found.length) return found;
    level = level.filter((path) => !/\.\w{2,4}$/.test(path));
  }
  return [];
}

/** `usual` is the name that settles which of several it is. */
function onlyOne(paths: readonly string[], usual: string, folder: string): string {
  const extension = usual.slice(usual.lastIndexOf('.'));
  const named = paths.filter((path) => foldName(basename(path)) === foldName(usual));
  const [path, other] = named.length ? named : paths;
  if (!path) throw new InputError(`${folder}: it has no ${extension} file, which a DynaCap capture needs; add one`);
  if (other)
    throw new InputError(`${folder}: it has several ${extension} files (${path}, ${other}); call one ${usual}`);
  return path;
}

async function readActor(
  path: string,
  options: ReferenceOptions,
): Promise<Pick<Layout, 'actor' | 'sources' | 'warnings'>> {
  const files = await parsed(path, parseCharacter);
  const sources = await Promise.all(
    [files.skeleton, files.mesh, files.skin, files.pose].map((name) =>
      namingFile(path, () => referredPath(dirname(path), name, options)),
    ),
  );
  const [skeletonPath, meshPath, skinPath, posePath] = sources;
  const tree = await parsed(skeletonPath, parseJointTree);
  const [bind] = await parsed(posePath, (bytes) => parseMotion(bytes, tree.freedoms));
  const [skin, bytes] = [await parsed(skinPath, parseSkin), await readInputFile(meshPath)];
  const { asset, warnings } = await readAssetAt(meshPath, bytes, (neighbour) => sources.push(neighbour), options);
  // The weights count the file's own points, which the mesh has split at its seams.
  const { points } = await namingFile(meshPath, () => parseObj(bytes, () => {}).mesh);
  const actor = await namingFile(skinPath, () => actorOf(asset.mesh, points, skin, tree, bind));
  return { actor, sources: [path, ...sources], warnings };
}

/** What has a camera's number at the end of its name: `c_07.avi`, or the folder `7`. */
function ofCamera(paths: readonly string[], { number }: NumberedCamera, ending: string): string | undefined {
  return paths.find((path) => Number(new RegExp(`(\\d+)${ending}$`, 'i').exec(basename(path))?.[1]) === number);
}

function videoFaults(video: CameraVideo, camera: NumberedCamera, frames: number, rate: number): string[] {
  const { path, width, height, count } = video;
  return [
    count !== frames && `has ${counted(count, 'frame')}, but the motion has ${frames}`,
    (width !== camera.width || height !== camera.height) &&
      `is ${width} × ${height}, but was calibrated at ${camera.width} × ${camera.height}`,
    Math.abs(video.rate / rate - 1) > RATE_TOLERANCE &&
      `has ${+video.rate.toFixed(2)} frames a second, but the first video has ${+rate.toFixed(2)}`,
  ].flatMap((fault) => (fault ? [`${path} ${fault}`] : []));
}

/** Adds each camera's faults to `faults`. `rate` is that of any sequence before. */
async function readVideos(
  folder: string,
  cameras: readonly NumberedCamera[],
  frames: number,
  faults: string[],
  rate?: number,
): Promise<Sequence['videos']> {
  const homes = [await within(folder, 'img'), await within(folder, 'fg')];
  const [pictures, masks] = await Promise.all(homes.map(pathsIn));
  const videos: Sequence['videos'] = [];
  for (const camera of cameras) {
    const [own, mask] = [pictures, masks].map((paths) => ofCamera(paths, camera, '\\.(avi|mp4|mov|mkv|webm)'));
    try {
      const name = `c_${String(camera.number).padStart(2, '0')}.avi`;
      if (!own) throw new InputError(`${join(homes[0], name)} is missing`);
      if (!mask && masks.length) throw new InputError(`${join(homes[1], name)} is missing`);
      const pair = { pictures: await openCameraVideo(own), masks: mask ? await openCameraVideo(mask) : undefined };
      videos.push(pair);
      const usual = rate ?? videos[0].pictures.rate;
      const found = [
        ...videoFaults(pair.pictures, camera, frames, usual),
        ...(pair.masks ? videoFaults(pair.masks, camera, frames, pair.masks.rate) : []),
      ];
      faults.push(...found.map((fault) => `camera ${camera.number}: ${fault}`));
    } catch (error) {
      if (!isInputError(error)) throw error;
      faults.push(`camera ${camera.number}: ${error.message}`);
    }
  }
  return videos;
}

function chosenCameras(all: readonly NumberedCamera[], numbers?: readonly number[]): NumberedCamera[] {
  const unknown = numbers?.find((number) => !all.some((camera) => camera.number === number));
  if (unknown !== undefined) throw new InputError(`it has no camera ${unknown}; choose from the names in it`);
  const chosen = all.filter(({ number }) => !numbers || numbers.includes(number));
  if (chosen.length < 2) throw new InputError('training needs at least two cameras; give more');
  return chosen;
}

/** Reads no picture. `numbers` are the cameras to use; by default, all. */
export async function readLayout(
  folder: string,
  numbers?: readonly number[],
  { allow = [] }: ReferenceOptions = {},
): Promise<Layout> {
  const calibration = onlyOne(await nearestFiles(folder, '.calibration'), 'cameras.calibration', folder);
  const cameras = await parsed(calibration, (bytes) => chosenCameras(parseCameras(bytes), numbers));
  const { actor, sources, warnings } = await readActor(
    onlyOne(await nearestFiles(folder, '.character'), 'actor.character', folder),
    { allow: [folder, ...allow] },
  );
  const [sequences, faults]: [Sequence[], string[]] = [[], []];
  for (const name of ['training', 'testing']) {
    const home = await within(folder, name);
    if (name === 'testing' && !(await pathsIn(home)).length) continue;
    const own = await nearestFiles(home, '.motion');
    const beside = own.length || name === 'testing' ? own : await nearestFiles(folder, '.motion', 0);
    const path = onlyOne(
      beside.filter((each) => !sources.includes(each)),
      'poseAngles.motion',
      home,
    );
    const motion = await parsed(path, (bytes) => parseMotion(bytes, actor.tree.freedoms));
    const videos = await readVideos(home, cameras, motion.length, faults, sequences[0]?.videos[0]?.pictures.rate);
    sequences.push({ name, motion, videos });
    sources.push(path);
  }
  if (faults.length) throw cameraFaults(faults, `${folder}: mend these videos, or leave their cameras out`);
  const empties = await pathsIn(await within(folder, 'background'));
  const backgrounds = await Promise.all(
    cameras.map(async (camera) => {
      const own = ofCamera(empties, camera, '');
      return own ? (await pathsIn(own)).filter((path) => /\.(png|jpe?g|webp)$/i.test(path)) : [];
    }),
  );
  return { actor, cameras, sequences, backgrounds, sources: [calibration, ...sources], warnings };
}
