// The first three stages of training: EGNet by silhouettes, the light, and DeltaNet by silhouettes and colours.
import { edgeGraph } from '../../geometry/topology.js';
import { type Graph, keepLinks } from '../../math/graph.js';
import { drawFor, seededRandom } from '../../math/random.js';
import { range } from '../../math/scalar.js';
import * as vec3 from '../../math/vec3.js';
import { NO_FACE } from '../../model/mesh.js';
import { type Capture, LOOSE, type Template, type View } from '../capture.js';
import { arapLoss, movesBack, movesOf, offsetsBack, offsetsOf } from '../geometry/deformation.js';
import type { GraphNetShape } from '../geometry/graph-net.js';
import { coarseNet, currentOf, fineNet, type Moment, MomentReader, type SurfaceNet } from '../geometry/networks.js';
import { withOffsets, withOffsetsBack } from '../geometry/posing.js';
import { DynamicGeometry, type GeometryModel } from '../model.js';
import { type Coverage, cover, placeOf, project, projectBack, windowRound } from '../projection.js';
import { type FrameOfTake, framesOf, type Trainer, type TrainerState, trainingCameras } from '../trainer.js';
import { type WindowShape, windowAt } from '../window.js';
import { chromaLoss, laplacianLoss, stretchLoss, tintsOf } from './detail-losses.js';
import { filmedAt, fitLight, patchesOf, vertexNormals } from './shading.js';
import { pairOutlines, silhouetteLoss } from './silhouette.js';

export interface Sampling {
  seed: number;
  /** Cameras that each step looks through. */
  cameras: number;
}

interface Sample extends FrameOfTake {
  cameras: number[];
}

/** One camera's look at the deformed template. */
interface Look {
  camera: number;
  view: View;
  points: Float32Array;
  coverage: Coverage;
}

/** Beside the silhouette's mean miss in metres. */
const WEIGHTS = { arap: 2, stretch: 3, chroma: 0.1, laplacian: 100 };
const WEIGHT_DECAY = 0.05;
/** Frames that a network is shown before its first step, so that it normalises by more than one. */
const PRIMING_FRAMES = 40;
/** Pixels round the drawn template, so that its whole outline is inside its window. */
const MARGIN = 3;
/** Frames, and pixels of each, from which a camera's light is fitted. */
const LIGHT_SAMPLES = { frames: 24, pixels: 150 };

function sampler(capture: Capture, { seed, cameras }: Sampling, stage: string): (index: number) => Sample {
  const frames = framesOf(capture, 'training');
  return (index) => {
    const random = seededRandom(2 ** 32 * drawFor(`${stage} ${seed} ${index}`));
    const shuffled = trainingCameras(capture)
      .map((camera) => [random(), camera])
      .sort(([a], [b]) => a - b);
    return {
      ...frames[Math.floor(random() * frames.length)],
      cameras: shuffled.slice(0, cameras).map(([, camera]) => camera),
    };
  };
}

/** The edges of loose cloth. */
function seamsOf(template: Template): Graph {
  return keepLinks(edgeGraph(template), (from, to) => Math.min(template.rigidity[from], template.rigidity[to]) < LOOSE);
}

function momentsOf(capture: Capture, window: WindowShape): (sample: FrameOfTake) => Moment {
  const reader = new MomentReader(capture.template);
  return ({ take, frame }) => reader.read(windowAt(capture.takes[take].poses, capture.rate, frame, window));
}

function looksAt(capture: Capture, { take, frame, cameras }: Sample, positions: Float32Array): Look[] {
  return cameras.flatMap((camera) => {
    const [view, points] = [capture.view(take, frame, camera), project(capture.cameras[camera], positions)];
    if (view.width === 0) return [];
    const coverage = cover(points, capture.template.indices, windowRound(capture.cameras[camera], points, MARGIN));
    return [{ camera, view, points, coverage }];
  });
}

/** The silhouette loss and any other as a mean over cameras, and the cloth's stretch, with their gradient by the offsets. */
function filmLoss(
  capture: Capture,
  seams: Graph,
  sample: Sample,
  moment: Moment,
  positions: Float32Array,
  other?: (look: Look, weight: number, byPoints: Float32Array) => number,
): { loss: number; byOffsets: Float32Array } {
  const { template, cameras } = capture;
  const [looks, byPositions] = [looksAt(capture, sample, positions), new Float32Array(positions.length)];
  let loss = stretchLoss(seams, template.positions, positions, WEIGHTS.stretch, byPositions);
  for (const look of looks) {
    const { camera, view, points, coverage } = look;
    const [pulls, byPoints] = [pairOutlines(template, coverage, view), new Float32Array(points.length)];
    if (pulls.length === 0) continue;
    const metresAPixel =
      placeOf(coverage, template.indices, points, pulls[pulls.length >> 2].pixel, 2) / cameras[camera].focal[0];
    loss += silhouetteLoss(pulls, coverage, template.indices, points, metresAPixel / looks.length, byPoints);
    loss += other?.(look, 1 / looks.length, byPoints) ?? 0;
    projectBack(cameras[camera], points, byPoints, byPositions);
  }
  return { loss, byOffsets: withOffsetsBack(currentOf(moment), byPositions) };
}

