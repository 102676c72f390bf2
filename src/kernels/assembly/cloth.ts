// One small step of position-based cloth (Macklin et al. 2019). A particle is 16 bytes: xyz, and a lane of zero.
// Particles from `free` on are held: nothing here moves them.
import { cross, dot, mix, multiplyAdd, normalize, saturate, times, xOf, yOf } from './shared/simd';

function at(array: usize, index: u32): usize {
  return array + ((<usize>index) << 4);
}

function float(array: usize, index: u32): f32 {
  return load<f32>(array + ((<usize>index) << 2));
}

function whole(array: usize, index: u32): u32 {
  return load<u32>(array + ((<usize>index) << 2));
}

function add(place: usize, vector: v128): void {
  v128.store(place, f32x4.add(v128.load(place), vector));
}

export function blend(count: u32, from: usize, to: usize, share: f32, out: usize): void {
  for (let index: u32 = 0; index < count; index++)
    v128.store(at(out, index), mix(v128.load(at(from, index)), v128.load(at(to, index)), share));
}

export function findNormals(count: u32, faceCount: u32, faces: usize, places: usize, normals: usize): void {
  memory.fill(normals, 0, (<usize>count) << 4);
  for (let corner: u32 = 0; corner < 3 * faceCount; corner += 3) {
    const a = whole(faces, corner);
    const b = whole(faces, corner + 1);
    const c = whole(faces, corner + 2);
    const origin = v128.load(at(places, a));
    const side = f32x4.sub(v128.load(at(places, b)), origin);
    const area = inline.always(cross(side, f32x4.sub(v128.load(at(places, c)), origin)));
    add(at(normals, a), area);
    add(at(normals, b), area);
    add(at(normals, c), area);
  }
  for (let index: u32 = 0; index < count; index++)
    v128.store(at(normals, index), normalize(v128.load(at(normals, index))));
}

/**
 * Carries each particle on, by its last step and its `pushes`, which are metres. Air takes the share `drag` of the whole
 * step, and of the part that goes through the cloth `faceDrag`, and `windDrag` more for each metre of that part.
 */
export function advance(
  free: u32,
  places: usize,
  before: usize,
  normals: usize,
  pushes: usize,
  drag: f32,
  faceDrag: f32,
  windDrag: f32,
): void {
  for (let index: u32 = 0; index < free; index++) {
    const place = v128.load(at(places, index));
    const normal = v128.load(at(normals, index));
    const last = f32x4.sub(place, v128.load(at(before, index)));
    const through = inline.always(dot(last, normal));
    const slowed = f32x4.sub(
      times(last, 1 - drag),
      times(normal, through * min<f32>(1, faceDrag + windDrag * abs(through))),
    );
    v128.store(at(before, index), place);
    v128.store(at(places, index), f32x4.add(f32x4.add(place, slowed), v128.load(at(pushes, index))));
  }
}

/** No thread gets longer than its full length. Each also makes up the share `spring` of its way back to rest. */
export function pullThreads(
  free: u32,
  count: u32,
  threads: usize,
  lengths: usize,
  fullLengths: usize,
  places: usize,
  before: usize,
  spring: f32,
  damping: f32,
): void {
  for (let thread: u32 = 0; thread < count; thread++) {
    const a = whole(threads, 2 * thread);
    const b = whole(threads, 2 * thread + 1);
    const span = f32x4.sub(v128.load(at(places, b)), v128.load(at(places, a)));
    const last = f32x4.sub(v128.load(at(before, b)), v128.load(at(before, a)));
    const length = sqrt<f32>(inline.always(dot(span, span))) + 1e-9;
    const soft =
      spring * (length - float(lengths, thread)) + damping * (length - sqrt<f32>(inline.always(dot(last, last))));
    const over = length - float(fullLengths, thread);
    const excess = over > 0 ? max(over, soft) : soft;
    const move = times(span, (a < free && b < free ? <f32>0.5 : <f32>1) * (excess / length));
    if (a < free) add(at(places, a), move);
    if (b < free) add(at(places, b), f32x4.neg(move));
  }
}

/** Each pair of faces makes up the share `spring` of its way back to its fold at rest, and loses `damping` of its flexing. */
export function bendHinges(
  free: u32,
  count: u32,
  hinges: usize,
  weights: usize,
  rises: usize,
  places: usize,
  before: usize,
  normals: usize,
  spring: f32,
  damping: f32,
): void {
  for (let hinge: u32 = 0; hinge < count; hinge++) {
    let now = f32x4.splat(0);
    let last = f32x4.splat(0);
    for (let corner = 4 * hinge; corner < 4 * hinge + 4; corner++) {
      const weight = f32x4.splat(float(weights, corner));
      now = multiplyAdd(now, weight, v128.load(at(places, whole(hinges, corner))));
      last = multiplyAdd(last, weight, v128.load(at(before, whole(hinges, corner))));
    }
    const rest = times(v128.load(at(normals, whole(hinges, 4 * hinge))), float(rises, hinge));
    const move = f32x4.add(times(f32x4.sub(rest, now), spring), times(f32x4.sub(last, now), damping));
    for (let corner = 4 * hinge; corner < 4 * hinge + 4; corner++) {
      const particle = whole(hinges, corner);
      if (particle < free) add(at(places, particle), times(move, float(weights, corner)));
    }
  }
}

