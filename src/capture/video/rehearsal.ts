// The network errs in much the same way whenever it sees the same pose. So the character is drawn as it was fitted, the
// network reads that, and what it gets wrong there, where the truth is known, is taken out of its reading of the video.
import type { Pool } from '../../kernels/pool.js';
import * as quat from '../../math/quat.js';
import { range } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { axesOf } from '../../render/camera.js';
import type { Shot } from '../../render/renderer.js';
import type { Scene } from '../../render/scene.js';
import { drawShots, drawShotsTask } from '../../render/sheet.js';
import { type BodyLandmarks, trackBody } from '../../vision/body-landmarks.js';
import type { Crop } from '../../vision/crop.js';
import type { Networks } from '../../vision/networks.js';
import { POSE } from './channels.js';
import type { Shown } from './equations.js';
import { type Evidence, pictured } from './evidence.js';
import { thinning } from './footage.js';
import type { Likeness } from './likeness.js';
import { type Fit, shownAt } from './solver.js';
import { type Bias, SPANS, spanIn } from './terms.js';

export interface Stagehands {
  /** The character, ready to draw. */
  scene: Scene;
  networks: Networks;
  pool: Pool;
}

/** Frames a second that are drawn, and how many of them are held at once. */
const RATE = 7.5;
const BATCH = 120;
/** Pixels: the side of a drawing, and of the network's crop in it. */
const SIDE = 272;
const CROP_SIDE = 256;
/** Seconds over which a bias is averaged, as the network's reading of one drawing has noise of its own. */
const BLUR = 0.1;
/** Metres, and a sine: an error beyond these is a blunder, which the network need not make twice. */
const BLUNDER = { place: 0.07, slope: 0.8 };

interface Rehearsed {
  shot: Shot;
  crop: Crop;
  /** What the network got wrong. */
  biasIn(reading: BodyLandmarks): Bias;
}

/** The character as the camera saw the performer, in a parallel view along the line to their hips. */
function rehearsed(shown: Shown, likeness: Likeness, evidence: Evidence, seen: Crop): Rehearsed {
  const toRoom = quat.invert(shown.links[shown.figure.room].turn);
  const [x, y, z] = shown.eyeInRoom();
  const view = { yaw: Math.atan2(x, z), pitch: Math.asin(y) };
  const axes = axesOf(view);
  const [right, up] = [axes.right, axes.up].map((axis) => shown.fromRoom(axis));
  const pixels = (CROP_SIDE * evidence.scale * shown.zoom) / seen.side;
  const [across, above] = pictured(evidence, seen.x, seen.y);
  const middle = vec3.scale([across - shown.pose[POSE.across], above - shown.pose[POSE.up], 0], 1 / shown.zoom);
  const target = vec3.scale(quat.rotate(toRoom, middle), 1 / likeness.scale);
  const biasIn = ({ points, world }: BodyLandmarks): Bias => ({
    places: new Map(
      [...shown.figure.marks].map(([mark, link]) => {
        const drawn = vec3.add(
          vec3.scale(right, points[mark][0] - SIDE / 2),
          vec3.scale(up, SIDE / 2 - points[mark][1]),
        );
        const error = vec3.sub(vec3.addScaled(middle, drawn, 1 / pixels), shown.links[link].position);
        return [mark, vec3.reject(error, shown.towardEye())];
      }),
    ),
    slopes: SPANS.map(
      (span) =>
        vec3.direction(world[span.from], world[span.to])[2] -
        vec3.dot(vec3.normalize(spanIn(shown, span)), shown.towardEye()),
    ),
  });
  return {
    shot: {
      camera: { ...view, target, scale: pixels * likeness.scale, width: SIDE, height: SIDE },
      pose: likeness.poser.pose(likeness.postureOf(shown)),
      floor: false,
    },
    crop: { x: SIDE / 2, y: SIDE / 2, side: CROP_SIDE, angle: (seen.angle ?? 0) - Math.atan2(up[0], up[1]) },
    biasIn,
  };
}

function blended(known: readonly { time: number; bias: Bias }[], time: number): Bias | undefined {
  const near = known.filter((each) => Math.abs(each.time - time) < 3 * BLUR);
  if (near.length === 0) return undefined;
  const meanOf = (errorIn: (bias: Bias) => Vec3, blunder: number): Vec3 => {
    let [total, weights] = [vec3.ZERO, 0.02];
    for (const each of near) {
      const error = errorIn(each.bias);
      const weight = Math.exp(-0.5 * ((each.time - time) / BLUR) ** 2) / (1 + (vec3.length(error) / blunder) ** 6);
      [total, weights] = [vec3.addScaled(total, error, weight), weights + weight];
    }
    return vec3.scale(total, 1 / weights);
  };
  return {
    places: new Map(
      [...near[0].bias.places.keys()].map((mark) => [
        mark,
        meanOf(({ places }) => places.get(mark) ?? vec3.ZERO, BLUNDER.place),
      ]),
    ),
    slopes: SPANS.map((_, span) => meanOf(({ slopes }) => [slopes[span], 0, 0], BLUNDER.slope)[0]),
  };
}

/** The network's bias in each frame of a fit whose figure is the likeness's own. Undefined where it saw nobody. */
export async function rehearse(
  fit: Fit,
  likeness: Likeness,
  evidence: Evidence,
  { scene, networks, pool }: Stagehands,
): Promise<(Bias | undefined)[]> {
  const isKept = thinning(RATE);
  const frames = range(fit.times.length).filter((frame) => isKept(fit.times[frame]));
  const known: { time: number; bias: Bias }[] = [];
  for (let first = 0; first < frames.length; first += BATCH) {
    const batch = frames.slice(first, first + BATCH);
    const staged = batch.map((frame) =>
      rehearsed(shownAt(fit, frame), likeness, evidence, evidence.glimpses[frame].outline.crop),
    );
    const drawings = await drawShots(
      drawShotsTask,
      scene,
      staged.map(({ shot }) => shot),
      pool,
    );
    const readings = await Promise.all(drawings.map((drawing, at) => trackBody(drawing, staged[at].crop, networks)));
    for (const [at, reading] of readings.entries())
      if (reading) known.push({ time: fit.times[batch[at]], bias: staged[at].biasIn(reading) });
  }
  return fit.times.map((time) => blended(known, time));
}
