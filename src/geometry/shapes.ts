// Signed distance primitives. The formulas for the ellipsoid and the box are Inigo Quilez's.
import { type Bounds, boundsOf } from '../math/bounds.js';
import * as mat4 from '../math/mat4.js';
import * as quat from '../math/quat.js';
import { range } from '../math/scalar.js';
import type { Vec3 } from '../math/vec3.js';
import * as vec3 from '../math/vec3.js';

export interface Shape {
  /** Negative inside. */
  distance(x: number, y: number, z: number): number;
  bounds: Bounds;
  /** A cheaper shape with the same distances inside a ball, wherever they are under its radius. */
  within?(centre: Vec3, radius: number): Shape;
}

const EVERYWHERE: Bounds = { min: [-Infinity, -Infinity, -Infinity], max: [Infinity, Infinity, Infinity] };

export function norm(x: number, y: number, z: number): number {
  return Math.sqrt(x * x + y * y + z * z);
}

export function grow({ min, max }: Bounds, margin: number): Bounds {
  return { min: vec3.addScaled(min, [1, 1, 1], -margin), max: vec3.addScaled(max, [1, 1, 1], margin) };
}

export function enclose(all: readonly Bounds[]): Bounds {
  return boundsOf(all.flatMap(({ min, max }) => [...min, ...max]));
}

export function distanceTo(shape: Pick<Shape, 'distance'>, [x, y, z]: Vec3): number {
  return shape.distance(x, y, z);
}

/** A point's image across the body's middle plane. */
export function mirrorPoint([x, y, z]: Vec3): Vec3 {
  return [-x, y, z];
}

/** Moves and turns a distance that is given about the origin and reaches `half` along each axis. */
export function placed(distance: Shape['distance'], half: Vec3, centre: Vec3, turn: quat.Quat): Shape {
  const [cx, cy, cz] = centre;
  const [ax, ay, az, bx, by, bz, ex, ey, ez] = [vec3.X, vec3.Y, vec3.Z].flatMap((axis) => quat.rotate(turn, axis));
  const corners = range(8).flatMap((bits) => {
    const [x, y, z] = half.map((reach, axis) => (bits & (1 << axis) ? reach : -reach));
    return vec3.add(centre, quat.rotate(turn, [x, y, z]));
  });
  return {
    bounds: boundsOf(corners),
    distance(px, py, pz) {
      const x = px - cx;
      const y = py - cy;
      const z = pz - cz;
      return distance(x * ax + y * ay + z * az, x * bx + y * by + z * bz, x * ex + y * ey + z * ez);
    },
  };
}

export function sphere(centre: Vec3, radius: number): Shape {
  const [cx, cy, cz] = centre;
  return { bounds: grow(boundsOf(centre), radius), distance: (x, y, z) => norm(x - cx, y - cy, z - cz) - radius };
}

export function ellipsoid(centre: Vec3, radii: Vec3, turn = quat.IDENTITY): Shape {
  const [a, b, c] = radii.map((radius) => 1 / radius);
  const depth = Math.min(...radii);
  const distance: Shape['distance'] = (x, y, z) => {
    const level = norm(x * a, y * b, z * c);
    // Inside, the estimate jumps about near the centre, so the safe lower bound takes over there.
    return level < 0.7 ? (level - 1) * depth : (level * (level - 1)) / norm(x * a * a, y * b * b, z * c * c);
  };
  return placed(distance, radii, centre, turn);
}

/** A box that reaches `half` along each axis, with its edges rounded to a radius. */
export function box(centre: Vec3, half: Vec3, rounding: number, turn = quat.IDENTITY): Shape {
  const [a, b, c] = half.map((reach) => reach - rounding);
  const distance: Shape['distance'] = (px, py, pz) => {
    const x = Math.abs(px) - a;
    const y = Math.abs(py) - b;
    const z = Math.abs(pz) - c;
    return norm(Math.max(x, 0), Math.max(y, 0), Math.max(z, 0)) + Math.min(Math.max(x, y, z), 0) - rounding;
  };
  return placed(distance, half, centre, turn);
}

/** A ring round the Y axis, before it is turned. */
export function torus(centre: Vec3, radius: number, thickness: number, turn = quat.IDENTITY): Shape {
  const half: Vec3 = [radius + thickness, thickness, radius + thickness];
  return placed((x, y, z) => norm(norm(x, 0, z) - radius, y, 0) - thickness, half, centre, turn);
}

