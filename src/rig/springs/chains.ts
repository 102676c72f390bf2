// Chains of bones down a hanging thing, and the share of it that each bone takes.
import { boundsOf, extentOf } from '../../math/bounds.js';
import { clamp, range, sum, wrapAngle } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { type Skin, weightsOf } from '../../model/skin.js';
import type { Hanging, Survey } from './hanging.js';

export interface Chain {
  /** From where it is held to its free end. */
  points: Vec3[];
  /** The weights of the skin at each. */
  weights: Map<number, number>[];
}

export interface ChainLayout {
  chains: Chain[];
  /** For a place on the thing, its chains with their shares, and how many bones down them it lies. */
  placeOf(point: Vec3, reach: number): { shares: [chain: number, share: number][]; along: number };
}

/** As shares of the body's height: a bone's length, and the width that one chain serves. */
const [BONE, STRIP] = [0.075, 0.075];
const MOST_BONES = 5;
const [MOST_STRIPS, ROUND_STRIPS] = [4, 8];

/** `axis` is a point of the body's upright, round which a skirt, a cape or long hair is divided. */
export function layChains(
  { kind, reaches }: Hanging,
  { patches, vertices }: Survey,
  skin: Skin,
  axis: Vec3,
  height: number,
): ChainLayout {
  const members = [...reaches.keys()];
  const centreOf = (patch: number): Vec3 => vec3.read(patches.centres, patch);
  const length = members.reduce((most, patch) => Math.max(most, reaches.get(patch) ?? 0), 0);
  const bones = kind === 'bag' ? 1 : clamp(Math.round(length / (BONE * height)), 2, MOST_BONES);
  const bounds = boundsOf(members.flatMap(centreOf));
  const [width, , depth] = extentOf(bounds);
  const middle = vec3.sub(vec3.lerp(bounds.min, bounds.max, 0.5), axis);
  const isRound = kind === 'skirt' && Math.min(width, depth) > 0.45 * Math.max(width, depth);
  const bearingOf = (point: Vec3): number => {
    const [x, , z] = vec3.sub(point, axis);
    return wrapAngle(Math.atan2(x, z) - (isRound ? Math.PI : Math.atan2(middle[0], middle[2])));
  };
  const bearings = members.map((patch) => bearingOf(centreOf(patch))).sort((a, b) => a - b);
  const [first, last] = isRound ? [-Math.PI, Math.PI] : [bearings[0], bearings[bearings.length - 1]];
  const isStrand = kind === 'tail' || kind === 'bag';
  const strips = isRound
    ? ROUND_STRIPS
    : isStrand
      ? 1
      : clamp(Math.round(Math.max(width, depth) / (STRIP * height)), 1, MOST_STRIPS);
  const sharesOf = (point: Vec3): [number, number][] => {
    const place = ((bearingOf(point) - first) / (last - first || 1)) * strips - 0.5;
    const held = isRound ? place + strips : clamp(place, 0, strips - 1);
    return [
      [Math.floor(held) % strips, 1 - (held % 1)],
      [Math.ceil(held) % strips, held % 1],
    ];
  };
  const shares = members.map((patch) => sharesOf(centreOf(patch)));
  const chains = range(strips).map((strip) => {
    const shareAt = (at: number): number =>
      shares[at].reduce((total, [own, share]) => total + (own === strip ? share : 0), 1e-4);
    // Cloth may have few vertices, so each counts at every joint, and by far the most at the nearest.
    const nearness = range(bones + 1).map((joint) => {
      const own = members.map(
        (patch, at) => shareAt(at) / (0.1 + (((reaches.get(patch) ?? 0) / length) * bones - joint) ** 2) ** 2,
      );
      const total = sum(own);
      return own.map((each) => each / total);
    });
    const points = nearness.map((own) =>
      members.reduce((point, patch, at) => vec3.addScaled(point, centreOf(patch), own[at]), vec3.ZERO),
    );
    const weights = nearness.map((own) => {
      const blend = new Map<number, number>();
      for (const [at, patch] of members.entries())
        for (const [bone, weight] of weightsOf(skin, vertices[patch]))
          blend.set(bone, (blend.get(bone) ?? 0) + own[at] * weight);
      return blend;
    });
    return { points, weights };
  });
  return { chains, placeOf: (point, reach) => ({ shares: sharesOf(point), along: (reach / length) * bones }) };
}
