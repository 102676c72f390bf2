// Where a limb is one surface with the body, slab by slab.
import { connectedPieces } from '../../geometry/topology.js';
import { DisjointSets } from '../../math/graph.js';
import * as polyline from '../../math/polyline.js';
import { lerp, minBy, range } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { SIDES, type Side, sideSign } from '../../model/body.js';
import { type Surface, vertexCount } from '../../model/mesh.js';
import type { HumanoidJoints } from '../../rig/humanoid/joints.js';

export const SLABS = 20;
/** An arm may be joined to the body down to this share of its upper bone: that is its armpit. */
export const DEEPEST_ARMPIT = 0.7;
/** In the outline's least distances from the bone: any nearer is the limb's own outline, wherever the limb is. */
const OWN_OUTLINE = 4;

export function armLine({ arms }: HumanoidJoints, side: Side): Vec3[] {
  const { shoulder, elbow, wrist, fingertip } = arms[side];
  return [shoulder, elbow, wrist, fingertip];
}

/** The points of the outline that a plane through `centre` cuts nearest to it. */
function outlineAt(surface: Surface, centre: Vec3, normal: Vec3): Vec3[] {
  const { positions: p, indices } = surface;
  const offset = vec3.dot(centre, normal);
  const heights = new Float32Array(vertexCount(surface)).map(
    (_, at) => p[3 * at] * normal[0] + p[3 * at + 1] * normal[1] + p[3 * at + 2] * normal[2] - offset,
  );
  const sets = new DisjointSets(heights.length);
  const crossings: { vertex: number; point: Vec3 }[] = [];
  for (let corner = 0; corner < indices.length; corner++) {
    const a = indices[corner];
    const b = indices[corner % 3 === 2 ? corner - 2 : corner + 1];
    if (heights[a] < 0 === heights[b] < 0) continue;
    sets.join(a, b);
    crossings.push({
      vertex: a,
      point: vec3.lerp(vec3.read(p, a), vec3.read(p, b), heights[a] / (heights[a] - heights[b])),
    });
  }
  const [nearest] = crossings.toSorted((a, b) => vec3.distance(a.point, centre) - vec3.distance(b.point, centre));
  return crossings.filter(({ vertex }) => sets.find(vertex) === sets.find(nearest.vertex)).map(({ point }) => point);
}

/** Whether the surface runs on from the forearm to the body's middle, without passing the armpit. */
function isArmJoined(surface: Surface, [shoulder, elbow, wrist]: Vec3[]): boolean {
  const [armpit, downArm] = [vec3.lerp(shoulder, elbow, DEEPEST_ARMPIT), vec3.direction(shoulder, elbow)];
  const points = range(vertexCount(surface)).map((vertex) => vec3.read(surface.positions, vertex));
  const { groupOf } = connectedPieces(
    surface,
    Float64Array.from(points, (point) => +(vec3.dot(vec3.sub(point, armpit), downArm) > 0)),
  );
  const outside = vec3.addScaled(
    vec3.lerp(elbow, wrist, 0.7),
    [Math.sign(wrist[0]), 0, 0],
    0.2 * vec3.distance(elbow, wrist),
  );
  const forearm = minBy(points.keys(), (vertex) => vec3.distance(points[vertex], outside)) ?? 0;
  return points.some(([x], vertex) => groupOf[vertex] === groupOf[forearm] && x * shoulder[0] < 0);
}

/** Of `SLABS` along an arm of a welded surface, how many have an outline that runs on round the trunk or a leg. */
function joinedArmSlabs(surface: Surface, joints: HumanoidJoints, side: Side): number {
  const line = armLine(joints, side);
  if (!isArmJoined(surface, line)) return 0;
  const [start, end] = [DEEPEST_ARMPIT * vec3.distance(line[0], line[1]), polyline.lengthOf(line)];
  const [hip] = joints.legs[side].hip;
  const joined = range(SLABS).filter((slab) => {
    const arc = lerp(start, end, slab / (SLABS + 2));
    const [before, centre, after] = [-0.05, 0, 0.05].map((step) => polyline.pointAt(line, arc + step * end));
    const along = vec3.direction(before, after);
    const outline = outlineAt(
      surface,
      vec3.addScaled(centre, vec3.reject([sideSign(side), 0, 0], along), 0.03 * end),
      along,
    );
    // An outline that ends short of the bone is the thigh's alone, past the fingers.
    if (!outline.some(([x]) => sideSign(side) * (x - centre[0]) > 0.015 * end)) return false;
    const least = outline.reduce((best, point) => Math.min(best, vec3.distance(point, centre)), Infinity);
    const own = Math.max(OWN_OUTLINE * least, 0.15 * end);
    return (
      least < 0.15 * end &&
      outline.some((point) => sideSign(side) * (point[0] - hip) < 0 && vec3.distance(point, centre) > own)
    );
  });
  // A thin join may lie between two slabs.
  return Math.max(1, joined.length);
}

/** An outline narrower than this share of the leg's depth where it crosses the midline is two legs, and no skirt. */
export const GROOVE_DEPTH = 0.7;
/** Thighs may touch down to this share of the way from the hip to the knee. */
const DEEPEST_CROTCH = 0.6;

/** Of `SLABS` up the legs of a welded surface, how many have one outline round both, pinched between them. */
function joinedLegSlabs(surface: Surface, { legs }: HumanoidJoints): number {
  const { hip, knee, ankle } = legs.left;
  const line = [vec3.lerp(hip, knee, DEEPEST_CROTCH), knee, ankle];
  const middle = (legs.right.knee[0] + knee[0]) / 2;
  const depthOf = (points: readonly Vec3[]): number =>
    Math.max(...points.map(([, , z]) => z)) - Math.min(...points.map(([, , z]) => z));
  return range(SLABS).filter((slab) => {
    const centre = polyline.pointAt(line, (slab / SLABS) * polyline.lengthOf(line));
    const outline = outlineAt(surface, centre, vec3.Y);
    const between = outline.filter(([x]) => Math.abs(x - middle) < 0.1 * (centre[0] - middle));
    // A loincloth joins them too, but before or behind them.
    const isBetween = [1, -1].every((way) =>
      between.some(([, , z]) => way * (z - centre[2]) > 0 && Math.abs(z - centre[2]) < 0.35 * depthOf(outline)),
    );
    return (
      outline.some(([x]) => x < 2 * middle - centre[0]) &&
      isBetween &&
      depthOf(between) < GROOVE_DEPTH * depthOf(outline)
    );
  }).length;
}

export type Limbs = `${Side} arm` | 'legs';

/** The limbs that are joined anywhere in a welded surface, and in how many of `SLABS`. */
export function joinedSlabs(surface: Surface, joints: HumanoidJoints): Map<Limbs, number> {
  const arms = SIDES.map((side): [Limbs, number] => [`${side} arm`, joinedArmSlabs(surface, joints, side)]);
  return new Map([...arms, ['legs', joinedLegSlabs(surface, joints)] as const].filter(([, slabs]) => slabs > 0));
}
