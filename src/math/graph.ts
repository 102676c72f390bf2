/** An undirected graph: node `n`'s links lie from `starts[n]` up to `starts[n + 1]` of the other two arrays. */
export interface Graph {
  starts: Uint32Array;
  neighbours: Uint32Array;
  strengths: Float32Array;
}

export function neighboursOf({ starts, neighbours }: Graph, node: number): Uint32Array {
  return neighbours.subarray(starts[node], starts[node + 1]);
}

/** A graph with only the links that pass a test, which must not depend on a link's direction. */
export function keepLinks(graph: Graph, keeps: (a: number, b: number) => boolean): Graph {
  const kept = {
    starts: graph.starts.slice(),
    neighbours: graph.neighbours.slice(),
    strengths: graph.strengths.slice(),
  };
  let count = 0;
  for (let node = 0; node + 1 < graph.starts.length; node++) {
    for (let at = graph.starts[node]; at < graph.starts[node + 1]; at++) {
      if (!keeps(node, graph.neighbours[at])) continue;
      kept.neighbours[count] = graph.neighbours[at];
      kept.strengths[count++] = graph.strengths[at];
    }
    kept.starts[node + 1] = count;
  }
  return kept;
}

/** Collects links; those between the same two nodes add up. */
export class GraphBuilder {
  private readonly links: Map<number, number>[];

  constructor(nodeCount: number) {
    this.links = Array.from({ length: nodeCount }, () => new Map());
  }

  link(a: number, b: number, strength: number): void {
    const total = (this.links[a].get(b) ?? 0) + strength;
    this.links[a].set(b, total);
    this.links[b].set(a, total);
  }

  /** No link comes out weaker than `least`. */
  build(least = 0): Graph {
    const starts = new Uint32Array(this.links.length + 1);
    for (const [node, own] of this.links.entries()) starts[node + 1] = starts[node] + own.size;
    const total = starts[this.links.length];
    const graph = { starts, neighbours: new Uint32Array(total), strengths: new Float32Array(total) };
    let at = 0;
    for (const own of this.links) {
      for (const [neighbour, strength] of own) {
        graph.neighbours[at] = neighbour;
        graph.strengths[at++] = Math.max(least, strength);
      }
    }
    return graph;
  }
}

/** Items sorted into groups numbered from 0. */
export interface Grouping {
  groupOf: Uint32Array;
  count: number;
}

/** Union-find over the integers below a count. */
export class DisjointSets {
  private readonly parents: Uint32Array;

  constructor(count: number) {
    this.parents = new Uint32Array(count);
    for (let item = 0; item < count; item++) this.parents[item] = item;
  }

  /** The least item of an item's set. */
  find(item: number): number {
    const { parents } = this;
    let at = item;
    while (parents[at] !== at) {
      parents[at] = parents[parents[at]];
      at = parents[at];
    }
    return at;
  }

  join(a: number, b: number): void {
    const first = this.find(a);
    const second = this.find(b);
    this.parents[Math.max(first, second)] = Math.min(first, second);
  }

  grouping(): Grouping {
    const groupOf = new Uint32Array(this.parents.length);
    let count = 0;
    for (let item = 0; item < groupOf.length; item++) {
      const least = this.find(item);
      groupOf[item] = least === item ? count++ : groupOf[least];
    }
    return { groupOf, count };
  }
}

/** The items of each group. */
export function membersOf({ groupOf, count }: Grouping): number[][] {
  const members = Array.from({ length: count }, (): number[] => []);
  for (let item = 0; item < groupOf.length; item++) members[groupOf[item]].push(item);
  return members;
}
