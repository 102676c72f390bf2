// A body while it is dressed: each garment is grown from it, outside all that it wears already.
import { add, clay, keep, overlap } from '../../../geometry/clay.js';
import { type Outline, plate, stencil } from '../../../geometry/lofts.js';
import { beyond, box, inflate, moved, paired, region, type Shape } from '../../../geometry/shapes.js';
import type { Vec3 } from '../../../math/vec3.js';
import * as vec3 from '../../../math/vec3.js';
import type { Extra } from '../../description/shape.js';
import type { Layer, SolidLayer } from '../../sculpt/layer.js';
import type { Look, Paint } from '../../sculpt/look.js';
import { type Body, bodyOf } from '../body.js';
import { type Frame, levelOf } from '../frame.js';
import { onFront } from '../head/skull.js';
import { bodyCut, fabric, type Material } from './fabric.js';

/** In the frame's unit: the grids for a garment, and for a small thing on it. */
export const CELLS = { garment: 0.0078, small: 0.005 };

/** Of a garment's cut edges. A sharper one than its grid would come out notched. */
export const ROUNDING = 0.009;

/** X in the frame's unit, and the share of the way from the hips to the collar. */
export type Place = readonly [x: number, share: number];

export class Fitting {
  /** As cloth lies over it. */
  readonly body: Body;
  readonly unit: number;
  readonly layers: Layer[] = [];
  /** Metres between the body and the outside of what it wears: on the trunk, the arms and the shins. */
  ease = 0;
  armEase = 0;
  legEase = 0;
  /** Metres by which collars and lapels stand out on the chest, for straps and cords to clear. */
  facings = 0;
  /** Metres between the body and the hems that hang, and how far the widest of them flares. */
  hemGap = 0;
  hemFlare = 0;
  /** The legs are not made between these heights, where a long skirt hides them. */
  legless?: readonly [number, number];

  constructor(readonly frame: Frame) {
    this.body = bodyOf(frame, 'cloth');
    this.unit = frame.unit;
  }

  /** The trunk and legs with all that they wear, and `more` units besides. */
  dressed(more = 0): Shape {
    return inflate(this.body.trunkAndLegs, this.ease + more * this.unit);
  }

  level(share: number): number {
    return levelOf(this.frame, share);
  }

  above(share: number): Shape {
    return beyond([0, this.level(share), 0], vec3.Y);
  }

  /** All of the legs that is made. */
  shownLegs(): Shape {
    const [low, high] = this.legless ?? [0, 0];
    return region((_, y) => (high > low ? Math.min(y - low, high - y) : -Infinity));
  }

  private outline(places: readonly Place[]): Outline {
    return places.map(([x, share]) => [x * this.unit, this.level(share)]);
  }

  /** What lies inside an outline on the front. */
  panel(places: readonly Place[]): Shape {
    return overlap(stencil(this.outline(places)), beyond(vec3.ZERO, vec3.Z));
  }

  /** A rounded oblong on the front, with its half sides in units. */
  patch([x, share]: Place, wide: number, high: number, rounding = 0.008): Shape {
    const { unit } = this;
    return box([x * unit, this.level(share), unit / 2], [wide * unit, high * unit, unit / 2], rounding * unit);
  }

  /** A piece of cloth inside an outline, laid `thickness` units thick on the front, and on both sides if `both`. */
  overlay(places: readonly Place[], thickness: number, both = false): Shape {
    const { unit } = this;
    const stamp = moved(plate(this.outline(places), 0.2 * unit, 0), [0, 0, 0.2 * unit]);
    return clay([add(both ? paired(stamp) : stamp), keep(this.dressed(thickness), 0.004 * unit)]);
  }

  /** The point on the front of what is worn. */
  front([x, share]: Place, lift = 0): Vec3 {
    return onFront(this.dressed(), x * this.unit, this.level(share), lift * this.unit);
  }

  /** Adds a layer on the small things' grid, unless `more` names another. */
  wear(name: string, solid: Shape, look: Look, more: Partial<SolidLayer> = {}): void {
    this.layers.push({ name, solid, look, cell: CELLS.small * this.unit, ...more });
  }
}

export type Dresser = (fitting: Fitting, worn: Extra) => void;

export function clothOf({ frame }: Fitting, worn: Extra, usual: Material = 'cloth', paints: Paint[] = []): Look {
  return fabric(worn, usual, bodyCut(frame, 'top'), paints);
}
