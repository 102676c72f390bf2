// Finds what hangs from a humanoid: cloth, hair, a tail or a bag that stands clear of its flesh and has a free end.

import { type Welded, weld } from '../../geometry/topology.js';
import { boundsOf, extentOf } from '../../math/bounds.js';
import { DisjointSets, membersOf, neighboursOf } from '../../math/graph.js';
import { minBy, range, smoothstep, sum } from '../../math/scalar.js';
import type { Vec3 } from '../../math/vec3.js';
import * as vec3 from '../../math/vec3.js';
import { chestOf, limbOf } from '../../model/body.js';
import type { Character } from '../../model/character.js';
import { isUnder, jointPosition, worldMatrices } from '../../model/skeleton.js';
import { ownerOf, weightsOf } from '../../model/skin.js';
import { SPRING_KINDS, type SpringKind } from '../../model/spring.js';
import { buildPatches, type Patches } from '../weights/patches.js';
import { type Capsule, gapTo } from './colliders.js';

export interface Hanging {
  kind: SpringKind;
  /** For each of its patches, the metres over the surface from where it is held. */
  reaches: Map<number, number>;
  /** From 0 to 1, where some of it may be the flesh itself. */
  freedomOf?(point: Vec3): number;
}

export interface Survey {
  welded: Welded;
  patches: Patches;
  /** For each patch, one of the mesh's vertices in it. */
  vertices: Uint32Array;
  found: Hanging[];
}

const MOST_OF_A_KIND = 3;

// Shares of the body's height.
const PATCH = 0.012;
/** Nearer than this to a collider, a thing lies on the body. */
const CLEAR = 0.022;
/** The least that a thing hangs free for. */
const SHORTEST = 0.06;
/** A piece is held by what lies on the body within this of its highest such place. */
const HOLD = 0.08;
/** And by any such part with this share of the whole area, which is the body itself. */
const FLESH_SHARE = 0.04;
/** A thing hangs if its end is lower than its hold by this share of the way there. */
const DROP = 0.6;
/** A bag is no larger than this, and at least `BULK` as thick as it is tall. */
const [LARGEST_BAG, BULK] = [0.22, 0.25];
/** A skirt stands clear of the legs from within this share of its length of its top. */
const REACHES_UP = 0.75;
/** A hem may dip this far below where it crosses between the legs. */
const HEM_SLACK = 0.015;
/** Trousers have parted by this share of the leg's length below the hips. */
const CROTCH_DROP = 0.24;

function groupsOf({ graph, count }: Patches, isIn: (patch: number) => boolean): number[][] {
  const sets = new DisjointSets(count);
  for (const patch of range(count).filter(isIn))
    for (const other of neighboursOf(graph, patch)) if (isIn(other)) sets.join(patch, other);
  return membersOf(sets.grouping()).filter(([first]) => isIn(first));
}

/** Distances over the surface from some patches, through those of a group. */
function reachesFrom(
  { graph, centres }: Patches,
  starts: readonly number[],
  group: ReadonlySet<number>,
): Map<number, number> {
  const reaches = new Map(starts.map((patch) => [patch, 0]));
  const queue = [...starts];
  for (const patch of queue) {
    for (const other of neighboursOf(graph, patch)) {
      const reach = (reaches.get(patch) ?? 0) + vec3.distance(vec3.read(centres, patch), vec3.read(centres, other));
      if (!group.has(other) || reach >= (reaches.get(other) ?? Infinity) - 1e-6) continue;
      reaches.set(other, reach);
      queue.push(other);
    }
  }
  return reaches;
}

class Surveyor {
  private readonly worlds: Float32Array;
  private readonly core: Capsule[];
  private readonly gaps: Float32Array;

  constructor(
    private readonly character: Character,
    private readonly patches: Patches,
    private readonly owners: Uint16Array,
    private readonly torn: ReadonlySet<number>,
    colliders: readonly Capsule[],
    private readonly height: number,
  ) {
    this.worlds = worldMatrices(character.rig.skeleton);
    this.core = colliders.filter(({ isArm }) => !isArm);
    this.gaps = new Float32Array(patches.count).map((_, patch) => this.gapAt(this.centreOf(patch)));
  }

