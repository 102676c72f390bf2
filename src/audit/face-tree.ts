// One bounding volume hierarchy for each region of a surface, built at rest and refitted to any pose.
import { wasm } from '../kernels/generated/contact.js';
import { Kernel, type Pointer } from '../kernels/kernel.js';
import { type Surface, triangleCount, vertexCount } from '../model/mesh.js';

interface ContactKernel {
  attach(positions: Pointer, vertexCount: number, lanes: Pointer, cells: Pointer, indices: Pointer): void;
  takePoses(count: number, reach: number, moved: Pointer): void;
  findStill(faces: number, moved: Pointer, groups: Pointer): void;
  refit(first: Pointer, count: number, faceGroups: Pointer): void;
  findCrossings(first: Pointer, second: Pointer, excused: Pointer, slack: number, list: Pointer, room: number): number;
  depthInside(tree: Pointer, pose: number, vertex: number): number;
}

/** What a tree knows of each face. */
export interface FaceLabels {
  regions: Uint16Array;
  /** Three welded vertices. Faces that share one are neighbours, and never cross. */
  corners: Uint32Array;
  /** Faces with one number cannot move against each other. */
  groups: Int32Array;
}

/** Two faces, and the length of the line in which they cross in one of the poses. */
export interface Crossing {
  one: number;
  other: number;
  pose: number;
  length: number;
}

/** What `kernels/assembly/contact/nodes.ts` reads of each node beside its boxes, with node numbers for addresses. */
export interface TreeLayout {
  links: Int32Array;
  /** For each region, its run of nodes, of which the first is the top. It is empty if the region has no faces. */
  runs: { first: number; count: number }[];
}

/** How many poses the trees hold, and search for the price of about two. */
export const POSES_AT_ONCE = 8;
/** The group of a face that may move against any other. */
export const DEFORMS = -1;
const NONE = -1;
const WIDTH = 4;
/** Places in a node's links, and of those in the node, in 32-bit words. */
const LINKS = { words: 17, children: 0, corners: 4, height: 16 };
const NODE = { words: 132, links: 96 };
/** Bytes that the kernel needs for each vertex, beside its positions. */
const VERTEX_BYTES = { lanes: 96, cells: 48 };
const CROSSING_WORDS = 4;
/** A rigid group with fewer faces than this is not worth a branch of its own. */
const LEAST_BRANCH_FACES = 64;

function centresOf({ positions, indices }: Surface): Float32Array {
  const centres = new Float32Array(indices.length);
  for (let corner = 0; corner < indices.length; corner++) {
    const first = corner - (corner % 3);
    for (let axis = 0; axis < 3; axis++) centres[first + axis] += positions[3 * indices[corner] + axis];
  }
  return centres;
}

function longestAxis(faces: Uint32Array, centres: Float32Array): number {
  let [longest, best] = [0, -1];
  for (let axis = 0; axis < 3; axis++) {
    let [least, most] = [Infinity, -Infinity];
    for (let at = 0; at < faces.length; at++) {
      const value = centres[3 * faces[at] + axis];
      if (value < least) least = value;
      if (value > most) most = value;
    }
    if (most - least > best) [longest, best] = [axis, most - least];
  }
  return longest;
}

/** Moves the `count` faces that lie first along the longest axis to the front (Hoare's selection). */
function partition(faces: Uint32Array, count: number, centres: Float32Array): void {
  const axis = longestAxis(faces, centres);
  let [low, high] = [0, faces.length - 1];
  while (low < high) {
    const pivot = centres[3 * faces[(low + high) >> 1] + axis];
    let [left, right] = [low, high];
    while (left <= right) {
      while (centres[3 * faces[left] + axis] < pivot) left++;
      while (centres[3 * faces[right] + axis] > pivot) right--;
      if (left > right) break;
      const moved = faces[left];
      faces[left++] = faces[right];
      faces[right--] = moved;
    }
    if (count <= right) high = right;
    else if (count >= left) low = left;
    else return;
  }
}

/** Cuts faces into compact runs of `size`, of which only the last may be short. */
function runsOf(faces: Uint32Array, size: number, centres: Float32Array): Uint32Array[] {
  if (faces.length <= size) return [faces];
  const cut = size * Math.floor(Math.ceil(faces.length / size) / 2);
  partition(faces, cut, centres);
  return [...runsOf(faces.subarray(0, cut), size, centres), ...runsOf(faces.subarray(cut), size, centres)];
}