/** Keeps each particle within its reach of one of `centres`, which `chosen` names, or of its own if that is 0. */
export function keepWithin(free: u32, places: usize, centres: usize, chosen: usize, reaches: usize): void {
  for (let index: u32 = 0; index < free; index++) {
    const centre = v128.load(at(centres, chosen ? whole(chosen, index) : index));
    const offset = f32x4.sub(v128.load(at(places, index)), centre);
    const squared = inline.always(dot(offset, offset));
    const reach = float(reaches, index);
    if (squared > reach * reach) v128.store(at(places, index), f32x4.add(centre, times(offset, reach / sqrt(squared))));
  }
}

/** Coulomb's friction: a contact that pushed by `depth` undoes up to `friction` times that of the sliding. */
function rubbed(slide: v128, normal: v128, depth: f32, friction: f32): v128 {
  const along = f32x4.sub(slide, times(normal, dot(slide, normal)));
  const share = min<f32>(1, (friction * depth) / (sqrt<f32>(dot(along, along)) + 1e-12));
  return f32x4.sub(times(normal, depth), times(along, share));
}

/** The share of a capsule's axis at which it is nearest to a point. `perLength` is the axis over its length squared. */
function shareAlong(offset: v128, perLength: v128): f32 {
  return xOf(saturate(f32x4.splat(inline.always(dot(offset, perLength)))));
}

/** Lists the particles within `reach` of the axis whose two ends are at `ends`, and returns how many they are. */
export function findNear(free: u32, places: usize, ends: usize, reach: f32, near: usize): u32 {
  const from = v128.load(ends);
  const axis = f32x4.sub(v128.load(ends, 16), from);
  const perLength = times(axis, 1 / (dot(axis, axis) + 1e-12));
  let count: u32 = 0;
  for (let index: u32 = 0; index < free; index++) {
    const offset = f32x4.sub(v128.load(at(places, index)), from);
    const away = f32x4.sub(offset, times(axis, inline.always(shareAlong(offset, perLength))));
    if (inline.always(dot(away, away)) < reach * reach) store<u32>(near + 4 * count++, index);
  }
  return count;
}

/** Pushes the particles of `near` out of a capsule whose ends were at `endsBefore`. Each has its own radius. */
export function avoidCapsule(
  count: u32,
  near: usize,
  places: usize,
  before: usize,
  ends: usize,
  endsBefore: usize,
  radii: usize,
  friction: f32,
): void {
  const from = v128.load(ends);
  const axis = f32x4.sub(v128.load(ends, 16), from);
  const perLength = times(axis, 1 / (dot(axis, axis) + 1e-12));
  for (let entry: u32 = 0; entry < count; entry++) {
    const index = whole(near, entry);
    const place = v128.load(at(places, index));
    const offset = f32x4.sub(place, from);
    const share = inline.always(shareAlong(offset, perLength));
    const away = f32x4.sub(offset, times(axis, share));
    const squared = inline.always(dot(away, away));
    const radius = float(radii, index);
    if (squared >= radius * radius) continue;
    const carried = f32x4.sub(f32x4.sub(place, away), mix(v128.load(endsBefore), v128.load(endsBefore, 16), share));
    const slide = f32x4.sub(f32x4.sub(place, v128.load(at(before, index))), carried);
    add(at(places, index), rubbed(slide, normalize(away), radius - sqrt(squared), friction));
  }
}

/** Keeps the first particle of each pair at least its signed gap along the normal of the second, by moving both. */
export function partLayers(free: u32, count: u32, pairs: usize, gaps: usize, places: usize, normals: usize): void {
  for (let pair: u32 = 0; pair < count; pair++) {
    const own = whole(pairs, 2 * pair);
    const other = whole(pairs, 2 * pair + 1);
    const normal = v128.load(at(normals, other));
    const gap = float(gaps, pair);
    const short = gap - dot(f32x4.sub(v128.load(at(places, own)), v128.load(at(places, other))), normal);
    if (short * gap <= 0) continue;
    // Layers that have slid far apart are no longer a pair, so the push is never more than the gap.
    const move = times(normal, copysign(min(abs(short), abs(gap)), gap) / 2);
    add(at(places, own), move);
    if (other < free) add(at(places, other), f32x4.neg(move));
  }
}

export function avoidFloor(free: u32, places: usize, before: usize, level: f32, friction: f32): void {
  for (let index: u32 = 0; index < free; index++) {
    const place = v128.load(at(places, index));
    if (yOf(place) >= level) continue;
    const slide = f32x4.sub(place, v128.load(at(before, index)));
    add(at(places, index), rubbed(slide, f32x4(0, 1, 0, 0), level - yOf(place), friction));
  }
}
