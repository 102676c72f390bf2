// A video of a person becomes a clip of a character.
import { capture, type Unrefined } from '../capture/video/capture.js';
import { comparisonFilm, type Staging } from '../capture/video/comparison.js';
import { type Evidence, evidenceOf } from '../capture/video/evidence.js';
import { type Fidelity, FidelityMeter } from '../capture/video/fidelity.js';
import type { Footage } from '../capture/video/footage.js';
import { bonesOfMarks, generatedMotions, type KnownMotion, recordedMotions } from '../capture/video/library.js';
import { Likeness } from '../capture/video/likeness.js';
import { findPeople, mainPerson, NobodyError, type Person } from '../capture/video/people.js';
import { recordingOf } from '../capture/video/recording.js';
import type { Match } from '../capture/video/retrieval.js';
import { type Fit, sampleOf, shownAt } from '../capture/video/solver.js';
import { samePerson, triangulate } from '../capture/video/triangulation.js';
import { type Watched, watchPerson } from '../capture/video/watch.js';
import type { Motion } from '../formats/motion/read.js';
import { clipNameOf } from '../formats/motion/recording.js';
import { blockCharacter } from '../generate/block.js';
import { inlinePool, type Pool } from '../kernels/pool.js';
import { DEGREE, mean, runsWhere } from '../math/scalar.js';
import * as vec3 from '../math/vec3.js';
import { type CalibratedCamera, resizedCamera } from '../model/calibration.js';
import type { Asset } from '../model/character.js';
import { type Clip, samplePose } from '../model/clip.js';
import type { ImageCodecs } from '../model/codecs.js';
import { InputError, namingFile } from '../model/errors.js';
import { jointPosition, type Pose, worldMatrices } from '../model/skeleton.js';
import type { Film } from '../render/film.js';
import { loadScene } from '../render/scene.js';
import type { BoneMap } from '../rig/roles/bone-map.js';
import { roleNamesOf } from '../rig/roles/named.js';
import { BODY_POINTS } from '../vision/body-landmarks.js';
import type { Networks } from '../vision/networks.js';
import { pooledNetworks } from '../vision/pooled-networks.js';
import { type ProgressOptions, runStage } from './progress.js';
import { animateAsset, type ClipReport } from './retarget.js';
import { standInFor } from './stand-in.js';

export interface VideoMoveOptions extends ProgressOptions {
  codecs: ImageCodecs;
  networks: Networks;
  pool?: Pool;
  /** What to call the clip. By default it is named after the video. */
  name?: string;
  /** Which person to follow, from 1 for the leftmost in the first video. By default the most prominent. */
  person?: number;
  /** One for each video, where there are several. */
  cameras?: readonly CalibratedCamera[];
  /** More motions to compare the video with, beside the built-in clips. */
  library?: readonly Motion[];
  /** Takes the travel out. By default it is on the root bone. */
  inPlace?: boolean;
  /** Overrides the roles that are found in the character. */
  map?: BoneMap;
  /** What to call the character in messages. */
  title?: string;
}

export interface VideoMoveReport {
  clip: ClipReport;
  /** The bone that carries travel. Without one it is on the hips. */
  root?: string;
  /** Everyone in the first video, from the left: the seconds between which they show, and how far across, from 0 to 1. */
  people: { from: number; to: number; across: number }[];
  /** Which of them was followed, from 1. */
  person: number;
  /** Degrees by which the first camera looks down and is rolled. The clip is level. */
  camera: { pitch: number; roll: number };
  /** With several cameras: metres by which their lines of sight usually miss a joint. */
  miss?: number;
  matches: Match[];
  /** Why there is no `refine` among the stages, if there is none. */
  unrefined?: Unrefined;
  /** After each stage. */
  fidelity: { landmarks: Fidelity; fit: Fidelity; refine?: Fidelity; clip: Fidelity };
}

export interface VideoMove extends VideoMoveReport {
  /** As it was given, in its own axes and units, with the new clip after its own. */
  asset: Asset;
  /** The first video beside the character. Nothing is drawn until its frames are asked for. */
  comparison: Film;
  warnings: string[];
}

interface Seen extends Pick<VideoMoveReport, 'people' | 'person' | 'miss'> {
  watched: Watched;
  evidence: Evidence;
  /** Of further cameras that were of no use. */
  warnings: string[];
}

