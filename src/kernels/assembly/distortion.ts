// Flags the faces of a posed surface that are far from their rest shape, four faces to a register.
import { storeLanes } from './shared/points';

/** For four faces, three registers: how to make two edges square and of unit length at rest. Zero skips a face. */
const FRAME_BYTES: usize = 48;

/** One corner of four faces, as three registers of X, Y and Z. */
const corners = memory.data(144, 16);

function cornerOf(positions: usize, index: usize): v128 {
  return v128.load(positions + <usize>load<u32>(index) * 12);
}

function gather(to: usize, positions: usize, indices: usize): void {
  const a = inline.always(cornerOf(positions, indices));
  const b = inline.always(cornerOf(positions, indices + 12));
  const c = inline.always(cornerOf(positions, indices + 24));
  const d = inline.always(cornerOf(positions, indices + 36));
  inline.always(storeLanes(to, a, b, c, d));
}

/**
 * Lists each flagged face as its number times eight, plus 1 if crushed, 2 if stretched and 4 if sheared. Returns how
 * many there are. The limits are on the product of the squared singular values, and on their sum squared over that.
 */
export function flagFaces(
  quartets: u32,
  positions: usize,
  indices: usize,
  frames: usize,
  crushedUnder: f32,
  stretchedOver: f32,
  shearedOver: f32,
  list: usize,
): u32 {
  let count: u32 = 0;
  for (let quartet: u32 = 0; quartet < quartets; quartet++, indices += 48, frames += FRAME_BYTES) {
    inline.always(gather(corners, positions, indices));
    inline.always(gather(corners + 48, positions, indices + 4));
    inline.always(gather(corners + 96, positions, indices + 8));
    let aa = f32x4.splat(0);
    let ab = aa;
    let bb = aa;
    for (let axis = corners; axis < corners + 48; axis += 16) {
      const u = f32x4.sub(v128.load(axis, 48), v128.load(axis));
      const v = f32x4.sub(v128.load(axis, 96), v128.load(axis));
      const a = f32x4.mul(u, v128.load(frames));
      const b = f32x4.add(f32x4.mul(u, v128.load(frames, 16)), f32x4.mul(v, v128.load(frames, 32)));
      aa = f32x4.add(aa, f32x4.mul(a, a));
      ab = f32x4.add(ab, f32x4.mul(a, b));
      bb = f32x4.add(bb, f32x4.mul(b, b));
    }
    const product = f32x4.sub(f32x4.mul(aa, bb), f32x4.mul(ab, ab));
    const total = f32x4.add(aa, bb);
    // Written so that a face posed to NaN counts as crushed.
    const crushed = ~i32x4.bitmask(f32x4.ge(product, f32x4.splat(crushedUnder)));
    const stretched = i32x4.bitmask(f32x4.gt(product, f32x4.splat(stretchedOver)));
    const sheared = i32x4.bitmask(f32x4.gt(f32x4.mul(total, total), f32x4.mul(product, f32x4.splat(shearedOver))));
    const measured = i32x4.bitmask(f32x4.gt(v128.load(frames), f32x4.splat(0)));
    for (let lanes = measured & (crushed | stretched | sheared); lanes; lanes &= lanes - 1) {
      const lane = ctz(lanes);
      const flags = ((crushed >> lane) & 1) | (((stretched >> lane) & 1) << 1) | (((sheared >> lane) & 1) << 2);
      store<u32>(list + <usize>count * 4, (4 * quartet + lane) * 8 + flags);
      count++;
    }
  }
  return count;
}
