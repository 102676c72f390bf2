// A character as layers, each a solid or a sheet with its own look.
import { moved, region, type Shape } from '../../geometry/shapes.js';
import * as mat4 from '../../math/mat4.js';
import * as quat from '../../math/quat.js';
import type { Vec3 } from '../../math/vec3.js';
import type { Surface } from '../../model/mesh.js';
import type { Rider } from '../../rig/known.js';
import type { Look } from './look.js';

interface Common {
  /** That of its part. */
  name: string;
  look: Look;
  /** It is on the left, and has a mirror image on the right that shares its texels. */
  paired?: boolean;
  /** How many times finer than usual its texels are. */
  detail?: number;
  /** It is kept whole, even where other layers bury it, as an eyeball that turns must be. */
  whole?: boolean;
  /** The part of a humanoid that alone carries it. It is then rigid, unless it `swings`. */
  rides?: Rider['on'];
  swings?: boolean;
}

export interface SolidLayer extends Common {
  solid: Shape;
  /** Metres: the grid on which it is surfaced. Nothing in it should be thinner than one and a half cells. */
  cell: number;
  /** How many of the grid's triangles become one; 13 by default. */
  thinning?: number;
  /** Where the grid's own triangles are all kept, so that lids and lips can move. */
  fine?: Shape;
  /** It can swing or turn away from what it covers, which is therefore kept. */
  loose?: boolean;
}

/** Triangles that are used as they are. */
export interface SurfaceLayer extends Common {
  surface: Surface;
  /** It is a sheet, to be seen from behind as well. */
  twoSided?: boolean;
}

export type Layer = SolidLayer | SurfaceLayer;

/** A layer that was made about the origin in a unit of its own, scaled, turned and then moved to `centre`. */
export function placeLayer(layer: Layer, centre: Vec3, scale: number, turn = quat.IDENTITY): Layer {
  const place = (shape: Shape): Shape => moved(shape, centre, scale, turn);
  const { paints, grain } = layer.look;
  const placedGrain = grain && place(region((x, y, z) => grain.at(x, y, z) / scale));
  const look: Look = {
    ...layer.look,
    paints: paints?.map(({ shape, softness = 0, relief = 0, ...paint }) => ({
      ...paint,
      shape: place(region(shape.distance)),
      softness: softness * scale,
      relief: relief * scale,
    })),
    grain: placedGrain && { ...grain, at: placedGrain.distance, relief: grain.relief * scale },
  };
  if ('solid' in layer)
    return {
      ...layer,
      look,
      solid: place(layer.solid),
      cell: layer.cell * scale,
      fine: layer.fine && place(layer.fine),
    };
  const positions = mat4.transformAll(mat4.compose(centre, turn, [scale, scale, scale]), layer.surface.positions);
  return { ...layer, look, surface: { positions, indices: layer.surface.indices } };
}
