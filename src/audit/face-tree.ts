// One bounding volume hierarchy for each region of a surface, built at rest and refitted to any pose.
import { wasm } from '../kernels/generated/contact.js';
import { Kernel, type Pointer } from '../kernels/kernel.js';
import { range } from '../math/scalar.js';
import { type Surface, triangleCount, vertexCount } from '../model/mesh.js';

interface ContactKernel {
  attach(positions: Pointer, indices: Pointer, excused: Pointer, slack: number): void;
  refit(nodes: Pointer, count: number, faceGroups: Pointer): void;
  findStill(before: Pointer, vertices: number, faces: number, reach: number, moved: Pointer, groups: Pointer): void;
  findCrossings(first: Pointer, second: Pointer, list: Pointer, room: number): number;
  depthInside(tree: Pointer, vertex: number): number;
}

/** What a tree knows of each face. */
export interface FaceLabels {
  regions: Uint16Array;
  /** Three welded vertices. Faces that share one are neighbours, and never cross. */
  corners: Uint32Array;
}

/** Two faces, and the length of the line in which they cross. */
export interface Crossing {
  one: number;
  other: number;
  length: number;
}

/** The nodes as `kernels/assembly/contact.ts` reads them, but with node numbers for addresses. */
export interface TreeLayout {
  nodes: Int32Array;
  /** For each region, its top node; `NONE` if it has no faces. */
  roots: number[];
}

/** The group of a face that may move against any other. */
export const DEFORMS = -1;
const NONE = -1;
const WIDTH = 4;
/** Places in a node, in 32-bit words. */
const NODE = { words: 52, children: 24, corners: 32, height: 51 };
const CROSSING_WORDS = 3;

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

export function layOutTrees(surface: Surface, labels: FaceLabels, regionCount: number): TreeLayout {
  const centres = centresOf(surface);
  const all = Uint32Array.from(labels.regions.keys());
  // Full nodes number a third of the faces, and each region adds at most one short node a level.
  const nodes = new Int32Array(NODE.words * (Math.ceil(all.length / 3) + 16 * regionCount));
  let count = 0;

  const addNode = (faces: Uint32Array): number => {
    const node = count++;
    const at = NODE.words * node;
    let [size, height] = [1, 0];
    for (; WIDTH * size < faces.length; size *= WIDTH) height++;
    const children = height ? runsOf(faces, size, centres).map(addNode) : Array.from(faces);
    for (let lane = 0; lane < WIDTH; lane++) {
      nodes[at + NODE.children + lane] = children[lane] ?? NONE;
      if (height || lane >= children.length) continue;
      for (let corner = 0; corner < 3; corner++)
        nodes[at + NODE.corners + WIDTH * corner + lane] = labels.corners[3 * children[lane] + corner];
    }
    nodes[at + NODE.height] = height;
    return node;
  };
  const roots = range(regionCount).map((region) => {
    const faces = all.filter((face) => labels.regions[face] === region);
    return faces.length ? addNode(faces) : NONE;
  });
  return { nodes: nodes.subarray(0, NODE.words * count), roots };
}

/** The regions' trees in one pose, at first the surface's own. */
export class FaceTrees {
  private readonly kernel = new Kernel<ContactKernel>(wasm);
  private readonly nodeCount: number;
  private readonly nodes: Pointer;
  private readonly roots: Pointer[];
  private readonly positions: Pointer;
  private readonly excused: Pointer;
  private readonly groups: Pointer;
  /** Scratch for `nudgeTo`: the positions before, a byte for each vertex, and a group for each face. */
  private readonly nudge: { before: Pointer; moved: Pointer; groups: Pointer };
  private readonly vertexCount: number;
  private readonly faceCount: number;
  private found = { list: 0, room: 0 };

  /**
   * Faces with one number in `groups` cannot move against each other, and are not searched. `slack` is how far a face
   * must reach through another to cross it.
   */
  constructor(surface: Surface, layout: TreeLayout, groups: Int32Array, slack: number) {
    const { kernel } = this;
    this.vertexCount = vertexCount(surface);
    this.faceCount = triangleCount(surface);
    this.nodeCount = layout.nodes.length / NODE.words;
    this.nodes = kernel.put(layout.nodes);
    this.positions = kernel.put(surface.positions);
    this.excused = kernel.allocate(this.faceCount);
    this.groups = kernel.put(groups);
    this.nudge = {
      before: kernel.allocate(surface.positions.byteLength),
      moved: kernel.allocate(this.vertexCount),
      groups: kernel.allocate(groups.byteLength),
    };
    kernel.call.attach(this.positions, kernel.put(surface.indices), this.excused, slack);

    const addressOf = (node: number): Pointer => (node === NONE ? NONE : this.nodes + 4 * NODE.words * node);
    const words = kernel.view(Int32Array, this.nodes, layout.nodes.length);
    for (let at = 0; at < words.length; at += NODE.words) {
      if (words[at + NODE.height] === 0) continue;
      for (let word = at + NODE.children; word < at + NODE.children + WIDTH; word++)
        words[word] = addressOf(words[word]);
    }
    this.roots = layout.roots.map(addressOf);
    kernel.call.refit(this.nodes, this.nodeCount, this.groups);
  }

  moveTo(positions: Float32Array): void {
    this.kernel.write(this.positions, positions);
    this.kernel.call.refit(this.nodes, this.nodeCount, this.groups);
  }

  /**
   * Moves as `moveTo` does, but until the next move no search looks between two faces that came within `reach` of
   * where they were. Returns a test for such a face.
   */
  nudgeTo(positions: Float32Array, reach: number): (face: number) => boolean {
    const { kernel, nudge } = this;
    kernel.write(nudge.before, kernel.view(Float32Array, this.positions, positions.length));
    kernel.write(this.positions, positions);
    kernel.call.findStill(nudge.before, this.vertexCount, this.faceCount, reach, nudge.moved, nudge.groups);
    kernel.call.refit(this.nodes, this.nodeCount, nudge.groups);
    const groups = kernel.view(Int32Array, nudge.groups, this.faceCount).slice();
    return (face) => groups[face] !== DEFORMS;
  }

  /** Takes a byte for each face. Two faces that both have it set no longer count as crossing. */
  excuse(faces: Uint8Array): void {
    this.kernel.write(this.excused, faces);
  }

  /** The crossings between two regions, or within one if both are the same. */
  crossings(first: number, second: number): Crossing[] {
    const { kernel, found, roots } = this;
    if (roots[first] === NONE || roots[second] === NONE) return [];
    const count = kernel.call.findCrossings(roots[first], roots[second], found.list, found.room);
    if (count === 0) return [];
    if (count > found.room) {
      this.found = { list: kernel.allocate(2 * count * 4 * CROSSING_WORDS), room: 2 * count };
      return this.crossings(first, second);
    }
    const faces = kernel.view(Uint32Array, found.list, CROSSING_WORDS * count);
    const lengths = kernel.view(Float32Array, found.list, CROSSING_WORDS * count);
    const crossings: Crossing[] = [];
    for (let at = 0; at < faces.length; at += CROSSING_WORDS)
      crossings.push({ one: faces[at], other: faces[at + 1], length: lengths[at + 2] });
    return crossings;
  }

  /** How deep a vertex lies under the outermost faces of a region that has some; 0 outside. */
  depthInside(region: number, vertex: number): number {
    return this.kernel.call.depthInside(this.roots[region], vertex);
  }
}
