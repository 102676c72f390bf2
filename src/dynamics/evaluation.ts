// A model against the film that it was not trained on, beside plain skinning and its own parts left out.
import { mean, range } from '../math/scalar.js';
import * as vec3 from '../math/vec3.js';
import type { CalibratedCamera } from '../model/calibration.js';
import { InputError } from '../model/errors.js';
import { NO_FACE } from '../model/mesh.js';
import type { Pose } from '../model/skeleton.js';
import { type Capture, LOOSE, type View } from './capture.js';
import { TemplatePoser } from './geometry/posing.js';
import { DynamicGeometry, type DynamicsModel, type GeometryModel } from './model.js';
import { cover, project, windowRound } from './projection.js';
import { compareViews, drawTextured } from './texture/measures.js';
import { TextureNet } from './texture/network.js';
import { type FrameOfTake, framesOf, marksOf } from './trainer.js';
import { drawStatic } from './training/static-look.js';
import { windowAt } from './window.js';

/** `learned` is the whole model. `sharedFilter`, which has no DeltaNet either, is there if it was trained. */
export type ByGeometry = Record<'skinning' | 'learned' | 'noDeltaNet', number> & { sharedFilter?: number };

export interface Evaluation {
  /** The mean intersection over union of the silhouettes, through all cameras. */
  iou: ByGeometry;
  /** The same through the held-out cameras alone, if there are any. */
  heldOutCameraIou?: ByGeometry;
  /** The mean distance of the loose vertices from where they really were, if that is known. */
  millimetres?: ByGeometry;
  /** On the learned geometry, through the held-out cameras, or all if there are none. Colours run from 0 to 1. */
  texture: Record<'static' | 'dynamic', { mse: number; ssim: number }>;
  /** How many of the held-out frames were measured. */
  frames: number;
}

type Deformer = (poses: readonly Pose[]) => Float32Array;

/** A number for each of `deformersOf`, in its order. */
type Row = number[];

type TextureErrors = Evaluation['texture'];

interface FrameMeasures {
  /** One for each camera that sees the body. */
  overlaps: { isHeldOut: boolean; row: Row }[];
  /** Left out unless the capture knows where its cloth was. */
  millimetres?: Row;
  /** One for each camera that the texture is measured through. */
  looks: TextureErrors[];
}

/** A view's pixel shows the body from this alpha up. */
const HALF_OPAQUE = 128;
const MOST_FRAMES = 120;
/** Takes may share this many of their poses, such as the one that they start from. */
const CHANCE_REPEATS = 0.4;

export function overlapOf(camera: CalibratedCamera, positions: Float32Array, indices: Uint32Array, view: View): number {
  const points = project(camera, positions);
  const { faces, left, top, width } = cover(points, indices, windowRound(camera, points, 1, view));
  let [drawn, filmed, shared] = [0, 0, 0];
  for (const face of faces) if (face !== NO_FACE) drawn++;
  for (let pixel = 0; pixel < view.width * view.height; pixel++) {
    if (view.pixels[4 * pixel + 3] < HALF_OPAQUE) continue;
    filmed++;
    const row = view.top - top + Math.floor(pixel / view.width);
    const column = view.left - left + (pixel % view.width);
    if (faces[row * width + column] !== NO_FACE) shared++;
  }
  return shared / (drawn + filmed - shared || 1);
}

function deformersOf(model: DynamicsModel): [keyof ByGeometry, Deformer][] {
  const poser = new TemplatePoser(model.template);
  const deformerOf = (parts: GeometryModel): Deformer => {
    const geometry = new DynamicGeometry(parts);
    return (poses) => geometry.deform(poses).positions;
  };
  const deformers: [keyof ByGeometry, Deformer][] = [
    ['skinning', (poses) => poser.pose(poses[poses.length - 1]).positions],
    ['learned', deformerOf(model)],
    ['noDeltaNet', deformerOf({ ...model, fine: undefined })],
  ];
  if (model.sharedFilter)
    deformers.push(['sharedFilter', deformerOf({ ...model, coarse: model.sharedFilter, fine: undefined })]);
  return deformers;
}