  private gapAt(point: Vec3): number {
    return Math.min(...this.core.map((capsule) => gapTo(capsule, point)));
  }

  centreOf(patch: number): Vec3 {
    return vec3.read(this.patches.centres, patch);
  }

  private jointOf(bone: number): Vec3 {
    return jointPosition(this.worlds, bone);
  }

  private isOn(patch: number, bone: number): boolean {
    return isUnder(this.character.rig.skeleton, this.owners[patch], bone);
  }

  /** Of an arm or a foot, which have bones enough of their own. */
  private isOfLimb(patch: number): boolean {
    return this.character.body.limbs.some(({ kind, upper, end }) => this.isOn(patch, kind === 'arm' ? upper : end));
  }

  /** Cloth that crosses between the legs below the crotch, in front of them or all round, from the hips down. */
  skirts(): Hanging[] {
    const { upper, end } = limbOf(this.character.body, 'leg', 'left');
    const [hip, ankle] = [this.jointOf(upper), this.jointOf(end)];
    const lap = hip[1] - CROTCH_DROP * (hip[1] - ankle[1]);
    const { graph, centres } = this.patches;
    const crosses = (patch: number): boolean =>
      centres[3 * patch + 1] < lap &&
      neighboursOf(graph, patch).some((other) => centres[3 * patch] * centres[3 * other] <= 0);
    const isFront = (patch: number): boolean => crosses(patch) && centres[3 * patch + 2] > hip[2] + 0.5 * hip[0];
    // Legs that only touch are pieces of their own, or meet at vertices that two bones pull apart.
    const isRoundBoth = (group: readonly number[]): boolean =>
      [1, -1].every((way) => group.some((patch) => way * centres[3 * patch] > hip[0] / 2)) &&
      !group.some((patch) => this.torn.has(patch));
    const groups = groupsOf(this.patches, (patch) => centres[3 * patch + 1] < lap && !this.isOfLimb(patch));
    const middle = groups
      .filter((group) => group.some(isFront) && isRoundBoth(group))
      .flatMap((group) => group.filter(crosses));
    const top = (hip[1] + lap) / 2;
    // Legs that are one surface with it go on below its hem.
    const hem = middle.reduce((least, patch) => Math.min(least, centres[3 * patch + 1]), top) - HEM_SLACK * this.height;
    if (top - hem < (SHORTEST + HEM_SLACK / 2) * this.height) return [];
    const isCloth = (patch: number): boolean =>
      centres[3 * patch + 1] > hem && centres[3 * patch + 1] < top && !this.isOfLimb(patch) && this.gaps[patch] > 0;
    const cloth = [
      ...reachesFrom(this.patches, middle.filter(isCloth), new Set(range(this.patches.count).filter(isCloth))).keys(),
    ];
    const reaches = new Map(cloth.map((patch) => [patch, top - centres[3 * patch + 1]]));
    // Shoes that touch cross the middle too, but do not hang from the hips.
    if (![...reaches.values()].some((reach) => reach < (top - hem) * REACHES_UP)) return [];
    // The hem of a robe with no legs in it stands in for the feet.
    const isPlanted = cloth.some((patch) =>
      neighboursOf(graph, patch).some((other) => centres[3 * other + 1] < 2 * ankle[1] && this.isOfLimb(other)),
    );
    const freedomOf = (point: Vec3): number =>
      smoothstep(0, CLEAR * this.height, this.gapAt(point)) *
      (isPlanted ? smoothstep(ankle[1], 3 * ankle[1], point[1]) : 1);
    return [{ kind: 'skirt', reaches, freedomOf }];
  }