/** A region's largest rigid groups, and then the rest. Nothing is sought within a branch that holds one group alone. */
function branchesOf(faces: Uint32Array, groups: Int32Array): Uint32Array[] {
  const sizes = new Map<number, number>();
  for (const face of faces) if (groups[face] !== DEFORMS) sizes.set(groups[face], (sizes.get(groups[face]) ?? 0) + 1);
  const largest = [...sizes]
    .filter(([, size]) => size >= LEAST_BRANCH_FACES)
    .sort((a, b) => b[1] - a[1])
    .slice(0, WIDTH - 1)
    .map(([group]) => group);
  const rest = faces.filter((face) => !largest.includes(groups[face]));
  return [...largest.map((group) => faces.filter((face) => groups[face] === group)), ...(rest.length ? [rest] : [])];
}

function facesByRegion(regions: Uint16Array, regionCount: number): Uint32Array[] {
  const lists = Array.from({ length: regionCount }, (): number[] => []);
  for (let face = 0; face < regions.length; face++) lists[regions[face]].push(face);
  return lists.map((faces) => new Uint32Array(faces));
}

export function layOutTrees(surface: Surface, labels: FaceLabels, regionCount: number): TreeLayout {
  const centres = centresOf(surface);
  // Full nodes number a third of the faces, and each branch of a region adds at most one short node a level.
  const links = new Int32Array(LINKS.words * (Math.ceil(labels.regions.length / 3) + 16 * WIDTH * regionCount));
  let count = 0;

  const link = (node: number, children: ArrayLike<number>, height: number): number => {
    const at = LINKS.words * node;
    links.fill(NONE, at + LINKS.children, at + LINKS.children + WIDTH);
    for (let lane = 0; lane < children.length; lane++) {
      links[at + LINKS.children + lane] = children[lane];
      for (let corner = 0; corner < 3 && !height; corner++)
        links[at + LINKS.corners + WIDTH * corner + lane] = labels.corners[3 * children[lane] + corner];
    }
    links[at + LINKS.height] = height;
    return node;
  };
  const addParent = (parts: Uint32Array[]): number => {
    const node = count++;
    const children = parts.map(addNode);
    return link(node, children, 1 + Math.max(...children.map((child) => links[LINKS.words * child + LINKS.height])));
  };
  const addNode = (faces: Uint32Array): number => {
    if (faces.length <= WIDTH) return link(count++, faces, 0);
    let size = WIDTH;
    while (WIDTH * size < faces.length) size *= WIDTH;
    return addParent(runsOf(faces, size, centres));
  };
  const runs = facesByRegion(labels.regions, regionCount).map((faces) => {
    const [first, branches] = [count, branchesOf(faces, labels.groups)];
    if (branches.length > 1) addParent(branches);
    else if (branches.length) addNode(faces);
    return { first, count: count - first };
  });
  return { links: links.subarray(0, LINKS.words * count), runs };
}

/** The regions' trees in up to `POSES_AT_ONCE` poses, at first the surface's own. */
export class FaceTrees {
  private readonly kernel = new Kernel<ContactKernel>(wasm);
  private readonly trees: { top: Pointer; count: number; isFitted: boolean }[];
  private readonly positions: Pointer;
  private readonly excused: Pointer;
  private readonly faceCount: number;
  /** A byte for each vertex. */
  private readonly moved: Pointer;
  /** A number for each face: its own group, and whether it is still. The trees go by one or the other. */
  private readonly groups: Record<'rigid' | 'still' | 'inUse', Pointer>;
  private found = { list: 0, room: 0 };