/** A rod with round ends whose radius changes evenly along it. */
export function rod(from: Vec3, to: Vec3, fromRadius: number, toRadius = fromRadius): Shape {
  const [ox, oy, oz] = from;
  const [dx, dy, dz] = vec3.sub(to, from);
  const perLengthSquared = 1 / (dx * dx + dy * dy + dz * dz || 1);
  return {
    bounds: enclose([sphere(from, fromRadius).bounds, sphere(to, toRadius).bounds]),
    distance(px, py, pz) {
      const x = px - ox;
      const y = py - oy;
      const z = pz - oz;
      const share = Math.min(1, Math.max(0, (x * dx + y * dy + z * dz) * perLengthSquared));
      return norm(x - share * dx, y - share * dy, z - share * dz) - fromRadius - share * (toRadius - fromRadius);
    },
  };
}

/** Everything on the side of a plane that `towards` points to. It has no bounds, so it can only cut, keep or paint. */
export function beyond(point: Vec3, towards: Vec3): Shape {
  const [nx, ny, nz] = vec3.normalize(towards);
  const offset = vec3.dot(point, [nx, ny, nz]);
  return { bounds: EVERYWHERE, distance: (x, y, z) => offset - x * nx - y * ny - z * nz };
}

/** Everything within `reach` of a level. Like `beyond`, it has no bounds. */
export function slab(level: number, reach: number): Shape {
  return { bounds: EVERYWHERE, distance: (_, y) => Math.abs(y - level) - reach };
}

/** A shape grown outwards, as a garment lies over a body. */
export function inflate({ distance, bounds, within }: Shape, thickness: number): Shape {
  return {
    bounds: grow(bounds, thickness),
    distance: (x, y, z) => distance(x, y, z) - thickness,
    within: within && ((centre, radius) => inflate(within(centre, radius + Math.abs(thickness)), thickness)),
  };
}

/** A shape on the left (+X) together with its image on the right. */
export function paired({ distance, bounds, within }: Shape): Shape {
  const image = { min: mirrorPoint(bounds.min), max: mirrorPoint(bounds.max) };
  return {
    bounds: enclose([bounds, image]),
    distance: (x, y, z) => distance(Math.abs(x), y, z),
    within: within && (([x, y, z], radius) => paired(within([Math.abs(x), y, z], radius))),
  };
}

/** A shape that was made about the origin, scaled, turned and then moved to `centre`. */
export function moved(shape: Shape, centre: Vec3, scale: number | Vec3 = 1, turn = quat.IDENTITY): Shape {
  const factors: Vec3 = typeof scale === 'number' ? [scale, scale, scale] : scale;
  const matrix = mat4.compose(centre, turn, factors);
  const back = mat4.invert(matrix);
  const [ax, ay, az, , bx, by, bz, , cx, cy, cz, , dx, dy, dz] = Array.from(back);
  // The least factor, so that a stretched shape never overstates a distance.
  const least = Math.min(...factors);
  const from = ({ distance, within }: Shape, bounds: Bounds): Shape => ({
    bounds,
    distance: (x, y, z) =>
      least * distance(ax * x + bx * y + cx * z + dx, ay * x + by * y + cy * z + dy, az * x + bz * y + cz * z + dz),
    within: within && ((near, radius) => from(within(mat4.transformPoint(back, near), radius / least), bounds)),
  });
  const { min, max } = shape.bounds;
  if (!Number.isFinite(vec3.distance(min, max))) return from(shape, EVERYWHERE);
  const corners = range(8).map((bits) => range(3).map((axis) => (bits & (1 << axis) ? max : min)[axis]));
  return from(shape, boundsOf(mat4.transformAll(matrix, Float32Array.from(corners.flat()))));
}

/** The space inside a distance function, with no bounds. */
export function region(distance: Shape['distance']): Shape {
  return { bounds: EVERYWHERE, distance };
}

/** Everything within `reach` of a shape's surface, as a line is drawn round it. */
export function rim({ distance, bounds }: Shape, reach: number): Shape {
  return { bounds: grow(bounds, reach), distance: (x, y, z) => Math.abs(distance(x, y, z)) - reach };
}

/** All that is not in a shape. */
export function outsideOf({ distance }: Shape): Shape {
  return region((x, y, z) => -distance(x, y, z));
}

const MARCH_STEPS = 40;

/** Where a line from a point outside a shape first meets it, or comes nearest to doing so. */
export function meet(shape: Shape, from: Vec3, way: Vec3): Vec3 {
  let [point, nearest, least] = [from, from, Infinity];
  for (let step = 0; step < MARCH_STEPS; step++) {
    const gap = distanceTo(shape, point);
    if (Math.abs(gap) < least) [nearest, least] = [point, Math.abs(gap)];
    point = vec3.addScaled(point, way, 0.9 * gap);
  }
  return nearest;
}