/** `lossOf` is given the network's output for a sample, and gives the loss and its gradient by that output. */
function trainerOf(
  surface: SurfaceNet,
  sampleAt: (index: number) => Sample,
  momentAt: (sample: Sample) => Moment,
  saved: TrainerState | undefined,
  lossOf: (output: Float32Array, sample: Sample, moment: Moment) => [number, Float32Array],
): Trainer {
  if (saved) surface.net.restore(saved);
  else for (const seen of range(PRIMING_FRAMES)) surface.forward(momentAt(sampleAt(-1 - seen)), seen + 1);
  return {
    async step(index, rate) {
      const sample = sampleAt(index);
      const moment = momentAt(sample);
      const [loss, gradient] = lossOf(surface.forward(moment, PRIMING_FRAMES + index + 1), sample, moment);
      surface.backward(gradient);
      surface.net.descend(index + 1, rate, WEIGHT_DECAY);
      return loss;
    },
    state: async () => surface.net.state(),
  };
}

export function coarseTrainer(
  capture: Capture,
  { graph, window }: Pick<GeometryModel, 'graph' | 'window'>,
  shape: GraphNetShape,
  sampling: Sampling,
  saved?: TrainerState,
): Trainer {
  const { template } = capture;
  const net = coarseNet(template, graph, window.past + 1, { shape });
  const [sampleAt, momentAt] = [sampler(capture, sampling, 'coarse'), momentsOf(capture, window)];
  const seams = seamsOf(template);
  return trainerOf(net, sampleAt, momentAt, saved, (parameters, sample, moment) => {
    const moves = movesOf(parameters);
    const positions = withOffsets(currentOf(moment), offsetsOf(graph, template.positions, moves));
    const { loss, byOffsets } = filmLoss(capture, seams, sample, moment, positions);
    const byMoves = offsetsBack(graph, template.positions, byOffsets);
    const stiffness = arapLoss(graph, template.positions, moves, WEIGHTS.arap, byMoves);
    return [loss + stiffness, movesBack(parameters, byMoves)];
  });
}

/** For each of `trainingCameras`, with the static texture on the coarse geometry. */
export function fitLighting(capture: Capture, model: GeometryModel, seed: number): Float32Array[] {
  const { template } = capture;
  const [geometry, momentAt, cameras] = [
    new DynamicGeometry(model),
    momentsOf(capture, model.window),
    trainingCameras(capture),
  ];
  const sampleAt = sampler(capture, { seed, cameras: cameras.length }, 'lighting');
  const samples = capture.cameras.map((): Parameters<typeof fitLight>[0][number][] => []);
  for (const sample of range(LIGHT_SAMPLES.frames).map(sampleAt)) {
    const moment = momentAt(sample);
    const positions = withOffsets(currentOf(moment), geometry.offsetsAt(moment));
    const normals = vertexNormals(positions, template.indices);
    for (const { camera, view, coverage } of looksAt(capture, sample, positions)) {
      const patchAt = patchesOf(template, normals, coverage);
      const shown = range(coverage.faces.length).filter(
        (pixel) => coverage.faces[pixel] !== NO_FACE && filmedAt(view, coverage, pixel) >= 0,
      );
      for (const pixel of shown.filter((_, at) => at % Math.ceil(shown.length / LIGHT_SAMPLES.pixels) === 0)) {
        const color = vec3.scale(vec3.read(view.pixels.subarray(filmedAt(view, coverage, pixel)), 0), 1 / 255);
        samples[camera].push({ ...patchAt(pixel), color });
      }
    }
  }
  return cameras.map((camera) => fitLight(samples[camera]));
}

export function fineTrainer(
  capture: Capture,
  model: GeometryModel,
  lighting: readonly Float32Array[],
  shape: GraphNetShape,
  sampling: Sampling,
  saved?: TrainerState,
): Trainer {
  const { template } = capture;
  const [coarse, net] = [new DynamicGeometry(model), fineNet(template, model.window.past + 1, { shape })];
  const [sampleAt, momentAt] = [sampler(capture, sampling, 'fine'), momentsOf(capture, model.window)];
  const [edges, seams, cameras] = [edgeGraph(template), seamsOf(template), trainingCameras(capture)];
  return trainerOf(net, sampleAt, momentAt, saved, (details, sample, moment) => {
    const positions = withOffsets(
      currentOf(moment),
      coarse.offsetsAt(moment).map((offset, at) => offset + details[at]),
    );
    const normals = vertexNormals(positions, template.indices);
    const { loss, byOffsets } = filmLoss(
      capture,
      seams,
      sample,
      moment,
      positions,
      ({ camera, view, points, coverage }, weight, byPoints) => {
        const tints = tintsOf(template, normals, lighting[cameras.indexOf(camera)], coverage, view);
        return chromaLoss(tints, coverage, view, template.indices, points, weight * WEIGHTS.chroma, byPoints);
      },
    );
    return [loss + laplacianLoss(edges, template.rigidity, details, WEIGHTS.laplacian, byOffsets), byOffsets];
  });
}
