// Where a posed surface passes through itself, and how deep one region of it has gone into another.
import { facesRound, weld } from '../geometry/topology.js';
import { boundsOf, extentOf } from '../math/bounds.js';
import { range } from '../math/scalar.js';
import { type Surface, triangleCount, vertexCount } from '../model/mesh.js';
import { MAX_INFLUENCES, ownerOf, type Skin } from '../model/skin.js';
import { type Crossing, DEFORMS, FaceTrees, layOutTrees, POSES_AT_ONCE } from './face-tree.js';

/** The deepest that any vertex of one region has gone into another. */
export interface Penetration {
  region: number;
  into: number;
  /** In the surface's units, less that vertex's depth at rest. */
  depth: number;
}

export interface Contacts {
  /** The faces that cross another, except where both crossed something at rest, as layers of clothes do. */
  crossing: number[];
  /** For each region, the length of the lines in which they cross. A line between two regions is half in each. */
  lengths: Float64Array;
  /** One for each ordered pair of regions that has any, deepest first. */
  penetrations: Penetration[];
}

/** Chooses the pairs of regions to search. It is asked once for each pair, with `first <= second`. */
export type PairFilter = (first: number, second: number) => boolean;

/** As a share of the surface's size: above the rounding of skinned 32-bit positions. */
const CROSSING_SLACK = 2e-6;
/** As a share of the surface's size: a vertex that has moved less is still. This is 0.2 mm on an adult. */
const STILL_REACH = 1e-4;
/** A vertex with more of its weight than this on a region lies in the fold where the two are one surface. */
const FOLD_WEIGHT = 0.1;
/** Weights that agree to one part in this many move skin alike, to a few hundredths of a millimetre. */
const WEIGHT_STEPS = 16_384;

/** A face is in the region of two of its vertices, or else of its first. */
function faceRegionsOf({ indices }: Surface, vertexRegions: Uint16Array): Uint16Array {
  return new Uint16Array(indices.length / 3).map((_, face) => {
    const second = vertexRegions[indices[3 * face + 1]];
    return second === vertexRegions[indices[3 * face + 2]] ? second : vertexRegions[indices[3 * face]];
  });
}

/** Numbers the faces whose corners all have one set of weights. Those with one number move as one. */
function rigidGroupsOf({ indices }: Surface, { joints, weights }: Skin): Int32Array {
  const numbers = new Map<string, number>();
  const groups = new Int32Array(weights.length / MAX_INFLUENCES).map((_, vertex) => {
    let key = '';
    for (let slot = MAX_INFLUENCES * vertex; slot < MAX_INFLUENCES * (vertex + 1) && weights[slot] > 0; slot++)
      key += String.fromCharCode(joints[slot], Math.round(weights[slot] * WEIGHT_STEPS));
    if (!numbers.has(key)) numbers.set(key, numbers.size);
    return numbers.get(key) ?? DEFORMS;
  });
  return new Int32Array(indices.length / 3).map((_, face) => {
    const group = groups[indices[3 * face]];
    return group === groups[indices[3 * face + 1]] && group === groups[indices[3 * face + 2]] ? group : DEFORMS;
  });
}

/** Each corner's vertex, with the copies at a seam replaced by the first that has the same heaviest bone. */
function joinSeams({ indices }: Surface, weldedOf: Uint32Array, skin: Skin): Uint32Array {
  const firsts = new Int32Array(weldedOf.length).fill(-1);
  return indices.map((vertex) => {
    if (firsts[weldedOf[vertex]] < 0) firsts[weldedOf[vertex]] = vertex;
    const first = firsts[weldedOf[vertex]];
    return ownerOf(skin, first) === ownerOf(skin, vertex) ? first : vertex;
  });
}

