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

const MOST_FRAMES = 120;
/** Takes may share this many of their poses, such as the one that they start from. */
const CHANCE_REPEATS = 0.4;

export function overlapOf(camera: CalibratedCamera, positions: Float32Array, indices: Uint32Array, view: View): number {
  const points = project(camera, positions);
  const { faces, left, top, width } = cover(points, indices, windowRound(camera, points, 1, view));
  let [drawn, filmed, shared] = [0, 0, 0];
  for (const face of faces) if (face !== NO_FACE) drawn++;
  for (let pixel = 0; pixel < view.width * view.height; pixel++) {
    if (view.pixels[4 * pixel + 3] < 128) continue;
    filmed++;
    if (
      faces[(view.top - top + Math.floor(pixel / view.width)) * width + view.left - left + (pixel % view.width)] !==
      NO_FACE
    )
      shared++;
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

export function evaluateModel(capture: Capture, model: DynamicsModel): Evaluation {
  const { template, cameras, heldOutCameras, takes, rate } = capture;
  const all = heldOutFrames(capture, model);
  const frames = all.filter((_, at) => at % Math.ceil(all.length / MOST_FRAMES) === 0);
  const deformers = deformersOf(model);
  const textureNet = new TextureNet(model.template, model.window, model.texture.shape, model.texture.weights);
  const loose = range(template.rigidity.length).filter((vertex) => template.rigidity[vertex] < LOOSE);

  const measured = frames.map(({ take, frame }) => {
    const poses = windowAt(takes[take].poses, rate, frame, model.window);
    const [shapes, truth] = [deformers.map(([, deform]) => deform(poses)), capture.truth?.(take, frame)];
    const views = cameras.flatMap((camera, index) => {
      const view = capture.view(take, frame, index);
      return view.width ? [{ camera, view, isHeldOut: heldOutCameras.includes(index) }] : [];
    });
    const looks = views
      .filter(({ isHeldOut }) => isHeldOut || heldOutCameras.length === 0)
      .map(({ camera, view }) => ({
        static: compareViews(drawStatic(model, shapes[1], camera, view), view),
        dynamic: compareViews(
          drawTextured(model.template, shapes[1], textureNet.predict(poses, camera), camera, view),
          view,
        ),
      }));
    return {
      overlaps: views.map(({ camera, view, isHeldOut }) => ({
        isHeldOut,
        values: shapes.map((shape) => overlapOf(camera, shape, template.indices, view)),
      })),
      errors:
        truth && loose.length
          ? [
              shapes.map(
                (shape) =>
                  1000 * mean(loose.map((vertex) => vec3.distance(vec3.read(shape, vertex), vec3.read(truth, vertex)))),
              ),
            ]
          : [],
      looks,
    };
  });

  const byGeometry = (rows: number[][]): ByGeometry =>
    Object.fromEntries(deformers.map(([name], at) => [name, mean(rows.map((row) => row[at]))])) as ByGeometry;
  const [overlaps, errors, looks] = [
    measured.flatMap((each) => each.overlaps),
    measured.flatMap((each) => each.errors),
    measured.flatMap((each) => each.looks).filter((look) => Number.isFinite(look.static.mse)),
  ];
  if (looks.length === 0)
    throw new InputError(
      `the model and the film never overlap in the cameras that it is measured through; check their calibration`,
    );
  const heldOut = overlaps.filter(({ isHeldOut }) => isHeldOut);
  const lookOf = (kind: 'static' | 'dynamic'): { mse: number; ssim: number } => ({
    mse: mean(looks.map((look) => look[kind].mse)),
    ssim: mean(looks.map((look) => look[kind].ssim)),
  });
  return {
    iou: byGeometry(overlaps.map(({ values }) => values)),
    heldOutCameraIou: heldOut.length ? byGeometry(heldOut.map(({ values }) => values)) : undefined,
    millimetres: errors.length ? byGeometry(errors) : undefined,
    texture: { static: lookOf('static'), dynamic: lookOf('dynamic') },
    frames: frames.length,
  };
}