  /**
   * Faces with one number in `groups` cannot move against each other, and are not searched. `slack` is how far a face
   * must reach through another to cross it.
   */
  constructor(
    surface: Surface,
    { links, runs }: TreeLayout,
    groups: Int32Array,
    private readonly slack: number,
  ) {
    const { kernel } = this;
    const [vertices, nodeCount] = [vertexCount(surface), links.length / LINKS.words];
    const nodes = kernel.allocate(4 * NODE.words * nodeCount);
    const [lanes, cells] = [VERTEX_BYTES.lanes, VERTEX_BYTES.cells].map((bytes) => kernel.allocate(bytes * vertices));
    this.positions = kernel.allocate(POSES_AT_ONCE * surface.positions.byteLength);
    this.faceCount = triangleCount(surface);
    this.excused = kernel.allocate(this.faceCount);
    this.moved = kernel.allocate(vertices);
    const rigid = kernel.put(groups);
    this.groups = { rigid, still: kernel.allocate(groups.byteLength), inUse: rigid };
    kernel.call.attach(this.positions, vertices, lanes, cells, kernel.put(surface.indices));

    const addressOf = (node: number): Pointer => (node === NONE ? NONE : nodes + 4 * NODE.words * node);
    const words = kernel.view(Int32Array, nodes, NODE.words * nodeCount);
    for (let node = 0; node < nodeCount; node++) {
      const at = NODE.words * node + NODE.links;
      for (let word = 0; word < LINKS.words; word++) words[at + word] = links[LINKS.words * node + word];
      if (words[at + LINKS.height] === 0) continue;
      for (let word = at + LINKS.children; word < at + LINKS.children + WIDTH; word++)
        words[word] = addressOf(words[word]);
    }
    this.trees = runs.map(({ first, count }) => ({ top: addressOf(first), count, isFitted: false }));
    this.setPose(0, surface.positions);
    this.move(1);
  }

  /** Copies one of the poses, which counts from the next `move` or `nudge`. */
  setPose(pose: number, positions: Float32Array): void {
    this.kernel.write(this.positions + pose * positions.byteLength, positions);
  }

  /** Moves the trees to the first `count` poses. */
  move(count: number): void {
    this.take(count, 0, this.groups.rigid);
  }

  /**
   * Moves as `move` does, but until the next move no search looks between two faces that came within `reach` of where
   * they were in every pose. Returns a test for such a face.
   */
  nudge(count: number, reach: number): (face: number) => boolean {
    const { kernel, groups, faceCount } = this;
    this.take(count, reach, groups.still);
    kernel.call.findStill(faceCount, this.moved, groups.still);
    const still = kernel.view(Int32Array, groups.still, faceCount).slice();
    return (face) => still[face] !== DEFORMS;
  }

  /** Takes a byte for each face. Two faces that both have it set no longer count as crossing. */
  excuse(faces: Uint8Array): void {
    this.kernel.write(this.excused, faces);
  }

  /** The crossings of all poses between two regions, or within one if both are the same. */
  crossings(first: number, second: number): Crossing[] {
    const { kernel, found, trees, excused, slack } = this;
    if (!trees[first].count || !trees[second].count) return [];
    const [one, other] = [this.fitted(first), this.fitted(second)];
    const count = kernel.call.findCrossings(one, other, excused, slack, found.list, found.room);
    if (count === 0) return [];
    if (count > found.room) {
      this.found = { list: kernel.allocate(2 * count * 4 * CROSSING_WORDS), room: 2 * count };
      return this.crossings(first, second);
    }
    const words = kernel.view(Uint32Array, found.list, CROSSING_WORDS * count);
    const lengths = kernel.view(Float32Array, found.list, CROSSING_WORDS * count);
    const crossings: Crossing[] = [];
    for (let at = 0; at < words.length; at += CROSSING_WORDS)
      crossings.push({ one: words[at], other: words[at + 1], pose: words[at + 2], length: lengths[at + 3] });
    return crossings;
  }

  /** How deep a vertex lies under the outermost faces of a region that has some; 0 outside. */
  depthInside(region: number, pose: number, vertex: number): number {
    return this.kernel.call.depthInside(this.fitted(region), pose, vertex);
  }

  private take(count: number, reach: number, groups: Pointer): void {
    this.kernel.call.takePoses(count, reach, this.moved);
    this.groups.inUse = groups;
    for (const tree of this.trees) tree.isFitted = false;
  }

  /** A region's top node. Its boxes are fitted only now, because a search may want just a few regions. */
  private fitted(region: number): Pointer {
    const tree = this.trees[region];
    if (!tree.isFitted) this.kernel.call.refit(tree.top, tree.count, this.groups.inUse);
    tree.isFitted = true;
    return tree.top;
  }
}
