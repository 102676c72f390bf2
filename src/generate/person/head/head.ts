import { add, clay } from '../../../geometry/clay.js';
import { mirrorPoint, type Shape } from '../../../geometry/shapes.js';
import type { Vec3 } from '../../../math/vec3.js';
import * as vec3 from '../../../math/vec3.js';
import { centreOf, type Eye, type FaceMap, type Line } from '../../../rig/face/map.js';
import type { Layer } from '../../sculpt/layer.js';
import { skinLook } from '../skin.js';
import { beardLayers, stubble } from './beard.js';
import { type Eyes, eyesOf } from './eyes.js';
import { EARS_ON_TOP, earsOf, mouthOf, noseOf } from './features.js';
import { hairLayers } from './hair.js';
import { markPaints, teethLayers } from './marks.js';
import type { Skull } from './skull.js';

export interface Head {
  /** In the head's own space. */
  layers: Layer[];
  /** The skin with its features, and the left eye, for what is worn over them. */
  solid: Shape;
  eye: Eye;
  /** In model space. */
  map: FaceMap;
}

/** What is worn on a head takes from it. */
export interface Covering {
  /** All that is left for hair; none under a hood. */
  room?: Shape | 'none';
  /** It covers the sides and the back. Only ears that stand on top come through. */
  isClosed?: boolean;
  hidesMouth?: boolean;
}

function mapOf({ frame: { headBase, headSize } }: Skull, { eye, brow }: Eyes, seam?: Line): FaceMap {
  const place = (point: Vec3): Vec3 => vec3.addScaled(headBase, point, headSize);
  const left = (line: Line): Line => line.map(place);
  const right = (line: Line): Line => line.map(mirrorPoint).map(place).toReversed();
  const { min, max } = eye.bounds ?? { min: vec3.ZERO, max: vec3.ZERO };
  const image = { min: place([-max[0], min[1], min[2]]), max: place([-min[0], max[1], max[2]]) };
  return {
    unit: 2 * centreOf(eye)[0] * headSize,
    eyes: {
      left: { ...eye, upper: left(eye.upper), lower: left(eye.lower), bounds: { min: place(min), max: place(max) } },
      right: { ...eye, upper: right(eye.upper), lower: right(eye.lower), bounds: image },
    },
    brows: { left: left(brow), right: right(brow) },
    seam: seam && left(seam),
    chin: headBase[1],
  };
}

export function headOf(skull: Skull, { room, isClosed, hidesMouth }: Covering): Head {
  const [eyes, nose] = [eyesOf(skull), noseOf(skull)];
  const ears = earsOf(
    isClosed && !EARS_ON_TOP.includes(skull.face.ears) ? { ...skull, face: { ...skull.face, ears: 'none' } } : skull,
  );
  const mouth = mouthOf(skull, clay([add(skull.shape), ...nose.strokes]));
  const solid = clay([add(skull.shape), ...[eyes, nose, ears, mouth].flatMap(({ strokes }) => strokes)]);
  const paints = [
    ...nose.paints,
    ...ears.paints,
    ...stubble(skull),
    ...markPaints(skull),
    ...eyes.paints,
    ...mouth.paints,
  ];
  const look = skinLook(skull.frame, skull.frame.headSize, paints);
  const seam = hidesMouth ? undefined : mouth.seam;
  const layers = [
    { name: 'head', solid, cell: 0.0095, thinning: 21, fine: eyes.fine, look, detail: 2.2 },
    ...eyes.layers,
    ...(seam ? teethLayers(skull, seam) : []),
    ...(hidesMouth ? [] : beardLayers(skull)),
    ...(room === 'none' ? [] : hairLayers(skull, room, isClosed)),
  ];
  return { layers, solid, eye: eyes.eye, map: mapOf(skull, eyes, seam) };
}
