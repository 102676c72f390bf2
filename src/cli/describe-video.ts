// What `move --video` tells a person.

import { centimetres } from '../model/words.js';
import type { VideoMoved } from '../node/move-video.js';
import { describeClip } from './describe.js';
import { howToFilm } from './guidance.js';

function cameraLine({ camera: { pitch }, miss }: VideoMoved): string {
  const tilt = `looks ${Math.abs(pitch).toFixed(0)}° ${pitch < 0 ? 'up' : 'down'}`;
  return miss === undefined
    ? `The camera ${tilt}, which was levelled`
    : `The first camera ${tilt}; the cameras agree within ${centimetres(miss)}`;
}

function priorLine({ matches }: VideoMoved): string[] {
  const used = matches.filter((match) => match.used);
  if (matches.length === 0) return [];
  if (used.length === 0) return ['No known motion is near enough to guide its depth'];
  const seconds = used.reduce((total, { from, to }) => total + to - from, 0);
  return [
    `Its depth was guided for ${seconds.toFixed(1)} s by ${[...new Set(used.map(({ motion }) => motion))].join(', ')}`,
  ];
}

export function describeVideoMove(result: VideoMoved): string {
  const { output, clip, root, fidelity, compare, film, unrefined } = result;
  const stages = Object.entries(fidelity).map(
    ([stage, { jointError, overlap }]) =>
      `  ${stage.padEnd(11)}${jointError.toFixed(3).padEnd(28)}${overlap.toFixed(3)}`,
  );
  return [
    `${output}: 1 new clip`,
    describeClip(clip, root),
    cameraLine(result),
    ...priorLine(result),
    `  ${'stage'.padEnd(11)}${'joint error (torso lengths)'.padEnd(28)}silhouette IoU`,
    ...stages,
    ...(unrefined ? [`It was not refined against the silhouette: ${unrefined}`] : []),
    ...(film === undefined ? [] : [`${film}: the film that ComfyUI made`]),
    ...(compare === undefined ? [] : [`${compare}: the video beside the character`]),
    howToFilm(output, clip.name),
  ].join('\n');
}