  /** Bulky pieces of their own beside a hip. They may lie against it all the way down, and still swing from the top. */
  bags(): Hanging[] {
    const hip = this.jointOf(limbOf(this.character.body, 'leg', 'left').upper);
    return membersOf(this.patches.pieces).flatMap((piece): Hanging[] => {
      const bounds = boundsOf(piece.flatMap((patch) => this.centreOf(patch)));
      const [[width, tall, depth], middle, top] = [
        extentOf(bounds),
        vec3.lerp(bounds.min, bounds.max, 0.5),
        bounds.max[1],
      ];
      const isBulky =
        tall > SHORTEST * this.height &&
        Math.min(width, depth) > BULK * tall &&
        Math.max(width, tall, depth) < LARGEST_BAG * this.height;
      const isAtHip =
        top > hip[1] &&
        middle[1] < hip[1] + HOLD * this.height &&
        Math.abs(middle[0]) > hip[0] &&
        this.gapAt(middle) > 0;
      if (!isBulky || !isAtHip || piece.some((patch) => this.isOfLimb(patch))) return [];
      return [{ kind: 'bag', reaches: new Map(piece.map((patch) => [patch, top - this.centreOf(patch)[1]])) }];
    });
  }

  /** The patches that hold the rest. */
  private holds(isFree: (patch: number) => boolean): Set<number> {
    const { pieces, areas, centres } = this.patches;
    const total = sum(areas);
    const lying = groupsOf(this.patches, (patch) => !isFree(patch));
    const topOf = (group: readonly number[]): number =>
      group.reduce((top, patch) => Math.max(top, centres[3 * patch + 1]), 0);
    const held = membersOf(pieces).flatMap((piece, index) => {
      const own = lying.filter(([first]) => pieces.groupOf[first] === index);
      if (!own.length) return piece.filter((patch) => centres[3 * patch + 1] > topOf(piece) - PATCH * this.height);
      const top = Math.max(...own.map(topOf));
      return own
        .filter(
          (group) =>
            topOf(group) > top - HOLD * this.height || sum(group.map((patch) => areas[patch])) > FLESH_SHARE * total,
        )
        .flat();
    });
    return new Set(held);
  }

  private kindOf(
    root: Vec3,
    tip: Vec3,
    group: readonly number[],
    lowestHold: number,
    isOfHead: boolean,
  ): SpringKind | undefined {
    const { body } = this.character;
    const [pelvis, chest] = [this.jointOf(body.pelvis), this.jointOf(chestOf(body))];
    const bounds = boundsOf(group.flatMap((patch) => this.centreOf(patch)));
    const [[width, tall, depth], middle] = [extentOf(bounds), vec3.lerp(bounds.min, bounds.max, 0.5)];
    // The corners of a blocky limb or trunk stand clear of its capsule too, but all round it.
    if (this.core.some((capsule) => gapTo(capsule, middle) < -capsule.radius / 3)) return undefined;
    const length = vec3.distance(root, tip);
    const isLow = root[1] < (pelvis[1] + chest[1]) / 2;
    if (
      !isOfHead &&
      isLow &&
      Math.abs(root[0]) < 0.04 * this.height &&
      tip[2] < root[2] - 0.3 * length &&
      root[2] < pelvis[2] &&
      length > 1.2 * Math.min(width, tall)
    )
      return 'tail';
    // A pocket is held all round, and a bedroll lies across.
    const hangsFree = lowestHold - tip[1] > DROP * SHORTEST * this.height && tall > 0.5 * width;
    if (root[1] - tip[1] < DROP * length || !hangsFree) return undefined;
    // A nose or a chin juts out too, so in front only what falls past the neck counts.
    const [head, nape] = [this.jointOf(body.head), this.jointOf(body.neck[0] ?? body.head)];
    if (isOfHead)
      return tip[1] < (tip[2] < head[2] ? head[1] + CLEAR * this.height : nape[1] - CLEAR * this.height)
        ? 'hair'
        : undefined;
    if (isLow) return Math.abs(root[0]) > 0.04 * this.height && Math.min(width, depth) > BULK * tall ? 'bag' : 'other';
    // A pack stands off the back as far as a cape does, but ends above the hips.
    if (tip[2] < chest[2]) return tip[1] < pelvis[1] ? 'cape' : undefined;
    return Math.min(width, depth) < 0.5 * tall && width < tall ? 'other' : undefined;
  }

