import type { Bounds } from '../math/bounds.js';
import type { Vec3 } from '../math/vec3.js';
import { distanceTo, enclose, grow, paired, type Shape } from './shapes.js';

/** One step of a sculpture: add a shape, cut it away, or keep only what lies inside it. */
export interface Stroke {
  action: 'add' | 'cut' | 'keep';
  shape: Shape;
  /** The width of the fillet where it meets what is already there, in metres. */
  blend: number;
}

export function add(shape: Shape, blend = 0): Stroke {
  return { action: 'add', shape, blend };
}

export function cut(shape: Shape, blend = 0): Stroke {
  return { action: 'cut', shape, blend };
}

export function keep(shape: Shape, blend = 0): Stroke {
  return { action: 'keep', shape, blend };
}

/** Strokes for the left side, made on both sides. */
export function onBothSides(strokes: readonly Stroke[]): Stroke[] {
  return strokes.map((stroke) => ({ ...stroke, shape: paired(stroke.shape) }));
}

/** The lesser of two distances, rounded off with a parabola where they are within `blend` of each other. */
function smoothMin(a: number, b: number, blend: number): number {
  const shared = blend - Math.abs(a - b);
  return shared > 0 ? Math.min(a, b) - (shared * shared) / (4 * blend) : Math.min(a, b);
}

function distanceAfter(strokes: readonly Stroke[], x: number, y: number, z: number): number {
  let distance = Infinity;
  for (const { action, shape, blend } of strokes) {
    const own = shape.distance(x, y, z);
    if (action === 'add') distance = smoothMin(distance, own, blend);
    else distance = -smoothMin(-distance, action === 'cut' ? own : -own, blend);
  }
  return distance;
}

/** `reach` is how far from its own surface a stroke can still move the sculpture's. */
function shapeOf(strokes: readonly Stroke[], reach: number, bounds: Bounds): Shape {
  const within = (centre: Vec3, radius: number): Shape => {
    const near: Stroke[] = [];
    for (const { action, shape, blend } of strokes) {
      const matters = radius + blend + reach;
      if ((action === 'keep' ? -1 : 1) * distanceTo(shape, centre) < matters)
        near.push({ action, blend, shape: shape.within?.(centre, matters) ?? shape });
    }
    return shapeOf(near, reach, bounds);
  };
  return { bounds, distance: (x, y, z) => distanceAfter(strokes, x, y, z), within };
}

function boundsAfter(strokes: readonly Stroke[]): Bounds {
  const added = strokes.filter(({ action }) => action === 'add');
  return enclose(added.map(({ shape, blend }) => grow(shape.bounds, blend)));
}

/** The solid that strokes make, in order. It is itself a shape, so that garments can be grown from it. */
export function clay(strokes: readonly Stroke[]): Shape {
  const widestBlend = Math.max(0, ...strokes.map(({ blend }) => blend));
  return shapeOf(strokes, widestBlend, boundsAfter(strokes));
}

/** All of some shapes. */
export function union(shapes: readonly Shape[], blend = 0): Shape {
  return clay(shapes.map((shape) => add(shape, blend)));
}

/** The part of the first shape that lies in all the others. */
export function overlap(first: Shape, ...others: Shape[]): Shape {
  return clay([add(first), ...others.map((shape) => keep(shape))]);
}
