// What `dynamics capture`, `train`, `eval` and `demo` tell a person.
import type { ByGeometry } from '../dynamics/evaluation.js';
import { NETWORKS, type Network } from '../dynamics/training/networks.js';
import { sum } from '../math/scalar.js';
import { counted } from '../model/words.js';
import type { CaptureWritten } from '../node/dynamics-capture.js';
import type { DynamicsEvaluated, DynamicsTrained } from '../node/dynamics-jobs.js';

const GEOMETRIES: Record<keyof ByGeometry, string> = {
  skinning: 'plain skinning',
  sharedFilter: 'shared filter',
  noDeltaNet: 'no DeltaNet',
  learned: 'learned',
};

const row = (name: string, ...cells: (string | undefined)[]): string =>
  `  ${name.padEnd(16)}${cells.map((cell) => cell?.padStart(18) ?? '').join('')}`;

export function describeCapture({ output, vertices, looseVertices, cameras, rate, takes }: CaptureWritten): string {
  const seconds = (isHeldOut: boolean): string =>
    (sum(takes.map(({ frames, heldOut }) => (heldOut === isHeldOut ? frames : 0))) / rate).toFixed(0);
  return [
    `${output}: ${seconds(false)} s to train on and ${seconds(true)} s held out, through ${counted(cameras, 'camera')}`,
    `${looseVertices} of the template's ${vertices} vertices are cloth`,
  ].join('\n');
}

export function describeTraining({ model, plot, resumed, losses }: DynamicsTrained): string {
  return [
    `${model}: trained${resumed ? ', going on from a checkpoint' : ''}`,
    row('loss', 'at first', 'at last'),
    ...Object.entries(losses).map(([network, { first, last }]) =>
      row(NETWORKS[network as Network], first.toPrecision(3), last.toPrecision(3)),
    ),
    `${plot}: the losses`,
  ].join('\n');
}

export function describeEvaluation({
  iou,
  heldOutCameraIou,
  millimetres,
  texture,
  frames,
  compare,
}: DynamicsEvaluated): string {
  const kinds = (Object.keys(GEOMETRIES) as (keyof ByGeometry)[]).filter((kind) => iou[kind] !== undefined);
  const removed = 100 * (1 - (1 - iou.learned) / (1 - iou.skinning));
  return [
    `On ${counted(frames, 'held-out frame')}, the model removes ${removed.toFixed(0)} % of plain skinning's silhouette error`,
    row('geometry', 'IoU', heldOutCameraIou && 'held-out cameras', millimetres && "cloth's error, mm"),
    ...kinds.map((kind) =>
      row(
        GEOMETRIES[kind],
        iou[kind]?.toFixed(3),
        heldOutCameraIou?.[kind]?.toFixed(3),
        millimetres?.[kind]?.toFixed(0),
      ),
    ),
    row('texture', 'MSE', 'SSIM'),
    ...Object.entries(texture).map(([kind, { mse, ssim }]) => row(kind, mse.toFixed(4), ssim.toFixed(3))),
    ...(compare === undefined ? [] : [`${compare}: the film beside plain skinning and the model`]),
  ].join('\n');
}
