import { reachInside, type Solid } from '../../geometry/solid.js';
import type { Polyline } from '../../math/polyline.js';
import * as polyline from '../../math/polyline.js';
import { median, minBy, range, smoothstep, sum } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';

/** A share of some length that the template expects, and how far real bodies stray from it. */
export interface Prior {
  share: number;
  spread: number;
}

const SECTION_RAYS = 12;
/** A section wider than this many times its thickness has run on into something else. */
const FLATTEST_SECTION = 4;
/** Distances from the straight line, as shares of a limb's length, between which a curve becomes a bent joint. */
const SLIGHT_BEND = 0.04;
const CLEAR_BEND = 0.12;

/** The cost of straying from a prior: the negative log of a Gaussian. */
export function priorCost(share: number, prior: Prior): number {
  return 0.5 * ((share - prior.share) / prior.spread) ** 2;
}

/** The share, within two and a half spreads of a prior, with the least sum of its own cost and the prior's. */
export function bestShare(prior: Prior, cost: (share: number) => number): number {
  const shares = range(41).map((step) => prior.share + (prior.spread * (step - 20)) / 8);
  return minBy(shares, (share) => priorCost(share, prior) + cost(share)) ?? prior.share;
}

export interface Section {
  centre: Vec3;
  radius: number;
  /** The longest way across: what tells a flat palm from the wrist. */
  width: number;
}

/** A limb's cross-section at a point inside it. Rays that run on into a neighbouring part are cut short. */
export function sectionAt(field: Solid, point: Vec3, axis: Vec3): Section {
  const first = vec3.perpendicular(axis);
  const second = vec3.cross(axis, first);
  const rays = range(SECTION_RAYS).map((ray) => {
    const angle = (2 * Math.PI * ray) / SECTION_RAYS;
    return vec3.addScaled(vec3.scale(first, Math.cos(angle)), second, Math.sin(angle));
  });
  const reaches = rays.map((ray) => reachInside(field, point, ray));
  const longest = 1.5 * median(reaches);
  const kept = reaches.map((reach) => Math.min(reach, longest));
  const rim = rays.map((ray, index) => vec3.scale(ray, kept[index]));
  const spans = range(SECTION_RAYS / 2).map((ray) => reaches[ray] + reaches[ray + SECTION_RAYS / 2]);
  const width = Math.min(Math.max(...spans), FLATTEST_SECTION * Math.min(...spans));
  // From a point off a circle's centre, the mean of the rim lies halfway to the centre.
  return { centre: vec3.addScaled(point, vec3.average(rim), 2), radius: sum(kept) / SECTION_RAYS, width };
}

/** The elbow or knee of a centre line: at its corner where it is bent, and at the template's share where it is not. */
export function middleJoint(line: Polyline, prior: Prior): Vec3 {
  const [start, end, length] = [line[0], line[line.length - 1], polyline.lengthOf(line)];
  const offLine = (share: number): number => {
    const point = polyline.pointAt(line, share * length);
    return vec3.distance(point, vec3.closestOnSegment(point, start, end)) / length;
  };
  const bend = offLine(prior.share);
  const trust = smoothstep(SLIGHT_BEND, CLEAR_BEND, bend);
  const share = bestShare(prior, (candidate) => (-20 * trust * offLine(candidate)) / (bend || 1));
  // A straight limb's line wanders with its muscles and clothes, and its joint should not wander with it.
  const point = polyline.pointAt(line, share * length);
  return vec3.lerp(vec3.closestOnSegment(point, start, end), point, 0.7 + 0.3 * trust);
}