/** Throws unless a model can be measured on a capture, and gives the held-out frames. */
export function heldOutFrames(capture: Capture, { template, seen }: DynamicsModel): FrameOfTake[] {
  const { positions } = capture.template;
  if (positions.length !== template.positions.length || positions.some((value, at) => value !== template.positions[at]))
    throw new InputError(
      'the model was trained on another character, or with another --preset; give what it was trained with',
    );
  const frames = framesOf(capture, 'held out');
  if (frames.length === 0) throw new InputError('none of its takes is held out, so there is nothing to measure by');
  const [marks, known] = [marksOf(capture, frames, capture.heldOutCameras), new Set(seen?.frames)];
  if (marks.cameras.some((mark) => seen?.cameras.includes(mark)))
    throw new InputError(
      'the model was trained through a camera that is held out here; give the --hold-out of its training',
    );
  if (marks.frames.filter((mark) => known.has(mark)).length > CHANCE_REPEATS * frames.length)
    throw new InputError('the model was trained on frames that are held out here; give the --frames of its training');
  return frames;
}

function meanMillimetres(shape: Float32Array, truth: Float32Array, vertices: readonly number[]): number {
  return 1000 * mean(vertices.map((vertex) => vec3.distance(vec3.read(shape, vertex), vec3.read(truth, vertex))));
}

function frameMeter(
  capture: Capture,
  model: DynamicsModel,
  deformers: readonly [keyof ByGeometry, Deformer][],
): (frame: FrameOfTake) => FrameMeasures {
  const { template, cameras, heldOutCameras, takes, rate } = capture;
  const textureNet = new TextureNet(model.template, model.window, model.texture.shape, model.texture.weights);
  const loose = range(template.rigidity.length).filter((vertex) => template.rigidity[vertex] < LOOSE);
  const learnedAt = deformers.findIndex(([name]) => name === 'learned');
  return ({ take, frame }) => {
    const poses = windowAt(takes[take].poses, rate, frame, model.window);
    const shapes = deformers.map(([, deform]) => deform(poses));
    const [learned, truth] = [shapes[learnedAt], capture.truth?.(take, frame)];
    const views = cameras.flatMap((camera, index) => {
      const view = capture.view(take, frame, index);
      return view.width ? [{ camera, view, isHeldOut: heldOutCameras.includes(index) }] : [];
    });
    const looks = views
      .filter(({ isHeldOut }) => isHeldOut || heldOutCameras.length === 0)
      .map(({ camera, view }) => {
        const texture = textureNet.predict(poses, camera);
        return {
          static: compareViews(drawStatic(model, learned, camera, view), view),
          dynamic: compareViews(drawTextured(model.template, learned, texture, camera, view), view),
        };
      });
    return {
      overlaps: views.map(({ camera, view, isHeldOut }) => ({
        isHeldOut,
        row: shapes.map((shape) => overlapOf(camera, shape, template.indices, view)),
      })),
      millimetres: truth && loose.length ? shapes.map((shape) => meanMillimetres(shape, truth, loose)) : undefined,
      looks,
    };
  };
}

function meanLook(looks: readonly TextureErrors[]): TextureErrors {
  const overlapping = looks.filter((look) => Number.isFinite(look.static.mse));
  if (overlapping.length === 0)
    throw new InputError(
      'the model and the film never overlap in the cameras that it is measured through; check their calibration',
    );
  const meanOf = (kind: keyof TextureErrors): TextureErrors['static'] => ({
    mse: mean(overlapping.map((look) => look[kind].mse)),
    ssim: mean(overlapping.map((look) => look[kind].ssim)),
  });
  return { static: meanOf('static'), dynamic: meanOf('dynamic') };
}

export function evaluateModel(capture: Capture, model: DynamicsModel): Evaluation {
  const all = heldOutFrames(capture, model);
  const frames = all.filter((_, at) => at % Math.ceil(all.length / MOST_FRAMES) === 0);
  const deformers = deformersOf(model);
  const measured = frames.map(frameMeter(capture, model, deformers));

  const byGeometry = (rows: readonly Row[]): ByGeometry =>
    Object.fromEntries(deformers.map(([name], at) => [name, mean(rows.map((row) => row[at]))])) as ByGeometry;
  const overlaps = measured.flatMap((each) => each.overlaps);
  const heldOut = overlaps.filter(({ isHeldOut }) => isHeldOut);
  const errors = measured.flatMap(({ millimetres }) => (millimetres ? [millimetres] : []));
  return {
    iou: byGeometry(overlaps.map(({ row }) => row)),
    heldOutCameraIou: heldOut.length ? byGeometry(heldOut.map(({ row }) => row)) : undefined,
    millimetres: errors.length ? byGeometry(errors) : undefined,
    texture: meanLook(measured.flatMap(({ looks }) => looks)),
    frames: frames.length,
  };
}
