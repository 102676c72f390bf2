// Where an arm was cut away, the body keeps a rim of its paint, and perhaps a fingertip.
import { type Graph, neighboursOf } from '../../math/graph.js';
import * as polyline from '../../math/polyline.js';
import { minBy, range } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import type { ArmJoints } from '../../rig/humanoid/joints.js';
import { areOfHand, medianColor } from './tone.js';

/** As a share of the arm's length: how far from its bones the body may have touched it. */
const CONTACT_REACH = 0.16;
/** Where more of the body than this has the hand's colour, that is the body's own. */
const OWN_SHARE = 0.5;
/** Rings of edges round a stain that are painted over with it. */
const MARGIN = 2;

/** The vertices of the body beside a freed arm that have its hand's colour, with a margin. */
export function scarsBeside(
  positions: Float32Array,
  graph: Graph,
  colors: Float32Array,
  { shoulder, elbow, wrist, fingertip }: ArmJoints,
): number[] {
  const line = [vec3.lerp(shoulder, elbow, 0.75), elbow, wrist, fingertip];
  const reach = CONTACT_REACH * polyline.lengthOf([shoulder, ...line]);
  const pointOf = (vertex: number): Vec3 => vec3.read(positions, vertex);
  const isNear = (point: Vec3): boolean =>
    vec3.dot(vec3.sub(point, line[0]), vec3.sub(elbow, shoulder)) > 0 &&
    range(3).some((bone) => vec3.distance(point, vec3.closestOnSegment(point, line[bone], line[bone + 1])) < reach);
  const near = new Set(range(positions.length / 3).filter((vertex) => isNear(pointOf(vertex))));
  const outside = vec3.addScaled(wrist, vec3.X, Math.sign(wrist[0]) * reach);
  const arm = new Set([minBy(near, (vertex) => vec3.distance(pointOf(vertex), outside)) ?? 0]);
  for (const vertex of arm) for (const other of neighboursOf(graph, vertex)) if (near.delete(other)) arm.add(other);
  const hand = [...arm].filter((vertex) => vec3.dot(vec3.sub(pointOf(vertex), wrist), vec3.sub(fingertip, wrist)) > 0);
  if (!hand.length) return [];
  const color = medianColor(hand.map((vertex) => vec3.read(colors, vertex)));
  const isStained = areOfHand(
    [...near].map((vertex) => vec3.read(colors, vertex)),
    color,
  );
  let stains = [...near].filter((_, at) => isStained[at]);
  if (stains.length > OWN_SHARE * near.size) return [];
  for (let ring = 0; ring < MARGIN; ring++)
    stains = [...new Set(stains.flatMap((vertex) => [vertex, ...neighboursOf(graph, vertex)]))];
  return stains;
}
