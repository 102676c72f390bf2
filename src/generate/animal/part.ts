import { add, clay, type Stroke } from '../../geometry/clay.js';
import type * as quat from '../../math/quat.js';
import type { Vec3 } from '../../math/vec3.js';
import { type Layer, placeLayer, type SolidLayer } from '../sculpt/layer.js';
import type { Paint } from '../sculpt/look.js';

/** Some of an animal: what it adds to the one skin, what it paints on that, and its layers of horn, hair or eye. */
export interface Part {
  strokes?: Stroke[];
  paints?: Paint[];
  layers?: Layer[];
}

export function joined(...given: (Part | undefined)[]): Required<Part> {
  const parts = given.filter((part) => part !== undefined);
  return {
    strokes: parts.flatMap(({ strokes = [] }) => strokes),
    paints: parts.flatMap(({ paints = [] }) => paints),
    layers: parts.flatMap(({ layers = [] }) => layers),
  };
}

/** A part that was made about the origin in a unit of its own. Its cuts then reach nothing else. */
export function placePart(part: Part, centre: Vec3, scale: number, turn: quat.Quat, blend: number): Part {
  const { strokes, paints, layers } = joined(part);
  const skin: SolidLayer = { name: '', solid: clay(strokes), cell: 1, look: { color: 0, paints } };
  const placed = placeLayer(skin, centre, scale, turn);
  return {
    strokes: 'solid' in placed ? [add(placed.solid, blend)] : [],
    paints: placed.look.paints,
    layers: layers.map((layer) => placeLayer(layer, centre, scale, turn)),
  };
}
