// The character's own skin, on the lay figure, reaches the edge of the person in the picture and goes no farther.
import * as quat from '../../math/quat.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { SIDES } from '../../model/body.js';
import { weightsOf } from '../../model/skin.js';
import { robustWeight, type Shown } from './equations.js';
import { type Evidence, pictured } from './evidence.js';
import type { Likeness } from './likeness.js';
import type { Term } from './solver.js';

/** A vertex as one link carries it. */
interface Hold {
  link: number;
  weight: number;
  offset: Vec3;
}

interface SkinPoint {
  /** The heaviest first. */
  holds: Hold[];
  /** In the axes of the first. */
  normal: Vec3;
}

/** A point of the skin that the view grazes. */
interface RimPoint {
  skin: SkinPoint;
  x: number;
  y: number;
  outX: number;
  outY: number;
}

/** Metres between the points of the skin that are kept. */
const SPACING = 0.028;
const LEAST_WEIGHT = 0.1;
/** The view grazes skin whose normal has a cosine of less than this with it. */
const GRAZING = 0.4;
/** Skin can make a point of the edge if it is within these metres along and across the edge, and faces its way. */
const MATCH = { along: 0.025, across: 0.07, cosine: 0.7 };
/** Metres by which the network's edge is usually off. Its errors run along the edge, so each point counts for little. */
const EDGE_ERROR = 0.016;

/** A vertex from each cell of a grid, for each way that skin faces there. Hands are left out, as they are not posed. */
function skinPointsOf(likeness: Likeness): SkinPoint[] {
  const { character, figure, poser, scale, tPose } = likeness;
  const { positions, normals } = character.mesh;
  const links = likeness.linksOfBones();
  const kept = new Map<string, SkinPoint>();
  for (let vertex = 0; vertex < positions.length / 3; vertex++) {
    const [point, normal] = [vec3.read(positions, vertex), vec3.read(normals, vertex)];
    const cell = point.map((value) => Math.floor((value * scale) / SPACING)).join();
    if (kept.has(cell)) continue;
    const weights = [...weightsOf(character.rig.skin, vertex)]
      .sort((a, b) => b[1] - a[1])
      .filter(([, weight]) => weight > LEAST_WEIGHT);
    if (weights.length === 0) continue;
    const total = weights.reduce((all, [, weight]) => all + weight, 0);
    const holds = weights.map(([bone, weight]) => {
      const posed = vec3.scale(vec3.sub(tPose.carry(bone, point), poser.hips), scale);
      return { link: links[bone], weight: weight / total, offset: vec3.sub(posed, figure.jointOf(links[bone])) };
    });
    kept.set(cell, { holds, normal: quat.rotate(tPose.turnOf(weights[0][0]), normal) });
  }
  return [...kept.values()];
}

function carried({ links }: Shown, { link, offset }: Hold): Vec3 {
  return vec3.add(links[link].position, quat.rotate(links[link].turn, offset));
}

function rimOf(shown: Shown, points: readonly SkinPoint[]): RimPoint[] {
  const toEye = shown.towardEye();
  const eyes = shown.links.map(({ turn }) => quat.rotate(quat.invert(turn), toEye));
  const rim: RimPoint[] = [];
  for (const skin of points) {
    const { link } = skin.holds[0];
    if (Math.abs(vec3.dot(skin.normal, eyes[link])) > GRAZING) continue;
    const point = skin.holds.reduce(
      (total, hold) => vec3.addScaled(total, carried(shown, hold), hold.weight),
      vec3.ZERO,
    );
    const [[x, y], [outX, outY]] = [shown.project(point), quat.rotate(shown.links[link].turn, skin.normal)];
    rim.push({ skin, x, y, outX, outY });
  }
  return rim;
}

/** The outermost skin that can make a point of the edge, and how far outside the edge it lies. */
function matchOf(
  rim: readonly RimPoint[],
  x: number,
  y: number,
  outX: number,
  outY: number,
  zoom: number,
): [RimPoint | undefined, number] {
  let match: RimPoint | undefined;
  let outermost = -MATCH.across * zoom;
  for (const point of rim) {
    const dx = point.x - x;
    const dy = point.y - y;
    const outside = dx * outX + dy * outY;
    if (outside <= outermost || outside > MATCH.across * zoom || Math.abs(dx * outY - dy * outX) > MATCH.along * zoom)
      continue;
    if (point.outX * outX + point.outY * outY < MATCH.cosine) continue;
    match = point;
    outermost = outside;
  }
  return [match, outermost];
}

/** For a fit whose figure is the likeness's own. */
export function outlineTerm(evidence: Evidence, likeness: Likeness): Term {
  const points = skinPointsOf(likeness);
  const hands = SIDES.map((side) => likeness.figure.arms[side].end);
  return (equations, shown, frame) => {
    const { edge } = evidence.glimpses[frame].outline;
    const rim = rimOf(shown, points);
    for (let at = 0; at < edge.length; at += 4) {
      const [outX, outY] = [edge[at + 2], -edge[at + 3]];
      const [match, outside] = matchOf(rim, ...pictured(evidence, edge[at], edge[at + 1]), outX, outY, shown.zoom);
      if (!match || hands.includes(match.skin.holds[0].link)) continue;
      for (const hold of match.skin.holds)
        equations.inPicture(shown, hold.link, carried(shown, hold), hold.weight * outX, hold.weight * outY);
      const miss = -outside;
      equations.wish(miss, robustWeight(miss, EDGE_ERROR * shown.zoom, 1));
    }
  };
}