/** Seconds for which the performer may be lost without a warning, and the share of the frames that may hide the feet. */
const BLINK = 0.25;
const FEET_UNSEEN = 0.3;
/** A video and its calibration may differ in shape by this share, as codecs round a side up to 16 pixels. */
const SAME_SHAPE = 0.03;

function checkCameras(views: readonly Footage[], cameras: readonly CalibratedCamera[] | undefined): CalibratedCamera[] {
  if (views.length === 0) throw new InputError('give a video');
  if (!cameras && views.length === 1) return [];
  if (!cameras)
    throw new InputError('several videos need the calibration of their cameras; give it with --calibration');
  if (views.length < 2 || cameras.length !== views.length)
    throw new InputError(
      `the calibration has ${cameras.length} cameras; give a video for each, and at least two, not ${views.length}`,
    );
  return cameras.map((camera, at) => {
    const { name, width, height } = views[at];
    if (Math.abs((width * camera.height) / (height * camera.width) - 1) < SAME_SHAPE)
      return resizedCamera(camera, width, height);
    throw new InputError(
      `${name}: it is ${width} × ${height}, and camera ${at + 1} was calibrated at ${camera.width} × ${camera.height}; give the videos uncropped, in the calibration's order`,
    );
  });
}

async function watched(footage: Footage, person: Person, networks: Networks): Promise<Watched> {
  const seen = await watchPerson(footage, person, networks);
  if (seen.glimpses.length >= 2) return seen;
  throw new NobodyError(footage);
}

async function see(
  views: readonly Footage[],
  cameras: readonly CalibratedCamera[],
  networks: Networks,
  chosen?: number,
): Promise<Seen> {
  const [first, ...others] = views;
  const found = await findPeople(first, networks);
  const person = chosen ?? 1 + mainPerson(found, first);
  const performer = found[person - 1];
  if (!performer)
    throw new InputError(
      `${first.name}: there is no person ${person} in it; choose from 1 to ${found.length}, counted from the left`,
    );
  const people = found.map(({ spots }) => ({
    from: spots[0].time,
    to: spots[spots.length - 1].time,
    across: mean(spots.map(({ middle }) => middle[0])) / first.width,
  }));
  const own = await watched(first, performer, networks);
  const seen = { people, person, watched: own, evidence: evidenceOf(own.glimpses, first), warnings: [] as string[] };
  if (others.length === 0) return seen;
  const all = [{ camera: cameras[0], glimpses: seen.evidence.glimpses }];
  for (const [at, footage] of others.entries()) {
    const camera = cameras[at + 1];
    try {
      const candidates = await findPeople(footage, networks);
      const twin = candidates[samePerson(performer, cameras[0], candidates, camera)];
      all.push({ camera, glimpses: evidenceOf((await watched(footage, twin, networks)).glimpses, footage).glimpses });
    } catch (error) {
      if (!(error instanceof NobodyError) || seen.warnings.length === others.length - 1) throw error;
      seen.warnings.push(`${footage.name}: no person was found in it, so its camera was left out`);
    }
  }
  const { evidence, miss } = triangulate(all);
  return { ...seen, evidence, miss };
}

function sightWarnings({ watched: { times }, evidence: { glimpses } }: Seen, { duration }: Footage): string[] {
  const found = new Set(glimpses.map(({ time }) => time));
  const gaps = runsWhere(times.map((time) => !found.has(time)))
    .map(([first, last]) => [times[first], times[last + 1] ?? duration])
    .filter(([from, to]) => to - from > BLINK)
    .map(([from, to]) => `from ${from.toFixed(1)} to ${to.toFixed(1)} s`);
  const { left, right } = BODY_POINTS.ankle;
  const cropped = mean(glimpses.map(({ visibility }) => Number(!visibility[left] && !visibility[right])));
  return [
    ...(gaps.length ? [`the person is not seen ${gaps.join(', ')}; the poses around are joined, or held`] : []),
    ...(cropped > FEET_UNSEEN
      ? ['the feet are often out of the picture, and the legs are then left standing; film the whole body']
      : []),
  ];
}