/** Measures one skinned surface in many poses. Winding, holes and layers do not matter. */
export class ContactMeter {
  /** A vertex is in the region of its heaviest bone. */
  readonly vertexRegions: Uint16Array;
  readonly faceRegions: Uint16Array;
  private readonly regionCount: number;
  private readonly pairs: [number, number][];
  private readonly rest: FaceTrees;
  private readonly posed: FaceTrees;
  private readonly corners: Uint32Array;
  private readonly round: ReturnType<typeof facesRound>;
  /** By region and vertex, filled as they are needed; NaN until then. */
  private readonly restDepths: Float32Array[] = [];
  /** For each face and each vertex, the last `stamp` under which it was met. */
  private readonly faceStamps: Uint32Array;
  private readonly vertexStamps: Uint32Array;
  private stamp = 0;
  private readonly size: number;
  /** Those of each of the last poses, if all their pairs of regions were searched. */
  private lastCrossings?: Crossing[][];

  /** `boneRegions` gives each bone a region, numbered from 0. */
  constructor(
    surface: Surface,
    private readonly skin: Skin,
    private readonly boneRegions: ArrayLike<number>,
  ) {
    const count = vertexCount(surface);
    this.regionCount = Math.max(...Array.from(boneRegions)) + 1;
    const regions = range(this.regionCount);
    this.vertexRegions = new Uint16Array(count).map((_, vertex) => boneRegions[ownerOf(skin, vertex)]);
    this.faceRegions = faceRegionsOf(surface, this.vertexRegions);
    this.pairs = regions.flatMap((first) => regions.slice(first).map((second): [number, number] => [first, second]));
    this.faceStamps = new Uint32Array(triangleCount(surface));
    this.vertexStamps = new Uint32Array(count);

    const welded = weld(surface);
    this.corners = joinSeams(surface, welded.weldedOf, skin);
    this.round = facesRound({ positions: surface.positions, indices: this.corners });
    const labels = { regions: this.faceRegions, corners: welded.indices, groups: rigidGroupsOf(surface, skin) };
    const layout = layOutTrees(surface, labels, regions.length);
    this.size = Math.max(...extentOf(boundsOf(surface.positions)));
    const slack = CROSSING_SLACK * this.size;
    // Half the slack at rest, so that rounding cannot make an old crossing seem new.
    this.rest = new FaceTrees(surface, layout, new Int32Array(triangleCount(surface)).fill(DEFORMS), slack / 2);
    this.posed = new FaceTrees(surface, layout, labels.groups, slack);

    const crossedAtRest = new Uint8Array(triangleCount(surface));
    for (const [first, second] of this.pairs)
      for (const { one, other } of this.rest.crossings(first, second)) crossedAtRest[one] = crossedAtRest[other] = 1;
    this.posed.excuse(crossedAtRest);
  }

  /** Takes the surface's own vertices as its skin poses them, packed xyz. Searching fewer pairs is faster. */
  measure(positions: Float32Array, wanted?: PairFilter): Contacts {
    return this.measureTogether([positions], wanted)[0];
  }

  /**
   * Measures up to `POSES_AT_ONCE` poses, several times faster than one by one. Each is copied as it comes, so one array
   * may serve for all.
   */
  measureTogether(poses: Iterable<Float32Array>, wanted?: PairFilter): Contacts[] {
    const count = this.hold(poses);
    this.posed.move(count);
    const byPose = this.search(
      range(count).map(() => []),
      wanted,
    );
    this.lastCrossings = wanted ? undefined : byPose;
    return byPose.map((crossings, pose) => this.contactsOf(crossings, pose, wanted));
  }

  /**
   * Measures poses that are mostly those last measured, such as the same ones under another skinning. Between faces
   * that are both still, the crossings found then are kept, and there is no new search.
   */
  measureVariants(poses: Iterable<Float32Array>): Contacts[] {
    const { lastCrossings } = this;
    const count = this.hold(poses);
    if (lastCrossings?.length !== count)
      throw new Error('variants must follow a measurement of as many poses, in all regions');
    this.lastCrossings = undefined;
    const isStill = this.posed.nudge(count, STILL_REACH * this.size);
    const kept = lastCrossings.map((crossings) => crossings.filter(({ one, other }) => isStill(one) && isStill(other)));
    return this.search(kept).map((crossings, pose) => this.contactsOf(crossings, pose));
  }