  others(taken: ReadonlySet<number>): Hanging[] {
    const { patches } = this;
    const holds = this.holds(
      (patch) => this.gaps[patch] > CLEAR * this.height && !this.isOfLimb(patch) && !taken.has(patch),
    );
    return groupsOf(patches, (patch) => !holds.has(patch) && !taken.has(patch)).flatMap((group) => {
      const members = new Set(group);
      const rim = [...new Set(group.flatMap((patch) => Array.from(neighboursOf(patches.graph, patch))))].filter(
        (patch) => !members.has(patch),
      );
      const reaches = reachesFrom(patches, rim, members);
      const tip = minBy(group, (patch) => -(reaches.get(patch) ?? 0)) ?? group[0];
      const root = minBy(rim, (patch) => vec3.distance(this.centreOf(patch), this.centreOf(tip)));
      if (root === undefined || !((reaches.get(tip) ?? 0) > SHORTEST * this.height)) return [];
      const isHeldBy = (passes: (patch: number) => boolean): boolean => rim.filter(passes).length > rim.length / 2;
      if (isHeldBy((patch) => this.isOfLimb(patch)) || isHeldBy((patch) => taken.has(patch))) return [];
      const kind = this.kindOf(
        this.centreOf(root),
        this.centreOf(tip),
        group,
        rim.reduce((least, patch) => Math.min(least, this.centreOf(patch)[1]), Infinity),
        isHeldBy((patch) => this.isOn(patch, this.character.body.head)),
      );
      for (const patch of rim) reaches.delete(patch);
      return kind ? [{ kind, reaches }] : [];
    });
  }
}

/** The patches in which vertices at one place belong wholly to different bones. */
function tornPatches({ rig: { skin } }: Character, { weldedOf }: Welded, { patchOf }: Patches): Set<number> {
  const [firsts, torn] = [new Map<number, number>(), new Set<number>()];
  weldedOf.forEach((own, vertex) => {
    const first = firsts.get(own) ?? vertex;
    firsts.set(own, first);
    if (ownerOf(skin, first) !== ownerOf(skin, vertex) && !weightsOf(skin, first).has(ownerOf(skin, vertex)))
      torn.add(patchOf[own]);
  });
  return torn;
}

/** Many strands of hair share their chains, and of any other kind only the largest get some. */
function withinBudget(found: readonly Hanging[]): Hanging[] {
  return SPRING_KINDS.flatMap((kind) => {
    const own = found.filter((thing) => thing.kind === kind).sort((a, b) => b.reaches.size - a.reaches.size);
    if (kind !== 'hair' || own.length <= MOST_OF_A_KIND) return own.slice(0, MOST_OF_A_KIND);
    return [{ kind, reaches: new Map(own.flatMap(({ reaches }) => [...reaches])) }];
  });
}

/** Nothing that has one of the `stiff` vertices hangs. */
export function findHanging(
  character: Character,
  colliders: readonly Capsule[],
  height: number,
  stiff: readonly number[] = [],
): Survey {
  const welded = weld(character.mesh);
  const patches = buildPatches(welded, new Float32Array(welded.positions.length / 3).fill(PATCH * height));
  const vertices = new Uint32Array(patches.count);
  for (const [vertex, own] of welded.weldedOf.entries()) vertices[patches.patchOf[own]] = vertex;
  const owners = Uint16Array.from(vertices, (vertex) => ownerOf(character.rig.skin, vertex));
  const surveyor = new Surveyor(character, patches, owners, tornPatches(character, welded, patches), colliders, height);
  const plain = [...surveyor.skirts(), ...surveyor.bags()];
  const others = surveyor.others(new Set(plain.flatMap(({ reaches }) => [...reaches.keys()])));
  const rigid = new Set(stiff.map((vertex) => patches.patchOf[welded.weldedOf[vertex]]));
  const free = [...plain, ...others].filter(({ reaches }) => ![...reaches.keys()].some((patch) => rigid.has(patch)));
  return { welded, patches, vertices, found: withinBudget(free) };
}