/** The retargeter turns a clip to face +Z. This is the turn about the upright that takes it back to the room's axes. */
function turnBack(fit: Fit, likeness: Likeness, poseAt: (time: number) => Pose): number {
  const { rig, body } = likeness.character;
  const bones = bonesOfMarks(body);
  const hipsIn = (pose: Pose): vec3.Vec3 => {
    const worlds = worldMatrices(rig.skeleton, pose);
    const [left, right] = Object.values(BODY_POINTS.hip).map((mark) => jointPosition(worlds, bones.get(mark) ?? 0));
    return vec3.level(vec3.sub(left, right));
  };
  let [sine, cosine] = [0, 0];
  for (const frame of sampleOf(fit)) {
    const [from, to] = [poseAt(fit.times[frame]), likeness.poser.pose(likeness.postureOf(shownAt(fit, frame)))].map(
      hipsIn,
    );
    sine += vec3.cross(from, to)[1];
    cosine += vec3.dot(from, to);
  }
  return Math.atan2(sine, cosine);
}

function stagingOf(fit: Fit, { character: { rig, body } }: Likeness, clip: Clip, turn: number): Staging {
  const [x, y, z] = vec3.average(sampleOf(fit).map((frame) => shownAt(fit, frame).eyeInRoom()));
  const view = { yaw: Math.atan2(x, z) - turn, pitch: Math.atan2(y, Math.hypot(x, z)) };
  return (time) => {
    const pose = samplePose(rig.skeleton, clip, time);
    return { ...view, pose, under: vec3.level(jointPosition(worldMatrices(rig.skeleton, pose), body.pelvis)) };
  };
}

async function libraryOf(motions: readonly Motion[]): Promise<KnownMotion[]> {
  return (await Promise.all(motions.map((motion) => namingFile(motion.name, () => recordedMotions(motion))))).flat();
}

/**
 * Adds the motion of a person in a video, or in several calibrated ones, to any rigged humanoid as a clip of the
 * video's length. Its mesh, skeleton, axes and units stay as they are.
 */
export async function captureMove(
  asset: Asset,
  views: readonly Footage[],
  options: VideoMoveOptions,
): Promise<VideoMove> {
  const {
    codecs,
    pool = inlinePool,
    library: motions = [],
    title = 'the character',
    inPlace,
    map,
    onProgress,
    signal,
  } = options;
  const cameras = checkCameras(views, options.cameras);
  if (cameras.length && motions.length)
    throw new InputError('several cameras measure depth, and need no --library; leave it out');
  const [footage] = views;
  const { name = clipNameOf(footage.name) } = options;
  if (name.trim() === '') throw new InputError('the name of a clip cannot be empty');
  const networks = pooledNetworks(options.networks, pool);
  const standIn = await namingFile(title, () => standInFor(asset, map?.target));
  const { character } = standIn;
  const likeness = await namingFile(title, () => new Likeness(character));
  const library = [...generatedMotions(standInFor(blockCharacter()).character), ...(await libraryOf(motions))];
  const scene = await loadScene(character, codecs);

  const seen = await runStage('watch', options, () => see(views, cameras, networks, options.person));
  const { evidence, people, person, miss } = seen;
  const meter = new FidelityMeter(evidence, likeness, scene);
  const { fit, matches, fidelity, unrefined } = await runStage('capture', options, () =>
    capture(evidence, { likeness, library, meter, scene, networks, pool }),
  );
  const recording = recordingOf(fit, evidence.glimpses, likeness, name, footage.duration);
  const roles = { source: roleNamesOf(character.rig.skeleton, character.body), target: map?.target };
  const animated = await animateAsset(
    asset,
    { name: footage.name, recording, warnings: [] },
    { name, title, inPlace, map: roles, motionUp: '+Y', onProgress, signal },
  );

  const clip = standIn.fromFile(animated.asset.clips[animated.asset.clips.length - 1]);
  const poseAt = (time: number): Pose => samplePose(character.rig.skeleton, clip, time);
  const turn = turnBack(fit, likeness, poseAt);
  const others =
    people.length > 1 && options.person === undefined
      ? [`${people.length} people are in it, and number ${person} from the left was followed; --person chooses another`]
      : [];
  return {
    asset: animated.asset,
    clip: animated.clips[0],
    root: animated.root,
    people,
    person,
    camera: { pitch: fit.lasting.pitch / DEGREE, roll: fit.lasting.roll / DEGREE },
    miss,
    matches,
    unrefined,
    fidelity: { ...fidelity, clip: meter.measure(fit, (frame) => ({ pose: poseAt(fit.times[frame]), turn })) },
    comparison: comparisonFilm(footage, seen.watched, scene, stagingOf(fit, likeness, clip, turn), pool),
    warnings: [
      ...[...others, ...sightWarnings(seen, footage)].map((warning) => `${footage.name}: ${warning}`),
      ...seen.warnings,
      ...animated.warnings,
    ],
  };
}