  /** Gives the poses to the trees, and returns how many there are. */
  private hold(poses: Iterable<Float32Array>): number {
    let count = 0;
    for (const positions of poses) {
      if (positions.length !== 3 * this.vertexRegions.length)
        throw new RangeError(`the pose has ${positions.length / 3} vertices, not ${this.vertexRegions.length}`);
      if (count === POSES_AT_ONCE) throw new RangeError(`at most ${POSES_AT_ONCE} poses can be measured together`);
      this.posed.setPose(count++, positions);
    }
    return count;
  }

  /** Adds each crossing to the list of its pose. */
  private search(byPose: Crossing[][], wanted?: PairFilter): Crossing[][] {
    for (const [first, second] of this.pairs) {
      if (wanted && !wanted(first, second)) continue;
      for (const crossing of this.posed.crossings(first, second)) byPose[crossing.pose].push(crossing);
    }
    return byPose;
  }

  private contactsOf(crossings: readonly Crossing[], pose: number, wanted?: PairFilter): Contacts {
    const { faceRegions, faceStamps } = this;
    const stamp = ++this.stamp;
    const crossing: number[] = [];
    const lengths = new Float64Array(this.regionCount);
    /** By region, the faces of other regions that cross it. */
    const entering: number[][] = [];
    const add = (face: number, into: number, length: number): void => {
      if (faceStamps[face] !== stamp) crossing.push(face);
      faceStamps[face] = stamp;
      lengths[into] += length / 2;
      if (faceRegions[face] === into) return;
      entering[into] ??= [];
      entering[into].push(face);
    };
    for (const { one, other, length } of crossings) {
      add(one, faceRegions[other], length);
      add(other, faceRegions[one], length);
    }
    const penetrations = entering
      .flatMap((faces, into) => this.flood(faces, into, pose))
      .filter(({ region, into }) => wanted?.(Math.min(region, into), Math.max(region, into)) ?? true);
    return { crossing, lengths, penetrations: penetrations.sort((a, b) => b.depth - a.depth) };
  }

  /** Spreads from some faces through every vertex that is inside a region. Uses `faces` up. */
  private flood(faces: number[], into: number, pose: number): Penetration[] {
    const { corners, round, vertexStamps } = this;
    const stamp = ++this.stamp;
    const deepest: Penetration[] = [];
    for (let face = faces.pop(); face !== undefined; face = faces.pop()) {
      for (let corner = 3 * face; corner < 3 * face + 3; corner++) {
        const vertex = corners[corner];
        if (vertexStamps[vertex] === stamp) continue;
        vertexStamps[vertex] = stamp;
        const depth = this.depthGained(vertex, into, pose);
        if (!(depth > 0)) continue;
        const region = this.vertexRegions[vertex];
        if (depth > (deepest[region]?.depth ?? 0)) deepest[region] = { region, into, depth };
        for (let at = round.starts[vertex]; at < round.starts[vertex + 1]; at++) faces.push(round.faces[at]);
      }
    }
    return deepest.filter(Boolean);
  }

  private depthGained(vertex: number, into: number, pose: number): number {
    const { joints, weights } = this.skin;
    let shared = 0;
    for (let slot = MAX_INFLUENCES * vertex; slot < MAX_INFLUENCES * (vertex + 1); slot++)
      if (this.boneRegions[joints[slot]] === into) shared += weights[slot];
    const depth = shared > FOLD_WEIGHT ? 0 : this.posed.depthInside(into, pose, vertex);
    if (depth === 0) return 0;
    this.restDepths[into] ??= new Float32Array(this.vertexRegions.length).fill(Number.NaN);
    const atRest = this.restDepths[into];
    if (Number.isNaN(atRest[vertex])) atRest[vertex] = this.rest.depthInside(into, 0, vertex);
    return depth - atRest[vertex];
  }
}
