// Colours for the back of a mesh that came with none, by the method of the built-in generator for pictures.
import { smoothstep } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { readColor } from '../../vision/color-map.js';
import { distanceToMask } from '../../vision/distance.js';
import { mapOf, type PixelMap } from '../../vision/pixel-map.js';
import { backColorsOf } from '../picture/back-colors.js';
import { type Layer, sharpColor, traceLayer } from '../picture/layer.js';
import { type Region, regionsOf } from '../picture/regions.js';
import type { Subject } from '../picture/subject.js';
import type { Reference } from './reference.js';

/** An sRGB colour at a point of the subject. */
export type Painter = (x: number, y: number) => Vec3;

/** In the skull's radii: under this height and within this distance of its middle, a head shows its face. */
const FACE = { top: 0.65, halfWidth: 1.1 };
/** Pixels over which one part's back fades into the next. */
const FADE = 3;

/** A region where it lies in the picture. */
export function layerOf(subject: Subject, region: Region): Layer {
  return traceLayer(subject, { region, search: subject.box, toPicture: (x, y) => [x, y, 0] });
}

function ruledByRows(subject: Subject, region: Region, tells: (x: number, y: number) => boolean): Painter {
  const layer = layerOf(subject, region);
  const { known, left, top } = layer;
  const votes = mapOf(known.width, known.height, (x, y, at) => (tells(x + left, y + top) ? known.values[at] : 0));
  const colorAt = backColorsOf(layer, votes, (x, y) => sharpColor(subject, layer, x, y));
  return (x, y) => colorAt(x - left, y - top);
}

/** Limbs look from behind as they do from the front. The trunk loses its buckles and prints, and the head its face. */
export function behind({ subject, pose }: Reference, whole: Layer): Painter {
  const { trunk, head } = regionsOf(subject, pose);
  const parts: { gaps: PixelMap; paint: Painter }[] = [
    { gaps: distanceToMask(trunk.seen), paint: ruledByRows(subject, trunk, () => true) },
  ];
  if (head && pose.head) {
    const { centre, radius } = pose.head;
    const isHair = (x: number, y: number): boolean =>
      y < centre[1] - FACE.top * radius || Math.abs(x - centre[0]) > FACE.halfWidth * radius;
    parts.push({ gaps: distanceToMask(head.seen), paint: ruledByRows(subject, head, isHair) });
  }
  const { sources, width, height } = distanceToMask(subject.mask);
  return (x, y) => {
    // A mesh may be wider than its picture, and then belongs to the nearest part.
    const nearest = sources[Math.min(height - 1, y | 0) * width + Math.min(width - 1, x | 0)];
    return parts.reduce(
      (color, { gaps, paint }) => {
        const gap = gaps.values[nearest];
        return gap < FADE ? vec3.lerp(paint(x, y), color, smoothstep(0, FADE, gap)) : color;
      },
      readColor(whole.colors, x - whole.left, y - whole.top),
    );
  };
}
