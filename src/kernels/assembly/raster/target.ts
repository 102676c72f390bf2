// A target has four samples a pixel, one to a SIMD lane. Its space is pixels: X right, Y down, Z towards the eye.

/** The samples lie on a rotated grid, which gives near-upright and near-level edges four steps each. */
export const SAMPLE_X = f32x4(0.375, 0.875, 0.125, 0.625);
export const SAMPLE_Y = f32x4(0.125, 0.375, 0.625, 0.875);
/** The depth of an empty sample: far behind everything, yet finite when squared. */
export const FAR: f32 = -1e15;

@unmanaged
export class Target {
  width: i32;
  height: i32;
  /** The mesh's vertices in this target's space, four floats each. */
  vertices: usize;
  /** Four floats a pixel. */
  depths: usize;
  /** Four u32s a pixel: the triangle that each sample sees. May be 0 where only depth is wanted. */
  triangles: usize;
}

export function targetBytes(): usize {
  return offsetof<Target>();
}

/** Describes a target and empties it. */
export function clearTarget(
  target: Target,
  width: i32,
  height: i32,
  vertices: usize,
  depths: usize,
  triangles: usize,
): void {
  target.width = width;
  target.height = height;
  target.vertices = vertices;
  target.depths = depths;
  target.triangles = triangles;
  const end = depths + <usize>(width * height) * 16;
  for (let at = depths; at < end; at += 16) v128.store(at, f32x4.splat(FAR));
}
