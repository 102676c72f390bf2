// Colours for the back of a mesh that came with none, by the method of the built-in generator for pictures.
import { range, smoothstep } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { type ColorMap, readColor } from '../../vision/color-map.js';
import { distanceToMask, opened } from '../../vision/distance.js';
import { blurMap, mapOf, type PixelMap, pixelsOf, readMap } from '../../vision/pixel-map.js';
import { backColorsOf } from '../picture/back-colors.js';
import { rulingColor, unlikeness } from '../picture/colors.js';
import { type Layer, traceLayer } from '../picture/layer.js';
import type { HeadSpot } from '../picture/pose.js';
import { type Region, regionsOf } from '../picture/regions.js';
import { pointOf, type Subject } from '../picture/subject.js';
import type { Reference } from './reference.js';

/** An sRGB colour at a point of the subject. */
type Painter = (x: number, y: number) => Vec3;

/** In the skull's radii: under this height and within this distance of its middle, a head shows its face. */
const FACE = { top: 0.65, halfWidth: 1.1 };
/** A disc of this share of the skull's radius does not fit into an ear. */
const SKULL_DISC = 0.8;
/** An ear in shade is nearer than this to the colour of its face. */
const NOT_SKIN = 0.22;
/** Pixels over which one part's back fades into the next. */
const FADE = 3;

/** A region where it lies in the picture. */
export function layerOf(subject: Subject, region: Region): Layer {
  return traceLayer(subject, { region, search: subject.box, toPicture: (x, y) => [x, y, 0] });
}

function ruledByRows(
  subject: Subject,
  region: Region,
  isShaded: boolean,
  tells: (x: number, y: number) => boolean,
): Painter {
  const layer = layerOf(subject, region);
  const { known, left, top } = layer;
  const votes = mapOf(known.width, known.height, (x, y, at) => (tells(x + left, y + top) ? known.values[at] : 0));
  const back = backColorsOf(subject, layer, votes, isShaded);
  return (x, y) => back.at(x - left, y - top);
}

/** Hair and hats tell of the back of a head: what lies over the face, and beside it all but ears. */
function hairTest(
  { colors, detail }: Subject,
  head: Region,
  { centre, radius }: HeadSpot,
): (x: number, y: number) => boolean {
  const colorAt = (x: number, y: number): Vec3 => readColor(colors, detail * x, detail * y);
  const steps = [-0.4, -0.2, 0, 0.2, 0.4].map((share) => share * radius);
  const skin = rulingColor(
    steps.flatMap((across) => steps.map((down) => colorAt(centre[0] + across, centre[1] + down))),
  );
  const skull = opened(head.shape, SKULL_DISC * radius);
  const isBeside = (x: number, y: number): boolean =>
    Math.abs(x - centre[0]) > FACE.halfWidth * radius &&
    readMap(skull, x, y) > 0.5 &&
    unlikeness(colorAt(x, y), skin) > NOT_SKIN;
  return (x, y) => y < centre[1] - FACE.top * radius || isBeside(x, y);
}

/** Limbs look from behind as they do from the front. The trunk loses its buckles and prints, and the head its face. */
export function behind({ subject, pose }: Reference, whole: Layer): ColorMap {
  const { trunk, head } = regionsOf(subject, pose);
  const parts: { gaps: PixelMap; paint: Painter }[] = [
    { gaps: distanceToMask(trunk.seen), paint: ruledByRows(subject, trunk, true, () => true) },
  ];
  if (head && pose.head)
    parts.push({
      gaps: distanceToMask(head.seen),
      paint: ruledByRows(subject, head, false, hairTest(subject, head, pose.head)),
    });
  // A mesh may be wider than its picture, and there takes the colour of the nearest place.
  const { sources, width, height } = distanceToMask(subject.mask);
  const colors = new Map(
    pixelsOf(subject.mask).map((pixel) => {
      const [x, y] = pointOf(subject.mask, pixel);
      const over = (color: Vec3, { gaps, paint }: (typeof parts)[number]): Vec3 =>
        gaps.values[pixel] < FADE ? vec3.lerp(paint(x, y), color, smoothstep(0, FADE, gaps.values[pixel])) : color;
      return [pixel, parts.reduce(over, readColor(whole.colors, x - whole.left, y - whole.top))];
    }),
  );
  return range(3).map((channel) =>
    blurMap(
      mapOf(width, height, (_x, _y, at) => colors.get(sources[at])?.[channel] ?? 0),
      1,
    ),
  );
}
